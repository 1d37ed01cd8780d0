"""NetworkPolicies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from k8scdk import Construct, Lazy, k8s
from k8scdk.bindings import Fields
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.labels import LabelSelector
from k8scdk.plus.core.members import changed
from k8scdk.plus.core.namespaces import Namespace
from k8scdk.plus.core.props import Choice, Props
from k8scdk.plus.core.resource import (
    OBJECT_ID,
    ExtraFields,
    Resource,
    ResourceProps,
    error_in,
    given_namespace,
    metadata_of,
)
from k8scdk.plus.core.selectors import (
    INetworkPolicyPeer,
    IPodSelector,
    NamespaceSelectorConfig,
    PodSelectorConfig,
    move_to_namespace_of,
)
from k8scdk.plus.network.peers import NetworkPolicyPort


class NetworkPolicyTrafficDefault(Choice):
    """What a policy does with the traffic in one direction that its rules do not name."""

    DENY = "DENY"
    ALLOW = "ALLOW"


NetworkPolicyTrafficDefaultLike: TypeAlias = NetworkPolicyTrafficDefault | Literal["DENY", "ALLOW"]


class NetworkPolicyRule(Props):
    """Traffic that a policy allows.

    Args:
        peer: The other end.
        ports: The ports at the receiving end. By default, all.
    """

    peer: INetworkPolicyPeer
    ports: Sequence[NetworkPolicyPort] | None = None


class NetworkPolicyTraffic(Props):
    """What a policy says of one direction.

    Args:
        default: What to do with traffic that no rule names. By default, it is refused once there is a rule.
        rules: The traffic to allow. By default, none.
    """

    default: NetworkPolicyTrafficDefaultLike | None = None
    rules: Sequence[NetworkPolicyRule | Fields] | None = None


class NetworkPolicyProps(ResourceProps):
    """The keywords of `NetworkPolicy`.

    Args:
        egress: What it says of connections from the pods. By default, nothing.
        ingress: What it says of connections to the pods. By default, nothing.
        selector: The pods that it is about. It is put in their namespace. By default, all pods of its own namespace.
    """

    egress: NetworkPolicyTraffic | Fields | None = None
    ingress: NetworkPolicyTraffic | Fields | None = None
    selector: IPodSelector | None = None


@checked
class NetworkPolicy(Resource):
    """Says which connections some pods may take and make. `workload.connections` writes such policies for you."""

    resource_type = "networkpolicies"
    extra_fields = ExtraFields(k8s.NetworkPolicySpec, "spec")

    @construct_takes(NetworkPolicyProps)
    def __init__(self, scope: Construct, id: str, props: NetworkPolicyProps) -> None:
        super().__init__(scope, id)
        pods = props.selector.to_pod_selector_config() if props.selector else None
        self.__selector = pods.label_selector if pods else LabelSelector.of()
        self.__rules: dict[Any, list[Any]] = {}
        """By direction, for each direction that the policy restricts."""
        k8s.KubeNetworkPolicy(self, OBJECT_ID, metadata=metadata_of(props), spec=Lazy(self.__spec))
        if pods and given_namespace(props) is None:
            move_to_namespace_of(self, pods)
        egress, ingress = NetworkPolicyTraffic.of(props.egress), NetworkPolicyTraffic.of(props.ingress)
        for direction, traffic in (("Egress", egress), ("Ingress", ingress)):
            if traffic.default:
                # A rule without conditions allows everything.
                self.__rules[direction] = [{}] if traffic.default is NetworkPolicyTrafficDefault.ALLOW else []
        for rule in NetworkPolicyRule.each(egress.rules):
            self.add_egress_rule(rule.peer, rule.ports)
        for rule in NetworkPolicyRule.each(ingress.rules):
            self.add_ingress_rule(rule.peer, rule.ports)

    def add_egress_rule(self, peer: INetworkPolicyPeer, ports: Sequence[NetworkPolicyPort] | None = None) -> None:
        """Let the pods connect to a peer.

        Args:
            peer: A workload, other pods, namespaces or a range of addresses.
            ports: The peer's ports. By default, all.
        """
        rule = k8s.NetworkPolicyEgressRule(to=self.__peers(peer), ports=[port.to_k8s() for port in ports or ()])
        self.__rules.setdefault("Egress", []).append(rule)
        changed(self)

    def add_ingress_rule(self, peer: INetworkPolicyPeer, ports: Sequence[NetworkPolicyPort] | None = None) -> None:
        """Let a peer connect to the pods.

        Args:
            peer: A workload, other pods, namespaces or a range of addresses.
            ports: The pods' ports. By default, all.
        """
        rule = k8s.NetworkPolicyIngressRule(from_=self.__peers(peer), ports=[port.to_k8s() for port in ports or ()])
        self.__rules.setdefault("Ingress", []).append(rule)
        changed(self)

    def __peers(self, peer: INetworkPolicyPeer) -> list[k8s.NetworkPolicyPeer]:
        config = peer.to_network_policy_peer_config()
        if (config.ip_block is None) == (config.pod_selector is None):
            raise error_in(self, f"the peer {peer.node.path} must give either an ip_block or a pod_selector")
        if config.ip_block:
            block = k8s.IpBlock(cidr=config.ip_block.cidr, except_=config.ip_block.except_)
            return [k8s.NetworkPolicyPeer(ip_block=block)]
        pods = PodSelectorConfig.of(config.pod_selector)
        selectors = _namespace_selectors(NamespaceSelectorConfig.of(pods.namespaces))
        if not selectors:
            # A rule with an empty list of peers would allow everyone.
            raise error_in(
                self, f"the peer {peer.node.path} has an empty list of namespaces; name one, or skip the rule"
            )
        return [
            k8s.NetworkPolicyPeer(
                pod_selector=pods.label_selector.to_k8s(), namespace_selector=one.to_k8s() if one else None
            )
            for one in selectors
        ]

    def __spec(self) -> k8s.NetworkPolicySpec:
        return k8s.NetworkPolicySpec(
            pod_selector=self.__selector.to_k8s(),
            policy_types=list(self.__rules) or None,
            egress=self.__rules.get("Egress") or None,
            ingress=self.__rules.get("Ingress") or None,
        )


def _namespace_selectors(namespaces: NamespaceSelectorConfig) -> list[LabelSelector | None]:
    """Return a selector for each named namespace, since a policy can choose them only by their labels."""
    if namespaces.names is None:
        return [namespaces.label_selector]
    common = namespaces.label_selector or LabelSelector.of()
    return [
        LabelSelector(common.expressions, common.labels | {Namespace.NAME_LABEL: name}) for name in namespaces.names
    ]
