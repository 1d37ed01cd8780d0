"""The one definition of a list item's identity, for merging, validation and diff."""

from __future__ import annotations

import json
from collections.abc import Hashable, Mapping, Sequence

import attrs

from k8scdk.base.data import Json, dig, identity
from k8scdk.kube.schema.model import Schema

LIST_TYPE = "x-kubernetes-list-type"
LIST_MAP_KEYS = "x-kubernetes-list-map-keys"
MAP_TYPE = "x-kubernetes-map-type"
PATCH_STRATEGY = "x-kubernetes-patch-strategy"
PATCH_MERGE_KEY = "x-kubernetes-patch-merge-key"


@attrs.frozen
class ListKey:
    """The fields that tell a list's items apart. Without fields the list is a set: each item is its own key."""

    fields: tuple[str, ...] = ()
    defaults: Mapping[str, Json] = attrs.field(factory=dict, hash=False)
    """What an absent field counts as."""
    lead: str | None = None
    """The patch merge key: the one field that kubectl matches on. A patch may leave the others out."""

    def values(self, item: Json) -> dict[str, Json]:
        """Return an item's key fields, with defaults. One that is absent and has no default is `None`."""
        stated = item if isinstance(item, dict) else {}
        return {
            field: self.defaults.get(field) if stated.get(field) is None else stated[field] for field in self.fields
        }

    def of(self, item: Json) -> Hashable:
        """Return an item's key as a hashable value."""
        return tuple(map(identity, self.values(item).values())) if self.fields else identity(item)

    def lead_of(self, item: Json) -> Hashable:
        """Return the value of an item's patch merge key, as a hashable value."""
        return identity(self.values(item).get(self.lead or ""))

    def missing(self, item: Json) -> list[str]:
        """Return the key fields that an item lacks and that have no default."""
        return [field for field, value in self.values(item).items() if value is None]

    def tells_apart(self, items: Sequence[Json]) -> bool:
        """Tell whether each item has a whole key, and no two have the same."""
        return len({*map(self.of, items)}) == len(items) and not any(map(self.missing, items))

    def describe(self, item: Json) -> str:
        """Name an item of a keyed list, as in `port=53, protocol=UDP`."""
        stated = ((field, value) for field, value in self.values(item).items() if value is not None)
        return ", ".join(f"{field}={value if isinstance(value, str) else json.dumps(value)}" for field, value in stated)


class _ObjectName(ListKey):
    """The key of items that are whole objects, as a custom resource's claim templates are."""

    def values(self, item: Json) -> dict[str, Json]:
        return {"metadata.name": dig(item, "metadata", "name")}


BY_NAME = ListKey(("name",))
BY_OBJECT_NAME = _ObjectName(("metadata.name",))


def keyed_by(fields: Sequence[str], items: Schema | None, lead: str | None = None) -> ListKey:
    """Return the key of these fields, with the defaults that the items' schema gives them."""
    # The API server defaults a port's protocol, but the OpenAPI v2 document of the built-in kinds does not say so.
    defaults = {"protocol": "TCP"} if "protocol" in fields and {"port", "containerPort"} & {*fields} else {}
    declared = items.properties if items else {}
    defaults |= {
        name: declared[name].default for name in fields if name in declared and declared[name].default is not None
    }
    return ListKey(tuple(fields), defaults, lead)


def declared_key(schema: Schema) -> ListKey | None:
    """Return the key by which the API server holds a list's items unique, or `None` if they may repeat."""
    list_type, fields = schema.raw.get(LIST_TYPE), _map_keys(schema)
    if list_type == "map" and fields:
        return keyed_by(fields, schema.items)
    return ListKey() if list_type == "set" else None


def patch_key(schema: Schema) -> ListKey | None:
    """Return the key that a list's `x-kubernetes-patch-*` markers give it, or `None` if they give none."""
    lead, fields, strategies = schema.raw.get(PATCH_MERGE_KEY), _map_keys(schema), patch_strategies(schema)
    if isinstance(lead, str) and "replace" not in strategies:
        return keyed_by(fields if lead in fields else [lead], schema.items, lead)
    return keyed_by(fields, schema.items) if "merge" in strategies else None


def patch_strategies(schema: Schema) -> list[str]:
    """Return the words of a field's `x-kubernetes-patch-strategy`."""
    words = schema.raw.get(PATCH_STRATEGY)
    return words.replace("|", ",").split(",") if isinstance(words, str) else []


def _map_keys(schema: Schema) -> list[str]:
    fields = schema.raw.get(LIST_MAP_KEYS)
    return [field for field in fields if isinstance(field, str)] if isinstance(fields, list) else []
