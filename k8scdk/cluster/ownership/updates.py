"""What an update must leave, so that an object ends as a first apply would make it.

Server-side apply alone does not get there. It keeps a default that the server derived from a field which has changed
since, keeps what an earlier deployer or an editor wrote, and turns an emptied map into null. So `rewritten` works out
the whole object. Where the two differ, that is written by a patch, and `handed_over` then settles who holds what.
"""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import NamedTuple

from k8scdk.base.data import Json, Manifest, dig, same
from k8scdk.cluster.ownership.field_sets import (
    FieldSet,
    difference,
    has_children,
    item_key,
    item_steps,
    lacking,
    only,
    union,
)
from k8scdk.cluster.ownership.managers import Manager, entries_of, fields_of, managers_of
from k8scdk.kube.validation.defaults import with_defaults
from k8scdk.kube.validation.defaults.creation import default_family_policy

_REPLICAS: FieldSet = {"f:spec": {"f:replicas": {}}}
_RESTART: FieldSet = {"f:metadata": {"f:annotations": {"f:kubectl.kubernetes.io/restartedAt": {}}}}
_ROUTINE_EDITS = union([{"f:metadata": {}, "f:status": {}, "f:spec": {"f:template": _RESTART}}, _REPLICAS])
"""Labelling, scaling and restarting are how people run an object, and no departure from the app."""
_DATA: FieldSet = {"f:data": {}, "f:binaryData": {}}
"""A key that someone put in a Secret or a ConfigMap may be the only copy."""

_BLANKS: tuple[Json, ...] = ("", [], "Cg==")
"""The last is a line break in base64, the usual placeholder for a `caBundle`."""


class Method(NamedTuple):
    """How an object is applied."""

    manager: str
    is_own: bool = False
    """True if it is as `k8scdk apply` does it. Otherwise it imitates the tool that deployed the object."""
    succeeds: Collection[str] = ()
    """The managers whose fields go unless the app sets them."""
    adopted: Collection[str] = ()
    """Those of them that the user has named. To change the fields of any other is a conflict."""
    undoes_edits: bool = False
    """True if the fields that editors have added go too."""
    keeps_replicas: bool = False
    """True if `spec.replicas` stays, though the app has dropped it, since an autoscaler is to take it."""

    def taken_from(self, manager: Manager) -> FieldSet:
        """Return those of a manager's fields that go unless the app sets them."""
        if manager.name == self.manager or (manager.name in self.succeeds and not manager.entry.get("subresource")):
            return difference(manager.fields, _REPLICAS) if self.keeps_replicas else manager.fields
        return difference(edits_of(manager), _DATA) if self.undoes_edits else {}

    def left_to(self, manager: Manager) -> FieldSet:
        """Return the rest of a manager's fields, which stay its own."""
        return difference(manager.fields, self.taken_from(manager))

    def needs_handover(self, live: Manifest, wanted: Manifest) -> bool:
        """Tell whether fields must change hands in a way that a server-side apply does not bring about."""
        others = (one for one in managers_of(live) if not (one.name == self.manager and one.is_server_side))
        return self.keeps_replicas or any(
            lacking(self.taken_from(one), wanted) if one.is_editor else self.taken_from(one) for one in others
        )

    def drops_replicas(self, live: Manifest, wanted: Manifest) -> bool:
        """Tell whether applying would reset the number of replicas."""
        held = (dig(self.taken_from(one), "f:spec", "f:replicas") is not None for one in managers_of(live))
        return dig(wanted, "spec", "replicas") is None and any(held)


def edits_of(manager: Manager) -> FieldSet:
    """Return the fields that a person has set by hand, if the manager is an editor."""
    return difference(manager.fields, _ROUTINE_EDITS) if manager.is_editor else {}


def is_applied(live: Manifest, wanted: Manifest, manager: str) -> bool:
    """Tell whether a manager holds exactly this manifest, so that applying it again would do nothing."""
    if not ((fields := fields_of(live, manager)) and is_in_version(live, manager)):
        return False
    identity: FieldSet = {"f:apiVersion": {}, "f:kind": {}}
    identity["f:metadata"] = fields.get("f:metadata", {}) | {"f:name": {}, "f:namespace": {}}
    return same(only(live, fields | identity), wanted)


