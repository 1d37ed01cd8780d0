"""The one cache: results that take long to make, each in a file named by a digest of all its inputs.

A failure to read or write is a miss, since the result can always be made again.
"""

from __future__ import annotations

import hashlib
import marshal
import os
import sys
import tempfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from k8scdk.base.decrypted import SPELLINGS, found_in
from k8scdk.base.limits import MAX_CACHE_BYTES
from k8scdk.base.system.cipher import decrypted, encrypted

OFF = "K8SCDK_NO_CACHE"
"""The variable that turns the cache off. `--no-cache` sets it, so that it reaches the app's other processes."""

WORTH_CACHING = 8192
"""The length of text below which working a result out is as quick as a look in the cache."""

_LEAST_ROOM = 2**15
"""What the smallest entry counts as, which bounds their number too."""
_PLAIN, _ENCRYPTED = b"p", b"e"


def is_on() -> bool:
    return os.environ.get(OFF, "") in ("", "0", "false")


def digest(parts: Iterable[bytes | str]) -> bytes:
    """Return a digest that differs for any other parts, or the same text parted otherwise."""
    total = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        total.update(len(data).to_bytes(8))
        total.update(data)
    return total.digest()


class Entry:
    """The place for the result of some inputs. k8scdk's own code and Python's version count among them."""

    def __init__(self, *inputs: bytes | str) -> None:
        folder = _private_folder() if is_on() else None
        self._key = digest([_own_code(), *inputs]) if folder else b""
        self._path = folder / digest([self._key]).hex() if folder else None

    def read(self) -> Any:
        """Return the value, or `None` if it is missing or damaged."""
        if self._path is None:
            return None
        try:
            stored = self._path.read_bytes()
            os.utime(self._path)
        except OSError:
            return None
        data = decrypted(stored[5:], self._key) if stored[:1] == _ENCRYPTED else stored[5:]
        return marshal.loads(data) if data and stored[1:5] == self._checksum(data) else None

    def write(self, value: Any, *, is_secret: bool = False) -> None:
        """Store plain data, unless it holds a decrypted value. A secret one can be read only with all its inputs."""
        if self._path is None:
            return
        data = marshal.dumps(value)
        if SPELLINGS and found_in(data.decode(errors="replace")):
            return
        form, content = (_ENCRYPTED, encrypted(data, self._key)) if is_secret else (_PLAIN, data)
        with suppress(OSError):
            # Another run may be reading this entry, or writing it too.
            with tempfile.NamedTemporaryFile(dir=self._path.parent, delete=False) as file:
                file.write(form + self._checksum(data) + content)
            os.replace(file.name, self._path)
        with suppress(OSError):
            _trim_once(self._path.parent)

    def _checksum(self, data: bytes) -> bytes:
        return zlib.crc32(data, zlib.crc32(self._key)).to_bytes(4)


def _private_folder() -> Path | None:
    """Return the cache's folder, unless it cannot be made, or another user could have put something in it."""
    base = os.environ.get("XDG_CACHE_HOME", "")
    folder = Path(base if os.path.isabs(base) else os.path.expanduser("~/.cache"), "k8scdk")
    with suppress(OSError):
        if folder.is_absolute():
            folder.mkdir(0o700, parents=True, exist_ok=True)
            status = folder.stat()
            if sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022):
                return folder
    return None


@cache
def _own_code() -> bytes:
    """An install from git keeps its version number across commits, so the files themselves count."""
    files = (os.path.join(folder, name) for folder, _, names in os.walk(Path(__file__).parents[2]) for name in names)
    return digest(
        [sys.version, *(Path(file).read_bytes() for file in sorted(files) if file.endswith((".py", ".json")))]
    )


@cache
def _trim_once(folder: Path) -> None:
    """Remove the entries that were used longest ago, until the rest fit."""
    room = MAX_CACHE_BYTES
    for entry in sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime):
        room -= max(entry.stat().st_size, _LEAST_ROOM)
        if room < 0:
            os.unlink(entry)
