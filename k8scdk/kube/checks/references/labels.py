"""Finding the pods or Services that a selector picks, without trying them all."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from k8scdk.base.data import Json
from k8scdk.base.selectors import Requirement, selects
from k8scdk.kube.checks.objects import Member
from k8scdk.kube.checks.references.spelling import Spellings

ANY_NAMESPACE = "*"


class Labelled(NamedTuple):
    """A Service, or the pods of one template."""

    member: Member
    labels: dict[str, Json]
    ports: frozenset[tuple[str, str]] | None
    """The name and protocol of each named port, or `None` if more may be added."""


class LabelIndex:
    """Labelled things by namespace and label. One that names no namespace may be applied in any."""

    def __init__(self, things: Iterable[Labelled]) -> None:
        self._by_namespace: dict[str, list[Labelled]] = {ANY_NAMESPACE: []}
        for thing in things:
            self._by_namespace[ANY_NAMESPACE].append(thing)
            self._by_namespace.setdefault(thing.member.id.namespace, []).append(thing)
        self._by_label: dict[str, dict[tuple[str, str], list[Labelled]]] = {}

    def _in(self, namespace: str) -> dict[tuple[str, str], list[Labelled]]:
        """Return the things in a namespace, by the key and value of each label."""
        if namespace not in self._by_label:
            index = self._by_label[namespace] = {}
            for thing in self._by_namespace.get(namespace, ()):
                for key, value in thing.labels.items():
                    index.setdefault((str(key), str(value)), []).append(thing)
        return self._by_label[namespace]

    def select(self, terms: Sequence[Requirement], namespaces: Sequence[str]) -> Iterator[Labelled]:
        """Yield what a selector picks. One that demands no label's value yields nothing: it would have to try all."""
        choices = (
            [self._in(where).get((term.key, value), ()) for where in namespaces for value in sorted(term.values)]
            for term in terms
            if term.values and not term.negated
        )
        for things in min(choices, key=lambda lists: sum(map(len, lists)), default=()):
            yield from (thing for thing in things if selects(terms, thing.labels))

    def has(self, key: str, value: str, namespaces: Sequence[str]) -> bool:
        """Tell whether anything has a label."""
        return any((key, value) in self._in(where) for where in namespaces)

    def named(self, name: str, namespaces: Sequence[str]) -> Labelled | None:
        """Return the thing whose object has a name."""
        return next(filter(None, (self._by_name.get((where, name)) for where in namespaces)), None)

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], Labelled]:
        return {(where, one.member.id.name): one for where, things in self._by_namespace.items() for one in things}

    @cached_property
    def spellings(self) -> Spellings:
        """Every key and value of a label."""
        return Spellings({text for label in self._in(ANY_NAMESPACE) for text in label})
