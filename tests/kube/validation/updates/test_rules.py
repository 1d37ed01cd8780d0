import json

import pytest

from k8scdk import Schemas, validate, validate_all
from kube.validation.builtin.mutants import REMOVE, edited, nodes
from kube.validation.oracle import crd, load, resource
from support import needs_validate_extra

POD = "{containers: [{name: a, image: 'a:1', resources: {limits: {memory: 1Gi}}}], volumes: [{name: v}]}"
TEMPLATE = f"selector: {{matchLabels: {{a: b}}}}, template: {{metadata: {{labels: {{a: b}}}}, spec: {POD}}}"
JOB = "template: {spec: {restartPolicy: Never, containers: [{name: a, image: a, resources: {limits: {memory: 1Gi}}}]}}"
CLAIM = "{accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}"
OLD = {
    "deployment": f"{{apiVersion: apps/v1, kind: Deployment, spec: {{{TEMPLATE}}}}}",
    "stateful": f"{{apiVersion: apps/v1, kind: StatefulSet, spec: {{{TEMPLATE}, serviceName: a}}}}",
    "job": f"{{apiVersion: batch/v1, kind: Job, spec: {{{JOB}}}}}",
    "suspended": f"{{apiVersion: batch/v1, kind: Job, spec: {{suspend: true, {JOB}}}}}",
    "pod": f"{{apiVersion: v1, kind: Pod, spec: {POD}}}",
    "gated": "{apiVersion: v1, kind: Pod,"
    " spec: {containers: [{name: a, image: a}], schedulingGates: [{name: a}], nodeSelector: {a: b}}}",
    "machine": "{apiVersion: v1, kind: Node, spec: {providerID: a}}",
    "range": "{apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, spec: {cidrs: [10.1.0.0/24]}}",
    "claim": f"{{apiVersion: v1, kind: PersistentVolumeClaim, spec: {CLAIM}}}",
    "secret": "{apiVersion: v1, kind: Secret, immutable: true, stringData: {a: b, c: d}}",
    "service": "{apiVersion: v1, kind: Service, spec: {ports: [{port: 80}]}}",
    "headless": "{apiVersion: v1, kind: Service, spec: {clusterIP: None, ports: [{port: 80}]}}",
    "binding": "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: a}}",
    "node": "{apiVersion: storage.k8s.io/v1, kind: CSINode, spec: {drivers: [{name: a, nodeID: a}]}}",
    "volume": "{apiVersion: v1, kind: PersistentVolume,"
    " spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: a, volumeHandle: a}}}",
    "scaler": "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler,"
    " spec: {maxReplicas: 2, scaleTargetRef: {kind: Deployment, name: a}}}",
}
MEMORY = "spec.template.spec.containers.0.resources.limits.memory"
CHANGES = [
    ("deployment", "spec.template.spec.containers.0.image", "a:2", []),
    ("deployment", "spec.selector.matchExpressions", [], []),
    ("deployment", "spec.selector.matchExpressions", [{"key": "a", "operator": "Exists"}], ["error spec.selector"]),
    ("deployment", "spec.strategy", {"type": "Recreate"}, ["warning spec.strategy.rollingUpdate"]),
    ("stateful", "spec.serviceName", "b", ["error spec.serviceName"]),
    ("stateful", "spec.podManagementPolicy", "OrderedReady", []),
    ("stateful", "spec.updateStrategy", {"type": "OnDelete"}, ["error spec.updateStrategy.rollingUpdate"]),
    ("job", MEMORY, 2**30, []),
    ("job", MEMORY, "2Gi", ["error spec.template.spec.containers[0].resources.limits.memory"]),
    ("job", "spec.completions", 2, ["error spec.completions"]),
    ("suspended", "spec.template.spec.nodeSelector", {"a": "b"}, ["warning spec.template"]),
    ("suspended", "spec.template.spec.hostname", "a", ["error spec.template.spec.hostname"]),
    ("pod", "spec.containers.0.image", "a:latest", []),
    ("pod", "spec.tolerations", [{"key": "a", "operator": "Exists"}], []),
    ("pod", "spec.containers.0.args", ["a"], ["error spec.containers[0].args"]),
    ("gated", "spec.nodeSelector.c", "d", []),
    ("gated", "spec.nodeSelector.a", "other", ["error spec.nodeSelector"]),
    ("machine", "spec.providerID", "b", ["error spec.providerID"]),
    ("machine", "spec.podCIDRs", ["10.2.0.0/24"], ["warning spec.podCIDRs"]),
    ("range", "spec.cidrs.1", "fd00::/112", []),
    ("range", "spec.cidrs.0", "10.2.0.0/24", ["error spec.cidrs"]),
    ("claim", "spec.resources.requests.storage", "1Gi", ["error spec.resources.requests.storage"]),
    ("claim", "spec.resources.requests.storage", "3Gi", ["warning spec.resources.requests.storage"]),
    ("claim", "spec.storageClassName", "fast", ["warning spec.storageClassName"]),
    ("secret", "stringData.a", "other", ["error stringData"]),
    ("secret", "stringData.a", REMOVE, []),
    ("secret", "immutable", REMOVE, ["error immutable"]),
    ("service", "spec.clusterIP", "None", ["error spec.clusterIP"]),
    ("service", "spec.clusterIP", "10.96.0.9", ["warning spec.clusterIP"]),
    ("headless", "spec", {"type": "NodePort", "ports": [{"port": 80}]}, ["error spec.type"]),
    ("headless", "spec", {"ports": [{"port": 80}]}, ["warning spec.clusterIP"]),
    ("binding", "roleRef.apiGroup", "rbac.authorization.k8s.io", []),
    ("binding", "roleRef.name", "b", ["error roleRef"]),
]


