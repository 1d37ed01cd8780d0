"""The errors of overlays that matched nothing, or more than was meant."""

from __future__ import annotations

from k8scdk.errors import PatchError, some_of
from k8scdk.synth.constructs.node import Node
from k8scdk.synth.records import ChartRecord, enclosing_chart
from k8scdk.synth.render.patches import PatchGroup
from k8scdk.synth.run import Run

_MOST_SUGGESTIONS = 10
"""Each suggestion compares an overlay with every object, so only the first few errors get one."""


def report_overlays(run: Run, within: ChartRecord | None) -> None:
    """Fail for each overlay that matched nothing, and for each patch for one object that found several."""
    count = 0
    for scope, groups in run.app.overlays.items():
        unmatched = [group for group in groups if group not in run.matched and not group.optional]
        if unmatched and (within is None or _is_wholly_in(scope, within)):
            for group in unmatched:
                count += 1
                run.fail(PatchError(_why_unmatched(group, scope, run, brief=count > _MOST_SUGGESTIONS), group.place))
        for group in groups:
            if group.target.is_for_one_object and len(run.matched.get(group, ())) > 1:
                run.fail(PatchError(_why_ambiguous(run.matched[group]), group.place))


def _is_wholly_in(scope: Node, chart: ChartRecord) -> bool:
    return all(enclosing_chart(construct) is chart for construct in scope.find_all())


def _why_unmatched(group: PatchGroup, scope: Node, run: Run, *, brief: bool) -> str:
    where = scope.path or "the app"
    problem = f"the overlay for {group.target} matches nothing in {where}"
    conditions = f" for {group.target}" if group.target.has_conditions else ""
    of_action = f"{group.action}{conditions} matches nothing in {where}"
    if brief:
        return of_action if group.action else problem
    renderings = filter(None, ((run.renderings or {}).get(construct.node) for construct in scope.find_all()))
    seen = [rendering.seen_by(group) for rendering in renderings if not rendering.removed]
    matching = [obj for obj in seen if group.matches(obj)]
    if group.action and matching and (lack := group.action.lack(matching)):
        return f"{of_action}: it found {lack}"
    return f"{problem}; {group.target.near_misses(obj.manifest for obj in seen)}"


def _why_ambiguous(namespaces: set[str]) -> str:
    problem = f"this patch names no namespace, and its object is in each of these: {some_of(sorted(namespaces))}"
    return f"{problem}; give it metadata.namespace to patch one object, or a target to patch them all"
