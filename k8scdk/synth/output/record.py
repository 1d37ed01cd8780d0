"""The output folder's record of which app wrote which files."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from k8scdk.base.data import Json, dig
from k8scdk.base.system.fetch import read_bytes
from k8scdk.base.system.files import PathLike, names_inside
from k8scdk.errors import K8sCdkError, Place, warn

RECORD = ".k8scdk-output"
"""Its content is JSON, but `kubectl apply -f` would read a name that ends in .json."""

PENDING = ".k8scdk-pending"
"""A second record, of the files that a run is about to add. It outlives only a run that is stopped."""

_FORMAT = 2


class Claim(NamedTuple):
    """The files that one app wrote."""

    script: str
    """The script that made the app, as a path from the folder. Empty in format 1, which did not say."""
    files: frozenset[str]
    superseded: bool = False
    """The app has since written other files, so these go as soon as its script has run to the end."""


def read_claims(folder: PathLike) -> list[Claim]:
    """Return what the folder's records say. Anyone can edit them, so names that lead out of the folder are dropped."""
    claims = _read(os.path.join(folder, RECORD))
    recorded = files_of(claims)
    claims += [Claim(one.script, one.files - recorded, True) for one in _read(os.path.join(folder, PENDING))]
    safe = frozenset(names_inside(folder, files_of(claims) - {RECORD, PENDING}))
    return [one._replace(files=one.files & safe) for one in claims if one.files & safe]


def is_mentioned(folder: PathLike, name: str) -> bool:
    """Tell whether the record's text has a file's name, as it still does when a merge conflict has damaged it."""
    path = os.path.join(folder, RECORD)
    return os.path.isfile(path) and json.dumps(name).encode() in read_bytes(path)


def is_stored(folder: PathLike, documents: Collection[str]) -> bool:
    """Tell whether one of the recorded files holds all of some documents."""
    paths = (os.path.join(folder, name) for name in files_of(read_claims(folder)))
    contents = (read_bytes(path).replace(b"\r\n", b"\n") for path in paths if os.path.isfile(path))
    return any(all(text.encode() in re.split(rb"(?m)^---\n", content) for text in documents) for content in contents)


def files_of(claims: Iterable[Claim]) -> frozenset[str]:
    """Return every file of some claims."""
    return frozenset(name for claim in claims for name in claim.files)


def record_text(claims: Iterable[Claim]) -> str:
    """Return the text of a record. It does not depend on the order in which the apps ran."""
    rows = sorted((one.script, sorted(one.files), one.superseded) for one in claims if one.files)
    apps = [{"script": script, "files": files} | ({"superseded": True} if old else {}) for script, files, old in rows]
    return json.dumps({"format": _FORMAT, "apps": apps}, indent=2) + "\n"


def _read(path: str) -> list[Claim]:
    if not os.path.isfile(path):
        return []
    try:
        record = json.loads(read_bytes(path))
    except (ValueError, RecursionError):
        record = None
    version = dig(record, "format")
    if isinstance(version, int) and version > _FORMAT:
        raise K8sCdkError("a newer k8scdk wrote this record; upgrade k8scdk, or empty the folder", Place(path))
    apps = [{"script": "", "files": record.get("files")}] if version == 1 else dig(record, "apps")
    if isinstance(apps, list) and all(map(_is_claim, apps)):
        return [Claim(one["script"], frozenset(one["files"]), one.get("superseded") is True) for one in apps]
    warn("this record is damaged, so files of earlier synths are kept; remove those you no longer want", Place(path))
    return []


def _is_claim(value: Json) -> bool:
    files = dig(value, "files")
    return isinstance(files, list) and all(isinstance(text, str) for text in (dig(value, "script"), *files))
