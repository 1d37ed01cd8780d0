"""Arithmetic, comparison, and conversion between scalars."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from k8scdk.kube.validation.cel.library.overloads import ArgumentSize, Overload, define, like_first, scan, scans_first
from k8scdk.kube.validation.cel.values import (
    EvaluationError,
    TypeValue,
    checked_int,
    checked_uint,
    equal,
    parsed_or_raise,
    type_of,
)

ORDERED = ("int", "uint", "double", "bool", "duration", "timestamp", "string", "bytes")
_NUMBERS = ORDERED[:3]
_BOOLS = dict.fromkeys(("1", "t", "T", "true", "TRUE", "True"), True) | dict.fromkeys(
    ("0", "f", "F", "false", "FALSE", "False"), False
)
_DOUBLE = re.compile(r"[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf|infinity)|nan", re.ASCII | re.IGNORECASE)


def _quotient(left: int, right: int) -> int:
    if right == 0:
        raise EvaluationError("division by zero")
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def _remainder(left: int, right: int) -> int:
    return left - checked_int(_quotient(left, right)) * right if left < 0 else left - _quotient(left, right) * right


def _divide_doubles(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _then(check: Callable[[int], int], operation: Callable[[int, int], int]) -> Callable[[int, int], int]:
    return lambda left, right: check(operation(left, right))


def _arithmetic() -> Iterator[Overload]:
    shared = {"+": operator.add, "-": operator.sub, "*": operator.mul}
    for name, check in (("int", checked_int), ("uint", checked_uint)):
        for sign, operation in (shared | {"/": _quotient, "%": _remainder}).items():
            yield define(f"_{sign}_({name}, {name}) {name}", _then(check, operation))
    for sign, operation in (shared | {"/": _divide_doubles}).items():
        yield define(f"_{sign}_(double, double) double", operation)
    for name in ("string", "bytes"):
        yield define(f"_+_({name}, {name}) {name}", operator.add, lambda *both: scan(total(*both)), total)


def total(left: ArgumentSize, right: ArgumentSize) -> int:
    """Return the size of two values joined."""
    return left.most + right.most


def _scans_shorter(left: ArgumentSize, right: ArgumentSize) -> int:
    return scan(min(left.most, right.most))


def _ordered(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def run(left: Any, right: Any) -> bool:
        if left != left or right != right:
            raise EvaluationError("NaN has no order")
        return compare(left, right)

    return run


def _comparisons() -> Iterator[Overload]:
    for sign, compare in {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}.items():
        for left in ORDERED:
            for right in _NUMBERS if left in _NUMBERS else (left,):
                run = _ordered(compare) if "double" in (left, right) else compare
                cost = _scans_shorter if left in ("string", "bytes") else None
                yield define(f"_{sign}_({left}, {right}) bool", run, cost)


def _whole(text: str, signs: str) -> int:
    match = parsed_or_raise(re.fullmatch(f"({signs})0*([0-9]{{1,20}})", text), "an integer")
    return int(match[1] + match[2])


def _truncated(number: float, above: float, below: float) -> int:
    if not above < number < below:
        raise EvaluationError("integer overflow")
    return int(number)


def _double(text: str) -> float:
    number = float(parsed_or_raise(_DOUBLE.fullmatch(text), "a number")[0])
    if math.isinf(number) and "inf" not in text.lower():
        raise EvaluationError("the number is too large")
    return number


def double_text(number: float) -> str:
    """Write a number as Go's `%g` does: with the fewest digits, and an exponent from a million up."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "+Inf" if number > 0 else "-Inf"
    exact = Decimal(repr(number)).normalize()
    if -4 <= exact.adjusted() < 6:
        return f"{exact:f}"
    digits, _, power = f"{exact:e}".partition("e")
    return f"{digits}e{int(power):+03}"


def decoded(data: bytes) -> str:
    """Return bytes as text."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise EvaluationError("the bytes are not UTF-8") from None


def _same(value: Any) -> Any:
    return value


OVERLOADS = [
    *_arithmetic(),
    *_comparisons(),
    define("-_(int) int", lambda number: checked_int(-number)),
    define("-_(double) double", operator.neg),
    define("!_(bool) bool", operator.not_),
    define("_==_(T, T) bool", equal, _scans_shorter, deep=True),
    define("_!=_(T, T) bool", lambda left, right: not equal(left, right), _scans_shorter, deep=True),
    # The evaluator runs these itself, since they do not need every argument.
    define("_&&_(bool, bool) bool", operator.and_, lambda *both: 0),
    define("_||_(bool, bool) bool", operator.or_, lambda *both: 0),
    define("_?_:_(bool, T, T) T", _same, lambda *three: 0, lambda test, one, other: max(one.most, other.most)),
    define("@not_strictly_false(bool) bool", _same),
    *(define(f"{name}({name}) {name}", _same) for name in ORDERED),
    define("dyn(T) dyn", _same, size=like_first),
    define("type(T) type", lambda value: TypeValue(type_of(value))),
    define("bool(string) bool", lambda text: parsed_or_raise(_BOOLS.get(text), "true or false")),
    define("bytes(string) bytes", lambda text: text.encode(errors="replace"), scans_first, lambda text: 4 * text.most),
    define("double(int) double", float),
    define("double(uint) double", float),
    define("double(string) double", _double),
    define("int(uint) int", lambda number: checked_int(int(number))),
    define("int(double) int", lambda number: _truncated(number, -(2**63), 2**63)),
    define("int(string) int", lambda text: checked_int(_whole(text, "[+-]?"))),
    define("uint(int) uint", checked_uint),
    define("uint(double) uint", lambda number: checked_uint(_truncated(number, -math.ulp(0), 2**64))),
    define("uint(string) uint", lambda text: checked_uint(_whole(text, ""))),
    define("string(bool) string", lambda truth: str(truth).lower()),
    define("string(int) string", str),
    define("string(uint) string", str),
    define("string(double) string", double_text),
    define("string(bytes) string", decoded, scans_first, like_first),
]
