"""Numbers as cdk8s has them. JavaScript has one number type, so `2.0` is `2`, and that shows in manifests."""

from __future__ import annotations

import math

from k8scdk.base.data import type_name
from k8scdk.base.places import caller
from k8scdk.errors import K8sCdkError


def simplest(number: float) -> float:
    """Return a whole number as an `int`, and any other as it is."""
    return int(number) if isinstance(number, float) and number.is_integer() and abs(number) < 2**53 else number


def checked_amount(amount: float, noun: str) -> float:
    """Return the amount of a size or a duration, which must be a finite number and not negative."""
    if isinstance(amount, bool) or not isinstance(amount, int | float):
        raise K8sCdkError(f"a {noun} takes a number, not {type_name(amount)}", caller())
    if not 0 <= amount < math.inf:
        raise K8sCdkError(f"a {noun} must be finite and not negative, got {amount}", caller())
    return simplest(amount)


def number_text(number: float) -> str:
    """Write a finite number as JavaScript does: with an exponent only below 1e-6 and from 1e21."""
    digits, _, exponent = repr(number).partition("e")
    if not exponent:
        return digits.removesuffix(".0")
    power = int(exponent)
    if not -7 < power < 21:
        return f"{digits}e{power:+}"
    sign, figures = "-" * (number < 0), digits.lstrip("-").replace(".", "")
    return sign + (figures.ljust(power + 1, "0") if power > 0 else f"0.{'0' * (-power - 1)}{figures}")
