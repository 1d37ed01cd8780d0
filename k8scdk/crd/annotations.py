"""From Python types to a structural schema."""

from __future__ import annotations

import collections.abc
import datetime
import enum
import inspect
import types
import typing
from pathlib import PurePath
from typing import Annotated, Any, Literal

import attrs

from k8scdk.base.data import Json, Manifest, type_name
from k8scdk.base.values.capture import capture
from k8scdk.base.values.cron import Cron
from k8scdk.base.values.duration import Duration
from k8scdk.base.values.lazy import Lazy, Null
from k8scdk.base.values.scalars import IntOrString, Quantity
from k8scdk.base.values.size import Size
from k8scdk.base.values.struct import Struct, wire_name
from k8scdk.crd import embedded
from k8scdk.crd.markers import DeclarationError, Marker, given, rules_of
from k8scdk.crd.source import ClassOrigin, Sources, docstring_of
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.read.keywords import OPEN
from k8scdk.synth.render.coerce import Coercion
from k8scdk.synth.render.resolve import Resolution

# A subclass comes before its base: bool before int, datetime before date.
_LEAVES: tuple[tuple[Any, Manifest], ...] = (
    (bool, {"type": "boolean"}),
    (int, {"type": "integer", "format": "int64"}),
    (float, {"type": "number"}),
    (str | Cron | PurePath, {"type": "string"}),
    (bytes, {"type": "string", "format": "byte"}),
    (datetime.datetime, {"type": "string", "format": "date-time"}),
    (datetime.date, {"type": "string", "format": "date"}),
    (datetime.timedelta | Duration, {"type": "string", "format": "duration"}),
)
_LISTS = (list, tuple, collections.abc.Sequence, collections.abc.MutableSequence)
_MAPS = (dict, collections.abc.Mapping, collections.abc.MutableMapping)
_SETS = (set, frozenset, collections.abc.Set)


class NullableSchema(dict[str, Any]):
    """The schema of a type that allows `None`. As a field, it is optional."""


def _members(union: Any) -> list[Any]:
    """Return a union's members, without the `Lazy` and `Null` that `Value[T]` adds."""
    return [one for one in typing.get_args(union) if (typing.get_origin(one) or one) not in (Lazy, Null)]


def _choices(values: list[Any], what: str) -> Manifest:
    plain = [capture(value) for value in values if value is not None]
    kinds = {type_name(value) for value in plain}
    if kinds == {"integer", "string"}:
        return embedded.int_or_string() | {"enum": plain}
    kinds = {"number"} if kinds == {"integer", "number"} else kinds
    if len(kinds) != 1 or not kinds <= {"string", "integer", "number", "boolean"}:
        raise DeclarationError(f"{what} cannot be an enum; give it values that are all strings or all numbers")
    return {"type": kinds.pop(), "enum": plain}


