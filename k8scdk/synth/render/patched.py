"""An object while its patches apply. Every edit goes through here, so that each is logged."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from k8scdk.base.data import FieldPath, Json, Manifest, dig, format_path, same, type_name
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.base.issues import Issue
from k8scdk.base.writes import ABSENT, Write
from k8scdk.errors import PatchError
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.model import Schema
from k8scdk.synth.render import json_patch
from k8scdk.synth.render.coerce import Coercion
from k8scdk.synth.render.json_patch import JsonPatch
from k8scdk.synth.render.resolve import Resolution

FindConfig = Callable[[ObjectId], Sequence[str]]
"""Gives the digest of the app's ConfigMap or Secret with an identity. The app may have none such, or several."""


class Level(NamedTuple):
    """An object's level among the app's dependencies."""

    depth: int = 0
    """The length of the longest chain of objects that it depends on."""
    has_dependents: bool = False


class PatchedObject:
    """A manifest, with what a patch needs to edit it."""

    def __init__(
        self,
        manifest: Manifest,
        kind_of: Callable[[Manifest], Kind | None],
        schemas: Schemas,
        resolution: Resolution,
        find_config: FindConfig,
        find_level: Callable[[], Level],
    ) -> None:
        self.manifest = manifest
        self.schemas = schemas
        self.find_config = find_config
        self.find_level = find_level
        self.identities = {object_id(manifest)}
        """Each identity that the object has had. A patch file may call it by an earlier name."""
        self.removed = False
        self._kind_of = kind_of
        self._resolution = resolution
        self._writes: list[Write] = []
        self._warnings: list[Issue] = []
        self._indexes: dict[int, Any] = {}

    @property
    def kind(self) -> Kind | None:
        return self._kind_of(self.manifest)

    @property
    def schema(self) -> Schema | None:
        kind = self.kind
        return kind.schema if kind else None

    def end_patch(self) -> tuple[list[Write], list[Issue]]:
        """Return the writes and the warnings since the last call."""
        logged = self._writes, self._warnings
        self._writes, self._warnings = [], []
        self.identities.add(object_id(self.manifest))
        return logged

    def plain(self, captured: Any, schema: Schema | None) -> Json:
        """Return plain JSON in place of lazy values, wrappers and structs."""
        return Coercion(typed=False).run(self._resolution.value(captured), schema)

    def plain_patch(self, captured: Any) -> Json:
        """Return a merge patch for the whole object as plain JSON."""
        coercion = Coercion(typed=False, judges_nulls=True, is_merged=True)
        return coercion.run(self._resolution.value(captured), self.schema)

    def merge(self, patch: Json, container: FieldPath = (), *, is_unseen: bool = False) -> None:
        """Apply a plain merge patch to the object, or to the container at a path. `merge_into` has the details."""
        # The merge takes milliseconds to import, and most apps have no merge patch.
        from k8scdk.kube.merge import merge_into

        log = merge_into(self.manifest, patch, self.kind, self.schemas, self._indexes, container, is_unseen=is_unseen)
        if log.imageless:
            raise log.imageless
        self._writes += log.writes
        self._forget_indexes(container)

    def operate(self, op: JsonPatch) -> None:
        """Apply one JSON Patch operation."""
        op = json_patch.as_plain_json(op, self._resolution, self.schema)
        result, writes = json_patch.apply_operation(op, self.manifest)
        if not isinstance(result, dict):
            raise PatchError(
                f"{json_patch.describe(op)}: the result must be an object, not of type {type_name(result)}"
            )
        self.manifest = result
        self._writes += writes
        if len(writes) == 1:
            self._forget_indexes(writes[0].path)
        elif writes:  # A move may shift the place that it took its value from.
            self._indexes.clear()

    def put(self, path: FieldPath, value: Json) -> None:
        """Set a field to plain JSON, making any map on the way that is missing or null."""
        while len(path) > 1 and dig(self.manifest, *path[:-1]) is None:
            path, value = path[:-1], {path[-1]: value}
        if path and not isinstance(dig(self.manifest, *path[:-1]), dict):
            raise PatchError(f"{format_path(path[:-1])} is not a map")
        if not same(dig(self.manifest, *path, default=ABSENT), value):
            self._writes.append(Write(path, value))
            self.manifest = self._writes[-1].apply(self.manifest)
            self._forget_indexes(path)

    def _forget_indexes(self, path: FieldPath) -> None:
        """Drop the merge's index of each list that holds an edited path, since its keys may have changed."""
        for end in range(len(path)):
            self._indexes.pop(id(dig(self.manifest, *path[:end])), None)

    def remove(self) -> None:
        """Leave the object out of the output. `manifest` stays as it is, for a caller of `to_json`."""
        self.removed = True
        self._writes.append(Write((), ABSENT))

    def warn(self, issue: Issue) -> None:
        self._warnings.append(issue)
