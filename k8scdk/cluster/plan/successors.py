"""An object that can be made only once a pruned one has given up its node port, its address or its share of a quota."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import title
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.pruning import Leftover
from k8scdk.errors import some_of
from k8scdk.kube.diff.changes import Note, NoteKind

_ALLOCATED_FIELDS = ("nodePort", "healthCheckNodePort", "clusterIP", "clusterIPs")


def lacks_room(refusal: Refusal) -> bool:
    """Tell whether a refusal may be due to what another object takes up."""
    return refusal.exceeds_quota or any(field.endswith(_ALLOCATED_FIELDS) for field in refusal.fields)


def takes_room(live: Manifest, wanted: Manifest, refusal: Refusal) -> bool:
    """Tell whether a refusal may be due to the very object that the refused one is to replace."""
    return refusal.exceeds_quota or (lacks_room(refusal) and bool(_allocations(wanted) & _allocations(live)))


def predecessors(wanted: Manifest, refusal: Refusal, doomed: Sequence[Leftover]) -> list[Leftover]:
    """Return the objects whose deletion may make room for one that was refused."""
    if not refusal.exceeds_quota:
        return _holders(wanted, doomed)
    place = wanted["kind"], dig(wanted, "metadata", "namespace")
    return [leftover for leftover in doomed if (leftover.entry.kind, leftover.entry.namespace) == place]


def with_room(items: Sequence[Item], deletable: Sequence[Leftover], *, prune: bool) -> list[Item]:
    """Note on each successor which object must go first. Without `prune` none does, so it is refused."""
    over_quota = Counter(item.key[:3] for item in items if item.refusal and item.refusal.exceeds_quota)

    def judged(item: Item) -> Item:
        if item.refusal and not lacks_room(item.refusal):
            return item
        earlier = predecessors(item.manifest, item.refusal or Refusal(""), deletable)
        is_quota = bool(item.refusal and item.refusal.exceeds_quota)
        if not earlier or (is_quota and len(earlier) < over_quota[item.key[:3]]):
            return item
        names = some_of((title(leftover.manifest) for leftover in earlier), 3)
        need = f"it needs the {'quota' if is_quota else 'node port or address'} that {names} holds"
        if not prune:
            return attrs.evolve(item, refusal=Refusal(f"{need}; add --prune to delete that first"))
        note = Note(NoteKind.WARNING, f"{need}, so that is deleted first")
        return attrs.evolve(item, refusal=None, notes=(*item.notes, note))

    return list(map(judged, items))


def _holders(wanted: Manifest, doomed: Sequence[Leftover]) -> list[Leftover]:
    claims = _allocations(wanted)
    return [leftover for leftover in doomed if claims & _allocations(leftover.manifest)] if claims else []


def _allocations(service: Manifest) -> set[object]:
    """Return the node ports and addresses that a Service names, of which a cluster has each only once."""
    if (service["apiVersion"], service["kind"]) != ("v1", "Service"):
        return set()
    spec = service.get("spec") or {}
    ports = [spec.get("healthCheckNodePort"), *(dig(port, "nodePort") for port in spec.get("ports") or ())]
    return {*ports, spec.get("clusterIP"), *(spec.get("clusterIPs") or ())} - {None, "None", "", 0}
