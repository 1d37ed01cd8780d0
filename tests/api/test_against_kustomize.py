"""`set_image` and patch files give what the real kustomize gives."""

import subprocess

import pytest
from yaml import safe_dump, safe_dump_all, safe_load, safe_load_all

from k8scdk import App, Chart, Include, JsonPatch, Overlay
from k8scdk.base.data import copied
from k8scdk.errors import K8sCdkError, PatchError
from support import need_tool

OLD, NEW = "sha256:" + "a" * 64, "sha256:" + "b" * 64


def built(project, **settings):
    project.write("kustomization.yaml", safe_dump({"resources": ["base.yaml"], **settings}))
    done = subprocess.run([need_tool("kustomize"), "build", project.path], capture_output=True, text=True)
    return in_order(safe_load_all(done.stdout)) if done.returncode == 0 else done.stderr


def in_order(manifests):
    return sorted(
        manifests, key=lambda one: (one["kind"], one["metadata"].get("namespace", ""), one["metadata"]["name"])
    )


def chart_of(project, base):
    chart = Chart(App(), "shop")
    Include(chart, "base", url=str(project.write("base.yaml", safe_dump_all(base))))
    return chart


def test_set_image(project):
    changes = [
        {"tag": "2"},
        {"digest": NEW},
        {"name": "new.io:443/x/y"},
        {"tag": "2", "digest": NEW},
        {"name": "z", "tag": "v2_0-rc.1"},
        {"name": "z", "digest": NEW},
    ]
    forms = ["{}", "shop/{}", "a.io/b/{}", "localhost:5000/{}"]
    rules = [(form.format(f"i{index}"), change) for form in forms for index, change in enumerate(changes)]
    rules += [("pinned:1", {"tag": "2"}), ("chained", {"name": "next"}), ("next", {"tag": "3"})]
    names = [name.removesuffix(":1") for name, _ in rules] + ["i0x", "xi0", "i0/x", "i0:5000/x", "b.io/i0"]
    used = [name + version for name in names for version in ("", ":1", ":1.2-a", f"@{OLD}", f":1@{OLD}")]
    pod = {
        "containers": [{"name": f"c{index}", "image": image} for index, image in enumerate(used)],
        "initContainers": [{"name": "init", "image": "i0"}],
        "volumes": [{"name": "v", "image": {"reference": "i0:1"}}],
    }
    kinds = [
        ("v1", "Pod", pod),
        ("apps/v1", "StatefulSet", {"template": {"spec": pod}}),
        ("batch/v1", "CronJob", {"jobTemplate": {"spec": {"template": {"spec": pod | {"volumes": []}}}}}),
        ("example.com/v1", "Custom", {"sets": [{"size": 1, "containers": pod["containers"]}], "image": "i0"}),
    ]
    base = [{"apiVersion": api, "kind": kind, "metadata": {"name": "a"}, "spec": spec} for api, kind, spec in kinds]
    chart = chart_of(project, copied(base))  # A copy has no YAML anchors.
    for name, change in rules:
        Overlay(chart).set_image(name, **change)
    keys = {"name": "newName", "tag": "newTag", "digest": "digest"}
    entries = [{"name": name} | {keys[key]: value for key, value in change.items()} for name, change in rules]
    assert in_order(chart.to_json()) == built(project, images=entries) != in_order(base)


BASE = safe_load("""
- {apiVersion: v1, kind: Pod, metadata: {name: web},
   spec: {containers: [{name: a, image: a, args: [p, q, r], env: [{name: A}]}]}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: config, namespace: default}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: config, namespace: prod}}
- {apiVersion: v1, kind: Namespace, metadata: {name: prod}}
""")
ARGS = "/spec/containers/0/args"
MARK = "- {op: add, path: /metadata/labels, value: {a: b}}"


def on_pod(operations, **target):
    return {"target": {"kind": "Pod", **target}, "patch": operations}


def merging(kind, metadata, more=""):
    return {"patch": f"{{apiVersion: v1, kind: {kind}, metadata: {{{metadata}, labels: {{a: b}}}}, {more}}}"}


def operations(*texts):
    return [on_pod("".join(f"- {{{text}}}\n" for text in texts))]


