"""Conditions on labels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from k8scdk import k8s
from k8scdk.plus.core.arguments import checked, conditions
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.props import Props


class LabelSelectorRequirement(Props):
    """One condition of a workload's selector.

    Args:
        key: The label.
        operator: `In`, `NotIn`, `Exists` or `DoesNotExist`.
        values: What `In` and `NotIn` compare with. By default, none.
    """

    key: str
    operator: str
    values: Sequence[str] | None = None


@checked
class LabelExpression(Guarded):
    """A condition on one label. Make one with `in_`, `not_in`, `exists` or `does_not_exist`.

    Args:
        key: The label.
        operator: The comparison, as Kubernetes spells it.
        values: What it compares with. By default, nothing.
    """

    def __init__(self, key: str, operator: str, values: Sequence[str] | None = None) -> None:
        self.__key, self.__operator, self.__values = key, operator, values

    @classmethod
    def in_(cls, key: str, values: Sequence[str]) -> LabelExpression:
        """Require a label to have one of some values.

        Args:
            key: The label.
            values: The values that match.
        """
        return cls(key, "In", values)

    @classmethod
    def not_in(cls, key: str, values: Sequence[str]) -> LabelExpression:
        """Require a label to be absent, or to have none of some values.

        Args:
            key: The label.
            values: The values that do not match.
        """
        return cls(key, "NotIn", values)

    @classmethod
    def exists(cls, key: str) -> LabelExpression:
        """Require a label, with any value.

        Args:
            key: The label.
        """
        return cls(key, "Exists")

    @classmethod
    def does_not_exist(cls, key: str) -> LabelExpression:
        """Require a label to be absent.

        Args:
            key: The label.
        """
        return cls(key, "DoesNotExist")

    @property
    def key(self) -> str:
        """The label."""
        return self.__key

    @property
    def operator(self) -> str:
        """`In`, `NotIn`, `Exists` or `DoesNotExist`."""
        return self.__operator

    @property
    def values(self) -> list[str] | None:
        """What `In` and `NotIn` compare with."""
        return None if self.__values is None else list(self.__values)


@checked
class LabelSelector(Guarded):
    """Conditions on labels, all of which must hold. Make one with `of`.

    Args:
        expressions: Conditions other than equality.
        labels: Labels that must have exactly these values.
    """

    def __init__(self, expressions: Sequence[LabelExpression], labels: Mapping[str, str]) -> None:
        self.__expressions, self.__labels = expressions, labels

    @classmethod
    @conditions("expressions", "labels")
    def of(
        cls, *, expressions: Sequence[LabelExpression] | None = None, labels: Mapping[str, str] | None = None
    ) -> LabelSelector:
        """Make a selector. With no condition, it matches everything.

        Args:
            expressions: Conditions other than equality. By default, none.
            labels: Labels that must have exactly these values. By default, none.
        """
        return cls(expressions or [], labels or {})

    @property
    def expressions(self) -> list[LabelExpression]:
        """The conditions other than equality."""
        return list(self.__expressions)

    @property
    def labels(self) -> dict[str, str]:
        """The labels that must have exactly these values."""
        return dict(self.__labels)

    def is_empty(self) -> bool:
        """Tell whether there is no condition."""
        return not self.__expressions and not self.__labels

    def to_k8s(self) -> k8s.LabelSelector:
        """Return the low-level selector."""
        expressions = [
            k8s.LabelSelectorRequirement(key=one.key, operator=one.operator, values=one.values)
            for one in self.__expressions
        ]
        return k8s.LabelSelector(match_expressions=expressions or None, match_labels=self.labels or None)
