"""The methods that Roles and ClusterRoles share, one for each usual set of verbs."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.resource import Resource

T = TypeVar("T")

READ = ("get", "list", "watch")
READ_WRITE = (*READ, "create", "update", "patch", "delete", "deletecollection")


@checked
class Grants(Resource, Generic[T]):
    """A role, whose rules name things of the type `T`."""

    @abstractmethod
    def allow(self, verbs: Sequence[str], *resources: T, resource_names: Sequence[str] | None = None) -> None:
        """Add a rule."""

    def allow_create(self, *resources: T, resource_names: Sequence[str] | None = None) -> None:
        """Allow creating.

        Args:
            *resources: Single objects, or types such as `ApiResource.PODS`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        self.allow(["create"], *resources, resource_names=resource_names)

    def allow_get(self, *resources: T, resource_names: Sequence[str] | None = None) -> None:
        """Allow reading one by its name.

        Args:
            *resources: Single objects, or types such as `ApiResource.PODS`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        self.allow(["get"], *resources, resource_names=resource_names)

    def allow_list(self, *resources: T, resource_names: Sequence[str] | None = None) -> None:
        """Allow listing, which shows the objects in full.

        Args:
            *resources: Single objects, or types such as `ApiResource.PODS`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        self.allow(["list"], *resources, resource_names=resource_names)

    def allow_watch(self, *resources: T, resource_names: Sequence[str] | None = None) -> None:
        """Allow watching for changes.

        Args:
            *resources: Single objects, or types such as `ApiResource.PODS`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        self.allow(["watch"], *resources, resource_names=resource_names)

    def allow_update(self, *resources: T, resource_names: Sequence[str] | None = None) -> None:
        """Allow replacing.

        Args:
            *resources: Single objects, or types such as `ApiResource.PODS`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        self.allow(["update"], *resources, resource_names=resource_names)

    def allow_patch(self, *resources: T, resource_names: Sequence[str] | None = None) -> None:
        """Allow patching.

        Args:
            *resources: Single objects, or types such as `ApiResource.PODS`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        self.allow(["patch"], *resources, resource_names=resource_names)

    def allow_delete(self, *resources: T, resource_names: Sequence[str] | None = None) -> None:
        """Allow deleting one by its name.

        Args:
            *resources: Single objects, or types such as `ApiResource.PODS`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        self.allow(["delete"], *resources, resource_names=resource_names)

    def allow_delete_collection(self, *resources: T, resource_names: Sequence[str] | None = None) -> None:
        """Allow deleting many at once.

        Args:
            *resources: Single objects, or types such as `ApiResource.PODS`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        self.allow(["deletecollection"], *resources, resource_names=resource_names)

    def allow_read(self, *resources: T, resource_names: Sequence[str] | None = None) -> None:
        """Allow `get`, `list` and `watch`.

        Args:
            *resources: Single objects, or types such as `ApiResource.PODS`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        self.allow(READ, *resources, resource_names=resource_names)

    def allow_read_write(self, *resources: T, resource_names: Sequence[str] | None = None) -> None:
        """Allow reading, creating, changing and deleting.

        Args:
            *resources: Single objects, or types such as `ApiResource.PODS`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        self.allow(READ_WRITE, *resources, resource_names=resource_names)