def is_in_version(live: Manifest, manager: str) -> bool:
    """Tell whether a manager's fields are named as in the version in which the object was read."""
    return all(one.entry.get("apiVersion") == live["apiVersion"] for one in managers_of(live) if one.name == manager)


def without_filled_blanks(wanted: Manifest, live: Manifest, method: Method) -> Manifest:
    """Leave to a controller each field that the app leaves blank and the controller has filled."""
    others = (one for one in managers_of(live) if not (one.is_deployer or one.is_editor or method.taken_from(one)))
    result: Manifest = _without_blanks(wanted, union(one.fields for one in others))
    return result


def _without_blanks(value: Json, filled: FieldSet) -> Json:
    if filled and isinstance(value, list):
        step_of = item_steps(filled)
        return [_without_blanks(item, filled.get(step_of(item) or "", {})) for item in value]
    if filled and isinstance(value, dict):
        kept = ((key, item) for key, item in value.items() if not (f"f:{key}" in filled and item in _BLANKS))
        return {key: _without_blanks(item, filled.get(f"f:{key}", {})) for key, item in kept}
    return value


def rewritten(live: Manifest, wanted: Manifest, method: Method, *, renews_defaults: bool = True) -> Manifest:
    """Return the app's object, with what other managers hold and what the server has allocated."""
    managers = managers_of(live)
    left = [method.left_to(manager) for manager in managers]
    # A controller can write an annotation through the status, as a Deployment's revision is.
    left += [entry.get("fieldsV1") or {} for entry in _status_entries(live)]
    # Nobody holds a finalizer that the server added, so nothing else would tell that this list merges.
    finalizers: FieldSet = {f"v:{json.dumps(name)}": {} for name in live["metadata"].get("finalizers", ())}
    going = union(map(method.taken_from, managers))
    if foreign := difference(finalizers, dig(going, "f:metadata", "f:finalizers") or {}):
        left.append({"f:metadata": {"f:finalizers": foreign}})
    if renews_defaults and managers:
        held = union(manager.fields for manager in managers)
        written = only(live, held | {"f:apiVersion": {}, "f:kind": {}})
        live = _without_defaults(live, held, with_defaults(written)) | {
            key: live[key] for key in ("apiVersion", "kind")
        }
    result: Manifest = _merged(live, wanted, going, union(left))
    return _with_family_policy(result, wanted, live) if renews_defaults else result


def _with_family_policy(result: Manifest, wanted: Manifest, live: Manifest) -> Manifest:
    """Write out that a Service is single-stack again, since the server copies a missing policy from the old object."""
    if (live["apiVersion"], live["kind"]) != ("v1", "Service") or not dig(live, "spec", "ipFamilyPolicy"):
        return result
    spec = result.get("spec") or {}
    is_open = spec.get("ipFamilyPolicy") in (None, default_family_policy(live["spec"]))
    is_single = default_family_policy(spec) == "SingleStack" and spec.get("type") != "ExternalName"
    if is_open and is_single and not dig(wanted, "spec", "ipFamilyPolicy"):
        return result | {"spec": spec | {"ipFamilyPolicy": "SingleStack"}}
    return result


def _status_entries(live: Manifest) -> list[Json]:
    return [entry for entry in entries_of(live) if entry.get("subresource") == "status"]


def _without_defaults(live: Json, held: FieldSet, defaulted: Json) -> Json:
    """Remove the fields that nobody holds and that have their default, for the server to work them out again."""
    if not has_children(held):  # It is held as a whole, as each of a pod's imagePullSecrets is.
        return live
    if isinstance(live, list) and isinstance(defaulted, list):
        step_of = item_steps(held)
        twins = {step_of(item): item for item in defaulted}
        return [
            _without_defaults(item, held[step], twins.get(step)) if (step := step_of(item)) else item for item in live
        ]
    if not (isinstance(live, dict) and isinstance(defaulted, dict)):
        return live
    result = {}
    for key, item in live.items():
        if (inner := held.get(f"f:{key}")) is not None:
            result[key] = _without_defaults(item, inner, defaulted.get(key))
        elif key not in defaulted or item != defaulted[key]:
            result[key] = item
    return result


