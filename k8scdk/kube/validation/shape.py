"""Unknown fields, types, enums and required fields: the one walk that synth, strict mode and `validate` share.

It runs on every patched object of an app. So each schema gets a checker, built once, and a path is built only when
a finding travels up to the root.
"""

from __future__ import annotations

import enum
import json
from collections.abc import Callable, Mapping
from functools import cached_property

import attrs

from k8scdk.base.data import FieldPath, Json, dig, identity, type_name
from k8scdk.base.issues import Code, Issue, prefixed, unknown_field
from k8scdk.base.writes import ABSENT, Write
from k8scdk.errors import did_you_mean, some_of
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.model import OBJECT_META, Schema
from k8scdk.kube.schema.required import required_fields

_SHAPE = (Code.UNKNOWN_FIELD, Code.TYPE, Code.ENUM, Code.REQUIRED)
_PYTHON_TYPES: dict[str | None, type] = {"string": str, "boolean": bool, "object": dict, "array": list}


class CheckMode(enum.Enum):
    """Which of the API server's ways of checking a value to follow."""

    BUILTIN = enum.auto()
    """Go's decoder, for built-in kinds and all metadata: a null is the type's zero value, and 3.0 is no integer."""
    BUILTIN_SHAPE = enum.auto()
    """The same, without reading quantities, times and base64, which costs more than all the rest."""
    CUSTOM = enum.auto()
    """A custom resource as it is sent: its nulls are yet to be dropped, and its defaults to be applied."""
    EXACT = enum.auto()
    """Plain OpenAPI, for a default or a branch of `oneOf`: the value is final, and no field is unknown."""


def check_shape(manifest: Json, kind: Kind) -> list[Issue]:
    """Return an object's unknown fields, wrong types, values outside an enum and missing fields."""
    return [issue for issue in _check(manifest, kind, CheckMode.BUILTIN_SHAPE) if issue.code in _SHAPE]


def check_value(value: Json, schema: Schema, path: FieldPath = (), *, builtin: bool = False) -> list[Issue]:
    """Do as `check_shape` does, for the value at `path` alone. A null passes, as only its parent can judge it."""
    mode = CheckMode.BUILTIN if builtin or path[:1] == ("metadata",) else CheckMode.CUSTOM
    found = () if value is None else checker_for(schema, mode).check(value)
    return prefixed(path, (issue for issue in found or () if issue.code in _SHAPE))


def fits(write: Write, kind: Kind) -> bool:
    """Tell whether a write is certain to give `check_shape` nothing new to report."""
    checker = checker_for(kind.schema, CheckMode.BUILTIN_SHAPE if kind.facts.builtin else CheckMode.CUSTOM)
    for step in write.path:
        inner = checker.items if isinstance(step, int) else checker.fields.get(step) or checker.values
        if inner is None or checker.allowed is not None:
            return False
        checker = inner
    # Only its parent knows whether a field may be missing, null or empty.
    return write.value not in (ABSENT, None, "") and not checker.check(write.value)


def check_decoding(manifest: Json, kind: Kind) -> list[Issue]:
    """Do as `check_shape` does, and add what else Go's decoder refuses: bad quantities, times, base64 and ranges."""
    return _check(manifest, kind, CheckMode.BUILTIN)


def _check(manifest: Json, kind: Kind, for_builtin: CheckMode) -> list[Issue]:
    builtin = kind.facts.builtin
    found = checker_for(kind.schema, for_builtin if builtin else CheckMode.CUSTOM).check(manifest)
    if found and (builtin or "status" in kind.facts.subresources):
        # The server reads the status that a new object brings, and then throws it away.
        return [issue for issue in found if issue.steps[:1] != ("status",) or _fails_decoding(issue, manifest, builtin)]
    return found or []


def _fails_decoding(issue: Issue, manifest: Json, builtin: bool) -> bool:
    """Tell whether the server hits this issue while it decodes the object, before it drops the status."""
    if builtin:
        return issue.code not in (Code.ENUM, Code.REQUIRED)
    if issue.code is not Code.TYPE:
        return issue.code is Code.UNKNOWN_FIELD
    # If an object stands where the schema expects another type, the server reports its fields as unknown.
    value = dig(manifest, *issue.steps)
    return any(isinstance(one, dict) and one for one in (value if isinstance(value, list) else [value]))


