"""What the server adds to a new built-in object after its defaults, with the admission plugins that are always on."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from functools import partial

from k8scdk.base.annotations import APP_ARMOR, TEMPLATE_GENERATION
from k8scdk.base.data import Manifest, dig
from k8scdk.kube.validation.defaults.walk import with_defaults

# These stand in for values that only the cluster can choose.
UID = "00000000-0000-0000-0000-000000000000"
CLUSTER_IP = "10.96.0.0"
NODE_PORT = 30000

_WITH_GENERATION = {
    *("CronJob", "DaemonSet", "Deployment", "Job", "Pod", "PodTemplate", "ReplicaSet", "ReplicationController"),
    *("StatefulSet", "PodDisruptionBudget", "PriorityClass", "DeviceClass", "ResourceSlice"),
    *("EndpointSlice", "Ingress", "IngressClass", "NetworkPolicy", "FlowSchema", "PriorityLevelConfiguration"),
    *("CustomResourceDefinition", "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"),
    *("ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"),
}


def as_created(manifest: Manifest) -> Manifest:
    """Return a built-in object as an admission policy sees its creation, less its uid, timestamps and status."""
    created = with_defaults(manifest)
    created.pop("status", None)
    # The previous form of an object is not validated. What is malformed in it is left as it is.
    with contextlib.suppress(AttributeError, TypeError, KeyError):
        _prepare(created)
    return created


def _prepare(created: Manifest) -> None:
    metadata = created.setdefault("metadata", {})
    for key in ("deletionTimestamp", "deletionGracePeriodSeconds"):
        metadata.pop(key, None)
    if created["kind"] in _WITH_GENERATION:
        metadata["generation"] = 1
    if prepare := _PREPARE.get(created["kind"]):
        prepare(created)


def _pod(pod: Manifest) -> None:
    spec = pod["spec"]
    tolerations = spec.setdefault("tolerations", [])
    for key in ("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"):
        if not any(one.get("key") in (key, None) and one.get("effect") in ("NoExecute", None) for one in tolerations):
            tolerations.append({"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300})
    spec.setdefault("priority", 0)
    spec.setdefault("preemptionPolicy", "PreemptLowerPriority")
    for container in (*spec.get("initContainers", ()), *spec.get("containers", ())):
        profile = _app_armor_profile(dig(pod, "metadata", "annotations", f"{APP_ARMOR}/{container.get('name')}") or "")
        if profile and profile != dig(spec, "securityContext", "appArmorProfile"):
            container.setdefault("securityContext", {}).setdefault("appArmorProfile", profile)


def _app_armor_profile(annotation: str) -> Manifest | None:
    """Return the field that replaces an AppArmor annotation."""
    if annotation.startswith("localhost/"):
        return {"type": "Localhost", "localhostProfile": annotation.removeprefix("localhost/")}
    return {"runtime/default": {"type": "RuntimeDefault"}, "unconfined": {"type": "Unconfined"}}.get(annotation)


def _job(job: Manifest) -> None:
    spec, metadata = job["spec"], job["metadata"]
    if spec["manualSelector"]:
        return
    labels = spec["template"]["metadata"].setdefault("labels", {})
    # The default gave a Job without labels the very map that its template has, so both get the new ones.
    shares_labels = metadata.get("labels", {}) == labels
    for prefix in ("batch.kubernetes.io/", ""):
        labels.setdefault(prefix + "controller-uid", UID)
        labels.setdefault(prefix + "job-name", metadata.get("name", ""))
    spec.setdefault("selector", {}).setdefault("matchLabels", {})["batch.kubernetes.io/controller-uid"] = UID
    if shares_labels:
        metadata["labels"] = dict(labels)


def default_family_policy(spec: Manifest) -> str:
    """Return the `ipFamilyPolicy` of a new Service that names none."""
    return "RequireDualStack" if _has_any_family(spec) else "SingleStack"


def _has_any_family(spec: Manifest) -> bool:
    return spec.get("clusterIP") == "None" and not spec.get("selector")


def _service(service: Manifest) -> None:
    spec = service["spec"]
    if spec["type"] == "ExternalName":
        return
    spec.setdefault("clusterIPs", [spec.setdefault("clusterIP", CLUSTER_IP)])
    policy = spec.setdefault("ipFamilyPolicy", default_family_policy(spec))
    spec.setdefault("ipFamilies", ["IPv4", "IPv6"] if _has_any_family(spec) and policy != "SingleStack" else ["IPv4"])
    if spec["type"] == "NodePort" or spec.get("allocateLoadBalancerNodePorts"):
        for port in spec.get("ports", ()):
            port.setdefault("nodePort", NODE_PORT)
    if spec["type"] == "LoadBalancer" and spec["externalTrafficPolicy"] == "Local":
        spec.setdefault("healthCheckNodePort", NODE_PORT)


def _claim(claim: Manifest) -> None:
    _add_once(("metadata", "finalizers"), "kubernetes.io/pvc-protection", claim)
    spec = claim["spec"]
    if source := spec.get("dataSource") or spec.get("dataSourceRef"):
        spec.setdefault("dataSourceRef", dict(source))
        spec.setdefault("dataSource", dict(source))


def _daemon_set(daemon_set: Manifest) -> None:
    daemon_set["metadata"].setdefault("annotations", {}).setdefault(TEMPLATE_GENERATION, "1")


def _add_once(path: tuple[str, str], item: object, manifest: Manifest) -> None:
    if item not in dig(manifest, *path, default=()):
        manifest[path[0]].setdefault(path[1], []).append(item)


def _node(node: Manifest) -> None:
    _add_once(("spec", "taints"), {"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}, node)


_PREPARE: dict[str, Callable[[Manifest], None]] = {
    "DaemonSet": _daemon_set,
    "Job": _job,
    "Namespace": partial(_add_once, ("spec", "finalizers"), "kubernetes"),
    "Node": _node,
    "PersistentVolume": partial(_add_once, ("metadata", "finalizers"), "kubernetes.io/pv-protection"),
    "PersistentVolumeClaim": _claim,
    "Pod": _pod,
    "Service": _service,
    "VolumeAttributesClass": partial(_add_once, ("metadata", "finalizers"), "kubernetes.io/vac-protection"),
}
