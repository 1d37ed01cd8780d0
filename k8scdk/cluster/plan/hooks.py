"""Which Helm hooks run. A hook's *release* is the construct that holds it, with all the objects under that."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from k8scdk.base.data import Manifest, dig, leaves
from k8scdk.base.identity import ObjectId
from k8scdk.base.masking import masked, printable
from k8scdk.cluster.client.live import is_namespace
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.entries import Entry, digest
from k8scdk.cluster.plan.items import Item, by_release, release_of
from k8scdk.cluster.plan.made_up import CONFIGS
from k8scdk.cluster.plan.steps import HookRun
from k8scdk.cluster.plan.survey import Survey
from k8scdk.helm.hooks import (
    DEPLOY_EVENTS,
    INSTALL,
    UPGRADE,
    delete_policies,
    hook_events,
    hook_weight,
    kind_rank,
    shows_install,
)
from k8scdk.kube.diff.changes import Note, NoteKind
from k8scdk.kube.diff.effects import data_lost_with
from k8scdk.kube.diff.secret_data import without_string_data
from k8scdk.kube.schema.pod_references import pod_references
from k8scdk.kube.schema.read.crd import is_crd

_NAME_TAKEN = Refusal("this hook would replace an object that is no hook; delete that object, or rename one of the two")


def is_hook(manifest: Manifest) -> bool:
    """Tell whether an object runs as a hook. A CRD or a Namespace never does, since it must not be deleted."""
    return bool(hook_events(manifest)) and not (is_crd(manifest) or is_namespace(manifest))


def runs_to_an_end(hook: Manifest) -> bool:
    """Tell whether a hook must succeed. Any other is done once it exists."""
    return (hook["apiVersion"], hook["kind"]) in (("batch/v1", "Job"), ("v1", "Pod"))


def replaces_old_copy(hook: Manifest) -> bool:
    """Tell whether a hook's earlier copy is deleted first. A leftover Job always is, or it could not run again."""
    return runs_to_an_end(hook) or "before-hook-creation" in delete_policies(hook)


def hook_entry(hook: Item) -> Entry:
    """Return a hook's entry before the run. A Secret's values stay out of the digest, by which one could guess them."""
    steady = [leaf for leaf in leaves(printable(masked(hook.manifest))) if leaf[0] not in hook.made_up]
    return hook.entry._replace(succeeded=digest(sorted(steady, key=str)), due=hook.due)


def due_hooks(found: Survey, hooks: Sequence[Item], *, prune: bool) -> list[Item]:
    """Return the hooks, each with the events at which it runs. The survey has the other objects, tried out."""
    events = {release: _events(found, release, own, prune) for release, own in by_release(hooks).items()}
    return [_prepared(hook, events[release_of(hook.written.path)]) for hook in hooks]


def with_former_hooks_kept(found: Survey) -> Survey:
    """Spare a release's former Secret and ConfigMap hooks, as helm does. A chart may make one only if it is absent."""
    recorded = found.recorded
    releases: dict[str, str] = {}
    # The construct may have been renamed, so a release is also known by the path under which its objects are recorded.
    for item in (*found.items, *found.left_alone):
        now = release_of(item.written.path)
        releases |= {release_of(recorded.get(item.key, item.entry).path): now, now: now}
    kept = {
        entry: entry.as_dropped()._replace(path=f"{releases[release]}/{entry.path.rpartition('/')[2]}")
        for entry, live in found.stale
        if (release := release_of(entry.path)) in releases and entry.key[:2] in CONFIGS
        if isinstance(live, dict) and is_hook(live)
    }
    stale = [(entry, live) for entry, live in found.stale if entry not in kept]
    return attrs.evolve(found, stale=stale, kept_entries=[*found.kept_entries, *kept.values()])


