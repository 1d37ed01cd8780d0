"""What the server keeps of a custom resource: pruning, then defaults."""

from __future__ import annotations

from k8scdk.base.data import Json, Manifest, copied, dig, measure
from k8scdk.base.limits import MAX_DEPTH, MAX_GROWN_VALUES
from k8scdk.errors import K8sCdkError
from k8scdk.kube.schema.catalog import Schemas, given_schemas
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.model import OBJECT_META, Schema

TOO_DEEP = f"the object contains itself, or it or its schema is nested more than {MAX_DEPTH} levels deep; flatten it"
_SET_BY_THE_SERVER = {
    *("creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "generation", "managedFields"),
    *("resourceVersion", "selfLink", "uid"),
}


def as_stored(manifest: Manifest, schemas: Schemas | None = None) -> Manifest:
    """Return a copy of a custom resource as the server would hold it once created.

    Unknown fields and nulls are gone, and defaults are filled in. If the CRD stores another version and has no
    conversion webhook, that version's pruning and defaults apply too. It does not say whether the object is valid.

    Args:
        manifest: One custom resource, as plain data.
        schemas: Kinds that include the resource's own, as from `Schemas.load`.
    """
    schemas = given_schemas(schemas)
    kind = schemas.kind_of(manifest)
    if not all(isinstance(dig(manifest, key), str) for key in ("apiVersion", "kind")):
        raise K8sCdkError("expected a manifest: a dict whose apiVersion and kind are strings")
    name = f"{dig(manifest, 'apiVersion')} {dig(manifest, 'kind')}"
    if kind is None:
        raise K8sCdkError(f"no schema is known for {name}; give its CRD to Schemas.load")
    if kind.facts.builtin:
        raise K8sCdkError(
            f"{name} is built in, and its schema does not hold its defaults; try kubectl create --dry-run=server"
        )
    try:
        stored, storage = as_checked(manifest, kind), storage_kind(kind, schemas)
        if storage:
            stored = pruned(stored, storage.schema)
        # Defaults apply again when the object is read back, so a dropped status gets its own.
        _Defaulting().apply(stored, (storage or kind).schema)
        return pruned(stored, kind.schema) if storage else stored
    except RecursionError:
        raise K8sCdkError(TOO_DEEP) from None


def storage_kind(kind: Kind, schemas: Schemas) -> Kind | None:
    """Return the other version in which the server stores a kind's objects, if it converts them with no webhook."""
    return schemas.find(kind.facts.stored_as, kind.facts.kind) if kind.facts.stored_as else None


def as_checked(manifest: Manifest, kind: Kind) -> Manifest:
    """Return the copy of a new custom resource that the server validates."""
    result: Manifest = pruned(manifest, kind.schema)
    _Defaulting().apply(result, kind.schema)
    if "status" in kind.facts.subresources:
        result.pop("status", None)
    if isinstance(metadata := result.get("metadata"), dict):
        dropped = _SET_BY_THE_SERVER | ({"namespace"} if kind.facts.namespaced is False else set())
        result["metadata"] = {name: value for name, value in metadata.items() if name not in dropped}
    return result


def pruned(value: Json, schema: Schema | None, in_open_list: bool = False) -> Json:
    """Return a copy without the fields that the schema does not keep."""
    is_open = in_open_list or (schema is not None and schema.open)
    if isinstance(value, list):
        return [pruned(item, schema and schema.items, is_open) for item in value]
    if not isinstance(value, dict):
        return value
    if schema is None:
        return copied(value) if is_open else {}
    result = {}
    for key, item in value.items():
        child = schema.properties.get(key) or schema.additional
        if child and child.name == OBJECT_META:
            result[key] = _after_go_round_trip({} if item is None else item, child)
        elif child:
            result[key] = pruned(item, child)
        elif is_open:
            result[key] = copied(item)
    return result


def _after_go_round_trip(value: Json, schema: Schema) -> Json:
    """Return metadata as it comes back from Go's struct, which writes no empty field and holds no null."""
    if value is None:
        return {} if schema.type == "object" else ""
    if isinstance(value, list) and schema.items:
        return [_after_go_round_trip(item, schema.items) for item in value]
    if not isinstance(value, dict) or schema.open:
        return copied(value)
    if schema.additional:
        return {key: _after_go_round_trip(item, schema.additional) for key, item in value.items()}
    fields = schema.properties
    return {
        key: _after_go_round_trip(item, fields[key])
        for key, item in value.items()
        if key in fields and (item or item is False)
    }


class _Defaulting:
    """Gives one object its defaults. Defaults can nest and multiply, so the values they add are limited."""

    def __init__(self) -> None:
        self._added = 0

    def apply(self, value: Json, schema: Schema) -> None:
        """Fill in defaults from the top down, and drop each null that is neither allowed nor replaced."""
        if isinstance(value, list) and (items := schema.items):
            for index, item in enumerate(value):
                if item is None and not items.nullable:
                    value[index] = self._copy(items.default)
                self.apply(value[index], items)
        elif isinstance(value, dict):
            self._fields(value, schema)

    def _fields(self, value: dict[str, Json], schema: Schema) -> None:
        fields = schema.written_properties
        # `additionalProperties: true` is no schema, so it leaves nulls alone.
        others = schema.additional if isinstance(schema.raw.get("additionalProperties"), dict) else None
        if "defaults" not in schema.memo:
            schema.memo["defaults"] = {name: one.default for name, one in fields.items() if one.default is not None}
        for name, default in schema.memo["defaults"].items():
            if name not in value:
                value[name] = self._copy(default)
        for name in list(value):
            if child := fields.get(name) or others:
                if value[name] is None and not child.nullable:
                    if child.default is None:
                        del value[name]
                        continue
                    value[name] = self._copy(child.default)
                if type(value[name]) is not str:
                    self.apply(value[name], child)

    def _copy(self, default: Json) -> Json:
        self._added += measure(default)[0] if default and isinstance(default, dict | list) else 1
        if self._added > MAX_GROWN_VALUES:
            raise K8sCdkError(
                f"defaults add more than {MAX_GROWN_VALUES:,} values, which is the limit; remove some from the schema"
            )
        return copied(default)
