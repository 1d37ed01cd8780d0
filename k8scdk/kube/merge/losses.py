"""What would be lost if a patch replaced a list of objects, and which hint would merge it instead."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice

from k8scdk.base.data import FieldPath, Json, Manifest, dig, format_path, identity, same
from k8scdk.errors import some_of
from k8scdk.kube.merge.context import MergeContext
from k8scdk.kube.schema.merging.hints import format_hint_path
from k8scdk.kube.schema.merging.pod_data import looks_like_container

_POD_LISTS = ("containers", "initContainers", "volumes")
_SURE_KEYS = ("name", "id")
_USUAL_KEYS = (*_SURE_KEYS, "key", "type")
_NAMING_FIELD = re.compile(r"(?i:name|id|key|type|port|host|path|ip|url|alert|record)|.*(Name|Key|Port|Path)")
_MOST_NAMED = 50


def refuse_losses(base: list[Json], patch: list[Json], context: MergeContext) -> None:
    """Raise if a list of objects has something that the list which would replace it lacks."""
    if not (dropped := list(islice(_dropped(base, patch, ""), _MOST_NAMED))):
        return
    if not patch:
        advice = "to empty the list, give it the one item {'$patch': 'replace'}, or null to remove it"
    else:
        advice = f"to keep that, {list_hint(base, patch, context)}; to replace it, add the item {{'$patch': 'replace'}}"
    problem = f"nothing says how to match the items of this list, so the patch would drop {some_of(dropped)}"
    raise context.error(problem if patch else f"the patch would drop {some_of(dropped)}", advice)


def restates(base: list[Json], patch: list[Json]) -> bool:
    """Tell whether a patch's list has all that a list of objects has, though it may change some values."""
    return len(patch) >= len(base) and not any(_dropped(base, patch, ""))


def list_hint(base: list[Json], patch: list[Json], context: MergeContext, *, needs_key: bool = False) -> str:
    """Suggest the merge hint that would make this patch merge with a list."""
    path, key = context.path, _likely_key(base, patch)
    if path[-1] in _POD_LISTS and path[-2:-1] == ("spec",) and len(path) > 2:
        return _hint(context, path[:-2], "type", "PodTemplateSpec")
    looks_so = any(isinstance(item, dict) and looks_like_container(item, context.rules.field) for item in base)
    if key == "name" and (looks_so or context.rules.step(0).is_container):
        # With a key alone, the containers' own lists would not merge as in a pod.
        return _hint(context, path, "type", "Container")
    # Kubernetes gives such a list no key because its items have none: two tolerations may share any field.
    if key and (needs_key or not context.rules.is_replaced_by_kubectl):
        return _hint(context, path, "key", key)
    return _hint(context, path, "list_type", "set")


def _hint(context: MergeContext, path: FieldPath, argument: str, value: str) -> str:
    kind, where = context.log.manifest.get("kind", ""), format_hint_path(path).removesuffix("[]")
    hint = f"MergeHint(kind={kind!r}, path={where!r}, {argument}={value!r})"
    return f"add {hint} to App(merge_hints=...) or to mergeHints in k8scdk.yaml"


def _likely_key(base: list[Json], patch: list[Json]) -> str | None:
    """Return a field that tells the items of each list apart. One whose values the patch restates is the likeliest."""

    def values(items: list[Json], field: str) -> set[str | int]:
        return {value for item in items if isinstance(value := dig(item, field), str | int)}

    def is_unique(field: str) -> bool:
        return all(len(values(items, field)) == len(items) for items in (base, patch))

    own = base[0] if base and isinstance(base[0], dict) else ()
    fields = list(filter(is_unique, (*_USUAL_KEYS, *own)))
    return min(
        fields,
        key=lambda field: (field not in _USUAL_KEYS, values(base, field).isdisjoint(values(patch, field))),
        default=None,
    )


def _dropped(base: Json, patch: Json, where: str) -> Iterator[str]:
    """Name the fields and the objects of `base` that `patch` neither restates nor changes."""
    if isinstance(base, dict) and isinstance(patch, dict):
        for name, value in base.items():
            step = format_path((name,))
            field = f"{where}.{step}" if where and not step.startswith("[") else where + step
            yield from _dropped(value, patch[name], field) if name in patch else [field]
    elif isinstance(base, list) and isinstance(patch, list) and any(isinstance(item, dict | list) for item in base):
        yield from _dropped_items(base, patch, where)


def _dropped_items(base: list[Json], patch: list[Json], where: str) -> Iterator[str]:
    key = _likely_key(base, patch)
    # In a list of one any field is unique, and `{protocol: TCP, port: 443}` is no change to the item for port 80.
    is_sure = key is not None and (key in _SURE_KEYS or len(base) > 1)
    by_key = {item[key]: item for item in patch} if is_sure else {}
    unchanged = set(map(identity, patch))
    for index, item in enumerate(base):
        # Any other field may hold a secret.
        label = f"{where}[{key}={item[key]}]" if key in _USUAL_KEYS else f"{where}[{index}]"
        if is_sure and item[key] in by_key and _is_same_item(item, by_key[item[key]], str(key)):
            yield from _dropped(item, by_key[item[key]], label)
        elif identity(item) not in unchanged:
            nearest_first = chain(patch[index : index + 1], patch)
            yield from () if any(_covers(other, item) for other in nearest_first) else [label]


def _is_same_item(base: Manifest, patch: Manifest, key: str) -> bool:
    """Tell a changed item from another that shares a value by chance, as two alerts may share their `for`."""
    changed = [name for name in base if name in patch and not same(base[name], patch[name])]
    if _NAMING_FIELD.fullmatch(key):
        return key in _SURE_KEYS or not any(name in _USUAL_KEYS for name in changed)
    return len(changed) <= 1 and not any(map(_NAMING_FIELD.fullmatch, changed))


def _covers(patch: Json, base: Json) -> bool:
    """Tell whether a value has every leaf of another, or a null that removes it."""
    if isinstance(base, dict) and isinstance(patch, dict):
        return all(name in patch and (patch[name] is None or _covers(patch[name], base[name])) for name in base)
    if isinstance(base, list) and isinstance(patch, list):
        return all(any(_covers(other, item) for other in patch) for item in base)
    return same(base, patch)
