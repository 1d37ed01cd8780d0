"""What the server warns of in a pod or a pod template that it accepts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from k8scdk.base.annotations import APP_ARMOR
from k8scdk.base.data import FieldPath, Manifest, format_path
from k8scdk.base.issues import Issue
from k8scdk.kube.schema.versions import since
from k8scdk.kube.validation.builtin.pod_annotations import CONTAINER_SECCOMP, POD_SECCOMP, means_profile
from k8scdk.kube.validation.builtin.rules import Findings, Rule, dated, each, fields, only_in
from k8scdk.kube.validation.builtin.scalars import LABEL_VALUE
from k8scdk.kube.validation.builtin.security import containers_of
from k8scdk.kube.validation.builtin.selectors import affinity
from k8scdk.kube.validation.builtin.warned_values import (
    CLAIM_SIZES,
    NODE_EXPRESSIONS,
    NODE_LABELS,
    NODE_TERMS,
    OLD_VOLUME_SOURCES,
    PLAIN_ADDRESS,
    node_label,
    warn_of,
    warning,
    whole_bytes,
)

_IGNORED_ANNOTATIONS = {
    "scheduler.alpha.kubernetes.io/critical-pod": "priorityClassName",
    "security.alpha.kubernetes.io/sysctls": "securityContext.sysctls",
    "security.alpha.kubernetes.io/unsafe-sysctls": "securityContext.sysctls",
}
_NO_EFFECT = "has no effect any more"


def _old_annotations(pod: Manifest) -> Iterable[Issue]:
    annotations = pod.get("metadata", {}).get("annotations")
    if not annotations:
        return ()
    spec = pod.get("spec", {})
    contexts = {one.get("name", ""): one.get("securityContext", {}) for _, one in containers_of(spec)}
    of_pod = spec.get("securityContext", {})
    problems = ((key, _annotation_problem(key, text, of_pod, contexts)) for key, text in annotations.items())
    return [warning(("metadata", "annotations", key), one[0], f"use {one[1]}") for key, one in problems if one]


def _annotation_problem(key: str, text: str, of_pod: Manifest, of_containers: Manifest) -> tuple[str, str] | None:
    """Return what is wrong with an annotation, and the field that replaces it, unless that field is set too."""
    if key in _IGNORED_ANNOTATIONS:
        return _NO_EFFECT, _IGNORED_ANNOTATIONS[key]
    domain, _, name = key.partition("/")
    context = of_pod if key == POD_SECCOMP else of_containers.get(name)
    if context is None:
        return None
    if (key == POD_SECCOMP or domain == CONTAINER_SECCOMP) and "seccompProfile" not in context:
        return _NO_EFFECT, "securityContext.seccompProfile"
    is_said_by_a_field = "appArmorProfile" in context or means_profile(text, of_pod.get("appArmorProfile", {}))
    if domain == APP_ARMOR and not is_said_by_a_field:
        return "is deprecated", "securityContext.appArmorProfile"
    return None


def _warn_of_repeats(field: str) -> Rule:
    def check(items: list[Manifest]) -> Findings:
        seen = set()
        for index, item in enumerate(items):
            if (value := item.get(field)) in seen:
                yield warning((index, field), f"repeats {value!r}", "keep one item; server-side apply refuses two")
            seen.add(value)

    return check


def _hidden_variables(variables: list[Manifest]) -> Iterable[Issue]:
    found, seen = [], set()
    for index, variable in enumerate(variables):
        name = variable.get("name")
        if name in seen:
            value, reference = variable.get("value", ""), f"$({name})"
            # A value such as "$(PATH):/opt" builds on the earlier one.
            if reference not in value or value == reference:
                hint = "keep one of the two; server-side apply refuses both"
                found.append(warning((index,), f"hides an earlier definition of {name!r}", hint))
        seen.add(name)
    return found


def _ports(spec: Manifest, *, in_pod: bool = False) -> Findings:
    """A Pod on the host's network gets each container port as its default host port. A template does not."""
    bound: dict[tuple[int, str], dict[tuple[str, int], FieldPath]] = {}
    named: dict[str, FieldPath] = {}
    for field in ("initContainers", "containers"):
        for position, container in enumerate(spec.get(field, ())):
            for index, port in enumerate(container.get("ports", ())):
                path, number = (field, position, "ports", index), port.get("containerPort", 0)
                host = (
                    port.get("hostIP", ""),
                    port.get("hostPort") or (number if in_pod and spec.get("hostNetwork") else 0),
                )
                if host[0] and not host[1]:
                    yield warning((*path, "hostIP"), "has no effect without hostPort", "set hostPort, or remove it")
                earlier = bound.setdefault((number, port.get("protocol") or "TCP"), {})
                if earlier and (other := next((at for one, at in earlier.items() if _overlap(host, one)), None)):
                    yield warning(path, f"repeats or overlaps {format_path(other)}", "keep one of the two")
                earlier.setdefault(host, path)
                if (name := port.get("name")) and named.setdefault(name, path) != path:
                    message = f"repeats the name of {format_path(named[name])}, which Services and probes will use"
                    yield dated(since(33), warning((*path, "name"), message, "rename one of the two"))


