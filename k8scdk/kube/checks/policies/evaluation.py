"""Running one policy's expressions on one request."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from k8scdk.base.data import FieldPath, Manifest, dig
from k8scdk.base.limits import MAX_CEL_RULE_COST
from k8scdk.kube.validation.cel.checker import Program
from k8scdk.kube.validation.cel.evaluate import Frame, OverBudgetError, runner
from k8scdk.kube.validation.cel.policy import compile_policy
from k8scdk.kube.validation.cel.values import EvaluationError, UnknownValueError


class Objection(NamedTuple):
    """What keeps a policy from simply admitting an object."""

    cause: Literal["false", "error", "unknown"]
    text: str
    heeds_actions: bool = True
    """False if it denies even where the binding only warns."""


class Evaluation:
    """The compiled expressions of a policy's spec."""

    def __init__(self, spec: Manifest) -> None:
        self._spec = spec
        self._runners = {path: runner(one) for path, one in compile_policy(spec).items() if isinstance(one, Program)}

    def objections(self, given: dict[str, Any]) -> Iterator[Objection]:
        """Yield what the policy has against a request, whose variables are given."""
        # Conditions are evaluated before the server looks the Namespace up.
        conditions = dict(self._results("matchConditions", given | {"namespaceObject": None}))
        if any(result is False for result in conditions.values()):
            return
        errors = [self._failure(path, one) for path, one in conditions.items() if isinstance(one, EvaluationError)]
        doubt = next((one for one in errors if one.cause == "unknown"), None)
        found = [one for one in errors if one.cause == "error"][:1] or list(self._of_rules(given))
        # An object that passes anyway does not depend on what is unknown.
        yield from [doubt] if doubt and found else found

    def _of_rules(self, given: dict[str, Any]) -> Iterator[Objection]:
        # The server evaluates a variable on first use. Here its error is kept until then, to the same effect.
        variables: dict[str, Any] = {}
        scope = given | {"variables": variables}
        for path, value in self._results("variables", scope):
            variables[dig(self._spec, *path[:-1], "name")] = value
        for path, result in self._results("validations", scope):
            if isinstance(result, EvaluationError):
                yield self._failure(path, result)
            elif result is not True:
                yield Objection("false", self._message(path, scope))
        for path, result in self._results("auditAnnotations", scope, "valueExpression"):
            if isinstance(result, EvaluationError) and not isinstance(result, UnknownValueError):
                yield self._failure(path, result)._replace(heeds_actions=False)

    def _results(self, field: str, scope: dict[str, Any], key: str = "expression") -> Iterator[tuple[FieldPath, Any]]:
        for index in range(len(self._spec.get(field, ()))):
            yield (field, index, key), self._result((field, index, key), scope)

    def _result(self, path: FieldPath, scope: dict[str, Any]) -> Any:
        """Return an expression's value, or else its error."""
        if path not in self._runners:
            return UnknownValueError("an expression that k8scdk cannot compile")
        try:
            return self._runners[path](Frame(scope, MAX_CEL_RULE_COST))
        except EvaluationError as error:
            return error
        except OverBudgetError:
            return EvaluationError(f"its work passes the limit of {MAX_CEL_RULE_COST:,}")

    def _text(self, path: FieldPath) -> str:
        return " ".join(dig(self._spec, *path).split())

    def _failure(self, path: FieldPath, error: EvaluationError) -> Objection:
        if isinstance(error, UnknownValueError):
            return Objection("unknown", str(error))
        return Objection("error", f"`{self._text(path)}` cannot be evaluated: {error}")

    def _message(self, path: FieldPath, scope: dict[str, Any]) -> str:
        # A computed message could repeat a Secret's value.
        sees_secret = any(dig(scope[name], "kind") == "Secret" for name in ("object", "params"))
        computed = None if sees_secret else self._result((*path[:-1], "messageExpression"), scope)
        if isinstance(computed, str) and computed.strip() and "\n" not in computed.strip() and len(computed) <= 5120:
            return computed.strip()
        return dig(self._spec, *path[:-1], "message", default="").strip() or f"`{self._text(path)}` is false"
