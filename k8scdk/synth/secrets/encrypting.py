"""`encryptSecrets`: a Secret's file in the form that Flux decrypts, keeping the bytes of what has not changed."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path

from k8scdk.base.ciphertext import is_ciphertext, mac_of
from k8scdk.base.data import Json, Manifest, dig, format_path, leaves, same
from k8scdk.base.identity import SECRET_FIELDS, object_id
from k8scdk.base.system.fetch import read_bytes
from k8scdk.base.yaml.reader import decode, read_documents
from k8scdk.errors import K8sCdkError, Place
from k8scdk.sops.program import NoKeyError, decrypt, encrypt, with_fields

_ONLY_VALUES = "--encrypted-regex=^(data|stringData)$"
_SAVED_COPY = re.compile(r'"(data|stringData)"\s*:\s*\{\s*"')
"""A Secret's values in JSON, as kubectl and other deployers save them in an annotation."""
_NEW_EACH_TIME = ("enc", "created_at", "lastmodified", "mac", "version")
"""The fields of the `sops` block that say nothing of who can decrypt, or of what is encrypted."""


def rules_file(project: str) -> str:
    """Return the .sops.yaml of a project, which may be in a folder above it."""
    files = (folder / ".sops.yaml" for folder in (Path(project), *Path(project).parents))
    if found := next(filter(Path.is_file, files), None):
        return str(found)
    raise K8sCdkError("encryptSecrets needs a .sops.yaml with a rule for the output folder; add one", Place(project))


def encrypted(text: str, path: str, rules: str, *, must_compare: bool) -> str:
    """Return what to write at a path for a Secret's text.

    Without the key, the file that is there cannot be compared. It is then replaced, or with `must_compare` an error.
    """
    secret = _value(text, path)
    fresh = _encrypted_anew(text, secret, path, rules)
    old = decode(read_bytes(path), path).replace("\r\n", "\n") if os.path.isfile(path) else ""
    try:
        if not (mac_of(stored := _value(old, path)) and _settings(stored) == _settings(_value(fresh, path))):
            return fresh
        plain = dig(decrypt(old, path), 0)
    except K8sCdkError as error:
        if must_compare and isinstance(error, NoKeyError):
            raise
        return fresh
    if plain.keys() <= secret.keys():
        changes = {name: value for name, value in secret.items() if not same(plain.get(name), value)}
        with suppress(K8sCdkError):  # sops can take a value from a pipe only since 3.11.
            return with_fields(old, changes) if changes else old
    return fresh


def _encrypted_anew(text: str, secret: Manifest, path: str, rules: str) -> str:
    """Follow the project's rule. One that does not say what to encrypt would take `kind` too, so add that."""
    for flags in ((), (_ONLY_VALUES,)):
        try:
            result = encrypt(text, path, rules, *flags)
        except K8sCdkError as error:
            if flags:
                break
            raise K8sCdkError(f"cannot encrypt this file by the rules of .sops.yaml: {error}", Place(path)) from None
        manifest = _value(result, path)
        values = (value for field in SECRET_FIELDS for _, value in leaves(manifest.get(field)))
        if object_id(manifest) == object_id(secret) and all(is_ciphertext(value) for value in values if value):
            _refuse_saved_copies(manifest, path)
            return result
    problem = "its rule in .sops.yaml must encrypt each value, and leave the kind and the name readable"
    raise K8sCdkError(f"{problem}; give the rule `encrypted_regex: ^(data|stringData)$`", Place(path))


def _refuse_saved_copies(manifest: Manifest, path: str) -> None:
    for steps, text in leaves(dig(manifest, "metadata", "annotations"), ("metadata", "annotations")):
        if _SAVED_COPY.search(str(text)):
            problem = f"{format_path(steps)} holds a copy of the Secret's values, which would not be encrypted"
            raise K8sCdkError(f"{problem}; remove that annotation", Place(path))


def _value(text: str, path: str) -> Json:
    return next((document.value for document in read_documents(text.encode(), path, quiet=True)), None)


def _settings(manifest: Manifest) -> dict[object, Json]:
    return {path: value for path, value in leaves(manifest["sops"]) if path[-1] not in _NEW_EACH_TIME}
