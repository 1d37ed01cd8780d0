"""Deciding the classes of a module of kinds, and their names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache

import attrs

from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import KindFacts, KindSet
from k8scdk.kube.schema.merging.core_types import is_builtin
from k8scdk.kube.schema.model import OBJECT_META, Schema
from k8scdk.kube.schema.read.bundled_classes import bundled_classes
from k8scdk.kube.schema.read.openapi import GVK
from k8scdk_codegen.claims import NameClaim, grant_names
from k8scdk_codegen.naming import name_kinds, pascal_case
from k8scdk_codegen.reading import Position, ShapeReader, description_of
from k8scdk_codegen.shapes import KindClass, Module, Shape, StructField, Type, imported, union
from k8scdk_codegen.vocabulary import IMPORTS

_NOT_ARGUMENTS = ("apiVersion", "kind", "status")
_NOT_IN_BUNDLE = ("JsonPatch",)
"""Names of k8scdk's own, which `from k8scdk.k8s import *` must not hide. Such a class takes its group's name too."""
_DELETE_OPTIONS = "io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions"


@attrs.frozen
class ClassCall:
    """How to write a call to a generated class."""

    name: str
    keywords: Mapping[str, str]
    """By wire name."""
    open_keyword: str | None
    """The keyword for undeclared keys, if the object is open."""
    in_bundle: bool = False
    """The class is in `k8scdk.k8s`, and not in the module that was asked."""


class ModulePlan:
    """The classes for a set of kinds."""

    def __init__(self, kinds: KindSet) -> None:
        self.has_builtins = any(facts.builtin for facts in kinds.facts.values())
        self._kinds = kinds
        self._core_classes = self._classes_from_bundle()
        self._reader = reader = ShapeReader(self._core_classes)
        named = name_kinds([*kinds.facts.values(), *self._unlisted_kinds()])
        # One kind may hold another, so each has its shape before any is read.
        self._props = {(facts.api_version, facts.kind): self._declare(facts, names) for facts, names in named}
        for facts, names in named:
            self._props[facts.api_version, facts.kind].fields = self._arguments(facts, names)
        reader.finish()
        if _DELETE_OPTIONS in reader.structs:
            # cdk8s's copy of the schema has this one enum, under this name.
            list(reader.enum(["DeleteOptions"], Position((pascal_case(f"{_DELETE_OPTIONS}.kind"),))))
        kind_names = {name: names[0] for _, names in named for name in names}
        hiding = () if self._core_classes else _NOT_IN_BUNDLE
        aliases = grant_names(reader.claims, [*IMPORTS, *reader.core_names, *kind_names, *hiding])
        kind_aliases = {name: first for name, first in kind_names.items() if name != first}
        self.module = Module(tuple(reader.shapes), aliases, kind_aliases)

    def kind_call(self, api_version: str, kind: str) -> ClassCall | None:
        """Return a kind's class. Its keywords leave out `apiVersion`, `kind` and `status`."""
        shape = self._props.get((api_version, kind))
        return _call(shape.kind.name, shape.fields) if shape and shape.kind else None

    def struct_call(self, schema: Schema) -> ClassCall | None:
        """Return the struct for a schema within one of the kinds, or `None` where a dict or scalar is expected."""
        if schema.name in self._core_classes:
            call = bundle_plan().struct_call(schema)
            return call and attrs.evolve(call, in_bundle=True)
        claim = self._reader.structs.get(schema.name or schema)
        return _call(claim.granted, claim.target.fields) if claim and isinstance(claim.target, Shape) else None

    def classes_by_definition(self) -> dict[str, str]:
        """Return the struct for each named schema that has one."""
        return {name: claim.granted for name, claim in self._reader.structs.items() if isinstance(name, str)}

    def _classes_from_bundle(self) -> dict[str, str]:
        """Return the classes to take from `k8scdk.k8s`. Another Kubernetes version keeps its own definitions."""
        own = self._kinds.definitions.raw if self.has_builtins else {}
        if self._kinds.definitions.fallback is None and OBJECT_META in own:
            return {}
        return {name: cls for name, cls in bundled_classes().items() if name not in own}

    def _unlisted_kinds(self) -> Iterator[KindFacts]:
        """Yield the built-in lists and Status. They are no objects, but cdk8s has a construct for each."""
        listed = {facts.definition for facts in self._kinds.facts.values()}
        for name, keywords in self._kinds.definitions.raw.items() if self.has_builtins else ():
            schema = self._kinds.definitions[name]
            if name not in listed and keywords.get(GVK) and is_builtin(schema) and "metadata" in schema.properties:
                gvk = keywords[GVK][0]
                api_version = f"{gvk.get('group', '')}/{gvk.get('version')}".removeprefix("/")
                yield KindFacts(api_version=api_version, kind=str(gvk.get("kind")), definition=name, builtin=True)

    def _schema(self, facts: KindFacts) -> Schema:
        found = self._kinds.find(facts.api_version, facts.kind)
        return found.schema if found else self._kinds.definitions[facts.definition]

    def _declare(self, facts: KindFacts, names: list[str]) -> Shape:
        shape = self._reader.new_shape()
        shape.kind = KindClass(names[0], facts)
        description = "\n\n".join(filter(None, (*_cautions(facts), description_of(self._schema(facts)))))
        claims = [NameClaim(f"{name}Props", shape, -1, description) for name in names]
        self._reader.claims += claims
        if facts.builtin:
            self._reader.structs.setdefault(facts.definition, claims[0])
        return shape

    def _arguments(self, facts: KindFacts, names: list[str]) -> tuple[StructField, ...]:
        schema = self._schema(facts)
        given: dict[str, Type] = {}
        if schema.is_resource:
            object_meta = self._reader.named_struct(schema.properties["metadata"])
            given["metadata"] = union(object_meta, imported("ApiObjectMetadata"), imported("Fields"))
        if schema.open and schema.properties.keys() <= {"metadata", *_NOT_ARGUMENTS}:
            given["spec"] = {}
        # Nested names start from the kind as it is spelled, without `Kube`.
        suffixed = facts.kind + pascal_case(facts.version)
        parents = (facts.kind, suffixed) if len(names) > 1 else (suffixed,)
        position = Position(parents, depth=1, builtin=facts.builtin)
        return self._reader.fields(schema, position, without=_NOT_ARGUMENTS, given=given)


def _cautions(facts: KindFacts) -> Iterator[str]:
    if not facts.served:
        yield f"The CRD does not serve {facts.api_version}, so a cluster refuses these objects."
    if facts.deprecation:
        yield f"This version is deprecated: {facts.deprecation}"


def _call(name: str, fields: tuple[StructField, ...]) -> ClassCall:
    keywords = {field.wire_name: field.keyword for field in reversed(fields)}
    open_keyword = keywords.pop(None, None)
    return ClassCall(name, {str(wire): keyword for wire, keyword in keywords.items()}, open_keyword)


@cache
def bundle_plan() -> ModulePlan:
    """Return the plan of `k8scdk.k8s`."""
    return ModulePlan(stored.bundled())
