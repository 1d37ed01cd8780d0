"""Which objects of a set find each other, by name or by label. A change can be tried for what it cuts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from k8scdk.base.data import FieldPath, Manifest, dig
from k8scdk.base.selectors import parse_label_selector, selects
from k8scdk.kube.checks.objects import Member, ObjectSet
from k8scdk.kube.checks.references.names import missing_parts, references_of
from k8scdk.kube.checks.references.selections import selected_by
from k8scdk.kube.checks.references.targets import Targets
from k8scdk.kube.schema.catalog import Schemas


class Tie(NamedTuple):
    """A reference or a selector in one object."""

    source: int
    """The index of that object."""
    path: FieldPath
    parts: tuple[FieldPath, ...] = ()
    """The fields that pick a key or a port of the target."""
    is_selector: bool = False
    is_optional: bool = False


def ties_among(manifests: Sequence[Manifest], schemas: Schemas) -> dict[Tie, set[int]]:
    """Return each tie that finds something, with the indices of what it finds."""
    objects = ObjectSet(manifests, schemas, (), None, str, str)
    targets, ties = Targets(objects), {}
    for member in objects.judged:
        for reference in references_of(member, with_namespace=False):
            if (found := targets.find(reference)) and not any(missing_parts(reference, found, targets)):
                parts = tuple(path for path, _ in reference.parts)
                tie = Tie(member.position, reference.path, parts, is_optional=reference.is_optional)
                ties[tie] = {target.position for target in found}
        ties |= {Tie(member.position, path, is_selector=True): {member.position} for path in _own_selectors(member)}
    for member, path, found in selected_by(objects):
        ties[Tie(member.position, path, is_selector=True)] = {target.position for target in found}
    return ties


def _own_selectors(member: Member) -> Iterator[FieldPath]:
    """Yield the path of each selector that picks the pod template beside it, as a Deployment's does."""
    for pod in member.pods:
        if pod.metadata_path and pod.is_template:
            path = (*pod.metadata_path[:-2], "selector")
            terms = parse_label_selector(dig(member.manifest, *path))
            if terms and selects(terms, dig(member.manifest, *pod.metadata_path, "labels")):
                yield path
