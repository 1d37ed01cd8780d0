"""What applying the app would do to a cluster. Nothing here changes the cluster."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.cluster.inventory import Entry, Inventory, Owner
from k8scdk.cluster.items import Item, own_method, shown, usual_method
from k8scdk.cluster.kubectl import DELETE, Kubectl, Refusal, name_only
from k8scdk.cluster.managers import managers_of
from k8scdk.cluster.preview import adoption_notes
from k8scdk.cluster.pruning import Leftovers
from k8scdk.cluster.reading import is_established, is_namespace, is_terminating
from k8scdk.cluster.survey import Proposal, Survey
from k8scdk.errors import did_you_mean, some_of, warn
from k8scdk.kube.diff.changes import Note, NoteKind, ObjectChange
from k8scdk.kube.schema.read.crd import is_crd


def compare_with_cluster(kubectl: Kubectl, proposal: Proposal, written: Sequence[Manifest]) -> list[ObjectChange]:
    """Return the changes if each object were applied as it was before, by whatever tool.

    `written` are the objects in the output folder. Those that the app no longer has count as removed, as do the
    inventory's.
    """
    survey = Survey(kubectl, proposal, written)
    survey.try_out(lambda live: usual_method(live, proposal.owner.manager if proposal.owner else None))
    leftovers = survey.leftovers()
    removals = [_removal(one) for one in (*leftovers.deletable, *survey.written_leftovers())]
    removals += [_removal(one, Note(NoteKind.WARNING, f"--prune keeps it: {why}")) for one, why in leftovers.blocked]
    return survey.changes(removals, is_validated=False)


def _removal(live: Manifest, note: Note | None = None) -> ObjectChange:
    return ObjectChange(shown(live), None, notes=(note,) if note else ())


@attrs.frozen
class ApplyPlan:
    """All that `apply` is going to do."""

    survey: Survey
    owner: Owner
    inventory: Inventory
    changes: list[ObjectChange]
    """What the user is shown. Removals are among them only when pruning."""
    pending: list[Item]
    """The objects to send, in the app's order."""
    entries: list[Entry]
    """The inventory's entries for the app's objects."""
    leftovers: Leftovers
    prune: bool
    adopted: Collection[str]
    """The field managers whose fields the project takes over."""

    @property
    def awaited_crds(self) -> list[Manifest]:
        """The CRDs to send, and those that an earlier run did not see established."""
        crds = (item for item in self.survey.items if is_crd(item.manifest))
        return [item.manifest for item in crds if not (item.is_up_to_date and is_established(item.live))]

    @property
    def has_work(self) -> bool:
        """False if the cluster and its inventory are as they should be."""
        is_recorded = not self.inventory.differs([*self.entries, *self.survey.stale])
        is_pruned = not self.prune or len(self.survey.stale) == len(self.leftovers.blocked)
        return bool(self.pending or self.awaited_crds) or not (is_recorded and is_pruned)


def plan_apply(kubectl: Kubectl, proposal: Proposal, *, prune: bool, adopted: Collection[str]) -> ApplyPlan:
    """Work out what `apply` would do. `adopted` names the field managers whose fields the project is to take over."""
    survey, owner = Survey(kubectl, proposal), proposal.owner
    inventory = survey.inventory
    assert owner and inventory
    _refuse_what_cannot_be_applied(survey)
    _warn_of_likely_mistakes(survey, owner, inventory, adopted)
    survey.try_out(lambda live: own_method(live, owner.manager, adopted), adopted)
    for item in survey.items:
        item.notes += adoption_notes(item)
    leftovers = survey.leftovers()
    doomed = leftovers.deletable if prune else []
    verdicts = zip(doomed, kubectl.verdicts(DELETE, [*map(name_only, doomed)]), strict=True)
    removals = [_removal(one, Note(NoteKind.REFUSED, refusal.reason) if refusal else None) for one, refusal in verdicts]
    changes = survey.changes(removals, is_validated=True)

    entries = [*map(_entry, survey.items)]
    if not any(item.refusal for item in survey.items):
        inventory.settle(_homes(survey, inventory, leftovers), [*entries, *survey.stale], survey.absent)
    pending = [item for item in survey.items if not item.is_up_to_date]
    return ApplyPlan(survey, owner, inventory, changes, pending, entries, leftovers, prune, adopted)


def _refuse_what_cannot_be_applied(survey: Survey) -> None:
    counts = Counter(object_id(item.manifest) for item in survey.items)
    for item in survey.items:
        lack = survey.lacks(item)
        if not dig(item.manifest, "metadata", "name"):
            item.refusal = Refusal("apply needs metadata.name, since it could not find it again by generateName")
        elif counts[object_id(item.manifest)] > 1:
            item.refusal = Refusal("the app has this object more than once; keep one, or give them different names")
        elif lack and not lack.is_in_app:
            item.refusal = Refusal(f"{lack.problem}; {lack.remedy}")
        elif item.live and is_terminating(item.live):
            item.refusal = Refusal("it is being deleted, and would be gone soon after; apply again once it is gone")


def _warn_of_likely_mistakes(survey: Survey, owner: Owner, inventory: Inventory, adopted: Collection[str]) -> None:
    managers = {one.name for item in survey.items for one in managers_of(item.live)} if adopted else set()
    for name in sorted(set(adopted) - managers):
        hint = did_you_mean(name, managers - {owner.manager}, "leave it out")
        warn(f"--adopt does nothing, since none of the app's objects has the field manager {name!r}; {hint}")
    is_elsewhere = survey.namespaces and set(inventory.namespaces).isdisjoint(survey.namespaces)
    if is_elsewhere and len(inventory.entries()) == len(survey.stale) > 0:
        problem = f"the app has nothing of what {owner} applied, as recorded in {some_of(inventory.namespaces)}"
        warn(f"{problem}; if another project is also named {owner.project!r}, rename one before you apply")


def _entry(item: Item) -> Entry:
    _, kind, namespace, name = object_id(item.manifest)
    return Entry(item.manifest["apiVersion"], kind, namespace, name, item.by_context)


def _homes(survey: Survey, inventory: Inventory, leftovers: Leftovers) -> list[str]:
    """Return the namespaces in which the inventory may be kept, the best first."""
    default = survey.kubectl.connection.namespace
    if survey.namespaces:
        return sorted(survey.namespaces, key=lambda namespace: namespace != default)
    doomed = {object_id(one).name for one in leftovers.deletable if is_namespace(one)}
    return [one for one in dict.fromkeys([*inventory.namespaces, default, "default"]) if one not in doomed]
