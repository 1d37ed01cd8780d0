"""The steps that send objects and wait for their kinds."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.cluster.client.api import NOT_SERVED
from k8scdk.cluster.client.live import condition, is_established, version
from k8scdk.cluster.client.session import in_parallel
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.managers import entries_of, entries_patch
from k8scdk.cluster.ownership.updates import handed_over, patch_to, rewritten
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.steps import Apply, AwaitCrds
from k8scdk.cluster.plan.successors import lacks_room, predecessors
from k8scdk.cluster.run.deleting import await_finalizers, delete_all
from k8scdk.cluster.run.events import Event, Happened, RefusedError
from k8scdk.cluster.run.removing import make_way
from k8scdk.cluster.run.state import Run
from k8scdk.errors import K8sCdkError, some_of

_CRD_SECONDS = 60
_LAG_SECONDS = 5
"""How long the server may take to know a new schema, a namespace's default account, or what a quota has left."""


def apply(run: Run, step: Apply) -> None:
    """Send a wave. If the server refuses an object, the others are still sent, and then the run ends."""
    is_patient = step.is_patient or any(item.replaces for item in step.items)
    refused = _send_all(run, step.items, _LAG_SECONDS if is_patient else 0)
    failures = {item: last for item, refusal in refused.items() if (last := _making_room(run, item, refusal))}
    for item, refusal in failures.items():
        run.report(Event(Happened.REFUSED, item.manifest, refusal.reason, item.written.place))
    if failures:
        raise RefusedError


def _making_room(run: Run, item: Item, refusal: Refusal) -> Refusal | None:
    """Send a successor again, deleting no more of its predecessors early than it takes."""
    if not lacks_room(refusal):
        return refusal
    # Another object of the wave may have given a port up meanwhile.
    last = _send(run, item)
    for leftover in predecessors(item.manifest, refusal, run.plan.to_delete):
        if last and lacks_room(last) and leftover.entry.key not in run.deleted:
            delete_all(run, [leftover])
            await_finalizers(run, [leftover])
            last = _send_all(run, [item], _LAG_SECONDS).get(item)
    return last


def _send_all(run: Run, items: Sequence[Item], seconds: float) -> dict[Item, Refusal]:
    """Send objects, and for a while send again those that are refused. Return the refusals that remain."""
    refused: dict[Item, Refusal] = {}
    for _ in run.attempts(seconds):
        answers = zip(items, in_parallel(lambda item: _send(run, item), items), strict=True)
        refused = {item: answer for item, answer in answers if answer}
        if not (items := list(refused)):
            break
        if NOT_SERVED in refused.values():
            run.client.kinds.forget()
    return refused


def _send(run: Run, item: Item) -> Refusal | None:
    run.ledger.check()
    run.report(Event(Happened.SENT, item.manifest))
    if refusal := make_way(run, item):
        return refusal
    if item.is_rewritten and item.live and (refusal := _rewrite(run, item)):
        return refusal
    answer = run.client.apply(item.sent, run.manager, force=item.is_rewritten or run.plan.options.force_conflicts)
    if isinstance(answer, Refusal):
        # The plan could not see this, if the same run has changed the CRD.
        is_curable = answer.needs_rewrite and not item.is_rewritten
        return _send(run, attrs.evolve(item, is_rewritten=True)) if is_curable else answer
    run.applied[item.key] = answer
    run.report(Event(Happened.APPLIED, item.manifest))
    return None


def _rewrite(run: Run, item: Item) -> Refusal | None:
    """Give an object its new content in one write, and then settle who holds its fields."""
    answer: Manifest | Refusal | None = None
    for _ in run.attempts(_LAG_SECONDS):
        if not isinstance(live := run.client.get(item.manifest), dict):
            return live
        unchanged = {"op": "add", "path": "/metadata/resourceVersion", "value": version(live)}
        patch = [*patch_to(rewritten(live, item.sent, item.method), live), unchanged]
        answer = run.client.patch(live, patch, run.manager)
        if isinstance(answer, dict):
            # The server forgets all managers when it cannot read the old object by its CRD's new types.
            entries = handed_over(answer if entries_of(answer) else live, item.sent, item.method)
            answer = run.client.patch(answer, entries_patch(answer, entries), run.manager)
        # A controller writes the status in between.
        if not (isinstance(answer, Refusal) and answer.is_conflict):
            break
    return answer if isinstance(answer, Refusal) else None


def await_crds(run: Run, step: AwaitCrds) -> None:
    waiting = step.crds
    for _ in run.attempts(_CRD_SECONDS):
        found = {key: live for key, live in run.client.read(waiting).items() if isinstance(live, dict)}
        for key, live in found.items():
            if dig(names := condition(live, "NamesAccepted"), "status") == "False":
                raise K8sCdkError(f"the CRD {key.name} clashes with another: {names.get('message')}; change its names")
        if not (waiting := [crd for crd in waiting if not is_established(found.get(object_id(crd)))]):
            run.client.kinds.forget()
            return
    late = some_of(object_id(crd).name for crd in waiting)
    raise K8sCdkError(f"not established after {_CRD_SECONDS} s: {late}; `kubectl describe crd` says why")
