"""Type checking. It turns a parsed expression into a `Program`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import attrs

from k8scdk.errors import did_you_mean
from k8scdk.kube.validation.cel.library.catalog import FUNCTIONS
from k8scdk.kube.validation.cel.library.formatting import TAKES, clauses
from k8scdk.kube.validation.cel.library.overloads import Overload
from k8scdk.kube.validation.cel.syntax import (
    Call,
    CompileError,
    Constant,
    Expr,
    Literal,
    Loop,
    Name,
    Select,
    dotted,
    parse,
)
from k8scdk.kube.validation.cel.types import BOOL, DYN, INT, STRING, UNDECIDED, Type, bind, common, substitute
from k8scdk.kube.validation.cel.values import EvaluationError, TypeValue, escaped, type_of, wire_name
from k8scdk.kube.validation.patterns import compile_pattern

_TYPE_NAMES = {
    **{name: name for name in ("bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint")},
    "google.protobuf.Duration": "duration",
    "google.protobuf.Timestamp": "timestamp",
    "optional_type": "optional",
    "net.IP": "IP",
    "net.CIDR": "CIDR",
}
_CONVERSIONS = ("bool", "bytes", "double", "duration", "int", "string", "timestamp", "uint")
_INSTEAD = {"len": "use size()", "this": "use self", "length": "use size()", "True": "use true", "False": "use false"}


@attrs.define(eq=False)
class Program:
    """A checked expression, with what was learnt of each part of it."""

    root: Expr
    types: dict[Expr, Type] = attrs.field(factory=dict)
    calls: dict[Call, tuple[tuple[Expr, ...], list[Overload]]] = attrs.field(factory=dict)
    """Each call's arguments, and the overloads that may take them."""
    constants: dict[Expr, TypeValue] = attrs.field(factory=dict)
    """The names that stand for types."""
    uses_old_self: bool = False


def compile_expression(text: str, variables: Mapping[str, Type], *expected: Type) -> Program:
    """Parse and check an expression, or raise CompileError. Its type must be one of those expected, if any are."""
    program = Program(parse(text))
    result = _Checker(program, variables).check(program.root)
    if expected and result not in expected:
        advice = {BOOL: "; compare it with true", STRING: "; wrap it in string()"}.get(expected[0], "")
        raise CompileError(f"it must give a {expected[0]}, and its type is {result}{advice if result == DYN else ''}")
    return program


