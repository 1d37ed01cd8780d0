"""The order of writes and deletions, as waves. The objects of one wave go at the same time."""

from __future__ import annotations

from collections.abc import Sequence

from k8scdk.base.data import Manifest
from k8scdk.cluster.client.live import is_namespace
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.pruning import Leftover
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.read.crd import is_crd

_LOOKED_UP = (
    *("ServiceAccount", "Role", "ClusterRole", "PriorityClass", "RuntimeClass", "StorageClass"),
    *("LimitRange", "ResourceQuota"),
)
"""The server looks these up when it admits other objects."""

_READ_BY_PODS = ("ConfigMap", "Secret", "RoleBinding", "ClusterRoleBinding")
"""Pods need these as they start."""

_INTERCEPTING = ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "APIService")
"""Unless its backend runs, one of these can make the server refuse other objects."""

_BUILT_IN = Schemas()


def _stage(kind: str) -> int:
    return 0 if kind in _LOOKED_UP else 1 if kind in _READ_BY_PODS else 3 if kind in _INTERCEPTING else 2


def is_custom(manifest: Manifest) -> bool:
    """Tell whether an object is a custom resource."""
    return _BUILT_IN.kind_of(manifest) is None


def first_wave(items: Sequence[Item]) -> list[Item]:
    """Return those of some objects that go first by their kinds. None depends on another."""
    first = min((_stage(item.key.kind) for item in items), default=0)
    return [item for item in items if _stage(item.key.kind) == first]


def delete_waves(leftovers: Sequence[Leftover]) -> list[list[Leftover]]:
    """Group objects so that each goes before all that it depends on, and a custom resource before any workload.

    A Namespace or a CRD goes last whatever depends on what, or it would take along an object that is still waiting.
    """
    holders = [one for one in leftovers if is_namespace(one.manifest) or is_crd(one.manifest)]
    left, waves = [one for one in leftovers if one not in holders], []
    while left:
        first = min(map(_deletion_stage, left))
        urgent = _with_dependents([one for one in left if _deletion_stage(one) == first], left)
        needed = {path for one in left for path in one.entry.needs}
        # Entries from different releases can depend on each other in a circle.
        wave = [one for one in urgent if needed.isdisjoint(one.entry.scopes)] or urgent
        keys = {one.entry.key for one in wave}
        left = [one for one in left if one.entry.key not in keys]
        waves.append(wave)
    return [*waves, holders] if holders else waves


def _deletion_stage(leftover: Leftover) -> int:
    # While a StatefulSet exists, it makes its claims again.
    if leftover.entry.claim_uid:
        return -1
    return -4 if is_custom(leftover.manifest) else -_stage(leftover.entry.kind)


def _with_dependents(chosen: list[Leftover], everything: Sequence[Leftover]) -> list[Leftover]:
    """Add all that depends on the chosen objects, at any depth."""
    found = {one.entry.key: one for one in chosen}
    while chosen:
        paths = {path for one in chosen for path in one.entry.scopes}
        chosen = [one for one in everything if one.entry.key not in found and not paths.isdisjoint(one.entry.needs)]
        found |= {one.entry.key: one for one in chosen}
    return list(found.values())
