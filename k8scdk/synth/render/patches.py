"""Stage 3: what a patch is, whether it was added to an object or to an overlay."""

from __future__ import annotations

import abc
import enum
import itertools
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from k8scdk.base.data import type_name
from k8scdk.base.places import Site, call_site, caller, place_of
from k8scdk.base.values.capture import capture
from k8scdk.base.values.lazy import Lazy
from k8scdk.base.values.switches import check_switches
from k8scdk.base.writes import Write
from k8scdk.errors import K8sCdkError, PatchError, Place
from k8scdk.synth.render import json_patch
from k8scdk.synth.render.json_patch import JsonPatch
from k8scdk.synth.render.patched import PatchedObject

if TYPE_CHECKING:
    from k8scdk.kube.merge.targets import Target

_sequence = itertools.count()
"""Numbers patches as they are added, which is the order in which those of one phase apply."""


class Phase(enum.IntEnum):
    """When a patch applies. All patches of one phase go before any of the next."""

    ORDINARY = enum.auto()
    FINAL = enum.auto()
    DIGEST = enum.auto()


class Wanted(NamedTuple):
    """Values, such as names or images, of which an object must have one for a patch to apply."""

    values_of: Callable[[PatchedObject], Iterable[Hashable]]
    values: Sequence[Hashable]


class Action(abc.ABC):
    """What a patch does, if it is neither a JSON Patch operation nor a merge patch. `str` names it for the user."""

    wanted: Wanted | None = None

    @abc.abstractmethod
    def apply(self, obj: PatchedObject) -> bool:
        """Edit an object. Return false if it has nothing of the sort that this action is for."""

    def lack(self, objects: Sequence[PatchedObject]) -> str:
        """Say what these objects lack, given that the action applied to none. Most actions apply to any object."""
        return ""


@attrs.define(eq=False, repr=False)
class Patch:
    """A JSON Patch operation, a captured merge patch or an action, as it was added."""

    change: JsonPatch | Action | Any
    allow_off_schema: bool = False
    site: Site | Place = attrs.field(factory=call_site)
    order: int = attrs.field(factory=_sequence.__next__)

    def __attrs_post_init__(self) -> None:
        if self.allow_off_schema:
            check_switches(allow_off_schema=self.allow_off_schema)

    @classmethod
    def merge(cls, patch: object, allow_off_schema: bool) -> Patch:
        """Take a copy of a user's merge patch."""
        return cls(captured_merge_patch(patch), allow_off_schema)

    def __str__(self) -> str:
        if isinstance(self.change, JsonPatch):
            return json_patch.describe(self.change)
        return str(self.change) if isinstance(self.change, Action) else "merge patch"

    @property
    def place(self) -> Place:
        return place_of(self.site)

    def apply(self, obj: PatchedObject) -> bool:
        """Edit an object. Return false if it has nothing of the sort that this patch is for."""
        try:
            if isinstance(self.change, Action):
                return self.change.apply(obj)
            if isinstance(self.change, JsonPatch):
                obj.operate(self.change)
            else:
                obj.merge(obj.plain_patch(self.change))
        except K8sCdkError as error:
            # An operation's own errors already begin with its name.
            text = error.message if error.message.startswith(f"{self}: ") else f"{self}: {error}"
            raise PatchError(text, self.place) from error
        return True


def captured_merge_patch(patch: object) -> Any:
    """Return a private copy of a user's merge patch."""
    change = capture(patch)
    if not isinstance(change, dict | Lazy):
        hint = "use add_json_patch" if isinstance(patch, JsonPatch) else "for a file, use add_patch_file of Overlay"
        raise K8sCdkError(f"a merge patch is a dict, not {type_name(patch)}; {hint}", caller())
    return change


class AppliedPatch(NamedTuple):
    """A patch, and what it did to one object."""

    patch: Patch
    writes: Sequence[Write]
    phase: Phase


@attrs.define(eq=False, repr=False)
class PatchGroup:
    """The patches of one call on an overlay. They go to each object that matches at that point in its patches."""

    target: Target
    patches: Sequence[Patch]
    place: Place
    phase: Phase = Phase.ORDINARY
    optional: bool = False
    order: int = attrs.field(factory=_sequence.__next__)

    @property
    def action(self) -> Action | None:
        """The group's action, if that is all it holds."""
        change = self.patches[0].change if len(self.patches) == 1 else None
        return change if isinstance(change, Action) else None

    def matches(self, obj: PatchedObject) -> bool:
        """Tell whether an object meets the overlay's conditions."""
        kind = obj.kind
        return self.target.matches(
            obj.manifest, obj.identities, namespaced=not kind or kind.facts.namespaced is not False
        )