def checker_for(schema: Schema, mode: CheckMode, in_open_list: bool = False) -> ShapeChecker:
    """Return the checker for a schema, cached on that schema."""
    key = (mode, in_open_list)
    if key not in schema.memo:
        is_metadata = schema.name == OBJECT_META and mode is not CheckMode.BUILTIN_SHAPE
        schema.memo[key] = ShapeChecker(schema, CheckMode.BUILTIN if is_metadata else mode, in_open_list)
    checker: ShapeChecker = schema.memo[key]
    return checker


class ShapeChecker:
    """Checks values against one schema. Paths in its findings start at the value."""

    def __init__(self, schema: Schema, mode: CheckMode, in_open_list: bool) -> None:
        self.schema = schema
        self.mode = mode
        self.builtin = mode in (CheckMode.BUILTIN, CheckMode.BUILTIN_SHAPE)
        self.open = schema.open or in_open_list or mode is CheckMode.EXACT
        self.types = schema.types
        self.allowed = None if schema.enum is None else set(map(identity, schema.enum))
        self.decode = _decoder(schema) if mode is CheckMode.BUILTIN else None
        python_type = _PYTHON_TYPES.get(self.types[0]) if len(self.types) == 1 and self.allowed is None else None
        self.container = python_type if python_type in (dict, list) else None
        """The type whose values need only their contents checked."""
        self.plain = python_type if python_type in (str, bool) and not self.decode else None
        """The type whose values need no check at all."""

    @cached_property
    def fields(self) -> Mapping[str, ShapeChecker]:
        return {name: checker_for(child, self.mode) for name, child in self.schema.properties.items()}

    @cached_property
    def values(self) -> ShapeChecker | None:
        return checker_for(self.schema.additional, self.mode) if self.schema.additional else None

    @cached_property
    def items(self) -> ShapeChecker:
        return checker_for(self.schema.items or self.schema.child({}), self.mode, self.open)

    @cached_property
    def required(self) -> tuple[str, ...]:
        return self.schema.required if self.mode is CheckMode.EXACT else required_fields(self.schema)

    @cached_property
    def takes_any_key(self) -> bool:
        return self.open and self.schema.raw.get("additionalProperties") is not False

    def check(self, value: Json) -> list[Issue] | None:
        """Return the findings, or `None` for none."""
        if type(value) is self.container:
            return self._check_list(value) if isinstance(value, list) else self._check_object(value)
        if issue := self._check_itself(value):
            return [issue]
        if isinstance(value, dict):
            return self._check_object(value)
        return self._check_list(value) if isinstance(value, list) else None

    def _check_itself(self, value: Json) -> Issue | None:
        if self.types and not self._fits(value):
            issue = wrong_type(value, self.types, self.schema)
            return attrs.evolve(issue, severity="warning") if self._accepts_list_as_string(value) else issue
        # Go cannot tell an empty string from none, and most built-in enums then get a default.
        unset = self.builtin and value == ""
        if self.allowed is not None and not unset and (value is None or identity(value) not in self.allowed):
            return outside_enum(value, self.schema.enum or [])
        return self.decode(value) if self.decode else None

    def _accepts_list_as_string(self, value: Json) -> bool:
        """Tell whether the server takes a list in place of a string, as it does for some formats."""
        if not isinstance(value, list) or self.types != ("string",) or self.allowed is not None:
            return False
        if self.builtin:
            return self.schema.format == "byte" and all(
                one is None or (type(one) is int and 0 <= one < 256) for one in value
            )
        # Imported late: it takes milliseconds to load, and a valid object never gets here.
        from k8scdk.kube.validation.formats import find_format

        return find_format(self.schema.format or "") is not None

    def _fits(self, value: Json) -> bool:
        name = "integer" if type(value) is int else type_name(value)
        if name == "integer":
            return "number" in self.types or (name in self.types and -(2**63) <= value < 2**63)
        if name == "number" and "integer" in self.types:
            return not self.builtin and value.is_integer() and abs(value) < 2**53
        return name in self.types or (value is None and self.schema.nullable)

    def _check_object(self, value: dict[str, Json]) -> list[Issue] | None:
        found: list[Issue] = []
        fields = self.fields
        for key, item in value.items():
            checker = fields.get(key) or self.values
            if checker is None:
                if not self.takes_any_key:
                    found.append(unknown_field((key,), fields))
            elif type(item) is not checker.plain and (item is not None or checker.keeps_null()):
                for issue in checker.check(item) or ():
                    found += prefixed((key,), [issue])
        for name in self.required:
            if not value.get(name) and self._lacks(value, name):
                found.append(Issue((name,), Code.REQUIRED, "is required", _required_hint(fields.get(name))))
        return found

    def keeps_null(self) -> bool:
        """Tell whether a null field or map value is still there when the server checks it."""
        return self.mode is CheckMode.EXACT or (self.schema.nullable and not self.builtin)

    def _lacks(self, value: dict[str, Json], name: str) -> bool:
        if name not in value:
            return True
        if value[name] is None:
            checker = self.fields.get(name) or self.values
            return checker is not None and not checker.keeps_null()
        return self.builtin and value[name] == ""

    def _check_list(self, value: list[Json]) -> list[Issue] | None:
        found: list[Issue] = []
        checker = self.items
        for index, item in enumerate(value):
            if type(item) is not checker.plain and (
                inner := checker.check(item) if item is not None else checker.null_item()
            ):
                found += prefixed((index,), inner)
        return found

    def null_item(self) -> list[Issue] | None:
        """Check a null in a list, which unlike a null field is never dropped."""
        if self.builtin:
            return self.check({}) if self.container is dict else None
        return self.check(None) if self.keeps_null() or self.schema.default is None else None


