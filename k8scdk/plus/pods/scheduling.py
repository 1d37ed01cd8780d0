"""Which nodes run a pod: on their own account, or for the pods that they already run."""

from __future__ import annotations

from typing import Any, ClassVar, NamedTuple

from k8scdk import k8s
from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.members import Guarded, changed
from k8scdk.plus.core.resource import error_in
from k8scdk.plus.core.selectors import IPodSelector, NamespaceSelectorConfig, has_conditions
from k8scdk.plus.pods.nodes import LabeledNode, NamedNode, NodeTaintQuery, TaintedNode

_WEIGHTS = range(1, 101)


@checked
class Topology(Guarded):
    """A way to group nodes: `HOSTNAME`, `ZONE`, `REGION` or a `custom` one.

    Args:
        key: The label whose value is the same on the nodes of one group.
    """

    HOSTNAME: ClassVar[Topology]
    ZONE: ClassVar[Topology]
    REGION: ClassVar[Topology]

    def __init__(self, key: str) -> None:
        self.__key = key

    @classmethod
    def custom(cls, key: str) -> Topology:
        """Group nodes by a label of your own.

        Args:
            key: The label, such as `example.com/rack`.
        """
        return cls(key)

    @property
    def key(self) -> str:
        """The label that groups the nodes."""
        return self.__key


Topology.HOSTNAME = Topology("kubernetes.io/hostname")
Topology.ZONE = Topology("topology.kubernetes.io/zone")
Topology.REGION = Topology("topology.kubernetes.io/region")


class _Rule(NamedTuple):
    """A term of an affinity. Without a weight it is a requirement."""

    term: Any
    weight: int | None


@checked
class PodScheduling(Guarded):
    """Chooses the nodes that run a pod, as `pod.scheduling`.

    Args:
        instance: The pod.
    """

    def __init__(self, instance: IPodSelector) -> None:
        self._pod = instance
        self._constraints: list[k8s.TopologySpreadConstraint] = []
        self.__node_name: str | None = None
        self.__taints: list[NodeTaintQuery] = []
        self.__nodes: list[_Rule] = []
        self.__near: list[_Rule] = []
        self.__apart: list[_Rule] = []

    def assign(self, node: NamedNode) -> None:
        """Run on one node, without asking the scheduler.

        Args:
            node: The result of `Node.named`.
        """
        if self.__node_name is not None:
            raise error_in(self._pod, f"it is already assigned to the node {self.__node_name!r}; assign it once")
        self.__node_name = node.name
        changed(self._pod)

    def tolerate(self, node: TaintedNode) -> None:
        """Allow nodes in spite of their taints.

        Args:
            node: The result of `Node.tainted`.
        """
        self.__taints += node.taint_selector
        changed(self._pod)

    def attract(self, node: LabeledNode, *, weight: int | None = None) -> None:
        """Require or prefer nodes by their labels. Of several requirements, a node must meet one.

        Args:
            node: The result of `Node.labeled`.
            weight: The strength of a preference, from 1 to 100. By default, it is a requirement.
        """
        term = k8s.NodeSelectorTerm(match_expressions=[query.to_k8s() for query in node.label_selector])
        self.__add(self.__nodes, term, weight)

    def colocate(self, selector: IPodSelector, *, topology: Topology | None = None, weight: int | None = None) -> None:
        """Run near other pods.

        Args:
            selector: A workload, or other pods.
            topology: What counts as near. Defaults to `Topology.HOSTNAME`, the same node.
            weight: The strength of a preference, from 1 to 100. By default, it is a requirement.
        """
        self.__add(self.__near, _term(selector, topology), weight)

    def separate(self, selector: IPodSelector, *, topology: Topology | None = None, weight: int | None = None) -> None:
        """Run away from other pods.

        Args:
            selector: A workload, or other pods.
            topology: What they may not share. Defaults to `Topology.HOSTNAME`, a node.
            weight: The strength of a preference, from 1 to 100. By default, it is a requirement.
        """
        self.__add(self.__apart, _term(selector, topology), weight)

    def __add(self, rules: list[_Rule], term: Any, weight: int | None) -> None:
        if weight is not None and weight not in _WEIGHTS:
            raise error_in(self._pod, f"a weight is from 1 to 100, not {weight}; leave it out for a requirement")
        rules.append(_Rule(term, weight))
        changed(self._pod)

    def to_k8s(self, *, spread: bool = False) -> dict[str, Any]:
        """Return the keywords of a `k8s.PodSpec` that say where it runs.

        Args:
            spread: Also keep the pods on separate nodes and in separate zones. Defaults to False.
        """
        topologies = (Topology.HOSTNAME, Topology.ZONE) if spread else ()
        apart = [*self.__apart, *(_Rule(_term(self._pod, topology), None) for topology in topologies)]
        affinity = k8s.Affinity(
            node_affinity=_node_affinity(self.__nodes) if self.__nodes else None,
            pod_affinity=k8s.PodAffinity(**_pod_terms(self.__near)) if self.__near else None,
            pod_anti_affinity=k8s.PodAntiAffinity(**_pod_terms(apart)) if apart else None,
        )
        return {
            "affinity": affinity if self.__nodes or self.__near or apart else None,
            "node_name": self.__node_name,
            "tolerations": [taint.to_k8s() for taint in self.__taints] or None,
            "topology_spread_constraints": self._constraints or None,
        }


