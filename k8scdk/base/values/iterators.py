"""Iterators among the user's values. They give their items only once, so each is turned into a list where it is met."""

from __future__ import annotations

from collections.abc import Iterator
from types import GeneratorType
from typing import Any

from k8scdk.base.places import caller
from k8scdk.errors import warn


def listed(value: Any) -> Any:
    """Return the items of an iterator, and any other value as it is."""
    if not isinstance(value, Iterator):
        return value
    if isinstance(value, GeneratorType) and value.gi_frame is None:
        warn("this generator has already been used up, so it gives an empty list; write [...] for (...)", caller())
    return list(value)
