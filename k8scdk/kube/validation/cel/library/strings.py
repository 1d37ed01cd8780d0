"""Strings and regular expressions."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from k8scdk.kube.validation.cel.library.formatting import format_text
from k8scdk.kube.validation.cel.library.overloads import ArgumentSize, define, like_first, match_cost, scan, scans_first
from k8scdk.kube.validation.cel.values import EvaluationError
from k8scdk.kube.validation.patterns import find_all, matches

_SPACES = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_QUOTED = str.maketrans(
    {character: f"\\{letter}" for character, letter in zip('\a\b\f\n\r\t\v\\"', 'abfnrtv\\"', strict=True)}
)


def _within(text: str, *positions: int) -> None:
    if sorted([0, *positions, len(text)]) != [0, *positions, len(text)]:
        raise EvaluationError("the index is out of range")


def _char_at(text: str, index: int) -> str:
    _within(text, index)
    return text[index : index + 1]


def _substring(text: str, start: int, end: int | None = None) -> str:
    _within(text, start, len(text) if end is None else end)
    return text[start:end]


def _index_of(text: str, part: str, start: int = 0) -> int:
    if not part:
        return start
    _within(text, min(start, 0))
    return text.find(part, start)


def _last_index_of(text: str, part: str, start: int | None = None) -> int:
    if start is None:
        return text.rfind(part)
    if not part:
        return start
    _within(text, min(start, 0))
    return text.rfind(part, 0, start + len(part)) if start < len(text) else -1


def _split(text: str, separator: str, most: int = -1) -> list[str]:
    if most == 0:
        return []
    if separator:
        return text.split(separator, most - 1 if most > 0 else -1)
    return [*text] if most < 0 or most >= len(text) else [*text[: most - 1], text[most - 1 :]]


def _ascii(change: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: re.sub("[A-Za-z]+", lambda letters: change(letters[0]), text)


def _searching(search: Callable[..., Any]) -> Callable[..., Any]:
    def run(*arguments: Any) -> Any:
        try:
            return search(*arguments)
        except ValueError:
            raise EvaluationError("the pattern is not valid RE2") from None

    return run


def _find_some(text: str, pattern: str, most: int = -1) -> list[str]:
    return find_all(text, pattern)[: None if most < 0 else most]


def _scans_twice(text: ArgumentSize, *rest: ArgumentSize) -> int:
    return scan(text.most, 2)


def _replaced_size(text: ArgumentSize, old: ArgumentSize, new: ArgumentSize, *rest: ArgumentSize) -> int:
    if old.least == 0:
        return (text.most + 1) * new.most + text.most
    return text.most if new.most <= old.least else -(-text.most // old.least) * new.most


def _joined_size(items: ArgumentSize, separator: ArgumentSize | None = None) -> int:
    return items.most * (items.item or 0) + (separator.most * max(items.most - 1, 0) if separator else 0)


def _split_size(text: ArgumentSize, separator: ArgumentSize, most: ArgumentSize | None = None) -> int:
    return most.constant % 2**64 if most and isinstance(most.constant, int) else text.most


def _joins(*sizes: ArgumentSize) -> int:
    return scan(_joined_size(*sizes))


OVERLOADS = [
    define("string:contains(string) bool", str.__contains__, lambda text, part: scan(text.most) * scan(part.most)),
    define("string:startsWith(string) bool", str.startswith, lambda text, part: scan(part.most)),
    define("string:endsWith(string) bool", str.endswith, lambda text, part: scan(part.most)),
    define("string:charAt(int) string", _char_at),
    *(define(f"string:indexOf(string{more}) int", _index_of, scans_first) for more in ("", ", int")),
    *(define(f"string:lastIndexOf(string{more}) int", _last_index_of, scans_first) for more in ("", ", int")),
    define("string:lowerAscii() string", _ascii(str.lower), scans_first, like_first),
    define("string:upperAscii() string", _ascii(str.upper), scans_first, like_first),
    define("string:trim() string", lambda text: text.strip(_SPACES), scans_first, like_first),
    *(define(f"string:substring(int{more}) string", _substring, scans_first, like_first) for more in ("", ", int")),
    *(define(f"string:split(string{more}) list<string>", _split, _scans_twice, _split_size) for more in ("", ", int")),
    *(
        define(f"string:replace(string, string{more}) string", str.replace, _scans_twice, _replaced_size)
        for more in ("", ", int")
    ),
    define("list<string>:join() string", "".join, _joins, _joined_size),
    define("list<string>:join(string) string", lambda items, separator: separator.join(items), _joins, _joined_size),
    define("string:format(list<dyn>) string", format_text, scans_first, deep=True),
    define(
        "strings.quote(string) string",
        lambda text: f'"{text.translate(_QUOTED)}"',
        scans_first,
        lambda text: 2 * text.most + 2,
    ),
    define("string:matches(string) bool", _searching(matches), match_cost),
    define("matches(string, string) bool", _searching(matches)),
    define(
        "string:find(string) string", _searching(lambda *both: "".join(_find_some(*both)[:1])), match_cost, like_first
    ),
    *(
        define(f"string:findAll(string{more}) list<string>", _searching(_find_some), match_cost, like_first)
        for more in ("", ", int")
    ),
]
