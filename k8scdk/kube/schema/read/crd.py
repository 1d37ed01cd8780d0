"""Reading kinds from a CustomResourceDefinition, in `apiextensions.k8s.io/v1` or the old `v1beta1`."""

from __future__ import annotations

from collections.abc import Iterator

from k8scdk.base.data import FieldPath, Manifest, dig
from k8scdk.errors import did_you_mean
from k8scdk.kube.schema.kinds import KindFacts, KindSet, version_priority
from k8scdk.kube.schema.model import Keywords
from k8scdk.kube.schema.read.keywords import OPEN, SchemaOrigin, SchemaReader
from k8scdk.kube.schema.read.malformed import MalformedError, api_name, expect, optional, required
from k8scdk.kube.schema.stored import bundled

_GROUP = "apiextensions.k8s.io/"
_SPEC = ("spec",)
_ANYTHING: Keywords = {"type": "object", OPEN: True}
_SCOPES = ("Namespaced", "Cluster")


def is_crd(document: object) -> bool:
    """Tell whether a document is a CustomResourceDefinition."""
    return dig(document, "kind") == "CustomResourceDefinition" and str(dig(document, "apiVersion")).startswith(_GROUP)


def defined_kind(crd: Manifest) -> tuple[str, str]:
    """Return the group and the kind that a CRD defines."""
    return str(dig(crd, "spec", "group")), str(dig(crd, "spec", "names", "kind"))


def is_old_crd(crd: Manifest) -> bool:
    """Tell whether a CRD is in the format that Kubernetes 1.22 removed."""
    return crd.get("apiVersion") == f"{_GROUP}v1beta1"


def read_crd(crd: Manifest, *, with_schemas: bool = True) -> KindSet:
    """Return each version that a CRD lists, served or not. Raises `MalformedError`.

    Without its schemas, which take long to read, each version accepts any field.
    """
    spec = required(crd, "spec", "object", ())
    group = api_name(spec, "group", _SPEC)
    names = required(spec, "names", "object", _SPEC)
    kind = api_name(names, "kind", (*_SPEC, "names"))
    unpruned = optional(spec, "preserveUnknownFields", "boolean", _SPEC, is_old_crd(crd))
    origin = SchemaOrigin.UNPRUNED_CRD if unpruned else SchemaOrigin.CRD
    facts: list[KindFacts] = []
    definitions: dict[str, Keywords] = {}
    versions = list(_versions(spec))
    storage = next((f"{group}/{name}" for name, version, _ in versions if version.get("storage") is True), None)
    if dig(spec, "conversion", "strategy") == "Webhook":
        storage = None
    for name, version, steps in versions:
        definition = ".".join([*reversed(group.split(".")), name, kind])
        if definition in definitions:
            raise MalformedError((*steps, "name"), f"the version {name!r} is listed twice; remove one")
        definitions |= _definitions(crd, steps, definition, origin) if with_schemas else {definition: _ANYTHING}
        facts.append(
            KindFacts(
                api_version=f"{group}/{name}",
                kind=kind,
                definition=definition,
                namespaced=_is_namespaced(spec),
                plural=optional(names, "plural", "string", (*_SPEC, "names")),
                served=optional(version, "served", "boolean", steps, True),
                storage=optional(version, "storage", "boolean", steps, False),
                subresources=_subresources(version, steps) or _subresources(spec, _SPEC),
                deprecation=_deprecation(spec, name, version),
                stored_as=None if storage == f"{group}/{name}" else storage,
            )
        )
    return KindSet(facts, definitions, bundled().definitions)


def _versions(spec: Manifest) -> Iterator[tuple[str, Manifest, FieldPath]]:
    if spec.get("version") and not spec.get("versions"):
        yield api_name(spec, "version", _SPEC), {"storage": True}, _SPEC
        return
    for index, version in enumerate(required(spec, "versions", "array", _SPEC)):
        steps = (*_SPEC, "versions", index)
        yield api_name(expect(version, "object", steps), "name", steps, "version"), version, steps


def _deprecation(spec: Manifest, name: str, version: Manifest) -> str | None:
    """Return a deprecated version's own warning, or else one that names a newer version, as the server's does."""
    if version.get("deprecated") is not True:
        return None
    if isinstance(text := version.get("deprecationWarning"), str) and text:
        return text
    current = [other for other, one, _ in _versions(spec) if one.get("served") and not one.get("deprecated")]
    best, group, kind = min([name, *current], key=version_priority), spec["group"], spec["names"]["kind"]
    return f"{group}/{name} {kind} is deprecated" + (f"; use {group}/{best} {kind}" if best != name else "")


def _is_namespaced(spec: Manifest) -> bool:
    scope = optional(spec, "scope", "string", _SPEC) or "Namespaced"
    if scope not in _SCOPES:
        hint = did_you_mean(scope, _SCOPES, "write Namespaced or Cluster")
        raise MalformedError((*_SPEC, "scope"), f"{scope[:80]!r} is not a scope; {hint}")
    return bool(scope == "Namespaced")


def _subresources(parent: Manifest, steps: FieldPath) -> Keywords:
    given = optional(parent, "subresources", "object", steps, {})
    steps = (*steps, "subresources")
    found = {name: optional(given, name, "object", steps) for name in ("scale", "status")}
    for key in found["scale"] or ():
        optional(found["scale"], key, "string", (*steps, "scale"))
    return {name: value for name, value in found.items() if value is not None}


def _definitions(crd: Manifest, version: FieldPath, name: str, origin: SchemaOrigin) -> dict[str, Keywords]:
    """Read a version's schema, or else the one that a v1beta1 CRD gives to all its versions."""
    for parent, key in ((version, "schema"), (_SPEC, "validation")):
        holder = optional(dig(crd, *parent), key, "object", parent, {})
        if optional(holder, "openAPIV3Schema", "object", (*parent, key)):
            root = (*parent, key, "openAPIV3Schema")
            reader = SchemaReader(crd, origin, bundled().definitions, root)
            reader.define(name, root)
            definitions = reader.read()
            if definitions[name].get("type", "object") != "object":
                raise MalformedError((*root, "type"), "must be 'object', since this is the schema of a whole resource")
            return definitions
    return {name: _ANYTHING}
