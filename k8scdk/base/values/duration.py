"""Lengths of time."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import attrs

from k8scdk.base.places import caller
from k8scdk.base.values.amounts import checked_amount, number_text, simplest
from k8scdk.base.values.scalars import Scalar
from k8scdk.base.values.struct import Struct, wire
from k8scdk.errors import K8sCdkError

if TYPE_CHECKING:
    from datetime import timedelta

_MILLIS = {"days": 86_400_000, "hours": 3_600_000, "minutes": 60_000, "seconds": 1_000, "millis": 1}
_GO_UNITS = {"h": 3_600 * 10**9, "m": 60 * 10**9, "s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}
# cdk8s puts the days after the T, and ISO 8601 before it.
_ISO = r"P(?:T?([0-9]{1,15})D)?(?:(?:T|(?<=D))(?:([0-9]{1,15})H)?(?:([0-9]{1,15})M)?(?:([0-9]{1,15})S)?)?"


class TimeConversionOptions(Struct):
    """The keyword arguments of `Duration`'s conversions, as a struct. They mean the same and have the same defaults."""

    integral: bool | None = wire("integral", default=None)


@attrs.frozen(repr=False)
class Duration(Scalar):
    """A length of time. In a manifest it is written as Go reads it, such as `1h30m`.

    A conversion raises unless its result is whole or it is given `integral=False`.

    Args:
        amount: How many of the unit.
        unit: The unit's name. Prefer the class method of that name, as in `Duration.seconds(30)`.
    """

    _amount: float = attrs.field(eq=False)
    _unit: str = attrs.field(eq=False)
    _millis: float = attrs.field(init=False)

    @_millis.default
    def _in_millis(self) -> float:
        return self._amount * _MILLIS[self._unit]

    @classmethod
    def millis(cls, amount: float) -> Duration:
        """Make a duration in milliseconds.

        Args:
            amount: How many. It may be a fraction, but not negative.
        """
        return cls(checked_amount(amount, "duration"), "millis")

    @classmethod
    def seconds(cls, amount: float) -> Duration:
        """Make a duration in seconds.

        Args:
            amount: How many. It may be a fraction, but not negative.
        """
        return cls(checked_amount(amount, "duration"), "seconds")

    @classmethod
    def minutes(cls, amount: float) -> Duration:
        """Make a duration in minutes.

        Args:
            amount: How many. It may be a fraction, but not negative.
        """
        return cls(checked_amount(amount, "duration"), "minutes")

    @classmethod
    def hours(cls, amount: float) -> Duration:
        """Make a duration in hours.

        Args:
            amount: How many. It may be a fraction, but not negative.
        """
        return cls(checked_amount(amount, "duration"), "hours")

    @classmethod
    def days(cls, amount: float) -> Duration:
        """Make a duration in days of 24 hours.

        Args:
            amount: How many. It may be a fraction, but not negative.
        """
        return cls(checked_amount(amount, "duration"), "days")

    @classmethod
    def parse(cls, duration: str) -> Duration:
        """Read an ISO 8601 duration of whole days, hours, minutes and seconds, such as `PT1H30M`.

        Args:
            duration: The text.
        """
        match = re.fullmatch(_ISO, duration) if isinstance(duration, str) else None
        if not match or not any(match.groups()):
            raise K8sCdkError(f"{duration!r} is not an ISO 8601 duration, such as 'PT1H30M'", caller())
        parts = zip(match.groups("0"), _MILLIS.values(), strict=False)
        return cls.millis(sum(int(count) * millis for count, millis in parts))

    def to_milliseconds(self, *, integral: bool | None = None) -> float:
        """Return the number of milliseconds.

        Args:
            integral: Raise unless the result is whole. On by default.
        """
        return self._converted("millis", integral)

    def to_seconds(self, *, integral: bool | None = None) -> float:
        """Return the number of seconds.

        Args:
            integral: Raise unless the result is whole. On by default.
        """
        return self._converted("seconds", integral)

    def to_minutes(self, *, integral: bool | None = None) -> float:
        """Return the number of minutes.

        Args:
            integral: Raise unless the result is whole. On by default.
        """
        return self._converted("minutes", integral)

    def to_hours(self, *, integral: bool | None = None) -> float:
        """Return the number of hours.

        Args:
            integral: Raise unless the result is whole. On by default.
        """
        return self._converted("hours", integral)

    def to_days(self, *, integral: bool | None = None) -> float:
        """Return the number of days.

        Args:
            integral: Raise unless the result is whole. On by default.
        """
        return self._converted("days", integral)

    def _converted(self, unit: str, integral: bool | None) -> float:
        if self._millis % _MILLIS[unit] == 0:
            return int(self._millis // _MILLIS[unit])
        # In this order the last digit is the one that cdk8s gives.
        amount = simplest(self._amount * (_MILLIS[self._unit] / _MILLIS[unit]))
        if integral is not False and not isinstance(amount, int):
            raise K8sCdkError(f"{self!r} is not a whole number of {unit}; pass integral=False", caller())
        return amount

    def to_iso_string(self) -> str:
        """Return the duration as `parse` reads it, such as `PT1H30M`."""
        rest, unit = (self._amount / 1000, "seconds") if self._unit == "millis" else (self._amount, self._unit)
        text = ""
        for name, per_next in (("seconds", 60), ("minutes", 60), ("hours", 24), ("days", None)):
            if _MILLIS[name] >= _MILLIS[unit]:
                rest, count = divmod(rest, per_next) if per_next else (0, rest)
                text = f"{number_text(count)}{name[0].upper()}{text}" if count else text
        return f"PT{text or '0S'}"

    def to_human_string(self) -> str:
        """Return the two largest parts in words, such as `2 hours 15 minutes`."""
        rest, parts = self._millis, []
        # The text may be in a manifest, so it keeps cdk8s's arithmetic, by which one hour is "60 minutes".
        for unit in ("days", "hours", "hours", "minutes", "seconds", "millis"):
            count = rest if unit == "millis" else int(rest * (1 / _MILLIS[unit]))
            rest -= count * _MILLIS[unit]
            if count > 0:
                parts.append(f"{number_text(count)} {unit[:-1] if count == 1 else unit}")
        return " ".join(parts[:2]) or f"0 {self._unit}"

    def unit_label(self) -> str:
        """Return the unit that the duration was made in, such as `minutes`."""
        return self._unit

    def __manifest_value__(self) -> str:
        return _go_text(round(self._millis * 10**6))

    def __str__(self) -> str:
        return self.__manifest_value__()

    def __repr__(self) -> str:
        return f"Duration.{self._unit}({self._amount})"


def go_duration(length: timedelta) -> str:
    """Write a `timedelta` as Go reads it."""
    return _go_text(((length.days * 86_400 + length.seconds) * 10**6 + length.microseconds) * 1_000)


def _go_text(nanoseconds: int) -> str:
    """Use whole units only: Prometheus and the Gateway API refuse `1.5s` and take `1s500ms`."""
    rest, text = abs(nanoseconds), ""
    for unit, size in _GO_UNITS.items():
        count, rest = divmod(rest, size)
        text += f"{count}{unit}" if count else ""
    return "-" * (nanoseconds < 0) + (text or "0s")
