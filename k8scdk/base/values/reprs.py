"""The reprs that users' code has taken of constructs, structs and lazy values. One in a manifest is a mistake.

Printing a construct is fine, so nothing is said until the text is found. Most apps take none, and are never searched.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from k8scdk.base.places import caller
from k8scdk.errors import Place

_MOST_KEPT = 1000
_START = re.compile(r"<[A-Za-z][^<>]*>|\b[A-Z]\w*\((?=\w+=)")

taken: dict[str, tuple[Place, str]] = {}
"""By text: where it was last taken, and what to write instead."""


def noted(text: str, advice: str) -> str:
    """Remember a repr, and return it."""
    if len(taken) >= _MOST_KEPT:
        taken.pop(next(iter(taken)), None)
    taken[text] = (caller(), advice)
    return text


def reprs_in(text: str) -> Iterator[tuple[str, Place, str]]:
    """Yield each remembered repr that a text holds, with its place and advice. A struct's values are not shown."""
    for start in _START.finditer(text):
        if found := next((known for known in taken if text.startswith(known, start.start())), None):
            yield found if found == start[0] else f"{start[0]}...)", *taken[found]
