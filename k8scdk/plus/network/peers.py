"""The ports that a network policy allows."""

from __future__ import annotations

from typing import Literal, TypeAlias

from k8scdk import k8s
from k8scdk.plus.core.arguments import checked, takes
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.props import Choice, Props, written


class NetworkProtocol(Choice):
    """The transport protocol of a policy's port."""

    TCP = "TCP"
    UDP = "UDP"
    SCTP = "SCTP"


NetworkProtocolLike: TypeAlias = NetworkProtocol | Literal["TCP", "UDP", "SCTP"]


class NetworkPolicyPortProps(Props):
    """The keywords of `NetworkPolicyPort.of`.

    Args:
        end_port: The last port of a range. By default, there is only `port`.
        port: A port's number, or the name of a pod's port. By default, every port.
        protocol: By default, the server's TCP.
    """

    end_port: int | None = None
    port: int | str | None = None
    protocol: NetworkProtocolLike | None = None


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
