"""The ConfigMap in which a cluster records what one project and environment applied. docs/apply.md has its format.

It is kept in one of the app's namespaces, so that a user who is limited to those can apply. When the app leaves that
namespace, the next apply moves it.
"""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import attrs

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import reference
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.entries import Entry, entries_in, packed, unpacked
from k8scdk.cluster.ownership.owner import Owner
from k8scdk.errors import K8sCdkError

FORMAT = "2"

_OBJECTS = "objects.gz"
_PART_BYTES = 900_000
"""A ConfigMap holds 1 MiB. What does not fit goes to further ones, the *parts*."""


class Copy(NamedTuple):
    """The inventory in one namespace."""

    config_map: Manifest
    entries: Sequence[Entry]

    @property
    def origin(self) -> str:
        """Where the project came from. Format 1 does not say."""
        return str(dig(self.config_map, "data", "origin") or "")


@attrs.frozen
class Inventory:
    """All that the cluster had recorded for an owner when it was read."""

    owner: Owner
    default_namespace: str
    copies: Mapping[str, Copy]
    """By namespace. There are several after an interrupted move, or after runs with different default namespaces."""
    forbidden: Collection[str] = ()
    """The namespaces in which the user may not look for it. The empty name stands for all at once."""

    def is_this_runs(self, entry: Entry) -> bool:
        """False for an object that an earlier run put in another default namespace."""
        return not entry.by_context or entry.namespace == self.default_namespace

    def entries(self) -> dict[ObjectId, Entry]:
        """Return the entries that this run answers for."""
        return {one.key: one for copy in self.copies.values() for one in copy.entries if self.is_this_runs(one)}

    def homes(self) -> list[str]:
        """Return the namespaces of the copies that hold entries of this run."""
        return [namespace for namespace, copy in self.copies.items() if any(map(self.is_this_runs, copy.entries))]

    def with_other_runs(self, home: str, entries: Collection[Entry]) -> list[Entry]:
        """Return all that the copy in `home` is to hold."""
        keys = {entry.key for entry in entries}
        held = self.copies[home].entries if home in self.copies else ()
        return [*entries, *(entry for entry in held if not self.is_this_runs(entry) and entry.key not in keys)]

    def superseded(self, home: str) -> list[str]:
        """Return the namespaces of the copies that are not needed once `home` has this run's entries."""
        spent = (namespace for namespace, copy in self.copies.items() if all(map(self.is_this_runs, copy.entries)))
        return [namespace for namespace in spent if namespace != home]

    def holds(self, home: str, origin: str, entries: Collection[Entry]) -> bool:
        """Tell whether recording these entries would change nothing."""
        if home not in self.copies:
            return not (entries or self.superseded(home))
        copy = self.copies[home]
        is_same = copy.origin == origin and {*copy.entries} == {*self.with_other_runs(home, entries)}
        return is_same and not self.superseded(home)


def read_inventory(client: Client, owner: Owner, namespaces: Sequence[str]) -> Inventory:
    """Find the inventory anywhere, or if the user may not look everywhere, in these namespaces or the default one."""
    default = client.connection.namespace
    found = client.list("v1", "ConfigMap", fieldSelector=f"metadata.name={owner.inventory_name}")
    forbidden = []
    if isinstance(found, Refusal):
        near = client.read(config_map(owner, namespace) for namespace in (*namespaces, default))
        for answer in (found, *near.values()):
            if isinstance(answer, Refusal) and not answer.is_forbidden:
                raise K8sCdkError(f"the inventory cannot be read: {answer.reason}")
        forbidden = ["", *(key.namespace for key, answer in near.items() if isinstance(answer, Refusal))]
        found = [answer for answer in near.values() if not isinstance(answer, Refusal)]
    copies = {object_id(stored).namespace: Copy(stored, _entries(client, stored)) for stored in found}
    return Inventory(owner, default, copies, forbidden)


def _entries(client: Client, stored: Manifest) -> list[Entry]:
    name = f"the inventory, ConfigMap {object_id(stored).full_name},"
    try:
        if dig(stored, "data", "format") == "1":
            return entries_in(dig(stored, "data", "objects") or "")
        if dig(stored, "data", "format") == FORMAT:
            pieces = [stored, *(_part(client, part) for part in parts_of(stored))]
            return unpacked(b"".join(base64.b64decode(dig(one, "binaryData", _OBJECTS) or "") for one in pieces))
    except ValueError as error:
        advice = "restore it, or delete it, after which apply records the app afresh"
        raise K8sCdkError(f"{name} is damaged in {error}; {advice}") from None
    raise K8sCdkError(f"{name} is not in format 1 or {FORMAT}; upgrade k8scdk")


def _part(client: Client, part: Manifest) -> Manifest:
    found = client.get(part)
    if isinstance(found, Refusal):
        raise K8sCdkError(f"the inventory cannot be read: {found.reason}")
    if found is None:
        raise ValueError(f"its part {object_id(part).name}, which is missing")
    return found


def parts_of(stored: Manifest) -> list[Manifest]:
    """Return references to the further ConfigMaps of a large inventory."""
    names = (dig(stored, "data", "parts") or "").split()
    return [reference("v1", "ConfigMap", object_id(stored).namespace, name) for name in names]


def config_map(owner: Owner, namespace: str, suffix: str = "") -> Manifest:
    """Return the ConfigMap of an inventory, or of a part, with no content."""
    empty = reference("v1", "ConfigMap", namespace, owner.inventory_name + suffix)
    return empty | {"metadata": empty["metadata"] | {"labels": owner.labels}}


def pieces_of(data: bytes) -> list[bytes]:
    """Cut data into pieces that each fit in a ConfigMap or a Secret."""
    return [data[start : start + _PART_BYTES] for start in range(0, len(data), _PART_BYTES)]


def contents(owner: Owner, home: str, origin: str, entries: Collection[Entry]) -> tuple[Json, list[Manifest]]:
    """Return the merge patch that stores some entries, and the parts that must exist before it is sent."""
    first, *rest = pieces_of(packed(entries))

    def holding(piece: bytes) -> Manifest:
        return {"binaryData": {_OBJECTS: base64.b64encode(piece).decode()}}

    # A part is named for its content, so the earlier record stays whole until the patch replaces it in one write.
    parts = [config_map(owner, home, f"-{hashlib.sha256(piece).hexdigest()[:12]}") | holding(piece) for piece in rest]
    names = " ".join(object_id(part).name for part in parts)
    return {"data": {"format": FORMAT, "origin": origin, "parts": names or None, "objects": None}} | holding(
        first
    ), parts
