"""How changes are divided into paragraphs: one for each object, or in a brief plan, one for each distinct change."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import attrs

from k8scdk.base.data import identity
from k8scdk.base.masking import printable
from k8scdk.kube.diff.changes import Note, NoteKind, ObjectChange
from k8scdk.kube.diff.fields import ABSENT, FieldChange

_CONTAINER_NAME = re.compile(r"(?<=[cC]ontainers\[name=)[^\]]*")


class Paragraph(NamedTuple):
    """Some objects, each with its own notes, and then the notes and fields that they all have."""

    changes: Sequence[ObjectChange]
    notes: Sequence[Note] = ()
    fields: Sequence[FieldChange] = ()
    shows_manifests: bool = False
    """True if an added or removed object is shown whole."""


def paragraphs(changes: Sequence[ObjectChange], *, brief: bool) -> list[Paragraph]:
    """Divide changes. If `brief`, an added or removed object is a line, and a change that repeats comes first, once."""
    if not brief:
        return [Paragraph([change], fields=change.fields, shows_manifests=True) for change in changes]
    rest = dict(enumerate(changes))
    found = [_taken_from(rest, members, fields) for members, fields in _repeats(changes).items()]
    remaining = [change for change in rest.values() if change.action != "changed" or change.fields or change.notes]
    for has_fields, run in groupby(remaining, lambda change: bool(change.fields)):
        alike = list(run)
        found += [Paragraph([change], fields=change.fields) for change in alike] if has_fields else [Paragraph(alike)]
    return found


def _repeats(changes: Sequence[ObjectChange]) -> dict[tuple[int, ...], list[list[FieldChange]]]:
    """Return, by the indexes of some objects, each change that just those have, in all its occurrences."""
    occurrences: dict[Hashable, list[tuple[int, FieldChange]]] = {}
    for index, change in enumerate(changes):
        # A refusal is read beside the fields that caused it.
        for field in () if change.has(NoteKind.REFUSED) or change.has(NoteKind.CONFLICT) else change.fields:
            occurrences.setdefault(_likeness(field), []).append((index, field))
    repeats: dict[tuple[int, ...], list[list[FieldChange]]] = {}
    for found in occurrences.values():
        if len(members := tuple(dict.fromkeys(index for index, _ in found))) > 1:
            repeats.setdefault(members, []).append([field for _, field in found])
    return repeats


def _likeness(field: FieldChange) -> Hashable:
    """Go by the values as printed, or the grouping would tell which hidden values are equal."""
    values = (side if side is ABSENT else identity(printable(side)) for side in (field.old, field.new))
    return _CONTAINER_NAME.sub("", field.path), field.reordered, *values


def _taken_from(rest: dict[int, ObjectChange], members: Sequence[int], repeats: list[list[FieldChange]]) -> Paragraph:
    """Return the paragraph of some objects' common changes, and take those out of `rest`."""
    taken = {id(field) for occurrences in repeats for field in occurrences}
    common = [note for note in rest[members[0]].notes if all(note in rest[index].notes for index in members)]
    headings = []
    for index in members:
        change = rest[index]
        fields = tuple(field for field in change.fields if id(field) not in taken)
        # An object's other notes go with the last of its fields.
        others = () if fields else tuple(note for note in change.notes if note not in common)
        headings.append(attrs.evolve(change, notes=others))
        rest[index] = attrs.evolve(change, fields=fields, notes=change.notes if fields else ())
    return Paragraph(headings, common, list(_merged(repeats)))


def _merged(repeats: list[list[FieldChange]]) -> Iterator[FieldChange]:
    """Yield each change once, with the names of all the containers that have it: `containers[name=api|web].image`."""
    for occurrences in repeats:
        names = dict.fromkeys(name for field in occurrences for name in _CONTAINER_NAME.findall(field.path)[:1])
        path = "|".join(names).join(_CONTAINER_NAME.split(occurrences[0].path, maxsplit=1))
        yield attrs.evolve(occurrences[0], path=path)
