"""Structs that cdk8s-plus has for the keywords of its methods. No method takes one, but apps may keep them as values.

Each field means the same, and has the same default, as the keyword of the method that the docstring names.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from k8scdk.bindings import Fields
from k8scdk.plus.core.labels import LabelExpression
from k8scdk.plus.core.ports import IContainer, ServiceBindOptions
from k8scdk.plus.core.props import Props
from k8scdk.plus.core.selectors import INamespaceSelector
from k8scdk.plus.core.units import PercentOrAbsoluteLike, SizeLike
from k8scdk.plus.network.connections import PodConnectionsIsolationLike
from k8scdk.plus.network.peers import NetworkPolicyPort
from k8scdk.plus.pods.scheduling import Topology
from k8scdk.plus.storage.disks import (
    AzureDiskPersistentVolumeCachingModeLike,
    AzureDiskPersistentVolumeKindLike,
)
from k8scdk.plus.storage.projections import PathMapping
from k8scdk.plus.storage.volumes import EmptyDirMediumLike, HostPathVolumeTypeLike


class AddDeploymentOptions(ServiceBindOptions):
    """The keywords of `Service.bind`, with the port optional."""

    port: int | None = None


class AddDirectoryOptions(Props):
    """The keywords of `ConfigMap.add_directory`."""

    exclude: Sequence[str] | None = None
    key_prefix: str | None = None


class ApiResourceOptions(Props):
    """The keywords of `ApiResource.custom`."""

    api_group: str
    resource_type: str


class AwsElasticBlockStoreVolumeOptions(Props):
    """The keywords of `Volume.from_aws_elastic_block_store`."""

    fs_type: str | None = None
    name: str | None = None
    partition: int | None = None
    read_only: bool | None = None


class AzureDiskVolumeOptions(Props):
    """The keywords of `Volume.from_azure_disk`."""

    caching_mode: AzureDiskPersistentVolumeCachingModeLike | None = None
    fs_type: str | None = None
    kind: AzureDiskPersistentVolumeKindLike | None = None
    name: str | None = None
    read_only: bool | None = None


class ConfigMapVolumeOptions(Props):
    """The keywords of `Volume.from_config_map`."""

    default_mode: int | None = None
    items: Mapping[str, PathMapping | Fields] | None = None
    name: str | None = None
    optional: bool | None = None


class CsiVolumeOptions(Props):
    """The keywords of `Volume.from_csi`."""

    attributes: Mapping[str, str] | None = None
    fs_type: str | None = None
    name: str | None = None
    read_only: bool | None = None


class DeploymentStrategyRollingUpdateOptions(Props):
    """The keywords of `DeploymentStrategy.rolling_update`."""

    max_surge: PercentOrAbsoluteLike | None = None
    max_unavailable: PercentOrAbsoluteLike | None = None


class EmptyDirVolumeOptions(Props):
    """The keywords of `Volume.from_empty_dir`."""

    medium: EmptyDirMediumLike | None = None
    size_limit: SizeLike | None = None


class EnvValueFromConfigMapOptions(Props):
    """The keywords of `EnvValue.from_config_map`."""

    optional: bool | None = None


class EnvValueFromFieldRefOptions(Props):
    """The keywords of `EnvValue.from_field_ref`."""

    api_version: str | None = None
    key: str | None = None


class EnvValueFromProcessOptions(Props):
    """The keywords of `EnvValue.from_process`."""

    required: bool | None = None


class EnvValueFromResourceOptions(Props):
    """The keywords of `EnvValue.from_resource`."""

    container: IContainer | None = None
    divisor: str | None = None


class EnvValueFromSecretOptions(Props):
    """The keywords of `EnvValue.from_secret_value`."""

    optional: bool | None = None


class FromServiceAccountNameOptions(Props):
    """The keywords of `ServiceAccount.from_service_account_name`."""

    namespace_name: str | None = None


class GCEPersistentDiskVolumeOptions(Props):
    """The keywords of `Volume.from_gce_persistent_disk`."""

    fs_type: str | None = None
    name: str | None = None
    partition: int | None = None
    read_only: bool | None = None


class HandlerFromHttpGetOptions(Props):
    """The keywords of `Handler.from_http_get`."""

    port: int | str | None = None


class HandlerFromTcpSocketOptions(Props):
    """The keywords of `Handler.from_tcp_socket`."""

    host: str | None = None
    port: int | str | None = None


class HostPathVolumeOptions(Props):
    """The keywords of `Volume.from_host_path`."""

    path: str
    type: HostPathVolumeTypeLike | None = None


class LabelSelectorOptions(Props):
    """The keywords of `LabelSelector.of`."""

    expressions: Sequence[LabelExpression] | None = None
    labels: Mapping[str, str] | None = None


class NamespacesSelectOptions(Props):
    """The keywords of `Namespaces.select`."""

    expressions: Sequence[LabelExpression] | None = None
    labels: Mapping[str, str] | None = None
    names: Sequence[str] | None = None


class NetworkPolicyAddEgressRuleOptions(Props):
    """The keywords of `NetworkPolicy.add_egress_rule`."""

    ports: Sequence[NetworkPolicyPort] | None = None


class NfsVolumeOptions(Props):
    """The keywords of `Volume.from_nfs`."""

    path: str
    server: str
    read_only: bool | None = None


class PersistentVolumeClaimVolumeOptions(Props):
    """The keywords of `Volume.from_persistent_volume_claim`."""

    name: str | None = None
    read_only: bool | None = None


class PodConnectionsAllowFromOptions(Props):
    """The keywords of `PodConnections.allow_from`."""

    isolation: PodConnectionsIsolationLike | None = None
    ports: Sequence[NetworkPolicyPort] | None = None


class PodConnectionsAllowToOptions(Props):
    """The keywords of `PodConnections.allow_to`."""

    isolation: PodConnectionsIsolationLike | None = None
    ports: Sequence[NetworkPolicyPort] | None = None


class PodSchedulingAttractOptions(Props):
    """The keywords of `PodScheduling.attract`."""

    weight: int | None = None


class PodSchedulingColocateOptions(Props):
    """The keywords of `PodScheduling.colocate`."""

    topology: Topology | None = None
    weight: int | None = None


class PodSchedulingSeparateOptions(Props):
    """The keywords of `PodScheduling.separate`."""

    topology: Topology | None = None
    weight: int | None = None


class PodsAllOptions(Props):
    """The keywords of `Pods.all`."""

    namespaces: INamespaceSelector | None = None


class PodsSelectOptions(Props):
    """The keywords of `Pods.select`."""

    expressions: Sequence[LabelExpression] | None = None
    labels: Mapping[str, str] | None = None
    namespaces: INamespaceSelector | None = None


class SecretVolumeOptions(Props):
    """The keywords of `Volume.from_secret`."""

    default_mode: int | None = None
    items: Mapping[str, PathMapping | Fields] | None = None
    name: str | None = None
    optional: bool | None = None


class ServiceIngressBackendOptions(Props):
    """The keywords of `IngressBackend.from_service`."""

    port: int | str | None = None


class StatefulSetUpdateStrategyRollingUpdateOptions(Props):
    """The keywords of `StatefulSetUpdateStrategy.rolling_update`."""

    partition: int | None = None


class WorkloadSchedulingSpreadOptions(Props):
    """The keywords of `WorkloadScheduling.spread`."""

    topology: Topology | None = None
    weight: int | None = None
