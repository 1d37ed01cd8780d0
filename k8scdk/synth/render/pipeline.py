"""The one way from an object's arguments to its manifest: resolve, coerce, patch, then check."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import takewhile
from typing import Any, NamedTuple, Protocol

import attrs

from k8scdk.base.data import FieldPath, Json, Manifest
from k8scdk.base.identity import object_id
from k8scdk.base.issues import Code, Issue
from k8scdk.base.places import Site
from k8scdk.base.values.capture import capture
from k8scdk.base.writes import replay
from k8scdk.base.yaml.writer import FIRST_KEYS, written_order
from k8scdk.errors import Place
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.validation.shape import check_shape, fits
from k8scdk.synth.render.coerce import Coercion
from k8scdk.synth.render.doubts import slips, unserved_version
from k8scdk.synth.render.packing import unpacked
from k8scdk.synth.render.patched import FindConfig, Level, PatchedObject
from k8scdk.synth.render.patches import Action, AppliedPatch, Patch, PatchGroup, Phase
from k8scdk.synth.render.resolve import Resolution, Resolver
from k8scdk.synth.render.schedule import OverlayIndex, in_turn


@attrs.define(eq=False, repr=False)
class Draft:
    """The input of the pipeline: a copy of what the user gave for one object, with its patches."""

    body: dict[str, Any]
    """The top-level fields, each captured or packed."""
    kind: Kind | None
    typed: bool
    deferred: bool
    """Whether the body may hold something to resolve."""
    site: Site | Place
    patches: Sequence[Patch] = ()
    owner: Any = None
    """The construct, for resolvers."""
    locate: Callable[[FieldPath], Place] | None = None
    """Finds a field's line, for an object that was read from a file."""
    verbatim: bool = False
    """Whether it is a whole manifest, whose nulls are as their author wrote them."""


class RenderSettings(Protocol):
    """What the pipeline needs from an object's app."""

    @property
    def resolvers(self) -> Sequence[Resolver]: ...

    @property
    def schemas(self) -> Schemas: ...


class IssueGroup(NamedTuple):
    """Issues that have one cause, and so go into one message."""

    issues: Sequence[Issue]
    patch: Patch | None = None
    """The patch that they are about, or `None` for the object itself."""
    off_schema: bool = False
    is_error: bool = False


class Overlays(NamedTuple):
    """What one object needs of its app's overlays."""

    indexes: Sequence[OverlayIndex]
    """Those of the scopes above it."""
    matched: dict[PatchGroup, set[str]]
    """Filled in with the groups that apply, each with the namespaces of its objects."""
    find_config: FindConfig = lambda _: ()
    find_level: Callable[[], Level] = Level


class _Override(Action):
    """Stands for what a user's `to_json` did, so that later patches start from its result."""

    def __init__(self, manifest: Manifest) -> None:
        self._manifest = capture(manifest)

    def __str__(self) -> str:
        return "to_json override"

    def apply(self, obj: PatchedObject) -> bool:
        obj.put((), obj.plain(self._manifest, None))
        return True


