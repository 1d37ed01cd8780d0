"""Why an object is not ready, as its pods and events tell. What the user may not read is passed over."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from urllib.parse import quote, urlencode

from k8scdk.base.annotations import TEMPLATE_GENERATION
from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import condition, is_terminating, reference, uid
from k8scdk.cluster.client.status import Refusal, UnreachableError
from k8scdk.cluster.plan.health import Health, State, health
from k8scdk.cluster.plan.order import is_custom
from k8scdk.cluster.plan.usage import used_by

_LOG_LINES = 10
_LONGEST_LINE = 400
_STARTING = ("ContainerCreating", "PodInitializing")
_HOPELESS = "InvalidImageName"
"""Any other reason can pass without a new apply: an image gets pushed, or a database comes up."""
_HASH = "controller-revision-hash"
_REVISION = "deployment.kubernetes.io/revision"


class Inspection:
    """One look at a cluster. Each list is asked for once."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._lists: dict[tuple[str, str], Sequence[Manifest]] = {}

    def explained(self, live: Manifest, found: Health, *, with_log: bool = True) -> Health:
        """Add the cause to an object's health, if one is known. The result is safe to print."""
        if found.state is not State.READY and not is_terminating(live):
            if live["kind"] == "PersistentVolumeClaim" and self._awaits_consumer(live):
                return Health(State.READY, "it waits for its first consumer")
            if cause := next(self._causes(live, with_log), None):
                if is_custom(live):  # Its operator's own words come first.
                    cause = Health(found.state, f"{found.detail}; {cause.detail}", cause.log)
                elif found.state is State.FAILED:
                    cause = Health(State.FAILED, f"{cause.detail} ({found.detail.partition(':')[0]})", cause.log)
                found = cause._replace(is_trouble=True)
        return found._replace(detail=self._client.session.printable(found.detail))

    def stuck_pods(self, live: Manifest) -> Iterator[Manifest]:
        """Yield the pods of a failed version, for which a StatefulSet would wait for ever before it replaced them."""
        strategy, status = dig(live, "spec", "updateStrategy"), live.get("status")
        is_seen = dig(status, "observedGeneration") == dig(live, "metadata", "generation")
        if object_id(live)[:2] != ("apps", "StatefulSet") or not is_seen or dig(strategy, "type") != "RollingUpdate":
            return
        for pod in self._owned("v1", "Pod", live, [live]):
            if _is_current(pod, live) or is_terminating(pod) or health(pod).state is State.READY:
                continue
            if int(object_id(pod).name.rpartition("-")[2]) < (dig(strategy, "rollingUpdate", "partition") or 0):
                continue
            # A pod of the last good version that is only slow to be ready may be recovering its data.
            is_abandoned = dig(pod, "metadata", "labels", _HASH) != dig(status, "currentRevision")
            has_problem = any(map(container_problem, dig(pod, "status", "containerStatuses") or ()))
            if is_abandoned or has_problem or dig(pod, "status", "phase") == "Pending":
                yield pod

    def _causes(self, live: Manifest, with_log: bool) -> Iterator[Health]:
        """Yield the most telling cause first."""
        if dig(live, "status", "observedGeneration") not in (None, dig(live, "metadata", "generation")):
            return  # Its pods and conditions are those of the last version.
        makers = self._replica_sets(live) if object_id(live)[:2] == ("apps", "Deployment") else [live]
        pods = [live] if live["kind"] == "Pod" else self._owned("v1", "Pod", live, makers)
        for pod in sorted(pods, key=lambda pod: str(dig(pod, "metadata", "creationTimestamp")), reverse=True):
            if not (is_terminating(pod) or health(pod).state is State.READY):
                for cause in self._pod_causes(pod, with_log):
                    yield cause if _is_current(pod, live) else _outdated(pod, live, cause)
        for maker in makers:
            if message := dig(condition(maker, "ReplicaFailure"), "message"):
                yield Health(State.WAITING, f"its pods cannot be made: {message}")
        if not pods or live["kind"] == "StatefulSet":
            yield from self._warnings(live)

    def _pod_causes(self, pod: Manifest, with_log: bool) -> Iterator[Health]:
        for label, field in (("init container", "initContainerStatuses"), ("container", "containerStatuses")):
            for status in dig(pod, "status", field) or ():
                if problem := container_problem(status):
                    log = self._log(pod, status) if with_log and _crash(status) else ()
                    state = State.FAILED if dig(status, "state", "waiting", "reason") == _HOPELESS else State.WAITING
                    yield Health(state, f"{label} {status['name']}: {problem}", log)
        if dig(scheduled := condition(pod, "PodScheduled"), "status") == "False":
            yield Health(State.WAITING, f"{scheduled.get('reason')}: {scheduled.get('message')}")
        yield from self._warnings(pod)

    def _warnings(self, live: Manifest) -> Iterator[Health]:
        # While a pod cannot be scheduled, its condition says so.
        events = [one for one in self._events(live) if one.get("type") == "Warning"]
        events = [event for event in events if event.get("reason") != "FailedScheduling"]
        for latest in sorted(events, key=lambda event: str(event.get("lastTimestamp") or event.get("eventTime")))[-1:]:
            yield Health(State.WAITING, f"{latest.get('reason')}: {latest.get('message')}")

    def _awaits_consumer(self, claim: Manifest) -> bool:
        name = dig(claim, "spec", "storageClassName")
        has_node = dig(claim, "metadata", "annotations", "volume.kubernetes.io/selected-node")
        if not name or has_node or dig(claim, "spec", "volumeName"):
            return False
        found = self._client.get(reference("storage.k8s.io/v1", "StorageClass", "", name))
        if isinstance(found, Refusal):
            return any(event.get("reason") == "WaitForFirstConsumer" for event in self._events(claim))
        return bool(dig(found, "volumeBindingMode") == "WaitForFirstConsumer")

    def _replica_sets(self, deployment: Manifest) -> list[Manifest]:
        """Return the newest of a Deployment's ReplicaSets. The pods of the others are on their way out."""
        owned = self._owned("apps/v1", "ReplicaSet", deployment, [deployment])
        return sorted(owned, key=lambda one: int(dig(one, "metadata", "annotations", _REVISION) or 0))[-1:]

    def _owned(self, api_version: str, kind: str, live: Manifest, owners: Sequence[Manifest]) -> list[Manifest]:
        uids = set(map(uid, owners))
        near = self._list(api_version, kind, object_id(live).namespace) if object_id(live).namespace else ()
        return [one for one in near if any(ref["uid"] in uids for ref in dig(one, "metadata", "ownerReferences") or ())]

    def _events(self, live: Manifest) -> list[Manifest]:
        near = self._list("v1", "Event", object_id(live).namespace or "default")
        return [event for event in near if dig(event, "involvedObject", "uid") == uid(live)]

    def _list(self, api_version: str, kind: str, namespace: str) -> Sequence[Manifest]:
        if (kind, namespace) not in self._lists:
            found = self._client.list(api_version, kind, namespace)
            self._lists[kind, namespace] = () if isinstance(found, Refusal) else found
        return self._lists[kind, namespace]

    def _log(self, pod: Manifest, status: Json) -> tuple[str, ...]:
        _, _, namespace, name = object_id(pod)
        # Reading a Secret has its values masked. The pod may print one that is not the app's.
        secrets = [reference("v1", *key[1:]) for key in used_by(pod) if key.kind == "Secret"]
        if any(isinstance(found, Refusal) for found in self._client.read(secrets).values()):
            return (f"(its log may hold Secrets that cannot be masked; see `kubectl logs -n {namespace} {name}`)",)
        is_previous = not dig(status, "state", "terminated")
        query = {"container": status["name"], "tailLines": _LOG_LINES, "previous": str(is_previous).lower()}
        path = f"/api/v1/namespaces/{quote(namespace)}/pods/{quote(name)}/log?{urlencode(query)}"
        # The server asks the node, which may be down.
        with contextlib.suppress(UnreachableError):
            if isinstance(log := self._client.session.download(path), bytes):
                lines = map(self._client.session.printable, log.decode(errors="replace").splitlines())
                return tuple(line[:_LONGEST_LINE] for line in lines if line)
        return ()


