"""Reading what the cluster holds of an app: the first step of both `diff --cluster` and `apply`."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Collection, Mapping, Sequence

import attrs

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import ObjectId, object_id, title
from k8scdk.base.terminal import one_line
from k8scdk.cluster.client.api import NOT_SERVED, Client
from k8scdk.cluster.client.discovery import Resource
from k8scdk.cluster.client.live import is_namespace, reference
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.entries import Entry
from k8scdk.cluster.ownership.history import History, read_history
from k8scdk.cluster.ownership.inventory import Inventory, read_inventory
from k8scdk.cluster.plan.items import Item, Missing, Proposal, Written
from k8scdk.cluster.plan.made_up import with_live_values
from k8scdk.errors import K8sCdkError, some_of, warn
from k8scdk.helm.hooks import is_other_hook, unknown_events
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.read.crd import defined_kind, is_crd, read_crd
from k8scdk.kube.schema.read.malformed import MalformedError


@attrs.frozen(kw_only=True)
class Survey:
    """The app's objects beside the live ones, and those that the app once had."""

    proposal: Proposal
    items: Sequence[Item]
    namespaces: Sequence[str] = ()
    """Those that the app's objects are in."""
    absent_namespaces: Collection[str] = ()
    """A namespace that the user may not read is taken to exist."""
    inventory: Inventory | None = None
    history: History = attrs.Factory(History)
    stale: Sequence[tuple[Entry, Manifest | Refusal | None]] = ()
    """The inventory's entries for objects that the app does not have, each with what the cluster holds."""
    former: Sequence[Manifest] = ()
    """The live objects that neither the app nor the inventory has, but an earlier output does."""
    left_alone: Sequence[Item] = ()
    """The app's objects that this run does not send. They are not among `items`."""
    kept_entries: Sequence[Entry] = ()
    """What the inventory is to say of the objects that this run neither sends nor prunes."""
    prerequisites: Sequence[Item] = ()
    """Those left alone by `--only` on which the others depend."""

    @property
    def recorded(self) -> dict[ObjectId, Entry]:
        return self.inventory.entries() if self.inventory else {}

    def narrowed(self, is_included: Callable[[Manifest, str], bool]) -> Survey:
        """Leave alone the objects, present or former, for whose manifest and path a test fails."""
        recorded = self.recorded
        outside = [item for item in self.items if not is_included(item.manifest, item.written.path)]
        stale, kept = [], list(self.kept_entries)
        for entry, live in self.stale:
            if is_included(live if isinstance(live, dict) else entry.manifest, entry.path):
                stale.append((entry, live))
            else:
                kept.append(entry)
        found = attrs.evolve(self, stale=stale, kept_entries=kept)
        return found.with_left_alone({item: recorded.get(item.key) for item in outside})

    def with_left_alone(self, entries: Mapping[Item, Entry | None]) -> Survey:
        """Take some items out of the run, each with what the inventory is to say of it."""
        return attrs.evolve(
            self,
            items=[item for item in self.items if item not in entries],
            left_alone=[*self.left_alone, *entries],
            kept_entries=[*self.kept_entries, *(entry for entry in entries.values() if entry and entry.name)],
        )


def survey(client: Client, proposal: Proposal, earlier_output: Sequence[Manifest] = ()) -> Survey:
    """Read the inventory, and then the objects. So if the inventory is still the same later, no apply came between."""
    client.session.hide(written.manifest for written in proposal.objects)
    crds = {defined_kind(one.manifest): one.manifest for one in proposal.objects if is_crd(one.manifest)}
    items = [_item(client, written, proposal.schemas, crds) for written in proposal.objects if _is_deployed(written)]
    keys = {item.key for item in items}
    namespaces = list(dict.fromkeys(item.key.namespace for item in items if item.key.namespace))
    inventory = proposal.owner and read_inventory(client, proposal.owner, namespaces)
    recorded = inventory.entries() if inventory else {}
    # The cluster may hold a decrypted value that the app no longer reads.
    history = read_history(client, inventory) if inventory else History()
    history.hide_secrets()
    stale = [entry for key, entry in recorded.items() if key not in keys]
    earlier = [
        _item(client, Written(manifest), proposal.schemas, crds)
        for manifest in earlier_output
        if not is_other_hook(manifest)
    ]
    former = {item.key: item.manifest for item in earlier if item.key not in keys and item.key not in recorded}

    existing = client.read(reference("v1", "Namespace", "", name) for name in namespaces)
    absent = set(namespaces) - {key.name for key in existing}
    asked = [item.manifest for item in items if item.key.namespace not in absent]
    live = client.read([*asked, *(entry.manifest for entry in stale), *former.values()])
    coming = {item.key.name for item in items if is_namespace(item.manifest)}

    def missing(item: Item) -> Missing | None:
        if client.kinds.exact(item.manifest["apiVersion"], item.key.kind) is None:
            remedy = "check the apiVersion, or add the CRD to the app or to the cluster"
            return Missing(NOT_SERVED.reason, remedy, item.key[:2] in crds)
        if item.key.namespace in absent:
            remedy = "add a Namespace to the app, or create it"
            return Missing("the namespace does not exist", remedy, item.key.namespace in coming)
        return None

    def completed(item: Item) -> Item:
        provenance = proposal.from_helm.get(item.written.path, item.provenance)
        return attrs.evolve(beside(item, live.get(item.key)), missing=missing(item), provenance=provenance)

    items = with_live_values(list(map(completed, items)))
    return Survey(
        proposal=attrs.evolve(proposal, objects=[item.written for item in items]),
        items=items,
        namespaces=namespaces,
        absent_namespaces=absent,
        inventory=inventory,
        history=history,
        stale=[(entry, live.get(entry.key)) for entry in stale],
        former=[found for key in former if isinstance(found := live.get(key), dict)],
    )


