"""A container's environment variables."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, runtime_checkable

from k8scdk import Lazy, k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.expected import plain_forms
from k8scdk.plus.core.members import Guarded, at_this_line, changed
from k8scdk.plus.core.ports import IContainer
from k8scdk.plus.core.props import Choice, Props, written
from k8scdk.plus.core.protocols import IConfigMap, IResource, described


class EnvFieldPaths(Choice):
    """The facts about its own pod that a container can be told."""

    POD_NAME = "metadata.name"
    POD_NAMESPACE = "metadata.namespace"
    POD_UID = "metadata.uid"
    POD_LABEL = "metadata.labels"
    POD_ANNOTATION = "metadata.annotations"
    POD_IP = "status.podIP"
    SERVICE_ACCOUNT_NAME = "spec.serviceAccountName"
    NODE_NAME = "spec.nodeName"
    NODE_IP = "status.hostIP"
    POD_IPS = "status.podIPs"


EnvFieldPathsLike: TypeAlias = (
    EnvFieldPaths
    | Literal[
        "metadata.name",
        "metadata.namespace",
        "metadata.uid",
        "metadata.labels",
        "metadata.annotations",
        "status.podIP",
        "spec.serviceAccountName",
        "spec.nodeName",
        "status.hostIP",
        "status.podIPs",
    ]
)


class ResourceFieldPaths(Choice):
    """The requests and limits that a container can be told."""

    CPU_LIMIT = "limits.cpu"
    MEMORY_LIMIT = "limits.memory"
    CPU_REQUEST = "requests.cpu"
    MEMORY_REQUEST = "requests.memory"
    STORAGE_LIMIT = "limits.ephemeral-storage"
    STORAGE_REQUEST = "requests.ephemeral-storage"


ResourceFieldPathsLike: TypeAlias = (
    ResourceFieldPaths
    | Literal[
        "limits.cpu",
        "limits.memory",
        "requests.cpu",
        "requests.memory",
        "limits.ephemeral-storage",
        "requests.ephemeral-storage",
    ]
)


class SecretValue(Props):
    """One entry of a Secret.

    Args:
        key: The entry's key.
        secret: The Secret.
    """

    key: str
    secret: ISecret


@checked
class EnvValue(Guarded):
    """The value of one environment variable. Make one with a `from_` method.

    Args:
        value: The text. By default, none.
        value_from: Where the node gets the text, as Kubernetes spells it. By default, nowhere.
    """

    def __init__(self, value: str | None = None, value_from: Fields | None = None) -> None:
        self.__value, self.__value_from = value, value_from

    @classmethod
    def from_value(cls, value: str) -> EnvValue:
        """Use fixed text.

        Args:
            value: The text. Kubernetes replaces `$(NAME)` in it with an earlier variable.
        """
        return cls(value)

    @classmethod
    def from_config_map(cls, config_map: IConfigMap, key: str, *, optional: bool | None = None) -> EnvValue:
        """Use an entry of a ConfigMap.

        Args:
            config_map: The ConfigMap.
            key: The entry's key.
            optional: Start the container even if the ConfigMap or the key is missing. By default, it waits.
        """
        return _reference("configMapKeyRef", name=config_map.name, key=key, optional=optional)

    @classmethod
    def from_secret_value(cls, secret_value: SecretValue | Fields, *, optional: bool | None = None) -> EnvValue:
        """Use an entry of a Secret. `secret.env_value(key)` is shorter.

        Args:
            secret_value: The Secret and the key.
            optional: Start the container even if the Secret or the key is missing. By default, it waits.
        """
        entry = SecretValue.of(secret_value)
        return _reference("secretKeyRef", name=entry.secret.name, key=entry.key, optional=optional)

    @classmethod
    def from_field_ref(
        cls, field_path: EnvFieldPathsLike, *, api_version: str | None = None, key: str | None = None
    ) -> EnvValue:
        """Use a fact about the pod.

        Args:
            field_path: Which fact.
            api_version: The version of the Pod schema that the path is in. By default, the server's `v1`.
            key: The label or annotation, which `POD_LABEL` and `POD_ANNOTATION` need. By default, none.
        """
        field_path = EnvFieldPaths(field_path)
        path: str = field_path.value
        if field_path in (EnvFieldPaths.POD_LABEL, EnvFieldPaths.POD_ANNOTATION):
            if key is None:
                raise K8sCdkError.at_caller(f"a variable holds a single {field_path.name}; say which with key=")
            path += f"['{key}']"
        return _reference("fieldRef", apiVersion=api_version, fieldPath=path)

    @classmethod
    def from_resource(
        cls, resource: ResourceFieldPathsLike, *, container: IContainer | None = None, divisor: str | None = None
    ) -> EnvValue:
        """Use a request or a limit.

        Args:
            resource: Which one.
            container: Whose. By default, that of the container that has the variable.
            divisor: The unit, such as `1Mi` or `1m`. By default, bytes or whole CPUs.
        """
        name = container.name if container else None
        return _reference("resourceFieldRef", containerName=name, divisor=divisor or None, resource=written(resource))

    @classmethod
    def from_process(cls, key: str, *, required: bool | None = None) -> EnvValue:
        """Copy a variable from the environment in which the app is synthesized, as it is now.

        Args:
            key: The variable's name there.
            required: With False, the container's variable is empty if that one is not set. With True, that one may
                not be empty either. By default, it must be set.
        """
        value = os.environ.get(key)
        if (required and not value) or (required is None and value is None):
            advice = "set it, or pass required=False if the container's may be empty"
            raise K8sCdkError.at_caller(f"the environment variable {key} is required and has no value; {advice}")
        return cls(value)

    @property
    def value(self) -> Any:
        """The fixed text, or `None`."""
        return self.__value

    @property
    def value_from(self) -> Any:
        """Where the node gets the text, as Kubernetes spells it, or `None`."""
        return copy.deepcopy(self.__value_from) if self.__value_from else None


EnvValueLike: TypeAlias = EnvValue | str | Lazy[str]
"""An `EnvValue`, or fixed text."""


def _as_env_value(value: Any) -> EnvValue:
    return value if isinstance(value, EnvValue) else EnvValue(value)


plain_forms(EnvValue, (str, Lazy), _as_env_value)


def _reference(source: str, **fields: Any) -> EnvValue:
    return EnvValue(value_from={source: {name: value for name, value in fields.items() if value is not None}})


@checked
class EnvFrom(Guarded):
    """A ConfigMap or a Secret, each of whose entries becomes a variable.

    Args:
        config_map: The ConfigMap. By default, none.
        prefix: Text to put before each variable's name. By default, none.
        sec: The Secret. By default, none.
    """

    def __init__(
        self, config_map: IConfigMap | None = None, prefix: str | None = None, sec: ISecret | None = None
    ) -> None:
        self.__config_map, self.__prefix, self.__secret = config_map, prefix, sec

    def to_k8s(self) -> list[k8s.EnvFromSource]:
        """Return the low-level sources: one for the ConfigMap, and one for the Secret."""
        sources = []
        if self.__config_map:
            config_map = k8s.ConfigMapEnvSource(name=self.__config_map.name)
            sources.append(k8s.EnvFromSource(config_map_ref=config_map, prefix=self.__prefix))
        if self.__secret:
            secret = k8s.SecretEnvSource(name=self.__secret.name)
            sources.append(k8s.EnvFromSource(secret_ref=secret, prefix=self.__prefix))
        return sources


@checked
class Env(Guarded):
    """All the environment of a container, as `container.env`.

    Args:
        sources: ConfigMaps and Secrets whose entries all become variables.
        variables: Single variables, by name. They win over the sources.
    """

    def __init__(self, sources: Sequence[EnvFrom], variables: Mapping[str, EnvValueLike]) -> None:
        self.__sources = list(sources)
        self.__variables = {name: _as_env_value(value) for name, value in variables.items()}
        self.__written_sources: list[Any] = [one for source in sources for one in source.to_k8s()]
        self.__added: dict[str, Lazy[k8s.EnvVar]] = {}

    @classmethod
    def from_config_map(cls, config_map: IConfigMap, prefix: str | None = None) -> EnvFrom:
        """Make a variable of each entry of a ConfigMap.

        Args:
            config_map: The ConfigMap.
            prefix: Text to put before each variable's name. By default, none.
        """
        return EnvFrom(config_map, prefix)

    @classmethod
    def from_secret(cls, secr: ISecret, prefix: str | None = None) -> EnvFrom:
        """Make a variable of each entry of a Secret.

        Args:
            secr: The Secret.
            prefix: Text to put before each variable's name. By default, none.
        """
        return EnvFrom(None, prefix, secr)

    @property
    def sources(self) -> list[EnvFrom]:
        """A copy of the list of sources."""
        return list(self.__sources)

    @property
    def variables(self) -> dict[str, EnvValue]:
        """A copy of the single variables, in the order in which they are written."""
        return dict(self.__variables)

    def add_variable(self, name: str, value: EnvValueLike) -> None:
        """Set a variable.

        Args:
            name: Its name. One that is set already keeps its place in the order.
            value: Its value.
        """
        self.__variables[name] = value = _as_env_value(value)
        self.__added[name] = at_this_line(_variable(name, value))
        changed(self)

    def copy_from(self, from_: EnvFrom) -> None:
        """Add a source.

        Args:
            from_: The result of `Env.from_config_map` or `Env.from_secret`.
        """
        self.__sources.append(from_)
        self.__written_sources += map(at_this_line, from_.to_k8s())
        changed(self)

    def to_k8s(self) -> dict[str, Any]:
        """Return the keywords of a `k8s.Container` that set its environment."""
        variables = [
            self.__added[name] if name in self.__added else _variable(name, one)
            for name, one in self.__variables.items()
        ]
        return {"env": variables or None, "env_from": self.__written_sources or None}


def _variable(name: str, value: EnvValue) -> k8s.EnvVar:
    return k8s.EnvVar(name=name, value=value.value, value_from=value.value_from)


@described("a Secret", kinds=["Secret"])
@runtime_checkable
class ISecret(IResource, Protocol):
    """A Secret."""

    def env_value(self, key: str, *, optional: bool | None = None) -> EnvValue:
        """Return one entry as the value of an environment variable.

        Args:
            key: The entry's key.
            optional: Start the container even if the Secret or the key is missing. By default, it waits.
        """
