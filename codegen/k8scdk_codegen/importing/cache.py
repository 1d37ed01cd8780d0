"""What earlier imports learnt, so that unchanged files are not parsed and unchanged packages not generated again.

It lies in the folder's __pycache__, which projects do not commit. It never changes an import's result.
"""

from __future__ import annotations

import importlib.util
import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from k8scdk.base.data import Json
from k8scdk.base.system.cache import digest as binary_digest
from k8scdk.base.system.files import write_files
from k8scdk.errors import K8sCdkError

# A name that ended in .json would be read as a schema by `--crd imports`.
_FILE = "__pycache__/k8scdk-import.cache"
_OUR_PACKAGES = ("k8scdk", "k8scdk_codegen", "k8scdk_templates")


def digest(parts: Iterable[bytes]) -> str:
    """Return a digest that depends on each part and on where it ends."""
    return binary_digest(parts).hex()


@cache
def _generator_digest() -> str:
    """Tell this generator from any other. An install from git changes without a new version number."""
    from importlib.metadata import version  # Slow to import, and `--help` does not need it.

    specs = filter(None, map(importlib.util.find_spec, _OUR_PACKAGES))
    files = sorted(file for spec in specs for file in Path(str(spec.origin)).parent.rglob("*.*"))
    ours = (file.read_bytes() for file in files if "__pycache__" not in file.parts and file.is_file())
    return digest([version("datamodel-code-generator").encode(), *ours])


class Cache:
    """Values by name. Each holds only while the input that it came from has the same digest."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._entries: dict[str, Json] = {}
        with suppress(OSError, ValueError):
            seal, _, text = (folder / _FILE).read_bytes().partition(b"\n")
            # The seal fails for a damaged file, and for one that another version of the generator wrote.
            self._entries = json.loads(text) if seal == _seal(text) else {}

    def get(self, name: str, input_digest: str) -> Json:
        """Return what was stored for this input, or `None`."""
        known_digest, value = self._entries.get(name, (None, None))
        return value if known_digest == input_digest else None

    def put(self, name: str, input_digest: str, value: Json) -> None:
        self._entries[name] = [input_digest, value]

    def save(self) -> None:
        """Write the cache. A failure only makes the next import slower, so it is no error."""
        text = json.dumps(self._entries, sort_keys=True).encode()
        with suppress(K8sCdkError):
            write_files(self._folder, {_FILE: _seal(text) + b"\n" + text})


def _seal(text: bytes) -> bytes:
    return digest([_generator_digest().encode(), text]).encode()
