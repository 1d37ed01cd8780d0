"""JSON values that follow each other in one text. The YAML parser is slower, and refuses some valid JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from k8scdk.base.data import Json, measure
from k8scdk.base.limits import MAX_DEPTH
from k8scdk.base.yaml.builder import Builder, ParseError
from k8scdk.base.yaml.scalars import json_number
from k8scdk.base.yaml.syntax import TOO_DEEP, TOO_MANY

_SPACE = re.compile(r"(?:[ \t\n]+|#.*|(?<=\n)\.\.\.(?=\s))*+")
_STRING = re.compile(r'"(?:[^"\\]+|\\.)*+"?')
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class JsonValue(NamedTuple):
    """One value of a stream. Its warnings count lines from its own first line."""

    value: Json
    text: str
    line: int
    warnings: list[tuple[str, int]]


def read_json_stream(text: str, builder: Builder) -> Iterator[JsonValue]:
    """Yield the values in a text, or nothing if it is left to the YAML parser. Comments may follow a value.

    `builder` is the file's, and keeps its count of values.
    """
    line = start = end = 0
    while (following := _skip_space(text, end)) < len(text):
        line += text.count("\n", start, following)
        start = following
        if not end and text[start] not in "{[":
            return
        # The decoder cannot be stopped midway, so the values are counted before it fills the memory.
        if not end and _holds_more(text, builder.values_left):
            raise ParseError(TOO_MANY, line)
        try:
            value, end, repeated = _decode(text, start)
        except RecursionError:
            raise ParseError(TOO_DEEP, line) from None
        except json.JSONDecodeError as error:
            if not end:
                return
            raise ParseError(f"not valid JSON: {error.msg.removesuffix(' at').lower()}", error.lineno - 1) from None
        except ValueError:
            raise ParseError("a number is too large for JSON, or is NaN", line) from None
        source = text[start:end]
        _check(value, source, line, builder)
        yield JsonValue(value, source, line, _repeated_keys(source) if repeated else [])


def as_yaml(text: str) -> str:
    """Return JSON without the escapes that YAML lacks, so that the YAML parser can find its lines."""
    return _SURROGATE.sub(r"\\u00", text)


def _holds_more(text: str, most: int) -> bool:
    """Tell whether JSON text has over `most` values, by counting the `,`, `[` and `{` outside strings."""

    def marks(part: str) -> int:
        return sum(map(part.count, ",[{")) - part.count("[]") - part.count("{}")

    return sum(map(text.count, ",[{")) > most and marks(_STRING.sub("0", text)) > most


def _skip_space(text: str, start: int) -> int:
    match = _SPACE.match(text, start)
    return match.end() if match else start


def _decode(text: str, start: int) -> tuple[Json, int, bool]:
    """Return the value that starts at an offset, the offset of its end, and whether a key is repeated in it."""
    repeated = False

    def mapping(pairs: list[tuple[str, Json]]) -> Json:
        nonlocal repeated
        result = dict(pairs)
        repeated |= len(result) < len(pairs)
        return result

    def number(digits: str) -> int | float:
        return json_number(int(digits) if len(digits) < 21 and digits.lstrip("-").isdigit() else float(digits))

    decoder = json.JSONDecoder(object_pairs_hook=mapping, parse_int=number, parse_float=number, parse_constant=number)
    value, end = decoder.raw_decode(text, start)
    return value, end, repeated


def _check(value: Json, text: str, line: int, builder: Builder) -> None:
    values, _, depth = measure(value)
    builder.values_left -= values
    if builder.values_left < 0:
        raise ParseError(TOO_MANY, line)
    if depth > MAX_DEPTH:
        raise ParseError(TOO_DEEP, line)
    if _SURROGATE.search(text):
        try:
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise ParseError("a \\u escape is half of a surrogate pair, which kubectl would replace", line) from None


def _repeated_keys(text: str) -> list[tuple[str, int]]:
    builder = Builder()
    try:
        builder.build(as_yaml(text))
    except ParseError:
        return [("a key is repeated, and only its last value counts; remove one", 0)]
    return builder.warnings
