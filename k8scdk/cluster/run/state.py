"""What the steps of one run share."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import attrs

from k8scdk.base.data import Manifest
from k8scdk.base.identity import ObjectId
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.ownership.entries import Entry
from k8scdk.cluster.ownership.ledger import Ledger
from k8scdk.cluster.plan.steps import Plan
from k8scdk.cluster.run.events import Event

_LONGEST_PAUSE = 1.0


@attrs.define
class Run:
    """A plan that is being carried out."""

    plan: Plan
    client: Client
    ledger: Ledger
    listener: Callable[[Event], None]
    deleted: dict[ObjectId, Manifest | None] = attrs.Factory(dict)
    """What the run has deleted, each with its last known state if it was still there."""
    given_up: set[ObjectId] = attrs.Factory(set)
    """What was to be deleted, and has turned out not to be ours."""
    applied: dict[ObjectId, Manifest] = attrs.Factory(dict)
    """What the server has answered for each object that the run has sent."""
    revision: Manifest | None = attrs.field(default=None, repr=False)
    """The Secret that holds the run's revision, once it is written."""
    _entries: list[Entry] | None = None
    _amendments: dict[ObjectId, Mapping[str, Any]] = attrs.Factory(dict)
    _reporting: threading.Lock = attrs.Factory(threading.Lock)

    @property
    def manager(self) -> str:
        return self.plan.inventory.owner.manager

    def report(self, event: Event) -> None:
        """Pass an event on. The listener gets one at a time, from any thread."""
        with self._reporting:
            self.listener(event)

    def record(self, entries: Iterable[Entry]) -> None:
        """Store the inventory's entries, with what the run has learnt of Jobs and hooks."""
        self._entries = [entry._replace(**self._amendments.get(entry.key, {})) for entry in entries]
        self.ledger.record(self._entries)

    def amend(self, fields: Mapping[ObjectId, Mapping[str, Any]]) -> None:
        """Change some fields of some entries, at once, so that an interrupted run does not repeat a Job."""
        if fields:
            self._amendments |= fields
            self.record(self.plan.inventory.entries().values() if self._entries is None else self._entries)

    def attempts(self, seconds: float) -> Iterator[None]:
        """Yield at once, and again after ever longer pauses, until the time is up or the lock is lost."""
        deadline, pause = time.monotonic() + seconds, 0.05
        while True:
            self.ledger.check()
            yield
            if time.monotonic() >= deadline:
                return
            time.sleep(max(0, min(pause, deadline - time.monotonic())))
            pause = min(pause * 1.5, _LONGEST_PAUSE)
