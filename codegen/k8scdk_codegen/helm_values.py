"""Classes for a chart's values.schema.json. That is any JSON Schema, so it is first cut down to what Kubernetes uses.

Helm checks the values itself. What cannot be read here therefore takes any value, and is no error.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

import jsonpointer

from k8scdk.base.data import Json
from k8scdk.kube.schema.model import REF_PREFIX, Definitions, Schema
from k8scdk.kube.schema.read.keywords import OPEN, TYPES
from k8scdk_codegen.claims import NameClaim, grant_names
from k8scdk_codegen.reading import Position, ShapeReader, description_of
from k8scdk_codegen.shapes import Module
from k8scdk_codegen.vocabulary import IMPORTS


class _Simplifier:
    def __init__(self, document: Json) -> None:
        self._document = document
        self._pointers: list[str] = []

    def definitions(self) -> Definitions:
        """Return the schemas that `$ref`s point to, named by their pointers."""
        # Simplifying one may add more pointers, and the loop takes those too.
        return Definitions({pointer: self.simplify(self._at(pointer)) for pointer in self._pointers})

    def simplify(self, schema: Json) -> dict[str, Any]:
        """Return the keywords that decide a type. `required` is not one: the chart's defaults may satisfy it."""
        if not isinstance(schema, dict):
            return {}
        result = {"description": schema["description"]} if "description" in schema else {}
        if "$ref" in schema:
            return result | self._reference(schema)
        listed = [schema["const"]] if "const" in schema else schema.get("enum")
        if isinstance(listed, list):
            result["enum"] = listed
        stated = schema.get("type")
        types = [name for name in TYPES if name in (stated if isinstance(stated, list) else [stated])]
        if len(types) > 1:
            return result | {"anyOf": [self._typed(schema, name) for name in types]}
        for keyword in ("allOf", "anyOf", "oneOf"):
            if isinstance(schema.get(keyword), list):
                result[keyword] = [self.simplify(one) for one in schema[keyword] if one != {"type": "null"}]
        return result | self._typed(schema, types[0] if types else None)

    def _typed(self, schema: dict[str, Any], name: str | None) -> dict[str, Any]:
        result: dict[str, Any] = {"type": name} if name else {}
        if name == "array":
            result["items"] = self.simplify(schema.get("items"))
        elif name in ("object", None) and isinstance(schema.get("properties"), dict):
            result["properties"] = {key: self.simplify(one) for key, one in schema["properties"].items()}
            result[OPEN] = True
        elif name in ("object", None) and isinstance(schema.get("additionalProperties"), dict):
            result["additionalProperties"] = self.simplify(schema["additionalProperties"])
        return result

    def _at(self, pointer: str) -> Json:
        try:
            return jsonpointer.resolve_pointer(self._document, pointer)
        except (jsonpointer.JsonPointerException, TypeError):
            return None

    def _reference(self, schema: Json) -> dict[str, Any]:
        """Follow `$ref`s within the document, never to a file or URL."""
        seen: set[str] = set()
        while isinstance(schema, dict) and "$ref" in schema:
            address, mark, fragment = str(schema["$ref"]).partition("#")
            pointer = unquote(fragment)
            if address or not mark or pointer in seen:
                return {}
            seen.add(pointer)
            schema = self._at(pointer)
        if pointer not in self._pointers:
            self._pointers.append(pointer)
        return {"$ref": REF_PREFIX + pointer}


def plan_values(chart_class: str, document: Json, dependencies: Iterable[str]) -> tuple[Module, str | None]:
    """Return the classes for a chart's values, and the name of the outermost if the chart has a schema."""
    if not isinstance(document, dict):
        return Module(), None
    simplifier = _Simplifier(document)
    keywords = simplifier.simplify(document)
    subcharts = {name: {"type": "object"} for name in ("global", *dependencies)}
    own = {"properties": subcharts, OPEN: True}
    # The chart's own declarations come first, and so win.
    schema = Schema({"allOf": [keywords, own]}, simplifier.definitions())
    reader = ShapeReader({})
    values = reader.new_shape()
    reader.claims.append(NameClaim(f"{chart_class}Values", values, -1, description_of(schema.all_of[0])))
    values.fields = reader.fields(schema, Position((chart_class,)))
    reader.finish()
    aliases = grant_names(reader.claims, [*IMPORTS, chart_class])
    return Module(tuple(reader.shapes), aliases), values.name
