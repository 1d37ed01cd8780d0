"""A Secret's `stringData`, which the server stores as `data`."""

from __future__ import annotations

import base64

from k8scdk.base.data import Manifest


def without_string_data(manifest: Manifest) -> Manifest:
    """Return a Secret with its `stringData` merged into `data`. Any other object, or a malformed one, is left alone."""
    texts = _string_data(manifest)
    if not texts:
        return manifest
    encoded = {key: base64.b64encode(text.encode(errors="replace")).decode() for key, text in texts.items()}
    rest = {key: value for key, value in manifest.items() if key != "stringData"}
    return rest | {"data": (manifest.get("data") or {}) | encoded}


def aligned(old: Manifest, new: Manifest) -> tuple[Manifest, Manifest]:
    """Return two versions of a Secret with each key in the same field, so that a key that only moved is no change."""
    before, after = _string_data(old), _string_data(new)
    if not (before or after) or before is None or after is None:
        return old, new
    stored = without_string_data(new).get("data") or {}
    text_keys = after.keys() | (before.keys() - stored.keys())
    return _split(old, text_keys), _split(new, text_keys)


def _split(secret: Manifest, text_keys: set[str]) -> Manifest:
    """Put some keys under `stringData`. Their values stay encoded, since they are only compared."""
    folded = without_string_data(secret)
    data = folded.get("data") or {}
    return folded | {
        "data": {key: value for key, value in data.items() if key not in text_keys},
        "stringData": {key: value for key, value in data.items() if key in text_keys},
    }


def _string_data(manifest: Manifest) -> dict[str, str] | None:
    """Return the `stringData` of a well-formed Secret, and `None` for anything else."""
    if (manifest.get("apiVersion"), manifest.get("kind")) != ("v1", "Secret"):
        return None
    texts, data = manifest.get("stringData") or {}, manifest.get("data") or {}
    is_sound = isinstance(texts, dict) and isinstance(data, dict) and all(type(one) is str for one in texts.values())
    return texts if is_sound else None
