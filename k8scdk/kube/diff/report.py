"""Changes as text. The first column marks each line as in a unified diff, so that code review tools colour it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from k8scdk.base.data import Json
from k8scdk.base.identity import title
from k8scdk.base.masking import masked, printable
from k8scdk.base.terminal import one_line
from k8scdk.base.yaml.writer import dump_document
from k8scdk.kube.diff.alignment import differing_ranges
from k8scdk.kube.diff.changes import Note, NoteKind, ObjectChange
from k8scdk.kube.diff.fields import ABSENT, FieldChange
from k8scdk.kube.diff.paragraphs import Paragraph, paragraphs

_MARKS = {"added": "+", "changed": "~", "removed": "-"}
_COLOURS = {"+": "32", "-": "31", "~": "33", "@": "36", "!": "1;35"}
_CONTEXT_LINES = 2
_COUNTED_NOTES = {
    NoteKind.REFUSED: "refused",
    NoteKind.CONFLICT: "in conflict",
    NoteKind.DATA: "deleting data",
    NoteKind.RESTARTS: "restarting pods",
}


def format_changes(changes: Sequence[ObjectChange], *, colour: bool = False, brief: bool = False) -> str:
    """Return one paragraph for each object, or fewer and shorter ones if `brief`."""
    return "\n".join(format_paragraph(paragraph, colour=colour) for paragraph in paragraphs(changes, brief=brief))


def format_paragraph(paragraph: Paragraph, *, colour: bool = False) -> str:
    """Return a paragraph's lines."""
    return "".join(_terminal_line(line, colour) for line in _paragraph_lines(paragraph))


def summary(changes: Sequence[ObjectChange]) -> str:
    """Count the objects, as in `1 added, 2 changed (1 restarting pods)`."""
    actions: Counter[str] = Counter(change.action for change in changes)
    counts = ", ".join(f"{actions[action]} {action}" for action in _MARKS if actions[action])
    notes = Counter(kind for change in changes for kind in {note.kind for note in change.notes})
    details = ", ".join(f"{notes[kind]} {words}" for kind, words in _COUNTED_NOTES.items() if notes[kind])
    return f"{counts} ({details})" if details else counts or "no changes"


def note_text(change: ObjectChange, note: Note) -> str:
    """Return a note's message. One that the app's author must act on starts with the object's line."""
    is_placed = change.place and note.kind in (NoteKind.REFUSED, NoteKind.CONFLICT, NoteKind.RENAME)
    return f"{change.place}: {note.message}" if is_placed else note.message


def _terminal_line(line: str, colour: bool) -> str:
    line = one_line(line)
    return f"\x1b[{_COLOURS[line[0]]}m{line}\x1b[0m\n" if colour and line[0] in _COLOURS else f"{line}\n"


def _paragraph_lines(paragraph: Paragraph) -> Iterator[str]:
    for change in paragraph.changes:
        yield f"{_MARKS[change.action]} {change.action} {title(change.manifest)}"
        yield from (f"!   {note.kind}: {note_text(change, note)}" for note in change.notes)
        if paragraph.shows_manifests and change.action != "changed":
            yield from _value_lines(f"{_MARKS[change.action]}   ", masked(change.manifest))
    if paragraph.fields and len(paragraph.changes) > 1:
        yield f"  in each of these {len(paragraph.changes)}:"
    yield from (f"!   {note.kind}: {note.message}" for note in paragraph.notes)
    for field in paragraph.fields:
        yield f"    {field.path}{' (order)' if field.reordered else ''}"
        yield from _field_lines(field)


def _field_lines(field: FieldChange) -> Iterator[str]:
    if all(isinstance(value, str) and "\n" in value.rstrip("\n") for value in (field.old, field.new)):
        for mark, line in _hunks(field.old.split("\n"), field.new.split("\n")):
            yield f"{mark}     {line}" if line else mark
    else:
        yield from _value_lines("-     ", field.old)
        yield from _value_lines("+     ", field.new)


def _hunks(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    """Yield the mark and the text of each line of a unified diff."""
    groups: list[list[tuple[range, range]]] = []
    for ranges in differing_ranges(old, new):
        if not groups or ranges[0].start - groups[-1][-1][0].stop > 2 * _CONTEXT_LINES:
            groups.append([])
        groups[-1].append(ranges)
    for group in groups:
        lead = min(_CONTEXT_LINES, group[0][0].start)
        tail = min(_CONTEXT_LINES, len(old) - group[-1][0].stop)
        was, now = (
            range(first.start - lead, last.stop + tail) for first, last in zip(group[0], group[-1], strict=True)
        )
        yield "@", f"@@ -{was.start + 1},{len(was)} +{now.start + 1},{len(now)} @@"
        position = was.start
        for removed, added in group:
            yield from ((" ", line) for line in old[position : removed.start])
            yield from (("-", old[index]) for index in removed)
            yield from (("+", new[index]) for index in added)
            position = removed.stop
        yield from ((" ", line) for line in old[position : was.stop])


def _value_lines(margin: str, value: Json) -> list[str]:
    lines = [] if value is ABSENT else dump_document(printable(value)).removesuffix("\n").split("\n")
    return [margin + line if line else margin[0] for line in lines]
