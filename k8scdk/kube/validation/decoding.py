"""Values of the right JSON type that Go's decoder still refuses in a built-in kind."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date

from k8scdk.base.data import Json
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.validation.syntax import parse_quantity

_BASE64 = re.compile(r"[A-Za-z0-9+/]*={0,2}")
_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d)T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))",
    re.ASCII,
)


def is_base64(text: str) -> bool:
    """Tell whether text is padded base64, on one line."""
    return len(text) % 4 == 0 and _BASE64.fullmatch(text) is not None


def is_date(text: str) -> bool:
    """Tell whether text is a day of the calendar, as in 2025-01-31."""
    try:
        # Go has a year 0 and Python has none; 2000 is a leap year too.
        return date.fromisoformat(text := re.sub("^0000", "2000", text)).isoformat() == text
    except ValueError:
        return False


def _int32(value: Json) -> Issue | None:
    if isinstance(value, str) or -(2**31) <= value < 2**31:
        return None
    return Issue((), Code.BOUNDS, "does not fit in a 32-bit integer", "use a number up to 2147483647")


def _quantity(value: Json) -> Issue | None:
    if not isinstance(value, str) or parse_quantity(value.strip(" ")) is not None:
        return None
    return Issue((), Code.FORMAT, "is not a quantity", "write a number and a suffix, as in 500m, 128Mi or 2G")


def _bytes(value: Json) -> Issue | None:
    if is_base64(value.replace("\n", "").replace("\r", "")):
        return None
    return Issue((), Code.FORMAT, "is not base64", "encode it, with padding; a Secret takes plain text in stringData")


def _time(value: Json) -> Issue | None:
    if (match := _TIME.fullmatch(value)) and is_date(match[1]):
        return None
    return Issue((), Code.FORMAT, "is not a time", "write it as in 2025-01-31T10:00:00Z")


def _micro_time(value: Json) -> Issue | None:
    if (match := _TIME.fullmatch(value)) and is_date(match[1]) and len(match[2] or "") == 7:
        return None
    return Issue((), Code.FORMAT, "is not a time with microseconds", "write it as in 2025-01-31T10:00:00.000000Z")


def decoder(name: str, schema: Schema) -> Callable[[Json], Issue | None] | None:
    """Return the check for a format, to be run on a value whose type is right."""
    if name == "int32":
        return _int32 if schema.type == "integer" or schema.int_or_string else None
    if name == "quantity":
        return _quantity
    if schema.type != "string":
        return None
    if name == "byte":
        return _bytes
    return _micro_time if (schema.name or "").endswith(".MicroTime") else _time
