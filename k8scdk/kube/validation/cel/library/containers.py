"""Lists, maps, sets and optionals."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import pairwise
from typing import Any

from k8scdk.kube.validation.cel.library.operators import ORDERED, total
from k8scdk.kube.validation.cel.library.overloads import ArgumentSize, Overload, define, scan
from k8scdk.kube.validation.cel.values import (
    DurationValue,
    EvaluationError,
    ListValue,
    ObjectValue,
    OptionalValue,
    TimestampValue,
    Uint,
    UnorderedList,
    checked_int,
    checked_uint,
    equal,
    key,
    type_of,
    wire_name,
)

_SUMS: dict[str, tuple[Any, Callable[[Any, Any], Any]]] = {
    "int": (0, lambda left, right: checked_int(left + right)),
    "uint": (Uint(0), lambda left, right: checked_uint(left + right)),
    "double": (0.0, lambda left, right: left + right),
    "duration": (DurationValue(0), lambda left, right: DurationValue(checked_int(left.nanos + right.nanos))),
}
_YEAR_ONE = TimestampValue(-62135596800 * 10**9)


def find(container: Any, index: Any) -> OptionalValue:
    """Return an item, an entry or a field, if there is one. An empty optional gives an empty optional."""
    if isinstance(container, OptionalValue):
        return find(container.value, index) if container.present else container
    if isinstance(container, list) and type_of(index) in ("int", "uint", "double") and index % 1 == 0:
        found = OptionalValue(True, container[int(index)]) if 0 <= index < len(container) else OptionalValue()
    elif isinstance(container, dict) and not isinstance(index, list | dict):
        index = wire_name(index) if isinstance(container, ObjectValue) and isinstance(index, str) else index
        found = OptionalValue(True, container[index]) if index in container else OptionalValue()
    elif isinstance(container, list | dict):
        raise EvaluationError(f"a {type_of(container)} cannot be indexed by a value of type {type_of(index)}")
    else:
        return OptionalValue()
    if isinstance(found.value, EvaluationError):
        raise found.value
    return found


def _index(container: Any, index: Any) -> Any:
    if isinstance(container, ListValue) and type_of(index) != "int":
        raise EvaluationError(f"a list of the object cannot be indexed by a value of type {type_of(index)}")
    found = find(container, index)
    if not found.present:
        raise EvaluationError("the index is out of range" if isinstance(container, list) else "no such key")
    return found.value


def _joined(left: list[Any], right: list[Any]) -> list[Any]:
    """Concatenate lists. On the left, a set takes only new items, and a keyed list lets them replace its own."""
    if not isinstance(left, UnorderedList):
        return [*left, *right]
    fields = left.list_key.fields
    identities = (key([item.get(name) for name in fields] if fields else item) for item in (*left, *right))
    return UnorderedList(dict(zip(identities, (*left, *right), strict=True)).values(), left.list_key)


def _position(items: list[Any], wanted: Any, backwards: bool = False) -> int:
    indices = range(len(items))
    return next((index for index in (reversed(indices) if backwards else indices) if equal(items[index], wanted)), -1)


def _extreme(choose: Callable[[list[Any]], Any], items: list[Any]) -> Any:
    if not items:
        raise EvaluationError(f"an empty list has no {choose.__name__}")
    return choose(items)


def _sum(name: str, items: list[Any]) -> Any:
    zero, add = _SUMS.get(type_of(items[0]) if items else name, _SUMS[name])
    return reduce(add, items, zero)


def _visits_items(items: ArgumentSize, *rest: ArgumentSize) -> int:
    return items.most * (1 + scan(items.item or 0))


def _pairs(factor: int) -> Callable[[ArgumentSize, ArgumentSize], int]:
    return lambda left, right: 1 + factor * left.most * right.most


def _inserted(target: dict[Any, Any], entries: dict[Any, Any]) -> dict[Any, Any]:
    """Add to the map that a macro is building, in place, since nothing else refers to it."""
    if any(name in target for name in entries):
        raise EvaluationError("the map gets one key twice")
    target.update(entries)
    return target


def _value(optional: OptionalValue) -> Any:
    if not optional.present:
        raise EvaluationError("the optional is empty")
    return optional.value


def _unless_zero(value: Any) -> OptionalValue:
    return OptionalValue(True, value) if value and value not in (DurationValue(0), _YEAR_ONE) else OptionalValue()


def _unwrapped(optionals: list[OptionalValue]) -> list[Any]:
    return [one.value for one in optionals if one.present]


def _keys(items: list[Any]) -> set[Any]:
    return {*map(key, items)}


def _by_item_type() -> Iterator[Overload]:
    for name in ORDERED:
        in_order = lambda items: all(left <= right for left, right in pairwise(items))  # noqa: E731
        yield define(f"list<{name}>:isSorted() bool", in_order, _visits_items)
        for choose in (min, max):
            yield define(f"list<{name}>:{choose.__name__}() {name}", partial(_extreme, choose), _visits_items)
    for name in _SUMS:
        yield define(f"list<{name}>:sum() {name}", partial(_sum, name), _visits_items)


OVERLOADS = [
    *(define(f"size({name}) int", len) for name in ("string", "bytes", "list<T>", "map<K, V>")),
    *(define(f"{name}:size() int", len) for name in ("string", "bytes", "list<T>", "map<K, V>")),
    define("_[_](list<T>, int) T", _index),
    define("_[_](map<K, V>, K) V", _index),
    define("_+_(list<T>, list<T>) list<T>", _joined, size=total),
    define(
        "@in(T, list<T>) bool",
        lambda item, items: _position(items, item) >= 0,
        lambda item, items: items.most,
        deep=True,
    ),
    define("@in(K, map<K, V>) bool", lambda name, entries: find(entries, name).present),
    *_by_item_type(),
    define("list<T>:indexOf(T) int", _position, _visits_items, deep=True),
    define("list<T>:lastIndexOf(T) int", partial(_position, backwards=True), _visits_items, deep=True),
    define("sets.contains(list<T>, list<T>) bool", lambda one, other: _keys(one) >= _keys(other), _pairs(1), deep=True),
    define(
        "sets.equivalent(list<T>, list<T>) bool", lambda one, other: _keys(one) == _keys(other), _pairs(2), deep=True
    ),
    define(
        "sets.intersects(list<T>, list<T>) bool",
        lambda one, other: bool(_keys(one) & _keys(other)),
        _pairs(1),
        deep=True,
    ),
    define("cel.@mapInsert(map<K, V>, K, V) map<K, V>", lambda target, name, value: _inserted(target, {name: value})),
    define("cel.@mapInsert(map<K, V>, map<K, V>) map<K, V>", _inserted),
    define("optional.of(T) optional<T>", lambda value: OptionalValue(True, value)),
    define("optional.ofNonZeroValue(T) optional<T>", _unless_zero),
    define("optional.none() optional<T>", OptionalValue),
    define("optional.unwrap(list<optional<T>>) list<T>", _unwrapped),
    define("list<optional<T>>:unwrapOpt() list<T>", _unwrapped),
    define("list<T>:first() optional<T>", lambda items: find(items, 0)),
    define("list<T>:last() optional<T>", lambda items: find(items, len(items) - 1)),
    define("optional<T>:hasValue() bool", lambda optional: optional.present),
    define("optional<T>:value() T", _value),
    # The evaluator asks for the second argument of these two only if the first is empty.
    define("optional<T>:or(optional<T>) optional<T>", lambda optional: optional),
    define("optional<T>:orValue(T) T", _value),
    define("_[?_](list<T>, int) optional<T>", find),
    define("_[?_](map<K, V>, K) optional<V>", find),
    *(define(f"{sign}(optional<list<T>>, int) optional<T>", find) for sign in ("_[_]", "_[?_]")),
    *(define(f"{sign}(optional<map<K, V>>, K) optional<V>", find) for sign in ("_[_]", "_[?_]")),
]
