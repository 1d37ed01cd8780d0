"""What can be seen of a document that SOPS has encrypted, without its key."""

from __future__ import annotations

import re
import zlib

from k8scdk.base.data import Json, dig

CIPHERTEXT_START = "ENC[AES256_GCM,"
CIPHERTEXT = re.compile(
    re.escape(CIPHERTEXT_START) + r"data:(?P<data>[^,]*),iv:(?P<iv>[^,]*),tag:[^,]*,type:(?P<type>\w+)\]"
)
_STAND_IN = "standin0"
"""How a stand-in for text begins. With what follows, it is a valid name, label and base64."""

_STAND_INS = {"int": 1, "float": 1.5, "bool": False}


def mac_of(manifest: Json) -> str:
    """Return the checksum that all the documents of an encrypted file share, or empty text for any other manifest.

    A SopsSecret goes to the cluster as it is, where its operator decrypts it.
    """
    mac = dig(manifest, "sops", "mac")
    return mac if isinstance(mac, str) and manifest.get("kind") != "SopsSecret" else ""


def is_ciphertext(value: Json) -> bool:
    return isinstance(value, str) and CIPHERTEXT.fullmatch(value) is not None


def plain_length(ciphertext: str) -> int:
    """Return the number of bytes of a value, which this cipher does not hide."""
    found = CIPHERTEXT.fullmatch(ciphertext)
    return len(found["data"].rstrip("=")) * 3 // 4 if found else len(ciphertext)


def is_stand_in(text: str) -> bool:
    """Tell whether a text is a stand-in, as it is or in base64."""
    return text.startswith((_STAND_IN, "c3RhbmRpbj"))


def with_stand_ins(value: Json) -> Json:
    """Return a copy with a value of the same type in place of each encrypted one."""
    if isinstance(value, dict):
        return {key: with_stand_ins(item) for key, item in value.items()}
    if isinstance(value, list):
        return [with_stand_ins(item) for item in value]
    if not (isinstance(value, str) and (found := CIPHERTEXT.fullmatch(value))):
        return value
    return _STAND_INS.get(found["type"], f"{_STAND_IN}{zlib.crc32(found['iv'].encode()):08x}")
