"""Services."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from k8scdk import Construct, Lazy, k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, construct_takes, takes
from k8scdk.plus.core.members import Setting, at_this_line, changed
from k8scdk.plus.core.ports import IService, ServiceBindOptions, ServicePort
from k8scdk.plus.core.props import Choice, keywords, written
from k8scdk.plus.core.resource import (
    OBJECT_ID,
    Existing,
    ExtraFields,
    Resource,
    ResourceProps,
    beside,
    error_in,
    metadata_of,
    new_id,
)
from k8scdk.plus.core.selectors import IPodSelector
from k8scdk.plus.network.backends import IngressBackend
from k8scdk.plus.network.http_route import Gateway, HttpRoute
from k8scdk.plus.network.ingress import ExposeServiceViaIngressOptions, Ingress, IngressRule


class ServiceType(Choice):
    """From where a Service can be reached. `EXTERNAL_NAME` is only an alias in the cluster's DNS."""

    CLUSTER_IP = "ClusterIP"
    NODE_PORT = "NodePort"
    LOAD_BALANCER = "LoadBalancer"
    EXTERNAL_NAME = "ExternalName"


ServiceTypeLike: TypeAlias = ServiceType | Literal["ClusterIP", "NodePort", "LoadBalancer", "ExternalName"]


class ServiceProps(ResourceProps):
    """The keywords of `Service`.

    Args:
        cluster_ip: Its address in the cluster, or `"None"` for a headless Service. By default, the server picks one.
        external_i_ps: Other addresses on which nodes accept its traffic. By default, none.
        external_name: Make it an alias of this DNS name. By default, it leads to pods.
        load_balancer_source_ranges: The CIDR ranges that may use its load balancer. By default, all.
        ports: Its ports; `bind()` adds more. Unless it is an alias, it needs one by synth. By default, none.
        publish_not_ready_addresses: Lead also to pods that are not ready. By default, it does not.
        selector: The workload or the pods that it leads to. By default, none until `select()` is called.
        type: From where it can be reached. Defaults to `CLUSTER_IP`, or to `EXTERNAL_NAME` for an alias.
    """

    cluster_ip: str | None = None
    external_i_ps: Sequence[str] | None = None
    external_name: str | None = None
    load_balancer_source_ranges: Sequence[str] | None = None
    ports: Sequence[ServicePort | Fields] | None = None
    publish_not_ready_addresses: bool | None = None
    selector: IPodSelector | None = None
    type: ServiceTypeLike | None = None


class _BindArguments(ServiceBindOptions, kw_only=False):
    """All the arguments of `Service.bind`.

    Args:
        port: The number to which clients connect.
    """

    port: int


class _IngressArguments(ExposeServiceViaIngressOptions, kw_only=False):
    """All the arguments of `Service.expose_via_ingress`.

    Args:
        path: The URL path that leads to the Service, such as `/`.
    """

    path: str


