"""One object's change, and the notes that say what it will do."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from typing import Literal, NamedTuple

import attrs

from k8scdk.base.data import Manifest
from k8scdk.errors import Place
from k8scdk.kube.diff.fields import FieldChange


class NoteKind(enum.StrEnum):
    """What a note says of a change, the most serious first. docs/diff.md explains each."""

    REFUSED = "refused"
    CONFLICT = "conflict"
    DATA = "data"
    INVALIDATES = "invalidates"
    REPLACES = "replaces"
    RENAME = "rename"
    RESTARTS = "restarts"
    RUNS = "runs"
    ADOPTS = "adopts"
    WARNING = "warning"

    @property
    def rank(self) -> int:
        """0 for the most serious kind."""
        return list(NoteKind).index(self)


class Note(NamedTuple):
    """One consequence of a change. Its message holds no Secret's value."""

    kind: NoteKind
    message: str


@attrs.frozen
class ObjectChange:
    """An object that is added (`old` is `None`), removed (`new` is) or changed."""

    old: Manifest | None = attrs.field(repr=False)
    new: Manifest | None = attrs.field(repr=False)
    place: Place | None = None
    """Where the app makes the object."""
    notes: tuple[Note, ...] = ()
    fields: tuple[FieldChange, ...] = ()
    """Secrets' values are masked in these, and not in `old` and `new`."""

    @property
    def manifest(self) -> Manifest:
        """The new object, or the old one if it is removed."""
        return self.new or self.old or {}

    @property
    def action(self) -> Literal["added", "changed", "removed"]:
        return "added" if self.old is None else "removed" if self.new is None else "changed"

    def has(self, kind: NoteKind) -> bool:
        """Tell whether the change has a note of this kind."""
        return any(note.kind is kind for note in self.notes)

    def with_notes(self, notes: Iterable[Note]) -> ObjectChange:
        """Return the change with more notes."""
        added = tuple(notes)
        return attrs.evolve(self, notes=self.notes + added) if added else self
