"""The input of every check."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TypeAlias

from k8scdk.base.data import FieldPath, Json, Manifest, dig
from k8scdk.base.identity import ObjectId, object_id, split_api_version
from k8scdk.base.issues import Code, Issue
from k8scdk.errors import K8sCdkError
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.pods import Pod, find_pods
from k8scdk.kube.schema.read.crd import defined_kind, is_crd, read_crd
from k8scdk.kube.schema.versions import given_version

DEFAULT_NAMESPACE = "default"
"""Where kubectl puts an object that names no namespace, unless it is told otherwise."""

IN_CLUSTER = -1


class Member:
    """One object of a set."""

    __slots__ = ("cluster_id", "group_kind", "id", "is_refused", "kind", "manifest", "pods", "position")

    def __init__(self, manifest: Manifest, schemas: Schemas, position: int) -> None:
        self.manifest = manifest
        self.position = position
        """Its index among the manifests that are judged, or `IN_CLUSTER`."""
        self.kind = kind = schemas.kind_of(manifest)
        identity = object_id(manifest)
        self.id = identity._replace(namespace="") if kind and kind.facts.namespaced is False else identity
        """Its namespace is empty if the object names none, or if its kind has none."""
        self.cluster_id = self.id if self.id.namespace else self.id._replace(namespace=DEFAULT_NAMESPACE)
        """What it is known by once it is applied without `--namespace`."""
        self.group_kind = f"{identity.group}/{identity.kind}" if identity.group else identity.kind
        """As in `apps/Deployment` or `Service`."""
        self.is_refused = False
        """Whether a check has found an error in it so far."""
        try:
            self.pods = tuple(find_pods(manifest, kind, schemas))
        except RecursionError:
            self.pods = ()  # The check of the object itself says that it is nested too deeply.

    @property
    def is_judged(self) -> bool:
        return self.position != IN_CLUSTER

    @property
    def has_name(self) -> bool:
        """False if the server is to generate one."""
        return bool(dig(self.manifest, "metadata", "name"))

    @property
    def label(self) -> str:
        """How another object's finding names it: `Service prod/web`."""
        return f"{self.id.kind} {self.id.full_name}"

    @property
    def labels(self) -> dict[str, Json]:
        return map_at(self.manifest, "metadata", "labels")

    def is_whole(self, pod: Pod) -> bool:
        """Tell whether pods are made from a spec as it stands. An operator adds to the part that its resource holds."""
        if self.kind and self.kind.facts.builtin:
            return True
        containers = pod.containers()
        return pod.is_template and bool(containers) and all(one.fields.get("image") for one in containers)


class ObjectSet:
    """The objects that are checked together, in the order in which they are applied."""

    def __init__(
        self,
        manifests: Sequence[Manifest],
        schemas: Schemas,
        previous: Iterable[Manifest],
        kube_version: str | None,
        describe: Callable[[int], str],
        batch_of: Callable[[int], object],
    ) -> None:
        self.schemas = schemas
        """These include the CRDs among the manifests, and those in the cluster."""
        self.own_schemas: dict[int, Schemas] = {}
        """By position, those of an object whose class knows another release of its CRD than `schemas` has."""
        self.named_version = kube_version
        """As the user gave it, if at all. Imported built-in schemas yield only to a version that was named."""
        self.version = given_version(kube_version)
        self.judged = [Member(one, schemas, index) for index, one in enumerate(manifests) if isinstance(one, dict)]
        members = (Member(one, schemas, IN_CLUSTER) for one in previous)
        self.held = {member.cluster_id: member for member in members if member.has_name}
        """What the cluster holds before the manifests are applied."""
        self._describe, self._batch_of = describe, batch_of

    @cached_property
    def present(self) -> dict[ObjectId, Member]:
        """What the cluster holds afterwards, as far as it is known."""
        return self.held | {member.cluster_id: member for member in self.judged}

    @cached_property
    def known(self) -> list[Member]:
        """What is present, along with each judged object that a later one repeats. Either may be the one that stays."""
        return [*self.judged, *(member for member in self.present.values() if not member.is_judged)]

    def of_kind(self, group_kind: str) -> list[Member]:
        """Return the objects of one kind among those that are present."""
        return self._by_kind.get(group_kind, [])

    @cached_property
    def _by_kind(self) -> dict[str, list[Member]]:
        by_kind: dict[str, list[Member]] = {}
        for member in self.present.values():
            by_kind.setdefault(member.group_kind, []).append(member)
        return by_kind

    def having(self, group_kind: str, label: tuple[str, str] | str) -> list[Member]:
        """Return the present objects of one kind that have a label, given as key and value, or a name."""
        return self._by_label_or_name.get((group_kind, label), [])

    @cached_property
    def _by_label_or_name(self) -> dict[tuple[str, object], list[Member]]:
        index: dict[tuple[str, object], list[Member]] = {}
        for member in self.present.values():
            for label in (member.id.name, *((key, str(value)) for key, value in member.labels.items())):
                index.setdefault((member.group_kind, label), []).append(member)
        return index

    def find(self, group_kind: str, name: str) -> Member | None:
        """Return a present object of a kind without namespaces."""
        group, kind = split_api_version(group_kind)
        return self.present.get(ObjectId(group, kind, DEFAULT_NAMESPACE, name))

    def accepted(self) -> Iterator[Member]:
        """Yield the judged objects in which no error has been found so far."""
        return (member for member in self.judged if not member.is_refused)

    def are_applied_together(self, one: Member, other: Member) -> bool:
        """Tell whether two judged objects certainly go to one cluster, as those of one app or of one file do."""
        return self._batch_of(one.position) == self._batch_of(other.position)

    def where(self, member: Member) -> str:
        """Say where a judged object was written, as in "at app.py:14"."""
        return self._describe(member.position)


Check: TypeAlias = Callable[[ObjectSet], Iterable[tuple[Member, Issue]]]
"""Yields each issue with the judged object that has it."""


def schemas_of_crds(manifests: Sequence[Manifest]) -> Schemas:
    """Return the kinds that the CRDs among some objects define, with the fields of those in use. A later one wins."""
    sources, used = [], {str(dig(manifest, "kind")) for manifest in manifests}
    for crd in filter(is_crd, manifests):
        # One that cannot be read gets its own findings, and its resources are said to be unchecked.
        with suppress(K8sCdkError):
            sources.append(read_crd(crd, with_schemas=defined_kind(crd)[1] in used))
    return Schemas(reversed(sources))


def warning(path: FieldPath, code: Code, message: str, hint: str = "") -> Issue:
    """Return an issue about what may be wrong."""
    return Issue(path, code, message, hint, "warning")


def defect(path: FieldPath, code: Code, message: str, hint: str = "") -> Issue:
    """Return an issue about what the server accepts, and yet cannot work or is lost."""
    return Issue(path, code, message, hint, "defect")


def map_at(value: Json, *path: str | int) -> dict[str, Json]:
    """Return the map at a path, or an empty one. Objects in the cluster and of unknown kinds are of any shape."""
    found = dig(value, *path)
    return found if isinstance(found, dict) else {}


def maps_at(value: Json, *path: str | int) -> list[dict[str, Json]]:
    """Return the maps in the list at a path, if there is one."""
    found = dig(value, *path)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []
