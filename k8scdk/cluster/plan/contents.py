"""What else is deleted with a Namespace or a CRD."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import ObjectId, object_id, split_api_version
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import is_established, is_namespace, is_terminating
from k8scdk.cluster.client.session import in_parallel
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.owner import Owner
from k8scdk.cluster.plan.pruning import also_deletes
from k8scdk.kube.schema.read.crd import defined_kind, is_crd

_IN_EVERY_NAMESPACE = (("ServiceAccount", "default"), ("ConfigMap", "kube-root-ca.crt"))
_FLEETING = (("", "Event"), ("events.k8s.io", "Event"), ("coordination.k8s.io", "Lease"))
"""Nothing is lost with these. A controller leaves the Lease by which it chose its leader behind."""


def collateral(client: Client, owner: Owner, live: Manifest, going: Collection[ObjectId]) -> str | None:
    """Say what would be lost with an object, apart from the objects that are `going` anyway."""
    inside: Sequence[Manifest] | Refusal = ()
    if is_namespace(live):
        inside = _in_namespace(client, owner, object_id(live).name, going)
    elif is_crd(live) and is_established(live):
        inside = _of_kind(client, live)
    if isinstance(inside, Refusal):
        return f"what would be deleted with it cannot be listed: {inside.reason}"
    return also_deletes(found for found in inside if object_id(found) not in going and not is_terminating(found))


def _of_kind(client: Client, crd: Manifest) -> Sequence[Manifest] | Refusal:
    group, kind = defined_kind(crd)
    served = [version["name"] for version in crd["spec"]["versions"] if version.get("served")]
    return client.list(f"{group}/{served[0]}", kind) if served else Refusal("none of its versions is served")


def _in_namespace(client: Client, owner: Owner, name: str, going: Collection[ObjectId]) -> Sequence[Manifest] | Refusal:
    """Leave out what is there only because of the namespace, or of an owner that is judged itself or has gone."""
    if isinstance(resources := client.kinds.namespaced(), Refusal):
        return resources
    kinds = {(split_api_version(resource.api_version)[0], resource.kind) for resource in resources}

    def is_judged(reference: Manifest) -> bool:
        kind = split_api_version(reference["apiVersion"])[0], reference["kind"]
        return kind in kinds or ObjectId(*kind, "", reference["name"]) in going

    def is_incidental(live: Manifest) -> bool:
        key, owners = object_id(live), dig(live, "metadata", "ownerReferences") or ()
        if key[:2] == ("", "Endpoints"):
            return key._replace(kind="Service") in going
        is_inventory = key[:2] == ("", "ConfigMap") and key.name.startswith(owner.inventory_name)
        is_standard = not key.group and (key.kind, key.name) in _IN_EVERY_NAMESPACE
        return is_inventory or is_standard or key[:2] in _FLEETING or bool(owners and all(map(is_judged, owners)))

    found: list[Manifest] = []
    for listed in in_parallel(lambda resource: client.list(resource.api_version, resource.kind, name), resources):
        if isinstance(listed, Refusal):
            return listed
        found += [live for live in listed if not is_incidental(live)]
    return found
