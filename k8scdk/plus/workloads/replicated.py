"""What Deployments and StatefulSets share: a number of replicas, which an autoscaler can take over."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from k8scdk import Construct, Duration, Lazy
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import Setting, changed
from k8scdk.plus.core.props import Props, keywords
from k8scdk.plus.core.protocols import described
from k8scdk.plus.core.units import DurationLike
from k8scdk.plus.pods.container import Container
from k8scdk.plus.workloads.workload import Workload, WorkloadProps


class ScalingTarget(Props):
    """What an autoscaler needs to know of a workload.

    Args:
        api_version: The workload's group and version.
        containers: Its containers, whose requests the default metric is measured against.
        kind: Its kind.
        name: Its name.
        replicas: The number of pods, if it fixes one. By default, it does not.
    """

    api_version: str
    containers: Sequence[Container]
    kind: str
    name: str
    replicas: int | Lazy[int] | None = None


@described("a Deployment or a StatefulSet")
@runtime_checkable
class IScalable(Protocol):
    """A workload whose replicas an autoscaler can set."""

    @property
    def has_autoscaler(self) -> bool:
        """Whether an autoscaler sets its replicas."""

    def mark_has_autoscaler(self) -> None:
        """Leave the number of replicas to an autoscaler."""

    def to_scaling_target(self) -> ScalingTarget:
        """Return what an autoscaler needs to know of it."""


class ReplicatedProps(WorkloadProps):
    """The keywords of workloads that keep a number of pods running.

    Args:
        min_ready: How long a new pod must be ready before it counts as available. By default, no time.
        replicas: The number of pods. Defaults to 2 in a Deployment and 1 in a StatefulSet; under an autoscaler, none
            is written.
    """

    min_ready: DurationLike | None = None
    replicas: int | Lazy[int] | None = None


@checked
class Replicated(Workload):
    """A workload that keeps a number of pods running."""

    min_ready = Setting(Duration.seconds(0))
    replicas: Setting[int | None] = Setting(None)

    @construct_takes(ReplicatedProps)
    def __init__(self, scope: Construct, id: str, props: ReplicatedProps) -> None:
        super().__init__(scope, id, **keywords(props, WorkloadProps))
        self.__props: ReplicatedProps = props
        self.__has_autoscaler = False

    @property
    def has_autoscaler(self) -> bool:
        """Whether something else sets the number of replicas, so that none is written. It can be set."""
        return self.__has_autoscaler

    @has_autoscaler.setter
    def has_autoscaler(self, value: bool) -> None:
        self.__has_autoscaler = value
        changed(self)

    def mark_has_autoscaler(self) -> None:
        """Leave the number of replicas to an autoscaler. A `HorizontalPodAutoscaler` calls this itself."""
        self.has_autoscaler = True

    def to_scaling_target(self) -> ScalingTarget:
        """Return what an autoscaler needs to know of it."""
        return ScalingTarget(
            api_version=self.api_version,
            kind=self.kind,
            name=self.name,
            containers=self.containers,
            replicas=self.replicas,
        )

    def _replicas_to_write(self, default: int) -> int | None:
        if self.has_autoscaler:
            return None
        return default if self.replicas is None else self.replicas
