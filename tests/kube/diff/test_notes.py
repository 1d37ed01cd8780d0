"""The notes that make a diff a plan."""

import json

import pytest
from yaml import safe_load

from cluster.objects import config, crd, deployment, thing
from k8scdk.cluster.plan.refusals import with_refusals
from k8scdk.kube.diff.changes import NoteKind
from k8scdk.kube.diff.objects import explain, pair_up
from k8scdk.kube.diff.report import format_changes
from k8scdk.kube.schema.catalog import Schemas


def plan(old, new, schemas=None):
    return explain(pair_up(old, [(manifest, None) for manifest in new]), schemas or Schemas())


def notes(old, new):
    return [f"{note.kind}: {note.message}" for change in plan(old, new) for note in change.notes]


def with_spec(manifest, kind=None, **fields):
    return manifest | {"kind": kind or manifest["kind"], "spec": manifest["spec"] | fields}


def test_a_refused_change_says_why_and_has_no_other_effect():
    pairs = pair_up([deployment("a")], [(deployment("a", label="c"), None)])
    [change] = explain(with_refusals(pairs, lambda _: True, Schemas(), None), Schemas())
    [(kind, message)] = change.notes
    assert (kind, message.partition(":")[0]) == (NoteKind.REFUSED, "spec.selector")


WEB, NEWER = deployment("a"), deployment("a", image="web:2")
ROLLOUT = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout"}
RESTARTS = {
    "an image": (WEB, NEWER, "the pods are replaced"),
    "a variable": (WEB, deployment("a", env=[{"name": "A"}]), "the pods are replaced"),
    "a new order": (
        deployment("a", env=[{"name": "A"}, {"name": "B"}]),
        deployment("a", env=[{"name": "B"}, {"name": "A"}]),
        "the pods are replaced",
    ),
    "a custom workload": (WEB | ROLLOUT, NEWER | ROLLOUT, "the pods are replaced"),
    "paused": (WEB, with_spec(NEWER, paused=True), "the pods are replaced once it is no longer paused"),
    "replicas": (WEB, with_spec(WEB, replicas=3), None),
    "a default, written out": (WEB, deployment("a", imagePullPolicy="IfNotPresent"), None),
    "a ReplicaSet": (with_spec(WEB, "ReplicaSet"), with_spec(NEWER, "ReplicaSet"), None),
}


@pytest.mark.parametrize("case", RESTARTS)
def test_restarts(case):
    old, new, effect = RESTARTS[case]
    assert notes([old], [new]) == ([f"restarts: the pod template changes, so {effect}"] if effect else [])


def test_restarts_are_as_the_server_recorded(shared):
    rows = [json.loads(line) for line in (shared / "cases/admission/updates.jsonl").read_text().splitlines()]
    rows = [row for row in rows if row.get("restarts") is not None]

    def restarts(row):
        return any(change.has(NoteKind.RESTARTS) for change in plan([row["old"]], [row["new"]]))

    assert {row["restarts"] for row in rows} == {True, False}
    assert [row["id"] for row in rows if restarts(row) != row["restarts"]] == []


def database(name, image="postgres:17", **fields):
    claims = [{"metadata": {"name": "data"}, "spec": {"resources": {"requests": {"storage": "1Gi"}}}}]
    workload = deployment(name, label=name, image=image)
    return with_spec(workload, "StatefulSet", serviceName=name, volumeClaimTemplates=claims, **fields)


def test_a_renamed_database():
    assert notes([database("db-1")], [database("db-2", "postgres:18")]) == [
        "rename: looks like db-1 renamed, but Kubernetes will make a new object;"
        " to keep the old one, set metadata.name to 'db-1'",
        "data: the StatefulSet's volume claims are left behind, and one with another name starts with empty volumes",
        "rename: looks renamed to db-2",
    ]


def test_renames_pair_like_with_like():
    old = [config("a", x="1"), config("b", y="2"), config("c", "here"), config("d", z="3"), deployment("e")]
    new = [config("q", y="2"), config("p", x="1"), config("c", "there"), config("r"), deployment("s", image="db:1")]
    found = [note.removeprefix("rename: looks renamed to ") for note in notes(old, new) if "renamed to" in note]
    assert found == ["p", "q", "there/c"]


@pytest.mark.parametrize(
    ("manifest", "is_data"),
    [
        (thing("Namespace", "a"), True),
        (thing("PersistentVolumeClaim", "a"), True),
        (crd("example.com"), True),
        (thing("Cache", "a", "example.com/v1", spec={"storage": {"volumeClaimTemplate": {"spec": {}}}}), True),
        (thing("Pod", "a", spec={"volumes": [{"ephemeral": {"volumeClaimTemplate": {"spec": {}}}}]}), False),
        (WEB, False),
    ],
)
def test_removals_that_delete_data(manifest, is_data):
    assert plan([manifest], [])[0].has(NoteKind.DATA) == is_data


@pytest.mark.parametrize(
    ("policy", "count", "is_data"), [("Delete", 1, True), ("Delete", 3, False), ("Retain", 1, False)]
)
def test_scaling_down_can_delete_claims(policy, count, is_data):
    old = database("a", replicas=2, persistentVolumeClaimRetentionPolicy={"whenScaled": policy})
    assert plan([old], [with_spec(old, replicas=count)])[0].has(NoteKind.DATA) == is_data


CRD_CHANGES = {
    "{type: object}": "data: v1: spec.a.b is no longer declared, so it is pruned from stored objects",
    "{type: object, x-kubernetes-preserve-unknown-fields: true}": None,
    "{type: object, properties: {b: {type: integer}, c: {type: string}}}": None,
    "{type: object, properties: {b: {type: number}}}": None,
    "{type: object, properties: {b: {type: string}}}": "invalidates: v1: spec.a.b must now be of type string",
    "{type: object, properties: {b: {type: integer, maximum: 3}}}": "invalidates: v1: spec.a.b now has maximum 3",
    "{type: object, properties: {b: {type: integer, enum: [1]}}}": "invalidates: v1: spec.a.b must now be one of 1",
    "{type: object, required: [b], properties: {b: {type: integer}}}": "invalidates: v1: spec.a.b is now required",
    "{type: object, required: [b], properties: {b: {type: integer, default: 1}}}": None,
}


@pytest.mark.parametrize("schema", CRD_CHANGES)
def test_a_crd_change_names_the_field(schema):
    old = crd("example.com", a={"type": "object", "properties": {"b": {"type": "integer"}}})
    found, expected = notes([old], [crd("example.com", a=safe_load(schema))]), CRD_CHANGES[schema]
    assert [note[: len(expected or note)] for note in found] == ([expected] if expected else [])


def test_a_version_that_goes_takes_its_fields_along():
    old, new = crd("example.com", a={"type": "string"}), crd("example.com", b={"type": "string"})
    new["spec"]["versions"][0]["name"] = "v2"
    found = notes([old], [new])
    assert found[0].startswith("invalidates: v1 is no longer served")
    assert found[1].startswith("data: v1 stored as v2: spec.a")


@pytest.mark.parametrize("fields", [{"stringData": {"k": "hunter2"}}, {"data": {"k": "hunter2!"}}, {"data": "hunter2"}])
def test_a_refusal_shows_no_secret(fields):
    secret = thing("Secret", "a", immutable=True)
    pairs = pair_up([secret | {"stringData": {"k": "hunter1"}}], [(secret | fields, None)])
    text = format_changes(explain(with_refusals(pairs, lambda _: True, Schemas(), None), Schemas()))
    assert ("refused" in text, "hunter" in text, "aHVudGVy" in text) == (True, False, False)
