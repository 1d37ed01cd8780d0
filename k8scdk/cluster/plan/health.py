"""Whether a live object is ready. The rules are kstatus's, but a Job must succeed and a Pod must not fail."""

from __future__ import annotations

import enum
from collections.abc import Callable
from typing import NamedTuple

from k8scdk.base.annotations import SKIP_WAIT
from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.cluster.client.live import condition, is_established, is_marked, is_terminating


class State(enum.StrEnum):
    """How far an object has come."""

    READY = "ready"
    WAITING = "waiting"
    FAILED = "failed"


class Health(NamedTuple):
    """An object's state, and a few words on it."""

    state: State
    detail: str = ""
    log: tuple[str, ...] = ()
    """The last lines of a container that crashed."""
    is_trouble: bool = False
    """True if the detail names something that is wrong, and not only what is yet to happen."""


READY = Health(State.READY)
_UNSEEN = "its controller has not seen the change yet"


def health(live: Manifest) -> Health:
    """Judge an object by itself. The details are the server's words, which may quote a Secret."""
    if is_terminating(live):
        return _waiting("it is being deleted")
    if is_marked(live, SKIP_WAIT):
        return Health(State.READY, "it is not waited for")
    if _is_behind(live.get("status"), live):
        return _waiting(_UNSEEN)
    if _holds(live, "Reconciling"):
        return _waiting(_words(live, "Reconciling"))
    if _holds(live, "Stalled"):
        return Health(State.FAILED, _words(live, "Stalled"))
    return _RULES.get(object_id(live)[:2], _any_kind)(live)


def has_succeeded(live: Manifest | None) -> bool:
    """Tell whether a Job or a Pod has run to its end."""
    return _holds(live, "Complete") or dig(live, "status", "phase") == "Succeeded"


def has_failed(job: Manifest | None) -> bool:
    """Tell whether a Job has given up. Its pods may still be stopping."""
    return _holds(job, "Failed") or _holds(job, "FailureTarget")


def _waiting(detail: str) -> Health:
    return Health(State.WAITING, detail)


def _holds(live: Manifest | None, name: str) -> bool:
    return bool(dig(condition(live, name), "status") == "True")


def _is_behind(report: Json, live: Manifest) -> bool:
    """Tell whether a status or a condition is about an earlier version of its object."""
    observed, generation = dig(report, "observedGeneration"), dig(live, "metadata", "generation")
    return isinstance(observed, int) and generation is not None and observed != generation


def _words(live: Manifest, name: str) -> str:
    found = condition(live, name)
    words = ": ".join(str(found[key]) for key in ("reason", "message") if found.get(key))
    return words or f"its condition {name} is {found.get('status')}"


def _count(live: Manifest, field: str) -> int:
    return int(dig(live, "status", field) or 0)


def _shortfall(live: Manifest, wanted: int, **fields: str) -> Health | None:
    """Name the first of some counts that is too low. `fields` gives the status field for each adjective."""
    if dig(live, "status", "observedGeneration") is None:
        return _waiting(_UNSEEN)
    for adjective, field in fields.items():
        if _count(live, field) < wanted:
            return _waiting(f"{_count(live, field)} of {wanted} pods are {adjective}")
    extra = _count(live, "replicas") - wanted
    return _waiting(f"old pods are still running: {extra}") if extra > 0 else None


def _replicas(live: Manifest) -> int:
    return int(dig(live, "spec", "replicas", default=1))


def _deployment(live: Manifest) -> Health:
    if dig(live, "spec", "paused"):
        return Health(State.READY, "it is paused")
    if dig(condition(live, "Progressing"), "reason") == "ProgressDeadlineExceeded":
        return Health(State.FAILED, "ProgressDeadlineExceeded")
    counts = {"updated": "updatedReplicas", "ready": "readyReplicas", "available": "availableReplicas"}
    return _shortfall(live, _replicas(live), **counts) or READY


def _replica_set(live: Manifest) -> Health:
    return _shortfall(live, _replicas(live), ready="readyReplicas", available="availableReplicas") or READY


def _stateful_set(live: Manifest) -> Health:
    if shortfall := _shortfall(live, _replicas(live), ready="readyReplicas"):
        return shortfall
    strategy = dig(live, "spec", "updateStrategy")
    wanted = _replicas(live) - (dig(strategy, "rollingUpdate", "partition") or 0)
    if dig(strategy, "type") != "OnDelete" and _count(live, "updatedReplicas") < wanted:
        return _waiting(f"{_count(live, 'updatedReplicas')} of {wanted} pods are updated")
    return READY


def _daemon_set(live: Manifest) -> Health:
    updated = {} if dig(live, "spec", "updateStrategy", "type") == "OnDelete" else {"updated": "updatedNumberScheduled"}
    counts = updated | {"ready": "numberReady", "available": "numberAvailable"}
    return _shortfall(live, _count(live, "desiredNumberScheduled"), **counts) or READY


def _job(live: Manifest) -> Health:
    if has_failed(live):
        return Health(State.FAILED, _words(live, "Failed" if _holds(live, "Failed") else "FailureTarget"))
    if has_succeeded(live):
        return READY
    return Health(State.READY, "it is suspended") if dig(live, "spec", "suspend") else _waiting("it has not finished")


def _pod(live: Manifest) -> Health:
    phase = dig(live, "status", "phase")
    if phase == "Failed":
        return Health(State.FAILED, dig(live, "status", "message") or "the pod has failed")
    return READY if has_succeeded(live) or _holds(live, "Ready") else _waiting(f"it is {phase}, and not ready")


def _claim(live: Manifest) -> Health:
    phase = dig(live, "status", "phase")
    if phase == "Lost":
        return Health(State.FAILED, "its volume is lost")
    return READY if phase == "Bound" else _waiting("it is not bound to a volume")


def _crd(live: Manifest) -> Health:
    if dig(condition(live, "NamesAccepted"), "status") == "False":
        return Health(State.FAILED, _words(live, "NamesAccepted"))
    return READY if is_established(live) else _waiting("it is not established")


def _any_kind(live: Manifest) -> Health:
    if not (ready := condition(live, "Ready")):
        return READY
    if _is_behind(ready, live):
        return _waiting(_UNSEEN)
    return READY if _holds(live, "Ready") else _waiting(_words(live, "Ready"))


_RULES: dict[tuple[str, str], Callable[[Manifest], Health]] = {
    ("apps", "Deployment"): _deployment,
    ("apps", "ReplicaSet"): _replica_set,
    ("", "ReplicationController"): _replica_set,
    ("apps", "StatefulSet"): _stateful_set,
    ("apps", "DaemonSet"): _daemon_set,
    ("batch", "Job"): _job,
    ("", "Pod"): _pod,
    ("", "PersistentVolumeClaim"): _claim,
    ("apiextensions.k8s.io", "CustomResourceDefinition"): _crd,
}
