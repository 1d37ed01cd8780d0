"""The one loop that carries out a plan."""

from __future__ import annotations

from collections.abc import Callable
from typing import assert_never

from k8scdk.cluster.client.api import Client
from k8scdk.cluster.ownership.ledger import Ledger
from k8scdk.cluster.plan.pruning import awaited_finalizers
from k8scdk.cluster.plan.steps import (
    Apply,
    AwaitCrds,
    AwaitFinalizers,
    AwaitGone,
    Delete,
    EndRelease,
    Leave,
    Lock,
    Plan,
    Record,
    Remember,
    Rollout,
    Step,
)
from k8scdk.cluster.run.applying import apply, await_crds
from k8scdk.cluster.run.deleting import await_finalizers, await_gone, delete_all, delete_home, leave_all, still_there
from k8scdk.cluster.run.events import Event, Happened
from k8scdk.cluster.run.recording import noting_outcome, remember
from k8scdk.cluster.run.removing import end_release
from k8scdk.cluster.run.rollout import roll_out
from k8scdk.cluster.run.state import Run


def carry_out(plan: Plan, client: Client, listener: Callable[[Event], None]) -> None:
    """Take the steps in order, and report what happens. A step that fails ends the run; a second run finishes it."""
    run = Run(plan, client, Ledger(client, plan.inventory, plan.home, plan.origin), listener)
    try:
        with noting_outcome(run):
            for step in plan.steps:
                _take(run, step)
    finally:
        run.ledger.unlock()


def _take(run: Run, step: Step) -> None:
    match step:
        case Lock():
            run.ledger.lock()
        case Remember():
            remember(run, step)
        case Record():
            _record(run, step)
        case Apply():
            apply(run, step)
        case AwaitCrds():
            await_crds(run, step)
        case Rollout():
            roll_out(run, step)
        case EndRelease():
            end_release(run, step)
        case Delete():
            (delete_home if step.takes_inventory else delete_all)(run, step.leftovers)
        case AwaitFinalizers():
            await_finalizers(run, step.leftovers)
        case AwaitGone():
            await_gone(run, step.leftovers)
        case Leave():
            leave_all(run, step.leftovers)
        case _:
            assert_never(step)


def _record(run: Run, step: Record) -> None:
    for live in still_there(run, [live for live in run.deleted.values() if live]):
        run.report(Event(Happened.LINGERS, live))
    # While an operator has work left on an object, a later run must know of it, to keep that operator.
    gone = run.given_up | {key for key, live in run.deleted.items() if not (live and awaited_finalizers(live))}
    run.record(entry for entry in step.entries if entry.key not in gone)
