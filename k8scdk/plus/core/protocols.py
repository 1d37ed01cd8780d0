"""What the library asks of the objects that it is given. All are structural: your own class needs only the members."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, runtime_checkable

from k8scdk import IConstruct

if TYPE_CHECKING:
    from k8scdk.plus.access.accounts import SubjectConfiguration
    from k8scdk.plus.core.selectors import NamespaceSelectorConfig, NetworkPolicyPeerConfig, PodSelectorConfig
    from k8scdk.plus.network.ports import ServicePort
    from k8scdk.plus.pods.env import EnvValue
    from k8scdk.plus.storage.volumes import Volume
    from k8scdk.plus.workloads.replicated import ScalingTarget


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


@runtime_checkable
class IApiEndpoint(Protocol):
    """What a ClusterRole can grant: an API resource, or another URL of the API server."""

    def as_api_resource(self) -> IApiResource | None:
        """Return the resource, if this is one."""

    def as_non_api_resource(self) -> str | None:
        """Return the URL's path, if this is no resource."""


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


@runtime_checkable
class ISubject(IConstruct, Protocol):
    """Someone to whom a role can be bound."""

    def to_subject_configuration(self) -> SubjectConfiguration:
        """Return the entry for a binding's subjects."""


@runtime_checkable
class IConfigMap(IResource, Protocol):
    """A ConfigMap."""


@runtime_checkable
class ISecret(IResource, Protocol):
    """A Secret."""

    def env_value(self, key: str, *, optional: bool | None = None) -> EnvValue:
        """Return one entry as the value of an environment variable.

        Args:
            key: The entry's key.
            optional: Start the container even if the Secret or the key is missing. By default, it waits.
        """


@runtime_checkable
class IService(IResource, Protocol):
    """A Service."""

    @property
    def ports(self) -> list[ServicePort]:
        """The ports that it is known to have."""


@runtime_checkable
class IServiceAccount(IResource, ISubject, Protocol):
    """A ServiceAccount."""


@runtime_checkable
class IRole(IResource, Protocol):
    """A Role or a ClusterRole."""


@runtime_checkable
class IClusterRole(IResource, Protocol):
    """A ClusterRole."""


@runtime_checkable
class IPersistentVolume(IResource, Protocol):
    """A PersistentVolume."""


@runtime_checkable
class IPersistentVolumeClaim(IResource, Protocol):
    """A PersistentVolumeClaim."""


@runtime_checkable
class IStorage(IConstruct, Protocol):
    """Something that a container can mount."""

    def as_volume(self) -> Volume:
        """Return the pod's volume for it."""


@runtime_checkable
class INamespaceSelector(IConstruct, Protocol):
    """A set of namespaces."""

    def to_namespace_selector_config(self) -> NamespaceSelectorConfig:
        """Return their names and labels."""


@runtime_checkable
class IPodSelector(IConstruct, Protocol):
    """A set of pods."""

    def to_pod_selector_config(self) -> PodSelectorConfig:
        """Return their labels and namespaces."""


@runtime_checkable
class INetworkPolicyPeer(IConstruct, Protocol):
    """The other end of a connection: pods, or a range of addresses."""

    def to_network_policy_peer_config(self) -> NetworkPolicyPeerConfig:
        """Return the peer as a policy's rule names it."""

    def to_pod_selector(self) -> IPodSelector | None:
        """Return the peer's pods, or `None` if it is a range of addresses."""


@runtime_checkable
class IScalable(Protocol):
    """A workload whose replicas an autoscaler can set."""

    @property
    def has_autoscaler(self) -> bool:
        """Whether an autoscaler sets its replicas."""

    def mark_has_autoscaler(self) -> None:
        """Leave the number of replicas to an autoscaler."""

    def to_scaling_target(self) -> ScalingTarget:
        """Return what an autoscaler needs to know of it."""


KINDS: dict[type, tuple[str, ...]] = {
    IClusterRole: ("ClusterRole",),
    IConfigMap: ("ConfigMap",),
    IPersistentVolume: ("PersistentVolume",),
    IPersistentVolumeClaim: ("PersistentVolumeClaim",),
    IRole: ("Role", "ClusterRole"),
    ISecret: ("Secret",),
    IService: ("Service",),
    IServiceAccount: ("ServiceAccount",),
}
"""The kinds that fit each protocol, since their members alone do not tell a ConfigMap from a Secret."""

NOUNS: dict[type, str] = {
    IApiEndpoint: "an object, a type such as ApiResource.NODES, or a NonApiResource",
    IApiResource: "an object or a type, such as ApiResource.PODS",
    INamespaceSelector: "a Namespace or Namespaces.select(...)",
    INetworkPolicyPeer: "a workload, Pods, Namespaces or a NetworkPolicyIpBlock",
    IPodSelector: "a workload or Pods.select(...)",
    IResource: "a construct of the library",
    IScalable: "a Deployment or a StatefulSet",
    IStorage: "a Volume (see Volume.from_config_map and its like)",
    ISubject: "a ServiceAccount, a User, a Group or a workload",
}
"""What a message calls each protocol's values, where that is not its name without the `I`."""
