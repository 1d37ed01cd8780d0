"""The sources of a pod's volumes and of persistent volumes."""

from __future__ import annotations

from k8scdk.base.data import Manifest
from k8scdk.kube.validation.builtin.claims import CLAIM_SPEC
from k8scdk.kube.validation.builtin.environment import RESOURCE_FIELD, pod_field
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    REQUIRED,
    Choice,
    Findings,
    all_of,
    anything,
    at_most,
    between,
    depending_on,
    each,
    entries,
    even_empty,
    fields,
    missing,
    one_of,
    present,
    repeats,
    required,
    some,
    unique,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import (
    ABSOLUTE_PATH,
    DNS_LABEL,
    DNS_SUBDOMAIN,
    DRIVER_NAME,
    RELATIVE_PATH,
    amount_not_negative,
    matching,
    no_parent_steps,
)
from k8scdk.kube.validation.builtin.selectors import CLAIM_METADATA


def _file_mode(mode: int) -> Findings:
    if not 0 <= mode <= 0o777:
        yield wrong((), f"{mode} is not a file mode", "write it in octal: 0o644 in Python, 0644 in YAML, 420 in JSON")


def _chap_has_secret(source: Manifest) -> Findings:
    if (source.get("chapAuthDiscovery") or source.get("chapAuthSession")) and "secretRef" not in source:
        yield missing("secretRef", "for CHAP authentication")


def _targets_have_lun(source: Manifest) -> Findings:
    if source.get("targetWWNs"):
        yield from fields(lun=present(_BYTE))(source)


_BYTE = between(0, 255)
_ISCSI_NAME = matching(
    r"iqn.*(?<![^n])\.\d{4}-\d{2}\.[-.A-Za-z0-9]+:[^,;*&$|\s]+|eui.[A-Za-z0-9]{16}|naa.[A-Za-z0-9]{32}",
    "an iSCSI name",
    "iqn.2001-04.com.example:disk",
)
_BLOB_DISK = fields(diskURI=matching("https://.*", "the URL of a blob", "https://account.blob.core.windows.net/a.vhd"))
_MANAGED_DISK = fields(diskURI=matching("/subscriptions/.*", "the id of a managed disk", "/subscriptions/ID/..."))
_FLEX_OPTION = matching(r"(?i)(?!([^/]*\.)?(kubernetes|k8s)\.io(/|\Z)).*", "outside the reserved domains", "size")
_HOST_PORT = r"(\[[^],]*\]|[^,:]*):[^,:]*"
_NAMED = fields(name=REQUIRED)

COMMON_SOURCES = {
    "awsElasticBlockStore": fields(volumeID=REQUIRED, partition=_BYTE),
    "azureDisk": fields(
        depending_on("kind", "Shared", Shared=_BLOB_DISK, Dedicated=_BLOB_DISK, Managed=_MANAGED_DISK),
        diskName=REQUIRED,
        diskURI=REQUIRED,
        cachingMode=NOT_BLANK,
        kind=NOT_BLANK,
    ),
    "azureFile": fields(secretName=REQUIRED, shareName=REQUIRED, secretNamespace=NOT_BLANK),
    "cephfs": fields(monitors=REQUIRED),
    "cinder": fields(volumeID=REQUIRED, secretRef=_NAMED),
    "fc": fields(one_of("targetWWNs", "wwids", by_value=True), _targets_have_lun),
    "flexVolume": fields(driver=REQUIRED, options=entries(_FLEX_OPTION)),
    "flocker": fields(
        one_of("datasetName", "datasetUUID", by_value=True), datasetName=matching("[^/]*", "a dataset's name", "data")
    ),
    "gcePersistentDisk": fields(pdName=REQUIRED, partition=_BYTE),
    "glusterfs": fields(endpoints=REQUIRED, path=REQUIRED, endpointsNamespace=even_empty(DNS_LABEL)),
    "hostPath": fields(path=required(no_parent_steps)),
    "iscsi": fields(
        _chap_has_secret,
        targetPortal=REQUIRED,
        iqn=required(_ISCSI_NAME),
        initiatorName=even_empty(_ISCSI_NAME),
        lun=_BYTE,
    ),
    "nfs": fields(server=REQUIRED, path=required(ABSOLUTE_PATH)),
    "photonPersistentDisk": fields(pdID=REQUIRED),
    "portworxVolume": fields(volumeID=REQUIRED),
    "quobyte": fields(
        registry=required(matching(rf"{_HOST_PORT}(,{_HOST_PORT})*", "a list of host:port", "registry:7861")),
        volume=REQUIRED,
        tenant=at_most(64, "characters"),
    ),
    "rbd": fields(monitors=REQUIRED, image=REQUIRED),
    "scaleIO": fields(gateway=REQUIRED, system=REQUIRED, volumeName=REQUIRED),
    "storageos": fields(volumeName=required(DNS_LABEL), volumeNamespace=DNS_LABEL, secretRef=_NAMED),
    "vsphereVolume": fields(volumePath=REQUIRED),
}
"""The volume sources that both a pod and a PersistentVolume may use."""

