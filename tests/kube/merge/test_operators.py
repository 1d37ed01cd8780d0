"""Ordinary overlays on kinds that are shaped as those of Tekton, Knative, Argo Workflows and ECK are."""

import re

import pytest
from yaml import safe_load

from k8scdk import ApiObject, Chart, MergeHint, Overlay, Schemas, Testing, k8s, strategic_merge
from k8scdk.errors import PatchError
from support import DATA, run_faults

A, B = "{name: A}", "{name: B}"
STEPS = f"steps: [{{name: build, image: 'go:1', script: make, env: [{A}]}}, {{name: push, image: crane}}]"
NEW_IMAGE = "steps: [{name: build, image: 'go:2'}]"


@pytest.fixture(scope="module")
def schemas():
    return Schemas.load(DATA / "operators-crds.yaml")


def merged(kind, base, patch, schemas, **hint):
    head = {"apiVersion": "apps/v1" if kind == "Deployment" else "example.com/v1", "kind": kind}
    schemas = schemas.with_hints([MergeHint(kind=kind, **hint)] if hint else [])
    return strategic_merge(head | {"spec": safe_load(base)}, {"spec": safe_load(patch)}, schemas)["spec"]


def pod(fields, at="template"):
    return f"{at}: {{spec: {{{fields}}}}}"


def containers(items):
    return pod(f"containers: [{items}]")


MERGES = {
    "an open, atomic spec": ("Workflow", "{a: 1, b: {c: 1, d: 1}}", "b: {c: 2}", "{a: 1, b: {c: 2, d: 1}}"),
    "a closed, atomic spec": ("Function", "{url: a, template: {}}", "url: b", "{url: b, template: {}}"),
    "an open, atomic map": ("Task", "settings: {a: 1}", "settings: {b: 1}", "settings: {a: 1, b: 1}"),
    "an atomic map that is restated": ("Task", "selector: {a: x}", "selector: {a: z, b: z}", "selector: {a: z, b: z}"),
    "an atomic list that is restated": ("Task", "steps: [{name: build, image: 'go:1'}]", NEW_IMAGE, NEW_IMAGE),
    "a list that a Pod replaces": ("Task", "tolerations: [{key: a}]", "tolerations: []", "tolerations: []"),
    "a nameless container": (
        "Function",
        containers(f"{{image: a, env: [{A}]}}"),
        containers(f"{{env: [{B}]}}"),
        containers(f"{{image: a, env: [{A}, {B}]}}"),
    ),
    "a nameless patch for a named container": (
        "Function",
        containers("{name: web, image: a}"),
        containers("{image: b}"),
        containers("{name: web, image: b}"),
    ),
    "a nameless container is replaced": (
        "Function",
        containers("{image: a, args: [x]}"),
        containers("{image: b, $patch: replace}"),
        containers("{image: b}"),
    ),
    "a list of nameless containers is replaced": (
        "Function",
        containers("{image: a}, {image: b}"),
        containers("{$patch: replace}, {image: c}, {image: d}"),
        containers("{image: c}, {image: d}"),
    ),
    "an open pod template": (
        "Dashboard",
        pod(f"containers: [{{name: ui, env: [{A}]}}], volumes: [{A}], tolerations: [{{key: a}}]", "podTemplate"),
        pod(f"containers: [{{name: ui, env: [{B}]}}], volumes: [{B}], tolerations: [{{key: b}}]", "podTemplate"),
        pod(
            f"containers: [{{name: ui, env: [{A}, {B}]}}], volumes: [{A}, {B}], tolerations: [{{key: b}}]",
            "podTemplate",
        ),
    ),
    "a new container that is like no other": (
        "Deployment",
        containers("{name: web, image: a}"),
        containers("{name: proxy}, {name: web2, image: b}, {name: web3, $patch: replace}"),
        containers("{name: web, image: a}, {name: proxy}, {name: web2, image: b}, {name: web3}"),
    ),
}


@pytest.mark.parametrize("case", MERGES)
def test_merges_without_a_hint(case, schemas):
    kind, base, patch, expected = MERGES[case]
    assert merged(kind, base, patch, schemas) == safe_load(expected)


@pytest.mark.parametrize("kind", ["Task", "Unknown"])
def test_one_step_changes_and_the_rest_stays(kind, schemas):
    assert merged(kind, STEPS, NEW_IMAGE, schemas) == safe_load(STEPS.replace("go:1", "go:2"))
    assert merged(kind, STEPS, NEW_IMAGE, schemas, path="spec.steps", list_type="atomic") == safe_load(NEW_IMAGE)


def test_an_atomic_map_is_replaced_only_on_request(schemas):
    arguments = "Task", "selector: {a: x}", "selector: {b: x}", schemas
    assert merged(*arguments) == {"selector": {"a": "x", "b": "x"}}
    assert merged(*arguments, path="spec.selector", map_type="atomic") == {"selector": {"b": "x"}}


def test_a_nameless_container_is_not_matched_by_guessing(schemas):
    with pytest.raises(PatchError, match="could mean any of the 2"):
        merged("Function", containers("{name: a}, {name: b}"), containers("{image: c}"), schemas)


WEB, INIT = "containers: [{name: web, image: a}]", "initContainers: [{name: init, image: a}]"
MISNAMED = {
    "'web'?": ("Deployment", pod(WEB), containers("{name: wbe}")),
    "'ui'?": ("Dashboard", *(pod(f"containers: [{{name: {name}}}]", "podTemplate") for name in ("ui", "gui"))),
    "the one in initContainers?": ("Deployment", pod(f"{WEB}, {INIT}"), containers("{name: init}")),
    "the one in containers?": ("Deployment", pod(WEB), pod("initContainers: [{name: web}]")),
    "the one without a name?": ("Function", containers("{image: a}"), containers("{name: user-container}")),
}


