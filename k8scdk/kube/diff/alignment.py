"""Lining up two long sequences in about linear time.

difflib alone is quadratic. So items that occur once on each side fix the alignment first, as in a patience diff, and
difflib sees only what lies between them, a window at a time.
"""

from __future__ import annotations

import difflib
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

_WINDOW = 100


def differing_ranges(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[range, range]]:
    """Yield each range of `old` with the range of `new` that takes its place. One of the two may be empty."""
    was = now = 0
    for old_index, new_index in (*_matches(old, new), (len(old), len(new))):
        if (was, now) != (old_index, new_index):
            yield range(was, old_index), range(now, new_index)
        was, now = old_index + 1, new_index + 1


def _matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """Yield the indices of the items that stay, in order."""
    was = now = 0
    for old_index, new_index in (*_anchors(old, new), (len(old), len(new))):
        for one, other in _matches_in_gap(old[was:old_index], new[now:new_index]):
            yield was + one, now + other
        if old_index < len(old):
            yield old_index, new_index
        was, now = old_index + 1, new_index + 1


def _anchors(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """Return the longest run, in the same order on both sides, of the items that occur once on each."""
    in_old, in_new = Counter(old), Counter(new)
    unique = {item: index for index, item in enumerate(new) if in_new[item] == 1 == in_old[item]}
    pairs = [(index, unique[item]) for index, item in enumerate(old) if item in unique]
    # ends[n] is the pair that ends the best run of n + 1 pairs so far.
    ends: list[tuple[int, int]] = []
    before: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in pairs:
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        before[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    run, last = [], ends[-1] if ends else None
    while last:
        run.append(last)
        last = before[last]
    return run[::-1]


def _matches_in_gap(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    old_end, new_end = len(old), len(new)
    while old_end and new_end and old[old_end - 1] == new[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
    was = now = 0
    while was < old_end and now < new_end:
        if old[was] == new[now]:
            yield was, now
            was, now = was + 1, now + 1
            continue
        windows = old[was : min(was + _WINDOW, old_end)], new[now : min(now + _WINDOW, new_end)]
        blocks = difflib.SequenceMatcher(None, *windows).get_matching_blocks()[:-1]
        for one, other, size in blocks:
            yield from ((was + one + step, now + other + step) for step in range(size))
        used = (blocks[-1].a + blocks[-1].size, blocks[-1].b + blocks[-1].size) if blocks else (0, 0)
        if max(used) < _WINDOW // 2:
            # Without a least step, the same items would be searched again and again.
            used = (_WINDOW // 2, _WINDOW // 2) if max(old_end - was, new_end - now) > _WINDOW else (_WINDOW, _WINDOW)
        was, now = was + used[0], now + used[1]
    yield from zip(range(old_end, len(old)), range(new_end, len(new)), strict=True)
