"""Secrets, with a class for each type that Kubernetes defines."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from k8scdk import Construct, Lazy, k8s
from k8scdk.plus.config.env import EnvValue, ISecret, SecretValue
from k8scdk.plus.config.files import FileHolder
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import Setting, changed
from k8scdk.plus.core.props import keywords
from k8scdk.plus.core.resource import OBJECT_ID, Existing, ExtraFields, ResourceProps, error_in, metadata_of
from k8scdk.plus.core.subjects import IServiceAccount


class CommonSecretProps(ResourceProps):
    """The keywords of every type of Secret.

    Args:
        immutable: Have the server refuse any change to the entries. Defaults to False.
    """

    immutable: bool | None = None


class SecretProps(CommonSecretProps):
    """The keywords of `Secret`.

    Args:
        binary_data: Entries that are not text, as bytes or in base64. By default, none.
        string_data: Entries that are text. By default, none.
        type: What the Secret is for. By default, the server's `Opaque`.
    """

    binary_data: Mapping[str, str | bytes] | None = None
    string_data: Mapping[str, str] | None = None
    type: str | None = None


@checked
class Secret(FileHolder):
    """Passwords, keys and tokens for pods. They are written to the manifest unencrypted."""

    resource_type = "secrets"
    extra_fields = ExtraFields(k8s.KubeSecretProps)
    immutable = Setting(False)

    @construct_takes(SecretProps)
    def __init__(self, scope: Construct, id: str, props: SecretProps) -> None:
        super().__init__(scope, id)
        self.__props = props
        self.__texts = dict(props.string_data or {})
        self.__binaries = dict(props.binary_data or {})
        for key in self.__texts.keys() & self.__binaries.keys():
            raise error_in(self, f"the key {key!r} is in both string_data and binary_data; keep one")
        k8s.KubeSecret(
            self,
            OBJECT_ID,
            metadata=metadata_of(props),
            type=props.type,
            string_data=Lazy(lambda: self.__texts),
            data=Lazy(lambda: self.__binaries or None),
            immutable=self.immutable,
        )

    @classmethod
    def from_secret_name(cls, scope: Construct, id: str, name: str) -> ISecret:
        """Refer to a Secret that this app does not write.

        Args:
            scope: The construct that holds the reference.
            id: Its id there.
            name: The Secret's name.
        """
        return _ExistingSecret(scope, id, name, k8s.KubeSecret, cls.resource_type)

    def add_string_data(self, key: str, value: str) -> None:
        """Set a text entry.

        Args:
            key: The key. An entry that has it already is replaced.
            value: The text.
        """
        self.__binaries.pop(key, None)
        self.__texts[key] = value
        changed(self)

    def get_string_data(self, key: str) -> str | None:
        """Return a text entry, if there is one.

        Args:
            key: The entry's key.
        """
        return self.__texts.get(key)

    def add_binary_data(self, key: str, value: str | bytes) -> None:
        """Set an entry that is not text.

        Args:
            key: The key. An entry that has it already is replaced.
            value: The bytes, or their base64.
        """
        self.__texts.pop(key, None)
        self.__binaries[key] = value
        changed(self)

    def _add_content(self, key: str, content: str | bytes) -> None:
        if isinstance(content, str):
            self.add_string_data(key, content)
        else:
            self.add_binary_data(key, content)

    def env_value(self, key: str, *, optional: bool | None = None) -> EnvValue:
        """Return one entry as the value of an environment variable.

        Args:
            key: The entry's key.
            optional: Start the container even if the Secret or the key is missing. By default, it waits.
        """
        return EnvValue.from_secret_value(SecretValue(secret=self, key=key), optional=optional)


class _ExistingSecret(Existing):
    def env_value(self, key: str, *, optional: bool | None = None) -> EnvValue:
        return EnvValue.from_secret_value(SecretValue(secret=self, key=key), optional=optional)


def _of_type(props: CommonSecretProps, type_name: str, entries: dict[str, str]) -> dict[str, Any]:
    """Return the keywords of a Secret of one of Kubernetes' own types."""
    return {**keywords(props, CommonSecretProps), "type": f"kubernetes.io/{type_name}", "string_data": entries}


class BasicAuthSecretProps(CommonSecretProps):
    """The keywords of `BasicAuthSecret`.

    Args:
        password: The password.
        username: The user's name.
    """

    password: str
    username: str


@checked
class BasicAuthSecret(Secret):
    """A user's name and password, under the keys `username` and `password`."""

    @construct_takes(BasicAuthSecretProps)
    def __init__(self, scope: Construct, id: str, props: BasicAuthSecretProps) -> None:
        entries = {"username": props.username, "password": props.password}
        super().__init__(scope, id, **_of_type(props, "basic-auth", entries))


class SshAuthSecretProps(CommonSecretProps):
    """The keywords of `SshAuthSecret`.

    Args:
        ssh_private_key: The private key, as text.
    """

    ssh_private_key: str


@checked
class SshAuthSecret(Secret):
    """An SSH private key, under the key `ssh-privatekey`."""

    @construct_takes(SshAuthSecretProps)
    def __init__(self, scope: Construct, id: str, props: SshAuthSecretProps) -> None:
        super().__init__(scope, id, **_of_type(props, "ssh-auth", {"ssh-privatekey": props.ssh_private_key}))


class TlsSecretProps(CommonSecretProps):
    """The keywords of `TlsSecret`.

    Args:
        tls_cert: The certificate chain, in PEM.
        tls_key: The private key, in PEM.
    """

    tls_cert: str
    tls_key: str


@checked
class TlsSecret(Secret):
    """A certificate and its key, under the keys `tls.crt` and `tls.key`."""

    @construct_takes(TlsSecretProps)
    def __init__(self, scope: Construct, id: str, props: TlsSecretProps) -> None:
        super().__init__(scope, id, **_of_type(props, "tls", {"tls.crt": props.tls_cert, "tls.key": props.tls_key}))


class DockerConfigSecretProps(CommonSecretProps):
    """The keywords of `DockerConfigSecret`.

    Args:
        data: The contents of a Docker `config.json`, such as `{"auths": {...}}`.
    """

    data: Mapping[str, Any]


@checked
class DockerConfigSecret(Secret):
    """The credentials with which nodes pull images from private registries."""

    @construct_takes(DockerConfigSecretProps)
    def __init__(self, scope: Construct, id: str, props: DockerConfigSecretProps) -> None:
        try:
            text = json.dumps(_plain(props.data), ensure_ascii=False, separators=(",", ":"))
        except TypeError as error:
            raise error_in(scope, f"the data of {id!r} must be plain JSON: {error}") from None
        super().__init__(scope, id, **_of_type(props, "dockerconfigjson", {".dockerconfigjson": text}))


def _plain(value: Any) -> Any:
    """Write `5000.0` as `5000` and leave out `None`, as cdk8s-plus does: other text would be another Secret."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


class ServiceAccountTokenSecretProps(CommonSecretProps):
    """The keywords of `ServiceAccountTokenSecret`.

    Args:
        service_account: Whose token it is.
    """

    service_account: IServiceAccount


@checked
class ServiceAccountTokenSecret(Secret):
    """A Secret that the cluster fills with a token that does not expire."""

    @construct_takes(ServiceAccountTokenSecretProps)
    def __init__(self, scope: Construct, id: str, props: ServiceAccountTokenSecretProps) -> None:
        super().__init__(scope, id, **_of_type(props, "service-account-token", {}))
        self.metadata.add_annotation("kubernetes.io/service-account.name", props.service_account.name)