def _decoder(schema: Schema) -> Callable[[Json], Issue | None] | None:
    name = "int32" if schema.int_or_string else schema.format
    if name not in ("int32", "quantity", "byte", "date-time"):
        return None
    # Imported late: it takes milliseconds to load, and a plain synth decodes nothing.
    from k8scdk.kube.validation.decoding import decoder

    return decoder(name, schema)


def _article(name: str) -> str:
    return name if name == "null" else f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def _required_hint(checker: ShapeChecker | None) -> str:
    if checker and checker.schema.enum:
        return f"add it, as one of {_choices(checker.schema.enum)}"
    return f"add it, as {' or '.join(map(_article, checker.types))}" if checker and checker.types else "add it"


def _choices(values: list[Json]) -> str:
    return some_of((json.dumps(one, ensure_ascii=False, default=str) for one in values), 12)


def wrong_type(value: Json, types: tuple[str, ...], schema: Schema) -> Issue:
    """Report a value of none of the types, without showing it."""
    given, hint = type_name(value), ""
    if given == "null":
        hint = "remove it"
    elif given == "integer" and given in types:
        return Issue((), Code.TYPE, "does not fit in a 64-bit integer", "use a smaller number")
    elif "string" in types and given in ("integer", "number", "boolean"):
        hint = "put it in quotes"
    elif given == "string" and types[0] in ("integer", "number", "boolean"):
        hint = "write true or false, without quotes" if "boolean" in types else "write the number without quotes"
    elif given == "number" and "integer" in types:
        hint = "write a whole number, without a decimal point"
    elif "array" in types:
        hint = "put it in a list"
    elif "object" in types and schema.properties:
        hint = f"its fields are {some_of(schema.properties)}"
    return Issue((), Code.TYPE, f"must be {' or '.join(map(_article, types))}, not {_article(given)}", hint)


def outside_enum(value: Json, values: list[Json]) -> Issue:
    """Report a value that is none of those listed, without showing it."""
    hint = did_you_mean(value, [one for one in values if isinstance(one, str)]) if isinstance(value, str) else ""
    return Issue((), Code.ENUM, f"must be one of {_choices(values)}", hint)
