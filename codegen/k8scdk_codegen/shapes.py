"""What a generated module declares: the records that pass from reading schemas to rendering."""

from __future__ import annotations

import functools
from typing import Any, TypeAlias

import attrs

from k8scdk.schema.kinds import KindFacts
from k8scdk.schema.model import REF_PREFIX
from k8scdk_codegen.vocabulary import BINDINGS

Type: TypeAlias = dict[str, Any]
"""A field's type in the little JSON Schema that datamodel-code-generator is given.

It has only `type`, `enum`, `items`, `additionalProperties`, `anyOf`, `$ref`s to shapes, and `customTypePath`s that we
make. Of a schema's own text it holds enum values alone, so no `$ref` or `customTypePath` of the user's is obeyed.
"""

_BUILTIN_NAMES = {"integer": "int", "number": "float", "boolean": "bool"}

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
class Field:
    """One keyword of a struct."""

    keyword: str
    wire_name: str | None
    """`None` for the field of undeclared keys."""
    type: Type
    required: bool = False
    description: str = ""

    @property
    def plain_hint(self) -> str | None:
        """The annotation, if it is one name from our own vocabulary. The generator is slow to say so."""
        module, _, name = self.type.get("customTypePath", "").rpartition(".")
        return name if module == BINDINGS else _BUILTIN_NAMES.get(self.type.get("type", ""))


@attrs.define(eq=False)
class Shape:
    """One class: an enum if it has members, or else a struct. Every place with that shape shares it."""

    key: str
    description: str = ""
    fields: tuple[Field, ...] = ()
    members: dict[str, str | float] = attrs.field(factory=dict)
    kind: KindClass | None = None
    """The kind whose arguments these are."""
    name: str = ""
    """Set once all the claims to names are known, as the aliases are."""
    aliases: list[str] = attrs.field(factory=list)

    @functools.cached_property
    def types(self) -> list[Type]:
        """The distinct types that the generator must spell."""
        return list({repr(field.type): field.type for field in self.fields if not field.plain_hint}.values())

    def type_index(self, field: Field) -> int:
        """Return where a field's type is in `types`. Comparing dicts would take `Literal[True]` for `Literal[1]`."""
        return next(i for i, one in enumerate(self.types) if one == field.type and repr(one) == repr(field.type))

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
