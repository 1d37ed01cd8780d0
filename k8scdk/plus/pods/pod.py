"""Pods: what every construct that runs containers shares, and the single `Pod`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias

from k8scdk import ApiObjectMetadataDefinition, Construct, Duration, Lazy, Names, k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.config.env import ISecret
from k8scdk.plus.core.arguments import checked, construct_takes, takes
from k8scdk.plus.core.labels import LabelSelector
from k8scdk.plus.core.members import Setting, add_owner, changed
from k8scdk.plus.core.ports import ContainerPort
from k8scdk.plus.core.props import Choice, keywords
from k8scdk.plus.core.resource import (
    OBJECT_ID,
    ExtraFields,
    Resource,
    ResourceProps,
    error_in,
    merge_fields,
    metadata_of,
)
from k8scdk.plus.core.selectors import IPodSelector, NamespaceSelectorConfig, NetworkPolicyPeerConfig, PodSelectorConfig
from k8scdk.plus.core.subjects import IServiceAccount, SubjectConfiguration
from k8scdk.plus.core.units import DurationLike, seconds
from k8scdk.plus.pods.container import DEFAULT_NAME, Container, ContainerProps
from k8scdk.plus.pods.dns import HostAlias, PodDns, PodDnsProps
from k8scdk.plus.pods.scheduling import PodScheduling
from k8scdk.plus.pods.security import PodSecurityContext, PodSecurityContextProps
from k8scdk.plus.storage.volumes import LONGEST_NAME, Volume

if TYPE_CHECKING:
    from k8scdk.plus.network.connections import PodConnections

ADDRESS_LABEL = "cdk8s.io/metadata.addr"


class RestartPolicy(Choice):
    """When a pod's containers are started again after they exit."""

    ALWAYS = "Always"
    ON_FAILURE = "OnFailure"
    NEVER = "Never"


RestartPolicyLike: TypeAlias = RestartPolicy | Literal["Always", "OnFailure", "Never"]


class AbstractPodProps(ResourceProps):
    """The keywords of every construct that runs pods.

    Args:
        automount_service_account_token: Give the containers a token for the API server. By default, only if
            `service_account` was made with `automount_token=True`.
        containers: The containers; `add_container()` adds more. There must be one by synth. By default, none.
        dns: The host name and resolver settings. By default, the cluster's DNS.
        docker_registry_auth: A Secret with which to pull images. By default, none.
        enable_service_links: Set variables for the namespace's Services. By default, the server's True.
        host_aliases: Lines for `/etc/hosts`. By default, none.
        host_network: Use the node's network. Defaults to False.
        image_pull_secrets: More Secrets with which to pull images. By default, none.
        init_containers: Containers that run in turn before the others start. By default, none.
        isolate: Refuse all traffic, in and out, that `connections` does not allow. Defaults to False.
        node_selector: Labels that a node must have to run the pod. By default, none.
        priority_class_name: The PriorityClass. By default, the cluster's default.
        restart_policy: When to restart a container that exits. Defaults to `ALWAYS`, and in jobs to `NEVER`.
        restricted: Meet the `restricted` Pod Security level: drop all capabilities, use the runtime's seccomp profile,
            and fail at synth on any setting that the level forbids. Defaults to False.
        security_context: The security settings of the whole pod. By default, it may not run as root.
        service_account: Who the pod is to the API server. By default, the namespace's `default` account.
        share_process_namespace: Let the containers see each other's processes. Defaults to False.
        termination_grace_period: How long the containers have to stop before they are killed. Defaults to 30 seconds.
        volumes: Volumes that no container mounts. Mounted ones are added anyway. By default, none.
    """

    automount_service_account_token: bool | None = None
    containers: Sequence[ContainerProps | Fields] | None = None
    dns: PodDnsProps | Fields | None = None
    docker_registry_auth: ISecret | None = None
    enable_service_links: bool | None = None
    host_aliases: Sequence[HostAlias | Fields] | None = None
    host_network: bool | None = None
    image_pull_secrets: Sequence[ISecret] | None = None
    init_containers: Sequence[ContainerProps | Fields] | None = None
    isolate: bool | None = None
    node_selector: Mapping[str, str] | None = None
    priority_class_name: str | None = None
    restart_policy: RestartPolicyLike | None = None
    restricted: bool | None = None
    security_context: PodSecurityContextProps | Fields | None = None
    service_account: IServiceAccount | None = None
    share_process_namespace: bool | None = None
    termination_grace_period: DurationLike | None = None
    volumes: Sequence[Volume] | None = None


