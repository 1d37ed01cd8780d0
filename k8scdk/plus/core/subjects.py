"""Who a role can be bound to, as pods and bindings both need to know."""

from __future__ import annotations

from typing import Protocol, runtime_checkable

from k8scdk import IConstruct
from k8scdk.plus.core.props import Props
from k8scdk.plus.core.protocols import IResource, described


class SubjectConfiguration(Props):
    """One subject of a binding.

    Args:
        kind: `ServiceAccount`, `User` or `Group`.
        name: Its name.
        api_group: The group of its kind. By default, the server fills it in.
        namespace: A service account's namespace. By default, that of the RoleBinding.
    """

    kind: str
    name: str
    api_group: str | None = None
    namespace: str | None = None


@described("a ServiceAccount, a User, a Group or a workload")
@runtime_checkable
class ISubject(IConstruct, Protocol):
    """Someone to whom a role can be bound."""

    def to_subject_configuration(self) -> SubjectConfiguration:
        """Return the entry for a binding's subjects."""


@described("a ServiceAccount", kinds=["ServiceAccount"])
@runtime_checkable
class IServiceAccount(IResource, ISubject, Protocol):
    """A ServiceAccount."""
