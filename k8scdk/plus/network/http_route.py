"""HTTPRoutes of the Gateway API. The cluster must have that API's CRDs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from k8scdk import ApiObject, Construct, Lazy
from k8scdk.bindings import Fields, Struct, wire
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import changed
from k8scdk.plus.core.ports import IService
from k8scdk.plus.core.props import Choice, Props, written
from k8scdk.plus.core.resource import OBJECT_ID, ExtraFields, Resource, ResourceProps, error_in, metadata_of
from k8scdk.plus.network.backends import port_number_of


class Gateway(Props):
    """A reference to a Gateway, which the cluster's owners usually make.

    Args:
        name: Its name.
        namespace: Its namespace. By default, the route's.
        listener: The name of one of its listeners, such as `https`. By default, all that allow the route.
    """

    name: str
    namespace: str | None = None
    listener: str | None = None


class HttpRoutePathType(Choice):
    """How a rule's path is compared with a request's."""

    PREFIX = "PathPrefix"
    EXACT = "Exact"
    REGULAR_EXPRESSION = "RegularExpression"


HttpRoutePathTypeLike: TypeAlias = HttpRoutePathType | Literal["PathPrefix", "Exact", "RegularExpression"]


class HttpRouteSpec(Struct):
    """The spec of an HTTPRoute, for `extra_fields()`. A list that you set replaces the route's own.

    Args:
        hostnames: The hosts that the route is for. By default, the route's own.
        parent_refs: The Gateways, as Kubernetes spells them. By default, the route's own.
        rules: The rules, as Kubernetes spells them. By default, the route's own.
    """

    hostnames: Sequence[str] | None = wire("hostnames", default=None)
    parent_refs: Sequence[Fields] | None = wire("parentRefs", default=None)
    rules: Sequence[Fields] | None = wire("rules", default=None)


class HttpRouteProps(ResourceProps):
    """The keywords of `HttpRoute`.

    Args:
        gateways: The Gateways that take the requests. A string is the name of one in the same namespace.
        hostnames: The hosts that the route is for. By default, all the Gateways'.
    """

    gateways: Sequence[Gateway | Fields | str]
    hostnames: Sequence[str] | None = None


@checked
class HttpRoute(Resource):
    """Sends a Gateway's HTTP requests to Services, by host and path. It needs a rule by synth."""

    resource_type = "httproutes"
    extra_fields = ExtraFields(HttpRouteSpec, "spec")

    @construct_takes(HttpRouteProps)
    def __init__(self, scope: Construct, id: str, props: HttpRouteProps) -> None:
        super().__init__(scope, id)
        self.__hostnames = props.hostnames
        self.__gateways = [
            Gateway.of(one) if isinstance(one, Gateway | Mapping) else Gateway(name=one) for one in props.gateways
        ]
        self.__rules: list[dict[str, Any]] = []
        if not self.__gateways:
            raise error_in(self, "a route takes no requests without a Gateway; name one in gateways=")
        ApiObject(
            self,
            OBJECT_ID,
            api_version="gateway.networking.k8s.io/v1",
            kind="HTTPRoute",
            metadata=metadata_of(props),
            spec=Lazy(self.__spec),
        )

    def add_rule(
        self,
        path: str,
        service: IService,
        *,
        path_type: HttpRoutePathTypeLike | None = None,
        port: int | str | None = None,
    ) -> None:
        """Say where the requests for a path go.

        Args:
            path: The path, which begins with `/`.
            service: Where they go. One in another namespace must allow that with a ReferenceGrant.
            path_type: How the path is compared. Defaults to `PREFIX`.
            port: The number or name of the Service's port. By default, its only one.
        """
        if isinstance(path, str) and not path.startswith("/") and path_type is not HttpRoutePathType.REGULAR_EXPRESSION:
            raise error_in(self, f"a path begins with '/', unlike {path!r}")
        number = port_number_of(service, port)
        if number is None:
            raise error_in(self, f"a route needs the number of the port {port!r}; pass that")
        namespace = service.metadata.namespace if isinstance(service, Resource) else None
        backend = {"name": service.name, "port": number}
        if namespace is not None and namespace != self.metadata.namespace:
            backend["namespace"] = namespace
        match = {"path": {"type": written(path_type or HttpRoutePathType.PREFIX), "value": path}}
        self.__rules.append({"matches": [match], "backendRefs": [backend]})
        changed(self)

    def __spec(self) -> HttpRouteSpec:
        if not self.__rules:
            raise K8sCdkError("the route leads nowhere; call add_rule()")
        parents = [
            {"name": one.name, "namespace": one.namespace, "sectionName": one.listener} for one in self.__gateways
        ]
        return HttpRouteSpec(parent_refs=parents, hostnames=self.__hostnames or None, rules=self.__rules)
