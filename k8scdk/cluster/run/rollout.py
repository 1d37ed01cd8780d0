"""The step that sends an app's objects as they fall due, runs its hooks, and waits until all is ready."""

from __future__ import annotations

import time
from collections.abc import Sequence

from k8scdk.cluster.client.live import is_job, uid
from k8scdk.cluster.plan.hooks import replaces_old_copy, runs_to_an_end
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.jobs import job_digest
from k8scdk.cluster.plan.schedule import Schedule
from k8scdk.cluster.plan.steps import Apply, HookRun, Rollout
from k8scdk.cluster.run.applying import apply
from k8scdk.cluster.run.deleting import delete_all
from k8scdk.cluster.run.events import RefusedError
from k8scdk.cluster.run.removing import remove
from k8scdk.cluster.run.state import Run
from k8scdk.cluster.run.watch import Watch
from k8scdk.helm.hooks import delete_policies

_POST_HOOK_SECONDS = 60
"""How long post hooks wait for their release to be ready. Some charts' pods wait for a hook's migration in turn."""


def roll_out(run: Run, step: Rollout) -> None:
    """Carry out the step. The first object that fails ends it."""
    _Rolling(run, step).finish()


class _Rolling:
    def __init__(self, run: Run, step: Rollout) -> None:
        self._run, self._step = run, step
        self._schedule = Schedule(step)
        self._watch = Watch(run, self._schedule.ready)
        self._sent_at: dict[HookRun, float] = {}
        self._given_room: set[Item] = set()

    def finish(self) -> None:
        schedule, pending = self._schedule, set(self._step.pending)
        for item in self._step.items:
            if item not in pending:
                self._follow(item)
        while schedule.unsent or schedule.unrun or self._watch.followed:
            for _ in self._watch.looks():
                turn = schedule.take(overdue=self._overdue(), is_idle=not self._watch.followed)
                if turn or not self._watch.followed:
                    break
                self._make_room()
            if isinstance(turn, HookRun):
                self._run_hooks(turn)
            elif turn:
                self._send(turn)

    def _follow(self, item: Item) -> None:
        sent = self._run.applied.get(item.key)
        if not self._run.plan.options.no_wait and (live := sent or item.live):
            self._watch.add(item, live, is_sent=bool(sent))
        else:
            self._schedule.ready.add(item)

    def _send(self, wave: list[Item]) -> None:
        run = self._run
        try:
            # A backend's pods are ready a moment before its Service leads to them.
            apply(run, Apply(wave, self._step.is_patient or any(item in self._step.backends for item in wave)))
        except RefusedError:
            self._note_started(wave)
            raise
        self._note_started(wave)
        for item in wave:
            self._follow(item)

    def _note_started(self, wave: Sequence[Item]) -> None:
        applied = self._run.applied
        jobs = [item for item in wave if is_job(item.manifest) and not item.live and item.key in applied]
        marks = {job.key: f"{job_digest(job.manifest)} {uid(applied[job.key])}" for job in jobs}
        self._run.amend({key: {"succeeded": "", "started": mark} for key, mark in marks.items()})

    def _overdue(self) -> list[HookRun]:
        for hooks in filter(self._schedule.is_sent, self._schedule.unrun):
            self._sent_at.setdefault(hooks, time.monotonic())
        return [hooks for hooks, since in self._sent_at.items() if time.monotonic() > since + _POST_HOOK_SECONDS]

    def _make_room(self) -> None:
        """Delete one pruned workload early for each new one whose pods lack quota, as after a rename."""
        for item in self._watch.followed.keys() - self._given_room:
            verdict = self._watch.verdicts.get(item)
            if verdict and "exceeded quota: " in verdict.detail and not (item.live or item.replaces):
                self._given_room.add(item)
                doomed = [one for one in self._run.plan.to_delete if one.entry.key not in self._run.deleted]
                delete_all(self._run, [one for one in doomed if one.entry.key[:3] == item.key[:3]][:1])

    def _run_hooks(self, turn: HookRun) -> None:
        """Run hooks one at a time, and delete them as their policies say, as helm does."""
        succeeded: list[Item] = []
        for hook in turn.hooks:
            try:
                self._run_hook(hook, is_repeat=turn.event != hook.due[0])
            except RefusedError:
                self._delete_hooks([hook] if hook in self._watch.failed else [], "hook-failed")
                self._delete_hooks(succeeded, "hook-succeeded")
                raise
            succeeded.append(hook)
        self._delete_hooks(succeeded, "hook-succeeded")
        self._schedule.finish(turn)
        self._run.amend({hook.key: {"due": hook.due[hook.due.index(turn.event) + 1 :]} for hook in turn.hooks})

    def _run_hook(self, hook: Item, *, is_repeat: bool) -> None:
        run = self._run
        if is_repeat and replaces_old_copy(hook.manifest):
            remove(run, hook, run.applied[hook.key])
        apply(run, Apply([hook], self._step.is_patient))
        if runs_to_an_end(hook.manifest):
            self._watch.add(hook, run.applied[hook.key], is_sent=True)
            for _ in self._watch.looks():
                if hook not in self._watch.followed:
                    break
            self._schedule.ready.discard(hook)

    def _delete_hooks(self, hooks: Sequence[Item], policy: str) -> None:
        for hook in reversed(hooks):
            if policy in delete_policies(hook.manifest):
                remove(self._run, hook, self._run.applied[hook.key])
