"""Making the plan of `apply`. `plan_apply` asks the cluster, and `plan_from` needs no server."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import ObjectId
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.discovery import Resource
from k8scdk.cluster.client.live import is_established, is_job, is_namespace, is_terminating, reference, uid
from k8scdk.cluster.client.session import in_parallel
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.entries import Entry
from k8scdk.cluster.ownership.inventory import Inventory
from k8scdk.cluster.ownership.ledger import refusal_to_write
from k8scdk.cluster.ownership.lock import check_unlocked
from k8scdk.cluster.ownership.managers import PROJECT_PREFIX, fields_of, managers_of, other_deployers
from k8scdk.cluster.plan import consent
from k8scdk.cluster.plan.adoption import ended_releases, ending
from k8scdk.cluster.plan.changes import changes_of, leftovers_of, removals_of
from k8scdk.cluster.plan.health import State, has_failed, has_succeeded, health
from k8scdk.cluster.plan.hooks import hook_entry, hook_runs, is_hook
from k8scdk.cluster.plan.items import Item, Proposal
from k8scdk.cluster.plan.jobs import job_entry, with_jobs_judged
from k8scdk.cluster.plan.methods import own_method
from k8scdk.cluster.plan.notes import adoption_notes
from k8scdk.cluster.plan.only import limited_to
from k8scdk.cluster.plan.order import delete_waves
from k8scdk.cluster.plan.outcomes import with_outcomes
from k8scdk.cluster.plan.pruning import Leftover, Leftovers
from k8scdk.cluster.plan.refusals import repeated_items
from k8scdk.cluster.plan.steps import (
    Apply,
    AwaitCrds,
    AwaitFinalizers,
    AwaitGone,
    Delete,
    EndRelease,
    Leave,
    Lock,
    Options,
    Plan,
    Record,
    Rollout,
    Step,
)
from k8scdk.cluster.plan.successors import with_room
from k8scdk.cluster.plan.survey import Survey, survey
from k8scdk.cluster.plan.webhooks import backends
from k8scdk.errors import K8sCdkError, did_you_mean, warn
from k8scdk.kube.schema.read.crd import is_crd


def plan_apply(client: Client, proposal: Proposal, origin: str, options: Options) -> Plan:
    """Work out what `apply` would do, by reads and dry runs. `origin` is where the project comes from."""
    found = survey(client, proposal)
    assert found.inventory
    inventory, manager = found.inventory, found.inventory.owner.manager
    check_unlocked(inventory, client.session.now())
    if not options.same_project and (objection := next(consent.namesakes(inventory, origin, found.items), None)):
        raise K8sCdkError(f"nothing was applied, since {objection}")
    _warn_of_idle_adoptions(found, manager, options)
    counts = Counter(item.key for item in found.items)
    found = attrs.evolve(
        found, items=[attrs.evolve(item, refusal=_refusal(client, proposal, item, counts)) for item in found.items]
    )
    found = with_jobs_judged(client, limited_to(found, options.only), options)
    found = with_outcomes(
        client, found, lambda live: own_method(live, manager, options.adopt, force=options.force_conflicts), options
    )
    leftovers = leftovers_of(client, found)
    found = attrs.evolve(found, items=with_room(found.items, leftovers.deletable, prune=options.prune))
    undeletable = undeletable_among(client, leftovers.deletable if options.prune else ())
    ended = list(ended_releases(client, found)) if "helm" in options.adopt else []
    return plan_from(found, leftovers, undeletable, _home(client, found, inventory, leftovers), origin, options, ended)


def undeletable_among(client: Client, doomed: Sequence[Leftover]) -> dict[ObjectId, Refusal]:
    """Return the refusals that a dry run of some deletions gives."""
    answers = zip(doomed, in_parallel(lambda one: client.delete(one.manifest, dry_run=True), doomed), strict=True)
    return {leftover.entry.key: answer for leftover, answer in answers if isinstance(answer, Refusal)}


def plan_from(
    found: Survey,
    leftovers: Leftovers,
    undeletable: Mapping[ObjectId, Refusal],
    home: str,
    origin: str,
    options: Options,
    ended: Sequence[EndRelease] = (),
) -> Plan:
    """Turn what the cluster has answered into a plan. The survey's items have been tried out."""
    assert found.inventory
    items = [attrs.evolve(item, notes=(*item.notes, *adoption_notes(item))) for item in found.items]
    removals = removals_of(leftovers.deletable if options.prune else (), undeletable)
    changes = [*changes_of(found.proposal, items, removals, is_validated=True), *map(ending, ended)]
    objections = tuple(consent.objections(changes, [*items, *found.left_alone], leftovers, options))
    steps = () if objections else _steps(found, leftovers, home, origin, options, ended)
    return Plan(
        options=options,
        inventory=found.inventory,
        history=found.history,
        home=home,
        origin=origin,
        objects=found.proposal.objects,
        uses_default_namespace=any(item.by_context for item in (*items, *found.left_alone)),
        changes=tuple(changes),
        leftovers=leftovers,
        objections=objections,
        steps=steps,
    )


