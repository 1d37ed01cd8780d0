"""The Python names of fields. The generator writes them as keywords, and coercion accepts them as dict keys."""

from __future__ import annotations

import keyword
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count

_CDK8S_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\d)(?=[A-Za-z])|[_.\- ]+")
_HUMP = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_UNIT = re.compile(r"(?<![A-Z])[KMG]iB(?![a-z])")
# Words that a split at each capital would tear apart: IPv6, plurals such as CIDRs, and units.
_WHOLE_WORD = re.compile(r"(?:IPv[46]|[A-Z]{2,}s|[KMGT]iB)(?![a-z])")


@cache
def camel_case(text: str) -> str:
    """Return cdk8s's camelCase form, in which a run of capitals is one word: `hostIP` gives `hostIp`."""
    head, *rest = [word.lower() for word in _CDK8S_BREAK.split(text) if word] or [""]
    return head + "".join(word[0].upper() + word[1:] for word in rest)


def identifier_text(text: str) -> str:
    """Return text as Python's parser would read it in a name, with `_` for each character that a name cannot hold."""
    if not text.isascii():
        # Python applies NFKC to the names in source code, but not to the keys of `**fields`.
        text = unicodedata.normalize("NFKC", text)
    return text if f"_{text}".isidentifier() else "".join(c if f"_{c}".isidentifier() else "_" for c in text)


def unreserved(name: str) -> str:
    """Add `_` to a Python keyword."""
    return f"{name}_" if keyword.iskeyword(name) else name


def numbered(name: str, separator: str = "_") -> Iterator[str]:
    """Yield a name, then `name_2`, `name_3` and so on."""
    yield name
    for number in count(2):
        yield f"{name.rstrip('_')}{separator}{number}"


def _cdk8s_key(wire_name: str) -> str:
    return camel_case(wire_name.removeprefix("$").replace("/", "_", 1))


@cache
def _cdk8s_name(wire_name: str) -> str:
    return unreserved(_HUMP.sub("_", _UNIT.sub(lambda unit: unit[0].capitalize(), _cdk8s_key(wire_name))).lower())


@cache
def _clean_name(wire_name: str) -> str:
    text = _WHOLE_WORD.sub(lambda word: f"_{word[0].lower()}", identifier_text(wire_name))
    # Lowercasing can undo NFKC normalization, so the text is normalized again.
    name = "_".join(word for word in identifier_text(_HUMP.sub("_", text).lower()).split("_") if word)
    if not name and wire_name:
        name = re.sub("[ -]+", "_", " ".join(unicodedata.name(c, "symbol") for c in wire_name[:4])).lower()
    return unreserved(name if name.isidentifier() else f"field_{name}".rstrip("_"))


def python_names(wire_names: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Return the keywords for the fields of one object: the clean spelling, then cdk8s's if that differs.

    No two fields share a keyword, and none has another's wire name, so a keyword means the same as a dict key.
    The order of the fields makes no difference.
    """
    clean = {wire: _clean_name(wire) for wire in wire_names}
    owners = {wire: wire for wire in clean}
    # When two fields map to one keyword, the one in ordinary camelCase gets it and the other is numbered.
    claims = sorted(clean, key=lambda wire: (wire != camel_case(wire), wire))
    first = {wire: clean[wire] for wire in claims if owners.setdefault(clean[wire], wire) == wire}
    for wire in claims:
        if wire not in first:
            first[wire] = next(name for name in numbered(clean[wire]) if owners.setdefault(name, wire) == wire)
    second = {}
    for wire in claims:
        name = _cdk8s_name(wire)
        if name != first[wire] and name.isascii() and name.isidentifier() and owners.setdefault(name, wire) == wire:
            second[wire] = name
    return {wire: (first[wire], second[wire]) if wire in second else (first[wire],) for wire in clean}


def key_spellings(wire_names: Iterable[str]) -> dict[str, str]:
    """Return the wire name for each key that a dict may use in place of a struct."""
    names = python_names(wire_names)
    spellings = {_cdk8s_key(wire): wire for wire in sorted(names, reverse=True)}
    spellings |= {name: wire for wire, keywords in names.items() for name in keywords}
    return spellings | {wire: wire for wire in names}
