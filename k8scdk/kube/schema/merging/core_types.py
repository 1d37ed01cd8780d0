"""Recognising the built-in types that a CRD embeds.

A CRD cannot refer to a built-in type, so it carries a copy: often of an older Kubernetes, or cut down, or with a field
added. A property is *shared* when the built-in type has it with the same JSON type. Descriptions are never read.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache

from k8scdk.kube.schema.merging.keys import PATCH_MERGE_KEY
from k8scdk.kube.schema.model import OBJECT_META, Schema
from k8scdk.kube.schema.stored import bundled

_CORE = "io.k8s.api.core.v1."
POD_SPEC = _CORE + "PodSpec"
POD_TEMPLATE = _CORE + "PodTemplateSpec"
CONTAINER = _CORE + "Container"

# A CRD of the group gateway.networking.k8s.io is named io.k8s.networking.gateway..., so "io.k8s." would not do.
_BUILTIN_PREFIXES = (
    "io.k8s.api.",
    "io.k8s.apimachinery.",
    "io.k8s.apiextensions-apiserver.",
    "io.k8s.kube-aggregator.",
)
_LIST_OWNERS = (POD_SPEC, CONTAINER, _CORE + "ServiceSpec", OBJECT_META)
_EMBEDDABLE = (
    POD_TEMPLATE,
    _CORE + "ServiceSpec",
    _CORE + "PersistentVolumeClaimTemplate",
    _CORE + "ObjectReference",
    _CORE + "SecretReference",
    "io.k8s.api.apps.v1.DaemonSetSpec",
    "io.k8s.api.apps.v1.DeploymentSpec",
    "io.k8s.api.apps.v1.StatefulSetSpec",
    "io.k8s.api.autoscaling.v2.HorizontalPodAutoscalerSpec",
    "io.k8s.api.batch.v1.CronJobSpec",
    "io.k8s.api.networking.v1.IngressSpec",
    "io.k8s.api.networking.v1.NetworkPolicySpec",
    "io.k8s.api.policy.v1.PodDisruptionBudgetSpec",
    "io.k8s.api.rbac.v1.PolicyRule",
)
"""These, and every type that they hold."""


def is_builtin(schema: Schema) -> bool:
    """Tell whether a schema is, or refers to, one of Kubernetes' own definitions."""
    return schema.name is not None and schema.name.startswith(_BUILTIN_PREFIXES)


def builtin(name: str) -> Schema:
    """Return a bundled definition by its full name."""
    return bundled().definitions[name]


def core_object(schema: Schema) -> Schema | None:
    """Return PodSpec or PodTemplateSpec if a schema is a copy of one. Its fields then merge as that type's do."""
    if _is_pod_spec(schema):
        return builtin(POD_SPEC)
    fields = schema.properties
    if "spec" in fields and fields.keys() <= {"metadata", "spec"} and _is_pod_spec(fields["spec"]):
        return builtin(POD_TEMPLATE)
    return None


def describes_container(schema: Schema) -> bool:
    """Tell whether a schema has the heart of a Container, however much it adds, as a Tekton step's does."""
    return "image" in schema.properties and _shared(schema, builtin(CONTAINER)) >= {"image", "command", "args", "env"}


def core_list(schema: Schema, field: str) -> Schema | None:
    """Return the keyed built-in list, such as a PodSpec's `volumes`, whose items a list named `field` holds."""
    items = schema.items
    if items is None or not items.properties:
        return None
    found = [core for name, core in _keyed_lists() if _holds(items, field, core, name)]
    return max(found, key=lambda core: _similarity(items, core.items or core), default=None)


def list_of(item: Schema) -> Schema | None:
    """Return the keyed built-in list whose items have a built-in type, if there is one."""
    return next((core for _, core in _keyed_lists() if core.items and core.items.name == item.name), None)


def embedded_types(schema: Schema, field: str = "") -> tuple[str, ...]:
    """Return the names of the built-in definitions that an object's schema is a copy of.

    `field` is the name of the field, or of the list, that holds it. There are several where built-in types have
    one shape, as SecretKeySelector and ConfigMapKeySelector do.
    """
    if schema.is_resource or schema.additional or schema.type not in ("object", None):
        return ()
    if core := core_object(schema):
        return (str(core.name),)
    meta = builtin(OBJECT_META)
    if field.lower().endswith("metadata") and schema.type and _is_mostly_shared(len(_shared(schema, meta)), schema):
        return (OBJECT_META,)
    holders = _holders()
    near = {name for own in schema.properties for name in _types_by_property().get(own, ())}
    found = [name for name in sorted(near) if _is_copy(schema, field, builtin(name), holders[name])]
    best = max((_similarity(schema, builtin(name)) for name in found), default=None)
    return tuple(name for name in found if _similarity(schema, builtin(name)) == best)


