"""One of the app's objects beside its live version, and the way in which it is applied."""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import NamedTuple

import attrs

from k8scdk.base.annotations import LAST_APPLIED
from k8scdk.base.data import Json, Manifest, dig, same
from k8scdk.cluster.field_sets import FieldSet
from k8scdk.cluster.kubectl import Refusal
from k8scdk.cluster.managers import (
    EXISTED,
    MARK,
    PROJECT_PREFIX,
    Manager,
    existed_before,
    fields_of,
    managers_of,
    with_metadata,
    with_tracking,
)
from k8scdk.cluster.reading import version, without_bookkeeping
from k8scdk.errors import Place
from k8scdk.kube.diff.changes import Note, NoteKind, ObjectChange
from k8scdk.kube.diff.secret_data import without_string_data
from k8scdk.kube.validation.defaults import with_defaults


class Method(NamedTuple):
    """How an object is applied."""

    manager: str | None
    """The field manager of a server-side apply, or `None` for a client-side one."""
    is_own: bool = False
    """True if it is as `k8scdk apply` does it. Otherwise it imitates the tool that deployed the object."""
    succeeds: Collection[str] = ()
    """The managers whose fields go unless the app sets them."""


_CLIENT_SIDE = Method(None)


@attrs.define(eq=False)
class Item:
    """One of the app's objects, and what is known of it so far."""

    manifest: Manifest
    """As written, with the namespace that it has in the cluster."""
    place: Place | None
    depth: int
    """The length of the longest chain of objects that it depends on."""
    by_context: bool = False
    """True if its namespace came from kubectl's context."""
    live: Manifest | None = None
    method: Method = _CLIENT_SIDE
    result: Manifest | None = None
    """What the server would store, if a dry run has told."""
    refusal: Refusal | None = None
    notes: list[Note] = attrs.Factory(list)

    @property
    def sent(self) -> Manifest:
        """What goes to the server. It would never remove a key that had been applied as `stringData`."""
        manifest = without_string_data(self.manifest)
        if self.method.is_own:
            # An exported object may still have these, and the server would refuse it or hold it to that old state.
            manifest = manifest | {"metadata": shown(manifest)["metadata"]}
            is_foreign = self.live and existed_before(self.live) and not self.method.succeeds
            return with_metadata(manifest, "annotations", {MARK: "true"} | ({EXISTED: "true"} if is_foreign else {}))
        return with_tracking(manifest, self.live) if self.live else manifest

    @property
    def is_up_to_date(self) -> bool:
        """True if applying it would change neither a field nor who holds it."""
        if not (self.live and self.result and same(*self._sides(self.live, self.result))):
            return False
        managers = managers_of(self.live)
        return managers == managers_of(self.result) and not any(one.name in self.method.succeeds for one in managers)

    @property
    def is_outdated(self) -> bool:
        """True if someone wrote to the object between its reading and its dry run, which would look like our change."""
        return bool(self.result) and version(self.live) != version(self.result) and not self.is_up_to_date

    def _sides(self, live: Manifest, result: Manifest) -> list[Manifest]:
        """A status counts only if the app sets it and the kind has no status subresource."""
        is_set = "status" in self.manifest or "f:status" in fields_of(live, self.method.manager or "")
        counts = is_set and any("f:status" in one.fields for side in (live, result) for one in managers_of(side))
        return [
            shown(one) | ({"status": one["status"]} if counts and "status" in one else {}) for one in (live, result)
        ]

    def pair(self) -> ObjectChange:
        """Return the two sides to compare. A new object is as written, since defaults would clutter it."""
        old, new = None, self.manifest
        if self.live and self.result:
            old, new = self._sides(self.live, self.result)
        elif self.live:
            new = shown(with_defaults(self.sent))
            old = _comparable(shown(self.live), new, fields_of(self.live, self.method.manager or ""))
        notes = [Note(NoteKind.REFUSED, self.refusal.reason)] if self.refusal else self.notes
        return ObjectChange(old, new, self.place, tuple(notes))


def shown(manifest: Manifest) -> Manifest:
    """Return an object as a plan shows it: without what the server, kubectl and `apply` note on it."""
    return without_bookkeeping(manifest, [LAST_APPLIED, MARK, EXISTED])


def _comparable(live: Json, wanted: Json, applied: FieldSet | None) -> Json:
    """Return the part of a live value that the app sets or has set, for when there is no dry run to compare with."""
    if applied == {} or type(live) is not type(wanted):
        return live
    if isinstance(live, list) and len(live) == len(wanted):
        return [_comparable(*items, None) for items in zip(live, wanted, strict=True)]
    if not isinstance(live, dict):
        return live
    steps = {key: (applied or {}).get(f"f:{key}") for key in live}
    return {
        key: _comparable(item, wanted.get(key), steps[key])
        for key, item in live.items()
        if key in wanted or steps[key] is not None
    }


def own_method(live: Manifest | None, manager: str, adopted: Collection[str] = ()) -> Method:
    """Return how `k8scdk apply` applies an object."""
    given_up = {one.name for one in managers_of(live) if one.is_client_side or one.name in adopted} - {manager}
    return Method(manager, is_own=True, succeeds=given_up)


def usual_method(live: Manifest | None, manager: str | None) -> Method:
    """Return how an object was applied before. Only that way does a field that the app dropped show as removed."""
    deployers = [one for one in managers_of(live) if one.is_deployer]
    if manager and any(one.name.startswith(PROJECT_PREFIX) for one in deployers):
        return own_method(live, manager)
    if dig(live, "metadata", "annotations", LAST_APPLIED) and not fields_of(live, "kubectl"):
        return _CLIENT_SIDE
    applier = max((one for one in deployers if one.is_server_side), key=_size, default=None)
    # A controller may have applied just an annotation to what Helm 3 made.
    if applier and (applier.holds_content or applier is max(deployers, key=_size)):
        return Method(applier.name)
    return Method("kubectl", succeeds=[one.name for one in deployers if not one.is_server_side])


def _size(manager: Manager) -> int:
    return len(json.dumps(manager.fields))
