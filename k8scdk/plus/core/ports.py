"""The ports of containers and of Services."""

from __future__ import annotations

import typing
from typing import Literal, TypeAlias, runtime_checkable

from k8scdk.plus.core.props import Choice, Props
from k8scdk.plus.core.protocols import IResource, described


class Protocol(Choice):
    """The transport protocol of a port."""

    TCP = "TCP"
    UDP = "UDP"
    SCTP = "SCTP"


ProtocolLike: TypeAlias = Protocol | Literal["TCP", "UDP", "SCTP"]


class ContainerPort(Props):
    """A port on which a container listens.

    Args:
        number: Its number.
        host_ip: The node's address on which to open `host_port`. By default, all of them.
        host_port: A port of the node that leads to this one. By default, none.
        name: A name by which probes and Services can refer to it. By default, none.
        protocol: By default, the server's TCP.
    """

    number: int
    host_ip: str | None = None
    host_port: int | None = None
    name: str | None = None
    protocol: ProtocolLike | None = None


@described("a Container")
@runtime_checkable
class IContainer(typing.Protocol):
    """What a probe or a variable needs to know of a container."""

    @property
    def name(self) -> str:
        """Its name in the pod."""

    @property
    def port_number(self) -> int | None:
        """Its main port, if it was given one."""

    @property
    def ports(self) -> list[ContainerPort]:
        """All its ports."""


class ServiceBindOptions(Props):
    """What a Service's port has besides its number.

    Args:
        name: Its name, which it needs if the Service has several. By default, none.
        node_port: The port on each node, for `NODE_PORT` and `LOAD_BALANCER`. By default, the server picks one.
        protocol: By default, the server's TCP.
        target_port: The number or name of the pods' port. By default, the same number.
    """

    name: str | None = None
    node_port: int | None = None
    protocol: ProtocolLike | None = None
    target_port: int | str | None = None


class ServicePort(ServiceBindOptions):
    """A port of a Service.

    Args:
        port: The number to which clients connect.
    """

    port: int


@described("a Service", kinds=["Service"])
@runtime_checkable
class IService(IResource, typing.Protocol):
    """A Service."""

    @property
    def ports(self) -> list[ServicePort]:
        """The ports that it is known to have."""


def forwarding_to(port: ContainerPort, name: str | None = None) -> ServicePort:
    """Return the Service's port that leads to a container's. `name` serves if the container's port has none."""
    return ServicePort(port=port.number, target_port=port.number, protocol=port.protocol, name=port.name or name)
