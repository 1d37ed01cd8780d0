"""DaemonSets."""

from __future__ import annotations

from k8scdk import Construct, Lazy, k8s
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import Setting
from k8scdk.plus.core.props import keywords
from k8scdk.plus.core.resource import OBJECT_ID, ExtraFields, metadata_of
from k8scdk.plus.workloads.workload import Workload, WorkloadProps


class DaemonSetProps(WorkloadProps):
    """The keywords of `DaemonSet`.

    Args:
        min_ready_seconds: How long a new pod must be ready before it counts as available. Defaults to 0.
    """

    min_ready_seconds: int | None = None


@checked
class DaemonSet(Workload):
    """Runs one pod on every node that `scheduling` allows."""

    resource_type = "daemonsets"
    extra_fields = ExtraFields(k8s.DaemonSetSpec, "spec")
    min_ready_seconds = Setting(0)

    @construct_takes(DaemonSetProps)
    def __init__(self, scope: Construct, id: str, props: DaemonSetProps) -> None:
        super().__init__(scope, id, **keywords(props, WorkloadProps))
        self.__props: DaemonSetProps = props
        k8s.KubeDaemonSet(self, OBJECT_ID, metadata=metadata_of(props), spec=Lazy(self.__spec))
        self.apply_pod_policies()

    def __spec(self) -> k8s.DaemonSetSpec:
        return k8s.DaemonSetSpec(
            min_ready_seconds=self.min_ready_seconds, selector=self.to_label_selector(), template=self.to_pod_template()
        )
