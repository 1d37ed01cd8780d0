"""What a change does beyond its object: it restarts pods, or deletes data."""

from __future__ import annotations

from collections.abc import Iterator

from k8scdk.base.data import Json, Manifest, dig, same
from k8scdk.base.identity import object_id
from k8scdk.kube.diff.changes import Note, NoteKind, ObjectChange
from k8scdk.kube.diff.crds import crd_effects
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.pods import find_pods
from k8scdk.kube.schema.read.crd import is_crd
from k8scdk.kube.validation.updates.builtin import stored_states

_TEMPLATE = ("spec", "template")
_ROLLING_KINDS = ("Deployment", "StatefulSet", "DaemonSet")
"""The built-in kinds that replace their pods. A Job, a CronJob or a ReplicaSet leaves running ones alone."""

_LOST_WITH = {
    ("", "Namespace"): "everything in the Namespace is deleted with it, volume claims included",
    ("", "PersistentVolumeClaim"): "the claim's volume is deleted with it, unless its reclaim policy is Retain",
    ("", "PersistentVolume"): "the cluster loses the volume, and deletes its contents if its reclaim policy is Delete",
    ("apiextensions.k8s.io", "CustomResourceDefinition"): "every object of this kind is deleted with its CRD",
    ("snapshot.storage.k8s.io", "VolumeSnapshot"): "the snapshot is deleted, unless its deletion policy is Retain",
    ("snapshot.storage.k8s.io", "VolumeSnapshotContent"): "the snapshot is deleted, unless its policy is Retain",
}
_CLAIM_TEMPLATES = frozenset(("volumeClaimTemplate", "volumeClaimTemplates", "pvcTemplate"))


def effects_of(change: ObjectChange, schemas: Schemas) -> Iterator[Note]:
    """Yield the notes that follow from the two versions of an object alone. A refused change has no effects."""
    old, new = change.old, change.new
    if old is None or change.has(NoteKind.REFUSED):
        return
    if new is None:
        if not change.has(NoteKind.DATA) and (loss := data_lost_with(old)):
            yield Note(NoteKind.DATA, loss)
    elif change.fields and is_crd(new):
        yield from crd_effects(old, new)
    elif change.fields:
        yield from _scaling_down(old, new)
        if _template_changes(old, new, schemas):
            yield Note(NoteKind.RESTARTS, f"the pod template changes, so {_what_pods_do(new)}")


def data_lost_with(manifest: Manifest) -> str | None:
    """Say what data is at stake if an object is deleted, if any is."""
    group, kind, _, _ = object_id(manifest)
    if (group, kind) == ("apps", "StatefulSet"):
        if not dig(manifest, "spec", "volumeClaimTemplates"):
            return "the StatefulSet's pods are deleted, with whatever they keep outside volume claims"
        if _retention(manifest, "whenDeleted") == "Delete":
            return "the StatefulSet's volume claims are deleted with it"
        return "the StatefulSet's volume claims are left behind, and one with another name starts with empty volumes"
    if (group, kind) not in _LOST_WITH and _has_claim_template(manifest.get("spec")):
        return "its controller may delete the volume claims that it made for this object"
    return _LOST_WITH.get((group, kind))


def _has_claim_template(value: Json) -> bool:
    if isinstance(value, list):
        return any(map(_has_claim_template, value))
    # A pod's ephemeral volume has one too, and is meant to go with the pod.
    fields = [(key, item) for key, item in value.items() if key != "ephemeral"] if isinstance(value, dict) else []
    return any((key in _CLAIM_TEMPLATES and item) or _has_claim_template(item) for key, item in fields)


def _retention(manifest: Manifest, event: str) -> Json:
    return dig(manifest, "spec", "persistentVolumeClaimRetentionPolicy", event)


def _scaling_down(old: Manifest, new: Manifest) -> Iterator[Note]:
    if _retention(new, "whenScaled") == "Delete" and dig(new, "spec", "volumeClaimTemplates"):
        before, after = _ordinals(old), _ordinals(new)
        if before and (before.start < after.start or before.stop > after.stop):
            yield Note(NoteKind.DATA, "whenScaled is Delete, so the pods that go take their volume claims with them")


def _ordinals(stateful_set: Manifest) -> range:
    start, count = dig(stateful_set, "spec", "ordinals", "start") or 0, dig(stateful_set, "spec", "replicas", default=1)
    return range(start, start + count) if type(start) is type(count) is int else range(0)


def _template_changes(old: Manifest, new: Manifest, schemas: Schemas) -> bool:
    """Tell whether the stored pod template changes."""
    if same(dig(old, *_TEMPLATE), dig(new, *_TEMPLATE)):
        return False
    kind = schemas.kind_of(new)
    if not (kind and kind.facts.builtin):
        return any(pod.spec_path == (*_TEMPLATE, "spec") for pod in find_pods(new, kind, schemas))
    if kind.facts.kind not in _ROLLING_KINDS:
        return False
    # A new image is the usual change, and needs no defaulting.
    image = (*_TEMPLATE, "spec", "containers", 0, "image")
    if dig(old, *image) != dig(new, *image):
        return True
    before, after = (dig(state, *_TEMPLATE) for state in stored_states(old, new, kind))
    return not same(before, after)


def _what_pods_do(workload: Manifest) -> str:
    if dig(workload, "spec", "paused"):
        return "the pods are replaced once it is no longer paused"
    if dig(workload, "spec", "updateStrategy", "type") == "OnDelete":
        return "each pod is replaced when it is deleted"
    if dig(workload, "spec", "strategy", "type") == "Recreate":
        return "all pods stop before the new ones start"
    return "the pods are replaced"
