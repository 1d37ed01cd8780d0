"""Sets of fields, in the form of `managedFields[*].fieldsV1`.

A set is a tree of maps. A key is `f:NAME` for a field, `k:{KEYS}` or `v:VALUE` for a list item, or `.` for the value
that holds them.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeAlias

from k8scdk.base.data import Json, dig, format_path, identity

FieldSet: TypeAlias = dict[str, "FieldSet"]

_KEY_DEFAULTS = {"protocol": "TCP"}


def union(sets: Iterable[FieldSet]) -> FieldSet:
    """Return the fields that are in any of the sets."""
    children: dict[str, list[FieldSet]] = {}
    for one in sets:
        for step, child in one.items():
            children.setdefault(step, []).append(child)
    merged = {step: union(group) for step, group in children.items()}
    # An empty map means the value itself, which needs a "." once it has children.
    return {step: one | {".": {}} if one and not all(children[step]) else one for step, one in merged.items()}


def difference(fields: FieldSet, unwanted: FieldSet) -> FieldSet:
    """Return a set without another's innermost fields, and without whatever is inside those."""
    result = {}
    for step, child in fields.items():
        if step not in unwanted:
            result[step] = child
        elif unwanted[step] and has_children(rest := difference(child, unwanted[step])):
            result[step] = rest
    return result


def has_children(fields: FieldSet) -> bool:
    """Tell whether a set names anything inside a value. If not, it stands for the value as a whole."""
    return len(fields) > ("." in fields)


def paths(fields: FieldSet, prefix: str = "") -> Iterator[str]:
    """Yield the innermost fields of a set, written as diff writes them."""
    for step, child in fields.items():
        if step != ".":
            path = prefix + _written(step)
            yield from paths(child, path) if has_children(child) else [path.removeprefix(".")]


def _written(step: str) -> str:
    kind, _, text = step.partition(":")
    if kind == "f":
        name = format_path((text,))
        return name if name.startswith("[") else f".{name}"
    return f"[{', '.join(f'{key}={value}' for key, value in json.loads(text).items()) if kind == 'k' else text}]"


def item_steps(fields: FieldSet) -> Callable[[Json], str | None]:
    """Return a function that gives the step which names a list's item in a set, if the set has that item."""
    key_of = item_key(fields)
    steps = {key_of(json.loads(step[2:])): step for step in fields if step[:2] in ("k:", "v:")}
    return lambda item: steps.get(key_of(item))


def item_key(fields: FieldSet) -> Callable[[Json], Hashable]:
    """Return a function that tells a list's items apart, as the steps of a set do."""
    names = sorted({name for step in fields if step.startswith("k:") for name in json.loads(step[2:])})
    if not names:
        return identity
    return lambda item: tuple(identity(dig(item, name, default=_KEY_DEFAULTS.get(name))) for name in names)


def only(value: Json, fields: FieldSet) -> Json:
    """Return the part of a value that a set names."""
    if not has_children(fields):
        return value
    if isinstance(value, list):
        step_of = item_steps(fields)
        return [only(item, fields[step]) for item in value if (step := step_of(item))]
    if isinstance(value, dict):
        return {key: only(item, fields[step]) for key, item in value.items() if (step := f"f:{key}") in fields}
    return value


def lacking(fields: FieldSet, value: Json) -> FieldSet:
    """Return the part of a set that a value does not have."""
    if isinstance(value, list):
        present = dict(zip(map(item_steps(fields), value), value, strict=True))
    else:
        present = {f"f:{key}": item for key, item in value.items()} if isinstance(value, dict) else {}
    result: FieldSet = {}
    for step, child in fields.items():
        if step in present:
            if inner := lacking(child, present[step]):
                result[step] = inner
        elif step != ".":
            result[step] = lacking(child, None) if step.startswith("f:") else {}
    return result


def shared(left: FieldSet, right: FieldSet, item_keys: Iterable[str] = ()) -> bool:
    """Tell whether two sets have a field in common, other than the keys by which both name a list's item."""
    for step in left.keys() & right.keys() - {".", *(f"f:{name}" for name in item_keys)}:
        if not (left[step] or right[step]):
            return True
        if shared(left[step], right[step], json.loads(step[2:]) if step.startswith("k:") else ()):
            return True
    return False
