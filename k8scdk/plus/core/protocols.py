"""What the library asks of the objects that it is given. All are structural: your own class needs only the members.

A protocol whose methods return one of the library's own types is defined beside that type.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import NamedTuple, Protocol, TypeVar, runtime_checkable

from k8scdk import IConstruct

C = TypeVar("C", bound=type)


class Description(NamedTuple):
    """What the argument checker knows of a protocol besides its members."""

    noun: str
    kinds: Collection[str]


DESCRIPTIONS: dict[type, Description] = {}


def described(noun: str, *, kinds: Collection[str] = ()) -> Callable[[C], C]:
    """Let arguments be checked against a protocol.

    Args:
        noun: What a message calls its values.
        kinds: The kinds that fit, where members alone do not tell a ConfigMap from a Secret. By default, any.
    """

    def describe(cls: C) -> C:
        DESCRIPTIONS[cls] = Description(noun, kinds)
        return cls

    return describe


@described("an object or a type, such as ApiResource.PODS")
@runtime_checkable
class IApiResource(Protocol):
    """A type of object, or one object, as an RBAC rule names it."""

    @property
    def api_group(self) -> str:
        """The API group, such as `apps`. The core group is `""` or `core`."""

    @property
    def resource_name(self) -> str | None:
        """The name of the one object, or `None` for all of its type."""

    @property
    def resource_type(self) -> str:
        """The plural in the API's paths, such as `deployments`."""


@described("an object, a type such as ApiResource.NODES, or a NonApiResource")
@runtime_checkable
class IApiEndpoint(Protocol):
    """What a ClusterRole can grant: an API resource, or another URL of the API server."""

    def as_api_resource(self) -> IApiResource | None:
        """Return the resource, if this is one."""

    def as_non_api_resource(self) -> str | None:
        """Return the URL's path, if this is no resource."""


@described("a construct of the library")
@runtime_checkable
class IResource(IConstruct, IApiResource, Protocol):
    """One object, made by this app or already in the cluster."""

    @property
    def api_version(self) -> str:
        """The group and version, such as `apps/v1`."""

    @property
    def kind(self) -> str:
        """The kind, such as `Deployment`."""

    @property
    def name(self) -> str:
        """The object's name."""


@described("a ConfigMap", kinds=["ConfigMap"])
@runtime_checkable
class IConfigMap(IResource, Protocol):
    """A ConfigMap."""


@described("a Role", kinds=["Role", "ClusterRole"])
@runtime_checkable
class IRole(IResource, Protocol):
    """A Role or a ClusterRole."""


@described("a ClusterRole", kinds=["ClusterRole"])
@runtime_checkable
class IClusterRole(IResource, Protocol):
    """A ClusterRole."""


@described("a PersistentVolume", kinds=["PersistentVolume"])
@runtime_checkable
class IPersistentVolume(IResource, Protocol):
    """A PersistentVolume."""


@described("a PersistentVolumeClaim", kinds=["PersistentVolumeClaim"])
@runtime_checkable
class IPersistentVolumeClaim(IResource, Protocol):
    """A PersistentVolumeClaim."""
