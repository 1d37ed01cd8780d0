"""What makes two manifests the same object, and how messages name one."""

from __future__ import annotations

from typing import NamedTuple

from k8scdk.base.ciphertext import is_ciphertext
from k8scdk.base.data import Manifest, leaves

SECRET_FIELDS = ("data", "stringData")


def split_api_version(api_version: str) -> tuple[str, str]:
    """Return the group and the version. The core group is the empty string."""
    group, _, version = api_version.rpartition("/")
    return group, version


class ObjectId(NamedTuple):
    """What makes two manifests one object in a cluster. The version does not."""

    group: str
    kind: str
    namespace: str
    name: str

    @property
    def full_name(self) -> str:
        """The name, after the namespace if there is one: `prod/web`."""
        return f"{self.namespace}/{self.name}" if self.namespace else self.name


def object_id(manifest: Manifest) -> ObjectId:
    """Return a manifest's identity. One that the server will name goes by its prefix and a `*`."""
    metadata = manifest.get("metadata")
    fields = metadata if isinstance(metadata, dict) else {}
    name = fields.get("name") or f"{fields.get('generateName') or ''}*"
    group = split_api_version(str(manifest.get("apiVersion")))[0]
    return ObjectId(group, str(manifest.get("kind")), str(fields.get("namespace") or ""), str(name))


def is_secret(manifest: Manifest) -> bool:
    return manifest.get("kind") == "Secret" and manifest.get("apiVersion") == "v1"


def has_secret_values(manifest: Manifest) -> bool:
    """Tell whether an object is a Secret with a value that is neither empty nor encrypted."""
    values = (value for field in SECRET_FIELDS for _, value in leaves(manifest.get(field)))
    return is_secret(manifest) and any(value not in (None, "") and not is_ciphertext(value) for value in values)


def title(manifest: Manifest, construct_path: str | None = None) -> str:
    """Name an object in a message: `shop/web (apps/v1 Deployment)`, or `Deployment prod/web (apps/v1)` with no path."""
    if construct_path is not None:
        return f"{construct_path} ({manifest.get('apiVersion')} {manifest.get('kind')})"
    found = object_id(manifest)
    return f"{found.kind} {found.full_name} ({manifest.get('apiVersion')})"