def _is_deployed(written: Written) -> bool:
    """Tell whether an install or an upgrade would make an object, which a hook for anything else never is."""
    if unknown := unknown_events(written.manifest):
        problem = (
            f"{title(written.manifest)} is not applied, since helm knows no hook event {some_of(map(repr, unknown))}"
        )
        warn(one_line(f"{problem}; correct or remove its annotation helm.sh/hook"), written.place)
    return not (unknown or is_other_hook(written.manifest))


def beside(item: Item, found: Manifest | Refusal | None) -> Item:
    """Return an item with what reading it gave."""
    return attrs.evolve(item, refusal=found) if isinstance(found, Refusal) else attrs.evolve(item, live=found)


def _item(client: Client, written: Written, schemas: Schemas, crds: Mapping[tuple[str, str], Manifest]) -> Item:
    manifest = written.manifest
    metadata = manifest.get("metadata") or {}
    if not (isinstance(metadata, dict) and all(isinstance(manifest.get(key), str) for key in ("apiVersion", "kind"))):
        problem = f"{one_line(title(manifest))} has a malformed apiVersion, kind or metadata"
        raise K8sCdkError(f"{problem}; run `k8scdk validate`", written.place)
    key = object_id(manifest)
    resource, crd = client.kinds.any_version(manifest["apiVersion"], key.kind), crds.get(key[:2])
    namespaced = dig(crd, "spec", "scope") != "Cluster" if crd else None
    if isinstance(resource, Resource):
        namespaced = resource.namespaced
    by_context = bool(namespaced and not key.namespace)
    if by_context:
        metadata = metadata | {"namespace": client.connection.namespace}
    elif namespaced is False:
        metadata = {name: value for name, value in metadata.items() if name != "namespace"}
    manifest = manifest | {"metadata": metadata}
    if _has_null(manifest):
        kind = schemas.kind_of(manifest) or _kinds_of(crd or _live_crd(client, key, resource)).kind_of(manifest)
        manifest = without_nulls(manifest, kind.schema if kind else None)
    return Item(written, manifest, by_context)


def _live_crd(client: Client, key: ObjectId, resource: Resource | Refusal | None) -> Manifest | None:
    if not (key.group and isinstance(resource, Resource)):
        return None
    name = f"{resource.plural}.{key.group}"
    found = client.get(reference("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", name))
    return found if isinstance(found, dict) else None


def _kinds_of(crd: Manifest | None) -> Schemas:
    with contextlib.suppress(MalformedError):
        return Schemas([read_crd(crd)] if crd else [])
    return Schemas()


def _has_null(value: Json) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_null, value.values() if isinstance(value, dict) else value))
    return value is None


def without_nulls(value: Json, schema: Schema | None) -> Json:
    """Drop each null field, as `kubectl apply` does, unless the schema gives null a meaning there.

    A server-side apply would refuse it, or store its type's zero, such as a CPU limit of 0.
    """
    if isinstance(value, list):
        return [without_nulls(item, schema and schema.items) for item in value]
    if not isinstance(value, dict):
        return value
    result = {}
    for name, item in value.items():
        field = schema and schema.step(name)
        if schema and not field and (schema.open or not schema.properties):
            result[name] = item
        elif item is not None or (field and field.nullable):
            result[name] = without_nulls(item, field)
    return result
