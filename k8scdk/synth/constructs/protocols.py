"""What the tree asks of users' objects. All are structural: no base class or decorator is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, runtime_checkable

if TYPE_CHECKING:
    from k8scdk.synth.constructs.node import Node


class IDependable(Protocol):
    """A construct, a `DependencyGroup`, or an object passed to `Dependable.implement`."""


@runtime_checkable
class IConstruct(IDependable, Protocol):
    """Anything with a place in the tree."""

    @property
    def node(self) -> Node:
        """The construct's place in the tree."""

    def with_(self, *mixins: IMixin) -> IConstruct:
        """Apply mixins to this construct and all below it.

        Args:
            *mixins: The mixins, in the order in which to apply them.
        """


@runtime_checkable
class IMixin(Protocol):
    """A change to apply to every construct that it supports."""

    def supports(self, construct: IConstruct) -> bool:
        """Tell whether the mixin is for a construct.

        Args:
            construct: A construct at or below the one that was given the mixin.
        """

    def apply_to(self, construct: IConstruct) -> None:
        """Change a construct that the mixin supports.

        Args:
            construct: A construct at or below the one that was given the mixin.
        """


@runtime_checkable
class IValidation(Protocol):
    """A check that runs before synth. It returns one message for each fault."""

    def validate(self) -> list[str]:
        """Return a message for each fault, or an empty list."""
