"""The Kubernetes spelling of Python values that JSON lacks."""

from __future__ import annotations

import binascii
import datetime
import math
import os
from typing import Any

from k8scdk.base.data import Json
from k8scdk.base.values.duration import go_duration
from k8scdk.base.values.scalars import Scalar
from k8scdk.kube.schema.model import Schema
from k8scdk.synth.constructs.construct import Construct


class Unwritable(Exception):
    """A value with no spelling in a manifest. Its arguments are the problem and the advice."""


def written(value: Any, schema: Schema) -> Json:
    """Return the JSON scalar for a value that is neither a dict nor a list."""
    if isinstance(value, Scalar):
        value = value.__manifest_value__()
    if isinstance(value, float):
        return _number(value, schema)
    if isinstance(value, str | int):
        return value
    if isinstance(value, datetime.date | datetime.timedelta):
        return _time(value, schema)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value).replace(os.sep, "/")
    if isinstance(value, bytes) and schema.format == "byte":
        return binascii.b2a_base64(value, newline=False).decode()
    raise Unwritable(f"cannot write a value of type {type(value).__name__}", _advice(value))


def _number(value: float, schema: Schema) -> float:
    if not math.isfinite(value):
        raise Unwritable("is infinite or NaN, which JSON cannot hold", "check the arithmetic")
    return int(value) if value.is_integer() and (schema.type == "integer" or schema.int_or_string) else value


def _time(value: datetime.date | datetime.timedelta, schema: Schema) -> str:
    if isinstance(value, datetime.timedelta):
        return go_duration(value)
    if not isinstance(value, datetime.datetime):
        return value.isoformat()
    if value.utcoffset() is None:
        raise Unwritable("is a datetime without a time zone", "give it one, such as tzinfo=datetime.UTC")
    # The server reads a MicroTime only with exactly six decimals.
    precision = "microseconds" if (schema.name or "").endswith(".MicroTime") else "auto"
    return value.astimezone(datetime.UTC).isoformat(timespec=precision).replace("+00:00", "Z")


def _advice(value: object) -> str:
    if isinstance(value, bytes):
        return "only base64 fields take bytes, so decode it to a string"
    if isinstance(value, set | frozenset):
        return "a set has no stable order, so pass sorted(...) of it"
    if isinstance(value, Construct):
        return "to refer to an object, pass its .name"
    if isinstance(value, type):
        return f"call it to make one: {value.__name__}(...)"
    return "wrap a function in Lazy(...)" if callable(value) else "pass a string, number, boolean, list, dict or struct"
