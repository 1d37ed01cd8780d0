"""Finding the workloads in a chart, and the objects that belong to each of them alone."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.base.path_table import PathTable
from k8scdk.base.selectors import parse_label_selector, selects
from k8scdk.base.yaml.reader import Document
from k8scdk.kube.schema.pod_references import pod_references
from k8scdk.kube.schema.pods import Pod, find_pods
from k8scdk_codegen.convert.library import Library

_SERVED = PathTable(
    {
        # By the path of a map that names what an object serves: its kind, unless the map gives one.
        "spec.scaleTargetRef|targetRef|workloadRef": "Deployment",
        "spec.rules.*.backendRefs.*": "Service",
        "spec.rules.*.http.paths.*.backend.service": "Service",
        "spec.defaultBackend.service": "Service",
        "subjects.*": "ServiceAccount",
    }.items()
)
_POD_SELECTORS = {"PodDisruptionBudget": "selector", "PodMonitor": "selector", "NetworkPolicy": "podSelector"}
_NEVER_OWNED = ("Namespace", "CustomResourceDefinition")
# A Role belongs to a workload through a binding, and that through a ServiceAccount.
_LONGEST_CHAIN = 3


def find_owners(documents: Sequence[Document], library: Library) -> list[int | None]:
    """Return, for each object, the position of its workload. A workload is its own, and a shared object has none."""
    return _Ownership(documents, library).owners


class _Index:
    """Workloads by key. A folder of examples repeats its names, so a match in the object's own file goes first."""

    def __init__(self) -> None:
        self._found: defaultdict[Hashable, dict[int, None]] = defaultdict(dict)

    def add(self, key: Hashable, file: str, workload: int) -> None:
        self._found[key][workload] = self._found[file, key][workload] = None

    def get(self, key: Hashable, file: str) -> dict[int, None]:
        return self._found.get((file, key)) or self._found.get(key, {})


class _Ownership:
    def __init__(self, documents: Sequence[Document], library: Library) -> None:
        self._manifests: list[Manifest] = [document.value for document in documents]
        self._files = [document.place.file for document in documents]
        self._ids = [object_id(manifest) for manifest in self._manifests]
        self._pod_labels: dict[int, Json] = {}
        self._owned, self._used, self._by_label, self._by_name = _Index(), _Index(), _Index(), _Index()
        self.owners: list[int | None] = [None] * len(documents)
        for position, manifest in enumerate(self._manifests):
            if pods := find_pods(manifest, library.kind_of(manifest)):
                self._add_workload(position, pods)
        for is_by_name in (False, True):
            for _ in range(_LONGEST_CHAIN):
                # All are judged before any is assigned, so that a Role that two workloads share is seen to be shared.
                claims = {one: self._claimants(one, by_name=is_by_name) for one in self._unowned()}
                for position, workloads in claims.items():
                    if len(workloads) == 1:
                        self._assign(position, *workloads)

    def _unowned(self) -> Iterator[int]:
        return (at for at, owner in enumerate(self.owners) if owner is None and self._ids[at].kind not in _NEVER_OWNED)

    def _add_workload(self, position: int, pods: list[Pod]) -> None:
        manifest, own, file = self._manifests[position], self._ids[position], self._files[position]
        self._assign(position, position)
        self._by_name.add((own.namespace, own.name), file, position)
        for pod in pods:
            for reference in pod_references(pod.spec):
                self._used.add((own.namespace, reference.kind, reference.name), file, position)
        labels = self._pod_labels[position] = pods[0].metadata_path and dig(manifest, *pods[0].metadata_path, "labels")
        for key, value in labels.items() if isinstance(labels, dict) else ():
            self._by_label.add((own.namespace, key, str(value)), file, position)

    def _assign(self, position: int, workload: int) -> None:
        manifest, own, file = self._manifests[position], self._ids[position], self._files[position]
        self.owners[position] = workload
        self._owned.add(_key(own), file, workload)
        if role := dig(manifest, "roleRef", "name"):
            kind = str(dig(manifest, "roleRef", "kind"))
            self._used.add((own.namespace if kind == "Role" else "", kind, str(role)), file, workload)

    def _claimants(self, position: int, *, by_name: bool) -> set[int]:
        """Return the workloads that use an object or that it serves. Two stand for any more."""
        manifest, own, file = self._manifests[position], self._ids[position], self._files[position]
        found = {*_two_of(self._used.get(_key(own), file)), *_two_of(self._selected(manifest, own, file))}
        for _, holder, usual_kind in _SERVED.matches(manifest):
            kind, name = str(dig(holder, "kind") or usual_kind), str(dig(holder, "name"))
            # Manifests often leave their own namespace to kubectl, yet a binding has to name it.
            for namespace in (str(dig(holder, "namespace") or own.namespace), own.namespace):
                found.update(_two_of(self._owned.get((namespace, kind, name), file)))
        if by_name and not found:
            return set(_two_of(self._by_name.get((own.namespace, own.name), file)))
        return found

    def _selected(self, manifest: Manifest, own: ObjectId, file: str) -> Iterable[int]:
        selector: Json
        if own.kind == "Service":
            selector = {"matchLabels": dig(manifest, "spec", "selector")}
        else:
            selector = dig(manifest, "spec", _POD_SELECTORS[own.kind]) if own.kind in _POD_SELECTORS else None
        requirements, labels = parse_label_selector(selector), dig(selector, "matchLabels")
        if not requirements or not labels:
            return ()
        # A workload's Service often selects further pods, such as those of its canary or of a Helm test.
        namesakes = _two_of(self._by_name.get((own.namespace, own.name), file))
        if selected := [one for one in namesakes if selects(requirements, self._pod_labels[one])]:
            return selected
        candidates = (self._by_label.get((own.namespace, key, str(value)), file) for key, value in labels.items())
        return (one for one in min(candidates, key=len) if selects(requirements, self._pod_labels[one]))


def _key(own: ObjectId) -> tuple[str, str, str]:
    return own.namespace, own.kind, own.name


def _two_of(workloads: Iterable[int]) -> list[int]:
    return list(itertools.islice(workloads, 2))
