"""Holding arguments to their annotations, so that a wrong one is reported at the call and not deep inside synth."""

from __future__ import annotations

import enum
import os
import sys
import types
import typing
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from typing import Any, NamedTuple

import k8scdk
from k8scdk import Lazy
from k8scdk.errors import K8sCdkError, UnknownFieldError, did_you_mean, some_of

_NOUNS: dict[Any, str] = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    os.PathLike: "a path",
    bytes: "bytes",
}


class Parameter(NamedTuple):
    """One argument of a method, or one field of a `Props` class. Its annotation is text."""

    annotation: str
    required: bool
    positional: bool = False


class Parameters(dict[str, "Expected"]):
    """What each argument of one method or class accepts. An annotation is read when its argument is first given."""

    def __init__(self, title: str, declared: Mapping[str, Parameter]) -> None:
        self.title, self.declared = title, declared
        self.required = frozenset(name for name, one in declared.items() if one.required)

    def __missing__(self, name: str) -> Expected:
        if name not in self.declared:
            hint = did_you_mean(name, self.declared, f"it takes {some_of(self.declared) or 'none'}")
            raise UnknownFieldError.at_caller(f"{self.title} has no keyword {name!r}; {hint}")
        self[name] = found = expected(self.declared[name].annotation)
        return found

    def fitted(self, given: dict[str, Any]) -> dict[str, Any]:
        """Return the arguments that are not `None`, each held to its annotation."""
        result = {}
        for name, value in given.items():
            accepted = self[name]
            if value is not None:
                result[name] = value if type(value) in accepted.as_is else accepted.fit(value, self.title, name)
        if self.required and not self.required.issubset(result):
            missing = [name for name in self.declared if name in self.required and name not in result]
            raise UnknownFieldError.at_caller(f"{self.title} needs {' and '.join(missing)}")
        return result


class Expected:
    """What one annotation accepts."""

    def __init__(self, hint: Any) -> None:
        is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
        self._classes: list[Any] = []
        self._items: Expected | None = None
        self._values: Expected | None = None
        for option in typing.get_args(hint) if is_union else (hint,):
            origin = typing.get_origin(option) or option
            if origin is Sequence:
                self._items = Expected(typing.get_args(option)[0])
            elif origin is Mapping:
                self._values = Expected(typing.get_args(option)[1])
            else:
                self._classes.append(object if origin is Any else origin)
        self._struct = next((one for one in self._classes if hasattr(one, "_parameters")), None)
        self.as_is = {*self._classes, *([Lazy] * (str in self._classes)), *([int] * (float in self._classes))}
        """The types whose values fit with no closer look."""

    def fit(self, value: Any, title: str, name: str, *keys: object) -> Any:
        """Return the value with its lists and dicts copied, and a struct for a dict that stands for one.

        Args:
            value: What the user passed.
            title: The class or method that was called.
            name: The argument.
            *keys: The way to `value` within the argument.
        """
        kind = type(value)
        if kind in self.as_is:
            return value
        if self._items and (kind is list or _is_list(value)):
            fit, as_is = self._items.fit, self._items.as_is
            return [one if type(one) in as_is else fit(one, title, name, *keys, at) for at, one in enumerate(value)]
        if (self._struct or self._values) and (kind is dict or isinstance(value, Mapping)):
            if self._struct or not self._values:
                return self._struct.of(value)  # type: ignore[union-attr]
            fit, as_is = self._values.fit, self._values.as_is
            return {at: one if type(one) in as_is else fit(one, title, name, *keys, at) for at, one in value.items()}
        if isinstance(value, float) and value.is_integer() and int in self._classes:
            return int(value)
        for cls in self._classes:
            if _is_a(value, cls):
                if _depends_only_on_type(kind, cls):
                    self.as_is.add(kind)
                return value
        place = name + "".join(f"[{key!r}]" for key in keys)
        raise K8sCdkError.at_caller(f"{title}: {place} takes {' or '.join(self._nouns())}, not {_noun_of(value)}")

    def _nouns(self) -> Iterator[str]:
        for cls in self._classes:
            if cls is not type(None) and cls is not Lazy:
                yield _NOUNS.get(cls) or _described(cls)
        if self._items:
            yield "a list"
        if self._values:
            yield "a dict"


class _Names(dict[str, Any]):
    """What the names in annotations stand for. A public one is looked up when needed, which loads only its area."""

    def __missing__(self, name: str) -> Any:
        for package in (sys.modules["k8scdk.plus"], k8scdk):
            if name in package.__all__:
                return getattr(package, name)
        raise KeyError(name)


_NAMES = _Names(
    Any=Any, Fields=Mapping[str, Any], FilePath=str | os.PathLike[str], Mapping=Mapping, Sequence=Sequence, T=Any
)


@cache
def expected(annotation: str) -> Expected:
    """Return what an annotation in the library accepts."""
    return Expected(eval(annotation, {}, _NAMES))


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Set | Mapping)


def _is_a(value: Any, cls: Any) -> bool:
    if typing.Protocol not in cls.__bases__:
        return isinstance(value, cls) and not (isinstance(value, bool) and cls in (int, float))
    # `isinstance` would run every property of the value. It would also take a Secret for a ConfigMap.
    for name in _members_not_in(type(value), cls):  # type: ignore[arg-type]
        if isinstance(value, type) or not hasattr(value, name):
            return False
    kinds = sys.modules[cls.__module__].KINDS.get(cls)
    return kinds is None or value.kind in kinds


def _depends_only_on_type(kind: type, cls: Any) -> bool:
    """Tell whether all values of a type fit `cls`, given that one does."""
    is_protocol = typing.Protocol in cls.__bases__
    return not is_protocol or not (_members_not_in(kind, cls) - {"node"} or cls in sys.modules[cls.__module__].KINDS)


@cache
def _members_not_in(cls: type, protocol: type) -> set[str]:
    return {name for name in dir(protocol) if not name.startswith("_") and not hasattr(cls, name)}


def _described(cls: type) -> str:
    """Name a class, with the usual way to get one of its values."""
    name = cls.__name__
    if typing.Protocol in cls.__bases__:
        return str(sys.modules[cls.__module__].NOUNS.get(cls) or _with_article(name.removeprefix("I")))
    if issubclass(cls, enum.Enum):
        return f"a member of {name}, such as {name}.{next(iter(cls)).name}"
    methods = [key for key, member in vars(cls).items() if isinstance(member, classmethod)]
    makers = [key for key in methods if not key.startswith(("_", "is_construct"))]
    return f"{_with_article(name)} (see {name}.{', .'.join(makers[:6])})" if makers else _with_article(name)


def _noun_of(value: object) -> str:
    """Name a value's type. The value itself may be a secret."""
    return "None" if value is None else _with_article(type(value).__name__)


def _with_article(name: str) -> str:
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"
