"""The checks of a whole app, as the command and `Testing.validate` run them."""

import json

import pytest

from kube.validation.oracle import crd

APP = """
    from k8scdk import App, Chart, JsonPatch, YamlOutputType, k8s

    def build(app):
        chart = Chart(app, "shop", namespace="shop")
        k8s.KubeConfigMap(chart, "options", metadata={"name": "options"}, data={"level": "info"})
        key = k8s.ConfigMapKeySelector(name="options", key=app.node.try_get_context("key") or "level")
        container = k8s.Container(name="a", image="a", env=[{"name": "A", "value_from": {"config_map_key_ref": key}}])
        k8s.KubePod(chart, "web", metadata={"name": "web"}, spec=k8s.PodSpec(containers=[container]))
        return chart

    if __name__ == "__main__":
        app = App()
        chart = build(app)
        # more
        app.synth()
"""
FIELD = "spec.containers[0].env[0].valueFrom.configMapKeyRef.key"
TYPO = ("-c", "key=levl")
FINDING = f"""\
app.py:6: shop/web (v1 Pod)
  defect: {FIELD}: ConfigMap shop/options has no key 'levl'; did you mean 'level'?
"""
STRICT = (
    "{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {pod-security.kubernetes.io/%s: restricted}}}"
)


@pytest.fixture
def project(project):
    project.write("app.py", APP)
    return project


def rows(project, *arguments, status=0):
    return json.loads(project.cli("validate", "--format=json", *arguments, status=status).stdout)["findings"]


def test_a_defect_is_at_its_line_and_fails_unless_only_errors_do(project):
    done = project.cli("validate", *TYPO, status=1)
    assert (done.stdout, done.stderr) == (FINDING, "2 objects, 0 errors, 1 defect, 0 warnings\n")
    assert project.cli("validate", *TYPO, "--fail-on", "error").stdout == FINDING


def test_files_that_may_be_applied_apart_repeat_an_object_with_only_a_warning(project):
    options = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {stage: %s}}"
    for stage in ("dev", "prod"):
        project.write(f"out/{stage}/a.yaml", options % stage)
    assert [row["severity"] for row in rows(project, "out")] == ["warning"]
    assert [row["severity"] for row in rows(project, "out", "--fail-on=warning", status=1)] == ["warning"]
    project.write("both.yaml", f"{options % 'dev'}\n---\n{options % 'prod'}")
    assert [row["severity"] for row in rows(project, "both.yaml", status=1)] == ["defect"]


def test_synth_writes_only_what_passes(project):
    assert FINDING in project.cli("synth", "--validate", *TYPO, status=1).stderr
    assert not (project.path / "dist").exists()
    assert FINDING in project.cli("synth", "--validate", *TYPO, "--fail-on=error").stderr
    assert "shop.k8s.yaml" in project.files("dist")


def test_the_options_of_the_checks_need_validate(project):
    assert "--kube-version goes with --validate" in project.cli("synth", "--kube-version=1.33", status=2).stderr


def test_a_patch_is_blamed_for_its_value(project):
    patch = 'JsonPatch.replace("/spec/containers/0/env/0/valueFrom/configMapKeyRef/key", "levl")'
    project.write("app.py", APP.replace("# more", f'chart.node.find_child("web").add_json_patch({patch})'))
    assert project.cli("validate", status=1).stdout == FINDING.replace(":6:", ":14:")


def test_against_gives_what_the_cluster_holds(project):
    project.write("cluster/shop.yaml", STRICT % "enforce")
    assert {(row["severity"], row["code"]) for row in rows(project, "--against", "cluster", status=1)} == {
        ("error", "pod-security")
    }


def test_against_may_be_the_output_that_synth_replaces(project):
    project.cli("synth")
    before = project.files("dist")
    assert "error: spec" in project.cli("synth", "--validate", "--against=dist", *TYPO, status=1).stderr
    assert project.files("dist") == before


def test_the_flag_comes_before_the_projects_version(project):
    project.write("k8scdk.yaml", 'kubeVersion: "1.30"')
    project.write(
        "a.yaml",
        "{apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: a}, spec: {cidrs: [10.0.0.0/24]}}",
    )
    assert [row["code"] for row in rows(project, "a.yaml", status=1)] == ["api-version"]
    assert rows(project, "a.yaml", "--kube-version", "v1.33.2") == []


UNUSED = "this entry of 'ignore' silences nothing"


def test_ignore_by_code_object_and_field(project):
    silencing = ["code: reference", "object: shop/w*", "object: Pod/web", "object: Pod shop/web"]
    silencing += ["field: 'spec.containers[0]'", "code: reference, object: web, field: '*.key', reason: added later"]
    idle = ["code: order", "code: reference, object: shop/db", "field: spec.container"]
    project.write("k8scdk.yaml", "ignore:\n" + "".join(f"- {{{entry}}}\n" for entry in silencing + idle))
    done = project.cli("validate", *TYPO, "--fail-on=warning")
    assert done.stdout == ""
    assert [line.split(":")[2] for line in done.stderr.splitlines() if UNUSED in line] == ["8", "9", "10"]


def test_an_error_cannot_be_ignored(project):
    project.write("k8scdk.yaml", "ignore: [{code: pod-security}]")
    project.write("shop.yaml", STRICT % "enforce")
    assert UNUSED in project.cli("validate", "--against", "shop.yaml", status=1).stderr


