"""The dependencies that a file for each object cannot keep, since kubectl reads files in the order of their names."""

from __future__ import annotations

from functools import cache

from k8scdk.base.issues import Code, Issue
from k8scdk.errors import warn
from k8scdk.kube.checks.ignores import silencers
from k8scdk.kube.checks.report import Finding
from k8scdk.synth.app_project import project_of
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.constructs.node import Node
from k8scdk.synth.output.layout import FILE_PER_OBJECT, reading_order
from k8scdk.synth.records import title_of
from k8scdk.synth.synthesis import Output, Synthesis


def lost_dependencies(synthesis: Synthesis, output: Output) -> list[tuple[Construct, Finding]]:
    """Return a finding for each construct whose objects are read before some that it depends on."""
    if output.layout not in FILE_PER_OBJECT:
        return []
    dependants = [one.node for one in synthesis.app.node.find_all() if one.node.dependencies]
    if not dependants:
        return []
    written = synthesis.documents()
    order = reading_order(synthesis.charts, output.layout, output.extension, numbered=synthesis.numbered)
    documents = [written[index] for index in order]
    positions = {document.construct.node: position for position, document in enumerate(documents)}

    @cache
    def span(node: Node) -> tuple[int, int]:
        """Return the positions of the first and last object at or below a node."""
        inside = [positions[one.node] for one in node.find_all() if one.node in positions]
        return min(inside, default=len(documents)), max(inside, default=-1)

    ignores, found = project_of(synthesis.app.node).ignores, []
    for node in dependants:
        apart = [target.node for target in node.dependencies if not _overlap(node, target.node)]
        first, last = span(node)[0], max((span(target)[1] for target in apart), default=-1)
        if first < last:
            early, late = documents[first], documents[last]
            problem = (
                f"depends on {late.construct.node.path}, but its own file sorts earlier, so kubectl applies it first"
            )
            hint = "use YamlOutputType.FILE_PER_CHART, or keep this with `ignore: [{code: order}]` in k8scdk.yaml"
            issue = Issue((), Code.ORDER, problem, hint, "warning")
            ignored_by = silencers(ignores, issue, early.identity, early.construct.node.path)
            finding = Finding(issue, title_of(early.construct), made_at(early.construct), ignored_by)
            found.append((early.construct, finding))
    return found


def _overlap(one: Node, other: Node) -> bool:
    return any(scope.node is outer for inner, outer in ((one, other), (other, one)) for scope in inner.scopes)


def warn_of_lost_dependencies(synthesis: Synthesis, output: Output) -> None:
    """Give one warning for them all, as a synth without the checks does."""
    lost = [finding for _, finding in lost_dependencies(synthesis, output) if not finding.ignored_by]
    if lost:
        others = f"\n  `k8scdk validate` lists {len(lost) - 1} more like it" if lost[1:] else ""
        warn(f"{lost[0].title}\n  {lost[0].issue}{others}", lost[0].place)
