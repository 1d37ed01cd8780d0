"""Deployments."""

from __future__ import annotations

from collections.abc import Sequence

from k8scdk import Construct, Duration, Lazy, k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError, some_of
from k8scdk.plus.core.arguments import checked, construct_takes, takes
from k8scdk.plus.core.members import Guarded, Setting
from k8scdk.plus.core.ports import ServicePort, forwarding_to
from k8scdk.plus.core.props import Props, keywords
from k8scdk.plus.core.resource import OBJECT_ID, ExtraFields, beside, error_in, metadata_of, new_id
from k8scdk.plus.core.units import DurationLike, PercentOrAbsolute, PercentOrAbsoluteLike, as_pod_count, seconds
from k8scdk.plus.network.ingress import ExposeServiceViaIngressOptions, Ingress
from k8scdk.plus.network.service import Service, ServiceTypeLike
from k8scdk.plus.pods.pod import ports_of
from k8scdk.plus.workloads.replicated import Replicated, ReplicatedProps


@checked
class DeploymentStrategy(Guarded):
    """How a Deployment replaces its pods. Make one with `rolling_update` or `recreate`."""

    __limits: tuple[PercentOrAbsolute, PercentOrAbsolute] | None = None

    @classmethod
    def recreate(cls) -> DeploymentStrategy:
        """Stop all the old pods before any new one starts."""
        return cls()

    @classmethod
    def rolling_update(
        cls, *, max_surge: PercentOrAbsoluteLike | None = None, max_unavailable: PercentOrAbsoluteLike | None = None
    ) -> DeploymentStrategy:
        """Replace the pods a few at a time.

        Args:
            max_surge: How many pods there may be beyond the wanted number. Defaults to 25%.
            max_unavailable: How many of the wanted number may be missing. Defaults to 25%.
        """
        quarter = PercentOrAbsolute.percent(25)
        strategy = cls()
        strategy.__limits = limits = (as_pod_count(max_surge or quarter), as_pod_count(max_unavailable or quarter))
        if all(limit.is_zero() for limit in limits):
            raise K8sCdkError.at_caller(
                "with max_surge and max_unavailable both zero no pod can be replaced; raise one"
            )
        return strategy

    def to_k8s(self) -> k8s.DeploymentStrategy:
        """Return the low-level strategy."""
        if self.__limits is None:
            return k8s.DeploymentStrategy(type="Recreate")
        surge, unavailable = self.__limits
        limits = k8s.RollingUpdateDeployment(max_surge=surge.value, max_unavailable=unavailable.value)
        return k8s.DeploymentStrategy(type="RollingUpdate", rolling_update=limits)


class DeploymentProps(ReplicatedProps):
    """The keywords of `Deployment`.

    Args:
        progress_deadline: How long a rollout may stall before it counts as failed. Defaults to 600 seconds.
        revision_history_limit: How many old ReplicaSets to keep for rolling back. Defaults to 10.
        strategy: How the pods are replaced. Defaults to `DeploymentStrategy.rolling_update()`.
    """

    progress_deadline: DurationLike | None = None
    revision_history_limit: int | None = None
    strategy: DeploymentStrategy | None = None


class DeploymentExposeViaServiceOptions(Props):
    """The keywords of `Deployment.expose_via_service`.

    Args:
        name: The Service's name. By default, one made from its path.
        ports: Its ports, each of which must lead to a container's. By default, all the containers' ports, as they are
            at this call.
        service_type: From where it can be reached. Defaults to `CLUSTER_IP`.
    """

    name: str | None = None
    ports: Sequence[ServicePort | Fields] | None = None
    service_type: ServiceTypeLike | None = None


class ExposeDeploymentViaIngressOptions(DeploymentExposeViaServiceOptions, ExposeServiceViaIngressOptions):
    """The keywords of `Deployment.expose_via_ingress`."""


class _IngressArguments(ExposeDeploymentViaIngressOptions, kw_only=False):
    """All the arguments of `Deployment.expose_via_ingress`.

    Args:
        path: The URL path that leads to the pods, such as `/`.
    """

    path: str


@checked
class Deployment(Replicated):
    """Keeps a number of interchangeable pods running, and replaces them when their template changes."""

    resource_type = "deployments"
    extra_fields = ExtraFields(k8s.DeploymentSpec, "spec")
    progress_deadline = Setting(Duration.seconds(600))
    revision_history_limit = Setting(10)
    strategy = Setting(DeploymentStrategy.rolling_update())

    @construct_takes(DeploymentProps)
    def __init__(self, scope: Construct, id: str, props: DeploymentProps) -> None:
        super().__init__(scope, id, **keywords(props, ReplicatedProps))
        self.__props: DeploymentProps = props
        if self.progress_deadline.to_seconds() <= self.min_ready.to_seconds():
            times = f"progress_deadline ({self.progress_deadline}) must be longer than min_ready ({self.min_ready})"
            raise error_in(self, f"{times}, or every rollout would fail")
        k8s.KubeDeployment(self, OBJECT_ID, metadata=metadata_of(props), spec=Lazy(self.__spec))
        self.apply_pod_policies()

    @takes(DeploymentExposeViaServiceOptions)
    def expose_via_service(self, props: DeploymentExposeViaServiceOptions) -> Service:
        """Add a Service that leads to the pods, and return it."""
        ports = [*map(forwarding_to, ports_of(self))] if props.ports is None else ServicePort.each(props.ports)
        self.__check_ports(ports)
        id, name = (
            (f"{props.name}Service", props.name or None) if isinstance(props.name, str) else ("Service", props.name)
        )
        id = new_id(self, id, "it already has such a Service; give this one another name=")
        return Service(self, id, metadata=beside(self, name), selector=self, ports=ports, type=props.service_type)

    @takes(_IngressArguments)
    def expose_via_ingress(self, props: _IngressArguments) -> Ingress:
        """Add a Service for the pods and an Ingress rule for the Service, and return the Ingress."""
        service = self.expose_via_service(**keywords(props, DeploymentExposeViaServiceOptions))
        return service.expose_via_ingress(props.path, **keywords(props, ExposeServiceViaIngressOptions))

    def __check_ports(self, ports: list[ServicePort]) -> None:
        if not ports:
            raise error_in(self, "it has no port to expose; first give a container a port_number")
        if len(ports) > 1 and not all(port.name for port in ports):
            advice = "give each ContainerPort a name, or pass ports= with those to expose"
            raise error_in(self, f"a Service with several ports needs a name for each; {advice}")
        known = [key for port in ports_of(self, sidecars=True) for key in (port.number, port.name) if key]
        for port in ports:
            if (target := port.target_port or port.port) not in known:
                advice = f"set target_port to one of {some_of(known)}" if known else "first give one a port_number"
                raise error_in(self, f"no container has the port {target!r}; {advice}")

    def __spec(self) -> k8s.DeploymentSpec:
        return k8s.DeploymentSpec(
            replicas=self._replicas_to_write(default=2),
            min_ready_seconds=seconds(self.min_ready),
            progress_deadline_seconds=seconds(self.progress_deadline),
            revision_history_limit=self.revision_history_limit,
            strategy=self.strategy.to_k8s(),
            selector=self.to_label_selector(),
            template=self.to_pod_template(),
        )
