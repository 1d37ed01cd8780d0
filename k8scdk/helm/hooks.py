"""What a hook's annotations mean to helm."""

from __future__ import annotations

import re

from k8scdk.base.annotations import RESOURCE_POLICY
from k8scdk.base.data import Manifest, dig

INSTALL = ("pre-install", "post-install")
UPGRADE = ("pre-upgrade", "post-upgrade")
DEPLOY_EVENTS = (*INSTALL, *UPGRADE)
_OTHER_EVENTS = frozenset(("test", "test-success", "pre-delete", "post-delete", "pre-rollback", "post-rollback"))

_KINDS = (
    *("PriorityClass", "Namespace", "NetworkPolicy", "ResourceQuota", "LimitRange", "PodDisruptionBudget"),
    *("ServiceAccount", "Secret", "ConfigMap", "StorageClass", "PersistentVolume", "PersistentVolumeClaim"),
    *("CustomResourceDefinition", "ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding", "Service", "DaemonSet"),
    *("Pod", "ReplicationController", "ReplicaSet", "Deployment", "HorizontalPodAutoscaler", "StatefulSet", "Job"),
    *("CronJob", "IngressClass", "Ingress", "APIService"),
    *("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"),
)


def hook_events(manifest: Manifest) -> list[str]:
    """Return the events at which helm creates an object. An ordinary object has none."""
    return _words(manifest, "helm.sh/hook")


def is_other_hook(manifest: Manifest) -> bool:
    """Tell whether an object is only for `helm test`, `uninstall` or `rollback`: no install or upgrade creates it."""
    events = hook_events(manifest)
    return bool(events) and _OTHER_EVENTS.issuperset(events)


def unknown_events(manifest: Manifest) -> list[str]:
    """Return the events that helm does not know. It drops an object that has any."""
    return [event for event in hook_events(manifest) if event not in (*DEPLOY_EVENTS, *_OTHER_EVENTS)]


def shows_install(manifest: Manifest) -> bool:
    """Tell whether an uninstall deletes an object. Only then does it show that its release is installed."""
    is_kept = dig(manifest, "metadata", "annotations", RESOURCE_POLICY)
    return not (is_kept or hook_events(manifest) or manifest["kind"] in ("CustomResourceDefinition", "Namespace"))


def hook_weight(manifest: Manifest) -> int:
    """Return what orders the hooks of one event, before their names and kinds do."""
    weight = str(dig(manifest, "metadata", "annotations", "helm.sh/hook-weight"))
    return int(weight) if re.fullmatch(r"[-+]?[0-9]{1,18}", weight) else 0


def kind_rank(kind: str) -> tuple[int, str]:
    """Return a kind's place in helm's order of installation. Those that it does not know come last, by name."""
    return _KINDS.index(kind) if kind in _KINDS else len(_KINDS), kind


def delete_policies(manifest: Manifest) -> list[str]:
    """Return the occasions on which a hook is deleted."""
    return _words(manifest, "helm.sh/hook-delete-policy") or ["before-hook-creation"]


def _words(manifest: Manifest, annotation: str) -> list[str]:
    text = dig(manifest, "metadata", "annotations", annotation)
    return [word.strip().lower() for word in text.split(",")] if isinstance(text, str) else []
