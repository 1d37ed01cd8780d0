"""RoleBindings and ClusterRoleBindings."""

from __future__ import annotations

from collections.abc import Callable

from k8scdk import Construct, Lazy, k8s
from k8scdk.errors import K8sCdkError
from k8scdk.plus.access.accounts import RBAC_GROUP
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import changed
from k8scdk.plus.core.protocols import IClusterRole, IRole
from k8scdk.plus.core.resource import (
    OBJECT_ID,
    ExtraFields,
    Resource,
    ResourceProps,
    give_charts_namespace,
    metadata_of,
)
from k8scdk.plus.core.selectors import IPodSelector
from k8scdk.plus.core.subjects import ISubject


@checked
class Binding(Resource):
    """Gives a role to some subjects."""

    def _make_object(self, kind: Callable[..., object], props: ResourceProps, role: IRole) -> None:
        self.__role = role
        self.__subjects: list[ISubject] = []
        kind(
            self,
            OBJECT_ID,
            metadata=metadata_of(props),
            role_ref=k8s.RoleRef(api_group=RBAC_GROUP, kind=role.kind, name=role.name),
            subjects=Lazy(lambda: [self.__entry(subject) for subject in self.__subjects]),
        )

    @property
    def role(self) -> IRole:
        """The role that it gives."""
        return self.__role

    @property
    def subjects(self) -> list[ISubject]:
        """A copy of the list of subjects."""
        return list(self.__subjects)

    def add_subjects(self, *subjects: ISubject) -> None:
        """Give the role to more subjects.

        Args:
            *subjects: Service accounts, users, groups, or workloads, which stand for their service accounts.
        """
        self.__subjects += subjects
        changed(self)

    def __entry(self, subject: ISubject) -> k8s.Subject:
        config = subject.to_subject_configuration()
        if config.kind == "ServiceAccount" and config.namespace is None and self.kind == "RoleBinding":
            _refuse_guess(subject, self.metadata.namespace)
        # cdk8s-plus writes no namespace for a workload. That is right only in the workload's own namespace.
        is_implied = isinstance(subject, IPodSelector) and self.kind == "RoleBinding"
        return k8s.Subject(
            api_group="" if config.api_group == "core" else config.api_group,
            kind=config.kind,
            name=config.name,
            namespace=None if is_implied and config.namespace == self.metadata.namespace else config.namespace,
        )


def _refuse_guess(account: ISubject, namespace: str | None) -> None:
    """The server looks for an account without a namespace in that of the binding, wherever the account is applied."""
    if namespace is not None:
        problem = f"{account.node.path} has no namespace, so the role would go to its namesake in the binding's"
        raise K8sCdkError(f"{problem}; give it, or its chart, a namespace")


class RoleBindingProps(ResourceProps):
    """The keywords of `RoleBinding`.

    Args:
        role: A Role of the same namespace, or a ClusterRole.
    """

    role: IRole


@checked
class RoleBinding(Binding):
    """Gives a role's rights within one namespace. `role.bind()` makes one."""

    resource_type = "rolebindings"
    extra_fields = ExtraFields(k8s.KubeRoleBindingProps)

    @construct_takes(RoleBindingProps)
    def __init__(self, scope: Construct, id: str, props: RoleBindingProps) -> None:
        super().__init__(scope, id)
        self._make_object(k8s.KubeRoleBinding, props, props.role)


class ClusterRoleBindingProps(ResourceProps):
    """The keywords of `ClusterRoleBinding`.

    Args:
        role: The ClusterRole.
    """

    role: IClusterRole


@checked
class ClusterRoleBinding(Binding):
    """Gives a ClusterRole's rights in the whole cluster. `role.bind()` makes one."""

    resource_type = "clusterrolebindings"
    extra_fields = ExtraFields(k8s.KubeClusterRoleBindingProps)

    @construct_takes(ClusterRoleBindingProps)
    def __init__(self, scope: Construct, id: str, props: ClusterRoleBindingProps) -> None:
        super().__init__(scope, id)
        self._make_object(k8s.KubeClusterRoleBinding, props, props.role)
        give_charts_namespace(self)
