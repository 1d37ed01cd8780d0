"""An object's metadata before the pipeline: what it was given, its chart's defaults, and later edits."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import Any

from k8scdk.base.places import caller
from k8scdk.base.values.capture import Capture, StructValues
from k8scdk.base.values.lazy import Lazy
from k8scdk.errors import K8sCdkError
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.model import OBJECT_META, Schema
from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.render.coerce import Coercion
from k8scdk.synth.render.coercion_rules import rules_for
from k8scdk.synth.render.pipeline import with_sorted_keys
from k8scdk.synth.render.resolve import Resolution, Resolver

_COLLECTIONS = ("annotations", "finalizers", "labels", "ownerReferences")


def _schema() -> Schema:
    return stored.bundled().definitions[OBJECT_META]


class _LazyJoin(Lazy[Any]):
    """Maps or lists to join at synth. They are one flat list, since nested lazy values would overflow the stack."""

    __slots__ = ("parts",)

    def __init__(self, join: Callable[[Sequence[Any]], Any], parts: Sequence[Any]) -> None:
        super().__init__(partial(join, parts))
        self.parts = parts


class MetadataDraft:
    """Captured metadata, under wire names. That of a manifest is `verbatim`: its keys, nulls and empty maps stay."""

    __slots__ = ("_fields", "_has_charts_namespace", "_lazy", "_owner", "deferred", "verbatim")

    def __init__(self, owner: Construct, given: Any, *, deferred: bool, verbatim: bool = False) -> None:
        self._owner, self.verbatim = owner, verbatim
        self.deferred = deferred
        """Whether the object may need resolving: it starts from all its arguments, and only metadata is added later."""
        self._has_charts_namespace = False
        self._lazy = given if isinstance(given, Lazy) else None
        """The `metadata` argument, if all of it is lazy."""
        self._fields = self._as_fields(None if self._lazy else given)

    def _captured(self, value: Any) -> Any:
        if type(value) is str:
            return value
        capture = Capture()
        copy = capture.value(value)
        self.deferred |= capture.deferred
        return copy

    def _as_fields(self, given: Any) -> dict[str, Any]:
        if given is None or (type(given) is dict and self.verbatim):
            return given or {}
        if not isinstance(given, dict):
            message = f"{self._owner.node.path}: metadata is a {type(given).__name__}; pass a struct or a dict"
            raise K8sCdkError(message, caller())
        fields = StructValues(given if isinstance(given, StructValues) else rules_for(_schema()).respelled(given))
        fields.site = getattr(given, "site", None)
        return fields

    @property
    def needs_name(self) -> bool:
        """Whether the user gave neither a name nor a `generateName`."""
        return self._fields.get("name") is None and self._fields.get("generateName") is None

    def fill_in(self, name: str | None, namespace: str | None, labels: Mapping[str, Any]) -> None:
        """Add the chart's defaults, beneath what the object was given."""
        fields = self._fields
        if name is not None:
            fields["name"] = name
        if namespace is not None and fields.get("namespace") is None:
            fields["namespace"] = self._captured(namespace)
            self._has_charts_namespace = True
        if labels:
            own, labels = fields.get("labels"), self._captured(labels)
            fields["labels"] = labels if own is None else self._joined(labels, own)

    def drop_charts_namespace(self) -> None:
        """Take back the namespace that `fill_in` gave, for a kind that has turned out to be cluster-scoped."""
        if self._has_charts_namespace:
            del self._fields["namespace"]
            self._has_charts_namespace = False

    def get(self, key: str) -> Any:
        """Return a field. It is lazy if it, or all of the metadata, was given so."""
        return Lazy(lambda: self._current().get(key)) if self._lazy else self._fields.get(key)

    def get_now(self, key: str) -> Any:
        """Return a field, producing it now if it is lazy."""
        return self._produced(self.get(key))

    def set(self, key: str, value: Any) -> None:
        """Replace a field."""
        self._fields[key] = self._captured(value)
        self._has_charts_namespace &= key != "namespace"

    def extend(self, key: str, more: Any) -> None:
        """Add to a field that is a map or a list."""
        current, more = self._fields.get(key), self._captured(more)
        target = current.parts[-1] if isinstance(current, _LazyJoin) else current
        if isinstance(target, dict) and isinstance(more, dict):
            target.update(more)
        else:
            self._fields[key] = self._joined(current, more)

    def for_pipeline(self, resolvers: Sequence[Resolver]) -> Any:
        """Return the metadata as part of the object's draft."""
        fields = self._current()
        if resolvers:
            # cdk8s shows resolvers the metadata by itself first, so a label's key starts at "labels".
            fields = Resolution(self._owner, resolvers).value(fields, None if self.verbatim else _schema())
        if not self.verbatim:
            # As in cdk8s, `labels={}` writes nothing.
            for key in _COLLECTIONS:
                if key in fields and fields[key] in ({}, []):
                    fields = self._as_fields(fields)
                    del fields[key]
        return fields

    def to_json(self, resolvers: Sequence[Resolver]) -> Any:
        """Return the metadata as it is written, before patches."""
        fields = Resolution(self._owner).value(self.for_pipeline(resolvers))
        return with_sorted_keys(Coercion(typed=False).run(fields, _schema()), ())

    def _current(self) -> dict[str, Any]:
        """Return the fields, with those of a lazy `metadata` argument laid over the defaults."""
        if self._lazy is None:
            return self._fields
        produced = self._as_fields(self._produced(self._lazy))
        fields = self._as_fields(self._fields)
        if produced.get("generateName") is not None:
            del fields["name"]
        for key, value in produced.items():
            if value is not None:
                fields[key] = self._joined(fields.get(key), value) if key in _COLLECTIONS else value
        return fields

    def _produced(self, value: Any) -> Any:
        return Resolution(self._owner).outermost(value, path=("metadata",))

    def _join_now(self, parts: Sequence[Any]) -> Any:
        return reduce(self._joined, map(self._produced, parts))

    def _joined(self, first: Any, second: Any) -> Any:
        """Join two maps or two lists, either of which may be lazy. What is neither is left for coercion to report."""
        if isinstance(first, Lazy) or isinstance(second, Lazy):
            return _LazyJoin(
                self._join_now, [*first.parts, second] if isinstance(first, _LazyJoin) else [first, second]
            )
        if isinstance(first, dict) and isinstance(second, dict):
            return first | second
        if isinstance(first, list) and isinstance(second, list):
            return first + second
        if first is None or second is None:
            return second if first is None else first
        return second if isinstance(first, dict | list) else first
