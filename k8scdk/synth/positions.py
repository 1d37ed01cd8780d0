"""Where each object stands among the app's dependencies. `apply` and Argo CD's sync waves both go by this."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.constructs.node import Node
from k8scdk.synth.ordering import Ordering, objects_in_order
from k8scdk.synth.render.patched import Level


class Position(NamedTuple):
    """An object's place in the app's tree and among its dependencies."""

    path: str
    needs: tuple[str, ...]
    """The paths of the constructs that it depends on, itself or through a construct above it."""
    depth: int
    """The length of the longest chain of objects that it depends on."""


def positions_of(objects: Iterable[Construct]) -> list[Position]:
    """Return the position of each of an app's objects, which are given in the order written."""
    positions = []
    # What depends on a construct is one deeper than its deepest object. Dependencies come first in the list.
    after: dict[Node, int] = {}
    settled: dict[Node, int] = {}

    def least_depth(node: Node) -> int:
        if node in settled:
            return settled[node]
        targets = [target.node for target in node.dependencies]
        depth = max((after.get(target, 0) for target in targets), default=0)
        # A target inside the node may be yet to come.
        if not any(target.path.startswith(f"{node.path}/") for target in targets):
            settled[node] = depth
        return depth

    for construct in objects:
        nodes = [scope.node for scope in construct.node.scopes]
        depth = max(map(least_depth, nodes))
        after |= {node: max(after.get(node, 0), depth + 1) for node in nodes}
        # A construct may depend on its own child, which then does not wait for itself or for a later sibling.
        targets = (target.node for node in nodes for target in node.dependencies)
        needs = dict.fromkeys(target.path for target in targets if target in after and target not in nodes)
        positions.append(Position(construct.node.path, tuple(needs), depth))
    return positions


def levels_in(app: Node) -> dict[Node, Level]:
    """Return the level of every object, without rendering any."""
    objects = [record.construct for chart in Ordering(app).charts() for record in objects_in_order(chart)]
    positions = positions_of(objects)
    needed = {path for position in positions for path in position.needs}
    return {
        construct.node: Level(position.depth, any(scope.node.path in needed for scope in construct.node.scopes))
        for construct, position in zip(objects, positions, strict=True)
    }
