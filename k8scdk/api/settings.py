"""The context as the user's own class. cattrs walks the class; the hooks here read what was typed, and say where."""

from __future__ import annotations

import contextlib
import dataclasses
import enum
import types
import typing
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn

from k8scdk.api.setting_values import READERS, Given, is_literal, read_leaf, read_untyped, says_nothing_of_items
from k8scdk.base.places import caller
from k8scdk.base.values.scalars import Scalar
from k8scdk.errors import K8sCdkError, did_you_mean, some_of
from k8scdk.project.context import ContextValue, likely_slip, number_in
from k8scdk.synth.constructs.node import contexts_of
from k8scdk.synth.constructs.protocols import IConstruct

T = TypeVar("T")


def read_settings(scope: IConstruct, cls: type[T]) -> T:
    """Return the context as an instance of your own attrs class or dataclass, or raise with all that is wrong.

    A field's type decides how its text is read, so `1.10` is "1.10" in a `str` field. The field `cache_size` takes the
    key `cache_size`, `cacheSize` or `cache-size`.

    Args:
        scope: The app, or any construct in it.
        cls: The class. Its fields may be text, numbers, booleans, enums, literals, paths, sizes, other such classes,
            lists, maps, and unions of these.
    """
    if not hasattr(scope, "node") or not _is_settings_class(cls):
        raise K8sCdkError("read_settings takes a construct, then an attrs class or a dataclass", caller())
    contexts, fields = contexts_of(scope.node), _fields_of(cls)
    spellings, given, problems = _spellings(fields), {}, []
    present = {key for context in contexts for key in context.names()}
    for key, name in spellings.items():
        try:
            if key == name or any(other.partition(".")[0] == key for other in present):
                given[key] = next(filter(None, (context.find(key) for context in contexts)), None)
        except K8sCdkError as error:
            problems.append(error)
    given = {key: value for key, value in given.items() if value}
    lacking = fields.keys() - {spellings[key] for key in given}
    required = [name for name in lacking if fields[name]]
    # Other keys may be for other code, so only a likely slip counts.
    for whole_key, value in contexts[-1].unread():
        key = whole_key.partition(".")[0]
        suspects = lacking if value.is_flag else required
        if key not in (*spellings, "environment") and (hint := likely_slip(key, suspects, spellings)):
            problems.append(K8sCdkError(f"{key!r} is no field of {cls.__name__}; {hint}", value.place))
    root = Given(ContextValue(given), (), contexts[-1].advice, caller())
    try:
        settings = _converter().structure(root, cls)
    except Exception as error:
        problems += _flattened(error, root)
    if not problems:
        return settings
    if len(problems) == 1:
        raise problems[0]
    raise K8sCdkError("\n".join([f"{len(problems)} problems", *map(str, problems)]))


def _flattened(error: BaseException, given: Given) -> list[K8sCdkError]:
    """Return each fault that cattrs gathered. Any other exception is from the user's own validator."""
    if isinstance(error, BaseExceptionGroup):
        return [problem for inner in error.exceptions for problem in _flattened(inner, given)]
    return [error if isinstance(error, K8sCdkError) else given.error(str(error.args[0]) if error.args else repr(error))]


def _converter() -> cattrs.Converter:
    converter = cattrs.Converter(structure_fallback_factory=lambda _: read_leaf)
    converter.register_structure_hook_factory(_is_settings_class, partial(_class_hook, converter))
    converter.register_structure_hook_func(_is_union, partial(_union, converter))
    converter.register_structure_hook_func(says_nothing_of_items, read_untyped)
    converter.register_structure_hook_func(is_literal, read_leaf)
    for base in (*READERS, Path, bytes, enum.Enum, Scalar):
        converter.register_structure_hook(base, read_leaf)
    return converter


def _is_settings_class(kind: Any) -> bool:
    return isinstance(kind, type) and (attrs.has(kind) or dataclasses.is_dataclass(kind))


def _is_union(kind: Any) -> bool:
    origin: object = typing.get_origin(kind)
    return origin in (typing.Union, types.UnionType)


def _fields_of(cls: type) -> dict[str, bool]:
    """Return whether each field is required."""
    if attrs.has(cls):
        return {field.name: field.default is attrs.NOTHING for field in attrs.fields(cls) if field.init}
    fields = [field for field in dataclasses.fields(cls) if field.init]
    return {field.name: field.default is field.default_factory is dataclasses.MISSING for field in fields}


def _spellings(fields: Mapping[str, bool]) -> dict[str, str]:
    """Return the field for each key."""
    spellings: dict[str, str] = {}
    for name in fields:
        head, *rest = name.strip("_").split("_")
        spellings |= dict.fromkeys(("-".join([head, *rest]), head + "".join(map(str.capitalize, rest))), name)
    return spellings | {name: name for name in fields}


def _class_hook(converter: cattrs.Converter, cls: type) -> Callable[[Given, type], object]:
    fields = _fields_of(cls)
    spellings = _spellings(fields)
    untyped = {field.name for field in attrs.fields(cls) if field.type is None} if attrs.has(cls) else ()

    def structure(given: Given, _: type) -> object:
        if isinstance(given.value, cls):
            return given.value
        problems = []
        values: dict[str, Any] = {}
        for key, source in sorted((given.entries() if given.source else {}).items(), key=lambda pair: _layer(pair[1])):
            child, name = given.child(key, source), spellings.get(key)
            if name and source.value is None:
                values.pop(name, None)
            elif name is None:
                hint = did_you_mean(str(key), fields, f"its fields are {some_of(fields)}")
                problems.append(child.error(f"is no field of {cls.__name__}; {hint}"))
            elif name in values and _layer(values[name].source) < _layer(source):
                values[name] = given.child(key, values[name].source.under(source))
            elif name in values:
                problems.append(child.error(f"is also given as {values[name].path[-1]!r}; use one spelling"))
            else:
                values[name] = child
        values |= {
            name: given.child(name, None) for name, required in fields.items() if required and name not in values
        }
        try:
            values = {name: read_untyped(child, object) if name in untyped else child for name, child in values.items()}
            settings: object = make_dict_structure_fn(cls, converter)(values, cls)
        except Exception as error:
            problems += _flattened(error, given)
        if problems:
            raise ExceptionGroup(cls.__name__, problems)
        return settings

    return structure


def _layer(source: ContextValue) -> int:
    """Order the app's code, k8scdk.yaml and the flags, each of which may spell a field in its own way."""
    return 0 if source.place is None else 1 if source.place.line else 2


def _union(converter: cattrs.Converter, given: Given, kind: Any) -> object:
    members = [member for member in typing.get_args(kind) if member is not type(None)]
    if given.value is None and type(None) in typing.get_args(kind):
        return None
    if len(members) == 1 or given.source is None:
        return converter.structure(given, members[0])
    for member in sorted(members, key=lambda member: (member is not _natural_type(given.source), member is str)):
        with contextlib.suppress(K8sCdkError, ExceptionGroup):
            return converter.structure(given, member)
    raise given.must_be(" or ".join(getattr(member, "__name__", str(member)) for member in members))


def _natural_type(source: Any) -> type:
    """Return the type that keeps a value as it was typed."""
    if source.text is None or isinstance(source.value, bool):
        return type(source.value)
    if source.text.startswith(("[", "{")):
        return object
    number = number_in(source.text)
    return bool if source.text.lower() in ("true", "false") else str if number is None else type(number)
