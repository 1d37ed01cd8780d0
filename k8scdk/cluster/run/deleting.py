"""The steps that prune. Each deletion is conditional on the state in which the object was judged."""

from __future__ import annotations

from collections.abc import Sequence

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import object_id, title
from k8scdk.cluster.client.live import is_terminating, uid
from k8scdk.cluster.client.session import in_parallel
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.managers import entries_of, entries_patch
from k8scdk.cluster.plan.contents import collateral
from k8scdk.cluster.plan.pruning import REMADE, Leftover, awaited_finalizers, why_given_up
from k8scdk.cluster.plan.teardown import HOLDS_INVENTORY
from k8scdk.cluster.plan.usage import pod_users
from k8scdk.cluster.run.events import Event, Happened, RefusedError
from k8scdk.cluster.run.state import Run
from k8scdk.errors import K8sCdkError, some_of

_BUSY_SECONDS = 10
"""How long to keep trying on an object that someone writes to between each reading and our request."""


def delete_all(run: Run, leftovers: Sequence[Leftover]) -> None:
    """Delete those that are still ours and unused. If the server refuses one, the run ends after the others."""
    left = [leftover for leftover in leftovers if leftover.entry.key not in run.deleted]
    going = {*run.deleted, *(leftover.entry.key for leftover in run.plan.to_delete)}
    users = pod_users(run.client, [leftover.entry.key for leftover in left], going)
    for leftover in left:
        if pod := users.get(leftover.entry.key):
            run.report(Event(Happened.SPARED, leftover.manifest, f"the pod {pod} still uses it"))
    left = [leftover for leftover in left if leftover.entry.key not in users]
    _end_if_refused(run, left, in_parallel(lambda leftover: _delete(run, leftover), left))


def _delete(run: Run, leftover: Leftover) -> Refusal | None:
    key, live = leftover.entry.key, leftover.manifest
    if reason := collateral(run.client, run.plan.inventory.owner, live, {*run.deleted}):
        run.report(Event(Happened.SPARED, live, reason))
        return None
    answer: Manifest | Refusal | None = None
    for _ in run.attempts(_BUSY_SECONDS):
        run.report(Event(Happened.SENT, live))
        answer = run.client.delete(live)
        if not (isinstance(answer, Refusal) and answer.is_conflict):
            break
        if not isinstance(current := run.client.get(live), dict):
            answer = current
            break
        if reason := why_given_up(leftover.entry, current, run.manager) if uid(current) == uid(live) else REMADE:
            run.given_up.add(key)
            run.report(Event(Happened.SPARED, live, reason))
            return None
        live = current
    if isinstance(answer, Refusal):
        return answer
    run.deleted[key] = answer
    run.report(Event(Happened.DELETED, live))
    return None


def await_finalizers(run: Run, leftovers: Sequence[Leftover]) -> None:
    """Wait until no operator has work left on these objects, since the next step may delete that operator."""
    known = (run.deleted.get(leftover.entry.key, leftover.manifest) for leftover in leftovers)
    waiting = [live for live in known if live and is_terminating(live) and awaited_finalizers(live)]
    for live in waiting:
        run.report(Event(Happened.AWAITED, live, f"its finalizer {some_of(awaited_finalizers(live))}"))
    for _ in run.attempts(seconds := run.plan.options.timeout):
        if not (waiting := [live for live in still_there(run, waiting) if awaited_finalizers(live)]):
            return
    problem = f"{some_of(map(title, waiting))} still has the finalizer {some_of(awaited_finalizers(waiting[0]))}"
    raise K8sCdkError(f"after {seconds:g} s, {problem}, so the rest is not deleted; check its operator")


def await_gone(run: Run, leftovers: Sequence[Leftover]) -> None:
    """Wait until these objects no longer exist, but for those that were spared."""
    known = (run.deleted.get(leftover.entry.key, leftover.manifest) for leftover in leftovers)
    waiting = [live for live in known if live and is_terminating(live)]
    for _ in run.attempts(seconds := run.plan.options.timeout):
        if not (waiting := still_there(run, waiting)):
            return
    holds = [*(dig(waiting[0], "metadata", "finalizers") or ()), *(dig(waiting[0], "spec", "finalizers") or ())]
    problem = f"after {seconds:g} s, the cluster still has {some_of(map(title, waiting))}"
    raise K8sCdkError(f"{problem}, held by the finalizer {some_of(holds)}" if holds else problem)


def delete_home(run: Run, leftovers: Sequence[Leftover]) -> None:
    """Delete the Namespace that holds the inventory, unless a later run will need that."""
    if any(one not in leftovers and one.entry.key not in {*run.deleted, *run.given_up} for one in run.plan.to_delete):
        for leftover in leftovers:
            run.report(Event(Happened.SPARED, leftover.manifest, HOLDS_INVENTORY))
    else:
        run.ledger.unlock()
        delete_all(run, leftovers)


def still_there(run: Run, deleted: Sequence[Manifest]) -> list[Manifest]:
    """Return the deleted objects that have not gone, as they are now. One that cannot be read may not have."""
    found = run.client.read(deleted)
    for before in deleted:
        key = object_id(before)
        now = before if isinstance(answer := found.get(key), Refusal) else answer
        run.deleted[key] = now if now and uid(now) == uid(before) else None
    return [live for before in deleted if (live := run.deleted[object_id(before)])]


def leave_all(run: Run, leftovers: Sequence[Leftover]) -> None:
    """Take the project off the managers of some objects. No field changes."""

    def leave(leftover: Leftover) -> Refusal | None:
        answer = None
        for _ in run.attempts(_BUSY_SECONDS):
            if isinstance(answer := run.client.get(leftover.manifest), dict):
                others = [entry for entry in entries_of(answer) if entry.get("manager") != run.manager]
                answer = run.client.patch(answer, entries_patch(answer, others), run.manager)
            if not (isinstance(answer, Refusal) and answer.is_conflict):
                break
        return answer if isinstance(answer, Refusal) else None

    _end_if_refused(run, leftovers, in_parallel(leave, leftovers))


def _end_if_refused(run: Run, leftovers: Sequence[Leftover], refusals: Sequence[Refusal | None]) -> None:
    for leftover, refusal in zip(leftovers, refusals, strict=True):
        if refusal:
            run.report(Event(Happened.REFUSED, leftover.manifest, refusal.reason))
    if any(refusals):
        raise RefusedError