def old_object(name):
    return load(OLD[name]) | {"metadata": {"name": "a"}}


def changed(name, field, value):
    return edited(old_object(name), tuple(int(step) if step.isdigit() else step for step in field.split(".")), value)


def verdict(new, *previous, codes=("update",), version=None):
    (issues,) = validate_all([new], previous=previous, kube_version=version)
    return [f"{issue.severity} {issue.path}" for issue in issues if codes is None or issue.code in codes]


@pytest.mark.parametrize(("name", "field", "value", "expected"), CHANGES)
def test_a_change_to_a_built_in_kind(name, field, value, expected):
    assert verdict(changed(name, field, value), old_object(name)) == expected


BY_VERSION = [
    ("stateful", "spec.revisionHistoryLimit", 3, {"1.32": "error", "1.33": None}),
    ("job", "spec.managedBy", "example.com/a", {"1.31": "error", "1.32": "error"}),
    ("job", "spec.template.spec.hostnameOverride", "a", {"1.34": None, "1.35": "error"}),
    ("pod", "spec.hostUsers", False, {"1.32": None, "1.33": "error"}),
    ("pod", "spec.volumes.1", {"name": "w", "image": {"reference": "a"}}, {"1.34": None, "1.35": "error"}),
    ("suspended", MEMORY, "2Gi", {"1.35": "error", "1.36": "warning"}),
    ("volume", "spec.volumeAttributesClassName", "fast", {"1.30": "error", "1.31": None, "1.34": None}),
    ("node", "spec.drivers.0.allocatable", {"count": 2}, {"1.34": "error", "1.35": None}),
]


@pytest.mark.parametrize(("name", "field", "value", "severities"), BY_VERSION)
def test_a_change_whose_fate_depends_on_the_version(name, field, value, severities):
    found = {one: verdict(changed(name, field, value), old_object(name), version=one) for one in severities}
    assert {one: issues[0].split()[0] if issues else None for one, issues in found.items()} == severities


def test_a_gate_that_a_live_object_uses_drops_nothing():
    live = edited(changed("job", "spec.template.spec.hostnameOverride", "a"), ("metadata", "uid"), "1")
    new = changed("job", "spec.template.spec.hostnameOverride", "b")
    assert verdict(new, live) == ["error spec.template.spec.hostnameOverride"]


