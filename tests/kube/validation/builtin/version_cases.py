"""The objects of data/builtin/versions.yaml, each with the answers of the known versions."""

import json

from k8scdk.base.data import dig
from k8scdk.base.yaml.reader import read_documents
from k8scdk.kube.schema.by_version import builtin_kinds
from kube.validation.builtin.cases import VALID
from kube.validation.oracle import crd
from support import DATA

POD = {"containers": [{"name": "web", "image": "web"}]}
WORKLOAD = {"selector": {"matchLabels": {"a": "b"}}, "template": {"metadata": {"labels": {"a": "b"}}, "spec": POD}}
JOB = {"template": {"spec": POD | {"restartPolicy": "Never"}}}
STORAGE = {"storage": "1Gi"}
TARGET = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "a"}

BASES = {
    "CSIStorageCapacity": ("storage.k8s.io/v1", {"storageClassName": "a"}),
    "ClusterTrustBundle": ("certificates.k8s.io/v1", {"spec": {"trustBundle": "-----BEGIN CERTIFICATE-----"}}),
    "CronJob": ("batch/v1", {"spec": {"schedule": "@daily", "jobTemplate": {"spec": JOB}}}),
    "DaemonSet": ("apps/v1", {"spec": WORKLOAD}),
    "DeviceTaintRule": ("resource.k8s.io/v1", {}),
    "EndpointSlice": ("discovery.k8s.io/v1", {"addressType": "IPv4"}),
    "HorizontalPodAutoscaler": ("autoscaling/v2", {"spec": {"scaleTargetRef": TARGET, "maxReplicas": 2}}),
    "Ingress": (
        "networking.k8s.io/v1",
        {"spec": {"defaultBackend": {"service": {"name": "a", "port": {"number": 1}}}}},
    ),
    "Job": ("batch/v1", {"spec": JOB}),
    "Lease": ("coordination.k8s.io/v1", {}),
    "MutatingAdmissionPolicyBinding": ("admissionregistration.k8s.io/v1", {}),
    "NetworkPolicy": ("networking.k8s.io/v1", {}),
    "PersistentVolume": ("v1", {"spec": {"accessModes": ["ReadWriteOnce"], "capacity": STORAGE}}),
    "PersistentVolumeClaim": ("v1", {"spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": STORAGE}}}),
    "Pod": ("v1", {"spec": POD}),
    "ResourceClaim": ("resource.k8s.io/v1", {}),
    "ResourceClaimTemplate": ("resource.k8s.io/v1", {}),
    "RuntimeClass": ("node.k8s.io/v1", {"handler": "a"}),
    "Service": ("v1", {"spec": {"ports": [{"port": 80}]}}),
    "StatefulSet": ("apps/v1", {"spec": WORKLOAD}),
    "StorageClass": ("storage.k8s.io/v1", {"provisioner": "a"}),
}
TEXT = {"type": "string", "maxLength": 20}
RULED_FIELDS = {
    "name": TEXT,
    "namespace": TEXT,
    "sizes": {"type": "array", "maxItems": 5, "items": {"type": "integer"}},
    "labels": {"type": "object", "additionalProperties": TEXT},
}


def _added(base, more):
    if isinstance(base, dict):
        return base | {key: _added(base.get(key), value) for key, value in more.items()}
    return [_added(dig(base, index), one) for index, one in enumerate(more)] if isinstance(base, list) else more


def build(section, more):
    """Return the base object of a section with something added. `format` and `rule` make CRDs."""
    if section == "format":
        return crd(more)
    if section == "rule":
        return crd({"type": "object", "properties": RULED_FIELDS, "x-kubernetes-validations": [{"rule": more}]})
    api_version, fields = BASES.get(section, ("v1", {}))
    return _added({"apiVersion": api_version, "kind": section, "metadata": {"name": "one"}, **fields}, more)


_FILE = DATA / "builtin" / "versions.yaml"
VERSION_CASES = {
    f"{section} {json.dumps(more)}": (build(section, more), answers)
    for section, rows in read_documents(_FILE.read_bytes(), str(_FILE))[0].value.items()
    for answers, more in rows
}


def answer(issues):
    """Return the letter that versions.yaml has for some findings."""
    codes = {issue.code for issue in issues}
    if any(issue.severity == "error" for issue in issues):
        return "x"
    return "d" if codes & {"dropped", "pruned"} else "w" if "deprecated" in codes else "."


def valid_in(version):
    """Return the valid objects of cases.py, less the kinds and fields that a version lacks."""
    kinds = ((one, builtin_kinds(version).find(one["apiVersion"], one["kind"])) for one in VALID.values())
    return [_declared(one, kind.schema) for one, kind in kinds if kind]


def _declared(value, schema):
    if isinstance(value, list) and schema.items:
        return [_declared(item, schema.items) for item in value]
    if isinstance(value, dict) and schema.properties:
        return {key: _declared(item, schema.step(key)) for key, item in value.items() if schema.step(key)}
    return value
