"""Splitting a manifest into what its class takes, and the patches that supply the rest."""

from __future__ import annotations

from collections.abc import Callable

import attrs

from k8scdk.base.data import FieldPath, Json, Manifest, same, type_name
from k8scdk.errors import did_you_mean
from k8scdk.kube.schema.model import Schema

_DROPPED_IF_EMPTY = ("annotations", "finalizers", "labels", "ownerReferences")


@attrs.frozen
class Correction:
    """A value to add at a path. With `removes`, the path is removed."""

    path: FieldPath
    value: Json = None
    fault: str = ""
    """How the value departs from the schema, if it does."""
    removes: bool = False


def _fault_of(value: Json, schema: Schema) -> str:
    """Return how a value's type or enum value is off its schema, or ''. A null always fits, written as NULL."""
    given = "integer" if isinstance(value, float) and value.is_integer() else type_name(value)
    wanted = schema.types
    if value is None:
        return ""
    if wanted and given not in wanted and not (given == "integer" and "number" in wanted):
        return f"the schema has the type {' or '.join(wanted)}, not {given}"
    if schema.enum and not any(same(value, allowed) for allowed in schema.enum):
        return "the value is none of those that the schema lists"
    return ""


def fitted(value: Json, schema: Schema, path: FieldPath, patches: list[Correction]) -> Json:
    """Return a map or list without the parts that are off its schema, and add a patch for each of those.

    The patches are in the order of the document, so each index is right by the time that its patch applies.
    """
    if not isinstance(value, dict | list):
        return value
    is_closed = bool(schema.properties) and not schema.open and isinstance(value, dict)
    kept = {}
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        child = schema.step(key)
        if child is None and is_closed:
            hint = did_you_mean(str(key), schema.properties)
            patches.append(
                Correction((*path, key), item, "the schema has no such field" + (f"; {hint}" if hint else ""))
            )
        elif child is None:
            kept[key] = item
        elif fault := _fault_of(item, child):
            patches.append(Correction((*path, key), item, fault))
        else:
            kept[key] = fitted(item, child, (*path, key), patches)
    return kept if isinstance(value, dict) else list(kept.values())


def fits(value: Json, schema: Schema) -> bool:
    """Tell whether nothing in a value is off its schema."""
    patches: list[Correction] = []
    fitted(value, schema, (), patches)
    return not patches


def lacks_required(value: Manifest, schema: Schema) -> bool:
    """Tell whether a type checker would miss an argument of the class for a map."""
    names = (*schema.required, *(("apiVersion", "kind") if schema.is_resource else ()))
    return any(
        name not in value and name in schema.properties and schema.properties[name].default is None for name in names
    )


def split(
    manifest: Manifest, schema: Schema | None, is_argument: Callable[[str], bool]
) -> tuple[Manifest, list[Correction]]:
    """Return an object's arguments by wire name, and the patches that then make it equal to the manifest."""
    body = {key: value for key, value in manifest.items() if key not in ("apiVersion", "kind")}
    patches: list[Correction] = []
    arguments = fitted(body, schema, (), patches) if schema else dict(body)

    def patch_whole(path: FieldPath, value: Json) -> None:
        faults = [patch.fault for patch in patches if patch.path[: len(path)] == path]
        patches[:] = [patch for patch in patches if patch.path[: len(path)] != path]
        patches.append(Correction(path, value, "a part of it is off the schema" if any(faults) else ""))

    for key in list(arguments):
        if not (isinstance(arguments[key], dict) if key == "metadata" else is_argument(key)):
            del arguments[key]
            patch_whole((key,), body[key])
    metadata = arguments["metadata"] = dict(arguments.get("metadata", {}))
    for key in list(metadata):
        # An object drops these when they are empty, and reads a key with an underscore as a Python name.
        if (key in _DROPPED_IF_EMPTY and metadata[key] in ({}, [])) or "_" in key:
            del metadata[key]
            patch_whole(("metadata", key), body["metadata"][key])
    if not metadata:
        del arguments["metadata"]
    return arguments, [*_without_generated_name(body, metadata), *patches]


def _without_generated_name(body: Manifest, kept_metadata: Manifest) -> list[Correction]:
    if "metadata" not in body:
        return [Correction(("metadata",), removes=True)]
    is_named = not isinstance(body["metadata"], dict) or "name" in body["metadata"] or "generateName" in kept_metadata
    return [] if is_named else [Correction(("metadata", "name"), removes=True)]
