"""Checks of the patterns, formats, defaults, selectable fields and CEL rules in a CRD's schema."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from k8scdk.base.data import FieldPath, Json, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.read.keywords import INT_OR_STRING_KEYWORD
from k8scdk.kube.schema.stored import bundled
from k8scdk.kube.schema.versions import KubeVersion, since
from k8scdk.kube.validation.cel import RULES
from k8scdk.kube.validation.constraints import check_exactly, nodes
from k8scdk.kube.validation.crd.nodes import SchemaNode
from k8scdk.kube.validation.fieldpaths import follow
from k8scdk.kube.validation.formats import find_format
from k8scdk.kube.validation.patterns import compile_pattern, needs_extra
from k8scdk.kube.validation.shape import check_value

_MOST_SELECTABLE_FIELDS = 8
_NAME_FORMATS = ("k8s-short-name", "k8s-long-name")
_CHECKED = ("default", "format", RULES)
_NOT_ON_A_DEFAULT = (Code.DUPLICATE, Code.UNKNOWN_FIELD)


def check_contents(version: Json, root: SchemaNode, kube_version: KubeVersion, *, structural: bool) -> list[Issue]:
    """Check one version's schema. All but patterns need it to be structural."""
    found = [issue for node in root.walk() if node["pattern"] for issue in _pattern(node)]
    if not structural or any(issue.severity == "error" for issue in found):
        return found
    schema = Schema(root.raw, bundled().definitions, root=True)
    described = list(_with_models(root, schema))
    found += _selectable_fields(version.get("selectableFields"), schema, (*root.path[:3], "selectableFields"))
    found += [issue for node, one in described for issue in _default(node, one)]
    if kube_version in since(34):
        found += [issue for node, _ in described if node["format"] for issue in _format(node, kube_version)]
    if ruled := [(node, one) for node, one in described if node[RULES]]:
        try:
            # Imported late: CEL is slow to load, and many CRDs have no rules.
            from k8scdk.kube.validation.cel.rules import check_rules
            from k8scdk.kube.validation.crd.rules import check_rule_definitions

            found += check_rule_definitions(ruled, kube_version)
            rules_compile = all(issue.severity != "error" for issue in found)
            for node, one in described:
                if rules_compile and _has_checked_default(node):
                    values = nodes(node["default"], one, frozenset([RULES]), (*node.path, "default"))
                    found += check_rules(values, unchanged=True) or check_rules(values)
        except ImportError:
            found.append(needs_extra("CEL rules"))
    return found


def _with_models(root: SchemaNode, schema: Schema) -> Iterator[tuple[SchemaNode, Schema]]:
    """Yield each schema with something to check that is not inside allOf, anyOf, oneOf or not, with its model."""
    for node in root.walk():
        if not (node.in_junctor or node.raw.keys().isdisjoint(_CHECKED)) and (model := _model(node, schema)):
            yield node, model


def _model(node: SchemaNode, root: Schema) -> Schema | None:
    if node.parent is None:
        return root
    parent = _model(node.parent, root)
    if parent and node.keyword == "properties":
        return parent.written_properties.get(str(node.name))
    return parent and (parent.items if node.keyword == "items" else parent.additional)


def _pattern(node: SchemaNode) -> Iterator[Issue]:
    try:
        compile_pattern(node["pattern"])
    except ImportError:
        yield needs_extra("patterns")
    except ValueError as error:
        hint = "RE2 has no lookarounds or back-references, and writes \\Z as \\z"
        yield Issue((*node.path, "pattern"), Code.PATTERN, f"is not an RE2 pattern ({error})", hint)


def _format(node: SchemaNode, kube_version: KubeVersion) -> Iterator[Issue]:
    name = node["format"]
    is_known = find_format(name) or (name in _NAME_FORMATS and kube_version in since(35))
    if node["type"] == "string" and not is_known:
        message = f"the server does not know the format {name!r}, and checks nothing by it"
        yield Issue((*node.path, "format"), Code.DEPRECATED, message, "remove it, or use a pattern", "warning")


def _has_checked_default(node: SchemaNode) -> bool:
    # The server does not look for defaults below a map.
    return node["default"] is not None and all(one.keyword != "additionalProperties" for one in node.lineage())


def _default(node: SchemaNode, schema: Schema) -> Iterator[Issue]:
    if not _has_checked_default(node):
        return
    path = (*node.path, "default")
    if schema.int_or_string:
        # The server ignores this marker when it checks a default.
        schema = schema.child({**schema.raw, INT_OR_STRING_KEYWORD: False})
    # List types are not enforced on a default, and it is checked without its children's defaults.
    yield from (issue for issue in check_exactly(node["default"], schema, path) if issue.code not in _NOT_ON_A_DEFAULT)
    if not any(one.is_resource_field for one in node.lineage()):
        for issue in check_value(node["default"], schema, path):
            if issue.code is Code.UNKNOWN_FIELD and "metadata" not in issue.steps[len(path) : -1]:
                yield attrs.evolve(issue, message="unknown field, which would be pruned from the default")


def _selectable_fields(fields: Json, schema: Schema, path: FieldPath) -> Iterator[Issue]:
    texts = [dig(field, "jsonPath") for field in fields] if isinstance(fields, list) else []
    if len(texts) > _MOST_SELECTABLE_FIELDS:
        yield Issue(path, Code.BOUNDS, f"must have at most {_MOST_SELECTABLE_FIELDS} items, not {len(texts)}")
    for index, text in enumerate(texts):
        if text and isinstance(text, str) and (problem := _selectable_problem(text, schema, texts[:index])):
            yield Issue((*path, index, "jsonPath"), Code.RULE, problem)


def _selectable_problem(text: str, schema: Schema, earlier: list[Json]) -> str | None:
    target = None if "[" in text else follow(text, schema)
    if target is None:
        return "must name a declared field, as in .spec.size"
    if target[0][0] == "metadata":
        return "may not name a field of metadata"
    if target[1].type not in ("string", "boolean", "integer"):
        return "must name a string, a boolean or an integer"
    return "repeats an earlier field" if text in earlier else None