def _steps(
    found: Survey, leftovers: Leftovers, home: str, origin: str, options: Options, ended: Sequence[EndRelease]
) -> tuple[Step, ...]:
    assert found.inventory
    inventory, recorded, pruned = found.inventory, found.recorded, leftovers if options.prune else None
    entries = [*(_entry(item, recorded.get(item.key)) for item in found.items), *found.kept_entries]
    # The claims are recorded before their StatefulSet goes, after which nothing else would lead to them.
    claims = [leftover for leftover in leftovers.deletable if pruned and leftover.entry.claim_uid]
    stale = dict.fromkeys([*(claim.entry for claim in claims), *(entry for entry, _ in found.stale)])
    everything = [*entries, *(entry.as_dropped() for entry in stale)]
    pending = [item for item in found.items if not item.is_up_to_date]
    # Nothing is written before the inventory, but the new Namespace that is to hold it.
    first = [item for item in pending if is_namespace(item.manifest) and not item.live and item.key.name == home]
    work = [*_writes(found, [item for item in pending if item not in first], options), *ended]
    if pruned and found.stale:
        work += _deletions(pruned, inventory.owner.manager)
        if claims and not options.no_wait:
            work.append(AwaitGone([*claims, *(one for one in pruned.deletable if is_namespace(one.manifest))]))
        staying = [leftover.entry.as_dropped() for leftover in (*pruned.deletable, *pruned.blocked, *pruned.finalizing)]
        if pruned.deletable or pruned.finalizing or len(staying) < len(found.stale):
            work.append(Record((*entries, *reversed(staying))))
    is_recorded = inventory.holds(home, origin, everything)
    if is_recorded and not (first or work):
        return ()
    return (*([Apply(first)] if first else []), Lock(), *([] if is_recorded else [Record(everything)]), *work)


def _writes(found: Survey, pending: Sequence[Item], options: Options) -> Iterator[Step]:
    items = found.items
    holders = [item for item in pending if is_namespace(item.manifest) or is_crd(item.manifest)]
    if holders:
        yield Apply(holders)
    # An earlier run may have ended before it saw a CRD established.
    crds = [one.manifest for one in items if is_crd(one.manifest) and (one in holders or not is_established(one.live))]
    if crds:
        yield AwaitCrds(crds)
    is_patient = bool(crds) or any(item.missing or item.key.kind == "ResourceQuota" for item in pending)
    rest, awaited = [item for item in pending if item not in holders], [*items, *found.prerequisites]
    is_unready = any(item.live and health(item.live).state is not State.READY for item in awaited)
    if rest or (is_unready and not options.no_wait):
        yield Rollout(awaited, rest, list(hook_runs(rest)), backends(items), is_patient)


def _deletions(leftovers: Leftovers, manager: str) -> Iterator[Step]:
    waves = delete_waves([*leftovers.deletable, *leftovers.finalizing])
    for wave in waves:
        if doomed := [leftover for leftover in wave if not is_terminating(leftover.manifest)]:
            yield Delete(doomed)
        if wave is not waves[-1]:
            yield AwaitFinalizers(wave)
    if shared := [leftover for leftover in leftovers.given_up if _is_shared_by_projects(leftover.manifest, manager)]:
        yield Leave(shared)


