"""Reading an object as the server does: into Go's structs, which lose empty values, and then through its defaults."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from k8scdk.base.data import Json, Manifest, copied
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.defaults import CONSTANTS, KEEPS_EMPTY_TEXT, OMITS_ZERO
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.validation.defaults.computed import COMPUTED
from k8scdk.kube.validation.defaults.quantities import canonical_quantity

_BUILT_IN = Schemas()
_ZEROS: dict[str | None, type] = {"object": dict, "array": list, "string": str, "boolean": bool, "integer": int}


def with_defaults(manifest: Manifest) -> Manifest:
    """Return a copy of a built-in object with its defaults, canonical quantities, and no needless empty field.

    Any other kind is copied as it is. So are unknown fields, and maps that hold a value of the wrong type get no
    computed default.
    """
    kind = _BUILT_IN.kind_of(manifest)
    result: Manifest = _read(manifest, kind.schema) if kind else copied(manifest)
    return result


class _Struct(NamedTuple):
    """What the tables say of one Go struct."""

    omitted: frozenset[str]
    """The fields that are not written while they hold their type's zero."""
    constants: Mapping[str, Json]
    compute: Callable[[dict[str, Json]], None] | None


def _struct(schema: Schema) -> _Struct:
    if _Struct not in schema.memo:
        parts = (schema.name or "").split(".")
        name, fields = ".".join(parts[-3::2]), schema.properties
        # A required field is always written, so its zero is its default.
        zeros = {
            key: _ZEROS[fields[key].type]()
            for key in schema.required
            if key in fields and fields[key].type in ("string", "boolean", "integer")
        }
        omitted = frozenset(key for key, field in fields.items() if _omits_zero(name, key, field))
        compute = COMPUTED.get(".".join(parts[-3:])) or COMPUTED.get(name)
        schema.memo[_Struct] = _Struct(omitted, zeros | CONSTANTS.get(name, {}), compute)
    found: _Struct = schema.memo[_Struct]
    return found


def _omits_zero(struct: str, key: str, field: Schema) -> bool:
    if field.type == "string" and not (field.quantity or field.int_or_string):
        return key not in KEEPS_EMPTY_TEXT.get(struct, ())
    return field.type == "array" or field.additional is not None or key in OMITS_ZERO.get(struct, ())


def _read(value: Json, schema: Schema | None) -> Json:
    if schema is None:
        return copied(value)
    if schema.quantity:
        return canonical_quantity(value)
    if value is None:
        # Go reads a null among a list's items or a map's values as its type's zero.
        return _read(_ZEROS[schema.type](), schema) if schema.type in _ZEROS else None
    if isinstance(value, list):
        return [_read(item, schema.items) for item in value]
    if not isinstance(value, dict):
        return value
    if values := schema.additional:
        if values.quantity:
            return {key: canonical_quantity(item, in_thousandths=True) for key, item in value.items()}
        return {key: _read(item, values) for key, item in value.items()}
    return _read_struct(value, schema) if schema.properties else copied(value)


def _read_struct(value: dict[str, Json], schema: Schema) -> dict[str, Json]:
    fields, struct = schema.properties, _struct(schema)
    result = {
        key: _read(item, fields.get(key))
        for key, item in value.items()
        if item or not (item is None or key in struct.omitted)
    }
    for key, default in struct.constants.items():
        if key not in result:
            result[key] = None if default is None else _read(default, fields.get(key))
    if struct.compute:
        try:
            struct.compute(result)
        except (AttributeError, TypeError, KeyError):
            # The server refuses a value of the wrong type before any default, and the shape check reports it.
            return result
    return result
