"""Recognising pods and containers from the data alone, where a custom resource's schema is open or unknown."""

from __future__ import annotations

import re

from k8scdk.base.data import Json, Manifest, type_name
from k8scdk.kube.schema.merging.core_types import CONTAINER, POD_SPEC, builtin
from k8scdk.kube.schema.model import Schema

CONTAINER_LISTS = ("initContainers", "containers", "ephemeralContainers")
"""The fields of a PodSpec that hold containers."""

_POD_FIELD = re.compile(r".*pod(template|spec|templatespec)", re.IGNORECASE)
_CONTAINER_FIELD = re.compile(r".*(containers?|sidecars?)|steps|script|stepTemplate", re.IGNORECASE)
_COMMAND_FIELDS = ("name", "command", "args", "env", "script", "source")
# A policy, such as Kyverno's, describes pods in their own shape, with wildcards for values.
_WILDCARD = re.compile(r"[*?!|]")


def looks_like_pod_spec(value: Json, field: str) -> bool:
    """Tell whether a map is a PodSpec: it holds containers, or `field`, the name that it is under, says so."""
    if not isinstance(value, dict):
        return False
    names_a_pod = bool(_POD_FIELD.fullmatch(field))
    containers = [item for name in CONTAINER_LISTS if isinstance(value.get(name), list) for item in value[name]]
    if not (containers or names_a_pod):
        return False
    fields, core = _fields(value), builtin(POD_SPEC)
    shared = _shared(fields, core)
    if shared != fields.keys() & core.properties.keys():
        return False
    if names_a_pod and shared and 2 * len(shared) >= len(fields):
        return True
    described = [_fields(item) for item in containers if not isinstance(item, dict) or _fields(item)]
    # Names alone could be anything's, such as a storage account's containers.
    return all(map(_is_mostly_container, described)) and any(item.keys() - {"name"} for item in described)


def looks_like_pod_template(value: Json, field: str) -> bool:
    """Tell whether a map, found under the name `field`, is a PodTemplateSpec."""
    is_shaped_so = isinstance(value, dict) and "spec" in value and _fields(value).keys() <= {"metadata", "spec"}
    return is_shaped_so and looks_like_pod_spec(value.get("spec"), field)


def looks_like_container(value: Manifest, field: str) -> bool:
    """Tell whether a map outside any PodSpec is a container, as a Tekton step or an Argo template's `container` is."""
    if not isinstance(value.get("image"), str) or not _CONTAINER_FIELD.fullmatch(field) or _has_wildcard(value):
        return False
    return field in CONTAINER_LISTS or any(name in value for name in _COMMAND_FIELDS) or _is_mostly_container(value)


def _fields(value: Json) -> Manifest:
    """Return a map's fields, without a patch's directives and nulls. Any other value has none."""
    items = value.items() if isinstance(value, dict) else ()
    return {name: item for name, item in items if item is not None and not name.startswith("$")}


def _shared(fields: Manifest, core: Schema) -> set[str]:
    """Return the fields that a built-in type has too. A wrong scalar is a slip; a map for a list is another type."""
    known = core.properties
    return {
        name
        for name, value in fields.items()
        if name in known and (known[name].type == "array") == (type_name(value) == "array")
    }


def _is_mostly_container(fields: Manifest) -> bool:
    shared = _shared(fields, builtin(CONTAINER))
    is_identified = not shared.isdisjoint(("name", "image"))
    return is_identified and 3 * len(shared) >= 2 * len(fields) and not _has_wildcard(fields)


def _has_wildcard(fields: Manifest) -> bool:
    texts = (str(fields.get(name, "")) for name in ("name", "image"))
    return any(_WILDCARD.search(text) and "{{" not in text for text in texts)
