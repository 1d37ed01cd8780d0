"""What `kubectl apply` would trip over: an object that comes twice, comes too early or is too large."""

from __future__ import annotations

import json
from collections.abc import Iterator

from k8scdk.base.annotations import LAST_APPLIED, MOST_ANNOTATION_BYTES
from k8scdk.base.data import Json, dig, same
from k8scdk.base.identity import ObjectId
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.checks.objects import Member, ObjectSet, defect, warning
from k8scdk.kube.schema.read.crd import defined_kind
from k8scdk.kube.validation.storing import TOO_DEEP

BUILT_IN_NAMESPACES = ("default", "kube-node-lease", "kube-public", "kube-system")
_ARGO_OPTIONS = "argocd.argoproj.io/sync-options"
_compact = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"), default=str).encode


def check_repeats(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Report each object that an earlier one has already written."""
    seen: dict[ObjectId, Member] = {}
    for member in objects.judged:
        first = seen.setdefault(member.cluster_id, member)
        if first is not member and member.has_name:
            is_same = same(first.manifest, member.manifest)
            effect = "is the same" if is_same else "replaces it in the cluster"
            report = defect if not is_same and objects.are_applied_together(first, member) else warning
            problem = f"{member.label} is also written {objects.where(first)}, and this one {effect}"
            yield member, report(("metadata", "name"), Code.REPEATED, problem, "rename or remove one")


def check_order(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Report each object that comes before its Namespace or its CRD, unless the cluster has that already."""
    namespaces: dict[str, Member] = {}
    crds: dict[tuple[str, str], Member] = {}
    for member in reversed(objects.judged):
        if member.cluster_id in objects.held:
            continue
        if member.group_kind == "Namespace" and member.id.name not in BUILT_IN_NAMESPACES:
            namespaces[member.id.name] = member
        elif member.group_kind == "apiextensions.k8s.io/CustomResourceDefinition":
            crds[defined_kind(member.manifest)] = member
    for member in objects.judged if namespaces or crds else ():
        if member.cluster_id in objects.held:
            continue
        if (namespace := namespaces.get(member.id.namespace)) and namespace.position > member.position:
            problem = f"comes before its Namespace, which is {objects.where(namespace)}, so a first kubectl apply fails"
            hint = "make it depend on the Namespace, or put that in a file that sorts earlier"
            yield member, warning(("metadata", "namespace"), Code.ORDER, problem, hint)
        if (crd := crds.get(member.id[:2])) and crd.position > member.position:
            problem = f"comes before its CRD, which is {objects.where(crd)}, so a first kubectl apply fails"
            hint = "put the CRD in a file that sorts earlier, and apply that file by itself first"
            yield member, warning(("kind",), Code.ORDER, problem, hint)


def check_size(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Report each object that does not fit in the annotation in which client-side apply keeps a copy of it."""
    for member in objects.accepted():
        try:
            text = _compact(member.manifest)
        except RecursionError:
            yield member, Issue((), Code.UNREADABLE, TOO_DEEP)
            continue
        # No character takes more than six bytes, and the annotations count twice.
        if len(text) * 12 < MOST_ANNOTATION_BYTES:
            continue
        annotations = dict(dig(member.manifest, "metadata", "annotations") or {})
        if any(f"{option}=true" in str(annotations.get(_ARGO_OPTIONS)) for option in ("ServerSideApply", "Replace")):
            continue
        size = _annotation_bytes(member, annotations)
        if size > MOST_ANNOTATION_BYTES:
            problem = (
                f"too large for client-side apply, which would need {size:,} bytes of annotations"
                f" where {MOST_ANNOTATION_BYTES:,} are allowed"
            )
            hint = f"use kubectl apply --server-side, or the annotation {_ARGO_OPTIONS}: ServerSideApply=true"
            yield member, warning((), Code.BOUNDS, problem, hint)


def is_about_kubectl(issue: Issue) -> bool:
    """Tell whether an issue is one of order or size, which a tool other than `kubectl apply` may not meet."""
    return issue.code is Code.ORDER or (issue.code, issue.steps, issue.severity) == (Code.BOUNDS, (), "warning")


def _annotation_bytes(member: Member, annotations: dict[str, Json]) -> int:
    annotations.pop(LAST_APPLIED, None)
    metadata = {**(member.manifest.get("metadata") or {}), "annotations": annotations}
    if not (member.kind and member.kind.facts.namespaced is False):
        metadata["namespace"] = member.cluster_id.namespace
    copy = _compact({**member.manifest, "metadata": metadata}) + "\n"
    # Go writes each of these as an escape such as \u003c.
    escapes = 5 * sum(map(copy.count, "<>&"))
    texts = (LAST_APPLIED, copy, *annotations, *(str(value or "") for value in annotations.values()))
    return escapes + sum(len(text.encode(errors="replace")) for text in texts)
