"""What a feature gate that is off does to an object: the server discards some fields, and refuses some values."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from k8scdk.base.data import FieldPath, Json, Manifest, copied, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.by_version import dropped_fields, gate_off, gate_on
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.versions import KubeVersion
from k8scdk.kube.validation.builtin.rules import dated, wrong

_Routes: TypeAlias = dict[str | None, "str | _Routes"]
"""A tree of the paths to a schema's dropped fields. Each leaf is a gate's name, and the key `None` is any map key."""

_TEMPLATES = frozenset(("jobTemplate", "volumeClaimTemplate", "volumeClaimTemplates"))
_KEPT_IN_TEMPLATES = frozenset(
    ("dataSourceRef", "distinctAttribute", "managedBy", "successPolicy", "volumeAttributesClassName")
)
"""The server drops these from a Job or a claim, and leaves them in the template of one."""


def _describe_gate(gate: str) -> str:
    on = gate_on(gate)
    return f"the feature gate {gate}, which is " + (f"on by default from {min(on)}" if on else "off by default")


def needs_gate(gate: str, path: str | FieldPath, what: str, hint: str) -> Issue:
    """Report a value that the server refuses in the versions where a gate is off."""
    return dated(gate_off(gate), wrong(path, f"{what} needs {_describe_gate(gate)}", hint))


def without_dropped(manifest: Manifest, kind: Kind, version: KubeVersion) -> tuple[Manifest, list[Issue]]:
    """Return a built-in object less the fields that a version discards, and a warning for each of those.

    The manifest is left unchanged, and is itself returned if it loses nothing.
    """
    found = _dropped(manifest, kind, version)
    if not found:
        return manifest, []
    return _without(manifest, found), list(_warnings(manifest, found, version))


def as_kept(manifest: Manifest, kind: Kind, version: KubeVersion, held: Manifest | None = None) -> Manifest:
    """Return what a version stores of a built-in object, before defaults. An image volume goes whole, with its mounts.

    `held` is the object as read from a cluster, if it was. A gate that it uses drops nothing from an update.
    """
    in_use = {gate for _, gate in _dropped(held, kind, version)} if held else ()
    found = [(path, gate) for path, gate in _dropped(manifest, kind, version) if gate not in in_use]
    if not found:
        return manifest
    kept = _without(manifest, found)
    for path, gate in reversed(found):
        if gate == "ImageVolume" and dig(manifest, *path) is not None:
            _remove_volume(dig(kept, *path[:-3]), int(path[-2]))
    return kept


def _remove_volume(pod_spec: Manifest, index: int) -> None:
    name = pod_spec["volumes"].pop(index).get("name")
    for field in ("initContainers", "containers"):
        for container in pod_spec.get(field) or ():
            if mounts := dig(container, "volumeMounts"):
                mounts[:] = [mount for mount in mounts if dig(mount, "name") != name]


def _dropped(manifest: Manifest, kind: Kind, version: KubeVersion) -> list[tuple[FieldPath, str]]:
    """Return the path and the gate of each field that a version discards."""
    found: list[tuple[FieldPath, str]] = []
    if routes := _routes_of_kind(kind, version):
        _follow(manifest, routes, (), found)
    return found


def _without(manifest: Manifest, found: list[tuple[FieldPath, str]]) -> Manifest:
    kept: Manifest = copied(manifest)
    for path, _ in found:
        parent, name = dig(kept, *path[:-1]), path[-1]
        if parent.pop(name) is not None and name == "procMount":
            parent[name] = "Default"  # This one field is reset, not removed.
    return kept


@lru_cache(maxsize=256)
def _routes_of_kind(kind: Kind, version: KubeVersion) -> _Routes:
    return _routes(kind.schema, version)


def _routes(schema: Schema, version: KubeVersion) -> _Routes:
    schema = schema.items or schema
    if not schema.properties:
        inner = _routes(schema.additional, version) if schema.additional else {}
        return {None: inner} if inner else {}
    memo, key = schema.definitions[schema.name].memo if schema.name else schema.memo, (_routes, version)
    if key not in memo:
        memo[key] = {}  # A definition that holds itself finds this.
        below = {name: _routes(child, version) for name, child in schema.properties.items() if name != "status"}
        memo[key] = {name: one for name, one in below.items() if one} | dropped_fields(schema.name or "", version)
    routes: _Routes = memo[key]
    return routes


def _follow(value: Json, routes: _Routes, path: FieldPath, found: list[tuple[FieldPath, str]]) -> None:
    if type(value) is list:
        for index, item in enumerate(value):
            _follow(item, routes, (*path, index), found)
    elif type(value) is dict:
        for name in value if None in routes else filter(routes.__contains__, value):
            route = routes.get(name) or routes[None]
            if not isinstance(route, str):
                _follow(value[name], route, (*path, name), found)
            elif not _is_kept(path, name, value[name]):
                found.append(((*path, name), route))


def _is_kept(parent: FieldPath, name: str, value: Json) -> bool:
    """Tell the uses of a gated field that do not need its gate."""
    if name == "restartPolicy":
        return value == "Always" and "initContainers" in parent
    if name in _KEPT_IN_TEMPLATES and (parent[:2] == ("spec", "spec") or not _TEMPLATES.isdisjoint(parent)):
        return True
    return (name, value) == ("procMount", "Default") or (name == "dataSourceRef" and not dig(value, "namespace"))


def _warnings(manifest: Manifest, found: list[tuple[FieldPath, str]], version: KubeVersion) -> Iterator[Issue]:
    for path, gate in found:
        value, is_volume = dig(manifest, *path), gate == "ImageVolume"
        if value not in (None, "", [], {}) or (is_volume and value == {}):
            what = "the volume and its mounts" if is_volume else "it"
            message = f"Kubernetes {version} accepts this field and then drops {what}"
            yield Issue(path, Code.DROPPED, message, f"it needs {_describe_gate(gate)}", "defect")
