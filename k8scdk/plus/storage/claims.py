"""PersistentVolumeClaims, and a StatefulSet's templates for them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

from k8scdk import Construct, Lazy, Size, k8s
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import Setting, changed
from k8scdk.plus.core.props import Choice, written
from k8scdk.plus.core.protocols import IPersistentVolume, IPersistentVolumeClaim
from k8scdk.plus.core.resource import OBJECT_ID, Existing, ExtraFields, Resource, ResourceProps, error_in, metadata_of
from k8scdk.plus.core.units import SizeLike, claim_size


class PersistentVolumeAccessMode(Choice):
    """How many nodes, or pods, may use a volume at once."""

    READ_WRITE_ONCE = "ReadWriteOnce"
    READ_ONLY_MANY = "ReadOnlyMany"
    READ_WRITE_MANY = "ReadWriteMany"
    READ_WRITE_ONCE_POD = "ReadWriteOncePod"


PersistentVolumeAccessModeLike: TypeAlias = (
    PersistentVolumeAccessMode | Literal["ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod"]
)


class PersistentVolumeMode(Choice):
    """Whether a volume has a file system or is a raw device."""

    FILE_SYSTEM = "Filesystem"
    BLOCK = "Block"


PersistentVolumeModeLike: TypeAlias = PersistentVolumeMode | Literal["Filesystem", "Block"]


class StorageProps(ResourceProps):
    """The keywords that a claim and its volume must agree on.

    Args:
        access_modes: How it can be shared. The server needs at least one. By default, none.
        storage: Its size, which the server needs. By default, none.
        storage_class_name: The StorageClass, or `""` for none. By default, a claim gets the cluster's default.
        volume_mode: Whether it has a file system. By default, it has.
    """

    access_modes: Sequence[PersistentVolumeAccessModeLike] | None = None
    storage: SizeLike | None = None
    storage_class_name: str | None = None
    volume_mode: PersistentVolumeModeLike | None = None


class PersistentVolumeClaimProps(StorageProps):
    """The keywords of `PersistentVolumeClaim`.

    Args:
        volume: The one volume to use. By default, the cluster finds or makes one.
    """

    volume: IPersistentVolume | None = None


class PersistentVolumeClaimTemplateProps(PersistentVolumeClaimProps):
    """A claim that each pod of a StatefulSet gets one of.

    Args:
        name: The name by which containers mount it.
    """

    name: str


@checked
class PersistentVolumeClaim(Resource):
    """A request for storage that outlives pods. Mount it as `Volume.from_persistent_volume_claim`."""

    resource_type = "persistentvolumeclaims"
    extra_fields = ExtraFields(k8s.PersistentVolumeClaimSpec, "spec")
    access_modes: Setting[list[PersistentVolumeAccessMode] | None] = Setting(None)
    storage: Setting[Size | None] = Setting(None)
    storage_class_name: Setting[str | None] = Setting(None)
    volume_mode = Setting(PersistentVolumeMode.FILE_SYSTEM)

    @construct_takes(PersistentVolumeClaimProps)
    def __init__(self, scope: Construct, id: str, props: PersistentVolumeClaimProps) -> None:
        super().__init__(scope, id)
        self.__props, self.__volume = props, props.volume
        spec = Lazy(lambda: _spec(props, claim_size(props.storage), self.volume_mode, self.__volume))
        k8s.KubePersistentVolumeClaim(self, OBJECT_ID, metadata=metadata_of(props), spec=spec)

    @classmethod
    def from_claim_name(cls, scope: Construct, id: str, claim_name: str) -> IPersistentVolumeClaim:
        """Refer to a claim that this app does not write.

        Args:
            scope: The construct that holds the reference.
            id: Its id there.
            claim_name: The claim's name.
        """
        return Existing(scope, id, claim_name, k8s.KubePersistentVolumeClaim, cls.resource_type)

    @property
    def volume(self) -> IPersistentVolume | None:
        """The volume that it is bound to, if any."""
        return self.__volume

    def bind(self, vol: IPersistentVolume) -> None:
        """Use one volume. To keep other claims from it, also call the volume's `bind`.

        Args:
            vol: The volume.
        """
        if self.__volume and self.__volume.name != vol.name:
            raise error_in(self, f"it is already bound to {self.__volume.node.path}; make a claim for each volume")
        self.__volume = vol
        changed(self)


def claim_template(props: PersistentVolumeClaimTemplateProps) -> dict[str, Any]:
    """Return the entry for a StatefulSet's `volumeClaimTemplates`."""
    given = metadata_of(props) or {}
    metadata = {**(given if isinstance(given, Mapping) else vars(given)), "name": props.name}
    spec = _spec(props, props.storage, props.volume_mode, props.volume)
    spec.resources = spec.resources or {}
    return {"metadata": metadata, "spec": spec}


def access_modes_of(props: StorageProps) -> list[Any] | None:
    """Return the access modes as a manifest holds them."""
    return None if props.access_modes is None else [*map(written, props.access_modes)]


def _spec(
    props: StorageProps, size: SizeLike | None, mode: PersistentVolumeModeLike | None, volume: IPersistentVolume | None
) -> k8s.PersistentVolumeClaimSpec:
    return k8s.PersistentVolumeClaimSpec(
        access_modes=access_modes_of(props),
        resources=None if size is None else k8s.VolumeResourceRequirements(requests={"storage": size}),
        storage_class_name=props.storage_class_name,
        volume_mode=written(mode),
        volume_name=volume.name if volume else None,
    )
