"""Rules for single strings and numbers that many kinds share."""

from __future__ import annotations

import base64
import math
import re
from collections.abc import Callable, Iterable
from fractions import Fraction

from k8scdk.base import name_rules
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.validation import syntax
from k8scdk.kube.validation.builtin.rules import NOT_NEGATIVE, Findings, Rule, all_of, between, wrong

_PERCENT = re.compile(r"[0-9]+%")


def text(problem_of: Callable[[str], str | None], example: str) -> Rule:
    """Make a rule of a syntax check. It suggests a repaired value where there is one, and else the example."""

    def check(value: str) -> Iterable[Issue]:
        problem = problem_of(value)
        if problem is None:
            return ()
        repairs = (re.sub(unwanted, "-", value.lower()).strip("-.") for unwanted in ("[^a-z0-9./]+", "[^a-z0-9]+"))
        repaired = next((one for one in repairs if one and len(value) < 64 and not problem_of(one)), None)
        hint = f"try {repaired!r}" if repaired else f"write it like {example!r}"
        return [wrong((), f"{_shown(value)} {problem}", hint, Code.FORMAT)]

    return check


def _shown(value: str) -> str:
    return repr(value if len(value) <= 70 else value[:67] + "...")


def matching(pattern: str, what: str, example: str) -> Rule:
    """Check that a whole string matches a regular expression."""

    def check(value: str) -> Findings:
        if not re.fullmatch(pattern, value, re.ASCII | re.DOTALL):
            yield wrong((), f"{_shown(value)} is not {what}", f"write it like {example!r}", Code.FORMAT)

    return check


def _prefixed_problem(value: str) -> str | None:
    return syntax.qualified_name_problem(value) or (None if "/" in value else "needs a domain before a '/'")


def _domain_problem(value: str) -> str | None:
    return name_rules.dns_subdomain_problem(value) or ("needs at least three parts" if value.count(".") < 2 else None)


DNS_LABEL = text(name_rules.dns_label_problem, "my-name")
DNS_SUBDOMAIN = text(name_rules.dns_subdomain_problem, "my-name")
# The server checks some references as it does `generateName`, which may end with a dash.
NAME_OR_PREFIX = text(lambda name: name_rules.dns_subdomain_problem(re.sub(r".-\Z", "a", name)), "my-name")
SERVICE_NAME = text(name_rules.service_name_problem, "my-service")
PATH_SEGMENT = text(name_rules.path_segment_problem, "my-name")
QUALIFIED_NAME = text(syntax.qualified_name_problem, "example.com/name")
QUALIFIED_ANY_CASE = text(lambda name: syntax.qualified_name_problem(name.lower()), "example.com/name")
PREFIXED_NAME = text(_prefixed_problem, "example.com/name")
THREE_PART_DOMAIN = text(_domain_problem, "name.example.com")
DRIVER_NAME = text(lambda name: name_rules.dns_subdomain_problem(name.lower(), 63), "driver.example.com")
LABEL_VALUE = text(syntax.label_value_problem, "my-value")
CONFIG_KEY = text(syntax.config_key_problem, "app.ini")
PORT_NAME = text(syntax.port_name_problem, "http")
IP = text(lambda value: None if syntax.parse_ip(value) else "is not an IP address", "10.0.0.1")
CIDR = text(lambda value: None if syntax.parse_cidr(value) else "is not an address range", "10.0.0.0/8")
DOMAIN_PATH = matching(
    r"[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[-\w/.~%!$&'()*+,;=:]+",
    "a domain and a path",
    "example.com/name",
)
ABSOLUTE_PATH = matching("/.*", "an absolute path", "/data")
PORT = between(1, 65535)


def port_or_name(value: int | str) -> Iterable[Issue]:
    """A port is a number, or the name of a container's port."""
    return PORT_NAME(value) if isinstance(value, str) else PORT(value)


def one_of_each_family(addresses: list[str]) -> Findings:
    if len({":" in address for address in addresses}) < len(addresses):
        yield wrong((), "has two of one IP family", "give at most one IPv4 and one IPv6")


def no_outer_spaces(value: str) -> Findings:
    if value != value.strip():
        yield wrong((), "starts or ends with white space", "remove the space", Code.FORMAT)


def no_parent_steps(path: str) -> Findings:
    if ".." in path.split("/"):
        yield wrong((), f"{_shown(path)} holds '..'", "write the path without it", Code.FORMAT)


RELATIVE_PATH = all_of(matching("(?!/).*", "a relative path", "conf/app.ini"), no_parent_steps)


def count_or_percent(value: int | str) -> Iterable[Issue]:
    if not isinstance(value, str):
        return NOT_NEGATIVE(value)
    if _PERCENT.fullmatch(value):
        return ()
    return [wrong((), f"{_shown(value)} is not a percentage", "write '25%', or a number without quotes", Code.FORMAT)]


def count_of(value: int | str) -> float | None:
    """Return the number in a count or a percentage, if it is well formed."""
    if isinstance(value, str):
        return float(value[:-1]) if _PERCENT.fullmatch(value) else None
    return value


def share_of_pods(value: int | str) -> Findings:
    """A count, or a percentage up to 100."""
    yield from count_or_percent(value)
    if isinstance(value, str) and (count_of(value) or 0) > 100:
        yield wrong((), f"{_shown(value)} is more than all pods", "use at most '100%'", Code.BOUNDS)


def base64_bytes(encoded: str) -> bytes:
    """Return the bytes of base64 text, or none if it is not base64, which the shape check reports."""
    try:
        return base64.b64decode(encoded)
    except ValueError:
        return b""


def amount(quantity: str | float) -> Fraction:
    """Return the value of a quantity whose syntax was already checked."""
    return syntax.parse_quantity(quantity.strip() if isinstance(quantity, str) else quantity) or Fraction(0)


def thousandths(quantity: str | float) -> int:
    """Return a quantity rounded up to thousandths, which is how the server compares resources."""
    return math.ceil(amount(quantity) * 1000)


def amount_not_negative(quantity: str | float) -> Findings:
    if amount(quantity).numerator < 0:
        yield wrong((), f"{quantity} is negative", "use 0 or more", Code.BOUNDS)


def amount_positive(quantity: str | float) -> Findings:
    if amount(quantity).numerator <= 0:
        yield wrong((), f"{quantity} is too small", "use more than 0", Code.BOUNDS)
