"""The volumes of a pod."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, runtime_checkable

import attrs

from k8scdk import Construct, IConstruct, Lazy, Names, k8s
from k8scdk.bindings import Fields
from k8scdk.plus.config.env import ISecret
from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.members import Guarded, at_this_line
from k8scdk.plus.core.props import Choice, written
from k8scdk.plus.core.protocols import IConfigMap, IPersistentVolumeClaim, described
from k8scdk.plus.core.units import SizeLike, in_mebibytes
from k8scdk.plus.storage import disks
from k8scdk.plus.storage.disks import (
    AzureDiskPersistentVolumeCachingModeLike,
    AzureDiskPersistentVolumeKindLike,
)
from k8scdk.plus.storage.projections import PathMapping, Projection, key_paths

LONGEST_NAME = 63


class EmptyDirMedium(Choice):
    """Where an empty folder is kept: on the node's disk, or in memory that counts against the containers' limits."""

    DEFAULT = ""
    MEMORY = "Memory"


EmptyDirMediumLike: TypeAlias = EmptyDirMedium | Literal["", "Memory"]


class HostPathVolumeType(Choice):
    """What must be at a node's path. `DEFAULT` checks nothing."""

    DEFAULT = ""
    DIRECTORY_OR_CREATE = "DirectoryOrCreate"
    DIRECTORY = "Directory"
    FILE_OR_CREATE = "FileOrCreate"
    FILE = "File"
    SOCKET = "Socket"
    CHAR_DEVICE = "CharDevice"
    BLOCK_DEVICE = "BlockDevice"


HostPathVolumeTypeLike: TypeAlias = (
    HostPathVolumeType
    | Literal["", "DirectoryOrCreate", "Directory", "FileOrCreate", "File", "Socket", "CharDevice", "BlockDevice"]
)


