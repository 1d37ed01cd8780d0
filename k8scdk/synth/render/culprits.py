"""Which patch caused each fault of a finished object.

The patches are replayed, and after each only the parts that it wrote are checked again.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence

import attrs

from k8scdk.base.data import FieldPath, Json, Manifest, dig, identity, type_name
from k8scdk.base.issues import Code, Issue
from k8scdk.base.writes import ABSENT, regions, replay
from k8scdk.synth.render.patches import AppliedPatch, Patch

_Check = Callable[[Manifest], list[Issue]]


class _Fault:
    """A finding that is followed from patch to patch. `culprit` is `None` if the object had it before any patch."""

    def __init__(self, issue: Issue, manifest: Manifest, culprit: Patch | None) -> None:
        self.issue, self.culprit = issue, culprit
        value = dig(manifest, *issue.steps) if issue.code in (Code.TYPE, Code.ENUM) else None
        given = type_name(value) if isinstance(value, dict | list) else identity(value)
        self._mistake = (issue.code, tuple(step for step in issue.steps if isinstance(step, str)), given)
        indices = [position for position, step in enumerate(issue.steps) if isinstance(step, int)]
        self._item: Json = dig(manifest, *issue.steps[: indices[-1] + 1]) if indices else None

    def fingerprint(self, *, by_item: bool, by_path: bool) -> Hashable:
        """Return a key that recognises the same fault after a patch, which may have moved or edited its list item."""
        return self._mistake, by_item and identity(self._item), by_path and self.issue.steps


@attrs.define
class _FaultTree:
    """Faults by their paths."""

    here: list[_Fault] = attrs.Factory(list)
    below: dict[str | int, _FaultTree] = attrs.Factory(dict)

    def at(self, path: FieldPath) -> _FaultTree:
        tree = self
        for step in path:
            tree = tree.below.get(step) or tree.below.setdefault(step, _FaultTree())
        return tree

    def take_all(self) -> Iterator[_Fault]:
        here, below, self.here, self.below = self.here, self.below, [], {}
        yield from here
        for step in sorted(below, key=lambda step: (isinstance(step, str), step)):
            yield from below[step].take_all()


def trace_faults(
    manifest: Manifest, applied: Sequence[AppliedPatch], check: _Check
) -> list[tuple[Issue, Patch | None]]:
    """Return the faults that the patches leave in a manifest, each with the patch after which it appeared and stayed.

    `manifest` is the object before any patch, and is changed. A fault that it had already has no patch.
    """
    known = _FaultTree()
    for issue in check(manifest):
        known.at(issue.steps).here.append(_Fault(issue, manifest, None))
    for patch, writes, _ in applied:
        manifest = replay(writes, manifest)
        paths = regions(writes)
        if ("apiVersion",) in paths or ("kind",) in paths:
            paths = [()]
        current = [_Fault(issue, manifest, patch) for path in paths for issue in _issues_at(path, manifest, check)]
        _inherit(current, [fault for path in paths for fault in known.at(path).take_all()])
        for fault in current:
            known.at(fault.issue.steps).here.append(fault)
    culprits = {(fault.issue.steps, fault.issue.code): fault.culprit for fault in known.take_all()}
    # Only an enum of whole maps or lists can have a fault above every path that was written.
    last = applied[-1].patch if applied else None
    return [(issue, culprits.get((issue.steps, issue.code), last)) for issue in check(manifest)]


def _issues_at(path: FieldPath, manifest: Manifest, check: _Check) -> list[Issue]:
    """Return the faults at and below a path, by checking an object that holds nothing else."""
    if not path:
        return check(manifest)
    part = dig(manifest, *path, default=ABSENT)
    if part is ABSENT and isinstance(path[-1], int):
        return []
    for step in reversed(path):
        part = [part] if isinstance(step, int) else {} if part is ABSENT else {step: part}
    found = check({"apiVersion": manifest.get("apiVersion"), "kind": manifest.get("kind"), **part})
    in_part = tuple(0 if isinstance(step, int) else step for step in path)
    return [
        attrs.evolve(issue, steps=path + issue.steps[len(path) :])
        for issue in found
        if issue.steps[: len(path)] == in_part
    ]


def _inherit(current: list[_Fault], known: list[_Fault]) -> None:
    """Let each fault that was already there keep the culprit that it had. The most exact likeness counts first."""
    for by_item, by_path in ((True, True), (True, False), (False, True), (False, False)):
        if not (current and known):
            return
        waiting: defaultdict[Hashable, deque[_Fault]] = defaultdict(deque)
        for fault in known:
            waiting[fault.fingerprint(by_item=by_item, by_path=by_path)].append(fault)
        unmatched = []
        for fault in current:
            if earlier := waiting[fault.fingerprint(by_item=by_item, by_path=by_path)]:
                fault.culprit = earlier.popleft().culprit
            else:
                unmatched.append(fault)
        current, known = unmatched, [fault for faults in waiting.values() for fault in faults]
