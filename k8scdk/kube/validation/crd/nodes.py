"""The schemas inside a CRD, as they are written, each with its path."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from k8scdk.base.data import FieldPath, Json, Manifest, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.read.references import JUNCTORS

EMBEDDED = "x-kubernetes-embedded-resource"
_NESTING = ("properties", "items", "additionalProperties", *JUNCTORS)


@attrs.define(eq=False, repr=False)
class SchemaNode:
    """One schema. `keyword` is the one under which its parent holds it, and `name` its property or index there."""

    raw: dict[str, Json]
    path: FieldPath
    parent: SchemaNode | None = None
    keyword: str = ""
    name: str | int | None = None
    in_junctor: bool = False
    """Whether it is inside allOf, anyOf, oneOf or not, which Kubernetes calls logical junctors."""
    _children: list[SchemaNode] | None = None

    def __getitem__(self, keyword: str) -> Json:
        return self.raw.get(keyword)

    @property
    def is_resource(self) -> bool:
        return self.parent is None or bool(self[EMBEDDED])

    @property
    def is_resource_field(self) -> bool:
        """Whether this is the `apiVersion`, `kind` or `metadata` of a whole object."""
        return self.name in ("apiVersion", "kind", "metadata") and self.parent is not None and self.parent.is_resource

    @property
    def field(self) -> str:
        """The field that it describes, as in `spec.ports[*].name`."""
        steps = {"items": "[*]", "additionalProperties": ".*"}
        parts = (
            f".{one.name}" if one.keyword == "properties" else steps.get(one.keyword, "") for one in self.lineage()
        )
        return "".join(reversed(list(parts))).removeprefix(".")

    def lineage(self) -> Iterator[SchemaNode]:
        """Yield this schema, and then each of its ancestors."""
        node: SchemaNode | None = self
        while node:
            yield node
            node = node.parent

    def children(self) -> list[SchemaNode]:
        """Return the schemas directly inside this one. Go reads a null one as empty."""
        if self._children is None:
            self._children = [] if self.raw.keys().isdisjoint(_NESTING) else list(self._nested())
        return self._children

    def _nested(self) -> Iterator[SchemaNode]:
        for keyword in _NESTING:
            held = self[keyword]
            if not held and held != {}:
                continue
            junctor = self.in_junctor or keyword in JUNCTORS
            if keyword in ("items", "additionalProperties", "not"):
                if isinstance(held, dict):
                    yield SchemaNode(held, (*self.path, keyword), self, keyword, None, junctor)
            elif isinstance(held, dict if keyword == "properties" else list):
                for name, raw in held.items() if isinstance(held, dict) else enumerate(held):
                    yield SchemaNode(
                        raw if isinstance(raw, dict) else {}, (*self.path, keyword, name), self, keyword, name, junctor
                    )

    def walk(self) -> Iterator[SchemaNode]:
        """Yield this schema and every one inside it."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children())

    def error(self, at: str | FieldPath, message: str, hint: str = "") -> Issue:
        """Report a keyword of this schema."""
        return Issue((*self.path, *((at,) if isinstance(at, str) else at)), Code.STRUCTURAL, message, hint)


def versions(crd: Manifest) -> Iterator[tuple[Json, SchemaNode]]:
    """Yield each version that has a schema, with the root of that schema."""
    listed = dig(crd, "spec", "versions")
    for index, version in enumerate(listed if isinstance(listed, list) else ()):
        if isinstance(raw := dig(version, "schema", "openAPIV3Schema"), dict):
            yield version, SchemaNode(raw, ("spec", "versions", index, "schema", "openAPIV3Schema"))
