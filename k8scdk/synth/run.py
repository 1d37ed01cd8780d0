"""Sending objects through the pipeline, and gathering their errors and warnings."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import TYPE_CHECKING

from k8scdk.base.data import Json, Manifest, copied
from k8scdk.base.values.reprs import may_hold_default_repr
from k8scdk.errors import K8sCdkError, OffSchemaPatchError, PatchError, Place, warn
from k8scdk.synth.app_state import AppState, app_state_of
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.constructs.node import Node, locked_tree
from k8scdk.synth.positions import levels_in
from k8scdk.synth.records import ObjectRecord, record_of
from k8scdk.synth.render.doubts import default_reprs
from k8scdk.synth.render.patched import Level
from k8scdk.synth.render.patches import PatchGroup, Phase
from k8scdk.synth.render.pipeline import IssueGroup, Overlays, Rendering
from k8scdk.synth.render.schedule import OverlayIndex

if TYPE_CHECKING:
    from k8scdk.synth.app_configs import AppConfigs

_EVERY_PHASE = tuple(Phase)


def _block(obj: ObjectRecord, text: str) -> str:
    """Put a message under the title of its object."""
    return "\n  ".join([obj.title, *text.split("\n")])


class Run:
    """Renders objects. Faults wait until the end, so that the user sees them all at once."""

    def __init__(self, app: AppState) -> None:
        self.app = app
        self.matched: dict[PatchGroup, set[str]] = {}
        """The overlays that have applied, each with the namespaces of its objects."""
        self.renderings: dict[Node, Rendering] | None = {} if app.overlays else None
        """Each object's stages, which an overlay's errors need. Set it to a dict to keep them for `blame` too."""
        self._errors: dict[str, K8sCdkError] = {}
        self._warned: set[tuple[str, Place]] = set()
        self._active: dict[Node, None] = {}
        self._indexes: dict[Node, OverlayIndex] = {}
        self._overriding: dict[ObjectRecord, Rendering | None] = {}
        """The objects whose `to_json` override is running, each with what it got from the base class."""
        self._configs: AppConfigs | None = None
        self._levels: dict[Node, Level] = {}

    def render(self, obj: ObjectRecord) -> Manifest:
        """Return one object's manifest, as the base class's `to_json` does."""
        self._render_configs_first(obj)
        if obj in self._overriding:
            # Final patches go after all others, so they wait for the override's result.
            self._overriding[obj] = rendering = self._patched(obj, (Phase.ORDINARY,))
            return rendering.manifest
        rendering = self._finished(obj, self._patched(obj, _EVERY_PHASE))
        if not (obj.override or rendering.removed):
            self._judge(obj, rendering.manifest)
        return rendering.manifest

    def output(self, obj: ObjectRecord) -> Manifest | None:
        """Return what is written for an object, or `None` if a patch removed it."""
        self._render_configs_first(obj)
        if self._configs and obj in self._configs.outputs:
            return self._configs.outputs[obj]
        if obj.override:
            manifest = self._overridden(obj, obj.override)
        else:
            rendering = self._finished(obj, self._patched(obj, _EVERY_PHASE))
            manifest = None if rendering.removed else rendering.manifest
        if manifest is not None:
            self._judge(obj, manifest)
        return manifest

    def _judge(self, obj: ObjectRecord, manifest: Manifest) -> None:
        """Show an object's final checks what will be written."""
        for check in self.app.final_checks.get(obj.construct.node, ()):
            try:
                check(copied(manifest))
            except K8sCdkError as error:
                self.fail(K8sCdkError(_block(obj, error.message), made_at(obj.construct)))

    def _overridden(self, obj: ObjectRecord, override: Callable[[], Manifest]) -> Manifest | None:
        """Call a user's `to_json`, and apply the patches that go after it."""
        if not self._overlays_above(obj):
            return override()
        self._overriding[obj] = None
        try:
            manifest = override()
        finally:
            rendering = self._overriding.pop(obj)
        # An override that never calls the base class's `to_json` has missed the ordinary overlays too.
        phases = _EVERY_PHASE if rendering is None else (Phase.FINAL, Phase.DIGEST)
        has_more = any(not index.phases.isdisjoint(phases) for index in self._overlays_above(obj))
        if has_more and isinstance(manifest, dict) and not (rendering and rendering.removed):
            rendering = self._patched(obj, phases, rendering, manifest)
            manifest = rendering.manifest
        return None if rendering and self._finished(obj, rendering).removed else manifest

    def _patched(
        self, obj: ObjectRecord, phases: Collection[Phase], begun: Rendering | None = None, override: Json = None
    ) -> Rendering:
        """Take an object through some phases of its patches, or go on from what its `to_json` override returned."""
        node = obj.construct.node
        if node in self._active:
            route = " => ".join(one.path for one in (*self._active, node))
            raise K8sCdkError(f"a Lazy needs the manifest that it is part of: {route}; break the cycle")
        self._active[node] = None
        try:
            rendering = begun or Rendering(obj.draft(), self.app)
            own = rendering.draft.patches if override is None else ()
            if own or self.app.overlays:
                rendering.patch(own, self._overlays(obj), phases, override)
            return rendering
        except PatchError as error:
            raise PatchError(_block(obj, error.message), error.place) from error
        except K8sCdkError as error:
            raise K8sCdkError(_block(obj, str(error)), made_at(obj.construct)) from error
        finally:
            del self._active[node]

    def _finished(self, obj: ObjectRecord, rendering: Rendering) -> Rendering:
        strict = obj.chart.strict
        rendering.check(strict=strict)
        for group in rendering.issue_groups:
            self._report(obj, group, strict)
        if self.renderings is not None:
            self.renderings[obj.construct.node] = rendering
        return rendering

    def _overlays_above(self, obj: ObjectRecord) -> list[OverlayIndex]:
        overlays = self.app.overlays
        scopes = [scope.node for scope in obj.construct.node.scopes if scope.node in overlays] if overlays else []
        for scope in scopes:
            if scope not in self._indexes:
                self._indexes[scope] = OverlayIndex(overlays[scope])
        return [self._indexes[scope] for scope in scopes]

    def _overlays(self, obj: ObjectRecord) -> Overlays:
        configs = self._configs
        return Overlays(
            self._overlays_above(obj),
            self.matched,
            lambda id: configs.find(id, obj.chart) if configs else (),
            lambda: self._level(obj.construct.node),
        )

    def _level(self, node: Node) -> Level:
        self._levels = self._levels or levels_in(node.root.node)
        return self._levels[node]

    def _render_configs_first(self, obj: ObjectRecord) -> None:
        """Render the app's ConfigMaps and Secrets, if a digest of them is needed.

        This comes before any other object is begun, since a ConfigMap may hold that object's manifest as text.
        """
        if self._wants_digests and self._configs is None:
            from k8scdk.synth.app_configs import AppConfigs  # Few apps need it.

            self._configs = AppConfigs()
            self._configs.render(obj.construct.node.root, self.output, self.fail)

    @cached_property
    def _wants_digests(self) -> bool:
        return any(group.phase is Phase.DIGEST for groups in self.app.overlays.values() for group in groups)

    def _report(self, obj: ObjectRecord, group: IssueGroup, strict: bool) -> None:
        lines = [str(issue) for issue in group.issues]
        if group.off_schema:
            outcome = "is refused in strict mode" if strict else "was applied all the same"
            lines.append(f"this patch ({group.patch}) {outcome}; if it is right, pass allow_off_schema=True")
        place = group.patch.place if group.patch else made_at(obj.construct)
        if group.off_schema and strict:
            self.fail(OffSchemaPatchError(_block(obj, "\n".join(lines)), place))
        elif group.is_error:
            self.fail(K8sCdkError(_block(obj, "\n".join(lines)), place))
        else:
            self.warn(obj, "\n".join(lines), place)

    def refuse_default_reprs(self, construct: Construct, manifest: Manifest, text: str) -> None:
        """Fail if an object holds a repr that Python made up. Searching its YAML `text` spares most a walk."""
        if not (may_hold_default_repr(text) and isinstance(obj := record_of(construct), ObjectRecord)):
            return
        if issues := list(default_reprs(manifest, verbatim=obj.metadata.verbatim)):
            self._report(obj, IssueGroup(issues, is_error=True), strict=False)

    def warn(self, obj: ObjectRecord, text: str, place: Place | None = None) -> None:
        """Warn under an object's title, once, however often it is rendered."""
        self.warn_once(_block(obj, text), place or made_at(obj.construct))

    def warn_once(self, message: str, place: Place) -> None:
        """Warn, unless this run has already said so."""
        if (message, place) not in self._warned:
            self._warned.add((message, place))
            warn(message, place)

    def fail(self, error: K8sCdkError) -> None:
        """Note an error for the end of the run."""
        self._errors.setdefault(str(error), error)

    @property
    def failed(self) -> bool:
        return bool(self._errors)

    def raise_errors(self) -> None:
        """Raise what was noted as one error, of the most specific class that fits it all."""
        errors = list(self._errors.values())
        if len(errors) > 1:
            kinds = (OffSchemaPatchError, PatchError, K8sCdkError)
            kind = next(kind for kind in kinds if all(isinstance(error, kind) for error in errors))
            raise kind("\n".join([f"{len(errors)} problems", *self._errors]))
        if errors:
            raise errors[0]


_current: ContextVar[Run | None] = ContextVar("run", default=None)


@contextmanager
def running(node: Node) -> Iterator[Run]:
    """Join the run of the node's app, or start one. A user's `to_json` or `Lazy` may call back into a run."""
    app, run = app_state_of(node), _current.get()
    if run is not None and run.app is app:
        yield run
        return
    run = Run(app)
    token = _current.set(run)
    try:
        # A construct made by a Lazy would be too late to be written.
        with locked_tree(node):
            yield run
    finally:
        _current.reset(token)
    run.raise_errors()


def is_running() -> bool:
    """Tell whether a run is under way, as it is when a user's `to_json` or `Lazy` calls back."""
    return _current.get() is not None
