import ast
import json
import subprocess
import sys
import warnings
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from yaml import safe_load, safe_load_all

from k8scdk import ApiObject, App, read_manifests
from k8scdk.base.yaml.manifests import load_documents, manifest_documents
from k8scdk.base.yaml.reader import read_documents
from k8scdk.cli.main import main
from k8scdk_codegen.convert.app import convert_app
from k8scdk_codegen.convert.library import Library

LIBRARY = Library(Path("absent"), Path())
RBAC = "rbac.authorization.k8s.io/v1"
LOCKED_DOWN = {"runAsNonRoot": True, "readOnlyRootFilesystem": True, "capabilities": {"drop": ["ALL"]}}


def made(api_version, kind, name, body=""):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}} | (safe_load(body) or {})


def deployment(name, pod=""):
    container = {"image": "a", "securityContext": LOCKED_DOWN, "name": name}
    labels = {"app": name, "team": "shop"}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container]} | (safe_load(pod) or {})}
    return made("apps/v1", "Deployment", name) | {"spec": {"selector": {"matchLabels": labels}, "template": template}}


def binding(name, role, account):
    reference = f"{{apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {role}}}"
    body = f"{{roleRef: {reference}, subjects: [{{kind: ServiceAccount, name: {account}, namespace: prod}}]}}"
    return made(RBAC, "ClusterRoleBinding", name, body)


VOLUMES = "volumes: [{name: a, configMap: {name: both}}, {name: b, secret: {secretName: %s}}]"
BACKEND = "spec: {defaultBackend: {service: {name: front, port: {number: 80}}}}"
TARGET = "spec: {maxReplicas: 2, scaleTargetRef: {kind: Deployment, name: api}}"
SHOP = {
    # By each object's path in the chart, in an order that mixes the workloads.
    "web-namespace": made("v1", "Namespace", "web"),
    "web/runner-serviceaccount": made("v1", "ServiceAccount", "runner"),
    "api/serviceaccount": made("v1", "ServiceAccount", "api"),
    "web/reader-clusterrole": made(RBAC, "ClusterRole", "reader"),
    "common-clusterrole": made(RBAC, "ClusterRole", "common"),
    "web/reads-clusterrolebinding": binding("reads", "reader", "runner"),
    "web/one-clusterrolebinding": binding("one", "common", "runner"),
    "api/two-clusterrolebinding": binding("two", "common", "api"),
    "both-configmap": made("v1", "ConfigMap", "both"),
    "api/configmap": made("v1", "ConfigMap", "api"),
    "web/tls-secret": made("v1", "Secret", "tls"),
    "web/front-service": made("v1", "Service", "front", "spec: {selector: {app: web}}"),
    "all-service": made("v1", "Service", "all", "spec: {selector: {team: shop}}"),
    "web/deployment": deployment("web", "serviceAccountName: runner\n" + VOLUMES % "tls"),
    "api/deployment": deployment("api", "serviceAccountName: api\n" + VOLUMES % "absent"),
    "web/public-ingress": made("networking.k8s.io/v1", "Ingress", "public", BACKEND),
    "api/load-horizontalpodautoscaler": made("autoscaling/v2", "HorizontalPodAutoscaler", "load", TARGET),
    "api/up-poddisruptionbudget": made(
        "policy/v1", "PodDisruptionBudget", "up", "spec: {selector: {matchLabels: {app: api}}}"
    ),
}


def script(manifests):
    documents = read_documents("".join(map(json.dumps, manifests)).encode(), "shop.yaml")
    return convert_app(documents, LIBRARY).as_script()


def chart_of(manifests):
    names = {"__name__": "converted"}
    exec(script(manifests), names)
    return names["ShopChart"](App(strict=True), "shop")


def most_copies(source):
    """Return how often the most repeated struct or dict of three or more fields is written out."""
    copies = Counter()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and len(node.keywords) >= 3:
            copies[ast.dump(node.func), frozenset(map(ast.dump, node.keywords))] += 1
        elif isinstance(node, ast.Dict) and len(node.keys) >= 3:
            copies[frozenset(zip(map(ast.dump, node.keys), map(ast.dump, node.values), strict=True))] += 1
    return max(copies.values(), default=0)


