"""Reading schemas as Python types. Each object or enum becomes a shape, and equal shapes become one."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Mapping

import attrs

from k8scdk.kube.schema.merging.core_types import embedded_types, is_builtin
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.read.keywords import SCALARS
from k8scdk.kube.schema.required import required_fields
from k8scdk.kube.schema.spellings import numbered, python_names
from k8scdk_codegen.claims import NameClaim
from k8scdk_codegen.members import enum_members
from k8scdk_codegen.naming import definition_names, is_cdk8s_choice, nested_name
from k8scdk_codegen.shapes import OPEN_KEYWORD, Shape, StructField, Type, imported, reference, union

_TEXT_FORMATS = {"byte": "Binary", "date-time": "Timestamp"}
_MAX_WRAPPINGS = 6
"""How deeply lists, maps and unions may nest in an annotation. Deeper ones are unreadable, or recursive."""
_MAX_NESTING = 100
"""How deeply schemas may nest. `$ref`s can chain them past the limit on a file's depth, and Python's stack."""


@attrs.frozen
class Position:
    """Where a schema is used."""

    names: tuple[str, ...]
    """The names for a class here: one for each name that the kind has."""
    field: str = ""
    depth: int = 0
    """How many fields below the kind or definition this is. In a name collision, the shallowest wins."""
    builtin: bool = False
    description: str = ""
    wrappings: int = 0
    nesting: int = 0

    def of_field(self, field: str, keyword: str, schema: Schema) -> Position:
        label = field if any(map(str.isalnum, field)) else keyword
        # Most fields need no class of their own, and making names for them all is slow.
        is_nameless = schema.name or (schema.type in SCALARS and not schema.enum and not _branches(schema))
        names = () if is_nameless else tuple(nested_name(name, label) for name in self.names)
        description = description_of(schema)
        if schema.name and schema.properties and description == description_of(schema.definitions[schema.name]):
            description = ""  # The class has it.
        return Position(names, field, self.depth + 1, self.builtin, description, nesting=self.nesting + 1)

    def within(self, schema: Schema, label: str = "") -> Position:
        names = tuple(nested_name(name, label) for name in self.names)
        description = description_of(schema) or self.description
        return Position(names, self.field, self.depth, self.builtin, description, self.wrappings + 1, self.nesting + 1)


def description_of(schema: Schema) -> str:
    """Return a schema's description, if it has one."""
    description = schema.raw.get("description")
    return description.strip() if isinstance(description, str) else ""


def _parts(schema: Schema) -> list[Schema]:
    """Return a schema and all that its `allOf` adds."""
    parts, seen = [schema], {schema.name}
    for part in parts:
        for branch in part.all_of:
            if branch.name is None or branch.name not in seen:
                seen.add(branch.name)
                parts.append(branch)
    return parts


def _branches(schema: Schema) -> tuple[Schema, ...]:
    return (*schema.one_of, *schema.any_of)


def _is_struct(schema: Schema) -> bool:
    if schema.type not in ("object", None):
        return False
    return any(part.properties or ("properties" in part.raw and not part.additional) for part in _parts(schema))


def _is_plain(value: object) -> bool:
    return type(value) in (str, int) or (isinstance(value, float) and math.isfinite(value))


