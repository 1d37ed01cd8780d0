"""Built-in types inside a CRD, which has no `$ref` and no patch markers."""

from __future__ import annotations

from k8scdk.base.data import Manifest, copied
from k8scdk.base.values.struct import Struct, layout_of
from k8scdk.crd.markers import DeclarationError, can_be_key
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.by_version import builtin_kinds
from k8scdk.kube.schema.merging.keys import LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, declared_key, patch_key
from k8scdk.kube.schema.model import OBJECT_META, Schema
from k8scdk.kube.schema.read.bundled_classes import bundled_classes
from k8scdk.kube.schema.read.keywords import INT_OR_STRING_KEYWORD, OPEN, SCALARS
from k8scdk.kube.schema.required import required_fields
from k8scdk.kube.schema.versions import KubeVersion

_FIELDS_OF = KubeVersion(1, 36)
"""Not the newest known version, or an upgrade of k8scdk would change the API that a user has published."""

_QUANTITY = r"^[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]+)?$"
_COPIED = ("type", "format", "enum", OPEN, MAP_TYPE)
_TEMPLATE_METADATA = ("annotations", "finalizers", "generateName", "labels", "name", "namespace")


def int_or_string() -> Manifest:
    return {INT_OR_STRING_KEYWORD: True, "anyOf": [{"type": "integer"}, {"type": "string"}]}


def quantity() -> Manifest:
    return int_or_string() | {"pattern": _QUANTITY}


def definition_of(cls: type[Struct]) -> Schema:
    """Return the built-in type that a class of `k8s` was generated from, by its name and its fields."""
    definitions, title = stored.bundled().definitions, cls.__name__.lower()
    wanted = set(layout_of(cls).wire_names.values())
    names = [name for name in definitions.raw if name.rpartition(".")[2].lower() in title]
    # Groups may share a type's name and fields, so the definition that has this very class goes first.
    for name in sorted(names, key=lambda name: bundled_classes().get(name) != cls.__name__):
        if wanted ^ definitions[name].raw.get("properties", {}).keys() <= {"apiVersion", "kind", "status"}:
            return builtin_kinds(_FIELDS_OF).definitions[name]
    raise DeclarationError(
        f"{cls.__name__} is not a built-in type; write its fields as an attrs class, or use dict[str, Any]"
    )


def inlined(schema: Schema, within: tuple[str, ...] = ()) -> Manifest:
    """Return a built-in type's schema as a CRD can hold it."""
    if schema.quantity or schema.int_or_string:
        return quantity() if schema.quantity else int_or_string()
    if schema.name in within:
        raise DeclarationError(
            f"{schema.name.rpartition('.')[2]} contains itself, which no CRD can; use dict[str, Any]"
        )
    within = (*within, schema.name) if schema.name else within
    result = {keyword: copied(schema.raw[keyword]) for keyword in _COPIED if keyword in schema.raw}
    names = _TEMPLATE_METADATA if schema.name == OBJECT_META else schema.properties
    if names:
        result["properties"] = {name: inlined(schema.properties[name], within) for name in names}
    if needed := required_fields(schema):
        result["required"] = list(needed)
    if schema.additional:
        result["additionalProperties"] = inlined(schema.additional, within)
    if schema.items:
        result["items"] = inlined(schema.items, within)
        result |= _list_type(schema, result["items"])
    return result


def _list_type(schema: Schema, item: Manifest) -> Manifest:
    """Return the list type for a merge key, and give `item` the defaults that the key relies on."""
    key = declared_key(schema) or patch_key(schema)
    if key is None:
        return {LIST_TYPE: "atomic"} if schema.raw.get(LIST_TYPE) == "atomic" else {}
    if not key.fields:
        return {LIST_TYPE: "set"} if item.get("type") in SCALARS else {}
    for name in key.fields:
        if key.defaults.get(name) is not None:
            item["properties"][name]["default"] = key.defaults[name]
    if all(can_be_key(item, name) for name in key.fields):
        return {LIST_TYPE: "map", LIST_MAP_KEYS: list(key.fields)}
    return {}
