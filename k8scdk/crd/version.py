"""One version of a custom kind, as its class declares it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

import attrs

from k8scdk.base.data import Manifest
from k8scdk.crd.annotations import SchemaBuilder
from k8scdk.crd.markers import DeclarationError, given, rules_of
from k8scdk.crd.source import ClassOrigin, docstring_of
from k8scdk.errors import K8sCdkError, did_you_mean, some_of
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.read.crd import read_crd
from k8scdk.kube.schema.read.keywords import SCALARS

_PLAIN_PATH = re.compile(r"(\.[\w-]+)+")
_STANDARD_FIELDS = {
    **dict.fromkeys(("apiVersion", "kind", "metadata"), "every object has that, so rename or remove this field"),
    "spec": "put its class in the brackets, as in crd.CustomResource[BackupSpec]",
    "status": "pass its class as a keyword, as in status=BackupStatus",
}
"""The top-level fields that `fields=` may not have, each with what to do instead."""


def _field_at(path: str, root: Manifest, what: str) -> Schema | None:
    """Return the schema that a JSONPath leads to, or `None` if the path has filters or enters an open object."""
    if not (isinstance(path, str) and path.startswith(".")):
        raise DeclarationError(f"{what} has the path {path!r}; write it like '.spec.replicas'")
    if not _PLAIN_PATH.fullmatch(path):
        return None
    schema = Schema(root, stored.bundled().definitions, root=True)
    for name in path.split(".")[1:]:
        child = schema.step(name)
        if child is None and schema.open:
            return None
        if child is None:
            hint = did_you_mean(name, schema.properties, f"the fields there are {some_of(schema.properties) or 'none'}")
            raise DeclarationError(f"{what} reads {path}, but there is no field {name!r}; {hint}")
        schema = child
    return schema


@attrs.frozen
class Column:
    """A column of `kubectl get`.

    Args:
        name: The heading.
        path: A JSONPath in wire names, such as `.spec.replicas`. A plain one is checked against the schema.
        type: How kubectl shows the value. By default, the type of the field at `path`, or else `string`.
        description: What the column means. None by default.
        wide: Show it only with `-o wide`. Off by default.
    """

    name: str
    path: str
    type: Literal["string", "integer", "number", "boolean", "date"] | None = attrs.field(default=None, kw_only=True)
    description: str | None = attrs.field(default=None, kw_only=True)
    wide: bool = attrs.field(default=False, kw_only=True)


def _printer_column(column: Column, root: Manifest) -> Manifest:
    """Return an item of `additionalPrinterColumns`, given the version's schema."""
    field = _field_at(column.path, root, f"the column {column.name!r}")
    inferred = field.type if field and field.type in SCALARS else "string"
    return given(
        name=column.name,
        jsonPath=column.path,
        type=column.type or ("date" if field and field.format == "date-time" else inferred),
        description=column.description,
        priority=1 if column.wide else None,
    )


@attrs.frozen(kw_only=True)
class Scale:
    """The fields through which `kubectl scale` and autoscalers work. Each is a path in wire names.

    Args:
        spec_replicas: The wanted number of replicas. By default, `.spec.replicas`.
        status_replicas: The present number. By default, `.status.replicas`.
        label_selector: A string that selects the pods, which a HorizontalPodAutoscaler needs. None by default.
    """

    spec_replicas: str = ".spec.replicas"
    status_replicas: str = ".status.replicas"
    label_selector: str | None = None


def _scale_subresource(scale: Scale, root: Manifest) -> Manifest:
    """Return `subresources.scale`, after checking its paths against the version's schema."""
    fields = ((scale.spec_replicas, "integer"), (scale.status_replicas, "integer"), (scale.label_selector, "string"))
    for path, wanted in fields:
        if path is not None and (field := _field_at(path, root, "Scale")) and field.type != wanted:
            raise DeclarationError(f"Scale reads {path}, which is no {wanted}; change its type, or name another field")
    return given(
        specReplicasPath=scale.spec_replicas,
        statusReplicasPath=scale.status_replicas,
        labelSelectorPath=scale.label_selector,
    )


