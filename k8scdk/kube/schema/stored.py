"""The schema file that bindings carry.

It is JSON Lines. The first line is `{"format": 1, "kinds": [...]}`, and each other is `["name", {keywords}]`,
so that a definition is parsed only when it is needed.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from functools import cache

import attrs

from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.schema.kinds import KindFacts, KindSet
from k8scdk.kube.schema.model import Definitions, Keywords

FORMAT = 1
"""The version of generated bindings: this file, and the names that their Python uses."""

FILE_NAME = "_schemas.jsonl"


def check_format(version: object, path: str) -> None:
    """Refuse bindings that a later k8scdk wrote."""
    if version != FORMAT:
        raise K8sCdkError(
            f"these bindings have format {version}, and this k8scdk reads format {FORMAT};"
            " upgrade k8scdk, or run `k8scdk import` again",
            Place(path),
        )


def _damaged(path: str, why: str = "is damaged") -> K8sCdkError:
    return K8sCdkError(f"this schema file {why}; restore it, or run `k8scdk import` again", Place(path))


class _Lines(Mapping[str, Keywords]):
    def __init__(self, lines: list[str], path: str) -> None:
        decode = json.JSONDecoder().raw_decode
        self._lines = {decode(line, 1)[0]: line for line in lines if line}
        self._path = path

    def __getitem__(self, name: str) -> Keywords:
        try:
            keywords: Keywords = json.loads(self._lines[name])[1]
        except (ValueError, IndexError, RecursionError):
            raise _damaged(self._path) from None
        return keywords

    def __contains__(self, name: object) -> bool:
        return name in self._lines

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


def _facts_row(facts: KindFacts) -> dict[str, object]:
    """Leave out the later keys where they are unset, so that importing again changes only the files that need them."""
    return attrs.asdict(facts, filter=lambda field, value: value or field.name not in ("deprecation", "stored_as"))


def dumps(kinds: KindSet) -> str:
    """Return the file's text."""
    rows: list[object] = [{"format": FORMAT, "kinds": list(map(_facts_row, kinds.facts.values()))}]
    rows += sorted(kinds.definitions.raw.items())
    return "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)


def _read(path: str, fallback: Definitions | None) -> KindSet:
    try:
        with open(path, encoding="utf-8-sig") as file:
            first, *rest = file.read().split("\n")
        header = json.loads(first)
        check_format(header["format"], path)
        return KindSet([KindFacts(**facts) for facts in header["kinds"]], _Lines(rest, path), fallback)
    except OSError as error:
        raise _damaged(path, f"cannot be read ({error.strerror})") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _damaged(path) from None


BUNDLE_PATH = os.path.join(os.path.dirname(os.path.dirname(os.path.dirname(__file__))), "k8s", FILE_NAME)


@cache
def bundled() -> KindSet:
    """Return the built-in kinds that ship with k8scdk."""
    return _read(BUNDLE_PATH, None)


def load(path: str | os.PathLike[str]) -> KindSet:
    """Read a schema file. Built-in types that it refers to without defining them come from the bundle."""
    path = os.fspath(path)
    return bundled() if path == BUNDLE_PATH else _read(path, bundled().definitions)


def load_whole(path: str | os.PathLike[str]) -> KindSet:
    """Read a schema file and parse all of it now, so that any damage shows at once."""
    kinds = load(path)
    definitions = dict(kinds.definitions.raw)
    is_complete = all(facts.definition in definitions for facts in kinds.facts.values())
    if not is_complete or not all(isinstance(keywords, dict) for keywords in definitions.values()):
        raise _damaged(os.fspath(path))
    return KindSet(kinds.facts.values(), definitions, kinds.definitions.fallback)
