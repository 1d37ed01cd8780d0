"""HorizontalPodAutoscalers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

from k8scdk import Construct, Duration, Lazy, k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import Guarded, Setting
from k8scdk.plus.core.props import Choice, Props, keywords, written
from k8scdk.plus.core.resource import OBJECT_ID, ExtraFields, Resource, ResourceProps, error_in, metadata_of
from k8scdk.plus.core.units import DurationLike, as_duration, seconds
from k8scdk.plus.pods.compute import requirements
from k8scdk.plus.workloads.metrics import Metric
from k8scdk.plus.workloads.replicated import IScalable

_LONGEST_WINDOW, _LONGEST_PERIOD = 3600, 1800
_FIVE_MINUTES = Duration.minutes(5)


@checked
class Replicas(Guarded):
    """How many pods an autoscaler may add or remove in one period. Make one with `absolute` or `percent`.

    Args:
        unit: `Pods` or `Percent`.
        value: How many of those.
    """

    def __init__(self, unit: str, value: int) -> None:
        self.__unit, self.__value = unit, value

    @classmethod
    def absolute(cls, value: int) -> Replicas:
        """Count pods.

        Args:
            value: How many.
        """
        return cls("Pods", value)

    @classmethod
    def percent(cls, value: int) -> Replicas:
        """Take a share of the pods that there are.

        Args:
            value: The share. It may be over 100.
        """
        return cls("Percent", value)

    def to_k8s(self, period: DurationLike) -> k8s.HpaScalingPolicyV2:
        """Return the low-level policy.

        Args:
            period: The time in which the change is allowed.
        """
        return k8s.HpaScalingPolicyV2(type=self.__unit, value=self.__value, period_seconds=seconds(period))


class ScalingPolicy(Props):
    """A limit on how fast an autoscaler acts.

    Args:
        replicas: The largest change.
        duration: The time in which that is allowed, up to 30 minutes. Defaults to 15 seconds.
    """

    replicas: Replicas
    duration: DurationLike | None = None


class ScalingStrategy(Choice):
    """Which of several policies counts. `DISABLED` forbids scaling in that direction."""

    MAX_CHANGE = "Max"
    MIN_CHANGE = "Min"
    DISABLED = "Disabled"


ScalingStrategyLike: TypeAlias = ScalingStrategy | Literal["Max", "Min", "Disabled"]


class ScalingRules(Props):
    """How an autoscaler acts in one direction.

    Args:
        policies: Limits on its speed. By default, up by 4 pods or 200% a minute, and down by `min_replicas` pods in
            five minutes.
        stabilization_window: How long a need must last before it acts, up to an hour. By default, no time going up,
            and five minutes going down.
        strategy: Which policy counts. Defaults to `MAX_CHANGE`.
    """

    policies: Sequence[ScalingPolicy | Fields] | None = None
    stabilization_window: DurationLike | None = None
    strategy: ScalingStrategyLike | None = None


_QUICKLY = ScalingRules(
    policies=[
        ScalingPolicy(replicas=Replicas.absolute(4), duration=Duration.minutes(1)),
        ScalingPolicy(replicas=Replicas.percent(200), duration=Duration.minutes(1)),
    ],
    stabilization_window=Duration.seconds(0),
    strategy=ScalingStrategy.MAX_CHANGE,
)


def _slowly(pods: int) -> ScalingRules:
    policy = ScalingPolicy(replicas=Replicas.absolute(pods), duration=_FIVE_MINUTES)
    return ScalingRules(policies=[policy], stabilization_window=_FIVE_MINUTES, strategy=ScalingStrategy.MAX_CHANGE)


class HorizontalPodAutoscalerProps(ResourceProps):
    """The keywords of `HorizontalPodAutoscaler`.

    Args:
        max_replicas: The most pods.
        target: The Deployment or StatefulSet, which must not set `replicas`.
        metrics: What to measure. The one that asks for most pods wins. By default, the server's 80% of requested CPU.
        min_replicas: The fewest pods. Defaults to 1.
        scale_down: How it removes pods. By default, as `ScalingRules` says.
        scale_up: How it adds pods. By default, as `ScalingRules` says.
    """

    max_replicas: int
    target: IScalable
    metrics: Sequence[Metric] | None = None
    min_replicas: int | None = None
    scale_down: ScalingRules | Fields | None = None
    scale_up: ScalingRules | Fields | None = None


@checked
class HorizontalPodAutoscaler(Resource):
    """Sets the number of a workload's pods by their load. It must be in the workload's namespace."""

    resource_type = "horizontalpodautoscalers"
    extra_fields = ExtraFields(k8s.HorizontalPodAutoscalerSpecV2, "spec")
    max_replicas = Setting(0)
    metrics: Setting[list[Metric] | None] = Setting(None)
    min_replicas = Setting(1)

    @construct_takes(HorizontalPodAutoscalerProps)
    def __init__(self, scope: Construct, id: str, props: HorizontalPodAutoscalerProps) -> None:
        super().__init__(scope, id)
        self.__props = props
        if self.min_replicas > self.max_replicas:
            raise error_in(self, f"min_replicas ({self.min_replicas}) is above max_replicas ({self.max_replicas})")
        self.__up = self.__completed(props.scale_up, _QUICKLY)
        self.__down = self.__completed(props.scale_down, _slowly(self.min_replicas))
        k8s.KubeHorizontalPodAutoscalerV2(self, OBJECT_ID, metadata=metadata_of(props), spec=Lazy(self.__spec))
        props.target.mark_has_autoscaler()

    @property
    def target(self) -> IScalable:
        """The workload that it scales."""
        return self.__props.target

    @property
    def scale_up(self) -> ScalingRules:
        """How it adds pods, with the defaults filled in."""
        return self.__up

    @property
    def scale_down(self) -> ScalingRules:
        """How it removes pods, with the defaults filled in."""
        return self.__down

    def __completed(self, rules: ScalingRules | Fields | None, defaults: ScalingRules) -> ScalingRules:
        if rules is None:
            return defaults
        given = ScalingRules.of(rules)
        if (window := given.stabilization_window) and as_duration(window).to_seconds() > _LONGEST_WINDOW:
            raise error_in(self, f"a stabilization_window is at most an hour, not {window}")
        fields = keywords(defaults) | keywords(given)
        fields["policies"] = [self.__timed(policy) for policy in fields["policies"]]
        return ScalingRules(**fields)

    def __timed(self, policy: ScalingPolicy) -> ScalingPolicy:
        duration = as_duration(policy.duration or Duration.seconds(15))
        if not 0 < duration.to_seconds() <= _LONGEST_PERIOD:
            raise error_in(self, f"a policy's duration is from 1 second to 30 minutes, not {duration}")
        return ScalingPolicy(replicas=policy.replicas, duration=duration)

    def __spec(self) -> k8s.HorizontalPodAutoscalerSpecV2:
        target, metrics = self.target.to_scaling_target(), self.metrics
        if isinstance(target.replicas, Lazy) or target.replicas:
            raise K8sCdkError(f"each apply would reset the {target.kind} to its fixed replicas; remove that keyword")
        if metrics is None and not any(requirements(one.resources) for one in target.containers):
            raise K8sCdkError("it has nothing to measure; pass metrics=, or give a container of its target resources=")
        return k8s.HorizontalPodAutoscalerSpecV2(
            scale_target_ref=k8s.CrossVersionObjectReferenceV2(
                api_version=target.api_version, kind=target.kind, name=target.name
            ),
            min_replicas=self.min_replicas,
            max_replicas=self.max_replicas,
            metrics=None if metrics is None else [metric.to_k8s() for metric in metrics],
            behavior=k8s.HorizontalPodAutoscalerBehaviorV2(scale_up=_rules(self.__up), scale_down=_rules(self.__down)),
        )


def _rules(rules: ScalingRules) -> k8s.HpaScalingRulesV2:
    return k8s.HpaScalingRulesV2(
        policies=[one.replicas.to_k8s(one.duration) for one in ScalingPolicy.each(rules.policies) if one.duration],
        select_policy=written(rules.strategy),
        stabilization_window_seconds=seconds(rules.stabilization_window),
    )
