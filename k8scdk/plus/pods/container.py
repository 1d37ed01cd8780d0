"""Containers and their mounts."""

from __future__ import annotations

import typing
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, runtime_checkable

from k8scdk import k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.config.env import Env, EnvFrom, EnvValueLike
from k8scdk.plus.core.arguments import checked, takes
from k8scdk.plus.core.members import Guarded, Setting, add_owner, at_this_line, changed, owners_of
from k8scdk.plus.core.ports import ContainerPort, Protocol
from k8scdk.plus.core.props import Choice, Props, keywords, written
from k8scdk.plus.core.protocols import described
from k8scdk.plus.core.resource import Patchable, merge_fields
from k8scdk.plus.pods.compute import ContainerResources, default_resources, requirements
from k8scdk.plus.pods.probes import ContainerLifecycle, Probe
from k8scdk.plus.pods.security import ContainerSecurityContext, ContainerSecurityContextProps, SecuredPod
from k8scdk.plus.storage.volumes import IStorage, Volume

DEFAULT_NAME = "main"


@described("a pod or a workload")
@runtime_checkable
class ContainerOwner(SecuredPod, Patchable, typing.Protocol):
    """What a container needs of each pod that has it."""

    POD_PATH: typing.ClassVar[tuple[str, ...]]

    @property
    def init_containers(self) -> list[Container]:
        """The pod's init containers."""

    def to_volume_names(self) -> dict[Volume, str]:
        """Return each volume's name in the pod."""


class ImagePullPolicy(Choice):
    """When a node asks the registry for an image."""

    ALWAYS = "Always"
    IF_NOT_PRESENT = "IfNotPresent"
    NEVER = "Never"


ImagePullPolicyLike: TypeAlias = ImagePullPolicy | Literal["Always", "IfNotPresent", "Never"]


class ContainerRestartPolicy(Choice):
    """Makes an init container a sidecar, which keeps running beside the others."""

    ALWAYS = "Always"


ContainerRestartPolicyLike: TypeAlias = ContainerRestartPolicy | Literal["Always"]


class MountPropagation(Choice):
    """Which way mounts that are made later, below a mount, are shared between the node and the container."""

    NONE = "None"
    HOST_TO_CONTAINER = "HostToContainer"
    BIDIRECTIONAL = "Bidirectional"


MountPropagationLike: TypeAlias = MountPropagation | Literal["None", "HostToContainer", "Bidirectional"]


class MountOptions(Props):
    """How a volume is mounted.

    Args:
        propagation: How later mounts below it are shared. By default, they are not.
        read_only: Forbid writing. By default, it is allowed.
        sub_path: The file or folder of the volume to mount. By default, all of it.
        sub_path_expr: As `sub_path`, with `$(NAME)` for a variable's value. By default, none.
    """

    propagation: MountPropagationLike | None = None
    read_only: bool | None = None
    sub_path: str | None = None
    sub_path_expr: str | None = None


class VolumeMount(MountOptions):
    """A volume at a path in a container.

    Args:
        path: Where the container sees it.
        volume: The volume.
    """

    path: str
    volume: Volume


class _MountArguments(MountOptions, kw_only=False):
    """All the arguments of `Container.mount`.

    Args:
        path: Where the container sees it.
        storage: A `Volume`, or a `PersistentVolume`, for which a claim is made.
    """

    path: str
    storage: IStorage