@checked
class AbstractPod(Resource):
    """The base of every construct that runs pods. A subclass writes `to_pod_spec()` into its object."""

    POD_PATH: ClassVar[tuple[str, ...]] = ()
    """The keys that lead from the top of the manifest to the pod's `metadata` and `spec`."""

    docker_registry_auth: Setting[ISecret | None] = Setting(None)
    enable_service_links: Setting[bool | None] = Setting(None)
    host_network = Setting(False)
    restart_policy = Setting(RestartPolicy.ALWAYS)
    restricted = Setting(False)
    service_account: Setting[IServiceAccount | None] = Setting(None)
    share_process_namespace = Setting(False)
    termination_grace_period = Setting(Duration.seconds(30))

    @construct_takes(AbstractPodProps)
    def __init__(self, scope: Construct, id: str, props: AbstractPodProps) -> None:
        super().__init__(scope, id)
        self.__props = props
        self.__containers: list[Container] = []
        self.__init_containers: list[Container] = []
        self.__written: dict[Container, Lazy[k8s.Container]] = {}
        """Each is made in the user's call that adds the container, whose line `blame` and `validate` then show."""
        self.__volumes: dict[str, Volume] = {}
        self.__host_aliases = HostAlias.each(props.host_aliases)
        self.__security = PodSecurityContext(**keywords(PodSecurityContextProps.of(props.security_context)))
        self.__dns = PodDns(**keywords(PodDnsProps.of(props.dns)))
        add_owner(self.__dns, self)
        for container in ContainerProps.each(props.containers):
            self.add_container(**keywords(container))
        for container in ContainerProps.each(props.init_containers):
            self.add_init_container(**keywords(container))
        for volume in props.volumes or ():
            self.add_volume(volume)

    def apply_pod_policies(self) -> None:
        """Act on `isolate` and `restricted`. A subclass calls this once, when it has made its object."""
        if self.__props.isolate:
            self.connections.isolate()
        if self.restricted:
            # It loads the checks, which take time to import.
            from k8scdk.plus.pods.restricted import require_restricted

            require_restricted(self, self.POD_PATH)

    @property
    def automount_service_account_token(self) -> bool:
        """Whether the containers get a token for the API server."""
        given = self.__props.automount_service_account_token
        return bool(getattr(self.service_account, "automount_token", False)) if given is None else given

    @property
    def connections(self) -> PodConnections:
        """Allows or refuses the pods' network traffic."""
        from k8scdk.plus.network.connections import PodConnections  # It is about pods, and so imports this module.

        return PodConnections(self)

    @property
    def containers(self) -> list[Container]:
        """A copy of the list of containers."""
        return list(self.__containers)

    @property
    def dns(self) -> PodDns:
        """The DNS settings, to read or add to."""
        return self.__dns

    @property
    def host_aliases(self) -> list[HostAlias]:
        """A copy of the lines for `/etc/hosts`."""
        return list(self.__host_aliases)

    @property
    def init_containers(self) -> list[Container]:
        """A copy of the list of init containers."""
        return list(self.__init_containers)

    @property
    def pod_metadata(self) -> ApiObjectMetadataDefinition:
        """The pods' labels and annotations, to read or edit."""
        return self.metadata

    @property
    def security_context(self) -> PodSecurityContext:
        """The security settings of the whole pod."""
        return self.__security

    @property
    def volumes(self) -> list[Volume]:
        """The volumes that were added by hand, and not by a mount."""
        return list(self.__volumes.values())

    @takes(ContainerProps)
    def add_container(self, props: ContainerProps) -> Container:
        """Add a container, and return it."""
        is_taken = any(one.name == DEFAULT_NAME for one in self.__all_containers())
        name = f"{DEFAULT_NAME}-{len(self.__containers)}" if is_taken else DEFAULT_NAME
        container = Container(**{"name": name, **keywords(props)})
        self.attach_container(container)
        return container

    def attach_container(self, cont: Container) -> None:
        """Add a container that exists already.

        Args:
            cont: The container. Later changes to it reach every pod that has it.
        """
        self.__add(self.__containers, cont)

    @takes(ContainerProps)
    def add_init_container(self, props: ContainerProps) -> Container:
        """Add a container that runs to its end before the next one starts, or a sidecar, and return it."""
        if props.restart_policy is None and (props.readiness or props.liveness or props.startup):
            advice = "remove them, or make it a sidecar with restart_policy=ContainerRestartPolicy.ALWAYS"
            raise error_in(self, f"an init container cannot have probes; {advice}")
        container = Container(**{"name": f"init-{len(self.__init_containers)}", **keywords(props)})
        self.__add(self.__init_containers, container)
        return container

    def __add(self, among: list[Container], container: Container) -> None:
        if any(one.name == container.name for one in self.__all_containers()):
            raise error_in(self, f"it already has a container {container.name!r}; give each its own name=")
        among.append(container)
        self.__written[container] = Lazy(lambda: container.to_k8s(self))
        container.join(self)
        changed(self)

    def __all_containers(self) -> list[Container]:
        return [*self.__containers, *self.__init_containers]

    @takes(HostAlias)
    def add_host_alias(self, props: HostAlias) -> None:
        """Add a line to `/etc/hosts`."""
        self.__host_aliases.append(props)
        changed(self)

    def add_volume(self, vol: Volume) -> None:
        """Add a volume. One that a container mounts needs no such call.

        Args:
            vol: The volume.
        """
        if vol.name in self.__volumes:
            raise error_in(self, f"it already has a volume {vol.name!r}; give each its own name")
        self.__volumes[vol.name] = vol
        changed(self)

    def extra_pod_fields(self) -> k8s.PodSpec:
        """Return an empty `k8s.PodSpec`. What you set on it is merged into the pod's spec."""
        fields = k8s.PodSpec()  # type: ignore[call-arg]
        merge_fields(self, (*self.POD_PATH, "spec"), fields)
        return fields

    def to_pod_selector_config(self) -> PodSelectorConfig:
        """Return the label that only these pods have, and their namespace."""
        address, namespace = self.pod_metadata.get_label(ADDRESS_LABEL), self.metadata.namespace
        if address is None:
            raise error_in(self, f"its pods cannot be selected without the label {ADDRESS_LABEL}; add it")
        namespaces = None if namespace is None else NamespaceSelectorConfig(names=[namespace])
        return PodSelectorConfig(label_selector=LabelSelector([], {ADDRESS_LABEL: address}), namespaces=namespaces)

    def to_network_policy_peer_config(self) -> NetworkPolicyPeerConfig:
        """Return the pods as a peer in a network policy."""
        return NetworkPolicyPeerConfig(pod_selector=self.to_pod_selector_config())

    def to_pod_selector(self) -> IPodSelector | None:
        """Return this construct, which selects its own pods."""
        return self

    def to_subject_configuration(self) -> SubjectConfiguration:
        """Return the pods' service account, for a binding's subjects."""
        if self.service_account is None and not self.automount_service_account_token:
            advice = "give it a service_account, and automount_service_account_token=True"
            raise K8sCdkError(f"{self.node.path} cannot be given a role, since its pods have no identity; {advice}")
        name = self.service_account.name if self.service_account else "default"
        return SubjectConfiguration(kind="ServiceAccount", name=name, api_group="", namespace=self.metadata.namespace)

    def to_pod_spec(self) -> k8s.PodSpec:
        """Return the low-level spec of the pods as it is now, without extra fields."""
        props, dns = self.__props, self.__dns
        if not self.__containers:
            raise K8sCdkError("the pod has no container; call add_container(image=...)")
        for container in self.__containers:
            if container.restart_policy:
                raise K8sCdkError(f"{container.name!r} has a restart_policy; add a sidecar with add_init_container()")
        secrets = filter(None, [props.docker_registry_auth, *(props.image_pull_secrets or ())])
        return k8s.PodSpec(
            containers=[self.__written[container] for container in self.__containers],
            init_containers=[self.__written[container] for container in self.__init_containers] or None,
            volumes=[volume.to_k8s(name) for volume, name in self._volumes_to_write().items()] or None,
            image_pull_secrets=[k8s.LocalObjectReference(name=secret.name) for secret in secrets] or None,
            service_account_name=self.service_account.name if self.service_account else None,
            automount_service_account_token=self.automount_service_account_token,
            security_context=self.__security.to_k8s(self),
            share_process_namespace=self.share_process_namespace,
            restart_policy=self.restart_policy.value,
            termination_grace_period_seconds=seconds(self.termination_grace_period),
            enable_service_links=props.enable_service_links,
            host_network=self.host_network,
            host_aliases=[k8s.HostAlias(ip=one.ip, hostnames=one.hostnames) for one in self.__host_aliases] or None,
            dns_policy=dns.policy.value,
            dns_config=dns.to_k8s(),
            hostname=dns.hostname,
            subdomain=dns.subdomain,
            set_hostname_as_fqdn=dns.hostname_as_fqdn,
            node_selector=props.node_selector or None,
            priority_class_name=props.priority_class_name,
            **self._scheduling_fields(),
        )

    def _scheduling_fields(self) -> dict[str, Any]:
        return {}

    def to_volume_names(self) -> dict[Volume, str]:
        """Return each volume's name in these pods. Of two that are named after one source, the later gets a number."""
        mounted = [mount.volume for container in self.__all_containers() for mount in container.mounts]
        volumes = dict.fromkeys([*mounted, *self.volumes])
        by_name: dict[str, Volume] = {}
        for volume in sorted(volumes, key=lambda one: one.is_named_after_source):
            name, number = volume.name, 0
            while (first := by_name.setdefault(name, volume)) is not volume:
                if not volume.is_named_after_source:
                    both = f"{first.node.path} and {volume.node.path}"
                    raise K8sCdkError(f"the volumes {both} are both named {name!r}; use one, or give one a name=")
                number += 1
                name = f"{volume.name[: LONGEST_NAME - len(str(number)) - 1]}-{number}"
            volumes[volume] = name
        return volumes  # type: ignore[return-value]

    def _volumes_to_write(self) -> dict[Volume, str]:
        return self.to_volume_names()


