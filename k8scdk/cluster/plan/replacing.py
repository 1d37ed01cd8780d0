"""Making an object anew when the server refuses to change it."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator, Mapping, Sequence

import attrs

from k8scdk.base.annotations import REPLACE_ON_CHANGE
from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import is_marked, is_namespace, reference
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.managers import existed_before, other_deployers
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.methods import own_method, to_send
from k8scdk.cluster.plan.pruning import why_kept, why_not_ours
from k8scdk.cluster.plan.trial import try_creating
from k8scdk.cluster.plan.usage import pod_users
from k8scdk.errors import some_of
from k8scdk.kube.diff.changes import Note, NoteKind
from k8scdk.kube.diff.effects import data_lost_with
from k8scdk.kube.schema.read.crd import is_crd
from k8scdk.kube.validation.syntax import parse_quantity

_SIZE = ("spec", "resources", "requests", "storage")
_LONGEST_REASON = 240


def with_replacement(client: Client, item: Item, *, replace: bool) -> Item:
    """Turn a refused change into a replacement if that is allowed, and otherwise say how to allow it."""
    live, refusal = item.live, item.refusal
    if not (live and refusal and refusal.is_invalid and item.method.is_own) or is_crd(live) or is_namespace(live):
        return item
    method = own_method(None, item.method.manager)
    sent = _with_replicas(to_send(item.manifest, None, method), live)
    # Only if the server would take it as a new object is the refusal about the change.
    if isinstance(result := try_creating(client, sent, live, method.manager), Refusal):
        return attrs.evolve(item, refusal=result) if result.is_invalid else item
    sizes = _larger_sizes(client, item, live)
    problem = "the size in a claim template cannot change" if sizes else _problem(refusal, live)
    if reason := _why_it_stays(client, item, live, is_growing=bool(sizes)):
        return _refused(item, f"{problem}, and it cannot be made anew, since {reason}")
    if not (replace or is_marked(item.manifest, REPLACE_ON_CHANGE)):
        effect = "grow its claims and recreate it around its running pods" if sizes else "delete it and make it anew"
        return _refused(item, f"{problem}; add --replace, or mark it with replace_on_change(), to {effect}")
    item = attrs.evolve(item, method=method, sent=sent, result=result)
    if sizes:
        return _grown(client, item, sizes)
    data = [Note(NoteKind.DATA, loss)] if (loss := data_lost_with(live)) else []
    return item.made_anew(Note(NoteKind.REPLACES, f"{problem}, so it is deleted and made anew"), *data)


def _refused(item: Item, reason: str) -> Item:
    return attrs.evolve(item, refusal=Refusal(reason), result=None)


def _with_replicas(sent: Manifest, live: Manifest) -> Manifest:
    """Start with as many pods as an autoscaler had chosen."""
    count = dig(live, "spec", "replicas")
    is_scaled = isinstance(count, int) and count != 1 and dig(sent, "spec", "replicas") is None
    return sent | {"spec": (sent.get("spec") or {}) | {"replicas": count}} if is_scaled else sent


def _problem(refusal: Refusal, live: Manifest) -> str:
    """Say in a few words what cannot change. The server quotes whole Go structs."""
    if live["kind"] == "StatefulSet" and refusal.fields == ("spec",):
        return "its selector, serviceName, podManagementPolicy and claim templates cannot change"
    fields = some_of(dict.fromkeys(refusal.fields))
    return f"{fields} cannot change" if fields else refusal.reason[:_LONGEST_REASON]


def _why_it_stays(client: Client, item: Item, live: Manifest, *, is_growing: bool) -> str | None:
    method = item.method
    if others := [name for name in other_deployers(live, method.manager) if name not in method.succeeds]:
        return f"{some_of(others)} also manages it"
    if existed_before(live) and not method.succeeds:
        return "it was there before this project applied it"
    if is_growing:
        return None
    if item.key.kind == "PersistentVolumeClaim" and (pod := pod_users(client, [item.key], ()).get(item.key)):
        return f"the pod {pod} uses it"
    return why_kept(live) if method.succeeds else why_not_ours(live, method.manager)


def _templates(stateful_set: Manifest) -> dict[str, Json]:
    return {dig(one, "metadata", "name"): one for one in dig(stateful_set, "spec", "volumeClaimTemplates") or ()}


def _larger_sizes(client: Client, item: Item, live: Manifest) -> dict[str, str]:
    """Return the new size of each claim template that grows, if the server has no other objection."""
    if item.key[:2] != ("apps", "StatefulSet"):
        return {}
    unchanged, old, sizes = copy.deepcopy(item.sent), _templates(live), {}
    for name, template in _templates(unchanged).items():
        before, after = dig(old.get(name), *_SIZE), dig(template, *_SIZE)
        if before and after and _is_less(before, after):
            sizes[name] = str(after)
            dig(template, *_SIZE[:-1])["storage"] = before
    is_all = sizes and isinstance(client.apply(unchanged, item.method.manager, force=True, dry_run=True), dict)
    return sizes if is_all else {}


def with_live_sizes(manifest: Manifest, live: Manifest) -> Manifest:
    """Return a claim or a StatefulSet with each size raised to the live one, since a volume cannot shrink."""
    result = copy.deepcopy(manifest)
    held = _templates(live)
    for claim, old in [(result, live), *((one, held.get(name)) for name, one in _templates(result).items())]:
        if dig(claim, *_SIZE) and _is_less(dig(claim, *_SIZE), dig(old, *_SIZE)):
            dig(claim, *_SIZE[:-1])["storage"] = dig(old, *_SIZE)
    return result


def _is_less(left: Json, right: Json) -> bool:
    return (parse_quantity(str(left)) or 0) < (parse_quantity(str(right)) or 0)


def _grown(client: Client, item: Item, sizes: Mapping[str, str]) -> Item:
    if isinstance(claims := client.list("v1", "PersistentVolumeClaim", item.key.namespace), Refusal):
        return _refused(item, f"its claims cannot be listed: {claims.reason}")
    patches = tuple(_claim_patches(item.key.name, claims, sizes))
    for patch in patches:
        if isinstance(answer := client.patch(patch, patch, item.method.manager, dry_run=True), Refusal):
            return _refused(item, f"the claim {object_id(patch).name} cannot grow: {answer.reason}")
    names = some_of(f"{object_id(patch).name} to {dig(patch, *_SIZE)}" for patch in patches) or "none"
    note = Note(NoteKind.REPLACES, f"it is recreated around its running pods, and these claims grow: {names}")
    return attrs.evolve(item.made_anew(note), claims=patches)


def _claim_patches(name: str, claims: Sequence[Manifest], sizes: Mapping[str, str]) -> Iterator[Manifest]:
    for claim in claims:
        key = object_id(claim)
        for template, size in sizes.items():
            if re.fullmatch(rf"{re.escape(f'{template}-{name}')}-\d+", key.name) and _is_less(dig(claim, *_SIZE), size):
                target = reference("v1", key.kind, key.namespace, key.name)
                yield target | {"spec": {"resources": {"requests": {"storage": size}}}}
