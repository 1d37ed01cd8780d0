"""What every export shares: a `definitions` section, and the way to name a kind."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator

from k8scdk.base.data import Json, Manifest
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.kinds import Kind, KindFacts
from k8scdk.kube.schema.model import REF_PREFIX, Schema

BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
SIZES = ("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")


class Section:
    """Named schemas. Each is built after the one that refers to it, so cycles and long chains need no recursion."""

    def __init__(self) -> None:
        self._names: dict[Hashable, str] = {}
        self._built: dict[str, Manifest] = {}
        self._waiting: list[tuple[str, Callable[[], Manifest]]] = []

    def refer(self, key: Hashable, name: str, build: Callable[[], Manifest]) -> Manifest:
        """Return a `$ref` to the definition for `key`. Two sources may use one name, so a later one gets a number."""
        if key not in self._names:
            # In a `$ref`, other characters would need escapes that not every reader undoes.
            stem = "".join(char if char.isascii() and (char.isalnum() or char in "._-") else "_" for char in name)
            name, count = stem, 1
            while name in self._built:
                count += 1
                name = f"{stem}-{count}"
            self._names[key] = name
            self._built[name] = {}
            self._waiting.append((name, build))
        return {"$ref": REF_PREFIX + self._names[key]}

    def finished(self) -> dict[str, Manifest]:
        """Build what has been referred to, and return it all by name."""
        while self._waiting:
            name, build = self._waiting.pop()
            self._built[name] = build()
        return dict(sorted(self._built.items()))


def kinds_of(schemas: Schemas) -> Iterator[Kind]:
    """Yield every known kind, in an order that does not depend on the sources'."""
    for facts in sorted(schemas, key=lambda facts: (not facts.builtin, facts.api_version, facts.kind)):
        if kind := schemas.find(facts.api_version, facts.kind):
            yield kind


def gvk_of(facts: KindFacts) -> dict[str, str]:
    return {"group": facts.group, "version": facts.version, "kind": facts.kind}


def has_defaults(schema: Schema) -> bool:
    """Tell whether the server may add fields to an object before it checks it."""
    return any(field.default is not None for field in schema.properties.values())


def carried(schema: Schema, *keywords: str) -> dict[str, Json]:
    """Return the given keywords that a schema has, except a `minProperties` that defaults may satisfy."""
    kept = {keyword: schema.raw[keyword] for keyword in keywords if keyword in schema.raw}
    if "minProperties" in kept and has_defaults(schema):
        del kept["minProperties"]
    return kept
