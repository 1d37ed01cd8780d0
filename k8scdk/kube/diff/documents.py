"""The changes of a whole run as one document: JSON for programs, or Markdown for a pull request's comment."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from k8scdk.base.data import Json
from k8scdk.base.identity import object_id, title
from k8scdk.base.masking import masked, printable
from k8scdk.base.terminal import one_line
from k8scdk.errors import short_path
from k8scdk.kube.diff.changes import ObjectChange
from k8scdk.kube.diff.fields import ABSENT, FieldChange
from k8scdk.kube.diff.paragraphs import paragraphs
from k8scdk.kube.diff.report import format_paragraph, note_text, summary

FORMAT = 1
"""The version of the JSON document."""

_COMMENT_LENGTH = 60_000
"""GitHub refuses a comment of over 65,536 characters."""

Changes: TypeAlias = Mapping[str | None, Sequence[ObjectChange] | None]
"""By environment, which is `None` in a project that has none. One that could not be compared has `None` for changes."""


def as_json(changes: Changes) -> str:
    """Return every change, with its notes and fields."""
    rows = [_row(change, environment) for environment, some in changes.items() for change in some or ()]
    failed = [environment for environment, some in changes.items() if some is None]
    return json.dumps({"format": FORMAT, "changes": rows, "failedEnvironments": failed}, indent=2) + "\n"


def _row(change: ObjectChange, environment: str | None) -> Json:
    _, kind, namespace, name = object_id(change.manifest)
    return {
        "environment": environment,
        "action": change.action,
        "apiVersion": change.manifest.get("apiVersion"),
        "kind": kind,
        "namespace": namespace or None,
        "name": name,
        "file": change.place and short_path(change.place.file),
        "line": change.place and change.place.line,
        "notes": [{"kind": note.kind, "message": note.message} for note in change.notes],
        "fields": [_field_row(field) for field in change.fields],
        "manifest": None if change.action == "changed" else printable(masked(change.manifest)),
    }


def _field_row(field: FieldChange) -> Json:
    sides = {side: printable(value) for side, value in (("old", field.old), ("new", field.new)) if value is not ABSENT}
    return {"path": field.path} | sides | ({"reordered": True} if field.reordered else {})


def as_markdown(changes: Changes, *, brief: bool = False) -> str:
    """Return, for each environment, its count, its notes, and each object's text in a section that unfolds."""
    room = _COMMENT_LENGTH // len(changes)
    sections = (_section(environment, some, room, brief) for environment, some in changes.items())
    return "\n".join("\n".join(section) + "\n" for section in sections)


def _section(environment: str | None, changes: Sequence[ObjectChange] | None, room: int, brief: bool) -> Iterator[str]:
    outcome = "could not be compared; see the log" if changes is None else summary(changes)
    yield f"### {_code(environment)}: {outcome}" if environment else f"### {outcome.capitalize()}"
    if not changes:
        return
    # The most serious notes come first, so that they are the last to be left out.
    noted = sorted(((note, one) for one in changes for note in one.notes), key=lambda pair: pair[0].kind.rank)
    notes = [f"- **{note.kind}** {_code(title(one.manifest))}: {_code(note_text(one, note))}" for note, one in noted]
    shown_notes = _fitting(notes, room // 2)
    sizes = [(format_paragraph(paragraph), len(paragraph.changes)) for paragraph in paragraphs(changes, brief=brief)]
    shown = _fitting([text for text, _ in sizes], room - sum(map(len, shown_notes)))
    if shown_notes:
        yield from ("", *shown_notes)
    if shown:
        text = "\n".join(shown)
        fence = _fence(text, least=3)
        yield f"\n<details><summary>Changes</summary>\n\n{fence}diff\n{text}{fence}\n\n</details>"
    left_out = {
        "notes": len(notes) - len(shown_notes),
        "objects": sum(size for text, size in sizes if text not in shown),
    }
    if counts := " and ".join(f"{count} of the {what}" for what, count in left_out.items() if count):
        yield f"\nThis leaves out {counts}, to fit in a comment. `k8scdk diff` shows all."


def _fitting(parts: Sequence[str], room: int) -> list[str]:
    """Return the parts that fit in a number of characters. A long one does not keep later ones out."""
    kept = []
    for part in parts:
        if len(part) < room:
            kept.append(part)
            room -= len(part) + 1
    return kept


def _code(text: str) -> str:
    """Quote users' text, so that it is neither markup nor a mention."""
    fence = _fence(text, least=1)
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{one_line(text)}{padding}{fence}"


def _fence(text: str, *, least: int) -> str:
    return "`" * max(least, max(map(len, re.findall("`+", text)), default=0) + 1)
