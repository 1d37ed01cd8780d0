"""The ports and address ranges that a network policy's rules name."""

from __future__ import annotations

import ipaddress
from collections.abc import Callable, Sequence

from k8scdk import Construct, k8s
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, takes
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.props import Choice, Props, written
from k8scdk.plus.core.protocols import IPodSelector
from k8scdk.plus.core.selectors import NetworkPolicyPeerConfig


class NetworkProtocol(Choice):
    """The transport protocol of a policy's port."""

    TCP = "TCP"
    UDP = "UDP"
    SCTP = "SCTP"


class NetworkPolicyPortProps(Props):
    """The keywords of `NetworkPolicyPort.of`.

    Args:
        end_port: The last port of a range. By default, there is only `port`.
        port: A port's number, or the name of a pod's port. By default, every port.
        protocol: By default, the server's TCP.
    """

    end_port: int | None = None
    port: int | str | None = None
    protocol: NetworkProtocol | None = None


@checked
class NetworkPolicyPort(Guarded):
    """Ports that a policy opens. Make one with a class method."""

    __props = NetworkPolicyPortProps()

    @classmethod
    @takes(NetworkPolicyPortProps)
    def of(cls, props: NetworkPolicyPortProps) -> NetworkPolicyPort:
        """Open any ports, of any protocol."""
        port = cls()
        port.__props = props
        return port

    @classmethod
    def tcp(cls, port: int | str) -> NetworkPolicyPort:
        """Open one TCP port.

        Args:
            port: Its number, or its name in the pod.
        """
        return cls.of(port=port, protocol=NetworkProtocol.TCP)

    @classmethod
    def udp(cls, port: int | str) -> NetworkPolicyPort:
        """Open one UDP port.

        Args:
            port: Its number, or its name in the pod.
        """
        return cls.of(port=port, protocol=NetworkProtocol.UDP)

    @classmethod
    def tcp_range(cls, start_port: int, end_port: int) -> NetworkPolicyPort:
        """Open a range of TCP ports.

        Args:
            start_port: The first.
            end_port: The last.
        """
        return cls.of(port=start_port, end_port=end_port, protocol=NetworkProtocol.TCP)

    @classmethod
    def udp_range(cls, start_port: int, end_port: int) -> NetworkPolicyPort:
        """Open a range of UDP ports.

        Args:
            start_port: The first.
            end_port: The last.
        """
        return cls.of(port=start_port, end_port=end_port, protocol=NetworkProtocol.UDP)

    @classmethod
    def all_tcp(cls) -> NetworkPolicyPort:
        """Open every TCP port."""
        return cls.of(protocol=NetworkProtocol.TCP)

    @classmethod
    def all_udp(cls) -> NetworkPolicyPort:
        """Open every UDP port."""
        return cls.of(protocol=NetworkProtocol.UDP)

    def to_k8s(self) -> k8s.NetworkPolicyPort:
        """Return the low-level port."""
        props = self.__props
        return k8s.NetworkPolicyPort(port=props.port, end_port=props.end_port, protocol=written(props.protocol))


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
        _check_range(cidr_ip, ipaddress.IPv4Interface, "192.0.2.0/24")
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
        _check_range(cidr_ip, ipaddress.IPv6Interface, "2001:db8::/32")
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


def _check_range(cidr: object, parse: Callable[[str], object], example: str) -> None:
    if not isinstance(cidr, str):
        return  # It is lazy.
    try:
        parse(cidr if "/" in cidr else "")
    except ValueError:
        raise K8sCdkError.at_caller(f"{cidr!r} is not an address and a prefix length, as in {example}") from None
