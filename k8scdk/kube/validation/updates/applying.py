"""What server-side apply makes of a stored object, when one manager applies first one manifest and then another."""

from __future__ import annotations

import contextlib
import json

from k8scdk.base.annotations import LAST_APPLIED
from k8scdk.base.data import Json, Manifest, dig
from k8scdk.kube.schema.merging.keys import declared_key
from k8scdk.kube.schema.model import Schema


def is_live(manifest: Manifest) -> bool:
    """Tell whether an object was read from a cluster, and so holds what the server and controllers have added."""
    return bool(dig(manifest, "metadata", "resourceVersion") or dig(manifest, "metadata", "uid"))


def written_part(previous: Manifest) -> Manifest:
    """Return what the user wrote of an earlier object. For a live one that does not say, nothing is assumed."""
    if not is_live(previous):
        return previous
    with contextlib.suppress(TypeError, ValueError):
        if isinstance(applied := json.loads(dig(previous, "metadata", "annotations", LAST_APPLIED)), dict):
            return applied
    return {}


def is_granular(schema: Schema | None) -> bool:
    """Tell whether a map's keys are applied one by one."""
    return schema is None or schema.raw.get("x-kubernetes-map-type") != "atomic"


def applied(stored: Json, old: Json, new: Json, schema: Schema | None) -> Json:
    """Return `stored` with `new` applied. What `old` wrote and `new` omits goes; what the server filled in stays."""
    if isinstance(stored, dict) and isinstance(new, dict) and is_granular(schema):
        kept = {key: value for key, value in stored.items() if dig(old, key) is None and key not in new}
        return kept | {
            key: applied(stored.get(key), dig(old, key), value, schema and schema.step(key))
            for key, value in new.items()
        }
    list_key = declared_key(schema) if schema and isinstance(stored, list) and isinstance(new, list) else None
    if schema is None or list_key is None:
        return new
    held = {list_key.of(item): item for item in stored}
    written = {list_key.of(item): item for item in old} if isinstance(old, list) else {}
    keys = list(map(list_key.of, new))
    items = [applied(held.get(key), written.get(key), item, schema.items) for key, item in zip(keys, new, strict=True)]
    addressed = {*written, *keys}
    return items + [item for key, item in held.items() if key not in addressed]
