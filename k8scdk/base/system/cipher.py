"""Keeping bytes unreadable while they are on the disk."""

from __future__ import annotations

import hashlib
import os

_NONCE_BYTES = 16


def encrypted(data: bytes, key: bytes) -> bytes:
    """Return what only `decrypted` with the same key can read. It does not show a later change."""
    nonce = os.urandom(_NONCE_BYTES)
    return nonce + _with_key_stream(data, key + nonce)


def decrypted(data: bytes, key: bytes) -> bytes:
    """Undo `encrypted`."""
    return _with_key_stream(data[_NONCE_BYTES:], key + data[:_NONCE_BYTES])


def _with_key_stream(data: bytes, seed: bytes) -> bytes:
    """The standard library has no cipher, so SHAKE-256 gives the key stream."""
    stream = hashlib.shake_256(seed).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
