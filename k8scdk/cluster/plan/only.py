"""`--only`: applying one part of an app."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from k8scdk.base.identity import title
from k8scdk.cluster.client.live import is_job, is_namespace
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.entries import scopes_of
from k8scdk.cluster.plan.hooks import is_hook
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.survey import Survey
from k8scdk.errors import K8sCdkError, did_you_mean
from k8scdk.kube.schema.read.crd import defined_kind, is_crd


def is_chosen(path: str, only: Sequence[str]) -> bool:
    """Tell whether a construct is among those that `--only` names, or under one. Without the flag, all are."""
    return not only or not {*only}.isdisjoint(scopes_of(path))


def limited_to(found: Survey, only: Sequence[str]) -> Survey:
    """Leave alone all that is outside some paths. What the rest depends on out there must exist, and is awaited."""
    if not only:
        return found
    paths = [*(item.written.path for item in found.items), *(entry.path for entry, _ in found.stale)]
    known = {scope for path in paths for scope in scopes_of(path)}
    for path in only:
        if path not in known:
            hint = did_you_mean(path, known, "`k8scdk ls` lists the paths")
            raise K8sCdkError(f"--only {path}: the app has no objects there, and has applied none; {hint}")
    part = found.narrowed(lambda _, path: is_chosen(path, only))
    needed = _needed(found.items, only)
    done = {key for key, entry in found.recorded.items() if entry.succeeded and is_job(entry.manifest)}
    lacking = [item for item in needed if not (item.live or item.refusal or item.key in done)]
    items = [_refused_for(item, lacking, part.left_alone) for item in part.items]
    # A Namespace that is left alone is not made, and so cannot hold the inventory.
    coming = {item.key.name for item in items if is_namespace(item.manifest)}
    namespaces = [name for name in found.namespaces if name in coming or name not in found.absent_namespaces]
    return attrs.evolve(part, items=items, namespaces=namespaces, prerequisites=needed)


def _needed(items: Sequence[Item], only: Sequence[str]) -> list[Item]:
    """Return the objects outside the paths on which those inside depend, at any depth."""
    paths: set[str] = set()
    needed = []
    for item in sorted(items, key=lambda item: -item.written.depth):
        is_inside = is_chosen(item.written.path, only)
        if is_inside or not paths.isdisjoint(item.written.scopes):
            paths.update(item.written.needs)
            needed += [] if is_inside or is_hook(item.manifest) else [item]
    return needed


def _refused_for(item: Item, lacking: Sequence[Item], outside: Sequence[Item]) -> Item:
    """Refuse an object that needs one which is neither in the cluster nor about to be applied."""
    absent = [other for other in lacking if other.written.depth < item.written.depth]
    if item.missing:
        absent += [other for other in outside if not other.live and _holds(other, item)]
    if not absent:
        return item
    problem = f"{title(absent[0].manifest)} must come first, and is not in the cluster"
    return attrs.evolve(item, refusal=Refusal(f"{problem}; add --only {absent[0].written.path}"))


def _holds(holder: Item, item: Item) -> bool:
    if is_crd(holder.manifest):
        return defined_kind(holder.manifest) == item.key[:2]
    return is_namespace(holder.manifest) and holder.key.name == item.key.namespace
