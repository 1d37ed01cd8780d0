"""Telling the user what was lost when a patch replaced a list or a map, and which hint would have merged it."""

from __future__ import annotations

from collections.abc import Iterator

from k8scdk.base.data import FieldPath, Json, Manifest, dig, format_path, identity
from k8scdk.errors import some_of
from k8scdk.kube.merge.context import MergeContext
from k8scdk.kube.schema.merging.hints import format_hint_path
from k8scdk.kube.schema.merging.keys import ListKey
from k8scdk.kube.schema.merging.pod_data import looks_like_container

_POD_LISTS = ("containers", "initContainers", "volumes")
_USUAL_KEYS = ("name", "id", "key", "type")
_WHERE_HINTS_GO = "to App(merge_hints=...) or to mergeHints in k8scdk.yaml"


def warn_of_replaced_list(base: list[Json], patch: list[Json], context: MergeContext) -> None:
    """Warn if a list of objects had something that the list which replaces it lacks."""
    if dropped := list(_dropped(base, patch, "")):
        why = "the schema marks it atomic" if context.rules.is_atomic else "nothing says how to match its items"
        context.warn(
            f"the patch replaced this list, since {why}, and so dropped {some_of(dropped)}",
            f"to {'merge' if _likely_key(base, patch) else 'add to'} it, {list_hint(base, patch, context)};"
            " to replace it quietly, use list_type='atomic' in that hint, or add the item {'$patch': 'replace'}",
        )


def warn_of_replaced_map(base: Manifest, patch: Manifest, context: MergeContext) -> None:
    """Warn if an atomic map had something that the map which replaces it lacks."""
    if dropped := list(_dropped(base, patch, "")):
        hint = _hint(context, context.path, "map_type", "granular")
        context.warn(
            f"the patch replaced this map, since the schema marks it atomic, and so dropped {some_of(dropped)}",
            f"to merge it, {hint}; to replace it quietly, use map_type='atomic' in that hint,"
            " or add '$patch': 'replace' to the map",
        )


def list_hint(base: list[Json], patch: list[Json], context: MergeContext) -> str:
    """Suggest the merge hint that would make this patch merge with a list."""
    path, key = context.path, _likely_key(base, patch)
    if path[-1] in _POD_LISTS and path[-2:-1] == ("spec",) and len(path) > 2:
        return _hint(context, path[:-2], "type", "PodTemplateSpec")
    looks_so = any(isinstance(item, dict) and looks_like_container(item, context.rules.field) for item in base)
    if key == "name" and (looks_so or context.rules.step(0).is_container):
        # With a key alone, the containers' own lists would still be replaced.
        return _hint(context, path, "type", "Container")
    return _hint(context, path, "key", key) if key else _hint(context, path, "list_type", "set")


def _hint(context: MergeContext, path: FieldPath, argument: str, value: str) -> str:
    kind, where = context.log.manifest.get("kind", ""), format_hint_path(path).removesuffix("[]")
    return f"add MergeHint(kind={kind!r}, path={where!r}, {argument}={value!r}) {_WHERE_HINTS_GO}"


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
        field_name = _likely_key(base, patch)
        key = ListKey((field_name,)).of if field_name else identity
        restated = {key(item): item for item in patch}
        for index, item in enumerate(base):
            # Any other field may hold a secret.
            label = f"{where}[{field_name}={item[field_name]}]" if field_name in _USUAL_KEYS else f"{where}[{index}]"
            yield from _dropped(item, restated[key(item)], label) if key(item) in restated else [label]
