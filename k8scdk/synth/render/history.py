"""One field's value after each stage, and the line that set it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from k8scdk.base.data import FieldPath, Json, copied, dig, same
from k8scdk.base.places import is_ours, place_of
from k8scdk.base.values.capture import PLAIN, StructValues
from k8scdk.base.values.lazy import NULL, Lazy, lazy_site
from k8scdk.base.writes import ABSENT, Write, regions, replay
from k8scdk.errors import Place
from k8scdk.kube.schema.model import Schema
from k8scdk.synth.render.coercion_rules import rules_for
from k8scdk.synth.render.packing import unpacked
from k8scdk.synth.render.patches import Patch
from k8scdk.synth.render.pipeline import Rendering


class Step(NamedTuple):
    """One stage or patch, with the writes that make the object from what the step before left."""

    stage: str
    place: Place | None
    writes: Sequence[Write]


class ObjectOrigins:
    """Which line set each field of one object. The patches are replayed once, however many fields are asked for."""

    def __init__(self, rendering: Rendering) -> None:
        self._rendering = rendering
        draft = rendering.draft
        schema = draft.kind.schema if draft.kind and draft.typed else None
        self._places: dict[FieldPath, Place] = {}
        # What a Lazy produced has lines of its own. The Lazy's line is noted last, and so stands for the whole value.
        resolved = _shown(unpacked(rendering.resolved), schema, (), self._places)
        given = resolved if rendering.resolved is draft.body else _shown(unpacked(draft.body), schema, (), self._places)
        self.stages = {"given": given, "resolve": resolved, "coerce": rendering.unpatched()}
        """The object after each stage that comes before the patches."""

    def given_at(self, path: FieldPath) -> Place:
        """Return where a field was first written, or else the nearest value that holds it."""
        draft, places = self._rendering.draft, self._places
        nearest = next((places[path[:end]] for end in range(len(path), 0, -1) if path[:end] in places), None)
        made_at = place_of(draft.site)
        return (nearest or (draft.locate(path) if draft.locate else made_at)).reached_from(made_at)

    def of(self, path: FieldPath) -> Place:
        """Return the line that last changed a field. For one that was never there, that which made its parent."""
        found = path
        while found and found not in self._last_patches and not self._was_given(found):
            found = found[:-1]
            if dig(self.stages["given"], *found) is not None:
                return self.given_at(path)
        return self._last_patches[found].place if found in self._last_patches else self.given_at(path)

    def _was_given(self, path: FieldPath) -> bool:
        return any(dig(manifest, *path, default=ABSENT) is not ABSENT for manifest in self.stages.values())

    @cached_property
    def _last_patches(self) -> dict[FieldPath, Patch]:
        """For each path at which a patch changed something, the last patch that did."""
        found: dict[FieldPath, Patch] = {}
        manifest = copied(self.stages["coerce"])
        for patch, writes, _ in self._rendering.applied:
            before = {path: copied(dig(manifest, *path, default=ABSENT)) for path in regions(writes)}
            manifest = replay(writes, manifest)
            for path, old in before.items():
                if changed := list(_changed_paths(old, dig(manifest, *path, default=ABSENT), path)):
                    found |= dict.fromkeys([path[:end] for end in range(len(path))] + changed, patch)
        return found


def steps(rendering: Rendering, path: FieldPath) -> Iterator[Step]:
    """Yield the object as given, then each stage and patch. The first step's place is where the field was written."""
    origins = ObjectOrigins(rendering)
    for stage, manifest in origins.stages.items():
        yield Step(stage, origins.given_at(path) if stage == "given" else None, [Write((), manifest)])
    for patch, writes, _ in rendering.applied:
        yield Step(str(patch), patch.place, writes)


def parts_of(value: Json) -> dict[Any, Json]:
    """Return a map's fields or a list's items, by key or index. Any other value has none."""
    return value if isinstance(value, dict) else dict(enumerate(value)) if isinstance(value, list) else {}


def _changed_paths(old: Json, new: Json, path: FieldPath) -> Iterator[FieldPath]:
    if not same(old, new):
        yield path
        old_parts, new_parts = parts_of(old), parts_of(new)
        for key in old_parts | new_parts:
            yield from _changed_paths(old_parts.get(key, ABSENT), new_parts.get(key, ABSENT), (*path, key))


def _shown(value: Any, schema: Schema | None, path: FieldPath, places: dict[FieldPath, Place]) -> Json:
    """Return captured data as JSON, describing each value that is not JSON yet, and note where its parts were made."""
    site = lazy_site(value) if isinstance(value, Lazy) else value.site if isinstance(value, StructValues) else None
    if site and not is_ours(site[0]):
        places[path] = place_of(site)
    if isinstance(value, dict):
        items = rules_for(schema).respelled(value).items()
        return {key: _shown(item, schema and schema.step(key), (*path, key), places) for key, item in items}
    if isinstance(value, list):
        return [_shown(item, schema and schema.items, (*path, index), places) for index, item in enumerate(value)]
    return value if type(value) in PLAIN else None if value is NULL else f"<{type(value).__name__}>"
