"""The reprs that users' code has taken of constructs and lazy values. One that turns up in a manifest is a mistake.

Printing a construct is fine, so nothing is said until the text is found. Most apps take none, and are never searched.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from k8scdk.base.places import caller
from k8scdk.errors import Place

_MOST_KEPT = 1000
_REPR = re.compile(r"<[^<>]+>")

taken: dict[str, tuple[Place, str]] = {}
"""By text: where it was last taken, and what to write instead."""


def noted(text: str, advice: str) -> str:
    """Remember a repr, and return it."""
    if len(taken) >= _MOST_KEPT:
        taken.pop(next(iter(taken)), None)
    taken[text] = (caller(), advice)
    return text


def reprs_in(text: str) -> Iterator[tuple[str, Place, str]]:
    """Yield each remembered repr that a text holds, with its place and advice."""
    return ((found, *taken[found]) for found in _REPR.findall(text) if found in taken)
