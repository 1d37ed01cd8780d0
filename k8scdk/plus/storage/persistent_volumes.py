"""PersistentVolumes: storage that exists already, offered to claims."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from k8scdk import ApiObjectMetadata, Chart, Construct, Lazy, Size, k8s
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import Setting, changed
from k8scdk.plus.core.props import Choice, keywords
from k8scdk.plus.core.protocols import IPersistentVolume, IPersistentVolumeClaim
from k8scdk.plus.core.resource import (
    OBJECT_ID,
    Existing,
    ExtraFields,
    Resource,
    error_in,
    give_charts_namespace,
    metadata_of,
)
from k8scdk.plus.core.units import in_gibibytes
from k8scdk.plus.storage import disks
from k8scdk.plus.storage.claims import (
    PersistentVolumeAccessMode,
    PersistentVolumeClaim,
    PersistentVolumeMode,
    StorageProps,
    access_modes_of,
)
from k8scdk.plus.storage.volumes import Volume

_NOT_SOURCES = frozenset(
    {
        "accessModes",
        "capacity",
        "claimRef",
        "mountOptions",
        "nodeAffinity",
        "persistentVolumeReclaimPolicy",
        "storageClassName",
        "volumeAttributesClassName",
        "volumeMode",
    }
)
"""The fields of a volume's spec that do not say where its data is."""


class PersistentVolumeReclaimPolicy(Choice):
    """What becomes of a volume and its data when its claim is deleted."""

    RETAIN = "Retain"
    DELETE = "Delete"


PersistentVolumeReclaimPolicyLike: TypeAlias = PersistentVolumeReclaimPolicy | Literal["Retain", "Delete"]


class PersistentVolumeProps(StorageProps):
    """The keywords of every PersistentVolume.

    Args:
        claim: The one claim that may use it. By default, any that fits.
        mount_options: Options for `mount`, such as `noatime`. By default, none.
        reclaim_policy: What becomes of it when its claim is deleted. Defaults to `RETAIN`.
    """

    claim: IPersistentVolumeClaim | None = None
    mount_options: Sequence[str] | None = None
    reclaim_policy: PersistentVolumeReclaimPolicyLike | None = None


@checked
class PersistentVolume(Resource):
    """Storage that exists already. Say where it is with `extra_fields()`, as in `volume.extra_fields().csi = ...`."""

    resource_type = "persistentvolumes"
    extra_fields = ExtraFields(k8s.PersistentVolumeSpec, "spec")
    access_modes: Setting[list[PersistentVolumeAccessMode] | None] = Setting(None)
    mode = Setting(PersistentVolumeMode.FILE_SYSTEM, "volume_mode")
    mount_options: Setting[list[str] | None] = Setting(None)
    reclaim_policy = Setting(PersistentVolumeReclaimPolicy.RETAIN)
    storage: Setting[Size | None] = Setting(None)
    storage_class_name: Setting[str | None] = Setting(None)

    @construct_takes(PersistentVolumeProps)
    def __init__(self, scope: Construct, id: str, props: PersistentVolumeProps) -> None:
        super().__init__(scope, id)
        self.__props: PersistentVolumeProps = props
        self.__claim = props.claim
        self.__volume: Volume | None = None
        k8s.KubePersistentVolume(self, OBJECT_ID, metadata=metadata_of(props), spec=Lazy(self.__spec))
        give_charts_namespace(self)
        self.api_object.add_final_check(require_source)

    @classmethod
    def from_persistent_volume_name(cls, scope: Construct, id: str, volume_name: str) -> IPersistentVolume:
        """Refer to a PersistentVolume that this app does not write.

        Args:
            scope: The construct that holds the reference.
            id: Its id there.
            volume_name: The volume's name.
        """
        return Existing(scope, id, volume_name, k8s.KubePersistentVolume, cls.resource_type)

    @property
    def claim(self) -> IPersistentVolumeClaim | None:
        """The claim that it is kept for, if any."""
        return self.__claim

    def bind(self, claim: IPersistentVolumeClaim) -> None:
        """Keep the volume for one claim.

        Args:
            claim: The claim. One without a namespace is taken to be in its chart's, or else in `default`.
        """
        if self.__claim and self.__claim.name != claim.name:
            raise error_in(self, f"it is already bound to {self.__claim.node.path}; a volume has one claim")
        self.__claim = claim
        changed(self)

    def reserve(self) -> PersistentVolumeClaim:
        """Add a claim that fits the volume, bind the two to each other, and return the claim."""
        metadata = ApiObjectMetadata(name=f"pvc-{self.name}", namespace=self.metadata.namespace)
        needs: dict[str, Any] = keywords(self.__props, StorageProps) | {"metadata": metadata}
        claim = PersistentVolumeClaim(self, f"{self.name}PVC", volume=self, **needs)
        self.bind(claim)
        return claim

    def as_volume(self) -> Volume:
        """Return a pod's volume for its claim, which is reserved now if it has none."""
        if self.__volume is None:
            self.__volume = Volume.from_persistent_volume_claim(self, "Volume", self.__claim or self.reserve())
        return self.__volume

    def _source(self) -> dict[str, Any]:
        """Return the low-level keyword that says where the data is."""
        return {}

    def __spec(self) -> k8s.PersistentVolumeSpec:
        claim = self.__claim
        return k8s.PersistentVolumeSpec(
            access_modes=access_modes_of(self.__props),
            capacity={"storage": in_gibibytes(self.storage)} if self.storage else None,
            claim_ref=k8s.ObjectReference(name=claim.name, namespace=_namespace_of(claim)) if claim else None,
            mount_options=self.mount_options,
            persistent_volume_reclaim_policy=self.reclaim_policy.value,
            storage_class_name=self.storage_class_name,
            volume_mode=self.mode.value,
            **self._source(),
        )


