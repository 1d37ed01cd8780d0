"""Which of the objects that the app no longer has may be deleted. Any doubt keeps an object."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

import attrs

from k8scdk.base.annotations import KEEP, RESOURCE_POLICY
from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import ObjectId, object_id, title
from k8scdk.cluster.client.live import is_namespace, is_terminating, uid
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.entries import Entry
from k8scdk.cluster.ownership.managers import existed_before, fields_of, managers_of, other_deployers
from k8scdk.cluster.plan.claims import is_claim_of
from k8scdk.errors import some_of
from k8scdk.kube.schema.read.crd import defined_kind, is_crd

REMADE = "someone else has made or replaced it"

_KEEP_MARKS = {
    KEEP: {"true"},
    RESOURCE_POLICY: {"keep"},
    "argocd.argoproj.io/sync-options": {"prune=false", "prune=confirm", "delete=false", "delete=confirm"},
    "kustomize.toolkit.fluxcd.io/prune": {"disabled"},
    "kustomize.toolkit.fluxcd.io/reconcile": {"disabled"},
    "kapp.k14s.io/delete-strategy": {"orphan"},
    "cli-utils.sigs.k8s.io/on-remove": {"keep"},
    "client.lifecycle.config.k8s.io/deletion": {"detach"},
}
"""By annotation or label: the values, in lower case, with which Helm, Argo CD, Flux, kapp or kpt keeps an object."""

_CONTROL_PLANE_FINALIZERS = (
    *("kubernetes.io/", "service.kubernetes.io/", "batch.kubernetes.io/", "customresourcecleanup.apiextensions.k8s.io"),
    *("foregroundDeletion", "orphan"),
)


class Leftover(NamedTuple):
    """A recorded object that the app no longer has."""

    entry: Entry
    manifest: Manifest
    """The live object, or just a reference if it cannot be read."""
    reason: str = ""
    """Why it is not deleted."""


@attrs.frozen
class Leftovers:
    """The recorded objects that the app no longer has, the last applied first, but for those that are gone."""

    deletable: Sequence[Leftover] = ()
    given_up: Sequence[Leftover] = ()
    """Those that are not this project's alone, or are marked to be kept. Pruning drops them from the inventory."""
    blocked: Sequence[Leftover] = ()
    """Those that cannot be deleted yet. They stay in the inventory."""
    finalizing: Sequence[Leftover] = ()
    """Those that an earlier run deleted, and that still wait for their operator."""


def sort_out(
    stale: Sequence[tuple[Entry, Manifest | Refusal | None]],
    wanted: Sequence[Manifest],
    manager: str,
    collateral_of: Callable[[Manifest, Collection[ObjectId]], str | None],
) -> Leftovers:
    """Decide on each entry, given with its live object.

    `wanted` has the app's objects, live where they exist. `collateral_of` is `contents.collateral`, with its cluster.
    """
    # Two groups can serve one object, as with Events.
    wanted_uids = set(map(uid, wanted))
    dependents: dict[str | None, list[Manifest]] = {}
    for manifest in wanted:
        for reference in dig(manifest, "metadata", "ownerReferences") or ():
            dependents.setdefault(dig(reference, "uid"), []).append(manifest)
    candidates, given_up, blocked, finalizing = [], [], [], []
    for entry, live in reversed(stale):
        if isinstance(live, Refusal):
            blocked.append(Leftover(entry, entry.manifest, live.reason))
        elif (
            not live or uid(live) in wanted_uids or (entry.claim_uid and any(is_claim_of(one, live) for one in wanted))
        ):
            continue
        elif is_terminating(live):
            finalizing += [Leftover(entry, live)] if awaited_finalizers(live) else []
        elif reason := why_given_up(entry, live, manager):
            given_up.append(Leftover(entry, live, reason))
        elif reason := also_deletes(dependents.get(uid(live)) or _held_by(live, wanted)):
            # The garbage collector deletes whatever a deleted object owned.
            blocked.append(Leftover(entry, live, reason))
        else:
            candidates.append(Leftover(entry, live))
    candidates, needed = _apart_from_needed(candidates, blocked)
    going = {leftover.entry.key for leftover in candidates}
    judged = [leftover._replace(reason=collateral_of(leftover.manifest, going) or "") for leftover in candidates]
    blocked += [*needed, *(leftover for leftover in judged if leftover.reason)]
    return Leftovers([leftover for leftover in judged if not leftover.reason], given_up, blocked, finalizing)


