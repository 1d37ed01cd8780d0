"""The settings of cloud disks, which a pod can mount directly or through a PersistentVolume."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from k8scdk import k8s
from k8scdk.plus.core.props import Choice, Props, written

DEFAULT_FS_TYPE = "ext4"


class AzureDiskPersistentVolumeCachingMode(Choice):
    """What the node caches of an Azure disk."""

    NONE = "None"
    READ_ONLY = "ReadOnly"
    READ_WRITE = "ReadWrite"


AzureDiskPersistentVolumeCachingModeLike: TypeAlias = (
    AzureDiskPersistentVolumeCachingMode | Literal["None", "ReadOnly", "ReadWrite"]
)


class AzureDiskPersistentVolumeKind(Choice):
    """How Azure stores a disk."""

    SHARED = "Shared"
    DEDICATED = "Dedicated"
    MANAGED = "Managed"


AzureDiskPersistentVolumeKindLike: TypeAlias = AzureDiskPersistentVolumeKind | Literal["Shared", "Dedicated", "Managed"]


class DiskOptions(Props):
    """The keywords of every cloud disk.

    Args:
        fs_type: Its file system. Defaults to `ext4`.
        read_only: Forbid writing. Defaults to False.
    """

    fs_type: str | None = None
    read_only: bool | None = None


class PartitionedDiskOptions(DiskOptions):
    """The keywords of AWS and Google Cloud disks.

    Args:
        partition: The number of the partition to use. By default, the whole disk.
    """

    partition: int | None = None


class AzureDiskOptions(DiskOptions):
    """The keywords of Azure disks.

    Args:
        caching_mode: What the node caches. Defaults to `NONE`.
        kind: How Azure stores it. Defaults to `SHARED`.
    """

    caching_mode: AzureDiskPersistentVolumeCachingModeLike | None = None
    kind: AzureDiskPersistentVolumeKindLike | None = None


def aws_disk(volume_id: str, options: PartitionedDiskOptions) -> k8s.AwsElasticBlockStoreVolumeSource:
    """Return the low-level source for an Elastic Block Store volume."""
    return k8s.AwsElasticBlockStoreVolumeSource(volume_id=volume_id, partition=options.partition, **_common(options))


def gce_disk(pd_name: str, options: PartitionedDiskOptions) -> k8s.GcePersistentDiskVolumeSource:
    """Return the low-level source for a Google Cloud disk."""
    return k8s.GcePersistentDiskVolumeSource(pd_name=pd_name, partition=options.partition, **_common(options))


def azure_disk(disk_name: str, disk_uri: str, options: AzureDiskOptions) -> k8s.AzureDiskVolumeSource:
    """Return the low-level source for an Azure disk."""
    return k8s.AzureDiskVolumeSource(
        disk_name=disk_name,
        disk_uri=disk_uri,
        caching_mode=written(options.caching_mode or AzureDiskPersistentVolumeCachingMode.NONE),
        kind=written(options.kind or AzureDiskPersistentVolumeKind.SHARED),
        **_common(options),
    )


def _common(options: DiskOptions) -> dict[str, Any]:
    return {
        "fs_type": DEFAULT_FS_TYPE if options.fs_type is None else options.fs_type,
        "read_only": bool(options.read_only),
    }
