"""What a plan says about the other managers of an object."""

from __future__ import annotations

from collections.abc import Iterator

from k8scdk.base.data import Manifest
from k8scdk.cluster.ownership.field_sets import difference, lacking, paths, union
from k8scdk.cluster.ownership.managers import PROJECT_PREFIX, fields_of, managers_of, other_deployers
from k8scdk.cluster.ownership.updates import Method, edits_of
from k8scdk.cluster.plan.items import Item, shown
from k8scdk.errors import some_of
from k8scdk.kube.diff.changes import Note, NoteKind


def sharing_notes(live: Manifest, result: Manifest, wanted: Manifest, method: Method) -> Iterator[Note]:
    """Name the fields that applying takes from another manager, those that one keeps, and those added by hand."""
    others = [one for one in managers_of(live) if one.name != method.manager]
    # The project succeeds `kubectl apply` without being asked to, so unlike an adopted manager's, its values count.
    names = {one.name for one in others if one.name not in method.adopted}
    if not names:
        return
    applied = _held(result, method.manager)
    dropped = _held(live, method.manager) - applied
    taken = {*paths(union(map(method.taken_from, others)))}
    for name in sorted(names):
        after = _held(result, name)
        if lost := sorted((_held(live, name) - after) & applied):
            who = f"another project or environment, {name}," if name.startswith(PROJECT_PREFIX) else name
            yield Note(NoteKind.CONFLICT, f"{who} has set {some_of(lost)} to something else")
        if staying := sorted((dropped & after) - taken):
            problem = f"the app no longer sets {some_of(staying)}, which stays, since {name} holds it too"
            yield Note(NoteKind.WARNING, f"{problem}; --adopt {name} takes its fields over")
    # An object that the app leaves empty is meant to be filled by someone else.
    if any(one.holds_content for one in managers_of(result) if one.name == method.manager):
        yield from _edit_notes(live, wanted, method, dropped)


def _edit_notes(live: Manifest, wanted: Manifest, method: Method, dropped: set[str]) -> Iterator[Note]:
    for editor in managers_of(live):
        added = lacking(edits_of(editor), wanted)
        if added and editor.name not in method.succeeds:
            staying = difference(added, method.taken_from(editor))
            if going := sorted(paths(difference(added, staying))):
                yield Note(NoteKind.WARNING, f"{editor.name} has added {some_of(going)} by hand, which is undone")
            if names := sorted({*paths(staying)} - dropped):
                is_forceable = not difference(staying, method._replace(undoes_edits=True).taken_from(editor))
                flag = "--force-conflicts" if is_forceable else f"--adopt {editor.name}"
                problem = f"{editor.name} has added {some_of(names)} by hand, which stays"
                yield Note(NoteKind.WARNING, f"{problem}; put it in the app, or remove it with {flag}")


def clashing_edits(live: Manifest, wanted: Manifest) -> Iterator[Note]:
    """Name the fields that were added by hand, for when the server refuses the app's object beside them."""
    for editor in managers_of(live):
        if added := sorted(paths(lacking(edits_of(editor), wanted))):
            problem = f"{editor.name} has added {some_of(added)} by hand, which the server refuses beside the app's"
            yield Note(NoteKind.CONFLICT, problem)


def unasked_removals(live: Manifest, result: Manifest, method: Method) -> Iterator[Note]:
    """Object if taking an object over from `kubectl apply` would remove what that had set."""
    for manager in managers_of(live):
        is_unasked = manager.name in method.succeeds and manager.name not in method.adopted
        if is_unasked and lacking(manager.fields, shown(result)) != lacking(manager.fields, shown(live)):
            yield Note(NoteKind.CONFLICT, f"{manager.name} has set fields that the app does not, which would go")


def adoption_notes(item: Item) -> Iterator[Note]:
    """Say so when `apply` starts to manage an object that exists, or takes another manager's fields over."""
    manager, succeeded = item.method.manager, sorted(item.method.succeeds)
    if succeeded:
        yield Note(NoteKind.ADOPTS, f"this project takes over all that {some_of(succeeded)} set")
    if item.live and not fields_of(item.live, manager):
        if sharers := [name for name in other_deployers(item.result or item.live, manager) if name not in succeeded]:
            effect = "their fields stay, and --prune will not delete it"
            advice = f"if this project replaces that, add --adopt {sharers[0]}"
            yield Note(NoteKind.ADOPTS, f"it exists, and is shared with {some_of(sharers)}: {effect}; {advice}")
        elif not succeeded:
            yield Note(NoteKind.ADOPTS, "it exists, and is not of this project's making, so --prune will not delete it")


def _held(live: Manifest, manager: str) -> set[str]:
    return {path for one in managers_of(live) if one.name == manager for path in paths(one.fields)}
