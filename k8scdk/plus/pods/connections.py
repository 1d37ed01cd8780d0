"""Allowing a connection at both of its ends, with a network policy for each."""

from __future__ import annotations

from collections.abc import Sequence

from k8scdk import ApiObjectMetadata
from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.props import Choice
from k8scdk.plus.core.protocols import INetworkPolicyPeer, IPodSelector
from k8scdk.plus.core.resource import address_of, beside, error_in, keep_name_unique, new_id
from k8scdk.plus.core.selectors import NamespaceSelectorConfig, has_conditions
from k8scdk.plus.network.network_policy import (
    NetworkPolicy,
    NetworkPolicyRule,
    NetworkPolicyTraffic,
    NetworkPolicyTrafficDefault,
)
from k8scdk.plus.network.peers import NetworkPolicyPort, NetworkProtocol
from k8scdk.plus.network.ports import Protocol
from k8scdk.plus.pods.pod import AbstractPod, ports_of

_OPPOSITE = {"Egress": "Ingress", "Ingress": "Egress"}


class PodConnectionsIsolation(Choice):
    """The one end of a connection that gets a policy: this pod, or its peer."""

    POD = "POD"
    PEER = "PEER"


@checked
class PodConnections(Guarded):
    """Allows a pod's network traffic, as `pod.connections`.

    Once a pod has a policy for one direction, all else in that direction is refused, DNS look-ups included.

    Args:
        instance: The pod or the workload.
    """

    def __init__(self, instance: AbstractPod) -> None:
        self.__pod = instance

    def allow_to(
        self,
        peer: INetworkPolicyPeer,
        *,
        isolation: PodConnectionsIsolation | None = None,
        ports: Sequence[NetworkPolicyPort] | None = None,
    ) -> None:
        """Let the pods connect to a peer.

        Args:
            peer: A workload, other pods, namespaces or a range of addresses.
            isolation: Write a policy for this end only. By default, both ends get one.
            ports: The peer's ports. By default, those that its containers have now, or all if none is known.
        """
        self.__allow("Egress", peer, isolation, _ports(peer) if ports is None else ports)

    def allow_from(
        self,
        peer: INetworkPolicyPeer,
        *,
        isolation: PodConnectionsIsolation | None = None,
        ports: Sequence[NetworkPolicyPort] | None = None,
    ) -> None:
        """Let a peer connect to the pods.

        Args:
            peer: A workload, other pods, namespaces or a range of addresses.
            isolation: Write a policy for this end only. By default, both ends get one.
            ports: The pods' ports. By default, those that their containers have now, or all if they have none.
        """
        self.__allow("Ingress", peer, isolation, _ports(self.__pod) if ports is None else ports)

    def isolate(self) -> None:
        """Refuse all traffic, in and out, that no other policy allows."""
        pod, deny = self.__pod, NetworkPolicyTraffic(default=NetworkPolicyTrafficDefault.DENY)
        id = new_id(pod, "DefaultDenyAll", "it is isolated already; pass isolate=True or call isolate(), once")
        NetworkPolicy(pod, id, metadata=beside(pod), selector=pod, egress=deny, ingress=deny)

    def __allow(
        self,
        direction: str,
        peer: INetworkPolicyPeer,
        isolation: PodConnectionsIsolation | None,
        ports: Sequence[NetworkPolicyPort],
    ) -> None:
        pod, address, opposite = self.__pod, address_of(peer), _OPPOSITE[direction]
        others = None if isolation is PodConnectionsIsolation.POD else peer.to_pod_selector()
        namespaces = self.__namespaces_of(others) if others else []
        if isolation is not PodConnectionsIsolation.PEER:
            rule = NetworkPolicyRule(peer=peer, ports=ports)
            self.__add_policy(f"Allow{direction}{address}", pod, pod.metadata.namespace, direction, rule)
        for namespace in namespaces:
            # The id becomes the policy's name, so "undefined" stays as cdk8s-plus has it.
            id = f"Allow{opposite}{namespace if isinstance(namespace, str) else 'undefined'}{address}"
            self.__add_policy(id, others, namespace, opposite, NetworkPolicyRule(peer=pod, ports=ports))

    def __add_policy(
        self, id: str, pods: IPodSelector | None, namespace: str | None, direction: str, rule: NetworkPolicyRule
    ) -> None:
        id = new_id(self.__pod, id, "this connection is allowed already; give all its ports in one call")
        policy = NetworkPolicy(self.__pod, id, metadata=ApiObjectMetadata(namespace=namespace), selector=pods)
        keep_name_unique(policy)
        (policy.add_egress_rule if direction == "Egress" else policy.add_ingress_rule)(rule.peer, rule.ports)

    def __namespaces_of(self, pods: IPodSelector) -> Sequence[str | None]:
        given = pods.to_pod_selector_config().namespaces
        if given is None:
            return [self.__pod.metadata.namespace]
        namespaces = NamespaceSelectorConfig.of(given)
        if has_conditions(namespaces) or namespaces.names is None:
            advice = "select them by name only, or pass isolation=PodConnectionsIsolation.POD"
            raise error_in(self.__pod, f"the peer's policies need the names of its namespaces; {advice}")
        return namespaces.names


def _ports(pods: object) -> list[NetworkPolicyPort]:
    return [
        NetworkPolicyPort.of(port=port.number, protocol=NetworkProtocol((port.protocol or Protocol.TCP).value))
        for port in ports_of(pods)
    ]
