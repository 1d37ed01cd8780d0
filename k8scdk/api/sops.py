"""The values in a file that SOPS has encrypted."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from k8scdk.api.input_paths import find_path
from k8scdk.base.ciphertext import is_ciphertext, is_stand_in, plain_length, with_stand_ins
from k8scdk.base.data import FieldPath, Json, dig, leaves
from k8scdk.base.decrypted import MISSING_KEYS, SHORTEST_SECRET, Decrypted, remember
from k8scdk.base.places import caller
from k8scdk.base.system.fetch import read_bytes
from k8scdk.base.system.programs import as_word, as_words
from k8scdk.base.yaml.reader import decode, read_documents
from k8scdk.errors import K8sCdkError, Place, did_you_mean, short_path, some_of, warn
from k8scdk.sops.program import NoKeyError, decrypt
from k8scdk.synth.host import current_host


class _UnknownKeyError(K8sCdkError, KeyError):
    """`get` and `in` catch it, as they do a `KeyError`."""


class _Values(Mapping[str, Any]):
    """One map of a decrypted file. It prints only its keys."""

    def __init__(self, values: dict[str, Json], title: str) -> None:
        self._values, self._title = values, title

    def __getitem__(self, key: str) -> Any:
        if key not in self._values:
            hint = did_you_mean(str(key), self._values, f"it has {some_of(self._values) or 'none'}")
            raise _UnknownKeyError(f"{self._title} has no key {key!r}; {hint}", caller())
        return _read_only(self._values[key], f"{self._title}[{key!r}]")

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"<{self._title} with the keys {some_of(self._values)}>"

    def __format__(self, spec: str) -> str:
        raise K8sCdkError(f"{self._title} is a map, not text; choose one of {some_of(self._values)}", caller())


def _read_only(value: Json, title: str) -> Any:
    if isinstance(value, dict):
        return _Values(value, title)
    if isinstance(value, list):
        return tuple(_read_only(item, f"{title}[{index}]") for index, item in enumerate(value))
    return _as_text(value)


def _as_text(value: Json) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


class Sops(_Values):
    """The values of an encrypted YAML, JSON or dotenv file, as a read-only mapping. `sops` decrypts it at once.

    Each value is a plain string. Synth fails if one of eight or more characters, or its base64, ends up outside a
    Secret. Without the key, `validate`, `ls`, `graph`, `blame` and `Testing` go on with stand-ins, and all else fails.

    Args:
        path: The file. A relative path is looked for in the working directory, then in the project's folder, then
            beside the file that names it.
        allow_outside_secrets: The keys whose values may stand in any object, such as `["db.user", "hosts.*"]`. Plans
            still hide them. By default, none.
    """

    def __init__(self, path: str | os.PathLike[str], *, allow_outside_secrets: Sequence[str] | None = None) -> None:
        here = caller()
        try:
            name = find_path(as_word("path", path), None)
            allowed = as_words("allow_outside_secrets", allow_outside_secrets, "['db.user']")
            text = decode(read_bytes(name), name).replace("\r\n", "\n")
            input_type, encrypted = _parsed(text, name)
            secrets = {steps: value for steps, value in leaves(encrypted) if is_ciphertext(value)}
            free = _matching(allowed, [*secrets])
            values = _decrypted(text, name, input_type, here) or with_stand_ins(encrypted)
        except K8sCdkError as error:
            raise K8sCdkError(str(error), here) from None
        for steps, ciphertext in secrets.items():
            value = _as_text(dig(values, *steps))
            if plain_length(ciphertext) >= SHORTEST_SECRET or not is_stand_in(value):
                remember(value, Decrypted(short_path(name), _dotted(steps), steps not in free))
        super().__init__(values, short_path(name))


def _parsed(text: str, name: str) -> tuple[str, dict[str, Json]]:
    """Return a file's format, as sops calls it, and its values as they are written. Its name may end in anything."""
    if "\nsops_mac=" in text:
        pairs = (line.partition("=") for line in text.splitlines() if line and not line.startswith(("#", "sops_")))
        return "dotenv", {key: value for key, _, value in pairs}
    documents = [document.value for document in read_documents(text.encode(), name, quiet=True, keeps_keys=True)]
    if not dig(documents, 0, "sops", "mac"):
        raise K8sCdkError("sops has not encrypted this file; run `sops encrypt --in-place` on it", Place(name))
    if documents[1:]:
        raise K8sCdkError("this file has several documents; for manifests, use Include", Place(name))
    return "json" if text.lstrip().startswith("{") else "yaml", {
        key: _without_comments(value) for key, value in documents[0].items() if key != "sops"
    }


def _without_comments(value: Json) -> Json:
    """sops stores a comment in a list as one more item, which the decrypted list does not have."""
    if isinstance(value, list):
        return [_without_comments(one) for one in value if not (is_ciphertext(one) and one.endswith("type:comment]"))]
    return {key: _without_comments(item) for key, item in value.items()} if isinstance(value, dict) else value


def _decrypted(text: str, name: str, input_type: str, here: Place) -> Json:
    """Return a file's values, or `None` if stand-ins will do."""
    try:
        return dig(decrypt(text, name, input_type), 0)
    except NoKeyError as error:
        # Outside a command, a test may be yet to make its app. Any other app fails at synth.
        if current_host().has_command and not current_host().request.only_reads:
            raise
        MISSING_KEYS.append(K8sCdkError(str(error), here))
        warn(f"{short_path(name)} cannot be decrypted here, so its values are stand-ins and are not checked", here)
        return None


def _dotted(steps: FieldPath) -> str:
    return ".".join(map(str, steps))


def _matching(patterns: Sequence[str], paths: Sequence[FieldPath]) -> set[FieldPath]:
    """Return the values that some patterns name. A key stands for all that is under it."""
    matching = set()
    for pattern in patterns:
        found = {steps for steps in paths if any(fnmatchcase(_dotted(steps), pattern + end) for end in ("", ".*"))}
        if not found:
            hint = did_you_mean(pattern, map(_dotted, paths), "write a key's path with dots, such as 'db.user'")
            raise K8sCdkError(f"allow_outside_secrets has {pattern!r}, which is no encrypted key; {hint}")
        matching |= found
    return matching
