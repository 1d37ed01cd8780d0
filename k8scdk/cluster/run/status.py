"""The health of a whole app, as `k8scdk status` shows it."""

from __future__ import annotations

from k8scdk.cluster.client.api import Client
from k8scdk.cluster.plan.health import Health, State, health
from k8scdk.cluster.plan.hooks import is_hook
from k8scdk.cluster.plan.items import Item, Proposal
from k8scdk.cluster.plan.jobs import with_jobs_judged
from k8scdk.cluster.plan.steps import Options
from k8scdk.cluster.plan.survey import survey
from k8scdk.cluster.run.causes import Inspection


def status_of(client: Client, proposal: Proposal) -> list[tuple[Item, Health]]:
    """Judge each of an app's objects. A hook counts only while an apply has yet to see it succeed."""
    found = with_jobs_judged(client, survey(client, proposal), Options())
    inspection, recorded = Inspection(client), found.recorded

    def judged(item: Item) -> Health:
        live = item.live or item.replaces
        verdict = (
            inspection.explained(live, health(live)) if live else Health(State.WAITING, "it is not in the cluster")
        )
        if is_hook(item.manifest) and (not live or verdict.state is State.READY):
            return Health(State.WAITING, f"the next apply runs it as a {recorded[item.key].due[0]} hook")
        return Health(State.WAITING, item.refusal.reason) if item.refusal and not live else verdict

    owed = {key for key, entry in recorded.items() if entry.due}
    rows = [(item, judged(item)) for item in found.items if item.key in owed or not is_hook(item.manifest)]
    return rows + [(item, Health(State.READY, "it has succeeded, and was removed")) for item in found.left_alone]