def _overlap(one: tuple[str, int], other: tuple[str, int]) -> bool:
    """Compare the host's address and port of two definitions of one container port."""
    (address, port), (other_address, other_port) = one, other
    return not (port and other_port) or (
        port == other_port and (address == other_address or "" in (address, other_address))
    )


def _files(source: Manifest, at: FieldPath = ()) -> Iterator[tuple[FieldPath, str]]:
    """Yield each path at which a volume, or one source of a projected volume, puts a file."""
    for name, settings in source.items():
        if name == "projected":
            for index, one in enumerate(settings.get("sources", ())):
                yield from _files(one, (name, "sources", index))
        elif name in ("configMap", "secret", "downwardAPI"):
            for index, item in enumerate(settings.get("items", ())):
                yield (*at, name, "items", index, "path"), item.get("path", "")
        elif name in ("serviceAccountToken", "clusterTrustBundle"):
            yield (*at, name, "path"), settings.get("path", "")


def _overlapping_files(volume: Manifest) -> Findings:
    taken: dict[str, str] = {}
    folders: dict[str, str] = {}
    for path, file in _files(volume):
        parts = file.rstrip("/").split("/")
        *parents, whole = ("/".join(parts[: count + 1]) for count in range(len(parts)))
        other = folders.get(whole) or next(filter(None, map(taken.get, (*parents, whole))), None)
        if other:
            yield warning(path, f"{file!r} overlaps {other!r}, so one of the two is lost", "give each its own path")
        taken[whole] = file
        folders |= dict.fromkeys(parents, file)


def _has_source(source: Manifest) -> Iterable[Issue]:
    return () if source else [warning((), "projects nothing", "give it a source, or remove it")]


def _has_selector(term: Manifest) -> Findings:
    if "labelSelector" not in term:
        yield warning((), "has no labelSelector, so it matches no pod", "add one; {} matches every pod")


def _has_name(reference: Manifest) -> Iterable[Issue]:
    return () if reference.get("name") else [warning((), "has no name", "name a Secret, or remove the item")]


def _label_value(value: str) -> Iterable[Issue]:
    return [warning((), f"{issue.message}, so no node has it", issue.hint) for issue in LABEL_VALUE(value)]


def _grace_period(seconds: int) -> Iterable[Issue]:
    return [warning((), "is negative, and counts as 1", "use 0 or more")] if seconds < 0 else ()


_PREFERENCE = fields(
    fields(matchExpressions=NODE_EXPRESSIONS),
    matchExpressions=only_in(since(33), each(fields(values=each(_label_value)))),
)
_POD_AFFINITY = affinity(each(_has_selector), fields(podAffinityTerm=_has_selector))
_BYTES = fields(**{"memory": whole_bytes, "ephemeral-storage": whole_bytes})
_CONTAINERS = each(fields(env=_hidden_variables, resources=fields(requests=_BYTES, limits=_BYTES)))
_VOLUME = fields(
    only_in(since(32), _overlapping_files),
    projected=only_in(since(32), fields(sources=each(_has_source))),
    ephemeral=fields(volumeClaimTemplate=fields(spec=CLAIM_SIZES)),
    gitRepo=warn_of("is deprecated, and is off by default from Kubernetes 1.33", "clone in an init container"),
    **OLD_VOLUME_SOURCES,
)
_SPEC_FIELDS = {
    "containers": _CONTAINERS,
    "initContainers": _CONTAINERS,
    "volumes": each(_VOLUME),
    "overhead": _BYTES,
    "nodeSelector": NODE_LABELS,
    "affinity": fields(
        nodeAffinity=affinity(NODE_TERMS, fields(preference=_PREFERENCE)),
        podAffinity=_POD_AFFINITY,
        podAntiAffinity=_POD_AFFINITY,
    ),
    "topologySpreadConstraints": each(fields(_has_selector, topologyKey=node_label)),
    "imagePullSecrets": each(_has_name, _warn_of_repeats("name")),
    "hostAliases": each(fields(ip=PLAIN_ADDRESS), _warn_of_repeats("ip")),
    "dnsConfig": fields(nameservers=each(PLAIN_ADDRESS)),
}

POD = fields(_old_annotations, spec=fields(lambda spec: _ports(spec, in_pod=True), **_SPEC_FIELDS))
TEMPLATE = fields(_old_annotations, spec=fields(_ports, terminationGracePeriodSeconds=_grace_period, **_SPEC_FIELDS))
