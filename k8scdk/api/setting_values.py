"""One value of `read_settings`: what was typed and where, and reading that as a declared type."""

from __future__ import annotations

import contextlib
import enum
import math
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any, Literal

import attrs

from k8scdk.base.data import FieldPath, format_path
from k8scdk.base.values.size import Size
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of
from k8scdk.project.context import SWITCH_WORDS, ContextValue


@attrs.frozen
class Given:
    """A value on its way through cattrs, which takes it for a list or a map by the methods below."""

    source: ContextValue | None
    """`None` if the value is missing."""
    path: FieldPath
    advice: Callable[[str], str]
    outer_place: Place
    """That of the value that holds this one, or else the call of `read_settings`."""

    @property
    def value(self) -> Any:
        return self.source and self.source.value

    @property
    def text(self) -> str | None:
        """What was typed, unless the value is a collection, or is from the app's code and no string."""
        return self.value if isinstance(self.value, str) else self.source and self.source.text

    @property
    def place(self) -> Place:
        return (self.source and self.source.place) or self.outer_place

    def error(self, problem: str) -> K8sCdkError:
        """The value stays out of the message, since it may be a secret."""
        return K8sCdkError(f"{format_path(self.path) or 'the settings'}: {problem}", self.place)

    def must_be(self, wanted: str) -> K8sCdkError:
        if self.source is None:
            return self.error(f"is missing, and has no default; {self.advice(format_path(self.path))}")
        return self.error(f"must be {wanted}")

    def child(self, key: str | int, source: ContextValue | None) -> Given:
        return Given(source, (*self.path, key), self.advice, self.place)

    def _collection(self, kind: type, wanted: str) -> Any:
        if not (found := self.source and self.source.as_collection(kind)):
            raise self.must_be(wanted)
        return found.value

    def entries(self) -> dict[Any, ContextValue]:
        return self._collection(dict, "a map, such as {a: b}")  # type: ignore[no-any-return]

    def items(self) -> list[tuple[Given, Given]]:
        entries = self.entries().items()
        return [(self.child(key, ContextValue(key, item.place)), self.child(key, item)) for key, item in entries]

    def __iter__(self) -> Iterator[Given]:
        return iter([self.child(*pair) for pair in enumerate(self._collection(list, "a list, such as [a, b]"))])

    def __len__(self) -> int:
        return len(self._collection(list, "a list, such as [a, b]"))

    def __getitem__(self, index: int) -> Given:
        return list(iter(self))[index]


def says_nothing_of_items(kind: Any) -> bool:
    """cattrs would copy the items of such a collection without asking a hook."""
    origin = typing.get_origin(kind) or kind
    is_collection = origin in (dict, list, tuple, set, frozenset, Mapping, Sequence)
    return kind in (Any, object) or (is_collection and all(one in (Any, ...) for one in typing.get_args(kind)))


def read_untyped(given: Given, kind: Any) -> object:
    origin = typing.get_origin(kind) or kind
    if origin in (dict, Mapping):
        return {key.value: read_untyped(item, object) for key, item in given.items()}
    if origin not in (Any, object):
        return (list if origin is Sequence else origin)(read_untyped(item, object) for item in given)
    if given.source is None:
        raise given.must_be("given")
    return given.source.plain(given.path)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


READERS: dict[type, tuple[Callable[[str], Any], str]] = {
    bool: (lambda text: SWITCH_WORDS[text.lower()], "true or false"),
    int: (partial(int, base=0), "a whole number, with no leading zero"),
    float: (_finite, "a number"),
    str: (str, "text"),
    PurePath: (str, "a path"),
    Size: (Size.parse, "a size such as 256Mi"),
}
"""For each type that text can stand for: how to read the text, and what a message asks for."""


def is_literal(kind: Any) -> bool:
    origin: object = typing.get_origin(kind)
    return origin is Literal


def read_leaf(given: Given, kind: Any) -> object:
    if is_literal(kind) or (isinstance(kind, type) and issubclass(kind, enum.Enum)):
        return _choice(given, typing.get_args(kind) or list(kind))
    base = next((base for base in READERS if isinstance(kind, type) and issubclass(kind, base)), None)
    is_from_code = given.source is not None and given.source.place is None
    if is_from_code and (type(given.value) is kind or (base not in (int, float) and _is_a(given.value, kind))):
        return given.value
    if base is None:
        raise given.error(f"read_settings cannot read the type {getattr(kind, '__name__', kind)}; declare it as str")
    read, wanted = READERS[base]
    text = str(given.value) if base is float and type(given.value) is int and is_from_code else given.text
    if text is not None:
        with contextlib.suppress(KeyError, ValueError, K8sCdkError):
            value = read(text)
            return value if type(value) is kind else kind(value)
    raise given.must_be(wanted)


def _is_a(value: object, kind: Any) -> bool:
    return isinstance(kind, type) and isinstance(value, kind)


def _value_of(choice: object) -> object:
    return choice.value if isinstance(choice, enum.Enum) else choice


def _choice(given: Given, choices: Any) -> object:
    """Find a literal, or an enum's member by its value or else its name."""
    by_text = {str(_value_of(choice)): choice for choice in choices}
    named = {choice.name: choice for choice in choices if isinstance(choice, enum.Enum)} | by_text
    if given.text in named:
        return named[given.text]
    value = SWITCH_WORDS.get(given.text.lower()) if given.text else given.value
    for choice in choices:
        if given.source and any(type(one) is type(value) and one == value for one in (choice, _value_of(choice))):
            return choice
    hint = did_you_mean(given.text or "", by_text)
    raise given.must_be(f"one of {some_of(by_text)}{hint and '; '}{hint}")
