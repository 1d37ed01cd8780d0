"""The field that a merge is at, and what the merge has done so far."""

from __future__ import annotations

from typing import Any

import attrs

from k8scdk.base.data import FieldPath, Json, Manifest, copied
from k8scdk.base.issues import Code, Issue
from k8scdk.base.writes import ABSENT, Write
from k8scdk.errors import PatchError
from k8scdk.kube.schema.merging.rules import MergeRules


@attrs.define
class MergeLog:
    """One merge, and what it wrote. Messages name fields and keys, never other values."""

    manifest: Manifest
    """The object that is being changed."""
    indexes: dict[int, Any]
    """By the `id` of a list, its `KeyedList`. The next merge may use those of lists that nothing else has edited."""
    is_unseen: bool = False
    """Whether the patch's author has not seen the object. No list may then lose an item, even where kubectl's would."""
    writes: list[Write] = attrs.Factory(list)
    imageless: PatchError | None = None
    """Set if the patch gave a built-in kind a container with no image. That is a fault only in a whole manifest."""


@attrs.frozen
class MergeContext:
    """The field being merged."""

    rules: MergeRules
    log: MergeLog
    path: FieldPath = ()
    """For messages. Its indices are those of the patch's lists."""
    target: FieldPath | None = ()
    """The path in the object, or `None` within a new value, which is logged whole when it is put in."""

    def step(self, key: str | int) -> MergeContext:
        target = None if self.target is None else (*self.target, key)
        return MergeContext(self.rules.step(key), self.log, (*self.path, key), target)

    def at_position(self, position: int) -> MergeContext:
        """Point the context of a patch's item at the item of the base that it matches."""
        target = None if self.target is None else (*self.target[:-1], position)
        return MergeContext(self.rules, self.log, self.path, target)

    def for_new_value(self) -> MergeContext:
        return MergeContext(self.rules, self.log, self.path, None)

    def for_data(self, *maps: Json) -> MergeContext:
        rules = self.rules.for_data(*maps)
        return self if rules is self.rules else attrs.evolve(self, rules=rules)

    def wrote(self, key: str | int, value: Json = ABSENT, *, shifts: bool = False) -> None:
        """Log that a field or an item of this value was set, or by default that it was removed."""
        if self.target is not None:
            self.log.writes.append(Write((*self.target, key), copied(value), shifts))

    def error(self, problem: str, advice: str) -> PatchError:
        return PatchError(str(Issue(self.path, Code.RULE, problem, advice)))
