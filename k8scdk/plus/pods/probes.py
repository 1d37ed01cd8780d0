"""Probes and lifecycle hooks: what the node does to a container to check on it, or as it starts and stops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

from k8scdk import k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, takes
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.ports import IContainer
from k8scdk.plus.core.props import Choice, Props, written
from k8scdk.plus.core.units import DurationLike, seconds

_Action: TypeAlias = "Callable[[IContainer], dict[str, Any]]"
"""Gives the field that says what to do, such as `http_get`. It needs the container, to find the port."""

_FALLBACK_PORT = 80


class ConnectionScheme(Choice):
    """How an HTTP probe connects."""

    HTTP = "HTTP"
    HTTPS = "HTTPS"


ConnectionSchemeLike: TypeAlias = ConnectionScheme | Literal["HTTP", "HTTPS"]


class HttpHeader(Props):
    """A header of an HTTP probe's request.

    Args:
        name: Its name.
        value: Its value.
    """

    name: str
    value: str


class ProbeOptions(Props):
    """The keywords of every probe.

    Args:
        failure_threshold: How many failures in a row make the probe fail. Defaults to 3.
        initial_delay_seconds: How long after the container starts to begin. By default, at once.
        period_seconds: How often to check. By default, the server's 10 seconds.
        success_threshold: How many successes in a row end a failure. By default, the server's 1.
        timeout_seconds: How long one check may take. By default, the server's 1 second.
    """

    failure_threshold: int | None = None
    initial_delay_seconds: DurationLike | None = None
    period_seconds: DurationLike | None = None
    success_threshold: int | None = None
    timeout_seconds: DurationLike | None = None


class CommandProbeOptions(ProbeOptions):
    """The keywords of `Probe.from_command`."""


class HttpGetProbeOptions(ProbeOptions):
    """The keywords of `Probe.from_http_get`.

    Args:
        host: Where to connect. By default, to the pod.
        http_headers: Headers for the request. By default, none.
        port: The port's number or name. By default, the container's port, or 80 if it has none.
        scheme: Defaults to HTTP.
    """

    host: str | None = None
    http_headers: Sequence[HttpHeader | Fields] | None = None
    port: int | str | None = None
    scheme: ConnectionSchemeLike | None = None


class TcpSocketProbeOptions(ProbeOptions):
    """The keywords of `Probe.from_tcp_socket`.

    Args:
        host: Where to connect. By default, to the pod.
        port: The port's number or name. By default, the container's port, or 80 if it has none.
    """

    host: str | None = None
    port: int | str | None = None


class GrpcProbeOptions(ProbeOptions):
    """The keywords of `Probe.from_grpc`.

    Args:
        port: The port's number or name. By default, the container's port, or 80 if it has none.
        service: The service to ask about. By default, the server as a whole.
    """

    port: int | str | None = None
    service: str | None = None


class _CommandArguments(CommandProbeOptions, kw_only=False):
    """All the arguments of `Probe.from_command`.

    Args:
        command: The program and its arguments. No shell reads them.
    """

    command: Sequence[str]


class _HttpGetArguments(HttpGetProbeOptions, kw_only=False):
    """All the arguments of `Probe.from_http_get`.

    Args:
        path: The URL's path, with any query.
    """

    path: str


@checked
class Probe(Guarded):
    """A repeated check of a container. Make one with a `from_` method; several containers may share it.

    Args:
        action: A function from the container to the low-level keyword that says what to do, such as `http_get`.
        options: How often to check, and what counts as failing.
    """

    def __init__(self, action: Any, options: ProbeOptions) -> None:
        self.__action, self.__options = action, options

    @classmethod
    @takes(_CommandArguments)
    def from_command(cls, props: _CommandArguments) -> Probe:
        """Run a command in the container. It passes with exit status 0."""
        return cls(_run(props.command), props)

    @classmethod
    @takes(_HttpGetArguments)
    def from_http_get(cls, props: _HttpGetArguments) -> Probe:
        """Send a GET request. It passes with a status from 200 to 399."""
        return cls(_get(props.path, props), props)

    @classmethod
    @takes(TcpSocketProbeOptions)
    def from_tcp_socket(cls, props: TcpSocketProbeOptions) -> Probe:
        """Open a TCP connection. It passes if that works."""
        return cls(_connect(props.host, props.port), props)

    @classmethod
    @takes(GrpcProbeOptions)
    def from_grpc(cls, props: GrpcProbeOptions) -> Probe:
        """Call the standard gRPC health service. It passes on `SERVING`."""

        def action(container: IContainer) -> dict[str, Any]:
            # Unlike the other probes, this one takes no port name.
            return {"grpc": k8s.GrpcAction(port=_port_number(container, props.port), service=props.service)}

        return cls(action, props)

    def to_k8s(self, container: IContainer) -> k8s.Probe:
        """Return the low-level probe.

        Args:
            container: The container whose port is the default.
        """
        options = self.__options
        return k8s.Probe(
            failure_threshold=3 if options.failure_threshold is None else options.failure_threshold,
            initial_delay_seconds=seconds(options.initial_delay_seconds),
            period_seconds=seconds(options.period_seconds),
            success_threshold=options.success_threshold,
            timeout_seconds=seconds(options.timeout_seconds),
            **self.__action(container),
        )


@checked
class Handler(Guarded):
    """What a lifecycle hook does. Make one with a `from_` method.

    Args:
        action: A function from the container to the low-level keyword that says what to do, such as `http_get`.
    """

    def __init__(self, action: Any) -> None:
        self.__action = action

    @classmethod
    def from_command(cls, command: Sequence[str]) -> Handler:
        """Run a command in the container.

        Args:
            command: The program and its arguments. No shell reads them.
        """
        return cls(_run(command))

    @classmethod
    def from_http_get(cls, path: str, *, port: int | str | None = None) -> Handler:
        """Send a GET request to the container.

        Args:
            path: The URL's path, with any query.
            port: The port's number or name. By default, the container's port, or 80 if it has none.
        """
        return cls(_get(path, HttpGetProbeOptions(port=port)))

    @classmethod
    def from_tcp_socket(cls, *, host: str | None = None, port: int | str | None = None) -> Handler:
        """Open a TCP connection. The server accepts such a hook, but nodes do not run it.

        Args:
            host: Where to connect. By default, to the pod.
            port: The port's number or name. By default, the container's port, or 80 if it has none.
        """
        return cls(_connect(host, port))

    def to_k8s(self, container: IContainer) -> k8s.LifecycleHandler:
        """Return the low-level handler.

        Args:
            container: The container whose port is the default.
        """
        return k8s.LifecycleHandler(**self.__action(container))


class ContainerLifecycle(Props):
    """A container's hooks.

    Args:
        post_start: Runs as soon as the container is made. By default, nothing.
        pre_stop: Runs before the container is told to stop. By default, nothing.
    """

    post_start: Handler | None = None
    pre_stop: Handler | None = None


def _run(command: Sequence[str]) -> _Action:
    return lambda container: {"exec": k8s.ExecAction(command=command)}


def _get(path: str, options: HttpGetProbeOptions) -> _Action:
    listed = [k8s.HttpHeader(name=one.name, value=one.value) for one in HttpHeader.each(options.http_headers)]
    headers = None if options.http_headers is None else listed
    scheme = written(options.scheme or ConnectionScheme.HTTP)
    return lambda container: {
        "http_get": k8s.HttpGetAction(
            path=path, port=_port(container, options.port), host=options.host, http_headers=headers, scheme=scheme
        )
    }


def _connect(host: str | None, port: int | str | None) -> _Action:
    return lambda container: {"tcp_socket": k8s.TcpSocketAction(host=host, port=_port(container, port))}


def _port(container: IContainer, given: int | str | None) -> int | str:
    number = _port_number(container, given)
    return given if isinstance(given, str) else number


def _port_number(container: IContainer, given: int | str | None) -> int:
    """Return the port to connect to. Raise for a name that the container lacks, or if there is no clear default."""
    if isinstance(given, str):
        for port in container.ports:
            if port.name == given:
                return port.number
        raise K8sCdkError(
            f"a probe or hook of {container.name!r} uses the port {given!r}; give one of its ports that name"
        )
    number = (container.port_number or None) if given is None else given
    if number is not None:
        return number
    numbers = [port.number for port in container.ports if written(port.protocol) in (None, "TCP")]
    if not numbers or _FALLBACK_PORT in numbers:
        return _FALLBACK_PORT
    if len(numbers) > 1:
        raise K8sCdkError(f"a probe or hook of {container.name!r} could use any of the ports {numbers}; give it port=")
    return numbers[0]
