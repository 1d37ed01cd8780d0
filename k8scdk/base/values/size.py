"""Amounts of memory and storage."""

from __future__ import annotations

import enum
import math
import re

import attrs

from k8scdk.base.places import caller
from k8scdk.base.values.amounts import checked_amount, number_text, simplest
from k8scdk.base.values.scalars import Scalar
from k8scdk.base.values.struct import Struct, wire
from k8scdk.errors import K8sCdkError

_KIBIBYTES = {"Ki": 1, "Mi": 2**10, "Gi": 2**20, "Ti": 2**30, "Pi": 2**40}
_KIBIBYTES |= {unit: 1000**power / 1024 for power, unit in enumerate(("", "k", "M", "G", "T", "P"))}


class SizeRoundingBehavior(enum.Enum):
    """What a conversion does with a result that is not whole."""

    FAIL = "FAIL"
    FLOOR = "FLOOR"
    NONE = "NONE"


class SizeConversionOptions(Struct):
    """The keyword arguments of `Size`'s conversions, as a struct. They mean the same and have the same defaults."""

    rounding: SizeRoundingBehavior | None = wire("rounding", default=None)


@attrs.frozen(repr=False)
class Size(Scalar):
    """An amount of memory or storage. In a manifest it is written as a quantity, such as `512Mi`.

    A conversion to another unit raises unless its result is whole or it is given `rounding`.

    Args:
        amount: How many of the unit.
        unit: The unit's name. Prefer the class method of that name, as in `Size.gibibytes(2)`.
    """

    _amount: float = attrs.field(eq=False)
    _unit: str = attrs.field(eq=False)
    _kibibytes: float = attrs.field(init=False)

    @_kibibytes.default
    def _in_kibibytes(self) -> float:
        return self._amount * _KIBIBYTES[self._unit]

    @classmethod
    def kibibytes(cls, amount: float) -> Size:
        """Make a size in units of 1024 bytes.

        Args:
            amount: How many. It may be a fraction, but not negative.
        """
        return cls(checked_amount(amount, "size"), "Ki")

    @classmethod
    def mebibytes(cls, amount: float) -> Size:
        """Make a size in units of 1024 KiB.

        Args:
            amount: How many. It may be a fraction, but not negative.
        """
        return cls(checked_amount(amount, "size"), "Mi")

    @classmethod
    def gibibytes(cls, amount: float) -> Size:
        """Make a size in units of 1024 MiB.

        Args:
            amount: How many. It may be a fraction, but not negative.
        """
        return cls(checked_amount(amount, "size"), "Gi")

    @classmethod
    def tebibytes(cls, amount: float) -> Size:
        """Make a size in units of 1024 GiB.

        Args:
            amount: How many. It may be a fraction, but not negative.
        """
        return cls(checked_amount(amount, "size"), "Ti")

    @classmethod
    def pebibyte(cls, amount: float) -> Size:
        """Make a size in units of 1024 TiB.

        Args:
            amount: How many. It may be a fraction, but not negative.
        """
        return cls(checked_amount(amount, "size"), "Pi")

    @classmethod
    def parse(cls, quantity: str) -> Size:
        """Read a quantity of bytes, such as `256Mi` or `1.5G`.

        Args:
            quantity: The text.
        """
        match = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?)(\w*)", quantity) if isinstance(quantity, str) else None
        if not match or match[2] not in _KIBIBYTES:
            raise K8sCdkError(f"{quantity!r} is not a size such as '256Mi', '2Gi' or '500M'", caller())
        return cls(checked_amount(float(match[1]), "size"), match[2])

    def as_string(self) -> str:
        """Return the quantity, in the unit that the size was made in."""
        return number_text(self._amount) + self._unit

    def to_kibibytes(self, *, rounding: SizeRoundingBehavior | None = None) -> float:
        """Return the number of KiB.

        Args:
            rounding: What to do with a result that is not whole. By default, raise.
        """
        return self._converted("Ki", rounding)

    def to_mebibytes(self, *, rounding: SizeRoundingBehavior | None = None) -> float:
        """Return the number of MiB.

        Args:
            rounding: What to do with a result that is not whole. By default, raise.
        """
        return self._converted("Mi", rounding)

    def to_gibibytes(self, *, rounding: SizeRoundingBehavior | None = None) -> float:
        """Return the number of GiB.

        Args:
            rounding: What to do with a result that is not whole. By default, raise.
        """
        return self._converted("Gi", rounding)

    def to_tebibytes(self, *, rounding: SizeRoundingBehavior | None = None) -> float:
        """Return the number of TiB.

        Args:
            rounding: What to do with a result that is not whole. By default, raise.
        """
        return self._converted("Ti", rounding)

    def to_pebibytes(self, *, rounding: SizeRoundingBehavior | None = None) -> float:
        """Return the number of PiB.

        Args:
            rounding: What to do with a result that is not whole. By default, raise.
        """
        return self._converted("Pi", rounding)

    def _converted(self, unit: str, rounding: SizeRoundingBehavior | None) -> float:
        amount = self._kibibytes / _KIBIBYTES[unit]
        if amount.is_integer() or unit == self._unit or rounding is SizeRoundingBehavior.NONE:
            return simplest(amount)
        if rounding is SizeRoundingBehavior.FLOOR:
            return math.floor(amount)
        hint = "pass rounding=SizeRoundingBehavior.FLOOR or NONE"
        raise K8sCdkError(f"{self} is not a whole number of {unit}B; {hint}", caller())

    def __manifest_value__(self) -> str:
        return self.as_string()

    def __str__(self) -> str:
        return self.as_string()

    def __repr__(self) -> str:
        return f"<Size {self}>"
