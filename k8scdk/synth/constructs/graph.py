"""Ordering by dependency, as cdk8s does it: what nothing depends on keeps its place, and pulls the rest before it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from k8scdk.base.places import place_of
from k8scdk.errors import K8sCdkError
from k8scdk.synth.constructs.node import Node, numbers_first, site_of
from k8scdk.synth.constructs.protocols import IConstruct

V = TypeVar("V")


class _Cycle(Exception):
    pass


def _postorder(starts: Iterable[V], after: Callable[[V], Iterable[V] | None]) -> list[V]:
    """Return what the starts lead to, each vertex after its targets. A chain may be longer than Python's stack."""
    done: dict[V, None] = {}
    for start in starts:
        if start in done:
            continue
        targets = after(start)
        if not targets:
            done[start] = None
            continue
        route = {start: iter(targets)}
        stack = [start]
        while stack:
            for target in route[stack[-1]]:
                if target in route:
                    raise _Cycle([*stack[stack.index(target) :], target])
                if target not in done:
                    route[target] = iter(after(target) or ())
                    stack.append(target)
                    break
            else:
                del route[stack[-1]]
                done[stack.pop()] = None
    return list(done)


def _cycle_error(route: Iterable[object]) -> K8sCdkError:
    nodes = [vertex for vertex in route if isinstance(vertex, Node)]
    if len(nodes) == 1 or nodes[0] is not nodes[-1]:
        nodes.append(nodes[0])
    paths = [node.path or "the app" for node in nodes]
    if len(paths) > 20:
        paths[10:-5] = [f"({len(paths) - 15} more)"]
    message = f"dependency cycle: {' => '.join(paths)}; remove one of these dependencies"
    return K8sCdkError(message, place_of(site_of(nodes[0])))


def dependency_order(nodes: Sequence[Node], edges: Mapping[object, Sequence[object]]) -> list[Node]:
    """Order nodes, given in preorder. Vertices of `edges` that are not nodes only bundle other edges."""
    if any(node.path.isdigit() for node in nodes):
        nodes = sorted(nodes, key=lambda node: numbers_first(node.path))
    needed = {target for targets in edges.values() for target in targets}
    # Only a cycle leaves a vertex unreached from the free ones, so the second part of the list just finds it.
    starts: list[object] = [*(node for node in nodes if node not in needed), *edges]
    try:
        return [vertex for vertex in _postorder(starts, edges.get) if isinstance(vertex, Node)]
    except _Cycle as cycle:
        raise _cycle_error(cycle.args[0]) from None


class DependencyVertex:
    """A construct in a `DependencyGraph`.

    Args:
        value: The construct. By default none, as for a graph's root.
    """

    def __init__(self, value: IConstruct | None = None) -> None:
        self._value = value
        self._outbound: dict[DependencyVertex, None] = {}
        self._inbound: dict[DependencyVertex, None] = {}

    @property
    def value(self) -> IConstruct | None:
        """The construct. The graph's root has none."""
        return self._value

    @property
    def outbound(self) -> list[DependencyVertex]:
        """What this one depends on."""
        return list(self._outbound)

    @property
    def inbound(self) -> list[DependencyVertex]:
        """What depends on this one."""
        return list(self._inbound)

    def add_child(self, dep: DependencyVertex) -> None:
        """Depend on another vertex, unless that would close a cycle.

        Args:
            dep: The vertex that must come first.
        """
        _ordered(self, lambda vertex: [dep] if vertex is self else vertex._outbound)
        self._link(dep)

    def _link(self, dep: DependencyVertex) -> None:
        self._outbound[dep] = None
        dep._inbound[self] = None

    def topology(self) -> list[IConstruct]:
        """Return the constructs that this one leads to, dependencies first."""
        return _ordered(self, lambda vertex: vertex._outbound)


def _ordered(
    start: DependencyVertex, after: Callable[[DependencyVertex], Iterable[DependencyVertex]]
) -> list[IConstruct]:
    try:
        return [vertex.value for vertex in _postorder([start], after) if vertex.value is not None]
    except _Cycle as cycle:
        nodes = [vertex.value.node for vertex in cycle.args[0] if vertex.value is not None]
        raise (_cycle_error(nodes) if nodes else K8sCdkError("dependency cycle; remove an edge")) from None


class DependencyGraph:
    """The dependencies that were declared among the constructs under one node.

    Args:
        node: The top of the part of the tree to look at.
    """

    def __init__(self, node: Node) -> None:
        vertices = {construct.node: DependencyVertex(construct) for construct in node.find_all()}
        edges: dict[object, Sequence[object]] = {}
        for source, vertex in vertices.items():
            edges[source] = targets = [target.node for target in source.dependencies if target.node in vertices]
            for target in targets:
                vertex._link(vertices[target])
        self._root = DependencyVertex()
        for ordered in dependency_order(list(vertices), edges):
            if not vertices[ordered]._inbound:
                self._root._link(vertices[ordered])

    @property
    def root(self) -> DependencyVertex:
        """A vertex that leads to all others."""
        return self._root

    def topology(self) -> list[IConstruct]:
        """Return every construct, dependencies first."""
        return self._root.topology()
