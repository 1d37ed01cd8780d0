"""PodDisruptionBudgets."""

from __future__ import annotations

from k8scdk import Construct, k8s
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.resource import (
    OBJECT_ID,
    ExtraFields,
    Resource,
    ResourceProps,
    error_in,
    given_namespace,
    metadata_of,
)
from k8scdk.plus.core.selectors import IPodSelector, move_to_namespace_of
from k8scdk.plus.core.units import PercentOrAbsoluteLike, as_pod_count


class PodDisruptionBudgetProps(ResourceProps):
    """The keywords of `PodDisruptionBudget`. Give at most one of the two limits.

    Args:
        selector: The workload or the pods to protect. The budget is put in their namespace.
        max_unavailable: How many of the pods may be down. Defaults to 1.
        min_available: How many of the pods must stay up. By default, `max_unavailable` decides.
    """

    selector: IPodSelector
    max_unavailable: PercentOrAbsoluteLike | None = None
    min_available: PercentOrAbsoluteLike | None = None


@checked
class PodDisruptionBudget(Resource):
    """Limits how many pods are evicted at once, as when nodes are drained for an upgrade."""

    resource_type = "poddisruptionbudgets"
    extra_fields = ExtraFields(k8s.PodDisruptionBudgetSpec, "spec")

    @construct_takes(PodDisruptionBudgetProps)
    def __init__(self, scope: Construct, id: str, props: PodDisruptionBudgetProps) -> None:
        super().__init__(scope, id)
        most, least = _count(props.max_unavailable), _count(props.min_available)
        if most is not None and least is not None:
            raise error_in(self, "a budget takes max_unavailable or min_available; keep one")
        pods = props.selector.to_pod_selector_config()
        spec = k8s.PodDisruptionBudgetSpec(
            selector=pods.label_selector.to_k8s(),
            max_unavailable=1 if most is None and least is None else most,
            min_available=least,
        )
        k8s.KubePodDisruptionBudget(self, OBJECT_ID, metadata=metadata_of(props), spec=spec)
        if given_namespace(props) is None:
            move_to_namespace_of(self, pods)


def _count(pods: PercentOrAbsoluteLike | None) -> int | str | None:
    return None if pods is None else as_pod_count(pods).value