class ShapeReader:
    """Collects the shapes of one module, and the names that are wanted for them."""

    def __init__(self, core_classes: Mapping[str, str]) -> None:
        """`core_classes` gives the class in `k8scdk.k8s` for each definition that needs none here."""
        self.shapes: list[Shape] = []
        self.claims: list[NameClaim] = []
        self.core_names: set[str] = set()
        self.structs: dict[Schema | str, NameClaim] = {}
        """By schema, or by its name if it has one."""
        self._core_classes = core_classes
        self._by_content: dict[str, Shape] = {}
        self._named_types: dict[tuple[str, int], Type] = {}
        self._unread: list[tuple[Shape, Schema, Position]] = []

    def new_shape(self) -> Shape:
        """Add a shape that is shared with no other place."""
        self.shapes.append(Shape(f"_{len(self.shapes)}"))
        return self.shapes[-1]

    def claim(self, target: Shape | str, position: Position) -> NameClaim:
        """Request each of a position's class names, and return the request for the first."""
        claims = [NameClaim(name, target, position.depth, position.description) for name in position.names]
        self.claims += claims
        return claims[0]

    def finish(self) -> None:
        """Read the named structs met so far. They wait in a queue because they may refer to each other."""
        for shape, schema, position in self._unread:
            shape.fields = self.fields(schema, position)
        self._unread.clear()

    def fields(
        self, schema: Schema, position: Position, *, without: Iterable[str] = (), given: Mapping[str, Type] = {}
    ) -> tuple[StructField, ...]:
        """Return a struct's fields. Those in `given` are optional, and have that type whatever the schema says."""
        parts = _parts(schema)
        sources = [*parts, *(branch for part in parts for branch in _branches(part))]
        declared = {name: schema.child({}) for name in given}
        declared |= {name: child for source in reversed(sources) for name, child in source.properties.items()}
        required = {name for part in parts for name in required_fields(part)} - given.keys()
        if schema.is_resource:
            required |= {"apiVersion", "kind"}
        fields = []
        for name, keywords in python_names(sorted(declared.keys() - set(without))).items():
            child = declared[name]
            inner = position.of_field(name, keywords[0], child)
            type_ = given[name] if name in given else self.type_of(child, inner)
            # A signature cannot require either of two keywords, so both are optional.
            needed = name in required and child.default is None and len(keywords) == 1
            fields.append(StructField(keywords[0], name, type_, needed, inner.description))
            fields += [
                StructField(other, name, type_, False, f"Another spelling of `{keywords[0]}`.")
                for other in keywords[1:]
            ]
        if any(part.open or part.additional for part in parts):
            taken = {field.keyword for field in fields}
            keyword = next(name for name in numbered(OPEN_KEYWORD) if name not in taken)
            about = "Keys that the schema does not declare. They are written as given."
            fields.append(StructField(keyword, None, imported("Fields"), False, about))
        return tuple(sorted(fields, key=lambda field: not field.required))

    def type_of(self, schema: Schema, position: Position) -> Type:
        """Return what a field, item or map value accepts."""
        if position.wrappings > _MAX_WRAPPINGS or position.nesting > _MAX_NESTING:
            return {}
        if schema.name is None:
            return self._unnamed(schema, position)
        if _is_struct(schema):
            return union(self.named_struct(schema), imported("Fields"))
        key = (schema.name, position.wrappings)
        if key not in self._named_types:
            self._named_types[key] = {}  # A recursive reference finds this, and becomes `Any`.
            inner = attrs.evolve(self._definition(schema), wrappings=position.wrappings, nesting=position.nesting + 1)
            found = self._unnamed(schema, inner)
            # Unions of lists of unions can multiply in size at each level.
            self._named_types[key] = found if json.dumps(found).count("items") < 50 else {}
        return self._named_types[key]

    def named_struct(self, schema: Schema) -> Type:
        """Return the class for a definition."""
        name = str(schema.name)
        if name in self._core_classes:
            return self._core(name)
        if name not in self.structs:
            definition = schema.definitions[name]
            position, shape = self._definition(definition), self.new_shape()
            self._unread.append((shape, definition, position))
            self.structs[name] = claim = self.claim(shape, position)
            claim.qualified = definition_names(name, builtin=position.builtin)[1]
        target = self.structs[name].target
        assert isinstance(target, Shape)
        return reference(target.key)

    def enum(self, values: Iterable[str | float], position: Position) -> Iterator[Type]:
        """Yield the enum class for some values, unless none of them gets a member."""
        if members := enum_members(values):
            shape = self._shared(members)
            shape.members = members
            self.claim(shape, position)
            yield reference(shape.key)

    def _definition(self, schema: Schema) -> Position:
        name, builtin = str(schema.name), is_builtin(schema)
        plain = definition_names(name, builtin=builtin)[0]
        return Position((plain,), "", 0 if is_cdk8s_choice(name) else 1, builtin, description_of(schema))

    def _core(self, definition: str) -> Type:
        self.core_names.add(self._core_classes[definition])
        return imported(self._core_classes[definition], "k8scdk.k8s")

    def _shared(self, content: object) -> Shape:
        key = repr(content)
        if key not in self._by_content:
            self._by_content[key] = self.new_shape()
        return self._by_content[key]

    def _unnamed(self, schema: Schema, position: Position) -> Type:
        branches = _branches(schema)
        if branches and all(branch.type in SCALARS for branch in branches) and not position.builtin:
            self.claim("OneOf" if any(one.type == "boolean" for one in branches) else "IntOrString", position)
        if schema.enum and (listed := self._listed(schema.enum, position)):
            return listed
        if schema.quantity or schema.int_or_string:
            return imported("Amount" if schema.quantity else "IntOrText")
        if schema.type == "string":
            return imported(_TEXT_FORMATS.get(schema.format or "", "Text"))
        if schema.type in SCALARS:
            return {"type": schema.type}
        return self._composite(schema, position)

    def _composite(self, schema: Schema, position: Position) -> Type:
        if len(schema.all_of) == 1 and not schema.properties and schema.all_of[0].name:
            return self.type_of(schema.all_of[0], position.within(schema))
        if _is_struct(schema):
            return self._struct(schema, position)
        if schema.type == "array":
            items = schema.items
            return {"type": "array", "items": self.type_of(items, position.within(items)) if items else {}}
        if values := schema.additional:
            return {"type": "object", "additionalProperties": self.type_of(values, position.within(values))}
        fallback = imported("AnyObject") if schema.type == "object" else {}
        return self._either(schema, position) or fallback

    def _either(self, schema: Schema, position: Position) -> Type:
        """Return the type of a schema that only its `oneOf`, `anyOf` or `allOf` describes."""
        branches = [branch for branch in _branches(schema) if branch.type != "null"]
        if not branches:
            return next(filter(None, (self.type_of(part, position.within(part)) for part in schema.all_of)), {})
        several = sum(branch.type not in SCALARS or bool(branch.enum) for branch in branches) > 1
        several |= all(branch.type in SCALARS for branch in _branches(schema))
        labels = (f"option{number}" if several else "" for number in range(1, len(branches) + 1))
        options = [self.type_of(one, position.within(one, label)) for one, label in zip(branches, labels, strict=True)]
        return union(*options, *([imported("IntOrString")] if all(one.type in SCALARS for one in branches) else []))

    def _listed(self, values: list[object], position: Position) -> Type:
        """Return the type for an enum's values: its class, and the plain values."""
        values = [value for value in values if value is not None]
        if not all(_is_plain(value) or isinstance(value, bool) for value in values):
            return {}
        plain = [value for value in values if isinstance(value, str | int | float) and not isinstance(value, bool)]
        options = [] if position.builtin else list(self.enum(plain, position))
        if literals := [value for value in values if not isinstance(value, float)]:
            options.append({"enum": literals})
        # `Literal` cannot hold a float.
        return union(*options, *([{"type": "number"}] if len(literals) < len(values) else []))

    def _struct(self, schema: Schema, position: Position) -> Type:
        fields = self.fields(schema, position)
        shape = self._shared(fields)
        shape.fields = fields
        self.structs[schema] = self.claim(shape, position)
        copied = () if position.builtin else embedded_types(schema, position.field)
        cores = [self._core(name) for name in copied if name in self._core_classes]
        return union(reference(shape.key), *cores, imported("Fields"))
