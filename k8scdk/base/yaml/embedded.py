"""YAML text in cdk8s's layout: keys in the order given, and list items indented.

Apps put this text in ConfigMaps and checksums, so each choice of style is cdk8s's, except where kubectl would then
read another value.
"""

from __future__ import annotations

import json
import math
import re

from k8scdk.base.data import Json
from k8scdk.base.values.amounts import number_text
from k8scdk.base.yaml.scalars import resolve
from k8scdk.base.yaml.writer import double_quoted, has_unprintable

_STEP = "  "
_TYPED = re.compile(
    r"<<|[-+]?(?:"
    r"0b[01_]+|0x[0-9a-fA-F_]+"
    r"|[0-9][0-9_]*(?::[0-5]?[0-9])*(?:\.[0-9_]*)?|\.[0-9_]*"
    r"|(?:[0-9][0-9_]*)?(?:\.[0-9_]*)?[eE][-+]?[0-9]+)"
    r"|[0-9]{4}(?:-[0-9]{1,2}){2}"
    r"(?:(?:[Tt]|[ \t]+)[0-9]{1,2}(?::[0-9]{1,2}){2}(?:\.[0-9]+)?(?:[ \t]*(?:Z|[-+][012]?[0-9](?::[0-9]{2})?))?)?"
)
_SYNTAX = re.compile(r"""\A(?:[\t ,\[\]{}#&*!|>'"%@`]|[?-](?:[ \t]|\Z))|:[ \t]|[ \t]#|[ \t:]\Z""")
_NOT_ESCAPED_BY_JSON = re.compile(r"[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_SHORT_ESCAPES = {"\0": "\\0", "\a": "\\a", "\v": "\\v", "\x1b": "\\e"}
_MIN_MULTILINE_LENGTH = 40
_LONGEST_KEY = 1024


def embedded_document(value: Json) -> str:
    """Return a JSON value as one YAML document."""
    return "\n" if value is None else _node(value, "") + "\n"


def _node(value: Json, indent: str) -> str:
    """Return a value's text, with `indent` before each line but the first."""
    if isinstance(value, dict) and value:
        return f"\n{indent}".join(_pair(key, value[key], indent) for key in sorted(value, key=_rank))
    if isinstance(value, list) and value:
        return f"\n{indent}".join(f"- {_node(item, indent + _STEP)}" for item in value)
    if isinstance(value, str):
        return _lines(value, indent or _STEP) if "\n" in value else _line(value, at_margin=not indent)
    if isinstance(value, float):
        return number_text(value) if math.isfinite(value) else str(value).replace("inf", ".inf").replace("nan", ".nan")
    return json.dumps(value)


def _rank(key: str) -> float:
    """JavaScript lists the keys that could index an array first, in ascending order."""
    is_index = re.fullmatch(r"0|[1-9][0-9]{0,9}", key) and int(key) < 2**32 - 1
    return int(key) if is_index else math.inf


def _pair(key: str, value: Json, indent: str) -> str:
    name, text = _line(key, at_margin=not indent), _node(value, indent + _STEP)
    if len(name.encode()) > _LONGEST_KEY:
        return f"? {name}\n{indent}: {text}"
    return f"{name}:\n{indent}{_STEP}{text}" if isinstance(value, dict | list) and value else f"{name}: {text}"


def _line(text: str, *, at_margin: bool) -> str:
    if has_unprintable(text) or "\n" in text:
        return _double_quoted(text)
    is_marker = at_margin and text.startswith(("---", "..."))
    if not (is_marker or _SYNTAX.search(text) or _TYPED.fullmatch(text) or resolve(text) != text):
        return text
    return f"'{text}'" if '"' in text and "'" not in text else _double_quoted(text)


def _lines(text: str, indent: str) -> str:
    visible = text.rstrip(" \t\n")
    last_line = text.rpartition("\n")[2]
    if has_unprintable(text) or (last_line and not last_line.strip(" \t")) or (not visible and text.strip("\n")):
        return _double_quoted(text, indent)
    indentation = "2" if text.lstrip("\n").startswith((" ", "\t")) else ""
    breaks = text.count("\n", len(visible))
    chomping = "-" if not breaks else "" if breaks == 1 and visible else "+"
    return f"|{indentation}{chomping}\n{indent}" + re.sub(r"\n(?=.)", f"\n{indent}", text.removesuffix("\n"))


def _double_quoted(text: str, indent: str | None = None) -> str:
    """Quote a string. Given an indentation, a long one is spread over lines, with an empty one for each break."""
    if _NOT_ESCAPED_BY_JSON.search(text):
        return double_quoted(text)
    *lines, last = (re.sub(r'[\x00-\x1f"\\]', _escape, line) for line in text.split("\n"))
    lines = [*(re.sub(r" \Z", r"\\ ", line) for line in lines), last]
    if indent is None or len(json.dumps(text, ensure_ascii=False).encode("utf-16-le")) // 2 < _MIN_MULTILINE_LENGTH:
        return '"' + "\\n".join(lines) + '"'
    ending = "\\n" * (not last)
    body = "\n".join(lines).removesuffix("\n") + ending
    return '"' + re.sub(r"(\n+)( ?)", lambda run: f"{run[1]}\n{indent}" + "\\ " * len(run[2]), body) + '"'


def _escape(match: re.Match[str]) -> str:
    return _SHORT_ESCAPES.get(match[0]) or json.dumps(match[0])[1:-1].replace("\\u00", "\\x")
