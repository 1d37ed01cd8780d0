"""The objects that a pod's spec names: its ConfigMaps, Secrets, claims, account and classes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from k8scdk.base.data import FieldPath, Json, dig
from k8scdk.base.path_table import PathTable

_CONTAINER = "containers|initContainers|ephemeralContainers.*"
_WITH_SECRET_REF = "cephfs|cinder|flexVolume|iscsi|rbd|scaleIO|storageos"
_PLACES = PathTable(
    {
        # By the path of a map: the kind that it refers to, and its field that holds the name.
        f"{_CONTAINER}.env.*.valueFrom.configMapKeyRef": ("ConfigMap", "name"),
        f"{_CONTAINER}.env.*.valueFrom.secretKeyRef": ("Secret", "name"),
        f"{_CONTAINER}.envFrom.*.configMapRef": ("ConfigMap", "name"),
        f"{_CONTAINER}.envFrom.*.secretRef": ("Secret", "name"),
        "imagePullSecrets.*": ("Secret", "name"),
        "resourceClaims.*": ("ResourceClaimTemplate", "resourceClaimTemplateName"),
        "volumes.*.azureFile|secret": ("Secret", "secretName"),
        "volumes.*.configMap": ("ConfigMap", "name"),
        "volumes.*.csi.nodePublishSecretRef": ("Secret", "name"),
        "volumes.*.persistentVolumeClaim": ("PersistentVolumeClaim", "claimName"),
        "volumes.*.projected.sources.*.configMap": ("ConfigMap", "name"),
        "volumes.*.projected.sources.*.secret": ("Secret", "name"),
        f"volumes.*.{_WITH_SECRET_REF}.secretRef": ("Secret", "name"),
    }.items()
)
_KEYS = PathTable([("key", None), ("items.*.key", None)])
_OWN_FIELDS = {"serviceAccountName": "ServiceAccount", "priorityClassName": "PriorityClass"}


class PodReference(NamedTuple):
    """A name in a pod's spec. Its object is in the pod's namespace, if its kind has namespaces."""

    kind: str
    name: str
    path: FieldPath
    """Of the field that holds the name."""
    keys: tuple[tuple[FieldPath, str], ...] = ()
    """The keys of a ConfigMap or Secret that are picked, each with its path."""
    optional: bool = False


def pod_references(spec: Json, start: FieldPath = ()) -> Iterator[PodReference]:
    """Yield each reference in a pod's spec. `start` is the path of the spec, with which the paths begin."""
    for field, kind in _OWN_FIELDS.items():
        if (name := dig(spec, field)) and isinstance(name, str):
            yield PodReference(kind, name, (*start, field))
    for path, holder, (kind, field) in _PLACES.matches(spec, start):
        if (name := dig(holder, field)) and isinstance(name, str):
            keys = tuple((at, key) for at, key, _ in _KEYS.matches(holder, path) if isinstance(key, str))
            yield PodReference(kind, name, (*path, field), keys, holder.get("optional") is True)
