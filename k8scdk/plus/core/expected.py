"""Holding arguments to their annotations, so that a wrong one is reported at the call and not deep inside synth."""

from __future__ import annotations

import enum
import os
import types
import typing
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, partial
from inspect import Parameter
from typing import Any, Literal, TypeAlias, TypeVar

from k8scdk import Lazy
from k8scdk.bindings import Struct
from k8scdk.errors import K8sCdkError, UnknownFieldError, did_you_mean, some_of
from k8scdk.plus.core.protocols import DESCRIPTIONS

_NOUNS: dict[Any, str] = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    os.PathLike: "a path",
    bytes: "bytes",
}


_PlainForms: TypeAlias = tuple[tuple[type, ...], Callable[[Any], object]]
_PLAIN_FORMS: dict[type, _PlainForms] = {}


def plain_forms(cls: type, types: tuple[type, ...], convert: Callable[[Any], object]) -> None:
    """Let values of some plain types stand for a class in every argument. The method gets what `convert` returns."""
    _PLAIN_FORMS[cls] = (types, convert)


class Parameters:
    """The named arguments of one method, or the fields of one struct."""

    def __init__(self, title: str, declared: Iterable[Parameter], hints: Mapping[str, Any]) -> None:
        self._title, parameters = title, list(declared)
        self._accepted = {parameter.name: expected(hints[parameter.name]) for parameter in parameters}
        self._required = [parameter.name for parameter in parameters if parameter.default is Parameter.empty]

    def fitted(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return the arguments that are not `None`, each held to its annotation."""
        result = {}
        for name, value in given.items():
            accepted = self._accepted.get(name)
            if accepted is None:
                hint = did_you_mean(name, self._accepted, f"it takes {some_of(self._accepted) or 'none'}")
                raise UnknownFieldError.at_caller(f"{self._title} has no keyword {name!r}; {hint}")
            if value is not None:
                result[name] = value if type(value) in accepted.exact_types else accepted.fit(value, self._title, name)
        if self._required and (missing := [name for name in self._required if name not in result]):
            raise UnknownFieldError.at_caller(f"{self._title} needs {' and '.join(missing)}")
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
                self._items = expected(typing.get_args(option)[0])
            elif origin is Mapping:
                self._values = expected(typing.get_args(option)[1])
            elif origin is not Literal:  # It spells out an enum's texts, for type checkers.
                self._classes.append(object if origin is Any or isinstance(origin, TypeVar) else origin)
        self._struct: Any = next((cls for cls in self._classes if issubclass(cls, Struct) and hasattr(cls, "of")), None)
        forms: _PlainForms = next(filter(None, map(_plain_forms_of, self._classes)), ((), str))
        self._plain_types, self._convert = forms
        kept = [cls for cls in self._classes if cls not in self._plain_types]
        self.exact_types = {*kept, *([Lazy] * (str in kept)), *([int] * (float in kept))}
        """Values of these types pass as they are."""

    def fit(self, value: Any, title: str, name: str, *keys: object) -> Any:
        """Return the value with its lists and dicts copied, and a struct for a dict that stands for one.

        Args:
            value: What the user passed.
            title: The class or method that was called.
            name: The argument.
            *keys: The way to `value` within the argument.
        """
        if type(value) in self.exact_types:
            return value
        if self._items and _is_list(value):
            if type(value) is not list and isinstance(value, Iterator):
                value = Lazy(partial(iter, value)).produce()  # It refuses one that is used up, as all of k8scdk does.
            return [self._items.fit(item, title, name, *keys, index) for index, item in enumerate(value)]
        if self._struct and isinstance(value, Mapping):
            return self._struct.of(value)
        if self._values and isinstance(value, Mapping):
            return {key: self._values.fit(item, title, name, *keys, key) for key, item in value.items()}
        if isinstance(value, float) and value.is_integer() and int in self._classes:
            return self.fit(int(value), title, name, *keys)
        try:
            if isinstance(value, self._plain_types) and not isinstance(value, bool):
                return self._convert(value)
        except K8sCdkError as error:
            raise K8sCdkError.at_caller(f"{title}: {_place(name, keys)}: {error.message}") from None
        for cls in self._classes:
            if _is_a(value, cls):
                return value
        wanted = " or ".join(self._nouns())
        raise K8sCdkError.at_caller(f"{title}: {_place(name, keys)} takes {wanted}, not {_noun_of(value)}")

    def _nouns(self) -> Iterator[str]:
        for cls in self._classes:
            if cls is not type(None) and cls is not Lazy:
                yield _NOUNS.get(cls) or _described(cls)
        if self._items:
            yield "a list"
        if self._values:
            yield "a dict"


expected = cache(Expected)


def _place(name: str, keys: Iterable[object]) -> str:
    return name + "".join(f"[{key!r}]" for key in keys)


def _plain_forms_of(cls: Any) -> _PlainForms | None:
    return ((str,), partial(_member, cls)) if issubclass(cls, enum.Enum) else _PLAIN_FORMS.get(cls)


def _member(choices: type[enum.Enum], text: str) -> enum.Enum:
    try:
        return choices(text)
    except ValueError:
        texts = [member.value for member in choices]
        hint = did_you_mean(text, texts, f"choose one of {some_of(map(repr, texts))}")
        raise K8sCdkError(f"{text!r} is no {choices.__name__}; {hint}") from None


def _is_list(value: object) -> bool:
    return type(value) is list or (isinstance(value, Iterable) and not isinstance(value, str | bytes | Set | Mapping))


def _is_a(value: Any, cls: Any) -> bool:
    if typing.Protocol not in cls.__bases__:
        return isinstance(value, cls) and not (isinstance(value, bool) and cls in (int, float))
    # `isinstance` would run every property of the value. It would also take a Secret for a ConfigMap.
    for name in _members_not_in(type(value), cls):  # type: ignore[arg-type]
        if isinstance(value, type) or not hasattr(value, name):
            return False
    return cls not in DESCRIPTIONS or not DESCRIPTIONS[cls].kinds or value.kind in DESCRIPTIONS[cls].kinds


@cache
def _members_not_in(cls: type, protocol: type) -> set[str]:
    return {name for name in dir(protocol) if not name.startswith("_") and not hasattr(cls, name)}


def _described(cls: type) -> str:
    """Name a class, with the usual way to get one of its values."""
    name = cls.__name__
    if cls in DESCRIPTIONS:
        return DESCRIPTIONS[cls].noun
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