@attrs.frozen(kw_only=True, slots=False, eq=False)
class Version:
    """One version of a custom kind. Its schema is built on first use, so annotations may name later classes."""

    cls: type
    origin: ClassOrigin
    group: str
    name: str
    kind: str
    plural: str
    namespaced: bool
    short_names: Sequence[str]
    categories: Sequence[str]
    spec: Any
    status: Any
    fields: type | None
    scale: Scale | None
    columns: Sequence[Column]
    served: bool
    deprecated: bool | str

    @cached_property
    def builder(self) -> SchemaBuilder:
        return SchemaBuilder(self.origin)

    @cached_property
    def entry(self) -> Manifest:
        """The item of a CRD's `versions`, without `storage`."""
        try:
            root = self._root()
            subresources = given(status=self.status and {}, scale=self.scale and _scale_subresource(self.scale, root))
            columns = [_printer_column(column, root) for column in self.columns]
        except DeclarationError as problem:
            raise K8sCdkError(f"{self.cls.__name__}: {problem}", self.origin.place) from None
        return given(
            name=self.name,
            served=self.served,
            deprecated=bool(self.deprecated) or None,
            deprecationWarning=self.deprecated if isinstance(self.deprecated, str) else None,
            schema={"openAPIV3Schema": root},
            subresources=subresources or None,
            additionalPrinterColumns=columns or None,
        )

    def _root(self) -> Manifest:
        builder = self.builder
        parts = {
            name: dict(builder.schema(builder.sources.evaluated(annotation, self.cls)))
            for name, annotation in given(spec=self.spec, status=self.status).items()
        }
        spec = parts.get("spec", {})
        needed = ["spec"] if "required" in spec else []
        if not needed and any("default" in field for field in spec.get("properties", {}).values()):
            # The server gives a field its default only if the parent exists.
            spec.setdefault("default", {})
        standard = {"apiVersion": {"type": "string"}, "kind": {"type": "string"}, "metadata": {"type": "object"}}
        others = self._other_fields()
        root = others | given(
            type="object",
            description=docstring_of(self.cls),
            properties=standard | parts | others.get("properties", {}),
            required=[*needed, *others.get("required", ())] or None,
        )
        return builder.marked(root, rules_of(self.cls))

    def _other_fields(self) -> Manifest:
        """Return the schema of the class in `fields=`, which the root's starts from."""
        if self.fields is None:
            return {}
        schema = self.builder.schema(self.fields)
        for name, field in schema.get("properties", {}).items():
            if name in _STANDARD_FIELDS:
                place = self.builder.place_of(field) or self.origin.place
                raise K8sCdkError(f"{self.fields.__name__} cannot declare {name!r}; {_STANDARD_FIELDS[name]}", place)
        return schema

    @cached_property
    def _kind(self) -> Kind | None:
        return read_crd(definition_of([self], self)).find(f"{self.group}/{self.name}", self.kind)

    def find(self, api_version: str, kind: str) -> Kind | None:
        """Return the kind for this version's own objects."""
        return self._kind


def definition_of(versions: Sequence[Version], storage: Version) -> Manifest:
    """Return the CRD for the versions of one kind."""
    names = given(
        kind=storage.kind,
        listKind=f"{storage.kind}List",
        plural=storage.plural,
        singular=storage.kind.lower(),
        shortNames=list(dict.fromkeys(name for one in versions for name in one.short_names)) or None,
        categories=list(dict.fromkeys(name for one in versions for name in one.categories)) or None,
    )
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{storage.plural}.{storage.group}"},
        "spec": {
            "group": storage.group,
            "names": names,
            "scope": "Namespaced" if storage.namespaced else "Cluster",
            "versions": [one.entry | {"storage": one is storage} for one in versions],
        },
    }