def container_problem(status: Json) -> str | None:
    """Say what is wrong with a container, going by its status."""
    waiting = dig(status, "state", "waiting") or {}
    reason = waiting.get("reason")
    if crash := _crash(status):
        ending = f"it exited with status {crash.get('exitCode')}"
        ending += f" ({crash['reason']})" if crash.get("reason") not in (None, "Error", "Completed") else ""
        return f"{reason}: {ending}" if reason else ending
    if reason and reason not in _STARTING:
        return f"{reason}: {waiting['message']}" if waiting.get("message") else str(reason)
    return None


def _crash(status: Json) -> Json:
    """Return how a container last ended, if that is what keeps it from running."""
    if dig(status, "state", "waiting", "reason") == "CrashLoopBackOff":
        return dig(status, "lastState", "terminated")
    ended = dig(status, "state", "terminated")
    return ended if dig(ended, "exitCode") else None


def _is_current(pod: Manifest, owner: Manifest) -> bool:
    labels = dig(pod, "metadata", "labels") or {}
    if object_id(owner)[:2] == ("apps", "StatefulSet"):
        return bool(labels.get(_HASH) == dig(owner, "status", "updateRevision"))
    generation = dig(owner, "metadata", "annotations", TEMPLATE_GENERATION)
    return generation in (None, labels.get("pod-template-generation"))


def _outdated(pod: Manifest, owner: Manifest, cause: Health) -> Health:
    detail = f"a pod of the earlier version: {cause.detail}"
    if owner["kind"] == "StatefulSet":
        detail += f"; a StatefulSet does not replace a pod that is not ready, so delete the pod {object_id(pod).name}"
    return Health(State.WAITING, detail)
