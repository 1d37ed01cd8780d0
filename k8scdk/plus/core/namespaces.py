"""Namespaces: making one, and choosing some by their names or labels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from k8scdk import Construct, k8s
from k8scdk.plus.core.arguments import checked, conditions, construct_takes
from k8scdk.plus.core.labels import LabelExpression, LabelSelector
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.resource import (
    OBJECT_ID,
    ExtraFields,
    Resource,
    ResourceProps,
    give_charts_namespace,
    metadata_of,
)
from k8scdk.plus.core.selectors import IPodSelector, NamespaceSelectorConfig, NetworkPolicyPeerConfig, Pods


@checked
class Namespaces(Construct, Guarded):
    """Namespaces that are chosen by their names or labels. It writes nothing.

    Args:
        scope: The construct that holds this one.
        id: Its id there, which no sibling may share.
        expressions: Conditions on their labels. By default, none.
        names: Their names. By default, any.
        labels: Labels that they must have. By default, none.
    """

    def __init__(
        self,
        scope: Construct,
        id: str,
        expressions: Sequence[LabelExpression] | None = None,
        names: Sequence[str] | None = None,
        labels: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(scope, id)
        selector = LabelSelector(expressions or [], labels or {})
        self.__config = NamespaceSelectorConfig(label_selector=selector, names=names)
        self.__pods = Pods.all(self, "Pods", namespaces=self)

    @classmethod
    @conditions("expressions", "labels", "names")
    def select(
        cls,
        scope: Construct,
        id: str,
        *,
        expressions: Sequence[LabelExpression] | None = None,
        labels: Mapping[str, str] | None = None,
        names: Sequence[str] | None = None,
    ) -> Namespaces:
        """Choose namespaces.

        Args:
            scope: The construct that holds the selection.
            id: Its id there.
            expressions: Conditions on their labels. By default, none.
            labels: Labels that they must have. By default, none.
            names: Their names. By default, any.
        """
        return Namespaces(scope, id, expressions, names, labels)

    @classmethod
    def all(cls, scope: Construct, id: str) -> Namespaces:
        """Choose every namespace.

        Args:
            scope: The construct that holds the selection.
            id: Its id there.
        """
        return Namespaces(scope, id)

    def to_namespace_selector_config(self) -> NamespaceSelectorConfig:
        """Return the namespaces' names and labels."""
        return self.__config

    def to_network_policy_peer_config(self) -> NetworkPolicyPeerConfig:
        """Return all pods of these namespaces as a peer in a network policy."""
        return self.__pods.to_network_policy_peer_config()

    def to_pod_selector(self) -> IPodSelector | None:
        """Return all pods of these namespaces."""
        return self.__pods


class NamespaceProps(ResourceProps):
    """The keywords of `Namespace`."""


@checked
class Namespace(Resource):
    """A Namespace. As a peer or a selector it stands for all its pods."""

    NAME_LABEL = "kubernetes.io/metadata.name"
    """The label in which Kubernetes repeats each namespace's name."""

    resource_type = "namespaces"
    extra_fields = ExtraFields(k8s.NamespaceSpec, "spec")

    @construct_takes(NamespaceProps)
    def __init__(self, scope: Construct, id: str, props: NamespaceProps) -> None:
        super().__init__(scope, id)
        k8s.KubeNamespace(self, OBJECT_ID, metadata=metadata_of(props), spec=k8s.NamespaceSpec())
        give_charts_namespace(self)
        self.__pods = Pods.all(self, "Pods", namespaces=Namespaces.select(self, "Namespaces", names=[self.name]))

    def to_namespace_selector_config(self) -> NamespaceSelectorConfig:
        """Return this namespace's name."""
        return NamespaceSelectorConfig(names=[self.name])

    def to_network_policy_peer_config(self) -> NetworkPolicyPeerConfig:
        """Return all its pods as a peer in a network policy."""
        return self.__pods.to_network_policy_peer_config()

    def to_pod_selector(self) -> IPodSelector | None:
        """Return all its pods."""
        return self.__pods
