"""What a value or a switch would break between a chart's objects."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from k8scdk.base.data import FieldPath, Json, Manifest, copied, dig, format_path
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.checks.references.ties import Tie, ties_among
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.synth.helm.objects import ChartObject, overlap
from k8scdk.synth.helm.values import Value


def broken_by(
    value: Value, ties: Mapping[Tie, set[int]], objects: Sequence[ChartObject], schemas: Schemas
) -> Iterator[K8sCdkError]:
    """Try another value in all of a value's fields, and yield an error if something no longer finds its target."""
    fed = [[path for path, other in obj.fields.items() if other is value] for obj in objects]
    if not any(fed):
        return
    after = ties_among([_changed(obj.manifest, paths) for obj, paths in zip(objects, fed, strict=True)], schemas)
    for tie, targets in ties.items():
        is_fed = any(overlap(path, field) for path in (tie.path, *tie.parts) for field in fed[tie.source])
        # To name something outside the chart, such as a Secret that exists, is what such a value is for.
        if is_fed and not tie.is_selector:
            continue
        if lost := targets - after.get(tie, set()):
            problem = f"would no longer {'select' if tie.is_selector else 'find'} {objects[min(lost)].label}"
            advice = "give both ends to this value" + ", or only a label that nothing selects" * tie.is_selector
            text = f"{format_path(tie.path)}: if the value {value.name!r} is set, this {problem}; {advice}"
            yield objects[tie.source].error(text, value.place)


def _changed(manifest: Manifest, paths: Sequence[FieldPath]) -> Manifest:
    manifest = copied(manifest) if paths else manifest
    for *parents, key in paths:
        holder: Json = manifest
        for step in parents:
            if dig(holder, step) is None:
                holder[step] = {}
            holder = holder[step]
        holder[key] = _another(dig(holder, key), is_labels=key in ("labels", "matchLabels", "selector"))
    return manifest


def _another(value: Json, *, is_labels: bool = False) -> Json:
    if is_labels and not value:
        return {"other": "other"}
    if isinstance(value, dict):
        return {key: _another(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_another(item) for item in value]
    return value + 1 if type(value) is int else f"{value or ''}other" if isinstance(value, str | None) else value


def left_dangling(
    switches: Mapping[str, Place], ties: Mapping[Tie, set[int]], objects: Sequence[ChartObject]
) -> Iterator[K8sCdkError]:
    """Yield an error for each reference whose targets can all be turned off by some switches while it stays."""
    for tie, targets in ties.items():
        source = objects[tie.source]
        # A policy or a monitor that selects nothing does no harm.
        if tie.is_optional or (tie.is_selector and source.manifest.get("kind") != "Service"):
            continue
        cuts = [
            [name for name in objects[target].switches if name in switches and name not in source.switches]
            for target in sorted(targets)
        ]
        if all(cuts):
            name = cuts[0][0]
            yield source.error(
                f"{format_path(tie.path)}: this refers to {objects[min(targets)].label}, which the switch {name!r}"
                " takes away; put both under that switch, or pass allow_dangling=True if users bring their own",
                switches[name],
            )
