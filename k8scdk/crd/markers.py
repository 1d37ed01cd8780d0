"""What a type alone cannot say, written as `Annotated[int, Bounds(1, 10)]`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar

import attrs

from k8scdk.base.data import Manifest
from k8scdk.base.values.capture import capture
from k8scdk.base.values.struct import WIRE
from k8scdk.errors import did_you_mean, some_of
from k8scdk.kube.schema.merging.keys import LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE
from k8scdk.kube.schema.read.keywords import INT_OR_STRING_KEYWORD, SCALARS, VALIDATIONS
from k8scdk.kube.schema.spellings import key_spellings

T = TypeVar("T")

_CLASS_RULES = "_k8scdk_rules"


class DeclarationError(Exception):
    """A type or marker that a CRD cannot express. The caller adds the field and its line."""


def given(**keywords: Any) -> Manifest:
    """Return the keywords that are not `None`."""
    return {name: value for name, value in keywords.items() if value is not None}


class Marker:
    """The base of markers."""

    __slots__ = ()

    def schema_keywords(self, schema: Manifest) -> Manifest:
        """Return the keywords to add to a type's schema.

        Args:
            schema: What the type and the earlier markers have given.
        """
        raise NotImplementedError

    def _type_among(self, schema: Manifest, *types: str) -> str:
        found: str = schema.get("type") or ("int-or-string" if schema.get(INT_OR_STRING_KEYWORD) else "any")
        if found not in types:
            hint = "put it on the item's type" if found == "array" else "remove it, or change the type"
            raise DeclarationError(f"{type(self).__name__} is for {' or '.join(types)}, not {found}; {hint}")
        return found


def _check_range(marker: Marker, minimum: object, maximum: object, number: Any) -> None:
    name = type(marker).__name__
    for bound in (minimum, maximum):
        if bound is not None and (isinstance(bound, bool) or not isinstance(bound, number)):
            raise DeclarationError(f"{name} got {bound!r}; give it {'whole ' if number is int else ''}numbers")
    if isinstance(minimum, int | float) and isinstance(maximum, int | float) and minimum > maximum:
        raise DeclarationError(f"{name} allows nothing, as {minimum} is above {maximum}; swap the two")


@attrs.frozen
class Bounds(Marker):
    """The range of a number.

    Args:
        minimum: The lowest value. By default there is none.
        maximum: The highest value. By default there is none.
        exclusive_minimum: Refuse the minimum itself, which is allowed by default.
        exclusive_maximum: Refuse the maximum itself, which is allowed by default.
        multiple_of: A number that must divide the value. None by default.
    """

    minimum: float | None = None
    maximum: float | None = None
    exclusive_minimum: bool = attrs.field(default=False, kw_only=True)
    exclusive_maximum: bool = attrs.field(default=False, kw_only=True)
    multiple_of: float | None = attrs.field(default=None, kw_only=True)

    def schema_keywords(self, schema: Manifest) -> Manifest:
        self._type_among(schema, "integer", "number", "int-or-string")
        _check_range(self, self.minimum, self.maximum, int | float)
        for end, bound, flag in (
            ("minimum", self.minimum, self.exclusive_minimum),
            ("maximum", self.maximum, self.exclusive_maximum),
        ):
            if flag is not False and (flag is not True or bound is None):
                raise DeclarationError(f"exclusive_{end} is a flag; write Bounds({end}=..., exclusive_{end}=True)")
        return given(
            minimum=self.minimum,
            maximum=self.maximum,
            exclusiveMinimum=self.exclusive_minimum or None,
            exclusiveMaximum=self.exclusive_maximum or None,
            multipleOf=self.multiple_of,
        )


@attrs.frozen
class Length(Marker):
    """How many characters a string has, items a list, or keys a dict.

    Args:
        minimum: The fewest. By default it may be empty.
        maximum: The most. By default there is no limit, which makes a `Rule` on the value cost more.
    """

    minimum: int | None = None
    maximum: int | None = None

    def schema_keywords(self, schema: Manifest) -> Manifest:
        units = {"string": "Length", "array": "Items", "object": "Properties", "int-or-string": "Length"}
        unit = units[self._type_among(schema, *units)]
        _check_range(self, self.minimum, self.maximum, int)
        return given(**{f"min{unit}": self.minimum, f"max{unit}": self.maximum})


@attrs.frozen
class Pattern(Marker):
    """A pattern that a string must contain.

    Args:
        expression: A regular expression in RE2's syntax. Anchor it with `^` and `$` to match the whole string.
    """

    expression: str

    def schema_keywords(self, schema: Manifest) -> Manifest:
        self._type_among(schema, "string", "int-or-string")
        if "pattern" in schema:
            return {"allOf": [*schema.get("allOf", ()), {"pattern": self.expression}]}
        return {"pattern": self.expression}


@attrs.frozen
class Format(Marker):
    """The format of a string or a number.

    Args:
        name: An OpenAPI format, such as `"uri"` or `"int32"`.
    """

    name: str

    def schema_keywords(self, schema: Manifest) -> Manifest:
        self._type_among(schema, "string", "integer", "number")
        return {"format": self.name}


@attrs.frozen(init=False)
class ListKeys(Marker):
    """The fields that tell a list's items apart. The server keeps them unique, and patches merge by them.

    Args:
        name: A field of the items, by its Python or its wire name. It must be required or have a default.
        *names: Further fields, if it takes several to tell items apart. None by default.
    """

    names: tuple[str, ...]

    def __init__(self, name: str, /, *names: str) -> None:
        object.__setattr__(self, "names", (name, *names))

    def schema_keywords(self, schema: Manifest) -> Manifest:
        self._type_among(schema, "array")
        item = schema["items"]
        if "properties" not in item:
            raise DeclarationError("ListKeys needs items that have fields; use Unique for plain values")
        spellings = key_spellings(item["properties"])
        for name in self.names:
            if name not in spellings:
                hint = did_you_mean(str(name), spellings, f"they have {some_of(item['properties'])}")
                raise DeclarationError(f"ListKeys names {name!r}, which the items lack; {hint}")
            if not can_be_key(item, spellings[name]):
                raise DeclarationError(
                    f"{name!r} cannot be a list's key; make it a plain value that is required or has a default"
                )
        return {LIST_TYPE: "map", LIST_MAP_KEYS: [spellings[name] for name in self.names]}


def can_be_key(item: Manifest, name: str) -> bool:
    """Tell whether the server takes a field of a list's items as their key."""
    field = item.get("properties", {}).get(name, {})
    is_scalar = field.get("type") in SCALARS or INT_OR_STRING_KEYWORD in field
    return is_scalar and ("default" in field or name in item.get("required", ()))


