"""Things that can be depended on."""

from __future__ import annotations

from typing import Any

from k8scdk.base.places import caller
from k8scdk.errors import K8sCdkError
from k8scdk.synth.constructs.protocols import IConstruct, IDependable

_TRAIT = "_k8scdk_dependable"


class Dependable:
    """Says which constructs a dependency on some object stands for."""

    @property
    def dependency_roots(self) -> list[IConstruct]:
        """The constructs. A dependency covers everything below them too."""
        raise NotImplementedError

    @classmethod
    def implement(cls, instance: IDependable, trait: Dependable) -> None:
        """Let any object be depended on.

        Args:
            instance: The object that is depended on.
            trait: What gives the constructs that it stands for.
        """
        setattr(instance, _TRAIT, trait)

    @classmethod
    def of(cls, instance: IDependable) -> Dependable:
        """Return an object's trait.

        Args:
            instance: The object that is depended on.
        """
        trait: Dependable | None = getattr(instance, _TRAIT, None)
        return trait or _Members([instance])

    @classmethod
    def get(cls, instance: IDependable) -> Dependable:
        """The same as `of`.

        Args:
            instance: The object that is depended on.
        """
        return cls.of(instance)


class _Members(Dependable):
    def __init__(self, members: list[IDependable]) -> None:
        self.members = members
        check_dependable(members)

    @property
    def dependency_roots(self) -> list[IConstruct]:
        return roots_of(self.members)


class DependencyGroup:
    """Several dependencies as one. Members that are added later count too.

    Args:
        *deps: The first members: constructs or other groups.
    """

    def __init__(self, *deps: IDependable) -> None:
        self.__members = list(deps)
        Dependable.implement(self, _Members(self.__members))

    def add(self, *scopes: IDependable) -> None:
        """Add members.

        Args:
            *scopes: Constructs or other groups.
        """
        check_dependable(scopes)
        self.__members += scopes


def check_dependable(candidates: Any) -> None:
    """Refuse what is neither a construct nor stands for some."""
    for candidate in candidates:
        if not hasattr(candidate, "node") and not hasattr(candidate, _TRAIT):
            hint = "unpack it with *" if isinstance(candidate, list | tuple) else "pass a construct or DependencyGroup"
            raise K8sCdkError(f"cannot depend on a {type(candidate).__name__}; {hint}", caller())


def roots_of(dependencies: Any) -> list[IConstruct]:
    """Return the constructs that some dependencies stand for."""
    roots: list[IConstruct] = []
    for dependency in dependencies:
        trait = getattr(dependency, _TRAIT, None)
        try:
            roots += [dependency] if trait is None else trait.dependency_roots
        except RecursionError:
            raise K8sCdkError("a DependencyGroup contains itself; remove it from its own members", caller()) from None
    return roots
