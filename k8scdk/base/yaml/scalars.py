"""What unquoted text means to kubectl, and which text must therefore be quoted."""

from __future__ import annotations

import math
import re
import struct
from typing import TypeAlias

Plain: TypeAlias = str | int | float | bool | None


def _spellings(words: str, value: Plain) -> dict[str, Plain]:
    return {case(word): value for word in words.split() for case in (str.lower, str.title, str.upper)}


_WORDS: dict[str, Plain] = {
    "": None,
    **_spellings("~ null", None),
    **_spellings("y yes on true", True),
    **_spellings("n no off false", False),
    **_spellings(".inf +.inf", math.inf),
    **_spellings("-.inf", -math.inf),
    **dict.fromkeys((".nan", ".NaN", ".NAN"), math.nan),
}
_NUMBER_STARTS = frozenset("0123456789+-.")
_INTEGER = re.compile(r"[-+]?(?:0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|(?P<octal>0[0-7]*)|[1-9][0-9]{0,19})")
_SIGNED_BINARY = re.compile(r"0b[-+][01]+")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
# Strings to kubectl, but not to every reader: numbers of any length, base 60 and dates.
_TYPED_ELSEWHERE = re.compile(
    r"[-+]?0[xX][0-9a-fA-F]*|[-+]?0[oObB][-+]?[0-9]*|[-+]?[0-9]+(?::[0-5]?[0-9])+(?:\.[0-9]*)?"
    r"|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[Tt ].*)?"
)
_INT64 = range(-(2**63), 2**63)


def resolve(text: str) -> Plain:
    """Return what an unquoted scalar stands for, before it is turned into JSON."""
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in _NUMBER_STARTS:
        return text
    digits = text.replace("_", "")
    integer = _integer(digits)
    if integer is not None and -(2**63) <= integer < 2**64:
        return integer
    if not _FLOAT.fullmatch(digits):
        return text
    try:
        # After a leading dot Go, like Python, allows an underscore only between digits.
        number = float(text if text[0] == "." else digits)
    except ValueError:
        return text
    return number if math.isfinite(number) else text


def _integer(digits: str) -> int | None:
    if match := _INTEGER.fullmatch(digits):
        return int(digits, 8 if match["octal"] else 0)
    return int(digits[2:], 2) if _SIGNED_BINARY.fullmatch(digits) else None


def json_number(number: int | float) -> int | float:
    """Return a number as it reaches the API server: an integer if it is whole and fits 64 bits, else a float."""
    if isinstance(number, int):
        return number if number in _INT64 else float(number)
    if not math.isfinite(number):
        raise ValueError("JSON has no infinity or NaN; quote the value if it is text")
    if not number.is_integer() or abs(number) >= 2**63:
        return number
    # Go sends the shortest digits that identify the float, padded with zeros.
    digits, _, exponent = repr(number).partition("e")
    whole, _, fraction = digits.partition(".")
    return int(whole + fraction.ljust(int(exponent), "0")) if exponent else int(number)


def key_text(key: Plain) -> str:
    """Return the JSON key that kubectl makes of a resolved YAML key."""
    if key is None:
        raise ValueError("a key cannot be null; quote it if it is text")
    if isinstance(key, bool):
        return "true" if key else "false"
    if isinstance(key, float):
        return _float_key(key)
    if isinstance(key, int) and key not in _INT64:
        raise ValueError("this key is too large a number; quote it")
    return str(key)


def _single(number: float) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", number))[0])
    except OverflowError:
        return math.copysign(math.inf, number)


def _float_key(key: float) -> str:
    """Write a float as Go's shortest `%g` does at 32 bits."""
    number = _single(key)
    if not math.isfinite(number):
        return {"inf": ".inf", "-inf": "-.inf", "nan": ".nan"}[str(number)]
    shortest = next(text for places in range(9) if _single(float(text := f"{number:.{places}e}")) == number)
    return repr(float(shortest)).removesuffix(".0") if -4 <= int(shortest.partition("e")[2]) < 6 else shortest


def looks_typed(text: str) -> bool:
    """Tell whether kubectl, or another YAML 1.1 or 1.2 reader, would take the unquoted text for more than a string."""
    if text in _WORDS or text in ("=", "<<"):
        return True
    if text[0] not in _NUMBER_STARTS:
        return False
    digits = text.replace("_", "")
    return bool(_FLOAT.fullmatch(digits) or _TYPED_ELSEWHERE.fullmatch(digits))
