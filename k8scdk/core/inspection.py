"""The parts of an app's answer that only some commands ask for. A plain synth does not import this."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs

from k8scdk.constructs.construct import Construct, made_at
from k8scdk.constructs.protocols import IConstruct
from k8scdk.core.api_object import ApiObject
from k8scdk.core.chart import Chart
from k8scdk.core.run import title_of
from k8scdk.data import FieldPath, Json, copied
from k8scdk.issues import Issue
from k8scdk.places import Place, is_ours, place_of
from k8scdk.schema.catalog import Schemas
from k8scdk.synth.layout import Entry
from k8scdk.synth.pipeline import Rendering
from k8scdk.values.capture import PLAIN, Fields
from k8scdk.values.lazy import Lazy


def _title(construct: Construct) -> str:
    return title_of(construct) if isinstance(construct, ApiObject) else construct.node.path


def objects(entries: Sequence[Entry]) -> list[Json]:
    """Describe each manifest and its origin."""
    return [{"manifest": manifest, "title": _title(one), "place": made_at(one)} for manifest, one in entries]


def findings(entries: Sequence[Entry], schemas: Schemas) -> list[Json]:
    """Validate the manifests together, so that the app's own CRDs serve its resources."""
    from k8scdk.validation.verdict import validate_all

    verdicts = validate_all([entry.manifest for entry in entries], schemas)
    return [
        {"issue": attrs.asdict(issue), "title": _title(entry.construct), "place": _origin(entry.construct, issue)}
        for entry, issues in zip(entries, verdicts, strict=True)
        for issue in issues
    ]


def _origin(construct: Construct, issue: Issue) -> Place:
    return made_at(construct)


def tree(root: IConstruct, entries: Sequence[Entry]) -> list[Json]:
    """Describe each construct, in preorder."""
    manifests = {entry.construct.node: entry.manifest for entry in entries}
    return [
        {
            "path": construct.node.path,
            "type": type(construct).__name__,
            "is_chart": isinstance(construct, Chart),
            "place": made_at(construct),
            "manifest": _heading(manifests.get(construct.node)),
            "dependencies": list(dict.fromkeys(target.node.path for target in construct.node.dependencies)),
        }
        for construct in root.node.find_all()[1:]
    ]


def _heading(manifest: Json) -> Json:
    return manifest and {key: manifest.get(key) for key in ("apiVersion", "kind", "metadata")}


def history(obj: ApiObject, rendering: Rendering) -> Json:
    """Describe an object after each stage, and the lines that its parts came from."""
    sites: list[tuple[FieldPath, Place]] = []
    draft = obj._k8scdk_draft()
    stages = [
        {"stage": "given", "value": _shown(draft.body, (), sites)},
        {"stage": "resolve", "value": _shown(rendering.resolved, (), [])},
    ]
    for patch, manifest in rendering.states():
        stage = {"stage": "patch", "patch": str(patch), "place": patch.place} if patch else {"stage": "coerce"}
        stages.append(stage | {"value": copied(manifest)})
    return {"title": title_of(obj), "place": made_at(obj), "stages": stages, "sites": sites}


def _shown(value: Any, path: FieldPath, sites: list[tuple[FieldPath, Place]]) -> Json:
    """Return captured data as JSON, with a description in place of each value that is not JSON yet."""
    if isinstance(value, Lazy):
        sites.append((path, place_of(value._site)))
        return "<Lazy>"
    if isinstance(value, Fields) and value.site and not is_ours(value.site[0]):
        sites.append((path, place_of(value.site)))
    if isinstance(value, dict):
        return {key: _shown(item, (*path, key), sites) for key, item in value.items()}
    if isinstance(value, list):
        return [_shown(item, (*path, index), sites) for index, item in enumerate(value)]
    return value if type(value) in PLAIN else f"<{type(value).__name__}>"
