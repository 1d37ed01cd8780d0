"""Changing a file of settings while its comments and layout stay as the user wrote them."""

from __future__ import annotations

import codecs
from collections.abc import Callable
from contextlib import suppress

import yaml

from k8scdk.base.data import Json
from k8scdk.base.yaml.builder import Builder, ParseError
from k8scdk.base.yaml.reader import decode
from k8scdk.base.yaml.writer import double_quoted, inline_scalar
from k8scdk.errors import K8sCdkError, Place


def with_items(data: bytes, name: str, key: str, items: list[str]) -> bytes:
    """Return a file that holds one map or nothing, with strings added to the list under a key."""

    def change(settings: Json) -> Json:
        return settings | {key: [*(settings.get(key) or ()), *items]}

    return _edited(data, name, key, lambda text: _appended(text, key, items), change)


def with_item_replaced(data: bytes, name: str, key: str, index: int, item: str) -> bytes:
    """Return a file that holds one map, with a string in place of one item of the list under a key."""

    def change(settings: Json) -> Json:
        return settings | {key: [*settings[key][:index], item, *settings[key][index + 1 :]]}

    return _edited(data, name, key, lambda text: _replaced(text, key, index, item), change)


def without_key(data: bytes, name: str, key: str) -> bytes:
    """Return a file that holds one map, without a key."""

    def change(settings: Json) -> Json:
        return {other: value for other, value in settings.items() if other != key}

    return _edited(data, name, key, lambda text: _removed(text, key), change)


def _edited(data: bytes, name: str, key: str, edit: Callable[[str], str], change: Callable[[Json], Json]) -> bytes:
    """Edit a file's text, and make sure that this changes its data as intended and in no other way."""
    original = decode(data, name)
    text = original.replace("\r\n", "\n")
    text += "\n" if text and not text.endswith("\n") else ""
    with suppress(yaml.YAMLError, ParseError, ValueError):
        edited = edit(text)
        before, after = (Builder().build(version)[0] or {} for version in (text, edited))
        if after == change(before):
            edited = edited.replace("\n", "\r\n") if "\r\n" in original else edited
            return edited.encode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8")
    raise K8sCdkError(f"cannot change {key!r} and keep this layout; write the file as one plain map", Place(name))


def _replaced(text: str, key: str, index: int, item: str) -> str:
    root = yaml.compose(text, yaml.CBaseLoader)
    assert isinstance(root, yaml.MappingNode)
    *_, items = (value for name, value in root.value if name.value == key)
    old = items.value[index]
    new = double_quoted(item) if items.flow_style else inline_scalar(item)
    end = _offset(text, old.end_mark)
    return text[: _offset(text, old.start_mark)] + new + "\n" * (text[end - 1] == "\n") + text[end:]


def _removed(text: str, key: str) -> str:
    root = yaml.compose(text, yaml.CBaseLoader)
    assert isinstance(root, yaml.MappingNode)
    index = [name.value for name, _ in root.value].index(key)
    name, last = root.value[index]
    start = _offset(text, name.start_mark)
    if root.flow_style and index:
        return text[: _offset(text, root.value[index - 1][1].end_mark)] + text[_offset(text, last.end_mark) :]
    if root.flow_style:
        end = root.value[1][0].start_mark if root.value[1:] else last.end_mark
        return text[:start] + text[_offset(text, end) :]
    return text[: start - _column(name)] + text[_end_of_lines(text, last) :]


def _appended(text: str, key: str, items: list[str]) -> str:
    root = yaml.compose(text, yaml.CBaseLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    name, value = next(((name, value) for name, value in reversed(pairs) if name.value == key), (None, None))
    quoted = ", ".join(map(double_quoted, items))
    if isinstance(value, yaml.SequenceNode) and value.flow_style:
        return _in_brackets(text, value, value.value[-1] if value.value else None, quoted)
    if isinstance(value, yaml.SequenceNode):
        end = _end_of_lines(text, value)
        return text[:end] + _block(items, _column(value)) + text[end:]
    if name and value:
        start, end = _offset(text, value.start_mark), _offset(text, value.end_mark)
        text = text[:start].rstrip(" ") + text[end:]
        end = _end_of_lines(text, name)
        return text[:end] + _block(items, _column(name) + 2) + text[end:]
    if isinstance(root, yaml.MappingNode) and root.flow_style:
        return _in_brackets(text, root, pairs[-1][1] if pairs else None, f"{double_quoted(key)}: [{quoted}]")
    column = _column(pairs[0][0]) if pairs else 0
    return f"{text}{' ' * column}{key}:\n{_block(items, column + 2)}"


def _in_brackets(text: str, collection: yaml.Node, last: yaml.Node | None, added: str) -> str:
    at = _offset(text, last.end_mark) if last else _offset(text, collection.end_mark) - 1
    return f"{text[:at]}{', ' if last else ''}{added}{text[at:]}"


def _block(items: list[str], column: int) -> str:
    return "".join(f"{' ' * column}- {inline_scalar(item)}\n" for item in items)


def _column(node: yaml.Node) -> int:
    return int(node.start_mark.column)


def _offset(text: str, mark: yaml.Mark) -> int:
    return sum(len(line) + 1 for line in text.split("\n")[: mark.line]) + mark.column


def _end_of_lines(text: str, node: yaml.Node) -> int:
    """Return the offset after a node's last line. The end mark of a block lies past the comments that follow it."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return text.index("\n", _offset(text, node.end_mark) - 1) + 1