@attrs.frozen
class _Checker:
    program: Program
    variables: Mapping[str, Type]
    mixed_literals: bool = False
    """Only in the arguments of `format` may a list's items differ in type."""

    def check(self, expression: Expr) -> Type:
        found = self.program.types[expression] = self._infer(expression)
        return found

    def _infer(self, expression: Expr) -> Type:
        name = dotted(expression)
        if name in _TYPE_NAMES and name not in self.variables:
            self.program.constants[expression] = TypeValue(_TYPE_NAMES[name])
            return Type("type")
        match expression:
            case Constant(value):
                return Type(type_of(value))
            case Name(name):
                return self._variable(name)
            case Select(operand, field, tests):
                found = self._field(self.check(operand), field)
                return BOOL if tests else found
            case Call("_?._", (operand, Constant(field))):
                found = self._field(self.check(operand), field)
                return found if self.program.types[operand].name == "optional" else Type("optional", (found,))
            case Call():
                return self._call(expression)
            case Literal():
                return self._literal(expression)
            case Loop():
                return self._loop(expression)

    def _variable(self, name: str) -> Type:
        if name not in self.variables:
            raise _unknown(f"{name} is not defined", name, self.variables)
        self.program.uses_old_self |= name == "oldSelf"
        return self.variables[name]

    def _field(self, owner: Type, field: str) -> Type:
        if owner.name == "optional":
            return Type("optional", (self._field(owner.parameters[0], field),))
        if owner.name == "map":
            return owner.parameters[1]
        if owner in (DYN, UNDECIDED):
            return DYN
        if owner.name != "object" and not owner.fields:
            raise CompileError(f"a value of type {owner} has no field {field}")
        name = wire_name(field)
        if name not in owner.fields or (field != escaped(name) and escaped(name) != f"__{field}__"):
            raise _unknown(f"the schema declares no field {field} of a known type", field, map(escaped, owner.fields))
        return owner.fields[name]

    def _call(self, call: Call) -> Type:
        name, arguments, is_method = call.function, call.arguments, call.is_method
        if is_method and (qualified := f"{dotted(arguments[0])}.{name}") in FUNCTIONS:
            name, arguments, is_method = qualified, arguments[1:], False
        if name not in FUNCTIONS:
            raise _unknown(f"Kubernetes 1.34 has no function {name}", name, FUNCTIONS)
        inner = attrs.evolve(self, mixed_literals=True) if name == "format" else self
        given = [inner.check(argument) for argument in arguments]
        results = {}
        for overload in FUNCTIONS[name]:
            bound: dict[str, Type] = {}
            fits = (overload.is_method, len(overload.parameters)) == (is_method, len(given))
            if fits and all(bind(*pair, bound) for pair in zip(overload.parameters, given, strict=True)):
                results[overload] = substitute(overload.result, bound)
        if not results:
            shown = name.replace("_", "").replace("@", "")
            raise CompileError(f"{shown} cannot be applied to ({', '.join(map(str, given))})")
        self.program.calls[call] = arguments, list(results)
        self._check_constants(name, arguments, next(iter(results)))
        return next(iter(results.values())) if len({*results.values()}) == 1 else DYN

    def _check_constants(self, name: str, arguments: tuple[Expr, ...], overload: Overload) -> None:
        """Refuse constant arguments that would always fail at run time, as the server does."""
        match arguments:
            case (Constant(value),) if name in _CONVERSIONS:
                try:
                    overload.run(value)
                except EvaluationError as error:
                    raise CompileError(f"{name}() cannot take {value!r}: {error}") from None
            case (_, Constant(str(pattern)), *_) if name in ("matches", "find", "findAll"):
                try:
                    compile_pattern(pattern)
                except ValueError as error:
                    raise CompileError(f"its pattern is not valid RE2 ({error})") from None
            case (Constant(str(template)), Literal(entries, False)) if name == "format":
                _check_template(template, [self.program.types[item] for _, item, _ in entries])

    def _literal(self, literal: Literal) -> Type:
        keys = [self.check(key) for key, _, _ in literal.entries if key]
        items = [self._item(item, optional) for _, item, optional in literal.entries]
        return (
            Type("map", (self._shared(keys), self._shared(items)))
            if literal.is_map
            else Type("list", (self._shared(items),))
        )

    def _item(self, item: Expr, optional: bool) -> Type:
        found = self.check(item)
        if optional and found.name not in ("optional", "dyn"):
            raise CompileError(f"an entry marked with ? must be an optional, not {found}")
        return found.parameters[0] if optional and found.parameters else found

    def _shared(self, types: list[Type]) -> Type:
        shared = UNDECIDED
        for one in types:
            both = common(shared, one)
            if not self.mixed_literals and (both is None or (shared != UNDECIDED and not _alike(shared, one))):
                raise CompileError(f"a literal may not mix {shared} and {one}")
            shared = both or DYN
        return shared

    def _loop(self, loop: Loop) -> Type:
        over, start = self.check(loop.over), self.check(loop.start)
        if over.name not in ("list", "map") and over not in (DYN, UNDECIDED):
            raise CompileError(f"a value of type {over} cannot be iterated")
        both = {"list": (INT, *over.parameters), "map": over.parameters}.get(over.name, (DYN, DYN))
        each = both[1:] if over.name == "list" and len(loop.variables) == 1 else both
        outer = {**self.variables, loop.accumulator: start}
        inner = attrs.evolve(self, variables=outer | dict(zip(loop.variables, each, strict=False)))
        inner.check(loop.condition)
        outer[loop.accumulator] = common(start, inner.check(loop.step)) or DYN
        return attrs.evolve(self, variables=outer).check(loop.result)


def _alike(left: Type, right: Type) -> bool:
    pairs = zip(left.parameters, right.parameters, strict=False)
    return UNDECIDED in (left, right) or (left.name == right.name and all(_alike(*pair) for pair in pairs))


def _check_template(template: str, given: list[Type]) -> None:
    letters = clauses(template)
    if len(letters) != len(given):
        raise CompileError(f"format has {len(letters)} clauses and {len(given)} arguments")
    for letter, one in zip(letters, given, strict=True):
        if letter not in TAKES or (one.name not in TAKES[letter] and one not in (DYN, UNDECIDED)):
            raise CompileError(f"%{letter} cannot format a value of type {one}")


def _unknown(message: str, name: str, known: Iterable[str]) -> CompileError:
    hint = _INSTEAD.get(name) or did_you_mean(name, known)
    return CompileError(f"{message}; {hint}" if hint else message)
