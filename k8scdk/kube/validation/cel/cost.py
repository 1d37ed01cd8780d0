"""The server's estimate of the most that an expression can cost.

Sizes come from the schema, by the path that leads from `self` to a value. The server starts any other path at `self`
too, and the estimate must agree with its own, so that is kept.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import attrs

from k8scdk.kube.validation.cel.checker import Program
from k8scdk.kube.validation.cel.library.overloads import UNBOUNDED, ArgumentSize
from k8scdk.kube.validation.cel.syntax import Call, Constant, Expr, Literal, Loop, Name, Select
from k8scdk.kube.validation.cel.types import Type
from k8scdk.kube.validation.cel.values import escaped, wire_name

_FIXED_SIZE = ("bool", "double", "duration", "int", "timestamp", "uint")
_COMPARED_AT_ONCE = ("CIDR", "Format", "IP", "Quantity", "Semver", "URL")
_NOWHERE = Type("nowhere")
"""The type at the end of a path that the schema does not have."""


class _Estimate(NamedTuple):
    cost: int
    size: int | None = None
    place: Type | None = None
    """The part of the schema that the expression's path leads to."""
    item: int | None = None
    """The size of each item, in a list or map that the expression builds."""


def estimate_cost(program: Program, root: Type) -> int:
    """Return the cost of one run on the largest value that the schema allows."""
    return min(_Estimator(program, root, {}).visit(program.root).cost, UNBOUNDED)


@attrs.frozen
class _Estimator:
    program: Program
    root: Type
    variables: Mapping[str, _Estimate]

    def visit(self, expression: Expr) -> _Estimate:
        found = self._estimate(expression)
        if found.size is None and found.place and found.place != _NOWHERE:
            return found._replace(size=found.place.size)
        if found.size is None and _has_fixed_size(self.program.types[expression]):
            return found._replace(size=1)
        return found

    def _estimate(self, expression: Expr) -> _Estimate:
        if expression in self.program.constants:
            return _Estimate(1, place=self.root)
        match expression:
            case Constant(value):
                return _Estimate(0, len(value) if isinstance(value, str | bytes) else 1)
            case Name(name):
                return self.variables.get(name, _Estimate(1, place=self.root))
            case Select(operand, field, tests):
                owner = self.visit(operand)
                selects = self.program.types[operand].name in ("map", "object")
                return (
                    _Estimate(owner.cost) if tests else _Estimate(owner.cost + selects, place=self._step(owner, field))
                )
            case Call("_?._", (operand, _)):
                return _Estimate(self.visit(operand).cost + 1)
            case Call():
                return self._call(expression)
            case Literal(entries, is_map):
                items = [self.visit(item) for _, item, _ in entries]
                cost = sum(self.visit(key).cost for key, _, _ in entries if key) + sum(one.cost for one in items)
                return _Estimate(cost + (30 if is_map else 10), len(entries), item=max(map(_most, items), default=0))
            case Loop():
                return self._loop(expression)

    def _step(self, owner: _Estimate, field: str | int) -> Type:
        """Follow a path by a field's name, or by the position of a type's parameter: 0 for keys, -1 for items."""
        if owner.place is None:
            return self.root
        if isinstance(field, str):
            # A rule may write `namespace` for `__namespace__`, but then the server finds no bound for it.
            return (
                _NOWHERE if field != escaped(wire_name(field)) else owner.place.fields.get(wire_name(field), _NOWHERE)
            )
        return owner.place.parameters[field] if len(owner.place.parameters) > (field == 0) else _NOWHERE

    def _size(self, expression: Expr, found: _Estimate) -> ArgumentSize:
        if isinstance(expression, Constant):
            return ArgumentSize(_most(found), _most(found), constant=expression.value)
        kind, item = self.program.types[expression], None
        if kind.name == "list" and kind.parameters[0].name in ("string", "bytes"):
            place = self._step(found, -1) if found.place else _NOWHERE
            item = UNBOUNDED if place == _NOWHERE else place.size
        return ArgumentSize(_most(found), item=item)

    def _call(self, call: Call) -> _Estimate:
        expressions, overloads = self.program.calls[call]
        arguments = [self.visit(one) for one in expressions]
        sizes = [self._size(*pair) for pair in zip(expressions, arguments, strict=True)]
        cost = max(overload.cost(*sizes) if overload.cost else 1 for overload in overloads)
        size = max((min(one.size(*sizes), UNBOUNDED) for one in overloads if one.size), default=None)
        if call.function == "_==_" and self.program.types[expressions[0]].name in _COMPARED_AT_ONCE:
            cost = 1
        cost += sum(one.cost for one in arguments)
        if call.function == "_?_:_":
            cost -= min(arguments[1].cost, arguments[2].cost)
        if call.function == "_[_]" and overloads[0].parameters[0].name != "optional":
            return _Estimate(cost, arguments[0].item, self._step(arguments[0], -1))
        items = [one.item for one in arguments if one.item is not None and call.function in ("_+_", "_?_:_", "dyn")]
        return _Estimate(cost, size, item=max(items, default=None))

    def _loop(self, loop: Loop) -> _Estimate:
        over, start = self.visit(loop.over), self.visit(loop.start)
        keys, items = (_Estimate(1, place=self._step(over, position)) for position in (0, -1))
        if items.place == _NOWHERE:
            items = items._replace(size=over.item)
        is_list = self.program.types[loop.over].name == "list"
        each = (keys, items) if len(loop.variables) == 2 or not is_list else (items,)
        outer = {**self.variables, loop.accumulator: _Estimate(1, start.size, item=start.item)}
        inner = attrs.evolve(self, variables=outer | dict(zip(loop.variables, each, strict=False)))
        step = inner.visit(loop.step)
        cost = over.cost + start.cost + _most(over) * (inner.visit(loop.condition).cost + step.cost)
        result = attrs.evolve(self, variables=outer).visit(loop.result)
        if isinstance(loop.start, Literal):
            return _Estimate(cost + result.cost, _most(over), item=step.item)
        return _Estimate(cost + result.cost, start.size if isinstance(loop.start, Constant) else result.size)


def _has_fixed_size(kind: Type) -> bool:
    return _has_fixed_size(kind.parameters[0]) if kind.name == "optional" else kind.name in _FIXED_SIZE


def _most(found: _Estimate) -> int:
    return UNBOUNDED if found.size is None else found.size
