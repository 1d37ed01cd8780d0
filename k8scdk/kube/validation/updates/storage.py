"""What may change in the kinds that hold or describe data."""

from __future__ import annotations

from collections.abc import Iterator

from k8scdk.base.data import FieldPath, Json, dig
from k8scdk.base.issues import Issue
from k8scdk.kube.schema.by_version import gate_on
from k8scdk.kube.validation.builtin.warned_values import OLD_NODE_LABELS
from k8scdk.kube.validation.updates.applying import is_live
from k8scdk.kube.validation.updates.change import Change, frozen_except, immutable, refused, uncertain

_CLASS_ANNOTATION = ("metadata", "annotations", "volume.beta.kubernetes.io/storage-class")
_SIZE = ("spec", "resources", "requests", "storage")
_VOLUME_FIELDS = (
    *("capacity", "accessModes", "claimRef", "persistentVolumeReclaimPolicy", "storageClassName", "mountOptions"),
    *("nodeAffinity", "volumeAttributesClassName"),
)
_KEEP_DATA = "keep the old value, or make a new claim and copy the data, since deleting this one may delete its volume"


def config(change: Change) -> Iterator[Issue]:
    """The rule of ConfigMaps and Secrets."""
    yield from immutable("type")(change)
    if change.old.get("immutable") is True:
        for name in ("immutable", "data", "binaryData"):
            if change.differs(name) or (name == "binaryData" and _newly_empty(change, name)):
                path = "stringData" if name == "data" and name not in change.written and change.new.get(name) else name
                yield refused((path,), "cannot be changed, since the object is immutable")


def _newly_empty(change: Change, name: str) -> bool:
    """In two places the server tells an empty map from an absent one."""
    return change.written.get(name) == {} and change.previous.get(name) != {}


def storage_class(change: Change) -> Iterator[Issue]:
    yield from immutable("parameters", "provisioner", "reclaimPolicy", "volumeBindingMode")(change)
    if _newly_empty(change, "parameters"):
        yield refused(("parameters",), "cannot be changed, not even from absent to empty", "leave it out")


def claim(change: Change) -> Iterator[Issue]:
    mutable: list[FieldPath] = [_SIZE[1:], ("volumeAttributesClassName",)]
    annotated, field = dig(change.old, *_CLASS_ANNOTATION), ("spec", "storageClassName")
    moves_to_field = change.at(*field) == (None, annotated) and dig(change.new, *_CLASS_ANNOTATION) in (None, annotated)
    if annotated is not None and moves_to_field:
        mutable.append(field[1:])
    elif change.differs(*_CLASS_ANNOTATION):
        yield refused(_CLASS_ANNOTATION, hint=_KEEP_DATA)
    for name in ("volumeName", *(["storageClassName"] if annotated is None else [])):
        if dig(change.old, "spec", name) is None and change.differs("spec", name):
            mutable.append((name,))
            yield uncertain(("spec", name), "can be set only if the cluster has not already set it to something else")
    for issue in frozen_except(change, ("spec",), mutable, "a claim can only grow"):
        yield refused(issue.steps, issue.message, _KEEP_DATA)
    old, new = change.at(*_SIZE)
    if old and new and new < old:
        yield refused(_SIZE, "cannot be lowered", _KEEP_DATA)
    elif old != new:
        yield uncertain(_SIZE, "can grow only if the claim is bound and its StorageClass allows expansion")
    if change.differs("spec", "volumeAttributesClassName"):
        yield uncertain(("spec", "volumeAttributesClassName"), "can be changed only if the claim is bound")


def volume(change: Change) -> Iterator[Issue]:
    mutable: list[FieldPath] = [(name,) for name in _VOLUME_FIELDS]
    if dig(change.old, "spec", "csi", "controllerExpandSecretRef") is None:
        mutable.append(("csi", "controllerExpandSecretRef"))
    yield from frozen_except(change, ("spec",), mutable, "a volume's source and mode are fixed")
    old, new = change.at("spec", "nodeAffinity")
    if old is not None and not _is_same_affinity(old, new):
        yield refused(("spec", "nodeAffinity"), "cannot be changed once it is set")
    path = ("spec", "volumeAttributesClassName")
    old, new = change.at(*path)
    if old is not None and new is None:
        yield refused(path, "cannot be removed")
    elif old != new and change.version not in gate_on("VolumeAttributesClass") and not is_live(change.previous):
        # A live volume that has the field may well come from a cluster that has the gate on.
        yield refused(path, "cannot be changed without the feature gate VolumeAttributesClass")


def _is_same_affinity(old: Json, new: Json, field: str = "") -> bool:
    """A deprecated label may be replaced by its successor."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(_is_same_affinity(old[key], new[key], key) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_is_same_affinity, old, new))
    return bool(old == new or (field == "key" and OLD_NODE_LABELS.get(old) == new))


def csi_node(change: Change) -> Iterator[Issue]:
    old, new = (drivers or [] for drivers in change.at("spec", "drivers"))
    ignored = {"allocatable": None} if change.version in gate_on("MutableCSINodeAllocatableCount") else {}
    before = {driver.get("name"): driver for driver in old}
    for index, driver in enumerate(new):
        if before.get(driver.get("name"), driver) | ignored != driver | ignored:
            yield refused(("spec", "drivers", index), hint="remove the driver, then add it again")
