"""PersistentVolumes and the kinds of storage.k8s.io."""

from __future__ import annotations

import posixpath

from k8scdk.base.data import Manifest, dig
from k8scdk.kube.schema.by_version import gate_on
from k8scdk.kube.validation.builtin.claims import ACCESS_MODES
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    NOT_NEGATIVE,
    REQUIRED,
    Choice,
    Findings,
    all_of,
    at_most,
    between,
    dated,
    each,
    entries,
    even_empty,
    fields,
    forbidden,
    missing,
    not_empty,
    one_of,
    only_in,
    required,
    unique,
    unique_by,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import (
    DNS_LABEL,
    DNS_SUBDOMAIN,
    DRIVER_NAME,
    QUALIFIED_ANY_CASE,
    QUALIFIED_NAME,
    amount_not_negative,
    amount_positive,
    no_parent_steps,
)
from k8scdk.kube.validation.builtin.selectors import LABEL_SELECTOR, NODE_SELECTOR
from k8scdk.kube.validation.builtin.volumes import COMMON_SOURCES

_WITH_ATTRIBUTES = gate_on("VolumeAttributesClass")
_SECRET = fields(name=required(DNS_SUBDOMAIN), namespace=required(DNS_LABEL))
_SOURCES = COMMON_SOURCES | {
    "cinder": fields(COMMON_SOURCES["cinder"], secretRef=fields(namespace=REQUIRED)),
    "storageos": fields(COMMON_SOURCES["storageos"], secretRef=fields(namespace=REQUIRED)),
    "local": fields(path=required(no_parent_steps)),
    "csi": fields(
        driver=required(DRIVER_NAME),
        volumeHandle=REQUIRED,
        controllerPublishSecretRef=_SECRET,
        controllerExpandSecretRef=_SECRET,
        nodePublishSecretRef=_SECRET,
        nodeExpandSecretRef=_SECRET,
    ),
}


def _source_fits(spec: Manifest) -> Findings:
    if "local" in spec and "nodeAffinity" not in spec:
        yield missing("nodeAffinity", "for a local volume", "name the node that holds the path")
    if "volumeAttributesClassName" in spec and "csi" not in spec:
        yield dated(_WITH_ATTRIBUTES, forbidden("volumeAttributesClassName", "except for a csi volume"))
    is_root = posixpath.normpath(dig(spec, "hostPath", "path", default="")) in ("/", "//")
    if is_root and spec.get("persistentVolumeReclaimPolicy") == "Recycle":
        yield wrong("persistentVolumeReclaimPolicy", "would erase the node's root folder", "use 'Retain'")


PERSISTENT_VOLUME = fields(
    spec=required(
        fields(
            one_of(*_SOURCES),
            _source_fits,
            accessModes=ACCESS_MODES,
            capacity=required(entries(Choice("storage"), amount_positive)),
            nodeAffinity=fields(required=required(NODE_SELECTOR)),
            storageClassName=DNS_SUBDOMAIN,
            volumeAttributesClassName=even_empty(only_in(_WITH_ATTRIBUTES, DNS_SUBDOMAIN)),
            volumeMode=NOT_BLANK,
            **_SOURCES,
        )
    )
)

_TOPOLOGY = fields(
    matchLabelExpressions=required(each(fields(key=required(QUALIFIED_NAME), values=required(unique())), unique("key")))
)

STORAGE_CLASS = fields(
    provisioner=required(QUALIFIED_ANY_CASE),
    parameters=all_of(entries(not_empty), at_most(512)),
    reclaimPolicy=Choice("Delete", "Retain"),
    volumeBindingMode=NOT_BLANK,
    allowedTopologies=each(_TOPOLOGY, unique_by("matchLabelExpressions")),
)

VOLUME_ATTRIBUTES_CLASS = fields(
    driverName=required(QUALIFIED_ANY_CASE), parameters=required(all_of(entries(not_empty), at_most(512)))
)

CSI_DRIVER = fields(
    spec=fields(
        fsGroupPolicy=even_empty(Choice("ReadWriteOnceWithFSType", "File", "None")),
        volumeLifecycleModes=each(Choice("Persistent", "Ephemeral")),
        nodeAllocatableUpdatePeriodSeconds=between(10),
        tokenRequests=each(fields(expirationSeconds=between(600, 2**32)), unique_by("audience")),
    ),
)

_NODE_DRIVER = fields(
    name=required(DRIVER_NAME),
    nodeID=required(at_most(256, "characters")),
    allocatable=fields(count=NOT_NEGATIVE),
    topologyKeys=each(QUALIFIED_NAME, unique()),
)
CSI_NODE = fields(spec=fields(drivers=each(_NODE_DRIVER, unique("name"))))

CSI_STORAGE_CAPACITY = fields(
    storageClassName=required(DNS_SUBDOMAIN), nodeTopology=LABEL_SELECTOR, capacity=amount_not_negative
)

VOLUME_ATTACHMENT = fields(
    spec=required(
        fields(
            attacher=required(DRIVER_NAME),
            nodeName=required(DNS_SUBDOMAIN),
            source=required(
                fields(
                    one_of("persistentVolumeName", "inlineVolumeSpec"),
                    persistentVolumeName=even_empty(DNS_SUBDOMAIN),
                    inlineVolumeSpec=fields(accessModes=ACCESS_MODES, csi=required(_SOURCES["csi"])),
                )
            ),
        )
    )
)
