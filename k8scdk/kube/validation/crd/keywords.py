"""The keywords that one schema in a CRD may hold, and how they go together."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from k8scdk.base.data import Json, dig
from k8scdk.base.issues import Code, Issue, prefixed
from k8scdk.errors import did_you_mean
from k8scdk.kube.schema.merging.keys import LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE
from k8scdk.kube.schema.read.keywords import OPEN
from k8scdk.kube.schema.stored import bundled
from k8scdk.kube.validation.cel import RULES
from k8scdk.kube.validation.crd.nodes import SchemaNode
from k8scdk.kube.validation.shape import check_value, outside_enum, wrong_type

_SCHEMA = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps"
_CHOICES: dict[str, list[Json]] = {
    "type": ["array", "boolean", "integer", "number", "object", "string"],
    LIST_TYPE: ["atomic", "set", "map"],
    MAP_TYPE: ["atomic", "granular"],
}
_UNSUPPORTED = {
    "$ref": "write the schema out in its place",
    "$schema": "remove it",
    "additionalItems": "remove it",
    "definitions": "write each schema out where it is used",
    "dependencies": f"use a rule in {RULES}",
    "id": "remove it",
    "patternProperties": f"use additionalProperties, with a rule in {RULES} for the keys",
    "uniqueItems": f"use {LIST_TYPE}: set",
}
_INSTEAD = {"const": "use an enum of one value", "examples": "use example", "$defs": _UNSUPPORTED["definitions"]}


def check_syntax(node: SchemaNode) -> Iterator[Issue]:
    """Check that a schema can be decoded. One check covers all that is nested, up to `items` or a map's values."""
    schema = bundled().definitions[_SCHEMA]
    if node.parent is None or node.keyword in ("items", "additionalProperties"):
        for issue in check_value(node.raw, schema, node.path, builtin=True):
            if issue.code is Code.UNKNOWN_FIELD:
                issue = attrs.evolve(issue, hint=_INSTEAD.get(str(issue.steps[-1]), issue.hint))
                # Below these two keywords the server's decoder is not strict.
                if node.parent:
                    issue = attrs.evolve(issue, message="unknown field, which the server drops", severity="warning")
            yield issue
    if not isinstance(node["additionalProperties"], dict | bool | None):
        issue = wrong_type(node["additionalProperties"], ("object", "boolean"), schema.child({}))
        yield from prefixed((*node.path, "additionalProperties"), [issue])


def check_keywords(node: SchemaNode) -> Iterator[Issue]:
    """Check a schema that could be decoded, without those inside it."""
    for keyword, value in node.raw.items():
        if keyword in _UNSUPPORTED and (value or (value is not None and keyword in ("$ref", "additionalItems"))):
            yield node.error(keyword, "is not supported in a CRD", _UNSUPPORTED[keyword])
        is_unset = value is None or (keyword, value) == ("type", "")
        if keyword in _CHOICES and not is_unset and value not in _CHOICES[keyword]:
            issue = outside_enum(value, _CHOICES[keyword])
            yield node.error(keyword, issue.message, "use nullable: true" if value == "null" else issue.hint)
    if node["items"] and isinstance(node["items"], list):
        yield node.error("items", "must be one schema", "give the schema that all items share")
    if node["properties"] and node["additionalProperties"] not in (None, True):
        yield node.error("additionalProperties", "may not stand beside properties", "remove one of them")
    if node[OPEN] is False:
        yield node.error(OPEN, "must be true or absent", "remove it")
    for keyword, expected in ((LIST_TYPE, "array"), (MAP_TYPE, "object")):
        if node[keyword] is not None and node["type"] != expected:
            yield node.error("type", f"must be {expected} beside {keyword}")
    yield from _list_type(node)


def _list_type(node: SchemaNode) -> Iterator[Issue]:
    if node[LIST_MAP_KEYS] and node[LIST_TYPE] != "map":
        yield node.error(LIST_TYPE, f"must be map beside {LIST_MAP_KEYS}")
    items = node["items"]
    if node[LIST_TYPE] not in ("set", "map") or not isinstance(items, dict):
        return
    if items.get("nullable"):
        yield node.error(("items", "nullable"), f"may not be set in a list of type {node[LIST_TYPE]}", "remove it")
    if node[LIST_TYPE] == "map":
        yield from _map_keys(node, items)
    elif items.get("type") == "object" and items.get(MAP_TYPE) != "atomic":
        yield node.error(
            ("items", MAP_TYPE), "must be atomic for the items of a set", "set it, or use a list of type map"
        )
    elif items.get("type") == "array" and items.get(LIST_TYPE) not in (None, "atomic"):
        yield node.error(("items", LIST_TYPE), "must be atomic for the items of a set")


def _map_keys(node: SchemaNode, items: dict[str, Json]) -> Iterator[Issue]:
    keys, fields = node[LIST_MAP_KEYS] or [], items.get("properties") or {}
    if not keys:
        yield node.error(LIST_MAP_KEYS, "is required in a list of type map", "name the fields that identify an item")
    if items.get("type") != "object":
        yield node.error(("items", "type"), "must be object in a list of type map", f"use {LIST_TYPE}: set")
        return
    for index, key in enumerate(keys):
        at = ("items", "properties", key)
        if key in keys[:index]:
            yield node.error((LIST_MAP_KEYS, index), "repeats a key", "remove it")
        elif key not in fields:
            yield node.error((LIST_MAP_KEYS, index), "is not a property of the items", did_you_mean(key or "", fields))
        elif dig(fields[key], "type") in ("array", "object"):
            yield node.error((*at, "type"), "must be a scalar type for a list's key")
        elif dig(fields[key], "nullable"):
            yield node.error((*at, "nullable"), "may not be set for a list's key", "remove it")
        elif key not in (items.get("required") or ()) and dig(fields[key], "default") is None:
            yield node.error(at, "is a list's key, so it must be required or have a default")
