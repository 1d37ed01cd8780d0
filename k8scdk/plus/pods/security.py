"""Who a pod's processes run as, and what they may do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, Protocol, TypeAlias

from k8scdk import k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, takes
from k8scdk.plus.core.members import Guarded, Setting
from k8scdk.plus.core.props import Choice, Props, written
from k8scdk.plus.pods.capabilities import ContainerCapabilities


class SecuredPod(Protocol):
    """The settings of a pod from which security contexts take their defaults."""

    @property
    def restricted(self) -> bool:
        """Whether it must meet the `restricted` Pod Security level."""

    @property
    def security_context(self) -> PodSecurityContext:
        """The security settings of the whole pod."""


class SeccompProfileType(Choice):
    """Where the list of allowed system calls comes from."""

    LOCALHOST = "Localhost"
    RUNTIME_DEFAULT = "RuntimeDefault"
    UNCONFINED = "Unconfined"


SeccompProfileTypeLike: TypeAlias = SeccompProfileType | Literal["Localhost", "RuntimeDefault", "Unconfined"]


class SeccompProfile(Props):
    """The system calls that a container may make.

    Args:
        type: Where the list comes from.
        localhost_profile: For `LOCALHOST` only, the file below the node's seccomp folder. By default, none.
    """

    type: SeccompProfileTypeLike
    localhost_profile: str | None = None


class ContainerSecurityContextProps(Props):
    """A container's security settings.

    Args:
        allow_privilege_escalation: Let a process gain more rights than its parent. By default, only if `privileged`.
        capabilities: Capabilities to add or drop. By default, no change; in a `restricted` pod, all are dropped.
        ensure_non_root: Refuse to start as user 0. By default as in the pod, which defaults to True.
        group: The group id of the processes. By default, the pod's or the image's.
        privileged: Give it nearly all the rights of root on the node. Defaults to False.
        read_only_root_filesystem: Let it write only to its mounts. Defaults to True.
        seccomp_profile: The system calls that it may make. By default, the pod's.
        user: The user id of the processes. By default, the pod's or the image's.
    """

    allow_privilege_escalation: bool | None = None
    capabilities: ContainerCapabilities | Fields | None = None
    ensure_non_root: bool | None = None
    group: int | None = None
    privileged: bool | None = None
    read_only_root_filesystem: bool | None = None
    seccomp_profile: SeccompProfile | Fields | None = None
    user: int | None = None


@checked
class ContainerSecurityContext(Guarded):
    """A container's security settings with their defaults, as `container.security_context`."""

    capabilities: Setting[ContainerCapabilities | None] = Setting(None)
    ensure_non_root = Setting(True)
    group: Setting[int | None] = Setting(None)
    privileged = Setting(False)
    read_only_root_filesystem = Setting(True)
    seccomp_profile: Setting[SeccompProfile | None] = Setting(None)
    user: Setting[int | None] = Setting(None)

    @takes(ContainerSecurityContextProps)
    def __init__(self, props: ContainerSecurityContextProps) -> None:
        self.__props = props
        if props.privileged and props.allow_privilege_escalation is False:
            raise K8sCdkError.at_caller("a privileged container can always escalate; remove allow_privilege_escalation")
        profile = self.seccomp_profile
        if profile and profile.localhost_profile and profile.type is not SeccompProfileType.LOCALHOST:
            raise K8sCdkError.at_caller("localhost_profile goes only with type=SeccompProfileType.LOCALHOST")

    @property
    def allow_privilege_escalation(self) -> bool:
        """Whether a process may gain more rights than its parent."""
        return self.__props.allow_privilege_escalation or self.privileged

    def to_k8s(self, pod: SecuredPod) -> k8s.SecurityContext:
        """Return the low-level settings.

        Args:
            pod: The pod whose settings are the defaults.
        """
        profile, non_root = self.seccomp_profile, self.__props.ensure_non_root
        return k8s.SecurityContext(
            allow_privilege_escalation=self.allow_privilege_escalation,
            capabilities=self.__capabilities(drop_all=pod.restricted),
            privileged=self.privileged,
            read_only_root_filesystem=self.read_only_root_filesystem,
            run_as_group=self.group,
            run_as_non_root=pod.security_context.ensure_non_root if non_root is None else non_root,
            run_as_user=self.user,
            seccomp_profile=_seccomp(profile) if profile else None,
        )

    def __capabilities(self, drop_all: bool) -> k8s.Capabilities | None:
        given = self.capabilities
        if given is None:
            return k8s.Capabilities(drop=["ALL"]) if drop_all else None
        add, drop = (None if some is None else [*map(written, some)] for some in (given.add, given.drop))
        return k8s.Capabilities(add=add, drop=["ALL"] if drop_all else drop)


def _seccomp(profile: SeccompProfile) -> k8s.SeccompProfile:
    return k8s.SeccompProfile(type=written(profile.type), localhost_profile=profile.localhost_profile)


class FsGroupChangePolicy(Choice):
    """When the node gives a volume's files to the pod's `fs_group`."""

    ON_ROOT_MISMATCH = "OnRootMismatch"
    ALWAYS = "Always"


FsGroupChangePolicyLike: TypeAlias = FsGroupChangePolicy | Literal["OnRootMismatch", "Always"]


class Sysctl(Props):
    """A kernel setting for one pod.

    Args:
        name: The setting, such as `net.ipv4.tcp_syncookies`.
        value: Its value.
    """

    name: str
    value: str


class PodSecurityContextProps(Props):
    """The security settings of a whole pod.

    Args:
        ensure_non_root: Refuse to start a container as user 0. Defaults to True.
        fs_group: A group that owns the pod's volumes, and that every process joins. By default, none.
        fs_group_change_policy: When the files of a volume are given to that group. Defaults to `ALWAYS`.
        group: The group id of the processes. By default, each image's.
        sysctls: Kernel settings. By default, none.
        user: The user id of the processes. By default, each image's.
    """

    ensure_non_root: bool | None = None
    fs_group: int | None = None
    fs_group_change_policy: FsGroupChangePolicyLike | None = None
    group: int | None = None
    sysctls: Sequence[Sysctl | Fields] | None = None
    user: int | None = None


@checked
class PodSecurityContext(Guarded):
    """A pod's security settings with their defaults, as `pod.security_context`."""

    ensure_non_root = Setting(True)
    fs_group: Setting[int | None] = Setting(None)
    fs_group_change_policy = Setting(FsGroupChangePolicy.ALWAYS)
    group: Setting[int | None] = Setting(None)
    sysctls: Setting[list[Sysctl]] = Setting([])
    user: Setting[int | None] = Setting(None)

    @takes(PodSecurityContextProps)
    def __init__(self, props: PodSecurityContextProps) -> None:
        self.__props = props

    def to_k8s(self, pod: SecuredPod) -> k8s.PodSecurityContext:
        """Return the low-level settings.

        Args:
            pod: The pod that they are for.
        """
        return k8s.PodSecurityContext(
            fs_group=self.fs_group,
            fs_group_change_policy=self.fs_group_change_policy.value,
            run_as_group=self.group,
            run_as_non_root=self.ensure_non_root,
            run_as_user=self.user,
            seccomp_profile=k8s.SeccompProfile(type="RuntimeDefault") if pod.restricted else None,
            sysctls=[k8s.Sysctl(name=one.name, value=one.value) for one in self.sysctls] or None,
        )
