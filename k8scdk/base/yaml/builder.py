"""One YAML document, from the events of PyYAML's C parser to JSON values."""

from __future__ import annotations

import binascii
from typing import Any, NamedTuple, TypeAlias

import yaml
from yaml.events import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent

from k8scdk.base.data import Json, copied, measure, same
from k8scdk.base.limits import MAX_ALIAS_VALUES, MAX_DEPTH, MAX_FILE_BYTES, MAX_FILE_VALUES
from k8scdk.base.yaml.scalars import Plain, json_number, key_text, resolve
from k8scdk.base.yaml.syntax import TOO_DEEP, TOO_MANY, explained
from k8scdk.errors import K8sCdkError

Lines: TypeAlias = dict[tuple[int, str | int], int]
"""The line of each field, by the `id` of its map or list and its key or index."""

_STANDARD = "tag:yaml.org,2002:"
_TAG_TYPES: dict[str, tuple[type, ...]] = {
    "int": (int,),
    "float": (int, float),
    "bool": (bool,),
    "null": (type(None),),
}
_HARMLESS_TAGS = {None, "!", *(_STANDARD + name for name in ("str", "timestamp", "merge", "value", "map", "seq"))}
_UNFINISHED = object()
_NO_LIBYAML = (
    "k8scdk reads YAML with libyaml, and this PyYAML was built without it; install a wheel with"
    " `pip install --force-reinstall --only-binary=:all: PyYAML`, or install libyaml's headers and build PyYAML again"
)


