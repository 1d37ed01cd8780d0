"""OpenAPI v2, for older consumers. It only ever weakens a schema, so whatever was valid stays valid.

Consumers such as kubectl take `properties` to be all the fields that an object may have. So where others are
allowed, the declared ones must go too.
"""

from __future__ import annotations

from functools import partial

from k8scdk.base.data import Manifest
from k8scdk.kube.export.definitions import BOUNDS, SIZES, Section, carried, gvk_of, kinds_of
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.read.openapi import GVK
from k8scdk.kube.schema.required import required_fields

_CHECKS = ("format", "enum", "pattern", "uniqueItems", *BOUNDS, *SIZES)


def for_openapi_v2(schemas: Schemas) -> Manifest:
    """Return one document with every kind."""
    section = Section()
    for kind in kinds_of(schemas):
        section.refer(kind, kind.facts.definition, partial(_kind, kind, section))
    info = {"title": "Kubernetes kinds", "version": "1"}
    return {"swagger": "2.0", "info": info, "paths": {}, "definitions": section.finished()}


def _kind(kind: Kind, section: Section) -> Manifest:
    return _inline(kind.schema, section) | {GVK: [gvk_of(kind.facts)]}


def _notes(schema: Schema) -> Manifest:
    """Return the keywords that a v2 validator does not act on."""
    extensions = (keyword for keyword in schema.raw if keyword.startswith("x-kubernetes-") and keyword != GVK)
    return carried(schema, "description", "default", *extensions)


def _node(schema: Schema, section: Section) -> Manifest:
    if schema.name is None or schema.nullable:
        return _inline(schema, section)
    target = schema.definitions[schema.name]
    own = {keyword: value for keyword, value in _notes(schema).items() if target.raw.get(keyword) != value}
    return section.refer(target, schema.name, partial(_inline, target, section)) | own


def _inline(schema: Schema, section: Section) -> Manifest:
    node = _notes(schema)
    if schema.nullable:
        # v2 has no null, and any type or enum would refuse it.
        return node
    node |= carried(schema, *_CHECKS)
    if schema.type and not schema.int_or_string:
        node["type"] = schema.type
    if schema.type == "array":
        node["items"] = _node(schema.items, section) if schema.items and not schema.open else {}
    fields = schema.properties
    # kubectl takes a null for an absent field.
    if required := [name for name in required_fields(schema) if not ((field := schema.step(name)) and field.nullable)]:
        node["required"] = required
    if not _takes_other_fields(schema):
        if fields:
            node["properties"] = {name: _field(schema, name, section) for name in fields}
        if schema.additional:
            node["additionalProperties"] = _node(schema.additional, section)
    return node


def _field(parent: Schema, name: str, section: Section) -> Manifest:
    declared = parent.raw.get("properties", {}).get(name, {})
    if parent.is_resource and name == "metadata" and "$ref" not in declared:
        # ObjectMeta in its place would be stronger: it refuses the common `creationTimestamp: null`.
        return {} if declared.get("nullable") else {"type": "object"}
    return _node(parent.properties[name], section)


def _takes_other_fields(schema: Schema) -> bool:
    if schema.open or (schema.properties and schema.additional):
        return True
    waiting, seen = [schema], set()
    while waiting:
        branch = waiting.pop()
        if branch.properties.keys() - schema.properties.keys():
            return True
        if branch.name is None or branch.name not in seen:
            seen.add(branch.name)
            waiting += (*branch.all_of, *branch.any_of, *branch.one_of)
    return False
