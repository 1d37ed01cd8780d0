"""The app as a plan needs it, and each of its objects beside the live version."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import attrs

from k8scdk.base.annotations import LAST_APPLIED, TEMPLATE_GENERATION
from k8scdk.base.data import FieldPath, Json, Manifest, dig, same
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.cluster.client.live import without_bookkeeping
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.entries import Entry, scopes_of
from k8scdk.cluster.ownership.field_sets import FieldSet
from k8scdk.cluster.ownership.managers import EXISTED, MARK, fields_of, managers_of, with_tracking
from k8scdk.cluster.ownership.owner import Owner
from k8scdk.cluster.ownership.updates import Method
from k8scdk.errors import Place
from k8scdk.helm.changes import Provenance
from k8scdk.kube.diff.changes import Note, NoteKind, ObjectChange
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.validation.defaults import with_defaults


class Written(NamedTuple):
    """An object as the app has it. The last three fields are those of `synth.questions.Position`."""

    manifest: Manifest
    place: Place | None = None
    path: str = ""
    needs: tuple[str, ...] = ()
    depth: int = 0

    @property
    def scopes(self) -> Sequence[str]:
        return scopes_of(self.path)


@attrs.frozen(kw_only=True)
class Proposal:
    """An app, as a plan needs it."""

    objects: Sequence[Written]
    schemas: Schemas
    kube_version: str | None = None
    owner: Owner | None = None
    """`None` for a project without a name, which has no inventory."""
    from_helm: Mapping[str, Provenance] = attrs.Factory(dict)
    """By the paths of the objects that a Helm chart gave."""
    runs_jobs: bool = True
    """False leaves every Job and hook alone, as a rollback must."""


class Missing(NamedTuple):
    """A namespace or a kind that an object needs and the cluster does not have."""

    problem: str
    remedy: str
    is_in_app: bool
    """True if applying the app brings it."""


@attrs.frozen(eq=False)
class Item:
    """One of the app's objects, and what is known of it. The survey fills in the first part, and the trial the rest."""

    written: Written
    manifest: Manifest
    """With the namespace that it has in the cluster, and without the nulls that mean no value."""
    by_context: bool = False
    """True if its namespace came from kubectl's context."""
    provenance: Provenance = Provenance()  # noqa: RUF009
    live: Manifest | None = None
    missing: Missing | None = None
    refusal: Refusal | None = None

    method: Method = Method("")  # noqa: RUF009
    sent: Manifest = attrs.Factory(dict)
    """What goes to the server."""
    result: Manifest | None = None
    """What the server would store, if that is known."""
    is_rewritten: bool = False
    """True if a server-side apply alone would not give that result; see `ownership/updates.py`."""
    notes: tuple[Note, ...] = ()
    """What the trial has found."""

    replaces: Manifest | None = None
    """The live object that is deleted to make way for it. `live` is then `None`."""
    claims: tuple[Manifest, ...] | None = None
    """For a StatefulSet that is recreated around its pods, the patches that grow its claims."""
    due: tuple[str, ...] = ()
    """For a hook, the events at which it runs."""
    own_notes: tuple[Note, ...] = ()
    """Why it runs, or is made anew."""

    @property
    def key(self) -> ObjectId:
        return object_id(self.manifest)

    @property
    def entry(self) -> Entry:
        """Its line in the inventory, with nothing on how it has run."""
        source = self.by_context, self.written.path, self.written.needs
        return Entry(self.manifest["apiVersion"], *self.key[1:], *source, installed_from=self.provenance.installed_from)

    @property
    def made_up(self) -> Mapping[FieldPath, Json]:
        return self.provenance.made_up

    @property
    def bound_role(self) -> ObjectId:
        """For a RoleBinding or a ClusterRoleBinding, the role that it grants."""
        kind, name = (str(dig(self.manifest, "roleRef", field)) for field in ("kind", "name"))
        return ObjectId(self.key.group, kind, self.key.namespace if kind == "Role" else "", name)

    def made_anew(self, *notes: Note) -> Item:
        """Return the item as one that takes the place of its live object."""
        return attrs.evolve(self, live=None, replaces=self.live, refusal=None, notes=(), own_notes=notes)

    @property
    def is_changed(self) -> bool:
        """True if applying it would change a field, other than the marks of an earlier deployer."""
        if not (self.live and self.result):
            return True
        return not same(*self._sides(self.live, with_tracking(self.result, self.live)))

    @property
    def is_up_to_date(self) -> bool:
        """True if applying it would change neither a field nor who holds it."""
        if self.is_rewritten or self.due or not (self.live and self.result):
            return False
        if self.result is self.live:
            return True
        before, after = ([manager[:3] for manager in managers_of(side)] for side in (self.live, self.result))
        return before == after and same(*self._sides(self.live, self.result))

    def _sides(self, live: Manifest, result: Manifest) -> list[Manifest]:
        """A status counts only if the app sets it and the kind has no status subresource."""
        is_set = "status" in self.manifest or "f:status" in fields_of(live, self.method.manager)
        counts = is_set and any("f:status" in one.fields for side in (live, result) for one in managers_of(side))
        return [
            shown(side) | ({"status": side["status"]} if counts and "status" in side else {}) for side in (live, result)
        ]

    def pair(self) -> ObjectChange:
        """Return the two sides to compare. A new object is as written, since defaults would clutter it."""
        old, new = None, self.manifest
        if self.live and self.result is self.live:
            old = new = self.live
        elif self.live and self.result:
            old, new = self._sides(self.live, self.result)
        elif live := self.live or self.replaces:
            new, applied = shown(with_defaults(self.sent)), fields_of(live, self.method.manager)
            old = _comparable(shown(live), new, (applied or None) if self.replaces else applied)
        notes = (Note(NoteKind.REFUSED, self.refusal.reason),) if self.refusal else (*self.own_notes, *self.notes)
        return ObjectChange(old, new, self.written.place, notes)


def release_of(path: str) -> str:
    """Return the path of the construct that holds an object. For a Helm chart's objects, that is their release."""
    return path.rpartition("/")[0]


def by_release(items: Iterable[Item]) -> dict[str, list[Item]]:
    """Group objects by the construct that holds them, in their order."""
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(release_of(item.written.path), []).append(item)
    return groups


def shown(manifest: Manifest) -> Manifest:
    """Return an object as a plan shows it: without what the server, kubectl and `apply` note on it."""
    return without_bookkeeping(manifest, [LAST_APPLIED, TEMPLATE_GENERATION, MARK, EXISTED])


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
