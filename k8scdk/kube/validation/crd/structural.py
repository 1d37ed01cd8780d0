"""What makes a schema structural, and which fields it would lose. Nothing here needs RE2 or CEL."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.merging.keys import LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE
from k8scdk.kube.schema.read.keywords import INT_OR_STRING_KEYWORD, OPEN
from k8scdk.kube.schema.read.references import JUNCTORS
from k8scdk.kube.validation.cel import RULES
from k8scdk.kube.validation.crd.keywords import check_keywords, check_syntax
from k8scdk.kube.validation.crd.nodes import EMBEDDED, SchemaNode, versions

_INT_THEN_STRING = [{"type": "integer"}, {"type": "string"}]
_ONLY_OUTSIDE_JUNCTORS = (
    *("type", "title", "description", "nullable", "default", "additionalProperties"),
    *(OPEN, EMBEDDED, INT_OR_STRING_KEYWORD, LIST_TYPE, LIST_MAP_KEYS, MAP_TYPE, RULES),
)
_NOT_AT_A_ROOT_WITH_STATUS = (
    *(*JUNCTORS, "default", "enum", "minProperties", "maxProperties"),
    *(EMBEDDED, INT_OR_STRING_KEYWORD, LIST_TYPE, LIST_MAP_KEYS, MAP_TYPE),
)
# Go holds these as pointers or as JSON, so that even false, 0 and an empty one count as given.
_GIVEN_EVEN_IF_EMPTY = (
    *("default", "additionalProperties", "not", "items", "minimum", "maximum", "multipleOf", LIST_TYPE, MAP_TYPE),
    *(f"{end}{size}" for end in ("min", "max") for size in ("Length", "Items", "Properties")),
)


def check_structural(crd: Manifest) -> list[Issue]:
    """Return errors for what keeps a CRD's schemas from being structural, and warnings for the fields they prune."""
    return [issue for version, root in versions(crd) for issue in check_schema(version, root)]


def check_schema(version: Json, root: SchemaNode) -> list[Issue]:
    """Do as `check_structural` does, for one version."""
    nodes = list(root.walk())
    found = [issue for node in nodes for issue in check_syntax(node)]
    if any(issue.code is Code.TYPE for issue in found):
        return found
    found += _root(root, dig(version, "subresources", "status") is not None)
    for node in nodes:
        found += check_keywords(node)
        found += _in_junctor(node) if node.in_junctor else [*_typed(node), *_resource(node), *_pruning(node)]
    # A version that is neither served nor stored holds no object, and its schema is often a stub.
    is_retired = dig(version, "served") is False and not dig(version, "storage")
    return [issue for issue in found if not (is_retired and issue.code is Code.PRUNED)]


def _given(node: SchemaNode, keyword: str) -> bool:
    return node[keyword] is not None if keyword in _GIVEN_EVEN_IF_EMPTY else bool(node[keyword])


def _root(root: SchemaNode, has_status: bool) -> Iterator[Issue]:
    if root["type"] and root["type"] != "object":
        yield root.error("type", "must be object at the root")
    if root["nullable"]:
        yield root.error("nullable", "may not be set at the root", "remove it")
    for keyword in _NOT_AT_A_ROOT_WITH_STATUS if has_status else ():
        if _given(root, keyword) or root[keyword] == []:
            yield root.error(
                keyword, "may not be at the root of a version with a status subresource", "move it to spec"
            )
    for node in root.children():
        if node.name == "metadata":
            yield from _root_metadata(node)


def _root_metadata(node: SchemaNode) -> Iterator[Issue]:
    message, hint = "the root's metadata may restrict only name and generateName", "remove this"
    for keyword in node.raw:
        if keyword not in ("type", "default", "properties", "example", "externalDocs") and _given(node, keyword):
            yield node.error(keyword, message, hint)
    for name in node["properties"] or ():
        if name not in ("name", "generateName"):
            yield node.error(("properties", name), message, hint)


def _typed(node: SchemaNode) -> Iterator[Issue]:
    if node[EMBEDDED] and node["type"] != "object":
        yield node.error("type", f"must be object beside {EMBEDDED}")
    elif not (node["type"] or node[INT_OR_STRING_KEYWORD] or node[OPEN] or node["$ref"]):
        yield node.error(
            "type", "is required in a structural schema", f"add it, or set {OPEN}: true to allow any value"
        )
    if node["type"] == "array" and (node["items"] == [] or not isinstance(node["items"], dict | list)):
        yield node.error("items", "is required for an array", "add the schema of its items")
    for keyword in (OPEN, EMBEDDED):
        if node[INT_OR_STRING_KEYWORD] and node[keyword]:
            yield node.error(keyword, f"may not be set beside {INT_OR_STRING_KEYWORD}", "remove one of them")


