"""Context from k8scdk.yaml and from `-c`. Each value keeps its text and its place until the app says what it wants."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from k8scdk.base.data import FieldPath, format_path
from k8scdk.base.places import is_ours
from k8scdk.errors import K8sCdkError, Place, did_you_mean

if TYPE_CHECKING:
    from k8scdk.base.yaml.reader import Document

SWITCH_WORDS = dict.fromkeys(("true", "yes", "on", "y", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "n", "0"), False
)


class ContextValue(NamedTuple):
    """One value, whose maps and lists hold more of these."""

    value: Any
    place: Place | None = None
    """A line of k8scdk.yaml, a flag such as `-c tag`, or `None` for a value from the app's code."""
    text: str | None = None
    """What was typed, if that was a flag's text, or a number or a boolean without quotes."""
    is_flag: bool = False
    replaces: ContextValue | None = None
    """What a flag's text stands in place of."""

    @classmethod
    def of_python(cls, value: Any) -> ContextValue:
        """Wrap a value that the app set."""
        if isinstance(value, Mapping):
            return cls({key: cls.of_python(item) for key, item in value.items()})
        return cls([*map(cls.of_python, value)] if isinstance(value, list | tuple) else value)

    def under(self, upper: ContextValue) -> ContextValue:
        """Lay another value over this one. Maps merge, and anything else is replaced."""
        if not (isinstance(self.value, dict) and isinstance(upper.value, dict)):
            return upper
        return upper._replace(value=merged(self.value, upper.value))

    def as_collection(self, kind: type) -> ContextValue | None:
        """Return this value if it is a `dict` or a `list` as asked, which a flag's text may spell in YAML."""
        found = self
        if self.is_flag and self.place and self.value.lstrip().startswith(("{", "[")):
            from k8scdk.base.yaml.reader import read_documents  # This loads PyYAML, which few flags need.

            document, place = read_documents(self.value.encode(), self.place.file, keeps_keys=True)[0], self.place
            found = _wrapped(document.as_written(()), (), lambda _: place)
        return found if isinstance(found.value, kind) else None

    def plain(self, path: FieldPath) -> Any:
        """Return the Python value, for an app that declares no type. `path` names it in messages."""
        if isinstance(self.value, dict):
            return {key: item.plain((*path, key)) for key, item in self.value.items()}
        if isinstance(self.value, list):
            return [item.plain((*path, index)) for index, item in enumerate(self.value)]
        if self.is_flag:
            return self._like_replaced(path)
        if self.text is None or isinstance(self.value, bool):
            return self.value
        if (number := number_in(self.text)) is None:
            problem = f"{format_path(path)} is written as {self.text}, which YAML reads as the number {self.value}"
            raise K8sCdkError(f'{problem}; quote it, as "{self.text}", or write {self.value}', self.place)
        return number

    def _like_replaced(self, path: FieldPath) -> Any:
        old = self.replaces.value if self.replaces else None
        new: Any = (
            _FalseText(self.value) if self.value.lower() in ("false", "no", "off") and old is None else self.value
        )
        if isinstance(old, bool):
            new, wanted = SWITCH_WORDS.get(self.value.lower()), "true or false"
        elif isinstance(old, int | float):
            new, wanted = (
                number_in(self.value),
                "a number in its shortest form; for text, quote the value that it replaces",
            )
        elif isinstance(old, dict | list):
            items = self.as_collection(type(old))
            new, wanted = (
                items and items.plain(path),
                "a list, as in '[a, b]'" if type(old) is list else "a map, as in '{a: b}'",
            )
        if new is None:
            raise K8sCdkError(f"this takes the type of the value that it replaces, so it must be {wanted}", self.place)
        return new


class _FalseText(str):
    """A flag's text that reads as false. Nothing says whether the app wants a switch or a text."""

    __slots__ = ()

    def __bool__(self) -> bool:
        if is_ours(sys._getframe(1).f_code):
            return True
        advice = "use read_settings, or give the key a default of the right type in k8scdk.yaml or with set_context"
        raise K8sCdkError.at_caller(f"-c gave the text {self!r}, which would count as true here; {advice}")


def number_in(text: str) -> int | float | None:
    """Return the number that prints as exactly this text, if there is one."""
    if re.fullmatch(r"0|-?[1-9][0-9]{0,99}", text):
        return int(text)
    is_decimal = re.fullmatch(r"-?[0-9]+\.[0-9]+", text)
    return float(text) if is_decimal and str(float(text)) == text else None


def merged(lower: Mapping[str, ContextValue], upper: Mapping[str, ContextValue]) -> dict[str, ContextValue]:
    """Lay one map of values over another. A null takes a lower value back."""
    both = {**lower, **{key: lower[key].under(value) if key in lower else value for key, value in upper.items()}}
    return {key: value for key, value in both.items() if not (value.value is None and key in lower and key in upper)}


def context_in(document: Document, path: FieldPath) -> dict[str, ContextValue]:
    """Return the map at a path of k8scdk.yaml, or an empty one if there is none."""
    return _wrapped(document.as_written(path), path, document.place_of).value or {}


def _wrapped(value: Any, path: FieldPath, place_of: Callable[[FieldPath], Place]) -> ContextValue:
    if isinstance(value, tuple):  # An `Unquoted`, whose module loads PyYAML.
        return ContextValue(value[0], place_of(path), text=value[1])
    if isinstance(value, dict):
        value = {key: _wrapped(item, (*path, key), place_of) for key, item in value.items()}
    elif isinstance(value, list):
        value = [_wrapped(item, (*path, index), place_of) for index, item in enumerate(value)]
    return ContextValue(value, place_of(path))


def with_flag(old: ContextValue | None, within: str, text: str, place: Place) -> ContextValue:
    """Return a value as a flag leaves it. `within` is the rest of the flag's key: `b` of `a.b` for the value `a`."""
    if not within:
        new = ContextValue(text, place, text, is_flag=True, replaces=old.replaces if old and old.is_flag else old)
        entries = new.as_collection(dict) if old and isinstance(old.value, dict) else None
        return old.under(entries) if old and entries else new
    old = (old and old.as_collection(dict)) or ContextValue({}, place)
    # Keys such as example.com/team have dots of their own.
    known = [key for key in old.value if f"{within}.".startswith(f"{key}.")]
    key = max(known, key=len) if known else within if "/" in within else within.partition(".")[0]
    if not known and (hint := likely_slip(key, (), map(str, old.value))):
        raise K8sCdkError(f"the map has no key {key!r}; {hint} To add it, give the map as '{{{key}: ...}}'", place)
    inner = with_flag(old.value.get(key), within[len(key) + 1 :], text, place)
    return old._replace(value={**old.value, key: inner})


def likely_slip(key: str, lacking: Collection[str], others: Iterable[str]) -> str:
    """Return "did you mean ...?" if a key seems meant for another. It takes less to suspect one that lacks a value."""
    others = list(others)
    swapped = [other for other in others if sorted(other) == sorted(key)]
    return did_you_mean(key, lacking) or did_you_mean(key, swapped) or did_you_mean(key, others, cutoff=0.8)
