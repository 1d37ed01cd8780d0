"""A list whose items can be found by key, so that merging it takes time in proportion to the patch."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Hashable

from k8scdk.base.data import Json, type_name
from k8scdk.errors import some_of
from k8scdk.kube.merge.context import MergeContext
from k8scdk.kube.schema.merging.keys import ListKey


def is_nameless(item: Json, context: MergeContext) -> bool:
    """Tell whether an item is a container without a name, in a kind that allows that. `context` is the item's."""
    return isinstance(item, dict) and not item.get("name") and context.rules.may_be_nameless


def check_item(item: Json, key: ListKey, context: MergeContext, whose: str = "this item") -> None:
    """Refuse an item that cannot be matched."""
    advice = f"the items of this list are matched on {' and '.join(key.fields)}"
    if not isinstance(item, dict):
        raise context.error(f"{whose} must be an object, not {type_name(item)}", advice)
    if lacking := [field for field in key.missing(item) if key.lead in (None, field)]:
        raise context.error(f"{whose} lacks {lacking[0]!r}", advice)


class KeyedList:
    """Edits a list in place, and keeps an index of it.

    The index holds each item's slot: the position that it would have if nothing had been removed. A base may repeat a
    key, so each key has a list of slots.
    """

    def __init__(self, items: list[Json], key: ListKey) -> None:
        self.items = items
        self.key = key
        self._slots: dict[Hashable, dict[Hashable, list[int]]] = {}
        """By the value of the patch merge key, if there is one, and then by the whole key."""
        self._removed: list[int] = []
        for slot, item in enumerate(items):
            self._index(item, slot)

    @classmethod
    def of(cls, items: list[Json], key: ListKey, context: MergeContext) -> KeyedList:
        """Return the index of a list, which an earlier merge may have built."""
        known: KeyedList | None = context.log.indexes.get(id(items))
        if known is None or known.key != key:
            for index, item in enumerate(items):
                if not is_nameless(item, context.step(0)):
                    check_item(item, key, context, f"item {index} of the list being patched")
            known = context.log.indexes[id(items)] = cls(items, key)
        return known

    def _index(self, item: Json, slot: int) -> None:
        self._slots.setdefault(self.key.lead_of(item), {}).setdefault(self.key.of(item), []).append(slot)

    def _position(self, slot: int) -> int:
        return slot - bisect_left(self._removed, slot)

    def append(self, item: Json) -> None:
        self._index(item, len(self.items) + len(self._removed))
        self.items.append(item)

    def remove(self, position: int) -> None:
        item = self.items.pop(position)
        by_key = self._slots[self.key.lead_of(item)]
        slots = by_key[self.key.of(item)]
        slot = next(slot for slot in slots if self._position(slot) == position)
        insort(self._removed, slot)
        slots.remove(slot)
        if not slots:
            del by_key[self.key.of(item)]

    def find(self, item: Json, context: MergeContext) -> list[int]:
        """Return the positions of the item that a patch's item names, in order.

        Where one side leaves out a key field that has no default, the patch merge key alone decides, as in kubectl.
        """
        if is_nameless(item, context):
            return self._find_nameless(context)
        key = self.key
        by_key = self._slots.get(key.lead_of(item), {})
        if (exact := by_key.get(key.of(item))) or key.lead is None:
            return [self._position(slot) for slot in exact or ()]
        near = [[self._position(slot) for slot in slots] for slots in by_key.values()]
        if not key.missing(item):
            return near[0] if len(near) == 1 and key.missing(self.items[near[0][0]]) else []
        if len(near) > 1:
            meant = some_of(f"({key.describe(self.items[positions[0]])})" for positions in near)
            raise context.error(f"this item could mean {meant}", f"state its {' and '.join(key.missing(item))}")
        return near[0] if near else []

    def _find_nameless(self, context: MergeContext) -> list[int]:
        found = [position for position, item in enumerate(self.items) if len(self.items) == 1 or not item.get("name")]
        if len(found) != 1 and self.items:
            raise context.error(
                f"this container has no name, and could mean any of the {len(found or self.items)} that are there",
                "name it here and in the base, or add the item {'$patch': 'replace'} to replace the list",
            )
        return found