class SchemaBuilder:
    """Makes the schemas of one custom resource, and remembers the line that each came from."""

    def __init__(self, origin: ClassOrigin) -> None:
        self.sources = Sources(origin)
        self._places: dict[int, tuple[Manifest, Place]] = {}
        """By the `id()` of a field's schema. The schema is stored too, so that Python cannot reuse its id."""
        self._unfinished: list[Any] = []

    def place_of(self, schema: Json) -> Place | None:
        """Return the line of the field for which a schema was made, if it was made for one."""
        return self._places[id(schema)][1] if id(schema) in self._places else None

    def schema(self, annotation: Any) -> Manifest:
        """Return a new schema for a type."""
        origin, arguments = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
        if origin is Annotated:
            return self.marked(self.schema(arguments[0]), arguments[1:])
        if origin in (typing.Union, types.UnionType):
            return self._union(_members(annotation))
        if origin is Literal:
            choices = _choices(list(arguments), "this Literal")
            return NullableSchema(choices) if None in arguments else choices
        if origin in (Any, object):
            return {OPEN: True}
        if origin in _LISTS:
            return self._list(origin, arguments)
        if origin in _MAPS:
            return self._map(*arguments)
        if origin in _SETS:
            raise DeclarationError("a set has no stable order; use Annotated[list[...], crd.Unique()]")
        return self._named(annotation)

    def marked(self, schema: Manifest, markers: collections.abc.Iterable[object]) -> Manifest:
        """Apply markers to a schema. Other libraries' annotations are ignored."""
        for marker in markers:
            if isinstance(marker, type) and issubclass(marker, Marker):
                raise DeclarationError(f"{marker.__name__} is a class; call it, as in {marker.__name__}(...)")
            if isinstance(marker, Marker):
                schema.update(marker.schema_keywords(schema))
        return schema

    def _union(self, members: list[Any]) -> Manifest:
        rest = [member for member in members if member is not type(None)]
        if len(rest) == 1:
            schema = self.schema(rest[0])
        elif set(rest) == {int, str}:
            schema = embedded.int_or_string()
        elif set(rest) == {int, float}:
            schema = self.schema(float)
        elif all(typing.get_origin(member) is Literal for member in rest):
            schema = _choices([value for member in rest for value in typing.get_args(member)], "this Literal")
        else:
            raise DeclarationError("a CRD has no unions but int | str; use one optional field for each alternative")
        return NullableSchema(schema) if len(rest) < len(members) else schema

    def _inner(self, annotation: Any) -> Manifest:
        schema = self.schema(annotation)
        if not isinstance(schema, NullableSchema):
            return schema
        # An enum is checked even for a null.
        return given(**schema, nullable=True) | given(enum=schema.get("enum") and [*schema["enum"], None])

    def _list(self, origin: type, arguments: tuple[Any, ...]) -> Manifest:
        if origin is tuple and arguments[1:] != (...,):
            raise DeclarationError("a CRD's list has one type of item; use list[...] or an attrs class")
        return {"type": "array", "items": self._inner(arguments[0] if arguments else Any)}

    def _map(self, key: Any = str, value: Any = Any) -> Manifest:
        if self.schema(key) != {"type": "string"}:
            raise DeclarationError("a CRD's map has plain str keys; use str, and a Rule to limit them")
        if value in (Any, object):
            return {"type": "object", OPEN: True}
        return {"type": "object", "additionalProperties": self._inner(value)}

    def _named(self, annotation: Any) -> Manifest:
        name = getattr(annotation, "__name__", repr(annotation))
        if annotation in self._unfinished:
            raise DeclarationError(
                f"{name} contains itself, which no CRD can; use dict[str, Any] here, or refer to it by name"
            )
        self._unfinished.append(annotation)
        try:
            if isinstance(annotation, typing.NewType):
                return self.schema(annotation.__supertype__)
            if type(annotation).__name__ == "TypeAliasType":
                return self.schema(annotation.__value__)
            return self._class(annotation, name)
        finally:
            self._unfinished.pop()

    def _class(self, cls: Any, name: str) -> Manifest:
        if not isinstance(cls, type):
            raise DeclarationError(f"{cls!r} has no schema; use a class without type parameters")
        if issubclass(cls, enum.Enum):
            return _choices(list(cls), name) | given(description=docstring_of(cls))
        if issubclass(cls, Quantity | Size):
            return embedded.quantity()
        if issubclass(cls, IntOrString):
            return embedded.int_or_string()
        for base, schema in _LEAVES:
            if issubclass(cls, base):
                return dict(schema)
        if issubclass(cls, Struct):
            return embedded.inlined(embedded.definition_of(cls))
        if attrs.has(cls):
            return self._record(cls)
        raise DeclarationError(f"{name} has no schema; decorate it with @attrs.define, or use a plain type")

    def _record(self, cls: type) -> Manifest:
        properties: Manifest = {}
        needed = []
        for field in attrs.fields(cls):
            owner = next((base for base in cls.__mro__ if field.name in inspect.get_annotations(base)), cls)
            place, docstring = self.sources.field(owner, field.name)
            name = wire_name(field) or field.name
            try:
                if name in properties:
                    raise DeclarationError(f"an earlier field is written as {name!r} too; rename one")
                schema = self._field(field, owner)
            except DeclarationError as problem:
                raise K8sCdkError(f"{cls.__name__}.{field.name}: {problem}", place) from None
            if field.default is attrs.NOTHING and not isinstance(schema, NullableSchema):
                needed.append(name)
            properties[name] = {**schema, **given(description=docstring)}
            self._places[id(properties[name])] = (properties[name], place)
        record = given(
            type="object", description=docstring_of(cls), properties=properties or None, required=needed or None
        )
        return self.marked(record, rules_of(cls))

    def _field(self, field: attrs.Attribute[Any], owner: type) -> Manifest:
        if field.type is None:
            raise DeclarationError("it has no type; annotate it")
        schema = self.schema(self.sources.evaluated(field.type, owner))
        schema.update(given(default=_default(field.default, schema)))
        return schema


def _default(default: Any, schema: Manifest) -> Json:
    """Return a field's default as a manifest holds it, if it is the same for every object."""
    if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
        if default.takes_self:
            return None
        first, second = (_default(default.factory(), schema) for _ in range(2))
        return first if first == second else None
    if default is None or default is attrs.NOTHING:
        return None
    # The schema is wrapped so that the value is read as a field, as an instance's would be.
    holder = Schema({"type": "object", "properties": {"default": schema}}, stored.bundled().definitions)
    try:
        return Coercion(typed=True).run(Resolution().value(capture({"default": default})), holder).get("default")
    except K8sCdkError as error:
        raise DeclarationError(error.message) from None
