"""What an autoscaler measures, and what it aims for."""

from __future__ import annotations

from k8scdk import k8s
from k8scdk.plus.core.arguments import checked, takes
from k8scdk.plus.core.labels import LabelSelector
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.props import Props
from k8scdk.plus.core.protocols import IResource
from k8scdk.plus.pods.container import Container


@checked
class MetricTarget(Guarded):
    """The value at which an autoscaler holds a metric. Make one with a class method.

    Args:
        target: The low-level target.
    """

    def __init__(self, target: k8s.MetricTargetV2) -> None:
        self.__target = target

    @classmethod
    def average_utilization(cls, average_utilization: int) -> MetricTarget:
        """Aim for a share of what the pods request.

        Args:
            average_utilization: The share in percent, as an average of the pods.
        """
        return cls(k8s.MetricTargetV2(type="Utilization", average_utilization=average_utilization))

    @classmethod
    def average_value(cls, average_value: float | str) -> MetricTarget:
        """Aim for a value for each pod.

        Args:
            average_value: A number, or a quantity such as `500Mi`.
        """
        return cls(k8s.MetricTargetV2(type="AverageValue", average_value=average_value))

    @classmethod
    def value(cls, value: float | str) -> MetricTarget:
        """Aim for a value, however many pods there are.

        Args:
            value: A number, or a quantity such as `2k`.
        """
        return cls(k8s.MetricTargetV2(type="Value", value=value))

    def to_k8s(self) -> k8s.MetricTargetV2:
        """Return the low-level target."""
        return self.__target


class MetricContainerResourceOptions(Props):
    """The keywords of a metric of one container.

    Args:
        container: The container to measure in each pod.
        target: What to aim for.
    """

    container: Container
    target: MetricTarget


class MetricOptions(Props):
    """The keywords of a metric that a metrics adapter serves.

    Args:
        name: The metric's name.
        target: What to aim for.
        label_selector: Conditions on the metric's labels. By default, none.
    """

    name: str
    target: MetricTarget
    label_selector: LabelSelector | None = None


class MetricObjectOptions(MetricOptions):
    """The keywords of `Metric.object`.

    Args:
        object: The object that the metric describes.
    """

    object: IResource


@checked
class Metric(Guarded):
    """Something that an autoscaler measures. Make one with a class method.

    Args:
        metric: The low-level metric.
    """

    def __init__(self, metric: k8s.MetricSpecV2) -> None:
        self.__metric = metric

    @classmethod
    def resource_cpu(cls, target: MetricTarget) -> Metric:
        """Measure the pods' CPU use.

        Args:
            target: What to aim for.
        """
        return cls(_of_pods("cpu", target))

    @classmethod
    def resource_memory(cls, target: MetricTarget) -> Metric:
        """Measure the pods' memory use.

        Args:
            target: What to aim for.
        """
        return cls(_of_pods("memory", target))

    @classmethod
    def resource_storage(cls, target: MetricTarget) -> Metric:
        """Measure the pods' `storage`, which the usual metrics server does not report.

        Args:
            target: What to aim for.
        """
        return cls(_of_pods("storage", target))

    @classmethod
    def resource_ephemeral_storage(cls, target: MetricTarget) -> Metric:
        """Measure the pods' use of their nodes' disks.

        Args:
            target: What to aim for.
        """
        return cls(_of_pods("ephemeral-storage", target))

    @classmethod
    @takes(MetricContainerResourceOptions)
    def container_cpu(cls, props: MetricContainerResourceOptions) -> Metric:
        """Measure one container's CPU use."""
        return cls(_of_container("cpu", props))

    @classmethod
    @takes(MetricContainerResourceOptions)
    def container_memory(cls, props: MetricContainerResourceOptions) -> Metric:
        """Measure one container's memory use."""
        return cls(_of_container("memory", props))

    @classmethod
    @takes(MetricContainerResourceOptions)
    def container_ephemeral_storage(cls, props: MetricContainerResourceOptions) -> Metric:
        """Measure one container's use of its node's disk."""
        return cls(_of_container("ephemeral-storage", props))

    @classmethod
    @takes(MetricContainerResourceOptions)
    def container_storage(cls, props: MetricContainerResourceOptions) -> Metric:
        """Do as `container_ephemeral_storage` does, since a container has no other storage of its own."""
        return cls(_of_container("ephemeral-storage", props))

    @classmethod
    @takes(MetricOptions)
    def pods(cls, props: MetricOptions) -> Metric:
        """Measure something that each pod reports, such as its requests a second."""
        source = k8s.PodsMetricSourceV2(metric=_identifier(props), target=props.target.to_k8s())
        return cls(k8s.MetricSpecV2(type="Pods", pods=source))

    @classmethod
    @takes(MetricOptions)
    def external(cls, props: MetricOptions) -> Metric:
        """Measure something outside the cluster, such as the length of a queue."""
        source = k8s.ExternalMetricSourceV2(metric=_identifier(props), target=props.target.to_k8s())
        return cls(k8s.MetricSpecV2(type="External", external=source))

    @classmethod
    @takes(MetricObjectOptions)
    def object(cls, props: MetricObjectOptions) -> Metric:
        """Measure something about one object, such as the requests to an Ingress."""
        subject = props.object
        source = k8s.ObjectMetricSourceV2(
            described_object=k8s.CrossVersionObjectReferenceV2(
                api_version=subject.api_version, kind=subject.kind, name=subject.name
            ),
            metric=_identifier(props),
            target=props.target.to_k8s(),
        )
        return cls(k8s.MetricSpecV2(type="Object", object=source))

    @property
    def type(self) -> str:
        """`Resource`, `ContainerResource`, `Pods`, `External` or `Object`."""
        return str(self.__metric.type)

    def to_k8s(self) -> k8s.MetricSpecV2:
        """Return the low-level metric."""
        return self.__metric


def _of_pods(name: str, target: MetricTarget) -> k8s.MetricSpecV2:
    return k8s.MetricSpecV2(type="Resource", resource=k8s.ResourceMetricSourceV2(name=name, target=target.to_k8s()))


def _of_container(name: str, props: MetricContainerResourceOptions) -> k8s.MetricSpecV2:
    target = props.target.to_k8s()
    source = k8s.ContainerResourceMetricSourceV2(name=name, container=props.container.name, target=target)
    return k8s.MetricSpecV2(type="ContainerResource", container_resource=source)


def _identifier(props: MetricOptions) -> k8s.MetricIdentifierV2:
    return k8s.MetricIdentifierV2(
        name=props.name, selector=props.label_selector.to_k8s() if props.label_selector else None
    )
