"""Ingresses, network policies and address ranges."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from k8scdk.base.data import Manifest, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.base.name_rules import dns_subdomain_problem
from k8scdk.kube.schema.by_version import gate_off, gate_on
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    Choice,
    Findings,
    Rule,
    all_of,
    at_most,
    depending_on,
    each,
    even_empty,
    fields,
    forbidden,
    not_empty,
    one_of,
    only_in,
    required,
    some,
    unless_zero,
    without,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import (
    ABSOLUTE_PATH,
    CIDR,
    DNS_LABEL,
    DNS_SUBDOMAIN,
    DOMAIN_PATH,
    IP,
    PATH_SEGMENT,
    PORT,
    PORT_NAME,
    SERVICE_NAME,
    one_of_each_family,
    port_or_name,
)
from k8scdk.kube.validation.builtin.selectors import LABEL_SELECTOR
from k8scdk.kube.validation.syntax import parse_cidr, parse_ip

_CLASS_ANNOTATION = "kubernetes.io/ingress.class"


def _host(name: str) -> Iterable[Issue]:
    problem = dns_subdomain_problem("x" + name[1:] if name.startswith("*.") else name)
    hint = "write only a host, as in 'shop.example.com' or '*.example.com'"
    return [wrong((), f"{name!r} {problem}", hint, Code.FORMAT)] if problem else ()


def _rule_host(name: str) -> Iterable[Issue]:
    if name[-1].isdigit() and parse_ip(name):
        return [wrong((), f"{name!r} is an IP address", "use a DNS name, or leave the host out")]
    return _host(name)


def _literal_path(path: str) -> Findings:
    yield from ABSOLUTE_PATH(path)
    for part in ("//", "/./", "/../", "%2f", "%2F"):
        if part in path + "/" * path.endswith("."):
            yield wrong((), f"{path!r} holds {part!r}", "write the path in its plain form", Code.FORMAT)


_RELAXED = "RelaxedServiceNameValidation"
_SERVICE = all_of(only_in(gate_off(_RELAXED), SERVICE_NAME), only_in(gate_on(_RELAXED), DNS_LABEL))
_TYPED_REFERENCE = fields(apiGroup=even_empty(DNS_SUBDOMAIN), kind=required(PATH_SEGMENT), name=required(PATH_SEGMENT))
_BACKEND = fields(
    one_of("service", "resource"),
    service=fields(
        name=required(_SERVICE),
        port=required(fields(one_of("name", "number", by_value=True), name=PORT_NAME, number=unless_zero(PORT))),
    ),
    resource=_TYPED_REFERENCE,
)
_LITERAL = fields(path=required(_literal_path))
_PATH_TYPES = {"Prefix": _LITERAL, "Exact": _LITERAL, "ImplementationSpecific": fields(path=ABSOLUTE_PATH)}
_PATH = fields(depending_on("pathType", **_PATH_TYPES), backend=required(_BACKEND))


def _one_class(ingress: Manifest) -> Findings:
    annotated = ingress.get("metadata", {}).get("annotations", {}).get(_CLASS_ANNOTATION)
    if annotated is not None and dig(ingress, "spec", "ingressClassName", default=annotated) != annotated:
        yield wrong(("metadata", "annotations", _CLASS_ANNOTATION), "differs from ingressClassName", "remove it")


INGRESS = fields(
    _one_class,
    spec=required(
        fields(
            some("rules", "defaultBackend"),
            ingressClassName=even_empty(DNS_SUBDOMAIN),
            defaultBackend=_BACKEND,
            rules=each(fields(host=_rule_host, http=fields(paths=required(each(_PATH))))),
            tls=each(fields(hosts=each(_host), secretName=DNS_SUBDOMAIN)),
        )
    ),
)

_PARAMETER_SCOPES = {
    "Cluster": without("namespace", when="when scope is Cluster"),
    "Namespace": fields(namespace=required(DNS_LABEL)),
}
INGRESS_CLASS = fields(
    spec=required(
        fields(
            controller=required(all_of(DOMAIN_PATH, at_most(250, "characters"))),
            parameters=fields(
                _TYPED_REFERENCE,
                depending_on("scope", "Cluster", **_PARAMETER_SCOPES),
                scope=even_empty(Choice(*_PARAMETER_SCOPES)),
            ),
        )
    )
)


def _port_range(port: Manifest) -> Findings:
    if "endPort" not in port:
        return
    if not isinstance(port.get("port"), int):
        yield forbidden("endPort", "unless port is a number")
    elif port["endPort"] < port["port"]:
        yield wrong("endPort", f"{port['endPort']} is below port, {port['port']}", "swap the two")


def _exceptions_are_inside(block: Manifest) -> Findings:
    outer = parse_cidr(block.get("cidr", ""))
    for index, text in enumerate(block.get("except", ())):
        inner = parse_cidr(text)
        if outer and inner and not (inner.network_address in outer and inner.prefixlen > outer.prefixlen):
            yield wrong(("except", index), f"{text!r} is not a part of {block['cidr']!r}", "use a smaller range in it")


def _peer_is_one_thing(peer: Manifest) -> Iterable[Issue]:
    return one_of("ipBlock", "podSelector" if "podSelector" in peer else "namespaceSelector")(peer)


_POLICY_PORTS = each(fields(_port_range, protocol=NOT_BLANK, port=even_empty(port_or_name), endPort=PORT))
_PEERS = each(
    fields(
        _peer_is_one_thing,
        podSelector=LABEL_SELECTOR,
        namespaceSelector=LABEL_SELECTOR,
        ipBlock=fields(_exceptions_are_inside, cidr=required(CIDR), **{"except": each(CIDR)}),
    )
)

NETWORK_POLICY = fields(
    spec=fields(
        podSelector=LABEL_SELECTOR,
        policyTypes=each(not_empty, at_most(2)),
        ingress=each(fields(ports=_POLICY_PORTS, **{"from": _PEERS})),
        egress=each(fields(ports=_POLICY_PORTS, to=_PEERS)),
    )
)


def _canonical(parse: Callable[[str], object], lenient: Rule) -> Rule:
    """Newer kinds take only one spelling of each address or range."""

    def check(value: str) -> Iterable[Issue]:
        parsed = parse(value)
        if parsed is None or str(parsed) == value:
            return lenient(value)
        return [wrong((), f"{value!r} is not in its shortest form", f"write {str(parsed)!r}", Code.FORMAT)]

    return check


SERVICE_CIDR = fields(spec=required(fields(cidrs=required(each(_canonical(parse_cidr, CIDR), one_of_each_family)))))

_PARENT = fields(
    group=DNS_SUBDOMAIN, resource=required(PATH_SEGMENT), name=required(PATH_SEGMENT), namespace=PATH_SEGMENT
)
IP_ADDRESS = fields(metadata=fields(name=_canonical(parse_ip, IP)), spec=required(fields(parentRef=required(_PARENT))))
