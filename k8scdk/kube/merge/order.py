"""`$setElementOrder`, with kubectl's placing of the items that it does not name."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable

import attrs

from k8scdk.base.data import Json, dig
from k8scdk.kube.merge.context import MergeContext
from k8scdk.kube.merge.directives import DELETE, PATCH, REPLACE, SET_ORDER
from k8scdk.kube.schema.merging.keys import ListKey


def ordered(
    merged: list[Json], base_length: int, patch: list[Json], order: list[Json], context: MergeContext
) -> list[Json]:
    """Return a merged list in the order asked for. `base_length` is how long it was before the merge."""
    key = context.rules.list_key or context.rules.presumed_key(merged) or ListKey()
    rank = _ranking(order, key, context)
    stated = [item for item in patch if dig(item, PATCH) != DELETE and item != {PATCH: REPLACE}]
    ranks = [-1 if found is None else found for found in map(rank, stated)]
    if order and (-1 in ranks or ranks != sorted(ranks)):
        raise context.error(
            f"{SET_ORDER} does not agree with the patch's own list", "name each of that list's items, in the same order"
        )
    ranked = [(rank(item), position) for position, item in enumerate(merged)]
    named = sorted((found, position) for found, position in ranked if found is not None)
    others = [position for found, position in ranked if found is None]
    # An item that is not named goes ahead of the first named one that came after it in the base.
    positions, taken = [], 0
    for _, position in named:
        while taken < len(others) and others[taken] < position < base_length:
            positions.append(others[taken])
            taken += 1
        positions.append(position)
    return [merged[position] for position in positions + others[taken:]]


def _first_positions(identities: Iterable[Hashable]) -> dict[Hashable, int]:
    return {one: position for position, one in reversed(list(enumerate(identities)))}


def _ranking(order: list[Json], key: ListKey, context: MergeContext) -> Callable[[Json], int | None]:
    """Return a function that finds an item in `order`, where kubectl writes only the patch merge key."""
    needed = [key.lead] if key.lead else key.fields
    for entry in order:
        if lacking := [field for field in key.missing(entry) if field in needed]:
            raise context.error(
                f"an entry of {SET_ORDER} lacks {lacking[0]!r}", "the list's items are matched on that field"
            )
    if key.lead is None:
        exact = _first_positions(map(key.of, order))
        return lambda item: exact.get(key.of(item))
    stated = attrs.evolve(key, defaults={})
    by_key = _first_positions(map(key.of, order))
    by_lead = _first_positions(key.lead_of(entry) if stated.missing(entry) else object() for entry in order)
    return lambda item: by_key.get(key.of(item), by_lead.get(key.lead_of(item)))
