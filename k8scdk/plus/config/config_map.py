"""ConfigMaps."""

from __future__ import annotations

import binascii
from collections.abc import Mapping

from k8scdk import Construct, Lazy, k8s
from k8scdk.plus.config.files import FileHolder
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import Setting, changed
from k8scdk.plus.core.protocols import IConfigMap
from k8scdk.plus.core.resource import OBJECT_ID, Existing, ExtraFields, ResourceProps, error_in, metadata_of


class ConfigMapProps(ResourceProps):
    """The keywords of `ConfigMap`.

    Args:
        binary_data: Entries that are not text, as bytes or in base64. By default, none.
        data: Entries that are text. By default, none.
        immutable: Have the server refuse any change to the entries. Defaults to False.
    """

    binary_data: Mapping[str, str | bytes] | None = None
    data: Mapping[str, str] | None = None
    immutable: bool | None = None


@checked
class ConfigMap(FileHolder):
    """Settings that pods read as files or as environment variables."""

    resource_type = "configmaps"
    extra_fields = ExtraFields(k8s.KubeConfigMapProps)
    immutable = Setting(False)

    @construct_takes(ConfigMapProps)
    def __init__(self, scope: Construct, id: str, props: ConfigMapProps) -> None:
        super().__init__(scope, id)
        self.__props = props
        self.__data: dict[str, str] = {}
        self.__binary_data: dict[str, str] = {}
        k8s.KubeConfigMap(
            self,
            OBJECT_ID,
            metadata=metadata_of(props),
            data=Lazy(lambda: self.__data or None),
            binary_data=Lazy(lambda: self.__binary_data or None),
            immutable=self.immutable,
        )
        for key, text in (props.data or {}).items():
            self.add_data(key, text)
        for key, content in (props.binary_data or {}).items():
            self.add_binary_data(key, content)

    @classmethod
    def from_config_map_name(cls, scope: Construct, id: str, name: str) -> IConfigMap:
        """Refer to a ConfigMap that this app does not write.

        Args:
            scope: The construct that holds the reference.
            id: Its id there.
            name: The ConfigMap's name.
        """
        return Existing(scope, id, name, k8s.KubeConfigMap, cls.resource_type)

    @property
    def data(self) -> dict[str, str]:
        """A copy of the text entries."""
        return dict(self.__data)

    @property
    def binary_data(self) -> dict[str, str]:
        """A copy of the other entries, in base64."""
        return dict(self.__binary_data)

    def add_data(self, key: str, value: str) -> None:
        """Add a text entry.

        Args:
            key: A key that no other entry has.
            value: The text.
        """
        self.__add(self.__data, key, value)

    def add_binary_data(self, key: str, value: str | bytes) -> None:
        """Add an entry that is not text.

        Args:
            key: A key that no other entry has.
            value: The bytes, or their base64.
        """
        encoded = binascii.b2a_base64(value, newline=False).decode() if isinstance(value, bytes) else value
        self.__add(self.__binary_data, key, encoded)

    def _add_content(self, key: str, content: str | bytes) -> None:
        if isinstance(content, str):
            self.add_data(key, content)
        else:
            self.add_binary_data(key, content)

    def __add(self, entries: dict[str, str], key: str, value: str) -> None:
        if key in self.__data or key in self.__binary_data:
            raise error_in(self, f"it already has the key {key!r}; give each entry its own")
        entries[key] = value
        changed(self)
