"""What Pod Security admission says of each object, by the labels of its Namespace."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from k8scdk.base.data import FieldPath, Json
from k8scdk.base.issues import Code, Issue, Severity
from k8scdk.errors import did_you_mean
from k8scdk.kube.checks.objects import Member, ObjectSet
from k8scdk.kube.checks.pod_security.controls import LEVELS, Standard, forbidden_values, missing_settings
from k8scdk.kube.schema.pods import Pod, find_pods
from k8scdk.kube.validation.builtin.gates import without_dropped

_PREFIX = "pod-security.kubernetes.io/"
_MODES = ("enforce", "warn", "audit")
_VERSION = re.compile(r"latest|v1\.(0|[1-9][0-9]{0,8})")


class _Mode(NamedTuple):
    """A standard that a Namespace enforces, or only warns of."""

    standard: Standard
    is_enforced: bool


def check_pod_security(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Report a Namespace's malformed labels, and each field of a pod that its Namespace's level does not allow."""
    modes: dict[str, list[_Mode]] = {}
    for namespace in objects.of_kind("Namespace"):
        if not any(_label_issues(namespace.labels)):
            modes[namespace.id.name] = _modes(namespace.labels, objects.version.minor)
    # An invalid pod is judged too, so that one fault hides no other.
    for member in objects.judged:
        if member.group_kind == "Namespace":
            yield from ((member, issue) for issue in _label_issues(member.labels))
        elif member.pods and modes.get(member.cluster_id.namespace) and not _is_left_running(member, objects):
            for pod in _admitted_pods(member, objects):
                yield from ((member, issue) for issue in _issues(member, pod, modes[member.cluster_id.namespace]))


def _admitted_pods(member: Member, objects: ObjectSet) -> Sequence[Pod]:
    """Return an object's pods as admission sees them: without the fields that the cluster's version drops."""
    if member.kind and member.kind.facts.builtin:
        kept = without_dropped(member.manifest, member.kind, objects.version)[0]
        if kept is not member.manifest:
            return find_pods(kept, member.kind)
    return member.pods


def _label_issues(labels: dict[str, Json]) -> Iterator[Issue]:
    for mode in _MODES:
        if (level := labels.get(key := _PREFIX + mode, LEVELS[0])) not in LEVELS:
            hint = did_you_mean(str(level), LEVELS, "use privileged, baseline or restricted")
            yield Issue(("metadata", "labels", key), Code.POD_SECURITY, "is no Pod Security level", hint)
        if not _VERSION.fullmatch(str(labels.get(key := f"{_PREFIX}{mode}-version", "latest"))):
            hint = "write 'latest', or a version such as 'v1.34'"
            yield Issue(("metadata", "labels", key), Code.POD_SECURITY, "is no Pod Security version", hint)


def _modes(labels: dict[str, Json], cluster_minor: int) -> list[_Mode]:
    def standard(level: Json, version: Json) -> Standard:
        minor = cluster_minor if version == "latest" else int(version.removeprefix("v1."))
        return Standard(level, min(minor, cluster_minor), cluster_minor)

    level, version = labels.get(f"{_PREFIX}enforce", LEVELS[0]), labels.get(f"{_PREFIX}enforce-version", "latest")
    # Without a label of its own, `warn` follows `enforce`.
    warn_version = labels.get(f"{_PREFIX}warn-version", "latest" if f"{_PREFIX}warn" in labels else version)
    enforced, warned = standard(level, version), standard(labels.get(f"{_PREFIX}warn", level), warn_version)
    modes = [_Mode(enforced, True)] if enforced == warned else [_Mode(enforced, True), _Mode(warned, False)]
    return [mode for mode in modes if mode.standard.level != "privileged"]


def _is_left_running(member: Member, objects: ObjectSet) -> bool:
    """Tell whether this is an update of a Pod that keeps its images, which admission does not judge again."""
    old = objects.held.get(member.cluster_id) if member.group_kind == "Pod" else None
    return old is not None and _images(old) == _images(member)


def _images(member: Member) -> list[Json]:
    return [container.fields.get("image") for pod in member.pods for container in pod.containers()]


def _issues(member: Member, pod: Pod, modes: list[_Mode]) -> list[Issue]:
    """Return one issue for each field, from the first mode that has something against it."""
    found: dict[FieldPath, Issue] = {}
    for standard, is_enforced in modes:
        violations = [(one, "forbidden") for one in forbidden_values(member.manifest, pod, standard)]
        if member.is_whole(pod):
            violations += [(one, "required") for one in missing_settings(pod, standard)]
        is_refused = is_enforced and member.group_kind == "Pod"
        severity: Severity = "error" if is_refused else "defect" if is_enforced else "warning"
        pinned = f" v1.{standard.minor}" if standard.minor < standard.cluster_minor else ""
        effect = "refuses this Pod" if is_refused else "will refuse its Pods" if is_enforced else "warns of it"
        reason = f"Pod Security {standard.level}{pinned}, so the namespace {member.cluster_id.namespace!r} {effect}"
        for (path, remedy), verb in violations:
            message = f"is {verb} by {reason}"
            found.setdefault(path, Issue(path, Code.POD_SECURITY, message, remedy, severity))
    return list(found.values())
