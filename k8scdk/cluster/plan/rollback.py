"""Making the plan of `rollback`: that of `apply`, for the objects of an earlier revision."""

from __future__ import annotations

import attrs

from k8scdk.base.identity import object_id, title
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import reference
from k8scdk.cluster.ownership.history import History
from k8scdk.cluster.ownership.inventory import Inventory
from k8scdk.cluster.ownership.revisions import Outcome, Revision
from k8scdk.cluster.plan.items import Proposal, Written
from k8scdk.cluster.plan.planner import plan_apply
from k8scdk.cluster.plan.recording import objects_of, with_revision
from k8scdk.cluster.plan.replacing import with_live_sizes
from k8scdk.cluster.plan.steps import Options, Plan
from k8scdk.errors import K8sCdkError, some_of, warn
from k8scdk.helm.changes import Provenance
from k8scdk.kube.schema.catalog import Schemas


def chosen_revision(history: History, number: int | None) -> Revision:
    """Return the revision of that number, or by default the last one that succeeded before the latest."""
    by_number = {revision.number: revision for revision in history.revisions}
    latest = history.revisions[-1]
    # Running an unfinished rollback again must finish it, and not undo it.
    if number is None and latest.restores and latest.outcome is not Outcome.SUCCEEDED:
        return attrs.evolve(latest, number=latest.restores)
    if number is None:
        if earlier := History(history.revisions[:-1]).last_success:
            return earlier
        raise K8sCdkError(f"no revision succeeded before the latest, {latest.number}; `k8scdk history` lists them")
    if number not in by_number:
        raise K8sCdkError(f"the history has no revision {number}; it has {some_of(by_number, len(by_number))}")
    return by_number[number]


def plan_rollback(client: Client, inventory: Inventory, target: Revision, origin: str, options: Options) -> Plan:
    """Work out what going back to a revision would do, by reads and dry runs."""
    if target.default_namespace not in (None, inventory.default_namespace):
        problem = f"revision {target.number} put objects in {target.default_namespace}, the namespace of its context"
        raise K8sCdkError(f"{problem}; add --namespace {target.default_namespace}")
    # A chart that was never upgraded is still to be rendered as an install afterwards.
    from_helm = {entry.path: Provenance(installed_from=entry.installed_from) for entry in inventory.entries().values()}
    objects = [_with_grown_claims(client, written) for written in objects_of(target)]
    proposal = Proposal(objects=objects, schemas=Schemas(), owner=inventory.owner, from_helm=from_helm, runs_jobs=False)
    plan = plan_apply(client, proposal, origin, options)
    return with_revision(client, plan, attrs.evolve(target, restores=target.number))


def _with_grown_claims(client: Client, written: Written) -> Written:
    """Keep a size that has grown since. The server would refuse the old one, and so hold up the whole rollback."""
    manifest, key = written.manifest, object_id(written.manifest)
    if key[:2] not in (("", "PersistentVolumeClaim"), ("apps", "StatefulSet")):
        return written
    live = client.get(
        reference(manifest["apiVersion"], key.kind, key.namespace or client.connection.namespace, key.name)
    )
    if not isinstance(live, dict) or (grown := with_live_sizes(manifest, live)) == manifest:
        return written
    warn(f"{title(manifest)} keeps its larger size, since a volume cannot shrink", written.place)
    return written._replace(manifest=grown)