def _namespace_of(claim: IPersistentVolumeClaim) -> str:
    """Return a claim's namespace. A reference without one would match no claim."""
    if isinstance(claim, Resource):
        namespaces = [claim.metadata.namespace]
    else:
        namespaces = [scope.namespace for scope in reversed(claim.node.scopes) if isinstance(scope, Chart)][:1]
    return next((one for one in namespaces if one is not None), "default")


def require_source(manifest: dict[str, Any]) -> None:
    if _NOT_SOURCES.issuperset(manifest.get("spec") or ()):
        example = "volume.extra_fields().csi = k8s.CsiPersistentVolumeSource(driver=..., volume_handle=...)"
        raise K8sCdkError(f"the volume does not say where its data is; give it a source, as in {example}")


class AwsElasticBlockStorePersistentVolumeProps(PersistentVolumeProps, disks.PartitionedDiskOptions):
    """The keywords of `AwsElasticBlockStorePersistentVolume`.

    Args:
        volume_id: The volume's id at AWS.
    """

    volume_id: str


@checked
class AwsElasticBlockStorePersistentVolume(PersistentVolume):
    """An AWS Elastic Block Store volume."""

    fs_type = Setting(disks.DEFAULT_FS_TYPE)
    partition: Setting[int | None] = Setting(None)
    read_only = Setting(False)
    volume_id = Setting("")

    @construct_takes(AwsElasticBlockStorePersistentVolumeProps)
    def __init__(self, scope: Construct, id: str, props: AwsElasticBlockStorePersistentVolumeProps) -> None:
        super().__init__(scope, id, **keywords(props, PersistentVolumeProps))
        self.__props: AwsElasticBlockStorePersistentVolumeProps = props

    def _source(self) -> dict[str, Any]:
        return {"aws_elastic_block_store": disks.aws_disk(self.volume_id, self.__props)}


class GCEPersistentDiskPersistentVolumeProps(PersistentVolumeProps, disks.PartitionedDiskOptions):
    """The keywords of `GCEPersistentDiskPersistentVolume`.

    Args:
        pd_name: The disk's name.
    """

    pd_name: str


@checked
class GCEPersistentDiskPersistentVolume(PersistentVolume):
    """A Google Cloud disk."""

    fs_type = Setting(disks.DEFAULT_FS_TYPE)
    partition: Setting[int | None] = Setting(None)
    pd_name = Setting("")
    read_only = Setting(False)

    @construct_takes(GCEPersistentDiskPersistentVolumeProps)
    def __init__(self, scope: Construct, id: str, props: GCEPersistentDiskPersistentVolumeProps) -> None:
        super().__init__(scope, id, **keywords(props, PersistentVolumeProps))
        self.__props: GCEPersistentDiskPersistentVolumeProps = props

    def _source(self) -> dict[str, Any]:
        return {"gce_persistent_disk": disks.gce_disk(self.pd_name, self.__props)}


class AzureDiskPersistentVolumeProps(PersistentVolumeProps, disks.AzureDiskOptions):
    """The keywords of `AzureDiskPersistentVolume`.

    Args:
        disk_name: The disk's name.
        disk_uri: The disk's URI.
    """

    disk_name: str
    disk_uri: str


@checked
class AzureDiskPersistentVolume(PersistentVolume):
    """An Azure disk. Its `kind` keyword is read back as `azure_kind`."""

    azure_kind = Setting(disks.AzureDiskPersistentVolumeKind.SHARED, "kind")
    caching_mode = Setting(disks.AzureDiskPersistentVolumeCachingMode.NONE)
    disk_name = Setting("")
    disk_uri = Setting("")
    fs_type = Setting(disks.DEFAULT_FS_TYPE)
    read_only = Setting(False)

    @construct_takes(AzureDiskPersistentVolumeProps)
    def __init__(self, scope: Construct, id: str, props: AzureDiskPersistentVolumeProps) -> None:
        super().__init__(scope, id, **keywords(props, PersistentVolumeProps))
        self.__props: AzureDiskPersistentVolumeProps = props

    def _source(self) -> dict[str, Any]:
        return {"azure_disk": disks.azure_disk(self.disk_name, self.disk_uri, self.__props)}