class Rendering:
    """One object's way through the pipeline. The draft is left unchanged.

    Making one resolves and coerces. Then call `patch`, for one or more phases at a time, and last `check`.
    """

    __slots__ = ("_incomplete", "_patched", "_settings", "applied", "draft", "issue_groups", "manifest", "resolved")

    def __init__(self, draft: Draft, settings: RenderSettings) -> None:
        self.draft, self._settings, resolvers = draft, settings, settings.resolvers
        self.applied: list[AppliedPatch] = []
        self.issue_groups: list[IssueGroup] = []
        self._patched: PatchedObject | None = None
        self.resolved = self._resolve(resolvers) if resolvers or draft.deferred else draft.body
        self.manifest, self._incomplete = self._coerce()

    @property
    def removed(self) -> bool:
        """Whether a patch has taken the object out of the output."""
        return self._patched is not None and self._patched.removed

    def _resolution(self, resolvers: Sequence[Resolver] = ()) -> Resolution:
        return Resolution(self.draft.owner, resolvers, secret=self.draft.body["kind"] == "Secret")

    def _resolve(self, resolvers: Sequence[Resolver]) -> Any:
        draft = self.draft
        schema = draft.kind.schema if draft.kind and draft.typed else None
        return self._resolution(resolvers).value(unpacked(draft.body), schema)

    def _coerce(self) -> tuple[Manifest, bool]:
        draft = self.draft
        coercion = Coercion(typed=draft.typed, judges_nulls=not draft.verbatim)
        return coercion.run(self.resolved, draft.kind.schema if draft.kind else None, draft.site), coercion.incomplete

    def unpatched(self) -> Manifest:
        """Return a new copy of the object as coercion left it, on which to replay `applied`."""
        return self._coerce()[0]

    def seen_by(self, group: PatchGroup) -> PatchedObject:
        """Return a copy of the object as it was when an overlay had its turn."""
        earlier = takewhile(lambda one: (one.phase, one.patch.order) < (group.phase, group.order), self.applied)
        return self._to_patch(
            replay((write for one in earlier for write in one.writes), self.unpatched()), Overlays((), {})
        )

    def _to_patch(self, manifest: Manifest, overlays: Overlays) -> PatchedObject:
        schemas, resolution = self._settings.schemas, self._resolution()
        return PatchedObject(manifest, self._kind_of, schemas, resolution, overlays.find_config, overlays.find_level)

    def patch(
        self, own: Sequence[Patch], overlays: Overlays, phases: Collection[Phase], override: Manifest | None = None
    ) -> None:
        """Apply an object's own patches and the overlays of some phases, to `override` if one is given."""
        obj = self._patched = self._patched or self._to_patch(self.manifest, overlays)
        if override is not None:
            self._apply(Patch(_Override(override), True, self.draft.site), obj)
        for entry in in_turn(obj, own, overlays.indexes, phases):
            if isinstance(entry, Patch):
                self._apply(entry, obj)
                continue
            namespace = object_id(obj.manifest).namespace or "default"
            if all(self._apply(patch, obj, entry.phase) for patch in entry.patches):
                overlays.matched.setdefault(entry, set()).add(namespace)

    def _apply(self, patch: Patch, obj: PatchedObject, phase: Phase = Phase.ORDINARY) -> bool:
        if not patch.apply(obj):
            return False
        self.manifest = obj.manifest
        writes, warnings = obj.end_patch()
        self.applied.append(AppliedPatch(patch, writes, phase))
        if warnings:
            self.issue_groups.append(IssueGroup(warnings, patch))
        return True

    def _kind_of(self, manifest: Manifest) -> Kind | None:
        """Return the object's own kind, unless a patch or resolver has made it another."""
        body, named = self.draft.body, (manifest.get("apiVersion"), manifest.get("kind"))
        if named == (body["apiVersion"], body["kind"]) or not all(named):
            return self.draft.kind
        return self._settings.schemas.kind_of(manifest)

    def _faults(self, manifest: Manifest) -> list[Issue]:
        kind = self._kind_of(manifest)
        issues = check_shape(manifest, kind) if kind else []
        for name in ("apiVersion", "kind"):
            if not manifest.get(name):
                issues.append(Issue((name,), Code.REQUIRED, "is required", "leave it in place"))
        return issues

    def check(self, *, strict: bool) -> None:
        """Judge the final object, and add what is wrong with it to `issue_groups`."""
        if self.removed:
            self.issue_groups.clear()
            return
        self._patched = None  # Checks keep every rendering, and no longer need this part.
        if strict and self.applied and self._kind_of(self.manifest) is None:
            self._note_unchecked()
        if (self._incomplete or not self._writes_fit()) and self._faults(self.manifest):
            self._blame_faults()
        if found := slips(self.resolved, self.manifest):
            self.issue_groups.append(IssueGroup(found, is_error=True))
        if found := unserved_version(self.manifest, self.draft.kind):
            self.issue_groups.append(IssueGroup(found))

    def _writes_fit(self) -> bool:
        """Tell whether the patches only set values that fit the schema, which spares a walk over the whole object."""
        if not self.applied:
            return True
        kind = self._kind_of(self.manifest)
        if kind is None or kind is not self.draft.kind:
            return False
        # A write of the whole object may lack `kind` or `apiVersion`, which no schema requires.
        return all(write.path and fits(write, kind) for one in self.applied for write in one.writes)

    def _blame_faults(self) -> None:
        from k8scdk.synth.render.culprits import trace_faults  # Only a faulty object needs it.

        by_culprit: dict[Patch | None, list[Issue]] = {None: []} | {one.patch: [] for one in self.applied}
        for issue, culprit in trace_faults(self.unpatched(), self.applied, self._faults):
            by_culprit[culprit].append(issue)
        missing = [issue for issue in by_culprit.pop(None) if issue.code is Code.REQUIRED]
        if missing and self.draft.typed:
            self.issue_groups.append(IssueGroup(missing))
        for patch, issues in by_culprit.items():
            if issues and patch and not patch.allow_off_schema:
                self.issue_groups.append(IssueGroup(issues, patch, off_schema=True))

    def _note_unchecked(self) -> None:
        if patch := next((one.patch for one in self.applied if not one.patch.allow_off_schema), None):
            kind = f"{self.manifest.get('apiVersion')} {self.manifest.get('kind')}"
            message = f"strict mode could not check this object's patches, since no schema is known for {kind}"
            hint = "run `k8scdk import` on its CRD, or pass allow_off_schema=True"
            self.issue_groups.append(IssueGroup([Issue((), Code.UNCHECKED, message, hint, "warning")], patch))


def with_sorted_keys(value: Json, first: tuple[str, ...] = FIRST_KEYS) -> Json:
    """Return a manifest in the order in which it is written. Apps take checksums of `to_json()`."""
    if isinstance(value, dict):
        return {key: with_sorted_keys(value[key], ()) for key in written_order(value, first)}
    return [with_sorted_keys(item, ()) for item in value] if isinstance(value, list) else value


def plain_json(value: Any, *, keep_none: bool) -> Json:
    """Resolve and coerce a value that is part of no object. A dict's `None` is null if kept, or else unset."""
    return Coercion(typed=not keep_none).run(Resolution().value(capture(value)), None)