def test_each_workload_has_a_construct_with_what_only_it_uses():
    chart = chart_of(SHOP.values())
    objects = {one.node.path: one.to_json() for one in chart.node.find_all() if isinstance(one, ApiObject)}
    assert objects == {f"shop/{path}": manifest for path, manifest in SHOP.items()}
    assert chart.to_json() == list(SHOP.values())


@settings(max_examples=25)
@given(st.lists(st.sampled_from(list(SHOP.values())), min_size=1, max_size=24))
def test_any_order_is_kept(manifests):
    assert chart_of(manifests).to_json() == manifests
    assert most_copies(script(manifests)) < 3


def test_objects_that_are_together_need_no_dependencies():
    assert "add_dependency" not in script(SHOP[path] for path in sorted(SHOP))


def test_a_service_that_selects_several_workloads_joins_the_one_of_its_name():
    manifests = [made("v1", "Service", "web", "spec: {selector: {team: shop}}"), deployment("web"), deployment("test")]
    chart = chart_of(manifests)
    assert [child.node.id for child in chart.node.find_child("web").node.children] == ["service", "deployment"]


def test_each_stretch_that_is_out_of_order_gets_its_own_list():
    def mixed(name):
        return [made("v1", "ConfigMap", name), made("v1", "Secret", f"other-{name}"), deployment(name)]

    manifests = [*mixed("web"), made("v1", "Namespace", "between"), *mixed("api")]
    assert "order: list[ApiObject] = [other_web_secret, web.deployment]" in script(manifests)
    assert "order = [other_api_secret, api.deployment]" in script(manifests)
    assert chart_of(manifests).to_json() == manifests


def test_a_name_in_the_same_file_goes_ahead_of_one_in_another(project):
    for name in "ab":
        project.write(f"shop/{name}.json", json.dumps(SHOP["web/front-service"]) + json.dumps(deployment("web")))
    source = convert_app(manifest_documents(load_documents(project.path / "shop")), LIBRARY).as_script()
    assert source.count("k8s.KubeService(") == 2
    assert '        Web(self, "web")\n        WebB(self, "web-b")\n\n\nif __name__' in source


def test_what_repeats_has_one_name_and_identifying_keywords_come_first():
    source = script(map(deployment, ("shop-web", "shop-api", "shop-db")))
    assert source.count("SHOP_SECURITY_CONTEXT = k8s.SecurityContext(") == source.count("k8s.SecurityContext(") == 1
    assert '        shop_db_labels = {"app": "shop-db", "team": "shop"}\n' in source
    container = 'k8s.Container( name="shop-db", image="a", security_context=SHOP_SECURITY_CONTEXT, )'
    assert container in " ".join(source.split())


def test_the_only_set_of_labels_has_a_plain_name():
    assert '        labels = {"app": "web", "team": "shop"}\n' in script([deployment("web")])


NAMES = {
    "an item, in the singular": ("matches: [{a: 1, b: 2, c: 3}]", "match"),
    "no builtin's name": ("filters: [{type: Mirror, b: 2, c: 3}]", "web_filter"),
    "an item with a name": ("ports: [{name: http, b: 2, c: 3}]", "http_port"),
}


@pytest.mark.parametrize("case", NAMES)
def test_the_name_of_a_repeated_value(case):
    field, name = NAMES[case]
    manifests = [
        made("example.com/v1", "Route", f"web-{number}", f"spec: {{{field}, n: {number}}}") for number in range(3)
    ]
    assert f"        {name}: dict[str, Any] = {{" in script(manifests)


def test_no_name_holds_the_value_of_a_secret():
    secrets = [
        made("v1", "Secret", f"db-{number}", f"stringData: {{a: {password}, b: c, d: e}}")
        for password in ("swordfish", "tiger", "opensesame")
        for number in range(3)
    ]
    source = script(secrets)
    assert [source.lower().count(password) for password in ("swordfish", "tiger", "opensesame")] == [1, 1, 1]