@pytest.mark.parametrize("meant", MISNAMED)
def test_a_new_container_without_an_image(meant, schemas):
    with pytest.raises(PatchError, match=re.escape(f"add one that has no image; did you mean {meant}")):
        merged(*MISNAMED[meant], schemas)


def overlay_on(kind, spec, schemas):
    chart = Chart(Testing.app(schemas=schemas), "shop")
    ApiObject(chart, "it", api_version="example.com/v1", kind=kind, spec=safe_load(spec))
    return chart, Overlay(chart)


def pod_in_a_chart(*hints):
    chart = Chart(Testing.app(merge_hints=hints), "shop")
    spec = safe_load("{containers: [{name: main, image: a, envFrom: [{prefix: A}]}], tolerations: [{key: gpu}]}")
    return chart, ApiObject(chart, "it", api_version="v1", kind="Pod", spec=spec)


def test_only_an_overlay_in_code_may_not_replace_a_built_in_list(project):
    patch = {"spec": {"tolerations": [{"key": "spot"}]}}

    def keys(add, *hints):
        chart, pod = pod_in_a_chart(*hints)
        add(pod, Overlay(chart, kind="Pod"))
        return [item["key"] for item in chart.to_json()[0]["spec"]["tolerations"]]

    file = project.write("patch.yaml", str(patch))
    assert keys(lambda pod, _: pod.add_merge_patch(patch)) == keys(lambda _, o: o.add_patch_file(file)) == ["spot"]
    with pytest.raises(PatchError, match=r"tolerations: .* drop \[key=gpu\]; .*list_type='set'"):
        keys(lambda _, overlay: overlay.add_merge_patch(patch))
    hint = MergeHint(kind="Pod", path="spec.tolerations", list_type="set")
    assert keys(lambda _, overlay: overlay.add_merge_patch(patch), hint) == ["gpu", "spot"]
    with pytest.raises(PatchError, match=r"containers\[0\].envFrom: .* would drop"):
        keys(lambda _, overlay: overlay.add_container_patch({"envFrom": [{"prefix": "B"}]}))


def test_a_pod_gets_no_container_without_an_image():
    chart, pod = pod_in_a_chart()
    pod.add_merge_patch({"spec": {"containers": [{"name": "app", "args": ["-v"]}]}})
    with pytest.raises(PatchError, match=r"no container here is named 'app'.* the containers are main"):
        chart.to_json()


def test_a_second_mount_of_a_volume_joins_the_first():
    def step(file):
        return {"steps": [{"name": "build", "volumeMounts": [{"name": "options", "mountPath": f"/etc/{file}"}]}]}

    task = ApiObject(Testing.chart(), "task", api_version="tekton.dev/v1", kind="Task", spec=step("a"))
    task.add_merge_patch({"spec": step("b")})
    assert [mount["mountPath"] for mount in task.to_json()["spec"]["steps"][0]["volumeMounts"]] == ["/etc/a", "/etc/b"]


def alerts(*names, expression="up"):
    return [{"alert": name, "expr": f"{expression}({name})", "for": f"{wait}m"} for wait, name in enumerate(names)]


def tolerations(key, seconds=1):
    return [{"key": key, "effect": effect, "tolerationSeconds": seconds} for effect in ("NoSchedule", "NoExecute")]


@pytest.mark.parametrize(
    ("base", "changed", "others"),
    [
        (alerts("Full", "Down"), alerts("Full", "Down", expression="rate"), alerts("Slow", "Errors")),
        (tolerations("gpu"), tolerations("gpu", 2), tolerations("spot")),
    ],
)
def test_items_that_share_a_value_by_chance_are_not_the_same(base, changed, others):
    def patched(items):
        thing = ApiObject(Testing.chart(), "a", api_version="example.com/v1", kind="Thing", spec={"items": base})
        thing.add_merge_patch({"spec": {"items": items}})
        return thing.to_json()["spec"]["items"]

    assert patched(changed) == changed
    with pytest.raises(PatchError, match="the patch would drop"):
        patched(others)


def test_the_recorded_faults_of_merging():
    run_faults("merge/")


def test_a_container_patch_merges_lists_that_the_crd_marks_atomic(schemas):
    chart, rules = overlay_on("Task", STEPS, schemas)
    rules.add_container_patch({"env": [{"name": "B"}]})
    assert [step["env"] for step in Testing.synth(chart)[0]["spec"]["steps"]] == safe_load(f"[[{A}, {B}], [{B}]]")


def test_containers_beside_those_of_a_pod_are_found(schemas):
    template = "{container: {image: %s}, initContainers: [{name: i, image: %s}], sidecars: [{name: s, image: %s}]}"
    chart, rules = overlay_on("Workflow", f"templates: [{template % (('a/b',) * 3)}]", schemas)
    rules.set_registry("m.io")
    assert Testing.synth(chart)[0]["spec"]["templates"] == [safe_load(template % (("m.io/a/b",) * 3))]


def test_a_template_with_few_of_a_pods_fields_gets_a_digest(schemas):
    variable = "{name: A, valueFrom: {configMapKeyRef: {name: settings, key: a}}}"
    chart, rules = overlay_on("Function", containers(f"{{image: a, env: [{variable}]}}"), schemas)
    k8s.KubeConfigMap(chart, "settings", metadata={"name": "settings"}, data={"a": "b"})
    rules.restart_on_config_change()
    assert list(Testing.synth(chart)[0]["spec"]["template"]["metadata"]["annotations"]) == ["k8scdk/config-digest"]
