"""The `$` keys of a merge patch: the directives, such as `$patch` and `$retainKeys`."""

from __future__ import annotations

import attrs

from k8scdk.base.data import Json, Manifest
from k8scdk.errors import some_of
from k8scdk.kube.merge.context import MergeContext

PATCH = "$patch"
RETAIN_KEYS = "$retainKeys"
DELETE_FROM = "$deleteFromPrimitiveList"
SET_ORDER = "$setElementOrder"

DELETE = "delete"
REPLACE = "replace"


@attrs.frozen
class MapPatch:
    """One map of a patch, split into fields and directives. Other `$` keys, such as `$ref`, are fields."""

    fields: Manifest
    retained: frozenset[str] | None
    deletions: dict[str, list[Json]]
    orders: dict[str, list[Json]]


def action_of(value: Json, context: MergeContext) -> str | None:
    """Return what a value's `$patch` asks for, if it has one."""
    if not isinstance(value, dict) or PATCH not in value:
        return None
    if value[PATCH] not in (DELETE, REPLACE):
        raise context.error(f"{PATCH} must be 'delete' or 'replace'", "to merge, leave it out")
    return str(value[PATCH])


def is_edit(patch: Manifest) -> bool:
    """Tell whether a map removes or reorders something. Such a map edits the base, and cannot replace it."""
    return any(
        value is None
        or key.startswith((RETAIN_KEYS, DELETE_FROM, SET_ORDER))
        or (isinstance(value, dict) and is_edit(value))
        for key, value in patch.items()
    )


def read_map(patch: Manifest, context: MergeContext) -> MapPatch:
    """Separate a map's directives from its fields."""
    fields: Manifest = {}
    by_list: dict[str, dict[str, list[Json]]] = {DELETE_FROM: {}, SET_ORDER: {}}
    for key, value in patch.items():
        if key.startswith((DELETE_FROM, SET_ORDER)):
            directive, _, field = key.partition("/")
            if directive not in by_list or not field or not isinstance(value, list):
                form = DELETE_FROM if key.startswith(DELETE_FROM) else SET_ORDER
                raise context.error(f"{key} is malformed", f"write {form}/FIELD, with a list as its value")
            by_list[directive][field] = value
        elif key not in (PATCH, RETAIN_KEYS):
            fields[key] = value
    retained = _retained(patch[RETAIN_KEYS], fields, context) if RETAIN_KEYS in patch else None
    return MapPatch(fields, retained, by_list[DELETE_FROM], by_list[SET_ORDER])


def _retained(names: Json, fields: Manifest, context: MergeContext) -> frozenset[str]:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise context.error(f"{RETAIN_KEYS} is malformed", "give it a list of field names")
    retained = frozenset(names)
    if unlisted := [name for name, value in fields.items() if value is not None and name not in retained]:
        raise context.error(
            f"{RETAIN_KEYS} leaves out {some_of(unlisted)}, which the patch sets", "list every field to keep"
        )
    return retained
