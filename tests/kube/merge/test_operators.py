"""Ordinary overlays on kinds that are shaped as those of Tekton, Knative, Argo Workflows and ECK are."""

import re

import pytest
from yaml import safe_load

from k8scdk import ApiObject, Chart, MergeHint, Overlay, Schemas, Testing, k8s, strategic_merge
from k8scdk.errors import K8sCdkWarning, PatchError
from support import DATA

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


QUIET = {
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


@pytest.mark.parametrize("case", QUIET)
def test_merges_without_a_warning(case, schemas):
    kind, base, patch, expected = QUIET[case]
    assert merged(kind, base, patch, schemas) == safe_load(expected)


@pytest.mark.parametrize("kind", ["Task", "Unknown"])
def test_replaced_steps_are_named_with_the_hint_that_merges_them(kind, schemas):
    dropped = "dropped [name=build].script, [name=build].env, [name=push]; to merge it, add "
    with pytest.warns(match=re.escape(f"{dropped}MergeHint(kind='{kind}', path='spec.steps', type='Container')")):
        assert merged(kind, STEPS, NEW_IMAGE, schemas) == safe_load(NEW_IMAGE)
    expected = safe_load(STEPS.replace("go:1", "go:2"))
    assert merged(kind, STEPS, NEW_IMAGE, schemas, path="spec.steps", type="Container") == expected
    assert merged(kind, STEPS, NEW_IMAGE, schemas, path="spec.steps", list_type="atomic") == safe_load(NEW_IMAGE)


def test_a_replaced_map_is_named_with_the_hint_that_merges_it(schemas):
    arguments = "Task", "selector: {a: x}", "selector: {b: x}", schemas
    with pytest.warns(K8sCdkWarning, match=r"dropped a; .*path='spec.selector', map_type='granular'"):
        assert merged(*arguments) == {"selector": {"b": "x"}}
    assert merged(*arguments, path="spec.selector", map_type="granular") == {"selector": {"a": "x", "b": "x"}}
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
    with pytest.warns(K8sCdkWarning, match=re.escape(f"adds one that has no image; did you mean {meant}")):
        merged(*MISNAMED[meant], schemas)


def overlay_on(kind, spec, schemas):
    chart = Chart(Testing.app(schemas=schemas), "shop")
    ApiObject(chart, "it", api_version="example.com/v1", kind=kind, spec=safe_load(spec))
    return chart, Overlay(chart)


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
