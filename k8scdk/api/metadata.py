"""The public classes for an object's metadata."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from k8scdk.base.values.capture import Capture
from k8scdk.base.values.lazy import Value
from k8scdk.base.values.reprs import noted
from k8scdk.base.values.struct import Struct, wire
from k8scdk.errors import UnknownFieldError
from k8scdk.synth.app_state import app_state_of
from k8scdk.synth.records import ObjectRecord
from k8scdk.synth.render.metadata import MetadataDraft

if TYPE_CHECKING:
    from k8scdk.api.api_object import ApiObject

_HOW_TO_SET = {
    "name": "metadata.add('name', ...)",
    "namespace": "metadata.add('namespace', ...)",
    "labels": "metadata.add_label(key, value)",
    "annotations": "metadata.add_annotation(key, value)",
    "finalizers": "metadata.add_finalizers(...)",
    "owner_references": "metadata.add_owner_reference(...)",
}


class OwnerReference(Struct):
    """An object whose deletion also deletes this one.

    Args:
        api_version: The owner's group and version.
        kind: The owner's kind.
        name: The owner's name.
        uid: The owner's uid in the cluster.
        block_owner_deletion: Make a foreground deletion of the owner wait for this object. Off by default.
        controller: Whether the owner is the controller that manages this object. By default it is not.
    """

    api_version: Value[str] = wire("apiVersion")
    kind: Value[str] = wire("kind")
    name: Value[str] = wire("name")
    uid: Value[str] = wire("uid")
    block_owner_deletion: Value[bool] | None = wire("blockOwnerDeletion", default=None)
    controller: Value[bool] | None = wire("controller", default=None)


class ApiObjectMetadata(Struct):
    """The metadata of a custom or raw object.

    Args:
        annotations: Notes for tools. By default, none.
        finalizers: What must finish before the object is deleted. By default, none.
        labels: Labels, on top of the chart's.
        name: The object's name. By default, one made from its path.
        namespace: Its namespace. By default, the chart's.
        owner_references: Objects whose deletion also deletes this one. By default, none.
        generate_name: A prefix from which the server makes the name. By default, none.
    """

    annotations: Value[Mapping[str, Value[str] | None]] | None = wire("annotations", default=None)
    finalizers: Value[Sequence[Value[str]]] | None = wire("finalizers", default=None)
    generate_name: Value[str] | None = wire("generateName", default=None)
    labels: Value[Mapping[str, Value[str] | None]] | None = wire("labels", default=None)
    name: Value[str] | None = wire("name", default=None)
    namespace: Value[str] | None = wire("namespace", default=None)
    owner_references: Value[Sequence[Value[OwnerReference | Mapping[str, Any]]]] | None = wire(
        "ownerReferences", default=None
    )


class ApiObjectMetadataDefinitionOptions(ApiObjectMetadata):
    """The keyword arguments of `ApiObjectMetadataDefinition`, as a struct, with the same meanings and defaults."""

    api_object: ApiObject = wire("apiObject")


class ApiObjectMetadataDefinition:
    """Editable metadata. `obj.metadata` is that of an object; one that you make stands alone, as for a pod template.

    Args:
        api_object: The object whose resolvers apply.
        annotations: Notes for tools. By default, none.
        finalizers: What must finish before the object is deleted. By default, none.
        labels: Labels for selectors. By default, none.
        name: The object's name. By default, none.
        namespace: Its namespace. By default, none.
        owner_references: Objects whose deletion also deletes this one. By default, none.
    """

    __slots__ = ("_app", "_draft", "_path")

    def __init__(
        self,
        *,
        api_object: ApiObject,
        annotations: Mapping[str, str] | None = None,
        finalizers: Sequence[str] | None = None,
        labels: Mapping[str, str] | None = None,
        name: str | None = None,
        namespace: str | None = None,
        owner_references: Sequence[OwnerReference | dict[str, Any]] | None = None,
    ) -> None:
        capture = Capture()
        given = {"annotations": annotations, "finalizers": finalizers, "labels": labels, "name": name}
        given |= {"namespace": namespace, "ownerReferences": owner_references}  # type: ignore[dict-item]
        self._draft = MetadataDraft(api_object, capture.value(given), deferred=capture.deferred)
        self._app, self._path = app_state_of(api_object.node), api_object.node.path

    def __repr__(self) -> str:
        return noted(f"<metadata of {self._path}>", "write the field that you mean, such as its .name")

    if not TYPE_CHECKING:  # Type checkers would take these to allow any attribute.

        def __getattr__(self, name):
            if name not in _HOW_TO_SET:
                return object.__getattribute__(self, name)
            problem = f"{self._path}: the metadata has no attribute {name!r}"
            raise UnknownFieldError.at_caller(f"{problem}; read it with to_json(), and call {_HOW_TO_SET[name]}")

        def __setattr__(self, name, value):
            if name in _HOW_TO_SET:
                problem = f"{self._path}: the metadata's {name!r} cannot be set"
                raise UnknownFieldError.at_caller(f"{problem}; call {_HOW_TO_SET[name]}")
            object.__setattr__(self, name, value)

    def _edited(self) -> MetadataDraft:
        self._app.status.note_change(self._path, "given other metadata")
        return self._draft

    @property
    def name(self) -> str | None:
        """The name, or `None` if the server will generate one."""
        return self._draft.get("name")  # type: ignore[no-any-return]

    @property
    def namespace(self) -> str | None:
        """The namespace, if there is one."""
        return self._draft.get("namespace")  # type: ignore[no-any-return]

    def add(self, key: str, value: Any) -> None:
        """Set any field, by its wire name.

        Args:
            key: The field, such as `generateName`.
            value: Its value.
        """
        self._edited().set(key, value)

    def add_label(self, key: str, value: Value[str]) -> None:
        """Set a label.

        Args:
            key: The key, such as `example.com/team`.
            value: The text, which may be lazy.
        """
        self._edited().extend("labels", {key: value})

    def get_label(self, key: str) -> str | None:
        """Return a label's value, if it is set.

        Args:
            key: The key, such as `example.com/team`.
        """
        labels = self._draft.get_now("labels")
        return labels.get(key) if isinstance(labels, dict) else None

    def add_annotation(self, key: str, value: Value[str]) -> None:
        """Set an annotation.

        Args:
            key: The key, such as `example.com/team`.
            value: The text, which may be lazy.
        """
        self._edited().extend("annotations", {key: value})

    def add_finalizers(self, *finalizers: Value[str]) -> None:
        """Append finalizers.

        Args:
            *finalizers: Their names.
        """
        self._edited().extend("finalizers", finalizers)

    def add_owner_reference(
        self,
        *,
        api_version: Value[str],
        kind: Value[str],
        name: Value[str],
        uid: Value[str],
        block_owner_deletion: Value[bool] | None = None,
        controller: Value[bool] | None = None,
    ) -> None:
        """Append an owner.

        Args:
            api_version: The owner's group and version.
            kind: The owner's kind.
            name: The owner's name.
            uid: The owner's uid in the cluster.
            block_owner_deletion: Make a foreground deletion of the owner wait for this object. Off by default.
            controller: Whether the owner is the controller that manages this object. By default it is not.
        """
        owner = OwnerReference(
            api_version=api_version,
            kind=kind,
            name=name,
            uid=uid,
            block_owner_deletion=block_owner_deletion,
            controller=controller,
        )
        self._edited().extend("ownerReferences", [owner])

    def to_json(self) -> Any:
        """Return the metadata as it is written, before patches."""
        return self._draft.to_json(self._app.resolvers)


class MetadataOfObject(ApiObjectMetadataDefinition):
    """The definition that `obj.metadata` gives, which edits that object's own metadata."""

    __slots__ = ()

    def __init__(self, record: ObjectRecord) -> None:
        self._draft, self._app, self._path = record.metadata, record.chart.app, record.construct.node.path
