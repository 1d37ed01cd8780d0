"""References by name, with the keys, ports and listeners that they pick."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from k8scdk.base.data import FieldPath, Json, dig
from k8scdk.base.identity import split_api_version
from k8scdk.base.issues import Code, Issue
from k8scdk.base.path_table import PathTable
from k8scdk.errors import did_you_mean, some_of
from k8scdk.kube.checks.objects import Member, ObjectSet, map_at, maps_at, warning
from k8scdk.kube.checks.references.spelling import Spellings
from k8scdk.kube.checks.references.table import ALIKE, IN_EVERY_CLUSTER, LINKS, MAKES, SUFFIXES, Link, path_table
from k8scdk.kube.schema.pod_references import pod_references

_GROUPS_OF_POD_TARGETS = {"PriorityClass": "scheduling.k8s.io/", "ResourceClaimTemplate": "resource.k8s.io/"}
_ALIKE = {kind.rpartition("/")[2]: kinds for kinds in ALIKE for kind in kinds}
_MOST_CANDIDATES = 20


class _Reference(NamedTuple):
    path: FieldPath
    kind: str
    """With its group, as in the table."""
    name: str
    namespace: str
    """Empty if it is not known, or if the target has none."""
    parts: tuple[tuple[FieldPath, Json], ...] = ()
    """The keys, ports or listeners that it picks, each with its path."""
    is_optional: bool = False


def check_names(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Report each reference that misses an object at hand narrowly, or picks a part that its target lacks."""
    targets = _Targets(objects)
    missing, has_namespaces = [], targets.has_any("Namespace")
    for member in objects.known:
        for reference in _references(member, has_namespaces):
            found = targets.find(reference)
            targets.used.update(found)
            if member.is_judged and not reference.is_optional:
                if found and reference.parts:
                    yield from ((member, issue) for issue in _missing_parts(reference, found, targets))
                elif not found and targets.has_any(reference.kind):
                    missing.append((member, reference))
    for member, reference in missing:
        if hint := targets.near_miss(reference, member):
            where = f" in the namespace {reference.namespace!r}" if reference.namespace else ""
            problem = f"no {_without_group(reference.kind)} {reference.name!r} is at hand{where}"
            yield member, warning(reference.path, Code.REFERENCE, problem, hint)


def _without_group(kind: str) -> str:
    return kind.rpartition("/")[2]


@cache
def _is_cluster_wide(kind: str) -> bool:
    """Judge by a kind's name, since the schema of a target may not be at hand."""
    return kind.endswith(("Class", "Namespace", "AdmissionPolicy", "/Bundle")) or "/Cluster" in kind


@cache
def _links(kind: str) -> PathTable[Link]:
    return PathTable(LINKS[kind].items())


def _names_made_by(member: Member) -> list[str]:
    return [str(name) for _, name, _ in path_table(MAKES[member.group_kind][1]).matches(member.manifest)]


def _with_other_suffixes(kind: str, name: str) -> list[str]:
    suffixes = SUFFIXES.get(kind, ())
    stem = min((name.removesuffix(suffix) for suffix in suffixes), key=len, default=name)
    return [stem + suffix for suffix in ("", *suffixes)]


def _references(member: Member, with_namespace: bool) -> Iterator[_Reference]:
    namespace = member.id.namespace
    if namespace and with_namespace:
        yield _Reference(("metadata", "namespace"), "Namespace", namespace, "")
    for pod in member.pods:
        for one in pod_references(pod.spec, pod.spec_path):
            kind = _GROUPS_OF_POD_TARGETS.get(one.kind, "") + one.kind
            yield _Reference(
                one.path, kind, one.name, "" if _is_cluster_wide(kind) else namespace, one.keys, one.optional
            )
    if member.group_kind in LINKS:
        for path, holder, link in _links(member.group_kind).matches(member.manifest):
            for field in link.name.split("|"):
                if (name := dig(holder, field)) and isinstance(name, str):
                    said = holder if field == "name" else {}
                    kind = _named_kind(said, link.kind)
                    where = "" if _is_cluster_wide(kind) else str(said.get("namespace") or namespace)
                    parts = tuple((at, part) for at, part, _ in path_table(link.parts).matches(holder, path))
                    yield _Reference((*path, field), kind, name, where, parts)


def _named_kind(holder: dict[str, Json], default: str) -> str:
    """Return the kind that a reference names. What it leaves out is as in `default`."""
    group, kind = split_api_version(default)
    if api_version := holder.get("apiVersion"):
        group = split_api_version(str(api_version))[0]
    group, kind = holder.get("group") or holder.get("apiGroup") or group, holder.get("kind") or kind
    if holder.get("group") == "" and kind == "Service":
        group = ""  # A route's parent may be a Service, for a mesh.
    return f"{group}/{kind}" if group else str(kind)