@checked
class Volume(Construct, Guarded):
    """Files that containers can mount. Make one with a `from_` method. It is written in each pod that uses it.

    Args:
        scope: The construct that holds this one.
        id: Its id there, which no sibling may share.
        name: Its name in the pods. By default, one made from its path.
        source: The low-level keyword that says what it is, such as `{"image": k8s.ImageVolumeSource(...)}`. By
            default, none.
    """

    is_named_after_source = False
    """Whether the library chose its name, and so may add a number in a pod that has two volumes of one source."""

    def __init__(self, scope: Construct, id: str, name: str | None = None, source: Fields | None = None) -> None:
        super().__init__(scope, id)
        self.__name = Names.to_dns_label(scope, extra=[id]) if name is None else name
        self.__volume = at_this_line(k8s.Volume(name=self.__name, **source or {}))

    @classmethod
    def from_name(cls, scope: Construct, id: str, name: str) -> Volume:
        """Stand for a StatefulSet's claim template. In any other pod it is an empty folder.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            name: The template's name.
        """
        return Volume(scope, id, name)

    @classmethod
    def from_config_map(
        cls,
        scope: Construct,
        id: str,
        config_map: IConfigMap,
        *,
        default_mode: int | None = None,
        items: Mapping[str, PathMapping | Fields] | None = None,
        name: str | None = None,
        optional: bool | None = None,
    ) -> Volume:
        """Make files of a ConfigMap's entries.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            config_map: The ConfigMap.
            default_mode: The files' permissions. By default, the server's `0o644`.
            items: The keys to use, each with its file. By default, every key is a file of that name.
            name: Its name in the pods. Defaults to `configmap-` and the ConfigMap's name.
            optional: Start the pod even if the ConfigMap or a key is missing. By default, it waits.
        """
        source = k8s.ConfigMapVolumeSource(
            name=config_map.name, default_mode=default_mode, items=key_paths(items), optional=optional
        )
        return _after_source(scope, id, name, ("configmap", config_map.name), {"config_map": source})

    @classmethod
    def from_secret(
        cls,
        scope: Construct,
        id: str,
        secr: ISecret,
        *,
        default_mode: int | None = None,
        items: Mapping[str, PathMapping | Fields] | None = None,
        name: str | None = None,
        optional: bool | None = None,
    ) -> Volume:
        """Make files of a Secret's entries.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            secr: The Secret.
            default_mode: The files' permissions. By default, the server's `0o644`.
            items: The keys to use, each with its file. By default, every key is a file of that name.
            name: Its name in the pods. Defaults to `secret-` and the Secret's name.
            optional: Start the pod even if the Secret or a key is missing. By default, it waits.
        """
        source = k8s.SecretVolumeSource(
            secret_name=secr.name, default_mode=default_mode, items=key_paths(items), optional=optional
        )
        return _after_source(scope, id, name, ("secret", secr.name), {"secret": source})

    @classmethod
    def from_projected(
        cls,
        scope: Construct,
        id: str,
        sources: Sequence[Projection],
        *,
        default_mode: int | None = None,
        name: str | None = None,
    ) -> Volume:
        """Put the files of several sources in one folder.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            sources: Where the files come from.
            default_mode: The files' permissions. By default, the server's `0o644`.
            name: Its name in the pods. By default, one made from its path.
        """
        source = k8s.ProjectedVolumeSource(sources=[one.to_k8s() for one in sources], default_mode=default_mode)
        return Volume(scope, id, name, {"projected": source})

    @classmethod
    def from_empty_dir(
        cls,
        scope: Construct,
        id: str,
        name: str,
        *,
        medium: EmptyDirMediumLike | None = None,
        size_limit: SizeLike | None = None,
    ) -> Volume:
        """Make an empty folder that lasts as long as its pod.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            name: Its name in the pods.
            medium: Where it is kept. By default, on the node's disk.
            size_limit: The most that it may hold. By default, there is no limit.
        """
        source = k8s.EmptyDirVolumeSource(medium=written(medium), size_limit=in_mebibytes(size_limit))
        return Volume(scope, id, name, {"empty_dir": source})

    @classmethod
    def from_persistent_volume_claim(
        cls,
        scope: Construct,
        id: str,
        claim: IPersistentVolumeClaim,
        *,
        name: str | None = None,
        read_only: bool | None = None,
    ) -> Volume:
        """Use the storage of a claim.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            claim: The claim.
            name: Its name in the pods. Defaults to `pvc-` and the claim's name.
            read_only: Forbid writing. Defaults to False.
        """
        source = k8s.PersistentVolumeClaimVolumeSource(claim_name=claim.name, read_only=bool(read_only))
        return _after_source(scope, id, name, ("pvc", claim.name), {"persistent_volume_claim": source})

    @classmethod
    def from_host_path(
        cls, scope: Construct, id: str, name: str, *, path: str, type: HostPathVolumeTypeLike | None = None
    ) -> Volume:
        """Use a file or a folder of the node.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            name: Its name in the pods.
            path: The path on the node.
            type: What must be there. By default, nothing is checked.
        """
        source = k8s.HostPathVolumeSource(path=path, type=written(type or HostPathVolumeType.DEFAULT))
        return Volume(scope, id, name, {"host_path": source})

    @classmethod
    def from_nfs(
        cls, scope: Construct, id: str, name: str, *, path: str, server: str, read_only: bool | None = None
    ) -> Volume:
        """Use a folder of an NFS server.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            name: Its name in the pods.
            path: The exported folder.
            server: The server's name or address.
            read_only: Forbid writing. By default, it is allowed.
        """
        return Volume(scope, id, name, {"nfs": k8s.NfsVolumeSource(path=path, server=server, read_only=read_only)})

    @classmethod
    def from_csi(
        cls,
        scope: Construct,
        id: str,
        driver: str,
        *,
        attributes: Mapping[str, str] | None = None,
        fs_type: str | None = None,
        name: str | None = None,
        read_only: bool | None = None,
    ) -> Volume:
        """Have a CSI driver make a volume that lasts as long as its pod.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            driver: The driver's name.
            attributes: Settings for the driver. By default, none.
            fs_type: The file system. By default, the driver decides.
            name: Its name in the pods. By default, one made from its path.
            read_only: Forbid writing. By default, it is allowed.
        """
        source = k8s.CsiVolumeSource(driver=driver, fs_type=fs_type, read_only=read_only, volume_attributes=attributes)
        return Volume(scope, id, name, {"csi": source})

    @classmethod
    def from_aws_elastic_block_store(
        cls,
        scope: Construct,
        id: str,
        volume_id: str,
        *,
        fs_type: str | None = None,
        name: str | None = None,
        partition: int | None = None,
        read_only: bool | None = None,
    ) -> Volume:
        """Use an AWS Elastic Block Store volume.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            volume_id: Its id at AWS.
            fs_type: Its file system. Defaults to `ext4`.
            name: Its name in the pods. Defaults to `ebs-` and its id at AWS.
            partition: The number of the partition to use. By default, the whole disk.
            read_only: Forbid writing. Defaults to False.
        """
        options = disks.PartitionedDiskOptions(fs_type=fs_type, partition=partition, read_only=read_only)
        source = disks.aws_disk(volume_id, options)
        return _after_source(scope, id, name, ("ebs", volume_id), {"aws_elastic_block_store": source})

    @classmethod
    def from_gce_persistent_disk(
        cls,
        scope: Construct,
        id: str,
        pd_name: str,
        *,
        fs_type: str | None = None,
        name: str | None = None,
        partition: int | None = None,
        read_only: bool | None = None,
    ) -> Volume:
        """Use a Google Cloud disk.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            pd_name: The disk's name.
            fs_type: Its file system. Defaults to `ext4`.
            name: Its name in the pods. Defaults to `gcedisk-` and the disk's name.
            partition: The number of the partition to use. By default, the whole disk.
            read_only: Forbid writing. Defaults to False.
        """
        options = disks.PartitionedDiskOptions(fs_type=fs_type, partition=partition, read_only=read_only)
        source = disks.gce_disk(pd_name, options)
        return _after_source(scope, id, name, ("gcedisk", pd_name), {"gce_persistent_disk": source})

    @classmethod
    def from_azure_disk(
        cls,
        scope: Construct,
        id: str,
        disk_name: str,
        disk_uri: str,
        *,
        caching_mode: AzureDiskPersistentVolumeCachingModeLike | None = None,
        fs_type: str | None = None,
        kind: AzureDiskPersistentVolumeKindLike | None = None,
        name: str | None = None,
        read_only: bool | None = None,
    ) -> Volume:
        """Use an Azure disk.

        Args:
            scope: The construct that holds the volume.
            id: Its id there.
            disk_name: The disk's name.
            disk_uri: The disk's URI.
            caching_mode: What the node caches. Defaults to `NONE`.
            fs_type: Its file system. Defaults to `ext4`.
            kind: How Azure stores it. Defaults to `SHARED`.
            name: Its name in the pods. Defaults to `azuredisk-` and the disk's name.
            read_only: Forbid writing. Defaults to False.
        """
        options = disks.AzureDiskOptions(caching_mode=caching_mode, fs_type=fs_type, kind=kind, read_only=read_only)
        source = disks.azure_disk(disk_name, disk_uri, options)
        return _after_source(scope, id, name, ("azuredisk", disk_name), {"azure_disk": source})

    @property
    def name(self) -> str:
        """Its name in the pods."""
        return self.__name

    def as_volume(self) -> Volume:
        """Return this volume."""
        return self

    def to_k8s(self, name: str | None = None) -> Lazy[k8s.Volume]:
        """Return the low-level volume.

        Args:
            name: Its name in one pod. By default, its own.
        """
        if name is None or name is self.__name:
            return self.__volume
        return at_this_line(attrs.evolve(self.__volume.produce(), name=name))


def _after_source(scope: Construct, id: str, name: str | None, words: tuple[str, Any], source: Fields) -> Volume:
    """Make a volume with the given name, or a valid one from the words. A lazy word leaves it to the volume's path."""
    if name is not None or not isinstance(words[1], str):
        return Volume(scope, id, name, source)
    name = re.sub(r"[^a-z0-9-]", "-", "-".join(words).lower())[:LONGEST_NAME].rstrip("-")
    volume = Volume(scope, id, name, source)
    volume.is_named_after_source = True
    return volume


@described("a Volume (see Volume.from_config_map and its like)")
@runtime_checkable
class IStorage(IConstruct, Protocol):
    """Something that a container can mount."""

    def as_volume(self) -> Volume:
        """Return the pod's volume for it."""
