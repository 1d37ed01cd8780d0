"""The schema file that bindings carry.

Its data is JSON Lines. The first line is `{"format": 2, "kinds": [...]}`, and each other is `["name", {keywords}]`,
so that a definition is parsed only when it is needed. In format 1 the file is those lines alone. In format 2 they are
one string in a Python module, since every build tool ships a package's modules. The module is read, and never run.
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

FORMAT = 2
"""The version of generated bindings: this file, and the names that their Python uses."""

FILE_NAME = "_k8scdk_schemas.py"
FILE_NAMES = {FORMAT: FILE_NAME, 1: "_schemas.jsonl"}
"""By format, newest first."""

_QUOTES = "'''"
_HEAD = f'''"""The schemas of this package's kinds. k8scdk generated this file, so do not edit it."""

# ruff: noqa
# fmt: off

SCHEMAS = r{_QUOTES}
'''


def check_format(version: object, path: str) -> None:
    """Refuse bindings that a later k8scdk wrote."""
    if not isinstance(version, int) or version not in FILE_NAMES:
        raise K8sCdkError(
            f"these bindings have format {version}, and this k8scdk reads formats up to {FORMAT};"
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
    lines = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
    # JSON has a quote only inside a string, where an escape means the same.
    return _HEAD + lines.replace(_QUOTES, "\\u0027" * 3) + _QUOTES + "\n"


def _data(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except NotADirectoryError:
        from zipimport import zipimporter  # The package is inside a wheel or a zipapp on Python's path.

        return zipimporter(os.path.dirname(path)).get_data(path)


def _json_lines(path: str) -> list[str]:
    lines = _data(path).decode("utf-8-sig").replace("\r", "").split("\n")
    if not path.endswith(".py"):
        return lines
    # Tools add a licence above a module's text.
    return lines[lines.index(_HEAD.splitlines()[-1]) + 1 : lines.index(_QUOTES)]


def _read(path: str, fallback: Definitions | None) -> KindSet:
    try:
        first, *rest = _json_lines(path)
        header = json.loads(first)
        check_format(header["format"], path)
        return KindSet([KindFacts(**facts) for facts in header["kinds"]], _Lines(rest, path), fallback)
    except OSError as error:
        raise _damaged(path, f"cannot be read ({error.strerror})") from None
    except (ValueError, KeyError, TypeError, RecursionError, ImportError):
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


def file_in(package: str | os.PathLike[str]) -> str | None:
    """Return a package's schema file, in whichever format it has."""
    return next(filter(os.path.isfile, (os.path.join(package, name) for name in FILE_NAMES.values())), None)


def files_under(folder: str | os.PathLike[str]) -> list[str]:
    """Return the schema file of each package under a folder, sorted."""
    return sorted(filter(None, (file_in(package) for package, _, _ in os.walk(folder))))


def load_whole(path: str | os.PathLike[str]) -> KindSet:
    """Read a schema file and parse all of it now, so that any damage shows at once."""
    kinds = load(path)
    definitions = dict(kinds.definitions.raw)
    is_complete = all(facts.definition in definitions for facts in kinds.facts.values())
    if not is_complete or not all(isinstance(keywords, dict) for keywords in definitions.values()):
        raise _damaged(os.fspath(path))
    return KindSet(kinds.facts.values(), definitions, kinds.definitions.fallback)
