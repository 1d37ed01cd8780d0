"""Sizes, durations and shares, as the library writes them."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeAlias, overload

from k8scdk import Duration, Size, SizeRoundingBehavior
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.expected import plain_forms
from k8scdk.plus.core.members import Guarded

_SMALLEST_FRACTION = 1e-6


DurationLike: TypeAlias = Duration | timedelta
SizeLike: TypeAlias = Size | str
"""A `Size`, or a quantity such as `"256Mi"`."""


def as_duration(length: DurationLike) -> Duration:
    """Return the `Duration` for a `timedelta`."""
    return Duration.seconds(length.total_seconds()) if isinstance(length, timedelta) else length


def _as_size(size: SizeLike) -> Size:
    return Size.parse(size) if isinstance(size, str) else size


plain_forms(Duration, (timedelta,), as_duration)
plain_forms(Size, (str,), _as_size)


def number_text(number: float) -> str:
    """Write a number without a needless `.0`."""
    return str(number).removesuffix(".0")


def in_mebibytes(size: SizeLike | None) -> str | None:
    """Write a size in Mi if that is a whole number, and otherwise as it was given."""
    return None if size is None else _if_whole(_as_size(size), Size.to_mebibytes, "Mi")


def in_gibibytes(size: SizeLike | None) -> str | None:
    """Write a size in Gi if that is a whole number, and otherwise as it was given."""
    return None if size is None else _if_whole(_as_size(size), Size.to_gibibytes, "Gi")


def _if_whole(size: Size, convert: Callable[..., float], unit: str) -> str:
    amount = convert(size, rounding=SizeRoundingBehavior.NONE)
    return f"{int(amount)}{unit}" if amount == int(amount) else size.as_string()


def claim_size(given: SizeLike | None) -> Size | str | None:
    """Return a claim's size in Gi, even as a fraction. One too small for that, or in decimal units, stays as given."""
    size = None if given is None else _as_size(given)
    amount = size.to_gibibytes(rounding=SizeRoundingBehavior.NONE) if size else 0
    if size is None or 0 < amount < _SMALLEST_FRACTION or not size.as_string().endswith("i"):
        return size
    digits, _, exponent = number_text(amount).partition("e-")
    return f"0.{'0' * (int(exponent) - 1)}{digits.replace('.', '')}Gi" if exponent else f"{digits}Gi"


@overload
def seconds(duration: DurationLike) -> int: ...
@overload
def seconds(duration: DurationLike | None) -> int | None: ...
def seconds(duration: DurationLike | None) -> int | None:
    """Return the whole seconds of a duration. It may be called at synth, so its error has no place of its own."""
    if duration is None:
        return None
    amount = as_duration(duration).to_seconds(integral=False)
    if amount != int(amount):
        raise K8sCdkError(f"Kubernetes counts whole seconds, and {duration} is not; round it")
    return int(amount)


@checked
class PercentOrAbsolute(Guarded):
    """A number of pods, or a share of them. Make one with `absolute` or `percent`.

    Args:
        value: A number, or a text such as `25%`.
    """

    def __init__(self, value: int | str) -> None:
        self.__value = value

    @classmethod
    def absolute(cls, num: int) -> PercentOrAbsolute:
        """Count pods.

        Args:
            num: How many.
        """
        return cls(num)

    @classmethod
    def percent(cls, percent: int) -> PercentOrAbsolute:
        """Take a share of the pods that are wanted.

        Args:
            percent: The share, from 0 to 100.
        """
        return cls(f"{percent}%")

    @property
    def value(self) -> Any:
        """The number, or a text such as `25%`."""
        return self.__value

    def is_zero(self) -> bool:
        """Tell whether this is no pod at all."""
        return self.__value in (0, "0%")


PercentOrAbsoluteLike: TypeAlias = PercentOrAbsolute | int | str
"""A `PercentOrAbsolute`, a number of pods, or a share such as `"25%"`."""


def as_pod_count(pods: PercentOrAbsoluteLike) -> PercentOrAbsolute:
    """Return the `PercentOrAbsolute` for a number or a text."""
    if isinstance(pods, str) and not re.fullmatch("[0-9]+%", pods):
        raise K8sCdkError(f"{pods!r} is not a share such as '25%'; give a number of pods without quotes")
    return pods if isinstance(pods, PercentOrAbsolute) else PercentOrAbsolute(pods)


plain_forms(PercentOrAbsolute, (int, str), as_pod_count)
