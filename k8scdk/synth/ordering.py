"""The order of charts, and of the objects in a chart. It is cdk8s's, in linear time.

A dependency between two constructs holds between all their objects. Listing every pair would be quadratic, so each
side gets one extra vertex in the graph, a hub, that stands for all its objects.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from k8scdk.synth.constructs.graph import dependency_order
from k8scdk.synth.constructs.node import Node, has_children, host_of
from k8scdk.synth.constructs.protocols import IConstruct
from k8scdk.synth.records import ChartRecord, ObjectRecord, enclosing_chart, record_of


def _is_chart(construct: IConstruct) -> bool:
    return isinstance(record_of(construct), ChartRecord)


def _charts_for(construct: IConstruct) -> list[IConstruct]:
    """Return the chart that a construct is in. One outside every chart stands for the charts that it holds."""
    chart = enclosing_chart(construct)
    return [chart.construct] if chart else [inner for inner in construct.node.find_all() if _is_chart(inner)]


def _objects_of(chart: ChartRecord | None, constructs: Iterable[IConstruct]) -> list[ObjectRecord]:
    return [one for one in map(record_of, constructs) if isinstance(one, ObjectRecord) and one.chart is chart]


def _objects_under(node: Node) -> list[Node]:
    """Return the objects at or below a node, leaving out those of nested charts."""
    return [one.construct.node for one in _objects_of(enclosing_chart(host_of(node)), node.find_all())]


def _is_within(inner: Node, outer: Node) -> bool:
    return inner is outer or inner.path.startswith(outer.path + "/")


class Ordering:
    """The dependencies among the constructs under one node, and all that follows from them."""

    def __init__(self, top: Node) -> None:
        constructs = top.find_all()
        self._nodes = [construct.node for construct in constructs]
        self._charts = [record for record in map(record_of, constructs) if isinstance(record, ChartRecord)]
        self._targets: defaultdict[Node, list[Node]] = defaultdict(list)
        self.links_charts = False
        """Whether any chart depends on or holds another, in which case their files are numbered."""
        for node in self._nodes:
            if dependencies := node.dependencies:
                self._targets[node] = [target.node for target in dependencies]
        self._link_charts()

    def _link_charts(self) -> None:
        for node in (chart.construct.node for chart in self._charts):
            if node.scope is not None and _is_chart(node.scope):
                self._targets[node.scope.node].append(node)
                self.links_charts = True
        pairs = [(node, target) for node in self._nodes for target in self._targets.get(node, ())]
        for source, target in pairs:
            for later in _charts_for(host_of(source)):
                for earlier in _charts_for(host_of(target)):
                    if later is not earlier:
                        self._targets[later.node].append(earlier.node)
                        self.links_charts = True

    def constructs(self) -> list[IConstruct]:
        """Return every construct, dependencies first."""
        edges = _Edges(self._nodes, self._targets) if self._targets else {}
        return [host_of(node) for node in dependency_order(self._nodes, edges)]

    def charts(self) -> list[ChartRecord]:
        """Return the charts, dependencies first."""
        if not self.links_charts:
            return self._charts
        return [record for record in map(record_of, self.constructs()) if isinstance(record, ChartRecord)]


class _Edges(dict[object, list[object]]):
    """What each vertex must come after: the declared targets among some nodes, then the hubs that follow from them."""

    def __init__(self, nodes: Sequence[Node], declared: Mapping[Node, Sequence[Node]]) -> None:
        inside = set(nodes)
        self._objects_under = cache(_objects_under)
        sources = [
            (node, [one for one in dict.fromkeys(declared[node]) if one in inside])
            for node in nodes
            if node in declared
        ]
        super().__init__((node, list(targets)) for node, targets in sources)
        for source, targets in sources:
            if has_children(source) or any(has_children(target) for target in targets):
                self._spread(source, targets)

    def _spread(self, source: Node, targets: Sequence[Node]) -> None:
        """Make each object under the source depend on each one under the targets, itself excepted."""
        overlap = any(_is_within(source, target) or _is_within(target, source) for target in targets)
        for dependant in self._objects_under(source):
            if not overlap and ("before", source) not in self:
                self["before", source] = [self._hub(target) for target in targets]
            after = self._without(dependant, targets) if overlap else [("before", source)]
            self.setdefault(dependant, []).extend(after)

    def _hub(self, target: Node) -> object:
        """Return the hub of a target's objects. It is made only when used, since it marks them as depended on."""
        if ("under", target) not in self:
            self["under", target] = list(self._objects_under(target))
        return "under", target

    def _without(self, dependant: Node, targets: Sequence[Node]) -> Iterator[object]:
        for target in targets:
            if _is_within(dependant, target) and enclosing_chart(host_of(target)) is enclosing_chart(
                host_of(dependant)
            ):
                yield from (one for one in self._objects_under(target) if one is not dependant)
            else:
                yield self._hub(target)


def objects_in_order(chart: ChartRecord) -> list[ObjectRecord]:
    """Return a chart's own objects, dependencies first."""
    return _objects_of(chart, Ordering(chart.construct.node).constructs())
