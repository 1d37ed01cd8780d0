"""Where an object's pods and containers are, in built-in kinds and custom resources alike.

They are wherever merging recognises them: by a built-in type, by a CRD's copy of one, by a merge hint, or from the data
where the schema is open. What is returned is part of the manifest, not a copy.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from k8scdk.base.data import FieldPath, Json, Manifest, dig
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.merging.core_types import CONTAINER, POD_SPEC, builtin
from k8scdk.kube.schema.merging.pod_data import CONTAINER_LISTS, looks_like_container
from k8scdk.kube.schema.merging.rules import MergeRules

_BUILTIN_POD_PATHS = (
    ("spec", "template", "spec"),
    ("spec",),
    ("spec", "jobTemplate", "spec", "template", "spec"),
    ("template", "spec"),
)
"""Every place at which a built-in kind has a PodSpec. Trying these is quicker than walking the object."""


class Pod(NamedTuple):
    """One PodSpec in an object."""

    spec_path: FieldPath
    metadata_path: FieldPath | None
    """Where the pods' labels and annotations go, whether or not any are set. `None` if the object has no such place."""
    spec: Manifest

    @property
    def is_template(self) -> bool:
        """Tell whether the spec is in a pod template. A Pod's own spec is not."""
        return self.metadata_path not in (None, ("metadata",))

    def containers(self) -> list[Container]:
        """Return the pod's init containers, containers and ephemeral containers, in that order."""
        return [
            Container((*self.spec_path, name, index), item)
            for name in CONTAINER_LISTS
            if isinstance(self.spec.get(name), list)
            for index, item in enumerate(self.spec[name])
            if isinstance(item, dict)
        ]


class Container(NamedTuple):
    """One container in an object."""

    path: FieldPath
    fields: Manifest


def find_pods(manifest: Manifest, kind: Kind | None, schemas: Schemas | None = None) -> list[Pod]:
    """Return an object's pod specs.

    Args:
        manifest: The object.
        kind: Its kind, from `Schemas.kind_of`, or `None` if that is unknown.
        schemas: Gives the merge hints, which may name a field's type. By default there are none.
    """
    return [found for found in _find(manifest, kind, schemas) if isinstance(found, Pod)]


def find_containers(manifest: Manifest, kind: Kind | None, schemas: Schemas | None = None) -> list[Container]:
    """Return the containers of an object's pods, and those outside any pod spec, such as a Tekton Task's steps.

    The arguments are those of `find_pods`.
    """
    found = _find(manifest, kind, schemas)
    return [container for one in found for container in (one.containers() if isinstance(one, Pod) else [one])]


def image_paths(manifest: Manifest, kind: Kind | None, schemas: Schemas | None = None) -> list[FieldPath]:
    """Return the fields that name an image, in containers and in image volumes. Arguments are as for `find_pods`."""
    paths = [(*container.path, "image") for container in find_containers(manifest, kind, schemas)]
    for pod in find_pods(manifest, kind, schemas):
        if isinstance(volumes := pod.spec.get("volumes"), list):
            paths += [(*pod.spec_path, "volumes", index, "image", "reference") for index in range(len(volumes))]
    return [path for path in paths if (text := dig(manifest, *path)) and isinstance(text, str)]


def _find(manifest: Manifest, kind: Kind | None, schemas: Schemas | None) -> Iterator[Pod | Container]:
    if kind and kind.facts.builtin:
        for path in _builtin_pod_paths(kind):
            if isinstance(spec := dig(manifest, *path), dict):
                yield Pod(path, (*path[:-1], "metadata"), spec)
        return
    if schemas is None:
        rules = MergeRules.of(kind)
    else:
        rules = schemas.merge_rules(str(manifest.get("apiVersion")), str(manifest.get("kind")), kind)
    for name, value in manifest.items():
        if name not in ("metadata", "status"):
            yield from _walk(value, rules.step(name), (name,), in_template=False)


def _builtin_pod_paths(kind: Kind) -> list[FieldPath]:
    if Pod not in kind.schema.memo:
        rules = MergeRules.of(kind)
        kind.schema.memo[Pod] = [path for path in _BUILTIN_POD_PATHS if _is_pod_spec(rules.at(path, None))]
    paths: list[FieldPath] = kind.schema.memo[Pod]
    return paths


def _walk(value: Json, rules: MergeRules, path: FieldPath, *, in_template: bool) -> Iterator[Pod | Container]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _walk(item, rules.step(index), (*path, index), in_template=False)
    elif isinstance(value, dict):
        rules = rules.for_data(value)
        standard_fields: Collection[str] = ()
        # A template's schema may keep too few of PodSpec's fields to count as a copy of it, as Knative's does.
        if _is_pod_spec(rules) or (in_template and rules.step("containers").step(0).is_container):
            yield Pod(path, (*path[:-1], "metadata") if in_template else None, value)
            standard_fields = builtin(POD_SPEC).properties
        elif rules.is_container or looks_like_container(value, rules.field):
            yield Container(path, value)
            standard_fields = builtin(CONTAINER).properties
        is_template = "spec" in value and _is_template(value, rules)
        # A kind's own additions may hold more containers, as an Argo template has `sidecars` beside `initContainers`.
        for name, item in value.items():
            if isinstance(item, dict | list) and name not in standard_fields:
                yield from _walk(item, rules.step(name), (*path, name), in_template=is_template and name == "spec")


def _is_pod_spec(rules: MergeRules) -> bool:
    return rules.core is not None and rules.core.name == POD_SPEC


def _is_template(value: Manifest, rules: MergeRules) -> bool:
    """Tell whether a map that has a `spec` may have `metadata` beside it."""
    if rules.declared and "metadata" in rules.declared.properties:
        return True
    return rules.is_open and ("metadata" in value or value.keys() <= {"apiVersion", "kind", "spec"})