class _Targets:
    """Everything that a reference could mean. A target of another kind than was asked for is one that makes it."""

    def __init__(self, objects: ObjectSet) -> None:
        self._members: dict[str, list[Member]] = {}
        self._indexes: dict[str, dict[str, dict[str, list[Member]]]] = {}
        self._spellings: dict[str, Spellings] = {}
        self._parts: dict[tuple[Member, str], dict[Json, None]] = {}
        self.used: set[Member] = set()
        """The objects that some reference has found."""
        for member in objects.known:
            self._members.setdefault(member.group_kind, []).append(member)
            if member.group_kind in MAKES:
                self._members.setdefault(MAKES[member.group_kind][0], []).append(member)

    def has_any(self, kind: str) -> bool:
        """Tell whether an object of a kind is at hand, or of one that gets mistaken for it."""
        return kind in self._members or not self._members.keys().isdisjoint(_ALIKE.get(_without_group(kind), ()))

    def _index(self, kind: str) -> dict[str, dict[str, list[Member]]]:
        """Return the targets of a kind, by name and then by namespace."""
        if kind not in self._indexes:
            index = self._indexes[kind] = {}
            for member in self._members.get(kind, ()):
                namespace = "" if _is_cluster_wide(member.group_kind) else member.id.namespace
                for name in [member.id.name] if member.group_kind == kind else _names_made_by(member):
                    index.setdefault(name, {}).setdefault(namespace, []).append(member)
        return self._indexes[kind]

    def find(self, reference: _Reference) -> list[Member]:
        """Return what a reference finds. An object without a namespace may be applied in any."""
        named = self._index(reference.kind).get(reference.name, {})
        if found := named.get(reference.namespace) or named.get(""):
            return found[:_MOST_CANDIDATES]
        return [] if reference.namespace else list(islice(chain.from_iterable(named.values()), _MOST_CANDIDATES))

    def near_miss(self, reference: _Reference, source: Member) -> str | None:
        """Return a hint about the object that a reference without a target was probably meant for, if there is one."""
        kind, name = reference.kind, reference.name
        if kind in IN_EVERY_CLUSTER and re.fullmatch(IN_EVERY_CLUSTER[kind], name):
            return None
        if kind not in self._spellings:
            self._spellings[kind] = Spellings(self._index(kind))
        spellings = self._spellings[kind]
        for other in spellings.slips_of(name):
            if self.find(reference._replace(name=other)):
                return f"did you mean {other!r}?"
        if elsewhere := list(islice(self._index(kind).get(name, ()), 3)):
            return f"there is one in {', '.join(map(repr, elsewhere))}, so correct the namespace of either"
        if unused := self._first_unused(reference, spellings.generated_from(name)):
            return f"did you mean {unused!r}? Its name is generated, so pass its construct's `name`"
        if unused := self._first_unused(reference, chain(_with_other_suffixes(kind, name), spellings.resembling(name))):
            return f"did you mean {unused!r}, to which nothing refers?"
        return self._of_another_kind(reference, source)

    def _first_unused(self, reference: _Reference, names: Iterable[str]) -> str | None:
        """A loose likeness counts only for an object that no other reference explains."""
        for name in islice(names, _MOST_CANDIDATES):
            if not self.used.issuperset(self.find(reference._replace(name=name))):
                return name
        return None

    def _of_another_kind(self, reference: _Reference, source: Member) -> str | None:
        for kind in _ALIKE.get(_without_group(reference.kind), ()):
            namespace = "" if _is_cluster_wide(kind) else reference.namespace
            for member in self.find(reference._replace(kind=kind, namespace=namespace)):
                if member.group_kind == kind and member is not source and not self._is_companion(member, reference):
                    return f"did you mean the {member.id.kind} of that name ({member.manifest.get('apiVersion')})?"
        return None

    def _is_companion(self, member: Member, reference: _Reference) -> bool:
        """Tell whether a ConfigMap seems to go with a Secret of the same name that is kept elsewhere, as many do."""
        if reference.kind != "Secret":
            return False
        if reference.parts:
            return any(key not in self.parts(member, reference) for _, key in reference.parts)
        return member in self.used or not {"envFrom", "volumes"}.intersection(reference.path)

    def parts(self, target: Member, reference: _Reference) -> dict[Json, None]:
        """Return the keys, ports or listeners of a target that a reference can pick."""
        # A variable cannot be read from `binaryData`.
        maps = "data stringData" if "env" in reference.path else "data stringData binaryData"
        if (target, maps) not in self._parts:
            spec = map_at(target.manifest, "spec")
            items = maps_at(spec, "ports") + maps_at(spec, "listeners")
            found = [item.get(key) for item in items for key in ("name", "port")]
            found += [key for name in maps.split() for key in map_at(target.manifest, name)]
            self._parts[target, maps] = dict.fromkeys(one for one in found if isinstance(one, str | int))
        return self._parts[target, maps]


_PARTS = {"ConfigMap": "key", "Secret": "key", "Service": "port", "gateway.networking.k8s.io/Gateway": "listener"}


def _missing_parts(reference: _Reference, found: list[Member], targets: _Targets) -> Iterator[Issue]:
    if reference.kind not in _PARTS or any(map(_is_filled_in_later, found)):
        return
    member, noun = found[0], _PARTS[reference.kind]
    offers = [targets.parts(target, reference) for target in found]
    for path, part in reference.parts:
        # The load balancer controller of AWS takes this name for "see the annotation".
        if not isinstance(part, str | int) or part in ("", 0, "use-annotation") or any(part in one for one in offers):
            continue
        alike = [one for one in offers[0] if type(one) is type(part)]
        if part in map_at(member.manifest, "binaryData"):
            hint = "it is in binaryData, which only a volume can read"
        else:
            hint = did_you_mean(part, map(str, alike[:200])) if isinstance(part, str) else ""
        hint = hint or f"it has {some_of(alike or offers[0])}"
        yield warning(path, Code.REFERENCE, f"{member.label} has no {noun} {part!r}", hint)


def _is_filled_in_later(target: Member) -> bool:
    """Tell whether a target's parts are not known: it is made by an operator, or is an empty shell for one to fill."""
    manifest = target.manifest
    if target.group_kind in MAKES or manifest.get("type") == "kubernetes.io/service-account-token":
        return True
    if dig(manifest, "spec", "type") == "ExternalName":
        return True
    return not any(manifest.get(key) for key in ("data", "stringData", "binaryData")) and not any(
        dig(manifest, "spec", key) for key in ("ports", "listeners")
    )
