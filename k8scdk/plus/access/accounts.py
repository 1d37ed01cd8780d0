"""Who can be given a role: service accounts, users and groups."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Self

from k8scdk import Chart, Construct, Lazy, k8s
from k8scdk.errors import K8sCdkError
from k8scdk.plus.config.env import ISecret
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import Guarded, Setting, changed
from k8scdk.plus.core.resource import OBJECT_ID, Existing, ExtraFields, Resource, ResourceProps, metadata_of
from k8scdk.plus.core.subjects import IServiceAccount, SubjectConfiguration

RBAC_GROUP = "rbac.authorization.k8s.io"


class ServiceAccountProps(ResourceProps):
    """The keywords of `ServiceAccount`.

    Args:
        automount_token: Give its pods a token for the API server, unless they say otherwise. Defaults to False.
        secrets: Secrets to list on it. By default, none.
    """

    automount_token: bool | None = None
    secrets: Sequence[ISecret] | None = None


@checked
class ServiceAccount(Resource):
    """Who some pods are to the API server."""

    resource_type = "serviceaccounts"
    extra_fields = ExtraFields(k8s.KubeServiceAccountProps)
    automount_token = Setting(False)

    @construct_takes(ServiceAccountProps)
    def __init__(self, scope: Construct, id: str, props: ServiceAccountProps) -> None:
        super().__init__(scope, id)
        self.__props, self.__secrets = props, list(props.secrets or ())
        k8s.KubeServiceAccount(
            self,
            OBJECT_ID,
            metadata=metadata_of(props),
            automount_service_account_token=self.automount_token,
            secrets=Lazy(lambda: [k8s.ObjectReference(name=secret.name) for secret in self.__secrets] or None),
        )

    @classmethod
    def from_service_account_name(
        cls, scope: Construct, id: str, name: str, *, namespace_name: str | None = None
    ) -> IServiceAccount:
        """Refer to a ServiceAccount that this app does not write.

        Args:
            scope: The construct that holds the reference.
            id: Its id there.
            name: The account's name.
            namespace_name: Its namespace, which a binding needs. By default it is not known, unless the chart's is
                `default`.
        """
        return _ExistingAccount(scope, id, name, namespace_name)

    @property
    def secrets(self) -> list[ISecret]:
        """A copy of the list of its Secrets."""
        return list(self.__secrets)

    def add_secret(self, secr: ISecret) -> None:
        """List a Secret on the account.

        Args:
            secr: The Secret.
        """
        self.__secrets.append(secr)
        changed(self)

    def to_subject_configuration(self) -> SubjectConfiguration:
        """Return the entry for a binding's subjects."""
        namespace = self.metadata.namespace
        return SubjectConfiguration(kind=self.kind, name=self.name, api_group=self.api_group, namespace=namespace)


class _ExistingAccount(Existing):
    def __init__(self, scope: Construct, id: str, name: str, namespace: str | None) -> None:
        super().__init__(scope, id, name, k8s.KubeServiceAccount, ServiceAccount.resource_type)
        self.__namespace = namespace

    def to_subject_configuration(self) -> SubjectConfiguration:
        namespace = self.__namespace
        if namespace is None:
            # cdk8s-plus takes `default`, and a pod that uses the account takes its own namespace.
            charts = [scope for scope in self.node.scopes if isinstance(scope, Chart)]
            namespace = charts[-1].namespace if charts else None
            if namespace != "default":
                choices = f"{namespace!r} or 'default'" if isinstance(namespace, str) else "such as 'default'"
                problem = f"the role could go to the wrong account, since {self.node.path} has no namespace"
                raise K8sCdkError(f"{problem}; give from_service_account_name a namespace_name, {choices}")
        return SubjectConfiguration(kind=self.kind, name=self.name, api_group="", namespace=namespace)


@checked
class OutsideSubject(Construct, Guarded):
    """Someone whom the cluster's authentication knows. It writes nothing."""

    kind: ClassVar[str]
    api_group: ClassVar[str] = RBAC_GROUP

    def __init__(self, scope: Construct, id: str, name: str) -> None:
        super().__init__(scope, id)
        self.__name = name

    @classmethod
    def from_name(cls, scope: Construct, id: str, name: str) -> Self:
        """Refer to one by name.

        Args:
            scope: The construct that holds the reference.
            id: Its id there.
            name: The name that authentication gives it.
        """
        return cls(scope, id, name)

    @property
    def name(self) -> str:
        """The name that authentication gives it."""
        return self.__name

    def to_subject_configuration(self) -> SubjectConfiguration:
        """Return the entry for a binding's subjects."""
        return SubjectConfiguration(kind=self.kind, name=self.name, api_group=self.api_group)


class User(OutsideSubject):
    """A person or a program outside the cluster. Make one with `from_name`.

    Args:
        scope: The construct that holds this one.
        id: Its id there, which no sibling may share.
        name: The name that authentication gives it.
    """

    kind = "User"


class Group(OutsideSubject):
    """A group of users. Make one with `from_name`.

    Args:
        scope: The construct that holds this one.
        id: Its id there, which no sibling may share.
        name: The name that authentication gives it.
    """

    kind = "Group"
