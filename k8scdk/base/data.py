"""Plain JSON data: its type names, equality, copies and paths."""

from __future__ import annotations

import json
import re
from collections.abc import Hashable, Iterator
from typing import Any, TypeAlias

Json: TypeAlias = Any
"""None, bool, int, float, str, or lists and string-keyed dicts of these."""

Manifest: TypeAlias = dict[str, Any]

FieldPath: TypeAlias = tuple[str | int, ...]
"""Keys and list indices, from the root of an object."""

_TYPE_NAMES: dict[type, str] = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}
_STEP = r"""\.?(?P<key>[^.\[\]]+)|\[(?P<index>\d{1,9})\]|\[(?P<quote>["'])(?P<quoted>.*?)(?P=quote)\]"""
_PLAIN_KEY = re.compile(r"[\w$-]+")


def type_name(value: object) -> str:
    """Return the JSON Schema name of a value's type, or its class's name if JSON has no such type."""
    kind = type(value)
    return _TYPE_NAMES.get(kind) or next(
        (_TYPE_NAMES[base] for base in kind.__mro__ if base in _TYPE_NAMES), kind.__name__
    )


def identity(value: Json) -> Hashable:
    """Return a key shared only by equal JSON values."""
    if isinstance(value, dict):
        return frozenset([(key, identity(item)) for key, item in value.items()])
    if isinstance(value, list):
        return ("list", *map(identity, value))
    # Python holds True equal to 1 and JSON does not.
    return ("bool", value) if isinstance(value, bool) else value


def same(left: Json, right: Json) -> bool:
    """Compare as JSON does."""
    return left is right or (left == right and _same_booleans(left, right))


def _same_booleans(left: Json, right: Json) -> bool:
    """Tell whether two equal values have their booleans in the same places."""
    if isinstance(left, dict):
        return all(_same_booleans(item, right[key]) for key, item in left.items() if type(item) is not str)
    if isinstance(left, list):
        return all(map(_same_booleans, left, right))
    return isinstance(left, bool) == isinstance(right, bool)


def copied(value: Json) -> Json:
    """Return a copy that shares no map or list with the original."""
    if isinstance(value, dict):
        return {key: copied(item) for key, item in value.items()}
    if isinstance(value, list):
        return [copied(item) for item in value]
    return value


def measure(value: Json) -> tuple[int, int, int]:
    """Return how many values a value holds, how many characters of text, and how many levels of maps and lists."""
    values = characters = depth = 0
    level = [value]
    while level:
        values += len(level)
        characters += sum([len(item) for item in level if type(item) is str])
        maps = [item for item in level if type(item) is dict]
        lists = [item for item in level if type(item) is list]
        characters += sum([len(key) for mapping in maps for key in mapping])
        depth += bool(maps or lists)
        level = [item for mapping in maps for item in mapping.values()] + [item for items in lists for item in items]
    return values, characters, depth


def dig(value: Json, *path: str | int, default: Json = None) -> Json:
    """Return the value at a path, or `default` if the path leads nowhere."""
    for step in path:
        if isinstance(value, dict):
            found = step in value
        else:
            found = isinstance(value, list) and isinstance(step, int) and 0 <= step < len(value)
        if not found:
            return default
        value = value[step]
    return value


def leaves(value: Json, path: FieldPath = ()) -> Iterator[tuple[FieldPath, Json]]:
    """Yield each value that is no map or list, with its path, in the order written."""
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, step))
    else:
        yield path, value


def pointer_keys(pointer: str) -> list[str]:
    """Return the keys of a JSON Pointer, unescaped. What comes before its first `/` is passed over."""
    return [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]


def parse_path(text: str) -> FieldPath | None:
    """Read a path as `format_path` writes it. Return `None` for any other text."""
    found = list(re.finditer(_STEP, text))
    if "".join(step[0] for step in found) != text or text.startswith("/"):
        return None
    return tuple(int(step["index"]) if step["index"] else step["key"] or step["quoted"] for step in found)


def format_path(path: FieldPath) -> str:
    """Write a path as `spec.ports[0].port` or `metadata.labels["example.com/tier"]`."""
    parts = []
    for step in path:
        if isinstance(step, str) and _PLAIN_KEY.fullmatch(step):
            parts.append(f".{step}")
        else:
            parts.append(f"[{json.dumps(step, ensure_ascii=False)}]")
    return "".join(parts).removeprefix(".")
