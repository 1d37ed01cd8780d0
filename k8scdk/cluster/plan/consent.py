"""What a plan may do only if the user has said so by a flag. `--yes` allows none of this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from k8scdk.base.data import Manifest
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.cluster.ownership.inventory import Inventory
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.plan.pruning import Leftovers
from k8scdk.cluster.plan.steps import Options
from k8scdk.errors import some_of
from k8scdk.kube.diff.changes import NoteKind, ObjectChange

_CONFLICT_ADVICE = (
    "leave them out of the app, or add --force-conflicts to overwrite them, "
    "or --adopt MANAGER if this project replaces that manager, as after a rename"
)


def objections(
    changes: Sequence[ObjectChange], items: Sequence[Item], leftovers: Leftovers, options: Options
) -> Iterator[str]:
    """Yield each reason not to go on, with what would remove it."""
    rules = [
        (NoteKind.REFUSED, False, "the plan holds a refusal", "fix that first"),
        (NoteKind.CONFLICT, options.force_conflicts, "another field manager has set some fields", _CONFLICT_ADVICE),
        (NoteKind.DATA, options.delete_data, "the plan deletes data", "add --delete-data if that is meant"),
    ]
    for kind, is_allowed, problem, advice in rules:
        if not is_allowed and (found := [change.manifest for change in changes if change.has(kind)]):
            yield f"{problem}: {short_titles(found)}; {advice}"
    if options.prune and leftovers.deletable and not (options.allow_empty or _contents(item.key for item in items)):
        problem = f"the app has {'only Namespaces' if items else 'no objects'}, and --prune would delete all else"
        yield f"{problem} that it ever applied; add --allow-empty if that is meant"


def namesakes(inventory: Inventory, origin: str, items: Sequence[Item]) -> Iterator[str]:
    """Object if the inventory was written from somewhere else, and the app has at most half of its objects.

    Format 1 does not say where it was written from. It is doubted only if the app has none of its objects.
    """
    keys = {item.key for item in items}
    for copy in inventory.copies.values():
        recorded = [entry.key for entry in copy.entries if inventory.is_this_runs(entry)]
        telling = _contents(recorded) or set(recorded)
        shared = len(telling & keys)
        if copy.origin:
            is_doubted = copy.origin != origin and 2 * shared <= len(telling)
            source = f"from {copy.origin}, not from {origin}"
        else:
            is_doubted = bool(keys) and not shared
            source = "from a place that was not recorded"
        if telling and is_doubted:
            problem = f"{inventory.owner} was applied {source}"
            overlap = f"this app has {shared} of its {len(telling)} objects"
            advice = "if that is another project, change `name` in k8scdk.yaml; if it is this one, add --same-project"
            yield f"{problem}, and {overlap}; {advice}"


def _contents(keys: Iterable[ObjectId]) -> set[ObjectId]:
    return {key for key in keys if key[:2] != ("", "Namespace")}


def short_titles(manifests: Iterable[Manifest]) -> str:
    """List the first few of some objects, without their versions."""
    return some_of(f"{key.kind} {key.full_name}" for key in map(object_id, manifests))
