"""What the annotations in generated classes mean. They live here so that a new kind of value needs no new import."""

from __future__ import annotations

import collections.abc
from datetime import datetime, timedelta
from os import PathLike
from typing import Any, Self, TypeAlias, TypeVar

from attrs import AttrsInstance

from k8scdk.base.values.lazy import Value
from k8scdk.base.values.scalars import IntOrString, Scalar

__all__ = [
    "Amount",
    "AnyObject",
    "Binary",
    "Fields",
    "IntOrText",
    "Mapping",
    "OneOf",
    "Sequence",
    "Text",
    "Timestamp",
]

K = TypeVar("K")
T = TypeVar("T")

Text: TypeAlias = str | Scalar | timedelta | datetime | PathLike[str]
"""A string, or a value that is written as one: a `Size`, `Cron`, `Duration`, `timedelta`, `datetime` or `Path`."""

Binary: TypeAlias = str | bytes
"""Base64 text, or bytes to encode."""

Timestamp: TypeAlias = str | datetime
"""A `datetime`, or its RFC 3339 text."""

IntOrText: TypeAlias = int | str | Scalar
"""An integer or a string, bare or as an `IntOrString`, `Quantity` or `Size`."""

Amount: TypeAlias = float | str | Scalar
"""A quantity such as `"500m"` or `0.5`, bare or as a `Quantity` or `Size`."""

Fields: TypeAlias = collections.abc.Mapping[str, Any]
"""A dict in place of a struct. Its keys are checked at synth."""

AnyObject: TypeAlias = Fields | AttrsInstance
"""A dict or any struct, where the schema names no fields."""

Sequence: TypeAlias = collections.abc.Sequence[Value[T]]
"""A list whose items may be lazy."""

Mapping: TypeAlias = collections.abc.Mapping[K, Value[T] | None]
"""A map whose values may be lazy. `None` leaves the key out."""


class OneOf(IntOrString):
    """A value for a field that takes several scalar types. The bare value works too.

    Args:
        value: The string, number or boolean.
    """

    __slots__ = ()

    @classmethod
    def from_boolean(cls, value: bool) -> Self:
        """Wrap a boolean.

        Args:
            value: The boolean, which is written without quotes.
        """
        return cls(value)
