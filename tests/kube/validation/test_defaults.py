import json

import pytest

from k8scdk.base.data import copied, dig
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.versions import DEFAULT_VERSION
from k8scdk.kube.validation.builtin.gates import as_kept
from k8scdk.kube.validation.defaults import as_created, with_defaults
from k8scdk.kube.validation.defaults.creation import CLUSTER_IP, NODE_PORT, UID
from k8scdk.kube.validation.defaults.quantities import canonical_quantity
from kube.validation.builtin.cases import VALID
from kube.validation.oracle import load

QUANTITIES = {0.5: "500m", 2: "2", "1024Mi": "1Gi", "1.5Gi": "1536Mi", "1000m": "1", "1e3": "1e3", "1.25": "1250m"}


@pytest.mark.parametrize("given", QUANTITIES)
def test_quantities(given):
    assert canonical_quantity(given) == QUANTITIES[given]


POD = "{apiVersion: v1, kind: Pod, spec: {containers: [{name: a, %s}]}}"
CONTAINER = ("spec", "containers", 0)
DEFAULTS = [
    (POD % "image: 'a:1'", (*CONTAINER, "imagePullPolicy"), "IfNotPresent"),
    (POD % "image: 'host:5000/a'", (*CONTAINER, "imagePullPolicy"), "Always"),
    (POD % "resources: {limits: {cpu: 0.5}}", (*CONTAINER, "resources", "requests"), {"cpu": "500m"}),
    (POD % "image: a", (*CONTAINER, "resources"), {}),
    (POD % "tty: false", (*CONTAINER, "tty"), None),
    (POD % "args: []", (*CONTAINER, "args"), None),
    (POD % "securityContext: {privileged: false}", (*CONTAINER, "securityContext"), {"privileged": False}),
    ("{apiVersion: v1, kind: Secret, data: {a: eA==}, stringData: {a: b}}", ("data",), {"a": "Yg=="}),
    ("{apiVersion: v1, kind: Service, spec: {ports: [{port: 80}]}}", ("spec", "ports", 0, "targetPort"), 80),
    ("{apiVersion: apps/v1, kind: Deployment, spec: {replicas: 0}}", ("spec", "replicas"), 0),
    ("{apiVersion: batch/v1, kind: Job, spec: {parallelism: 2}}", ("spec", "completions"), None),
    ("{apiVersion: example.com/v1, kind: Pod, spec: {a: []}}", ("spec",), {"a": []}),
]


@pytest.mark.parametrize(("text", "path", "expected"), DEFAULTS)
def test_defaults(text, path, expected):
    manifest = load(text)
    assert dig(with_defaults(manifest), *path) == expected
    assert manifest == load(text)


def comparable(stored):
    """Return an object less what only a server can choose."""
    stored = json.loads(json.dumps(stored).replace(f'"{stored["metadata"].get("uid", "UID")}"', f'"{UID}"'))
    stored.pop("status", None)
    for key in ("uid", "creationTimestamp", "managedFields", "namespace"):
        stored["metadata"].pop(key, None)
    spec = stored["spec"] if stored["kind"] == "Service" else {}
    if spec.get("clusterIP", "None") != "None":
        spec.update(clusterIP=CLUSTER_IP, clusterIPs=[CLUSTER_IP])
    for holder in (spec, *spec.get("ports", ())):
        holder.update(dict.fromkeys(holder.keys() & {"nodePort", "healthCheckNodePort"}, NODE_PORT))
    return stored


def differs(manifest, stored):
    ours, theirs = (
        comparable(as_created(as_kept(manifest, Schemas().kind_of(manifest), DEFAULT_VERSION))),
        comparable(stored),
    )
    return ours != theirs


def test_the_recorded_defaults(shared):
    rows = list(map(json.loads, (shared / "cases/admission/defaults.jsonl").read_text("utf-8").splitlines()))
    assert rows
    assert [row["id"] for row in rows if differs(row["object"], row["stored"])] == []


def test_the_server_stores_the_same(oracle):
    replies = {name: oracle.create(copied(one), Schemas().kind_of(one).facts) for name, one in VALID.items()}
    stored = {name: reply for name, (status, reply) in replies.items() if status == 201}
    assert len(stored) > 40
    assert [name for name in stored if differs(VALID[name], stored[name])] == []