def _is_shared_by_projects(live: Manifest, manager: str) -> bool:
    others = other_deployers(live, manager)
    return bool(fields_of(live, manager) and others) and all(name.startswith(PROJECT_PREFIX) for name in others)


def _entry(item: Item, earlier: Entry | None) -> Entry:
    if item.due:
        return hook_entry(item)
    return job_entry(item, earlier) if is_job(item.manifest) else item.entry


def _refusal(client: Client, proposal: Proposal, item: Item, counts: Mapping[ObjectId, int]) -> Refusal | None:
    """Say why an object cannot be applied, where no dry run would."""
    if not dig(item.manifest, "metadata", "name"):
        return Refusal("apply needs metadata.name, since it could not find it again by generateName")
    if counts[item.key] > 1:
        return Refusal("the app has this object more than once; keep one, or give them different names")
    if item.missing and not item.missing.is_in_app:
        return Refusal(f"{item.missing.problem}; {item.missing.remedy}")
    if item.live and is_terminating(item.live) and not (is_hook(item.manifest) or _is_finished(item.live)):
        return Refusal("it is being deleted, and would be gone soon after; apply again once it is gone")
    owners = dig(item.manifest, "metadata", "ownerReferences")
    if owners and all(_is_gone(client, owner, item.key.namespace) for owner in owners):
        problem = "the cluster has no owner with the uid in metadata.ownerReferences, and would delete it at once"
        return Refusal(f"{problem}; remove that field")
    kind = item.missing and proposal.schemas.kind_of(item.manifest)
    if kind and (repeat := next(repeated_items(item.manifest, kind.schema), None)):
        return Refusal(f"{repeat}, which a server-side apply refuses; keep one of the two")
    return item.refusal


def _is_finished(live: Manifest) -> bool:
    """A Job that its time to live is removing may be done, or may be about to run again."""
    return is_job(live) and (has_succeeded(live) or has_failed(live))


def _is_gone(client: Client, owner: Manifest, namespace: str) -> bool:
    api_version, kind, name = (str(dig(owner, field)) for field in ("apiVersion", "kind", "name"))
    if not isinstance(client.kinds.any_version(api_version, kind), Resource):
        return False  # The garbage collector leaves an object alone until it can look its owner up.
    live = client.get(reference(api_version, kind, namespace, name))
    return not isinstance(live, Refusal) and uid(live) != dig(owner, "uid")


def _warn_of_idle_adoptions(found: Survey, manager: str, options: Options) -> None:
    managers = {one.name for item in found.items for one in managers_of(item.live)} if options.adopt else set()
    for name in sorted(set(options.adopt) - managers):
        hint = did_you_mean(name, managers - {manager}, "leave it out")
        warn(f"--adopt does nothing, since none of the app's objects has the field manager {name!r}; {hint}")


def _home(client: Client, found: Survey, inventory: Inventory, leftovers: Leftovers) -> str:
    """Choose the namespace for the inventory: one that has it already, or else the first in which it can be written."""
    default = inventory.default_namespace
    doomed = {leftover.entry.name for leftover in leftovers.deletable if is_namespace(leftover.manifest)}
    fallbacks = [name for name in dict.fromkeys([*inventory.copies, default, "default"]) if name not in doomed]
    choices = sorted(found.namespaces or fallbacks, key=lambda name: (name not in inventory.copies, name != default))
    if any(item.refusal for item in found.items):
        return choices[0]
    reasons = []
    for namespace in choices:
        if namespace in found.absent_namespaces or not (refusal := refusal_to_write(client, inventory, namespace)):
            return namespace
        reasons.append(refusal.reason)
    advice = "apply needs to get, create and patch ConfigMaps in one of the app's namespaces"
    raise K8sCdkError(f"the inventory cannot be written: {reasons[0]}; {advice}")