def _apart_from_needed(candidates: list[Leftover], blocked: list[Leftover]) -> tuple[list[Leftover], list[Leftover]]:
    """Hold back what a blocked object depends on, such as the operator that a later deletion will need."""
    needed: list[Leftover] = []
    while blocked:
        users = {path: leftover for leftover in blocked for path in leftover.entry.needs}
        reasons = [
            next((f"{title(users[path].manifest)} depends on it" for path in one.entry.scopes if path in users), "")
            for one in candidates
        ]
        blocked = [one._replace(reason=reason) for one, reason in zip(candidates, reasons, strict=True) if reason]
        candidates = [one for one, reason in zip(candidates, reasons, strict=True) if not reason]
        needed += blocked
    return candidates, needed


def _held_by(live: Manifest, wanted: Sequence[Manifest]) -> list[Manifest]:
    """Return the app's objects that are in a Namespace, or of a CRD's kind."""
    if is_crd(live):
        return [manifest for manifest in wanted if object_id(manifest)[:2] == defined_kind(live)]
    name = object_id(live).name
    return [manifest for manifest in wanted if object_id(manifest).namespace == name] if is_namespace(live) else []


def why_given_up(entry: Entry, live: Manifest, manager: str) -> str | None:
    """Say why a recorded object must not be deleted. A StatefulSet's claim has no fields of the project's to go by."""
    if not entry.claim_uid:
        return why_not_ours(live, manager)
    if uid(live) != entry.claim_uid:
        return REMADE
    others = other_deployers(live, manager)
    return f"{some_of(others)} manages it" if others else why_kept(live)


def why_not_ours(live: Manifest, manager: str) -> str | None:
    """Say why a project must not delete an object that it once applied, going by that object alone."""
    ours = fields_of(live, manager)
    if others := other_deployers(live, manager):
        return f"{some_of(others)} also manages it" if ours else f"{some_of(others)} has taken it over"
    if not ours:
        return REMADE
    if existed_before(live):
        return "it was there before this project applied it"
    if reason := why_kept(live):
        return reason
    for reference in dig(live, "metadata", "ownerReferences") or ():
        if reference.get("controller") and not dig(ours, "f:metadata", "f:ownerReferences"):
            return f"{reference['kind']} {reference['name']} has taken it over"
    # A service account's token and pull secrets are made for it, and must go with it.
    writers = [one.name for one in managers_of(live) if one.holds_content and one.name != "kube-controller-manager"]
    if writers and manager not in writers and live["kind"] != "ServiceAccount":
        return f"all that it holds is from {some_of(writers)}"
    return None


def why_kept(live: Manifest) -> str | None:
    """Name the mark that says to keep an object, if it has one."""
    for field in ("annotation", "label"):
        for key, text in (dig(live, "metadata", f"{field}s") or {}).items():
            if key in _KEEP_MARKS and _KEEP_MARKS[key] & {word.strip() for word in text.lower().split(",")}:
                return f"its {field} {key} says to keep it"
    return None


def awaited_finalizers(live: Manifest) -> list[str]:
    """Return the finalizers that some operator must run, which may be among the objects to delete."""
    names = dig(live, "metadata", "finalizers") or ()
    return [name for name in names if not name.startswith(_CONTROL_PLANE_FINALIZERS)]


def also_deletes(others: Iterable[Manifest]) -> str | None:
    """Give the reason for keeping an object that would take others with it, if there are any."""
    titles = dict.fromkeys(map(title, others))
    return f"deleting it would also delete {some_of(titles, 3)}" if titles else None
