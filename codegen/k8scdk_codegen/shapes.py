"""What a generated module declares: the records that pass from reading schemas to rendering."""

from __future__ import annotations

import functools
from typing import Any, TypeAlias

import attrs

from k8scdk.kube.schema.kinds import KindFacts
from k8scdk.kube.schema.model import REF_PREFIX
from k8scdk_codegen.vocabulary import BINDINGS

Type: TypeAlias = dict[str, Any]
"""A field's type in the little JSON Schema that datamodel-code-generator is given.

It has only `type`, `enum`, `items`, `additionalProperties`, `anyOf`, `$ref`s to shapes, and `customTypePath`s that we
make. Of a schema's own text it holds enum values alone, so no `$ref` or `customTypePath` of the user's is obeyed.
"""

OPEN_KEYWORD = "additional_values"
"""The keyword for an open object's undeclared keys."""


def reference(key: str) -> Type:
    """Return the type for a shape's key."""
    return {"$ref": REF_PREFIX + key}


def imported(name: str, module: str = BINDINGS) -> Type:
    """Return the type for a name that the generated module imports."""
    return {"type": "string", "customTypePath": f"{module}.{name}"}


def union(*types: Type) -> Type:
    """Return a type for the values of any of these. The empty type takes anything."""
    options = list({repr(option): option for one in types for option in one.get("anyOf", [one])}.values())
    if {} in options or not options:
        return {}
    return options[0] if len(options) == 1 else {"anyOf": options}


@attrs.frozen
class StructField:
    """One keyword of a struct."""

    keyword: str
    wire_name: str | None
    """`None` for the field of undeclared keys."""
    type: Type
    required: bool = False
    description: str = ""


@attrs.define(eq=False)
class Shape:
    """One class: an enum if it has members, or else a struct. Schemas with the same structure share one."""

    key: str
    description: str = ""
    fields: tuple[StructField, ...] = ()
    members: dict[str, str | float] = attrs.field(factory=dict)
    kind: KindClass | None = None
    """The kind whose arguments these are."""
    name: str = ""
    """Set by `grant_names`, as are the aliases."""
    aliases: list[str] = attrs.field(factory=list)

    @functools.cached_property
    def types(self) -> dict[str, Type]:
        """The distinct types, by their `repr`. Comparing the dicts would take `Literal[True]` for `Literal[1]`."""
        return {repr(field.type): field.type for field in self.fields}

    @functools.cached_property
    def _indexes(self) -> dict[str, int]:
        return {text: index for index, text in enumerate(self.types)}

    def type_index(self, field: StructField) -> int:
        """Return where a field's type is among `types`."""
        return self._indexes[repr(field.type)]

    @property
    def arguments_description(self) -> str:
        """The fields' descriptions, laid out so that editors show each beside its argument."""
        lines = [f"    {one.keyword}: {' '.join(one.description.split())}" for one in self.fields if one.description]
        return "\n".join([self.description or "Add the object to a chart.", "", "Args:", *lines]) if lines else ""


@attrs.frozen
class KindClass:
    """The construct for one version of a kind."""

    name: str
    facts: KindFacts


@attrs.frozen
class Module:
    """Everything to render."""

    shapes: tuple[Shape, ...] = ()
    aliases: dict[str, str] = attrs.field(factory=dict)
    """Further names for imported classes: cdk8s has a class for each int-or-string field."""
    kind_aliases: dict[str, str] = attrs.field(factory=dict)
