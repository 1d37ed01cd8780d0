"""Durations and URLs, as Go's standard library reads them. Each function returns `None` for text that it refuses."""

from __future__ import annotations

import ipaddress
import re
from fractions import Fraction
from typing import NamedTuple

SECOND = 10**9
"""Durations and times are counted in nanoseconds."""

UNITS = {"ns": 1, "us": 10**3, "µs": 10**3, "μs": 10**3, "ms": 10**6, "s": SECOND, "m": 60 * SECOND, "h": 3600 * SECOND}
_TERM = re.compile(r"0*([0-9]{1,19}(?:\.[0-9]{0,99})?|\.[0-9]{1,99})(ns|[uµμm]s|[smh])")
_SCHEME = re.compile(r"([A-Za-z][-+.A-Za-z0-9]*):")
_BAD_ESCAPE = re.compile(r"%(?![0-9A-Fa-f]{2})")
_USER = re.compile(r"[-\w.:~!$&'()*+,;=%@]*", re.ASCII)
_HOST = re.compile(r"""(?:[-A-Za-z0-9_.~!$&'()*+,;=:\[\]<>"]|[^\x00-\x7f]|%25|%[89A-Fa-f][0-9A-Fa-f])*""")


def parse_duration(text: str) -> int | None:
    """Read a duration such as `1h30m`."""
    sign, body = (text[0], text[1:]) if text[:1] in ("+", "-") else ("", text)
    if body == "0":
        return 0
    total = position = 0
    while term := _TERM.match(body, position):
        total += int(Fraction(term[1]) * UNITS[term[2]])
        position = term.end()
    total = -total if sign == "-" else total
    return total if body and position == len(body) and -(2**63) <= total < 2**63 else None


class Url(NamedTuple):
    """The parts of a URL, with their escapes. An absent part is empty."""

    scheme: str
    user: str
    host: str
    """With its port."""
    path: str
    query: str
    fragment: str


def parse_url(text: str) -> Url | None:
    """Read a URL, which may be relative."""
    text, _, fragment = text.partition("#")
    url = None if _BAD_ESCAPE.search(fragment) else _split(text)
    return url and url._replace(fragment=fragment)


def parse_request_uri(text: str) -> Url | None:
    """Read an absolute URL or an absolute path. As in an HTTP request, `#` means nothing."""
    return _split(text, request=True) if text else None


def _split(text: str, request: bool = False) -> Url | None:
    if re.search(r"[\x00-\x1f\x7f]", text) or text.startswith(":"):
        return None
    scheme = match[1].lower() if (match := _SCHEME.match(text)) else ""
    path, _, query = text[len(scheme) + 1 if scheme else 0 :].partition("?")
    if not path.startswith("/") and text != "*":
        if scheme:
            return Url(scheme, "", "", "", query, "")
        if request or ":" in path.partition("/")[0]:
            return None
    user = host = ""
    if path.startswith("//") and (scheme or not (request or path.startswith("///"))):
        authority, slash, rest = path[2:].partition("/")
        name, at, host = authority.rpartition("@")
        user, path = name + at, slash + rest
    if _BAD_ESCAPE.search(path) or _BAD_ESCAPE.search(user) or not _USER.fullmatch(user) or not _is_host(host):
        return None
    return Url(scheme, user, host, path, query, "")


def _is_host(host: str) -> bool:
    if "[" not in host:
        return bool(_HOST.fullmatch(host) and re.fullmatch(r"[^:]*|.*:[0-9]*", host))
    inside = re.fullmatch(r"([^%]+)(?:%25.+)?\](?::[0-9]*)?", host.rpartition("[")[2])
    try:
        return bool(inside and ipaddress.IPv6Address(inside[1]))
    except ValueError:
        return False
