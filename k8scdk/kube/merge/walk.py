"""The recursive merge of maps and lists, in place.

A value that the base lacks is merged into an empty one instead of being copied, which strips its directives.
"""

from __future__ import annotations

from itertools import islice

from k8scdk.base.data import Json, Manifest, identity, type_name
from k8scdk.kube.merge.context import MergeContext
from k8scdk.kube.merge.directives import DELETE, DELETE_FROM, PATCH, REPLACE, SET_ORDER, action_of, is_edit, read_map
from k8scdk.kube.merge.keyed import KeyedList, check_item, is_nameless
from k8scdk.kube.merge.losses import list_hint, refuse_losses, restates
from k8scdk.kube.merge.new_containers import check_new_container
from k8scdk.kube.merge.order import ordered
from k8scdk.kube.schema.merging.keys import ListKey

_Items = list[tuple[Json, MergeContext]]


def merge_maps(base: Manifest, patch: Manifest, context: MergeContext) -> Manifest:
    """Change a map's fields as the patch says, and return that map."""
    context = context.for_data(patch, base)
    parts = read_map(patch, context)
    kept = () if patch.get(PATCH) == REPLACE else parts.retained
    for name in [] if kept is None else [name for name in base if name not in kept]:
        _remove(base, name, context)
    lengths = {name: len(base[name]) for name in parts.orders if isinstance(base.get(name), list)}
    for name, value in parts.fields.items():
        child = context.step(name)
        if value is None or action_of(value, child) == DELETE:
            _remove(base, name, context)
        else:
            _put(base, name, _merge_field(base.get(name), value, child), context)
    for name, order in parts.orders.items():
        if (items := _list_at(base, name, SET_ORDER, context)) is not None:
            stated = parts.fields.get(name, [])
            _put(base, name, ordered(items, lengths.get(name, 0), stated, order, context.step(name)), context)
    for name, values in parts.deletions.items():
        if (items := _list_at(base, name, DELETE_FROM, context)) is not None:
            _put(base, name, _without(items, values, parts.fields.get(name, []), context.step(name)), context)
    return base


def _put(base: Manifest, name: str, value: Json, context: MergeContext) -> None:
    if base.get(name) is not value:
        base[name] = value
        context.wrote(name, value)


def _remove(base: Manifest, name: str, context: MergeContext) -> None:
    if name in base:
        del base[name]
        context.wrote(name)


def _merge_field(base: Json, patch: Json, context: MergeContext) -> Json:
    """Return `base` if it was edited in place, or else the value that replaces it."""
    rules = context.rules
    if base and isinstance(base, dict | list) and type_name(patch) != (held := type_name(base)) == rules.type:
        raise context.error(
            f"the patch would overwrite this {held} with a value of type {type_name(patch)}",
            f"give an {held}, or null to remove the field",
        )
    if isinstance(patch, list):
        return _merge_lists(base if isinstance(base, list) else None, patch, context)
    if not isinstance(patch, dict):
        return patch
    if isinstance(base, dict) and (not rules.replaces_map or patch.get(PATCH) == REPLACE or is_edit(patch)):
        return merge_maps(base, patch, context)
    return merge_maps({}, patch, context.for_new_value())


def _merge_lists(base: list[Json] | None, patch: list[Json], context: MergeContext) -> list[Json]:
    is_new = base is None
    upserts: _Items = []
    deleted: _Items = []
    for index, item in enumerate(patch):
        child = context.step(index)
        if item == {PATCH: REPLACE}:
            base = None
        else:
            (deleted if action_of(item, child) == DELETE else upserts).append((item, child))
    rules = context.rules
    key = rules.list_key
    stated = ([item for item, _ in items] for items in (upserts, deleted))
    if base and patch and not key and isinstance(base[0], dict) and (presumed := rules.presumed_key(base, *stated)):
        return _merge_presumed(base, upserts, deleted, presumed, context)
    if key and key.fields:
        nameless = _checked_nameless(upserts, deleted, key, has_base=bool(base))
        if base or (base is not None and not nameless):
            return _merge_keyed(base, upserts, deleted, key, context)
        for item, child in upserts if is_new else ():
            check_new_container(item, (), child)
        base = None
    if base and deleted:
        raise deleted[0][1].error("nothing says how to find the item to delete", _how_to_delete(base, patch, context))
    added = [_merge_field(None, item, child.for_new_value()) for item, child in upserts]
    if key and base is not None:
        return _merge_set(base, added, key, context)
    if base and not rules.is_hinted_atomic and (context.log.is_unseen or not rules.is_replaced_by_kubectl):
        refuse_losses(base, patch, context)
    return added


