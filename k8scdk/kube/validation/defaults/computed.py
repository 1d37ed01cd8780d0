"""The defaults that depend on other fields. Each function edits one struct, whose fields have had their own."""

from __future__ import annotations

import base64
import re
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from k8scdk.base.data import Json, copied, dig
from k8scdk.kube.validation.defaults.quantities import canonical_quantity
from k8scdk.kube.validation.syntax import parse_quantity

Struct: TypeAlias = dict[str, Json]

_HOST_OR_FOLDER = re.compile(r"[A-Za-z0-9\[][\w.:\]-]*")
_REPOSITORY = re.compile(r"[a-z0-9](?:[a-z0-9._-]*[a-z0-9])?")


def _fill(struct: Struct, defaults: Struct) -> None:
    for key, default in defaults.items():
        if key not in struct:
            struct[key] = copied(default)


def _fill_map(struct: Struct, key: str, defaults: Struct | None) -> None:
    """Add the entries that a map lacks, without making an empty map."""
    if defaults:
        _fill(struct.setdefault(key, {}), defaults)


def _pull_policy(image: str) -> str:
    name, _, digest = image.partition("@")
    *folders, last = name.split("/")
    repository, _, tag = last.partition(":")
    # The server reads no tag from a name that it cannot parse.
    is_latest = _REPOSITORY.fullmatch(repository) and (tag == "latest" or not (tag or digest))
    return "Always" if is_latest and all(map(_HOST_OR_FOLDER.fullmatch, folders)) else "IfNotPresent"


def _container(container: Struct) -> None:
    container.setdefault("imagePullPolicy", _pull_policy(container.get("image", "")))


def _volume(volume: Struct) -> None:
    if volume.keys() <= {"name"}:
        volume["emptyDir"] = {}


def _pod_spec(spec: Struct) -> None:
    if account := spec.get("serviceAccountName") or spec.get("serviceAccount"):
        spec["serviceAccountName"] = spec["serviceAccount"] = account


def _pod(pod: Struct) -> None:
    spec = pod["spec"]
    spec.setdefault("enableServiceLinks", True)
    for container in (*spec.get("containers", ()), *spec.get("initContainers", ())):
        _fill_map(container["resources"], "requests", container["resources"].get("limits"))
        for port in container.get("ports", ()) if spec.get("hostNetwork") else ():
            port.setdefault("hostPort", port["containerPort"])
    if limits := dig(spec, "resources", "limits"):
        needs = {name: _total_request(spec, name) for name in ("cpu", "memory")}
        _fill_map(spec["resources"], "requests", limits | {name: need for name, need in needs.items() if need})


def _total_request(spec: Struct, resource: str) -> str | None:
    """Return the most of a resource that a pod's containers ask for at any one time, if any asks for it."""
    sidecars = peak = 0
    texts = []
    for key in ("initContainers", "containers"):
        for container in spec.get(key, ()):
            if text := dig(container, "resources", "requests", resource):
                texts.append(text)
                amount = int((parse_quantity(text) or 0) * 1000)
                peak = max(peak, sidecars + amount)
                sidecars += amount if key == "containers" or container.get("restartPolicy") == "Always" else 0
    if not texts:
        return None
    in_binary = texts[-1].endswith("i") and peak % (1024 * 1000) == 0
    return str(canonical_quantity(f"{peak // (1024 * 1000)}Ki" if in_binary else f"{peak}m"))


def _labels_from_template(owner: Struct) -> None:
    if "labels" not in owner.get("metadata", {}) and (labels := dig(owner, "spec", "template", "metadata", "labels")):
        owner.setdefault("metadata", {})["labels"] = dict(labels)


def _replication_controller(controller: Struct) -> None:
    _labels_from_template(controller)
    if "selector" not in controller["spec"]:
        _fill_map(controller["spec"], "selector", dig(controller, "spec", "template", "metadata", "labels"))


def _job(job: Struct) -> None:
    spec = job["spec"]
    if "parallelism" not in spec:
        _fill(spec, {"completions": 1, "parallelism": 1})
    spec.setdefault("backoffLimit", 2**31 - 1 if "backoffLimitPerIndex" in spec else 6)
    spec.setdefault("podReplacementPolicy", "Failed" if "podFailurePolicy" in spec else "TerminatingOrFailed")
    _fill(spec, {"completionMode": "NonIndexed", "suspend": False, "manualSelector": False})
    _labels_from_template(job)


def _rolling_update(defaults: Struct, strategy: Struct) -> None:
    if strategy["type"] == "RollingUpdate":
        _fill_map(strategy, "rollingUpdate", defaults)


def _stateful_set_strategy(strategy: Struct) -> None:
    if "type" not in strategy:
        _fill(strategy, {"type": "RollingUpdate", "rollingUpdate": {}})
    if strategy["type"] == "RollingUpdate" and "rollingUpdate" in strategy:
        strategy["rollingUpdate"].setdefault("partition", 0)


def _stateful_set_spec(spec: Struct) -> None:
    for claim in spec.get("volumeClaimTemplates", ()):
        claim.update(apiVersion="v1", kind="PersistentVolumeClaim")
        claim.setdefault("status", {}).setdefault("phase", "Pending")