@checked
class WorkloadScheduling(PodScheduling):
    """Chooses the nodes that run a workload's pods, as `workload.scheduling`.

    Args:
        instance: The workload.
    """

    def spread(self, *, topology: Topology | None = None, weight: int | None = None) -> None:
        """Keep the pods away from each other. As a requirement, it allows one pod in each group of nodes.

        Args:
            topology: What they may not share. Defaults to `Topology.HOSTNAME`, a node.
            weight: The strength of a preference, from 1 to 100. By default, it is a requirement.
        """
        self.separate(self._pod, topology=topology, weight=weight)

    def spread_evenly(
        self, *, topology: Topology | None = None, max_skew: int | None = None, required: bool | None = None
    ) -> None:
        """Keep about as many pods in each group of nodes, with a topology spread constraint.

        Args:
            topology: The groups. Defaults to `Topology.ZONE`.
            max_skew: How many more pods one group may have than the emptiest. Defaults to 1.
            required: Leave a pod waiting rather than exceed that. By default, it is only a preference.
        """
        if max_skew is not None and max_skew < 1:
            raise error_in(self._pod, f"max_skew is at least 1, not {max_skew}")
        constraint = k8s.TopologySpreadConstraint(
            label_selector=self._pod.to_pod_selector_config().label_selector.to_k8s(),
            max_skew=max_skew or 1,
            topology_key=(topology or Topology.ZONE).key,
            when_unsatisfiable="DoNotSchedule" if required else "ScheduleAnyway",
        )
        self._constraints.append(constraint)
        changed(self._pod)


def _term(selector: IPodSelector, topology: Topology | None) -> k8s.PodAffinityTerm:
    pods = selector.to_pod_selector_config()
    namespaces = NamespaceSelectorConfig.of(pods.namespaces)
    # An empty selector adds every namespace to the named ones.
    by_labels = namespaces.label_selector if has_conditions(namespaces) or not namespaces.names else None
    return k8s.PodAffinityTerm(
        label_selector=pods.label_selector.to_k8s(),
        namespace_selector=by_labels.to_k8s() if by_labels else None,
        namespaces=namespaces.names,
        topology_key=(topology or Topology.HOSTNAME).key,
    )


def _pod_terms(rules: list[_Rule]) -> dict[str, Any]:
    preferred = [k8s.WeightedPodAffinityTerm(pod_affinity_term=term, weight=weight) for term, weight in rules if weight]
    return {
        "preferred_during_scheduling_ignored_during_execution": preferred or None,
        "required_during_scheduling_ignored_during_execution": [term for term, weight in rules if not weight] or None,
    }


def _node_affinity(rules: list[_Rule]) -> k8s.NodeAffinity:
    preferred = [k8s.PreferredSchedulingTerm(preference=term, weight=weight) for term, weight in rules if weight]
    required = [term for term, weight in rules if not weight]
    return k8s.NodeAffinity(
        preferred_during_scheduling_ignored_during_execution=preferred or None,
        required_during_scheduling_ignored_during_execution=(
            k8s.NodeSelector(node_selector_terms=required) if required else None
        ),
    )
