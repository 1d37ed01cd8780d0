"""Carrying out a plan. After any step the inventory lists whatever may exist, so a second run finishes the job."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.cluster.items import Item
from k8scdk.cluster.kubectl import DELETE, REPLACE, Ledger, Refusal, WriteError, name_only, server_side_apply
from k8scdk.cluster.managers import PROJECT_PREFIX, fields_of, handed_over, other_deployers, without_manager
from k8scdk.cluster.plan import ApplyPlan
from k8scdk.cluster.reading import Reader, crd_condition, is_established, is_namespace, is_terminating, uid
from k8scdk.errors import K8sCdkError, some_of
from k8scdk.kube.schema.read.crd import defined_kind, is_crd

_MOST_ROUNDS = 8
"""Each level of dependencies takes a kubectl call. Deeper levels share the last call, in order."""

_CRD_SECONDS = 60
_SCHEMA_LAG_SECONDS = 5
"""A CRD says that it is established a moment before every part of the server knows its new schema."""

_EARLY_KINDS = (
    *("ServiceAccount", "Role", "ClusterRole", "PriorityClass", "RuntimeClass", "StorageClass"),
    *("LimitRange", "ResourceQuota", "ConfigMap", "Secret"),
)
"""The server looks these up when it admits other objects, or pods read them as they start."""

_LATE_KINDS = ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "APIService")
"""Until its backend runs, one of these can make the server refuse other objects."""


@attrs.define
class Progress:
    """What has been done so far. It stays true when a failure or Ctrl-C stops the work."""

    applied: Ledger = attrs.Factory(Ledger)
    deleted: Ledger = attrs.Factory(Ledger)
    spared: list[tuple[Manifest, str]] = attrs.Factory(list)
    """Objects that the plan would delete, each with the reason that came up after it was made."""
    lingering: list[Manifest] = attrs.Factory(list)
    """Deleted objects that still exist, until their finalizers have run."""


def carry_out(plan: ApplyPlan, progress: Progress, *, force_conflicts: bool) -> None:
    """Apply the pending objects, and then prune if the plan says so. The first step that fails ends it."""
    kubectl = plan.survey.kubectl
    verb = server_side_apply(plan.owner.manager, force=force_conflicts)

    def send(items: Sequence[Item]) -> None:
        _adopt(plan, items)
        kubectl.write(verb, [item.sent for item in items], progress.applied)

    # Nothing is written before the inventory, but the new Namespace that is to hold it.
    namespaces = [item for item in plan.pending if is_namespace(item.manifest)]
    home = [item for item in namespaces if not item.live and object_id(item.manifest).name == plan.inventory.home]
    send(home)
    plan.inventory.record([*plan.entries, *plan.survey.stale])
    send([item for item in namespaces if item not in home])
    crds = [item for item in plan.pending if is_crd(item.manifest)]
    send(crds)
    _wait_for_crds(plan)
    for items in _rounds(plan.pending):
        _send_after_crds(send, items, {defined_kind(item.manifest) for item in crds})
    if plan.prune and plan.survey.stale:
        _prune(plan, progress)


def _rounds(pending: Sequence[Item]) -> Iterator[list[Item]]:
    """Group the other objects, so that none is sent once something that it depends on has failed."""

    def round_of(item: Item) -> int:
        return min(item.depth, _MOST_ROUNDS - 1)

    def rank(item: Item) -> tuple[int, bool, bool]:
        return item.depth, item.manifest["kind"] not in _EARLY_KINDS, item.manifest["kind"] in _LATE_KINDS

    rest = sorted((item for item in pending if not _holds_others(item.manifest)), key=rank)
    return (list(items) for _, items in groupby(rest, round_of))


def _adopt(plan: ApplyPlan, items: Sequence[Item]) -> None:
    """Make the adopted managers' fields the project's, so that applying changes and removes them as its own."""
    adopting = [item.manifest for item in items if not set(item.method.succeeds).isdisjoint(plan.adopted)]
    if adopting:
        kubectl = plan.survey.kubectl
        found = (one for one in Reader(kubectl).read(adopting).values() if not isinstance(one, Refusal))
        kubectl.write(REPLACE, [handed_over(live, plan.adopted, plan.owner.manager) for live in found])


def _wait_for_crds(plan: ApplyPlan) -> None:
    waiting, deadline = plan.awaited_crds, time.monotonic() + _CRD_SECONDS
    while waiting:
        found = plan.survey.kubectl.get(waiting)[0]
        for live in found:
            if dig(names := crd_condition(live, "NamesAccepted"), "status") == "False":
                problem = f"the CRD {object_id(live).name} clashes with another: {names.get('message')}"
                raise K8sCdkError(f"{problem}; change its names")
        established = {object_id(live) for live in found if is_established(live)}
        waiting = [crd for crd in waiting if object_id(crd) not in established]
        if waiting and time.monotonic() > deadline:
            late = some_of(object_id(crd).name for crd in waiting)
            raise K8sCdkError(f"not established after {_CRD_SECONDS} s: {late}; `kubectl describe crd` says why")
        time.sleep(0.2 if waiting else 0)


def _send_after_crds(
    send: Callable[[Sequence[Item]], None], items: Sequence[Item], changed_kinds: set[tuple[str, str]]
) -> None:
    """Send objects, and send again for a while those whose CRD has only just changed."""
    deadline = time.monotonic() + _SCHEMA_LAG_SECONDS
    while True:
        try:
            return send(items)
        except WriteError as error:
            failed = set(map(object_id, error.failed))
            if not failed or time.monotonic() > deadline or any(key[:2] not in changed_kinds for key in failed):
                raise
        items = [item for item in items if object_id(item.manifest) in failed]
        time.sleep(0.5)


def _prune(plan: ApplyPlan, progress: Progress) -> None:
    """Delete what the plan showed, if it is still the same object and still ours to delete."""
    kubectl, manager = plan.survey.kubectl, plan.owner.manager
    if not plan.inventory.is_current():
        raise K8sCdkError("another apply of this project has changed the inventory meanwhile, so nothing is pruned")
    now = plan.survey.leftovers_now()
    shown = set(map(uid, plan.leftovers.deletable))
    planned = set(map(object_id, plan.leftovers.deletable))
    progress.spared += [(one, reason) for one, reason in (*now.given_up, *now.blocked) if object_id(one) in planned]
    doomed = [one for one in now.deletable if uid(one) in shown]
    # A Namespace or a CRD waits for its contents, or it would take along one whose deletion was refused.
    for _, group in groupby(sorted(doomed, key=_holds_others), _holds_others):
        kubectl.write(DELETE, [*map(name_only, group)], progress.deleted)
    progress.lingering += [one for one in kubectl.get(doomed)[0] if is_terminating(one)]

    # Leaving an object that other projects share lets the last of them prune it.
    shared = [one for one, _ in now.given_up if _is_shared_by_projects(one, manager)]
    kubectl.write(REPLACE, [without_manager(one, manager) for one in shared])
    staying = {object_id(one) for one, _ in now.blocked}
    staying |= {object_id(one) for one in now.deletable if uid(one) not in shown}
    plan.inventory.record([*plan.entries, *(entry for entry in plan.survey.stale if entry.key in staying)])


def _holds_others(manifest: Manifest) -> bool:
    return is_namespace(manifest) or is_crd(manifest)


def _is_shared_by_projects(live: Manifest, manager: str) -> bool:
    others = other_deployers(live, manager)
    return bool(fields_of(live, manager) and others) and all(name.startswith(PROJECT_PREFIX) for name in others)
