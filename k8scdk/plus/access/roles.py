"""Roles and ClusterRoles."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from k8scdk import ApiObjectMetadata, Construct, Lazy, Names, k8s
from k8scdk.bindings import Fields
from k8scdk.plus.access.role_bindings import ClusterRoleBinding, RoleBinding
from k8scdk.plus.access.verbs import READ, READ_WRITE, Grants
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import Guarded, changed
from k8scdk.plus.core.props import Props
from k8scdk.plus.core.protocols import IApiEndpoint, IApiResource, IClusterRole, IRole
from k8scdk.plus.core.resource import (
    OBJECT_ID,
    Existing,
    ExtraFields,
    Resource,
    ResourceProps,
    address_of,
    beside,
    error_in,
    give_charts_namespace,
    keep_name_unique,
    metadata_of,
    new_id,
)
from k8scdk.plus.core.subjects import ISubject

_AGGREGATE_PREFIX, _AGGREGATE_NAME = "cdk8s.cluster-role/", "aggregate-to-"
_LONGEST_LABEL_NAME = 63


class RuleOptions(Props):
    """What the rules of both kinds of role have.

    Args:
        verbs: What may be done, such as `get`.
        resource_names: Limit the types to objects with these names. By default, there is no limit.
    """

    verbs: Sequence[str]
    resource_names: Sequence[str] | None = None


class RolePolicyRule(RuleOptions):
    """A rule of a Role.

    Args:
        resources: Single objects, or types such as `ApiResource.PODS`.
    """

    resources: Sequence[IApiResource]


class RoleProps(ResourceProps):
    """The keywords of `Role`.

    Args:
        rules: What it allows; the `allow` methods add more. By default, nothing.
    """

    rules: Sequence[RolePolicyRule | Fields] | None = None


@checked
class Role(Grants[IApiResource]):
    """Rights within one namespace."""

    resource_type = "roles"
    extra_fields = ExtraFields(k8s.KubeRoleProps)

    @construct_takes(RoleProps)
    def __init__(self, scope: Construct, id: str, props: RoleProps) -> None:
        super().__init__(scope, id)
        self.__rules: list[RolePolicyRule] = []
        rules = Lazy(lambda: [_rule(rule, one) for rule in self.__rules for one in rule.resources])
        k8s.KubeRole(self, OBJECT_ID, metadata=metadata_of(props), rules=rules)
        for rule in RolePolicyRule.each(props.rules):
            self.allow(rule.verbs, *rule.resources, resource_names=rule.resource_names)

    @classmethod
    def from_role_name(cls, scope: Construct, id: str, name: str) -> IRole:
        """Refer to a Role that this app does not write.

        Args:
            scope: The construct that holds the reference.
            id: Its id there.
            name: The Role's name.
        """
        return Existing(scope, id, name, k8s.KubeRole, cls.resource_type)

    @property
    def rules(self) -> list[RolePolicyRule]:
        """A copy of the list of rules."""
        return list(self.__rules)

    def allow(
        self, verbs: Sequence[str], *resources: IApiResource, resource_names: Sequence[str] | None = None
    ) -> None:
        """Add a rule.

        Args:
            verbs: What may be done, such as `["get", "list"]`.
            *resources: Single objects, or types such as `ApiResource.PODS`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        _check_names(self, resource_names, resources)
        self.__rules.append(RolePolicyRule(verbs=verbs, resources=resources, resource_names=resource_names))
        changed(self)

    def bind(self, *subjects: ISubject) -> RoleBinding:
        """Add a RoleBinding that gives this role to some subjects, and return it.

        Args:
            *subjects: Service accounts, users, groups, or workloads, which stand for their service accounts.
        """
        id = new_id(self, f"RoleBinding{address_of(*subjects)}", "it is already bound to these subjects; bind it once")
        binding = RoleBinding(self, id, metadata=beside(self), role=self)
        keep_name_unique(binding)
        binding.add_subjects(*subjects)
        return binding


