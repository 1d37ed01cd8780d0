"""Running `sops`. Plain text passes only through pipes."""

from __future__ import annotations

import json
import os
import re
import tempfile
from collections.abc import Mapping

from k8scdk.base.data import Json
from k8scdk.base.system.fetch import read_bytes
from k8scdk.base.system.programs import ProgramNotFoundError, capture_program, run_program
from k8scdk.base.yaml.reader import read_documents
from k8scdk.errors import K8sCdkError, Place

_INSTALL_HINT = "install sops 3.10 or later (https://getsops.io) and put it on PATH"
_SOPS_BLOCK = re.compile(r"^sops:", re.MULTILINE)
"""Each document of an encrypted YAML file has one."""
_NO_KEY, _MAC_MISMATCH = 128, 51
"""Exit statuses of sops."""


class NoKeyError(K8sCdkError):
    """A file that may be sound, but that this machine cannot decrypt: it lacks the key, or sops itself."""


def decrypt(text: str, name: str, input_type: str = "yaml") -> list[Json]:
    """Return the documents of an encrypted file. `name` is the file in messages."""
    # The YAML that sops writes loses a text of several lines that starts with a tab, but JSON holds only one document.
    output_type = "yaml" if len(_SOPS_BLOCK.findall(text)) > 1 else "json"
    command = ["sops", "decrypt", f"--input-type={input_type}", f"--output-type={output_type}"]
    try:
        done = capture_program(command, stdin=text.encode(), install_hint=_INSTALL_HINT)
    except ProgramNotFoundError as error:
        raise NoKeyError(error.message, Place(name)) from None
    # What sops says of a damaged file is left out: it may quote a value, or a hash against which to test guesses.
    if done.status == _NO_KEY:
        advice = "set SOPS_AGE_KEY_FILE, or log in to the key service; `sops decrypt` lists the keys that it tried"
        raise NoKeyError(f"none of the keys at hand decrypts this file; {advice}", Place(name))
    if done.status:
        problem = "was changed without sops, so its MAC is wrong" if done.status == _MAC_MISMATCH else "is damaged"
        advice = "restore it from git, and change it only with `sops edit`; k8scdk needs sops 3.10 or later"
        raise K8sCdkError(f"this encrypted file {problem}; {advice}", Place(name))
    values = [document.value for document in read_documents(done.stdout, name, quiet=True)]
    return list(map(_with_merges, values)) if input_type == "yaml" else values


def _with_merges(value: Json) -> Json:
    """Carry out YAML's `<<`, which sops passes on to JSON as an ordinary key."""
    if isinstance(value, list):
        return list(map(_with_merges, value))
    if not isinstance(value, dict):
        return value
    result: dict[str, Json] = {}
    for key, item in ((key, _with_merges(item)) for key, item in value.items()):
        sources = item if isinstance(item, list) else [item]
        is_merge = key == "<<" and all(isinstance(source, dict) for source in sources)
        for entries in reversed(sources) if is_merge else [{key: item}]:
            result |= entries
    return result


def encrypt(text: str, path: str, rules: str, *flags: str) -> str:
    """Return YAML as the rules in a .sops.yaml encrypt it for a path."""
    command = ["sops", f"--config={rules}", "encrypt", f"--filename-override={path}", *flags]
    command += ["--input-type=yaml", "--output-type=yaml"]
    return run_program(command, stdin=text.encode(), install_hint=_INSTALL_HINT, quiet=True).decode()


def with_fields(encrypted: str, fields: Mapping[str, Json]) -> str:
    """Return an encrypted document with some top-level fields set. sops keeps the bytes of the values that stay."""
    with tempfile.TemporaryDirectory(prefix="k8scdk.") as folder:
        with open(path := os.path.join(folder, "encrypted.yaml"), "wb") as file:
            file.write(encrypted.encode())
        for name, value in fields.items():
            command = ["sops", "set", "--value-stdin", path, json.dumps([name])]
            run_program(command, stdin=json.dumps(value).encode(), install_hint=_INSTALL_HINT, quiet=True)
        return read_bytes(path).decode()
