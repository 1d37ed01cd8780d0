"""Putting files into a ConfigMap or a Secret."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import TypeAlias

from k8scdk import Construct
from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.resource import Resource, error_in

FilePath: TypeAlias = str | os.PathLike[str]

_ALTERNATIVES = re.compile(r"\{([^{}]*,[^{}]*)\}")


@checked
class FileHolder(Resource):
    """The base of constructs whose entries can come from files."""

    def _add_content(self, key: str, content: str | bytes) -> None:
        """Add one entry, as text or as binary data. Each subclass defines how."""
        raise NotImplementedError

    def add_file(self, local_file: FilePath, key: str | None = None) -> None:
        """Add a file, byte for byte: as text if it is UTF-8, and otherwise as binary data.

        Args:
            local_file: The file, which is read now.
            key: The entry's key. A ConfigMap refuses one that it has, and a Secret replaces that entry. By default,
                the file's name.
        """
        self._add_content(key or os.path.basename(local_file), _read_file(self, local_file))

    def add_directory(
        self, local_dir: FilePath, *, exclude: Sequence[str] | None = None, key_prefix: str | None = None
    ) -> None:
        """Add each file of a folder under its name. Folders within it are skipped.

        Args:
            local_dir: The folder, which is read now.
            exclude: Shell patterns for the names to leave out, such as `*.{bak,tmp}`. A leading `!` leaves out what
                does not match. By default, none.
            key_prefix: Text to put before each key. By default, none.
        """
        for name in _files_in(self, local_dir, exclude or ()):
            self.add_file(os.path.join(local_dir, name), f"{key_prefix or ''}{name}")


def _read_file(owner: Construct, path: FilePath) -> str | bytes:
    """Return a file's exact text if it is UTF-8, and otherwise its bytes."""
    try:
        with open(path, "rb") as file:
            content = file.read()
    except OSError as error:
        raise _unreadable(owner, path, error) from None
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content


def _files_in(owner: Construct, folder: FilePath, exclude: Sequence[str]) -> list[str]:
    """Return the names of the files directly in a folder that match none of the patterns."""
    try:
        with os.scandir(folder) as entries:
            names = sorted(entry.name for entry in entries if not entry.is_dir())
    except OSError as error:
        raise _unreadable(owner, folder, error) from None
    return [name for name in names if not any(_matches(name, pattern) for pattern in exclude)]


def _matches(name: str, pattern: str) -> bool:
    """Match as a shell does, with `{a,b}` and with no wildcard for a leading dot. A leading `!` negates."""
    if pattern.startswith("!"):
        return not _matches(name, pattern[1:])
    if group := _ALTERNATIVES.search(pattern):
        before, after = pattern[: group.start()], pattern[group.end() :]
        return any(_matches(name, before + choice + after) for choice in group[1].split(","))
    pattern = pattern.removeprefix("**/").replace("[^", "[!")
    return fnmatchcase(name, pattern) and (pattern.startswith(".") or not name.startswith("."))


def _unreadable(owner: Construct, path: FilePath, error: OSError) -> Exception:
    hint = "" if os.path.isabs(path) else "; a relative path starts at the working directory"
    return error_in(owner, f"cannot read {os.fspath(path)}: {error.strerror}{hint}")