class ParseError(Exception):
    """Input that cannot be read. Lines count from 0 at the start of the text that was parsed."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message, line)
        self.message = message
        self.line = line


class Unquoted(NamedTuple):
    """A number or a boolean, with the text that it was written as."""

    value: Json
    text: str


class Builder:
    """Builds the documents of one file. It recurses, but never past `MAX_DEPTH`.

    Where kubectl would drop a value, it raises, unless `allows_loss` has it do as kubectl does. With `keeps_keys`,
    a key such as `no` or `007` stays as it is written, where kubectl would make `false` or `7` of it.
    """

    def __init__(self, lines: Lines | None = None, *, allows_loss: bool = False, keeps_keys: bool = False) -> None:
        if not hasattr(yaml, "CBaseLoader"):
            raise K8sCdkError(_NO_LIBYAML)
        self.warnings: list[tuple[str, int]] = []
        """The keys that kubectl respells in the last document: a message and a line for each."""
        self.allows_loss, self.keeps_keys = allows_loss, keeps_keys
        self.values_left = MAX_FILE_VALUES
        """How many more values the file may hold. Its JSON documents count too."""
        self._lines = lines
        self._anchors: dict[str, Any] = {}
        self._keys: dict[str, str] = {}
        self._alias_values = self._alias_characters = 0

    def build(self, text: str) -> tuple[Json, int]:
        """Return the value of a document, and the line on which it starts."""
        self.warnings, self._anchors = [], {}
        data = text.encode()
        self._next: Any = yaml.CBaseLoader(data).get_event
        try:
            self._next()
            if type(self._next()) is yaml.StreamEndEvent:
                return None, 0
            first: Any = self._next()
            value = self._value(first, 1)
            self._next()
            self._next()
        except yaml.MarkedYAMLError as error:
            raise ParseError(*explained(error, text)) from None
        except yaml.reader.ReaderError as error:
            hint = "save the file as UTF-8" if "\0" in text else "write it as an escape inside double quotes"
            raise ParseError(
                f"YAML allows no control character; {hint}", data.count(b"\n", 0, error.position)
            ) from None
        except UnicodeDecodeError:
            raise ParseError("a tag holds a %-escape that is not UTF-8", 0) from None
        return value, first.start_mark.line

    @property
    def had_anchors(self) -> bool:
        """Whether the last document had any."""
        return bool(self._anchors)

    def _value(self, event: Any, depth: int) -> Json:
        self.values_left -= 1
        if self.values_left < 0:
            raise _error_at(TOO_MANY, event)
        kind = type(event)
        if kind is ScalarEvent:
            return _as_json(self._scalar(event), event)
        if kind is AliasEvent:
            return _as_json(self._alias(event, depth), event)
        if depth > MAX_DEPTH:
            raise _error_at(TOO_DEEP, event)
        if event.tag not in _HARMLESS_TAGS:
            self._lose("kubectl would ignore the tag here; remove it, or first run the tool that it is for", event)
        if event.anchor:
            self._anchors[event.anchor] = _UNFINISHED
        value = self._map(depth + 1) if kind is MappingStartEvent else self._list(depth + 1)
        if event.anchor and self._anchors[event.anchor] is _UNFINISHED:
            self._anchors[event.anchor] = value
        return value

    def _list(self, depth: int) -> list[Json]:
        items: list[Json] = []
        while type(event := self._next()) is not SequenceEndEvent:
            if self._lines is not None:
                self._lines[id(items), len(items)] = event.start_mark.line
            items.append(self._value(event, depth))
        return items

    def _map(self, depth: int) -> dict[str, Json]:
        mapping: dict[str, Json] = {}
        merged: set[str] = set()
        while type(event := self._next()) is not MappingEndEvent:
            key = self._key(event)
            value = self._value(self._next(), depth)
            if key is None:
                self._merge(mapping, merged, value, event)
                continue
            if key in merged:
                merged.remove(key)
            elif key in mapping and not includes(value, mapping[key]):
                self._lose(repeated_key(key), event)
            if self._lines is not None:
                self._lines[id(mapping), key] = event.start_mark.line
            mapping[key] = value
        return mapping

    def _merge(self, mapping: dict[str, Json], merged: set[str], value: Json, event: Any) -> None:
        sources = value if isinstance(value, list) else [value]
        if not all(isinstance(source, dict) for source in sources):
            raise _error_at("'<<' merges a map or a list of maps; quote it if it is an ordinary key", event)
        # Merges can nest, and each copies every key below it.
        self.values_left -= sum(map(len, sources))
        if self.values_left < 0:
            raise _error_at(TOO_MANY, event)
        for key, item in {key: item for source in reversed(sources) for key, item in source.items()}.items():
            if key in mapping and not same(mapping[key], item):
                self._lose(f"'<<' would override the key {key!r} above it; put '<<' first, or remove the key", event)
            mapping[key] = item
            merged.add(key)

    def _key(self, event: Any) -> str | None:
        """Return a key's text, or `None` for the merge key."""
        line = event.start_mark.line
        if type(event) is AliasEvent:
            key = self._alias(event, 0)
        elif type(event) is not ScalarEvent:
            key = {}
        elif event.value in self._keys and not (event.anchor or event.tag):
            return self._keys[event.value]
        elif event.value == "<<" and (event.implicit[0] or event.tag == _STANDARD + "merge"):
            return None
        elif self.keeps_keys and not (event.anchor or event.tag):
            return str(event.value)
        else:
            key = self._scalar(event)
            if isinstance(key, str) and event.implicit[0] and not event.tag:
                # Keys repeat, so this saves both resolving them and storing them again.
                self._keys[key] = key
        if isinstance(key, dict | list):
            hint = "if this is a {{ template }}, render or quote it"
            raise _error_at(f"a key must be text, not a map or a list; {hint}", event)
        try:
            text = key_text(key.value if isinstance(key, Unquoted) else key)
        except ValueError as error:
            raise _error_at(str(error), event) from None
        if type(event) is ScalarEvent and text != event.value and not event.tag:
            message = f"kubectl reads the key {event.value!r} as {text!r}; quote it to keep it"
            self.warnings.append((message, line))
        return text

    def _scalar(self, event: Any) -> Plain:
        value: Plain = self._tagged(event) if event.tag else resolve(event.value) if event.implicit[0] else event.value
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _tagged(self, event: Any) -> Plain:
        text: str = event.value
        name = event.tag.removeprefix(_STANDARD)
        if name in _TAG_TYPES:
            value = resolve(text)
            if type(value) not in _TAG_TYPES[name]:
                raise _error_at(f"this value is not a !!{name}", event)
            return value
        if name == "binary":
            try:
                return binascii.a2b_base64("".join(text.split()), strict_mode=True).decode()
            except ValueError:
                raise _error_at("a !!binary value must be base64 of UTF-8 text; drop the tag", event) from None
        if event.tag not in _HARMLESS_TAGS:
            # The message leaves out the tag: it may be an unquoted password that starts with "!".
            self._lose("kubectl would drop the tag here; remove it, or quote the value if it starts with '!'", event)
        return text

    def _alias(self, event: Any, depth: int) -> Json:
        if event.anchor not in self._anchors:
            hint = "anchors last for one document, and text that starts with '*' needs quotes"
            raise _error_at(f"this alias has no anchor above it; {hint}", event)
        value = self._anchors[event.anchor]
        if value is _UNFINISHED:
            raise _error_at("this alias is inside its own anchor, so the value would never end", event)
        values, characters, levels = measure(value)
        self._alias_values += values
        self._alias_characters += characters
        if self._alias_values > MAX_ALIAS_VALUES:
            raise _error_at(f"aliases expand to more than {MAX_ALIAS_VALUES:,} values, which is the limit", event)
        if self._alias_characters > MAX_FILE_BYTES:
            raise _error_at(f"aliases expand to more than {MAX_FILE_BYTES >> 20} MiB, which is the limit", event)
        if depth + levels - 1 > MAX_DEPTH:
            raise _error_at(TOO_DEEP, event)
        return copied(value)

    def _lose(self, message: str, event: Any) -> None:
        if not self.allows_loss:
            raise _error_at(message, event)


class SpellingBuilder(Builder):
    """Builds a document that is known to be valid, with an `Unquoted` for each number and boolean."""

    def _scalar(self, event: Any) -> Any:
        value = super()._scalar(event)
        if event.tag or value is None or isinstance(value, str):
            return value
        unquoted = Unquoted(_as_json(value, event), event.value)
        if event.anchor:
            self._anchors[event.anchor] = unquoted
        return unquoted


def includes(later: Json, earlier: Json) -> bool:
    """Tell whether nothing is lost when one value of a repeated key replaces another."""
    if isinstance(later, dict) and isinstance(earlier, dict):
        return all(key in later and includes(later[key], value) for key, value in earlier.items())
    return earlier is None or same(later, earlier)


def repeated_key(key: str) -> str:
    return f"the key {key!r} is repeated, so its earlier value would be lost; join the two, or remove one"


def _as_json(value: Json, event: Any) -> Json:
    if type(value) not in (int, float):
        return value
    try:
        return json_number(value)
    except ValueError as error:
        raise _error_at(str(error), event) from None


def _error_at(message: str, event: Any) -> ParseError:
    return ParseError(message, event.start_mark.line)