def ports_of(pods: object, *, sidecars: bool = False) -> list[ContainerPort]:
    """Return the ports of a construct's containers. Any other selector has none that are known."""
    if not isinstance(pods, AbstractPod):
        return []
    running = [*pods.containers, *(one for one in pods.init_containers if sidecars and one.restart_policy)]
    return [port for container in running for port in container.ports]


class PodProps(AbstractPodProps):
    """The keywords of `Pod`."""


@checked
class Pod(AbstractPod):
    """A single pod. Nothing replaces it if its node is lost, so most apps want a `Deployment` or a `Job`."""

    ADDRESS_LABEL = ADDRESS_LABEL
    """The label by which selectors tell one construct's pods from all others."""

    resource_type = "pods"
    extra_fields = ExtraFields(k8s.PodSpec, "spec")

    @construct_takes(PodProps)
    def __init__(self, scope: Construct, id: str, props: PodProps) -> None:
        super().__init__(scope, id, **keywords(props))
        self.__scheduling = PodScheduling(self)
        k8s.KubePod(self, OBJECT_ID, metadata=metadata_of(props), spec=Lazy(self.to_pod_spec))
        self.metadata.add_label(ADDRESS_LABEL, Names.to_label_value(self))
        self.apply_pod_policies()

    @property
    def scheduling(self) -> PodScheduling:
        """Chooses the node that runs the pod."""
        return self.__scheduling

    def _scheduling_fields(self) -> dict[str, Any]:
        return self.__scheduling.to_k8s()
