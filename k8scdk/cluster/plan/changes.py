"""The changes that `apply` and `diff --cluster` show."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import attrs

from k8scdk.base.data import Manifest
from k8scdk.base.identity import ObjectId, object_id, title
from k8scdk.base.terminal import one_line
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import is_namespace, is_terminating
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.field_sets import lacking, paths
from k8scdk.cluster.ownership.managers import EXISTED, MARK, fields_of, managers_of
from k8scdk.cluster.plan.claims import claims_of, is_claim_of, with_claims
from k8scdk.cluster.plan.contents import collateral
from k8scdk.cluster.plan.items import Item, Proposal, shown
from k8scdk.cluster.plan.jobs import with_jobs_judged
from k8scdk.cluster.plan.methods import usual_method
from k8scdk.cluster.plan.outcomes import with_outcomes
from k8scdk.cluster.plan.pruning import Leftover, Leftovers, sort_out
from k8scdk.cluster.plan.refusals import with_refusals
from k8scdk.cluster.plan.steps import Options
from k8scdk.cluster.plan.successors import with_room
from k8scdk.cluster.plan.survey import Survey, survey
from k8scdk.errors import some_of, warn
from k8scdk.kube.diff.changes import Note, NoteKind, ObjectChange
from k8scdk.kube.diff.fields import ABSENT, FieldChange
from k8scdk.kube.diff.objects import explain


def compare_with_cluster(client: Client, proposal: Proposal, earlier_output: Sequence[Manifest]) -> list[ObjectChange]:
    """Return the changes if each object were applied as it was before, by whatever tool.

    What the inventory or the earlier output has, and the app does not, counts as removed.
    """
    found = with_jobs_judged(client, survey(client, proposal, earlier_output), Options())
    manager = proposal.owner.manager if proposal.owner else None
    found = with_outcomes(client, found, lambda live: usual_method(live, manager), Options(prune=True))
    leftovers = leftovers_of(client, found)
    items = with_room(found.items, leftovers.deletable, prune=True)
    if unknown := list(filter(_has_unknown_deployer, items)):
        problem = "a field that the app dropped cannot be known, since no record says which fields were deployed"
        warn(one_line(f"{problem}: {some_of(title(item.manifest) for item in unknown)}"))
    removals = removals_of(leftovers.deletable, {})
    removals += [removal(live) for live in found.former if not is_terminating(live)]
    for _, manifest, reason in leftovers.blocked:
        removals.append(removal(manifest, Note(NoteKind.WARNING, f"--prune keeps it: {reason}")))
    return changes_of(proposal, items, removals, is_validated=False)


def leftovers_of(client: Client, found: Survey) -> Leftovers:
    """Decide on the inventory's objects that the app no longer has."""
    if not (owner := found.proposal.owner):
        return Leftovers()
    wanted = [item.live or item.manifest for item in (*found.items, *found.left_alone)]
    sort = partial(sort_out, wanted=wanted, manager=owner.manager, collateral_of=partial(collateral, client, owner))
    leftovers = sort(found.stale)
    # A StatefulSet leaves its claims behind, unless nothing else keeps their Namespace from being pruned.
    blocked = _namespaces(leftovers.blocked)
    listed = (claims_of(client, one.manifest) for one in leftovers.deletable if one.entry.namespace in blocked)
    if claims := [claim for some in listed if not isinstance(some, Refusal) for claim in some]:
        freed = _namespaces(sort(with_claims(found.stale, claims)).deletable)
        return sort(with_claims(found.stale, [(entry, live) for entry, live in claims if entry.namespace in freed]))
    return leftovers


def _namespaces(leftovers: Iterable[Leftover]) -> set[str]:
    return {leftover.entry.name for leftover in leftovers if is_namespace(leftover.manifest)}


def removals_of(doomed: Sequence[Leftover], undeletable: Mapping[ObjectId, Refusal]) -> list[ObjectChange]:
    """Return the changes that delete some objects."""
    claims = [leftover.manifest for leftover in doomed if leftover.entry.claim_uid]

    def note_on(live: Manifest) -> Note | None:
        if refusal := undeletable.get(object_id(live)):
            return Note(NoteKind.REFUSED, refusal.reason)
        takes_claims = any(is_claim_of(live, claim) for claim in claims)
        return Note(NoteKind.DATA, "the StatefulSet's volume claims are deleted too") if takes_claims else None

    return [removal(leftover.manifest, note_on(leftover.manifest)) for leftover in doomed]


def removal(live: Manifest, note: Note | None = None) -> ObjectChange:
    """Return the change that deletes an object."""
    return ObjectChange(shown(live), None, notes=(note,) if note else ())


def changes_of(
    proposal: Proposal, items: Sequence[Item], removals: Iterable[ObjectChange], *, is_validated: bool
) -> list[ObjectChange]:
    """Return all changes. An object without a dry run is judged offline, unless it is new and `is_validated`."""
    pairs = [item.pair() for item in items]
    untried = (pair for pair, item in zip(pairs, items, strict=True) if not (item.result or item.refusal))
    judged = {id(pair) for pair in untried if pair.old or not is_validated}
    pairs = with_refusals(pairs, lambda pair: id(pair) in judged, proposal.schemas, proposal.kube_version)
    refused = {item.key: item for item in items if item.refusal and item.live}
    changes = explain([*pairs, *removals], proposal.schemas)
    return [_as_refused(change, refused.get(object_id(change.manifest))) for change in changes]


def _as_refused(change: ObjectChange, item: Item | None) -> ObjectChange:
    """Show as removed only what the project had set. With no dry run, defaults and others' fields look removed."""
    if not item:
        return change
    held = [path for path in paths(fields_of(item.live, item.method.manager)) if not (MARK in path or EXISTED in path)]

    def is_real(field: FieldChange) -> bool:
        inside = (f"{field.path}.", f"{field.path}[")
        return field.new is not ABSENT or any(path == field.path or path.startswith(inside) for path in held)

    return attrs.evolve(change, fields=tuple(filter(is_real, change.fields)))


def _has_unknown_deployer(item: Item) -> bool:
    """Tell whether some program made an object, and it holds fields that the app does not set."""
    managers = managers_of(item.live)
    if item.method.is_own or not item.result or any(one.is_deployer or one.is_server_side for one in managers):
        return False
    return any(one.holds_content and lacking(one.fields, item.sent) for one in managers)
