"""The app beside the cluster: what `diff --cluster` and `apply` both find out. Nothing here changes the cluster."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import ObjectId, object_id, title
from k8scdk.base.terminal import one_line
from k8scdk.cluster.inventory import Inventory, Owner
from k8scdk.cluster.items import Item, Method
from k8scdk.cluster.kubectl import Kubectl, Refusal
from k8scdk.cluster.preview import try_out
from k8scdk.cluster.pruning import Leftovers, sort_out
from k8scdk.cluster.reading import Reader, is_namespace, is_terminating
from k8scdk.cluster.refusals import with_refusals
from k8scdk.errors import K8sCdkError, Place, some_of, warn
from k8scdk.kube.diff.changes import ObjectChange
from k8scdk.kube.diff.objects import explain
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.read.crd import defined_kind, is_crd

_MOST_TRIES = 3

_POD_NEEDS = {
    "serviceAccountName": ("", "ServiceAccount"),
    "priorityClassName": ("scheduling.k8s.io", "PriorityClass"),
    "runtimeClassName": ("node.k8s.io", "RuntimeClass"),
}
_RBAC = "rbac.authorization.k8s.io"


@attrs.frozen(kw_only=True)
class Proposal:
    """An app, as a plan needs it."""

    objects: Sequence[tuple[Manifest, Place | None, int]]
    """Each manifest with its line, and the length of the longest chain of objects that it depends on."""
    schemas: Schemas
    kube_version: str | None = None
    owner: Owner | None = None
    """`None` for a project without a name, which has no inventory."""


class Lack(NamedTuple):
    """A namespace or a kind that the cluster does not have."""

    problem: str
    remedy: str
    is_in_app: bool
    """True if applying the app brings it."""


class Survey:
    """The app's objects beside the live ones, and those that the app no longer has."""

    def __init__(self, kubectl: Kubectl, proposal: Proposal, written: Sequence[Manifest] = ()) -> None:
        """`written` are objects that the app once had, besides those in the inventory."""
        self.kubectl, self.proposal, self._reader = kubectl, proposal, Reader(kubectl)
        self._crds = {defined_kind(one): one for one, _, _ in proposal.objects if is_crd(one)}
        self.items = [self._item(*one) for one in proposal.objects]
        keys = [object_id(item.manifest) for item in self.items]
        self.namespaces = list(dict.fromkeys(key.namespace for key in keys if key.namespace))
        """Those that the app's objects are in."""
        self._own_namespaces = {object_id(item.manifest).name for item in self.items if is_namespace(item.manifest)}
        self.inventory = proposal.owner and Inventory(kubectl, proposal.owner, self.namespaces)
        recorded = self.inventory.entries() if self.inventory else {}
        former = {object_id(item.manifest): item.manifest for item in (self._item(one, None, 0) for one in written)}
        for key in keys:
            former.pop(key, None)
            recorded.pop(key, None)
        self.stale = list(recorded.values())
        """The inventory's entries for objects that the app no longer has."""
        self._written = {key: one for key, one in former.items() if key not in recorded}

        namespaces = [{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": one}} for one in self.namespaces]
        self.absent = set(self.namespaces) - {key.name for key in self._reader.read(namespaces)}
        """The namespaces that do not exist. One that the user may not read is taken to."""
        asked = [item.manifest for item, key in zip(self.items, keys, strict=True) if key.namespace not in self.absent]
        self._live = self._reader.read([*asked, *(entry.manifest for entry in self.stale), *self._written.values()])
        _start_from(self._live, self.items)

    def _item(self, manifest: Manifest, place: Place | None, depth: int) -> Item:
        """Give an object the namespace that it has in the cluster."""
        metadata = manifest.get("metadata") or {}
        if not (
            isinstance(metadata, dict) and all(isinstance(manifest.get(key), str) for key in ("apiVersion", "kind"))
        ):
            problem = f"{one_line(title(manifest))} has a malformed apiVersion, kind or metadata"
            raise K8sCdkError(f"{problem}; run `k8scdk validate`", place)
        served, crd = self._reader.served_kind(manifest), self._crds.get(object_id(manifest)[:2])
        namespaced = served.namespaced if served else dig(crd, "spec", "scope") != "Cluster" if crd else None
        by_context = bool(namespaced and not metadata.get("namespace"))
        if by_context:
            metadata = metadata | {"namespace": self.kubectl.connection.namespace}
        elif namespaced is False:
            metadata = {key: value for key, value in metadata.items() if key != "namespace"}
        return Item(manifest | {"metadata": metadata}, place, depth, by_context)

    def lacks(self, item: Item) -> Lack | None:
        """Say what the cluster needs before it can take an object, if anything."""
        key = object_id(item.manifest)
        if not self._reader.serves(item.manifest):
            remedy = "check the apiVersion, or add the CRD to the app or to the cluster"
            return Lack("the cluster does not serve that kind and version", remedy, key[:2] in self._crds)
        if key.namespace in self.absent:
            remedy = "add a Namespace to the app, or create it"
            return Lack("the namespace does not exist", remedy, key.namespace in self._own_namespaces)
        return None

    def try_out(self, method_of: Callable[[Manifest | None], Method], adopted: Collection[str] = ()) -> None:
        """Dry-run every object that can be, by the method that suits its live version."""
        untried: dict[str, list[Item]] = {}
        ready = []
        for item in self.items:
            item.method = method_of(item.live)
            if item.refusal or not dig(item.manifest, "metadata", "name"):
                continue
            if lack := self.lacks(item):
                untried.setdefault(f"{lack.problem} yet", []).append(item)
            else:
                ready.append(item)
        try_out(self.kubectl, ready, adopted)
        for _ in range(_MOST_TRIES - 1):
            outdated = [item for item in ready if item.is_outdated]
            _start_from(self._reader.read(item.manifest for item in outdated), outdated)
            for item in outdated:
                item.method = method_of(item.live)
            try_out(self.kubectl, [item for item in outdated if not item.refusal], adopted)
        if premature := self._refused_too_early(ready):
            untried["a dry run cannot see the app's other changes"] = premature
            for item in premature:
                item.refusal = None
        for reason, items in untried.items():
            titles = some_of((one_line(title(one.manifest)) for one in items), 3)
            warn(f"checked only offline, since {reason}: {titles}")

    def _refused_too_early(self, tried: Sequence[Item]) -> list[Item]:
        """Return those that were refused for want of an object, or a CRD's field, that the app is about to add."""
        coming = {object_id(item.manifest) for item in self.items if not (item.live or item.refusal)}
        crds = (item for item in self.items if is_crd(item.manifest) and item.result)
        changing = {defined_kind(one.manifest) for one in crds if dig(one.live, "spec") != dig(one.result, "spec")}

        def is_premature(item: Item) -> bool:
            if not item.refusal:
                return False
            needs_new_schema = object_id(item.manifest)[:2] in changing and not item.refusal.is_forbidden
            return needs_new_schema or not coming.isdisjoint(_needed_by(item.manifest))

        return list(filter(is_premature, tried))

    def leftovers(self) -> Leftovers:
        """Decide on the inventory's objects that the app no longer has."""
        return self._sorted_out(self._live)

    def leftovers_now(self) -> Leftovers:
        """Decide on them again, by what the cluster holds now."""
        return self._sorted_out(Reader(self.kubectl).read(entry.manifest for entry in self.stale))

    def _sorted_out(self, live: Mapping[ObjectId, Manifest | Refusal]) -> Leftovers:
        wanted = [item.live or item.manifest for item in self.items]
        owner = self.proposal.owner
        return sort_out(self.kubectl, owner, self.stale, live, wanted) if owner else Leftovers()

    def written_leftovers(self) -> list[Manifest]:
        """Return the live objects that only the output folder still has."""
        found = (self._live.get(key) for key in self._written)
        return [one for one in found if isinstance(one, dict) and not is_terminating(one)]

    def changes(self, removals: Iterable[ObjectChange], *, is_validated: bool) -> list[ObjectChange]:
        """Return the plan. An object without a dry run is judged offline, unless it is new and `is_validated`."""
        pairs = [item.pair() for item in self.items]
        untried = (pair for pair, item in zip(pairs, self.items, strict=True) if not (item.result or item.refusal))
        judged = {id(pair) for pair in untried if pair.old or not is_validated}
        schemas = self.proposal.schemas
        pairs = with_refusals(pairs, lambda pair: id(pair) in judged, schemas, self.proposal.kube_version)
        return explain([*pairs, *removals], schemas)


def _start_from(live: Mapping[ObjectId, Manifest | Refusal], items: Iterable[Item]) -> None:
    for item in items:
        found = live.get(object_id(item.manifest))
        item.live, item.refusal = (None, found) if isinstance(found, Refusal) else (found, None)
        item.result, item.notes = None, []


def _needed_by(manifest: Manifest) -> Iterator[ObjectId]:
    """Yield the objects that the server looks up before it admits one."""
    group, kind, namespace, _ = object_id(manifest)
    if (group, kind) == ("", "Pod"):
        for field, needed in _POD_NEEDS.items():
            yield ObjectId(*needed, "" if needed[0] else namespace, str(dig(manifest, "spec", field)))
    elif group == _RBAC:
        role, name = (str(dig(manifest, "roleRef", key)) for key in ("kind", "name"))
        yield ObjectId(_RBAC, role, namespace if role == "Role" else "", name)
