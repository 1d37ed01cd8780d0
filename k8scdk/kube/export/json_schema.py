"""JSON Schema (draft 7) for editors and kubeconform: one file for each kind, complete in itself."""

from __future__ import annotations

from functools import partial

from k8scdk.base.data import Manifest
from k8scdk.kube.export.definitions import BOUNDS, SIZES, Section, carried, has_defaults, kinds_of
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.kinds import Kind, KindFacts
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.required import required_fields

_FORMATS = ("date", "date-time", "ipv4", "ipv6")
"""The formats that mean the same in JSON Schema. Its `duration`, for one, is ISO 8601's and not Go's."""


def for_json_schema(schemas: Schemas) -> dict[str, Manifest]:
    """Return the schemas by file name."""
    return {_file_name(kind.facts): _document(kind) for kind in kinds_of(schemas)}


def for_field(schema: Schema, section: Section) -> Manifest:
    """Return the schema of one field's value. The named schemas that it needs are added to `section`."""
    return _inline(schema, section, null=False, closed=True)


def _file_name(facts: KindFacts) -> str:
    """This is kubeconform's {{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json, whose core group is `v1`."""
    return f"{facts.group or facts.version}/{facts.kind.lower()}_{facts.version}.json"


def _document(kind: Kind) -> Manifest:
    section = Section()
    root = _inline(kind.schema, section, null=False, closed=True)
    for name, value in (("apiVersion", kind.facts.api_version), ("kind", kind.facts.kind)):
        root["properties"][name] = {"type": "string", "enum": [value]}
    root["required"] = list(dict.fromkeys(["apiVersion", "kind", *root.get("required", ())]))
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": kind.facts.kind}
    return head | root | {"definitions": section.finished()}


def _node(schema: Schema, section: Section, *, null: bool, closed: bool) -> Manifest:
    """Convert one schema.

    `null` says that the server would drop a null here. `closed` says that the schema lists every field, which a
    branch of allOf, anyOf or oneOf does not.
    """
    if schema.name is None:
        return _inline(schema, section, null=null, closed=closed)
    target = schema.definitions[schema.name]
    ref = section.refer((target, closed), schema.name, partial(_inline, target, section, null=True, closed=closed))
    # Draft 7 ignores the keywords beside a `$ref`, but editors show the description.
    return ref | carried(schema, "description")


def _inline(schema: Schema, section: Section, *, null: bool, closed: bool) -> Manifest:
    null = null or schema.nullable
    node = carried(schema, "description", "default", "pattern", "uniqueItems", *SIZES) | _bounds(schema)
    if types := _types(schema):
        node["type"] = [*types, "null"] if null else types[0] if len(types) == 1 else types
    if schema.enum:
        node["enum"] = [*schema.enum, None] if null and None not in schema.enum else schema.enum
    if schema.format in _FORMATS:
        node["format"] = schema.format
    if schema.items:
        node["items"] = _node(schema.items, section, null=False, closed=closed)
    node |= _fields(schema, section, closed)
    # The server tries the branches once the defaults are in, which no JSON Schema can do.
    branches = {} if has_defaults(schema) else _branches(schema, section)
    # A null has every required field, so it would match each branch of a `oneOf`.
    return node | ({"if": {"type": "null"}, "else": branches} if null and branches else branches)


def _types(schema: Schema) -> list[str]:
    if schema.int_or_string:
        return ["integer", "string"]
    return ["number", "string"] if schema.quantity else [schema.type] if schema.type else []


def _bounds(schema: Schema) -> Manifest:
    """OpenAPI's `exclusiveMinimum` is a flag on the minimum, and draft 7's is the number."""
    bounds = carried(schema, *BOUNDS)
    for bound, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if isinstance(bounds.get(exclusive), bool) and bounds.pop(exclusive) and bound in bounds:
            bounds[exclusive] = bounds.pop(bound)
    return bounds


def _fields(schema: Schema, section: Section, closed: bool) -> Manifest:
    node: Manifest = {}
    if required := list(required_fields(schema)):
        node["required"] = required
    if schema.properties:
        node["properties"] = {
            name: _node(field, section, null=name not in required, closed=closed)
            for name, field in schema.properties.items()
        }
    if schema.additional:
        node["additionalProperties"] = _node(schema.additional, section, null=True, closed=closed)
    elif closed and schema.properties and not schema.open:
        node["additionalProperties"] = False
    return node


def _branches(schema: Schema, section: Section) -> Manifest:
    branch = partial(_node, section=section, null=False, closed=False)
    lists = {"allOf": schema.all_of, "anyOf": schema.any_of, "oneOf": schema.one_of}
    node: Manifest = {keyword: [branch(one) for one in branches] for keyword, branches in lists.items() if branches}
    return node | ({"not": branch(schema.not_)} if schema.not_ else {})
