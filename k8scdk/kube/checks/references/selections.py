"""References by label, and the named ports of what they select."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from k8scdk.base.data import FieldPath, Json, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.base.path_table import PathTable
from k8scdk.base.selectors import Requirement, parse_label_selector
from k8scdk.errors import did_you_mean, some_of
from k8scdk.kube.checks.objects import Member, ObjectSet, defect, map_at, maps_at, warning
from k8scdk.kube.checks.references.labels import ANY_NAMESPACE, LabelIndex, Labelled
from k8scdk.kube.checks.references.table import (
    LABELS_OF_CONTROLLERS,
    LABELS_OF_NODES,
    PORTS_OF_SIDECARS,
    SELECTIONS,
    Selection,
    path_table,
)
from k8scdk.kube.schema.pods import Pod

_MOST_CANDIDATES = 20
_PROBE_PORTS = PathTable(
    (f"{holder}.httpGet|tcpSocket.port", None)
    for holder in ("livenessProbe|readinessProbe|startupProbe", "lifecycle.postStart|preStop")
)


class _Query(NamedTuple):
    """What a selector asks for. Many objects may ask the same."""

    kind: str
    terms: tuple[Requirement, ...]
    namespaces: tuple[str, ...]


class _Answer(NamedTuple):
    """What a selector finds."""

    first: Labelled | None
    ports: frozenset[tuple[str, str]] | None
    """The named ports of all that it selects, or `None` if they are not all known."""


def check_selections(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Report each selector that narrowly selects nothing, and each port name that nothing selected has."""
    selector = _Selector(objects)
    added_later = LABELS_OF_CONTROLLERS | (LABELS_OF_NODES if objects.version.minor >= 35 else frozenset())
    missing = []
    for member in objects.judged:
        for path, selection, query in _queries(member, added_later):
            answer = selector.answer(query, member)
            if answer.first or not _demands_a_value(query.terms):
                yield from ((member, issue) for issue in selector.misspelt_values(query, member, path))
            if answer.first is None:
                missing.append((member, path, query))
            elif answer.ports is not None and selection.ports:
                yield from ((member, issue) for issue in _unknown_ports(member, selection, answer.first, answer.ports))
    for member, path, query in missing:
        if _demands_a_value(query.terms) and (hint := selector.near_miss(query, member)):
            yield member, warning(path, Code.REFERENCE, f"selects no {query.kind} that is at hand", hint)


