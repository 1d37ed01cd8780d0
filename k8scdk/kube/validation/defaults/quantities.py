"""Quantities as the server writes them back."""

from __future__ import annotations

import math
import re
from fractions import Fraction

from k8scdk.base.data import Json
from k8scdk.kube.validation.syntax import parse_quantity

_PARTS = re.compile(r"[-+]?0*([0-9]*)\.?([0-9]*)(.*)")
_DECIMAL_SUFFIXES = ("n", "u", "m", "", "k", "M", "G", "T", "P", "E")
_BINARY_SUFFIXES = ("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei")


def canonical_quantity(value: Json, *, in_thousandths: bool = False) -> Json:
    """Return the server's text for a quantity: "500m" for 0.5, "1Gi" for "1024Mi". Any other value is left as it is.

    The amounts in a list of resources are rounded up to thousandths, which `in_thousandths` asks for.
    """
    if not isinstance(value, str | int | float | None) or isinstance(value, bool):
        return value
    text = "0" if value is None else str(value).strip()
    exact, parts = parse_quantity(text), _PARTS.fullmatch(text)
    if exact is None or parts is None:
        return value
    whole, decimals, suffix = parts.groups()
    amount = Fraction(math.ceil(abs(exact) * 1000), 1000) if in_thousandths else abs(exact)
    if amount == abs(exact) and suffix in _DECIMAL_SUFFIXES and _is_kept_as_written(whole, decimals):
        return text
    return ("-" if exact < 0 else "") + _written(amount, suffix)


def _is_kept_as_written(whole: str, decimals: str) -> bool:
    """Go's parser keeps a text that it takes for canonical, which "1.250" is and "1.25" is not."""
    digits = whole + decimals
    return bool(whole) and len(decimals) % 3 == 0 and len(digits) <= 18 and not digits.endswith("000")


def _written(amount: Fraction, suffix: str) -> str:
    """Write an amount as a whole number with the largest suffix that fits, of the same family as `suffix`."""
    if not amount:
        return "0"
    if suffix.endswith("i") and amount >= 1024 and amount.denominator == 1:
        number, steps = _divided(int(amount), 1024, len(_BINARY_SUFFIXES) - 1)
        return f"{number}{_BINARY_SUFFIXES[steps]}"
    has_exponent = suffix not in _DECIMAL_SUFFIXES + _BINARY_SUFFIXES
    number, steps = _divided(int(amount * 10**9), 1000, math.inf if has_exponent else len(_DECIMAL_SUFFIXES) - 1)
    power = 3 * steps - 9
    return f"{number}e{power}" if has_exponent and power else f"{number}{_DECIMAL_SUFFIXES[steps]}"


def _divided(number: int, base: int, most: float) -> tuple[int, int]:
    """Divide for as long as nothing remains, and count how often."""
    steps = 0
    while steps < most and number % base == 0:
        number, steps = number // base, steps + 1
    return number, steps