def test_file_modes_are_octal():
    volume = "volumes: [{name: a, secret: {defaultMode: 420, items: [{key: a, path: a, mode: 256}]}}]"
    manifests = [deployment("web", volume)]
    assert "default_mode=0o644" in script(manifests)
    assert "mode=0o400" in script(manifests)
    assert chart_of(manifests).to_json() == manifests


def test_charts_of_one_name_get_that_of_the_folder_above(project):
    for environment in ("dev", "prod"):
        project.write(f"in/{environment}/all.json", json.dumps(SHOP["both-configmap"]))
    source = convert_app(manifest_documents(load_documents(project.path / "in")), LIBRARY).as_script()
    assert '    AllChart(app, "all")\n    ProdAllChart(app, "prod-all")\n' in source


def test_an_object_that_repeats_is_a_subclass():
    manifests = [made("v1", "Secret", "login", "{type: Opaque, data: {a: Yg==}}")] * 3
    assert script(manifests).count("class LoginSecret(k8s.KubeSecret):") == script(manifests).count("Yg==") == 1
    assert chart_of(manifests).to_json() == manifests


def test_many_other_objects_get_a_construct_for_each_kind():
    manifests = [made("v1", kind, f"n{number}") for kind in ("ConfigMap", "Secret") for number in range(7)]
    chart = chart_of(manifests)
    assert [child.node.id for child in chart.node.children] == ["config-map-objects", "secret-objects"]
    assert chart.to_json() == manifests


def test_the_commonest_namespace_is_the_charts():
    manifests = [made("v1", "ConfigMap", f"n{at}") for at in range(3)]
    for manifest, namespace in zip(manifests, "abb", strict=True):
        manifest["metadata"]["namespace"] = namespace
    assert (chart_of(manifests).namespace, chart_of(manifests).to_json()) == ("b", manifests)


@pytest.fixture
def convert(project, monkeypatch, capsys):
    """Convert two folders, of which one is large, in this process."""
    monkeypatch.chdir(project.path)
    project.write("in/large/all.json", "".join(json.dumps(deployment(f"web-{number}")) for number in range(20)))
    project.write("in/small/shop.json", "".join(map(json.dumps, SHOP.values())))

    def convert(*options, status=0):
        assert main(["convert", "in", *options]) == status
        return capsys.readouterr().err

    return convert


def test_a_large_app_is_a_package(project, convert):
    assert convert() == "wrote 38 objects to app.py and app_charts/\n"
    modules = ["__init__", "all_chart", "common", "shop_chart", *(f"web{number}" for number in range(20))]
    assert set(project.files("app_charts")) == {f"{name}.py" for name in modules}
    output = project.cli("synth", "--stdout", "--strict").stdout
    assert list(safe_load_all(output)) == read_manifests(project.path / "in")
    lint = ["ruff", "check", "--isolated", "--extend-select=I"]
    for command in (lint, ["ruff", "format", "--isolated", "--diff"]):
        done = subprocess.run([sys.executable, "-m", *command, "."], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def test_a_package_is_not_overwritten_without_force(project, convert):
    project.write("my_app_charts/mine.py", "x = 1\n")
    before = project.files()
    assert "my_app_charts: the app's classes would go here, but this exists" in convert("-o", "my-app.py", status=1)
    assert project.files() == before
    with pytest.warns(UserWarning, match="the app does not use mine.py"):
        convert("-o", "my-app.py", "--force")
    assert project.read("my_app_charts/mine.py") == "x = 1\n"
    assert convert("--layout", "file") == "wrote 38 objects to app.py\n"


def test_real_manifests_write_no_struct_three_times(shared):
    for folder in sorted((shared / "cases/manifests").iterdir()):
        with warnings.catch_warnings(action="ignore"):
            program = convert_app(manifest_documents(load_documents(folder)), LIBRARY)
        assert most_copies(program.as_script()) < 3, folder.name