class ClusterRolePolicyRule(RuleOptions):
    """A rule of a ClusterRole.

    Args:
        endpoints: Single objects, types such as `ApiResource.NODES`, or URLs from `NonApiResource.of`.
    """

    endpoints: Sequence[IApiEndpoint]


class ClusterRoleProps(ResourceProps):
    """The keywords of `ClusterRole`.

    Args:
        aggregation_labels: Take the rules of every ClusterRole that has all these labels. By default, none.
        rules: What it allows; the `allow` methods add more. By default, nothing.
    """

    aggregation_labels: Mapping[str, str] | None = None
    rules: Sequence[ClusterRolePolicyRule | Fields] | None = None


@checked
class ClusterRole(Grants[IApiEndpoint]):
    """Rights that can be given in the whole cluster, or in any one namespace."""

    resource_type = "clusterroles"
    extra_fields = ExtraFields(k8s.KubeClusterRoleProps)

    @construct_takes(ClusterRoleProps)
    def __init__(self, scope: Construct, id: str, props: ClusterRoleProps) -> None:
        super().__init__(scope, id)
        self.__rules: list[ClusterRolePolicyRule] = []
        self.__labels = dict(props.aggregation_labels or {})
        self.__combined: dict[str, str] = {}
        k8s.KubeClusterRole(
            self,
            OBJECT_ID,
            metadata=metadata_of(props),
            rules=Lazy(lambda: [one for rule in self.__rules for one in _cluster_rules(rule)]),
            aggregation_rule=Lazy(self.__aggregation),
        )
        give_charts_namespace(self)
        for rule in ClusterRolePolicyRule.each(props.rules):
            self.allow(rule.verbs, *rule.endpoints, resource_names=rule.resource_names)

    @classmethod
    def from_cluster_role_name(cls, scope: Construct, id: str, name: str) -> IClusterRole:
        """Refer to a ClusterRole that this app does not write, such as `view`.

        Args:
            scope: The construct that holds the reference.
            id: Its id there.
            name: The ClusterRole's name.
        """
        return Existing(scope, id, name, k8s.KubeClusterRole, cls.resource_type)

    @property
    def rules(self) -> list[ClusterRolePolicyRule]:
        """A copy of the list of rules."""
        return list(self.__rules)

    def allow(
        self, verbs: Sequence[str], *endpoints: IApiEndpoint, resource_names: Sequence[str] | None = None
    ) -> None:
        """Add a rule.

        Args:
            verbs: What may be done, such as `["get", "list"]`.
            *endpoints: Single objects, types such as `ApiResource.NODES`, or URLs from `NonApiResource.of`.
            resource_names: Limit the types to objects with these names. By default, there is no limit.
        """
        _check_names(self, resource_names, [endpoint.as_api_resource() for endpoint in endpoints])
        self.__rules.append(ClusterRolePolicyRule(verbs=verbs, endpoints=endpoints, resource_names=resource_names))
        changed(self)

    def aggregate(self, key: str, value: str) -> None:
        """Add a label to `aggregation_labels`. The cluster replaces the rules of a role that aggregates.

        Args:
            key: The label.
            value: Its value.
        """
        self.__labels[key] = value
        changed(self)

    def combine(self, rol: ClusterRole) -> None:
        """Take the rules of another role. The cluster replaces the rules of a role that does so.

        Args:
            rol: The other role, which gets a label for this.
        """
        name = Names.to_label_value(self)
        if len(name) > (room := _LONGEST_LABEL_NAME - len(_AGGREGATE_NAME)):
            name = Names.to_label_value(self, max_len=room)
        key = f"{_AGGREGATE_PREFIX}{_AGGREGATE_NAME}{name}"
        rol.metadata.add_label(key, "true")
        self.__combined[key] = "true"
        changed(self)

    def bind(self, *subjects: ISubject) -> ClusterRoleBinding:
        """Add a binding that gives this role in the whole cluster, and return it.

        Args:
            *subjects: Service accounts, users, groups, or workloads, which stand for their service accounts.
        """
        binding = ClusterRoleBinding(self, self.__binding_id("ClusterRoleBinding", subjects), role=self)
        keep_name_unique(binding)
        binding.add_subjects(*subjects)
        return binding

    def bind_in_namespace(self, namespace: str, *subjects: ISubject) -> RoleBinding:
        """Add a binding that gives this role in one namespace, and return it.

        Args:
            namespace: The namespace's name.
            *subjects: Service accounts, users, groups, or workloads, which stand for their service accounts.
        """
        id = self.__binding_id(f"RoleBinding-{namespace if isinstance(namespace, str) else ''}", subjects)
        binding = RoleBinding(self, id, metadata=ApiObjectMetadata(namespace=namespace), role=self)
        keep_name_unique(binding)
        binding.add_subjects(*subjects)
        return binding

    def __binding_id(self, first: str, subjects: Sequence[ISubject]) -> str:
        return f"{first}{address_of(*subjects)}" if self.node.try_find_child(first) else first

    def __aggregation(self) -> k8s.AggregationRule | None:
        selectors = [k8s.LabelSelector(match_labels=labels) for labels in (self.__labels, self.__combined) if labels]
        return k8s.AggregationRule(cluster_role_selectors=selectors) if selectors else None


