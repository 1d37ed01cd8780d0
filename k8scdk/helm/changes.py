"""Comparing two renderings of one chart, to find the fields that change on every run."""

from __future__ import annotations

import re
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from k8scdk.base.data import FieldPath, Json, Manifest, dig, format_path, leaves, same
from k8scdk.base.identity import object_id

_CHECKSUM = re.compile("[0-9a-f]{32,}")


class Change(NamedTuple):
    """A field that is not the same in two renderings."""

    description: str
    """Names the field and its object, and never a value."""
    manifest: Manifest
    path: FieldPath
    other_value: Json = None
    """What the second rendering has there. `None` for a field that holds the time."""

    @property
    def is_secret(self) -> bool:
        """Whether the field holds a Secret's values."""
        return object_id(self.manifest)[:2] == ("", "Secret") and self.path[:1] in (("data",), ("stringData",))

    def is_in(self, manifest: Manifest) -> bool:
        """Tell whether a finished object still has the value that helm gave, which a patch may have replaced."""
        is_same_kind = object_id(manifest)[:2] == object_id(self.manifest)[:2]
        return is_same_kind and dig(manifest, *self.path) == dig(self.manifest, *self.path)


class Provenance(NamedTuple):
    """What a deploy must know of how helm rendered an object."""

    made_up: Mapping[FieldPath, Json] = {}
    """The fields that are made up, each with the value that a second run gave. See also `settled_checksums`."""
    installed_from: str = ""
    """The digest of the release's inputs, if its chart asks whether it is being upgraded and was told no."""


def provenance_of(changes: Sequence[Change], installed_from: str, given: Manifest, finished: Manifest) -> Provenance:
    """Return an object's provenance. `given` is as helm gave it, and a patch may have settled some of its fields."""
    own = [change for change in changes if change.manifest is given and change.path and change.is_in(finished)]
    random = [change for change in own if change.is_secret or change.other_value is not None]
    made_up = {change.path: change.other_value for change in random if change.path != ("metadata", "name")}
    return Provenance(made_up, installed_from)


def clock_pattern(start: float, end: float) -> re.Pattern[str]:
    """Match a time in this span, in Unix seconds or as a date down to the minute.

    Two runs within one second write the same time, so comparing them would not show it.
    """
    seconds = range(int(start), int(end) + 1)
    zones = (time.gmtime, time.localtime)
    minutes = {time.strftime("%Y %m %d %H %M", zone(second)) for second in seconds for zone in zones}
    forms = [*map(str, seconds), *(minute.replace(" ", r"\D?") for minute in minutes)]
    return re.compile(rf"(?<!\d)(?:{'|'.join(forms)})")


def differences(
    first: Sequence[Manifest], second: Sequence[Manifest], clock: re.Pattern[str] | None = None
) -> Iterator[Change]:
    """Yield each field of the first rendering that the second has otherwise, or that matches `clock`."""
    for manifest, counterpart in zip(first, _counterparts(first, second), strict=True):
        identity = object_id(manifest)
        if counterpart is None:
            yield Change(f"whether there is the {identity.kind} {identity.name}", manifest, ())
            continue
        paths = list(_changing_paths(manifest, counterpart, (), clock))
        owner = f"a {identity.kind}" if ("metadata", "name") in paths else f"{identity.kind} {identity.name}"
        for path in paths:
            other = None if clock and clock.search(str(dig(manifest, *path))) else dig(counterpart, *path)
            yield Change(f"{format_path(path) or 'the keys'} of {owner}", manifest, path, other)


def settled_checksums(found: Sequence[Manifest], render_blind: Callable[[], Sequence[Manifest]]) -> list[Change]:
    """Return the pods' checksums that are random unless `lookup` finds something. Their `other_value` is their own.

    An install has nothing to look up, so it leaves a checksum that no later render gives again.
    """
    where = ("spec", "template", "metadata", "annotations")
    checksums = [
        Change(format_path(path), manifest, path, value)
        for manifest in found
        for path, value in leaves(dig(manifest, *where), where)
        if _CHECKSUM.fullmatch(str(value))
    ]
    changes = differences(render_blind(), render_blind()) if checksums else ()
    random = {(object_id(change.manifest), change.path) for change in changes}
    return [checksum for checksum in checksums if (object_id(checksum.manifest), checksum.path) in random]


def _counterparts(first: Sequence[Manifest], second: Sequence[Manifest]) -> list[Manifest | None]:
    in_both = set(map(object_id, first)) & set(map(object_id, second))

    def key(manifest: Manifest) -> object:
        # An object whose name is random can only be paired by its kind and its position.
        identity = object_id(manifest)
        return identity if identity in in_both else identity.kind

    waiting: dict[object, deque[Manifest]] = defaultdict(deque)
    for manifest in second:
        waiting[key(manifest)].append(manifest)
    return [queue.popleft() if (queue := waiting[key(manifest)]) else None for manifest in first]


def _changing_paths(one: Json, other: Json, path: FieldPath, clock: re.Pattern[str] | None) -> Iterator[FieldPath]:
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for key in one:
            yield from _changing_paths(one[key], other[key], (*path, key), clock)
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for index, item in enumerate(one):
            yield from _changing_paths(item, other[index], (*path, index), clock)
    elif not same(one, other) or (clock and clock.search(str(one))):
        yield path
