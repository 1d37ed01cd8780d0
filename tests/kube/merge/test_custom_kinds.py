import contextlib
import json
import re

import pytest
from yaml import safe_load

from k8scdk.errors import K8sCdkError, PatchError, Place
from k8scdk.kube.diff.fields import field_changes
from k8scdk.kube.merge import strategic_merge
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.merging.hints import MergeHint, hints_from_config
from support import DATA

A, B = "{name: A}", "{name: B}"


@pytest.fixture(scope="module")
def schemas():
    return Schemas.load(DATA / "merge")


def merged_spec(kind, base, patch, schemas, api_version="example.com/v1"):
    head = {"apiVersion": api_version, "kind": kind}
    return strategic_merge(head | {"spec": safe_load(base)}, {"spec": safe_load(patch)}, schemas)["spec"]


def check_both_stories(kind, schemas, api_version="example.com/v1"):
    def pod(fields):
        return f"template: {{spec: {{containers: [{{name: web, {fields}}}]}}}}"

    ports = "ports: [{containerPort: 80}]"
    base = pod(f"image: 'web:1', {ports}, env: [{A}]")
    one_variable = merged_spec(kind, base, pod(f"env: [{B}]"), schemas, api_version)
    assert one_variable == safe_load(pod(f"image: 'web:1', {ports}, env: [{A}, {B}]"))
    an_image = merged_spec(kind, base, pod("image: 'web:2'"), schemas, api_version)
    assert an_image == safe_load(pod(f"image: 'web:2', {ports}, env: [{A}]"))


def test_stories_on_the_rollout_crd(shared):
    check_both_stories("Rollout", Schemas.load(shared / "crds/argo-rollouts/rollout-crd.yaml"), "argoproj.io/v1alpha1")


def test_stories_with_a_ref_to_the_pod_template(schemas):
    check_both_stories("Referrer", schemas)


def test_stories_with_an_inline_pod_template(schemas):
    check_both_stories("Worker", schemas)


def test_stories_with_a_hint_and_no_schema():
    check_both_stories(
        "Job", Schemas().with_hints([MergeHint(kind="Job", path="spec.template", type="PodTemplateSpec")])
    )


def test_stories_with_a_copy_of_the_builtin_type_that_lacks_its_keys(tmp_path):
    document = json.loads((DATA / "merge/referrer-openapi.json").read_text())
    pod = {"type": "object", "properties": {"containers": {"type": "array", "items": {"type": "object"}}}}
    document["definitions"]["io.k8s.api.core.v1.PodTemplateSpec"] = {"type": "object", "properties": {"spec": pod}}
    (tmp_path / "schema.json").write_text(json.dumps(document))
    check_both_stories("Referrer", Schemas.load(tmp_path))


BY_SCHEMA = {
    "list keys with a default": (
        "Worker",
        "pools: [{name: a}, {name: a, tier: gpu}]",
        "pools: [{name: a, tier: std, size: 2}]",
        "pools: [{name: a, tier: std, size: 2}, {name: a, tier: gpu}]",
    ),
    "a set": ("Worker", "zones: [a, b]", "zones: [c, b]", "zones: [a, b, c]"),
    "scalars are replaced quietly": ("Worker", "args: [a]", "args: [b]", "args: [b]"),
    "a core list by its name": ("Worker", f"extraEnv: [{A}]", f"extraEnv: [{B}]", f"extraEnv: [{A}, {B}]"),
    "an atomic list that is restated keeps the patch's order": (
        "Worker",
        f"pinnedEnv: [{A}]",
        f"pinnedEnv: [{B}, {A}]",
        f"pinnedEnv: [{B}, {A}]",
    ),
    "a directive replaces": (
        "Worker",
        f"headers: [{A}]",
        f"headers: [{B}, {{$patch: replace}}]",
        f"headers: [{B}]",
    ),
    "a null edits an atomic map": ("Worker", "selector: {a: x, b: x}", "selector: {a: null}", "selector: {b: x}"),
    "a pod's open and atomic fields": (
        "Worker",
        f"template: {{spec: {{volumes: [{A}], nodeSelector: {{a: x}}}}}}",
        f"template: {{spec: {{volumes: [{B}], nodeSelector: {{b: x}}}}}}",
        f"template: {{spec: {{volumes: [{A}, {B}], nodeSelector: {{a: x, b: x}}}}}}",
    ),
    "a list of a built-in type": ("Referrer", f"sidecars: [{A}]", f"sidecars: [{B}]", f"sidecars: [{A}, {B}]"),
    "patch markers in a recursive type": (
        "Referrer",
        "tree: {children: [{id: a, children: [{id: b}]}]}",
        "tree: {children: [{id: a, children: [{id: c}]}]}",
        "tree: {children: [{id: a, children: [{id: b}, {id: c}]}]}",
    ),
}


