"""Services and their endpoints."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Manifest, dig
from k8scdk.base.issues import Issue, prefixed
from k8scdk.kube.schema.versions import since
from k8scdk.kube.validation.builtin.gates import needs_gate
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    Choice,
    Findings,
    Rule,
    all_of,
    at_most,
    between,
    dated,
    depending_on,
    each,
    even_empty,
    fields,
    forbidden,
    missing,
    not_empty,
    repeats,
    required,
    some,
    unique,
    unique_by,
    unless_zero,
    without,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import (
    CIDR,
    DNS_LABEL,
    DNS_SUBDOMAIN,
    IP,
    LABEL_VALUE,
    PORT,
    QUALIFIED_NAME,
    matching,
    one_of_each_family,
    port_or_name,
)
from k8scdk.kube.validation.builtin.selectors import LABELS
from k8scdk.kube.validation.syntax import parse_ip

_MODE, _HINTS = "service.kubernetes.io/topology-mode", "service.kubernetes.io/topology-aware-hints"
_SOURCE_RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges"


def _routable_ip(text: str) -> Iterable[Issue]:
    address = parse_ip(text)
    if address is None:
        return IP(text)
    local_multicast = address.packed[:3] == b"\xe0\0\0" if address.version == 4 else address.packed[:2] == b"\xff\x02"
    if address.is_unspecified or address.is_loopback or address.is_link_local or local_multicast:
        return [wrong((), f"{text!r} is unspecified, loopback or link-local", "use an address that nodes can reach")]
    return ()


def _several_ports_are_named(ports: list[Manifest]) -> Iterable[Issue]:
    if len(ports) < 2:
        return ()
    unnamed = [index for index, port in enumerate(ports) if not port.get("name")]
    return [missing((index, "name"), "when there are several ports", "name each port") for index in unnamed]


def _numbers_differ(ports: list[Manifest]) -> Findings:
    if len(ports) < 2:
        return
    for field in ("port", "nodePort"):
        keys = [
            ((index, field), f"{port[field]}/{port.get('protocol') or 'TCP'}")
            for index, port in enumerate(ports)
            if port.get(field)
        ]
        yield from repeats(keys, field)


_PORT = fields(
    name=DNS_LABEL,
    port=required(PORT),
    targetPort=unless_zero(port_or_name),
    nodePort=lambda number: PORT(number) if number > 0 else (),
    appProtocol=even_empty(QUALIFIED_NAME),
)


def _is_headless(spec: Manifest) -> bool:
    return spec.get("clusterIP") == "None"


def _cluster_ips(spec: Manifest) -> Findings:
    first, listed = spec.get("clusterIP"), spec.get("clusterIPs")
    if listed and listed[0] != first:
        yield wrong("clusterIP", "must be the first of clusterIPs", f"set it to {listed[0]!r}")
    if first == "None":
        yield from fields(clusterIPs=at_most(1))(spec)
    elif first:
        yield from fields(clusterIP=IP, clusterIPs=each(IP, one_of_each_family))(spec)
        for index, (text, family) in enumerate(zip(listed or [first], spec.get("ipFamilies", ()), strict=False)):
            if (address := parse_ip(text)) and family in ("IPv4", "IPv6") and family != f"IPv{address.version}":
                yield wrong(("ipFamilies", index), f"is not the family of {text!r}", f"use 'IPv{address.version}'")
    if spec.get("ipFamilyPolicy") == "SingleStack" and max(len(listed or ()), len(spec.get("ipFamilies", ()))) > 1:
        yield wrong("ipFamilyPolicy", "allows only one family", "use 'PreferDualStack' or 'RequireDualStack'")


def _has_ports(spec: Manifest) -> Findings:
    if not spec.get("ports") and not _is_headless(spec):
        yield missing("ports", "unless the Service is headless or an ExternalName", "list at least one port")


def _no_node_ports(spec: Manifest) -> Findings:
    for index, port in enumerate(spec.get("ports", ())):
        if port.get("nodePort"):
            yield wrong(("ports", index, "nodePort"), "may not be set when type is ClusterIP", "use type NodePort")


def _has_cluster_ip(spec: Manifest) -> Findings:
    if _is_headless(spec):
        yield wrong("clusterIP", f"may not be None when type is {spec['type']}", "remove it, or use type ClusterIP")


def _external_traffic(spec: Manifest) -> Findings:
    kind, policy = spec.get("type") or "ClusterIP", spec.get("externalTrafficPolicy")
    if policy and (kind == "ExternalName" or (kind == "ClusterIP" and not spec.get("externalIPs"))):
        yield forbidden("externalTrafficPolicy", "unless the Service can be reached from outside")
    if spec.get("healthCheckNodePort") and (kind, policy) != ("LoadBalancer", "Local"):
        yield forbidden("healthCheckNodePort", "unless type is LoadBalancer and externalTrafficPolicy is Local")


def _external_name(name: str) -> Iterable[Issue]:
    return DNS_SUBDOMAIN(name.removesuffix("."))


def _source_range(text: str) -> Iterable[Issue]:
    return CIDR(text.strip())


def _distribution(preference: str) -> Iterable[Issue]:
    if preference in ("PreferSameZone", "PreferSameNode"):
        return [needs_gate("PreferSameTrafficDistribution", (), preference, "use 'PreferClose'")]
    return Choice("PreferClose", "PreferSameZone", "PreferSameNode")(preference)


_NO_BALANCER = without(
    "loadBalancerSourceRanges", "loadBalancerClass", "allocateLoadBalancerNodePorts", when="unless type is LoadBalancer"
)
_TYPES = {
    "ClusterIP": all_of(_cluster_ips, _has_ports, _no_node_ports, _NO_BALANCER),
    "NodePort": all_of(_cluster_ips, _has_ports, _has_cluster_ip, _NO_BALANCER),
    "LoadBalancer": all_of(_cluster_ips, _has_ports, _has_cluster_ip),
    "ExternalName": fields(
        _NO_BALANCER,
        without("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", when="when type is ExternalName"),
        externalName=required(_external_name),
    ),
}
_CLIENT_AFFINITY = fields(sessionAffinityConfig=fields(clientIP=fields(timeoutSeconds=between(1, 86400))))

_SPEC = fields(
    depending_on("type", "ClusterIP", **_TYPES),
    depending_on("sessionAffinity", ClientIP=_CLIENT_AFFINITY),
    _external_traffic,
    ports=each(_PORT, _several_ports_are_named, unique("name"), _numbers_differ),
    selector=LABELS,
    externalIPs=each(_routable_ip),
    ipFamilies=each(not_empty, unique()),
    ipFamilyPolicy=NOT_BLANK,
    internalTrafficPolicy=NOT_BLANK,
    trafficDistribution=even_empty(_distribution),
    healthCheckNodePort=unless_zero(PORT),
    loadBalancerClass=even_empty(QUALIFIED_NAME),
    loadBalancerSourceRanges=each(_source_range),
)


def _annotated_source_ranges(service: Manifest) -> Findings:
    path = ("metadata", "annotations", _SOURCE_RANGES)
    ranges = dig(service, *path)
    if ranges is None or dig(service, "spec", "loadBalancerSourceRanges"):
        return
    if dig(service, "spec", "type") != "LoadBalancer":
        yield forbidden(path, "unless type is LoadBalancer")
    elif ranges.strip():
        yield from prefixed(path, [issue for text in ranges.split(",") for issue in _source_range(text)])


def _one_topology_mode(service: Manifest) -> Findings:
    annotations = service.get("metadata", {}).get("annotations", {})
    if _MODE in annotations and annotations.get(_HINTS, annotations[_MODE]) != annotations[_MODE]:
        yield wrong(("metadata", "annotations", _HINTS), f"differs from {_MODE}, which replaces it", "remove it")


SERVICE = fields(_annotated_source_ranges, _one_topology_mode, spec=required(_SPEC))

_ADDRESSES = each(fields(ip=required(_routable_ip), hostname=DNS_LABEL, nodeName=even_empty(DNS_SUBDOMAIN)))
_ENDPOINT_PORT = fields(name=DNS_LABEL, port=required(PORT), appProtocol=even_empty(QUALIFIED_NAME))

ENDPOINTS = fields(
    subsets=each(
        fields(
            some("addresses", "notReadyAddresses"),
            addresses=_ADDRESSES,
            notReadyAddresses=_ADDRESSES,
            ports=each(_ENDPOINT_PORT, _several_ports_are_named),
        )
    )
)


def _addresses_of_family(version: int) -> Rule:
    def check(text: str) -> Iterable[Issue]:
        address = parse_ip(text)
        if address and address.version != version:
            return [wrong((), f"{text!r} is not an IPv{version} address", "put it in a slice of its own addressType")]
        if address and version == 6 and str(address) != text:
            hint = f"write '{address}'"
            return [dated(since(33), wrong((), f"{text!r} is not in its canonical form", hint)), *_routable_ip(text)]
        return _routable_ip(text)

    return fields(endpoints=each(fields(addresses=each(check))))


def _full_domain(name: str) -> Iterable[Issue]:
    return _external_name(name) or matching(r".+\..+", "a full domain name", "db.example.com")(name)


_ADDRESS_TYPES = {
    "IPv4": _addresses_of_family(4),
    "IPv6": _addresses_of_family(6),
    "FQDN": fields(endpoints=each(fields(addresses=each(_full_domain)))),
}
_ENDPOINT = fields(
    addresses=required(at_most(100)),
    hostname=even_empty(DNS_LABEL),
    nodeName=even_empty(DNS_SUBDOMAIN),
    hints=fields(
        forZones=each(fields(name=LABEL_VALUE), unique_by("name"), at_most(8)),
        forNodes=each(fields(name=required(DNS_SUBDOMAIN)), unique("name"), at_most(8)),
    ),
)
_SLICE_PORT = fields(name=DNS_LABEL, protocol=NOT_BLANK, appProtocol=even_empty(QUALIFIED_NAME))

ENDPOINT_SLICE = fields(
    depending_on("addressType", **_ADDRESS_TYPES),
    endpoints=each(_ENDPOINT, at_most(1000)),
    ports=each(_SLICE_PORT, unique_by("name"), at_most(20000)),
)
