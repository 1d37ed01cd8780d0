"""Manifests as YAML text: sorted keys, no anchors, no folded lines, lists unindented as kubectl prints them.

This is the hottest loop of synth. Joining pieces of text is faster than PyYAML's C emitter.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from k8scdk.base.data import Json, Manifest, type_name
from k8scdk.base.yaml.scalars import looks_typed
from k8scdk.errors import K8sCdkError

_Write: TypeAlias = Callable[[str], None]

FIRST_KEYS = ("apiVersion", "kind", "metadata")
_UNPRINTABLE = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
_UNFIT_FOR_BLOCK = re.compile(f"[{_UNPRINTABLE}]")
_SYNTAX_AT_START = re.compile(r"""[ ,\[\]{}#&*!|>'"%@`?:]|-(?: |$|--)|\.\.\.""")
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r"}
# Readers look only 1024 bytes ahead for the colon of a key.
_LONGEST_KEY = 1000


class KeptOrder(dict[str, Json]):
    """A map whose keys are written in their own order."""


def dump_document(value: Json) -> str:
    """Return any JSON value as one YAML document: `apiVersion`, `kind` and `metadata`, then sorted keys."""
    parts: list[str] = []
    if isinstance(value, dict) and value:
        _write_map(value, "\n", parts.append, FIRST_KEYS)
    elif isinstance(value, list) and value:
        _write_list(value, "\n", parts.append)
    else:
        parts.append(_leaf(value, "\n"))
    parts.append("\n")
    return "".join(parts)


def written_order(mapping: Manifest, first: tuple[str, ...]) -> list[str]:
    """Return a map's keys: those in `first`, then the rest sorted."""
    return [key for key in first if key in mapping] + sorted(mapping.keys() - first)


def _write_map(mapping: Manifest, margin: str, write: _Write, first: tuple[str, ...] = ()) -> None:
    """Write a map, starting on the current line. `margin`, a newline and indentation, starts each further line."""
    keys = tuple(mapping)
    for key, heading in _headings(keys, margin, keys if type(mapping) is KeptOrder else first):
        value = mapping[key]
        kind = type(value)
        if kind is str and "\n" not in value:
            write(f"{heading} {inline_scalar(value)}")
        elif kind is int:
            write(f"{heading} {value}")
        elif isinstance(value, dict) and value:
            inner = margin + "  "
            write(heading + inner)
            _write_map(value, inner, write)
        elif isinstance(value, list) and value:
            write(heading + margin)
            _write_list(value, margin, write)
        else:
            write(f"{heading} {_leaf(value, margin)}")


@lru_cache(maxsize=1024)
def _headings(keys: tuple[str, ...], margin: str, first: tuple[str, ...]) -> list[tuple[str, str]]:
    """Return a map's keys in order, each with the text before its value. Most maps of an app share a few key sets."""
    texts = {key: _key(key, margin) for key in keys}
    return [
        (key, margin + texts[key] if index else texts[key]) for index, key in enumerate(written_order(texts, first))
    ]


def _write_list(items: list[Json], margin: str, write: _Write) -> None:
    dash, inner = "- ", margin + "  "
    for item in items:
        write(dash)
        if isinstance(item, dict) and item:
            _write_map(item, inner, write)
        elif isinstance(item, list) and item:
            _write_list(item, inner, write)
        else:
            write(_leaf(item, margin))
        dash = margin + "- "


def _leaf(value: Json, margin: str) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return int.__repr__(value)
    if isinstance(value, str):
        return _block(value, margin) if "\n" in value else inline_scalar(str.__str__(value))
    if isinstance(value, float):
        return _float(value)
    if isinstance(value, dict | list):
        return "{}" if isinstance(value, dict) else "[]"
    if value is None:
        return "null"
    raise K8sCdkError(f"a value of type {type_name(value)} cannot be written as YAML")


def _float(number: float) -> str:
    if not math.isfinite(number):
        raise K8sCdkError("a manifest cannot hold infinity or NaN, since JSON has neither")
    text = float.__repr__(number)
    # YAML 1.1 takes 1e+21 for a string.
    return text if "." in text else text.replace("e", ".0e")


def _key(key: str, margin: str) -> str:
    if not isinstance(key, str):
        raise K8sCdkError(f"a key must be a string, not {type_name(key)}")
    text = inline_scalar(str.__str__(key))
    return f"{text}:" if len(text.encode()) <= _LONGEST_KEY else f"? {text}{margin}:"


@lru_cache(maxsize=4096)
def inline_scalar(text: str) -> str:
    """Return a string as it is written on one line."""
    is_syntax = _SYNTAX_AT_START.match(text) or ": " in text or " #" in text or text.endswith((":", " "))
    if is_syntax or "\t" in text or "\n" in text or looks_typed(text) or has_unprintable(text):
        return double_quoted(text)
    return text


@lru_cache(maxsize=4096)  # CRDs repeat the descriptions of the types that they share.
def _block(text: str, margin: str) -> str:
    # kustomize fails on a block whose text starts with a tab.
    if has_unprintable(text) or not text.strip() or text.lstrip("\n").startswith("\t"):
        return double_quoted(text)
    indentation = "2" if text[0] in " \n" else ""
    chomping = "+" if text.endswith("\n\n") else "" if text.endswith("\n") else "-"
    lines = [f"{margin}  {line}" if line else "\n" for line in text.removesuffix("\n").split("\n")]
    return f"|{indentation}{chomping}{''.join(lines)}"


def has_unprintable(text: str) -> bool:
    """Tell whether a string holds a character that survives only as an escape."""
    return _UNFIT_FOR_BLOCK.search(text) is not None


def double_quoted(text: str) -> str:
    """Return a string in double quotes, on one line."""
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    if not (text.isascii() and text.isprintable()):
        text = re.sub(rf"[\t\n{_UNPRINTABLE}]", _escape, text)
    return f'"{text}"'


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    if 0xD800 <= code <= 0xDFFF:
        raise K8sCdkError("a string holds a lone surrogate, which is not Unicode; check how its text was decoded")
    return _ESCAPES.get(match[0]) or f"\\u{code:04x}"