def _merged(live: Json, wanted: Json, going: FieldSet | None, staying: FieldSet | None) -> Json:
    """Merge as the server does. A set is `None` where its managers hold nothing, and shows how a list is keyed."""
    is_granular = has_children(going or {}) or has_children(staying or {})
    if isinstance(live, list) and isinstance(wanted, list) and is_granular:
        return _merged_items(live, wanted, going or {}, staying or {})
    if not (isinstance(live, dict) and isinstance(wanted, dict) and (is_granular or going is staying is None)):
        return wanted
    result = dict(wanted)
    for key, item in live.items():
        inner = (going or {}).get(f"f:{key}"), (staying or {}).get(f"f:{key}")
        if key in wanted:
            result[key] = _merged(item, wanted[key], *inner)
        # The server records no manager for an empty keyed list, so it would never remove one.
        elif inner[1] is not None or (inner[0] is None and item != []):
            result[key] = _remains(item, *inner)
    return result


def _merged_items(live: list[Json], wanted: list[Json], going: FieldSet, staying: FieldSet) -> list[Json]:
    key_of, going_step, staying_step = item_key(going | staying), item_steps(going), item_steps(staying)
    result, keys, position = list(wanted), [key_of(item) for item in wanted], 0
    for item in live:
        key, inner = key_of(item), (going.get(going_step(item) or ""), staying.get(staying_step(item) or ""))
        if key in keys:
            position = keys.index(key)
            result[position] = _merged(item, result[position], *inner)
            position += 1
        elif inner[0] is None or _holds_item(inner[1]):
            # Someone else's item keeps its place after the one before it.
            result.insert(position, _remains(item, *inner))
            keys.insert(position, key)
            position += 1
    return result


def _holds_item(fields: FieldSet | None) -> bool:
    """To hold a field inside an item, such as a container's image, does not keep the item."""
    return fields is not None and (not fields or "." in fields)


def _remains(live: Json, going: FieldSet | None, staying: FieldSet | None) -> Json:
    """Return what is left of a value that the app does not set."""
    if going and staying and has_children(staying) and isinstance(live, dict | list):
        return _merged(live, type(live)(), going, staying)
    return live


def patch_to(target: Manifest, live: Manifest) -> list[Json]:
    """Return the JSON patch that turns a live object into `target`, by whole fields at the top and in the metadata."""

    def operations(prefix: str, old: Manifest, new: Manifest) -> list[Json]:
        paths = {key: f"{prefix}/{key.replace('~', '~0').replace('/', '~1')}" for key in old | new}
        changed = [key for key in new if key != "metadata" and not (key in old and same(old[key], new[key]))]
        removals = [{"op": "remove", "path": paths[key]} for key in old if key not in new]
        return [*removals, *({"op": "add", "path": paths[key], "value": new[key]} for key in changed)]

    return operations("", live, target) + operations("/metadata", live["metadata"], target["metadata"])


def handed_over(live: Manifest, wanted: Manifest, method: Method) -> list[Json]:
    """Return the `managedFields` of a rewritten object: of all that was taken, the project holds what the app sets."""
    managers = managers_of(live)
    entries = _status_entries(live)
    for manager in managers:
        if manager.name != method.manager and (left := method.left_to(manager)):
            entries.append(manager.entry | {"fieldsV1": left})
    taken = union(map(method.taken_from, managers))
    own = {"manager": method.manager, "operation": "Apply", "apiVersion": live["apiVersion"], "fieldsType": "FieldsV1"}
    return [*entries, own | {"fieldsV1": difference(taken, lacking(taken, wanted))}]