def test_a_rule_that_came_with_an_upgrade_spares_what_was_stored():
    old, new, target = old_object("scaler"), changed("scaler", "spec.maxReplicas", 3), "spec.scaleTargetRef.apiVersion"
    assert verdict(new, codes=None) == [f"error {target}"]
    assert verdict(old, old, codes=None) == verdict(new, old, codes=None) == [f"warning {target}"]
    assert verdict(new, changed("scaler", target, "apps/v1"), codes=None) == [f"error {target}"]


def test_what_no_version_accepts_is_not_spared():
    old = changed("deployment", "spec.replicas", -1)
    assert verdict(old, old, codes=None) == ["error spec.replicas"]


@pytest.mark.parametrize("name", OLD)
def test_a_missing_or_null_field_on_either_side_raises_nothing(name):
    whole = old_object(name)
    paths = [path for path, _, _ in nodes(whole, Schemas().kind_of(whole).schema) if path[:1] >= ("r",)]
    for broken in (edited(whole, path, value) for path in paths for value in (REMOVE, None)):
        errors = {str(issue) for issue in validate(broken) if issue.severity == "error"}
        assert bool(verdict(broken, whole, codes=None)) >= bool(errors)
        assert verdict(whole, broken, codes=("type", "required", "unknown-field")) == []


def test_what_the_cluster_added_to_a_live_object_stays():
    new = old_object("claim")
    live = edited(edited(new, ("metadata", "uid"), "1"), ("spec", "storageClassName"), "standard")
    assert verdict(new, live) == []
    annotation = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps(live)}
    assert verdict(new, edited(live, ("metadata", "annotations"), annotation)) == ["error spec.storageClassName"]


def test_a_crd_keeps_its_scope_and_stored_version():
    old = crd({"type": "object"})
    assert verdict(edited(old, ("spec", "scope"), "Cluster"), old) == ["error spec.scope"]
    assert verdict(edited(old, ("spec", "versions", 0, "name"), "v2"), old) == ["error spec.versions"]


DISK = crd(
    load("""
    type: object
    properties:
      zone: {type: string, x-validations: [{rule: self == oldSelf}]}
      name: {type: string, maxLength: 3}
      size: {type: integer, x-validations: [{rule: self % 2 == 0}]}
      tags: {type: object, additionalProperties: {type: string}}
      hosts: {type: array, items: {type: string, maxLength: 1}}
      pools:
        type: array
        x-list-type: map
        x-list-map-keys: [id]
        items:
          type: object
          required: [id]
          properties: {id: {type: integer}, size: {type: integer, x-validations: [{rule: self >= oldSelf}]}}
    """)
)
CUSTOM = {
    "a transition rule": ("{zone: a}", "{zone: b}", ["error spec.zone"]),
    "it needs both values": ("{name: a}", "{zone: b}", []),
    "items pair up by key": ("{pools: [{id: 1, size: 5}]}", "{pools: [{id: 2, size: 1}, {id: 1, size: 5}]}", []),
    "so a paired item is judged": (
        "{pools: [{id: 1, size: 5}]}",
        "{pools: [{id: 1, size: 4}]}",
        ["error spec.pools[0].size"],
    ),
    "unchanged errors are forgiven": (
        "{name: long, size: 1, hosts: [ab]}",
        "{name: long, size: 1, hosts: [ab], zone: a}",
        [],
    ),
    "changed ones are not": ("{name: long, size: 1}", "{name: longer, size: 3}", ["error spec.name"]),
    "nor changed values of a rule": ("{name: long, size: 1}", "{name: long, size: 3}", ["error spec.size"]),
    "an atomic list changes as a whole": ("{hosts: [ab]}", "{hosts: [ab, c]}", ["error spec.hosts[0]"]),
    "an emptied map": ("{tags: {a: b}}", "{tags: {}}", ["warning spec.tags"]),
}


@pytest.mark.parametrize("case", CUSTOM)
@needs_validate_extra
def test_a_change_to_a_custom_resource(case):
    old, new, expected = CUSTOM[case]
    found = verdict(resource(spec=load(new)), DISK, resource(spec=load(old)), codes=None)
    assert [one for one in found if one != "warning "] == expected