class ContainerOpts(Props):
    """The keywords of a container, other than its image.

    Args:
        args: The program's arguments. By default, the image's.
        command: The program. No shell reads it. By default, the image's entry point.
        env_from: ConfigMaps and Secrets whose entries all become variables. By default, none.
        env_variables: Single variables, by name. By default, none.
        image_pull_policy: When to ask the registry for the image. Defaults to `ALWAYS`.
        lifecycle: Hooks for its start and stop. By default, none.
        liveness: A probe whose failure restarts it. By default, none.
        name: Its name in the pod. Defaults to `main`, or `main-<position>` if that is taken; for an init container,
            to `init-<position>`.
        port: An older spelling of `port_number`. By default, none.
        port_number: Its main TCP port, which is also the default of its probes. By default, none.
        ports: Other ports. By default, none.
        readiness: A probe whose failure takes the pod out of its Services. By default, none.
        resources: Its requests and limits. By default, from 1 to 1.5 CPUs and from 512Mi to 2048Mi of memory.
        restart_policy: For an init container only, `ALWAYS` makes it a sidecar. By default, it runs once.
        security_context: Its security settings. By default it is not root, is unprivileged and has a read-only root.
        startup: A probe that must pass before the others begin. By default, a connection to `port_number`, if given.
        volume_mounts: Its mounts; `mount()` is shorter. By default, none.
        working_dir: The folder in which it starts. By default, the image's.
    """

    args: Sequence[str] | None = None
    command: Sequence[str] | None = None
    env_from: Sequence[EnvFrom] | None = None
    env_variables: Mapping[str, EnvValueLike] | None = None
    image_pull_policy: ImagePullPolicyLike | None = None
    lifecycle: ContainerLifecycle | Fields | None = None
    liveness: Probe | None = None
    name: str | None = None
    port: int | None = None
    port_number: int | None = None
    ports: Sequence[ContainerPort | Fields] | None = None
    readiness: Probe | None = None
    resources: ContainerResources | Fields | None = None
    restart_policy: ContainerRestartPolicyLike | None = None
    security_context: ContainerSecurityContextProps | Fields | None = None
    startup: Probe | None = None
    volume_mounts: Sequence[VolumeMount | Fields] | None = None
    working_dir: str | None = None


class ContainerProps(ContainerOpts):
    """The keywords of a container.

    Args:
        image: The image, such as `nginx:1.27`.
    """

    image: str


