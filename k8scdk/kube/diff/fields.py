"""The fields in which two versions of an object differ."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import zip_longest
from typing import Final

import attrs

from k8scdk.base.data import Json, dig, format_path, identity, same
from k8scdk.kube.diff.alignment import differing_ranges
from k8scdk.kube.schema.merging.keys import ListKey, declared_key
from k8scdk.kube.schema.merging.rules import MergeRules
from k8scdk.kube.validation.syntax import parse_quantity

ABSENT: Final = object()
"""In place of a value on the side that lacks the field. A null is a value."""

_ORDERED_LISTS = ("containers", "initContainers", "webhooks", "variables", "matchConditions", "podCIDRs")
"""Keyed lists and sets whose order has a meaning."""


@attrs.frozen
class FieldChange:
    """One difference, at a path such as `spec.containers[name=web].image`."""

    path: str
    old: Json
    new: Json
    reordered: bool = False
    """True if only a list's order is meant. `old` and `new` then list the keys of its items."""


def field_changes(old: Json, new: Json, rules: MergeRules, path: str = "") -> Iterator[FieldChange]:
    """Yield each difference, at the most specific path."""
    if same(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in sorted(old.keys() | new.keys()):
            step = format_path((name,))
            child = f"{path}.{step}" if path and not step.startswith("[") else path + step
            yield from field_changes(old.get(name, ABSENT), new.get(name, ABSENT), rules.step(name), child)
    elif isinstance(old, list) and isinstance(new, list):
        declared = rules.list_key or (declared_key(rules.declared) if rules.declared else None)
        key = declared or rules.presumed_key(old, new)
        if key and key.tells_apart(old) and key.tells_apart(new):
            yield from _by_key(old, new, key, rules, path, is_ordered=not declared)
        else:
            yield from _by_position(old, new, rules.step(0), path)
    elif not _is_same_quantity(old, new, rules):
        yield FieldChange(path, old, new)


def _is_same_quantity(old: Json, new: Json, rules: MergeRules) -> bool:
    """Only built-in kinds hold a quantity by its value. A custom resource keeps the text."""
    if not (rules.declared and rules.declared.quantity and {type(old), type(new)} <= {str, int, float}):
        return False
    amount = parse_quantity(old)
    return amount is not None and amount == parse_quantity(new)


def _by_key(
    old: list[Json], new: list[Json], key: ListKey, rules: MergeRules, path: str, *, is_ordered: bool
) -> Iterator[FieldChange]:
    before: dict[Hashable, Json] = {key.of(item): item for item in old}
    after: dict[Hashable, Json] = {key.of(item): item for item in new}
    for one, item in (before | after).items():
        child = f"{path}[{key.describe(item)}]"
        yield from field_changes(before.get(one, ABSENT), after.get(one, ABSENT), rules.step(0), child)
    moved = [one for one in before if one in after] != [one for one in after if one in before]
    # Any new order in a pod template restarts the pods. An environment variable can refer only to those before it.
    is_ordered = is_ordered or rules.field in _ORDERED_LISTS or path.startswith("spec.template.")
    if moved and (is_ordered or any("$(" in str(dig(item, "value")) for item in old + new)):
        names = ([key.describe(item) or item for item in items] for items in (old, new))
        yield FieldChange(path, next(names), next(names), reordered=True)


def _by_position(old: list[Json], new: list[Json], rules: MergeRules, path: str) -> Iterator[FieldChange]:
    """Line equal items up first, so that one insertion does not change every later item."""
    for ranges in differing_ranges([*map(identity, old)], [*map(identity, new)]):
        for was, now in zip_longest(*ranges):
            pair = (ABSENT if was is None else old[was], ABSENT if now is None else new[now])
            yield from field_changes(*pair, rules, f"{path}[{was if now is None else now}]")
