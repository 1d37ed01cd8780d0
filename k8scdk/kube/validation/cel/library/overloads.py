"""One signature of a function: its types, what it does, and what the server charges for it."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import attrs

from k8scdk.kube.validation.cel.types import Type, parse_types

UNBOUNDED = 2**64 - 1


class ArgumentSize(NamedTuple):
    """How many characters, items or entries an argument has: at worst in an estimate, and in fact in a run."""

    most: int
    least: int = 0
    item: int | None = None
    """For a list of strings or bytes, the most in each."""
    constant: Any = None


def scan(size: int, passes: float = 1) -> int:
    """Return the cost of reading text."""
    return math.ceil(size * (0.1 * passes))


def match_cost(text: ArgumentSize, pattern: ArgumentSize, *rest: ArgumentSize) -> int:
    """Return the cost of running a regular expression."""
    return scan(text.most + 1) * math.ceil(pattern.most / 4)


def scans_first(first: ArgumentSize, *rest: ArgumentSize) -> int:
    """Return the cost of a function that reads its first argument once."""
    return scan(first.most)


def like_first(first: ArgumentSize, *rest: ArgumentSize) -> int:
    """Return the size of a result that is no larger than the first argument."""
    return first.most


@attrs.frozen(eq=False)
class Overload:
    """For a method, the receiver is the first parameter."""

    name: str
    is_method: bool
    parameters: tuple[Type, ...]
    result: Type
    run: Callable[..., Any]
    cost: Callable[..., int] | None
    """From the arguments' sizes. Without it, a call costs 1."""
    size: Callable[..., int] | None
    """The result's size, from the arguments'."""
    deep: bool
    """Whether it reads everything inside its arguments."""


def define(
    signature: str,
    run: Callable[..., Any],
    cost: Callable[..., int] | None = None,
    size: Callable[..., int] | None = None,
    *,
    deep: bool = False,
) -> Overload:
    """Return an overload from a signature such as `size(string) int`, or `string:charAt(int) string` for a method."""
    match = re.fullmatch(r"(?:([\w<>, ]+):)?(.+)\((.*)\) (.+)", signature)
    assert match, signature
    receiver, name, parameters, result = match.groups("")
    types = parse_types(f"{receiver}, {parameters}")
    return Overload(name, bool(receiver), types, parse_types(result)[0], run, cost, size, deep)