@checked
class Container(Guarded):
    """One container. `pod.add_container()` makes one; several pods can share one through `attach_container()`."""

    args: Setting[list[str] | None] = Setting(None)
    command: Setting[list[str] | None] = Setting(None)
    image = Setting("")
    image_pull_policy = Setting(ImagePullPolicy.ALWAYS)
    name = Setting(DEFAULT_NAME)
    restart_policy: Setting[ContainerRestartPolicy | None] = Setting(None)
    working_dir: Setting[str | None] = Setting(None)

    @takes(ContainerProps)
    def __init__(self, props: ContainerProps) -> None:
        if props.port is not None and props.port_number is not None:
            raise K8sCdkError.at_caller("port is an older spelling of port_number; keep one")
        self.__props = props
        self.__env = Env(props.env_from or [], props.env_variables or {})
        add_owner(self.__env, self)
        self.__resources = ContainerResources.of(props.resources) if props.resources else default_resources()
        self.__security = ContainerSecurityContext(**keywords(ContainerSecurityContextProps.of(props.security_context)))
        self.__mounts = VolumeMount.each(props.volume_mounts)
        self.__written_mounts: list[Any] = [_mount(mount) for mount in self.__mounts]
        self.__extra_fields: list[k8s.Container] = []
        self.__ports = [ContainerPort(number=self.port_number)] if self.port_number else []
        for port in ContainerPort.each(props.ports):
            self.add_port(**keywords(port))

    @property
    def env(self) -> Env:
        """Its environment variables, to read or add to."""
        return self.__env

    @property
    def mounts(self) -> list[VolumeMount]:
        """A copy of the list of its mounts."""
        return list(self.__mounts)

    @property
    def port_number(self) -> int | None:
        """Its main port, if it was given one."""
        return self.__props.port if self.__props.port_number is None else self.__props.port_number

    @property
    def port(self) -> int | None:
        """The same as `port_number`."""
        return self.port_number

    @property
    def ports(self) -> list[ContainerPort]:
        """A copy of the list of its ports, with the main one first."""
        return list(self.__ports)

    @property
    def resources(self) -> ContainerResources:
        """Its requests and limits."""
        return self.__resources

    @property
    def security_context(self) -> ContainerSecurityContext:
        """Its security settings."""
        return self.__security

    @takes(ContainerPort)
    def add_port(self, props: ContainerPort) -> None:
        """Declare a port on which the container listens."""
        for port in self.__ports:
            if port.number == props.number and (port.protocol or Protocol.TCP) is (props.protocol or Protocol.TCP):
                raise K8sCdkError.at_caller(f"the container {self.name!r} already has port {port.number}; give it once")
            if props.name and port.name == props.name:
                raise K8sCdkError.at_caller(f"the container {self.name!r} has two ports {port.name!r}; rename one")
        self.__ports.append(props)
        changed(self)

    @takes(_MountArguments)
    def mount(self, props: _MountArguments) -> None:
        """Mount a volume. Each pod that has this container gets the volume."""
        volume = props.storage.as_volume()
        self.__mounts.append(VolumeMount(path=props.path, volume=volume, **keywords(props, MountOptions)))
        self.__written_mounts.append(at_this_line(_mount(self.__mounts[-1])))
        changed(self)

    def extra_fields(self) -> k8s.Container:
        """Return a `k8s.Container` that has only its name. What you set on it is merged into this container."""
        fields = k8s.Container(name=self.name)
        self.__extra_fields.append(fields)
        for pod in owners_of(self):
            self.__merge(pod, fields)
        return fields

    def join(self, pod: ContainerOwner) -> None:
        """Note that a pod has taken this container. `attach_container` calls it.

        Args:
            pod: The pod, which gets the extra fields that were given so far.
        """
        add_owner(self, pod)
        for fields in self.__extra_fields:
            self.__merge(pod, fields)

    def __merge(self, pod: ContainerOwner, fields: k8s.Container) -> None:
        among = "initContainers" if self in pod.init_containers else "containers"
        merge_fields(pod, (*pod.POD_PATH, "spec", among), [fields])

    def to_k8s(self, pod: ContainerOwner) -> k8s.Container:
        """Return the low-level container, without its extra fields.

        Args:
            pod: The pod that it is written in.
        """
        props, startup = self.__props, self.__props.startup
        runs_once = self.restart_policy is None and self in pod.init_containers
        if startup is None and self.port_number and not runs_once:
            startup = Probe.from_tcp_socket()
        return k8s.Container(
            name=self.name,
            image=self.image,
            image_pull_policy=self.image_pull_policy.value,
            command=props.command,
            args=props.args,
            working_dir=props.working_dir,
            ports=[_port(port) for port in self.__ports] or None,
            volume_mounts=self.__mounts_in(pod) if self.__mounts else None,
            resources=requirements(self.__resources),
            security_context=self.__security.to_k8s(pod),
            startup_probe=startup.to_k8s(self) if startup else None,
            readiness_probe=props.readiness.to_k8s(self) if props.readiness else None,
            liveness_probe=props.liveness.to_k8s(self) if props.liveness else None,
            lifecycle=self.__lifecycle(),
            restart_policy=written(props.restart_policy),
            **self.__env.to_k8s(),
        )

    def __mounts_in(self, pod: ContainerOwner) -> list[Any]:
        names = pod.to_volume_names()
        return [
            usual if names[mount.volume] is mount.volume.name else _mount(mount, names[mount.volume])
            for mount, usual in zip(self.__mounts, self.__written_mounts, strict=True)
        ]

    def __lifecycle(self) -> k8s.Lifecycle | None:
        if self.__props.lifecycle is None:
            return None
        hooks = ContainerLifecycle.of(self.__props.lifecycle)
        return k8s.Lifecycle(
            post_start=hooks.post_start.to_k8s(self) if hooks.post_start else None,
            pre_stop=hooks.pre_stop.to_k8s(self) if hooks.pre_stop else None,
        )


def _port(port: ContainerPort) -> k8s.ContainerPort:
    return k8s.ContainerPort(
        container_port=port.number,
        name=port.name,
        protocol=written(port.protocol),
        host_ip=port.host_ip,
        host_port=port.host_port,
    )


def _mount(mount: VolumeMount, name: str | None = None) -> k8s.VolumeMount:
    return k8s.VolumeMount(
        name=name or mount.volume.name,
        mount_path=mount.path,
        mount_propagation=written(mount.propagation),
        read_only=mount.read_only,
        sub_path=mount.sub_path,
        sub_path_expr=mount.sub_path_expr,
    )
