"""Showing a run's events, and saying afterwards what was done."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Sequence

from k8scdk.base.data import Manifest
from k8scdk.base.identity import ObjectId, object_id, title
from k8scdk.base.system import console
from k8scdk.base.terminal import one_line
from k8scdk.cli import reporter
from k8scdk.cluster.client.live import is_terminating
from k8scdk.cluster.plan.consent import short_titles
from k8scdk.cluster.plan.steps import Plan
from k8scdk.cluster.run.events import Event, Happened
from k8scdk.errors import K8sCdkError, some_of


class Progress:
    """What has been done so far. It stays true when a failure or Ctrl-C stops the work."""

    def __init__(self, plan: Plan) -> None:
        self._to_apply = [item.manifest for item in plan.to_apply]
        self._to_delete = [leftover.manifest for leftover in plan.to_delete]
        self._done: dict[Happened, set[ObjectId]] = {Happened.APPLIED: set(), Happened.DELETED: set()}
        self._unanswered: set[ObjectId] = set()
        self._lingering: list[Manifest] = []
        self._awaited: dict[ObjectId, str] = {}
        self._failed: list[Manifest] = []
        self._line = ""

    def note(self, event: Event) -> None:
        """Take in an event, and show it if it is news."""
        key, name = object_id(event.manifest), one_line(title(event.manifest))
        self._unanswered.discard(key)
        self.clear()
        match event.happened:
            case Happened.SENT:
                self._unanswered.add(key)
            case Happened.APPLIED | Happened.DELETED:
                self._done[event.happened].add(key)
            case Happened.REFUSED:
                console.report(K8sCdkError(f"{name}: {event.reason}", event.place))
            case Happened.SPARED:
                reporter.say(f"not deleting {name} after all: {event.reason}")
            case Happened.AWAITED if is_terminating(event.manifest):
                reporter.say(f"waiting for {name}: {event.reason}")
            case Happened.AWAITED | Happened.TROUBLED | Happened.READY | Happened.FAILED:
                self._note_health(event)
            case Happened.UNRECORDED:
                reporter.say(f"keeping no history of this deploy: {event.reason}")
            case Happened.LINGERS:
                self._lingering.append(event.manifest)
        self._draw()

    def _note_health(self, event: Event) -> None:
        key = object_id(event.manifest)
        name, was_awaited = f"{key.kind} {key.full_name}", self._awaited.pop(key, None)
        if event.happened is Happened.READY:
            if was_awaited and not sys.stderr.isatty():
                reporter.say(f"ready: {name}")
        elif event.happened is Happened.FAILED:
            self._failed.append(event.manifest)
            console.report(K8sCdkError(f"{name}: {event.reason}", event.place))
        else:
            self._awaited[key] = f"{name}: {event.reason}"
            if event.happened is Happened.TROUBLED:
                reporter.say(f"{event.place}: {name}: {event.reason}" if event.place else self._awaited[key])
            elif not sys.stderr.isatty():
                reporter.say(f"waiting for {self._awaited[key]}")
        reporter.say(*(f"  | {line}" for line in event.log))

    def _draw(self) -> None:
        if sys.stderr.isatty():
            first, *others = [*self._awaited.values()] or [""]
            waiting = f", waiting for {f'{len(others)} more and ' if others else ''}{first}" if first else ""
            self._line = one_line(self._counts() + waiting)[: shutil.get_terminal_size().columns - 1]
            reporter.progress(self._line)

    def clear(self) -> None:
        """Blank out the line of counts on a terminal."""
        if self._line:
            reporter.clear(self._line)
        self._line = ""

    def sum_up(self, *, is_complete: bool) -> None:
        """Give the counts, and for a run that stopped early, which objects are done and which are not."""
        self.clear()
        if self._lingering:
            reporter.say(f"deleted, but still there until their finalizers have run: {short_titles(self._lingering)}")
        if self._to_apply or self._to_delete:
            reporter.say(self._counts())
        if not is_complete:
            self._list("applied", self._to_apply, self._done[Happened.APPLIED])
            self._list("deleted", self._to_delete, self._done[Happened.DELETED])
            if unready := [*map(object_id, self._failed), *self._awaited]:
                reporter.say(f"  not ready: {some_of(f'{key.kind} {key.full_name}' for key in unready)}")

    def _counts(self) -> str:
        planned = {Happened.APPLIED: self._to_apply, Happened.DELETED: self._to_delete}
        counts = (
            f"{verb.name.lower()} {len(self._done[verb])} of {len(some)}" for verb, some in planned.items() if some
        )
        return ", ".join(counts) or "applied 0 of 0"

    def _list(self, verb: str, planned: Sequence[Manifest], done: set[ObjectId]) -> None:
        groups: dict[str, list[Manifest]] = {"": [], "perhaps ": [], "not ": []}
        for manifest in planned:
            key = object_id(manifest)
            groups["" if key in done else "perhaps " if key in self._unanswered else "not "].append(manifest)
        for label, manifests in groups.items():
            if manifests:
                reporter.say(f"  {label}{verb}: {short_titles(manifests)}")
