"""Users' values as JSON data at once, for text that is made before synth: `Yaml.stringify` and Helm's values."""

from __future__ import annotations

import datetime
import os
from typing import Any

from k8scdk.data import FieldPath, Json, format_path, type_name
from k8scdk.errors import K8sCdkError
from k8scdk.limits import MAX_DEPTH, MAX_REPLACEMENTS
from k8scdk.values.capture import PLAIN, capture
from k8scdk.values.duration import go_duration
from k8scdk.values.lazy import NULL, Lazy
from k8scdk.values.scalars import Scalar


def plain_data(value: Any) -> Json:
    """Return a value with its `Lazy` parts produced, and without the keys whose value is `None`."""
    return _plain(_produced(capture(value), ()), ())


def _produced(value: Any, path: FieldPath) -> Any:
    for _ in range(MAX_REPLACEMENTS):
        if not isinstance(value, Lazy):
            return value
        value = capture(value.produce())
    raise K8sCdkError(f"{format_path(path) or 'the value'}: a Lazy is part of a cycle")


def _plain(value: Any, path: FieldPath) -> Json:
    if type(value) in PLAIN:
        return value
    if len(path) > MAX_DEPTH:
        raise K8sCdkError(f"a value nests deeper than the limit of {MAX_DEPTH} levels; a Lazy may contain itself")
    if isinstance(value, dict):
        items = ((key, _produced(item, (*path, key))) for key, item in value.items())
        return {key: _plain(item, (*path, key)) for key, item in items if item is not None}
    if isinstance(value, list):
        return [_plain(_produced(item, (*path, index)), (*path, index)) for index, item in enumerate(value)]
    return None if value is NULL else _leaf(value, path)


def _leaf(value: object, path: FieldPath) -> Json:
    if isinstance(value, Scalar):
        return value._written()
    if isinstance(value, datetime.timedelta):
        return go_duration(value)
    if isinstance(value, datetime.date):
        return value.isoformat().replace("+00:00", "Z")
    if isinstance(value, os.PathLike):
        return os.fsdecode(value).replace(os.sep, "/")
    raise K8sCdkError(f"{format_path(path) or 'the value'}: a {type_name(value)} cannot be written as YAML")
