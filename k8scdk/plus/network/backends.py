"""Where an Ingress or an HTTPRoute sends its requests."""

from __future__ import annotations

from k8scdk import k8s
from k8scdk.errors import K8sCdkError, some_of
from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.ports import IService
from k8scdk.plus.core.protocols import IResource
from k8scdk.plus.core.resource import Existing


@checked
class IngressBackend(Guarded):
    """Where an Ingress sends requests. Make one with `from_service` or `from_resource`.

    Args:
        backend: The low-level backend.
    """

    def __init__(self, backend: k8s.IngressBackend) -> None:
        self.__backend = backend

    @classmethod
    def from_service(cls, serv: IService, *, port: int | str | None = None) -> IngressBackend:
        """Send them to a Service, which must be in the Ingress's namespace.

        Args:
            serv: The Service.
            port: The number or name of one of its ports. By default, its only one.
        """
        number = port_number_of(serv, port)
        chosen = k8s.ServiceBackendPort(name=port) if isinstance(port, str) else k8s.ServiceBackendPort(number=number)
        return cls(k8s.IngressBackend(service=k8s.IngressServiceBackend(name=serv.name, port=chosen)))

    @classmethod
    def from_resource(cls, resource: IResource) -> IngressBackend:
        """Send them to another kind of object that the ingress controller understands, such as a storage bucket.

        Args:
            resource: The object.
        """
        group = None if resource.api_group in ("", "core") else resource.api_group
        reference = k8s.TypedLocalObjectReference(api_group=group, kind=resource.kind, name=resource.name)
        return cls(k8s.IngressBackend(resource=reference))

    def to_k8s(self) -> k8s.IngressBackend:
        """Return the low-level backend."""
        return self.__backend


def port_number_of(service: IService, given: int | str | None) -> int | None:
    """Return the number of the port that a backend uses. It is unknown for a name on a Service with unknown ports."""
    ports = service.ports
    if given is not None and not ports and isinstance(service, Existing):
        return given if isinstance(given, int) else None
    matching = [port.port for port in ports if given in (None, port.port, port.name)]
    if len(matching) == 1 or (matching and given is not None):
        return matching[0]
    if not ports:
        problem = "has no known port; give it one first" + (", or pass port=" if isinstance(service, Existing) else "")
    else:
        choices = some_of(port.port for port in ports)
        problem = f"{'has several ports' if given is None else f'has no port {given!r}'}; pass port= one of {choices}"
    raise K8sCdkError.at_caller(f"the Service {service.node.path} {problem}")