def _resource(node: SchemaNode) -> Iterator[Issue]:
    if node.is_resource and _given(node, "additionalProperties"):
        yield node.error("additionalProperties", "may not be used for a whole object", f"use {OPEN}: true")
    if node[EMBEDDED] and not (node[OPEN] or node["properties"]):
        yield node.error("properties", "is required in an embedded resource", f"add it, or set {OPEN}: true")
    if node.is_resource_field and node["type"] != (expected := "object" if node.name == "metadata" else "string"):
        yield node.error("type", f"must be {expected} for an object's {node.name}")
    if node[EMBEDDED] and any(one.is_resource_field for one in node.lineage()):
        yield node.error(EMBEDDED, "may not be used inside an object's metadata", "remove it")
    if node["default"] is not None:
        yield from _misplaced_default(node)


def _misplaced_default(node: SchemaNode) -> Iterator[Issue]:
    in_map = False
    for one in node.lineage():
        if one.is_resource_field and one.parent and (one.parent.parent is None or in_map):
            where = f"a map in an object's {one.name}" if in_map else f"the root's {one.name}"
            yield node.error("default", f"may not be set in {where}", "remove it")
            return
        in_map = in_map or one.keyword == "additionalProperties"


def _in_junctor(node: SchemaNode) -> Iterator[Issue]:
    if _is_int_or_string_branch(node):
        return
    for keyword in _ONLY_OUTSIDE_JUNCTORS:
        if _given(node, keyword) and not (keyword == "additionalProperties" and node[keyword] is False):
            hint = (
                f"for an integer or a string, set {INT_OR_STRING_KEYWORD}: true; otherwise "
                if keyword == "type"
                else ""
            )
            yield node.error(keyword, "may not be inside allOf, anyOf, oneOf or not", f"{hint}move it outside")
    if node.keyword == "properties" and node.name == "metadata":
        yield node.error((), "metadata may not be restricted inside allOf, anyOf, oneOf or not", "remove it")
    elif node.keyword in ("properties", "items") and node.parent and _outside(node.parent) and not _outside(node):
        yield from _only_in_junctor(node)


def _is_int_or_string_branch(node: SchemaNode) -> bool:
    holder = node.parent
    if node.keyword != "anyOf" or holder is None or holder["anyOf"] != _INT_THEN_STRING:
        return False
    first_of_all = (holder.keyword, holder.name) == ("allOf", 0) and holder.parent and not holder.parent.in_junctor
    return not holder.in_junctor or bool(first_of_all)


def _outside(node: SchemaNode) -> SchemaNode | None:
    """Return the schema for the same field outside allOf, anyOf, oneOf and not, if there is one."""
    if not node.in_junctor or node.parent is None:
        return node
    parent = _outside(node.parent)
    if parent is None or node.keyword in JUNCTORS:
        return parent
    return next((one for one in parent.children() if (one.keyword, one.name) == (node.keyword, node.name)), None)


def _only_in_junctor(node: SchemaNode) -> Iterator[Issue]:
    message, hint = f"{node.field} is declared only inside allOf, anyOf, oneOf or not", "declare it outside too"
    holder = node.parent and _outside(node.parent)
    # The server requires this only of the root's allOf, anyOf, oneOf and not.
    if next(one for one in node.lineage() if not one.in_junctor).parent is None:
        yield node.error((), message, hint)
    if holder and node.keyword == "properties" and _drops_unknown(holder):
        yield _pruned(node.error((), f"{message}, so it would be pruned", hint))


def _drops_unknown(node: SchemaNode) -> bool:
    in_open_list = node.keyword == "items" and node.parent is not None and not _drops_unknown(node.parent)
    return not (node[OPEN] or _given(node, "additionalProperties") or in_open_list or node.is_resource_field)


def _pruning(node: SchemaNode) -> Iterator[Issue]:
    declared = {*(node["properties"] or ()), *(("apiVersion", "kind", "metadata") if node.is_resource else ())}
    if node["additionalProperties"] is True and not node[OPEN]:
        message = f"the fields of any object in {node.field} would be pruned"
        yield _pruned(node.error("additionalProperties", message, f"use {OPEN}: true instead"))
    if node["type"] != "object" or not _drops_unknown(node):
        return
    # Most objects without properties are meant to be empty: switches such as `gzip: {}`.
    if not node["properties"] and (node.field in ("", "spec") or node.name in ("metadata", "labels", "annotations")):
        message = f"every field in {node.field or 'the object'} would be pruned"
        yield _pruned(node.error((), message, f"declare properties, or set {OPEN}: true"))
    for index, name in enumerate(node["required"] or ()):
        if name not in declared:
            message = f"{node.field}.{name} is required but not declared, so it would be pruned".removeprefix(".")
            yield _pruned(node.error(("required", index), message, "add it to properties"))


def _pruned(issue: Issue) -> Issue:
    return attrs.evolve(issue, code=Code.PRUNED, severity="warning")
