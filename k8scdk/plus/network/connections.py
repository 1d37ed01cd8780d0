"""Allowing a connection at both of its ends, with a network policy for each."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

from k8scdk import ApiObjectMetadata, JsonPatch, Lazy
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.ports import Protocol
from k8scdk.plus.core.props import Choice, written
from k8scdk.plus.core.resource import address_of, beside, error_in, keep_name_unique, new_id
from k8scdk.plus.core.selectors import INetworkPolicyPeer, IPodSelector, NamespaceSelectorConfig, has_conditions
from k8scdk.plus.network.network_policy import (
    NetworkPolicy,
    NetworkPolicyTraffic,
    NetworkPolicyTrafficDefault,
)
from k8scdk.plus.network.peers import NetworkPolicyPort, NetworkProtocol
from k8scdk.plus.pods.pod import AbstractPod, ports_of

_Ports: TypeAlias = Sequence[NetworkPolicyPort] | INetworkPolicyPeer
"""The ports to allow, or the end of the connection that has them."""

_OPPOSITE = {"Egress": "Ingress", "Ingress": "Egress"}


class PodConnectionsIsolation(Choice):
    """The one end of a connection that gets a policy: this pod, or its peer."""

    POD = "POD"
    PEER = "PEER"


PodConnectionsIsolationLike: TypeAlias = PodConnectionsIsolation | Literal["POD", "PEER"]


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
        isolation: PodConnectionsIsolationLike | None = None,
        ports: Sequence[NetworkPolicyPort] | None = None,
    ) -> None:
        """Let the pods connect to a peer.

        Args:
            peer: A workload, other pods, namespaces or a range of addresses.
            isolation: Write a policy for this end only. By default, both ends get one.
            ports: The peer's ports. By default, those of its containers and sidecars, or all if it has none.
        """
        self.__allow("Egress", peer, isolation, peer if ports is None else ports)

    def allow_from(
        self,
        peer: INetworkPolicyPeer,
        *,
        isolation: PodConnectionsIsolationLike | None = None,
        ports: Sequence[NetworkPolicyPort] | None = None,
    ) -> None:
        """Let a peer connect to the pods.

        Args:
            peer: A workload, other pods, namespaces or a range of addresses.
            isolation: Write a policy for this end only. By default, both ends get one.
            ports: The pods' ports. By default, those of their containers and sidecars, or all if they have none.
        """
        self.__allow("Ingress", peer, isolation, self.__pod if ports is None else ports)

    def isolate(self) -> None:
        """Refuse all traffic, in and out, that no other policy allows."""
        pod, deny = self.__pod, NetworkPolicyTraffic(default=NetworkPolicyTrafficDefault.DENY)
        id = new_id(pod, "DefaultDenyAll", "it is isolated already; pass isolate=True or call isolate(), once")
        policy = NetworkPolicy(pod, id, metadata=beside(pod), selector=pod, egress=deny, ingress=deny)

        def check_namespace(_: object) -> None:
            own, pods = policy.metadata.namespace, pod.metadata.namespace
            if isinstance(pods, str) and isinstance(own, str | None) and own != pods:
                problem = f"the pods were moved to the namespace {pods!r}, where this policy does not isolate them"
                raise K8sCdkError(f"{problem}; give the namespace in their metadata= argument")

        policy.api_object.add_final_check(check_namespace)

    def __allow(
        self,
        direction: str,
        peer: INetworkPolicyPeer,
        isolation: PodConnectionsIsolationLike | None,
        ports: _Ports,
    ) -> None:
        pod, address, opposite = self.__pod, address_of(peer), _OPPOSITE[direction]
        others = None if isolation is PodConnectionsIsolation.POD else peer.to_pod_selector()
        namespaces = self.__namespaces_of(others) if others else []
        if isolation is not PodConnectionsIsolation.PEER:
            self.__add_policy(f"Allow{direction}{address}", pod, pod.metadata.namespace, direction, peer, ports)
        for namespace in namespaces:
            # The id becomes the policy's name, so "undefined" stays as cdk8s-plus has it.
            id = f"Allow{opposite}{namespace if isinstance(namespace, str) else 'undefined'}{address}"
            self.__add_policy(id, others, namespace, opposite, pod, ports)

    def __add_policy(
        self,
        id: str,
        pods: IPodSelector | None,
        namespace: str | None,
        direction: str,
        peer: INetworkPolicyPeer,
        ports: _Ports,
    ) -> None:
        id = new_id(self.__pod, id, "this connection is allowed already; give all its ports in one call")
        policy = NetworkPolicy(self.__pod, id, metadata=ApiObjectMetadata(namespace=namespace), selector=pods)
        keep_name_unique(policy)
        known = ports if isinstance(ports, Sequence) else _ports(ports)
        (policy.add_egress_rule if direction == "Egress" else policy.add_ingress_rule)(peer, known)
        if not known and isinstance(ports, AbstractPod):
            # No ports means every port, and the containers may yet be added.
            later = Lazy(lambda: [port.to_k8s() for port in _ports(ports)])
            policy.add_json_patch(JsonPatch.replace(f"/spec/{direction.lower()}/0/ports", later))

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
        NetworkPolicyPort.of(port=port.number, protocol=NetworkProtocol(written(port.protocol or Protocol.TCP)))
        for port in ports_of(pods, sidecars=True)
    ]
