"""PersistentVolumeClaims, alone or as templates."""

from __future__ import annotations

from k8scdk.base.data import Manifest
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.by_version import gate_on
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    REQUIRED,
    Findings,
    each,
    fields,
    not_empty,
    only_in,
    present,
    required,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import DNS_SUBDOMAIN, amount_positive
from k8scdk.kube.validation.builtin.selectors import LABEL_SELECTOR


def _single_pod_mode_is_alone(modes: list[str]) -> Findings:
    if "ReadWriteOncePod" in modes and len(set(modes)) > 1:
        yield wrong((), "has other modes beside ReadWriteOncePod", "keep either it or the others")


ACCESS_MODES = required(each(not_empty, _single_pod_mode_is_alone))


def _core_source_is_a_claim(source: Manifest) -> Findings:
    if not source.get("apiGroup") and source.get("kind") not in (None, "", "PersistentVolumeClaim"):
        yield wrong("apiGroup", "is required unless kind is PersistentVolumeClaim", "give the group of the kind")


def _sources_agree(spec: Manifest) -> Findings:
    if "dataSource" in spec and "dataSourceRef" in spec:
        old, new = spec["dataSource"], spec["dataSourceRef"]
        if any(old.get(name, "") != new.get(name, "") for name in ("apiGroup", "kind", "name")):
            yield wrong("dataSource", "differs from dataSourceRef", "keep only dataSourceRef")


_SOURCE = fields(_core_source_is_a_claim, name=REQUIRED, kind=REQUIRED, apiGroup=DNS_SUBDOMAIN)

CLAIM_SPEC = fields(
    _sources_agree,
    accessModes=ACCESS_MODES,
    resources=required(fields(requests=required(fields(storage=present(amount_positive))))),
    selector=LABEL_SELECTOR,
    storageClassName=DNS_SUBDOMAIN,
    volumeAttributesClassName=only_in(gate_on("VolumeAttributesClass"), DNS_SUBDOMAIN),
    volumeMode=NOT_BLANK,
    dataSource=_SOURCE,
    dataSourceRef=_SOURCE,
)


def _stored_claim(spec: Manifest) -> Findings:
    """Check a standalone claim. The server first drops a lone dataSource that is neither a claim nor a snapshot."""
    source = None if "dataSourceRef" in spec else spec.get("dataSource")
    known = (("", "PersistentVolumeClaim"), ("snapshot.storage.k8s.io", "VolumeSnapshot"))
    if source is not None and (source.get("apiGroup", ""), source.get("kind")) not in known:
        message = "is dropped, as it names no PersistentVolumeClaim or VolumeSnapshot"
        yield Issue(("dataSource",), Code.DROPPED, message, "check kind and apiGroup, or use dataSourceRef", "defect")
        spec = {name: value for name, value in spec.items() if name != "dataSource"}
    yield from CLAIM_SPEC(spec)


CLAIM = fields(spec=required(_stored_claim))
