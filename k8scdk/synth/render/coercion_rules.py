"""What coercion needs from one schema, worked out once."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from k8scdk.kube.schema.model import Definitions, Schema
from k8scdk.kube.schema.required import required_fields
from k8scdk.kube.schema.spellings import key_spellings

_PYTHON_TYPES: dict[str, type] = {"string": str, "integer": int, "number": int, "boolean": bool}


class CoercionRules:
    """How to coerce values for one schema."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.types = schema.types
        """Empty where any value will do."""
        self.plain = {_PYTHON_TYPES[name] for name in self.types or _PYTHON_TYPES if name in _PYTHON_TYPES}
        """The Python types that are written as they are. A float never is, since it may be NaN or whole."""
        self.takes_object = not self.types or "object" in self.types
        self.takes_list = not self.types or "array" in self.types

    @cached_property
    def fields(self) -> Mapping[str, CoercionRules]:
        return {name: rules_for(child) for name, child in self.schema.properties.items()}

    @cached_property
    def required(self) -> frozenset[str]:
        return frozenset(required_fields(self.schema))

    @cached_property
    def items(self) -> CoercionRules:
        return rules_for(self.schema.items)

    @cached_property
    def others(self) -> CoercionRules | None:
        """For keys that are not fields. A struct has none; a map or an open object keeps its keys as given."""
        schema = self.schema
        is_struct = schema.properties and not schema.open and not schema.additional
        return None if is_struct else rules_for(schema.additional)

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        return key_spellings(self.schema.properties)

    def respelled(self, value: dict[str, Any]) -> dict[str, Any]:
        """Return a dict that stands for a struct under wire names. A key that is given twice is left for coercion."""
        if self.others or value.keys() <= self.fields.keys():
            return value
        result = {self.spellings.get(key, key): item for key, item in value.items()}
        return result if len(result) == len(value) else value


ANYTHING = CoercionRules(Schema({}, Definitions({})))


def rules_for(schema: Schema | None) -> CoercionRules:
    """Return the rules for a schema. Without one, anything goes."""
    if schema is None:
        return ANYTHING
    rules: CoercionRules = schema.memo.get(CoercionRules) or schema.memo.setdefault(
        CoercionRules, CoercionRules(schema)
    )
    return rules
