"""One container: its ports, probes, hooks and mounts."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Manifest, dig
from k8scdk.base.issues import Issue
from k8scdk.kube.schema.by_version import gate_on
from k8scdk.kube.validation.builtin.environment import ENV, ENV_FROM
from k8scdk.kube.validation.builtin.gates import needs_gate
from k8scdk.kube.validation.builtin.resources import CONTAINER_RESOURCES
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    NOT_NEGATIVE,
    POSITIVE,
    REQUIRED,
    Choice,
    Findings,
    at_most,
    between,
    each,
    even_empty,
    fields,
    forbidden,
    missing,
    one_of,
    only_in,
    required,
    unique,
    unless_zero,
    without,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import (
    DNS_LABEL,
    PORT,
    PORT_NAME,
    RELATIVE_PATH,
    matching,
    no_parent_steps,
    port_or_name,
)
from k8scdk.kube.validation.builtin.security import CONTAINER_SECURITY

_PORT = fields(
    name=PORT_NAME,
    containerPort=required(PORT),
    hostPort=unless_zero(PORT),
)

_ACTIONS = {
    "exec": fields(command=REQUIRED),
    "httpGet": fields(
        port=required(port_or_name),
        httpHeaders=each(fields(name=required(matching("[-A-Za-z0-9]+", "the name of a header", "X-Probe")))),
    ),
    "tcpSocket": fields(port=required(port_or_name)),
}


def _sleeps_a_while(sleep: Manifest) -> Findings:
    if not sleep.get("seconds"):
        yield needs_gate("PodLifecycleSleepActionAllowZero", "seconds", "a sleep of 0", "use 1 or more")


_HOOK = fields(one_of(*_ACTIONS, "sleep"), **_ACTIONS, sleep=fields(_sleeps_a_while, seconds=NOT_NEGATIVE))
_PROBE = fields(
    one_of(*_ACTIONS, "grpc"),
    **_ACTIONS,
    grpc=fields(port=required(PORT)),
    initialDelaySeconds=NOT_NEGATIVE,
    timeoutSeconds=NOT_NEGATIVE,
    periodSeconds=NOT_NEGATIVE,
    failureThreshold=NOT_NEGATIVE,
    terminationGracePeriodSeconds=POSITIVE,
)
_RESTARTING_PROBE = fields(_PROBE, successThreshold=unless_zero(between(1, 1)))
_READINESS_PROBE = fields(
    _PROBE, without("terminationGracePeriodSeconds", when="in a readiness probe"), successThreshold=NOT_NEGATIVE
)


def _recursive_read_only(mount: Manifest) -> Findings:
    if mount.get("recursiveReadOnly") in ("Enabled", "IfPossible"):
        if not mount.get("readOnly"):
            yield wrong("recursiveReadOnly", "needs a read-only mount", "set readOnly to true")
        if mount.get("mountPropagation", "None") != "None":
            yield forbidden("mountPropagation", "beside recursiveReadOnly")


_MOUNT = fields(
    one_of("subPath", "subPathExpr", optional=True, by_value=True),
    _recursive_read_only,
    name=REQUIRED,
    mountPath=REQUIRED,
    subPath=RELATIVE_PATH,
    subPathExpr=RELATIVE_PATH,
    mountPropagation=NOT_BLANK,
    recursiveReadOnly=even_empty(Choice("Disabled", "IfPossible", "Enabled")),
)


def _mounts_fit_container(container: Manifest) -> Findings:
    for index, mount in enumerate(container.get("volumeMounts", ())):
        if mount.get("mountPropagation") == "Bidirectional" and not dig(container, "securityContext", "privileged"):
            path = ("volumeMounts", index, "mountPropagation")
            yield wrong(path, "Bidirectional needs a privileged container", "use HostToContainer, or set privileged")
        for device in container.get("volumeDevices", ()):
            if device.get("name") == mount.get("name") or device.get("devicePath") == mount.get("mountPath"):
                yield wrong(("volumeMounts", index), "shares its name or path with a device", "keep one of the two")


_RESIZE_POLICY = fields(
    resourceName=required(Choice("cpu", "memory")), restartPolicy=required(Choice("NotRequired", "RestartContainer"))
)

_POLICIES = only_in(gate_on("ContainerRestartRules"), Choice("Always", "OnFailure", "Never"))


def _restart_action(action: str) -> Iterable[Issue]:
    if action == "RestartAllContainers":
        return [needs_gate("RestartAllContainersOnContainerExits", (), action, "use 'Restart'")]
    return Choice("Restart", "RestartAllContainers")(action)


def _rules_refine_a_policy(container: Manifest) -> Iterable[Issue]:
    is_alone = container.get("restartPolicyRules") and "restartPolicy" not in container
    return [missing("restartPolicy", "beside restartPolicyRules")] if is_alone else ()


_RESTART_RULE = fields(
    action=required(_restart_action),
    exitCodes=required(fields(operator=required(Choice("In", "NotIn")), values=at_most(255))),
)

_ANY_CONTAINER = fields(
    _mounts_fit_container,
    _rules_refine_a_policy,
    restartPolicyRules=each(_RESTART_RULE, at_most(20)),
    name=required(DNS_LABEL),
    image=REQUIRED,
    ports=each(_PORT, unique("name")),
    env=ENV,
    envFrom=ENV_FROM,
    resources=CONTAINER_RESOURCES,
    resizePolicy=each(_RESIZE_POLICY, unique("resourceName")),
    securityContext=CONTAINER_SECURITY,
    volumeMounts=each(_MOUNT, unique("mountPath")),
    volumeDevices=each(
        fields(name=REQUIRED, devicePath=required(no_parent_steps)), unique("name"), unique("devicePath")
    ),
    lifecycle=fields(postStart=_HOOK, preStop=_HOOK),
    livenessProbe=_RESTARTING_PROBE,
    startupProbe=_RESTARTING_PROBE,
    readinessProbe=_READINESS_PROBE,
)


def _restart_policy(policy: str) -> Iterable[Issue]:
    hint = "set restartPolicy on the pod, or use Always on an init container"
    return [needs_gate("ContainerRestartRules", (), "a container's own restartPolicy", hint), *_POLICIES(policy)]


def _init_restart_policy(policy: str) -> Iterable[Issue]:
    return () if policy == "Always" else _restart_policy(policy)


_FOR_SIDECARS = without(
    "lifecycle", "livenessProbe", "readinessProbe", "startupProbe", when="unless restartPolicy is Always"
)


def _only_sidecars_keep_running(container: Manifest) -> Iterable[Issue]:
    return () if container.get("restartPolicy") == "Always" else _FOR_SIDECARS(container)


CONTAINER = fields(_ANY_CONTAINER, restartPolicy=even_empty(_restart_policy))
INIT_CONTAINER = fields(_ANY_CONTAINER, _only_sidecars_keep_running, restartPolicy=even_empty(_init_restart_policy))
