"""Which Jobs run. One that has succeeded does not run again, even once it is gone, and one that has failed does."""

from __future__ import annotations

import attrs

from k8scdk.base.annotations import SKIP_WAIT
from k8scdk.base.data import Manifest, dig
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import is_job, is_marked, is_terminating
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.entries import Entry, digest
from k8scdk.cluster.plan.health import has_failed, has_succeeded
from k8scdk.cluster.plan.hooks import is_hook
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.pruning import why_not_ours
from k8scdk.cluster.plan.steps import Options
from k8scdk.cluster.plan.survey import Survey
from k8scdk.kube.diff.changes import Note, NoteKind

_TTL = "ttlSecondsAfterFinished"
_FAILURES = (
    "BackoffLimitExceeded",
    "DeadlineExceeded",
    "PodFailurePolicy",
    "MaxFailedIndexesExceeded",
    "FailedIndexes",
)
_UNKNOWN_END = Refusal(
    "it was removed before any apply saw how it ended; add --replace to run it again, or --no-wait to count it as done"
)


def job_digest(manifest: Manifest) -> str:
    """Return what changes when a Job would do other work. A new label is no reason to run it again."""
    return digest({key: value for key, value in (manifest.get("spec") or {}).items() if key != _TTL})


def outcome_in_events(client: Client, namespace: str, job_uid: str) -> bool | None:
    """Tell whether a Job that is gone had succeeded, if its events say. They outlast it by an hour or so."""
    events = client.list("v1", "Event", namespace, fieldSelector=f"involvedObject.uid={job_uid}")
    reasons = set() if isinstance(events, Refusal) else {event.get("reason") for event in events}
    return True if "Completed" in reasons else None if reasons.isdisjoint(_FAILURES) else False


def with_jobs_judged(client: Client, found: Survey, options: Options) -> Survey:
    """Leave alone the Jobs whose work is done, and have those that failed made anew."""
    if not found.proposal.runs_jobs:
        return found.narrowed(lambda manifest, _: not (is_job(manifest) or is_hook(manifest)))
    recorded, items, done = found.recorded, [], {}
    manager = found.proposal.owner.manager if found.proposal.owner else ""
    for item in found.items:
        entry = recorded.get(item.key)
        if not (entry and is_job(item.manifest)) or is_hook(item.manifest) or item.refusal:
            items.append(item)
        elif (is_done := _is_done(client, item, entry, options)) is None:
            items.append(attrs.evolve(item, refusal=_UNKNOWN_END))
        elif is_done:
            done[item] = item.entry._replace(succeeded=job_digest(item.manifest))
        elif item.live and has_failed(item.live) and not why_not_ours(item.live, manager):
            items.append(item.made_anew(Note(NoteKind.RUNS, "it has failed, so it is deleted and runs again")))
        elif item.live and is_terminating(item.live):
            items.append(item.made_anew(Note(NoteKind.RUNS, "it runs once its last run has been removed")))
        else:
            items.append(item)
    return attrs.evolve(found, items=items).with_left_alone(done)


def _is_done(client: Client, item: Item, entry: Entry, options: Options) -> bool | None:
    """Tell whether a Job is gone and has done its work. `None` if nothing says how it ended."""
    if item.live and not is_terminating(item.live):
        return False
    wanted = job_digest(item.manifest)
    sent, _, job_uid = entry.started.partition(" ")
    if wanted != sent:
        return wanted == entry.succeeded
    if item.live:
        return has_succeeded(item.live)
    if (outcome := outcome_in_events(client, item.key.namespace, job_uid)) is not None:
        return outcome
    # Without a time to live, someone has deleted it.
    if options.replace or dig(item.manifest, "spec", _TTL) is None:
        return False
    return True if options.no_wait or is_marked(item.manifest, SKIP_WAIT) else None


def job_entry(item: Item, earlier: Entry | None) -> Entry:
    """Return a Job's entry before the run. What is known of an earlier run holds until the Job is sent again."""
    if has_succeeded(item.live) and item.result:
        return item.entry._replace(succeeded=job_digest(item.manifest))
    if not earlier or has_failed(item.replaces):
        return item.entry
    return item.entry._replace(succeeded=earlier.succeeded, started=earlier.started)
