"""Kubernetes' functions for URLs, IP addresses, CIDR ranges and named formats."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar
from urllib.parse import parse_qs, quote, unquote, unquote_to_bytes

import attrs

from k8scdk.base.name_rules import dns_label_problem, dns_subdomain_problem, service_name_problem
from k8scdk.kube.validation import golang
from k8scdk.kube.validation.cel.library.overloads import ArgumentSize, define, like_first, scan, scans_first
from k8scdk.kube.validation.cel.values import OptionalValue, parsed_or_raise
from k8scdk.kube.validation.formats import find_format
from k8scdk.kube.validation.syntax import IpAddress, IpNetwork, label_value_problem, qualified_name_problem


@attrs.frozen
class UrlValue:
    TYPE: ClassVar[str] = "URL"
    parts: golang.Url


@attrs.frozen
class Ip:
    TYPE: ClassVar[str] = "IP"
    address: IpAddress


@attrs.frozen
class Cidr:
    """An address with a prefix length. The bits after the prefix need not be zero."""

    TYPE: ClassVar[str] = "CIDR"
    ip: Ip
    bits: int

    @property
    def network(self) -> IpNetwork:
        return ipaddress.ip_network(f"{self.ip.address}/{self.bits}", strict=False)


@attrs.frozen
class NamedFormat:
    TYPE: ClassVar[str] = "Format"
    name: str


def _url(text: str) -> UrlValue:
    return UrlValue(parsed_or_raise(golang.parse_request_uri(text) and golang.parse_url(text), "a URL"))


def _host_and_port(url: UrlValue) -> tuple[str, str]:
    host, port = parsed_or_raise(
        re.fullmatch(r"(.*?)(?::([0-9]*))?", unquote(url.parts.host), re.DOTALL), "a host"
    ).groups("")
    return host[1:-1] if host[:1] + host[-1:] == "[]" else host, port


def _escaped_path(url: UrlValue) -> str:
    path = url.parts.path
    if re.fullmatch(r"[-\w.~!$&'()*+,;=:@\[\]%/]*", path, re.ASCII):
        return path
    return quote(unquote_to_bytes(path), safe="$&+,/:;=@")


def _query(url: UrlValue) -> dict[str, list[str]]:
    # Go drops a pair that has a semicolon or a broken escape.
    pairs = [pair for pair in url.parts.query.split("&") if not re.search(r";|%(?![0-9A-Fa-f]{2})", pair)]
    return parse_qs("&".join(pairs), keep_blank_values=True)


def _read_ip(text: str) -> Ip | None:
    """Read an address strictly: no leading zeros, no zone, and no IPv4 inside IPv6."""
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return None if "%" in text or getattr(address, "ipv4_mapped", None) else Ip(address)


def _read_cidr(text: str) -> Cidr | None:
    address, _, bits = text.partition("/")
    ip = _read_ip(address)
    fits = ip and re.fullmatch("0|[1-9][0-9]{0,2}", bits) and int(bits) <= ip.address.max_prefixlen
    return Cidr(ip, int(bits)) if ip and fits else None


def _ip(value: str | Ip) -> Any:
    return value if isinstance(value, Ip) else parsed_or_raise(_read_ip(value), "an IP address")


def _cidr(value: str | Cidr) -> Any:
    return value if isinstance(value, Cidr) else parsed_or_raise(_read_cidr(value), "a CIDR range")


def _contains_ip(outer: Cidr, inner: str | Ip) -> bool:
    return _ip(inner).address in outer.network


def _contains_cidr(outer: Cidr, inner: str | Cidr) -> bool:
    return outer.bits <= _cidr(inner).bits and _contains_ip(outer, _cidr(inner).ip)


def _is_link_local_multicast(ip: Ip) -> bool:
    first = ip.address.packed
    return first[:3] == b"\xe0\0\0" if ip.address.version == 4 else first[0] == 0xFF and first[1] & 0xF == 2


def _is_global_unicast(ip: Ip) -> bool:
    one = ip.address
    return not (
        one.is_unspecified or one.is_loopback or one.is_multicast or one.is_link_local or one.packed == b"\xff" * 4
    )


def _as_prefix(rule: Callable[[str], str | None]) -> Callable[[str], str | None]:
    return lambda text: rule(text[:-2] + "a" if len(text) > 1 and text.endswith("-") else text)


def _schema_format(name: str, text: str) -> str | None:
    return None if parsed_or_raise(find_format(name), "a format").accepts(text) else f"is not in the format {name}"


_NAME_RULES = {
    "dns1123Label": dns_label_problem,
    "dns1123Subdomain": dns_subdomain_problem,
    "dns1035Label": service_name_problem,
}
_FORMATS: dict[str, Callable[[str], str | None]] = {
    **_NAME_RULES,
    **{f"{name}Prefix": _as_prefix(rule) for name, rule in _NAME_RULES.items()},
    "qualifiedName": qualified_name_problem,
    "labelValue": label_value_problem,
    **{name: partial(_schema_format, name) for name in ("uri", "uuid", "byte", "date", "datetime")},
}


def _problems(named: NamedFormat, text: str) -> OptionalValue:
    problem = _FORMATS[named.name](text)
    return OptionalValue(True, [problem]) if problem else OptionalValue()


def _and_parses(base: int) -> Callable[[ArgumentSize, ArgumentSize], int]:
    return lambda outer, text: base + scan(text.most)


OVERLOADS = [
    define("url(string) URL", _url, scans_first, like_first),
    define("isURL(string) bool", lambda text: golang.parse_request_uri(text) is not None),
    define("URL:getScheme() string", lambda url: url.parts.scheme),
    define("URL:getHost() string", lambda url: unquote(url.parts.host)),
    define("URL:getHostname() string", lambda url: _host_and_port(url)[0]),
    define("URL:getPort() string", lambda url: _host_and_port(url)[1]),
    define("URL:getEscapedPath() string", _escaped_path),
    define("URL:getQuery() map<string, list<string>>", _query),
    define("ip(string) IP", _ip, scans_first),
    define("isIP(string) bool", lambda text: _read_ip(text) is not None, scans_first),
    define("ip.isCanonical(string) bool", lambda text: str(_ip(text).address) == text, lambda text: scan(text.most, 2)),
    define("string(IP) string", lambda ip: str(ip.address)),
    define("IP:family() int", lambda ip: ip.address.version),
    define("IP:isUnspecified() bool", lambda ip: ip.address.is_unspecified),
    define("IP:isLoopback() bool", lambda ip: ip.address.is_loopback),
    define("IP:isLinkLocalMulticast() bool", _is_link_local_multicast),
    define("IP:isLinkLocalUnicast() bool", lambda ip: ip.address.is_link_local),
    define("IP:isGlobalUnicast() bool", _is_global_unicast),
    define("cidr(string) CIDR", _cidr, scans_first),
    define("isCIDR(string) bool", lambda text: _read_cidr(text) is not None, scans_first),
    define("string(CIDR) string", lambda cidr: f"{cidr.ip.address}/{cidr.bits}"),
    define("CIDR:containsIP(IP) bool", _contains_ip, lambda *both: 4),
    define("CIDR:containsIP(string) bool", _contains_ip, _and_parses(4)),
    define("CIDR:containsCIDR(CIDR) bool", _contains_cidr, lambda *both: 7),
    define("CIDR:containsCIDR(string) bool", _contains_cidr, _and_parses(7)),
    define("CIDR:ip() IP", lambda cidr: cidr.ip),
    define("CIDR:masked() CIDR", lambda cidr: Cidr(Ip(cidr.network.network_address), cidr.bits)),
    define("CIDR:prefixLength() int", lambda cidr: cidr.bits),
    *(define(f"format.{name}() Format", partial(NamedFormat, name)) for name in _FORMATS),
    define(
        "format.named(string) optional<Format>",
        lambda name: OptionalValue(True, NamedFormat(name)) if name in _FORMATS else OptionalValue(),
    ),
    define("Format:validate(string) optional<list<string>>", _problems, lambda named, text: 32 * scan(text.most)),
]
