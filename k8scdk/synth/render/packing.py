"""A compact form for an object's fields that resolving and coercing would leave as they are.

An app holds all its objects until it ends. As maps and lists their fields would take several times the memory, and
Python's garbage collector would scan them again and again. Most fields are plain data that fits the schema, and those
are held as bytes. Any other field is captured as usual, and the pipeline converts it or reports its faults.
"""

from __future__ import annotations

import marshal
from collections.abc import Iterator
from types import CodeType
from typing import Any, TypeAlias

from k8scdk.base.data import Json
from k8scdk.base.values.capture import CONDITION_FIELDS, StructValues
from k8scdk.base.values.scalars import IntOrString, Quantity
from k8scdk.base.values.struct import Struct, layout_of, take
from k8scdk.synth.render.coercion_rules import CoercionRules

Packed: TypeAlias = tuple[bytes, *tuple[CodeType | None, ...]]
"""The JSON, and the site of each of its maps, parents first: where the user made that struct, or nothing for a dict.

A site's offset is in the bytes too, and its code object follows them. The collector skips plain tuples, so this is no
class. Captured data holds no other tuple.
"""

_Sites: TypeAlias = list[tuple[CodeType | None, int]]
_NO_SITE = (None, 0)

_DEEPEST = 30


class _NotPlain(Exception):
    """A value needs resolving, converting or reporting."""


def pack(value: object, rules: CoercionRules) -> Packed | None:
    """Return a private copy of a struct, dict or list, or `None` if the pipeline has work to do on it."""
    sites: _Sites = []
    try:
        plain = _plain(value, rules, sites, 0)
    except _NotPlain:
        return None
    codes, offsets = zip(*sites, strict=True) if sites else ((), ())
    return marshal.dumps((plain, offsets)), *codes


def pack_read(value: Json) -> Packed:
    """Pack what the YAML reader gave, which coercion would leave as it is under any schema."""
    return (marshal.dumps((value, ())),)


def _plain(value: Any, rules: CoercionRules, sites: _Sites, depth: int) -> Json:
    kind = type(value)
    if depth > _DEEPEST:
        raise _NotPlain
    if kind is list and rules.takes_list:
        rules = rules.items
        return [item if type(item) in rules.plain else _plain(item, rules, sites, depth + 1) for item in value]
    if kind in (IntOrString, Quantity) and type(value.value) in rules.plain:
        return value.value
    if kind is dict and rules.takes_object:
        names = site = None
    elif isinstance(value, Struct) and rules.takes_object:
        names, _, _, presets = layout_of(kind)
        value, site = value.__dict__, take(value)
        if presets or site is None:
            raise _NotPlain
    else:
        raise _NotPlain
    sites.append(site or _NO_SITE)
    result, fields, others = {}, rules.fields, rules.others
    for key, item in value.items():
        if names:
            if item is None and key not in CONDITION_FIELDS:
                continue
            key = names[key]
        child = fields.get(key) or others
        if child is None or type(key) is not str:
            raise _NotPlain
        result[key] = item if type(item) in child.plain else _plain(item, child, sites, depth + 1)
    if rules.required and not rules.required <= result.keys():
        raise _NotPlain
    return result


def json_of(packed: Packed) -> Json:
    """Return a fresh copy of the JSON, which is what coercion would make of the field."""
    return marshal.loads(packed[0])[0]


def unpacked(body: dict[str, Any]) -> dict[str, Any]:
    """Return an object's top-level fields exactly as capture would have given them."""
    return {key: _unpacked(one) if type(one) is tuple else one for key, one in body.items()}


def _unpacked(packed: Packed) -> Any:
    plain, offsets = marshal.loads(packed[0])
    return _captured(plain, zip(packed[1:], offsets, strict=True)) if offsets else plain


def _captured(value: Json, sites: Iterator[tuple[CodeType | None, int]]) -> Any:
    if isinstance(value, list):
        return [_captured(item, sites) for item in value]
    if not isinstance(value, dict):
        return value
    code, offset = next(sites)
    result = {key: _captured(item, sites) for key, item in value.items()}
    if code is not None:
        result = StructValues(result)
        result.site = code, offset
    return result
