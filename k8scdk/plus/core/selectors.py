"""Choosing pods by their labels and namespaces."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from k8scdk import Construct, k8s
from k8scdk.bindings import Fields
from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.props import Props
from k8scdk.plus.core.protocols import INamespaceSelector, IPodSelector
from k8scdk.plus.core.resource import Resource, error_in

if TYPE_CHECKING:
    from k8scdk.plus.network.peers import NetworkPolicyIpBlock


class LabelSelectorRequirement(Props):
    """One condition of a workload's selector.

    Args:
        key: The label.
        operator: `In`, `NotIn`, `Exists` or `DoesNotExist`.
        values: What `In` and `NotIn` compare with. By default, none.
    """

    key: str
    operator: str
    values: Sequence[str] | None = None


@checked
class LabelExpression(Guarded):
    """A condition on one label. Make one with `in_`, `not_in`, `exists` or `does_not_exist`.

    Args:
        key: The label.
        operator: The comparison, as Kubernetes spells it.
        values: What it compares with. By default, nothing.
    """

    def __init__(self, key: str, operator: str, values: Sequence[str] | None = None) -> None:
        self.__key, self.__operator, self.__values = key, operator, values

    @classmethod
    def in_(cls, key: str, values: Sequence[str]) -> LabelExpression:
        """Require a label to have one of some values.

        Args:
            key: The label.
            values: The values that match.
        """
        return cls(key, "In", values)

    @classmethod
    def not_in(cls, key: str, values: Sequence[str]) -> LabelExpression:
        """Require a label to be absent, or to have none of some values.

        Args:
            key: The label.
            values: The values that do not match.
        """
        return cls(key, "NotIn", values)

    @classmethod
    def exists(cls, key: str) -> LabelExpression:
        """Require a label, with any value.

        Args:
            key: The label.
        """
        return cls(key, "Exists")

    @classmethod
    def does_not_exist(cls, key: str) -> LabelExpression:
        """Require a label to be absent.

        Args:
            key: The label.
        """
        return cls(key, "DoesNotExist")

    @property
    def key(self) -> str:
        """The label."""
        return self.__key

    @property
    def operator(self) -> str:
        """`In`, `NotIn`, `Exists` or `DoesNotExist`."""
        return self.__operator

    @property
    def values(self) -> list[str] | None:
        """What `In` and `NotIn` compare with."""
        return None if self.__values is None else list(self.__values)


@checked
class LabelSelector(Guarded):
    """Conditions on labels, all of which must hold. Make one with `of`.

    Args:
        expressions: Conditions other than equality.
        labels: Labels that must have exactly these values.
    """

    def __init__(self, expressions: Sequence[LabelExpression], labels: Mapping[str, str]) -> None:
        self.__expressions, self.__labels = expressions, labels

    @classmethod
    def of(
        cls, *, expressions: Sequence[LabelExpression] | None = None, labels: Mapping[str, str] | None = None
    ) -> LabelSelector:
        """Make a selector. With no condition, it matches everything.

        Args:
            expressions: Conditions other than equality. By default, none.
            labels: Labels that must have exactly these values. By default, none.
        """
        return cls(expressions or [], labels or {})

    @property
    def expressions(self) -> list[LabelExpression]:
        """The conditions other than equality."""
        return list(self.__expressions)

    @property
    def labels(self) -> dict[str, str]:
        """The labels that must have exactly these values."""
        return dict(self.__labels)

    def is_empty(self) -> bool:
        """Tell whether there is no condition."""
        return not self.__expressions and not self.__labels

    def to_k8s(self) -> k8s.LabelSelector:
        """Return the low-level selector."""
        expressions = [
            k8s.LabelSelectorRequirement(key=one.key, operator=one.operator, values=one.values)
            for one in self.__expressions
        ]
        return k8s.LabelSelector(match_expressions=expressions or None, match_labels=self.labels or None)


class NamespaceSelectorConfig(Props):
    """A set of namespaces.

    Args:
        label_selector: Conditions on their labels. By default, none.
        names: Their names. By default, any.
    """

    label_selector: LabelSelector | None = None
    names: Sequence[str] | None = None


class PodSelectorConfig(Props):
    """A set of pods.

    Args:
        label_selector: Conditions on their labels.
        namespaces: Where they are. By default, in the namespace of the object that selects them.
    """

    label_selector: LabelSelector
    namespaces: NamespaceSelectorConfig | Fields | None = None


class NetworkPolicyPeerConfig(Props):
    """The other end of a connection. Give exactly one of the two.

    Args:
        ip_block: A range of addresses. By default, none.
        pod_selector: A set of pods. By default, none.
    """

    ip_block: NetworkPolicyIpBlock | None = None
    pod_selector: PodSelectorConfig | Fields | None = None


def has_conditions(namespaces: NamespaceSelectorConfig) -> bool:
    """Tell whether namespaces are chosen by their labels."""
    return namespaces.label_selector is not None and not namespaces.label_selector.is_empty()


def move_to_namespace_of(resource: Resource, pods: PodSelectorConfig) -> None:
    """Put an object, which can select pods only in its own namespace, where those pods are."""
    namespaces = NamespaceSelectorConfig.of(pods.namespaces)
    if has_conditions(namespaces) or len(namespaces.names or ()) > 1:
        advice = "select the pods of one namespace by its name, or give a namespace in metadata"
        raise error_in(resource, f"a {resource.kind} covers the pods of a single namespace; {advice}")
    if namespaces.names:
        resource.metadata.add("namespace", namespaces.names[0])


@checked
class Pods(Construct, Guarded):
    """Pods that are chosen by their labels, whoever makes them. It writes nothing.

    Args:
        scope: The construct that holds this one.
        id: Its id there, which no sibling may share.
        expressions: Conditions on the pods' labels. By default, none.
        labels: Labels that the pods must have. By default, none.
        namespaces: Where the pods are. By default, in the namespace of the object that selects them.
    """

    def __init__(
        self,
        scope: Construct,
        id: str,
        expressions: Sequence[LabelExpression] | None = None,
        labels: Mapping[str, str] | None = None,
        namespaces: INamespaceSelector | None = None,
    ) -> None:
        super().__init__(scope, id)
        self.__selector, self.__namespaces = LabelSelector.of(expressions=expressions, labels=labels), namespaces

    @classmethod
    def select(
        cls,
        scope: Construct,
        id: str,
        *,
        expressions: Sequence[LabelExpression] | None = None,
        labels: Mapping[str, str] | None = None,
        namespaces: INamespaceSelector | None = None,
    ) -> Pods:
        """Choose the pods that meet every condition.

        Args:
            scope: The construct that holds the selection.
            id: Its id there.
            expressions: Conditions on the pods' labels. By default, none.
            labels: Labels that the pods must have. By default, none.
            namespaces: Where the pods are. By default, in the namespace of the object that selects them.
        """
        return Pods(scope, id, expressions, labels, namespaces)

    @classmethod
    def all(cls, scope: Construct, id: str, *, namespaces: INamespaceSelector | None = None) -> Pods:
        """Choose every pod of some namespaces.

        Args:
            scope: The construct that holds the selection.
            id: Its id there.
            namespaces: Where the pods are. By default, in the namespace of the object that selects them.
        """
        return Pods(scope, id, namespaces=namespaces)

    def to_pod_selector_config(self) -> PodSelectorConfig:
        """Return the pods' labels and namespaces."""
        namespaces = self.__namespaces.to_namespace_selector_config() if self.__namespaces else None
        return PodSelectorConfig(label_selector=self.__selector, namespaces=namespaces)

    def to_network_policy_peer_config(self) -> NetworkPolicyPeerConfig:
        """Return the pods as a peer in a network policy."""
        return NetworkPolicyPeerConfig(pod_selector=self.to_pod_selector_config())

    def to_pod_selector(self) -> IPodSelector | None:
        """Return this selection."""
        return self
