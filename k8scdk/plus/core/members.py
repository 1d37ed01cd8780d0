"""Attributes that show what was given, and the guards that keep a change from being lost in silence."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, Generic, Never, TypeVar

from k8scdk import Chart, Construct, Lazy
from k8scdk.errors import UnknownFieldError
from k8scdk.plus.core.arguments import HOW_TO_CHANGE, keywords_of

T = TypeVar("T")

_OWNERS = "_k8scdk_owners"


class Setting(Generic[T]):
    """A read-only attribute that gives a keyword's value, or else a default. Its class keeps them in `__props`.

    Args:
        default: The value when the keyword was not given.
        keyword: The keyword, if it is not the attribute's name.
    """

    def __init__(self, default: T, keyword: str = "") -> None:
        self._default, self._keyword = default, keyword

    def __set_name__(self, owner: type, name: str) -> None:
        self._holder, self._keyword = f"_{owner.__name__}__props", self._keyword or name

    def __get__(self, instance: object, owner: type) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = getattr(getattr(instance, self._holder), self._keyword)
        if value is None:
            value = self._default
        if type(value) is list:
            return Chart.lend_copy(list(value), f"{owner.__name__}.{self._keyword}", HOW_TO_CHANGE)  # type: ignore[return-value]
        return value  # type: ignore[no-any-return]

    if TYPE_CHECKING:  # `Guarded` refuses the write at run time.

        def __set__(self, instance: object, value: Never) -> None: ...


class Guarded:
    """Refuses a write to an attribute or a keyword, since it would change no manifest."""

    __repr__ = Construct.__repr__  # Synth refuses this text in a manifest.

    if not TYPE_CHECKING:  # Type checkers would take `__setattr__` to allow any attribute.

        def __setattr__(self, name, value):
            if name[0] != "_" and name != "node":
                member = getattr(type(self), name, None)
                is_fixed = isinstance(member, Setting) or (isinstance(member, property) and member.fset is None)
                if is_fixed or (member is None and _is_stray(self, name)):
                    title = self.node.path if isinstance(self, Construct) else type(self).__name__
                    advice = "pass it when you make the object, or change the manifest with extra_fields() or a patch"
                    raise UnknownFieldError.at_caller(f"{title}: {name!r} cannot be set; {advice}")
            object.__setattr__(self, name, value)


def _is_stray(part: object, name: str) -> bool:
    """Tell whether nothing would read a new attribute. A user's subclass may have attributes of its own."""
    if type(part).__module__.startswith("k8scdk."):
        return True
    is_keyword = any(name in keywords_of(base) for base in type(part).__mro__)
    return is_keyword and not hasattr(part, name) and sys._getframe(2).f_locals.get("self") is not part


def at_this_line(struct: T) -> Lazy[T]:
    """Wrap a struct, so that `blame` and `validate` show its fields at the user's line that is running now."""
    return Lazy(lambda: struct)


def add_owner(part: object, owner: object) -> None:
    """Record that a part, such as a container, is written by a construct or by a larger part."""
    vars(part).setdefault(_OWNERS, []).append(owner)


def owners_of(part: object) -> list[Any]:
    """Return what a part was added to."""
    return vars(part).get(_OWNERS, [])  # type: ignore[no-any-return]


def changed(part: object) -> None:
    """Tell the app of a change to a construct or to one of its parts, so that one after the last synth is reported."""
    if isinstance(part, Construct):
        Chart.of(part).note_change(part)
    for owner in owners_of(part):
        changed(owner)
