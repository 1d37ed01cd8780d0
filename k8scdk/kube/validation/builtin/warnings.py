"""What the server warns of, or discards whatever its feature gates, in the built-in kinds that it accepts."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.base.name_rules import dns_label_problem, dns_subdomain_problem
from k8scdk.kube.schema.versions import since
from k8scdk.kube.validation.builtin.pod_warnings import POD, TEMPLATE
from k8scdk.kube.validation.builtin.rules import (
    Findings,
    Rule,
    dated,
    depending_on,
    each,
    fields,
    only_in,
)
from k8scdk.kube.validation.builtin.scalars import base64_bytes
from k8scdk.kube.validation.builtin.warned_values import (
    CLAIM_SIZES,
    NODE_EXPRESSIONS,
    NODE_LABELS,
    NODE_TERMS,
    OLD_VOLUME_SOURCES,
    PLAIN_ADDRESS,
    PLAIN_RANGE,
    address_form,
    annotated,
    range_form,
    warn_of,
    warning,
)


def _replaced_by(successor: str) -> Rule:
    return warn_of("is deprecated", f"use {successor}")


def _discarded(why: str) -> Rule:
    found = [warning((), f"is dropped by the server, {why}", "remove it", Code.DROPPED)]
    return lambda value: found if value else ()


def _fits_a_host_name(name: str) -> Iterable[Issue]:
    if (problem := dns_label_problem(name)) and not dns_subdomain_problem(name):
        return [
            warning((), f"becomes part of a pod's host name, which {problem}", "use up to 63 characters, without dots")
        ]
    return ()


def _indexes_can_be_tracked(spec: Manifest) -> Findings:
    is_huge = spec.get("completions", 0) > 100_000 and spec.get("parallelism", 0) > 10_000
    if is_huge and spec.get("completionMode") == "Indexed":
        yield warning("parallelism", "is too high to track more than 100000 completions", "use at most 10000")


def _history_is_bounded(limit: int) -> Findings:
    if limit < 0:
        yield dated(since(33), warning((), "is negative, which keeps every revision", "use 0 or more"))


_NAME_OF_PODS = fields(name=_fits_a_host_name)
_WORKLOAD = fields(metadata=_NAME_OF_PODS, spec=fields(template=TEMPLATE))
_JOB_SPEC = fields(_indexes_can_be_tracked, template=TEMPLATE)
_STATEFUL_SET_SPEC = fields(
    template=TEMPLATE, revisionHistoryLimit=_history_is_bounded, volumeClaimTemplates=each(fields(spec=CLAIM_SIZES))
)


def _ignored_service_fields(spec: Manifest) -> Findings:
    kind = spec.get("type") or "ClusterIP"
    if kind == "ExternalName":
        yield from _IN_EXTERNAL_NAME(spec)
    elif spec.get("externalName"):
        yield warning("externalName", "is ignored unless type is ExternalName", "set that type, or remove it")
    if kind == "ClusterIP" and spec.get("clusterIP") == "None":
        for name in ("externalIPs", "loadBalancerIP", "sessionAffinity"):
            if spec.get(name) not in (None, "", [], "None"):
                yield dated(since(34), warning(name, "is ignored in a headless Service", "remove it"))


def _cluster_ip(text: str) -> Iterable[Issue]:
    return () if text == "None" else address_form(text)


def _balancer_ip(text: str) -> Iterable[Issue]:
    """No version refuses a value here."""
    return [attrs.evolve(issue, code=Code.DEPRECATED, severity="warning") for issue in address_form(text)]


def _ignored_addresses(addresses: list[str]) -> Iterable[Issue]:
    return [warning((), "is ignored when type is ExternalName", "remove it")] if addresses else ()


_IN_EXTERNAL_NAME = fields(externalIPs=_ignored_addresses, internalTrafficPolicy=_discarded("as type is ExternalName"))
_NO_AFFINITY = fields(sessionAffinityConfig=_discarded("unless sessionAffinity is ClientIP"))
_SERVICE = fields(
    annotated({"service.kubernetes.io/topology-aware-hints": _replaced_by("service.kubernetes.io/topology-mode")}),
    spec=fields(
        _ignored_service_fields,
        depending_on("sessionAffinity", "None", **{"None": _NO_AFFINITY}),
        clusterIP=_cluster_ip,
        externalIPs=each(address_form),
        loadBalancerIP=_balancer_ip,
        loadBalancerSourceRanges=each(range_form),
    ),
)

_ENDPOINT_ADDRESSES = each(fields(ip=PLAIN_ADDRESS))
_ENDPOINTS = fields(
    apiVersion=only_in(since(33), warn_of("v1 Endpoints is deprecated", "use discovery.k8s.io/v1 EndpointSlice")),
    subsets=each(fields(addresses=_ENDPOINT_ADDRESSES, notReadyAddresses=_ENDPOINT_ADDRESSES)),
)
_ENDPOINT_SLICE = fields(
    depending_on(
        "addressType",
        FQDN=fields(addressType=warn_of("FQDN is deprecated", "use a Service of type ExternalName")),
        IPv4=fields(endpoints=each(fields(addresses=each(PLAIN_ADDRESS)))),
    ),
    endpoints=each(fields(deprecatedTopology=_discarded("which has nodeName and zone in its place"))),
)
_PEERS = each(fields(ipBlock=fields(cidr=PLAIN_RANGE, **{"except": each(PLAIN_RANGE)})))
_NETWORK_POLICY_SPEC = fields(ingress=each(fields(**{"from": _PEERS})), egress=each(fields(to=_PEERS)))
_CLASS_ANNOTATION = annotated({"kubernetes.io/ingress.class": _replaced_by("spec.ingressClassName")})


def _ingress(ingress: Manifest) -> Iterable[Issue]:
    return () if dig(ingress, "spec", "ingressClassName") else _CLASS_ANNOTATION(ingress)


def _key_pair_is_pem(secret: Manifest) -> Findings:
    for key, label in (("tls.crt", b"CERTIFICATE"), ("tls.key", b"PRIVATE KEY")):
        field = "stringData" if key in secret.get("stringData", ()) else "data"
        if (text := dig(secret, field, key)) is not None:
            content = base64_bytes(text) if field == "data" else text.encode(errors="replace")
            if label + b"-----" not in content:
                yield warning(
                    (field, key), f"holds no {label.decode().lower()} in PEM form", "give the PEM file's content"
                )


_ONLY_A_NAME = _discarded("which keeps only the name here")
_SERVICE_ACCOUNT = fields(
    annotated({"kubernetes.io/enforce-mountable-secrets": only_in(since(32), _replaced_by("separate namespaces"))}),
    secrets=each(
        fields(
            **dict.fromkeys(("apiVersion", "fieldPath", "kind", "namespace", "resourceVersion", "uid"), _ONLY_A_NAME)
        )
    ),
)
_NODE_SPEC = fields(
    podCIDR=PLAIN_RANGE,
    podCIDRs=each(PLAIN_RANGE),
    externalID=warn_of("is deprecated and unused", "remove it"),
    configSource=_discarded("which no longer configures kubelets"),
)

_CLASS_OF_VOLUME = {"volume.beta.kubernetes.io/storage-class": _replaced_by("spec.storageClassName")}
_MOUNT_OPTIONS = {"volume.beta.kubernetes.io/mount-options": only_in(since(31), _replaced_by("spec.mountOptions"))}
_RECYCLING = fields(persistentVolumeReclaimPolicy=warn_of("Recycle is deprecated", "use dynamic provisioning"))
_VOLUME_SPEC = fields(
    depending_on("persistentVolumeReclaimPolicy", Recycle=_RECYCLING),
    nodeAffinity=fields(required=NODE_TERMS),
    **{name: rule for name, rule in OLD_VOLUME_SOURCES.items() if name not in ("flocker", "quobyte")},
)
_OLD_FLOW_CONTROL = fields(
    apiVersion=warn_of("is deprecated, and gone from 1.32", "use flowcontrol.apiserver.k8s.io/v1")
)

WARNINGS: dict[str, dict[str, Rule]] = {
    "v1": {
        "Endpoints": _ENDPOINTS,
        "Node": fields(spec=_NODE_SPEC),
        "PersistentVolume": fields(annotated(_CLASS_OF_VOLUME | _MOUNT_OPTIONS), spec=_VOLUME_SPEC),
        "PersistentVolumeClaim": fields(annotated(_CLASS_OF_VOLUME), spec=CLAIM_SIZES),
        "Pod": fields(POD, metadata=_NAME_OF_PODS),
        "PodTemplate": fields(template=TEMPLATE),
        "ReplicationController": _WORKLOAD,
        "Secret": depending_on("type", **{"kubernetes.io/tls": _key_pair_is_pem}),
        "Service": _SERVICE,
        "ServiceAccount": _SERVICE_ACCOUNT,
    },
    "apps/v1": {
        "DaemonSet": fields(spec=fields(template=TEMPLATE)),
        "Deployment": _WORKLOAD,
        "ReplicaSet": _WORKLOAD,
        "StatefulSet": fields(spec=_STATEFUL_SET_SPEC),
    },
    "batch/v1": {
        "CronJob": fields(metadata=_NAME_OF_PODS, spec=fields(jobTemplate=fields(spec=_JOB_SPEC))),
        "Job": fields(metadata=_NAME_OF_PODS, spec=_JOB_SPEC),
    },
    "discovery.k8s.io/v1": {"EndpointSlice": _ENDPOINT_SLICE},
    "flowcontrol.apiserver.k8s.io/v1beta3": dict.fromkeys(
        ("FlowSchema", "PriorityLevelConfiguration"), _OLD_FLOW_CONTROL
    ),
    "networking.k8s.io/v1": {"Ingress": _ingress, "NetworkPolicy": fields(spec=_NETWORK_POLICY_SPEC)},
    "node.k8s.io/v1": {"RuntimeClass": fields(scheduling=fields(nodeSelector=NODE_LABELS))},
    "storage.k8s.io/v1": {
        "CSIStorageCapacity": fields(nodeTopology=fields(matchLabels=NODE_LABELS, matchExpressions=NODE_EXPRESSIONS)),
        "StorageClass": fields(allowedTopologies=each(fields(matchLabelExpressions=NODE_EXPRESSIONS))),
    },
}
