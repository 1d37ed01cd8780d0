"""What each of the app's objects would become, by the server's dry runs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from http import HTTPStatus

import attrs

from k8scdk.base.data import Manifest, dig, same
from k8scdk.base.identity import ObjectId, title
from k8scdk.base.terminal import one_line
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import version
from k8scdk.cluster.client.session import in_parallel
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.managers import managers_of
from k8scdk.cluster.ownership.updates import Method, is_applied, is_in_version, patch_to, rewritten
from k8scdk.cluster.plan.health import State, health
from k8scdk.cluster.plan.items import Item, shown
from k8scdk.cluster.plan.methods import to_send
from k8scdk.cluster.plan.notes import clashing_edits, sharing_notes, unasked_removals
from k8scdk.cluster.plan.successors import takes_room
from k8scdk.cluster.plan.survey import beside
from k8scdk.cluster.plan.webhooks import backends
from k8scdk.errors import some_of, warn
from k8scdk.kube.schema.read.crd import defined_kind, is_crd
from k8scdk.kube.validation.defaults import with_defaults

_MOST_TRIES = 3
_POD_NEEDS = {
    "serviceAccountName": ("", "ServiceAccount"),
    "priorityClassName": ("scheduling.k8s.io", "PriorityClass"),
    "runtimeClassName": ("node.k8s.io", "RuntimeClass"),
}
_RBAC = "rbac.authorization.k8s.io"
_STAYS_HEADLESS = Refusal("a headless Service gets no address", HTTPStatus.UNPROCESSABLE_ENTITY, ("spec.clusterIP",))


def try_out(
    client: Client,
    items: Sequence[Item],
    method_of: Callable[[Manifest | None], Method],
    tried_already: Sequence[Item] = (),
) -> list[Item]:
    """Return the items with their results or refusals. Those that cannot be tried yet have neither."""

    @cache
    def autoscalers(namespace: str) -> Sequence[Manifest] | Refusal:
        live = client.list("autoscaling/v2", "HorizontalPodAutoscaler", namespace)
        own = [item.manifest for item in items if item.key.namespace == namespace]
        return live if isinstance(live, Refusal) else [*own, *live]

    def prepared(item: Item) -> Item:
        method = method_of(item.live)
        if method.is_own and item.live and method.drops_replicas(item.live, item.manifest):
            method = method._replace(keeps_replicas=_is_scaled(item.key, autoscalers(item.key.namespace)))
        sent = to_send(item.manifest, item.live, method)
        changes_hands = bool(method.is_own and item.live and method.needs_handover(item.live, sent))
        return attrs.evolve(item, method=method, sent=sent, is_rewritten=changes_hands)

    def settled(item: Item) -> Item:
        """Start again if someone writes between the reading and the dry run, which would look like our change."""
        for _ in range(_MOST_TRIES):
            tried = _tried(client, prepared(item))
            if not (tried.live and tried.result) or version(tried.live) == version(tried.result) or tried.is_up_to_date:
                break
            item = beside(item, client.get(item.manifest))
        return attrs.evolve(tried, result=None, refusal=_STAYS_HEADLESS) if _stays_headless(tried) else tried

    tried = in_parallel(settled, items)
    untried: dict[str, list[Item]] = {}
    for item in tried:
        if item.missing and not item.refusal and dig(item.manifest, "metadata", "name"):
            untried.setdefault(f"{item.missing.problem} yet", []).append(item)
    if premature := _refused_too_early(tried, [*tried, *tried_already]):
        untried["a dry run cannot see the app's other changes"] = premature
    for reason, group in untried.items():
        warn(f"checked only offline, since {reason}: {some_of((one_line(title(one.manifest)) for one in group), 3)}")
    excused = set(premature)
    return [attrs.evolve(item, refusal=None) if item in excused else item for item in tried]


def _is_scaled(key: ObjectId, others: Sequence[Manifest] | Refusal) -> bool:
    """Tell whether an autoscaler has a workload as its target. If that cannot be seen, it may have."""
    if isinstance(others, Refusal):
        return True
    # KEDA's target is a Deployment by default. A vertical autoscaler has a `targetRef` instead.
    targets = (dig(other, "spec", "scaleTargetRef") for other in others)
    return any((dig(target, "kind") or "Deployment", dig(target, "name")) == (key.kind, key.name) for target in targets)


def _tried(client: Client, item: Item) -> Item:
    live, sent, method = item.live, item.sent, item.method
    if item.refusal or item.missing or not dig(sent, "metadata", "name"):
        return item
    if item.replaces:
        return _with(item, try_creating(client, sent, item.replaces, method.manager))
    if live and not method.is_own and method.succeeds:
        # Helm 3 and a client-side apply replace their own fields, as no server-side apply under another name would.
        return _with(item, _try_rewriting(client, live, rewritten(live, sent, method, renews_defaults=False), method))
    if live and method.is_own and not item.is_rewritten and is_applied(live, sent, method.manager):
        return attrs.evolve(item, result=live, notes=tuple(sharing_notes(live, live, sent, method)))
    # Forced, a dry run shows the outcome and the conflicts at once: they are the fields that change hands.
    applied = client.apply(sent, method.manager, force=True, dry_run=True)
    if not (live and method.is_own) or (isinstance(applied, Refusal) and not applied.is_invalid):
        return _with(item, applied)
    return _tried_update(client, item, live, applied)


def try_creating(client: Client, sent: Manifest, live: Manifest, manager: str) -> Manifest | Refusal:
    """Tell whether the server would take an object once its live namesake has gone. It checks the name last."""
    answer = client.create(sent, manager, dry_run=True)
    if isinstance(answer, Refusal) and not (answer.is_conflict or takes_room(live, sent, answer)):
        return answer
    return sent


def _tried_update(client: Client, item: Item, live: Manifest, applied: Manifest | Refusal) -> Item:
    """Choose between the server-side apply and a rewrite, by which of them ends as a first apply would."""
    sent, method = item.sent, item.method
    target, changes_hands = rewritten(live, sent, method), item.is_rewritten
    plain = _with(item, applied)
    if isinstance(applied, dict):
        plain = attrs.evolve(plain, notes=tuple(sharing_notes(live, applied, sent, method)))
        if not changes_hands and _is_alike(applied, target):
            return plain
    if not (changes_hands or is_in_version(live, method.manager)):
        return plain
    result = _try_rewriting(client, live, target, method)
    if isinstance(result, dict):
        if isinstance(applied, dict) and not changes_hands and same(shown(applied), shown(result)):
            return plain
        notes = plain.notes if isinstance(applied, dict) else tuple(sharing_notes(live, result, sent, method))
        notes += tuple(unasked_removals(live, result, method))
        return attrs.evolve(item, result=result, is_rewritten=True, notes=notes)
    if isinstance(applied, dict):
        # A Job's `completions` is a default that cannot change. Applying would succeed, with the wrong value.
        keeps_old_default = not _is_alike(target, rewritten(live, sent, method, renews_defaults=False))
        return _with(item, result) if changes_hands or keeps_old_default else plain
    forced = method._replace(undoes_edits=True)
    if (clashes := tuple(clashing_edits(live, sent))) and not method.undoes_edits:
        undone = _try_rewriting(client, live, rewritten(live, sent, forced), forced)
        if isinstance(undone, dict):
            return attrs.evolve(item, method=forced, result=undone, is_rewritten=True, notes=clashes)
    return _with(item, result if result.is_invalid else applied)


def _stays_headless(item: Item) -> bool:
    """Tell whether the server would accept that a Service is no longer headless, and leave it so."""
    if not (item.key[:2] == ("", "Service") and item.live and dig(item.result, "spec", "clusterIP") == "None"):
        return False
    others = map(item.method.left_to, managers_of(item.live))
    is_written = "None" in (dig(item.sent, "spec", "clusterIP"), dig(item.sent, "spec", "clusterIPs", 0))
    return not (is_written or any(dig(fields, "f:spec", "f:clusterIP") is not None for fields in others))


def _try_rewriting(client: Client, live: Manifest, target: Manifest, method: Method) -> Manifest | Refusal:
    return client.patch(live, patch_to(target, live), method.manager, dry_run=True)


def _is_alike(left: Manifest, right: Manifest) -> bool:
    """Tell whether the server would store the same for two objects, as far as we know its defaults."""
    return same(shown(with_defaults(shown(left))), shown(with_defaults(shown(right))))


def _with(item: Item, answer: Manifest | Refusal) -> Item:
    return attrs.evolve(item, refusal=answer) if isinstance(answer, Refusal) else attrs.evolve(item, result=answer)


def _refused_too_early(tried: Sequence[Item], items: Sequence[Item]) -> list[Item]:
    """Return those that the server refused for want of what the app brings: an object, a field, a quota, a backend."""
    serving = backends(items) if any(item.refusal for item in tried) else {}
    coming = {item.key for item in items if not (item.live or item.refusal)}
    changing = [item for item in items if item.result and dig(item.live, "spec") != dig(item.result, "spec")]
    kinds = {defined_kind(item.manifest) for item in changing if is_crd(item.manifest)}
    quotas = {item.key.namespace for item in changing if item.key[:2] == ("", "ResourceQuota")}

    def is_premature(item: Item) -> bool:
        if not (item.refusal and item.refusal.code):
            return False
        if item.refusal.exceeds_quota:
            return item.key.namespace in quotas
        if item.refusal.code == HTTPStatus.INTERNAL_SERVER_ERROR and item in serving:
            return not all(one.live and health(one.live).state is State.READY for one in serving[item])
        needs_new_schema = item.key[:2] in kinds and not item.refusal.is_forbidden
        return needs_new_schema or not coming.isdisjoint(_needed_by(item))

    return list(filter(is_premature, tried))


def _needed_by(item: Item) -> Iterator[ObjectId]:
    """Yield the objects that the server looks up before it admits one."""
    group, kind, namespace, _ = item.key
    if (group, kind) == ("", "Pod"):
        for field, needed in _POD_NEEDS.items():
            yield ObjectId(*needed, "" if needed[0] else namespace, str(dig(item.manifest, "spec", field)))
    elif group == _RBAC:
        yield item.bound_role
