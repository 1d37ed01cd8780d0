"""Choosing pods by their labels and namespaces, or the other end of a connection by its addresses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Protocol, runtime_checkable

from k8scdk import Construct, IConstruct
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, conditions
from k8scdk.plus.core.labels import LabelExpression, LabelSelector
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.props import Props
from k8scdk.plus.core.protocols import described
from k8scdk.plus.core.resource import Resource, error_in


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


@described("a Namespace or Namespaces.select(...)")
@runtime_checkable
class INamespaceSelector(IConstruct, Protocol):
    """A set of namespaces."""

    def to_namespace_selector_config(self) -> NamespaceSelectorConfig:
        """Return their names and labels."""


@described("a workload or Pods.select(...)")
@runtime_checkable
class IPodSelector(IConstruct, Protocol):
    """A set of pods."""

    def to_pod_selector_config(self) -> PodSelectorConfig:
        """Return their labels and namespaces."""


@described("a workload, Pods, Namespaces or a NetworkPolicyIpBlock")
@runtime_checkable
class INetworkPolicyPeer(IConstruct, Protocol):
    """The other end of a connection: pods, or a range of addresses."""

    def to_network_policy_peer_config(self) -> NetworkPolicyPeerConfig:
        """Return the peer as a policy's rule names it."""

    def to_pod_selector(self) -> IPodSelector | None:
        """Return the peer's pods, or `None` if it is a range of addresses."""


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
        self.__selector, self.__namespaces = LabelSelector(expressions or [], labels or {}), namespaces

    @classmethod
    @conditions("expressions", "labels")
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


@checked
class NetworkPolicyIpBlock(Construct, Guarded):
    """A range of addresses, as a peer. Make one with a class method. It writes nothing by itself.

    Args:
        scope: The construct that holds this one.
        id: Its id there, which no sibling may share.
        cidr: The range.
        except_: Smaller ranges to leave out. By default, none.
    """

    def __init__(self, scope: Construct, id: str, cidr: str, except_: Sequence[str] | None = None) -> None:
        super().__init__(scope, id)
        self.__cidr, self.__except = cidr, except_

    @classmethod
    def ipv4(
        cls, scope: Construct, id: str, cidr_ip: str, except_: Sequence[str] | None = None
    ) -> NetworkPolicyIpBlock:
        """Choose a range of IPv4 addresses.

        Args:
            scope: The construct that holds the range.
            id: Its id there.
            cidr_ip: The range, such as `192.0.2.0/24`.
            except_: Smaller ranges to leave out. By default, none.
        """
        _check_range(cidr_ip, "IPv4Interface", "192.0.2.0/24")
        return NetworkPolicyIpBlock(scope, id, cidr_ip, except_)

    @classmethod
    def ipv6(
        cls, scope: Construct, id: str, cidr_ip: str, except_: Sequence[str] | None = None
    ) -> NetworkPolicyIpBlock:
        """Choose a range of IPv6 addresses.

        Args:
            scope: The construct that holds the range.
            id: Its id there.
            cidr_ip: The range, such as `2001:db8::/32`.
            except_: Smaller ranges to leave out. By default, none.
        """
        _check_range(cidr_ip, "IPv6Interface", "2001:db8::/32")
        return NetworkPolicyIpBlock(scope, id, cidr_ip, except_)

    @classmethod
    def any_ipv4(cls, scope: Construct, id: str) -> NetworkPolicyIpBlock:
        """Choose every IPv4 address.

        Args:
            scope: The construct that holds the range.
            id: Its id there.
        """
        return NetworkPolicyIpBlock(scope, id, "0.0.0.0/0")

    @classmethod
    def any_ipv6(cls, scope: Construct, id: str) -> NetworkPolicyIpBlock:
        """Choose every IPv6 address.

        Args:
            scope: The construct that holds the range.
            id: Its id there.
        """
        return NetworkPolicyIpBlock(scope, id, "::/0")

    @property
    def cidr(self) -> str:
        """The range."""
        return self.__cidr

    @property
    def except_(self) -> list[str] | None:
        """The ranges that are left out, if any were given."""
        return None if self.__except is None else list(self.__except)

    def to_network_policy_peer_config(self) -> NetworkPolicyPeerConfig:
        """Return the range as a peer in a network policy."""
        return NetworkPolicyPeerConfig(ip_block=self)

    def to_pod_selector(self) -> IPodSelector | None:
        """Return `None`, since a range selects no pods."""
        return None


def _check_range(cidr: object, parser: str, example: str) -> None:
    import ipaddress  # Slow to import, and few apps name addresses.

    if not isinstance(cidr, str):
        return  # It is lazy.
    try:
        getattr(ipaddress, parser)(cidr if "/" in cidr else "")
    except ValueError:
        raise K8sCdkError.at_caller(f"{cidr!r} is not an address and a prefix length, as in {example}") from None
