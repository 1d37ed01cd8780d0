"""Security contexts, host namespaces and what each operating system allows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from k8scdk.base.data import FieldPath, Manifest, dig
from k8scdk.base.issues import Issue, prefixed
from k8scdk.kube.validation.builtin.gates import needs_gate
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    Choice,
    Findings,
    Rule,
    all_of,
    at_most,
    between,
    each,
    enforced_from,
    even_empty,
    fields,
    forbidden,
    missing,
    not_empty,
    required,
    unique,
    without,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import DNS_SUBDOMAIN, RELATIVE_PATH, matching, no_outer_spaces

_ID = between(0, 2**31 - 1)
_SYSCTL_WORD = "[a-z0-9]([-_a-z0-9]*[a-z0-9])?"
_SYSCTL = matching(rf"({_SYSCTL_WORD}[./])*{_SYSCTL_WORD}", "the name of a sysctl", "net.core.somaxconn")
_IPC_SYSCTLS = ("kernel.shm", "kernel.msg", "kernel.sem", "fs.mqueue.")
_LINUX_ONLY = (
    "appArmorProfile",
    "seLinuxOptions",
    "seccompProfile",
    "runAsUser",
    "runAsGroup",
    "fsGroup",
    "fsGroupChangePolicy",
    "sysctls",
    "supplementalGroups",
    "supplementalGroupsPolicy",
    "seLinuxChangePolicy",
    "capabilities",
    "readOnlyRootFilesystem",
    "privileged",
    "procMount",
    "allowPrivilegeEscalation",
)


def _profile(local: Rule) -> Rule:
    def local_name(profile: Manifest) -> Iterable[Issue]:
        if profile.get("type") == "Localhost":
            return () if "localhostProfile" in profile else [missing("localhostProfile", "when type is Localhost")]
        return [forbidden("localhostProfile", "unless type is Localhost")] if "localhostProfile" in profile else ()

    return fields(local_name, localhostProfile=even_empty(local))


_WINDOWS_USER = r'([^\\\x00-\x1f]{0,255}\\)?(?![. ]+\Z)[^"/\\:;|=,+*?<>@\[\]\x00-\x1f]{1,104}'
_FOR_POD_OR_CONTAINER = fields(
    runAsUser=_ID,
    runAsGroup=_ID,
    seccompProfile=_profile(RELATIVE_PATH),
    appArmorProfile=_profile(all_of(not_empty, no_outer_spaces, at_most(4095, "characters"))),
    windowsOptions=fields(
        gmsaCredentialSpecName=even_empty(DNS_SUBDOMAIN),
        gmsaCredentialSpec=even_empty(all_of(not_empty, at_most(64 * 1024, "characters"))),
        runAsUserName=even_empty(matching(_WINDOWS_USER, "a Windows user's name", "ContainerUser")),
    ),
)


def _escalation_is_possible(context: Manifest) -> Findings:
    if context.get("allowPrivilegeEscalation") is False:
        if context.get("privileged"):
            yield wrong("allowPrivilegeEscalation", "may not be false in a privileged container", "remove one of them")
        if "CAP_SYS_ADMIN" in dig(context, "capabilities", "add", default=()):
            yield wrong("allowPrivilegeEscalation", "may not be false with CAP_SYS_ADMIN", "remove one of them")


def _selinux_change_policy(policy: str) -> Iterable[Issue]:
    if policy == "MountOption":
        return [needs_gate("SELinuxMount", (), policy, "use 'Recursive', or remove it")]
    return Choice("Recursive", "MountOption")(policy)


CONTAINER_SECURITY = fields(_FOR_POD_OR_CONTAINER, _escalation_is_possible, procMount=NOT_BLANK)

POD_SECURITY = fields(
    _FOR_POD_OR_CONTAINER,
    fsGroup=_ID,
    supplementalGroups=each(_ID),
    sysctls=each(fields(name=required(all_of(_SYSCTL, at_most(253, "characters")))), unique("name")),
    fsGroupChangePolicy=NOT_BLANK,
    supplementalGroupsPolicy=NOT_BLANK,
    seLinuxChangePolicy=even_empty(_selinux_change_policy),
)


def containers_of(spec: Manifest) -> Iterator[tuple[FieldPath, Manifest]]:
    """Yield each container of a pod, init containers too, with its path."""
    for field in ("containers", "initContainers"):
        for index, container in enumerate(spec.get(field, ())):
            yield (field, index), container


def host_namespaces(spec: Manifest) -> Findings:
    if spec.get("hostPID") and spec.get("shareProcessNamespace"):
        yield forbidden("shareProcessNamespace", "beside hostPID")
    for index, sysctl in enumerate(spec.get("securityContext", {}).get("sysctls", ())):
        name = sysctl.get("name", "").replace("/", ".")
        for field, prefixes in (("hostNetwork", "net."), ("hostIPC", _IPC_SYSCTLS)):
            if spec.get(field) and name.startswith(prefixes):
                yield forbidden(("securityContext", "sysctls", index), f"beside {field}, as it would change the node")


def user_namespace(spec: Manifest) -> Findings:
    if spec.get("hostUsers", True):
        for path, container in containers_of(spec):
            if container.get("securityContext", {}).get("procMount") == "Unmasked":
                yield wrong((*path, "securityContext", "procMount"), "needs a user namespace", "set hostUsers to false")
        return
    when = "when hostUsers is false"
    yield from (forbidden(name, when) for name in ("hostPID", "hostIPC") if spec.get(name))
    if spec.get("hostNetwork"):
        yield needs_gate("UserNamespacesHostNetworkSupport", "hostNetwork", f"setting it {when}", "remove one of them")
    for path, container in containers_of(spec):
        yield from prefixed(path, enforced_from(34, without("volumeDevices", when=when))(container))


def host_processes(spec: Manifest) -> Findings:
    """A Windows pod runs all of its containers as host processes, or none."""
    field = ("securityContext", "windowsOptions", "hostProcess")
    of_pod = dig(spec, *field)
    settings = {path: dig(container, *field, default=of_pod) for path, container in containers_of(spec)}
    if of_pod or any(settings.values()):
        for path, setting in settings.items():
            if not setting or of_pod is False:
                yield wrong((*path, *field), "differs from the rest of the pod", "set it alike everywhere")
        if not spec.get("hostNetwork"):
            yield wrong("hostNetwork", "must be true in a pod of host processes", "set it to true")


def fits_operating_system(spec: Manifest) -> Findings:
    system = spec.get("os", {}).get("name")
    if system not in ("linux", "windows"):
        return
    when = f"when os.name is {system}"
    foreign = without(*(_LINUX_ONLY if system == "windows" else ["windowsOptions"]), when=when)
    for path, holder in [((), spec), *containers_of(spec)]:
        yield from prefixed((*path, "securityContext"), foreign(holder.get("securityContext", {})))
    if system == "windows":
        yield from without("hostUsers", "shareProcessNamespace", "resources", when=when)(spec)
        yield from (forbidden(name, when) for name in ("hostPID", "hostIPC") if spec.get(name))