@attrs.frozen
class Unique(Marker):
    """A list of plain values that is a set."""

    def schema_keywords(self, schema: Manifest) -> Manifest:
        self._type_among(schema, "array")
        item = schema["items"]
        if item.get("type") == "object" and item.get(MAP_TYPE) != "atomic":
            raise DeclarationError("Unique is for plain values; use ListKeys for items that have fields")
        return {LIST_TYPE: "set"}


@attrs.frozen
class Atomic(Marker):
    """A list or object that is replaced whole, never merged."""

    def schema_keywords(self, schema: Manifest) -> Manifest:
        return {LIST_TYPE if self._type_among(schema, "array", "object") == "array" else MAP_TYPE: "atomic"}


@attrs.frozen
class Rule(Marker):
    """A condition that the server checks. It marks a type, or decorates a class.

    Args:
        rule: A CEL expression in wire names. `self` is the value, and `oldSelf` the value before an update.
        message: What the server says if the rule fails. By default it quotes the rule.
        message_expression: A CEL expression that gives the message, and goes ahead of `message`. None by default.
        reason: The failure's code for programs. The server's default is `FieldValueInvalid`.
        field_path: The field to blame, such as `.replicas`. By default, the value that has the rule.
        optional_old_self: Run a rule that uses `oldSelf` even if there is no old value, with `oldSelf` as a CEL
            optional. By default such a rule runs only on an update.
    """

    rule: str
    message: str | None = None
    message_expression: str | None = attrs.field(default=None, kw_only=True)
    reason: Literal["FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"] | None = (
        attrs.field(default=None, kw_only=True)
    )
    field_path: str | None = attrs.field(default=None, kw_only=True)
    optional_old_self: bool = attrs.field(default=False, kw_only=True)

    def __call__(self, cls: type[T]) -> type[T]:
        setattr(cls, _CLASS_RULES, (self, *vars(cls).get(_CLASS_RULES, ())))
        return cls

    def schema_keywords(self, schema: Manifest) -> Manifest:
        rule = given(
            rule=self.rule,
            message=self.message,
            messageExpression=self.message_expression,
            reason=self.reason,
            fieldPath=self.field_path,
            optionalOldSelf=self.optional_old_self or None,
        )
        return {VALIDATIONS: [*schema.get(VALIDATIONS, ()), rule]}


def rules_of(cls: type) -> list[Rule]:
    """Return the rules that decorate a class and its bases."""
    return [rule for base in reversed(cls.__mro__) for rule in vars(base).get(_CLASS_RULES, ())]


# Compared by identity, since typing hashes the markers of a union's members.
@attrs.frozen(eq=False)
class Keywords(Marker):
    """Keywords of a schema for which there is no other marker.

    Args:
        keywords: As a CRD writes them, such as `{"nullable": True}`. They replace those that the type gives.
    """

    keywords: Mapping[str, Any]

    def schema_keywords(self, schema: Manifest) -> Manifest:
        if not isinstance(self.keywords, Mapping):
            raise DeclarationError("Keywords takes a dict; write it like Keywords({'nullable': True})")
        added: Manifest = capture(self.keywords)
        return added


def written_as(name: str) -> dict[str, str]:
    """Name a field in manifests, where its camelCase will not do: `attrs.field(metadata=written_as("caURL"))`.

    Args:
        name: The key in manifests and in the CRD.
    """
    return {WIRE: name}
