"""The verdict on a change to a custom resource: transition rules, and ratcheting.

Ratcheting is the server's forgiving an error in a value that the update leaves as it was, so that a stricter CRD does
not lock the objects that already exist.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from k8scdk.base.data import FieldPath, Json, Manifest, same
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.merging.keys import declared_key
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.validation.cel import RULES
from k8scdk.kube.validation.constraints import nodes
from k8scdk.kube.validation.custom import blocks_cel_rules
from k8scdk.kube.validation.storing import as_checked
from k8scdk.kube.validation.updates.applying import applied, is_granular, written_part

_FORGIVABLE = (Code.ENUM, Code.REQUIRED, Code.FORMAT, Code.PATTERN, Code.BOUNDS, Code.ALTERNATIVES)


class Pairing:
    """Finds the old value that goes with each new one: by key in maps, and by the items' keys in a list of type map."""

    def __init__(self, old: Manifest, new: Manifest, schema: Schema) -> None:
        self._found: dict[FieldPath, tuple[Json, Json, Schema | None] | None] = {(): (old, new, schema)}
        self._items: dict[FieldPath, dict[Hashable, Json]] = {}

    def old_value(self, path: FieldPath) -> Json:
        """Return the old value at a path of the new object, or `None` if it has no counterpart."""
        pair = self._pair(path)
        return pair and pair[0]

    def is_unchanged(self, path: FieldPath) -> bool:
        """Tell whether a value, or the nearest one around it that has a counterpart, is as it was."""
        while (pair := self._pair(path)) is None:
            path = path[:-1]
        return same(pair[0], pair[1])

    def _pair(self, path: FieldPath) -> tuple[Json, Json, Schema | None] | None:
        if path not in self._found:
            parent = self._pair(path[:-1])
            self._found[path] = parent and self._child(path, *parent)
        return self._found[path]

    def _child(self, path: FieldPath, old: Json, new: Json, schema: Schema | None) -> tuple[Json, Json, Json] | None:
        step = path[-1]
        if isinstance(old, dict) and isinstance(new, dict) and step in old and step in new:
            return old[step], new[step], schema and schema.step(step)
        key = declared_key(schema) if schema and isinstance(old, list) and isinstance(new, list) else None
        if schema and key and key.fields:
            if path[:-1] not in self._items:
                self._items[path[:-1]] = {key.of(item): item for item in old}
            if (item := self._items[path[:-1]].get(key.of(new[step]))) is not None:
                return item, new[step], schema.items
        return None


def check_custom_update(manifest: Manifest, previous: Manifest, kind: Kind, found: list[Issue]) -> list[Issue]:
    """Return all the issues of a change, given those that the new object would have as a creation."""
    written = written_part(previous)
    old = as_checked(previous | {"apiVersion": manifest["apiVersion"]}, kind)
    new = as_checked(applied(old, written, manifest, kind.schema), kind)
    pairing = Pairing(old, new, kind.schema)
    issues = [issue for issue in found if issue.code is not Code.CEL and not _is_forgiven(issue, pairing)]
    issues += _emptied_maps(written, manifest, old, kind.schema, ())
    ruled = nodes(new, kind.schema, frozenset([RULES]))
    if not ruled or any(map(blocks_cel_rules, issues)):
        return issues
    try:
        from k8scdk.kube.validation.cel.rules import check_rules  # It needs the optional extra.

        broken = check_rules(ruled, earlier=pairing)
    except ImportError:
        return issues
    # The verdict on a creation may have said that the rules did not run.
    return [issue for issue in issues if issue.steps or issue.code is not Code.UNCHECKED] + broken


def _is_forgiven(issue: Issue, pairing: Pairing) -> bool:
    # The check for a required field belongs to the object that lacks it.
    path = issue.steps[:-1] if issue.code is Code.REQUIRED else issue.steps
    return issue.code in _FORGIVABLE and issue.steps[:1] != ("metadata",) and pairing.is_unchanged(path)


def _emptied_maps(old: Json, new: Json, stored: Json, schema: Schema | None, path: FieldPath) -> Iterator[Issue]:
    """Server-side apply makes a map null when it removes its last key, which the schema then refuses."""
    if not (schema and all(isinstance(value, dict) for value in (old, new, stored)) and is_granular(schema)):
        return
    if old and not new and stored.keys() <= old.keys() and not schema.nullable and schema.type:
        message = "server-side apply turns an emptied map into null, which is refused, unless `k8scdk apply` sends it"
        yield Issue(path, Code.UPDATE, message, "leave the field out, in place of {}", "warning")
    for key in sorted(new.keys() & old.keys() - set(() if path else ("metadata", "status"))):
        yield from _emptied_maps(old[key], new[key], stored.get(key), schema.step(key), (*path, key))
