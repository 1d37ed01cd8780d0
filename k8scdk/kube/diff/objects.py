"""Pairing the objects of two sets, and working out what each pair's change is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

import attrs

from k8scdk.base.data import Manifest, same
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.base.masking import masked, masked_alike
from k8scdk.errors import Place
from k8scdk.kube.diff.changes import ObjectChange
from k8scdk.kube.diff.effects import effects_of
from k8scdk.kube.diff.fields import field_changes
from k8scdk.kube.diff.renames import with_renames
from k8scdk.kube.diff.secret_data import aligned
from k8scdk.kube.schema.catalog import Schemas


def pair_up(old: Iterable[Manifest], new: Iterable[tuple[Manifest, Place | None]]) -> list[ObjectChange]:
    """Match objects by identity: in the order of `new`, and then the removed ones. Equal pairs are included."""
    old, new = list(old), list(new)
    before = dict(zip(_keys(old), old, strict=True))
    keys = _keys(manifest for manifest, _ in new)
    pairs = [ObjectChange(before.pop(key, None), *one) for key, one in zip(keys, new, strict=True)]
    return pairs + [ObjectChange(manifest, None) for manifest in before.values()]


def _keys(manifests: Iterable[Manifest]) -> Iterator[tuple[ObjectId, int]]:
    """Objects with one identity, such as Jobs with one `generateName`, pair up in their order."""
    seen: Counter[ObjectId] = Counter()
    for key in map(object_id, manifests):
        seen[key] += 1
        yield key, seen[key]


def explain(pairs: Iterable[ObjectChange], schemas: Schemas) -> list[ObjectChange]:
    """Give each pair its changed fields and the notes on its effects. Leave out those that have neither."""
    changes = []
    for pair in pairs:
        change = pair
        if pair.old is not None and pair.new is not None and not same(pair.old, pair.new):
            kind = schemas.kind_of(pair.new)
            rules = schemas.merge_rules(str(pair.new.get("apiVersion")), str(pair.new.get("kind")), kind)
            old, new = map(masked, aligned(pair.old, pair.new))
            change = attrs.evolve(pair, fields=tuple(field_changes(masked_alike(old, new), new, rules)))
        change = change.with_notes(effects_of(change, schemas))
        if change.action != "changed" or change.fields or change.notes:
            changes.append(change)
    return with_renames(changes)