def test_an_entry_that_one_environment_needs_is_in_use(project):
    project.write("k8scdk.yaml", "ignore: [{code: reference}]\nenvironments: {dev: {context: {key: levl}}, prod: {}}")
    assert UNUSED not in project.cli("validate").stderr + project.cli("validate", "-e", "prod").stderr


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{code: references}", "no finding has the code 'references'; did you mean 'reference'?"),
        ("{fields: spec}", "unknown key 'fields'; did you mean 'field'?"),
        ("{reason: all}", "would silence every warning"),
        ("{code: [order, reference]}", "must be one text"),
    ],
)
def test_a_malformed_entry(project, entry, message):
    project.write("k8scdk.yaml", f"ignore:\n- {entry}")
    stderr = project.cli("validate", status=1).stderr
    assert "k8scdk.yaml:2" in stderr
    assert message in stderr


def test_order_is_that_of_the_files(project):
    more = 'k8s.KubeNamespace(Chart(app, os.environ["CHART"]), "n", metadata={"name": "shop"})'
    project.write("app.py", APP.replace("# more", f"import os; {more}"))
    assert project.cli("validate", env={"CHART": "base"}).stdout == ""
    assert (
        project.cli("validate", env={"CHART": "top"}).stdout.count("its Namespace, which is at app.py:14 (top/n)") == 2
    )


def test_a_dependency_that_the_layout_cannot_keep(project):
    app = APP.replace("# more", 'chart.node.find_child("options").add_dependency(chart.node.find_child("web"))')
    project.write("app.py", app)
    assert rows(project) == []
    project.write("app.py", app.replace("App()", "App(yaml_output_type=YamlOutputType.FILE_PER_RESOURCE)"))
    assert [(row["line"], row["code"]) for row in rows(project)] == [(5, "order")]
    assert "depends on shop/web, but its own file sorts earlier" in project.cli("synth").stderr
    project.write("k8scdk.yaml", "ignore: [{code: order}]")
    assert "depends on" not in project.cli("synth").stderr


def test_a_helm_chart_is_spared_what_only_kubectl_trips_over(project):
    more = 'k8s.KubeNamespace(chart, "n", metadata={"name": "shop", "annotations": {"a": "x" * 150_000}})'
    project.write("app.py", APP.replace("# more", more))
    assert {row["code"] for row in rows(project)} == {"order", "bounds"}
    project.cli("synth", "--validate", "--fail-on=warning", "--format=helm", "--chart-name=a", "--chart-version=1.0.0")


def test_the_index_of_constructs_is_passed_over(project):
    project.write("app.py", APP.replace("App()", "App(record_construct_metadata=True)"))
    project.cli("synth")
    assert "construct-metadata.json" in project.files("dist")
    assert project.cli("validate", "dist", "--against", "dist").stderr == "2 objects, 0 errors, 0 warnings\n"


def test_annotations_have_paths_from_the_repositorys_root(project):
    (project.path / ".git").mkdir()
    inner = type(project)(project.path / "deploy")
    inner.write("app.py", APP)
    assert inner.cli("validate", "--format=github", *TYPO, status=1).stdout.startswith(
        "::error file=deploy/app.py,line=6,"
    )


def test_findings_for_a_users_tests(project):
    project.write(
        "k8scdk.yaml", "ignore: [{code: pod-security}]\nenvironments: {dev: {context: {key: levl}}, prod: {}}"
    )
    script = f"""
        import yaml
        from app import build
        from k8scdk import Testing

        for name in ("prod", "dev"):
            chart = build(Testing.app(environment=name))
            print(Testing.validate(chart, previous=[yaml.safe_load({STRICT % "warn"!r})]))
        print(Testing.validate(chart.node.find_child("options")))
    """
    project.write("try.py", script)
    in_one_line = FINDING.replace("\n  ", ": ").strip()
    assert project.python("try.py").stdout == f"[]\n[{in_one_line}]\n[]\n"


def test_a_users_tests_know_the_imports_and_the_environments_version(project):
    project.write("crd.json", json.dumps(crd({"type": "integer", "maximum": 9})))
    project.cli("import", "crd.json")
    project.write("k8scdk.yaml", project.read("k8scdk.yaml") + 'environments: {old: {kubeVersion: "1.30"}}\n')
    script = """
        from k8scdk import ApiObject, Chart, Testing, k8s

        chart = Chart(Testing.app(environment="old"), "a")
        ApiObject(chart, "w", api_version="verdicts.example.com/v1", kind="Widget", spec=10)
        k8s.KubeServiceCidr(chart, "c", spec={"cidrs": ["10.0.0.0/24"]})
        for version in (None, "1.34"):
            print(*(one.code for one in Testing.validate(chart, kube_version=version)))
    """
    assert project.python(project.write("try.py", script)).stdout == "bounds api-version\nbounds\n"


def test_a_repeated_object_is_an_error_in_one_chart_and_a_finding_across_two(project):
    twice = "for id in 'ab': k8s.KubeConfigMap(SCOPE, id, metadata={'name': 'same'}, data={id: id})"
    app = f"from k8scdk import *\napp = App()\nchart = Chart(app, 'shop')\n{twice}\napp.synth()"
    project.write("app.py", app.replace("SCOPE", "chart"))
    assert "one would replace the other" in project.cli("validate", status=1).stderr
    project.write("app.py", app.replace("SCOPE", "Chart(app, id)"))
    checked = project.cli("validate", status=1)
    assert checked.stdout.count("is also written") == 1
    assert checked.stderr == "2 objects, 0 errors, 1 defect, 0 warnings\n"
