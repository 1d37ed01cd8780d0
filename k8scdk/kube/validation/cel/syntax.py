"""A rule's syntax tree. cel-expr-python parses the text and expands its macros, and gives the tree as protobuf."""

from __future__ import annotations

import re
import struct
from collections import defaultdict
from functools import cache, lru_cache
from typing import Any, TypeAlias

import attrs

from k8scdk.kube.validation.cel.values import Uint


class CompileError(Exception):
    """An expression that the server would not admit."""


class TooComplexError(CompileError):
    """An expression that the server may admit, but that is nested too deeply for our parser."""


@attrs.frozen(eq=False)
class Constant:
    value: Any


@attrs.frozen(eq=False)
class Name:
    name: str


@attrs.frozen(eq=False)
class Select:
    """`operand.field`, or `has(operand.field)` if it only tests."""

    operand: Expr
    field: str
    tests: bool


@attrs.frozen(eq=False)
class Call:
    """A function or an operator. For a method, the receiver is the first argument."""

    function: str
    arguments: tuple[Expr, ...]
    is_method: bool = False


@attrs.frozen(eq=False)
class Literal:
    """A list or a map. An entry is a key (none in a list), a value, and whether that is an optional to unpack."""

    entries: tuple[tuple[Expr | None, Expr, bool], ...]
    is_map: bool


@attrs.frozen(eq=False)
class Loop:
    """What `all`, `map` and the other macros expand to: a fold over a list or a map."""

    variables: tuple[str, ...]
    over: Expr
    accumulator: str
    start: Expr
    condition: Expr
    step: Expr
    result: Expr


Expr: TypeAlias = Constant | Name | Select | Call | Literal | Loop

_QUOTE = "|".join(['"' * 3, "'" * 3, '"', "'"])
_QUOTED = re.compile(rf"//[^\n]*|[rR]({_QUOTE}).*?\1|({_QUOTE})(?:\\.|[^\\])*?\2", re.DOTALL)
"""A comment, a raw string, or a string with escapes."""


@cache
def _environment() -> Any:
    from cel_expr_python import cel  # Optional: part of the `validate` extra.

    macros = cel.NewEnvConfigFromYaml("extensions: [{name: optional}, {name: two-var-comprehensions}]")
    return cel.NewEnv(config=macros)


@lru_cache(maxsize=1024)
def _packed(text: str) -> bytes | str:
    """Return the library's tree of an expression, or else what it has against it."""
    environment = _environment()
    try:
        return bytes(environment.compile(text.encode(errors="replace").decode(), disable_check=True).serialize())
    except RuntimeError as error:
        return str(error)


def _shortened(complaint: str) -> str:
    """Return the first fault and its position, or the whole first line if the library words it in another way."""
    first = re.search(r"<input>:(\d+:\d+): (?:Syntax error: )?(.*?)(?: expecting .*)?$", complaint, re.M)
    return f"{first[2]} at {first[1]}" if first else complaint.partition("\n")[0]


def parse(text: str) -> Expr:
    """Return the tree of an expression. Raises ImportError without the `validate` extra."""
    packed = _packed(text)
    if isinstance(packed, str):
        # Every failure is a bare RuntimeError. Comparing it with a known one holds however the library words it.
        if packed == _packed("(" * 1000 + "0" + ")" * 1000):
            raise TooComplexError("it is nested more than 32 levels deep")
        raise CompileError(_shortened(packed))
    if "`" in text and "`" in _QUOTED.sub("", text):
        raise CompileError("Kubernetes takes no field name in backticks; write self['a-b'] for a key, or a__dash__b")
    return _expression(_Message(packed).part(2).part(2))


class _Message:
    """A protobuf message, by field number. The numbers below are those of cel.expr.Expr."""

    def __init__(self, data: bytes) -> None:
        self.fields: dict[int, list[Any]] = defaultdict(list)
        position = 0
        while position < len(data):
            tag, position = _varint(data, position)
            number, position = (8, position) if tag & 7 == 1 else _varint(data, position)
            self.fields[tag >> 3].append(data[position : position + number] if tag & 7 else number)
            position += number if tag & 7 else 0

    def part(self, number: int) -> _Message:
        return _Message(b"".join(self.fields[number]))

    def text(self, number: int) -> str:
        return b"".join(self.fields[number]).decode(errors="replace")

    def expression(self, number: int) -> Expr:
        return _expression(self.part(number))

    def expressions(self, number: int) -> tuple[Expr, ...]:
        return tuple(_expression(_Message(data)) for data in self.fields[number])


def _varint(data: bytes, position: int) -> tuple[int, int]:
    number = shift = 0
    while data[position] & 0x80:
        number |= (data[position] & 0x7F) << shift
        position, shift = position + 1, shift + 7
    return number | data[position] << shift, position + 1


def _expression(message: _Message) -> Expr:
    kind = next(number for number in message.fields if number != 2)
    body = message.part(kind)
    if kind == 3:
        return Constant(_constant(body))
    if kind == 4:
        return Name(body.text(1).removeprefix("."))
    if kind == 5:
        return Select(body.expression(1), body.text(2), any(body.fields[3]))
    if kind == 6:
        return _expanded(Call(body.text(2), body.expressions(1) + body.expressions(3), bool(body.fields[1])))
    if kind == 7:
        packed, position, optional = b"".join(body.fields[2]), 0, set()
        while position < len(packed):
            index, position = _varint(packed, position)
            optional.add(index)
        return Literal(tuple((None, item, index in optional) for index, item in enumerate(body.expressions(1))), False)
    if kind == 8:
        if body.text(1):
            raise CompileError(f"{body.text(1)} is not a type that a rule can build")
        entries = map(_Message, body.fields[2])
        return Literal(tuple((one.expression(3), one.expression(4), any(one.fields[5])) for one in entries), True)
    variables = tuple(filter(None, (body.text(1), body.text(8))))
    return Loop(variables, body.expression(2), body.text(3), *map(body.expression, (4, 5, 6, 7)))


def _expanded(call: Call) -> Expr:
    """Expand `exists_one` with two variables, which the server knows and the parser does not."""
    match call:
        case Call("exists_one", (over, Name(key), Name(item), test), True) if key != item:
            count = "@result"
            step = Call("_?_:_", (test, Call("_+_", (Name(count), Constant(1))), Name(count)))
            return Loop(
                (key, item), over, count, Constant(0), Constant(True), step, Call("_==_", (Name(count), Constant(1)))
            )
    return call


def _constant(message: _Message) -> Any:
    ((kind, (value,)),) = message.fields.items()
    if kind == 3:
        return value - 2**64 if value >= 2**63 else value
    if kind == 5:
        return struct.unpack("<d", value)[0]
    return None if kind == 1 else message.text(6) if kind == 6 else {2: bool, 4: Uint, 7: bytes}[kind](value)


def dotted(expression: Expr) -> str | None:
    """Return `a.b.c` for an expression that is only names, since that may be a type or a function's namespace."""
    if isinstance(expression, Select) and not expression.tests and (start := dotted(expression.operand)):
        return f"{start}.{expression.field}"
    return expression.name if isinstance(expression, Name) else None