@checked
class ResourcePermissions(Guarded):
    """Grants access to one object, as `construct.permissions`.

    Args:
        instance: The construct of the object.
    """

    def __init__(self, instance: Resource) -> None:
        self.__resource = instance

    def grant_read(self, *subjects: ISubject) -> RoleBinding:
        """Add a Role for reading the object and a binding of it, and return the binding.

        Args:
            *subjects: Service accounts, users, groups, or workloads, which stand for their service accounts.
        """
        return self.__grant(READ, subjects)

    def grant_read_write(self, *subjects: ISubject) -> RoleBinding:
        """Add a Role for reading, changing and deleting the object and a binding of it, and return the binding.

        Args:
            *subjects: Service accounts, users, groups, or workloads, which stand for their service accounts.
        """
        return self.__grant(READ_WRITE, subjects)

    def __grant(self, verbs: Sequence[str], subjects: Sequence[ISubject]) -> RoleBinding:
        resource = self.__resource
        id = new_id(resource, f"Role{address_of(*subjects)}", "these subjects already have a grant; keep the wider one")
        role = Role(resource, id, metadata=beside(resource))
        keep_name_unique(role)
        role.allow(verbs, resource)
        return role.bind(*subjects)


def _check_names(role: Resource, names: Sequence[str] | None, resources: Sequence[IApiResource | None]) -> None:
    if names is None:
        return
    if not names:
        raise error_in(role, "to Kubernetes an empty resource_names means every object; name one, or skip the rule")
    if any(one is None or one.resource_name is not None for one in resources):
        raise error_in(role, "resource_names limits types, such as ApiResource.SECRETS; put the rest in its own rule")


def _rule(rule: RuleOptions, resource: IApiResource, no_names: list[str] | None = None) -> k8s.PolicyRule:
    name = resource.resource_name
    return k8s.PolicyRule(
        api_groups=["" if resource.api_group == "core" else resource.api_group],
        resources=[resource.resource_type],
        resource_names=(rule.resource_names or no_names) if name is None else [name],
        verbs=rule.verbs,
    )


def _cluster_rules(rule: ClusterRolePolicyRule) -> list[k8s.PolicyRule]:
    rules = []
    for endpoint in rule.endpoints:
        if resource := endpoint.as_api_resource():
            rules.append(_rule(rule, resource, no_names=[]))
        if (url := endpoint.as_non_api_resource()) is not None:
            rules.append(k8s.PolicyRule(non_resource_urls=[url], verbs=rule.verbs))
    return rules
