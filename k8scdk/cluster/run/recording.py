"""Writing a run's revision. If that cannot be done, the deploy goes on without."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from k8scdk.base.data import Manifest
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.history import add_revision, set_outcome
from k8scdk.cluster.ownership.revisions import Outcome
from k8scdk.cluster.plan.steps import Remember
from k8scdk.cluster.run.events import Event, Happened
from k8scdk.cluster.run.state import Run
from k8scdk.errors import K8sCdkError


def remember(run: Run, step: Remember) -> None:
    owner, history, config_map = run.plan.inventory.owner, run.plan.history, run.ledger.config_map
    answer: Manifest | Refusal
    if history.problem:
        answer = Refusal(history.problem)
    elif step.revision.number in history.secrets:
        answer = history.secrets[step.revision.number]
    else:
        answer = add_revision(run.client, owner, config_map, history, step.revision)
    if isinstance(answer, Refusal):
        run.report(Event(Happened.UNRECORDED, config_map, answer.reason))
    else:
        run.revision = answer


@contextlib.contextmanager
def noting_outcome(run: Run) -> Iterator[None]:
    """Give the run's revision its outcome. After Ctrl-C, or without a connection, it stays `interrupted`."""
    try:
        yield
    except Exception:
        with contextlib.suppress(K8sCdkError):
            _note(run, Outcome.FAILED)
        raise
    _note(run, Outcome.SUCCEEDED)


def _note(run: Run, outcome: Outcome) -> None:
    if run.revision and (refusal := set_outcome(run.client, run.plan.inventory.owner, run.revision, outcome)):
        run.report(Event(Happened.UNRECORDED, run.revision, refusal.reason))
