"""`'%d of %s'.format([...])`."""

from __future__ import annotations

import json
import math
import re
from typing import Any

from k8scdk.kube.validation.cel.library.operators import decoded, double_text
from k8scdk.kube.validation.cel.library.times import duration_text, timestamp_text
from k8scdk.kube.validation.cel.values import EvaluationError, type_of

_CLAUSE = re.compile(r"%(?:%|(?:\.([0-9]{1,3}))?(.?))", re.DOTALL)
_INTEGERS = ("int", "uint")
TAKES = {
    "s": (*_INTEGERS, "double", "bool", "string", "bytes", "list", "map", "null_type", "type", "duration", "timestamp"),
    "d": _INTEGERS,
    "o": _INTEGERS,
    "b": (*_INTEGERS, "bool"),
    "x": (*_INTEGERS, "string", "bytes"),
    "X": (*_INTEGERS, "string", "bytes"),
    "f": ("double", "string"),
    "e": ("double", "string"),
}
"""By a clause's letter, the types that it can write."""


def clauses(template: str) -> list[str]:
    """Return the letter of each clause that takes an argument."""
    return [clause[2] for clause in _CLAUSE.finditer(template) if clause[2] is not None]


def format_text(template: str, arguments: list[Any]) -> str:
    """Fill a template in."""
    if len(clauses(template)) > len(arguments):
        raise EvaluationError("format has too few arguments")
    remaining = iter(arguments)
    return _CLAUSE.sub(lambda one: "%" if one[2] is None else _clause(one[2], one[1], next(remaining)), template)


def _clause(letter: str, precision: str | None, value: Any) -> str:
    if type_of(value) not in TAKES.get(letter, ()):
        raise EvaluationError(f"%{letter} cannot format a value of type {type_of(value)}")
    if letter == "s":
        return _text(value)
    if letter in "fe":
        return _number(letter, int(precision or 6), value)
    if isinstance(value, str | bytes):
        digits = (value.encode(errors="replace") if isinstance(value, str) else value).hex()
        return digits.upper() if letter == "X" else digits
    return format(int(value), letter)


def _number(letter: str, precision: int, value: float | str) -> str:
    if isinstance(value, str) and value not in ("NaN", "Infinity", "-Infinity"):
        raise EvaluationError(f"%{letter} cannot format a string")
    number = float(value)
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "∞" if number > 0 else "-∞"
    # The server writes numbers as in American English.
    if letter == "f":
        return f"{number:,.{precision}f}"
    digits, _, power = f"{number:e}".partition("e")
    return f"{digits}×10" + power.removeprefix("+").translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_nested, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(sorted(f"{_nested(name)}:{_nested(item)}" for name, item in value.items())) + "}"
    writers: dict[str, Any] = {
        **dict.fromkeys(("bool", "null_type"), json.dumps),
        **dict.fromkeys((*_INTEGERS, "string"), str),
        "double": double_text,
        "bytes": decoded,
        "duration": duration_text,
        "timestamp": timestamp_text,
        "type": lambda one: one.name,
    }
    if type_of(value) not in writers:
        raise EvaluationError(f"%s cannot format a value of type {type_of(value)}")
    return str(writers[type_of(value)](value))


def _nested(value: Any) -> str:
    """Write an item of a list or map, which is done as a CEL literal."""
    name, text = type_of(value), _text(value)
    if name == "double":
        return f"{value:.6f}" if math.isfinite(value) else f'"{text}"'
    quoted = json.dumps(text, ensure_ascii=False)
    forms = {
        "string": quoted,
        "bytes": f"b{quoted}",
        "duration": f"duration({quoted})",
        "timestamp": f"timestamp({quoted})",
    }
    return forms.get(name, text)
