"""The base of every construct that writes one object, and of references to objects that exist already."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from k8scdk import (
    ApiObject,
    ApiObjectMetadata,
    ApiObjectMetadataDefinition,
    Construct,
    IConstruct,
    JsonPatch,
    Lazy,
    Names,
    k8s,
)
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.props import Props
from k8scdk.plus.core.protocols import IApiResource

if TYPE_CHECKING:
    from k8scdk.plus.access.roles import ResourcePermissions

S = TypeVar("S")

OBJECT_ID = "Resource"
"""The id of a construct's object. It makes the object the default child, and generated names leave it out."""


class ResourceProps(Props):
    """The keywords of every construct that writes an object.

    Args:
        metadata: The object's name, namespace, labels and annotations. By default, a name made from the construct's
            path, with the chart's namespace and labels.
    """

    metadata: ApiObjectMetadata | k8s.ObjectMeta | Fields | None = None


class Resource(Construct, Guarded):
    """A construct that writes one object.

    A subclass makes the object as its child `Resource`, and defines `resource_type`.

    Args:
        scope: The construct that holds this one.
        id: Its id there, which no sibling may share.
    """

    @property
    def _api_object(self) -> ApiObject:
        """The object. Subclasses that were written for cdk8s-plus override this name."""
        child = self.node.try_find_child(OBJECT_ID)
        if not isinstance(child, ApiObject):
            raise error_in(self, f"it has no object yet; make one as its child {OBJECT_ID!r} before you use it")
        return child

    @property
    def api_object(self) -> ApiObject:
        """The low-level object that is written."""
        return self._api_object

    @property
    def resource_type(self) -> str:
        """The plural by which RBAC rules name the kind, such as `deployments`."""
        raise error_in(self, f"{type(self).__name__} must define resource_type, the plural of its kind")

    @property
    def api_version(self) -> str:
        """The group and version, such as `apps/v1`."""
        return self._api_object.api_version

    @property
    def api_group(self) -> str:
        """The API group, which is `core` for `v1`."""
        return self._api_object.api_group

    @property
    def kind(self) -> str:
        """The kind, such as `Deployment`."""
        return self._api_object.kind

    @property
    def name(self) -> str:
        """The given or generated name."""
        return self._api_object.name

    @property
    def resource_name(self) -> str | None:
        """The name, by which an RBAC rule is limited to this object."""
        return self.name

    @property
    def metadata(self) -> ApiObjectMetadataDefinition:
        """The object's metadata, to read or edit."""
        return self._api_object.metadata

    @property
    def permissions(self) -> ResourcePermissions:
        """Grants access to this one object."""
        from k8scdk.plus.access.roles import ResourcePermissions  # A role is itself a resource.

        return ResourcePermissions(self)

    def as_api_resource(self) -> IApiResource | None:
        """Return this object, for a ClusterRole's rule."""
        return self

    def as_non_api_resource(self) -> str | None:
        """Return `None`, since an object is no plain URL."""
        return None

    def add_json_patch(self, *ops: JsonPatch, allow_off_schema: bool = False) -> None:
        """Apply JSON Patch operations to the finished object.

        Args:
            ops: The operations, in order.
            allow_off_schema: Let them depart from the kind's schema. By default, that is reported.
        """
        self._api_object.add_json_patch(*ops, allow_off_schema=allow_off_schema)

    def add_merge_patch(
        self, patch: Mapping[str, Any] | Lazy[Mapping[str, Any]], *, allow_off_schema: bool = False
    ) -> None:
        """Apply a strategic merge patch to the finished object.

        Args:
            patch: Part of a manifest, with keys as Kubernetes spells them.
            allow_off_schema: Let it depart from the kind's schema. By default, that is reported.
        """
        self._api_object.add_merge_patch(patch, allow_off_schema=allow_off_schema)


class Patchable(Protocol):
    """A construct that takes merge patches."""

    def add_merge_patch(self, patch: Lazy[Mapping[str, Any]]) -> None:
        """Apply a strategic merge patch to its object."""