def hook_runs(items: Sequence[Item]) -> Iterator[HookRun]:
    """Group the hooks that are due, in helm's order."""
    for release, due in by_release(item for item in items if item.due).items():
        for event in DEPLOY_EVENTS:
            if hooks := [hook for hook in due if event in hook.due]:
                hooks.sort(key=lambda hook: (hook_weight(hook.manifest), hook.key.name, kind_rank(hook.key.kind)))
                yield HookRun(release, event, tuple(hooks))


def needed_by_hooks(items: Sequence[Item]) -> set[Item]:
    """Return the new objects without which a pre hook's pod cannot start, and the rights of its account.

    A chart may have such an object twice, once as a hook, and the app has only the ordinary copy.
    """
    new = {item.key: item for item in items if not (item.live or item.replaces or item.due)}
    keys = set()
    for hook in items:
        if hook.due and hook.due[0].startswith("pre-") and runs_to_an_end(hook.manifest):
            pod = dig(hook.manifest, "spec", "template", "spec") or hook.manifest.get("spec")
            required = (found for found in pod_references(pod) if not found.optional)
            keys |= {ObjectId("", found.kind, hook.key.namespace, found.name) for found in required} & new.keys()
    accounts = {key.name for key in keys if key.kind == "ServiceAccount"}
    for key, item in new.items() if accounts else ():
        if any(dig(subject, "name") in accounts for subject in item.manifest.get("subjects") or ()):
            keys |= {key, item.bound_role}
    return {new[key] for key in keys if key in new}


def _events(found: Survey, release: str, hooks: Sequence[Item], prune: bool) -> Sequence[str]:
    """Return the events that are due: those of an install, of a change, or of an earlier run that did not finish."""
    recorded, keys = found.recorded, {hook.key for hook in hooks}
    # The construct may have been renamed.
    entries = [entry for key, entry in recorded.items() if release_of(entry.path) == release or key in keys]
    unfinished = {event for entry in entries for event in entry.due}
    everything = (*found.items, *found.left_alone)
    members = [item for item in everything if release in item.written.scopes and shows_install(item.manifest)]
    stale = (live for entry, live in found.stale if release in entry.scopes and isinstance(live, dict))
    drops = any(map(shows_install, stale))
    has_traces = any(item.live or item.replaces for item in members or hooks) or (entries and not members)
    if not (has_traces or drops):
        return INSTALL

    def is_edited(*events: str) -> bool:
        concerned = (hook for hook in hooks if not {*events}.isdisjoint(hook_events(hook.manifest)))
        return bool(entries) and any(_is_edited(hook, recorded.get(hook.key)) for hook in concerned)

    if not unfinished.isdisjoint(INSTALL):
        return [event for event in INSTALL if event in unfinished or is_edited(event)]
    is_changed = any(item.is_changed for item in found.items if release in item.written.scopes)
    if is_changed or (prune and drops) or is_edited(*UPGRADE):
        return UPGRADE
    return [event for event in UPGRADE if event in unfinished]


def _is_edited(hook: Item, entry: Entry | None) -> bool:
    if not entry or entry.succeeded not in ("", hook_entry(hook).succeeded):
        return True
    if not (hook.live and hook.key[:2] == ("", "Secret")):
        return False
    wanted = without_string_data(hook.manifest).get("data") or {}
    return any(dig(hook.live, "data", key) != value for key, value in wanted.items())


def _prepared(hook: Item, events: Sequence[str]) -> Item:
    if not (due := tuple(event for event in events if event in hook_events(hook.manifest))):
        return hook
    hook = attrs.evolve(hook, due=due)
    ending = ", and is deleted afterwards" if "hook-succeeded" in delete_policies(hook.manifest) else ""
    note = Note(NoteKind.RUNS, f"it is a {' and '.join(due)} hook{ending}")
    if hook.live and not hook_events(hook.live):
        return attrs.evolve(hook, refusal=_NAME_TAKEN)
    if not (hook.live and replaces_old_copy(hook.manifest)):
        return attrs.evolve(hook, own_notes=(note,))
    loss = data_lost_with(hook.live)
    return hook.made_anew(note, *([Note(NoteKind.DATA, f"the old hook is deleted: {loss}")] if loss else []))
