"""What one app holds for all its objects."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from k8scdk.base.data import Manifest
from k8scdk.base.places import caller
from k8scdk.base.values.copies import check_copies
from k8scdk.errors import K8sCdkError, warn
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.synth.constructs.node import Node, watch_tree
from k8scdk.synth.render.patches import PatchGroup
from k8scdk.synth.render.resolve import Resolver

if TYPE_CHECKING:
    from k8scdk.synth.declared_values import Declarations

_ATTRIBUTE = "_k8scdk_app_state"


T = TypeVar("T")


class SynthStatus:
    """Whether an app's output is up to date. A script keeps this until it ends, so it holds no part of the tree."""

    def __init__(self) -> None:
        self.place = caller()
        self.has_charts = False
        self.needs_synth = True
        """True until `synth()` or `synth_yaml()` has run. It drives the warning at exit."""
        self.failed = False
        """True from the start of `synth()` until it has succeeded."""
        self.late_change: K8sCdkError | None = None
        """The first change since the last synth, which the output lacks."""
        self.on_late_change: Callable[[K8sCdkError | None], None] = lambda error: None
        """Is told of each new value of `late_change`."""
        self._has_written = False
        self._in_override = False

    def note_synth(self) -> None:
        """Record that `synth()` or `synth_yaml()` has begun. Once there are files, only `synth()` counts."""
        check_copies()
        self._has_written = self._has_written or self.failed
        if self.failed or not self._has_written:
            self.needs_synth = False
            if self.late_change:
                self.set_late_change(None)

    def note_change(self, path: str, verb: str) -> None:
        """Record a change that will be lost unless the app synthesizes again."""
        if not self.needs_synth and self.late_change is None and not self._in_override:
            message = f"{path} was {verb} after the last synth(), so the output lacks that; call app.synth() last"
            self.set_late_change(K8sCdkError(message, caller()))

    def set_late_change(self, error: K8sCdkError | None) -> None:
        """Record what the output lacks, or that it is up to date again."""
        self.late_change = error
        self.on_late_change(error)

    def call_override(self, to_json: Callable[[], T]) -> T:
        """Call a user's `to_json`. What it changes before it calls the base class's is not too late."""
        outer, self._in_override = self._in_override, True
        try:
            return to_json()
        finally:
            self._in_override = outer

    def warn_if_never_synthesized(self) -> None:
        """Say that an app wrote nothing, now that the script has ended. A script may choose among several apps."""
        if self.needs_synth and self.has_charts:
            advice = "end it with app.synth(), or make it with Testing.app() if it is only to be read"
            warn(f"this app never called synth(), so nothing was written; {advice}", self.place)


class AppState:
    """The resolvers, schemas and overlays of one tree. Schemas load when an object first needs them."""

    def __init__(self) -> None:
        self.resolvers: Sequence[Resolver] = ()
        self.strict = False
        self.load_schemas: Callable[[], Schemas] = Schemas
        self.overlays: dict[Node, list[PatchGroup]] = {}
        """By the node of the overlay's scope."""
        self.cluster_scoped: set[tuple[str, str]] = set()
        """The group and kind of each cluster-scoped CRD in the app."""
        self.final_checks: dict[Node, list[Callable[[Manifest], object]]] = {}
        """By the node of the object whose finished manifest they judge."""
        self.helm_values: Declarations | None = None
        self.status = SynthStatus()
        self._schemas: Schemas | None = None

    def add_overlay(self, scope: Node, patches: PatchGroup) -> None:
        """Offer patches to every object at or below a node, those made later included."""
        self.status.note_change(scope.path or "the app", "given an overlay")
        self.overlays.setdefault(scope, []).append(patches)

    @property
    def schemas(self) -> Schemas:
        if self._schemas is None:
            self._schemas = self.load_schemas()
        return self._schemas


def set_app_state(node: Node, state: AppState) -> AppState:
    """Give a tree its state."""
    vars(node.root)[_ATTRIBUTE] = state
    watch_tree(node, state.status.note_change)
    return state


def app_state_of(node: Node) -> AppState:
    """Return the state of a node's tree. A tree without an app gets the defaults."""
    return vars(node.root).get(_ATTRIBUTE) or set_app_state(node, AppState())
