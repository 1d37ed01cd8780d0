"""Running a checked expression, within a budget.

cel-expr-python's own runtime is not used: it takes no timestamp, duration or optional from Python, cuts strings at a
NUL, cannot run `transformMap`, and stops at 10,000 iterations while leaving other work unbounded.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import attrs

from k8scdk.kube.validation.cel.checker import Program
from k8scdk.kube.validation.cel.library.containers import find
from k8scdk.kube.validation.cel.library.overloads import ArgumentSize, Overload
from k8scdk.kube.validation.cel.syntax import Call, Constant, Expr, Literal, Loop, Name, Select
from k8scdk.kube.validation.cel.values import (
    EvaluationError,
    ObjectValue,
    OptionalValue,
    UnknownValueError,
    UnsetFieldError,
    type_of,
    wire_name,
)


class OverBudgetError(Exception):
    """An expression did more work than it may."""


@attrs.define
class Frame:
    """One run: the variables in scope, and the work that it may still do."""

    variables: dict[str, Any]
    budget: float

    def spend(self, cost: float) -> None:
        self.budget -= cost
        if self.budget < 0:
            raise OverBudgetError


Runner: TypeAlias = Callable[[Frame], Any]


def runner(program: Program, expression: Expr | None = None) -> Runner:
    """Return a function that gives an expression's value, or raises EvaluationError or OverBudgetError."""
    expression = expression or program.root
    if expression in program.constants:
        return lambda frame: program.constants[expression]
    match expression:
        case Constant(value):
            return lambda frame: value
        case Name(name):
            return _variable(name)
        case Select(operand, field, tests):
            return _select(runner(program, operand), field, tests)
        case Call("_?._", (operand, Constant(field))):
            owner = runner(program, operand)
            return lambda frame: find(owner(frame), field)
        case Call():
            arguments, overloads = program.calls[expression]
            runners = [runner(program, argument) for argument in arguments]
            lazy = _LAZY.get(overloads[0].name)
            return lazy(*runners) if lazy else _call(overloads, runners)
        case Literal():
            return _literal(program, expression)
        case Loop():
            return _loop(program, expression)


def _variable(name: str) -> Runner:
    def run(frame: Frame) -> Any:
        frame.budget -= 1
        value = frame.variables[name]
        if isinstance(value, EvaluationError):
            raise type(value)(*value.args)
        return value

    return run


def _select(operand: Runner, field: str, tests: bool) -> Runner:
    name = wire_name(field)

    def run(frame: Frame) -> Any:
        owner = operand(frame)
        frame.budget -= 1
        if (
            type(owner) is ObjectValue
            and not isinstance(value := owner.get(name), EvaluationError)
            and (tests or value)
        ):
            return name in owner if tests else value
        found = find(owner, field)
        if tests or isinstance(owner, OptionalValue):
            return found.present if tests else found
        if not found.present:
            raise UnsetFieldError(f"{name} is not set")
        return found.value

    return run


def _call(overloads: list[Overload], runners: Sequence[Runner]) -> Runner:
    by_types: dict[tuple[type, ...], Overload] = {}

    def run(frame: Frame) -> Any:
        arguments = [one(frame) for one in runners]
        types = tuple(map(type, arguments))
        overload = by_types.get(types) or by_types.setdefault(types, _choose(overloads, arguments))
        frame.spend(_call_cost(overload, arguments, frame.budget) if overload.cost or overload.size else 1)
        try:
            return overload.run(*arguments)
        except (TypeError, AttributeError, ValueError, OverflowError):
            # Only the outermost type chose the overload: a list may hold nulls, or anything if it is dynamic.
            raise EvaluationError(f"{overload.name} cannot take these values") from None

    return run


def _choose(overloads: list[Overload], arguments: list[Any]) -> Overload:
    names = [type_of(argument) for argument in arguments]
    if overloads[0].name in ("_[_]", "_[?_]") and names[1] in ("uint", "double"):
        names[1] = "int"  # A dynamic index may be any whole number.
    for overload in overloads:
        if all(one.is_variable or one.name == name for one, name in zip(overload.parameters, names, strict=True)):
            return overload
    raise EvaluationError(f"{overloads[0].name.replace('_', '')} cannot be applied to ({', '.join(names)})")


def _call_cost(overload: Overload, arguments: list[Any], budget: float) -> float:
    """Return the server's cost of a call, plus a small charge for the data that this evaluator copies or reads."""
    if isinstance(arguments[-1], int) and isinstance(arguments[0], int):
        return 1
    sizes = [_size(argument, overload) for argument in arguments]
    cost = overload.cost(*sizes) if overload.cost else 1
    copied = overload.size(*sizes) / 100 if overload.size else 0
    # Comparing with a scalar never looks inside the other side.
    nested = overload.name == "format" or all(
        isinstance(argument, list | dict | OptionalValue) for argument in arguments
    )
    return cost + copied + (_count_values(arguments, 4 * budget) / 4 if overload.deep and nested else 0)


