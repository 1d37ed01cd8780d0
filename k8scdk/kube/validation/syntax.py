"""Names, quantities and IP addresses. Each `*_problem` returns what is wrong, as in "must be ...", or `None`."""

from __future__ import annotations

import ipaddress
import math
import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from k8scdk.base.annotations import MOST_ANNOTATION_BYTES
from k8scdk.base.name_rules import dns_subdomain_problem, too_long

_NAME = re.compile(r"[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?", re.ASCII)
_NAME_RULE = "may hold only letters, digits, '-', '_' and '.', and must start and end with a letter or digit"
_PORT_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_CONFIG_KEY = re.compile(r"[-\w.]+", re.ASCII)
_QUANTITY = re.compile(r"([-+]?)([0-9]*)(?:\.([0-9]*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([-+]?[0-9]{1,18}))?")
_POWERS_OF_TEN = {"n": -9, "u": -6, "m": -3, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_LEADING_ZEROS = re.compile(r"(?<![0-9a-fA-F])0+(?=[0-9a-fA-F])")
# No amount needs more, and 1e999999999 must not be computed.
_MOST_DIGITS = 400

IpAddress = ipaddress.IPv4Address | ipaddress.IPv6Address
IpNetwork = ipaddress.IPv4Network | ipaddress.IPv6Network


@lru_cache(maxsize=1024)
def qualified_name_problem(text: str) -> str | None:
    """Check a name with an optional domain before it, such as a label's key. Lowercase an annotation's key first."""
    prefix, slash, name = text.rpartition("/")
    if "/" in prefix:
        return "may hold only one '/', as in 'example.com/name'"
    if slash and (problem := dns_subdomain_problem(prefix)):
        return f"has a prefix that {problem}"
    problem = too_long(name, 63) or (None if _NAME.fullmatch(name) else _NAME_RULE)
    return f"has a part after the '/' that {problem}" if slash and problem else problem


def label_value_problem(text: str) -> str | None:
    """Check a label's value, which may be empty."""
    if len(text) > 63:
        return too_long(text, 63)
    return None if not text or _NAME.fullmatch(text) else _NAME_RULE


def annotations_size_problem(annotations: Mapping[str, object]) -> str | None:
    """Check the size of all the keys and values of an object's annotations."""
    texts = (f"{key}{value if isinstance(value, str) else ''}" for key, value in annotations.items())
    size = len("".join(texts).encode(errors="replace"))
    if size <= MOST_ANNOTATION_BYTES:
        return None
    return f"must be at most {MOST_ANNOTATION_BYTES} bytes in all, not {size}"


def port_name_problem(text: str) -> str | None:
    """Check the name of a container's port."""
    if not _PORT_NAME.fullmatch(text):
        return "may hold only lowercase letters and digits, with single '-' between them"
    return too_long(text, 15) or (None if text.islower() else "must hold a letter, or be a number without quotes")


def config_key_problem(text: str) -> str | None:
    """Check a key of a ConfigMap or Secret, which becomes a file's name."""
    if not _CONFIG_KEY.fullmatch(text):
        return "must be one or more letters, digits, '-', '_' and '.'"
    return "may not be '.' or start with '..'" if text == "." or text.startswith("..") else too_long(text, 253)


@lru_cache(maxsize=2048)
def parse_quantity(value: str | int | float) -> Fraction | None:
    """Return the amount that a quantity such as "500m" or 2 stands for, or `None` if it is not one.

    As on the server, the digits may be missing ("Mi" is zero), and an amount is rounded up to billionths.
    Spaces are refused: strip them from a manifest's value first, as the server's decoder does.
    """
    match = _QUANTITY.fullmatch(str(value))
    if not match or value == "":
        return None
    sign, whole, decimals, binary, decimal, exponent = match.groups("")
    whole, decimals = whole.lstrip("0"), decimals[:_MOST_DIGITS]
    power = int(exponent or _POWERS_OF_TEN.get(decimal, 0)) - len(decimals)
    amount = int(whole[:_MOST_DIGITS] + decimals or 0) * Fraction(10) ** max(-_MOST_DIGITS, min(power, _MOST_DIGITS))
    if binary:
        amount = min(amount * 1024 ** ("KMGTPE".index(binary[0]) + 1), Fraction(2**63 - 1))
    amount = Fraction(math.ceil(amount * 10**9), 10**9)
    return -amount if sign == "-" else amount


def parse_ip(text: str) -> IpAddress | None:
    """Return an IP address as older fields read it: leading zeros are allowed, and `::ffff:1.2.3.4` is IPv4."""
    try:
        address = ipaddress.ip_address(_LEADING_ZEROS.sub("", text))
    except ValueError:
        return None
    return None if "%" in text else getattr(address, "ipv4_mapped", None) or address


def parse_cidr(text: str) -> IpNetwork | None:
    """Return the network of a range such as `10.0.0.0/8`, read as leniently as `parse_ip` reads an address."""
    bits = text.partition("/")[2]
    if "%" in text or not (bits.isascii() and bits.isdigit()):
        return None
    try:
        return ipaddress.ip_network(_LEADING_ZEROS.sub("", text), strict=False)
    except ValueError:
        return None
