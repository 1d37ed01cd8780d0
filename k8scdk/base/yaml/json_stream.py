"""JSON values that follow each other in one text. The YAML parser is slower, and refuses some valid JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from k8scdk.base.data import Json, measure
from k8scdk.base.limits import MAX_DEPTH
from k8scdk.base.yaml.builder import Builder, ParseError, includes, repeated_key
from k8scdk.base.yaml.scalars import json_number
from k8scdk.base.yaml.syntax import TOO_DEEP, TOO_MANY

_SPACE = re.compile(r"(?:[ \t\n]+|#.*|(?<=\n)\.\.\.(?=\s))*+")
_STRING = re.compile(r'"(?:[^"\\]+|\\.)*+"?')
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class JsonValue(NamedTuple):
    """One value of a stream."""

    value: Json
    text: str
    line: int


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
            value, end, lost = _decode(text, start)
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
        if lost and not builder.allows_loss:
            raise ParseError(repeated_key(lost[0]), line + _line_of_loss(source))
        yield JsonValue(value, source, line)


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


def _decode(text: str, start: int) -> tuple[Json, int, list[str]]:
    """Return the value that starts at an offset, the offset of its end, and the repeated keys that lose a value."""
    lost: list[str] = []

    def mapping(pairs: list[tuple[str, Json]]) -> Json:
        result = dict(pairs)
        if len(result) < len(pairs):
            lost.extend(key for key, value in pairs if not includes(result[key], value))
        return result

    def number(digits: str) -> int | float:
        return json_number(int(digits) if len(digits) < 21 and digits.lstrip("-").isdigit() else float(digits))

    decoder = json.JSONDecoder(object_pairs_hook=mapping, parse_int=number, parse_float=number, parse_constant=number)
    value, end = decoder.raw_decode(text, start)
    return value, end, lost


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


def _line_of_loss(text: str) -> int:
    """Find a repeated key with the YAML parser, since the JSON decoder knows no lines."""
    try:
        Builder().build(as_yaml(text))
    except ParseError as error:
        return error.line
    return 0