def _size(value: Any, overload: Overload) -> ArgumentSize:
    length = len(value) if isinstance(value, str | bytes | list | dict) else 1
    if overload.name == "join" and isinstance(value, list) and value:
        return ArgumentSize(length, length, sum(len(item) for item in value if isinstance(item, str)) // length + 1)
    return ArgumentSize(length, length)


def _count_values(values: list[Any], most: float) -> float:
    """Count the values inside lists and maps. Stop past `most`, since shared parts can make the count exponential."""
    weight = 0.0
    pending = [value for value in values if not isinstance(value, str | bytes)]
    while pending and weight <= most:
        value = pending.pop()
        if isinstance(value, list | dict):
            pending += value.values() if isinstance(value, dict) else value
            weight += len(value)
        elif isinstance(value, OptionalValue):
            pending.append(value.value)
        elif isinstance(value, str | bytes):
            weight += len(value) / 20
    return weight


def _truth(value: Any) -> bool:
    if not isinstance(value, bool):
        raise EvaluationError(f"a condition is of type {type_of(value)}")
    return value


def _logical(decisive: bool, left: Runner, right: Runner) -> Runner:
    """Return `&&` or `||`. Either side may decide, even if the other fails."""

    def run(frame: Frame) -> bool:
        try:
            if _truth(left(frame)) is decisive:
                return decisive
        except UnknownValueError:
            with contextlib.suppress(EvaluationError):
                if _truth(right(frame)) is decisive:
                    return decisive
            raise
        except EvaluationError:
            if _truth(right(frame)) is decisive:
                return decisive
            raise
        return _truth(right(frame))

    return run


def _not_strictly_false(operand: Runner) -> Runner:
    def run(frame: Frame) -> bool:
        try:
            return operand(frame) is not False
        except EvaluationError:
            return True

    return run


def _optional(value: Any) -> OptionalValue:
    if not isinstance(value, OptionalValue):
        raise EvaluationError(f"a value of type {type_of(value)} is not an optional")
    return value


_LAZY: dict[str, Callable[..., Runner]] = {
    "_&&_": lambda left, right: _logical(False, left, right),
    "_||_": lambda left, right: _logical(True, left, right),
    "_?_:_": lambda test, one, other: lambda frame: (one if _truth(test(frame)) else other)(frame),
    "@not_strictly_false": _not_strictly_false,
    "or": lambda first, other: lambda frame: one if (one := _optional(first(frame))).present else other(frame),
    "orValue": lambda first, other: (
        lambda frame: one.value if (one := _optional(first(frame))).present else other(frame)
    ),
}


def _literal(program: Program, literal: Literal) -> Runner:
    entries = [
        (key and runner(program, key), runner(program, item), optional) for key, item, optional in literal.entries
    ]

    def run(frame: Frame) -> Any:
        frame.spend(1 + len(entries) / 10)
        pairs = []
        for key, item, optional in entries:
            name, value = key and key(frame), item(frame)
            if isinstance(name, list | dict | OptionalValue):
                raise EvaluationError(f"a value of type {type_of(name)} cannot be a key")
            if not optional or _optional(value).present:
                pairs.append((name, value.value if optional else value))
        return dict(pairs) if literal.is_map else [value for _, value in pairs]

    return run


def _step(program: Program, step: Expr, accumulator: str) -> Runner:
    """Return a loop's step. The list that `map` and `filter` build grows in place, or the loop would be quadratic."""
    match step:
        case Call("_?_:_", (test, one, other)):
            return _LAZY["_?_:_"](runner(program, test), _step(program, one, accumulator), runner(program, other))
        case Call("_+_", (Name(name), Literal() as more)) if name == accumulator:
            so_far, items = _variable(name), runner(program, more)
            return lambda frame: so_far(frame).__iadd__(items(frame))
    return runner(program, step)


def _loop(program: Program, loop: Loop) -> Runner:
    over, start, condition, result = (
        runner(program, one) for one in (loop.over, loop.start, loop.condition, loop.result)
    )
    step = _step(program, loop.step, loop.accumulator)
    first, last = loop.variables[0], loop.variables[-1]

    def run(frame: Frame) -> Any:
        container, outer = over(frame), frame.variables
        if not isinstance(container, list | dict):
            raise EvaluationError(f"a value of type {type_of(container)} cannot be iterated")
        scope = frame.variables = {**outer, loop.accumulator: start(frame)}
        keys_only = isinstance(container, dict) and first == last
        try:
            for key, item in container.items() if isinstance(container, dict) else enumerate(container):
                scope[first], scope[last] = key, key if keys_only else item
                frame.spend(1)
                if not condition(frame):
                    break
                try:
                    scope[loop.accumulator] = step(frame)
                except EvaluationError as error:
                    scope[loop.accumulator] = error
            return result(frame)
        finally:
            frame.variables = outer

    return run
