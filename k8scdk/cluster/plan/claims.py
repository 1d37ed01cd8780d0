"""The volume claims that a StatefulSet has made. They outlive it, and no inventory lists them until they are to go."""

from __future__ import annotations

import re
from collections.abc import Sequence

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import uid
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.entries import Entry


def claims_of(client: Client, workload: Manifest) -> list[tuple[Entry, Manifest]] | Refusal:
    """Return an entry for each claim that an object has made, with the claim. Only a StatefulSet makes any."""
    if not _templates(workload):
        return []
    namespace = object_id(workload).namespace
    if isinstance(listed := client.list("v1", "PersistentVolumeClaim", namespace), Refusal):
        return Refusal(f"its volume claims cannot be listed: {listed.reason}")
    own = [claim for claim in listed if is_claim_of(workload, claim)]
    return [(Entry("v1", *object_id(claim)[1:], claim_uid=uid(claim) or ""), claim) for claim in own]


def with_claims(
    stale: Sequence[tuple[Entry, Manifest | Refusal | None]], claims: Sequence[tuple[Entry, Manifest]]
) -> list[tuple[Entry, Manifest | Refusal | None]]:
    """Return an inventory's entries, each with its live object, after those of some claims that it does not list."""
    keys = {entry.key for entry, _ in stale}
    return [*((entry, live) for entry, live in claims if entry.key not in keys), *stale]


def is_claim_of(workload: Manifest, claim: Manifest) -> bool:
    """Go by what the controller gives a claim: a name with any ordinal, and the labels of the selector."""
    owner, key = object_id(workload), object_id(claim)
    if (key.kind, key.namespace) != ("PersistentVolumeClaim", owner.namespace):
        return False
    is_named_so = any(
        re.fullmatch(re.escape(f"{name}-{owner.name}-") + r"\d+", key.name) for name in _templates(workload)
    )
    labels = dig(claim, "metadata", "labels") or {}
    return is_named_so and (dig(workload, "spec", "selector", "matchLabels") or {}).items() <= labels.items()


def _templates(workload: Manifest) -> list[str]:
    if object_id(workload)[:2] != ("apps", "StatefulSet"):
        return []
    return [dig(template, "metadata", "name") for template in dig(workload, "spec", "volumeClaimTemplates") or ()]
