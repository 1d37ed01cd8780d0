"""Rows are base, patch and result for one container, one pod or one whole object."""

import copy

import pytest
from yaml import safe_load

from k8scdk.errors import PatchError
from k8scdk.kube.merge import strategic_merge

POD = {"apiVersion": "v1", "kind": "Pod"}


def in_container(text):
    return POD | {"spec": {"containers": [{"name": "app", **safe_load(f"{{{text}}}")}]}}


def in_pod(text):
    return POD | {"spec": safe_load(f"{{{text}}}")}


def in_metadata(text):
    return POD | {"metadata": safe_load(f"{{{text}}}")}


A, B, C, D = (f"{{name: {name}}}" for name in "ABCD")
TCP, UDP = "{containerPort: 53, protocol: TCP}", "{containerPort: 53, protocol: UDP}"
HARD, SOFT = (f"topologyKey: zone, whenUnsatisfiable: {word}" for word in ("DoNotSchedule", "ScheduleAnyway"))
SPREAD = "topologySpreadConstraints"

MERGES = {
    "new items are appended": (in_container, f"env: [{A}]", f"env: [{B}]", f"env: [{A}, {B}]"),
    "the base keeps its order": (in_container, f"env: [{A}, {B}]", f"env: [{C}, {B}, {A}]", f"env: [{A}, {B}, {C}]"),
    "null removes a field": (in_container, "image: a, args: [b]", "args: null, tty: null", "image: a"),
    "falsy values are values": (in_container, "image: a, tty: true", "image: '', tty: false", "image: '', tty: false"),
    "a list without a key is replaced": (in_container, "args: [a, b]", "args: [c, c]", "args: [c, c]"),
    "a list type alone is ignored": (
        in_container,
        f"resources: {{claims: [{A}]}}",
        f"resources: {{claims: [{B}]}}",
        f"resources: {{claims: [{B}]}}",
    ),
    "delete, then add": (
        in_container,
        f"env: [{A}, {B}]",
        f"env: [{A}, {{name: A, $patch: delete}}]",
        f"env: [{B}, {A}]",
    ),
    "replace a list": (in_container, f"env: [{A}]", f"env: [{{$patch: replace}}, {B}]", f"env: [{B}]"),
    "replace a map": (in_metadata, "labels: {a: x}", "labels: {$patch: replace, b: z}", "labels: {b: z}"),
    "retain keys": (
        in_pod,
        "volumes: [{name: A, emptyDir: {}}]",
        "volumes: [{name: A, $retainKeys: [name, secret], secret: {}}]",
        "volumes: [{name: A, secret: {}}]",
    ),
    "a set": (in_metadata, "finalizers: [a, b]", "finalizers: [c, a, c]", "finalizers: [a, b, c]"),
    "delete from a list": (in_container, "args: [a, b, a]", "$deleteFromPrimitiveList/args: [a]", "args: [b]"),
    "set part of the order": (
        in_container,
        f"env: [{A}, {B}, {C}, {D}]",
        f"$setElementOrder/env: [{D}, {B}]",
        f"env: [{A}, {C}, {D}, {B}]",
    ),
    "order ports by number": (
        in_container,
        f"ports: [{{containerPort: 80}}, {UDP}]",
        "$setElementOrder/ports: [{containerPort: 53}, {containerPort: 80}]",
        f"ports: [{UDP}, {{containerPort: 80}}]",
    ),
    "no protocol is TCP": (
        in_container,
        f"ports: [{UDP}, {TCP}]",
        "ports: [{containerPort: 53, $patch: delete}]",
        f"ports: [{UDP}]",
    ),
    "a second key may be left out": (
        in_pod,
        f"{SPREAD}: [{{{HARD}}}]",
        f"{SPREAD}: [{{topologyKey: zone, maxSkew: 2}}]",
        f"{SPREAD}: [{{{HARD}, maxSkew: 2}}]",
    ),
    "a second key may be supplied": (
        in_pod,
        f"{SPREAD}: [{{topologyKey: zone}}]",
        f"{SPREAD}: [{{{HARD}}}]",
        f"{SPREAD}: [{{{HARD}}}]",
    ),
    "other $ keys are fields": (in_pod, "", "extra: {$ref: a}", "extra: {$ref: a}"),
}

