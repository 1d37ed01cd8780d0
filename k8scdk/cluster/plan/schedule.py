"""What a rollout may do next, given what is ready. It asks no server."""

from __future__ import annotations

from collections.abc import Collection

from k8scdk.cluster.plan.hooks import needed_by_hooks
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.order import first_wave
from k8scdk.cluster.plan.steps import HookRun, Rollout


class Schedule:
    """A rollout under way. Whoever carries it out adds to `ready`."""

    def __init__(self, rollout: Rollout) -> None:
        self._rollout = rollout
        self._in_order = sorted(rollout.items, key=lambda item: item.written.depth)
        self._early = needed_by_hooks(rollout.pending) if rollout.hooks else set()
        self.unsent = [item for item in rollout.pending if not item.due]
        self.unrun = list(rollout.hooks)
        self.ready: set[Item] = set()

    def take(self, *, overdue: Collection[HookRun] = (), is_idle: bool = False) -> list[Item] | HookRun | None:
        """Return a wave to send or some hooks to run, which count as done from then on.

        Hooks that are `overdue` wait no longer for their release to be ready. `is_idle` says that there is nothing to
        wait for. If nothing may go then, the app's own dependencies contradict the order of hooks or webhooks, and win.
        """
        held = self._held()
        free = [item for item in self.unsent if item not in held]
        hooks = [run for run in self.unrun if held.isdisjoint(run.hooks)]
        if wave := first_wave([item for item in free if self._may_go(item)]):
            return self._sent(wave)
        for run in sorted(hooks, key=lambda run: not run.is_before):
            if run.is_before or (self.is_sent(run) and (run in overdue or self.ready.issuperset(self._members(run)))):
                return self._started(run)
        if is_idle and free:
            return self._sent(first_wave(free))
        return self._started((hooks or self.unrun)[0]) if is_idle and self.unrun else None

    def is_sent(self, run: HookRun) -> bool:
        """Tell whether all the objects of the release that some hooks belong to have been sent."""
        is_blocked = any(other.is_before and other.release == run.release for other in self.unrun)
        return not (is_blocked or any(run.release in item.written.scopes for item in self.unsent))

    def finish(self, run: HookRun) -> None:
        """Note that some hooks have succeeded."""
        self.ready.update(hook for hook in run.hooks if not any(hook in other.hooks for other in self.unrun))

    def _held(self) -> set[Item]:
        """Return the objects that depend on one which is not ready, at any depth."""
        blocked: set[str] = set()
        held = set()
        for item in self._in_order:
            if not blocked.isdisjoint(item.written.needs):
                held.add(item)
            if item in held or item not in self.ready:
                blocked.update(item.written.scopes)
        return held

    def _may_go(self, item: Item) -> bool:
        follows_hooks = any(run.is_before and run.release in item.written.scopes for run in self.unrun)
        is_served = self.ready.issuperset(self._rollout.backends.get(item, ()))
        return is_served and (item in self._early or not follows_hooks)

    def _members(self, run: HookRun) -> list[Item]:
        return [item for item in self._rollout.items if run.release in item.written.scopes and not item.due]

    def _sent(self, wave: list[Item]) -> list[Item]:
        going = set(wave)
        self.unsent = [item for item in self.unsent if item not in going]
        return wave

    def _started(self, run: HookRun) -> HookRun:
        self.unrun.remove(run)
        return run
