"""Which of an app's custom resources the server shows to the app's own webhooks, and what serves those."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from k8scdk.base.data import Json, dig
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.order import is_custom
from k8scdk.kube.schema.read.crd import is_crd

_CERTIFICATES = "cert-manager.io"
"""The backend of a webhook for every group may itself wait for a certificate, and so must not hold that back."""


def backends(items: Sequence[Item]) -> dict[Item, list[Item]]:
    """Return, for each custom resource that has any, its webhooks' configurations, Services and workloads."""
    by_group: dict[str, list[Item]] = {}
    for item in items:
        for group, service in _webhooks(item):
            if serving := list(_serving(service, items)):
                by_group.setdefault(group, []).extend([item, *serving])
    found = {}
    for item in items if by_group else ():
        if is_custom(item.manifest):
            group = item.key.group
            found[item] = [*by_group.get(group, ()), *(by_group.get("*", ()) if group != _CERTIFICATES else ())]
    return {item: serving for item, serving in found.items() if serving}


def _webhooks(item: Item) -> Iterator[tuple[str, Json]]:
    """Yield each API group that an object sends to a Service, with the reference to that Service."""
    spec = item.manifest.get("spec")
    if is_crd(item.manifest):
        yield str(dig(spec, "group")), dig(spec, "conversion", "webhook", "clientConfig", "service")
    elif item.key[:2] == ("apiregistration.k8s.io", "APIService"):
        yield str(dig(spec, "group")), dig(spec, "service")
    elif item.key.group == "admissionregistration.k8s.io":
        for webhook in item.manifest.get("webhooks") or ():
            groups = {group for rule in dig(webhook, "rules") or () for group in dig(rule, "apiGroups") or ()}
            yield from ((group, dig(webhook, "clientConfig", "service")) for group in groups)


def _serving(reference: Json, items: Sequence[Item]) -> Iterator[Item]:
    near = [item for item in items if item.key.namespace == dig(reference, "namespace")] if reference else []
    for service in near:
        if service.key[:2] == ("", "Service") and service.key.name == dig(reference, "name"):
            yield service
            selector = dig(service.manifest, "spec", "selector")
            for item in near if selector else ():
                labels = dig(item.manifest, "spec", "template", "metadata", "labels") or {}
                if item.key.group == "apps" and selector.items() <= labels.items():
                    yield item