def _service_port(port: Struct) -> None:
    port["targetPort"] = port.get("targetPort") or port["port"]


def _service_spec(spec: Struct) -> None:
    if spec["sessionAffinity"] == "None":
        spec.pop("sessionAffinityConfig", None)
    elif spec["sessionAffinity"] == "ClientIP":
        spec.setdefault("sessionAffinityConfig", {}).setdefault("clientIP", {}).setdefault("timeoutSeconds", 10800)
    if spec["type"] in ("NodePort", "LoadBalancer") or (spec["type"] == "ClusterIP" and "externalIPs" in spec):
        spec.setdefault("externalTrafficPolicy", "Cluster")
    if spec["type"] == "LoadBalancer":
        spec.setdefault("allocateLoadBalancerNodePorts", True)
    if spec["type"] != "ExternalName":
        spec.setdefault("internalTrafficPolicy", "Cluster")


def _secret(secret: Struct) -> None:
    for key, text in secret.get("data", {}).items():
        secret["data"][key] = text.replace("\n", "").replace("\r", "")
    for key, text in secret.pop("stringData", {}).items():
        secret.setdefault("data", {})[key] = base64.b64encode(text.encode(errors="replace")).decode()


def _namespace(namespace: Struct) -> None:
    if name := dig(namespace, "metadata", "name"):
        namespace["metadata"].setdefault("labels", {})["kubernetes.io/metadata.name"] = name


def _node_spec(spec: Struct) -> None:
    if "podCIDR" in spec and dig(spec, "podCIDRs", 0) != spec["podCIDR"]:
        spec["podCIDRs"] = [spec["podCIDR"]]
    elif "podCIDRs" in spec:
        spec["podCIDR"] = spec["podCIDRs"][0]


def _limit_range_item(item: Struct) -> None:
    if item["type"] == "Container":
        for target, source in (("default", "max"), ("defaultRequest", "default"), ("defaultRequest", "min")):
            _fill_map(item, target, item.get(source))


def _network_policy_spec(spec: Struct) -> None:
    spec.setdefault("policyTypes", ["Ingress", "Egress"] if "egress" in spec else ["Ingress"])


def _subject(subject: Struct) -> None:
    if subject["kind"] in ("User", "Group"):
        subject.setdefault("apiGroup", "rbac.authorization.k8s.io")


def _crd_names(names: Struct) -> None:
    _fill(names, {"singular": names["kind"].lower(), "listKind": names["kind"] + "List"})


def _device_request(request: Struct) -> None:
    if request["allocationMode"] == "ExactCount":
        request.setdefault("count", 1)


_CPU_TARGET = {
    "type": "Resource",
    "resource": {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 80}},
}
_ALL_PODS = {"type": "Percent", "value": 100, "periodSeconds": 15}
_FOUR_PODS = {"type": "Pods", "value": 4, "periodSeconds": 15}


def _scaling_behavior(behavior: Struct) -> None:
    up = {"stabilizationWindowSeconds": 0, "selectPolicy": "Max", "policies": [_FOUR_PODS, _ALL_PODS]}
    _fill_map(behavior, "scaleUp", up)
    _fill_map(behavior, "scaleDown", {"selectPolicy": "Max", "policies": [_ALL_PODS]})


COMPUTED: dict[str, Callable[[Struct], None]] = {
    "apiextensions.CustomResourceDefinitionNames": _crd_names,
    "apps.DaemonSetUpdateStrategy": partial(_rolling_update, {"maxUnavailable": 1, "maxSurge": 0}),
    "apps.DeploymentStrategy": partial(_rolling_update, {"maxUnavailable": "25%", "maxSurge": "25%"}),
    "apps.StatefulSetSpec": _stateful_set_spec,
    "apps.StatefulSetUpdateStrategy": _stateful_set_strategy,
    "autoscaling.HorizontalPodAutoscalerBehavior": _scaling_behavior,
    "autoscaling.v1.HorizontalPodAutoscalerSpec": partial(_fill, defaults={"targetCPUUtilizationPercentage": 80}),
    "autoscaling.v2.HorizontalPodAutoscalerSpec": partial(_fill, defaults={"metrics": [_CPU_TARGET]}),
    "batch.Job": _job,
    "core.Container": _container,
    "core.EphemeralContainer": _container,
    "core.LimitRangeItem": _limit_range_item,
    "core.Namespace": _namespace,
    "core.NodeSpec": _node_spec,
    "core.Pod": _pod,
    "core.PodSpec": _pod_spec,
    "core.ReplicationController": _replication_controller,
    "core.Secret": _secret,
    "core.ServicePort": _service_port,
    "core.ServiceSpec": _service_spec,
    "core.Volume": _volume,
    "networking.NetworkPolicySpec": _network_policy_spec,
    "rbac.Subject": _subject,
    "resource.DeviceSubRequest": _device_request,
    "resource.ExactDeviceRequest": _device_request,
}
"""By group and Go type, with the version between them where versions differ."""
