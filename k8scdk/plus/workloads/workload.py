"""The base of every construct that makes its pods from a template."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from k8scdk import ApiObjectMetadata, ApiObjectMetadataDefinition, Construct, Names, k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.labels import LabelExpression, LabelSelector, LabelSelectorRequirement
from k8scdk.plus.core.members import changed
from k8scdk.plus.core.props import keywords
from k8scdk.plus.core.resource import new_id
from k8scdk.plus.core.units import PercentOrAbsoluteLike
from k8scdk.plus.pods.pod import ADDRESS_LABEL, AbstractPod, AbstractPodProps
from k8scdk.plus.pods.scheduling import WorkloadScheduling
from k8scdk.plus.workloads.disruption import PodDisruptionBudget


class WorkloadProps(AbstractPodProps):
    """The keywords of every workload.

    Args:
        pod_metadata: The pods' labels and annotations. By default, only the label `Pod.ADDRESS_LABEL`.
        select: Select the pods by that label. With False, call `select()`. Defaults to True; jobs take no selector.
        spread: Require each pod to have a node and a zone to itself. `scheduling.spread_evenly()` is gentler. Defaults
            to False.
    """

    pod_metadata: ApiObjectMetadata | k8s.ObjectMeta | Fields | None = None
    select: bool | None = None
    spread: bool | None = None


@checked
class Workload(AbstractPod):
    """The base of constructs that make pods from a template.

    A subclass makes its object as the child `Resource`, with a lazy spec that holds `to_label_selector()` and
    `to_pod_template()`, and then calls `apply_pod_policies()`.
    """

    POD_PATH: ClassVar[tuple[str, ...]] = ("spec", "template")

    @construct_takes(WorkloadProps)
    def __init__(self, scope: Construct, id: str, props: WorkloadProps) -> None:
        super().__init__(scope, id, **keywords(props, AbstractPodProps))
        self.__props: WorkloadProps = props
        self.__address = Names.to_label_value(self)
        self.__pod_metadata: ApiObjectMetadataDefinition | None = None
        self.__scheduling = WorkloadScheduling(self)
        self.__labels = {} if props.select is False else {ADDRESS_LABEL: self.__address}
        self.__expressions: list[LabelExpression] = []

    def apply_pod_policies(self) -> None:
        """Copy `pod_metadata`, and act on `isolate` and `restricted`. A subclass calls this once it has its object."""
        self.__pod_metadata = self.pod_metadata
        super().apply_pod_policies()

    @property
    def pod_metadata(self) -> ApiObjectMetadataDefinition:
        """The pods' labels and annotations, to read or edit."""
        if self.__pod_metadata is None:
            metadata = self.__pod_metadata = ApiObjectMetadataDefinition(api_object=self.api_object)
            given = self.__props.pod_metadata or {}
            for key, value in (given if isinstance(given, Mapping) else vars(given)).items():
                metadata.add(re.sub(r"_(.)", lambda match: match[1].upper(), key), value)
            metadata.add_label(ADDRESS_LABEL, self.__address)
        return self.__pod_metadata

    @property
    def scheduling(self) -> WorkloadScheduling:
        """Chooses the nodes that run the pods."""
        return self.__scheduling

    @property
    def match_labels(self) -> dict[str, str]:
        """A copy of the labels by which it selects its pods."""
        return dict(self.__labels)

    @property
    def match_expressions(self) -> list[LabelSelectorRequirement]:
        """The other conditions by which it selects its pods."""
        return [
            LabelSelectorRequirement(key=one.key, operator=one.operator, values=one.values)
            for one in self.__expressions
        ]

    def select(self, *selectors: LabelSelector) -> None:
        """Add to the selector, which the server does not let a live workload change. The pods get its labels.

        Args:
            *selectors: Conditions that the pods must meet.
        """
        for selector in selectors:
            self.__labels |= selector.labels
            self.__expressions += selector.expressions
        changed(self)

    def limit_disruption(
        self,
        *,
        max_unavailable: PercentOrAbsoluteLike | None = None,
        min_available: PercentOrAbsoluteLike | None = None,
    ) -> PodDisruptionBudget:
        """Add a PodDisruptionBudget for the pods, and return it. Give at most one of the two arguments.

        Args:
            max_unavailable: How many pods may be down while nodes are drained. Defaults to 1.
            min_available: How many pods must stay up. By default, `max_unavailable` decides.
        """
        id = new_id(self, "DisruptionBudget", "it already has a budget, and the server evicts no pod that has two")
        return PodDisruptionBudget(
            self, id, selector=self, max_unavailable=max_unavailable, min_available=min_available
        )

    def to_label_selector(self) -> k8s.LabelSelector:
        """Return the low-level selector of the pods."""
        return LabelSelector(self.__expressions, self.__labels).to_k8s()

    def to_pod_template(self) -> k8s.PodTemplateSpec:
        """Return the low-level template of the pods as it is now, without extra fields."""
        metadata = self.pod_metadata.to_json()
        labels = metadata.setdefault("labels", {})
        for key, value in self.__labels.items():
            written = labels.setdefault(key, value)
            if isinstance(value, str) and written != value:
                raise K8sCdkError(f"it selects {key}={value}, but its pods have {key}={written}; change one")
        return k8s.PodTemplateSpec(metadata=metadata, spec=self.to_pod_spec())

    def _scheduling_fields(self) -> dict[str, Any]:
        return self.__scheduling.to_k8s(spread=bool(self.__props.spread))
