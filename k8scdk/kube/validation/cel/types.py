"""CEL's static types, and how they fit together."""

from __future__ import annotations

import re
from collections.abc import Mapping

import attrs


@attrs.frozen
class Type:
    """A type. One that comes from a schema also bounds the size of its values."""

    name: str
    parameters: tuple[Type, ...] = ()
    origin: object = None
    """An object's schema. Two objects of the same shape still differ in type."""
    fields: Mapping[str, Type] = attrs.field(factory=dict, eq=False)
    size: int = attrs.field(default=0, eq=False)
    """The most items, entries or bytes in a value."""
    least_bytes: int = attrs.field(default=2, eq=False)
    """The length of its shortest value as JSON."""

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.parameters))})" if self.parameters else self.name

    @property
    def is_variable(self) -> bool:
        """Whether this is a parameter in a function's signature."""
        return len(self.name) == 1


BOOL, INT, STRING, DYN, NULL = map(Type, ("bool", "int", "string", "dyn", "null_type"))
UNDECIDED = Type("anything")
"""The type of an empty list's items, which unifies with any other type."""

_NEVER_NULL = ("bool", "bytes", "double", "int", "list", "map", "string", "type", "uint")


def parse_types(text: str) -> tuple[Type, ...]:
    """Read types as signatures write them: `int, map<K, list<V>>`."""
    levels: list[list[Type]] = [[]]
    for token in re.findall(r"\w+|[<>]", text):
        if token == "<":
            levels.append([])
        elif token == ">":
            parameters = tuple(levels.pop())
            levels[-1][-1] = Type(levels[-1][-1].name, parameters)
        else:
            levels[-1].append(Type(token))
    return tuple(levels[0])


def common(left: Type, right: Type) -> Type | None:
    """Return the type that covers both, or `None` if they do not fit together."""
    if UNDECIDED in (left, right):
        return right if left == UNDECIDED else left
    if DYN in (left, right):
        return DYN
    if NULL in (left, right):
        other = right if left == NULL else left
        return None if other.name in _NEVER_NULL else other
    if left.name != right.name or left.origin is not right.origin:
        return None
    parameters = [common(*pair) for pair in zip(left.parameters, right.parameters, strict=True)]
    if not all(parameters):
        return None
    return Type(left.name, tuple(filter(None, parameters))) if parameters else left


def bind(declared: Type, given: Type, bound: dict[str, Type]) -> bool:
    """Tell whether an argument fits a parameter, and record in `bound` the types that type variables take."""
    if declared.is_variable:
        both = common(bound.get(declared.name, UNDECIDED), given)
        bound[declared.name] = both or DYN
        return both is not None
    if declared.parameters and given in (DYN, UNDECIDED):
        return all(bind(one, UNDECIDED, bound) for one in declared.parameters)
    if declared.parameters and declared.name == given.name:
        return all(bind(*pair, bound) for pair in zip(declared.parameters, given.parameters, strict=True))
    return common(declared, given) is not None


def substitute(declared: Type, bound: Mapping[str, Type]) -> Type:
    """Return a signature's type with its variables replaced."""
    if declared.is_variable:
        return bound.get(declared.name, UNDECIDED)
    return Type(declared.name, tuple(substitute(one, bound) for one in declared.parameters))
