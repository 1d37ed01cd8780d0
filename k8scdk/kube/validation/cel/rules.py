"""Running a schema's `x-kubernetes-validations` on the values of an object."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Protocol

import attrs

from k8scdk.base.data import FieldPath, Json
from k8scdk.base.issues import Code, Issue
from k8scdk.base.limits import MAX_CEL_OBJECT_COST, MAX_CEL_RULE_COST
from k8scdk.kube.schema.model import Keywords, Schema, keyword
from k8scdk.kube.validation.cel import RULES
from k8scdk.kube.validation.cel.checker import Program, compile_expression
from k8scdk.kube.validation.cel.evaluate import Frame, OverBudgetError, Runner, runner
from k8scdk.kube.validation.cel.schemas import type_for, value_for
from k8scdk.kube.validation.cel.syntax import CompileError
from k8scdk.kube.validation.cel.types import BOOL, STRING, Type
from k8scdk.kube.validation.cel.values import EvaluationError, OptionalValue, UnsetFieldError
from k8scdk.kube.validation.fieldpaths import follow
from k8scdk.kube.validation.patterns import unchecked


def compile_rule(entry: Keywords, field: str, schema: Schema) -> Program:
    """Compile an entry's `rule` or `messageExpression` for the schema that holds it, or raise CompileError."""
    own = type_for(schema)
    if own is None:
        raise CompileError("a rule cannot see a value whose schema has no type")
    old = Type("optional", (own,)) if entry.get("optionalOldSelf") else own
    text = keyword(entry, field, str) or ""
    return compile_expression(text, {"self": own, "oldSelf": old}, BOOL if field == "rule" else STRING)


@attrs.frozen
class _Rule:
    entry: Keywords
    run: Runner
    uses_old_self: bool
    message: Runner | None
    steps: FieldPath
    """Where its `fieldPath` leads."""


def _prepared(entry: Keywords, schema: Schema) -> _Rule | CompileError:
    try:
        program = compile_rule(entry, "rule", schema)
    except CompileError as error:
        return error
    try:
        message = runner(compile_rule(entry, "messageExpression", schema)) if entry.get("messageExpression") else None
    except CompileError:
        message = None
    target = follow(keyword(entry, "fieldPath", str) or "", schema)
    return _Rule(entry, runner(program), program.uses_old_self, message, target[0] if target else ())


def _rules(schema: Schema) -> list[_Rule | CompileError]:
    if _Rule not in schema.memo:
        entries = keyword(schema.raw, RULES, list) or ()
        schema.memo[_Rule] = [_prepared(entry, schema) for entry in entries if isinstance(entry, dict)]
    rules: list[_Rule | CompileError] = schema.memo[_Rule]
    return rules


class Earlier(Protocol):
    """The object that an update replaces."""

    def old_value(self, path: FieldPath) -> Json: ...

    def is_unchanged(self, path: FieldPath) -> bool: ...


def check_rules(
    nodes: Iterable[tuple[Json, Schema, FieldPath]], *, unchanged: bool = False, earlier: Earlier | None = None
) -> list[Issue]:
    """Run the rules of each value. Its `oldSelf` comes from `earlier`, or is itself if it counts as `unchanged`."""
    found: list[Issue] = []
    budget: float = MAX_CEL_OBJECT_COST
    for value, schema, path in nodes:
        before = value if unchanged else earlier.old_value(path) if earlier else None
        rules = [rule for rule in _rules(schema) if before is not None or _runs_without_old_value(rule)]
        own = value_for(value, schema) if rules else None
        old = OptionalValue(True, value_for(before, schema)) if rules and before is not None else OptionalValue()
        for rule in rules:
            if isinstance(rule, CompileError):
                found.append(unchecked(path, f"a CEL rule was not checked: {rule}", "validate the CRD"))
                continue
            allowed = min(budget, MAX_CEL_RULE_COST)
            frame = Frame({"self": own, "oldSelf": old if rule.entry.get("optionalOldSelf") else old.value}, allowed)
            try:
                found += _in_update(_run(rule, frame, path), rule, path, earlier)
            except OverBudgetError:
                return [*found, _over_budget(path, whole_object=allowed < MAX_CEL_RULE_COST)]
            budget -= allowed - frame.budget
    return found


def _runs_without_old_value(rule: _Rule | CompileError) -> bool:
    return isinstance(rule, CompileError) or not rule.uses_old_self or bool(rule.entry.get("optionalOldSelf"))


def _in_update(issues: list[Issue], rule: _Rule, path: FieldPath, earlier: Earlier | None) -> list[Issue]:
    """In an update, a rule about the change is never forgiven. Any other is, if its value is as it was."""
    if not issues or earlier is None:
        return issues
    if rule.uses_old_self:
        return [attrs.evolve(issue, code=Code.UPDATE) for issue in issues]
    return [] if earlier.is_unchanged(path) else issues


def _run(rule: _Rule, frame: Frame, path: FieldPath) -> list[Issue]:
    text = " ".join(rule.entry["rule"].split())
    try:
        if rule.run(frame) is True:
            return []
    except EvaluationError as error:
        hint = "set it, or guard it with has() in the rule" if isinstance(error, UnsetFieldError) else ""
        return [Issue(path, Code.CEL, f"the rule `{text}` cannot be evaluated: {error}", hint)]
    message = _computed_message(rule, frame) or (keyword(rule.entry, "message", str) or "").strip()
    return [Issue((*path, *rule.steps), Code.CEL, message or f"must satisfy the rule `{text}`")]


def _computed_message(rule: _Rule, frame: Frame) -> str:
    try:
        message: Any = rule.message(frame) if rule.message else ""
    except EvaluationError:
        return ""
    text = message.strip() if isinstance(message, str) else ""
    return "" if "\n" in text or len(text) > 5 * 1024 else text


def _over_budget(path: FieldPath, whole_object: bool) -> Issue:
    limit = f"{MAX_CEL_OBJECT_COST:,} for an object" if whole_object else f"{MAX_CEL_RULE_COST:,} for a rule"
    message = f"CEL work passed the limit of {limit}, so no more rules were run"
    return Issue(path, Code.CEL, message, "simplify the rule, or give it less data")
