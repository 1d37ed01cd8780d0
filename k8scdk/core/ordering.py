"""The order of charts, and of the objects in a chart. It is cdk8s's, in linear time.

A dependency between two constructs holds between all their objects. Those pairs are not listed: each side's objects
meet at a hub, a vertex that is no construct.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from k8scdk.constructs.graph import dependency_order
from k8scdk.constructs.node import Node
from k8scdk.constructs.protocols import IConstruct
from k8scdk.core.api_object import ApiObject, enclosing_chart

if TYPE_CHECKING:
    from k8scdk.core.chart import Chart


def _is_chart(construct: IConstruct) -> bool:
    return getattr(construct, "_k8scdk_chart", None) is construct


def _charts_for(construct: IConstruct) -> list[IConstruct]:
    """Return the chart that a construct is in. One outside every chart stands for the charts that it holds."""
    chart = enclosing_chart(construct)
    return [chart] if chart is not None else [inner for inner in construct.node.find_all() if _is_chart(inner)]


def _objects_under(node: Node) -> list[Node]:
    """Return the objects at or below a node, leaving out those of nested charts."""
    chart = enclosing_chart(node._host)
    return [one.node for one in node.find_all() if isinstance(one, ApiObject) and one._k8scdk_chart is chart]


def _is_within(inner: Node, outer: Node) -> bool:
    return inner is outer or inner.path.startswith(outer.path + "/")


class Ordering:
    """The dependencies among the constructs under one node, and all that follows from them."""

    def __init__(self, top: Node) -> None:
        self._nodes = [construct.node for construct in top.find_all()]
        self._targets: defaultdict[Node, list[Node]] = defaultdict(list)
        self.links_charts = False
        """Whether any chart depends on or holds another, in which case their files are numbered."""
        for node in self._nodes:
            if node._dependencies:
                self._targets[node] = [target.node for target in node.dependencies]
        self._link_charts()

    def _link_charts(self) -> None:
        for node in self._nodes:
            if node.scope is not None and _is_chart(node._host) and _is_chart(node.scope):
                self._targets[node.scope.node].append(node)
                self.links_charts = True
        pairs = [(node, target) for node in self._nodes for target in self._targets.get(node, ())]
        for source, target in pairs:
            for later in _charts_for(source._host):
                for earlier in _charts_for(target._host):
                    if later is not earlier:
                        self._targets[later.node].append(earlier.node)
                        self.links_charts = True

    def _edges(self) -> dict[object, list[object]]:
        inside = set(self._nodes)
        edges: dict[object, list[object]] = {}
        sources = []
        for node in self._nodes:
            if node in self._targets and (
                targets := [one for one in dict.fromkeys(self._targets[node]) if one in inside]
            ):
                edges[node] = list(targets)
                sources.append((node, targets))
        for source, targets in sources:
            if source._children or any(target._children for target in targets):
                self._spread(source, targets, edges)
        return edges

    def _spread(self, source: Node, targets: Sequence[Node], edges: dict[object, list[object]]) -> None:
        """Make each object under the source depend on each one under the targets, itself excepted."""
        dependants = _objects_under(source)
        if not dependants:
            return
        for target in targets:
            if ("under", target) not in edges:
                edges["under", target] = list(_objects_under(target))
        if any(_is_within(source, target) or _is_within(target, source) for target in targets):
            chart = enclosing_chart(source._host)
            for dependant in dependants:
                edges.setdefault(dependant, []).extend(_others(dependant, chart, targets, edges))
            return
        edges["before", source] = [("under", target) for target in targets]
        for dependant in dependants:
            edges.setdefault(dependant, []).append(("before", source))

    def constructs(self) -> list[IConstruct]:
        """Return every construct, dependencies first."""
        edges = self._edges() if self._targets else {}
        return [node._host for node in dependency_order(self._nodes, edges)]

    def charts(self) -> list[Chart]:
        """Return the charts, dependencies first."""
        constructs = self.constructs() if self.links_charts else (node._host for node in self._nodes)
        return [construct for construct in constructs if _is_chart(construct)]  # type: ignore[misc]


def _others(
    dependant: Node, chart: Chart | None, targets: Sequence[Node], edges: dict[object, list[object]]
) -> Iterator[object]:
    for target in targets:
        if _is_within(dependant, target) and enclosing_chart(target._host) is chart:
            yield from (one for one in edges["under", target] if one is not dependant)
        else:
            yield ("under", target)


def objects_in_order(chart: Chart) -> list[ApiObject]:
    """Return a chart's own objects, dependencies first."""
    constructs = Ordering(chart.node).constructs()
    return [one for one in constructs if isinstance(one, ApiObject) and one._k8scdk_chart is chart]
