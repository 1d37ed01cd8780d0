"""The order of one object's patches: its own, and those of the overlays above it.

An app may have an overlay for each of its objects. Offering every overlay to every object would be quadratic, so they
are indexed by the name, label, namespace or image that they ask for.
"""

from __future__ import annotations

import heapq
from bisect import bisect_right, insort
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import cache

from k8scdk.base.data import dig
from k8scdk.synth.render.patched import PatchedObject
from k8scdk.synth.render.patches import Patch, PatchGroup, Phase, Wanted

_ValuesOf = Callable[[PatchedObject], Iterable[Hashable]]
_Turn = tuple[int, int]
"""A phase, and the order in which a patch was added."""


def _names(obj: PatchedObject) -> Iterable[Hashable]:
    return (one.name for one in obj.identities)


@cache
def _name_prefixes(length: int) -> _ValuesOf:
    return lambda obj: (one.name[:length] for one in obj.identities)


def _namespaces(obj: PatchedObject) -> Iterable[Hashable]:
    return (one.namespace or "default" for one in obj.identities)


def _labels(obj: PatchedObject) -> Iterable[Hashable]:
    labels = dig(obj.manifest, "metadata", "labels")
    return ((key, str(value)) for key, value in labels.items()) if isinstance(labels, dict) else ()


def _wanted(group: PatchGroup) -> Wanted | None:
    """Return the group's condition that is likely to leave the fewest objects."""
    target = group.target
    if names := target.exact("name"):
        return Wanted(_names, names)
    if group.action and group.action.wanted:
        return group.action.wanted
    if label := target.exact_label():
        return Wanted(_labels, [label])
    if namespaces := target.exact("namespace"):
        return Wanted(_namespaces, namespaces)
    return Wanted(_name_prefixes(len(prefix)), [prefix]) if (prefix := target.name_prefix()) else None


class _GroupsByValue:
    """The groups that ask for one sort of value, such as a name."""

    def __init__(self, values_of: _ValuesOf) -> None:
        self.values_of = values_of
        self.groups: dict[Hashable, list[PatchGroup]] = {}
        self._turns: list[_Turn] = []

    def add(self, group: PatchGroup, values: Iterable[Hashable]) -> None:
        insort(self._turns, (group.phase, group.order))
        for value in values:
            self.groups.setdefault(value, []).append(group)

    def has_turn(self, after: _Turn, before: _Turn | None) -> bool:
        """Tell whether any of the groups applies in a span, which `None` leaves open."""
        first = bisect_right(self._turns, after)
        return first < len(self._turns) and (before is None or self._turns[first] < before)


class OverlayIndex:
    """The overlays of one scope."""

    def __init__(self, groups: Sequence[PatchGroup]) -> None:
        self.phases = {group.phase for group in groups}
        self.for_any: list[PatchGroup] = []
        self.tables: dict[_ValuesOf, _GroupsByValue] = {}
        for group in groups:
            if wanted := _wanted(group):
                self.tables.setdefault(wanted.values_of, _GroupsByValue(wanted.values_of)).add(group, wanted.values)
            else:
                self.for_any.append(group)


def in_turn(
    obj: PatchedObject, own: Sequence[Patch], overlays: Sequence[OverlayIndex], phases: Collection[Phase]
) -> Iterator[Patch | PatchGroup]:
    """Yield the patches and the matching overlays of some phases. Each sees the object as those before it left it."""
    waiting: list[tuple[_Turn, Patch | PatchGroup]] = [((Phase.ORDINARY, one.order), one) for one in own]
    now = (0, 0)
    tables = [table for index in overlays for table in index.tables.values()]
    added: set[PatchGroup] = set()
    looked_up: set[Hashable] = set()

    def add(groups: Iterable[PatchGroup]) -> None:
        for group in groups:
            if group.phase in phases and (group.phase, group.order) > now and group not in added:
                added.add(group)
                heapq.heappush(waiting, ((group.phase, group.order), group))

    def look_up() -> None:
        """Add the groups that ask for a value which the object has now. Read it only if one of them could be next."""
        for table in tables:
            if table.has_turn(after=now, before=waiting[0][0] if waiting else None):
                for value in table.values_of(obj):
                    if value in table.groups and (table, value) not in looked_up:
                        looked_up.add((table, value))
                        add(table.groups[value])

    add(group for index in overlays for group in index.for_any)
    look_up()
    while waiting and not obj.removed:
        now, entry = heapq.heappop(waiting)
        if isinstance(entry, Patch) or entry.matches(obj):
            yield entry
        look_up()