def is_replaced_in_a_pod(items: Schema, field: str) -> bool:
    """Tell whether a list's items copy a type, such as Toleration, whose lists kubectl replaces in a Pod."""
    return not _replaced_in_a_pod().isdisjoint(embedded_types(items, field))


def _shared(schema: Schema, core: Schema) -> set[str]:
    theirs = core.properties
    return {name for name, own in schema.properties.items() if name in theirs and _same_type(own, theirs[name])}


def _same_type(own: Schema, core: Schema) -> bool:
    # Older generators wrote a quantity or an int-or-string as a plain string.
    return own.type == core.type or (core.type is None and own.type in ("string", "integer"))


def _is_mostly_shared(shared: int, schema: Schema) -> bool:
    return 5 * shared >= 4 * len(schema.properties)


def _similarity(schema: Schema, core: Schema) -> tuple[int, int]:
    """More shared properties are better, then fewer others: that tells Container from EphemeralContainer."""
    return len(_shared(schema, core)), -len(core.properties)


def _is_pod_spec(schema: Schema) -> bool:
    if "containers" not in schema.properties:
        return False
    shared = len(_shared(schema, builtin(POD_SPEC)))
    return shared >= 5 and _is_mostly_shared(shared, schema)


def _holds(items: Schema, field: str, core: Schema, core_field: str) -> bool:
    key = core.raw[PATCH_MERGE_KEY]
    return (
        core.items is not None and key in _shared(items, core.items) and _fits(items, field, core.items, {core_field})
    )


def _fits(schema: Schema, field: str, core: Schema, core_fields: set[str]) -> bool:
    """Tell whether a schema copies a core type. Shared properties alone would mistake HTTP headers for EnvVars."""
    shared = _shared(schema, core)
    if not (shared and shared.issuperset(core.required) and _is_mostly_shared(len(shared), schema)):
        return False
    if len(shared) >= 4 and 2 * len(shared) >= len(core.properties):
        return True
    if field.lower().endswith(tuple(map(str.lower, core_fields))) and len(shared) >= min(2, len(core.properties)):
        return True
    sources = schema.properties["valueFrom"].properties if "valueFrom" in shared else {}
    return sources.keys() >= {"configMapKeyRef", "secretKeyRef", "fieldRef"}


def _is_copy(schema: Schema, field: str, core: Schema, core_fields: set[str]) -> bool:
    """Like `_fits`, but also accept identical properties under any field name, except for name/value pairs."""
    shared = _shared(schema, core)
    if shared <= {"metadata", "spec"}:
        # Many types have just these two properties, so the type of `spec` decides.
        spec = core.properties["spec"].name if "spec" in shared else None
        return (
            _is_mostly_shared(len(shared), schema)
            and spec is not None
            and spec in embedded_types(schema.properties["spec"])
        )
    whole = len(shared) == len(schema.properties) == len(core.properties) > 1 and not shared >= {"name", "value"}
    return whole or _fits(schema, field, core, core_fields)


@cache
def _keyed_lists() -> tuple[tuple[str, Schema], ...]:
    fields = (field for owner in _LIST_OWNERS for field in builtin(owner).properties.items())
    return tuple((name, schema) for name, schema in fields if PATCH_MERGE_KEY in schema.raw)


@cache
def _replaced_in_a_pod() -> frozenset[str]:
    found, waiting = set(), [builtin(POD_SPEC)]
    while waiting:
        for child in waiting.pop().properties.values():
            waiting.append(child.items or child)
            if child.items and child.items.name and PATCH_MERGE_KEY not in child.raw:
                found.add(child.items.name)
    return frozenset(found)


def _held_types(schema: Schema) -> Iterator[tuple[str, str]]:
    for field, child in schema.properties.items():
        held = child.items or child
        if held.name and held.properties:
            yield field, held.name


@cache
def _holders() -> Mapping[str, set[str]]:
    """For each type that a CRD may embed, the names of the built-in fields that hold it."""
    holders: dict[str, set[str]] = {name: set() for name in _EMBEDDABLE}
    waiting = list(holders)
    while waiting:
        for field, name in _held_types(builtin(waiting.pop())):
            if name not in holders:
                waiting.append(name)
            holders.setdefault(name, set()).add(field)
    return holders


@cache
def _types_by_property() -> Mapping[str, list[str]]:
    types: dict[str, list[str]] = {}
    for name in _holders():
        for field in builtin(name).properties:
            types.setdefault(field, []).append(name)
    return types
