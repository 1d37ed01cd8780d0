"""What each of the app's objects would become, by server-side dry runs."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from k8scdk.base.data import dig
from k8scdk.base.identity import title
from k8scdk.base.terminal import one_line
from k8scdk.cluster.field_sets import paths, union, without
from k8scdk.cluster.items import Item, shown
from k8scdk.cluster.kubectl import CLIENT_SIDE_APPLY, REPLACE, Kubectl, Refusal, server_side_apply
from k8scdk.cluster.managers import (
    PROJECT_PREFIX,
    fields_of,
    managers_of,
    other_deployers,
)
from k8scdk.errors import some_of, warn
from k8scdk.kube.diff.changes import Note, NoteKind


def try_out(kubectl: Kubectl, items: Sequence[Item], adopted: Collection[str] = ()) -> None:
    """Give each item the result of a dry run and the notes that follow from it, or its refusal."""
    batches: dict[str | None, list[Item]] = {}
    for item in items:
        batches.setdefault(item.method.manager, []).append(item)
    for manager, batch in batches.items():
        # Forced, a dry run shows the outcome and the conflicts at once: they are the fields that change hands.
        verb = server_side_apply(manager, force=True) if manager else CLIENT_SIDE_APPLY
        for item, result in zip(batch, kubectl.dry_run(verb, [item.sent for item in batch]), strict=True):
            if isinstance(result, Refusal):
                item.refusal = result
            else:
                item.result = result
    existing = [item for item in items if item.live]
    _retry_as_replaced(kubectl, [one for one in existing if one.refusal and one.method.succeeds])
    for item in existing:
        if item.result and item.method.is_own:
            item.notes += _sharing_notes(item, adopted)
    heirs = {item: item.result for item in existing if item.result and item.method.succeeds}
    unknown = _drop_inherited_fields(kubectl, list(heirs))
    for item, whole in heirs.items():
        unasked = sorted(set(item.method.succeeds) - set(adopted))
        if item.method.is_own and unasked and shown(whole) != shown(item.result or {}):
            problem = "has set fields that the app does not, and kubectl removes them when it applies server-side"
            item.notes.append(Note(NoteKind.CONFLICT, f"{some_of(unasked)} {problem}"))
    if unknown := unknown + [item for item in existing if item.result and _has_unknown_deployer(item)]:
        problem = "a field that the app dropped cannot be known, since no record says which fields were deployed"
        warn(one_line(f"{problem}: {some_of(title(item.manifest) for item in unknown)}"))


def _retry_as_replaced(kubectl: Kubectl, items: Sequence[Item]) -> None:
    """A server-side apply adds to what Helm 3 wrote, and so fails where Helm swaps, say, a probe's handler."""
    items = [item for item in items if not item.method.is_own]
    for item, result in zip(items, kubectl.dry_run(REPLACE, [item.sent for item in items]), strict=True):
        if not isinstance(result, Refusal):
            item.refusal = None
            item.result = result | {"metadata": dict(dig(item.live, "metadata")) | result["metadata"]}
            item.method = item.method._replace(succeeds=())


def _drop_inherited_fields(kubectl: Kubectl, items: Sequence[Item]) -> list[Item]:
    """Take out of each result what only a succeeded manager holds, and have the server put its defaults back.

    Returns the items that the server does not take without those fields.
    """
    reduced = {}
    for item in items:
        managers = managers_of(item.result)
        dropped = union(one.fields for one in managers if one.name in item.method.succeeds)
        kept = union(one.fields for one in managers if one.name not in item.method.succeeds)
        whole = shown(item.result or {})
        if (rest := without(whole, dropped, kept)) != whole:
            reduced[item] = rest
    refused = []
    for item, result in zip(reduced, kubectl.dry_run(REPLACE, list(reduced.values())), strict=True):
        if isinstance(result, Refusal):
            refused.append(item)
        else:
            item.result = result
    return refused


def _has_unknown_deployer(item: Item) -> bool:
    """Tell whether some program made an object, and it holds fields that the app does not set."""
    managers = managers_of(item.live)
    if item.method.is_own or not item.method.manager or any(one.is_deployer for one in managers):
        return False
    applied = {*paths(fields_of(item.result, item.method.manager))}
    return any(one.holds_content and not applied.issuperset(paths(one.fields)) for one in managers)


def _sharing_notes(item: Item, adopted: Collection[str]) -> Iterator[Note]:
    """Name the fields that applying takes from another manager, and those that one keeps from being removed."""
    manager = item.method.manager or ""
    others = [one for one in managers_of(item.live) if one.name != manager and one.name not in adopted]
    if not others:
        return
    applied = {*paths(fields_of(item.result, manager))}
    dropped = {*paths(fields_of(item.live, manager))} - applied
    for name in sorted({one.name for one in others}):
        before, after = (
            {path for one in managers_of(side) if one.name == name for path in paths(one.fields)}
            for side in (item.live, item.result)
        )
        if taken := sorted((before - after) & applied):
            yield Note(NoteKind.CONFLICT, f"{_described(name)} has set {some_of(taken)} to something else")
        if (staying := sorted(dropped & after)) and name not in item.method.succeeds:
            advice = f"--adopt {name} takes its fields over"
            problem = f"the app no longer sets {some_of(staying)}, which stays, since {name} holds it too"
            yield Note(NoteKind.WARNING, f"{problem}; {advice}")


def _described(manager: str) -> str:
    return f"another project or environment, {manager}," if manager.startswith(PROJECT_PREFIX) else manager


def adoption_notes(item: Item) -> Iterator[Note]:
    """Say so when `apply` starts to manage an object that exists, or takes another manager's fields over."""
    manager, succeeded = item.method.manager or "", sorted(item.method.succeeds)
    if succeeded:
        yield Note(NoteKind.ADOPTS, f"this project takes over all that {some_of(succeeded)} set")
    if item.live and not fields_of(item.live, manager):
        if sharers := [name for name in other_deployers(item.live, manager) if name not in succeeded]:
            effect = "their fields stay, and --prune will not delete it"
            advice = f"if this project replaces that, add --adopt {sharers[0]}"
            yield Note(NoteKind.ADOPTS, f"it exists, and is shared with {some_of(sharers)}: {effect}; {advice}")
        elif not succeeded:
            yield Note(NoteKind.ADOPTS, "it exists, and is not of this project's making, so --prune will not delete it")