# Where kubectl surprises or loses data, under the names that its recorded cases have.
QUIRKS = {
    "key/spread-same-topology": (
        in_pod,
        f"{SPREAD}: [{{{HARD}}}]",
        f"{SPREAD}: [{{{SOFT}}}]",
        f"{SPREAD}: [{{{HARD}}}, {{{SOFT}}}]",
    ),
    "map/unknown-map-in-both": (in_pod, "extra: {a: 1}", "extra: {b: 2}", "extra: {a: 1, b: 2}"),
    "primitive/finalizers-duplicates-in-base": (
        in_metadata,
        "finalizers: [a, b, a]",
        "finalizers: [c]",
        "finalizers: [a, b, c]",
    ),
    "null/inside-new-item": (in_container, f"env: [{A}]", "env: [{name: B, value: null}]", f"env: [{A}, {B}]"),
    "null/inside-atomic-list": (
        in_pod,
        "tolerations: [{key: a}]",
        "tolerations: [{key: b, value: null}]",
        "tolerations: [{key: b}]",
    ),
    "delete/map": (in_container, "resources: {limits: {cpu: 1}}", "resources: {$patch: delete}", ""),
    "replace/map-absent-in-base": (
        in_container,
        "",
        "resources: {$patch: replace, limits: {}}",
        "resources: {limits: {}}",
    ),
    "replace/marker-on-keyed-item": (
        in_pod,
        f"containers: [{{name: A, args: [x]}}, {B}]",
        "containers: [{name: A, image: i, $patch: replace}]",
        f"containers: [{{name: A, image: i}}, {B}]",
    ),
    "replace/marker-in-atomic-list": (
        in_pod,
        "tolerations: [{key: a}]",
        "tolerations: [{key: b}, {$patch: replace}]",
        "tolerations: [{key: b}]",
    ),
    "directive/inside-new-item": (
        in_pod,
        f"containers: [{A}]",
        "containers: [{name: B, env: [{name: A, $patch: delete}]}]",
        f"containers: [{A}, {{name: B, env: []}}]",
    ),
    "protocol/add-udp-beside-tcp": (in_container, f"ports: [{TCP}]", f"ports: [{UDP}]", f"ports: [{TCP}, {UDP}]"),
    "protocol/update-udp": (
        in_container,
        f"ports: [{TCP}, {UDP}]",
        f"ports: [{UDP[:-1]}, hostPort: 1}}]",
        f"ports: [{TCP}, {UDP[:-1]}, hostPort: 1}}]",
    ),
    "protocol/delete-udp": (
        in_container,
        f"ports: [{TCP}, {UDP}]",
        f"ports: [{UDP[:-1]}, $patch: delete}}]",
        f"ports: [{TCP}]",
    ),
    "protocol/service-add-udp-beside-tcp": (
        lambda text: in_pod(text) | {"kind": "Service"},
        "ports: [{port: 53}]",
        "ports: [{port: 53, protocol: UDP}]",
        "ports: [{port: 53}, {port: 53, protocol: UDP}]",
    ),
    "protocol/service-add-both": (
        lambda text: in_pod(text) | {"kind": "Service"},
        "ports: [{port: 80}]",
        "ports: [{port: 53, protocol: TCP}, {port: 53, protocol: UDP}]",
        "ports: [{port: 80}, {port: 53, protocol: TCP}, {port: 53, protocol: UDP}]",
    ),
    "duplicate/base-update": (
        in_container,
        f"env: [{A}, {B}, {A}]",
        "env: [{name: A, value: x}]",
        f"env: [{{name: A, value: x}}, {B}, {{name: A, value: x}}]",
    ),
    "duplicate/base-other-item": (in_container, f"env: [{A}, {B}, {A}]", f"env: [{C}]", f"env: [{A}, {B}, {A}, {C}]"),
}