def _checked_nameless(upserts: _Items, deleted: _Items, key: ListKey, *, has_base: bool) -> list[MergeContext]:
    """Refuse a patch's items that cannot be matched, and return where it has a container with no name."""
    nameless = [child for item, child in upserts if is_nameless(item, child)]
    for item, child in upserts + deleted:
        if not is_nameless(item, child):
            check_item(item, key, child)
    if has_base and len(nameless) > 1:
        advice = "name them, or add the item {'$patch': 'replace'} to replace the list"
        raise nameless[1].error("several containers have no name, so they cannot be matched", advice)
    return nameless


def _merge_set(base: list[Json], added: list[Json], key: ListKey, context: MergeContext) -> list[Json]:
    merged: KeyedList | None = context.log.indexes.get(id(base))
    if merged is None or merged.key != key:
        # As in kubectl, the base loses its repeats too.
        items = list({key.of(item): item for item in base + added}.values())
        context.log.indexes[id(items)] = KeyedList(items, key)
        return items
    for item in added:
        if not merged.find(item, context):
            merged.append(item)
            context.wrote(len(base) - 1, item)
    return base


def _merge_keyed(base: list[Json], upserts: _Items, deleted: _Items, key: ListKey, context: MergeContext) -> list[Json]:
    merged = KeyedList.of(base, key, context)
    for position in sorted({one for item, child in deleted for one in merged.find(item, child)}, reverse=True):
        merged.remove(position)
        context.wrote(position, shifts=position < len(base))
    first_new = len(base)
    for item, child in upserts:
        positions = merged.find(item, child)
        # When an environment variable is listed twice the last one wins, so the patch must change every duplicate.
        for position in positions:
            before = key.of(base[position])
            merge_maps(base[position], item, child.at_position(position))
            if key.of(base[position]) != before:
                merged = context.log.indexes[id(base)] = KeyedList(base, key)
        if not positions:
            check_new_container(item, islice(base, first_new), child)
            merged.append(merge_maps({}, item, child.for_new_value()))
            context.wrote(len(base) - 1, base[-1])
    return base


def _merge_presumed(
    base: list[Json], upserts: _Items, deleted: _Items, key: ListKey, context: MergeContext
) -> list[Json]:
    """Merge by a key that nothing declares. Order may matter, as among steps, so a patch that restates all gives it."""
    stated = [item for item, _ in upserts]
    ranks = {key.of(item): rank for rank, item in enumerate(stated)}
    gives_order = not deleted and ranks.keys() >= {*map(key.of, base)} and restates(base, stated)
    merged = _merge_keyed(base, upserts, deleted, key, context)
    in_order = sorted(merged, key=lambda item: ranks.get(key.of(item), len(ranks))) if gives_order else merged
    return merged if in_order == merged else in_order


def _how_to_delete(base: list[Json], patch: list[Json], context: MergeContext) -> str:
    if not isinstance(base[0], dict):
        return f"use {DELETE_FROM}/{context.rules.field}"
    return f"give the whole list as it should be, or {list_hint(base, patch, context, needs_key=True)}"


def _list_at(merged: Manifest, name: str, directive: str, context: MergeContext) -> list[Json] | None:
    items = merged.get(name)
    if items is None or isinstance(items, list):
        return items
    raise context.step(name).error(f"{directive} needs a list here, not {type_name(items)}", "check the field's name")


def _without(items: list[Json], values: list[Json], added: list[Json], context: MergeContext) -> list[Json]:
    if any(isinstance(item, dict | list) for item in items + values):
        raise context.error(
            f"{DELETE_FROM} is for lists of strings and numbers",
            "give the item's key and {'$patch': 'delete'} in the list",
        )
    unwanted = {*map(identity, values)} - {*map(identity, added)}
    return [item for item in items if identity(item) not in unwanted]
