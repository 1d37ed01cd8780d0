"""What may change in a Pod, a Job and a StatefulSet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from k8scdk.base.annotations import APP_ARMOR
from k8scdk.base.data import FieldPath, Json, dig
from k8scdk.base.issues import Issue
from k8scdk.kube.schema.by_version import gate_off, gate_on
from k8scdk.kube.schema.versions import since
from k8scdk.kube.validation.updates.change import ANY_INDEX, Change, frozen_except, immutable, refused, uncertain

_STATEFUL_SET_FIELDS = (
    *("replicas", "ordinals", "template", "updateStrategy"),
    *("persistentVolumeClaimRetentionPolicy", "minReadySeconds"),
)
_JOB_FIELDS = ("selector", "completionMode", "podFailurePolicy", "backoffLimitPerIndex", "managedBy", "successPolicy")
_WHILE_SUSPENDED: tuple[FieldPath, ...] = (
    *(("metadata", name) for name in ("labels", "annotations")),
    *(("spec", name) for name in ("nodeSelector", "tolerations", "schedulingGates")),
    ("spec", "affinity", "nodeAffinity"),
)
_CONTAINER_LISTS = ("containers", "initContainers")
_RESOURCES: tuple[FieldPath, ...] = tuple(("spec", name, ANY_INDEX, "resources") for name in _CONTAINER_LISTS)
_IN_ANY_POD: tuple[FieldPath, ...] = (
    *((name, ANY_INDEX, "image") for name in _CONTAINER_LISTS),
    *((name,) for name in ("activeDeadlineSeconds", "tolerations", "schedulingGates")),
)
_NODE_TERMS = ("affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms")
_FIXED_ANNOTATIONS = (f"{APP_ARMOR}/", "kubernetes.io/config.mirror")


def stateful_set(change: Change) -> Iterator[Issue]:
    history = ("spec", "revisionHistoryLimit")
    mutable = [*((name,) for name in _STATEFUL_SET_FIELDS), history[1:], ("volumeClaimTemplates", ANY_INDEX, "status")]
    why = "only a StatefulSet's replicas, template and the settings of its rollout can"
    yield from frozen_except(change, ("spec",), mutable, why)
    if change.differs(*history) and change.version not in since(33):
        yield refused(history, "cannot be changed before Kubernetes 1.33")


def _with_affinity(change: Change, *spec: str) -> Change:
    """Give both pod specs an `affinity`, so that adding a node affinity shows as that."""
    for manifest in (change.old, change.new):
        if isinstance(pod := dig(manifest, *spec), dict):
            pod.setdefault("affinity", {})
    return change


def job(change: Change) -> Iterator[Issue]:
    yield from immutable(*(f"spec.{name}" for name in _JOB_FIELDS))(change)
    if change.differs("spec", "completions"):
        if dig(change.new, "spec", "completionMode") != "Indexed":
            yield refused(("spec", "completions"), "cannot be changed, unless the Job is Indexed")
        elif dig(change.new, "spec", "completions") != dig(change.new, "spec", "parallelism"):
            yield refused(("spec", "completions"), "can be changed only together with parallelism", "make them equal")
    manager = ("spec", "managedBy")
    if change.version in gate_off("JobManagedBy") and dig(change.written, *manager) and not dig(change.old, *manager):
        message = f"cannot be in an update, since Kubernetes {change.version} dropped it from the stored Job"
        yield refused(manager, message, "remove it")
    if change.differs("spec", "template"):
        yield from _job_template(change)


def _job_template(change: Change) -> Iterable[Issue]:
    template = ("spec", "template")
    may_have_run = change.version in gate_on("MutableSchedulingDirectivesForSuspendedJobs")
    is_started = dig(change.previous, "status", "active" if may_have_run else "startTime")
    if is_started or dig(change.old, "spec", "suspend") is not True:
        return frozen_except(change, template, (), "a Job's pod template is fixed")
    mutable, parts = _WHILE_SUSPENDED, "labels, annotations and placement"
    if change.version in gate_on("MutablePodResourcesForSuspendedJobs"):
        mutable, parts = mutable + _RESOURCES, f"resources, {parts}"
    why = f"a suspended Job lets only its pods' {parts} change"
    found = list(frozen_except(_with_affinity(change, *template, "spec"), template, mutable, why))
    condition = "has no running pod" if may_have_run else "has never run"
    return found or [uncertain(template, f"can be changed only if this suspended Job {condition}")]


def pod(change: Change) -> Iterator[Issue]:
    old, new = change.at("spec")
    mutable = list(_IN_ANY_POD)
    if old.get("terminationGracePeriodSeconds", 0) < 0 and new.get("terminationGracePeriodSeconds") == 1:
        mutable.append(("terminationGracePeriodSeconds",))
    if old.get("schedulingGates"):
        mutable += [("nodeSelector",), ("affinity", "nodeAffinity")]
        yield from _narrowed_placement(*_with_affinity(change, "spec").at("spec"))
    yield from frozen_except(change, ("spec",), mutable, "little but the images of an existing Pod can")
    yield from _one_way_fields(old, new)
    before, after = (annotations or {} for annotations in change.at("metadata", "annotations"))
    for key in before | after:
        if key.startswith(_FIXED_ANNOTATIONS) and before.get(key) != after.get(key):
            yield refused(("metadata", "annotations", key))


def _one_way_fields(old: Json, new: Json) -> Iterator[Issue]:
    def without_seconds(spec: Json) -> list[Json]:
        return [one | {"tolerationSeconds": None} for one in spec.get("tolerations", ())]

    deadline = old.get("activeDeadlineSeconds")
    if deadline is not None and new.get("activeDeadlineSeconds", deadline + 1) > deadline:
        yield refused(("spec", "activeDeadlineSeconds"), "can only be lowered once it is set")
    if any(one not in without_seconds(new) for one in without_seconds(old)):
        yield refused(("spec", "tolerations"), "can only be added to, and the server has added two of its own")
    if any(gate not in old.get("schedulingGates", ()) for gate in new.get("schedulingGates", ())):
        yield refused(("spec", "schedulingGates"), "can only be removed")


def _narrowed_placement(old: Json, new: Json) -> Iterator[Issue]:
    """A Pod that waits at a scheduling gate may be given further conditions on its node, but lose none."""
    if not old.get("nodeSelector", {}).items() <= new.get("nodeSelector", {}).items():
        yield refused(("spec", "nodeSelector"), "can only be added to")
    before, after = (dig(spec, *_NODE_TERMS, default=[]) for spec in (old, new))
    if before and len(before) != len(after):
        yield refused(("spec", *_NODE_TERMS), "cannot gain or lose a term")
    for index, (earlier, later) in enumerate(zip(before, after, strict=False)):
        if any(later.get(name, [])[: len(conditions)] != conditions for name, conditions in earlier.items()):
            yield refused(("spec", *_NODE_TERMS, index), "can only be given further conditions, at its end")