RENAME = operations("op: replace, path: /metadata/name, value: new", "op: add, path: /metadata/namespace, value: eu")
FILES = {
    "negative indices": operations(
        f"op: test, path: {ARGS}/-1, value: r",
        f"op: add, path: {ARGS}/-1, value: s",
        f"op: add, path: {ARGS}/-5, value: t",
        f"op: replace, path: {ARGS}/-2, value: u",
        f"op: remove, path: {ARGS}/-3",
        f"op: move, from: {ARGS}/0, path: {ARGS}/-1",
        f"op: copy, from: {ARGS}/-2, path: {ARGS}/-1",
        f"op: move, from: /spec/containers/-1/image, path: {ARGS}/-1",
    ),
    "an index out of range": operations(f"op: remove, path: {ARGS}/-4"),
    "a missing field": operations(
        "op: test, path: /spec/hostname, value: null", "op: replace, path: /spec/hostname, value: h"
    ),
    "a missing parent": operations("op: replace, path: /spec/os/name, value: linux"),
    "removing a missing field": operations("op: remove, path: /spec/hostname"),
    "a first annotation": operations("op: copy, from: /metadata/name, path: /metadata/annotations/a~1b"),
    "no annotations to remove": operations("op: remove, path: /metadata/annotations"),
    "a first label": operations("op: add, path: /metadata/labels/a, value: b"),
    "an earlier name in a target": [*RENAME, on_pod(MARK, name="web", namespace="default")],
    "an earlier name in a patch": [*RENAME, merging("Pod", "name: web, namespace: default")],
    "the default namespace in a patch": [merging("Pod", "name: web, namespace: default")],
    "the default namespace in a target": [{"target": {"namespace": "default"}, "patch": MARK}],
    "a namespace for a kind without one": [merging("Namespace", "name: prod, namespace: prod")],
    "several namespaces in a target": [{"target": {"name": "config"}, "patch": MARK}],
    "deleting an object": [merging("ConfigMap", "name: config, namespace: prod", "$patch: delete")],
    "deleting by target": [merging("Any", "name: any", "$patch: delete") | {"target": {"kind": "ConfigMap"}}],
    "an earlier kind": [*operations("op: replace, path: /kind, value: Other"), merging("Pod", "name: web")],
    "an explicit merge": [
        merging("Pod", "name: web", "spec: {$patch: merge, containers: [{$patch: merge}, {name: a, image: b}]}")
    ],
    "deleting a list": [merging("Pod", "name: web", "spec: {containers: [{name: a, env: [{$patch: delete}]}]}")],
    "a List of patches": [
        {"patch": f"{{apiVersion: v1, kind: List, items: [{merging('Pod', 'name: web')['patch']}]}}"}
    ],
    "patching what was deleted": [merging("Pod", "name: web", "$patch: delete"), merging("Pod", "name: web")],
}
REFUSED = [
    "an index out of range",
    "a missing parent",
    "removing a missing field",
    "a first label",
    "patching what was deleted",
]


@pytest.mark.parametrize("case", FILES)
def test_patch_file(case, project):
    chart = chart_of(project, BASE)
    Overlay(chart).add_patch_file(project.write("patches.yaml", safe_dump({"patches": FILES[case]})))
    expected = built(project, patches=FILES[case])
    if case in REFUSED:
        assert expected.startswith("Error")
        with pytest.raises(PatchError):
            chart.to_json()
    else:
        assert in_order(chart.to_json()) == expected


def test_a_patch_without_a_namespace_reaches_into_only_one(project):
    chart = chart_of(project, BASE)
    Overlay(chart).add_patch_file(project.write("patch.yaml", merging("ConfigMap", "name: config")["patch"]))
    with pytest.raises(PatchError, match=r"patch.yaml:1: this patch names no namespace.*: default, prod; give it"):
        chart.to_json()


@pytest.mark.parametrize(
    "operation",
    [JsonPatch.remove(f"{ARGS}/-1"), JsonPatch.add("/metadata/annotations/a", "b"), JsonPatch.replace("/spec/os", {})],
)
def test_operations_in_code_keep_to_the_rfc(operation, project):
    chart = chart_of(project, BASE)
    Overlay(chart, kind="Pod").add_json_patch(operation)
    with pytest.raises(PatchError, match="no such path"):
        chart.to_json()


def test_a_file_cannot_replace_a_whole_object(project):
    file = project.write("p.yaml", merging("Pod", "name: web", "$patch: replace")["patch"])
    with pytest.raises(K8sCdkError, match=r"p.yaml:1: .* cannot replace a whole object; put it in the map"):
        Overlay(chart_of(project, BASE)).add_patch_file(file)
