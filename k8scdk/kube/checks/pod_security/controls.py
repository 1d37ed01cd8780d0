"""The Pod Security Standards: what each level forbids or demands, and since which version of the standard."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from k8scdk.base.annotations import APP_ARMOR
from k8scdk.base.data import FieldPath, Json, Manifest, dig
from k8scdk.base.path_table import PathTable
from k8scdk.kube.checks.objects import map_at
from k8scdk.kube.schema.pods import Container, Pod

LEVELS = ("privileged", "baseline", "restricted")
"""From the laxest to the strictest."""


class Standard(NamedTuple):
    """A level, as it was defined in Kubernetes 1.`minor`, on a cluster of version 1.`cluster_minor`."""

    level: str
    minor: int
    cluster_minor: int


class Violation(NamedTuple):
    """A field that a standard does not allow as it is."""

    path: FieldPath
    remedy: str


class _Limit(NamedTuple):
    """The values that a field may have, if it is set."""

    path: str
    allows: Callable[[Json], bool]
    remedy: str
    level: str = "baseline"
    since: int = 0
    until: float = math.inf
    lifted: Callable[[Pod, Standard], bool] = lambda pod, standard: False


def _one_of(*allowed: Json) -> Callable[[Json], bool]:
    return lambda value: value in allowed


def _is_empty(value: Json) -> bool:
    return not value


def _is_windows(pod: Pod, standard: Standard) -> bool:
    return standard.minor >= 25 and dig(pod.spec, "os", "name") == "windows"


def _has_own_users(pod: Pod, standard: Standard) -> bool:
    return standard.minor >= 35 and pod.spec.get("hostUsers") is False


def _may_unmask(pod: Pod, standard: Standard) -> bool:
    return standard.level == "baseline" and _has_own_users(pod, standard)


_CONTAINER = "containers|initContainers|ephemeralContainers.*"
_CAPABILITIES = (
    *("AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD", "NET_BIND_SERVICE", "SETFCAP"),
    *("SETGID", "SETPCAP", "SETUID", "SYS_CHROOT"),
)
_SELINUX_TYPES = ("", "container_t", "container_init_t", "container_kvm_t")
_PROFILES = ("RuntimeDefault", "Localhost")
_SAFE_VOLUMES = (
    *("configMap", "csi", "downwardAPI", "emptyDir", "ephemeral", "image", "persistentVolumeClaim", "projected"),
    "secret",
)
_SAFE_SYSCTLS = {
    # By name: the version that first allowed it.
    **dict.fromkeys(("kernel.shm_rmid_forced", "net.ipv4.ip_local_port_range", "net.ipv4.tcp_syncookies"), 0),
    **dict.fromkeys(("net.ipv4.ping_group_range", "net.ipv4.ip_unprivileged_port_start"), 0),
    "net.ipv4.ip_local_reserved_ports": 27,
    **dict.fromkeys(("net.ipv4.tcp_keepalive_time", "net.ipv4.tcp_keepalive_intvl"), 29),
    **dict.fromkeys(("net.ipv4.tcp_keepalive_probes", "net.ipv4.tcp_fin_timeout"), 29),
    **dict.fromkeys(("net.ipv4.tcp_rmem", "net.ipv4.tcp_wmem"), 32),
    **dict.fromkeys(("net.ipv4.tcp_notsent_lowat", "net.ipv4.tcp_slow_start_after_idle"), 37),
}


def _is_safe_volume(volume: Json) -> bool:
    """A volume without a source is an emptyDir, and hostPath has a finding of its own."""
    sources = {key for key, value in map_at(volume).items() if value is not None}
    return sources <= {"name", "hostPath", *_SAFE_VOLUMES}


_OF_EITHER_CONTEXT = (
    _Limit("windowsOptions.hostProcess", _is_empty, "remove it"),
    _Limit("appArmorProfile.type", _one_of(*_PROFILES), "use RuntimeDefault or Localhost"),
    _Limit("seccompProfile.type", _one_of(*_PROFILES), "use RuntimeDefault or Localhost", since=19),
    _Limit("seLinuxOptions.user|role", _is_empty, "remove it"),
    _Limit("seLinuxOptions.type", _one_of(*_SELINUX_TYPES), "use container_t", until=31),
    _Limit("seLinuxOptions.type", _one_of(*_SELINUX_TYPES, "container_engine_t"), "use container_t", since=31),
    _Limit("runAsNonRoot", bool, "set it to true", "restricted", lifted=_has_own_users),
    _Limit("runAsUser", bool, "use a user other than 0", "restricted", since=23, lifted=_has_own_users),
)
_OF_A_CONTAINER = (
    _Limit("ports.*.hostPort", _is_empty, "remove it, and reach the pod through a Service"),
    _Limit("livenessProbe|readinessProbe|startupProbe.httpGet|tcpSocket.host", _is_empty, "remove it", since=34),
    _Limit("lifecycle.postStart|preStop.httpGet|tcpSocket.host", _is_empty, "remove it", since=34),
    _Limit("securityContext.privileged", _is_empty, "remove it"),
    _Limit("securityContext.procMount", _one_of("Default"), "remove it", lifted=_may_unmask),
    _Limit("securityContext.capabilities.add.*", _one_of(*_CAPABILITIES), "remove this capability"),
    _Limit(
        "securityContext.capabilities.add.*",
        _one_of("NET_BIND_SERVICE"),
        "add only NET_BIND_SERVICE",
        "restricted",
        since=22,
        lifted=_is_windows,
    ),
    _Limit(
        "securityContext.allowPrivilegeEscalation", _is_empty, "set it to false", "restricted", 8, lifted=_is_windows
    ),
)
_LIMITS = (
    _Limit("hostNetwork|hostPID|hostIPC", _is_empty, "remove it"),
    _Limit("volumes.*.hostPath", _one_of(), "use a claim or an emptyDir"),
    _Limit("volumes.*", _is_safe_volume, "mount it through a PersistentVolumeClaim", "restricted"),
    *(one._replace(path=f"securityContext.{one.path}") for one in _OF_EITHER_CONTEXT),
    *(one._replace(path=f"{_CONTAINER}.securityContext.{one.path}") for one in _OF_EITHER_CONTEXT),
    *(one._replace(path=f"{_CONTAINER}.{one.path}") for one in _OF_A_CONTAINER),
)


@cache
def _limits(standard: Standard) -> PathTable[_Limit]:
    safe = (name for name, since in _SAFE_SYSCTLS.items() if since <= standard.minor)
    sysctls = _Limit("securityContext.sysctls.*.name", _one_of(*safe), "remove this sysctl")
    return PathTable(
        (one.path, one)
        for one in (*_LIMITS, sysctls)
        if LEVELS.index(one.level) <= LEVELS.index(standard.level) and one.since <= standard.minor < one.until
    )


def forbidden_values(manifest: Manifest, pod: Pod, standard: Standard) -> Iterator[Violation]:
    """Yield each field of a pod that is set to what a standard forbids."""
    if standard.level == "privileged":
        return
    for path, value, limit in _limits(standard).matches(pod.spec, pod.spec_path):
        if not (limit.allows(value) or limit.lifted(pod, standard)):
            yield Violation(path, limit.remedy)
    if pod.metadata_path:
        for key, value in map_at(manifest, *pod.metadata_path, "annotations").items():
            if not _allows_annotation(key, str(value or ""), pod, standard):
                yield Violation((*pod.metadata_path, "annotations", key), "use runtime/default or localhost/PROFILE")


def _allows_annotation(key: str, value: str, pod: Pod, standard: Standard) -> bool:
    if value == "runtime/default" or value.startswith("localhost/"):
        return True
    prefix, _, name = key.partition("/")
    if prefix == APP_ARMOR:
        return not value
    if standard.minor >= 19 or value == "docker/default":
        return True
    if prefix == "container.seccomp.security.alpha.kubernetes.io":
        return all(container.fields.get("name") != name for container in pod.containers())
    return key != "seccomp.security.alpha.kubernetes.io/pod"


def missing_settings(pod: Pod, standard: Standard) -> Iterator[Violation]:
    """Yield each field that the restricted level demands and a pod lacks."""
    if standard.level != "restricted":
        return
    containers, is_linux = pod.containers(), not _is_windows(pod, standard)
    if not _has_own_users(pod, standard):
        yield from _inherited(pod, containers, "runAsNonRoot", "set it to true")
    if is_linux and standard.minor >= 19:
        yield from _inherited(pod, containers, "seccompProfile", "set its type to RuntimeDefault")
    for path, fields in containers if is_linux else ():
        context = map_at(fields, "securityContext")
        if standard.minor >= 8 and context.get("allowPrivilegeEscalation") is None:
            yield Violation((*path, "securityContext", "allowPrivilegeEscalation"), "set it to false")
        dropped = dig(context, "capabilities", "drop")
        if standard.minor >= 22 and not (isinstance(dropped, list) and "ALL" in dropped):
            yield Violation((*path, "securityContext", "capabilities", "drop"), "list 'ALL' in it")


def _inherited(pod: Pod, containers: list[Container], field: str, remedy: str) -> Iterator[Violation]:
    """Demand a setting of the pod, unless each of its containers has its own."""
    unset = (dig(one.fields, "securityContext", field) is None for one in containers)
    if dig(pod.spec, "securityContext", field) is None and any(unset):
        yield Violation((*pod.spec_path, "securityContext", field), f"{remedy}, here or on every container")
