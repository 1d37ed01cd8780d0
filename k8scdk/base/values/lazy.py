"""Values that stand for something else: one produced at synth, and an explicit null."""

from __future__ import annotations

import enum
import sys
import typing
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Final, Generic, Protocol, TypeAlias, TypeVar, runtime_checkable

from k8scdk.base.places import Site, call_site, caller, is_ours, place_of
from k8scdk.base.values.iterators import listed
from k8scdk.base.values.reprs import noted
from k8scdk.errors import K8sCdkError

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@runtime_checkable
class IAnyProducer(Protocol):
    """An object that produces a value at synth."""

    def produce(self) -> typing.Any:
        """Return the value, or `None` to leave the field unset."""


class Lazy(Generic[T_co]):
    """A value that a function produces at synth: `Lazy(lambda: len(hosts))`.

    It works in any field, and in the values of patches.

    Args:
        function: Takes no arguments and returns the value, another `Lazy`, or `None` to leave the field unset. It may
            be called more than once.
    """

    __slots__ = ("_function", "_last_iterator", "_site")

    def __init__(self, function: Callable[[], T_co | Lazy[T_co] | None]) -> None:
        if not callable(function):
            raise K8sCdkError("Lazy takes a function without arguments; write Lazy(lambda: ...)", caller())
        self._function = function
        self._site = call_site()
        self._last_iterator: tuple[object, list[typing.Any]] | None = None

    @classmethod
    def any(cls, producer: IAnyProducer | Callable[[], typing.Any]) -> typing.Any:
        """Make a lazy value that type checkers accept anywhere.

        Args:
            producer: A function, or an object with a `produce()` method.
        """
        return cls(getattr(producer, "produce", producer))  # type: ignore[arg-type]

    def produce(self) -> typing.Any:
        """Call the function."""
        value = self._function()
        if not isinstance(value, Iterator):
            return value
        # The function may return the same iterator each time.
        if self._last_iterator is None or self._last_iterator[0] is not value:
            self._last_iterator = (value, listed(value))
        return self._last_iterator[1]

    def __bool__(self) -> bool:
        self._refuse_condition("always count as true")
        return True

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str | int | float | list | dict | enum.Enum) and other is not NULL:
            self._refuse_condition("never equal a value")
        return self is other

    __hash__ = object.__hash__

    def _refuse_condition(self, outcome: str) -> None:
        if not is_ours(sys._getframe(2).f_code) and shown_to_resolvers.get() is not self:
            advice = "put the whole condition in a Lazy, or write `is not None` to ask whether one was given"
            raise K8sCdkError(f"a Lazy has no value until synth, so here it would {outcome}; {advice}", caller())

    def __repr__(self) -> str:
        return noted(f"<Lazy made at {place_of(self._site)}>", "make the whole text lazy")

    def __str__(self) -> str:
        # An f-string would put this object's address in the manifest.
        raise K8sCdkError(
            'a Lazy has no text until synth; make the whole string lazy, as in Lazy(lambda: f"...")', caller()
        )


shown_to_resolvers: ContextVar[object] = ContextVar("shown_to_resolvers", default=None)
"""The value that resolvers are looking at. They test every value, so a test of this one is no mistake."""


def lazy_site(lazy: Lazy[typing.Any]) -> Site:
    """Return where the user made a lazy value."""
    return lazy._site


class Null(enum.Enum):
    """The type of `NULL`."""

    NULL = None

    def __repr__(self) -> str:
        return "NULL"


NULL: Final = Null.NULL
"""Written as `null`, where `None` would leave the field unset."""

Value: TypeAlias = T | Lazy[T] | Null
"""What a field of type `T` accepts."""