REFUSALS = {
    "map/scalar-over-list": (in_container, f"env: [{A}]", "env: none", "env: the patch would overwrite this array"),
    "map/map-over-list": (in_container, f"env: [{A}]", "env: {A: x}", "give an array, or null to remove the field"),
    "delete/in-atomic-list": (
        in_pod,
        "tolerations: [{key: a}]",
        "tolerations: [{key: a, $patch: delete}]",
        "spec.tolerations[0]: nothing says how to find the item to delete; give the whole list as it should be,"
        " or add MergeHint(kind='Pod', path='spec.tolerations', key='key')",
    ),
    "missing-key/list-absent-in-base": (in_container, "", "env: [{value: x}]", "env[0]: this item lacks 'name'"),
    "no key in the base": (
        in_container,
        "env: [{value: x}]",
        f"env: [{A}]",
        "item 0 of the list being patched lacks 'name'",
    ),
    "a scalar item": (in_container, f"env: [{A}]", "env: [B]", "this item must be an object, not string"),
    "two items fit": (
        in_pod,
        f"{SPREAD}: [{{{HARD}}}, {{{SOFT}}}]",
        f"{SPREAD}: [{{topologyKey: zone}}]",
        "whenUnsatisfiable=ScheduleAnyway); state its whenUnsatisfiable",
    ),
    "an unknown action": (in_container, "", "resources: {$patch: merge}", "$patch must be 'delete' or 'replace'"),
    "retain too little": (in_pod, "", "os: {$retainKeys: [], name: a}", "spec.os: $retainKeys leaves out name"),
    "retain a scalar": (in_pod, "", "os: {$retainKeys: name}", "$retainKeys is malformed"),
    "an order without a field": (in_container, "", "$setElementOrder: []", "write $setElementOrder/FIELD"),
    "an order without keys": (in_container, f"env: [{A}]", "$setElementOrder/env: [A]", "lacks 'name'"),
    "an order that contradicts": (
        in_container,
        "",
        f"$setElementOrder/env: [{A}, {B}], env: [{B}, {A}]",
        "does not agree",
    ),
    "delete objects as primitives": (
        in_container,
        f"env: [{A}]",
        "$deleteFromPrimitiveList/env: [A]",
        "strings and numbers",
    ),
    "delete from a scalar": (in_container, "image: a", "$deleteFromPrimitiveList/image: [a]", "needs a list here"),
}
WARNED = "map/unknown-list-in-both"


@pytest.mark.parametrize("case", MERGES | QUIRKS)
def test_merge(case):
    place, *texts = (MERGES | QUIRKS)[case]
    base, patch, expected = map(place, texts)
    assert strategic_merge(base, patch) == expected
    assert [base, patch] == [place(text) for text in texts[:2]]


@pytest.mark.parametrize("case", REFUSALS)
def test_refusal(case):
    place, base, patch, message = REFUSALS[case]
    with pytest.raises(PatchError) as caught:
        strategic_merge(place(base), place(patch))
    assert message in str(caught.value)
    assert caught.value.place.file == __file__


def test_an_unknown_list_in_both_merges_by_name():
    base = {"apiVersion": "v1", "kind": "Pod", "spec": {"extra": [{"name": "A"}]}}
    assert strategic_merge(base, {"spec": {"extra": [{"name": "B"}]}})["spec"]["extra"] == [
        {"name": "A"},
        {"name": "B"},
    ]


def test_every_recorded_quirk_has_a_row(shared):
    cases = map(safe_load, (shared / "cases/merge/builtin.jsonl").read_text().splitlines())
    assert {case["id"] for case in cases if "quirk" in case} <= {*QUIRKS, *REFUSALS, WARNED}


def test_a_replace_strategy_replaces_a_map():
    budget = {"apiVersion": "policy/v1", "kind": "PodDisruptionBudget"}
    base, patch = ({"spec": {"selector": {"matchLabels": {key: "x"}}}} for key in "ab")
    assert strategic_merge(budget | base, patch) == budget | patch


def test_the_result_shares_nothing_with_the_arguments():
    base, patch = in_container(f"env: [{A}], args: [a]"), in_container("command: [b]")
    before = copy.deepcopy([base, patch])
    for value in strategic_merge(base, patch)["spec"]["containers"][0].values():
        if isinstance(value, list):
            value.clear()
    assert [base, patch] == before


def test_an_error_holds_no_secret_value():
    secret = {"apiVersion": "v1", "kind": "Secret", "stringData": {"a": "hunter2"}}
    for data in ("hunter3", {"$patch": "hunter3"}, {"$retainKeys": "hunter3"}, {"$retainKeys": [], "a": "hunter3"}):
        with pytest.raises(PatchError, match="stringData") as caught:
            strategic_merge(secret, {"stringData": data})
        assert "hunter" not in str(caught.value)


def holding_itself():
    value = {}
    value["a"] = value["b"] = value
    return value


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ([], "the patch must be a map, not array"),
        ({1: 2}, "a key that is not a string"),
        ({"a": {1}}, "holds a set"),
        (holding_itself(), "holds itself"),
        ({"$patch": "delete"}, "cannot delete a whole object"),
    ],
)
def test_what_is_no_patch(patch, message):
    with pytest.raises(PatchError, match=message):
        strategic_merge(POD, patch)


def test_the_deepest_patch_fits_the_stack():
    patch = {}
    for _ in range(74):
        patch = {"a": [patch]}
    assert strategic_merge(POD, patch) == POD | patch
