"""Writing the values of one object as Python: classes where the schema has them, and literals elsewhere."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.kube.schema.merging.core_types import builtin, embedded_types
from k8scdk.kube.schema.model import Schema
from k8scdk_codegen.convert import syntax
from k8scdk_codegen.convert.fitting import fits, lacks_required
from k8scdk_codegen.convert.library import BindingsModule, Library
from k8scdk_codegen.convert.namespace import BUNDLE, NamePool, words
from k8scdk_codegen.convert.sharing import Shareable
from k8scdk_codegen.convert.syntax import Brackets, Code
from k8scdk_codegen.convert.value_names import ValueOrigin
from k8scdk_codegen.plan import ClassCall
from k8scdk_codegen.reading import description_of

_VAGUE_FIELDS = ("value", "args", "command", "expr", "description")
"""A constant for one of these is named after the struct's name as well."""
_IDENTIFYING = (
    *("name", "generateName", "namespace", "metadata", "alert", "record", "apiVersion", "apiGroup", "group", "kind"),
    *("image", "host", "key", "containerPort", "port", "mountPath", "type"),
)
"""The fields that say which thing a struct is, in the order in which they go ahead of the others."""
_RANKS = {field: rank for rank, field in enumerate(_IDENTIFYING)}


class Values:
    """Writes values that fit their schemas. `owner` is the name of their object, for naming constants."""

    def __init__(self, names: NamePool, library: Library, owner: str) -> None:
        self._names = names
        self._library = library
        self._owner = owner

    def code(
        self, value: Json, schema: Schema | None, module: BindingsModule | None, field: str, *, is_item: bool = False
    ) -> Code:
        """`module` has the classes for `schema`, and `field` is the nearest key above the value."""
        if isinstance(value, list):
            items = [self.code(item, schema and schema.items, module, field, is_item=True) for item in value]
            return _list(items, ValueOrigin(self._owner, field, value, is_item))
        if not isinstance(value, dict):
            return self._scalar(value, schema, field)
        if schema and module and schema.properties:
            schema, module = self._core_type(value, schema, field) or (schema, module)
            struct = module.plan.struct_call(schema)
            # The class of a nested kind has no `status`. A dict can hold that, and can leave out a required field.
            if struct and takes(struct, value, schema) and not lacks_required(value, schema):
                package = self._names.module(BUNDLE if struct.in_bundle else module.package)
                call = syntax.call(f"{package}.{struct.name}", keywords=self.keywords(struct, value, schema, module))
                return Shareable.of(call, ValueOrigin(self._owner, field, value, is_item))
        is_of_texts = all(isinstance(item, str) for item in value.values())
        has_enum = schema and (schema.properties or (schema.additional and schema.additional.enum))
        annotation = "" if is_of_texts and not has_enum else "dict[str, Any]"
        code = syntax.dict_of(self._fields(value, schema, module))
        return Shareable.of(code, ValueOrigin(self._owner, field, value, is_item), annotation)

    def keywords(
        self, struct: ClassCall, value: Manifest, schema: Schema, module: BindingsModule
    ) -> list[tuple[str, Code]]:
        """Return the arguments of a class."""
        fields = self._fields(value, schema, module)
        keywords = [(struct.keywords[key], code) for key, code in fields if key in struct.keywords]
        if others := [(key, code) for key, code in fields if key not in struct.keywords]:
            keywords.append((str(struct.open_keyword), syntax.dict_of(others)))
        return keywords

    def _fields(self, value: Manifest, schema: Schema | None, module: BindingsModule | None) -> list[tuple[str, Code]]:
        fields = []
        is_map = schema and schema.additional and not schema.properties
        for key in value if is_map else sorted(value, key=lambda key: _RANKS.get(key, len(_RANKS))):
            item, name = value[key], dig(value, "name") or dig(value, "alert")
            field = f"{name} {key}" if key in _VAGUE_FIELDS and isinstance(name, str) else key
            is_file_mode = type(item) is int and (key == "defaultMode" or (key == "mode" and "path" in value))
            code = oct(item) if is_file_mode else self.code(item, schema and schema.step(key), module, field)
            fields.append((key, code))
        return fields

    def _core_type(self, value: Manifest, schema: Schema, field: str) -> tuple[Schema, BindingsModule] | None:
        """Prefer `k8s.Container` to a CRD's copy of it, which has a far longer name."""
        copies = embedded_types(schema, field) if schema.name is None and not schema.is_resource else ()
        fitting = [core for core in map(builtin, copies) if fits(value, core)]
        if len(fitting) > 1:
            fitting = _meant(fitting, schema, field)
        return (fitting[0], self._library.bundle) if len(fitting) == 1 else None

    def _scalar(self, value: Json, schema: Schema | None, field: str) -> str:
        if value is None:
            return "NULL"
        if isinstance(value, str):
            if "\n" in value.strip("\n") and not (schema and schema.enum):
                return self._names.text(value, list(dict.fromkeys([*words(self._owner)[:2], *words(field)])))
            return syntax.string(value)
        is_whole = isinstance(value, float) and schema and (schema.type == "integer" or schema.int_or_string)
        return syntax.number(int(value) if is_whole else value)


def _meant(cores: list[Schema], copy: Schema, field: str) -> list[Schema]:
    """Of built-in types with one shape, return those that a field's name points to, or else its descriptions.

    A `ConfigMapKeySelector` in place of a `SecretKeySelector` would write the same YAML, and mislead the reader.
    """

    def named_in(clues: list[str]) -> list[Schema]:
        return [core for core in cores if words(str(core.name).rpartition(".")[2])[0] in clues]

    return named_in(words(field)[:1]) or named_in(words(*map(description_of, copy.properties.values())))


def _list(items: list[Code], origin: ValueOrigin) -> Code:
    """A list of plain values stays in place, where it says more than a name would. So does a list of one item."""
    openings = {item.opening if isinstance(item, Brackets) else "" for item in items}
    if len(items) < 2 or "" in openings:
        return syntax.list_of(items)
    is_of_one_class = len(openings) == 1 and openings.isdisjoint("[{")
    return Shareable.of(syntax.list_of(items), origin, "" if is_of_one_class else "list[Any]")


def takes(struct: ClassCall, keys: Iterable[str], schema: Schema) -> bool:
    """Tell whether a class has an argument for each key."""
    return all(key in struct.keywords or (struct.open_keyword and key not in schema.properties) for key in keys)
