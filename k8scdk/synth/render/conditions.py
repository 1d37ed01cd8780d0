"""Selectors, and lists of peers, ports or names, which match everything when they are empty.

`None` leaves a value out. If that leaves nothing of such a condition, a setting that is missing would open it to all.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

_SELECTOR_PARTS = ("matchLabels", "matchExpressions")
_DIRECTIONS = ("ingress", "egress")
_PEERS = ("from", "to")

CONDITION_KEYS = frozenset({*_SELECTOR_PARTS, *_PEERS, "podSelector", "selector", "resourceNames", "ports", "port"})
"""Only a `None` at one of these keys, or directly below it, can matter."""


def emptied_condition(way: Sequence[tuple[str | int, Any]]) -> tuple[str, str] | None:
    """Return the problem and the advice, if leaving out a `None` leaves a condition empty.

    `way` leads from the `None` outwards: each step's key, and the map or list that has that key.
    """
    keys = [key for key, _ in way] + [None] * 4
    if keys[0] in _PEERS and keys[2] in _DIRECTIONS:
        return "is None, so the rule would allow every peer", "give the peers, or write [] if all are meant"
    if keys[0] == "port" and keys[2] == "ports" and keys[4] in _DIRECTIONS:
        return "is None, so the rule would allow every port", "give a port, or leave it out if all are meant"
    if keys[:2] == ["podSelector", "spec"] or (keys[0] == "podSelector" and _is_open_peer(way, keys)):
        return "is None, so it would match every pod", "give a selector, or write {} if all are meant"
    if any(item is not None for item in _items(way[0][1])):
        return None
    if keys[0] in _SELECTOR_PARTS or (keys[1] in _SELECTOR_PARTS and _is_void(way[1][1])):
        return "is None, so the selector would match everything", "give a value, or write {} if all are meant"
    if keys[1] == "selector":
        return "is None, so the selector would be empty", "give a value, or write {} if that is meant"
    is_limit = keys[1] == "resourceNames" or (keys[1] in (*_PEERS, "ports") and keys[3] in _DIRECTIONS)
    if is_limit and isinstance(way[0][1], list):
        return "is None, and an empty list here allows everything", "give an item, or write [] if all are meant"
    return None


def opened_by_none(path: Sequence[str]) -> tuple[str, str] | None:
    """Return the same for a `None` at a path, if it opens a policy whatever stands beside it."""
    return emptied_condition([(key, {"sibling": True}) for key in reversed(path)]) if path else None


def is_in_rule(way: Sequence[tuple[str | int, Any]]) -> bool:
    """Tell whether a `None` is inside a network policy's rule. A merge replaces those whole, so it deletes nothing."""
    return any(key in _DIRECTIONS for key, _ in way[2:])


def _is_open_peer(way: Sequence[tuple[str | int, Any]], keys: Sequence[str | int | None]) -> bool:
    """A peer of addresses has no pods to select."""
    return keys[2] in _PEERS and keys[4] in _DIRECTIONS and way[0][1].get("ipBlock") is None


def _items(container: Any) -> Any:
    return container.values() if isinstance(container, dict) else container


def _is_void(value: Any) -> bool:
    return all(map(_is_void, _items(value))) if isinstance(value, dict | list) else value is None
