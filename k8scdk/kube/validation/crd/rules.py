"""What the server asks of the CEL rules in a new CRD."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from k8scdk.base.data import FieldPath
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.merging.keys import LIST_TYPE
from k8scdk.kube.schema.model import Keywords, Schema
from k8scdk.kube.schema.versions import KubeVersion
from k8scdk.kube.validation.cel import RULES
from k8scdk.kube.validation.cel.checker import Program
from k8scdk.kube.validation.cel.cost import estimate_cost
from k8scdk.kube.validation.cel.rules import compile_rule
from k8scdk.kube.validation.cel.schemas import REQUEST_BYTES, type_for
from k8scdk.kube.validation.cel.syntax import CompileError
from k8scdk.kube.validation.cel.types import DYN
from k8scdk.kube.validation.cel_versions import compilation_issue
from k8scdk.kube.validation.crd.nodes import SchemaNode
from k8scdk.kube.validation.fieldpaths import follow

_RULE_BUDGET = 10_000_000
_SCHEMA_BUDGET = 100_000_000
_CHEAPEN = "add maxItems, maxProperties and maxLength to what it reads and to the lists and maps around it"


def check_rule_definitions(ruled: list[tuple[SchemaNode, Schema]], kube_version: KubeVersion) -> list[Issue]:
    """Check the rules of one version, given each schema that has some."""
    found: list[Issue] = []
    costs: dict[FieldPath, int] = {}
    for node, schema in ruled:
        for index, entry in enumerate(node[RULES]):
            path = (*node.path, RULES, index)
            found += _check_wording(entry or {}, schema, path)
            for field in ("rule", "messageExpression"):
                if ((entry or {}).get(field) or "").strip():
                    issues, costs[(*path, field)] = _check_expression(entry, field, node, schema, path, kube_version)
                    found += issues
    return found + list(_check_costs(costs))


def _check_wording(entry: Keywords, schema: Schema, path: FieldPath) -> Iterator[Issue]:
    for field in ("rule", "message", "messageExpression", "fieldPath"):
        if (text := entry.get(field)) and not text.strip():
            yield Issue((*path, field), Code.CEL, "may not be blank")
    message = (entry.get("message") or "").strip()
    if _has_lines(message):
        yield Issue((*path, "message"), Code.CEL, "must be one line")
    elif not message and _has_lines((entry.get("rule") or "").strip()):
        yield Issue((*path, "message"), Code.CEL, "is required for a rule of several lines", "add it")
    if entry.get("reason") == "":
        yield Issue((*path, "reason"), Code.CEL, "may not be empty", "remove it")
    if entry.get("fieldPath") and not follow(entry["fieldPath"], schema):
        hint = "write it as in .size or .labels['a.b/c'], with no list index"
        yield Issue((*path, "fieldPath"), Code.CEL, "must name a declared field below the rule", hint)


def _has_lines(text: str) -> bool:
    return "\n" in text or "\r" in text


def _check_expression(
    entry: Keywords, field: str, node: SchemaNode, schema: Schema, path: FieldPath, kube_version: KubeVersion
) -> tuple[Iterable[Issue], int]:
    """Return an expression's issues and its estimated cost."""
    result: Program | CompileError
    try:
        result = compile_rule(entry, field, schema)
    except CompileError as error:
        result = error
    issue = compilation_issue((*path, field), entry[field], result, kube_version)
    if issue or isinstance(result, CompileError):
        return [issue] if issue else [], 0
    own = type_for(schema) or DYN
    cost = estimate_cost(result, own)
    if field != "rule":
        return [], cost
    runs = _most_values(node)
    if runs is None:
        runs = REQUEST_BYTES // (own.least_bytes + 1)
    return _check_old_self(entry, result.uses_old_self, node, path), cost * runs


def _check_old_self(entry: Keywords, used: bool, node: SchemaNode, path: FieldPath) -> Iterator[Issue]:
    if not used and entry.get("optionalOldSelf") is not None:
        yield Issue((*path, "optionalOldSelf"), Code.CEL, "is only for a rule that uses oldSelf", "remove it")
    if used and any(one.keyword == "items" and one.parent and one.parent[LIST_TYPE] != "map" for one in node.lineage()):
        message = "uses oldSelf inside a list whose items cannot be matched with their old selves"
        yield Issue((*path, "rule"), Code.CEL, message, f"give the list {LIST_TYPE}: map")


def _most_values(node: SchemaNode) -> int | None:
    """Return how many values one object may hold for a schema, if the lists and maps around it are all bounded."""
    count = 1
    for outer in list(node.lineage())[1:]:
        if outer["type"] == "array" or (outer["type"] == "object" and outer["additionalProperties"] is not None):
            most = outer["maxItems" if outer["type"] == "array" else "maxProperties"]
            if most is None:
                return None
            count *= max(most, 0)
    return count


def _check_costs(costs: dict[FieldPath, int]) -> Iterator[Issue]:
    for path, cost in costs.items():
        if cost > _RULE_BUDGET:
            yield Issue(path, Code.CEL, f"its estimated cost is {_times(cost, _RULE_BUDGET)} the limit", _CHEAPEN)
    total = sum(costs.values())
    if total > _SCHEMA_BUDGET and max(costs.values()) <= _RULE_BUDGET:
        message = f"is the costliest of rules that together cost {_times(total, _SCHEMA_BUDGET)} the limit"
        yield Issue(max(costs, key=costs.__getitem__), Code.CEL, message, _CHEAPEN)


def _times(cost: int, budget: int) -> str:
    return "over 100 times" if cost > 100 * budget else f"{cost / budget:.3g} times"
