"""The deletions that are no pruning: of an object that is made anew, of a hook, and of helm's records."""

from __future__ import annotations

from k8scdk.base.data import Manifest
from k8scdk.base.identity import object_id, title
from k8scdk.cluster.client.live import is_job, is_terminating, uid
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.managers import entries_patch
from k8scdk.cluster.ownership.updates import Method, handed_over
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.steps import EndRelease
from k8scdk.cluster.run.events import Event, Happened, RefusedError
from k8scdk.cluster.run.state import Run
from k8scdk.errors import K8sCdkError


def make_way(run: Run, item: Item) -> Refusal | None:
    """Delete the object that an item replaces. Its claims grow first, so that a refusal loses nothing."""
    if not item.replaces:
        return None
    for patch in item.claims or ():
        if isinstance(answer := run.client.patch(patch, patch, run.manager), Refusal):
            return Refusal(f"the claim {object_id(patch).name} cannot grow: {answer.reason}")
    # Two runs of a Job must not overlap.
    propagation = "Orphan" if item.claims is not None else "Foreground" if is_job(item.replaces) else "Background"
    return _delete(run, item.replaces, propagation)


def remove(run: Run, hook: Item, live: Manifest) -> None:
    """Delete a hook, and wait until it is gone."""
    if refusal := _delete(run, live, "Background"):
        run.report(Event(Happened.REFUSED, hook.manifest, refusal.reason, hook.written.place))
        raise RefusedError


def end_release(run: Run, step: EndRelease) -> None:
    """Take over what is left of a release's hooks, and delete helm's records of it."""
    method = Method(run.manager, succeeds=("helm",))
    for live in run.client.read(step.hooks).values():
        if isinstance(live, dict):
            answer = run.client.patch(live, entries_patch(live, handed_over(live, live, method)), run.manager)
            if isinstance(answer, Refusal):
                raise K8sCdkError(f"the hook {title(live)} cannot be adopted: {answer.reason}")
    for record in step.records:
        if refusal := _delete(run, record, "Background"):
            problem = f"the Helm release {step.name} cannot be ended, so `helm uninstall` would delete its objects"
            raise K8sCdkError(f"{problem}: {refusal.reason}")


def _delete(run: Run, doomed: Manifest, propagation: str) -> Refusal | None:
    """Delete an object, but no later one of its name, and wait until it is gone."""
    for _ in run.attempts(run.plan.options.timeout):
        live = run.client.get(doomed)
        if not isinstance(live, dict) or uid(live) != uid(doomed):
            return live if isinstance(live, Refusal) else None
        if not is_terminating(live):
            answer = run.client.delete(live, propagation=propagation)
            if answer is None or (isinstance(answer, Refusal) and not answer.is_conflict):
                return answer
    return Refusal(f"the old one is still there after {run.plan.options.timeout:g} s; check its finalizers")
