"""The `$ref`s among definitions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from k8scdk.base.data import FieldPath
from k8scdk.base.limits import MAX_COMBINED_DEPTH, MAX_COMBINED_SCHEMAS
from k8scdk.kube.schema.model import REF_PREFIX, Keywords
from k8scdk.kube.schema.read.malformed import MalformedError

JUNCTORS = ("allOf", "anyOf", "oneOf", "not")


def _members(keywords: Keywords) -> Iterator[Any]:
    for key in JUNCTORS:
        if key in keywords:
            yield from [keywords[key]] if key == "not" else keywords[key]


def within(keywords: Keywords) -> Iterator[dict[str, Any]]:
    """Yield a schema and each one written inside it."""
    waiting: list[Any] = [keywords]
    while waiting:
        one = waiting.pop()
        if isinstance(one, dict):
            yield one
            waiting += (*one.get("properties", {}).values(), one.get("items"), one.get("additionalProperties"))
            waiting += _members(one)


def reached(names: Iterable[str], definitions: Mapping[str, Keywords]) -> dict[str, Keywords | None]:
    """Return some definitions and all that they lead to. One that `definitions` lacks is `None`."""
    found: dict[str, Keywords | None] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name not in found:
            found[name] = keywords = definitions.get(name)
            waiting += (one["$ref"].removeprefix(REF_PREFIX) for one in within(keywords or {}) if "$ref" in one)
    return found


def check_combinations(definitions: Mapping[str, Keywords], paths: Mapping[str, FieldPath]) -> None:
    """Refuse definitions that apply themselves, or a vast number of others, to one value.

    A `$ref` under a field may recurse, since values are finite. Under `allOf` it would loop on the same value.
    """
    measured: dict[str, tuple[int, int]] = {}

    def measure(keywords: Keywords, chain: tuple[str, ...], depth: int) -> tuple[int, int]:
        """Return how many schemas apply, and how deeply they nest."""
        parts = [measure(member, chain, depth + 1) for member in _members(keywords)]
        if (name := keywords.get("$ref", "").removeprefix(REF_PREFIX)) in definitions and "$ref" in keywords:
            parts.append(named(name, chain, depth + 1))
        return 1 + sum(size for size, _ in parts), 1 + max((height for _, height in parts), default=0)

    def named(name: str, chain: tuple[str, ...], depth: int) -> tuple[int, int]:
        if name in chain:
            cycle = " -> ".join([*chain[chain.index(name) :], name])
            raise MalformedError(paths[name], f"this schema is defined by itself ({cycle}); move the $ref into a field")
        if name not in measured and depth <= MAX_COMBINED_DEPTH:
            measured[name] = measure(definitions[name], (*chain, name), depth)
        if name not in measured or measured[name][0] > MAX_COMBINED_SCHEMAS or measured[name][1] > MAX_COMBINED_DEPTH:
            limits = f"{MAX_COMBINED_SCHEMAS:,} schemas or {MAX_COMBINED_DEPTH} levels"
            raise MalformedError(
                paths[name], f"$ref, allOf and the like combine more than {limits}, which is the limit"
            )
        return measured[name]

    for name in definitions:
        named(name, (), 0)
