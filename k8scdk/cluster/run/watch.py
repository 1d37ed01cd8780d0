"""Following objects until they are ready, and ending the run when one fails or the time is up."""

from __future__ import annotations

import contextlib
import json
import time
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from k8scdk.base.annotations import SKIP_WAIT
from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.cluster.client.live import is_job, is_marked, is_terminating, uid, version
from k8scdk.cluster.client.status import Refusal, UnreachableError
from k8scdk.cluster.plan.health import READY, Health, State, has_failed, has_succeeded, health
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.jobs import job_digest, outcome_in_events
from k8scdk.cluster.plan.order import is_custom
from k8scdk.cluster.run.causes import Inspection
from k8scdk.cluster.run.events import Event, Happened, RefusedError
from k8scdk.cluster.run.state import Run

_SETTLING_SECONDS = 2
"""How long an operator gets to report on a custom resource, which counts as ready while it has no Ready condition."""
_INSPECTION_SECONDS = 2
"""The pause between two searches for causes, each of which lists pods and events."""


class _Followed(NamedTuple):
    live: Manifest
    """As it was last seen."""
    settles_at: float


class Watch:
    """The objects of a rollout that exist and are not ready yet."""

    def __init__(self, run: Run, ready: set[Item]) -> None:
        self._run, self._ready = run, ready
        self._deadline = time.monotonic() + run.plan.options.timeout
        self._next_inspection = time.monotonic() + _INSPECTION_SECONDS / 2
        self.followed: dict[Item, _Followed] = {}
        self.verdicts: dict[Item, Health] = {}
        """What was last reported of each."""
        self.failed: set[Item] = set()

    def add(self, item: Item, live: Manifest, *, is_sent: bool) -> None:
        """Follow an object, unless it is ready as it is."""
        settles = is_sent and is_custom(live) and not is_marked(live, SKIP_WAIT)
        if settles or _health(item, live).state is not State.READY:
            self.followed[item] = _Followed(live, time.monotonic() + _SETTLING_SECONDS * settles)
        else:
            self._ready.add(item)

    def looks(self) -> Iterator[None]:
        """Yield at once and after each further look. Raise if an object has failed, or once the time is up."""
        yield
        for _ in self._run.attempts(self._deadline - time.monotonic()):
            # A server that is away for a moment is no failed deploy. If it stays away, the lock runs out.
            with contextlib.suppress(UnreachableError):
                self._look(is_last=False)
            yield
        self._look(is_last=True)
        yield

    def _look(self, *, is_last: bool) -> None:
        found, now = self._run.client.read(item.manifest for item in self.followed), time.monotonic()
        inspection = Inspection(self._run.client)
        if inspects := is_last or now >= self._next_inspection:
            self._next_inspection = now + _INSPECTION_SECONDS
        for item, (before, settles_at) in list(self.followed.items()):
            if now < settles_at and not is_last:
                continue
            live = found.get(item.key)
            if isinstance(live, Refusal):
                verdict = Health(State.WAITING, f"it cannot be read: {live.reason}", is_trouble=True)
            elif not live or uid(live) != uid(before):
                verdict = self._last_state(before)
            else:
                self.followed[item] = _Followed(live, settles_at)
                verdict = _health(item, live)
                if verdict.state is State.FAILED and self._failed_before(item, live):
                    verdict = verdict._replace(state=State.WAITING)
                is_waiting = verdict.state is State.WAITING
                if is_waiting and not is_last and (not inspects or self._has_unstuck(item, live, inspection)):
                    continue
                with_log = is_last or not (is_waiting and self.verdicts.get(item, READY).log)
                verdict = inspection.explained(live, verdict, with_log=with_log)
            self._note(item, verdict, is_last=is_last)
        if self.failed:
            raise RefusedError

    def _has_unstuck(self, item: Item, live: Manifest, inspection: Inspection) -> bool:
        """Delete the pods that keep a StatefulSet from moving on, and tell whether there were any."""
        stuck = inspection.stuck_pods(live) if item.sent else ()
        pods = [pod for pod in stuck if not isinstance(self._run.client.delete(pod), Refusal)]
        for pod in pods:
            reason = f"deleted the pod {object_id(pod).name}, which is of an earlier version and not ready"
            self._run.report(Event(Happened.TROUBLED, item.manifest, reason, item.written.place))
        return bool(pods)

    def _failed_before(self, item: Item, live: Manifest) -> bool:
        """Tell whether a failure is older than this run's changes, which may yet cure it."""
        if is_job(live) or not (item.live and self._run.plan.to_apply):
            return False
        return health(item.live).state is State.FAILED and _failure(item.live) == _failure(live)

    def _last_state(self, before: Manifest) -> Health:
        """Judge an object that has gone. A Job's time to live can remove it between two looks."""
        if not is_job(before):
            return Health(State.FAILED, "someone has deleted it")
        _, _, namespace, name = object_id(before)
        query = {"watch": 1, "fieldSelector": f"metadata.name={name}", "resourceVersion": version(before)}
        path = f"/apis/batch/v1/namespaces/{namespace}/jobs?{urlencode(query | {'timeoutSeconds': 1})}"
        replay = self._run.client.session.download(path)
        states = [json.loads(line)["object"] for line in replay.splitlines()] if isinstance(replay, bytes) else []
        states = [state for state in states if uid(state) == uid(before)]
        outcome = True if any(map(has_succeeded, states)) else False if any(map(has_failed, states)) else None
        if outcome is None:
            outcome = outcome_in_events(self._run.client, namespace, str(uid(before)))
        if outcome is None:
            return Health(State.FAILED, "it was removed before it was seen to succeed")
        return READY if outcome else Health(State.FAILED, "it has failed, and was removed with its pods")

    def _note(self, item: Item, verdict: Health, *, is_last: bool) -> None:
        run, earlier, detail = self._run, self.verdicts.get(item), verdict.detail
        self.verdicts[item] = verdict
        happened = Happened.TROUBLED if verdict.is_trouble else Happened.AWAITED
        if verdict.state is State.READY:
            happened = Happened.READY
            del self.followed[item]
            self._ready.add(item)
        elif verdict.state is State.FAILED or is_last:
            happened = Happened.FAILED
            self.failed.add(item)
            detail += f" (not ready after {run.plan.options.timeout:g} s)" if verdict.state is State.WAITING else ""
        if happened in (Happened.READY, Happened.FAILED) or not earlier or earlier.detail != detail:
            run.report(Event(happened, item.manifest, detail, item.written.place, verdict.log))
        # A Job outside `--only` may not be the one that the app has.
        if is_job(item.manifest) and item.sent and not item.due and verdict == READY:
            run.amend({item.key: {"succeeded": job_digest(item.manifest), "started": ""}})
        elif is_job(item.manifest) and not item.due and verdict.state is State.FAILED:
            run.amend({item.key: {"succeeded": "", "started": ""}})


def _health(item: Item, live: Manifest) -> Health:
    if is_job(live) and is_terminating(live) and (has_succeeded(live) or has_failed(live)):
        return READY if has_succeeded(live) else Health(State.FAILED, "it has failed")
    found = health(live)
    is_running_hook = item.due and live["kind"] == "Pod" and not has_succeeded(live)
    return Health(State.WAITING, "it has not finished") if is_running_hook and found == READY else found


def _failure(live: Manifest) -> list[Manifest]:
    """Return the conditions that tell one failure from the next, by their times."""
    conditions = dig(live, "status", "conditions") or ()
    return [one for one in conditions if dig(one, "type") in ("Progressing", "Stalled", "Ready")]
