"""Iterators among the user's values. They give their items only once, so each is turned into a list where it is met."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from types import GeneratorType
from typing import Any

from k8scdk.errors import K8sCdkError

_OF_SEQUENCES: tuple[type, ...] = (type(iter([])), type(iter(())))
_read: deque[object] = deque(maxlen=1000)
"""The last iterators that gave items here. Most kinds do not show that they are used up, and take no weak reference."""


def listed(value: Any) -> Any:
    """Return the items of an iterator, and any other value as it is."""
    if not isinstance(value, Iterator):
        return value
    was_used_up, items = _is_used_up(value), list(value)
    if was_used_up or (not items and value in _read):
        advice = "make a list of it once, with list(...) or [...], and use that everywhere"
        raise K8sCdkError.at_caller(f"this {type(value).__name__} has already been used up, so it is empty; {advice}")
    if items:
        _read.append(value)
    return items


def _is_used_up(iterator: object) -> bool:
    """Tell an iterator that has been read to its end from one that has no items, where Python shows the difference."""
    if isinstance(iterator, GeneratorType):
        return iterator.gi_frame is None
    # What an iterator would pickle holds the iterators that it reads, or else its position while it still has one.
    if type(iterator) in (map, filter, zip, enumerate):
        return any(map(_is_used_up, iterator.__reduce__()[1]))
    return type(iterator) in _OF_SEQUENCES and len(iterator.__reduce__()) < 3
