"""A whole pod: what its containers and volumes must agree on."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from k8scdk.base.data import FieldPath, Manifest, dig
from k8scdk.base.issues import Issue, prefixed
from k8scdk.errors import did_you_mean
from k8scdk.kube.schema.defaults import CONSTANTS
from k8scdk.kube.validation.builtin import security
from k8scdk.kube.validation.builtin.containers import CONTAINER, INIT_CONTAINER
from k8scdk.kube.validation.builtin.gates import needs_gate
from k8scdk.kube.validation.builtin.pod_annotations import known_annotations
from k8scdk.kube.validation.builtin.resources import AMOUNTS, POD_RESOURCES, containers_within_pod_resources
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    REQUIRED,
    Choice,
    Findings,
    all_of,
    at_most,
    between,
    depending_on,
    each,
    even_empty,
    fields,
    forbidden,
    one_of,
    repeats,
    required,
    unique,
    unique_by,
    without,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import (
    DNS_LABEL,
    DNS_SUBDOMAIN,
    IP,
    QUALIFIED_NAME,
    matching,
    no_outer_spaces,
)
from k8scdk.kube.validation.builtin.scheduling import AFFINITY, SPREAD_CONSTRAINTS, TOLERATION
from k8scdk.kube.validation.builtin.security import containers_of
from k8scdk.kube.validation.builtin.selectors import LABELS, TEMPLATE_METADATA
from k8scdk.kube.validation.builtin.volumes import VOLUMES

_DEFAULT_GRACE_SECONDS: int = CONSTANTS["core.PodSpec"]["terminationGracePeriodSeconds"]
_CLAIMED = {"persistentVolumeClaim", "ephemeral"}


def _not_declared(path: FieldPath, name: str, known: Iterable[str], field: str) -> Issue:
    return wrong(path, f"{name!r} is not among the pod's {field}", did_you_mean(name, known, f"add it to {field}"))


def _container_names_differ(spec: Manifest) -> Iterable[Issue]:
    if len(spec.get("containers", ())) < 2 and "initContainers" not in spec:
        return ()
    return repeats((((*path, "name"), one.get("name")) for path, one in containers_of(spec)), "container name")


def _volumes_exist(spec: Manifest) -> Findings:
    volumes = {volume.get("name", ""): volume for volume in spec.get("volumes", ())}
    for path, one in containers_of(spec):
        for field in ("volumeMounts", "volumeDevices"):
            for index, use in enumerate(one.get(field, ())):
                name = use.get("name")
                if name and name not in volumes:
                    yield _not_declared((*path, field, index, "name"), name, volumes, "volumes")
                elif name and field == "volumeDevices" and not volumes[name].keys() & _CLAIMED:
                    yield wrong((*path, field, index, "name"), "is not a claimed volume", "mount it instead")


def _variable_files_exist(spec: Manifest) -> Findings:
    for path, one in containers_of(spec):
        for index, variable in enumerate(one.get("env", ())):
            if "valueFrom" in variable and (name := dig(variable, "valueFrom", "fileKeyRef", "volumeName")):
                here = (*path, "env", index, "valueFrom", "fileKeyRef", "volumeName")
                volumes = {volume.get("name", ""): volume for volume in spec.get("volumes", ())}
                if name not in volumes:
                    yield _not_declared(here, name, volumes, "volumes")
                elif volumes[name].keys() - {"name", "emptyDir"}:
                    yield wrong(here, "is not an emptyDir", "have an init container write the file into one")


def _resource_claims_exist(spec: Manifest) -> Findings:
    for path, one in containers_of(spec):
        if claims := one.get("resources", {}).get("claims"):
            known = [claim.get("name", "") for claim in spec.get("resourceClaims", ())]
            yield from prefixed((*path, "resources", "claims"), unique_by("name", "request")(claims))
            for index, claim in enumerate(claims):
                if (name := claim.get("name")) and name not in known:
                    yield _not_declared((*path, "resources", "claims", index, "name"), name, known, "resourceClaims")


def _host_ports(spec: Manifest, *, in_pod: bool = False) -> Findings:
    """Only a Pod, not a template, gets its container's port as the default host port on the host's network."""
    on_host = spec.get("hostNetwork")
    taken = []
    for path, one in containers_of(spec):
        for index, port in enumerate(one.get("ports", ())):
            number = port.get("hostPort") or (in_pod and on_host and port.get("containerPort"))
            if number:
                here = (*path, "ports", index, "hostPort")
                if on_host and path[0] == "containers" and number != port.get("containerPort"):
                    yield wrong(here, "differs from containerPort on the host's network", "remove it")
                # Init containers run one at a time, so each has the ports to itself.
                group = path if path[0] == "initContainers" else None
                taken.append((here, (group, port.get("protocol") or "TCP", port.get("hostIP", ""), number)))
    if taken:
        yield from repeats(taken, "host port")


def _sleeps_within_grace(spec: Manifest) -> Findings:
    grace = spec.get("terminationGracePeriodSeconds", _DEFAULT_GRACE_SECONDS)
    for path, one in containers_of(spec):
        for hook in one.get("lifecycle", ()):
            field = ("lifecycle", hook, "sleep", "seconds")
            if dig(one, *field, default=0) > (1 if grace < 0 else grace):
                hint = "shorten it or raise terminationGracePeriodSeconds"
                yield wrong((*path, *field), f"is longer than the grace period of {grace} seconds", hint)


def _resizes_without_restart(spec: Manifest) -> Findings:
    if spec.get("restartPolicy") == "Never":
        for path, one in containers_of(spec):
            for index, policy in enumerate(one.get("resizePolicy", ())):
                if policy.get("restartPolicy") == "RestartContainer":
                    here = (*path, "resizePolicy", index, "restartPolicy")
                    yield wrong(here, "cannot restart a container of a pod that never restarts", "use 'NotRequired'")


def _search_domain(name: str) -> Iterable[Issue]:
    found = [] if name == "." else list(_SEARCH_DOMAIN(name.removesuffix(".")))
    if not found and (name == "." or "_" in name):
        return [needs_gate("RelaxedDNSSearchValidation", (), f"the domain {name!r}", "use a plain DNS name")]
    return found


_SEARCH_WORD = "_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?"
_SEARCH_DOMAIN = matching(rf"(?!.{{254}}){_SEARCH_WORD}(\.{_SEARCH_WORD})*", "a domain", "example.com")
_DNS_CONFIG = fields(
    nameservers=each(IP, at_most(3)), searches=each(_search_domain, at_most(32)), options=each(fields(name=REQUIRED))
)
_RESOURCE_CLAIM = fields(
    one_of("resourceClaimName", "resourceClaimTemplateName"),
    name=required(DNS_LABEL),
    resourceClaimName=even_empty(DNS_SUBDOMAIN),
    resourceClaimTemplateName=even_empty(DNS_SUBDOMAIN),
)


def _old_account_field(spec: Manifest) -> Iterable[Issue]:
    if "serviceAccount" not in spec or spec.get("serviceAccountName"):
        return ()
    return fields(serviceAccount=DNS_SUBDOMAIN)(spec)


_SPEC = fields(
    _container_names_differ,
    _volumes_exist,
    _variable_files_exist,
    _resource_claims_exist,
    _sleeps_within_grace,
    _resizes_without_restart,
    _old_account_field,
    containers_within_pod_resources,
    security.host_namespaces,
    security.user_namespace,
    security.host_processes,
    security.fits_operating_system,
    depending_on("dnsPolicy", **{"None": fields(dnsConfig=required(fields(nameservers=REQUIRED)))}),
    without("ephemeralContainers", when="until the pod runs"),
    containers=required(each(CONTAINER)),
    initContainers=each(INIT_CONTAINER),
    volumes=VOLUMES,
    activeDeadlineSeconds=between(1, 2**31 - 1),
    serviceAccountName=DNS_SUBDOMAIN,
    securityContext=security.POD_SECURITY,
    os=fields(name=required(Choice("linux", "windows"))),
    hostname=DNS_LABEL,
    hostnameOverride=even_empty(all_of(DNS_SUBDOMAIN, at_most(64, "characters"))),
    subdomain=DNS_LABEL,
    hostAliases=each(fields(ip=required(IP), hostnames=each(DNS_SUBDOMAIN))),
    dnsConfig=_DNS_CONFIG,
    nodeName=DNS_SUBDOMAIN,
    nodeSelector=LABELS,
    affinity=AFFINITY,
    tolerations=each(TOLERATION),
    topologySpreadConstraints=SPREAD_CONSTRAINTS,
    priorityClassName=DNS_SUBDOMAIN,
    preemptionPolicy=NOT_BLANK,
    runtimeClassName=even_empty(DNS_SUBDOMAIN),
    overhead=AMOUNTS,
    resources=POD_RESOURCES,
    resourceClaims=each(_RESOURCE_CLAIM, unique("name")),
    readinessGates=each(fields(conditionType=required(QUALIFIED_NAME))),
    schedulingGates=each(fields(name=required(QUALIFIED_NAME)), unique("name")),
)


def _template_spec(spec: Manifest) -> Iterable[Issue]:
    return [*_SPEC(spec), *_host_ports(spec)]


TEMPLATE = fields(known_annotations, metadata=TEMPLATE_METADATA, spec=required(_template_spec))


def _pod_spec(spec: Manifest) -> Findings:
    yield from _SPEC(spec)
    yield from _host_ports(spec, in_pod=True)
    for path, one in containers_of(spec):
        yield from prefixed((*path, "image"), no_outer_spaces(one.get("image", "")))
    yield from fields(volumes=each(fields(image=fields(reference=REQUIRED))))(spec)
    if spec.get("nodeName") and spec.get("schedulingGates"):
        yield forbidden("nodeName", "while the pod has scheduling gates")


POD = fields(partial(known_annotations, in_pod=True), spec=required(_pod_spec))
POD_TEMPLATE = fields(template=required(TEMPLATE))