@checked
class Service(Resource):
    """A lasting name and address for a set of pods."""

    resource_type = "services"
    extra_fields = ExtraFields(k8s.ServiceSpec, "spec")
    cluster_ip: Setting[str | None] = Setting(None)
    external_name: Setting[str | None] = Setting(None)

    @construct_takes(ServiceProps)
    def __init__(self, scope: Construct, id: str, props: ServiceProps) -> None:
        super().__init__(scope, id)
        self.__props = props
        self.__ports = ServicePort.each(props.ports)
        self.__written_ports: list[Any] = [_port(port) for port in self.__ports]
        self.__labels: dict[str, str] = {}
        if props.external_name is not None and self.type is not ServiceType.EXTERNAL_NAME:
            raise error_in(self, f"external_name makes it an alias, which cannot be a {self.type.name}; remove one")
        k8s.KubeService(self, OBJECT_ID, metadata=metadata_of(props), spec=Lazy(self.__spec))
        if props.selector:
            self.select(props.selector)

    @classmethod
    def from_service_name(
        cls, scope: Construct, id: str, name: str, *, ports: Sequence[ServicePort | Fields] | None = None
    ) -> IService:
        """Refer to a Service that this app does not write, as the backend of an Ingress or an HTTPRoute.

        Args:
            scope: The construct that holds the reference.
            id: Its id there.
            name: The Service's name.
            ports: The ports that it has. By default they are unknown, and each backend must say which it uses.
        """
        return _ExistingService(scope, id, name, ServicePort.each(ports))

    @property
    def type(self) -> ServiceType:
        """From where it can be reached."""
        given = self.__props.type
        return (
            ServiceType(given)
            if given
            else (ServiceType.CLUSTER_IP if self.external_name is None else ServiceType.EXTERNAL_NAME)
        )

    @property
    def ports(self) -> list[ServicePort]:
        """A copy of the list of ports."""
        return list(self.__ports)

    @property
    def port(self) -> int:
        """The number of the first port."""
        if not self.__ports:
            raise error_in(self, "it has no port yet; pass ports=, or call bind()")
        return self.__ports[0].port

    @takes(_BindArguments)
    def bind(self, props: _BindArguments) -> None:
        """Add a port."""
        self.__ports.append(ServicePort(**keywords(props)))
        self.__written_ports.append(at_this_line(_port(self.__ports[-1])))
        changed(self)

    def select(self, selector: IPodSelector) -> None:
        """Lead to some pods. Their labels are added to those that it already asks for.

        Args:
            selector: A workload, or pods that are chosen by exact labels.
        """
        conditions = selector.to_pod_selector_config().label_selector
        if conditions.expressions:
            raise error_in(self, "a Service selects by exact labels only; remove the selector's expressions")
        self.__labels |= conditions.labels
        changed(self)

    def select_label(self, key: str, value: str) -> None:
        """Lead only to pods that have a label.

        Args:
            key: The label.
            value: Its value.
        """
        self.__labels[key] = value
        changed(self)

    @takes(_IngressArguments)
    def expose_via_ingress(self, props: _IngressArguments) -> Ingress:
        """Add an Ingress rule that leads here, and return the Ingress."""
        if props.ingress and props.class_name is not None:
            raise error_in(self, "class_name is for a new Ingress; give it to the one that you pass as ingress=")
        backend = IngressBackend.from_service(self, port=props.port)
        ingress = props.ingress
        if ingress is None:
            id = new_id(self, "Ingress", "it already has an Ingress; pass that as ingress=")
            ingress = Ingress(self, id, metadata=beside(self), class_name=props.class_name)
        ingress.add_rules(IngressRule(host=props.host, path=props.path, path_type=props.path_type, backend=backend))
        return ingress

    def expose_via_http_route(
        self,
        path: str,
        *,
        gateway: Gateway | str,
        hostnames: Sequence[str] | None = None,
        port: int | str | None = None,
    ) -> HttpRoute:
        """Add a Gateway API HTTPRoute that leads here, and return it. Its `add_rule()` adds more paths.

        Args:
            path: The start of the URL paths that lead to the Service, such as `/`.
            gateway: The Gateway that takes the requests, or the name of one in the same namespace.
            hostnames: The hosts that the route is for. By default, all the Gateway's.
            port: The number or name of the Service's port. By default, its only one.
        """
        id = new_id(self, "HttpRoute", "it already has a route; call add_rule() on that one")
        route = HttpRoute(self, id, metadata=beside(self), gateways=[gateway], hostnames=hostnames)
        route.add_rule(path, self, port=port)
        return route

    def __spec(self) -> k8s.ServiceSpec:
        props, is_alias = self.__props, self.type is ServiceType.EXTERNAL_NAME
        if is_alias and props.external_name is None:
            raise K8sCdkError("an EXTERNAL_NAME Service needs external_name, the DNS name that it stands for")
        if not is_alias and not self.__ports:
            raise K8sCdkError("the Service has no port; pass ports=, or call bind()")
        return k8s.ServiceSpec(
            type=self.type.value,
            cluster_ip=props.cluster_ip,
            external_ips=props.external_i_ps or (None if is_alias else []),
            external_name=props.external_name,
            load_balancer_source_ranges=props.load_balancer_source_ranges,
            publish_not_ready_addresses=props.publish_not_ready_addresses,
            selector=None if is_alias and not self.__labels else self.__labels,
            ports=self.__written_ports or None,
        )


class _ExistingService(Existing):
    def __init__(self, scope: Construct, id: str, name: str, ports: list[ServicePort]) -> None:
        super().__init__(scope, id, name, k8s.KubeService, Service.resource_type)
        self.__ports = ports

    @property
    def ports(self) -> list[ServicePort]:
        return list(self.__ports)


def _port(port: ServicePort) -> k8s.ServicePort:
    return k8s.ServicePort(
        port=port.port,
        name=port.name,
        node_port=port.node_port,
        protocol=written(port.protocol),
        target_port=port.target_port,
    )
