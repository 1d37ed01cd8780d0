"""The files that a volume gets from ConfigMaps, Secrets, the pod's own fields and its token."""

from __future__ import annotations

from collections.abc import Mapping

from k8scdk import k8s
from k8scdk.bindings import Fields
from k8scdk.plus.config.env import ISecret
from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.props import Props
from k8scdk.plus.core.protocols import IConfigMap
from k8scdk.plus.core.units import DurationLike, as_duration


class PathMapping(Props):
    """The file that an entry of a ConfigMap or a Secret becomes.

    Args:
        path: Its path within the volume.
        mode: Its permissions, such as `0o400`. By default, the volume's.
    """

    path: str
    mode: int | None = None


def key_paths(items: Mapping[str, PathMapping | Fields] | None) -> list[k8s.KeyToPath] | None:
    """Return the low-level list of entries and their files, sorted by key."""
    if items is None:
        return None
    files = {key: PathMapping.of(items[key]) for key in sorted(items)}
    return [k8s.KeyToPath(key=key, path=file.path, mode=file.mode) for key, file in files.items()]


@checked
class Projection(Guarded):
    """Some of the files of `Volume.from_projected`. Make one with a `from_` method.

    Args:
        source: The low-level source.
    """

    def __init__(self, source: k8s.VolumeProjection) -> None:
        self.__source = source

    @classmethod
    def from_config_map(
        cls,
        config_map: IConfigMap,
        *,
        items: Mapping[str, PathMapping | Fields] | None = None,
        optional: bool | None = None,
    ) -> Projection:
        """Make files of a ConfigMap's entries.

        Args:
            config_map: The ConfigMap.
            items: The keys to use, each with its file. By default, every key is a file of that name.
            optional: Start the pod even if the ConfigMap or a key is missing. By default, it waits.
        """
        source = k8s.ConfigMapProjection(name=config_map.name, items=key_paths(items), optional=optional)
        return cls(k8s.VolumeProjection(config_map=source))

    @classmethod
    def from_secret(
        cls, secret: ISecret, *, items: Mapping[str, PathMapping | Fields] | None = None, optional: bool | None = None
    ) -> Projection:
        """Make files of a Secret's entries.

        Args:
            secret: The Secret.
            items: The keys to use, each with its file. By default, every key is a file of that name.
            optional: Start the pod even if the Secret or a key is missing. By default, it waits.
        """
        source = k8s.SecretProjection(name=secret.name, items=key_paths(items), optional=optional)
        return cls(k8s.VolumeProjection(secret=source))

    @classmethod
    def from_service_account_token(
        cls, path: str, *, audience: str | None = None, expiration: DurationLike | None = None
    ) -> Projection:
        """Make a file with a token of the pod's service account, which the node keeps fresh.

        Args:
            path: The file's path within the volume.
            audience: Who should accept the token. By default, the API server.
            expiration: How long each token is valid, from 10 minutes up. By default, the server's 1 hour.
        """
        lifetime = int(as_duration(expiration).to_seconds()) if expiration else None
        token = k8s.ServiceAccountTokenProjection(path=path, audience=audience, expiration_seconds=lifetime)
        return cls(k8s.VolumeProjection(service_account_token=token))

    @classmethod
    def from_pod_fields(cls, files: Mapping[str, str]) -> Projection:
        """Make files of the pod's own metadata.

        Args:
            files: The field for each file's path, as in `{"labels": "metadata.labels"}`.
        """
        items = [
            k8s.DownwardApiVolumeFile(path=path, field_ref=k8s.ObjectFieldSelector(field_path=field))
            for path, field in files.items()
        ]
        return cls(k8s.VolumeProjection(downward_api=k8s.DownwardApiProjection(items=items)))

    def to_k8s(self) -> k8s.VolumeProjection:
        """Return the low-level source."""
        return self.__source