def check_governing_services(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Report each StatefulSet whose `serviceName` is a Service at hand that passes over its pods."""
    for member in objects.judged:
        if member.group_kind == "apps/StatefulSet" and (name := dig(member.manifest, "spec", "serviceName")):
            service = objects.present.get(member.cluster_id._replace(group="", kind="Service", name=str(name)))
            terms = parse_label_selector({"matchLabels": dig(service and service.manifest, "spec", "selector")}) or ()
            labels = map_at(member.manifest, "spec", "template", "metadata", "labels")
            unmet = [term.key for term in terms if term.key not in LABELS_OF_CONTROLLERS and not term.holds(labels)]
            if service and unmet:
                problem = f"{service.label} does not select these pods, so they get no names in DNS"
                hint = f"give both the same label {unmet[0]!r}"
                yield member, warning(("spec", "serviceName"), Code.REFERENCE, problem, hint)


def check_probe_ports(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Report each probe or hook that names a port which its own container lacks."""
    for member in objects.judged:
        for pod in filter(member.is_whole, member.pods):
            for start, fields in pod.containers():
                for path, port, _ in _PROBE_PORTS.matches(fields, start):
                    names = [name for name, _ in _named_ports(maps_at(fields, "ports"))]
                    if _is_port_name(port) and port not in names:
                        problem = f"this container has no port named {port!r}"
                        yield member, defect(path, Code.REFERENCE, problem, _port_hint(port, names))


def selected_by(objects: ObjectSet) -> Iterator[tuple[Member, FieldPath, list[Member]]]:
    """Yield each selector that picks something, as its object, its path and what it picks."""
    selector = _Selector(objects)
    for member in objects.judged:
        for path, _, query in _queries(member, LABELS_OF_CONTROLLERS):
            if found := selector.select(query):
                yield member, path, [thing.member for thing in found]


def _queries(member: Member, added_later: frozenset[str]) -> Iterator[tuple[FieldPath, Selection, _Query]]:
    if member.group_kind not in SELECTIONS or dig(member.manifest, "spec", "type") == "ExternalName":
        return
    for selection in SELECTIONS[member.group_kind]:
        for path, selector, _ in path_table(selection.selector).matches(member.manifest):
            terms = parse_label_selector({"matchLabels": selector} if selection.is_plain else selector) or ()
            terms = tuple(term for term in terms if term.key not in added_later)
            if terms:
                namespaces = _namespaces(member, dig(member.manifest, *path[:-1], "namespaceSelector"))
                yield path, selection, _Query(selection.kind, terms, namespaces)


def _demands_a_value(terms: Sequence[Requirement]) -> bool:
    return any(term.values and not term.negated for term in terms)


def _served_ports(pod: Pod) -> frozenset[tuple[str, str]]:
    """An init container has ended by the time that a pod gets traffic, unless it is a sidecar."""
    running = (
        fields
        for path, fields in pod.containers()
        if path[-2] != "initContainers" or fields.get("restartPolicy") == "Always"
    )
    return frozenset(port for fields in running for port in _named_ports(maps_at(fields, "ports")))


def _namespaces(member: Member, selector: Json) -> tuple[str, ...]:
    """Return where a selector looks, given the `namespaceSelector` beside it, of a monitor or a network policy."""
    names = dig(selector, "matchNames")
    if names and isinstance(names, list) and not selector.get("any"):
        return (*map(str, names), "")
    is_monitor = member.id.group == "monitoring.coreos.com"
    is_wider = dig(selector, "any") if is_monitor else selector is not None
    return (ANY_NAMESPACE,) if is_wider or not member.id.namespace else (member.id.namespace, "")


def _named_ports(ports: Sequence[dict[str, Json]]) -> list[tuple[str, str]]:
    return [(str(port["name"]), str(port.get("protocol") or "TCP")) for port in ports if port.get("name")]


def _is_port_name(port: Json) -> bool:
    return isinstance(port, str) and port != "" and not port.isdigit()


def _port_hint(port: str, names: Sequence[str]) -> str:
    return did_you_mean(port, names[:200], f"the names are {some_of(names)}" if names else "give a port that name")


def _unknown_ports(
    member: Member, selection: Selection, first: Labelled, ports: frozenset[tuple[str, str]]
) -> Iterator[Issue]:
    for path, port, _ in path_table(selection.ports).matches(member.manifest):
        protocol = str(dig(member.manifest, *path[:-1], "protocol") or "TCP")
        if _is_port_name(port) and (port, protocol) not in ports and port not in PORTS_OF_SIDECARS:
            names = sorted({name for name, _ in ports})
            problem = f"no {selection.kind} that it selects, such as {_described(first)}, has a"
            if port in names:
                yield warning(path, Code.REFERENCE, f"{problem} {protocol} port {port!r}", "make the protocols agree")
            else:
                yield warning(path, Code.REFERENCE, f"{problem} port named {port!r}", _port_hint(port, names))


def _described(thing: Labelled) -> str:
    return thing.member.label if thing.member.id.kind in ("Pod", "Service") else f"those of {thing.member.label}"


class _Selector:
    """Answers the selectors of one set of objects."""

    def __init__(self, objects: ObjectSet) -> None:
        self._objects = objects
        self._answers: dict[tuple[_Query, str], _Answer] = {}
        self._taken: defaultdict[str, set[Member]] = defaultdict(set)
        """By the kind that selects them, the objects that are selected."""

    @cached_property
    def _pods(self) -> LabelIndex:
        return LabelIndex(
            Labelled(
                member,
                map_at(member.manifest, *pod.metadata_path, "labels"),
                _served_ports(pod) if member.is_whole(pod) else None,
            )
            for member in self._objects.known
            for pod in member.pods
            if pod.metadata_path and (pod.is_template or member.group_kind == "Pod")
        )

    @cached_property
    def _services(self) -> LabelIndex:
        return LabelIndex(
            Labelled(member, member.labels, frozenset(_named_ports(maps_at(member.manifest, "spec", "ports"))))
            for member in self._objects.known
            if member.group_kind == "Service"
        )

    @cached_property
    def _mistaken(self) -> dict[str, LabelIndex]:
        """By the kind that is selected, the labels that get mistaken for its own."""
        present, services = self._objects.present.values(), self._objects.of_kind("Service")
        return {
            "Pod": LabelIndex(
                Labelled(one, one.labels, None) for one in present if one.pods and one.is_whole(one.pods[0])
            ),
            "Service": LabelIndex(Labelled(one, map_at(one.manifest, "spec", "selector"), None) for one in services),
        }

    def _index(self, query: _Query) -> LabelIndex:
        return self._pods if query.kind == "Pod" else self._services

    def select(self, query: _Query) -> list[Labelled]:
        return list(self._index(query).select(query.terms, query.namespaces))

    def answer(self, query: _Query, source: Member) -> _Answer:
        key = (query, source.id.kind)
        if key in self._answers:
            return self._answers[key]
        found = self.select(query)
        self._taken[source.id.kind].update(thing.member for thing in found)
        known = [thing.ports for thing in found if thing.ports is not None]
        answer = _Answer(found[0] if found else None, frozenset().union(*known) if len(known) == len(found) else None)
        # Most selectors pick one workload, which is quicker to find again than to remember.
        if len(found) != 1:
            self._answers[key] = answer
        return answer

    def misspelt_values(self, query: _Query, source: Member, path: FieldPath) -> Iterator[Issue]:
        """Report each value in `matchExpressions` that nothing has, if it is a slip for one that something has."""
        for number, expression in enumerate(maps_at(source.manifest, *path, "matchExpressions")):
            key, values, index = str(expression.get("key")), expression.get("values") or [], self._index(query)
            for position, value in enumerate(values):
                slips = () if index.has(key, value, query.namespaces) else index.spellings.slips_of(value)
                meant = (slip for slip in slips if slip not in values and index.has(key, slip, query.namespaces))
                if slip := next(meant, None):
                    at, problem = (*path, "matchExpressions", number, "values", position), f"no {query.kind} at hand"
                    yield warning(at, Code.REFERENCE, f"{problem} has {key}={value}", f"did you mean {slip!r}?")

    def near_miss(self, query: _Query, source: Member) -> str | None:
        """Return a hint about what a selector that finds nothing was probably meant for, if there is such a thing."""
        index, (kind, terms, namespaces) = self._index(query), query
        for respelt in _respellings(terms, index):
            if thing := next(index.select(respelt, namespaces), None):
                return _difference(terms, thing)
        if thing := next(index.select(terms, [ANY_NAMESPACE]), None):
            return f"it would select {_described(thing)}, so correct the namespace of either"
        if thing := next(self._mistaken[kind].select(terms, namespaces), None):
            where = "its metadata, not in its pod template" if kind == "Pod" else "its selector, not in its metadata"
            return f"{thing.member.label} has these labels in {where}"
        # What another object of this kind selects has not been forgotten.
        forgotten = (
            one for one in self._partly_selected(query, source) if one.member not in self._taken[source.id.kind]
        )
        return _difference(terms, thing) if (thing := next(forgotten, None)) else None

    def _partly_selected(self, query: _Query, source: Member) -> Iterator[Labelled]:
        """Yield the source's namesake if its labels resemble the selector, and then what lacks just one label."""
        if namesake := self._index(query).named(source.id.name, query.namespaces):
            wanted = {word for term in query.terms for value in term.values or () for word in value.split("-")}
            if any(wanted.intersection(str(value).split("-")) for value in namesake.labels.values()):
                yield namesake
        for term in query.terms[:_MOST_CANDIDATES]:
            others = [one for one in query.terms if one is not term]
            for thing in islice(self._index(query).select(others, query.namespaces), _MOST_CANDIDATES):
                if term.key not in thing.labels:
                    yield thing


def _respellings(terms: tuple[Requirement, ...], index: LabelIndex) -> Iterator[list[Requirement]]:
    """Yield a selector with one key or value put right, for each way in which that may be a slip."""
    for term in terms[:_MOST_CANDIDATES]:
        if term.values and not term.negated:
            others = [one for one in terms if one is not term]
            yield from ([*others, Requirement(key, term.values)] for key in index.spellings.slips_of(term.key))
            if values := frozenset(slip for value in term.values for slip in index.spellings.slips_of(value)):
                yield [*others, Requirement(term.key, values)]


def _difference(terms: Sequence[Requirement], thing: Labelled) -> str:
    key = next(term.key for term in terms if not term.holds(thing.labels))
    subject = f"did you mean {_described(thing)}"
    if key in thing.labels:
        return f"{subject}, with {key}={thing.labels[key]}?"
    labels = some_of(f"{name}={value}" for name, value in thing.labels.items())
    return f"{subject}, without the label {key!r}" + (f" but with {labels}?" if labels else "?")
