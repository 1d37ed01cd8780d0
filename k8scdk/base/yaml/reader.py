"""The one reader of YAML and JSON files. It splits, decodes and resolves as kubectl does."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from functools import cached_property

import attrs

from k8scdk.base.data import FieldPath, Json, dig
from k8scdk.base.limits import MAX_FILE_DOCUMENTS
from k8scdk.base.system import cache
from k8scdk.base.system.fetch import check_size
from k8scdk.base.yaml.builder import Builder, Lines, ParseError, SpellingBuilder
from k8scdk.base.yaml.json_stream import as_yaml, read_json_stream
from k8scdk.errors import K8sCdkError, Place, warn

# At the start of a line, or after a byte order mark there. Looking behind the dashes is ten times faster than `^`.
_MARKER = re.compile(r"---(?:(?<=^---)|(?<=^\ufeff---))([ \t]*(?:#.*)?\n|[ \t]+)?", re.MULTILINE)
_ONLY_DIRECTIVES = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+%YAML .*\n(?:[ \t]*(?:#.*)?\n)*+")
# kubectl keeps the last two of these characters, but drops the spaces beside them.
_LOSSY_LINE_BREAK = re.compile("\x85|(?<=[ \t])[\u2028\u2029]|[\u2028\u2029](?=[ \t])")
_MAX_WARNINGS = 20
_CRD = "CustomResourceDefinition"
_TOO_MANY_DOCUMENTS = f"the file holds more than {MAX_FILE_DOCUMENTS:,} documents, which is the limit; split it"


@attrs.frozen(slots=False, eq=False)
class _Source:
    """The text of one document. Line numbers are rarely needed, so it is parsed again to find them."""

    name: str
    number: int
    text: str = attrs.field(repr=False)
    first_line: int
    value_line: int
    keeps_keys: bool = False

    @cached_property
    def _parsed(self) -> tuple[Json, Lines]:
        lines: Lines = {}
        try:
            return Builder(lines, allows_loss=True, keeps_keys=self.keeps_keys).build(as_yaml(self.text))[0], lines
        except ParseError:
            return None, {}

    @cached_property
    def spelt(self) -> Json:
        return SpellingBuilder(allows_loss=True, keeps_keys=self.keeps_keys).build(as_yaml(self.text))[0]

    def place_of(self, path: FieldPath) -> Place:
        line = self.value_line
        value, lines = self._parsed if path else (None, {})
        for step in path:
            if (id(value), step) not in lines:
                break
            line, value = self.first_line + lines[id(value), step], dig(value, step)
        return Place(self.name, line)


@attrs.frozen
class Document:
    """A value read from a file, which knows the lines of its fields."""

    value: Json
    _source: _Source
    _root: FieldPath = ()

    @property
    def place(self) -> Place:
        """Where the value starts."""
        return self.place_of(())

    @property
    def text(self) -> str:
        """The whole document, as it is written."""
        return self._source.text

    def place_of(self, path: FieldPath) -> Place:
        """Return where a field is written, or else the nearest field above it."""
        return self._source.place_of((*self._root, *path))

    def as_written(self, path: FieldPath) -> Json:
        """Return the value at a path, with each number and boolean in it as an `Unquoted`, which keeps its text."""
        return dig(self._source.spelt, *self._root, *path)

    def part(self, path: FieldPath, value: Json) -> Document:
        """Return a document for the value that stands at a path, such as an item of a List."""
        return Document(value, self._source, (*self._root, *path))

    def error(self, message: str, path: FieldPath = ()) -> K8sCdkError:
        """Return an error that names the file, the document and the line of a field."""
        return K8sCdkError(f"document {self._source.number}: {message}", self.place_of(path))


def read_documents(data: bytes, name: str, *, quiet: bool = False, keeps_keys: bool = False) -> list[Document]:
    """Return the documents of a YAML or JSON file, without the empty ones.

    `name` is the file in messages. `quiet` reads it as kubectl does, with no word of what that loses, for text that
    the user cannot edit or that does not reach the output. `keeps_keys` is for settings, which kubectl never reads.
    """
    check_size(len(data), name)
    builder = Builder(allows_loss=quiet, keeps_keys=keeps_keys)
    documents: list[Document] = []
    warnings: list[tuple[str, Place]] = []
    number, warning_count = 1, 0
    for text, first_line in _split(_with_line_feeds(decode(data, name), name), name):
        try:
            for value, source, found in _parse(builder, text, name, number, first_line):
                if number > MAX_FILE_DOCUMENTS:
                    raise K8sCdkError(_TOO_MANY_DOCUMENTS, Place(name))
                warning_count += len(found)
                for what, at in found[: _MAX_WARNINGS - len(warnings)]:
                    warnings.append((f"document {number}: {what}", Place(name, source.first_line + at)))
                number += 1
                if value is not None:
                    documents.append(Document(value, source))
        except ParseError as error:
            place = Place(name, first_line + error.line)
            raise K8sCdkError(f"document {number}: {error.message}", place) from None
    if quiet:
        return documents
    for message, place in warnings:
        warn(message, place)
    if warning_count > len(warnings):
        warn(f"{warning_count - len(warnings)} more warnings about this file are not shown", Place(name))
    return documents


def decode(data: bytes, name: str) -> str:
    """Return the text of a file in UTF-8, or in UTF-16 with a byte order mark."""
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        place = Place(name, data[: error.start].decode(encoding, "replace").count("\n") + 1)
        raise K8sCdkError(f"this line is not valid {encoding.upper()}; save the file as UTF-8", place) from None


def _with_line_feeds(text: str, name: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n")
        if (hidden := text.find("\r---")) >= 0:
            place = Place(name, text.count("\n", 0, hidden) + text.count("\r", 0, hidden) + 2)
            warn("kubectl loses the documents after a bare carriage return; save the file with LF or CRLF", place)
        text = text.replace("\r", "\n")
    return text if text.endswith("\n") else text + "\n"


def _split(text: str, name: str) -> Iterator[tuple[str, int]]:
    """Yield the text between `---` lines, with its first line. kubectl also splits before it parses."""
    parts = [part and part.removesuffix("\ufeff") for part in _MARKER.split(text, MAX_FILE_DOCUMENTS + 1)]
    if len(parts) // 2 > MAX_FILE_DOCUMENTS:
        raise K8sCdkError(_TOO_MANY_DOCUMENTS, Place(name))
    line = 1
    for index, part in enumerate(parts):
        if index % 2 == 0:
            if part and not _ONLY_DIRECTIVES.fullmatch(part):
                yield part.removeprefix("\ufeff"), line
        elif part is None:
            raise K8sCdkError("write a document separator as '---' alone on its line", Place(name, line))
        line += part.count("\n")


def _parse(
    builder: Builder, text: str, name: str, number: int, first_line: int
) -> Iterator[tuple[Json, _Source, list[tuple[str, int]]]]:
    """Yield each value in the text between two markers, with its source and its warnings."""
    found = None
    for index, found in enumerate(read_json_stream(text, builder)):
        line = first_line + found.line
        yield found.value, _Source(name, number + index, found.text, line, line), []
    if found:
        return
    value, line, warnings = _built(builder, text)
    if not (text.isascii() or builder.allows_loss) and (other := _LOSSY_LINE_BREAK.search(text)):
        message = f"kubectl reads U+{ord(other[0]):04X} as a line break; write it as an escape inside double quotes"
        raise ParseError(message, text.count("\n", 0, other.start()))
    if value is not None:
        yield value, _Source(name, number, text, first_line, first_line + line, builder.keeps_keys), warnings


def _built(builder: Builder, text: str) -> tuple[Json, int, list[tuple[str, int]]]:
    """Return a document's value, its first line and its warnings. Large CRDs, which rarely change, are cached."""
    if len(text) < cache.WORTH_CACHING or _CRD not in text or builder.keeps_keys:
        return *builder.build(text), builder.warnings
    entry, before = cache.Entry("document", str(builder.allows_loss), text), builder.values_left
    if stored := entry.read():
        value, line, warnings, size = stored
        if size <= before:
            builder.values_left -= size
            return value, line, warnings
    value, line = builder.build(text)
    # Aliases count towards limits of the whole file.
    if dig(value, "kind") == _CRD and not builder.had_anchors:
        entry.write((value, line, builder.warnings, before - builder.values_left))
    return value, line, builder.warnings
