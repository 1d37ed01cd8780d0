"""Wrappers that are written as one JSON scalar."""

from __future__ import annotations

from typing import Self

import attrs


class Scalar:
    """The base of values that have one spelling in a manifest, such as a `Size`."""

    __slots__ = ()

    def __manifest_value__(self) -> str | int | float:
        """Return the value as Kubernetes reads it."""
        raise NotImplementedError


@attrs.frozen
class _NumberOrString(Scalar):
    value: str | int | float

    @classmethod
    def from_number(cls, value: int | float) -> Self:
        """Wrap a number.

        Args:
            value: The number, which is written without quotes.
        """
        return cls(value)

    @classmethod
    def from_string(cls, value: str) -> Self:
        """Wrap a string.

        Args:
            value: The text, which stays a string even if it holds only digits.
        """
        return cls(value)

    def __manifest_value__(self) -> str | int | float:
        return self.value

    def __str__(self) -> str:
        return str(self.value)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec)


class IntOrString(_NumberOrString):
    """An integer or a string, such as a port or a percentage. The bare value works too.

    Args:
        value: The integer or the string.
    """

    __slots__ = ()


class Quantity(_NumberOrString):
    """An amount such as `"500m"` or `2`. The bare value works too.

    Args:
        value: The amount, as a number or with a suffix.
    """

    __slots__ = ()
