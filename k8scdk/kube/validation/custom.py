"""The checks that apply only to custom resources: constraints, the scale subresource, CEL rules and versions."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import attrs

from k8scdk.base.data import FieldPath, Json, Manifest, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.validation.cel import RULES
from k8scdk.kube.validation.constraints import check_exactly, nodes
from k8scdk.kube.validation.metadata import generated_name
from k8scdk.kube.validation.patterns import needs_extra, unchecked
from k8scdk.kube.validation.storing import as_checked, pruned, storage_kind


def check_custom(manifest: Manifest, kind: Kind, earlier: list[Issue]) -> list[Issue]:
    """Check constraints and then CEL rules, on a pruned copy with its defaults."""
    value = as_checked(manifest, kind)
    prefix = dig(value, "metadata", "generateName")
    if isinstance(prefix, str):
        value["metadata"].setdefault("name", generated_name(prefix))
    # This repeats most of the shape check's findings, and adds those that only defaults or a dropped status cause.
    found = [*map(partial(_with_status_hint, kind), check_exactly(value, kind.schema, ())), *_check_scale(value, kind)]
    ruled = nodes(value, kind.schema, frozenset([RULES]))
    if not ruled:
        return found
    if any(map(blocks_cel_rules, earlier + found)):
        return [*found, unchecked((), "CEL rules were not checked", "they run once the errors are fixed")]
    try:
        # Imported late: CEL is slow to load, and many schemas have no rules.
        from k8scdk.kube.validation.cel.rules import check_rules

        return found + check_rules(ruled)
    except ImportError:
        return [*found, needs_extra("CEL rules")]


def check_crd_version(manifest: Manifest, kind: Kind, schemas: Schemas) -> Iterator[Issue]:
    """Report a deprecated version, and each field that the CRD's storage version cannot hold."""
    if kind.facts.deprecation:
        yield Issue(("apiVersion",), Code.DEPRECATED, kind.facts.deprecation, severity="warning")
    if storage := storage_kind(kind, schemas):
        sent = pruned(manifest, kind.schema)
        if "status" in kind.facts.subresources:
            sent.pop("status", None)
        message = f"is lost, since the CRD stores {storage.facts.version}, which has no such field"
        hint = "add it to that version's schema, or give the CRD a conversion webhook"
        for path in _lost(sent, pruned(sent, storage.schema), ()):
            yield Issue(path, Code.PRUNED, message, hint, "defect")


def _lost(sent: Json, kept: Json, path: FieldPath) -> Iterator[FieldPath]:
    if isinstance(sent, list) and sent != kept:
        for index, item in enumerate(sent):
            yield from _lost(item, kept[index], (*path, index))
    elif isinstance(sent, dict) and sent != kept:
        for key, item in sent.items():
            if key in kept:
                yield from _lost(item, kept[key], (*path, key))
            elif item is not None:
                yield (*path, key)


def _with_status_hint(kind: Kind, issue: Issue) -> Issue:
    if issue.steps == ("status",) and "status" in kind.facts.subresources:
        return attrs.evolve(issue, hint="the server drops it from a new object, so the CRD must not require it")
    return issue


def blocks_cel_rules(issue: Issue) -> bool:
    """Tell whether an issue makes the server skip the CEL rules, which assume correct types and bounded sizes."""
    blocks = issue.code in (Code.TYPE, Code.FORMAT, Code.REQUIRED, Code.ENUM) or issue.too_large
    return blocks and issue.severity == "error"


def _check_scale(value: Manifest, kind: Kind) -> Iterator[Issue]:
    for name in ("specReplicasPath", "statusReplicasPath", "labelSelectorPath"):
        text = dig(kind.facts.subresources, "scale", name)
        path = tuple(text.removeprefix(".").split(".")) if isinstance(text, str) else ()
        found = dig(value, *path, default=...) if path else ...
        if found is ...:
            continue
        if name == "labelSelectorPath":
            if not isinstance(found, str):
                yield Issue(path, Code.RULE, "must be a string, since it is the scale subresource's selector")
        elif not (type(found) is int and 0 <= found < 2**31):
            yield Issue(path, Code.BOUNDS, "must be an integer from 0 to 2147483647, since it counts replicas")
