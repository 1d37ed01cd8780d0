"""The objects at hand that a reference by name could mean, or was probably meant for."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from k8scdk.base.data import FieldPath, Json, dig
from k8scdk.kube.checks.objects import Member, ObjectSet, map_at, maps_at
from k8scdk.kube.checks.references.spelling import Spellings
from k8scdk.kube.checks.references.table import ALIKE, IN_EVERY_CLUSTER, MAKES, SUFFIXES, path_table

_ALIKE = {kind.rpartition("/")[2]: kinds for kinds in ALIKE for kind in kinds}
_MOST_CANDIDATES = 20


class Reference(NamedTuple):
    """A name in one object that stands for another."""

    path: FieldPath
    kind: str
    """With its group, as in the table."""
    name: str
    namespace: str
    """Empty if it is not known, or if the target has none."""
    parts: tuple[tuple[FieldPath, Json], ...] = ()
    """The keys, ports or listeners that it picks, each with its path."""
    is_optional: bool = False


def without_group(kind: str) -> str:
    return kind.rpartition("/")[2]


@cache
def is_cluster_wide(kind: str) -> bool:
    """Judge by a kind's name, since the schema of a target may not be at hand."""
    return kind.endswith(("Class", "Namespace", "AdmissionPolicy", "/Bundle")) or "/Cluster" in kind


def _names_made_by(member: Member) -> list[str]:
    return [str(name) for _, name, _ in path_table(MAKES[member.group_kind][1]).matches(member.manifest)]


def _with_other_suffixes(kind: str, name: str) -> list[str]:
    suffixes = SUFFIXES.get(kind, ())
    stem = min((name.removesuffix(suffix) for suffix in suffixes), key=len, default=name)
    return [stem + suffix for suffix in ("", *suffixes)]


class Targets:
    """Everything that a reference could mean. A target of another kind than was asked for is one that makes it."""

    def __init__(self, objects: ObjectSet) -> None:
        self._members: dict[str, list[Member]] = {}
        self._indexes: dict[str, dict[str, dict[str, list[Member]]]] = {}
        self._spellings: dict[str, Spellings] = {}
        self._parts: dict[tuple[Member, str], dict[Json, None]] = {}
        self.used: set[Member] = set()
        """The objects that some reference has found."""
        self.namespaces = {member.id.namespace for member in objects.known}
        for member in objects.known:
            self._members.setdefault(member.group_kind, []).append(member)
            if member.group_kind in MAKES:
                self._members.setdefault(MAKES[member.group_kind][0], []).append(member)

    def has_any(self, kind: str) -> bool:
        """Tell whether an object of a kind is at hand, or of one that gets mistaken for it."""
        return kind in self._members or not self._members.keys().isdisjoint(_ALIKE.get(without_group(kind), ()))

    def _index(self, kind: str) -> dict[str, dict[str, list[Member]]]:
        """Return the targets of a kind, by name and then by namespace."""
        if kind not in self._indexes:
            index = self._indexes[kind] = {}
            for member in self._members.get(kind, ()):
                namespace = "" if is_cluster_wide(member.group_kind) else member.id.namespace
                for name in [member.id.name] if member.group_kind == kind else _names_made_by(member):
                    index.setdefault(name, {}).setdefault(namespace, []).append(member)
        return self._indexes[kind]

    def find(self, reference: Reference) -> list[Member]:
        """Return what a reference finds. An object without a namespace may be applied in any."""
        named = self._index(reference.kind).get(reference.name, {})
        if found := named.get(reference.namespace) or named.get(""):
            return found[:_MOST_CANDIDATES]
        return [] if reference.namespace else list(islice(chain.from_iterable(named.values()), _MOST_CANDIDATES))

    def near_miss(self, reference: Reference, source: Member) -> str | None:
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
            if unused[-9:-6] != "-c8":
                return f"did you mean {unused!r}? kustomize adds that hash only to references in the same namespace"
            return f"did you mean {unused!r}? Its name is generated, so pass its construct's `name`"
        if unused := self._first_unused(reference, chain(_with_other_suffixes(kind, name), spellings.resembling(name))):
            return f"did you mean {unused!r}, to which nothing refers?"
        return self._of_another_kind(reference, source)

    def _first_unused(self, reference: Reference, names: Iterable[str]) -> str | None:
        """A loose likeness counts only for an object that no other reference explains."""
        for name in islice(names, _MOST_CANDIDATES):
            if not self.used.issuperset(self.find(reference._replace(name=name))):
                return name
        return None

    def _of_another_kind(self, reference: Reference, source: Member) -> str | None:
        for kind in _ALIKE.get(without_group(reference.kind), ()):
            namespace = "" if is_cluster_wide(kind) else reference.namespace
            for member in self.find(reference._replace(kind=kind, namespace=namespace)):
                if member.group_kind == kind and member is not source and not self._is_companion(member, reference):
                    return f"did you mean the {member.id.kind} of that name ({member.manifest.get('apiVersion')})?"
        return None

    def _is_companion(self, member: Member, reference: Reference) -> bool:
        """Tell whether a ConfigMap seems to go with a Secret of the same name that is kept elsewhere, as many do."""
        if reference.kind != "Secret":
            return False
        if reference.parts:
            return any(key not in self.parts(member, reference) for _, key in reference.parts)
        return member in self.used or not {"envFrom", "volumes"}.intersection(reference.path)

    def parts(self, target: Member, reference: Reference) -> dict[Json, None]:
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


def is_filled_in_later(target: Member) -> bool:
    """Tell whether a target's parts are not known: it is made by an operator, or is an empty shell for one to fill."""
    manifest = target.manifest
    if target.group_kind in MAKES or manifest.get("type") == "kubernetes.io/service-account-token":
        return True
    if dig(manifest, "spec", "type") == "ExternalName":
        return True
    return not any(manifest.get(key) for key in ("data", "stringData", "binaryData")) and not any(
        dig(manifest, "spec", key) for key in ("ports", "listeners")
    )