@pytest.mark.parametrize("case", BY_SCHEMA)
def test_by_schema(case, schemas):
    kind, base, patch, expected = BY_SCHEMA[case]
    assert merged_spec(kind, base, patch, schemas) == safe_load(expected)


BY_HINT = {
    "a key": ("Worker", {"path": "spec.headers", "key": "name"}, "headers: [%s]", True),
    "over a marker": ("Worker", {"path": "spec.pinnedEnv", "key": ["name"]}, "pinnedEnv: [%s]", True),
    "a type over a marker": ("Worker", {"path": "spec.pinnedEnv", "type": "EnvVar"}, "pinnedEnv: [%s]", True),
    "atomic": ("Worker", {"path": "spec.extraEnv", "list_type": "atomic"}, "extraEnv: [%s]", False),
    "a set": ("Worker", {"path": "spec.headers", "list_type": "set"}, "headers: [%s]", True),
    "any key of a map": (
        "Worker",
        {"path": "spec.sites.*.headers", "key": "name"},
        "sites: {x: {headers: [%s]}}",
        True,
    ),
    "in an open object": ("Worker", {"path": 'spec.free["a.b"]', "key": "name"}, "free: {a.b: [%s]}", True),
    "a list of a type": ("Other", {"path": "spec.side", "type": "Container"}, "side: [{name: s, env: [%s]}]", True),
    "one of a type": ("Other", {"path": "spec.main", "type": "Container"}, "main: {env: [%s]}", True),
}


@pytest.mark.parametrize("case", BY_HINT)
def test_by_hint(case, schemas):
    kind, hint, spec, merges = BY_HINT[case]
    hinted = schemas.with_hints([MergeHint(kind=kind, **hint)])
    assert merged_spec(kind, spec % A, spec % B, hinted) == safe_load(spec % (f"{A}, {B}" if merges else B))


def test_hints_reach_through_lists_and_the_later_wins():
    hints = [
        MergeHint(kind="Other", path="spec.sets", list_type="atomic"),
        MergeHint(kind="Other", path="spec.sets", key="id"),
        MergeHint(kind="Other", path="spec.sets[].pod", type="PodSpec"),
        MergeHint(kind="Other", path="spec.sets", list_type="atomic", api_version="example.com/v2"),
    ]
    spec = "sets: [{id: 1, pod: {volumes: [%s]}}]"
    schemas = Schemas().over(Schemas().with_hints(hints))
    assert merged_spec("Other", spec % A, spec % B, schemas) == safe_load(spec % f"{A}, {B}")


@pytest.mark.parametrize(
    ("spec", "items", "hint"),
    [
        ("routes: [%s]", ("{id: 1}", "{id: 2}"), "path='spec.routes', key='id'"),
        ("routes: [%s]", ("{to: {a: 1}}", "{to: {a: 2}}"), "path='spec.routes', list_type='set'"),
    ],
)
def test_the_error_shows_a_hint_that_works(spec, items, hint, schemas):
    base, patch = (spec % item for item in items)
    with pytest.raises(PatchError, match=re.escape(f"MergeHint(kind='Other', {hint})")):
        merged_spec("Other", base, patch, schemas)
    hinted = schemas.with_hints([eval(f"MergeHint(kind='Other', {hint})")])
    assert merged_spec("Other", base, patch, hinted) == safe_load(spec % ", ".join(items))