def merge_fields(resource: Patchable, path: Sequence[str], fields: object) -> None:
    """Merge a struct into an object at `path`. It is read at synth, so its fields can be set until then."""
    patch: Any = fields
    for key in reversed(path):
        patch = {key: patch}
    resource.add_merge_patch(Lazy(lambda: patch))


class ExtraFields(Generic[S]):
    """Declares a method such as `extra_fields()`, which returns an empty `k8s` struct for the user to fill in.

    Each call is one merge patch, so `blame` shows its line. Fields are assigned rather than passed, because type
    checkers would demand a struct's required fields as arguments.
    """

    def __init__(self, struct: type[S], *path: str) -> None:
        self._struct, self._path = struct, path
        self.__doc__ = f"Return an empty `k8s.{struct.__name__}`. What you set on it is merged into the object."

    def __get__(self, resource: Resource | None, owner: type) -> Callable[[], S]:
        if resource is None:
            return self  # type: ignore[return-value]

        def extra_fields() -> S:
            fields = self._struct()
            merge_fields(resource, self._path, fields)
            return fields

        return extra_fields


class Existing(Construct, Guarded):
    """A reference to an object that this app does not write."""

    def __init__(self, scope: Construct, id: str, name: str, like: type[ApiObject], resource_type: str) -> None:
        super().__init__(scope, id)
        self.__name, self.__type, self.__resource_type = name, vars(like)["GVK"], resource_type

    @property
    def name(self) -> str:
        return self.__name

    @property
    def resource_name(self) -> str | None:
        return self.__name

    @property
    def api_version(self) -> str:
        return str(self.__type.api_version)

    @property
    def api_group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def kind(self) -> str:
        return str(self.__type.kind)

    @property
    def resource_type(self) -> str:
        return self.__resource_type

    def as_api_resource(self) -> IApiResource | None:
        return self

    def as_non_api_resource(self) -> str | None:
        return None


def error_in(construct: IConstruct, message: str) -> K8sCdkError:
    """Make an error about a construct, at the user's line. One raised during synth needs neither: synth adds both."""
    return K8sCdkError.at_caller(f"{construct.node.path}: {message}")


def metadata_of(props: ResourceProps) -> Any:
    """Return the `metadata` keyword, in a type that every object takes."""
    return props.metadata


def given_namespace(props: ResourceProps) -> str | None:
    """Return the namespace in the `metadata` keyword, leaving the chart's aside."""
    metadata = metadata_of(props)
    return metadata.get("namespace") if isinstance(metadata, dict) else metadata and metadata.namespace


def give_charts_namespace(resource: Resource) -> None:
    """Write the chart's namespace on a cluster-scoped object, as cdk8s-plus does. The server ignores it."""
    namespace = resource.api_object.chart.namespace
    if namespace is not None and resource.metadata.namespace is None:
        resource.metadata.add("namespace", namespace)


def address_of(*constructs: IConstruct) -> str:
    """Return text for an id that stands for some constructs, in whatever order they come."""
    return "".join(sorted(one.node.addr for one in constructs))


def new_id(owner: Construct, id: str, if_taken: str) -> str:
    """Return the id for a child that the library makes. If it is taken, raise with the advice `if_taken`."""
    if owner.node.try_find_child(id):
        raise error_in(owner, if_taken)
    return id


def keep_name_unique(resource: Resource) -> None:
    """Give a hash to the name of an object whose id is an address, if an earlier one has taken that name.

    An address fills the whole name, so in a chart without hashes two workloads that reach one peer would write one
    policy between them.
    """
    taken = vars(resource.node.root).setdefault("_k8scdk_plus_names", set())
    identity = (resource.kind, resource.metadata.namespace, resource.name)
    if identity in taken:
        resource.metadata.add("name", Names.to_dns_label(resource.api_object))
    taken.add(identity)


def beside(resource: Resource, name: str | None = None) -> ApiObjectMetadata:
    """Return the metadata of a new object in the same namespace."""
    return ApiObjectMetadata(name=name, namespace=resource.metadata.namespace)
