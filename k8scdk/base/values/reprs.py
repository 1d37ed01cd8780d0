"""The reprs that users' code has taken of constructs, structs and lazy values. One in a manifest is a mistake.

Printing a construct is fine, so nothing is said until the text is found. Most apps take none, and are never searched.
Python's own reprs, as of a function that was not called, are known by their form.
"""

from __future__ import annotations

import gc
import re
from collections.abc import Iterator

from k8scdk.base.places import caller
from k8scdk.errors import Place

_MOST_KEPT = 1000
_START = re.compile(r"<[A-Za-z][^<>]*>|\b[A-Z]\w*\((?=\w+=)")
_PYTHONS_OWN = re.compile(r"<(bound method [\w.<>]+) of |<((?:[\w. -]|<\w+>){1,200}?) at (0x[0-9a-fA-F]{8,})>")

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


def may_hold_default_repr(text: str) -> bool:
    """Tell quickly whether a text is worth giving to `default_repr_in`."""
    return " at 0x" in text or "<bound method " in text


def default_repr_in(text: str, *, may_be_quoted: bool) -> str | None:
    """Return the start of a repr that Python made up for a function or an object, if a text holds one.

    Text that `may_be_quoted`, such as a notebook's, counts only if the address is that of an object in this process.
    """
    found = list(_PYTHONS_OWN.finditer(text))
    if found and may_be_quoted:
        addresses = set(map(id, gc.get_objects()))
        found = [one for one in found if one[3] and int(one[3], 16) in addresses]
    return f"<{found[0][1] or found[0][2]} ...>" if found else None
