"""The simple paths by which a CRD names a field: `.spec.size` or `.labels['a.b/c']`."""

from __future__ import annotations

import re

from k8scdk.kube.schema.model import Schema

_STEP = re.compile(r"\.([^.\[\]]+)|\['((?:[^'\\]|\\[abfnrtv'\\])*)'\]")
_ESCAPES = dict(zip("abfnrtv'\\", "\a\b\f\n\r\t\v'\\", strict=True))


def follow(text: str, schema: Schema) -> tuple[tuple[str, ...], Schema] | None:
    """Return a path's steps and the schema that they lead to, or `None` if it names no declared field."""
    steps, position = [], 0
    while position < len(text):
        step = _STEP.match(text, position)
        if step is None:
            return None
        name = step[1] or re.sub(r"\\(.)", lambda escape: _ESCAPES[escape[1]], step[2])
        # The apiVersion, kind and metadata that every object has count only where they are written out.
        declared = schema.raw.get("properties")
        keywords = (
            declared.get(name) if declared and isinstance(declared, dict) else schema.raw.get("additionalProperties")
        )
        if not isinstance(keywords, dict | bool):
            return None
        schema, position = schema.child(keywords), step.end()
        steps.append(name)
    return tuple(steps), schema
