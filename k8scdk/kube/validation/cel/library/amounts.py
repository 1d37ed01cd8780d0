"""Kubernetes' functions for quantities and semantic versions."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any, ClassVar

import attrs

from k8scdk.kube.validation.cel.library.overloads import Overload, define, scans_first
from k8scdk.kube.validation.cel.values import EvaluationError, parsed_or_raise
from k8scdk.kube.validation.syntax import parse_quantity

_NUMBER = "(0|[1-9][0-9]{0,19})"
_WORDS = r"([-0-9A-Za-z]+(?:\.[-0-9A-Za-z]+)*)"
_SEMVER = re.compile(rf"{_NUMBER}\.{_NUMBER}\.{_NUMBER}(?:-{_WORDS})?(?:\+{_WORDS})?")


@attrs.frozen(order=True)
class QuantityValue:
    TYPE: ClassVar[str] = "Quantity"
    amount: Fraction
    held_whole: bool = attrs.field(eq=False)
    """Whether Go holds it as an integer, which depends on how it was written: 1 and 1.5k are, 1.0 and 1000m are not."""

    @property
    def is_integer(self) -> bool:
        return self.held_whole and -(2**63) <= self.amount < 2**63


@attrs.frozen(order=True)
class Semver:
    TYPE: ClassVar[str] = "Semver"
    numbers: tuple[int, ...]
    is_release: bool
    prerelease: tuple[tuple[bool, int | str], ...]
    """Each identifier as (is it a word, its value), so that numbers sort before words."""


def _quantity(text: str) -> QuantityValue:
    amount = parsed_or_raise(parse_quantity(text), "a quantity")
    whole, decimals, suffix = parsed_or_raise(re.fullmatch(r"[+-]?0*(\d*)\.?(\d*)(.*)", text), "a quantity").groups()
    if suffix.endswith("i"):
        return QuantityValue(amount, not decimals and len(whole or "0") + 3 * "_KMGTPE".index(suffix[0]) < 15)
    last_digit = parsed_or_raise(parse_quantity(f"1{suffix}"), "a quantity") / 10 ** min(len(decimals), 99)
    return QuantityValue(amount, last_digit >= 1 and len(whole or "0") + len(decimals) <= 18)


def _as_integer(quantity: QuantityValue) -> int:
    if not quantity.is_integer:
        raise EvaluationError("the quantity is not an integer")
    return int(quantity.amount)


def _combined(sign: int, left: QuantityValue, right: QuantityValue | int) -> QuantityValue:
    other = right if isinstance(right, QuantityValue) else QuantityValue(Fraction(right), True)
    held_whole = all(one.held_whole for one in (left, other) if one.amount)
    return QuantityValue(left.amount + sign * other.amount, held_whole)


def _read_semver(text: str, normalize: bool = False) -> Semver | None:
    if normalize:
        parts = [re.sub("^0+(?=[0-9])", "", part) for part in text.removeprefix("v").split(".", 2)]
        text = ".".join([*parts, "0", "0"][:3])
    match = _SEMVER.fullmatch(text)
    parts = match[4].split(".") if match and match[4] else []
    numbers = [*match.groups()[:3], *filter(str.isdigit, parts)] if match else []
    if not match or not all(re.fullmatch(_NUMBER, one) and int(one) < 2**64 for one in numbers):
        return None
    prerelease = tuple((False, int(part)) if part.isdigit() else (True, part) for part in parts)
    return Semver(tuple(map(int, numbers[:3])), not parts, prerelease)


def _compare(left: Any, right: Any) -> int:
    return int(left > right) - int(left < right)


def _families() -> Iterator[Overload]:
    for name in ("Quantity", "Semver"):
        yield define(f"{name}:isGreaterThan({name}) bool", operator.gt)
        yield define(f"{name}:isLessThan({name}) bool", operator.lt)
        yield define(f"{name}:compareTo({name}) int", _compare)
    for other in ("Quantity", "int"):
        yield define(f"Quantity:add({other}) Quantity", partial(_combined, 1))
        yield define(f"Quantity:sub({other}) Quantity", partial(_combined, -1))
    for more in ("", ", bool"):
        yield define(
            f"semver(string{more}) Semver",
            lambda *given: parsed_or_raise(_read_semver(*given), "a version"),
            scans_first,
        )
        yield define(f"isSemver(string{more}) bool", lambda *given: _read_semver(*given) is not None, scans_first)


OVERLOADS = [
    define("quantity(string) Quantity", _quantity, scans_first),
    define("isQuantity(string) bool", lambda text: parse_quantity(text) is not None, scans_first),
    define("sign(Quantity) int", lambda quantity: _compare(quantity.amount, 0)),
    define("Quantity:isInteger() bool", lambda quantity: quantity.is_integer),
    define("Quantity:asInteger() int", _as_integer),
    define("Quantity:asApproximateFloat() double", lambda quantity: float(quantity.amount)),
    define("Semver:major() int", lambda version: version.numbers[0]),
    define("Semver:minor() int", lambda version: version.numbers[1]),
    define("Semver:patch() int", lambda version: version.numbers[2]),
    *_families(),
]
