"""Choosing nodes by their name, labels or taints."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from k8scdk import k8s
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, takes
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.props import Choice, Props, written
from k8scdk.plus.core.units import DurationLike, seconds


@checked
class NodeLabelQuery(Guarded):
    """A condition on one of a node's labels. Make one with a class method.

    Args:
        key: The label.
        operator: The comparison, as Kubernetes spells it.
        values: What it compares with. By default, nothing.
    """

    def __init__(self, key: str, operator: Any, values: Sequence[str] | None = None) -> None:
        self.__key, self.__operator, self.__values = key, operator, values

    @classmethod
    def is_(cls, key: str, value: str) -> NodeLabelQuery:
        """Require a label to have a value.

        Args:
            key: The label.
            value: The value.
        """
        return cls(key, "In", [value])

    @classmethod
    def in_(cls, key: str, values: Sequence[str]) -> NodeLabelQuery:
        """Require a label to have one of some values.

        Args:
            key: The label.
            values: The values that match.
        """
        return cls(key, "In", values)

    @classmethod
    def not_in(cls, key: str, values: Sequence[str]) -> NodeLabelQuery:
        """Require a label to be absent, or to have none of some values.

        Args:
            key: The label.
            values: The values that do not match.
        """
        return cls(key, "NotIn", values)

    @classmethod
    def exists(cls, key: str) -> NodeLabelQuery:
        """Require a label, with any value.

        Args:
            key: The label.
        """
        return cls(key, "Exists")

    @classmethod
    def does_not_exist(cls, key: str) -> NodeLabelQuery:
        """Require a label to be absent.

        Args:
            key: The label.
        """
        return cls(key, "DoesNotExist")

    @classmethod
    def gt(cls, key: str, values: Sequence[str]) -> NodeLabelQuery:
        """Require a label to be a number above another.

        Args:
            key: The label.
            values: One whole number, as text in a list.
        """
        return cls(key, "Gt", values)

    @classmethod
    def lt(cls, key: str, values: Sequence[str]) -> NodeLabelQuery:
        """Require a label to be a number below another.

        Args:
            key: The label.
            values: One whole number, as text in a list.
        """
        return cls(key, "Lt", values)

    def to_k8s(self) -> k8s.NodeSelectorRequirement:
        """Return the low-level condition."""
        return k8s.NodeSelectorRequirement(key=self.__key, operator=self.__operator, values=self.__values)


class TaintEffect(Choice):
    """What a taint does to the pods that do not tolerate it."""

    NO_SCHEDULE = "NoSchedule"
    PREFER_NO_SCHEDULE = "PreferNoSchedule"
    NO_EXECUTE = "NoExecute"


TaintEffectLike: TypeAlias = TaintEffect | Literal["NoSchedule", "PreferNoSchedule", "NoExecute"]


class NodeTaintQueryOptions(Props):
    """The keywords of a `NodeTaintQuery`.

    Args:
        effect: Match only taints with this effect. By default, any.
        evict_after: For `NO_EXECUTE` only, how long the pod may stay once the taint appears. By default, for ever.
    """

    effect: TaintEffectLike | None = None
    evict_after: DurationLike | None = None


class _KeyArguments(NodeTaintQueryOptions, kw_only=False):
    """All the arguments of `NodeTaintQuery.exists`.

    Args:
        key: The taint's key.
    """

    key: str


class _ValueArguments(_KeyArguments, kw_only=False):
    """All the arguments of `NodeTaintQuery.is_`.

    Args:
        value: The taint's value.
    """

    value: str


@checked
class NodeTaintQuery(Guarded):
    """A pattern for a node's taints. Make one with `is_`, `exists` or `any`."""

    __key: str | None = None
    __value: str | None = None
    __options = NodeTaintQueryOptions()

    @classmethod
    def __of(cls, key: str, value: str | None, options: NodeTaintQueryOptions) -> NodeTaintQuery:
        if options.evict_after and options.effect is not TaintEffect.NO_EXECUTE:
            raise K8sCdkError.at_caller("only a NO_EXECUTE taint evicts pods; pass effect=TaintEffect.NO_EXECUTE")
        query = cls()
        query.__key, query.__value, query.__options = key, value, options
        return query

    @classmethod
    @takes(_ValueArguments)
    def is_(cls, props: _ValueArguments) -> NodeTaintQuery:
        """Match the taints with a key and a value."""
        return cls.__of(props.key, props.value, props)

    @classmethod
    @takes(_KeyArguments)
    def exists(cls, props: _KeyArguments) -> NodeTaintQuery:
        """Match the taints with a key, whatever their value."""
        return cls.__of(props.key, None, props)

    @classmethod
    def any(cls) -> NodeTaintQuery:
        """Match every taint."""
        return cls()

    def to_k8s(self) -> k8s.Toleration:
        """Return the low-level toleration of these taints."""
        return k8s.Toleration(
            key=self.__key,
            operator="Exists" if self.__value is None else "Equal",
            value=self.__value,
            effect=written(self.__options.effect),
            toleration_seconds=seconds(self.__options.evict_after),
        )


@checked
class NamedNode(Guarded):
    """One node.

    Args:
        name: Its name.
    """

    def __init__(self, name: str) -> None:
        self.__name = name

    @property
    def name(self) -> str:
        """The node's name."""
        return self.__name


@checked
class LabeledNode(Guarded):
    """The nodes whose labels meet some conditions.

    Args:
        label_selector: The conditions, all of which must hold.
    """

    def __init__(self, label_selector: Sequence[NodeLabelQuery]) -> None:
        self.__queries = label_selector

    @property
    def label_selector(self) -> list[NodeLabelQuery]:
        """A copy of the conditions."""
        return list(self.__queries)


@checked
class TaintedNode(Guarded):
    """The nodes that have some taints.

    Args:
        taint_selector: Patterns for the taints.
    """

    def __init__(self, taint_selector: Sequence[NodeTaintQuery]) -> None:
        self.__queries = taint_selector

    @property
    def taint_selector(self) -> list[NodeTaintQuery]:
        """A copy of the patterns."""
        return list(self.__queries)


@checked
class Node:
    """The ways to choose nodes, for the methods of `pod.scheduling`."""

    @classmethod
    def named(cls, node_name: str) -> NamedNode:
        """Choose one node, for `assign`.

        Args:
            node_name: Its name.
        """
        return NamedNode(node_name)

    @classmethod
    def labeled(cls, *label_selector: NodeLabelQuery) -> LabeledNode:
        """Choose nodes by their labels, for `attract`.

        Args:
            *label_selector: Conditions, all of which must hold.
        """
        return LabeledNode(label_selector)

    @classmethod
    def tainted(cls, *taint_selector: NodeTaintQuery) -> TaintedNode:
        """Choose nodes by their taints, for `tolerate`.

        Args:
            *taint_selector: Patterns for the taints.
        """
        return TaintedNode(taint_selector)
