"""Values in the wrong place: decrypted text outside a Secret, and ciphertext that nothing will decrypt."""

from __future__ import annotations

import base64
from collections.abc import Iterator
from contextlib import suppress

from k8scdk.base.ciphertext import CIPHERTEXT, is_ciphertext
from k8scdk.base.data import FieldPath, Manifest, leaves
from k8scdk.base.decrypted import found_in
from k8scdk.base.identity import SECRET_FIELDS, has_secret_values, is_secret


def decrypted_outside_secrets(manifest: Manifest, construct_path: str) -> Iterator[tuple[FieldPath, str]]:
    """Yield each field that gives a decrypted value away, with what to say of it.

    The construct's path counts as one, since `ls` prints it and the inventory stores it.
    """
    searched = {key: value for key, value in manifest.items() if not (is_secret(manifest) and key in SECRET_FIELDS)}
    for path, value in [*leaves(searched), (("id",), construct_path)]:
        if origin := next((one for one in found_in(f"{path}\n{value}") if one.is_confined), None):
            problem = (
                f"holds the value of {origin.key} from {origin.file}, where more people can read it than in a Secret"
            )
            yield path, f"{problem}; refer to a Secret, or pass allow_outside_secrets=[{origin.key!r}] to Sops"


def stray_ciphertext(manifest: Manifest) -> Iterator[tuple[FieldPath, str]]:
    """Yield each value that SOPS encrypted, in a manifest that lacks the means to decrypt it."""
    for path, value in leaves(manifest) if "sops" not in manifest else ():
        if is_secret(manifest) and path[0] == "data":
            with suppress(ValueError):
                value = base64.b64decode(str(value)).decode()
        # A whole encrypted file may be meant for the pod to decrypt, but then it needs no Secret.
        is_file = is_secret(manifest) and path[0] in SECRET_FIELDS and CIPHERTEXT.search(str(value))
        if is_ciphertext(value) or is_file:
            yield path, "is still encrypted by SOPS, and would be deployed so; read its file with Sops(path)"


def listed_secrets(manifest: Manifest) -> Iterator[tuple[FieldPath, str]]:
    """Yield each Secret inside a list of objects, where neither the guard for git nor the encryption would see it."""
    items = manifest.get("items")
    for index, item in enumerate(items if isinstance(items, list) else ()):
        if isinstance(item, dict) and has_secret_values(item):
            yield ("items", index), "is a Secret, which is protected only as an object of its own; make it one"
