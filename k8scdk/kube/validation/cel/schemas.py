"""What a rule sees of a schema and of a value."""

from __future__ import annotations

import base64
from typing import Any

from k8scdk.base.data import Json
from k8scdk.kube.schema.merging.keys import declared_key
from k8scdk.kube.schema.model import Schema, keyword
from k8scdk.kube.validation.cel.library.times import parse_timestamp
from k8scdk.kube.validation.cel.types import STRING, Type
from k8scdk.kube.validation.cel.values import (
    DurationValue,
    EvaluationError,
    ListValue,
    ObjectValue,
    UnorderedList,
    parsed_or_raise,
)
from k8scdk.kube.validation.formats import parse_spoken_duration

REQUEST_BYTES = 3 * 2**20
"""The server's bound on a request, and so on any value whose schema gives none."""

_TEXT = Type("string", size=REQUEST_BYTES - 2)
_SCALARS = {
    "boolean": Type("bool", least_bytes=4),
    "integer": Type("int", least_bytes=1),
    "number": Type("double", least_bytes=1),
}
_FORMATTED = {
    "duration": Type("duration", size=32, least_bytes=3),
    "date": Type("timestamp", size=12, least_bytes=12),
    "date-time": Type("timestamp", size=32, least_bytes=21),
}


def type_for(schema: Schema) -> Type | None:
    """Return the type of a schema's values, or `None` if they are hidden from rules because it has none."""
    if Type not in schema.memo:
        # A schema from an OpenAPI document may contain itself.
        schema.memo[Type] = Type("dyn")
        schema.memo[Type] = _type(schema)
    found: Type | None = schema.memo[Type]
    return found


def _bound(schema: Schema, name: str, otherwise: int, factor: int = 1) -> int:
    stated = keyword(schema.raw, name, int)
    return otherwise if stated is None else max(stated, 0) * factor


def _type(schema: Schema) -> Type | None:
    if schema.int_or_string or schema.quantity:
        return Type("dyn", size=_bound(schema, "maxLength", _TEXT.size, 4), least_bytes=1)
    if schema.type == "string":
        return _string(schema)
    if schema.type == "array":
        item = type_for(schema.items) if schema.items else None
        return item and Type("list", (item,), size=_bound(schema, "maxItems", _TEXT.size // (item.least_bytes + 1)))
    if schema.type != "object":
        return _SCALARS.get(schema.type or "")
    if schema.additional and _is_map(schema):
        item = type_for(schema.additional)
        most = _bound(schema, "maxProperties", _TEXT.size // (item.least_bytes + 6)) if item else 0
        return item and Type("map", (STRING, item), size=most)
    return _object(schema)


def _is_map(schema: Schema) -> bool:
    return isinstance(schema.raw.get("additionalProperties"), dict)


def _string(schema: Schema) -> Type:
    if schema.format == "byte":
        return Type("bytes", size=_bound(schema, "maxLength", _TEXT.size))
    listed = [len(one.encode(errors="replace")) for one in schema.enum or () if isinstance(one, str)]
    # A character may take four bytes.
    size = _bound(schema, "maxLength", max(listed, default=0) if schema.enum else _TEXT.size, 4)
    return _FORMATTED.get(schema.format or "") or Type("string", size=size)


def _object(schema: Schema) -> Type:
    fields = {name: found for name, child in _properties(schema).items() if (found := type_for(child))}
    needed = (name for name in schema.required if name in fields and schema.properties[name].default is None)
    least = 2 + sum(len(name) + fields[name].least_bytes + 4 for name in needed)
    return Type("object", origin=schema, fields=fields, least_bytes=least)


def _properties(schema: Schema) -> dict[str, Schema]:
    """Return an object's fields. Of a resource's metadata a rule sees the names, or all that is declared with them."""
    if "cel fields" not in schema.memo:
        fields = dict(schema.properties)
        if schema.is_resource:
            text, declared = {"type": "string"}, schema.declared_metadata
            if (
                declared
                and {"name", "generateName"} <= {*declared.properties}
                and {"apiVersion", "kind"} <= {*schema.raw["properties"]}
            ):
                fields["metadata"] = declared
            else:
                names = {"type": "object", "properties": {"name": text, "generateName": text}}
                fields |= {
                    "metadata": schema.child(names),
                    "kind": schema.child(text),
                    "apiVersion": schema.child(text),
                }
        schema.memo["cel fields"] = fields
    found: dict[str, Schema] = schema.memo["cel fields"]
    return found


def value_for(value: Json, schema: Schema | None) -> Any:
    """Return a valid JSON value as CEL's. One that cannot be read is an error, raised if a rule selects it."""
    if isinstance(value, dict):
        if schema is None or _is_map(schema):
            return {name: value_for(item, schema and schema.additional) for name, item in value.items()}
        fields = _properties(schema)
        return ObjectValue(
            {name: value_for(item, fields.get(name)) for name, item in value.items() if item is not None}
        )
    if schema is None or value is None:
        return value
    if isinstance(value, list):
        items = [value_for(item, schema.items) for item in value]
        list_key = declared_key(schema)
        return UnorderedList(items, list_key) if list_key else ListValue(items)
    if isinstance(value, str):
        return _formatted(value, schema.format) if schema.format and schema.type == "string" else value
    if isinstance(value, float) and "integer" in schema.types:
        return EvaluationError("an integer is written with a decimal point")
    return float(value) if schema.type == "number" and abs(value) < 2**1023 else value


def _formatted(text: str, name: str) -> Any:
    try:
        if name == "duration":
            return DurationValue(parsed_or_raise(parse_spoken_duration(text), "a duration"))
        if name in ("date", "date-time"):
            return parse_timestamp(f"{text}T00:00:00Z" if name == "date" else text)
        # The format is checked as standard base64, and then read with the alphabet for URLs.
        return (
            base64.b64decode(parsed_or_raise(None if {*text} & {*"+/"} else text, "base64 for URLs"))
            if name == "byte"
            else text
        )
    except EvaluationError as error:
        return error
    except ValueError:
        return EvaluationError("the value is not base64")
