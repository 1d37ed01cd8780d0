"""The schema of one value, as a read-only view of OpenAPI keywords. Children are built when first asked for."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from k8scdk.base.data import Json
from k8scdk.errors import K8sCdkError

OBJECT_META = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
INT_OR_STRING = "io.k8s.apimachinery.pkg.util.intstr.IntOrString"
QUANTITY = "io.k8s.apimachinery.pkg.api.resource.Quantity"
REF_PREFIX = "#/definitions/"
_NESTING = frozenset(("properties", "additionalProperties", "items", "allOf", "anyOf", "oneOf", "not"))

Keywords = Mapping[str, Any]


def keyword(raw: Keywords, name: str, *types: type) -> Any:
    """Return a keyword's value, or `None` if it is absent or, in a malformed schema, of none of the types."""
    value = raw.get(name)
    return value if type(value) in types else None


class Definitions:
    """Named schemas that `$ref`s point to. A name that is missing here is looked up in `fallback`."""

    def __init__(self, raw: Mapping[str, Keywords], fallback: Definitions | None = None) -> None:
        self.raw = raw
        self.fallback = fallback
        self._built: dict[str, Schema | None] = {}

    def __getstate__(self) -> dict[str, object]:
        """Leave the cache of built schemas out of a pickle."""
        return vars(self) | {"_built": {}}

    def __contains__(self, name: str) -> bool:
        return name in self.raw or (self.fallback is not None and name in self.fallback)

    def __getitem__(self, name: str) -> Schema:
        if name not in self.raw:
            if self.fallback is None:
                raise K8sCdkError(f"a schema refers to {name!r}, which nothing defines; add it to the definitions")
            return self.fallback[name]
        if name not in self._built:
            self._built[name] = None
            try:
                self._built[name] = Schema(self.raw[name], self, name=name)
            except BaseException:
                del self._built[name]
                raise
        schema = self._built[name]
        if schema is None:
            raise K8sCdkError(f"the definition {name!r} is only a $ref that leads back to itself; give it a type")
        return schema


class Schema:
    """What a value may be.

    `raw` holds every keyword, those behind a `$ref` included. `name` is the definition that the schema is or refers to.
    """

    def __init__(self, raw: Keywords, definitions: Definitions, *, name: str | None = None, root: bool = False) -> None:
        self._target: Schema | None = None
        if isinstance(raw.get("$ref"), str):
            self._target = definitions[raw["$ref"].removeprefix(REF_PREFIX)]
            # Schemas beside a `$ref` to a built-in type may refer to definitions that the built-in ones cannot see.
            if _NESTING.isdisjoint(raw):
                definitions = self._target.definitions
            raw = {**self._target.raw, **{key: value for key, value in raw.items() if key != "$ref"}}
            name = self._target.name
        self.raw: Keywords = raw
        self.definitions: Definitions = definitions
        self.name: str | None = name
        self.type: str | None = keyword(raw, "type", str)
        self.format: str | None = keyword(raw, "format", str)
        self.enum: list[Json] | None = keyword(raw, "enum", list) or None
        self.required: tuple[str, ...] = tuple(one for one in keyword(raw, "required", list) or () if type(one) is str)
        self.nullable = bool(raw.get("nullable"))
        self.default: Json = raw.get("default")
        self.int_or_string = bool(raw.get("x-kubernetes-int-or-string"))
        self.quantity = name == QUANTITY
        """A built-in quantity: a string or any number. In a CRD the same field is int-or-string."""
        self.types: tuple[str, ...] = (self.type,) if self.type else ()
        """The names of the JSON types that it takes, or none if it takes any."""
        if self.quantity or self.int_or_string:
            self.types = ("string", "number") if self.quantity else ("integer", "string")
        self.open = bool(raw.get("x-kubernetes-preserve-unknown-fields"))
        """Keys beyond `properties` are kept, whatever they hold."""
        self.is_resource = root or bool(raw.get("x-kubernetes-embedded-resource"))
        """A whole object, which has `apiVersion`, `kind` and `metadata` even where they are not declared."""
        self.memo: dict[object, Any] = {}
        """A cache for what other modules compute from this schema, each under its own key. It is freed with it."""

    def __getstate__(self) -> dict[str, object]:
        """Leave the caches out of a pickle: `memo` may hold closures, and children nest too deeply to pickle."""
        cached = {name for name, member in vars(Schema).items() if isinstance(member, cached_property)}
        return {name: value for name, value in vars(self).items() if name not in cached} | {"memo": {}}

    def __repr__(self) -> str:
        return f"<Schema {self.name or self.type or 'any'}>"

    @cached_property
    def properties(self) -> Mapping[str, Schema]:
        """The declared fields, by wire name."""
        if self._target and self._target.is_resource == self.is_resource:
            return self._target.properties
        declared = keyword(self.raw, "properties", dict) or {}
        if self.is_resource:
            text = {"type": "string"}
            declared = {"apiVersion": text, "kind": text, **declared, "metadata": {"$ref": REF_PREFIX + OBJECT_META}}
        return {name: self.child(keywords) for name, keywords in declared.items()}

    @cached_property
    def items(self) -> Schema | None:
        """The schema of a list's items."""
        keywords = self.raw.get("items")
        return self.child(keywords) if isinstance(keywords, dict) else None

    @cached_property
    def additional(self) -> Schema | None:
        """The schema of a map's values. `additionalProperties: true` gives one without keywords."""
        keywords = self.raw.get("additionalProperties")
        return None if keywords is None or keywords is False else self.child(keywords)

    @cached_property
    def all_of(self) -> tuple[Schema, ...]:
        return tuple(map(self.child, keyword(self.raw, "allOf", list) or ()))

    @cached_property
    def any_of(self) -> tuple[Schema, ...]:
        return tuple(map(self.child, keyword(self.raw, "anyOf", list) or ()))

    @cached_property
    def one_of(self) -> tuple[Schema, ...]:
        return tuple(map(self.child, keyword(self.raw, "oneOf", list) or ()))

    @cached_property
    def not_(self) -> Schema | None:
        return self.child(self.raw["not"]) if isinstance(self.raw.get("not"), dict) else None

    @cached_property
    def declared_metadata(self) -> Schema | None:
        """What a resource's own schema says of its `metadata`, which `properties` gives as ObjectMeta."""
        keywords = (keyword(self.raw, "properties", dict) or {}).get("metadata") if self.is_resource else None
        return self.child(keywords) if isinstance(keywords, dict) and "$ref" not in keywords else None

    @cached_property
    def written_properties(self) -> Mapping[str, Schema]:
        """The fields, with a resource's `metadata` as its own schema declares it, if at all."""
        if not self.is_resource:
            return self.properties
        return {**self.properties, "metadata": self.declared_metadata or self.child({})}

    def child(self, keywords: object) -> Schema:
        """Return the schema for keywords that are nested in this one."""
        return Schema(keywords if isinstance(keywords, dict) else {}, self.definitions)

    def step(self, key: str | int) -> Schema | None:
        """Return the schema of one field, map value or list item, or `None` if nothing is declared for it."""
        return self.items if isinstance(key, int) else self.properties.get(key) or self.additional
