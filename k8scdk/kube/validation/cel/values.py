"""CEL's values. Most are Python's own: bool, int, float, str, bytes, None, list and dict."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from typing import Any, ClassVar

import attrs

from k8scdk.kube.schema.merging.keys import ListKey

_RESERVED = re.compile(
    "__(as|break|const|continue|else|false|for|function|if|import|in|let|loop|namespace|null|package|return|true|var"
    "|void|while)__"
)
_ESCAPES = {"underscores": "__", "dot": ".", "dash": "-", "slash": "/"}


class EvaluationError(Exception):
    """CEL's error value, which `&&` and `||` may absorb. Its text holds nothing of the object but field names."""


class UnsetFieldError(EvaluationError):
    """A rule selected a field or map key that the value does not have."""


class UnknownValueError(EvaluationError):
    """A policy read something that only the cluster knows. Its text names that thing."""


class Uint(int):
    """An unsigned integer."""

    TYPE = "uint"


@attrs.frozen(order=True)
class DurationValue:
    TYPE: ClassVar[str] = "duration"
    nanos: int


@attrs.frozen(order=True)
class TimestampValue:
    TYPE: ClassVar[str] = "timestamp"
    nanos: int
    """Since 1970."""
    offset: int = attrs.field(default=0, eq=False)
    """The seconds east of UTC with which it was written."""


@attrs.frozen
class OptionalValue:
    """A value of CEL's `optional` type."""

    TYPE: ClassVar[str] = "optional"
    present: bool = False
    value: Any = None


@attrs.frozen
class TypeValue:
    """What `type(x)` returns."""

    TYPE: ClassVar[str] = "type"
    name: str


class ObjectValue(dict[str, Any]):
    """An object with declared properties, by wire name. A rule selects them by their escaped names."""


class ListValue(list[Any]):
    """A list that a schema declares. Unlike one that a rule builds, it takes only an int as its index."""


class UnorderedList(ListValue):
    """A list of type set or map, whose order does not count."""

    def __init__(self, items: Iterable[Any], list_key: ListKey) -> None:
        super().__init__(items)
        self.list_key = list_key


_TYPES: dict[type, str] = {
    bool: "bool",
    int: "int",
    float: "double",
    str: "string",
    bytes: "bytes",
    type(None): "null_type",
    list: "list",
    ListValue: "list",
    UnorderedList: "list",
    dict: "map",
    ObjectValue: "map",
}


def type_of(value: Any) -> str:
    """Return the name of a value's type."""
    return _TYPES.get(type(value)) or value.TYPE


def wire_name(field: str) -> str:
    """Return the property that a rule means by a name such as `max__dash__size` or `__namespace__`."""
    if "__" not in field:
        return field
    if reserved := _RESERVED.fullmatch(field):
        return reserved[1]
    return re.sub("__(underscores|dot|dash|slash)__", lambda escape: _ESCAPES[escape[1]], field)


def escaped(name: str) -> str:
    """Return how a rule writes a property's name."""
    if _RESERVED.fullmatch(f"__{name}__"):
        return f"__{name}__"
    for word, text in _ESCAPES.items():
        name = name.replace(text, f"__{word}__")
    return name


def key(value: Any) -> Hashable:
    """Return a hash key that only equal values share. Numbers of any type may be equal, and a bool is not a number."""
    if isinstance(value, list):
        return (frozenset if isinstance(value, UnorderedList) else tuple)(map(key, value)), "list"
    if isinstance(value, dict):
        return frozenset((name, key(item)) for name, item in value.items())
    if isinstance(value, OptionalValue):
        return value.present, key(value.value), "optional"
    return (value, "bool") if isinstance(value, bool) else value


def equal(left: Any, right: Any) -> bool:
    """Compare as CEL does. The left side says whether order counts."""
    if isinstance(left, list):
        if not isinstance(right, list) or len(left) != len(right):
            return False
        if isinstance(left, UnorderedList):
            return {*map(key, right)} <= {*map(key, left)}
        return all(map(equal, left, right))
    if isinstance(left, dict):
        same_keys = isinstance(right, dict) and left.keys() == right.keys()
        return same_keys and all(equal(item, right[name]) for name, item in left.items())
    if isinstance(left, OptionalValue):
        return isinstance(right, OptionalValue) and left.present == right.present and equal(left.value, right.value)
    return bool(left == right) and isinstance(left, bool) == isinstance(right, bool)


def checked_int(number: int) -> int:
    """Return a result that must fit in 64 bits."""
    if not -(2**63) <= number < 2**63:
        raise EvaluationError("integer overflow")
    return number


def checked_uint(number: int) -> Uint:
    """Return a result that must fit in 64 bits without a sign."""
    if not 0 <= number < 2**64:
        raise EvaluationError("unsigned integer overflow")
    return Uint(number)


def parsed_or_raise(value: Any, what: str) -> Any:
    """Return a parser's result, or raise EvaluationError if it is `None`. `what` names the expected type."""
    if value is None:
        raise EvaluationError(f"the value is not {what}")
    return value
