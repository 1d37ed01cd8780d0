"""Merge hints: a user's merge rule for a field whose schema has none, or the wrong one."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import attrs

from k8scdk.base.data import Json, format_path
from k8scdk.base.places import caller
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.merging.keys import MAP_TYPE
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.stored import bundled

ANY_KEY = "*"
"""In a hint's path: every key of a map."""

_STEP = r'(?:(?:^|\.)([^.\[\]\s/]+)|\[("(?:[^"\\\x00-\x1f]|\\["\\])*")\])(?:\[\*?\])*'
_CONFIG_KEYS = {
    "apiVersion": "api_version",
    "kind": "kind",
    "path": "path",
    "key": "key",
    "type": "type",
    "listType": "list_type",
    "mapType": "map_type",
}


def _frozen(key: str | Sequence[str] | None) -> str | tuple[str, ...] | None:
    return tuple(key) if isinstance(key, list) else key  # type: ignore[return-value]


@attrs.frozen(kw_only=True)
class MergeHint:
    """How merge patches treat one field of one kind. It wins over whatever the schema says.

        MergeHint(kind="Worker", path="spec.routes", key="name")
        MergeHint(kind="Task", path="spec.steps", type="Container")

    Args:
        kind: The name of the kind. It needs no schema.
        path: Wire names joined by dots. `[]` after a list is optional, and `*` stands for every key of a map.
        key: The field, or fields, by which the list's items are matched. By default, the schema's.
        type: The built-in type that the field holds, or that its items are. By default, the one that is recognised.
        list_type: `"set"` adds a patch's values to the list, and `"atomic"` replaces the list. By default,
            the schema's.
        map_type: `"atomic"` replaces a map, and `"granular"` merges it field by field, as nearly every map does by
            default.
        api_version: By default, the hint is for every group and version that has a kind of this name.
        place: The file and line that errors about the hint name. By default, where it was created.
    """

    kind: str
    path: str
    key: str | tuple[str, ...] | None = attrs.field(default=None, converter=_frozen)
    type: str | None = None
    list_type: Literal["set", "atomic"] | None = None
    map_type: Literal["granular", "atomic"] | None = None
    api_version: str | None = None
    place: Place | None = attrs.field(factory=caller, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if problem := _argument_problem(self):
            raise K8sCdkError(f"this merge hint {problem}", self.place)


def steps_of(hint: MergeHint) -> tuple[str, ...]:
    """Return the field names in a hint's path. `[]` is skipped."""
    return tuple(name or json.loads(quoted) for name, quoted in re.findall(_STEP, hint.path))


def format_hint_path(steps: Iterable[str | int]) -> str:
    """Write the path of a field as a hint takes it."""
    return re.sub(r"\[0\]", "[]", format_path(tuple(step if isinstance(step, str) else 0 for step in steps)))


def key_fields(hint: MergeHint) -> tuple[str, ...]:
    """Return the fields that a hint names as the key."""
    return (hint.key,) if isinstance(hint.key, str) else hint.key or ()


def hinted_type(hint: MergeHint) -> Schema | None:
    """Return the built-in type that a hint names."""
    return bundled().definitions[_definitions_named(hint.type)[0]] if hint.type else None


def is_for(hint: MergeHint, api_version: object, kind: object) -> bool:
    """Tell whether a hint is about a kind."""
    return hint.kind == kind and hint.api_version in (None, api_version)


def check_hint(hint: MergeHint, versions: Sequence[Kind]) -> None:
    """Refuse a hint that fits no version of its kind. With no version known there is nothing to check."""
    problems = [_fit_problem(hint, kind.schema) for kind in versions]
    if problems and all(problems):
        raise K8sCdkError(f"the merge hint for {hint.path} does not fit {hint.kind}: {problems[0]}", hint.place)


def _hint_from_config(entry: Json, place: Place | None) -> MergeHint:
    """Return the hint that one entry of k8scdk.yaml's `mergeHints` gives."""
    if not isinstance(entry, Mapping):
        raise K8sCdkError("a merge hint is a map, such as {kind: Worker, path: spec.routes, key: name}", place)
    for name in entry:
        if name not in _CONFIG_KEYS:
            advice = did_you_mean(str(name), _CONFIG_KEYS, f"its keys are {some_of(_CONFIG_KEYS)}")
            raise K8sCdkError(f"a merge hint has no key {name!r}; {advice}", place)
    given: dict[str, Json] = {"kind": None, "path": None} | {_CONFIG_KEYS[name]: entry[name] for name in entry}
    return MergeHint(place=place, **given)


def hints_from_config(entries: Iterable[tuple[Json, Place | None]]) -> list[MergeHint]:
    """Return the hints in k8scdk.yaml's `mergeHints`, given each entry and its place."""
    return [_hint_from_config(entry, place) for entry, place in entries]


def _definitions_named(name: str) -> list[str]:
    found = [full for full in bundled().definitions.raw if f".{full}".endswith(f".{name}")]
    return [full for full in found if ".core.v1." in full] or found


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value != ""


def _argument_problem(hint: MergeHint) -> str | None:
    if not _is_text(hint.kind) or not (hint.api_version is None or _is_text(hint.api_version)):
        return "needs the name of a kind, such as Rollout; an API version is text too"
    if not isinstance(hint.path, str) or not re.fullmatch(f"(?:{_STEP})+", hint.path):
        return "needs a path of field names, such as spec.workers[].routes, without list indices"
    if hint.key is None and hint.type is None and hint.list_type is None and hint.map_type is None:
        return "says nothing; give it a key, a type, a list type or a map type"
    if hint.key is not None and not (isinstance(hint.key, str | tuple) and hint.key and all(map(_is_text, hint.key))):
        return "needs a field's name, or a list of them, as its key"
    if hint.list_type not in (None, "set", "atomic"):
        return "takes 'set' or 'atomic' as its list type; for a list of type map, give only the key"
    if hint.key and hint.list_type:
        return "has both a key and a list type; keep one"
    if hint.map_type not in (None, "granular", "atomic"):
        return "takes 'granular' or 'atomic' as its map type"
    if hint.map_type and (hint.key or hint.list_type):
        return "has a map type beside a key or a list type, which are for lists; keep one"
    return None if hint.type is None else _type_problem(hint.type)


def _type_problem(name: object) -> str | None:
    if not isinstance(name, str):
        return "needs the name of a built-in type as text, such as 'PodTemplateSpec'"
    found = _definitions_named(name)
    if not found:
        short_names = (full.rpartition(".")[2] for full in bundled().definitions.raw)
        return f"names {name!r}, which is no built-in type; {did_you_mean(name, short_names, 'try PodTemplateSpec')}"
    return f"could mean {some_of(found)}; give the full name" if len(found) > 1 else None


def _element(schema: Schema) -> Schema:
    """Return the innermost item schema of nested lists. Through a `$ref`, a list may be its own item."""
    seen = set()
    while schema.items and schema.name not in seen:
        seen |= {schema.name} - {None}
        schema = schema.items
    return schema


def _lacks(schema: Schema, name: str) -> str | None:
    """Return why a schema cannot have a field, or `None`. One that is open or declares no fields can have any."""
    if name in schema.properties or schema.additional or schema.open or (name == ANY_KEY and schema.properties):
        return None
    if not schema.properties:
        return None if schema.type in (None, "object", "array") else f"has the type {schema.type}, and no fields"
    advice = did_you_mean(name, schema.properties, f"its fields are {some_of(schema.properties)}")
    return f"has no field {name!r}; {advice}"


def _fit_problem(hint: MergeHint, schema: Schema) -> str | None:
    steps = steps_of(hint)
    for depth, name in enumerate(steps):
        parent = _element(schema)
        if problem := _lacks(parent, name):
            return f"{format_path(steps[:depth]) or 'it'} {problem}"
        if (child := parent.step(name)) is None:
            return None
        schema = child
    if hint.map_type:
        return None if schema.type in (None, "object") else f"that field has the type {schema.type}, and is not a map"
    if hint.list_type == "atomic" == schema.raw.get(MAP_TYPE):
        return None  # The user can only mean to keep the map atomic.
    if schema.type not in (None, "array") and (hint.key or hint.list_type or schema.type != "object"):
        return f"that field has the type {schema.type}, and is not a list"
    problems = (_lacks(_element(schema), name) for name in key_fields(hint))
    return next((f"an item of that list {problem}" for problem in problems if problem), None)
