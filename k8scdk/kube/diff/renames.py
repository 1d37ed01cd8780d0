"""Telling that a removed object and an added one are one object under two names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.kube.diff.changes import Note, NoteKind, ObjectChange
from k8scdk.kube.schema.read.crd import is_crd
from k8scdk.kube.validation.defaults import with_defaults

_LEAST_SHARED = 0.7
"""The share of the added object's values that the removed one must have too. A live one has more."""

_MOST_CANDIDATES = 20
"""A value that more removed objects have does not help to find one among them, and would take quadratic time."""

_LABELS = frozenset(("labels", "matchLabels", "selector"))
_REFERENCES = frozenset(
    ("name", "namespace", "serviceName", "claimName", "secretName", "serviceAccountName", "serviceAccount")
)
"""Renaming a construct changes these too, since generated names and labels come from its path."""

_Traits = frozenset[tuple[str, Hashable]]


def with_renames(changes: Sequence[ObjectChange]) -> list[ObjectChange]:
    """Return the changes, with a note on both halves of each that looks like a rename."""
    by_kind: defaultdict[tuple[str, str], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for index, change in enumerate(changes):
        if change.action != "changed" and dig(change.manifest, "metadata", "name") and not is_crd(change.manifest):
            by_kind[object_id(change.manifest)[:2]][change.action == "added"].append(index)
    result = list(changes)
    for removed, added in by_kind.values():
        if removed and added:
            sides = ({index: changes[index].manifest for index in side} for side in (removed, added))
            for was, now in _matches(*sides):
                old, new = object_id(changes[was].manifest), object_id(changes[now].manifest)
                result[was] = result[was].with_notes([Note(NoteKind.RENAME, f"looks renamed to {new.full_name}")])
                result[now] = result[now].with_notes([Note(NoteKind.RENAME, _advice(old, new))])
    return result


def _advice(old: ObjectId, new: ObjectId) -> str:
    pins = {"name": (old.name, new.name), "namespace": (old.namespace, new.namespace)}
    edits = [
        f"set metadata.{key} to {was!r}" if was else f"remove metadata.{key}"
        for key, (was, now) in pins.items()
        if was != now
    ]
    problem = f"looks like {old.full_name} renamed, but Kubernetes will make a new object"
    return f"{problem}; to keep the old one, {' and '.join(edits)}"


def _matches(removed: dict[int, Manifest], added: dict[int, Manifest]) -> Iterator[tuple[int, int]]:
    """Pair objects that keep their name in another namespace, then equal ones, then similar ones."""
    old, new = ({index: _traits(one) for index, one in side.items()} for side in (removed, added))
    names = {index: object_id(one).name for index, one in (removed | added).items()}
    for key_of in (names.get, (old | new).get):
        waiting: defaultdict[Hashable, list[int]] = defaultdict(list)
        for index in reversed(old):
            waiting[key_of(index)].append(index)
        for index in list(new):
            if twins := waiting[key_of(index)]:
                yield twins[-1], index
                del old[twins.pop()], new[index]
    yield from _similar(old, new)


def _similar(old: dict[int, _Traits], new: dict[int, _Traits]) -> Iterator[tuple[int, int]]:
    holders: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, traits in old.items():
        for trait in traits:
            holders[trait].append(index)
    scored = []
    for index, traits in new.items():
        rare = (holders[trait] for trait in traits if len(holders[trait]) <= _MOST_CANDIDATES)
        for other in {other for group in rare for other in group}:
            share = len(traits & old[other]) / len(traits)
            if share >= _LEAST_SHARED and _images(traits) == _images(old[other]):
                scored.append((-share, other, index))
    paired: set[int] = set()
    for _, was, now in sorted(scored):
        if paired.isdisjoint((was, now)):
            paired |= {was, now}
            yield was, now


def _images(traits: _Traits) -> set[Hashable]:
    """Workloads that run different programs are different, however much else they share."""
    return {trait for trait in traits if trait[0].endswith(".image")}


def _traits(manifest: Manifest) -> _Traits:
    """Return the paths and values that a rename leaves alone. Defaults make a live object and a written one alike."""
    stored = with_defaults(manifest)
    body = {key: value for key, value in stored.items() if key not in ("apiVersion", "kind", "metadata", "status")}
    return frozenset(_leaves(body, "", ""))


def _leaves(value: Json, path: str, key: str) -> Iterator[tuple[str, Hashable]]:
    if isinstance(value, dict):
        for name, item in value.items():
            if name not in _LABELS:
                yield from _leaves(item, f"{path}.{name}", name)
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item, path, key)
    elif key == "image":
        yield path, str(value).partition("@")[0].rpartition("/")[2].partition(":")[0]
    elif key not in _REFERENCES:
        yield path, value
