"""The building block of an app."""

from __future__ import annotations

from typing import Any, Self

from k8scdk.base.places import place_of
from k8scdk.base.values.reprs import noted
from k8scdk.errors import Place
from k8scdk.synth.constructs.node import Node, site_of
from k8scdk.synth.constructs.protocols import IConstruct, IMixin


class Construct:
    """A named group of other constructs. Subclass it to make a reusable part.

    Args:
        scope: The construct that holds this one.
        id: Its name there, which must differ from its siblings'. Generated names are made from the ids.
    """

    node: Node

    def __init__(self, scope: Construct, id: str) -> None:
        self.node = Node(self, scope, id)

    @classmethod
    def is_construct(cls, x: Any) -> bool:
        """Tell whether `x` is a construct.

        Args:
            x: Any value.
        """
        return isinstance(x, Construct)

    def with_(self, *mixins: IMixin) -> Self:
        """Apply mixins to this construct and all below it.

        Args:
            *mixins: Objects with `supports` and `apply_to` methods, applied in this order.
        """
        self.node.with_(*mixins)
        return self

    def to_string(self) -> str:
        """Return the path."""
        return self.node.path or "<root>"

    def __repr__(self) -> str:
        where = (self.node.path or "at the root") if hasattr(self, "node") else "object"
        return noted(f"<{type(self).__name__} {where}>", "write the attribute that you mean, such as its .name")


class RootConstruct(Construct):
    """The top of a tree that is not an app.

    Args:
        id: The first part of every path in the tree. By default, none.
    """

    def __init__(self, id: str | None = None) -> None:
        self.node = Node(self, None, id or "")


def made_at(construct: IConstruct) -> Place:
    """Return where the user made a construct."""
    return place_of(site_of(construct.node))
