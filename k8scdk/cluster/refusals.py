"""What the server would refuse, judged without it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from k8scdk.base.issues import Code, Issue
from k8scdk.kube.checks.runner import validate_all
from k8scdk.kube.diff.changes import Note, NoteKind, ObjectChange
from k8scdk.kube.schema.catalog import Schemas


def with_refusals(
    pairs: Sequence[ObjectChange], is_judged: Callable[[ObjectChange], bool], schemas: Schemas, kube_version: str | None
) -> list[ObjectChange]:
    """Return the pairs, with validation's verdict as notes on some. The others count as applied already."""
    judged = {index: pair for index, pair in enumerate(pairs) if pair.new and is_judged(pair)}
    if not judged:
        return list(pairs)
    held = (pair.old if index in judged else pair.new for index, pair in enumerate(pairs))
    manifests = [pair.manifest for pair in judged.values()]
    verdicts = validate_all(manifests, schemas, previous=filter(None, held), kube_version=kube_version)
    issues = dict(zip(judged, verdicts, strict=True))
    return [pair.with_notes(_notes(issues.get(index, ()))) for index, pair in enumerate(pairs)]


def _notes(issues: Iterable[Issue]) -> Iterator[Note]:
    for issue in issues:
        if issue.severity == "error" and issue.code is not Code.UNREADABLE:
            yield Note(NoteKind.REFUSED, str(issue))
        elif issue.code in (Code.UPDATE, Code.UNREADABLE):
            yield Note(NoteKind.WARNING, str(issue))