# The kubelet keeps its own files under names that start with two dots.
_FILE_PATH = required(
    all_of(RELATIVE_PATH, matching(r"(?!\.\.[^/]).*", "free to use, as it starts with '..'", "a.txt"))
)
_KEYS = each(fields(key=REQUIRED, path=_FILE_PATH, mode=_file_mode))
_POD_FILES = each(
    fields(
        one_of("fieldRef", "resourceFieldRef"),
        path=_FILE_PATH,
        mode=_file_mode,
        fieldRef=pod_field("metadata.labels", "metadata.annotations"),
        resourceFieldRef=fields(RESOURCE_FIELD, containerName=REQUIRED),
    )
)
_PROJECTIONS = {
    "configMap": fields(name=REQUIRED, items=_KEYS),
    "secret": fields(name=REQUIRED, items=_KEYS),
    "downwardAPI": fields(items=_POD_FILES),
    "serviceAccountToken": fields(path=_FILE_PATH, expirationSeconds=between(600, 2**32)),
    "clusterTrustBundle": fields(
        one_of("name", "signerName"), one_of("name", "labelSelector", optional=True), path=_FILE_PATH
    ),
    "podCertificate": fields(
        some("credentialBundlePath", "keyPath", "certificateChainPath"),
        keyType=required(Choice("RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519")),
        maxExpirationSeconds=between(3600, 91 * 24 * 3600),
    ),
}


def _projected_paths_differ(sources: list[Manifest]) -> Findings:
    paths = (
        ((index, name, "items", position, "path"), item.get("path"))
        for index, source in enumerate(sources)
        for name in ("configMap", "secret", "downwardAPI")
        for position, item in enumerate(source.get(name, {}).get("items", ()))
    )
    return repeats(paths, "path")


_PROJECTION = fields(one_of(*_PROJECTIONS, optional=True), **_PROJECTIONS)
_CLAIM_TEMPLATE = fields(metadata=CLAIM_METADATA, spec=required(CLAIM_SPEC))

_POD_SOURCES = COMMON_SOURCES | {
    "configMap": fields(name=REQUIRED, items=_KEYS, defaultMode=_file_mode),
    "csi": fields(driver=required(DRIVER_NAME), nodePublishSecretRef=fields(name=required(DNS_SUBDOMAIN))),
    "downwardAPI": fields(items=_POD_FILES, defaultMode=_file_mode),
    "emptyDir": fields(sizeLimit=amount_not_negative),
    "ephemeral": fields(volumeClaimTemplate=required(_CLAIM_TEMPLATE)),
    "gitRepo": fields(repository=REQUIRED, directory=RELATIVE_PATH),
    "image": anything,
    "persistentVolumeClaim": fields(claimName=REQUIRED),
    "projected": fields(sources=each(_PROJECTION, _projected_paths_differ), defaultMode=_file_mode),
    "secret": fields(secretName=REQUIRED, items=_KEYS, defaultMode=_file_mode),
}

# A volume without a source is an emptyDir.
VOLUMES = each(fields(one_of(*_POD_SOURCES, optional=True), name=required(DNS_LABEL), **_POD_SOURCES), unique("name"))
