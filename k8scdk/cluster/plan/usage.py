"""Whether a pod still needs a ConfigMap, a Secret, a claim or an account, as it does each time it starts."""

from __future__ import annotations

from collections.abc import Collection

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import is_terminating, reference
from k8scdk.cluster.client.status import Refusal
from k8scdk.kube.schema.pod_references import pod_references

_KINDS = ("ConfigMap", "Secret", "PersistentVolumeClaim", "ServiceAccount")


def used_by(pod: Manifest) -> set[ObjectId]:
    """Return the objects that a pod refers to."""
    return {ObjectId("", found.kind, object_id(pod).namespace, found.name) for found in pod_references(pod["spec"])}


def pod_users(client: Client, keys: Collection[ObjectId], going: Collection[ObjectId]) -> dict[ObjectId, str]:
    """Name a pod that uses each of some objects, if one does. Pods that go with an object in `going` do not count."""
    users: dict[ObjectId, str] = {}
    wanted = {key for key in keys if not key.group and key.kind in _KINDS}
    for namespace in {key.namespace for key in wanted}:
        pods = client.list("v1", "Pod", namespace, fieldSelector="status.phase!=Succeeded,status.phase!=Failed")
        for pod in () if isinstance(pods, Refusal) else pods:
            if (used := (used_by(pod) & wanted) - users.keys()) and not _is_going(client, pod, going):
                users |= dict.fromkeys(used, object_id(pod).name)
    return users


def _is_going(client: Client, live: Manifest, going: Collection[ObjectId]) -> bool:
    if is_terminating(live) or object_id(live) in going:
        return True
    for owner in dig(live, "metadata", "ownerReferences") or ():
        if owner.get("controller"):
            wanted = reference(owner["apiVersion"], owner["kind"], object_id(live).namespace, owner["name"])
            found = None if object_id(wanted) in going else client.get(wanted)
            return found is None or (isinstance(found, dict) and _is_going(client, found, going))
    return False
