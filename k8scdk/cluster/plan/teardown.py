"""Making the plan of `destroy`: that of pruning an empty app, with the StatefulSets' claims, and a wait at the end."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

import attrs

from k8scdk.base.data import Manifest
from k8scdk.base.identity import ObjectId, object_id, title
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import is_namespace, is_terminating, uid
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.lock import check_unlocked
from k8scdk.cluster.ownership.owner import Owner
from k8scdk.cluster.plan.changes import leftovers_of
from k8scdk.cluster.plan.claims import claims_of, with_claims
from k8scdk.cluster.plan.contents import collateral
from k8scdk.cluster.plan.items import Proposal
from k8scdk.cluster.plan.planner import plan_from, undeletable_among
from k8scdk.cluster.plan.pruning import Leftover, Leftovers, why_kept
from k8scdk.cluster.plan.steps import AwaitGone, Delete, Options, Plan, Step
from k8scdk.cluster.plan.survey import Survey, survey
from k8scdk.kube.diff.effects import data_lost_with
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.pod_references import pod_references
from k8scdk.kube.schema.pods import find_pods
from k8scdk.kube.schema.read.crd import defined_kind, is_crd

HOLDS_INVENTORY = "it holds the inventory, which still lists other objects"

_BUILT_IN = Schemas()


def plan_destroy(client: Client, owner: Owner, origin: str, options: Options) -> Plan:
    """Work out how to delete all that an inventory lists, by reads and dry runs."""
    found = survey(client, Proposal(objects=(), schemas=_BUILT_IN, owner=owner))
    assert found.inventory
    check_unlocked(found.inventory, client.session.now())
    home = next(iter([*found.inventory.homes(), *found.inventory.copies]), found.inventory.default_namespace)
    leftovers = _sorted_out(client, owner, found, delete_data=options.delete_data)
    if leftovers.blocked or found.inventory.with_other_runs(home, ()):
        last = [one._replace(reason=HOLDS_INVENTORY) for one in leftovers.deletable if _is_home(one, home)]
        rest = [one for one in leftovers.deletable if not _is_home(one, home)]
        leftovers = attrs.evolve(leftovers, deletable=rest, blocked=[*leftovers.blocked, *last])
    if leftovers.blocked:
        # A later run must know what is kept, or it would take that for a stranger's object in its Namespace.
        kept = [leftover.entry for leftover in leftovers.given_up]
        found = attrs.evolve(found, kept_entries=kept, stale=[pair for pair in found.stale if pair[0] not in kept])
    options = attrs.evolve(options, prune=True, allow_empty=True)
    plan = plan_from(found, leftovers, undeletable_among(client, leftovers.deletable), home, origin, options)
    ending = [Leftover(entry, live) for entry, live in found.stale if isinstance(live, dict) and is_terminating(live)]
    return attrs.evolve(plan, steps=tuple(_to_the_end(plan, ending)))


def _sorted_out(client: Client, owner: Owner, found: Survey, *, delete_data: bool) -> Leftovers:
    """Decide as pruning does. Then add the claims or hold the data back, spare what is in use, and decide again."""
    first = leftovers_of(client, found)
    stale = found.stale
    held: dict[ObjectId, str] = {}
    for entry, live, _ in first.deletable:
        if data_lost_with(live) and not delete_data:
            held[entry.key] = "that would delete data; add --delete-data if that is meant"
        elif isinstance(claims := claims_of(client, live), Refusal):
            held[entry.key] = claims.reason
        else:
            stale = with_claims(stale, claims)
    ours = [*first.deletable, *first.blocked]
    held = _used_by([one.manifest for one in ours if one.entry.key in held], ours, "stays") | held
    for_kept = _used_by([one.manifest for one in first.given_up if why_kept(one.manifest)], ours, "is kept")
    # Pruning leaves alone an object that comes with a refusal, and all that it depends on.
    stale = [(entry, Refusal(held[entry.key]) if entry.key in held else live) for entry, live in stale]
    second = leftovers_of(client, attrs.evolve(found, stale=[pair for pair in stale if pair[0].key not in for_kept]))
    spared = [one._replace(reason=for_kept[one.entry.key]) for one in ours if one.entry.key in for_kept]
    return _with_holders_kept(client, owner, attrs.evolve(second, given_up=[*second.given_up, *spared]), for_kept)


def _used_by(workloads: Sequence[Manifest], leftovers: Sequence[Leftover], fate: str) -> dict[ObjectId, str]:
    """Return a reason to stay for each leftover that the pods of some workloads need in order to start."""
    users = {
        (reference.kind, namespace, reference.name): workload
        for workload in workloads
        for pod in find_pods(workload, _BUILT_IN.kind_of(workload))
        for reference in pod_references(pod.spec)
        for namespace in (object_id(workload).namespace, "")
    }
    keys = (leftover.entry.key for leftover in leftovers)
    return {key: f"{title(users[key[1:]])} {fate}, and uses it" for key in keys if key[1:] in users}


def _with_holders_kept(client: Client, owner: Owner, leftovers: Leftovers, used: Collection[ObjectId]) -> Leftovers:
    """Count a Namespace or a CRD as kept if nothing but kept objects stands in the way of deleting it."""
    kept = set(used)
    for entry, live, _ in leftovers.given_up:
        if why_kept(live):
            claims = claims_of(client, live)
            kept |= {entry.key, *(() if isinstance(claims, Refusal) else (claim.key for claim, _ in claims))}
    ignored = kept | {leftover.entry.key for leftover in leftovers.deletable}
    holders = [
        leftover._replace(reason="it holds what is kept")
        for leftover in leftovers.blocked
        if _holds_any(leftover.manifest, kept) and not collateral(client, owner, leftover.manifest, ignored)
    ]
    blocked = [one for one in leftovers.blocked if one.entry not in [holder.entry for holder in holders]]
    return attrs.evolve(leftovers, given_up=[*leftovers.given_up, *holders], blocked=blocked)


def _holds_any(live: Manifest, keys: Collection[ObjectId]) -> bool:
    if is_crd(live) and uid(live):
        return any(key[:2] == defined_kind(live) for key in keys)
    return is_namespace(live) and any(key.namespace == object_id(live).name for key in keys)


def _is_home(leftover: Leftover, home: str) -> bool:
    return is_namespace(leftover.manifest) and leftover.entry.name == home


def _to_the_end(plan: Plan, ending: Sequence[Leftover]) -> Iterator[Step]:
    """Keep each entry until its object has gone. The Namespace that holds the inventory goes after all else."""
    last = [leftover for leftover in plan.to_delete if _is_home(leftover, plan.home)]
    awaited = [leftover for leftover in (*plan.to_delete, *ending) if leftover not in last]
    for step in plan.steps:
        if step is plan.steps[-1] and awaited and not plan.options.no_wait:
            yield AwaitGone(awaited)
        if isinstance(step, Delete):
            yield Delete([leftover for leftover in step.leftovers if leftover not in last])
        elif not isinstance(step, AwaitGone):
            yield step
    if last:
        yield Delete(last, takes_inventory=True)
        yield from () if plan.options.no_wait else [AwaitGone(last)]
