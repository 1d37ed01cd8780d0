"""What the server would refuse, judged without it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from k8scdk.base.annotations import REPLACE_ON_CHANGE
from k8scdk.base.data import FieldPath, Json, Manifest, format_path
from k8scdk.base.issues import Code, Issue
from k8scdk.cluster.client.live import is_marked
from k8scdk.kube.checks.runner import validate_all
from k8scdk.kube.diff.changes import Note, NoteKind, ObjectChange
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.merging.keys import declared_key, patch_key
from k8scdk.kube.schema.model import Schema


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
    return [pair.with_notes(_notes(issues.get(index, ()), pair.manifest)) for index, pair in enumerate(pairs)]


def _notes(issues: Iterable[Issue], manifest: Manifest) -> Iterator[Note]:
    for issue in issues:
        if issue.severity == "error" and issue.code is Code.UPDATE and is_marked(manifest, REPLACE_ON_CHANGE):
            yield Note(NoteKind.REPLACES, f"{issue.path} cannot change, so it is deleted and made anew")
        elif issue.severity == "error" and issue.code is not Code.UNREADABLE:
            yield Note(NoteKind.REFUSED, str(issue))
        elif issue.code in (Code.UPDATE, Code.UNREADABLE):
            yield Note(NoteKind.WARNING, str(issue))


def repeated_items(value: Json, schema: Schema | None, path: FieldPath = ()) -> Iterator[str]:
    """Describe each list item that has an earlier item's key. Only a server-side apply refuses that in any kind."""
    if schema and isinstance(value, dict):
        for name, field in value.items():
            yield from repeated_items(field, schema.step(name), (*path, name))
    elif schema and isinstance(value, list):
        key, seen = declared_key(schema) or patch_key(schema), set()
        for index, item in enumerate(value):
            if key and key.of(item) in seen:
                yield f"{format_path((*path, index))} repeats {key.describe(item) or 'an earlier item'}"
            seen.add(key and key.of(item))
            yield from repeated_items(item, schema.items, (*path, index))
