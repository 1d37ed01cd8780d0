"""Taking a private copy of what the user passed.

As in cdk8s, an object keeps its arguments as they were when it was made, so a dict may be changed and used again.
"""

from __future__ import annotations

import enum
from collections.abc import Iterator, Mapping, MappingView, Sequence
from typing import Any

import attrs

from k8scdk.base.limits import MAX_DEPTH
from k8scdk.base.places import Site, caller, is_ours
from k8scdk.base.values.iterators import listed
from k8scdk.base.values.lazy import NULL, Lazy
from k8scdk.base.values.scalars import IntOrString, Quantity, Scalar
from k8scdk.base.values.struct import Struct, layout_of, take, values_of, wire_name
from k8scdk.errors import K8sCdkError

PLAIN = frozenset({str, int, bool, float, type(None)})
_WRAPPERS = (IntOrString, Quantity, enum.Enum)

CONDITION_FIELDS = frozenset({"from_", "to", "match_labels", "match_expressions", "pod_selector", "port"})
"""The fields of structs that match everything when they are unset. A `None` there is kept, for coercion to judge."""


class StructValues(dict[str, Any]):
    """A struct's given fields, under their wire names. Unlike in a dict, `None` here always means unset."""

    __slots__ = ("site",)
    site: Site | None

    def empty_copy(self) -> StructValues:
        """Return an empty instance that points at the same line of the user's code."""
        result = StructValues()
        result.site = self.site
        return result


class Capture:
    """Copies values into dicts, `StructValues` and lists. Leaves that only a later stage can judge stay as they are."""

    __slots__ = ("deferred",)

    def __init__(self) -> None:
        self.deferred = False
        """Whether any leaf may need resolving."""

    def value(self, value: Any, depth: int = 0) -> Any:
        """Return the copy of one value."""
        if depth > MAX_DEPTH:
            raise K8sCdkError(
                f"a value contains itself, or nests deeper than the limit of {MAX_DEPTH} levels; break the loop",
                caller(),
            )
        kind = type(value)
        if isinstance(value, Struct):
            layout = layout_of(kind)
            given = values_of(value) if layout.presets else value.__dict__
            return self.fields(given, layout.wire_names, take(value), depth + 1)
        if kind is list:
            return [
                item if type(item) in PLAIN else self._item(value, index, item, depth + 1)
                for index, item in enumerate(value)
            ]
        if kind is dict:
            return self._mapping(value, depth + 1)
        if kind is Lazy:
            self.deferred = True
            return value
        return value if kind in PLAIN else self._unusual(value, depth + 1)

    def fields(
        self, given: Mapping[str, Any], names: Mapping[str, str | None], site: Site | None, depth: int
    ) -> StructValues:
        """Return attributes under their wire names. The one whose wire name is `None` holds undeclared keys."""
        copies: dict[Any, Any] = {}
        for attribute, item in given.items():
            if item is not None:
                copies[names[attribute]] = item if type(item) in PLAIN else self.value(item, depth)
            elif attribute in CONDITION_FIELDS and site and not is_ours(site[0]):
                copies[names[attribute]] = None
        if None in copies:
            spread_undeclared(copies)
        result = StructValues(copies)
        result.site = site
        return result

    def _mapping(self, value: Mapping[Any, Any], depth: int) -> dict[str, Any]:
        result = {}
        for key, item in value.items():
            name = key if type(key) is str else self._key(key, value)
            result[name] = item if type(item) in PLAIN else self._item(value, key, item, depth)
        return result

    def _item(self, container: Any, key: Any, item: Any, depth: int) -> Any:
        if hasattr(item, "__next__") and isinstance(container, dict | list):
            # The user may pass the container again, so it gets the items in place of the used-up iterator.
            item = container[key] = listed(item)
        return self.value(item, depth)

    def _key(self, key: Any, mapping: Mapping[Any, Any]) -> str:
        plain = self.value(key)
        if type(plain) not in (str, int):
            raise K8sCdkError(f"a dict has a {type(key).__name__} as a key; keys must be strings", caller())
        if str(plain) != key and str(plain) in mapping:
            raise K8sCdkError(f"a dict has the key {str(plain)!r} twice, once as a string; keep one", caller())
        return str(plain)

    def _unusual(self, value: Any, depth: int) -> Any:
        if isinstance(value, _WRAPPERS):
            return value if value is NULL else self.value(value.value, depth)
        if isinstance(value, Mapping):
            return self._mapping(value, depth)
        for plain, unwrap in ((str, str.__str__), (int, int.__int__), (float, float.__float__)):
            if isinstance(value, plain):
                return unwrap(value)  # type: ignore[arg-type]
        if isinstance(value, bytes | bytearray | memoryview):
            return bytes(value)
        if isinstance(value, Sequence | MappingView | Iterator):
            return [self.value(item, depth) for item in listed(value)]
        if attrs.has(type(value)) and not isinstance(value, Scalar) and not callable(getattr(value, "resolve", None)):
            names = {field.name: wire_name(field) for field in attrs.fields(type(value))}
            return self.fields({name: getattr(value, name) for name in names}, names, None, depth)
        self.deferred = True
        return value


def spread_undeclared(copies: dict[Any, Any]) -> None:
    """Put an open struct's undeclared keys beside its fields."""
    others = copies.pop(None)
    if not isinstance(others, dict):
        raise K8sCdkError("undeclared keys must be given as a dict, whose values may be lazy", caller())
    for key in others.keys() & copies.keys():
        raise K8sCdkError(f"{key!r} is given both as a field and as an undeclared key; keep one", caller())
    copies |= others


def capture(value: Any) -> Any:
    """Return a private copy of one value."""
    return Capture().value(value)