KEYLESS = {
    "by name": (
        "{name: a, x: 1, z: 1}, {name: b}",
        "{name: c}, {name: a, x: 2}",
        "{name: a, x: 2, z: 1}, {name: b}, {name: c}",
    ),
    "by an object's name": (
        f"{{metadata: {A}, a: 1}}, {{metadata: {B}}}",
        f"{{metadata: {A}, b: 1}}",
        f"{{metadata: {A}, a: 1, b: 1}}, {{metadata: {B}}}",
    ),
    "an item is deleted by name": (f"{A}, {B}", "{name: A, $patch: delete}", B),
    "a partial patch keeps the order": (f"{{name: A, x: 1}}, {B}", f"{B}, {A}", f"{{name: A, x: 1}}, {B}"),
    "a repeated name": ("{name: A, x: 1}, {name: A, x: 2}", "{name: A, x: 3}", None),
    "an item without a name": (f"{A}, {{x: 1}}", A, None),
    "an empty list": (A, "", None),
    "an item grows": ("{verbs: [get]}", "{x: 1}, {verbs: [get, list]}", "{x: 1}, {verbs: [get, list]}"),
    "several items are restated": ("{a: x, n1: 1}, {a: z}", "{a: x, n1: 2}, {a: z}", "{a: x, n1: 2}, {a: z}"),
    "one item, which may be another": ("{protocol: TCP, port: 80}", "{protocol: TCP, port: 443}", None),
    "one of a type": ("{type: Resource, of: cpu}", "{type: Resource, of: memory}", None),
}


@pytest.mark.parametrize("case", KEYLESS)
def test_a_list_without_a_key(case, schemas):
    base, patch, expected = KEYLESS[case]
    with pytest.raises(PatchError, match=r"spec\.list: .*would drop") if expected is None else contextlib.nullcontext():
        assert merged_spec("Other", f"list: [{base}]", f"list: [{patch}]", schemas) == safe_load(f"list: [{expected}]")


def test_diff_matches_items_by_name_too(schemas):
    old, new = ({"list": safe_load(text)} for text in (f"[{{name: A, x: 1}}, {B}]", f"[{B}, {{name: A, x: 2}}]"))
    changes = field_changes(old, new, schemas.merge_rules("example.com/v1", "Other", None))
    assert [(one.path, one.reordered) for one in changes] == [("list[name=A].x", False), ("list", True)]


def test_a_merge_key_may_have_a_default(tmp_path):
    document = json.loads((DATA / "merge/referrer-openapi.json").read_text())
    document["definitions"]["com.example.v1.Node"]["properties"]["id"]["default"] = "main"
    (tmp_path / "schema.json").write_text(json.dumps(document))
    base, patch = "tree: {children: [{a: 1}]}", "tree: {children: [{id: main, b: 2}, {id: x}]}"
    expected = {"tree": {"children": [{"a": 1, "id": "main", "b": 2}, {"id": "x"}]}}
    assert merged_spec("Referrer", base, patch, Schemas.load(tmp_path)) == expected


def test_an_unknown_kind_still_has_metadata():
    base = {"apiVersion": "a/v1", "kind": "Other", "metadata": {"finalizers": ["a"]}}
    assert strategic_merge(base, {"metadata": {"finalizers": ["b"]}})["metadata"] == {"finalizers": ["a", "b"]}


BAD_HINTS = {
    "{path: spec.header, key: name}": "spec has no field 'header'; did you mean 'headers'?",
    "{path: spec.headers, key: nam}": "an item of that list has no field 'nam'; did you mean 'name'?",
    "{path: spec.selector, key: name}": "that field has the type object, and is not a list",
    "{path: spec.zones.x, key: name}": "spec.zones has the type string, and no fields",
    "{path: spec.free, type: PodTemplatSpec}": "did you mean 'PodTemplateSpec'?",
    "{path: spec.free, type: Subject}": "give the full name",
    "{path: /spec/headers, key: name}": "needs a path of field names",
    "{path: 'spec.pools[0]', key: name}": "without list indices",
    "{path: spec.headers}": "says nothing",
    "{path: spec.headers, key: 5}": "needs a field's name",
    "{path: spec.headers, listType: map}": "give only the key",
    "{path: spec.headers, key: name, listType: set}": "keep one",
    "{path: spec.headers, keys: name}": "did you mean 'key'?",
    "{key: name}": "needs a path",
    "{kind: null, path: spec, key: name}": "needs the name of a kind",
}


@pytest.mark.parametrize("entry", BAD_HINTS)
def test_bad_hint(entry, schemas):
    with pytest.raises(K8sCdkError) as caught:
        schemas.with_hints(hints_from_config([({"kind": "Worker"} | safe_load(entry), Place("k8scdk.yaml", 3))]))
    assert str(caught.value).startswith("k8scdk.yaml:3: ")
    assert BAD_HINTS[entry] in str(caught.value)


def test_a_hint_in_code_knows_its_line(schemas):
    with pytest.raises(
        K8sCdkError, match=r"test_custom_kinds\.py:\d+: the merge hint for spec\.nope does not fit Worker"
    ):
        schemas.with_hints([MergeHint(kind="Worker", path="spec.nope", key="name")])
