"""The generally available kinds of Kubernetes 1.37: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/

Written by `python -m k8scdk_codegen.bundle`. Run that again instead of editing this file.
"""

# ruff: noqa
# fmt: off

from __future__ import annotations

from builtins import bool as _bool, int as _int
from enum import Enum
from typing import Any, Literal, TYPE_CHECKING

from k8scdk.bindings import (
    Amount,
    AnyObject,
    ApiObjectMetadata,
    Binary,
    Construct,
    Fields,
    GroupVersionKind,
    IntOrString,
    IntOrText,
    Mapping,
    Quantity,
    Resource,
    Sequence,
    Struct,
    Text,
    Timestamp,
    Value,
    schema_file,
    wire,
)


_SCHEMAS = schema_file(__file__, format=2)


class AdmissionregistrationJsonPatch(Struct):
    """JSONPatch in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jsonpatch-v1-admissionregistration-k8s-io"""

    expression: Value[Text] | None = wire("expression", default=None)


class ApiextensionsServiceReference(Struct):
    """ServiceReference in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicereference-v1-apiextensions-k8s-io"""

    name: Value[Text] = wire("name")
    namespace: Value[Text] = wire("namespace")
    path: Value[Text] | None = wire("path", default=None)
    port: Value[int] | None = wire("port", default=None)
    """The server's default is `443`."""


class ApiextensionsWebhookClientConfig(Struct):
    """WebhookClientConfig in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#webhookclientconfig-v1-apiextensions-k8s-io"""

    ca_bundle: Value[Binary] | None = wire("caBundle", default=None)
    service: Value[ApiextensionsServiceReference | Fields] | None = wire("service", default=None)
    url: Value[Text] | None = wire("url", default=None)


class ApiregistrationServiceReference(Struct):
    """ServiceReference in apiregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicereference-v1-apiregistration-k8s-io"""

    name: Value[Text] | None = wire("name", default=None)
    namespace: Value[Text] | None = wire("namespace", default=None)
    port: Value[int] | None = wire("port", default=None)
    """The server's default is `443`."""


class AppArmorProfile(Struct):
    """AppArmorProfile in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apparmorprofile-v1-core"""

    type: Value[Literal['Localhost', 'RuntimeDefault', 'Unconfined']] = wire("type")
    localhost_profile: Value[Text] | None = wire("localhostProfile", default=None)


class ApplyConfiguration(Struct):
    """ApplyConfiguration in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#applyconfiguration-v1-admissionregistration-k8s-io"""

    expression: Value[Text] | None = wire("expression", default=None)


class AuditAnnotation(Struct):
    """AuditAnnotation in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#auditannotation-v1-admissionregistration-k8s-io"""

    key: Value[Text] = wire("key")
    value_expression: Value[Text] = wire("valueExpression")


class AwsElasticBlockStoreVolumeSource(Struct):
    """AWSElasticBlockStoreVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#awselasticblockstorevolumesource-v1-core"""

    volume_id: Value[Text] = wire("volumeID")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    partition: Value[int] | None = wire("partition", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)


class AzureDiskVolumeSource(Struct):
    """AzureDiskVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#azurediskvolumesource-v1-core"""

    disk_name: Value[Text] = wire("diskName")
    disk_uri: Value[Text] = wire("diskURI")
    caching_mode: Value[Literal['None', 'ReadOnly', 'ReadWrite']] | None = wire("cachingMode", default=None)
    """The server's default is `'ReadWrite'`."""
    fs_type: Value[Text] | None = wire("fsType", default=None)
    """The server's default is `'ext4'`."""
    kind: Value[Literal['Dedicated', 'Managed', 'Shared']] | None = wire("kind", default=None)
    """The server's default is `'Shared'`."""
    read_only: Value[bool] | None = wire("readOnly", default=None)
    """The server's default is `False`."""


class AzureFilePersistentVolumeSource(Struct):
    """AzureFilePersistentVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#azurefilepersistentvolumesource-v1-core"""

    secret_name: Value[Text] = wire("secretName")
    share_name: Value[Text] = wire("shareName")
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_namespace: Value[Text] | None = wire("secretNamespace", default=None)


class AzureFileVolumeSource(Struct):
    """AzureFileVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#azurefilevolumesource-v1-core"""

    secret_name: Value[Text] = wire("secretName")
    share_name: Value[Text] = wire("shareName")
    read_only: Value[bool] | None = wire("readOnly", default=None)


class BoundObjectReference(Struct):
    """BoundObjectReference in authentication.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#boundobjectreference-v1-authentication-k8s-io"""

    api_version: Value[Text] | None = wire("apiVersion", default=None)
    kind: Value[Text] | None = wire("kind", default=None)
    name: Value[Text] | None = wire("name", default=None)
    uid: Value[Text] | None = wire("uid", default=None)


class Capabilities(Struct):
    """Capabilities in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#capabilities-v1-core"""

    add: Value[Sequence[Text]] | None = wire("add", default=None)
    drop: Value[Sequence[Text]] | None = wire("drop", default=None)


class CapacityRequestPolicyRange(Struct):
    """CapacityRequestPolicyRange in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#capacityrequestpolicyrange-v1-resource-k8s-io"""

    min: Value[Amount] = wire("min")
    max: Value[Amount] | None = wire("max", default=None)
    step: Value[Amount] | None = wire("step", default=None)


class CapacityRequirements(Struct):
    """CapacityRequirements in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#capacityrequirements-v1-resource-k8s-io"""

    requests: Value[Mapping[str, Amount]] | None = wire("requests", default=None)


class CelDeviceSelector(Struct):
    """CELDeviceSelector in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#celdeviceselector-v1-resource-k8s-io"""

    expression: Value[Text] = wire("expression")


class CertificateSigningRequestSpec(Struct):
    """CertificateSigningRequestSpec in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#certificatesigningrequestspec-v1-certificates-k8s-io"""

    request: Value[Binary] = wire("request")
    signer_name: Value[Text] = wire("signerName")
    expiration_seconds: Value[int] | None = wire("expirationSeconds", default=None)
    extra: Value[Mapping[str, Sequence[Text]]] | None = wire("extra", default=None)
    groups: Value[Sequence[Text]] | None = wire("groups", default=None)
    uid: Value[Text] | None = wire("uid", default=None)
    usages: Value[Sequence[Literal['any', 'cert sign', 'client auth', 'code signing', 'content commitment', 'crl sign', 'data encipherment', 'decipher only', 'digital signature', 'email protection', 'encipher only', 'ipsec end system', 'ipsec tunnel', 'ipsec user', 'key agreement', 'key encipherment', 'microsoft sgc', 'netscape sgc', 'ocsp signing', 's/mime', 'server auth', 'signing', 'timestamping']]] | None = wire("usages", default=None)
    username: Value[Text] | None = wire("username", default=None)


class ClientIpConfig(Struct):
    """ClientIPConfig in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clientipconfig-v1-core"""

    timeout_seconds: Value[int] | None = wire("timeoutSeconds", default=None)


class ClusterTrustBundleSpec(Struct):
    """ClusterTrustBundleSpec in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clustertrustbundlespec-v1-certificates-k8s-io"""

    trust_bundle: Value[Text] = wire("trustBundle")
    signer_name: Value[Text] | None = wire("signerName", default=None)


class ComponentCondition(Struct):
    """ComponentCondition in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#componentcondition-v1-core"""

    status: Value[Text] = wire("status")
    type: Value[Text] = wire("type")
    error: Value[Text] | None = wire("error", default=None)
    message: Value[Text] | None = wire("message", default=None)


class ConfigMapEnvSource(Struct):
    """ConfigMapEnvSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmapenvsource-v1-core"""

    name: Value[Text] | None = wire("name", default=None)
    optional: Value[bool] | None = wire("optional", default=None)


class ConfigMapKeySelector(Struct):
    """ConfigMapKeySelector in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmapkeyselector-v1-core"""

    key: Value[Text] = wire("key")
    name: Value[Text] | None = wire("name", default=None)
    optional: Value[bool] | None = wire("optional", default=None)


class ConfigMapNodeConfigSource(Struct):
    """ConfigMapNodeConfigSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmapnodeconfigsource-v1-core"""

    kubelet_config_key: Value[Text] = wire("kubeletConfigKey")
    name: Value[Text] = wire("name")
    namespace: Value[Text] = wire("namespace")
    resource_version: Value[Text] | None = wire("resourceVersion", default=None)
    uid: Value[Text] | None = wire("uid", default=None)


class ContainerPort(Struct):
    """ContainerPort in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerport-v1-core"""

    container_port: Value[int] = wire("containerPort")
    host_ip: Value[Text] | None = wire("hostIP", default=None)
    host_port: Value[int] | None = wire("hostPort", default=None)
    name: Value[Text] | None = wire("name", default=None)
    protocol: Value[Literal['SCTP', 'TCP', 'UDP']] | None = wire("protocol", default=None)
    """The server's default is `'TCP'`."""


class ContainerResizePolicy(Struct):
    """ContainerResizePolicy in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerresizepolicy-v1-core"""

    resource_name: Value[Text] = wire("resourceName")
    restart_policy: Value[Text] = wire("restartPolicy")


class ContainerRestartRuleOnExitCodes(Struct):
    """ContainerRestartRuleOnExitCodes in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerrestartruleonexitcodes-v1-core"""

    operator: Value[Text] = wire("operator")
    values: Value[Sequence[int]] | None = wire("values", default=None)


class CoreEventSeries(Struct):
    """EventSeries in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eventseries-v1-core"""

    count: Value[int] | None = wire("count", default=None)
    last_observed_time: Value[Timestamp] | None = wire("lastObservedTime", default=None)


class Counter(Struct):
    """Counter in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#counter-v1-resource-k8s-io"""

    value: Value[Amount] | None = wire("value", default=None)


class CounterSet(Struct):
    """CounterSet in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#counterset-v1-resource-k8s-io"""

    counters: Value[Mapping[str, Counter | Fields]] = wire("counters")
    name: Value[Text] = wire("name")


class CrossVersionObjectReference(Struct):
    """CrossVersionObjectReference in autoscaling/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#crossversionobjectreference-v1-autoscaling"""

    kind: Value[Text] = wire("kind")
    name: Value[Text] = wire("name")
    api_version: Value[Text] | None = wire("apiVersion", default=None)


class CrossVersionObjectReferenceV2(Struct):
    """CrossVersionObjectReference in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#crossversionobjectreference-v2-autoscaling"""

    kind: Value[Text] = wire("kind")
    name: Value[Text] = wire("name")
    api_version: Value[Text] | None = wire("apiVersion", default=None)


class CustomResourceColumnDefinition(Struct):
    """CustomResourceColumnDefinition in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcecolumndefinition-v1-apiextensions-k8s-io"""

    json_path: Value[Text] = wire("jsonPath")
    name: Value[Text] = wire("name")
    type: Value[Text] = wire("type")
    description: Value[Text] | None = wire("description", default=None)
    format: Value[Text] | None = wire("format", default=None)
    priority: Value[int] | None = wire("priority", default=None)


class CustomResourceDefinitionNames(Struct):
    """CustomResourceDefinitionNames in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinitionnames-v1-apiextensions-k8s-io"""

    kind: Value[Text] = wire("kind")
    plural: Value[Text] = wire("plural")
    categories: Value[Sequence[Text]] | None = wire("categories", default=None)
    list_kind: Value[Text] | None = wire("listKind", default=None)
    short_names: Value[Sequence[Text]] | None = wire("shortNames", default=None)
    singular: Value[Text] | None = wire("singular", default=None)


class CustomResourceSubresourceScale(Struct):
    """CustomResourceSubresourceScale in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcesubresourcescale-v1-apiextensions-k8s-io"""

    spec_replicas_path: Value[Text] = wire("specReplicasPath")
    status_replicas_path: Value[Text] = wire("statusReplicasPath")
    label_selector_path: Value[Text] | None = wire("labelSelectorPath", default=None)


class CustomResourceSubresources(Struct):
    """CustomResourceSubresources in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcesubresources-v1-apiextensions-k8s-io"""

    scale: Value[CustomResourceSubresourceScale | Fields] | None = wire("scale", default=None)
    status: Value[AnyObject] | None = wire("status", default=None)


class DeviceAttribute(Struct):
    """DeviceAttribute in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceattribute-v1-resource-k8s-io"""

    bool: Value[_bool] | None = wire("bool", default=None)
    bools: Value[Sequence[_bool]] | None = wire("bools", default=None)
    """Since Kubernetes 1.36. Up to 1.37, the server may drop it unless the feature gate DRAListTypeAttributes is on."""
    int: Value[_int] | None = wire("int", default=None)
    ints: Value[Sequence[_int]] | None = wire("ints", default=None)
    """Since Kubernetes 1.36. Up to 1.37, the server may drop it unless the feature gate DRAListTypeAttributes is on."""
    string: Value[Text] | None = wire("string", default=None)
    strings: Value[Sequence[Text]] | None = wire("strings", default=None)
    """Since Kubernetes 1.36. Up to 1.37, the server may drop it unless the feature gate DRAListTypeAttributes is on."""
    version: Value[Text] | None = wire("version", default=None)
    versions: Value[Sequence[Text]] | None = wire("versions", default=None)
    """Since Kubernetes 1.36. Up to 1.37, the server may drop it unless the feature gate DRAListTypeAttributes is on."""


class DeviceConstraint(Struct):
    """DeviceConstraint in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceconstraint-v1-resource-k8s-io"""

    distinct_attribute: Value[Text] | None = wire("distinctAttribute", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAConsumableCapacity is on."""
    match_attribute: Value[Text] | None = wire("matchAttribute", default=None)
    requests: Value[Sequence[Text]] | None = wire("requests", default=None)


class DeviceCounterConsumption(Struct):
    """DeviceCounterConsumption in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicecounterconsumption-v1-resource-k8s-io"""

    counter_set: Value[Text] = wire("counterSet")
    counters: Value[Mapping[str, Counter | Fields]] = wire("counters")
    compatibility_groups: Value[Sequence[Text]] | None = wire("compatibilityGroups", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate DRADeviceCompatibilityGroups is on."""


class DeviceDerivedAttribute(Struct):
    """DeviceDerivedAttribute in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicederivedattribute-v1-resource-k8s-io"""

    expression: Value[Text] = wire("expression")
    name: Value[Text] = wire("name")


class DeviceSelector(Struct):
    """DeviceSelector in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceselector-v1-resource-k8s-io"""

    cel: Value[CelDeviceSelector | Fields] | None = wire("cel", default=None)


class DeviceTaint(Struct):
    """DeviceTaint in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaint-v1-resource-k8s-io"""

    effect: Value[Literal['NoExecute', 'NoSchedule', 'None']] = wire("effect")
    """`None` needs Kubernetes 1.35."""
    key: Value[Text] = wire("key")
    time_added: Value[Timestamp] | None = wire("timeAdded", default=None)
    value: Value[Text] | None = wire("value", default=None)


class DeviceTaintSelector(Struct):
    """DeviceTaintSelector in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaintselector-v1-resource-k8s-io"""

    device: Value[Text] | None = wire("device", default=None)
    driver: Value[Text] | None = wire("driver", default=None)
    pool: Value[Text] | None = wire("pool", default=None)


class DeviceToleration(Struct):
    """DeviceToleration in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetoleration-v1-resource-k8s-io"""

    effect: Value[Literal['NoExecute', 'NoSchedule', 'None']] | None = wire("effect", default=None)
    """`None` needs Kubernetes 1.35."""
    key: Value[Text] | None = wire("key", default=None)
    operator: Value[Literal['Equal', 'Exists']] | None = wire("operator", default=None)
    """The server's default is `'Equal'`."""
    toleration_seconds: Value[int] | None = wire("tolerationSeconds", default=None)
    value: Value[Text] | None = wire("value", default=None)


class DiscoveryEndpointPort(Struct):
    """EndpointPort in discovery.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointport-v1-discovery-k8s-io"""

    app_protocol: Value[Text] | None = wire("appProtocol", default=None)
    name: Value[Text] | None = wire("name", default=None)
    port: Value[int] | None = wire("port", default=None)
    protocol: Value[Literal['SCTP', 'TCP', 'UDP']] | None = wire("protocol", default=None)
    """The server's default is `'TCP'`."""


class EmptyDirVolumeSource(Struct):
    """EmptyDirVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#emptydirvolumesource-v1-core"""

    medium: Value[Text] | None = wire("medium", default=None)
    mode: Value[int] | None = wire("mode", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate EmptyDirVolumeMode is on."""
    size_limit: Value[Amount] | None = wire("sizeLimit", default=None)


class EndpointConditions(Struct):
    """EndpointConditions in discovery.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointconditions-v1-discovery-k8s-io"""

    ready: Value[bool] | None = wire("ready", default=None)
    serving: Value[bool] | None = wire("serving", default=None)
    terminating: Value[bool] | None = wire("terminating", default=None)


class EndpointPort(Struct):
    """EndpointPort in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointport-v1-core"""

    port: Value[int] = wire("port")
    app_protocol: Value[Text] | None = wire("appProtocol", default=None)
    name: Value[Text] | None = wire("name", default=None)
    protocol: Value[Literal['SCTP', 'TCP', 'UDP']] | None = wire("protocol", default=None)
    """The server's default is `'TCP'`."""


CoreEndpointPort = EndpointPort


class EventSeries(Struct):
    """EventSeries in events.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eventseries-v1-events-k8s-io"""

    count: Value[int] = wire("count")
    last_observed_time: Value[Timestamp] = wire("lastObservedTime")


EventsEventSeries = EventSeries


class EventSource(Struct):
    """EventSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eventsource-v1-core"""

    component: Value[Text] | None = wire("component", default=None)
    host: Value[Text] | None = wire("host", default=None)


class EvictionResponder(Struct):
    """EvictionResponder in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#evictionresponder-v1-core"""

    name: Value[Text] = wire("name")
    priority: Value[int] = wire("priority")


class ExactDeviceRequest(Struct):
    """ExactDeviceRequest in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#exactdevicerequest-v1-resource-k8s-io"""

    device_class_name: Value[Text] = wire("deviceClassName")
    admin_access: Value[bool] | None = wire("adminAccess", default=None)
    allocation_mode: Value[Literal['All', 'ExactCount']] | None = wire("allocationMode", default=None)
    """The server's default is `'ExactCount'`."""
    capacity: Value[CapacityRequirements | Fields] | None = wire("capacity", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAConsumableCapacity is on."""
    count: Value[int] | None = wire("count", default=None)
    derived_attributes: Value[Sequence[DeviceDerivedAttribute | Fields]] | None = wire("derivedAttributes", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate DRADerivedAttributes is on."""
    selectors: Value[Sequence[DeviceSelector | Fields]] | None = wire("selectors", default=None)
    tolerations: Value[Sequence[DeviceToleration | Fields]] | None = wire("tolerations", default=None)


class ExecAction(Struct):
    """ExecAction in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#execaction-v1-core"""

    command: Value[Sequence[Text]] | None = wire("command", default=None)


class ExemptPriorityLevelConfiguration(Struct):
    """ExemptPriorityLevelConfiguration in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#exemptprioritylevelconfiguration-v1-flowcontrol-apiserver-k8s-io"""

    lendable_percent: Value[int] | None = wire("lendablePercent", default=None)
    """The server's default is `0`."""
    nominal_concurrency_shares: Value[int] | None = wire("nominalConcurrencyShares", default=None)
    """The server's default is `0`."""


class ExternalDocumentation(Struct):
    """ExternalDocumentation in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#externaldocumentation-v1-apiextensions-k8s-io"""

    description: Value[Text] | None = wire("description", default=None)
    url: Value[Text] | None = wire("url", default=None)


class FcVolumeSource(Struct):
    """FCVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#fcvolumesource-v1-core"""

    fs_type: Value[Text] | None = wire("fsType", default=None)
    lun: Value[int] | None = wire("lun", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    target_wwns: Value[Sequence[Text]] | None = wire("targetWWNs", default=None)
    target_ww_ns: Value[Sequence[Text]] | None = wire("targetWWNs", default=None)
    """Another spelling of `target_wwns`."""
    wwids: Value[Sequence[Text]] | None = wire("wwids", default=None)


class FieldSelectorRequirement(Struct):
    """FieldSelectorRequirement in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#fieldselectorrequirement-v1-meta"""

    key: Value[Text] = wire("key")
    operator: Value[Text] = wire("operator")
    values: Value[Sequence[Text]] | None = wire("values", default=None)


class FileKeySelector(Struct):
    """FileKeySelector in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#filekeyselector-v1-core"""

    key: Value[Text] = wire("key")
    path: Value[Text] = wire("path")
    volume_name: Value[Text] = wire("volumeName")
    optional: Value[bool] | None = wire("optional", default=None)


class FlockerVolumeSource(Struct):
    """FlockerVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flockervolumesource-v1-core"""

    dataset_name: Value[Text] | None = wire("datasetName", default=None)
    dataset_uuid: Value[Text] | None = wire("datasetUUID", default=None)


class FlowDistinguisherMethod(Struct):
    """FlowDistinguisherMethod in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flowdistinguishermethod-v1-flowcontrol-apiserver-k8s-io"""

    type: Value[Text] = wire("type")


class ForNode(Struct):
    """ForNode in discovery.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#fornode-v1-discovery-k8s-io"""

    name: Value[Text] = wire("name")


class ForZone(Struct):
    """ForZone in discovery.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#forzone-v1-discovery-k8s-io"""

    name: Value[Text] | None = wire("name", default=None)


class GcePersistentDiskVolumeSource(Struct):
    """GCEPersistentDiskVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#gcepersistentdiskvolumesource-v1-core"""

    pd_name: Value[Text] = wire("pdName")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    partition: Value[int] | None = wire("partition", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)


class GitRepoVolumeSource(Struct):
    """GitRepoVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#gitrepovolumesource-v1-core"""

    repository: Value[Text] = wire("repository")
    directory: Value[Text] | None = wire("directory", default=None)
    revision: Value[Text] | None = wire("revision", default=None)


class GlusterfsPersistentVolumeSource(Struct):
    """GlusterfsPersistentVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#glusterfspersistentvolumesource-v1-core"""

    endpoints: Value[Text] = wire("endpoints")
    path: Value[Text] = wire("path")
    endpoints_namespace: Value[Text] | None = wire("endpointsNamespace", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)


class GlusterfsVolumeSource(Struct):
    """GlusterfsVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#glusterfsvolumesource-v1-core"""

    endpoints: Value[Text] = wire("endpoints")
    path: Value[Text] = wire("path")
    read_only: Value[bool] | None = wire("readOnly", default=None)


class GroupResource(Struct):
    """GroupResource in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#groupresource-v1-meta"""

    group: Value[Text] = wire("group")
    resource: Value[Text] = wire("resource")


class GroupSubject(Struct):
    """GroupSubject in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#groupsubject-v1-flowcontrol-apiserver-k8s-io"""

    name: Value[Text] = wire("name")


class GrpcAction(Struct):
    """GRPCAction in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#grpcaction-v1-core"""

    port: Value[int] = wire("port")
    mode: Value[Literal['Plaintext', 'TLS']] | None = wire("mode", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate GRPCContainerProbeTLS is on."""
    service: Value[Text] | None = wire("service", default=None)


class HorizontalPodAutoscalerSpec(Struct):
    """HorizontalPodAutoscalerSpec in autoscaling/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerspec-v1-autoscaling"""

    max_replicas: Value[int] = wire("maxReplicas")
    scale_target_ref: Value[CrossVersionObjectReference | Fields] = wire("scaleTargetRef")
    min_replicas: Value[int] | None = wire("minReplicas", default=None)
    """The server's default is `1`."""
    target_cpu_utilization_percentage: Value[int] | None = wire("targetCPUUtilizationPercentage", default=None)


class HostAlias(Struct):
    """HostAlias in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#hostalias-v1-core"""

    ip: Value[Text] = wire("ip")
    hostnames: Value[Sequence[Text]] | None = wire("hostnames", default=None)


class HostPathVolumeSource(Struct):
    """HostPathVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#hostpathvolumesource-v1-core"""

    path: Value[Text] = wire("path")
    type: Value[Literal['', 'BlockDevice', 'CharDevice', 'Directory', 'DirectoryOrCreate', 'File', 'FileOrCreate', 'Socket']] | None = wire("type", default=None)


class HpaScalingPolicyV2(Struct):
    """HPAScalingPolicy in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#hpascalingpolicy-v2-autoscaling"""

    period_seconds: Value[int] = wire("periodSeconds")
    type: Value[Text] = wire("type")
    value: Value[int] = wire("value")


class HpaScalingRulesV2(Struct):
    """HPAScalingRules in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#hpascalingrules-v2-autoscaling"""

    policies: Value[Sequence[HpaScalingPolicyV2 | Fields]] | None = wire("policies", default=None)
    select_policy: Value[Text] | None = wire("selectPolicy", default=None)
    stabilization_window_seconds: Value[int] | None = wire("stabilizationWindowSeconds", default=None)
    tolerance: Value[Amount] | None = wire("tolerance", default=None)
    """Since Kubernetes 1.33. Up to 1.34, the server may drop it unless the feature gate HPAConfigurableTolerance is on."""


class HttpHeader(Struct):
    """HTTPHeader in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpheader-v1-core"""

    name: Value[Text] = wire("name")
    value: Value[Text] | None = wire("value", default=None)


class ImageVolumeSource(Struct):
    """ImageVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#imagevolumesource-v1-core"""

    pull_policy: Value[Literal['Always', 'IfNotPresent', 'Never']] | None = wire("pullPolicy", default=None)
    reference: Value[Text] | None = wire("reference", default=None)


class IngressClassParametersReference(Struct):
    """IngressClassParametersReference in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclassparametersreference-v1-networking-k8s-io"""

    kind: Value[Text] = wire("kind")
    name: Value[Text] = wire("name")
    api_group: Value[Text] | None = wire("apiGroup", default=None)
    namespace: Value[Text] | None = wire("namespace", default=None)
    scope: Value[Text] | None = wire("scope", default=None)
    """The server's default is `'Cluster'`."""


class IngressClassSpec(Struct):
    """IngressClassSpec in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclassspec-v1-networking-k8s-io"""

    controller: Value[Text] | None = wire("controller", default=None)
    parameters: Value[IngressClassParametersReference | Fields] | None = wire("parameters", default=None)


class IngressTls(Struct):
    """IngressTLS in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingresstls-v1-networking-k8s-io"""

    hosts: Value[Sequence[Text]] | None = wire("hosts", default=None)
    secret_name: Value[Text] | None = wire("secretName", default=None)


class IoK8SApimachineryPkgApisMetaV1DeleteOptionsKind(Enum):
    DELETE_OPTIONS = "DeleteOptions"


class IpBlock(Struct):
    """IPBlock in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipblock-v1-networking-k8s-io"""

    cidr: Value[Text] = wire("cidr")
    except_: Value[Sequence[Text]] | None = wire("except", default=None)


class KeyToPath(Struct):
    """KeyToPath in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#keytopath-v1-core"""

    key: Value[Text] = wire("key")
    path: Value[Text] = wire("path")
    mode: Value[int] | None = wire("mode", default=None)
    user: Value[int] | None = wire("user", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate AtomicWriteVolumeUserFields is on."""


class LabelSelectorRequirement(Struct):
    """LabelSelectorRequirement in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#labelselectorrequirement-v1-meta"""

    key: Value[Text] = wire("key")
    operator: Value[Text] = wire("operator")
    values: Value[Sequence[Text]] | None = wire("values", default=None)


class LeaseSpec(Struct):
    """LeaseSpec in coordination.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#leasespec-v1-coordination-k8s-io"""

    acquire_time: Value[Timestamp] | None = wire("acquireTime", default=None)
    holder_identity: Value[Text] | None = wire("holderIdentity", default=None)
    lease_duration_seconds: Value[int] | None = wire("leaseDurationSeconds", default=None)
    lease_transitions: Value[int] | None = wire("leaseTransitions", default=None)
    preferred_holder: Value[Text] | None = wire("preferredHolder", default=None)
    """Since Kubernetes 1.31. Up to 1.37, the server may drop it unless the feature gate CoordinatedLeaderElection is on."""
    renew_time: Value[Timestamp] | None = wire("renewTime", default=None)
    strategy: Value[Text] | None = wire("strategy", default=None)
    """Since Kubernetes 1.31. Up to 1.37, the server may drop it unless the feature gate CoordinatedLeaderElection is on."""


class LimitRangeItem(Struct):
    """LimitRangeItem in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitrangeitem-v1-core"""

    type: Value[Text] = wire("type")
    default: Value[Mapping[str, Amount]] | None = wire("default", default=None)
    default_request: Value[Mapping[str, Amount]] | None = wire("defaultRequest", default=None)
    max: Value[Mapping[str, Amount]] | None = wire("max", default=None)
    max_limit_request_ratio: Value[Mapping[str, Amount]] | None = wire("maxLimitRequestRatio", default=None)
    min: Value[Mapping[str, Amount]] | None = wire("min", default=None)


class LimitRangeSpec(Struct):
    """LimitRangeSpec in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitrangespec-v1-core"""

    limits: Value[Sequence[LimitRangeItem | Fields]] | None = wire("limits", default=None)


class LocalObjectReference(Struct):
    """LocalObjectReference in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#localobjectreference-v1-core"""

    name: Value[Text] | None = wire("name", default=None)


class LocalVolumeSource(Struct):
    """LocalVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#localvolumesource-v1-core"""

    path: Value[Text] = wire("path")
    fs_type: Value[Text] | None = wire("fsType", default=None)


class ManagedFieldsEntry(Struct):
    """ManagedFieldsEntry in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#managedfieldsentry-v1-meta"""

    api_version: Value[Text] | None = wire("apiVersion", default=None)
    fields_type: Value[Text] | None = wire("fieldsType", default=None)
    fields_v1: Value[AnyObject] | None = wire("fieldsV1", default=None)
    manager: Value[Text] | None = wire("manager", default=None)
    operation: Value[Text] | None = wire("operation", default=None)
    subresource: Value[Text] | None = wire("subresource", default=None)
    time: Value[Timestamp] | None = wire("time", default=None)


class MatchCondition(Struct):
    """MatchCondition in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#matchcondition-v1-admissionregistration-k8s-io"""

    expression: Value[Text] = wire("expression")
    name: Value[Text] = wire("name")


class MetricTargetV2(Struct):
    """MetricTarget in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#metrictarget-v2-autoscaling"""

    type: Value[Text] = wire("type")
    average_utilization: Value[int] | None = wire("averageUtilization", default=None)
    average_value: Value[Amount] | None = wire("averageValue", default=None)
    value: Value[Amount] | None = wire("value", default=None)


class Mutation(Struct):
    """Mutation in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutation-v1-admissionregistration-k8s-io"""

    patch_type: Value[Literal['ApplyConfiguration', 'JSONPatch']] = wire("patchType")
    apply_configuration: Value[ApplyConfiguration | Fields] | None = wire("applyConfiguration", default=None)
    json_patch: Value[AdmissionregistrationJsonPatch | Fields] | None = wire("jsonPatch", default=None)


class NamedRuleWithOperations(Struct):
    """NamedRuleWithOperations in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#namedrulewithoperations-v1-admissionregistration-k8s-io"""

    api_groups: Value[Sequence[Text]] | None = wire("apiGroups", default=None)
    api_versions: Value[Sequence[Text]] | None = wire("apiVersions", default=None)
    operations: Value[Sequence[Literal['*', 'CONNECT', 'CREATE', 'DELETE', 'UPDATE']]] | None = wire("operations", default=None)
    resource_names: Value[Sequence[Text]] | None = wire("resourceNames", default=None)
    resources: Value[Sequence[Text]] | None = wire("resources", default=None)
    scope: Value[Literal['*', 'Cluster', 'Namespaced']] | None = wire("scope", default=None)
    """The server's default is `'*'`."""


class NamespaceSpec(Struct):
    """NamespaceSpec in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#namespacespec-v1-core"""

    finalizers: Value[Sequence[Text]] | None = wire("finalizers", default=None)


class NetworkPolicyPort(Struct):
    """NetworkPolicyPort in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyport-v1-networking-k8s-io"""

    end_port: Value[int] | None = wire("endPort", default=None)
    port: Value[IntOrText] | None = wire("port", default=None)
    protocol: Value[Literal['SCTP', 'TCP', 'UDP']] | None = wire("protocol", default=None)
    """The server's default is `'TCP'`."""


class NfsVolumeSource(Struct):
    """NFSVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nfsvolumesource-v1-core"""

    path: Value[Text] = wire("path")
    server: Value[Text] = wire("server")
    read_only: Value[bool] | None = wire("readOnly", default=None)


class NodeAllocatableMapping(Struct):
    """NodeAllocatableMapping in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeallocatablemapping-v1-resource-k8s-io"""

    capacity_key: Value[Text] | None = wire("capacityKey", default=None)
    capacity_multiplier: Value[Amount] | None = wire("capacityMultiplier", default=None)
    device_multiplier: Value[Amount] | None = wire("deviceMultiplier", default=None)


class NodeAllocatableOverhead(Struct):
    """NodeAllocatableOverhead in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeallocatableoverhead-v1-resource-k8s-io"""

    per_container: Value[Amount] | None = wire("perContainer", default=None)
    per_pod: Value[Amount] | None = wire("perPod", default=None)


class NodeAllocatableResource(Struct):
    """NodeAllocatableResource in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeallocatableresource-v1-resource-k8s-io"""

    mapping: Value[NodeAllocatableMapping | Fields] | None = wire("mapping", default=None)
    overhead: Value[NodeAllocatableOverhead | Fields] | None = wire("overhead", default=None)


class NodeConfigSource(Struct):
    """NodeConfigSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeconfigsource-v1-core"""

    config_map: Value[ConfigMapNodeConfigSource | Fields] | None = wire("configMap", default=None)


class NodePodPreemptionPolicy(Struct):
    """NodePodPreemptionPolicy in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodepodpreemptionpolicy-v1-core"""

    disable_resize_preemption: Value[Sequence[Text]] | None = wire("disableResizePreemption", default=None)


class NodeSelectorRequirement(Struct):
    """NodeSelectorRequirement in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeselectorrequirement-v1-core"""

    key: Value[Text] = wire("key")
    operator: Value[Literal['DoesNotExist', 'Exists', 'Gt', 'In', 'Lt', 'NotIn']] = wire("operator")
    values: Value[Sequence[Text]] | None = wire("values", default=None)


class NodeSelectorTerm(Struct):
    """NodeSelectorTerm in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeselectorterm-v1-core"""

    match_expressions: Value[Sequence[NodeSelectorRequirement | Fields]] | None = wire("matchExpressions", default=None)
    match_fields: Value[Sequence[NodeSelectorRequirement | Fields]] | None = wire("matchFields", default=None)


class NonResourceAttributes(Struct):
    """NonResourceAttributes in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nonresourceattributes-v1-authorization-k8s-io"""

    path: Value[Text] | None = wire("path", default=None)
    verb: Value[Text] | None = wire("verb", default=None)


class NonResourcePolicyRule(Struct):
    """NonResourcePolicyRule in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nonresourcepolicyrule-v1-flowcontrol-apiserver-k8s-io"""

    verbs: Value[Sequence[Text]] = wire("verbs")
    non_resource_urls: Value[Sequence[Text]] | None = wire("nonResourceURLs", default=None)
    non_resource_ur_ls: Value[Sequence[Text]] | None = wire("nonResourceURLs", default=None)
    """Another spelling of `non_resource_urls`."""


class ObjectFieldSelector(Struct):
    """ObjectFieldSelector in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#objectfieldselector-v1-core"""

    field_path: Value[Text] = wire("fieldPath")
    api_version: Value[Text] | None = wire("apiVersion", default=None)
    """The server's default is `'v1'`."""


class ObjectReference(Struct):
    """ObjectReference in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#objectreference-v1-core"""

    api_version: Value[Text] | None = wire("apiVersion", default=None)
    field_path: Value[Text] | None = wire("fieldPath", default=None)
    kind: Value[Text] | None = wire("kind", default=None)
    name: Value[Text] | None = wire("name", default=None)
    namespace: Value[Text] | None = wire("namespace", default=None)
    resource_version: Value[Text] | None = wire("resourceVersion", default=None)
    uid: Value[Text] | None = wire("uid", default=None)


class OpaqueDeviceConfiguration(Struct):
    """OpaqueDeviceConfiguration in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#opaquedeviceconfiguration-v1-resource-k8s-io"""

    driver: Value[Text] = wire("driver")
    parameters: Value[AnyObject] = wire("parameters")


class Overhead(Struct):
    """Overhead in node.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#overhead-v1-node-k8s-io"""

    pod_fixed: Value[Mapping[str, Amount]] | None = wire("podFixed", default=None)


class OwnerReference(Struct):
    """OwnerReference in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ownerreference-v1-meta"""

    api_version: Value[Text] = wire("apiVersion")
    kind: Value[Text] = wire("kind")
    name: Value[Text] = wire("name")
    uid: Value[Text] = wire("uid")
    block_owner_deletion: Value[bool] | None = wire("blockOwnerDeletion", default=None)
    controller: Value[bool] | None = wire("controller", default=None)


class ParamKind(Struct):
    """ParamKind in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#paramkind-v1-admissionregistration-k8s-io"""

    api_version: Value[Text] | None = wire("apiVersion", default=None)
    kind: Value[Text] | None = wire("kind", default=None)


class ParentReference(Struct):
    """ParentReference in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#parentreference-v1-networking-k8s-io"""

    name: Value[Text] = wire("name")
    resource: Value[Text] = wire("resource")
    group: Value[Text] | None = wire("group", default=None)
    namespace: Value[Text] | None = wire("namespace", default=None)


class PersistentVolumeClaimVolumeSource(Struct):
    """PersistentVolumeClaimVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaimvolumesource-v1-core"""

    claim_name: Value[Text] = wire("claimName")
    read_only: Value[bool] | None = wire("readOnly", default=None)


class PhotonPersistentDiskVolumeSource(Struct):
    """PhotonPersistentDiskVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#photonpersistentdiskvolumesource-v1-core"""

    pd_id: Value[Text] = wire("pdID")
    fs_type: Value[Text] | None = wire("fsType", default=None)


class PodCertificateProjection(Struct):
    """PodCertificateProjection in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podcertificateprojection-v1-core"""

    key_type: Value[Text] = wire("keyType")
    signer_name: Value[Text] = wire("signerName")
    certificate_chain_path: Value[Text] | None = wire("certificateChainPath", default=None)
    credential_bundle_path: Value[Text] | None = wire("credentialBundlePath", default=None)
    key_path: Value[Text] | None = wire("keyPath", default=None)
    max_expiration_seconds: Value[int] | None = wire("maxExpirationSeconds", default=None)
    user: Value[int] | None = wire("user", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate AtomicWriteVolumeUserFields is on."""
    user_annotations: Value[Mapping[str, Text]] | None = wire("userAnnotations", default=None)
    """Since Kubernetes 1.35."""


class PodCertificateRequestSpec(Struct):
    """PodCertificateRequestSpec in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podcertificaterequestspec-v1-certificates-k8s-io"""

    node_name: Value[Text] = wire("nodeName")
    node_uid: Value[Text] = wire("nodeUID")
    pod_name: Value[Text] = wire("podName")
    pod_uid: Value[Text] = wire("podUID")
    service_account_name: Value[Text] = wire("serviceAccountName")
    service_account_uid: Value[Text] = wire("serviceAccountUID")
    signer_name: Value[Text] = wire("signerName")
    stub_pkcs10_request: Value[Binary] = wire("stubPKCS10Request")
    max_expiration_seconds: Value[int] | None = wire("maxExpirationSeconds", default=None)
    unverified_user_annotations: Value[Mapping[str, Text]] | None = wire("unverifiedUserAnnotations", default=None)


class PodDnsConfigOption(Struct):
    """PodDNSConfigOption in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddnsconfigoption-v1-core"""

    name: Value[Text] | None = wire("name", default=None)
    value: Value[Text] | None = wire("value", default=None)


class PodFailurePolicyOnExitCodesRequirement(Struct):
    """PodFailurePolicyOnExitCodesRequirement in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podfailurepolicyonexitcodesrequirement-v1-batch"""

    operator: Value[Literal['In', 'NotIn']] = wire("operator")
    values: Value[Sequence[int]] = wire("values")
    container_name: Value[Text] | None = wire("containerName", default=None)


class PodFailurePolicyOnPodConditionsPattern(Struct):
    """PodFailurePolicyOnPodConditionsPattern in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podfailurepolicyonpodconditionspattern-v1-batch"""

    type: Value[Text] = wire("type")
    status: Value[Text] | None = wire("status", default=None)
    """The server's default is `'True'`."""


class PodFailurePolicyRule(Struct):
    """PodFailurePolicyRule in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podfailurepolicyrule-v1-batch"""

    action: Value[Literal['Count', 'FailIndex', 'FailJob', 'Ignore']] = wire("action")
    on_exit_codes: Value[PodFailurePolicyOnExitCodesRequirement | Fields] | None = wire("onExitCodes", default=None)
    on_pod_conditions: Value[Sequence[PodFailurePolicyOnPodConditionsPattern | Fields]] | None = wire("onPodConditions", default=None)


class PodOs(Struct):
    """PodOS in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podos-v1-core"""

    name: Value[Text] = wire("name")


class PodReadinessGate(Struct):
    """PodReadinessGate in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podreadinessgate-v1-core"""

    condition_type: Value[Text] = wire("conditionType")


class PodResourceClaim(Struct):
    """PodResourceClaim in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podresourceclaim-v1-core"""

    name: Value[Text] = wire("name")
    resource_claim_name: Value[Text] | None = wire("resourceClaimName", default=None)
    """Since Kubernetes 1.31."""
    resource_claim_template_name: Value[Text] | None = wire("resourceClaimTemplateName", default=None)
    """Since Kubernetes 1.31."""


class PodSchedulingGate(Struct):
    """PodSchedulingGate in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podschedulinggate-v1-core"""

    name: Value[Text] = wire("name")


class PodSchedulingGroup(Struct):
    """PodSchedulingGroup in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podschedulinggroup-v1-core"""

    pod_group_name: Value[Text] | None = wire("podGroupName", default=None)


class PolicyRule(Struct):
    """PolicyRule in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#policyrule-v1-rbac-authorization-k8s-io"""

    verbs: Value[Sequence[Text]] = wire("verbs")
    api_groups: Value[Sequence[Text]] | None = wire("apiGroups", default=None)
    non_resource_urls: Value[Sequence[Text]] | None = wire("nonResourceURLs", default=None)
    non_resource_ur_ls: Value[Sequence[Text]] | None = wire("nonResourceURLs", default=None)
    """Another spelling of `non_resource_urls`."""
    resource_names: Value[Sequence[Text]] | None = wire("resourceNames", default=None)
    resources: Value[Sequence[Text]] | None = wire("resources", default=None)


class PortworxVolumeSource(Struct):
    """PortworxVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#portworxvolumesource-v1-core"""

    volume_id: Value[Text] = wire("volumeID")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)


class Preconditions(Struct):
    """Preconditions in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#preconditions-v1-meta"""

    resource_version: Value[Text] | None = wire("resourceVersion", default=None)
    uid: Value[Text] | None = wire("uid", default=None)


class PreferredSchedulingTerm(Struct):
    """PreferredSchedulingTerm in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#preferredschedulingterm-v1-core"""

    weight: Value[int] = wire("weight")
    preference: Value[NodeSelectorTerm | Fields] | None = wire("preference", default=None)


class PriorityLevelConfigurationReference(Struct):
    """PriorityLevelConfigurationReference in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#prioritylevelconfigurationreference-v1-flowcontrol-apiserver-k8s-io"""

    name: Value[Text] = wire("name")


class QueuingConfiguration(Struct):
    """QueuingConfiguration in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#queuingconfiguration-v1-flowcontrol-apiserver-k8s-io"""

    hand_size: Value[int] | None = wire("handSize", default=None)
    """The server's default is `8`."""
    queue_length_limit: Value[int] | None = wire("queueLengthLimit", default=None)
    """The server's default is `50`."""
    queues: Value[int] | None = wire("queues", default=None)
    """The server's default is `64`."""


class QuobyteVolumeSource(Struct):
    """QuobyteVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#quobytevolumesource-v1-core"""

    registry: Value[Text] = wire("registry")
    volume: Value[Text] = wire("volume")
    group: Value[Text] | None = wire("group", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    tenant: Value[Text] | None = wire("tenant", default=None)
    user: Value[Text] | None = wire("user", default=None)


class RbdVolumeSource(Struct):
    """RBDVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rbdvolumesource-v1-core"""

    image: Value[Text] = wire("image")
    monitors: Value[Sequence[Text]] = wire("monitors")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    keyring: Value[Text] | None = wire("keyring", default=None)
    """The server's default is `'/etc/ceph/keyring'`."""
    pool: Value[Text] | None = wire("pool", default=None)
    """The server's default is `'rbd'`."""
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[LocalObjectReference | Fields] | None = wire("secretRef", default=None)
    user: Value[Text] | None = wire("user", default=None)
    """The server's default is `'admin'`."""


class ResourceClaim(Struct):
    """ResourceClaim in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaim-v1-core"""

    name: Value[Text] = wire("name")
    request: Value[Text] | None = wire("request", default=None)
    """Since Kubernetes 1.31."""


class ResourceFieldSelector(Struct):
    """ResourceFieldSelector in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcefieldselector-v1-core"""

    resource: Value[Text] = wire("resource")
    container_name: Value[Text] | None = wire("containerName", default=None)
    divisor: Value[Amount] | None = wire("divisor", default=None)
    """The server's default is `'0'`."""


class ResourceMetricSourceV2(Struct):
    """ResourceMetricSource in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcemetricsource-v2-autoscaling"""

    name: Value[Text] = wire("name")
    target: Value[MetricTargetV2 | Fields] = wire("target")


class ResourcePolicyRule(Struct):
    """ResourcePolicyRule in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcepolicyrule-v1-flowcontrol-apiserver-k8s-io"""

    api_groups: Value[Sequence[Text]] = wire("apiGroups")
    resources: Value[Sequence[Text]] = wire("resources")
    verbs: Value[Sequence[Text]] = wire("verbs")
    cluster_scope: Value[bool] | None = wire("clusterScope", default=None)
    namespaces: Value[Sequence[Text]] | None = wire("namespaces", default=None)


class ResourcePool(Struct):
    """ResourcePool in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcepool-v1-resource-k8s-io"""

    name: Value[Text] = wire("name")
    resource_slice_count: Value[int] = wire("resourceSliceCount")
    generation: Value[int] | None = wire("generation", default=None)


class ResourceRequirements(Struct):
    """ResourceRequirements in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcerequirements-v1-core"""

    claims: Value[Sequence[ResourceClaim | Fields]] | None = wire("claims", default=None)
    """Up to 1.33, the server may drop it unless the feature gate DynamicResourceAllocation is on."""
    limits: Value[Mapping[str, Amount]] | None = wire("limits", default=None)
    requests: Value[Mapping[str, Amount]] | None = wire("requests", default=None)


class RoleRef(Struct):
    """RoleRef in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#roleref-v1-rbac-authorization-k8s-io"""

    kind: Value[Text] = wire("kind")
    name: Value[Text] = wire("name")
    api_group: Value[Text] | None = wire("apiGroup", default=None)
    """The server's default is `'rbac.authorization.k8s.io'`."""


class RollingUpdateDaemonSet(Struct):
    """RollingUpdateDaemonSet in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rollingupdatedaemonset-v1-apps"""

    max_surge: Value[IntOrText] | None = wire("maxSurge", default=None)
    max_unavailable: Value[IntOrText] | None = wire("maxUnavailable", default=None)


class RollingUpdateDeployment(Struct):
    """RollingUpdateDeployment in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rollingupdatedeployment-v1-apps"""

    max_surge: Value[IntOrText] | None = wire("maxSurge", default=None)
    max_unavailable: Value[IntOrText] | None = wire("maxUnavailable", default=None)


class RollingUpdateStatefulSetStrategy(Struct):
    """RollingUpdateStatefulSetStrategy in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rollingupdatestatefulsetstrategy-v1-apps"""

    max_unavailable: Value[IntOrText] | None = wire("maxUnavailable", default=None)
    """Up to 1.36, the server may drop it unless the feature gate MaxUnavailableStatefulSet is on."""
    partition: Value[int] | None = wire("partition", default=None)


class RuleWithOperations(Struct):
    """RuleWithOperations in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rulewithoperations-v1-admissionregistration-k8s-io"""

    api_groups: Value[Sequence[Text]] | None = wire("apiGroups", default=None)
    api_versions: Value[Sequence[Text]] | None = wire("apiVersions", default=None)
    operations: Value[Sequence[Literal['*', 'CONNECT', 'CREATE', 'DELETE', 'UPDATE']]] | None = wire("operations", default=None)
    resources: Value[Sequence[Text]] | None = wire("resources", default=None)
    scope: Value[Literal['*', 'Cluster', 'Namespaced']] | None = wire("scope", default=None)
    """The server's default is `'*'`."""


class ScaleIoVolumeSource(Struct):
    """ScaleIOVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scaleiovolumesource-v1-core"""

    gateway: Value[Text] = wire("gateway")
    system: Value[Text] = wire("system")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    """The server's default is `'xfs'`."""
    protection_domain: Value[Text] | None = wire("protectionDomain", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[LocalObjectReference | Fields] | None = wire("secretRef", default=None)
    ssl_enabled: Value[bool] | None = wire("sslEnabled", default=None)
    storage_mode: Value[Text] | None = wire("storageMode", default=None)
    """The server's default is `'ThinProvisioned'`."""
    storage_pool: Value[Text] | None = wire("storagePool", default=None)
    volume_name: Value[Text] | None = wire("volumeName", default=None)


class ScaleSpec(Struct):
    """ScaleSpec in autoscaling/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scalespec-v1-autoscaling"""

    replicas: Value[int] | None = wire("replicas", default=None)


class ScopedResourceSelectorRequirement(Struct):
    """ScopedResourceSelectorRequirement in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scopedresourceselectorrequirement-v1-core"""

    operator: Value[Literal['DoesNotExist', 'Exists', 'In', 'NotIn']] = wire("operator")
    scope_name: Value[Literal['BestEffort', 'CrossNamespacePodAffinity', 'NotBestEffort', 'NotTerminating', 'PriorityClass', 'Terminating', 'VolumeAttributesClass']] = wire("scopeName")
    """`VolumeAttributesClass` needs Kubernetes 1.33."""
    values: Value[Sequence[Text]] | None = wire("values", default=None)


class SeLinuxOptions(Struct):
    """SELinuxOptions in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selinuxoptions-v1-core"""

    level: Value[Text] | None = wire("level", default=None)
    role: Value[Text] | None = wire("role", default=None)
    type: Value[Text] | None = wire("type", default=None)
    user: Value[Text] | None = wire("user", default=None)


class SeccompProfile(Struct):
    """SeccompProfile in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#seccompprofile-v1-core"""

    type: Value[Literal['Localhost', 'RuntimeDefault', 'Unconfined']] = wire("type")
    localhost_profile: Value[Text] | None = wire("localhostProfile", default=None)


class SecretEnvSource(Struct):
    """SecretEnvSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretenvsource-v1-core"""

    name: Value[Text] | None = wire("name", default=None)
    optional: Value[bool] | None = wire("optional", default=None)


class SecretKeySelector(Struct):
    """SecretKeySelector in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretkeyselector-v1-core"""

    key: Value[Text] = wire("key")
    name: Value[Text] | None = wire("name", default=None)
    optional: Value[bool] | None = wire("optional", default=None)


class SecretProjection(Struct):
    """SecretProjection in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretprojection-v1-core"""

    items: Value[Sequence[KeyToPath | Fields]] | None = wire("items", default=None)
    name: Value[Text] | None = wire("name", default=None)
    optional: Value[bool] | None = wire("optional", default=None)


class SecretReference(Struct):
    """SecretReference in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretreference-v1-core"""

    name: Value[Text] | None = wire("name", default=None)
    namespace: Value[Text] | None = wire("namespace", default=None)


class SecretVolumeSource(Struct):
    """SecretVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretvolumesource-v1-core"""

    default_mode: Value[int] | None = wire("defaultMode", default=None)
    """The server's default is `0o644`."""
    default_user: Value[int] | None = wire("defaultUser", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate AtomicWriteVolumeUserFields is on."""
    items: Value[Sequence[KeyToPath | Fields]] | None = wire("items", default=None)
    optional: Value[bool] | None = wire("optional", default=None)
    secret_name: Value[Text] | None = wire("secretName", default=None)


class SelectableField(Struct):
    """SelectableField in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selectablefield-v1-apiextensions-k8s-io"""

    json_path: Value[Text] = wire("jsonPath")


class SelfSubjectRulesReviewSpec(Struct):
    """SelfSubjectRulesReviewSpec in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectrulesreviewspec-v1-authorization-k8s-io"""

    namespace: Value[Text] | None = wire("namespace", default=None)


class ServiceAccountSubject(Struct):
    """ServiceAccountSubject in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceaccountsubject-v1-flowcontrol-apiserver-k8s-io"""

    name: Value[Text] = wire("name")
    namespace: Value[Text] = wire("namespace")


class ServiceAccountTokenProjection(Struct):
    """ServiceAccountTokenProjection in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceaccounttokenprojection-v1-core"""

    path: Value[Text] = wire("path")
    audience: Value[Text] | None = wire("audience", default=None)
    expiration_seconds: Value[int] | None = wire("expirationSeconds", default=None)
    """The server's default is `3600`."""
    user: Value[int] | None = wire("user", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate AtomicWriteVolumeUserFields is on."""


class ServiceBackendPort(Struct):
    """ServiceBackendPort in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicebackendport-v1-networking-k8s-io"""

    name: Value[Text] | None = wire("name", default=None)
    number: Value[int] | None = wire("number", default=None)


class ServiceCidrSpec(Struct):
    """ServiceCIDRSpec in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicecidrspec-v1-networking-k8s-io"""

    cidrs: Value[Sequence[Text]] | None = wire("cidrs", default=None)


class ServicePort(Struct):
    """ServicePort in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceport-v1-core"""

    port: Value[int] = wire("port")
    app_protocol: Value[Text] | None = wire("appProtocol", default=None)
    name: Value[Text] | None = wire("name", default=None)
    node_port: Value[int] | None = wire("nodePort", default=None)
    protocol: Value[Literal['SCTP', 'TCP', 'UDP']] | None = wire("protocol", default=None)
    """The server's default is `'TCP'`."""
    target_port: Value[IntOrText] | None = wire("targetPort", default=None)


class ServiceReference(Struct):
    """ServiceReference in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicereference-v1-admissionregistration-k8s-io"""

    name: Value[Text] = wire("name")
    namespace: Value[Text] = wire("namespace")
    path: Value[Text] | None = wire("path", default=None)
    port: Value[int] | None = wire("port", default=None)
    """The server's default is `443`."""


AdmissionregistrationServiceReference = ServiceReference


class SessionAffinityConfig(Struct):
    """SessionAffinityConfig in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#sessionaffinityconfig-v1-core"""

    client_ip: Value[ClientIpConfig | Fields] | None = wire("clientIP", default=None)


class ShardInfo(Struct):
    """ShardInfo in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#shardinfo-v1-meta"""

    selector: Value[Text] = wire("selector")


class SleepAction(Struct):
    """SleepAction in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#sleepaction-v1-core"""

    seconds: Value[int] | None = wire("seconds", default=None)


class StatefulSetOrdinals(Struct):
    """StatefulSetOrdinals in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetordinals-v1-apps"""

    start: Value[int] | None = wire("start", default=None)
    """The server's default is `0`."""


class StatefulSetPersistentVolumeClaimRetentionPolicy(Struct):
    """StatefulSetPersistentVolumeClaimRetentionPolicy in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetpersistentvolumeclaimretentionpolicy-v1-apps"""

    when_deleted: Value[Text] | None = wire("whenDeleted", default=None)
    """The server's default is `'Retain'`."""
    when_scaled: Value[Text] | None = wire("whenScaled", default=None)
    """The server's default is `'Retain'`."""


class StatefulSetUpdateStrategy(Struct):
    """StatefulSetUpdateStrategy in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetupdatestrategy-v1-apps"""

    rolling_update: Value[RollingUpdateStatefulSetStrategy | Fields] | None = wire("rollingUpdate", default=None)
    type: Value[Literal['OnDelete', 'RollingUpdate', 'Recreate']] | None = wire("type", default=None)
    """`Recreate` needs Kubernetes 1.37."""


class StatusCause(Struct):
    """StatusCause in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statuscause-v1-meta"""

    field: Value[Text] | None = wire("field", default=None)
    message: Value[Text] | None = wire("message", default=None)
    reason: Value[Text] | None = wire("reason", default=None)


class StatusDetails(Struct):
    """StatusDetails in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statusdetails-v1-meta"""

    causes: Value[Sequence[StatusCause | Fields]] | None = wire("causes", default=None)
    group: Value[Text] | None = wire("group", default=None)
    kind: Value[Text] | None = wire("kind", default=None)
    name: Value[Text] | None = wire("name", default=None)
    retry_after_seconds: Value[int] | None = wire("retryAfterSeconds", default=None)
    uid: Value[Text] | None = wire("uid", default=None)


class StorageOsPersistentVolumeSource(Struct):
    """StorageOSPersistentVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageospersistentvolumesource-v1-core"""

    fs_type: Value[Text] | None = wire("fsType", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[ObjectReference | Fields] | None = wire("secretRef", default=None)
    volume_name: Value[Text] | None = wire("volumeName", default=None)
    volume_namespace: Value[Text] | None = wire("volumeNamespace", default=None)


class StorageOsVolumeSource(Struct):
    """StorageOSVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageosvolumesource-v1-core"""

    fs_type: Value[Text] | None = wire("fsType", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[LocalObjectReference | Fields] | None = wire("secretRef", default=None)
    volume_name: Value[Text] | None = wire("volumeName", default=None)
    volume_namespace: Value[Text] | None = wire("volumeNamespace", default=None)


class StorageVersionMigrationSpec(Struct):
    """StorageVersionMigrationSpec in storagemigration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversionmigrationspec-v1-storagemigration-k8s-io"""

    resource: Value[GroupResource | Fields] = wire("resource")


class Subject(Struct):
    """Subject in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#subject-v1-rbac-authorization-k8s-io"""

    kind: Value[Text] = wire("kind")
    name: Value[Text] = wire("name")
    api_group: Value[Text] | None = wire("apiGroup", default=None)
    namespace: Value[Text] | None = wire("namespace", default=None)


RbacSubject = Subject


class SuccessPolicyRule(Struct):
    """SuccessPolicyRule in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#successpolicyrule-v1-batch"""

    succeeded_count: Value[int] | None = wire("succeededCount", default=None)
    succeeded_indexes: Value[Text] | None = wire("succeededIndexes", default=None)


class Sysctl(Struct):
    """Sysctl in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#sysctl-v1-core"""

    name: Value[Text] = wire("name")
    value: Value[Text] | None = wire("value", default=None)


class Taint(Struct):
    """Taint in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#taint-v1-core"""

    effect: Value[Literal['NoExecute', 'NoSchedule', 'PreferNoSchedule']] = wire("effect")
    key: Value[Text] = wire("key")
    time_added: Value[Timestamp] | None = wire("timeAdded", default=None)
    value: Value[Text] | None = wire("value", default=None)


class TcpSocketAction(Struct):
    """TCPSocketAction in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tcpsocketaction-v1-core"""

    port: Value[IntOrText] = wire("port")
    host: Value[Text] | None = wire("host", default=None)


class TokenRequest(Struct):
    """TokenRequest in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenrequest-v1-storage-k8s-io"""

    audience: Value[Text] | None = wire("audience", default=None)
    expiration_seconds: Value[int] | None = wire("expirationSeconds", default=None)


class TokenRequestSpec(Struct):
    """TokenRequestSpec in authentication.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenrequestspec-v1-authentication-k8s-io"""

    attestations: Value[Mapping[str, Sequence[Text]]] | None = wire("attestations", default=None)
    """Since Kubernetes 1.37."""
    audiences: Value[Sequence[Text]] | None = wire("audiences", default=None)
    bound_object_ref: Value[BoundObjectReference | Fields] | None = wire("boundObjectRef", default=None)
    expiration_seconds: Value[int] | None = wire("expirationSeconds", default=None)


class TokenReviewSpec(Struct):
    """TokenReviewSpec in authentication.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenreviewspec-v1-authentication-k8s-io"""

    token: Value[Text] = wire("token")
    audiences: Value[Sequence[Text]] | None = wire("audiences", default=None)


class Toleration(Struct):
    """Toleration in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#toleration-v1-core"""

    effect: Value[Literal['NoExecute', 'NoSchedule', 'PreferNoSchedule']] | None = wire("effect", default=None)
    key: Value[Text] | None = wire("key", default=None)
    operator: Value[Literal['Equal', 'Exists', 'Gt', 'Lt']] | None = wire("operator", default=None)
    """`Gt` needs Kubernetes 1.35. `Lt` needs Kubernetes 1.35."""
    toleration_seconds: Value[int] | None = wire("tolerationSeconds", default=None)
    value: Value[Text] | None = wire("value", default=None)


class TopologyConstraintV1Alpha3(Struct):
    """TopologyConstraint in scheduling.k8s.io/v1alpha3: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#topologyconstraint-v1alpha3-scheduling-k8s-io"""

    key: Value[Text] = wire("key")


class TopologySelectorLabelRequirement(Struct):
    """TopologySelectorLabelRequirement in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#topologyselectorlabelrequirement-v1-core"""

    key: Value[Text] = wire("key")
    values: Value[Sequence[Text]] = wire("values")


class TopologySelectorTerm(Struct):
    """TopologySelectorTerm in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#topologyselectorterm-v1-core"""

    match_label_expressions: Value[Sequence[TopologySelectorLabelRequirement | Fields]] | None = wire("matchLabelExpressions", default=None)


class TypedLocalObjectReference(Struct):
    """TypedLocalObjectReference in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#typedlocalobjectreference-v1-core"""

    api_group: Value[Text] | None = wire("apiGroup", default=None)
    kind: Value[Text] | None = wire("kind", default=None)
    name: Value[Text] | None = wire("name", default=None)


class TypedObjectReference(Struct):
    """TypedObjectReference in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#typedobjectreference-v1-core"""

    kind: Value[Text] = wire("kind")
    name: Value[Text] = wire("name")
    api_group: Value[Text] | None = wire("apiGroup", default=None)
    namespace: Value[Text] | None = wire("namespace", default=None)


class UserSubject(Struct):
    """UserSubject in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#usersubject-v1-flowcontrol-apiserver-k8s-io"""

    name: Value[Text] = wire("name")


class Validation(Struct):
    """Validation in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validation-v1-admissionregistration-k8s-io"""

    expression: Value[Text] = wire("expression")
    message: Value[Text] | None = wire("message", default=None)
    message_expression: Value[Text] | None = wire("messageExpression", default=None)
    reason: Value[Text] | None = wire("reason", default=None)


class ValidationRule(Struct):
    """ValidationRule in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validationrule-v1-apiextensions-k8s-io"""

    rule: Value[Text] = wire("rule")
    field_path: Value[Text] | None = wire("fieldPath", default=None)
    message: Value[Text] | None = wire("message", default=None)
    message_expression: Value[Text] | None = wire("messageExpression", default=None)
    optional_old_self: Value[bool] | None = wire("optionalOldSelf", default=None)
    reason: Value[Literal['FieldValueDuplicate', 'FieldValueForbidden', 'FieldValueInvalid', 'FieldValueRequired']] | None = wire("reason", default=None)


class Variable(Struct):
    """Variable in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#variable-v1-admissionregistration-k8s-io"""

    expression: Value[Text] = wire("expression")
    name: Value[Text] = wire("name")


class VolumeDevice(Struct):
    """VolumeDevice in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumedevice-v1-core"""

    device_path: Value[Text] = wire("devicePath")
    name: Value[Text] = wire("name")


class VolumeMount(Struct):
    """VolumeMount in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumemount-v1-core"""

    mount_path: Value[Text] = wire("mountPath")
    name: Value[Text] = wire("name")
    bind_mount_options: Value[Sequence[Text]] | None = wire("bindMountOptions", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate VolumeBindMountOptions is on."""
    mount_propagation: Value[Literal['Bidirectional', 'HostToContainer', 'None']] | None = wire("mountPropagation", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    recursive_read_only: Value[Text] | None = wire("recursiveReadOnly", default=None)
    """Up to 1.30, the server may drop it unless the feature gate RecursiveReadOnlyMounts is on."""
    sub_path: Value[Text] | None = wire("subPath", default=None)
    sub_path_expr: Value[Text] | None = wire("subPathExpr", default=None)


class VolumeNodeResources(Struct):
    """VolumeNodeResources in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumenoderesources-v1-storage-k8s-io"""

    count: Value[int] | None = wire("count", default=None)


class VolumeResourceRequirements(Struct):
    """VolumeResourceRequirements in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeresourcerequirements-v1-core"""

    limits: Value[Mapping[str, Amount]] | None = wire("limits", default=None)
    requests: Value[Mapping[str, Amount]] | None = wire("requests", default=None)


class VsphereVirtualDiskVolumeSource(Struct):
    """VsphereVirtualDiskVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#vspherevirtualdiskvolumesource-v1-core"""

    volume_path: Value[Text] = wire("volumePath")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    storage_policy_id: Value[Text] | None = wire("storagePolicyID", default=None)
    storage_policy_name: Value[Text] | None = wire("storagePolicyName", default=None)


class WebhookClientConfig(Struct):
    """WebhookClientConfig in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#webhookclientconfig-v1-admissionregistration-k8s-io"""

    ca_bundle: Value[Binary] | None = wire("caBundle", default=None)
    service: Value[ServiceReference | Fields] | None = wire("service", default=None)
    url: Value[Text] | None = wire("url", default=None)


AdmissionregistrationWebhookClientConfig = WebhookClientConfig


class WebhookConversion(Struct):
    """WebhookConversion in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#webhookconversion-v1-apiextensions-k8s-io"""

    conversion_review_versions: Value[Sequence[Text]] = wire("conversionReviewVersions")
    client_config: Value[ApiextensionsWebhookClientConfig | Fields] | None = wire("clientConfig", default=None)


class WindowsSecurityContextOptions(Struct):
    """WindowsSecurityContextOptions in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#windowssecuritycontextoptions-v1-core"""

    gmsa_credential_spec: Value[Text] | None = wire("gmsaCredentialSpec", default=None)
    gmsa_credential_spec_name: Value[Text] | None = wire("gmsaCredentialSpecName", default=None)
    host_process: Value[bool] | None = wire("hostProcess", default=None)
    run_as_user_name: Value[Text] | None = wire("runAsUserName", default=None)


class WorkloadPodGroupDisruptionModeV1Alpha3(Struct):
    """WorkloadPodGroupDisruptionMode in scheduling.k8s.io/v1alpha3: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#workloadpodgroupdisruptionmode-v1alpha3-scheduling-k8s-io"""

    all: Value[AnyObject] | None = wire("all", default=None)
    single: Value[AnyObject] | None = wire("single", default=None)


class WorkloadPodGroupGangSchedulingPolicyV1Alpha3(Struct):
    """WorkloadPodGroupGangSchedulingPolicy in scheduling.k8s.io/v1alpha3: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#workloadpodgroupgangschedulingpolicy-v1alpha3-scheduling-k8s-io"""

    min_count: Value[int] | None = wire("minCount", default=None)


class WorkloadPodGroupResourceClaimV1Alpha3(Struct):
    """WorkloadPodGroupResourceClaim in scheduling.k8s.io/v1alpha3: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#workloadpodgroupresourceclaim-v1alpha3-scheduling-k8s-io"""

    name: Value[Text] = wire("name")
    resource_claim_name: Value[Text] | None = wire("resourceClaimName", default=None)
    resource_claim_template_name: Value[Text] | None = wire("resourceClaimTemplateName", default=None)


class WorkloadPodGroupSchedulingConstraintsV1Alpha3(Struct):
    """WorkloadPodGroupSchedulingConstraints in scheduling.k8s.io/v1alpha3: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#workloadpodgroupschedulingconstraints-v1alpha3-scheduling-k8s-io"""

    topology: Value[Sequence[TopologyConstraintV1Alpha3 | Fields]] | None = wire("topology", default=None)


class WorkloadPodGroupSchedulingPolicyV1Alpha3(Struct):
    """WorkloadPodGroupSchedulingPolicy in scheduling.k8s.io/v1alpha3: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#workloadpodgroupschedulingpolicy-v1alpha3-scheduling-k8s-io"""

    basic: Value[AnyObject] | None = wire("basic", default=None)
    gang: Value[WorkloadPodGroupGangSchedulingPolicyV1Alpha3 | Fields] | None = wire("gang", default=None)


class ApiServiceSpec(Struct):
    """APIServiceSpec in apiregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apiservicespec-v1-apiregistration-k8s-io"""

    group_priority_minimum: Value[int] = wire("groupPriorityMinimum")
    version_priority: Value[int] = wire("versionPriority")
    ca_bundle: Value[Binary] | None = wire("caBundle", default=None)
    group: Value[Text] | None = wire("group", default=None)
    insecure_skip_tls_verify: Value[bool] | None = wire("insecureSkipTLSVerify", default=None)
    service: Value[ApiregistrationServiceReference | Fields] | None = wire("service", default=None)
    version: Value[Text] | None = wire("version", default=None)


class CapacityRequestPolicy(Struct):
    """CapacityRequestPolicy in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#capacityrequestpolicy-v1-resource-k8s-io"""

    default: Value[Amount] | None = wire("default", default=None)
    valid_range: Value[CapacityRequestPolicyRange | Fields] | None = wire("validRange", default=None)
    valid_values: Value[Sequence[Amount]] | None = wire("validValues", default=None)


class CephFsPersistentVolumeSource(Struct):
    """CephFSPersistentVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cephfspersistentvolumesource-v1-core"""

    monitors: Value[Sequence[Text]] = wire("monitors")
    path: Value[Text] | None = wire("path", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_file: Value[Text] | None = wire("secretFile", default=None)
    secret_ref: Value[SecretReference | Fields] | None = wire("secretRef", default=None)
    user: Value[Text] | None = wire("user", default=None)


class CephFsVolumeSource(Struct):
    """CephFSVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cephfsvolumesource-v1-core"""

    monitors: Value[Sequence[Text]] = wire("monitors")
    path: Value[Text] | None = wire("path", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_file: Value[Text] | None = wire("secretFile", default=None)
    secret_ref: Value[LocalObjectReference | Fields] | None = wire("secretRef", default=None)
    user: Value[Text] | None = wire("user", default=None)


class CinderPersistentVolumeSource(Struct):
    """CinderPersistentVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cinderpersistentvolumesource-v1-core"""

    volume_id: Value[Text] = wire("volumeID")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[SecretReference | Fields] | None = wire("secretRef", default=None)


class CinderVolumeSource(Struct):
    """CinderVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cindervolumesource-v1-core"""

    volume_id: Value[Text] = wire("volumeID")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[LocalObjectReference | Fields] | None = wire("secretRef", default=None)


class ConfigMapProjection(Struct):
    """ConfigMapProjection in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmapprojection-v1-core"""

    items: Value[Sequence[KeyToPath | Fields]] | None = wire("items", default=None)
    name: Value[Text] | None = wire("name", default=None)
    optional: Value[bool] | None = wire("optional", default=None)


class ConfigMapVolumeSource(Struct):
    """ConfigMapVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmapvolumesource-v1-core"""

    default_mode: Value[int] | None = wire("defaultMode", default=None)
    """The server's default is `0o644`."""
    default_user: Value[int] | None = wire("defaultUser", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate AtomicWriteVolumeUserFields is on."""
    items: Value[Sequence[KeyToPath | Fields]] | None = wire("items", default=None)
    name: Value[Text] | None = wire("name", default=None)
    optional: Value[bool] | None = wire("optional", default=None)


class ContainerResourceMetricSourceV2(Struct):
    """ContainerResourceMetricSource in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerresourcemetricsource-v2-autoscaling"""

    container: Value[Text] = wire("container")
    name: Value[Text] = wire("name")
    target: Value[MetricTargetV2 | Fields] = wire("target")


class ContainerRestartRule(Struct):
    """ContainerRestartRule in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerrestartrule-v1-core"""

    action: Value[Text] = wire("action")
    exit_codes: Value[ContainerRestartRuleOnExitCodes | Fields] | None = wire("exitCodes", default=None)


class CsiDriverSpec(Struct):
    """CSIDriverSpec in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csidriverspec-v1-storage-k8s-io"""

    attach_required: Value[bool] | None = wire("attachRequired", default=None)
    """The server's default is `True`."""
    fs_group_policy: Value[Text] | None = wire("fsGroupPolicy", default=None)
    """The server's default is `'ReadWriteOnceWithFSType'`."""
    node_allocatable_update_period_seconds: Value[int] | None = wire("nodeAllocatableUpdatePeriodSeconds", default=None)
    """Since Kubernetes 1.33. Up to 1.34, the server may drop it unless the feature gate MutableCSINodeAllocatableCount is on."""
    pod_info_on_mount: Value[bool] | None = wire("podInfoOnMount", default=None)
    """The server's default is `False`."""
    prevent_pod_scheduling_if_missing: Value[bool] | None = wire("preventPodSchedulingIfMissing", default=None)
    """Since Kubernetes 1.36. Up to 1.36, the server may drop it unless the feature gate VolumeLimitScaling is on."""
    requires_republish: Value[bool] | None = wire("requiresRepublish", default=None)
    """The server's default is `False`."""
    se_linux_mount: Value[bool] | None = wire("seLinuxMount", default=None)
    """The server's default is `False`."""
    service_account_token_in_secrets: Value[bool] | None = wire("serviceAccountTokenInSecrets", default=None)
    """Since Kubernetes 1.35."""
    storage_capacity: Value[bool] | None = wire("storageCapacity", default=None)
    """The server's default is `False`."""
    token_requests: Value[Sequence[TokenRequest | Fields]] | None = wire("tokenRequests", default=None)
    volume_lifecycle_modes: Value[Sequence[Text]] | None = wire("volumeLifecycleModes", default=None)
    """The server's default is `['Persistent']`."""


class CsiNodeDriver(Struct):
    """CSINodeDriver in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csinodedriver-v1-storage-k8s-io"""

    name: Value[Text] = wire("name")
    node_id: Value[Text] = wire("nodeID")
    allocatable: Value[VolumeNodeResources | Fields] | None = wire("allocatable", default=None)
    topology_keys: Value[Sequence[Text]] | None = wire("topologyKeys", default=None)


class CsiNodeSpec(Struct):
    """CSINodeSpec in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csinodespec-v1-storage-k8s-io"""

    drivers: Value[Sequence[CsiNodeDriver | Fields]] | None = wire("drivers", default=None)


class CsiPersistentVolumeSource(Struct):
    """CSIPersistentVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csipersistentvolumesource-v1-core"""

    driver: Value[Text] = wire("driver")
    volume_handle: Value[Text] = wire("volumeHandle")
    controller_expand_secret_ref: Value[SecretReference | Fields] | None = wire("controllerExpandSecretRef", default=None)
    controller_publish_secret_ref: Value[SecretReference | Fields] | None = wire("controllerPublishSecretRef", default=None)
    fs_type: Value[Text] | None = wire("fsType", default=None)
    node_expand_secret_ref: Value[SecretReference | Fields] | None = wire("nodeExpandSecretRef", default=None)
    node_publish_secret_ref: Value[SecretReference | Fields] | None = wire("nodePublishSecretRef", default=None)
    node_stage_secret_ref: Value[SecretReference | Fields] | None = wire("nodeStageSecretRef", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    volume_attributes: Value[Mapping[str, Text]] | None = wire("volumeAttributes", default=None)


class CsiVolumeSource(Struct):
    """CSIVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csivolumesource-v1-core"""

    driver: Value[Text] = wire("driver")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    node_publish_secret_ref: Value[LocalObjectReference | Fields] | None = wire("nodePublishSecretRef", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    volume_attributes: Value[Mapping[str, Text]] | None = wire("volumeAttributes", default=None)


class CustomResourceConversion(Struct):
    """CustomResourceConversion in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourceconversion-v1-apiextensions-k8s-io"""

    strategy: Value[Text] = wire("strategy")
    webhook: Value[WebhookConversion | Fields] | None = wire("webhook", default=None)


class DaemonSetUpdateStrategy(Struct):
    """DaemonSetUpdateStrategy in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonsetupdatestrategy-v1-apps"""

    rolling_update: Value[RollingUpdateDaemonSet | Fields] | None = wire("rollingUpdate", default=None)
    type: Value[Literal['OnDelete', 'RollingUpdate']] | None = wire("type", default=None)
    """The server's default is `'RollingUpdate'`."""


class DeleteOptions(Struct):
    """DeleteOptions in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deleteoptions-v1-meta"""

    api_version: Value[Text] | None = wire("apiVersion", default=None)
    dry_run: Value[Sequence[Text]] | None = wire("dryRun", default=None)
    grace_period_seconds: Value[int] | None = wire("gracePeriodSeconds", default=None)
    ignore_store_read_error_with_cluster_breaking_potential: Value[bool] | None = wire("ignoreStoreReadErrorWithClusterBreakingPotential", default=None)
    """Since Kubernetes 1.32."""
    kind: Value[Text] | None = wire("kind", default=None)
    orphan_dependents: Value[bool] | None = wire("orphanDependents", default=None)
    preconditions: Value[Preconditions | Fields] | None = wire("preconditions", default=None)
    propagation_policy: Value[Text] | None = wire("propagationPolicy", default=None)


class DeploymentStrategy(Struct):
    """DeploymentStrategy in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentstrategy-v1-apps"""

    rolling_update: Value[RollingUpdateDeployment | Fields] | None = wire("rollingUpdate", default=None)
    type: Value[Literal['Recreate', 'RollingUpdate']] | None = wire("type", default=None)
    """The server's default is `'RollingUpdate'`."""


class DeviceCapacity(Struct):
    """DeviceCapacity in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicecapacity-v1-resource-k8s-io"""

    request_policy: Value[CapacityRequestPolicy | Fields] | None = wire("requestPolicy", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAConsumableCapacity is on."""
    value: Value[Amount] | None = wire("value", default=None)


class DeviceClaimConfiguration(Struct):
    """DeviceClaimConfiguration in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclaimconfiguration-v1-resource-k8s-io"""

    opaque: Value[OpaqueDeviceConfiguration | Fields] | None = wire("opaque", default=None)
    requests: Value[Sequence[Text]] | None = wire("requests", default=None)


class DeviceClassConfiguration(Struct):
    """DeviceClassConfiguration in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclassconfiguration-v1-resource-k8s-io"""

    opaque: Value[OpaqueDeviceConfiguration | Fields] | None = wire("opaque", default=None)


class DeviceClassSpec(Struct):
    """DeviceClassSpec in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclassspec-v1-resource-k8s-io"""

    config: Value[Sequence[DeviceClassConfiguration | Fields]] | None = wire("config", default=None)
    extended_resource_name: Value[Text] | None = wire("extendedResourceName", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAExtendedResource is on."""
    selectors: Value[Sequence[DeviceSelector | Fields]] | None = wire("selectors", default=None)


class DeviceSubRequest(Struct):
    """DeviceSubRequest in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicesubrequest-v1-resource-k8s-io"""

    device_class_name: Value[Text] = wire("deviceClassName")
    name: Value[Text] = wire("name")
    allocation_mode: Value[Literal['All', 'ExactCount']] | None = wire("allocationMode", default=None)
    """The server's default is `'ExactCount'`."""
    capacity: Value[CapacityRequirements | Fields] | None = wire("capacity", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAConsumableCapacity is on."""
    count: Value[int] | None = wire("count", default=None)
    derived_attributes: Value[Sequence[DeviceDerivedAttribute | Fields]] | None = wire("derivedAttributes", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate DRADerivedAttributes is on."""
    selectors: Value[Sequence[DeviceSelector | Fields]] | None = wire("selectors", default=None)
    tolerations: Value[Sequence[DeviceToleration | Fields]] | None = wire("tolerations", default=None)


class DeviceTaintRuleSpec(Struct):
    """DeviceTaintRuleSpec in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaintrulespec-v1-resource-k8s-io"""

    taint: Value[DeviceTaint | Fields] = wire("taint")
    device_selector: Value[DeviceTaintSelector | Fields] | None = wire("deviceSelector", default=None)


class DownwardApiVolumeFile(Struct):
    """DownwardAPIVolumeFile in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#downwardapivolumefile-v1-core"""

    path: Value[Text] = wire("path")
    field_ref: Value[ObjectFieldSelector | Fields] | None = wire("fieldRef", default=None)
    mode: Value[int] | None = wire("mode", default=None)
    resource_field_ref: Value[ResourceFieldSelector | Fields] | None = wire("resourceFieldRef", default=None)
    user: Value[int] | None = wire("user", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate AtomicWriteVolumeUserFields is on."""


class DownwardApiVolumeSource(Struct):
    """DownwardAPIVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#downwardapivolumesource-v1-core"""

    default_mode: Value[int] | None = wire("defaultMode", default=None)
    """The server's default is `0o644`."""
    default_user: Value[int] | None = wire("defaultUser", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate AtomicWriteVolumeUserFields is on."""
    items: Value[Sequence[DownwardApiVolumeFile | Fields]] | None = wire("items", default=None)


class EndpointAddress(Struct):
    """EndpointAddress in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointaddress-v1-core"""

    ip: Value[Text] = wire("ip")
    hostname: Value[Text] | None = wire("hostname", default=None)
    node_name: Value[Text] | None = wire("nodeName", default=None)
    target_ref: Value[ObjectReference | Fields] | None = wire("targetRef", default=None)


class EndpointHints(Struct):
    """EndpointHints in discovery.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointhints-v1-discovery-k8s-io"""

    for_nodes: Value[Sequence[ForNode | Fields]] | None = wire("forNodes", default=None)
    """Since Kubernetes 1.33. Up to 1.33, the server may drop it unless the feature gate PreferSameTrafficDistribution is on."""
    for_zones: Value[Sequence[ForZone | Fields]] | None = wire("forZones", default=None)


class EndpointSubset(Struct):
    """EndpointSubset in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointsubset-v1-core"""

    addresses: Value[Sequence[EndpointAddress | Fields]] | None = wire("addresses", default=None)
    not_ready_addresses: Value[Sequence[EndpointAddress | Fields]] | None = wire("notReadyAddresses", default=None)
    ports: Value[Sequence[EndpointPort | Fields]] | None = wire("ports", default=None)


class EnvFromSource(Struct):
    """EnvFromSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#envfromsource-v1-core"""

    config_map_ref: Value[ConfigMapEnvSource | Fields] | None = wire("configMapRef", default=None)
    prefix: Value[Text] | None = wire("prefix", default=None)
    secret_ref: Value[SecretEnvSource | Fields] | None = wire("secretRef", default=None)


class EnvVarSource(Struct):
    """EnvVarSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#envvarsource-v1-core"""

    config_map_key_ref: Value[ConfigMapKeySelector | Fields] | None = wire("configMapKeyRef", default=None)
    field_ref: Value[ObjectFieldSelector | Fields] | None = wire("fieldRef", default=None)
    file_key_ref: Value[FileKeySelector | Fields] | None = wire("fileKeyRef", default=None)
    """Since Kubernetes 1.34. Up to 1.34, the server may drop it unless the feature gate EnvFiles is on."""
    resource_field_ref: Value[ResourceFieldSelector | Fields] | None = wire("resourceFieldRef", default=None)
    secret_key_ref: Value[SecretKeySelector | Fields] | None = wire("secretKeyRef", default=None)


class FieldSelectorAttributes(Struct):
    """FieldSelectorAttributes in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#fieldselectorattributes-v1-authorization-k8s-io"""

    raw_selector: Value[Text] | None = wire("rawSelector", default=None)
    requirements: Value[Sequence[FieldSelectorRequirement | Fields]] | None = wire("requirements", default=None)


class FlexPersistentVolumeSource(Struct):
    """FlexPersistentVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flexpersistentvolumesource-v1-core"""

    driver: Value[Text] = wire("driver")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    options: Value[Mapping[str, Text]] | None = wire("options", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[SecretReference | Fields] | None = wire("secretRef", default=None)


class FlexVolumeSource(Struct):
    """FlexVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flexvolumesource-v1-core"""

    driver: Value[Text] = wire("driver")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    options: Value[Mapping[str, Text]] | None = wire("options", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[LocalObjectReference | Fields] | None = wire("secretRef", default=None)


class FlowcontrolSubject(Struct):
    """Subject in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#subject-v1-flowcontrol-apiserver-k8s-io"""

    kind: Value[Text] = wire("kind")
    group: Value[GroupSubject | Fields] | None = wire("group", default=None)
    service_account: Value[ServiceAccountSubject | Fields] | None = wire("serviceAccount", default=None)
    user: Value[UserSubject | Fields] | None = wire("user", default=None)


class HorizontalPodAutoscalerBehaviorV2(Struct):
    """HorizontalPodAutoscalerBehavior in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerbehavior-v2-autoscaling"""

    scale_down: Value[HpaScalingRulesV2 | Fields] | None = wire("scaleDown", default=None)
    scale_up: Value[HpaScalingRulesV2 | Fields] | None = wire("scaleUp", default=None)


class HttpGetAction(Struct):
    """HTTPGetAction in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpgetaction-v1-core"""

    port: Value[IntOrText] = wire("port")
    host: Value[Text] | None = wire("host", default=None)
    http_headers: Value[Sequence[HttpHeader | Fields]] | None = wire("httpHeaders", default=None)
    path: Value[Text] | None = wire("path", default=None)
    """The server's default is `'/'`."""
    protocol: Value[Literal['HTTP1', 'HTTP2']] | None = wire("protocol", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate H2CContainerProbe is on."""
    scheme: Value[Literal['HTTP', 'HTTPS']] | None = wire("scheme", default=None)
    """The server's default is `'HTTP'`."""


class IngressServiceBackend(Struct):
    """IngressServiceBackend in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressservicebackend-v1-networking-k8s-io"""

    name: Value[Text] = wire("name")
    port: Value[ServiceBackendPort | Fields] | None = wire("port", default=None)


class IpAddressSpec(Struct):
    """IPAddressSpec in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipaddressspec-v1-networking-k8s-io"""

    parent_ref: Value[ParentReference | Fields] = wire("parentRef")


class IscsiPersistentVolumeSource(Struct):
    """ISCSIPersistentVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#iscsipersistentvolumesource-v1-core"""

    iqn: Value[Text] = wire("iqn")
    target_portal: Value[Text] = wire("targetPortal")
    chap_auth_discovery: Value[bool] | None = wire("chapAuthDiscovery", default=None)
    chap_auth_session: Value[bool] | None = wire("chapAuthSession", default=None)
    fs_type: Value[Text] | None = wire("fsType", default=None)
    initiator_name: Value[Text] | None = wire("initiatorName", default=None)
    iscsi_interface: Value[Text] | None = wire("iscsiInterface", default=None)
    """The server's default is `'default'`."""
    lun: Value[int] | None = wire("lun", default=None)
    portals: Value[Sequence[Text]] | None = wire("portals", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[SecretReference | Fields] | None = wire("secretRef", default=None)


class IscsiVolumeSource(Struct):
    """ISCSIVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#iscsivolumesource-v1-core"""

    iqn: Value[Text] = wire("iqn")
    target_portal: Value[Text] = wire("targetPortal")
    chap_auth_discovery: Value[bool] | None = wire("chapAuthDiscovery", default=None)
    chap_auth_session: Value[bool] | None = wire("chapAuthSession", default=None)
    fs_type: Value[Text] | None = wire("fsType", default=None)
    initiator_name: Value[Text] | None = wire("initiatorName", default=None)
    iscsi_interface: Value[Text] | None = wire("iscsiInterface", default=None)
    """The server's default is `'default'`."""
    lun: Value[int] | None = wire("lun", default=None)
    portals: Value[Sequence[Text]] | None = wire("portals", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[LocalObjectReference | Fields] | None = wire("secretRef", default=None)


class JobSchedulingConfiguration(Struct):
    """JobSchedulingConfiguration in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jobschedulingconfiguration-v1-batch"""

    disruption_mode: Value[WorkloadPodGroupDisruptionModeV1Alpha3 | Fields] | None = wire("disruptionMode", default=None)
    resource_claims: Value[Sequence[WorkloadPodGroupResourceClaimV1Alpha3 | Fields]] | None = wire("resourceClaims", default=None)
    scheduling_constraints: Value[WorkloadPodGroupSchedulingConstraintsV1Alpha3 | Fields] | None = wire("schedulingConstraints", default=None)
    scheduling_policy: Value[WorkloadPodGroupSchedulingPolicyV1Alpha3 | Fields] | None = wire("schedulingPolicy", default=None)


class JsonSchemaProps(Struct):
    """JSONSchemaProps in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jsonschemaprops-v1-apiextensions-k8s-io"""

    ref: Value[Text] | None = wire("$ref", default=None)
    schema: Value[Text] | None = wire("$schema", default=None)
    additional_items: Any = wire("additionalItems", default=None)
    additional_properties: Any = wire("additionalProperties", default=None)
    all_of: Value[Sequence[JsonSchemaProps | Fields]] | None = wire("allOf", default=None)
    any_of: Value[Sequence[JsonSchemaProps | Fields]] | None = wire("anyOf", default=None)
    default: Any = wire("default", default=None)
    definitions: Value[Mapping[str, JsonSchemaProps | Fields]] | None = wire("definitions", default=None)
    dependencies: Value[Mapping[str, Any]] | None = wire("dependencies", default=None)
    description: Value[Text] | None = wire("description", default=None)
    enum: Value[Sequence[Any]] | None = wire("enum", default=None)
    example: Any = wire("example", default=None)
    exclusive_maximum: Value[bool] | None = wire("exclusiveMaximum", default=None)
    exclusive_minimum: Value[bool] | None = wire("exclusiveMinimum", default=None)
    external_docs: Value[ExternalDocumentation | Fields] | None = wire("externalDocs", default=None)
    format: Value[Text] | None = wire("format", default=None)
    id: Value[Text] | None = wire("id", default=None)
    items: Any = wire("items", default=None)
    max_items: Value[int] | None = wire("maxItems", default=None)
    max_length: Value[int] | None = wire("maxLength", default=None)
    max_properties: Value[int] | None = wire("maxProperties", default=None)
    maximum: Value[float] | None = wire("maximum", default=None)
    min_items: Value[int] | None = wire("minItems", default=None)
    min_length: Value[int] | None = wire("minLength", default=None)
    min_properties: Value[int] | None = wire("minProperties", default=None)
    minimum: Value[float] | None = wire("minimum", default=None)
    multiple_of: Value[float] | None = wire("multipleOf", default=None)
    not_: Value[JsonSchemaProps | Fields] | None = wire("not", default=None)
    nullable: Value[bool] | None = wire("nullable", default=None)
    one_of: Value[Sequence[JsonSchemaProps | Fields]] | None = wire("oneOf", default=None)
    pattern: Value[Text] | None = wire("pattern", default=None)
    pattern_properties: Value[Mapping[str, JsonSchemaProps | Fields]] | None = wire("patternProperties", default=None)
    properties: Value[Mapping[str, JsonSchemaProps | Fields]] | None = wire("properties", default=None)
    required: Value[Sequence[Text]] | None = wire("required", default=None)
    title: Value[Text] | None = wire("title", default=None)
    type: Value[Text] | None = wire("type", default=None)
    unique_items: Value[bool] | None = wire("uniqueItems", default=None)
    x_kubernetes_embedded_resource: Value[bool] | None = wire("x-kubernetes-embedded-resource", default=None)
    x_kubernetes_int_or_string: Value[bool] | None = wire("x-kubernetes-int-or-string", default=None)
    x_kubernetes_list_map_keys: Value[Sequence[Text]] | None = wire("x-kubernetes-list-map-keys", default=None)
    x_kubernetes_list_type: Value[Text] | None = wire("x-kubernetes-list-type", default=None)
    x_kubernetes_map_type: Value[Text] | None = wire("x-kubernetes-map-type", default=None)
    x_kubernetes_preserve_unknown_fields: Value[bool] | None = wire("x-kubernetes-preserve-unknown-fields", default=None)
    x_kubernetes_validations: Value[Sequence[ValidationRule | Fields]] | None = wire("x-kubernetes-validations", default=None)


class LabelSelector(Struct):
    """LabelSelector in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#labelselector-v1-meta"""

    match_expressions: Value[Sequence[LabelSelectorRequirement | Fields]] | None = wire("matchExpressions", default=None)
    match_labels: Value[Mapping[str, Text]] | None = wire("matchLabels", default=None)


class LabelSelectorAttributes(Struct):
    """LabelSelectorAttributes in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#labelselectorattributes-v1-authorization-k8s-io"""

    raw_selector: Value[Text] | None = wire("rawSelector", default=None)
    requirements: Value[Sequence[LabelSelectorRequirement | Fields]] | None = wire("requirements", default=None)


class LifecycleHandler(Struct):
    """LifecycleHandler in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#lifecyclehandler-v1-core"""

    exec: Value[ExecAction | Fields] | None = wire("exec", default=None)
    http_get: Value[HttpGetAction | Fields] | None = wire("httpGet", default=None)
    sleep: Value[SleepAction | Fields] | None = wire("sleep", default=None)
    tcp_socket: Value[TcpSocketAction | Fields] | None = wire("tcpSocket", default=None)


class LimitResponse(Struct):
    """LimitResponse in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitresponse-v1-flowcontrol-apiserver-k8s-io"""

    type: Value[Text] = wire("type")
    queuing: Value[QueuingConfiguration | Fields] | None = wire("queuing", default=None)


class LimitedPriorityLevelConfiguration(Struct):
    """LimitedPriorityLevelConfiguration in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitedprioritylevelconfiguration-v1-flowcontrol-apiserver-k8s-io"""

    borrowing_limit_percent: Value[int] | None = wire("borrowingLimitPercent", default=None)
    lendable_percent: Value[int] | None = wire("lendablePercent", default=None)
    """The server's default is `0`."""
    limit_response: Value[LimitResponse | Fields] | None = wire("limitResponse", default=None)
    nominal_concurrency_shares: Value[int] | None = wire("nominalConcurrencyShares", default=None)
    """The server's default is `30`."""


class ListMeta(Struct):
    """ListMeta in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#listmeta-v1-meta"""

    continue_: Value[Text] | None = wire("continue", default=None)
    remaining_item_count: Value[int] | None = wire("remainingItemCount", default=None)
    resource_version: Value[Text] | None = wire("resourceVersion", default=None)
    self_link: Value[Text] | None = wire("selfLink", default=None)
    shard_info: Value[ShardInfo | Fields] | None = wire("shardInfo", default=None)
    """Since Kubernetes 1.36."""


class MatchResources(Struct):
    """MatchResources in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#matchresources-v1-admissionregistration-k8s-io"""

    exclude_resource_rules: Value[Sequence[NamedRuleWithOperations | Fields]] | None = wire("excludeResourceRules", default=None)
    match_policy: Value[Literal['Equivalent', 'Exact']] | None = wire("matchPolicy", default=None)
    """The server's default is `'Equivalent'`."""
    namespace_selector: Value[LabelSelector | Fields] | None = wire("namespaceSelector", default=None)
    object_selector: Value[LabelSelector | Fields] | None = wire("objectSelector", default=None)
    resource_rules: Value[Sequence[NamedRuleWithOperations | Fields]] | None = wire("resourceRules", default=None)


class MetricIdentifierV2(Struct):
    """MetricIdentifier in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#metricidentifier-v2-autoscaling"""

    name: Value[Text] = wire("name")
    selector: Value[LabelSelector | Fields] | None = wire("selector", default=None)


class MutatingAdmissionPolicySpec(Struct):
    """MutatingAdmissionPolicySpec in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicyspec-v1-admissionregistration-k8s-io"""

    failure_policy: Value[Literal['Fail', 'Ignore']] | None = wire("failurePolicy", default=None)
    match_conditions: Value[Sequence[MatchCondition | Fields]] | None = wire("matchConditions", default=None)
    match_constraints: Value[MatchResources | Fields] | None = wire("matchConstraints", default=None)
    mutations: Value[Sequence[Mutation | Fields]] | None = wire("mutations", default=None)
    param_kind: Value[ParamKind | Fields] | None = wire("paramKind", default=None)
    reinvocation_policy: Value[Literal['IfNeeded', 'Never']] | None = wire("reinvocationPolicy", default=None)
    variables: Value[Sequence[Variable | Fields]] | None = wire("variables", default=None)


class MutatingWebhook(Struct):
    """MutatingWebhook in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingwebhook-v1-admissionregistration-k8s-io"""

    admission_review_versions: Value[Sequence[Text]] = wire("admissionReviewVersions")
    client_config: Value[WebhookClientConfig | Fields] = wire("clientConfig")
    name: Value[Text] = wire("name")
    side_effects: Value[Literal['None', 'NoneOnDryRun', 'Some', 'Unknown']] = wire("sideEffects")
    failure_policy: Value[Literal['Fail', 'Ignore']] | None = wire("failurePolicy", default=None)
    """The server's default is `'Fail'`."""
    match_conditions: Value[Sequence[MatchCondition | Fields]] | None = wire("matchConditions", default=None)
    match_policy: Value[Literal['Equivalent', 'Exact']] | None = wire("matchPolicy", default=None)
    """The server's default is `'Equivalent'`."""
    namespace_selector: Value[LabelSelector | Fields] | None = wire("namespaceSelector", default=None)
    object_selector: Value[LabelSelector | Fields] | None = wire("objectSelector", default=None)
    reinvocation_policy: Value[Literal['IfNeeded', 'Never']] | None = wire("reinvocationPolicy", default=None)
    """The server's default is `'Never'`."""
    rules: Value[Sequence[RuleWithOperations | Fields]] | None = wire("rules", default=None)
    timeout_seconds: Value[int] | None = wire("timeoutSeconds", default=None)
    """The server's default is `10`."""


class NetworkPolicyPeer(Struct):
    """NetworkPolicyPeer in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicypeer-v1-networking-k8s-io"""

    ip_block: Value[IpBlock | Fields] | None = wire("ipBlock", default=None)
    namespace_selector: Value[LabelSelector | Fields] | None = wire("namespaceSelector", default=None)
    pod_selector: Value[LabelSelector | Fields] | None = wire("podSelector", default=None)


class NodeSelector(Struct):
    """NodeSelector in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeselector-v1-core"""

    node_selector_terms: Value[Sequence[NodeSelectorTerm | Fields]] = wire("nodeSelectorTerms")


class NodeSpec(Struct):
    """NodeSpec in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodespec-v1-core"""

    config_source: Value[NodeConfigSource | Fields] | None = wire("configSource", default=None)
    external_id: Value[Text] | None = wire("externalID", default=None)
    pod_cidr: Value[Text] | None = wire("podCIDR", default=None)
    pod_cidrs: Value[Sequence[Text]] | None = wire("podCIDRs", default=None)
    pod_cid_rs: Value[Sequence[Text]] | None = wire("podCIDRs", default=None)
    """Another spelling of `pod_cidrs`."""
    pod_preemption_policy: Value[NodePodPreemptionPolicy | Fields] | None = wire("podPreemptionPolicy", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate InPlacePodVerticalScalingSchedulerPreemption is on."""
    provider_id: Value[Text] | None = wire("providerID", default=None)
    taints: Value[Sequence[Taint | Fields]] | None = wire("taints", default=None)
    unschedulable: Value[bool] | None = wire("unschedulable", default=None)


class ObjectMeta(Struct):
    """ObjectMeta in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#objectmeta-v1-meta"""

    annotations: Value[Mapping[str, Text]] | None = wire("annotations", default=None)
    creation_timestamp: Value[Timestamp] | None = wire("creationTimestamp", default=None)
    deletion_grace_period_seconds: Value[int] | None = wire("deletionGracePeriodSeconds", default=None)
    deletion_timestamp: Value[Timestamp] | None = wire("deletionTimestamp", default=None)
    finalizers: Value[Sequence[Text]] | None = wire("finalizers", default=None)
    generate_name: Value[Text] | None = wire("generateName", default=None)
    generation: Value[int] | None = wire("generation", default=None)
    labels: Value[Mapping[str, Text]] | None = wire("labels", default=None)
    managed_fields: Value[Sequence[ManagedFieldsEntry | Fields]] | None = wire("managedFields", default=None)
    name: Value[Text] | None = wire("name", default=None)
    namespace: Value[Text] | None = wire("namespace", default=None)
    owner_references: Value[Sequence[OwnerReference | Fields]] | None = wire("ownerReferences", default=None)
    resource_version: Value[Text] | None = wire("resourceVersion", default=None)
    self_link: Value[Text] | None = wire("selfLink", default=None)
    uid: Value[Text] | None = wire("uid", default=None)


class ObjectMetricSourceV2(Struct):
    """ObjectMetricSource in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#objectmetricsource-v2-autoscaling"""

    described_object: Value[CrossVersionObjectReferenceV2 | Fields] = wire("describedObject")
    metric: Value[MetricIdentifierV2 | Fields] = wire("metric")
    target: Value[MetricTargetV2 | Fields] = wire("target")


class ParamRef(Struct):
    """ParamRef in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#paramref-v1-admissionregistration-k8s-io"""

    name: Value[Text] | None = wire("name", default=None)
    namespace: Value[Text] | None = wire("namespace", default=None)
    parameter_not_found_action: Value[Text] | None = wire("parameterNotFoundAction", default=None)
    selector: Value[LabelSelector | Fields] | None = wire("selector", default=None)


class PersistentVolumeClaimSpec(Struct):
    """PersistentVolumeClaimSpec in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaimspec-v1-core"""

    access_modes: Value[Sequence[Literal['ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOnce', 'ReadWriteOncePod']]] | None = wire("accessModes", default=None)
    data_source: Value[TypedLocalObjectReference | Fields] | None = wire("dataSource", default=None)
    data_source_ref: Value[TypedObjectReference | Fields] | None = wire("dataSourceRef", default=None)
    """Up to 1.37, the server may drop it unless the feature gate CrossNamespaceVolumeDataSource is on."""
    resources: Value[VolumeResourceRequirements | Fields] | None = wire("resources", default=None)
    selector: Value[LabelSelector | Fields] | None = wire("selector", default=None)
    storage_class_name: Value[Text] | None = wire("storageClassName", default=None)
    volume_attributes_class_name: Value[Text] | None = wire("volumeAttributesClassName", default=None)
    """Up to 1.33, the server may drop it unless the feature gate VolumeAttributesClass is on."""
    volume_mode: Value[Literal['Block', 'Filesystem']] | None = wire("volumeMode", default=None)
    """The server's default is `'Filesystem'`."""
    volume_name: Value[Text] | None = wire("volumeName", default=None)


class PersistentVolumeClaimTemplate(Struct):
    """PersistentVolumeClaimTemplate in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaimtemplate-v1-core"""

    spec: Value[PersistentVolumeClaimSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | Fields] | None = wire("metadata", default=None)


class PodAffinityTerm(Struct):
    """PodAffinityTerm in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podaffinityterm-v1-core"""

    topology_key: Value[Text] = wire("topologyKey")
    label_selector: Value[LabelSelector | Fields] | None = wire("labelSelector", default=None)
    match_label_keys: Value[Sequence[Text]] | None = wire("matchLabelKeys", default=None)
    """Up to 1.30, the server may drop it unless the feature gate MatchLabelKeysInPodAffinity is on."""
    mismatch_label_keys: Value[Sequence[Text]] | None = wire("mismatchLabelKeys", default=None)
    """Up to 1.30, the server may drop it unless the feature gate MatchLabelKeysInPodAffinity is on."""
    namespace_selector: Value[LabelSelector | Fields] | None = wire("namespaceSelector", default=None)
    namespaces: Value[Sequence[Text]] | None = wire("namespaces", default=None)


class PodDisruptionBudgetSpec(Struct):
    """PodDisruptionBudgetSpec in policy/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddisruptionbudgetspec-v1-policy"""

    max_unavailable: Value[IntOrText] | None = wire("maxUnavailable", default=None)
    min_available: Value[IntOrText] | None = wire("minAvailable", default=None)
    selector: Value[LabelSelector | Fields] | None = wire("selector", default=None)
    unhealthy_pod_eviction_policy: Value[Literal['AlwaysAllow', 'IfHealthyBudget']] | None = wire("unhealthyPodEvictionPolicy", default=None)


class PodDnsConfig(Struct):
    """PodDNSConfig in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddnsconfig-v1-core"""

    nameservers: Value[Sequence[Text]] | None = wire("nameservers", default=None)
    options: Value[Sequence[PodDnsConfigOption | Fields]] | None = wire("options", default=None)
    searches: Value[Sequence[Text]] | None = wire("searches", default=None)


class PodFailurePolicy(Struct):
    """PodFailurePolicy in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podfailurepolicy-v1-batch"""

    rules: Value[Sequence[PodFailurePolicyRule | Fields]] | None = wire("rules", default=None)


class PodSecurityContext(Struct):
    """PodSecurityContext in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podsecuritycontext-v1-core"""

    app_armor_profile: Value[AppArmorProfile | Fields] | None = wire("appArmorProfile", default=None)
    fs_group: Value[int] | None = wire("fsGroup", default=None)
    fs_group_change_policy: Value[Literal['Always', 'OnRootMismatch']] | None = wire("fsGroupChangePolicy", default=None)
    run_as_group: Value[int] | None = wire("runAsGroup", default=None)
    run_as_non_root: Value[bool] | None = wire("runAsNonRoot", default=None)
    run_as_user: Value[int] | None = wire("runAsUser", default=None)
    se_linux_change_policy: Value[Text] | None = wire("seLinuxChangePolicy", default=None)
    """Since Kubernetes 1.32. Up to 1.32, the server may drop it unless the feature gate SELinuxChangePolicy is on."""
    se_linux_options: Value[SeLinuxOptions | Fields] | None = wire("seLinuxOptions", default=None)
    seccomp_profile: Value[SeccompProfile | Fields] | None = wire("seccompProfile", default=None)
    supplemental_groups: Value[Sequence[int]] | None = wire("supplementalGroups", default=None)
    supplemental_groups_policy: Value[Literal['Merge', 'Strict']] | None = wire("supplementalGroupsPolicy", default=None)
    """Since Kubernetes 1.31. Up to 1.32, the server may drop it unless the feature gate SupplementalGroupsPolicy is on."""
    sysctls: Value[Sequence[Sysctl | Fields]] | None = wire("sysctls", default=None)
    windows_options: Value[WindowsSecurityContextOptions | Fields] | None = wire("windowsOptions", default=None)


class PodsMetricSourceV2(Struct):
    """PodsMetricSource in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podsmetricsource-v2-autoscaling"""

    metric: Value[MetricIdentifierV2 | Fields] = wire("metric")
    target: Value[MetricTargetV2 | Fields] = wire("target")


class PolicyRulesWithSubjects(Struct):
    """PolicyRulesWithSubjects in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#policyruleswithsubjects-v1-flowcontrol-apiserver-k8s-io"""

    subjects: Value[Sequence[FlowcontrolSubject | Fields]] = wire("subjects")
    non_resource_rules: Value[Sequence[NonResourcePolicyRule | Fields]] | None = wire("nonResourceRules", default=None)
    resource_rules: Value[Sequence[ResourcePolicyRule | Fields]] | None = wire("resourceRules", default=None)


class PriorityLevelConfigurationSpec(Struct):
    """PriorityLevelConfigurationSpec in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#prioritylevelconfigurationspec-v1-flowcontrol-apiserver-k8s-io"""

    type: Value[Text] = wire("type")
    exempt: Value[ExemptPriorityLevelConfiguration | Fields] | None = wire("exempt", default=None)
    limited: Value[LimitedPriorityLevelConfiguration | Fields] | None = wire("limited", default=None)


class Probe(Struct):
    """Probe in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#probe-v1-core"""

    exec: Value[ExecAction | Fields] | None = wire("exec", default=None)
    failure_threshold: Value[int] | None = wire("failureThreshold", default=None)
    """The server's default is `3`."""
    grpc: Value[GrpcAction | Fields] | None = wire("grpc", default=None)
    http_get: Value[HttpGetAction | Fields] | None = wire("httpGet", default=None)
    initial_delay_seconds: Value[int] | None = wire("initialDelaySeconds", default=None)
    period_seconds: Value[int] | None = wire("periodSeconds", default=None)
    """The server's default is `10`."""
    success_threshold: Value[int] | None = wire("successThreshold", default=None)
    """The server's default is `1`."""
    tcp_socket: Value[TcpSocketAction | Fields] | None = wire("tcpSocket", default=None)
    termination_grace_period_seconds: Value[int] | None = wire("terminationGracePeriodSeconds", default=None)
    timeout_seconds: Value[int] | None = wire("timeoutSeconds", default=None)
    """The server's default is `1`."""


class RbdPersistentVolumeSource(Struct):
    """RBDPersistentVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rbdpersistentvolumesource-v1-core"""

    image: Value[Text] = wire("image")
    monitors: Value[Sequence[Text]] = wire("monitors")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    keyring: Value[Text] | None = wire("keyring", default=None)
    """The server's default is `'/etc/ceph/keyring'`."""
    pool: Value[Text] | None = wire("pool", default=None)
    """The server's default is `'rbd'`."""
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[SecretReference | Fields] | None = wire("secretRef", default=None)
    user: Value[Text] | None = wire("user", default=None)
    """The server's default is `'admin'`."""


class ResourceAttributes(Struct):
    """ResourceAttributes in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceattributes-v1-authorization-k8s-io"""

    field_selector: Value[FieldSelectorAttributes | Fields] | None = wire("fieldSelector", default=None)
    """Since Kubernetes 1.31."""
    group: Value[Text] | None = wire("group", default=None)
    label_selector: Value[LabelSelectorAttributes | Fields] | None = wire("labelSelector", default=None)
    """Since Kubernetes 1.31."""
    name: Value[Text] | None = wire("name", default=None)
    namespace: Value[Text] | None = wire("namespace", default=None)
    resource: Value[Text] | None = wire("resource", default=None)
    subresource: Value[Text] | None = wire("subresource", default=None)
    verb: Value[Text] | None = wire("verb", default=None)
    version: Value[Text] | None = wire("version", default=None)


class ScaleIoPersistentVolumeSource(Struct):
    """ScaleIOPersistentVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scaleiopersistentvolumesource-v1-core"""

    gateway: Value[Text] = wire("gateway")
    system: Value[Text] = wire("system")
    fs_type: Value[Text] | None = wire("fsType", default=None)
    """The server's default is `'xfs'`."""
    protection_domain: Value[Text] | None = wire("protectionDomain", default=None)
    read_only: Value[bool] | None = wire("readOnly", default=None)
    secret_ref: Value[SecretReference | Fields] | None = wire("secretRef", default=None)
    ssl_enabled: Value[bool] | None = wire("sslEnabled", default=None)
    storage_mode: Value[Text] | None = wire("storageMode", default=None)
    """The server's default is `'ThinProvisioned'`."""
    storage_pool: Value[Text] | None = wire("storagePool", default=None)
    volume_name: Value[Text] | None = wire("volumeName", default=None)


class Scheduling(Struct):
    """Scheduling in node.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scheduling-v1-node-k8s-io"""

    node_selector: Value[Mapping[str, Text]] | None = wire("nodeSelector", default=None)
    tolerations: Value[Sequence[Toleration | Fields]] | None = wire("tolerations", default=None)


class ScopeSelector(Struct):
    """ScopeSelector in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scopeselector-v1-core"""

    match_expressions: Value[Sequence[ScopedResourceSelectorRequirement | Fields]] | None = wire("matchExpressions", default=None)


class SecurityContext(Struct):
    """SecurityContext in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#securitycontext-v1-core"""

    allow_privilege_escalation: Value[bool] | None = wire("allowPrivilegeEscalation", default=None)
    app_armor_profile: Value[AppArmorProfile | Fields] | None = wire("appArmorProfile", default=None)
    capabilities: Value[Capabilities | Fields] | None = wire("capabilities", default=None)
    privileged: Value[bool] | None = wire("privileged", default=None)
    proc_mount: Value[Literal['Default', 'Unmasked']] | None = wire("procMount", default=None)
    """Up to 1.32, the server may drop it unless the feature gate ProcMountType is on."""
    read_only_root_filesystem: Value[bool] | None = wire("readOnlyRootFilesystem", default=None)
    run_as_group: Value[int] | None = wire("runAsGroup", default=None)
    run_as_non_root: Value[bool] | None = wire("runAsNonRoot", default=None)
    run_as_user: Value[int] | None = wire("runAsUser", default=None)
    se_linux_options: Value[SeLinuxOptions | Fields] | None = wire("seLinuxOptions", default=None)
    seccomp_profile: Value[SeccompProfile | Fields] | None = wire("seccompProfile", default=None)
    windows_options: Value[WindowsSecurityContextOptions | Fields] | None = wire("windowsOptions", default=None)


class SelfSubjectAccessReviewSpec(Struct):
    """SelfSubjectAccessReviewSpec in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectaccessreviewspec-v1-authorization-k8s-io"""

    non_resource_attributes: Value[NonResourceAttributes | Fields] | None = wire("nonResourceAttributes", default=None)
    resource_attributes: Value[ResourceAttributes | Fields] | None = wire("resourceAttributes", default=None)


class ServiceSpec(Struct):
    """ServiceSpec in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicespec-v1-core"""

    allocate_load_balancer_node_ports: Value[bool] | None = wire("allocateLoadBalancerNodePorts", default=None)
    cluster_ip: Value[Text] | None = wire("clusterIP", default=None)
    cluster_ips: Value[Sequence[Text]] | None = wire("clusterIPs", default=None)
    cluster_i_ps: Value[Sequence[Text]] | None = wire("clusterIPs", default=None)
    """Another spelling of `cluster_ips`."""
    external_ips: Value[Sequence[Text]] | None = wire("externalIPs", default=None)
    external_i_ps: Value[Sequence[Text]] | None = wire("externalIPs", default=None)
    """Another spelling of `external_ips`."""
    external_name: Value[Text] | None = wire("externalName", default=None)
    external_traffic_policy: Value[Literal['Cluster', 'Local']] | None = wire("externalTrafficPolicy", default=None)
    health_check_node_port: Value[int] | None = wire("healthCheckNodePort", default=None)
    internal_traffic_policy: Value[Literal['Cluster', 'Local']] | None = wire("internalTrafficPolicy", default=None)
    ip_families: Value[Sequence[Literal['', 'IPv4', 'IPv6']]] | None = wire("ipFamilies", default=None)
    ip_family_policy: Value[Literal['PreferDualStack', 'RequireDualStack', 'SingleStack']] | None = wire("ipFamilyPolicy", default=None)
    load_balancer_class: Value[Text] | None = wire("loadBalancerClass", default=None)
    load_balancer_ip: Value[Text] | None = wire("loadBalancerIP", default=None)
    load_balancer_source_ranges: Value[Sequence[Text]] | None = wire("loadBalancerSourceRanges", default=None)
    ports: Value[Sequence[ServicePort | Fields]] | None = wire("ports", default=None)
    publish_not_ready_addresses: Value[bool] | None = wire("publishNotReadyAddresses", default=None)
    selector: Value[Mapping[str, Text]] | None = wire("selector", default=None)
    session_affinity: Value[Literal['ClientIP', 'None']] | None = wire("sessionAffinity", default=None)
    """The server's default is `'None'`."""
    session_affinity_config: Value[SessionAffinityConfig | Fields] | None = wire("sessionAffinityConfig", default=None)
    traffic_distribution: Value[Text] | None = wire("trafficDistribution", default=None)
    """Up to 1.30, the server may drop it unless the feature gate ServiceTrafficDistribution is on."""
    type: Value[Literal['ClusterIP', 'ExternalName', 'LoadBalancer', 'NodePort']] | None = wire("type", default=None)
    """The server's default is `'ClusterIP'`."""


class SubjectAccessReviewSpec(Struct):
    """SubjectAccessReviewSpec in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#subjectaccessreviewspec-v1-authorization-k8s-io"""

    extra: Value[Mapping[str, Sequence[Text]]] | None = wire("extra", default=None)
    groups: Value[Sequence[Text]] | None = wire("groups", default=None)
    non_resource_attributes: Value[NonResourceAttributes | Fields] | None = wire("nonResourceAttributes", default=None)
    resource_attributes: Value[ResourceAttributes | Fields] | None = wire("resourceAttributes", default=None)
    uid: Value[Text] | None = wire("uid", default=None)
    user: Value[Text] | None = wire("user", default=None)


class SuccessPolicy(Struct):
    """SuccessPolicy in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#successpolicy-v1-batch"""

    rules: Value[Sequence[SuccessPolicyRule | Fields]] = wire("rules")


class TopologySpreadConstraint(Struct):
    """TopologySpreadConstraint in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#topologyspreadconstraint-v1-core"""

    max_skew: Value[int] = wire("maxSkew")
    topology_key: Value[Text] = wire("topologyKey")
    when_unsatisfiable: Value[Literal['DoNotSchedule', 'ScheduleAnyway']] = wire("whenUnsatisfiable")
    label_selector: Value[LabelSelector | Fields] | None = wire("labelSelector", default=None)
    match_label_keys: Value[Sequence[Text]] | None = wire("matchLabelKeys", default=None)
    min_domains: Value[int] | None = wire("minDomains", default=None)
    node_affinity_policy: Value[Literal['Honor', 'Ignore']] | None = wire("nodeAffinityPolicy", default=None)
    node_taints_policy: Value[Literal['Honor', 'Ignore']] | None = wire("nodeTaintsPolicy", default=None)


class ValidatingAdmissionPolicyBindingSpec(Struct):
    """ValidatingAdmissionPolicyBindingSpec in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicybindingspec-v1-admissionregistration-k8s-io"""

    policy_name: Value[Text] = wire("policyName")
    validation_actions: Value[Sequence[Literal['Audit', 'Deny', 'Warn']]] = wire("validationActions")
    match_resources: Value[MatchResources | Fields] | None = wire("matchResources", default=None)
    param_ref: Value[ParamRef | Fields] | None = wire("paramRef", default=None)


class ValidatingAdmissionPolicySpec(Struct):
    """ValidatingAdmissionPolicySpec in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicyspec-v1-admissionregistration-k8s-io"""

    audit_annotations: Value[Sequence[AuditAnnotation | Fields]] | None = wire("auditAnnotations", default=None)
    failure_policy: Value[Literal['Fail', 'Ignore']] | None = wire("failurePolicy", default=None)
    """The server's default is `'Fail'`."""
    match_conditions: Value[Sequence[MatchCondition | Fields]] | None = wire("matchConditions", default=None)
    match_constraints: Value[MatchResources | Fields] | None = wire("matchConstraints", default=None)
    param_kind: Value[ParamKind | Fields] | None = wire("paramKind", default=None)
    validations: Value[Sequence[Validation | Fields]] | None = wire("validations", default=None)
    variables: Value[Sequence[Variable | Fields]] | None = wire("variables", default=None)


class ValidatingWebhook(Struct):
    """ValidatingWebhook in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingwebhook-v1-admissionregistration-k8s-io"""

    admission_review_versions: Value[Sequence[Text]] = wire("admissionReviewVersions")
    client_config: Value[WebhookClientConfig | Fields] = wire("clientConfig")
    name: Value[Text] = wire("name")
    side_effects: Value[Literal['None', 'NoneOnDryRun', 'Some', 'Unknown']] = wire("sideEffects")
    failure_policy: Value[Literal['Fail', 'Ignore']] | None = wire("failurePolicy", default=None)
    """The server's default is `'Fail'`."""
    match_conditions: Value[Sequence[MatchCondition | Fields]] | None = wire("matchConditions", default=None)
    match_policy: Value[Literal['Equivalent', 'Exact']] | None = wire("matchPolicy", default=None)
    """The server's default is `'Equivalent'`."""
    namespace_selector: Value[LabelSelector | Fields] | None = wire("namespaceSelector", default=None)
    object_selector: Value[LabelSelector | Fields] | None = wire("objectSelector", default=None)
    rules: Value[Sequence[RuleWithOperations | Fields]] | None = wire("rules", default=None)
    timeout_seconds: Value[int] | None = wire("timeoutSeconds", default=None)
    """The server's default is `10`."""


class VolumeNodeAffinity(Struct):
    """VolumeNodeAffinity in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumenodeaffinity-v1-core"""

    required: Value[NodeSelector | Fields] | None = wire("required", default=None)


class WeightedPodAffinityTerm(Struct):
    """WeightedPodAffinityTerm in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#weightedpodaffinityterm-v1-core"""

    pod_affinity_term: Value[PodAffinityTerm | Fields] = wire("podAffinityTerm")
    weight: Value[int] = wire("weight")


class AggregationRule(Struct):
    """AggregationRule in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#aggregationrule-v1-rbac-authorization-k8s-io"""

    cluster_role_selectors: Value[Sequence[LabelSelector | Fields]] | None = wire("clusterRoleSelectors", default=None)


class ClusterTrustBundleProjection(Struct):
    """ClusterTrustBundleProjection in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clustertrustbundleprojection-v1-core"""

    path: Value[Text] = wire("path")
    label_selector: Value[LabelSelector | Fields] | None = wire("labelSelector", default=None)
    name: Value[Text] | None = wire("name", default=None)
    optional: Value[bool] | None = wire("optional", default=None)
    signer_name: Value[Text] | None = wire("signerName", default=None)
    user: Value[int] | None = wire("user", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate AtomicWriteVolumeUserFields is on."""


class CustomResourceValidation(Struct):
    """CustomResourceValidation in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcevalidation-v1-apiextensions-k8s-io"""

    open_apiv3_schema: Value[JsonSchemaProps | Fields] | None = wire("openAPIV3Schema", default=None)


class Device(Struct):
    """Device in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#device-v1-resource-k8s-io"""

    name: Value[Text] = wire("name")
    all_nodes: Value[bool] | None = wire("allNodes", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAPartitionableDevices is on."""
    allow_multiple_allocations: Value[bool] | None = wire("allowMultipleAllocations", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAConsumableCapacity is on."""
    attributes: Value[Mapping[str, DeviceAttribute | Fields]] | None = wire("attributes", default=None)
    binding_conditions: Value[Sequence[Text]] | None = wire("bindingConditions", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRADeviceBindingConditions is on."""
    binding_failure_conditions: Value[Sequence[Text]] | None = wire("bindingFailureConditions", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRADeviceBindingConditions is on."""
    binds_to_node: Value[bool] | None = wire("bindsToNode", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRADeviceBindingConditions is on."""
    capacity: Value[Mapping[str, DeviceCapacity | Fields]] | None = wire("capacity", default=None)
    consumes_counters: Value[Sequence[DeviceCounterConsumption | Fields]] | None = wire("consumesCounters", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAPartitionableDevices is on."""
    node_allocatable_resources: Value[Mapping[str, NodeAllocatableResource | Fields]] | None = wire("nodeAllocatableResources", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate DRANodeAllocatableResources is on."""
    node_name: Value[Text] | None = wire("nodeName", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAPartitionableDevices is on."""
    node_selector: Value[NodeSelector | Fields] | None = wire("nodeSelector", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAPartitionableDevices is on."""
    taints: Value[Sequence[DeviceTaint | Fields]] | None = wire("taints", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRADeviceTaints is on."""


class DeviceRequest(Struct):
    """DeviceRequest in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicerequest-v1-resource-k8s-io"""

    name: Value[Text] = wire("name")
    exactly: Value[ExactDeviceRequest | Fields] | None = wire("exactly", default=None)
    first_available: Value[Sequence[DeviceSubRequest | Fields]] | None = wire("firstAvailable", default=None)


class DownwardApiProjection(Struct):
    """DownwardAPIProjection in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#downwardapiprojection-v1-core"""

    items: Value[Sequence[DownwardApiVolumeFile | Fields]] | None = wire("items", default=None)


class Endpoint(Struct):
    """Endpoint in discovery.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpoint-v1-discovery-k8s-io"""

    addresses: Value[Sequence[Text]] = wire("addresses")
    conditions: Value[EndpointConditions | Fields] | None = wire("conditions", default=None)
    deprecated_topology: Value[Mapping[str, Text]] | None = wire("deprecatedTopology", default=None)
    hints: Value[EndpointHints | Fields] | None = wire("hints", default=None)
    hostname: Value[Text] | None = wire("hostname", default=None)
    node_name: Value[Text] | None = wire("nodeName", default=None)
    target_ref: Value[ObjectReference | Fields] | None = wire("targetRef", default=None)
    zone: Value[Text] | None = wire("zone", default=None)


class EnvVar(Struct):
    """EnvVar in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#envvar-v1-core"""

    name: Value[Text] = wire("name")
    value: Value[Text] | None = wire("value", default=None)
    value_from: Value[EnvVarSource | Fields] | None = wire("valueFrom", default=None)


class EphemeralVolumeSource(Struct):
    """EphemeralVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ephemeralvolumesource-v1-core"""

    volume_claim_template: Value[PersistentVolumeClaimTemplate | Fields] | None = wire("volumeClaimTemplate", default=None)


class ExternalMetricSourceV2(Struct):
    """ExternalMetricSource in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#externalmetricsource-v2-autoscaling"""

    metric: Value[MetricIdentifierV2 | Fields] = wire("metric")
    target: Value[MetricTargetV2 | Fields] = wire("target")


class FlowSchemaSpec(Struct):
    """FlowSchemaSpec in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flowschemaspec-v1-flowcontrol-apiserver-k8s-io"""

    priority_level_configuration: Value[PriorityLevelConfigurationReference | Fields] = wire("priorityLevelConfiguration")
    distinguisher_method: Value[FlowDistinguisherMethod | Fields] | None = wire("distinguisherMethod", default=None)
    matching_precedence: Value[int] | None = wire("matchingPrecedence", default=None)
    """The server's default is `1000`."""
    rules: Value[Sequence[PolicyRulesWithSubjects | Fields]] | None = wire("rules", default=None)


class IngressBackend(Struct):
    """IngressBackend in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressbackend-v1-networking-k8s-io"""

    resource: Value[TypedLocalObjectReference | Fields] | None = wire("resource", default=None)
    service: Value[IngressServiceBackend | Fields] | None = wire("service", default=None)


class KubeApiServiceProps(Struct):
    """APIService in apiregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apiservice-v1-apiregistration-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[ApiServiceSpec | Fields] | None = wire("spec", default=None)


class KubeApiService(Resource):
    """APIService in apiregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apiservice-v1-apiregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="apiregistration.k8s.io/v1", kind="APIService")
    _props = KubeApiServiceProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ApiServiceSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ApiServiceSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeBindingProps(Struct):
    """Binding in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#binding-v1-core"""

    target: Value[ObjectReference | Fields] = wire("target")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeBinding(Resource):
    """Binding in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#binding-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="Binding")
    _props = KubeBindingProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            target: Value[ObjectReference | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            target: Value[ObjectReference | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeCertificateSigningRequestProps(Struct):
    """CertificateSigningRequest in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#certificatesigningrequest-v1-certificates-k8s-io"""

    spec: Value[CertificateSigningRequestSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeCertificateSigningRequest(Resource):
    """CertificateSigningRequest in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#certificatesigningrequest-v1-certificates-k8s-io"""

    GVK = GroupVersionKind(api_version="certificates.k8s.io/v1", kind="CertificateSigningRequest")
    _props = KubeCertificateSigningRequestProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[CertificateSigningRequestSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[CertificateSigningRequestSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeClusterRoleBindingProps(Struct):
    """ClusterRoleBinding in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clusterrolebinding-v1-rbac-authorization-k8s-io"""

    role_ref: Value[RoleRef | Fields] = wire("roleRef")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    subjects: Value[Sequence[Subject | Fields]] | None = wire("subjects", default=None)


class KubeClusterRoleBinding(Resource):
    """ClusterRoleBinding in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clusterrolebinding-v1-rbac-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="rbac.authorization.k8s.io/v1", kind="ClusterRoleBinding")
    _props = KubeClusterRoleBindingProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            role_ref: Value[RoleRef | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            subjects: Value[Sequence[Subject | Fields]] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            role_ref: Value[RoleRef | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            subjects: Value[Sequence[Subject | Fields]] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeClusterRoleProps(Struct):
    """ClusterRole in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clusterrole-v1-rbac-authorization-k8s-io"""

    aggregation_rule: Value[AggregationRule | Fields] | None = wire("aggregationRule", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    rules: Value[Sequence[PolicyRule | Fields]] | None = wire("rules", default=None)


class KubeClusterRole(Resource):
    """ClusterRole in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clusterrole-v1-rbac-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="rbac.authorization.k8s.io/v1", kind="ClusterRole")
    _props = KubeClusterRoleProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            aggregation_rule: Value[AggregationRule | Fields] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            rules: Value[Sequence[PolicyRule | Fields]] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            aggregation_rule: Value[AggregationRule | Fields] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            rules: Value[Sequence[PolicyRule | Fields]] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeClusterTrustBundleProps(Struct):
    """ClusterTrustBundle in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clustertrustbundle-v1-certificates-k8s-io

    Since Kubernetes 1.37.
    """

    spec: Value[ClusterTrustBundleSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeClusterTrustBundle(Resource):
    """ClusterTrustBundle in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clustertrustbundle-v1-certificates-k8s-io

    Since Kubernetes 1.37.
    """

    GVK = GroupVersionKind(api_version="certificates.k8s.io/v1", kind="ClusterTrustBundle")
    _props = KubeClusterTrustBundleProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[ClusterTrustBundleSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[ClusterTrustBundleSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeComponentStatusProps(Struct):
    """ComponentStatus in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#componentstatus-v1-core"""

    conditions: Value[Sequence[ComponentCondition | Fields]] | None = wire("conditions", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeComponentStatus(Resource):
    """ComponentStatus in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#componentstatus-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="ComponentStatus")
    _props = KubeComponentStatusProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            conditions: Value[Sequence[ComponentCondition | Fields]] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            conditions: Value[Sequence[ComponentCondition | Fields]] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeConfigMapProps(Struct):
    """ConfigMap in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmap-v1-core"""

    binary_data: Value[Mapping[str, Binary]] | None = wire("binaryData", default=None)
    data: Value[Mapping[str, Text]] | None = wire("data", default=None)
    immutable: Value[bool] | None = wire("immutable", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeConfigMap(Resource):
    """ConfigMap in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmap-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="ConfigMap")
    _props = KubeConfigMapProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            binary_data: Value[Mapping[str, Binary]] | None = None,
            data: Value[Mapping[str, Text]] | None = None,
            immutable: Value[bool] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            binary_data: Value[Mapping[str, Binary]] | None = None,
            data: Value[Mapping[str, Text]] | None = None,
            immutable: Value[bool] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeControllerRevisionProps(Struct):
    """ControllerRevision in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#controllerrevision-v1-apps"""

    data: Value[AnyObject] | None = wire("data", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    revision: Value[int] | None = wire("revision", default=None)


class KubeControllerRevision(Resource):
    """ControllerRevision in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#controllerrevision-v1-apps"""

    GVK = GroupVersionKind(api_version="apps/v1", kind="ControllerRevision")
    _props = KubeControllerRevisionProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            data: Value[AnyObject] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            revision: Value[int] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            data: Value[AnyObject] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            revision: Value[int] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeCoreEventProps(Struct):
    """Event in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#event-v1-core"""

    action: Value[Text] | None = wire("action", default=None)
    count: Value[int] | None = wire("count", default=None)
    event_time: Value[Timestamp] | None = wire("eventTime", default=None)
    first_timestamp: Value[Timestamp] | None = wire("firstTimestamp", default=None)
    involved_object: Value[ObjectReference | Fields] | None = wire("involvedObject", default=None)
    last_timestamp: Value[Timestamp] | None = wire("lastTimestamp", default=None)
    message: Value[Text] | None = wire("message", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    reason: Value[Text] | None = wire("reason", default=None)
    related: Value[ObjectReference | Fields] | None = wire("related", default=None)
    reporting_component: Value[Text] | None = wire("reportingComponent", default=None)
    reporting_instance: Value[Text] | None = wire("reportingInstance", default=None)
    series: Value[CoreEventSeries | Fields] | None = wire("series", default=None)
    source: Value[EventSource | Fields] | None = wire("source", default=None)
    type: Value[Text] | None = wire("type", default=None)


class KubeCoreEvent(Resource):
    """Event in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#event-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="Event")
    _props = KubeCoreEventProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            action: Value[Text] | None = None,
            count: Value[int] | None = None,
            event_time: Value[Timestamp] | None = None,
            first_timestamp: Value[Timestamp] | None = None,
            involved_object: Value[ObjectReference | Fields] | None = None,
            last_timestamp: Value[Timestamp] | None = None,
            message: Value[Text] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            reason: Value[Text] | None = None,
            related: Value[ObjectReference | Fields] | None = None,
            reporting_component: Value[Text] | None = None,
            reporting_instance: Value[Text] | None = None,
            series: Value[CoreEventSeries | Fields] | None = None,
            source: Value[EventSource | Fields] | None = None,
            type: Value[Text] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            action: Value[Text] | None = None,
            count: Value[int] | None = None,
            event_time: Value[Timestamp] | None = None,
            first_timestamp: Value[Timestamp] | None = None,
            involved_object: Value[ObjectReference | Fields] | None = None,
            last_timestamp: Value[Timestamp] | None = None,
            message: Value[Text] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            reason: Value[Text] | None = None,
            related: Value[ObjectReference | Fields] | None = None,
            reporting_component: Value[Text] | None = None,
            reporting_instance: Value[Text] | None = None,
            series: Value[CoreEventSeries | Fields] | None = None,
            source: Value[EventSource | Fields] | None = None,
            type: Value[Text] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeCsiDriverProps(Struct):
    """CSIDriver in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csidriver-v1-storage-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[CsiDriverSpec | Fields] | None = wire("spec", default=None)


class KubeCsiDriver(Resource):
    """CSIDriver in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csidriver-v1-storage-k8s-io"""

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="CSIDriver")
    _props = KubeCsiDriverProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[CsiDriverSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[CsiDriverSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeCsiNodeProps(Struct):
    """CSINode in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csinode-v1-storage-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[CsiNodeSpec | Fields] | None = wire("spec", default=None)


class KubeCsiNode(Resource):
    """CSINode in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csinode-v1-storage-k8s-io"""

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="CSINode")
    _props = KubeCsiNodeProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[CsiNodeSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[CsiNodeSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeCsiStorageCapacityProps(Struct):
    """CSIStorageCapacity in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csistoragecapacity-v1-storage-k8s-io"""

    storage_class_name: Value[Text] = wire("storageClassName")
    capacity: Value[Amount] | None = wire("capacity", default=None)
    maximum_volume_size: Value[Amount] | None = wire("maximumVolumeSize", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    node_topology: Value[LabelSelector | Fields] | None = wire("nodeTopology", default=None)


class KubeCsiStorageCapacity(Resource):
    """CSIStorageCapacity in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csistoragecapacity-v1-storage-k8s-io"""

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="CSIStorageCapacity")
    _props = KubeCsiStorageCapacityProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            storage_class_name: Value[Text],
            capacity: Value[Amount] | None = None,
            maximum_volume_size: Value[Amount] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            node_topology: Value[LabelSelector | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            storage_class_name: Value[Text],
            capacity: Value[Amount] | None = None,
            maximum_volume_size: Value[Amount] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            node_topology: Value[LabelSelector | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeDeviceClassProps(Struct):
    """DeviceClass in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclass-v1-resource-k8s-io

    Since Kubernetes 1.34.
    """

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[DeviceClassSpec | Fields] | None = wire("spec", default=None)


class KubeDeviceClass(Resource):
    """DeviceClass in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclass-v1-resource-k8s-io

    Since Kubernetes 1.34.
    """

    GVK = GroupVersionKind(api_version="resource.k8s.io/v1", kind="DeviceClass")
    _props = KubeDeviceClassProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[DeviceClassSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[DeviceClassSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeDeviceTaintRuleProps(Struct):
    """DeviceTaintRule in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaintrule-v1-resource-k8s-io

    Since Kubernetes 1.37.
    """

    spec: Value[DeviceTaintRuleSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeDeviceTaintRule(Resource):
    """DeviceTaintRule in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaintrule-v1-resource-k8s-io

    Since Kubernetes 1.37.
    """

    GVK = GroupVersionKind(api_version="resource.k8s.io/v1", kind="DeviceTaintRule")
    _props = KubeDeviceTaintRuleProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[DeviceTaintRuleSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[DeviceTaintRuleSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeEndpointSliceProps(Struct):
    """EndpointSlice in discovery.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointslice-v1-discovery-k8s-io"""

    address_type: Value[Literal['FQDN', 'IPv4', 'IPv6']] = wire("addressType")
    endpoints: Value[Sequence[Endpoint | Fields]] | None = wire("endpoints", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    ports: Value[Sequence[DiscoveryEndpointPort | Fields]] | None = wire("ports", default=None)


class KubeEndpointSlice(Resource):
    """EndpointSlice in discovery.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointslice-v1-discovery-k8s-io"""

    GVK = GroupVersionKind(api_version="discovery.k8s.io/v1", kind="EndpointSlice")
    _props = KubeEndpointSliceProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            address_type: Value[Literal['FQDN', 'IPv4', 'IPv6']],
            endpoints: Value[Sequence[Endpoint | Fields]] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            ports: Value[Sequence[DiscoveryEndpointPort | Fields]] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            address_type: Value[Literal['FQDN', 'IPv4', 'IPv6']],
            endpoints: Value[Sequence[Endpoint | Fields]] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            ports: Value[Sequence[DiscoveryEndpointPort | Fields]] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeEndpointsProps(Struct):
    """Endpoints in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpoints-v1-core"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    subsets: Value[Sequence[EndpointSubset | Fields]] | None = wire("subsets", default=None)


class KubeEndpoints(Resource):
    """Endpoints in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpoints-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="Endpoints")
    _props = KubeEndpointsProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            subsets: Value[Sequence[EndpointSubset | Fields]] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            subsets: Value[Sequence[EndpointSubset | Fields]] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeEventProps(Struct):
    """Event in events.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#event-v1-events-k8s-io"""

    event_time: Value[Timestamp] = wire("eventTime")
    action: Value[Text] | None = wire("action", default=None)
    deprecated_count: Value[int] | None = wire("deprecatedCount", default=None)
    deprecated_first_timestamp: Value[Timestamp] | None = wire("deprecatedFirstTimestamp", default=None)
    deprecated_last_timestamp: Value[Timestamp] | None = wire("deprecatedLastTimestamp", default=None)
    deprecated_source: Value[EventSource | Fields] | None = wire("deprecatedSource", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    note: Value[Text] | None = wire("note", default=None)
    reason: Value[Text] | None = wire("reason", default=None)
    regarding: Value[ObjectReference | Fields] | None = wire("regarding", default=None)
    related: Value[ObjectReference | Fields] | None = wire("related", default=None)
    reporting_controller: Value[Text] | None = wire("reportingController", default=None)
    reporting_instance: Value[Text] | None = wire("reportingInstance", default=None)
    series: Value[EventSeries | Fields] | None = wire("series", default=None)
    type: Value[Text] | None = wire("type", default=None)


KubeEventsEventProps = KubeEventProps


class KubeEvent(Resource):
    """Event in events.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#event-v1-events-k8s-io"""

    GVK = GroupVersionKind(api_version="events.k8s.io/v1", kind="Event")
    _props = KubeEventProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            event_time: Value[Timestamp],
            action: Value[Text] | None = None,
            deprecated_count: Value[int] | None = None,
            deprecated_first_timestamp: Value[Timestamp] | None = None,
            deprecated_last_timestamp: Value[Timestamp] | None = None,
            deprecated_source: Value[EventSource | Fields] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            note: Value[Text] | None = None,
            reason: Value[Text] | None = None,
            regarding: Value[ObjectReference | Fields] | None = None,
            related: Value[ObjectReference | Fields] | None = None,
            reporting_controller: Value[Text] | None = None,
            reporting_instance: Value[Text] | None = None,
            series: Value[EventSeries | Fields] | None = None,
            type: Value[Text] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            event_time: Value[Timestamp],
            action: Value[Text] | None = None,
            deprecated_count: Value[int] | None = None,
            deprecated_first_timestamp: Value[Timestamp] | None = None,
            deprecated_last_timestamp: Value[Timestamp] | None = None,
            deprecated_source: Value[EventSource | Fields] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            note: Value[Text] | None = None,
            reason: Value[Text] | None = None,
            regarding: Value[ObjectReference | Fields] | None = None,
            related: Value[ObjectReference | Fields] | None = None,
            reporting_controller: Value[Text] | None = None,
            reporting_instance: Value[Text] | None = None,
            series: Value[EventSeries | Fields] | None = None,
            type: Value[Text] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeEvictionProps(Struct):
    """Eviction in policy/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eviction-v1-policy"""

    delete_options: Value[DeleteOptions | Fields] | None = wire("deleteOptions", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeEviction(Resource):
    """Eviction in policy/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eviction-v1-policy"""

    GVK = GroupVersionKind(api_version="policy/v1", kind="Eviction")
    _props = KubeEvictionProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            delete_options: Value[DeleteOptions | Fields] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            delete_options: Value[DeleteOptions | Fields] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeFlowSchemaProps(Struct):
    """FlowSchema in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flowschema-v1-flowcontrol-apiserver-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[FlowSchemaSpec | Fields] | None = wire("spec", default=None)


class KubeFlowSchema(Resource):
    """FlowSchema in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flowschema-v1-flowcontrol-apiserver-k8s-io"""

    GVK = GroupVersionKind(api_version="flowcontrol.apiserver.k8s.io/v1", kind="FlowSchema")
    _props = KubeFlowSchemaProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[FlowSchemaSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[FlowSchemaSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeHorizontalPodAutoscalerProps(Struct):
    """HorizontalPodAutoscaler in autoscaling/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscaler-v1-autoscaling"""

    spec: Value[HorizontalPodAutoscalerSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeHorizontalPodAutoscaler(Resource):
    """HorizontalPodAutoscaler in autoscaling/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscaler-v1-autoscaling"""

    GVK = GroupVersionKind(api_version="autoscaling/v1", kind="HorizontalPodAutoscaler")
    _props = KubeHorizontalPodAutoscalerProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[HorizontalPodAutoscalerSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[HorizontalPodAutoscalerSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeIngressClassProps(Struct):
    """IngressClass in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclass-v1-networking-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[IngressClassSpec | Fields] | None = wire("spec", default=None)


class KubeIngressClass(Resource):
    """IngressClass in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclass-v1-networking-k8s-io"""

    GVK = GroupVersionKind(api_version="networking.k8s.io/v1", kind="IngressClass")
    _props = KubeIngressClassProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[IngressClassSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[IngressClassSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeIpAddressProps(Struct):
    """IPAddress in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipaddress-v1-networking-k8s-io

    Since Kubernetes 1.33.
    """

    spec: Value[IpAddressSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeIpAddress(Resource):
    """IPAddress in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipaddress-v1-networking-k8s-io

    Since Kubernetes 1.33.
    """

    GVK = GroupVersionKind(api_version="networking.k8s.io/v1", kind="IPAddress")
    _props = KubeIpAddressProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[IpAddressSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[IpAddressSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeLeaseProps(Struct):
    """Lease in coordination.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#lease-v1-coordination-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[LeaseSpec | Fields] | None = wire("spec", default=None)


class KubeLease(Resource):
    """Lease in coordination.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#lease-v1-coordination-k8s-io"""

    GVK = GroupVersionKind(api_version="coordination.k8s.io/v1", kind="Lease")
    _props = KubeLeaseProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[LeaseSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[LeaseSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeLimitRangeProps(Struct):
    """LimitRange in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitrange-v1-core"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[LimitRangeSpec | Fields] | None = wire("spec", default=None)


class KubeLimitRange(Resource):
    """LimitRange in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitrange-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="LimitRange")
    _props = KubeLimitRangeProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[LimitRangeSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[LimitRangeSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeLocalSubjectAccessReviewProps(Struct):
    """LocalSubjectAccessReview in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#localsubjectaccessreview-v1-authorization-k8s-io"""

    spec: Value[SubjectAccessReviewSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeLocalSubjectAccessReview(Resource):
    """LocalSubjectAccessReview in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#localsubjectaccessreview-v1-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="authorization.k8s.io/v1", kind="LocalSubjectAccessReview")
    _props = KubeLocalSubjectAccessReviewProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[SubjectAccessReviewSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[SubjectAccessReviewSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeMutatingAdmissionPolicyProps(Struct):
    """MutatingAdmissionPolicy in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicy-v1-admissionregistration-k8s-io

    Since Kubernetes 1.36.
    """

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[MutatingAdmissionPolicySpec | Fields] | None = wire("spec", default=None)


class KubeMutatingAdmissionPolicy(Resource):
    """MutatingAdmissionPolicy in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicy-v1-admissionregistration-k8s-io

    Since Kubernetes 1.36.
    """

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="MutatingAdmissionPolicy")
    _props = KubeMutatingAdmissionPolicyProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[MutatingAdmissionPolicySpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[MutatingAdmissionPolicySpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeMutatingWebhookConfigurationProps(Struct):
    """MutatingWebhookConfiguration in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingwebhookconfiguration-v1-admissionregistration-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    webhooks: Value[Sequence[MutatingWebhook | Fields]] | None = wire("webhooks", default=None)


class KubeMutatingWebhookConfiguration(Resource):
    """MutatingWebhookConfiguration in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingwebhookconfiguration-v1-admissionregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="MutatingWebhookConfiguration")
    _props = KubeMutatingWebhookConfigurationProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            webhooks: Value[Sequence[MutatingWebhook | Fields]] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            webhooks: Value[Sequence[MutatingWebhook | Fields]] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeNamespaceProps(Struct):
    """Namespace in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#namespace-v1-core"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[NamespaceSpec | Fields] | None = wire("spec", default=None)


class KubeNamespace(Resource):
    """Namespace in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#namespace-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="Namespace")
    _props = KubeNamespaceProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[NamespaceSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[NamespaceSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeNodeProps(Struct):
    """Node in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#node-v1-core"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[NodeSpec | Fields] | None = wire("spec", default=None)


class KubeNode(Resource):
    """Node in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#node-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="Node")
    _props = KubeNodeProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[NodeSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[NodeSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePersistentVolumeClaimProps(Struct):
    """PersistentVolumeClaim in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaim-v1-core"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[PersistentVolumeClaimSpec | Fields] | None = wire("spec", default=None)


class KubePersistentVolumeClaim(Resource):
    """PersistentVolumeClaim in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaim-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="PersistentVolumeClaim")
    _props = KubePersistentVolumeClaimProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[PersistentVolumeClaimSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[PersistentVolumeClaimSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePodCertificateRequestProps(Struct):
    """PodCertificateRequest in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podcertificaterequest-v1-certificates-k8s-io

    Since Kubernetes 1.37.
    """

    spec: Value[PodCertificateRequestSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubePodCertificateRequest(Resource):
    """PodCertificateRequest in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podcertificaterequest-v1-certificates-k8s-io

    Since Kubernetes 1.37.
    """

    GVK = GroupVersionKind(api_version="certificates.k8s.io/v1", kind="PodCertificateRequest")
    _props = KubePodCertificateRequestProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[PodCertificateRequestSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[PodCertificateRequestSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePodDisruptionBudgetProps(Struct):
    """PodDisruptionBudget in policy/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddisruptionbudget-v1-policy"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[PodDisruptionBudgetSpec | Fields] | None = wire("spec", default=None)


class KubePodDisruptionBudget(Resource):
    """PodDisruptionBudget in policy/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddisruptionbudget-v1-policy"""

    GVK = GroupVersionKind(api_version="policy/v1", kind="PodDisruptionBudget")
    _props = KubePodDisruptionBudgetProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[PodDisruptionBudgetSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[PodDisruptionBudgetSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePriorityClassProps(Struct):
    """PriorityClass in scheduling.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#priorityclass-v1-scheduling-k8s-io"""

    description: Value[Text] | None = wire("description", default=None)
    global_default: Value[bool] | None = wire("globalDefault", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    preemption_policy: Value[Literal['Never', 'PreemptLowerPriority']] | None = wire("preemptionPolicy", default=None)
    """The server's default is `'PreemptLowerPriority'`."""
    value: Value[int] | None = wire("value", default=None)


class KubePriorityClass(Resource):
    """PriorityClass in scheduling.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#priorityclass-v1-scheduling-k8s-io"""

    GVK = GroupVersionKind(api_version="scheduling.k8s.io/v1", kind="PriorityClass")
    _props = KubePriorityClassProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            description: Value[Text] | None = None,
            global_default: Value[bool] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            preemption_policy: Value[Literal['Never', 'PreemptLowerPriority']] | None = None,
            value: Value[int] | None = None,
        ) -> None:
            """PriorityClass in scheduling.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#priorityclass-v1-scheduling-k8s-io

            Args:
                preemption_policy: The server's default is `'PreemptLowerPriority'`.
            """

        @classmethod
        def manifest(
            cls,
            *,
            description: Value[Text] | None = None,
            global_default: Value[bool] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            preemption_policy: Value[Literal['Never', 'PreemptLowerPriority']] | None = None,
            value: Value[int] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePriorityLevelConfigurationProps(Struct):
    """PriorityLevelConfiguration in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#prioritylevelconfiguration-v1-flowcontrol-apiserver-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[PriorityLevelConfigurationSpec | Fields] | None = wire("spec", default=None)


class KubePriorityLevelConfiguration(Resource):
    """PriorityLevelConfiguration in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#prioritylevelconfiguration-v1-flowcontrol-apiserver-k8s-io"""

    GVK = GroupVersionKind(api_version="flowcontrol.apiserver.k8s.io/v1", kind="PriorityLevelConfiguration")
    _props = KubePriorityLevelConfigurationProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[PriorityLevelConfigurationSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[PriorityLevelConfigurationSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeRoleBindingProps(Struct):
    """RoleBinding in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rolebinding-v1-rbac-authorization-k8s-io"""

    role_ref: Value[RoleRef | Fields] = wire("roleRef")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    subjects: Value[Sequence[Subject | Fields]] | None = wire("subjects", default=None)


class KubeRoleBinding(Resource):
    """RoleBinding in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rolebinding-v1-rbac-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="rbac.authorization.k8s.io/v1", kind="RoleBinding")
    _props = KubeRoleBindingProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            role_ref: Value[RoleRef | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            subjects: Value[Sequence[Subject | Fields]] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            role_ref: Value[RoleRef | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            subjects: Value[Sequence[Subject | Fields]] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeRoleProps(Struct):
    """Role in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#role-v1-rbac-authorization-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    rules: Value[Sequence[PolicyRule | Fields]] | None = wire("rules", default=None)


class KubeRole(Resource):
    """Role in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#role-v1-rbac-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="rbac.authorization.k8s.io/v1", kind="Role")
    _props = KubeRoleProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            rules: Value[Sequence[PolicyRule | Fields]] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            rules: Value[Sequence[PolicyRule | Fields]] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeRuntimeClassProps(Struct):
    """RuntimeClass in node.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#runtimeclass-v1-node-k8s-io"""

    handler: Value[Text] = wire("handler")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    overhead: Value[Overhead | Fields] | None = wire("overhead", default=None)
    scheduling: Value[Scheduling | Fields] | None = wire("scheduling", default=None)


class KubeRuntimeClass(Resource):
    """RuntimeClass in node.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#runtimeclass-v1-node-k8s-io"""

    GVK = GroupVersionKind(api_version="node.k8s.io/v1", kind="RuntimeClass")
    _props = KubeRuntimeClassProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            handler: Value[Text],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            overhead: Value[Overhead | Fields] | None = None,
            scheduling: Value[Scheduling | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            handler: Value[Text],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            overhead: Value[Overhead | Fields] | None = None,
            scheduling: Value[Scheduling | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeScaleProps(Struct):
    """Scale in autoscaling/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scale-v1-autoscaling"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[ScaleSpec | Fields] | None = wire("spec", default=None)


class KubeScale(Resource):
    """Scale in autoscaling/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scale-v1-autoscaling"""

    GVK = GroupVersionKind(api_version="autoscaling/v1", kind="Scale")
    _props = KubeScaleProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ScaleSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ScaleSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeSecretProps(Struct):
    """Secret in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secret-v1-core"""

    data: Value[Mapping[str, Binary]] | None = wire("data", default=None)
    immutable: Value[bool] | None = wire("immutable", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    string_data: Value[Mapping[str, Text]] | None = wire("stringData", default=None)
    type: Value[Text] | None = wire("type", default=None)
    """The server's default is `'Opaque'`."""


class KubeSecret(Resource):
    """Secret in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secret-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="Secret")
    _props = KubeSecretProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            data: Value[Mapping[str, Binary]] | None = None,
            immutable: Value[bool] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            string_data: Value[Mapping[str, Text]] | None = None,
            type: Value[Text] | None = None,
        ) -> None:
            """Secret in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secret-v1-core

            Args:
                type: The server's default is `'Opaque'`.
            """

        @classmethod
        def manifest(
            cls,
            *,
            data: Value[Mapping[str, Binary]] | None = None,
            immutable: Value[bool] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            string_data: Value[Mapping[str, Text]] | None = None,
            type: Value[Text] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeSelfSubjectAccessReviewProps(Struct):
    """SelfSubjectAccessReview in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectaccessreview-v1-authorization-k8s-io"""

    spec: Value[SelfSubjectAccessReviewSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeSelfSubjectAccessReview(Resource):
    """SelfSubjectAccessReview in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectaccessreview-v1-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="authorization.k8s.io/v1", kind="SelfSubjectAccessReview")
    _props = KubeSelfSubjectAccessReviewProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[SelfSubjectAccessReviewSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[SelfSubjectAccessReviewSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeSelfSubjectReviewProps(Struct):
    """SelfSubjectReview in authentication.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectreview-v1-authentication-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeSelfSubjectReview(Resource):
    """SelfSubjectReview in authentication.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectreview-v1-authentication-k8s-io"""

    GVK = GroupVersionKind(api_version="authentication.k8s.io/v1", kind="SelfSubjectReview")
    _props = KubeSelfSubjectReviewProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeSelfSubjectRulesReviewProps(Struct):
    """SelfSubjectRulesReview in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectrulesreview-v1-authorization-k8s-io"""

    spec: Value[SelfSubjectRulesReviewSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeSelfSubjectRulesReview(Resource):
    """SelfSubjectRulesReview in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selfsubjectrulesreview-v1-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="authorization.k8s.io/v1", kind="SelfSubjectRulesReview")
    _props = KubeSelfSubjectRulesReviewProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[SelfSubjectRulesReviewSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[SelfSubjectRulesReviewSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeServiceAccountProps(Struct):
    """ServiceAccount in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceaccount-v1-core"""

    automount_service_account_token: Value[bool] | None = wire("automountServiceAccountToken", default=None)
    image_pull_secrets: Value[Sequence[LocalObjectReference | Fields]] | None = wire("imagePullSecrets", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    secrets: Value[Sequence[ObjectReference | Fields]] | None = wire("secrets", default=None)


class KubeServiceAccount(Resource):
    """ServiceAccount in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceaccount-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="ServiceAccount")
    _props = KubeServiceAccountProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            automount_service_account_token: Value[bool] | None = None,
            image_pull_secrets: Value[Sequence[LocalObjectReference | Fields]] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            secrets: Value[Sequence[ObjectReference | Fields]] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            automount_service_account_token: Value[bool] | None = None,
            image_pull_secrets: Value[Sequence[LocalObjectReference | Fields]] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            secrets: Value[Sequence[ObjectReference | Fields]] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeServiceCidrProps(Struct):
    """ServiceCIDR in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicecidr-v1-networking-k8s-io

    Since Kubernetes 1.33.
    """

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[ServiceCidrSpec | Fields] | None = wire("spec", default=None)


class KubeServiceCidr(Resource):
    """ServiceCIDR in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicecidr-v1-networking-k8s-io

    Since Kubernetes 1.33.
    """

    GVK = GroupVersionKind(api_version="networking.k8s.io/v1", kind="ServiceCIDR")
    _props = KubeServiceCidrProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ServiceCidrSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ServiceCidrSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeServiceProps(Struct):
    """Service in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#service-v1-core"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[ServiceSpec | Fields] | None = wire("spec", default=None)


class KubeService(Resource):
    """Service in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#service-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="Service")
    _props = KubeServiceProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ServiceSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ServiceSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeStatusProps(Struct):
    """Status in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#status-v1-meta"""

    code: Value[int] | None = wire("code", default=None)
    details: Value[StatusDetails | Fields] | None = wire("details", default=None)
    message: Value[Text] | None = wire("message", default=None)
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)
    reason: Value[Text] | None = wire("reason", default=None)


class KubeStatus(Resource):
    """Status in meta/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#status-v1-meta"""

    GVK = GroupVersionKind(api_version="v1", kind="Status")
    _props = KubeStatusProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            code: Value[int] | None = None,
            details: Value[StatusDetails | Fields] | None = None,
            message: Value[Text] | None = None,
            metadata: Value[ListMeta | Fields] | None = None,
            reason: Value[Text] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            code: Value[int] | None = None,
            details: Value[StatusDetails | Fields] | None = None,
            message: Value[Text] | None = None,
            metadata: Value[ListMeta | Fields] | None = None,
            reason: Value[Text] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeStorageClassProps(Struct):
    """StorageClass in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageclass-v1-storage-k8s-io"""

    provisioner: Value[Text] = wire("provisioner")
    allow_volume_expansion: Value[bool] | None = wire("allowVolumeExpansion", default=None)
    allowed_topologies: Value[Sequence[TopologySelectorTerm | Fields]] | None = wire("allowedTopologies", default=None)
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    mount_options: Value[Sequence[Text]] | None = wire("mountOptions", default=None)
    parameters: Value[Mapping[str, Text]] | None = wire("parameters", default=None)
    reclaim_policy: Value[Literal['Delete', 'Recycle', 'Retain']] | None = wire("reclaimPolicy", default=None)
    """The server's default is `'Delete'`."""
    volume_binding_mode: Value[Literal['Immediate', 'WaitForFirstConsumer']] | None = wire("volumeBindingMode", default=None)
    """The server's default is `'Immediate'`."""


class KubeStorageClass(Resource):
    """StorageClass in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageclass-v1-storage-k8s-io"""

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="StorageClass")
    _props = KubeStorageClassProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            provisioner: Value[Text],
            allow_volume_expansion: Value[bool] | None = None,
            allowed_topologies: Value[Sequence[TopologySelectorTerm | Fields]] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            mount_options: Value[Sequence[Text]] | None = None,
            parameters: Value[Mapping[str, Text]] | None = None,
            reclaim_policy: Value[Literal['Delete', 'Recycle', 'Retain']] | None = None,
            volume_binding_mode: Value[Literal['Immediate', 'WaitForFirstConsumer']] | None = None,
        ) -> None:
            """StorageClass in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageclass-v1-storage-k8s-io

            Args:
                reclaim_policy: The server's default is `'Delete'`.
                volume_binding_mode: The server's default is `'Immediate'`.
            """

        @classmethod
        def manifest(
            cls,
            *,
            provisioner: Value[Text],
            allow_volume_expansion: Value[bool] | None = None,
            allowed_topologies: Value[Sequence[TopologySelectorTerm | Fields]] | None = None,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            mount_options: Value[Sequence[Text]] | None = None,
            parameters: Value[Mapping[str, Text]] | None = None,
            reclaim_policy: Value[Literal['Delete', 'Recycle', 'Retain']] | None = None,
            volume_binding_mode: Value[Literal['Immediate', 'WaitForFirstConsumer']] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeStorageVersionMigrationProps(Struct):
    """StorageVersionMigration in storagemigration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversionmigration-v1-storagemigration-k8s-io

    Since Kubernetes 1.37.
    """

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[StorageVersionMigrationSpec | Fields] | None = wire("spec", default=None)


class KubeStorageVersionMigration(Resource):
    """StorageVersionMigration in storagemigration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversionmigration-v1-storagemigration-k8s-io

    Since Kubernetes 1.37.
    """

    GVK = GroupVersionKind(api_version="storagemigration.k8s.io/v1", kind="StorageVersionMigration")
    _props = KubeStorageVersionMigrationProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[StorageVersionMigrationSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[StorageVersionMigrationSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeSubjectAccessReviewProps(Struct):
    """SubjectAccessReview in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#subjectaccessreview-v1-authorization-k8s-io"""

    spec: Value[SubjectAccessReviewSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeSubjectAccessReview(Resource):
    """SubjectAccessReview in authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#subjectaccessreview-v1-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="authorization.k8s.io/v1", kind="SubjectAccessReview")
    _props = KubeSubjectAccessReviewProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[SubjectAccessReviewSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[SubjectAccessReviewSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeTokenRequestProps(Struct):
    """TokenRequest in authentication.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenrequest-v1-authentication-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[TokenRequestSpec | Fields] | None = wire("spec", default=None)


class KubeTokenRequest(Resource):
    """TokenRequest in authentication.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenrequest-v1-authentication-k8s-io"""

    GVK = GroupVersionKind(api_version="authentication.k8s.io/v1", kind="TokenRequest")
    _props = KubeTokenRequestProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[TokenRequestSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[TokenRequestSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeTokenReviewProps(Struct):
    """TokenReview in authentication.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenreview-v1-authentication-k8s-io"""

    spec: Value[TokenReviewSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeTokenReview(Resource):
    """TokenReview in authentication.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenreview-v1-authentication-k8s-io"""

    GVK = GroupVersionKind(api_version="authentication.k8s.io/v1", kind="TokenReview")
    _props = KubeTokenReviewProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[TokenReviewSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[TokenReviewSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeValidatingAdmissionPolicyBindingProps(Struct):
    """ValidatingAdmissionPolicyBinding in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicybinding-v1-admissionregistration-k8s-io"""

    spec: Value[ValidatingAdmissionPolicyBindingSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeValidatingAdmissionPolicyBinding(Resource):
    """ValidatingAdmissionPolicyBinding in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicybinding-v1-admissionregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="ValidatingAdmissionPolicyBinding")
    _props = KubeValidatingAdmissionPolicyBindingProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[ValidatingAdmissionPolicyBindingSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[ValidatingAdmissionPolicyBindingSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeValidatingAdmissionPolicyProps(Struct):
    """ValidatingAdmissionPolicy in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicy-v1-admissionregistration-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[ValidatingAdmissionPolicySpec | Fields] | None = wire("spec", default=None)


class KubeValidatingAdmissionPolicy(Resource):
    """ValidatingAdmissionPolicy in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicy-v1-admissionregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="ValidatingAdmissionPolicy")
    _props = KubeValidatingAdmissionPolicyProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ValidatingAdmissionPolicySpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ValidatingAdmissionPolicySpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeValidatingWebhookConfigurationProps(Struct):
    """ValidatingWebhookConfiguration in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingwebhookconfiguration-v1-admissionregistration-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    webhooks: Value[Sequence[ValidatingWebhook | Fields]] | None = wire("webhooks", default=None)


class KubeValidatingWebhookConfiguration(Resource):
    """ValidatingWebhookConfiguration in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingwebhookconfiguration-v1-admissionregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="ValidatingWebhookConfiguration")
    _props = KubeValidatingWebhookConfigurationProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            webhooks: Value[Sequence[ValidatingWebhook | Fields]] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            webhooks: Value[Sequence[ValidatingWebhook | Fields]] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeVolumeAttributesClassProps(Struct):
    """VolumeAttributesClass in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattributesclass-v1-storage-k8s-io

    Since Kubernetes 1.34.
    """

    driver_name: Value[Text] = wire("driverName")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    parameters: Value[Mapping[str, Text]] | None = wire("parameters", default=None)


class KubeVolumeAttributesClass(Resource):
    """VolumeAttributesClass in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattributesclass-v1-storage-k8s-io

    Since Kubernetes 1.34.
    """

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="VolumeAttributesClass")
    _props = KubeVolumeAttributesClassProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            driver_name: Value[Text],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            parameters: Value[Mapping[str, Text]] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            driver_name: Value[Text],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            parameters: Value[Mapping[str, Text]] | None = None,
        ) -> dict[str, Any]:
            ...


class Lifecycle(Struct):
    """Lifecycle in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#lifecycle-v1-core"""

    post_start: Value[LifecycleHandler | Fields] | None = wire("postStart", default=None)
    pre_stop: Value[LifecycleHandler | Fields] | None = wire("preStop", default=None)
    stop_signal: Value[Literal['SIGABRT', 'SIGALRM', 'SIGBUS', 'SIGCHLD', 'SIGCLD', 'SIGCONT', 'SIGFPE', 'SIGHUP', 'SIGILL', 'SIGINT', 'SIGIO', 'SIGIOT', 'SIGKILL', 'SIGPIPE', 'SIGPOLL', 'SIGPROF', 'SIGPWR', 'SIGQUIT', 'SIGRTMAX', 'SIGRTMAX-1', 'SIGRTMAX-10', 'SIGRTMAX-11', 'SIGRTMAX-12', 'SIGRTMAX-13', 'SIGRTMAX-14', 'SIGRTMAX-2', 'SIGRTMAX-3', 'SIGRTMAX-4', 'SIGRTMAX-5', 'SIGRTMAX-6', 'SIGRTMAX-7', 'SIGRTMAX-8', 'SIGRTMAX-9', 'SIGRTMIN', 'SIGRTMIN+1', 'SIGRTMIN+10', 'SIGRTMIN+11', 'SIGRTMIN+12', 'SIGRTMIN+13', 'SIGRTMIN+14', 'SIGRTMIN+15', 'SIGRTMIN+2', 'SIGRTMIN+3', 'SIGRTMIN+4', 'SIGRTMIN+5', 'SIGRTMIN+6', 'SIGRTMIN+7', 'SIGRTMIN+8', 'SIGRTMIN+9', 'SIGSEGV', 'SIGSTKFLT', 'SIGSTOP', 'SIGSYS', 'SIGTERM', 'SIGTRAP', 'SIGTSTP', 'SIGTTIN', 'SIGTTOU', 'SIGURG', 'SIGUSR1', 'SIGUSR2', 'SIGVTALRM', 'SIGWINCH', 'SIGXCPU', 'SIGXFSZ']] | None = wire("stopSignal", default=None)
    """Since Kubernetes 1.33. Up to 1.37, the server may drop it unless the feature gate ContainerStopSignals is on."""


class MetricSpecV2(Struct):
    """MetricSpec in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#metricspec-v2-autoscaling"""

    type: Value[Text] = wire("type")
    container_resource: Value[ContainerResourceMetricSourceV2 | Fields] | None = wire("containerResource", default=None)
    external: Value[ExternalMetricSourceV2 | Fields] | None = wire("external", default=None)
    object: Value[ObjectMetricSourceV2 | Fields] | None = wire("object", default=None)
    pods: Value[PodsMetricSourceV2 | Fields] | None = wire("pods", default=None)
    resource: Value[ResourceMetricSourceV2 | Fields] | None = wire("resource", default=None)


class MutatingAdmissionPolicyBindingSpec(Struct):
    """MutatingAdmissionPolicyBindingSpec in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicybindingspec-v1-admissionregistration-k8s-io"""

    match_resources: Value[MatchResources | Fields] | None = wire("matchResources", default=None)
    param_ref: Value[ParamRef | Fields] | None = wire("paramRef", default=None)
    policy_name: Value[Text] | None = wire("policyName", default=None)


class NetworkPolicyEgressRule(Struct):
    """NetworkPolicyEgressRule in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyegressrule-v1-networking-k8s-io"""

    ports: Value[Sequence[NetworkPolicyPort | Fields]] | None = wire("ports", default=None)
    to: Value[Sequence[NetworkPolicyPeer | Fields]] | None = wire("to", default=None)


class NetworkPolicyIngressRule(Struct):
    """NetworkPolicyIngressRule in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyingressrule-v1-networking-k8s-io"""

    from_: Value[Sequence[NetworkPolicyPeer | Fields]] | None = wire("from", default=None)
    ports: Value[Sequence[NetworkPolicyPort | Fields]] | None = wire("ports", default=None)


class NetworkPolicySpec(Struct):
    """NetworkPolicySpec in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicyspec-v1-networking-k8s-io"""

    egress: Value[Sequence[NetworkPolicyEgressRule | Fields]] | None = wire("egress", default=None)
    ingress: Value[Sequence[NetworkPolicyIngressRule | Fields]] | None = wire("ingress", default=None)
    pod_selector: Value[LabelSelector | Fields] | None = wire("podSelector", default=None)
    policy_types: Value[Sequence[Literal['Egress', 'Ingress']]] | None = wire("policyTypes", default=None)


class NodeAffinity(Struct):
    """NodeAffinity in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeaffinity-v1-core"""

    preferred_during_scheduling_ignored_during_execution: Value[Sequence[PreferredSchedulingTerm | Fields]] | None = wire("preferredDuringSchedulingIgnoredDuringExecution", default=None)
    required_during_scheduling_ignored_during_execution: Value[NodeSelector | Fields] | None = wire("requiredDuringSchedulingIgnoredDuringExecution", default=None)


class PersistentVolumeSpec(Struct):
    """PersistentVolumeSpec in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumespec-v1-core"""

    access_modes: Value[Sequence[Literal['ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOnce', 'ReadWriteOncePod']]] | None = wire("accessModes", default=None)
    aws_elastic_block_store: Value[AwsElasticBlockStoreVolumeSource | Fields] | None = wire("awsElasticBlockStore", default=None)
    azure_disk: Value[AzureDiskVolumeSource | Fields] | None = wire("azureDisk", default=None)
    azure_file: Value[AzureFilePersistentVolumeSource | Fields] | None = wire("azureFile", default=None)
    capacity: Value[Mapping[str, Amount]] | None = wire("capacity", default=None)
    cephfs: Value[CephFsPersistentVolumeSource | Fields] | None = wire("cephfs", default=None)
    cinder: Value[CinderPersistentVolumeSource | Fields] | None = wire("cinder", default=None)
    claim_ref: Value[ObjectReference | Fields] | None = wire("claimRef", default=None)
    csi: Value[CsiPersistentVolumeSource | Fields] | None = wire("csi", default=None)
    fc: Value[FcVolumeSource | Fields] | None = wire("fc", default=None)
    flex_volume: Value[FlexPersistentVolumeSource | Fields] | None = wire("flexVolume", default=None)
    flocker: Value[FlockerVolumeSource | Fields] | None = wire("flocker", default=None)
    gce_persistent_disk: Value[GcePersistentDiskVolumeSource | Fields] | None = wire("gcePersistentDisk", default=None)
    glusterfs: Value[GlusterfsPersistentVolumeSource | Fields] | None = wire("glusterfs", default=None)
    host_path: Value[HostPathVolumeSource | Fields] | None = wire("hostPath", default=None)
    iscsi: Value[IscsiPersistentVolumeSource | Fields] | None = wire("iscsi", default=None)
    local: Value[LocalVolumeSource | Fields] | None = wire("local", default=None)
    mount_options: Value[Sequence[Text]] | None = wire("mountOptions", default=None)
    nfs: Value[NfsVolumeSource | Fields] | None = wire("nfs", default=None)
    node_affinity: Value[VolumeNodeAffinity | Fields] | None = wire("nodeAffinity", default=None)
    persistent_volume_reclaim_policy: Value[Literal['Delete', 'Recycle', 'Retain']] | None = wire("persistentVolumeReclaimPolicy", default=None)
    """The server's default is `'Retain'`."""
    photon_persistent_disk: Value[PhotonPersistentDiskVolumeSource | Fields] | None = wire("photonPersistentDisk", default=None)
    portworx_volume: Value[PortworxVolumeSource | Fields] | None = wire("portworxVolume", default=None)
    quobyte: Value[QuobyteVolumeSource | Fields] | None = wire("quobyte", default=None)
    rbd: Value[RbdPersistentVolumeSource | Fields] | None = wire("rbd", default=None)
    scale_io: Value[ScaleIoPersistentVolumeSource | Fields] | None = wire("scaleIO", default=None)
    storage_class_name: Value[Text] | None = wire("storageClassName", default=None)
    storageos: Value[StorageOsPersistentVolumeSource | Fields] | None = wire("storageos", default=None)
    volume_attributes_class_name: Value[Text] | None = wire("volumeAttributesClassName", default=None)
    """Up to 1.33, the server may drop it unless the feature gate VolumeAttributesClass is on."""
    volume_mode: Value[Literal['Block', 'Filesystem']] | None = wire("volumeMode", default=None)
    """The server's default is `'Filesystem'`."""
    vsphere_volume: Value[VsphereVirtualDiskVolumeSource | Fields] | None = wire("vsphereVolume", default=None)


class PodAffinity(Struct):
    """PodAffinity in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podaffinity-v1-core"""

    preferred_during_scheduling_ignored_during_execution: Value[Sequence[WeightedPodAffinityTerm | Fields]] | None = wire("preferredDuringSchedulingIgnoredDuringExecution", default=None)
    required_during_scheduling_ignored_during_execution: Value[Sequence[PodAffinityTerm | Fields]] | None = wire("requiredDuringSchedulingIgnoredDuringExecution", default=None)


class PodAntiAffinity(Struct):
    """PodAntiAffinity in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podantiaffinity-v1-core"""

    preferred_during_scheduling_ignored_during_execution: Value[Sequence[WeightedPodAffinityTerm | Fields]] | None = wire("preferredDuringSchedulingIgnoredDuringExecution", default=None)
    required_during_scheduling_ignored_during_execution: Value[Sequence[PodAffinityTerm | Fields]] | None = wire("requiredDuringSchedulingIgnoredDuringExecution", default=None)


class ResourceQuotaSpec(Struct):
    """ResourceQuotaSpec in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcequotaspec-v1-core"""

    hard: Value[Mapping[str, Amount]] | None = wire("hard", default=None)
    scope_selector: Value[ScopeSelector | Fields] | None = wire("scopeSelector", default=None)
    scopes: Value[Sequence[Literal['BestEffort', 'CrossNamespacePodAffinity', 'NotBestEffort', 'NotTerminating', 'PriorityClass', 'Terminating', 'VolumeAttributesClass']]] | None = wire("scopes", default=None)
    """`VolumeAttributesClass` needs Kubernetes 1.33."""


class ResourceSliceSpec(Struct):
    """ResourceSliceSpec in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceslicespec-v1-resource-k8s-io"""

    driver: Value[Text] = wire("driver")
    pool: Value[ResourcePool | Fields] = wire("pool")
    all_nodes: Value[bool] | None = wire("allNodes", default=None)
    devices: Value[Sequence[Device | Fields]] | None = wire("devices", default=None)
    node_name: Value[Text] | None = wire("nodeName", default=None)
    node_selector: Value[NodeSelector | Fields] | None = wire("nodeSelector", default=None)
    partition_type_attribute: Value[Text] | None = wire("partitionTypeAttribute", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate DRAPartitionableDevicesType is on."""
    per_device_node_selection: Value[bool] | None = wire("perDeviceNodeSelection", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAPartitionableDevices is on."""
    shared_counters: Value[Sequence[CounterSet | Fields]] | None = wire("sharedCounters", default=None)
    """Up to 1.35, the server may drop it unless the feature gate DRAPartitionableDevices is on."""
    skip_node_operations: Value[Sequence[Literal['*', 'NodePrepareResources', 'NodeUnprepareResources']]] | None = wire("skipNodeOperations", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate DRAOptionalNodeOperations is on."""


class VolumeAttachmentSource(Struct):
    """VolumeAttachmentSource in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachmentsource-v1-storage-k8s-io"""

    inline_volume_spec: Value[PersistentVolumeSpec | Fields] | None = wire("inlineVolumeSpec", default=None)
    persistent_volume_name: Value[Text] | None = wire("persistentVolumeName", default=None)


class VolumeAttachmentSpec(Struct):
    """VolumeAttachmentSpec in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachmentspec-v1-storage-k8s-io"""

    attacher: Value[Text] = wire("attacher")
    node_name: Value[Text] = wire("nodeName")
    source: Value[VolumeAttachmentSource | Fields] = wire("source")


class VolumeProjection(Struct):
    """VolumeProjection in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeprojection-v1-core"""

    cluster_trust_bundle: Value[ClusterTrustBundleProjection | Fields] | None = wire("clusterTrustBundle", default=None)
    """Up to 1.36, the server may drop it unless the feature gate ClusterTrustBundleProjection is on."""
    config_map: Value[ConfigMapProjection | Fields] | None = wire("configMap", default=None)
    downward_api: Value[DownwardApiProjection | Fields] | None = wire("downwardAPI", default=None)
    pod_certificate: Value[PodCertificateProjection | Fields] | None = wire("podCertificate", default=None)
    """Since Kubernetes 1.34. Up to 1.36, the server may drop it unless the feature gate PodCertificateRequest is on."""
    secret: Value[SecretProjection | Fields] | None = wire("secret", default=None)
    service_account_token: Value[ServiceAccountTokenProjection | Fields] | None = wire("serviceAccountToken", default=None)


class Affinity(Struct):
    """Affinity in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#affinity-v1-core"""

    node_affinity: Value[NodeAffinity | Fields] | None = wire("nodeAffinity", default=None)
    pod_affinity: Value[PodAffinity | Fields] | None = wire("podAffinity", default=None)
    pod_anti_affinity: Value[PodAntiAffinity | Fields] | None = wire("podAntiAffinity", default=None)


class Container(Struct):
    """Container in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#container-v1-core"""

    name: Value[Text] = wire("name")
    args: Value[Sequence[Text]] | None = wire("args", default=None)
    command: Value[Sequence[Text]] | None = wire("command", default=None)
    env: Value[Sequence[EnvVar | Fields]] | None = wire("env", default=None)
    env_from: Value[Sequence[EnvFromSource | Fields]] | None = wire("envFrom", default=None)
    image: Value[Text] | None = wire("image", default=None)
    image_pull_policy: Value[Literal['Always', 'IfNotPresent', 'Never']] | None = wire("imagePullPolicy", default=None)
    lifecycle: Value[Lifecycle | Fields] | None = wire("lifecycle", default=None)
    liveness_probe: Value[Probe | Fields] | None = wire("livenessProbe", default=None)
    ports: Value[Sequence[ContainerPort | Fields]] | None = wire("ports", default=None)
    readiness_probe: Value[Probe | Fields] | None = wire("readinessProbe", default=None)
    resize_policy: Value[Sequence[ContainerResizePolicy | Fields]] | None = wire("resizePolicy", default=None)
    """Up to 1.32, the server may drop it unless the feature gate InPlacePodVerticalScaling is on."""
    resources: Value[ResourceRequirements | Fields] | None = wire("resources", default=None)
    restart_policy: Value[Text] | None = wire("restartPolicy", default=None)
    """Up to 1.34, the server may drop it unless the feature gate ContainerRestartRules is on."""
    restart_policy_rules: Value[Sequence[ContainerRestartRule | Fields]] | None = wire("restartPolicyRules", default=None)
    """Since Kubernetes 1.34. Up to 1.34, the server may drop it unless the feature gate ContainerRestartRules is on."""
    security_context: Value[SecurityContext | Fields] | None = wire("securityContext", default=None)
    startup_probe: Value[Probe | Fields] | None = wire("startupProbe", default=None)
    stdin: Value[bool] | None = wire("stdin", default=None)
    stdin_once: Value[bool] | None = wire("stdinOnce", default=None)
    termination_message_path: Value[Text] | None = wire("terminationMessagePath", default=None)
    """The server's default is `'/dev/termination-log'`."""
    termination_message_policy: Value[Literal['FallbackToLogsOnError', 'File']] | None = wire("terminationMessagePolicy", default=None)
    """The server's default is `'File'`."""
    tty: Value[bool] | None = wire("tty", default=None)
    volume_devices: Value[Sequence[VolumeDevice | Fields]] | None = wire("volumeDevices", default=None)
    volume_mounts: Value[Sequence[VolumeMount | Fields]] | None = wire("volumeMounts", default=None)
    working_dir: Value[Text] | None = wire("workingDir", default=None)


class CustomResourceDefinitionVersion(Struct):
    """CustomResourceDefinitionVersion in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinitionversion-v1-apiextensions-k8s-io"""

    name: Value[Text] = wire("name")
    additional_printer_columns: Value[Sequence[CustomResourceColumnDefinition | Fields]] | None = wire("additionalPrinterColumns", default=None)
    deprecated: Value[bool] | None = wire("deprecated", default=None)
    deprecation_warning: Value[Text] | None = wire("deprecationWarning", default=None)
    schema: Value[CustomResourceValidation | Fields] | None = wire("schema", default=None)
    selectable_fields: Value[Sequence[SelectableField | Fields]] | None = wire("selectableFields", default=None)
    """Up to 1.30, the server may drop it unless the feature gate CustomResourceFieldSelectors is on."""
    served: Value[bool] | None = wire("served", default=None)
    storage: Value[bool] | None = wire("storage", default=None)
    subresources: Value[CustomResourceSubresources | Fields] | None = wire("subresources", default=None)


class DeviceClaim(Struct):
    """DeviceClaim in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclaim-v1-resource-k8s-io"""

    config: Value[Sequence[DeviceClaimConfiguration | Fields]] | None = wire("config", default=None)
    constraints: Value[Sequence[DeviceConstraint | Fields]] | None = wire("constraints", default=None)
    requests: Value[Sequence[DeviceRequest | Fields]] | None = wire("requests", default=None)


class EphemeralContainer(Struct):
    """EphemeralContainer in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ephemeralcontainer-v1-core"""

    name: Value[Text] = wire("name")
    args: Value[Sequence[Text]] | None = wire("args", default=None)
    command: Value[Sequence[Text]] | None = wire("command", default=None)
    env: Value[Sequence[EnvVar | Fields]] | None = wire("env", default=None)
    env_from: Value[Sequence[EnvFromSource | Fields]] | None = wire("envFrom", default=None)
    image: Value[Text] | None = wire("image", default=None)
    image_pull_policy: Value[Literal['Always', 'IfNotPresent', 'Never']] | None = wire("imagePullPolicy", default=None)
    lifecycle: Value[Lifecycle | Fields] | None = wire("lifecycle", default=None)
    liveness_probe: Value[Probe | Fields] | None = wire("livenessProbe", default=None)
    ports: Value[Sequence[ContainerPort | Fields]] | None = wire("ports", default=None)
    readiness_probe: Value[Probe | Fields] | None = wire("readinessProbe", default=None)
    resize_policy: Value[Sequence[ContainerResizePolicy | Fields]] | None = wire("resizePolicy", default=None)
    resources: Value[ResourceRequirements | Fields] | None = wire("resources", default=None)
    restart_policy: Value[Text] | None = wire("restartPolicy", default=None)
    restart_policy_rules: Value[Sequence[ContainerRestartRule | Fields]] | None = wire("restartPolicyRules", default=None)
    """Since Kubernetes 1.34."""
    security_context: Value[SecurityContext | Fields] | None = wire("securityContext", default=None)
    startup_probe: Value[Probe | Fields] | None = wire("startupProbe", default=None)
    stdin: Value[bool] | None = wire("stdin", default=None)
    stdin_once: Value[bool] | None = wire("stdinOnce", default=None)
    target_container_name: Value[Text] | None = wire("targetContainerName", default=None)
    termination_message_path: Value[Text] | None = wire("terminationMessagePath", default=None)
    """The server's default is `'/dev/termination-log'`."""
    termination_message_policy: Value[Literal['FallbackToLogsOnError', 'File']] | None = wire("terminationMessagePolicy", default=None)
    """The server's default is `'File'`."""
    tty: Value[bool] | None = wire("tty", default=None)
    volume_devices: Value[Sequence[VolumeDevice | Fields]] | None = wire("volumeDevices", default=None)
    volume_mounts: Value[Sequence[VolumeMount | Fields]] | None = wire("volumeMounts", default=None)
    working_dir: Value[Text] | None = wire("workingDir", default=None)


class HorizontalPodAutoscalerSpecV2(Struct):
    """HorizontalPodAutoscalerSpec in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerspec-v2-autoscaling"""

    max_replicas: Value[int] = wire("maxReplicas")
    scale_target_ref: Value[CrossVersionObjectReferenceV2 | Fields] = wire("scaleTargetRef")
    behavior: Value[HorizontalPodAutoscalerBehaviorV2 | Fields] | None = wire("behavior", default=None)
    metrics: Value[Sequence[MetricSpecV2 | Fields]] | None = wire("metrics", default=None)
    min_replicas: Value[int] | None = wire("minReplicas", default=None)
    """The server's default is `1`."""


class HttpIngressPath(Struct):
    """HTTPIngressPath in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpingresspath-v1-networking-k8s-io"""

    backend: Value[IngressBackend | Fields] = wire("backend")
    path_type: Value[Literal['Exact', 'ImplementationSpecific', 'Prefix']] = wire("pathType")
    path: Value[Text] | None = wire("path", default=None)


class HttpIngressRuleValue(Struct):
    """HTTPIngressRuleValue in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpingressrulevalue-v1-networking-k8s-io"""

    paths: Value[Sequence[HttpIngressPath | Fields]] = wire("paths")


class IngressRule(Struct):
    """IngressRule in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressrule-v1-networking-k8s-io"""

    host: Value[Text] | None = wire("host", default=None)
    http: Value[HttpIngressRuleValue | Fields] | None = wire("http", default=None)


class IngressSpec(Struct):
    """IngressSpec in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressspec-v1-networking-k8s-io"""

    default_backend: Value[IngressBackend | Fields] | None = wire("defaultBackend", default=None)
    ingress_class_name: Value[Text] | None = wire("ingressClassName", default=None)
    rules: Value[Sequence[IngressRule | Fields]] | None = wire("rules", default=None)
    tls: Value[Sequence[IngressTls | Fields]] | None = wire("tls", default=None)


class KubeApiServiceListProps(Struct):
    """APIServiceList in apiregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apiservicelist-v1-apiregistration-k8s-io"""

    items: Value[Sequence[KubeApiServiceProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeApiServiceList(Resource):
    """APIServiceList in apiregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apiservicelist-v1-apiregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="apiregistration.k8s.io/v1", kind="APIServiceList")
    _props = KubeApiServiceListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeApiServiceProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeApiServiceProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeCertificateSigningRequestListProps(Struct):
    """CertificateSigningRequestList in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#certificatesigningrequestlist-v1-certificates-k8s-io"""

    items: Value[Sequence[KubeCertificateSigningRequestProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeCertificateSigningRequestList(Resource):
    """CertificateSigningRequestList in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#certificatesigningrequestlist-v1-certificates-k8s-io"""

    GVK = GroupVersionKind(api_version="certificates.k8s.io/v1", kind="CertificateSigningRequestList")
    _props = KubeCertificateSigningRequestListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeCertificateSigningRequestProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeCertificateSigningRequestProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeClusterRoleBindingListProps(Struct):
    """ClusterRoleBindingList in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clusterrolebindinglist-v1-rbac-authorization-k8s-io"""

    items: Value[Sequence[KubeClusterRoleBindingProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeClusterRoleBindingList(Resource):
    """ClusterRoleBindingList in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clusterrolebindinglist-v1-rbac-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="rbac.authorization.k8s.io/v1", kind="ClusterRoleBindingList")
    _props = KubeClusterRoleBindingListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeClusterRoleBindingProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeClusterRoleBindingProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeClusterRoleListProps(Struct):
    """ClusterRoleList in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clusterrolelist-v1-rbac-authorization-k8s-io"""

    items: Value[Sequence[KubeClusterRoleProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeClusterRoleList(Resource):
    """ClusterRoleList in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clusterrolelist-v1-rbac-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="rbac.authorization.k8s.io/v1", kind="ClusterRoleList")
    _props = KubeClusterRoleListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeClusterRoleProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeClusterRoleProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeClusterTrustBundleListProps(Struct):
    """ClusterTrustBundleList in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clustertrustbundlelist-v1-certificates-k8s-io"""

    items: Value[Sequence[KubeClusterTrustBundleProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeClusterTrustBundleList(Resource):
    """ClusterTrustBundleList in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clustertrustbundlelist-v1-certificates-k8s-io"""

    GVK = GroupVersionKind(api_version="certificates.k8s.io/v1", kind="ClusterTrustBundleList")
    _props = KubeClusterTrustBundleListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeClusterTrustBundleProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeClusterTrustBundleProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeComponentStatusListProps(Struct):
    """ComponentStatusList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#componentstatuslist-v1-core"""

    items: Value[Sequence[KubeComponentStatusProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeComponentStatusList(Resource):
    """ComponentStatusList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#componentstatuslist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="ComponentStatusList")
    _props = KubeComponentStatusListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeComponentStatusProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeComponentStatusProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeConfigMapListProps(Struct):
    """ConfigMapList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmaplist-v1-core"""

    items: Value[Sequence[KubeConfigMapProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeConfigMapList(Resource):
    """ConfigMapList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmaplist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="ConfigMapList")
    _props = KubeConfigMapListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeConfigMapProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeConfigMapProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeControllerRevisionListProps(Struct):
    """ControllerRevisionList in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#controllerrevisionlist-v1-apps"""

    items: Value[Sequence[KubeControllerRevisionProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeControllerRevisionList(Resource):
    """ControllerRevisionList in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#controllerrevisionlist-v1-apps"""

    GVK = GroupVersionKind(api_version="apps/v1", kind="ControllerRevisionList")
    _props = KubeControllerRevisionListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeControllerRevisionProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeControllerRevisionProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeCoreEventListProps(Struct):
    """EventList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eventlist-v1-core"""

    items: Value[Sequence[KubeCoreEventProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeCoreEventList(Resource):
    """EventList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eventlist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="EventList")
    _props = KubeCoreEventListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeCoreEventProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeCoreEventProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeCsiDriverListProps(Struct):
    """CSIDriverList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csidriverlist-v1-storage-k8s-io"""

    items: Value[Sequence[KubeCsiDriverProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeCsiDriverList(Resource):
    """CSIDriverList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csidriverlist-v1-storage-k8s-io"""

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="CSIDriverList")
    _props = KubeCsiDriverListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeCsiDriverProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeCsiDriverProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeCsiNodeListProps(Struct):
    """CSINodeList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csinodelist-v1-storage-k8s-io"""

    items: Value[Sequence[KubeCsiNodeProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeCsiNodeList(Resource):
    """CSINodeList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csinodelist-v1-storage-k8s-io"""

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="CSINodeList")
    _props = KubeCsiNodeListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeCsiNodeProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeCsiNodeProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeCsiStorageCapacityListProps(Struct):
    """CSIStorageCapacityList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csistoragecapacitylist-v1-storage-k8s-io"""

    items: Value[Sequence[KubeCsiStorageCapacityProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeCsiStorageCapacityList(Resource):
    """CSIStorageCapacityList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csistoragecapacitylist-v1-storage-k8s-io"""

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="CSIStorageCapacityList")
    _props = KubeCsiStorageCapacityListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeCsiStorageCapacityProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeCsiStorageCapacityProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeDeviceClassListProps(Struct):
    """DeviceClassList in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclasslist-v1-resource-k8s-io"""

    items: Value[Sequence[KubeDeviceClassProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeDeviceClassList(Resource):
    """DeviceClassList in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclasslist-v1-resource-k8s-io"""

    GVK = GroupVersionKind(api_version="resource.k8s.io/v1", kind="DeviceClassList")
    _props = KubeDeviceClassListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeDeviceClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeDeviceClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeDeviceTaintRuleListProps(Struct):
    """DeviceTaintRuleList in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaintrulelist-v1-resource-k8s-io"""

    items: Value[Sequence[KubeDeviceTaintRuleProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeDeviceTaintRuleList(Resource):
    """DeviceTaintRuleList in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaintrulelist-v1-resource-k8s-io"""

    GVK = GroupVersionKind(api_version="resource.k8s.io/v1", kind="DeviceTaintRuleList")
    _props = KubeDeviceTaintRuleListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeDeviceTaintRuleProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeDeviceTaintRuleProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeEndpointSliceListProps(Struct):
    """EndpointSliceList in discovery.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointslicelist-v1-discovery-k8s-io"""

    items: Value[Sequence[KubeEndpointSliceProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeEndpointSliceList(Resource):
    """EndpointSliceList in discovery.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointslicelist-v1-discovery-k8s-io"""

    GVK = GroupVersionKind(api_version="discovery.k8s.io/v1", kind="EndpointSliceList")
    _props = KubeEndpointSliceListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeEndpointSliceProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeEndpointSliceProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeEndpointsListProps(Struct):
    """EndpointsList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointslist-v1-core"""

    items: Value[Sequence[KubeEndpointsProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeEndpointsList(Resource):
    """EndpointsList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointslist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="EndpointsList")
    _props = KubeEndpointsListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeEndpointsProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeEndpointsProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeEventListProps(Struct):
    """EventList in events.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eventlist-v1-events-k8s-io"""

    items: Value[Sequence[KubeEventProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


KubeEventsEventListProps = KubeEventListProps


class KubeEventList(Resource):
    """EventList in events.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eventlist-v1-events-k8s-io"""

    GVK = GroupVersionKind(api_version="events.k8s.io/v1", kind="EventList")
    _props = KubeEventListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeEventProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeEventProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeFlowSchemaListProps(Struct):
    """FlowSchemaList in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flowschemalist-v1-flowcontrol-apiserver-k8s-io"""

    items: Value[Sequence[KubeFlowSchemaProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeFlowSchemaList(Resource):
    """FlowSchemaList in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flowschemalist-v1-flowcontrol-apiserver-k8s-io"""

    GVK = GroupVersionKind(api_version="flowcontrol.apiserver.k8s.io/v1", kind="FlowSchemaList")
    _props = KubeFlowSchemaListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeFlowSchemaProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeFlowSchemaProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeHorizontalPodAutoscalerListProps(Struct):
    """HorizontalPodAutoscalerList in autoscaling/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerlist-v1-autoscaling"""

    items: Value[Sequence[KubeHorizontalPodAutoscalerProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeHorizontalPodAutoscalerList(Resource):
    """HorizontalPodAutoscalerList in autoscaling/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerlist-v1-autoscaling"""

    GVK = GroupVersionKind(api_version="autoscaling/v1", kind="HorizontalPodAutoscalerList")
    _props = KubeHorizontalPodAutoscalerListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeHorizontalPodAutoscalerProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeHorizontalPodAutoscalerProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeHorizontalPodAutoscalerV2Props(Struct):
    """HorizontalPodAutoscaler in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscaler-v2-autoscaling"""

    spec: Value[HorizontalPodAutoscalerSpecV2 | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeHorizontalPodAutoscalerV2(Resource):
    """HorizontalPodAutoscaler in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscaler-v2-autoscaling"""

    GVK = GroupVersionKind(api_version="autoscaling/v2", kind="HorizontalPodAutoscaler")
    _props = KubeHorizontalPodAutoscalerV2Props
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[HorizontalPodAutoscalerSpecV2 | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[HorizontalPodAutoscalerSpecV2 | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeIngressClassListProps(Struct):
    """IngressClassList in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclasslist-v1-networking-k8s-io"""

    items: Value[Sequence[KubeIngressClassProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeIngressClassList(Resource):
    """IngressClassList in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingressclasslist-v1-networking-k8s-io"""

    GVK = GroupVersionKind(api_version="networking.k8s.io/v1", kind="IngressClassList")
    _props = KubeIngressClassListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeIngressClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeIngressClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeIngressProps(Struct):
    """Ingress in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingress-v1-networking-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[IngressSpec | Fields] | None = wire("spec", default=None)


class KubeIngress(Resource):
    """Ingress in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingress-v1-networking-k8s-io"""

    GVK = GroupVersionKind(api_version="networking.k8s.io/v1", kind="Ingress")
    _props = KubeIngressProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[IngressSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[IngressSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeIpAddressListProps(Struct):
    """IPAddressList in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipaddresslist-v1-networking-k8s-io"""

    items: Value[Sequence[KubeIpAddressProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeIpAddressList(Resource):
    """IPAddressList in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ipaddresslist-v1-networking-k8s-io"""

    GVK = GroupVersionKind(api_version="networking.k8s.io/v1", kind="IPAddressList")
    _props = KubeIpAddressListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeIpAddressProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeIpAddressProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeLeaseListProps(Struct):
    """LeaseList in coordination.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#leaselist-v1-coordination-k8s-io"""

    items: Value[Sequence[KubeLeaseProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeLeaseList(Resource):
    """LeaseList in coordination.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#leaselist-v1-coordination-k8s-io"""

    GVK = GroupVersionKind(api_version="coordination.k8s.io/v1", kind="LeaseList")
    _props = KubeLeaseListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeLeaseProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeLeaseProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeLimitRangeListProps(Struct):
    """LimitRangeList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitrangelist-v1-core"""

    items: Value[Sequence[KubeLimitRangeProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeLimitRangeList(Resource):
    """LimitRangeList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitrangelist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="LimitRangeList")
    _props = KubeLimitRangeListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeLimitRangeProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeLimitRangeProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeMutatingAdmissionPolicyBindingProps(Struct):
    """MutatingAdmissionPolicyBinding in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicybinding-v1-admissionregistration-k8s-io

    Since Kubernetes 1.36.
    """

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[MutatingAdmissionPolicyBindingSpec | Fields] | None = wire("spec", default=None)


class KubeMutatingAdmissionPolicyBinding(Resource):
    """MutatingAdmissionPolicyBinding in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicybinding-v1-admissionregistration-k8s-io

    Since Kubernetes 1.36.
    """

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="MutatingAdmissionPolicyBinding")
    _props = KubeMutatingAdmissionPolicyBindingProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[MutatingAdmissionPolicyBindingSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[MutatingAdmissionPolicyBindingSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeMutatingAdmissionPolicyListProps(Struct):
    """MutatingAdmissionPolicyList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicylist-v1-admissionregistration-k8s-io"""

    items: Value[Sequence[KubeMutatingAdmissionPolicyProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeMutatingAdmissionPolicyList(Resource):
    """MutatingAdmissionPolicyList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicylist-v1-admissionregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="MutatingAdmissionPolicyList")
    _props = KubeMutatingAdmissionPolicyListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeMutatingAdmissionPolicyProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeMutatingAdmissionPolicyProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeMutatingWebhookConfigurationListProps(Struct):
    """MutatingWebhookConfigurationList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingwebhookconfigurationlist-v1-admissionregistration-k8s-io"""

    items: Value[Sequence[KubeMutatingWebhookConfigurationProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeMutatingWebhookConfigurationList(Resource):
    """MutatingWebhookConfigurationList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingwebhookconfigurationlist-v1-admissionregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="MutatingWebhookConfigurationList")
    _props = KubeMutatingWebhookConfigurationListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeMutatingWebhookConfigurationProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeMutatingWebhookConfigurationProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeNamespaceListProps(Struct):
    """NamespaceList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#namespacelist-v1-core"""

    items: Value[Sequence[KubeNamespaceProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeNamespaceList(Resource):
    """NamespaceList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#namespacelist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="NamespaceList")
    _props = KubeNamespaceListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeNamespaceProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeNamespaceProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeNetworkPolicyProps(Struct):
    """NetworkPolicy in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicy-v1-networking-k8s-io"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[NetworkPolicySpec | Fields] | None = wire("spec", default=None)


class KubeNetworkPolicy(Resource):
    """NetworkPolicy in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicy-v1-networking-k8s-io"""

    GVK = GroupVersionKind(api_version="networking.k8s.io/v1", kind="NetworkPolicy")
    _props = KubeNetworkPolicyProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[NetworkPolicySpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[NetworkPolicySpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeNodeListProps(Struct):
    """NodeList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodelist-v1-core"""

    items: Value[Sequence[KubeNodeProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeNodeList(Resource):
    """NodeList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodelist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="NodeList")
    _props = KubeNodeListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeNodeProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeNodeProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePersistentVolumeClaimListProps(Struct):
    """PersistentVolumeClaimList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaimlist-v1-core"""

    items: Value[Sequence[KubePersistentVolumeClaimProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubePersistentVolumeClaimList(Resource):
    """PersistentVolumeClaimList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaimlist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="PersistentVolumeClaimList")
    _props = KubePersistentVolumeClaimListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubePersistentVolumeClaimProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubePersistentVolumeClaimProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePersistentVolumeProps(Struct):
    """PersistentVolume in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolume-v1-core"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[PersistentVolumeSpec | Fields] | None = wire("spec", default=None)


class KubePersistentVolume(Resource):
    """PersistentVolume in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolume-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="PersistentVolume")
    _props = KubePersistentVolumeProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[PersistentVolumeSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[PersistentVolumeSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePodCertificateRequestListProps(Struct):
    """PodCertificateRequestList in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podcertificaterequestlist-v1-certificates-k8s-io"""

    items: Value[Sequence[KubePodCertificateRequestProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubePodCertificateRequestList(Resource):
    """PodCertificateRequestList in certificates.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podcertificaterequestlist-v1-certificates-k8s-io"""

    GVK = GroupVersionKind(api_version="certificates.k8s.io/v1", kind="PodCertificateRequestList")
    _props = KubePodCertificateRequestListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubePodCertificateRequestProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubePodCertificateRequestProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePodDisruptionBudgetListProps(Struct):
    """PodDisruptionBudgetList in policy/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddisruptionbudgetlist-v1-policy"""

    items: Value[Sequence[KubePodDisruptionBudgetProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubePodDisruptionBudgetList(Resource):
    """PodDisruptionBudgetList in policy/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddisruptionbudgetlist-v1-policy"""

    GVK = GroupVersionKind(api_version="policy/v1", kind="PodDisruptionBudgetList")
    _props = KubePodDisruptionBudgetListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubePodDisruptionBudgetProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubePodDisruptionBudgetProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePriorityClassListProps(Struct):
    """PriorityClassList in scheduling.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#priorityclasslist-v1-scheduling-k8s-io"""

    items: Value[Sequence[KubePriorityClassProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubePriorityClassList(Resource):
    """PriorityClassList in scheduling.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#priorityclasslist-v1-scheduling-k8s-io"""

    GVK = GroupVersionKind(api_version="scheduling.k8s.io/v1", kind="PriorityClassList")
    _props = KubePriorityClassListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubePriorityClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubePriorityClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePriorityLevelConfigurationListProps(Struct):
    """PriorityLevelConfigurationList in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#prioritylevelconfigurationlist-v1-flowcontrol-apiserver-k8s-io"""

    items: Value[Sequence[KubePriorityLevelConfigurationProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubePriorityLevelConfigurationList(Resource):
    """PriorityLevelConfigurationList in flowcontrol.apiserver.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#prioritylevelconfigurationlist-v1-flowcontrol-apiserver-k8s-io"""

    GVK = GroupVersionKind(api_version="flowcontrol.apiserver.k8s.io/v1", kind="PriorityLevelConfigurationList")
    _props = KubePriorityLevelConfigurationListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubePriorityLevelConfigurationProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubePriorityLevelConfigurationProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeResourceQuotaProps(Struct):
    """ResourceQuota in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcequota-v1-core"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[ResourceQuotaSpec | Fields] | None = wire("spec", default=None)


class KubeResourceQuota(Resource):
    """ResourceQuota in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcequota-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="ResourceQuota")
    _props = KubeResourceQuotaProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ResourceQuotaSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ResourceQuotaSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeResourceSliceProps(Struct):
    """ResourceSlice in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceslice-v1-resource-k8s-io

    Since Kubernetes 1.34.
    """

    spec: Value[ResourceSliceSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeResourceSlice(Resource):
    """ResourceSlice in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceslice-v1-resource-k8s-io

    Since Kubernetes 1.34.
    """

    GVK = GroupVersionKind(api_version="resource.k8s.io/v1", kind="ResourceSlice")
    _props = KubeResourceSliceProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[ResourceSliceSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[ResourceSliceSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeRoleBindingListProps(Struct):
    """RoleBindingList in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rolebindinglist-v1-rbac-authorization-k8s-io"""

    items: Value[Sequence[KubeRoleBindingProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeRoleBindingList(Resource):
    """RoleBindingList in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rolebindinglist-v1-rbac-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="rbac.authorization.k8s.io/v1", kind="RoleBindingList")
    _props = KubeRoleBindingListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeRoleBindingProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeRoleBindingProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeRoleListProps(Struct):
    """RoleList in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rolelist-v1-rbac-authorization-k8s-io"""

    items: Value[Sequence[KubeRoleProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeRoleList(Resource):
    """RoleList in rbac.authorization.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rolelist-v1-rbac-authorization-k8s-io"""

    GVK = GroupVersionKind(api_version="rbac.authorization.k8s.io/v1", kind="RoleList")
    _props = KubeRoleListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeRoleProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeRoleProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeRuntimeClassListProps(Struct):
    """RuntimeClassList in node.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#runtimeclasslist-v1-node-k8s-io"""

    items: Value[Sequence[KubeRuntimeClassProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeRuntimeClassList(Resource):
    """RuntimeClassList in node.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#runtimeclasslist-v1-node-k8s-io"""

    GVK = GroupVersionKind(api_version="node.k8s.io/v1", kind="RuntimeClassList")
    _props = KubeRuntimeClassListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeRuntimeClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeRuntimeClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeSecretListProps(Struct):
    """SecretList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretlist-v1-core"""

    items: Value[Sequence[KubeSecretProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeSecretList(Resource):
    """SecretList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretlist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="SecretList")
    _props = KubeSecretListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeSecretProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeSecretProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeServiceAccountListProps(Struct):
    """ServiceAccountList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceaccountlist-v1-core"""

    items: Value[Sequence[KubeServiceAccountProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeServiceAccountList(Resource):
    """ServiceAccountList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceaccountlist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="ServiceAccountList")
    _props = KubeServiceAccountListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeServiceAccountProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeServiceAccountProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeServiceCidrListProps(Struct):
    """ServiceCIDRList in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicecidrlist-v1-networking-k8s-io"""

    items: Value[Sequence[KubeServiceCidrProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeServiceCidrList(Resource):
    """ServiceCIDRList in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicecidrlist-v1-networking-k8s-io"""

    GVK = GroupVersionKind(api_version="networking.k8s.io/v1", kind="ServiceCIDRList")
    _props = KubeServiceCidrListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeServiceCidrProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeServiceCidrProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeServiceListProps(Struct):
    """ServiceList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicelist-v1-core"""

    items: Value[Sequence[KubeServiceProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeServiceList(Resource):
    """ServiceList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicelist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="ServiceList")
    _props = KubeServiceListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeServiceProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeServiceProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeStorageClassListProps(Struct):
    """StorageClassList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageclasslist-v1-storage-k8s-io"""

    items: Value[Sequence[KubeStorageClassProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeStorageClassList(Resource):
    """StorageClassList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageclasslist-v1-storage-k8s-io"""

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="StorageClassList")
    _props = KubeStorageClassListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeStorageClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeStorageClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeStorageVersionMigrationListProps(Struct):
    """StorageVersionMigrationList in storagemigration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversionmigrationlist-v1-storagemigration-k8s-io"""

    items: Value[Sequence[KubeStorageVersionMigrationProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeStorageVersionMigrationList(Resource):
    """StorageVersionMigrationList in storagemigration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversionmigrationlist-v1-storagemigration-k8s-io"""

    GVK = GroupVersionKind(api_version="storagemigration.k8s.io/v1", kind="StorageVersionMigrationList")
    _props = KubeStorageVersionMigrationListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeStorageVersionMigrationProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeStorageVersionMigrationProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeValidatingAdmissionPolicyBindingListProps(Struct):
    """ValidatingAdmissionPolicyBindingList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicybindinglist-v1-admissionregistration-k8s-io"""

    items: Value[Sequence[KubeValidatingAdmissionPolicyBindingProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeValidatingAdmissionPolicyBindingList(Resource):
    """ValidatingAdmissionPolicyBindingList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicybindinglist-v1-admissionregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="ValidatingAdmissionPolicyBindingList")
    _props = KubeValidatingAdmissionPolicyBindingListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeValidatingAdmissionPolicyBindingProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeValidatingAdmissionPolicyBindingProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeValidatingAdmissionPolicyListProps(Struct):
    """ValidatingAdmissionPolicyList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicylist-v1-admissionregistration-k8s-io"""

    items: Value[Sequence[KubeValidatingAdmissionPolicyProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeValidatingAdmissionPolicyList(Resource):
    """ValidatingAdmissionPolicyList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingadmissionpolicylist-v1-admissionregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="ValidatingAdmissionPolicyList")
    _props = KubeValidatingAdmissionPolicyListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeValidatingAdmissionPolicyProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeValidatingAdmissionPolicyProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeValidatingWebhookConfigurationListProps(Struct):
    """ValidatingWebhookConfigurationList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingwebhookconfigurationlist-v1-admissionregistration-k8s-io"""

    items: Value[Sequence[KubeValidatingWebhookConfigurationProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeValidatingWebhookConfigurationList(Resource):
    """ValidatingWebhookConfigurationList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validatingwebhookconfigurationlist-v1-admissionregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="ValidatingWebhookConfigurationList")
    _props = KubeValidatingWebhookConfigurationListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeValidatingWebhookConfigurationProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeValidatingWebhookConfigurationProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeVolumeAttachmentProps(Struct):
    """VolumeAttachment in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachment-v1-storage-k8s-io"""

    spec: Value[VolumeAttachmentSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeVolumeAttachment(Resource):
    """VolumeAttachment in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachment-v1-storage-k8s-io"""

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="VolumeAttachment")
    _props = KubeVolumeAttachmentProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[VolumeAttachmentSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[VolumeAttachmentSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeVolumeAttributesClassListProps(Struct):
    """VolumeAttributesClassList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattributesclasslist-v1-storage-k8s-io"""

    items: Value[Sequence[KubeVolumeAttributesClassProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeVolumeAttributesClassList(Resource):
    """VolumeAttributesClassList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattributesclasslist-v1-storage-k8s-io"""

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="VolumeAttributesClassList")
    _props = KubeVolumeAttributesClassListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeVolumeAttributesClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeVolumeAttributesClassProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class ProjectedVolumeSource(Struct):
    """ProjectedVolumeSource in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#projectedvolumesource-v1-core"""

    default_mode: Value[int] | None = wire("defaultMode", default=None)
    """The server's default is `0o644`."""
    default_user: Value[int] | None = wire("defaultUser", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate AtomicWriteVolumeUserFields is on."""
    sources: Value[Sequence[VolumeProjection | Fields]] | None = wire("sources", default=None)


class ResourceClaimSpec(Struct):
    """ResourceClaimSpec in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimspec-v1-resource-k8s-io"""

    devices: Value[DeviceClaim | Fields] | None = wire("devices", default=None)


class ResourceClaimTemplateSpec(Struct):
    """ResourceClaimTemplateSpec in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimtemplatespec-v1-resource-k8s-io"""

    metadata: Value[ObjectMeta | Fields] | None = wire("metadata", default=None)
    spec: Value[ResourceClaimSpec | Fields] | None = wire("spec", default=None)


class Volume(Struct):
    """Volume in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volume-v1-core"""

    name: Value[Text] = wire("name")
    aws_elastic_block_store: Value[AwsElasticBlockStoreVolumeSource | Fields] | None = wire("awsElasticBlockStore", default=None)
    azure_disk: Value[AzureDiskVolumeSource | Fields] | None = wire("azureDisk", default=None)
    azure_file: Value[AzureFileVolumeSource | Fields] | None = wire("azureFile", default=None)
    cephfs: Value[CephFsVolumeSource | Fields] | None = wire("cephfs", default=None)
    cinder: Value[CinderVolumeSource | Fields] | None = wire("cinder", default=None)
    config_map: Value[ConfigMapVolumeSource | Fields] | None = wire("configMap", default=None)
    csi: Value[CsiVolumeSource | Fields] | None = wire("csi", default=None)
    downward_api: Value[DownwardApiVolumeSource | Fields] | None = wire("downwardAPI", default=None)
    empty_dir: Value[EmptyDirVolumeSource | Fields] | None = wire("emptyDir", default=None)
    ephemeral: Value[EphemeralVolumeSource | Fields] | None = wire("ephemeral", default=None)
    fc: Value[FcVolumeSource | Fields] | None = wire("fc", default=None)
    flex_volume: Value[FlexVolumeSource | Fields] | None = wire("flexVolume", default=None)
    flocker: Value[FlockerVolumeSource | Fields] | None = wire("flocker", default=None)
    gce_persistent_disk: Value[GcePersistentDiskVolumeSource | Fields] | None = wire("gcePersistentDisk", default=None)
    git_repo: Value[GitRepoVolumeSource | Fields] | None = wire("gitRepo", default=None)
    glusterfs: Value[GlusterfsVolumeSource | Fields] | None = wire("glusterfs", default=None)
    host_path: Value[HostPathVolumeSource | Fields] | None = wire("hostPath", default=None)
    image: Value[ImageVolumeSource | Fields] | None = wire("image", default=None)
    """Since Kubernetes 1.31. Up to 1.34, the server may drop it unless the feature gate ImageVolume is on."""
    iscsi: Value[IscsiVolumeSource | Fields] | None = wire("iscsi", default=None)
    nfs: Value[NfsVolumeSource | Fields] | None = wire("nfs", default=None)
    persistent_volume_claim: Value[PersistentVolumeClaimVolumeSource | Fields] | None = wire("persistentVolumeClaim", default=None)
    photon_persistent_disk: Value[PhotonPersistentDiskVolumeSource | Fields] | None = wire("photonPersistentDisk", default=None)
    portworx_volume: Value[PortworxVolumeSource | Fields] | None = wire("portworxVolume", default=None)
    projected: Value[ProjectedVolumeSource | Fields] | None = wire("projected", default=None)
    quobyte: Value[QuobyteVolumeSource | Fields] | None = wire("quobyte", default=None)
    rbd: Value[RbdVolumeSource | Fields] | None = wire("rbd", default=None)
    scale_io: Value[ScaleIoVolumeSource | Fields] | None = wire("scaleIO", default=None)
    secret: Value[SecretVolumeSource | Fields] | None = wire("secret", default=None)
    storageos: Value[StorageOsVolumeSource | Fields] | None = wire("storageos", default=None)
    vsphere_volume: Value[VsphereVirtualDiskVolumeSource | Fields] | None = wire("vsphereVolume", default=None)


class CustomResourceDefinitionSpec(Struct):
    """CustomResourceDefinitionSpec in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinitionspec-v1-apiextensions-k8s-io"""

    group: Value[Text] = wire("group")
    names: Value[CustomResourceDefinitionNames | Fields] = wire("names")
    scope: Value[Text] = wire("scope")
    versions: Value[Sequence[CustomResourceDefinitionVersion | Fields]] = wire("versions")
    conversion: Value[CustomResourceConversion | Fields] | None = wire("conversion", default=None)
    """The server's default is `{'strategy': 'None'}`."""
    preserve_unknown_fields: Value[bool] | None = wire("preserveUnknownFields", default=None)


class KubeCustomResourceDefinitionProps(Struct):
    """CustomResourceDefinition in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinition-v1-apiextensions-k8s-io"""

    spec: Value[CustomResourceDefinitionSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeCustomResourceDefinition(Resource):
    """CustomResourceDefinition in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinition-v1-apiextensions-k8s-io"""

    GVK = GroupVersionKind(api_version="apiextensions.k8s.io/v1", kind="CustomResourceDefinition")
    _props = KubeCustomResourceDefinitionProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[CustomResourceDefinitionSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[CustomResourceDefinitionSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeHorizontalPodAutoscalerListV2Props(Struct):
    """HorizontalPodAutoscalerList in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerlist-v2-autoscaling"""

    items: Value[Sequence[KubeHorizontalPodAutoscalerV2Props | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeHorizontalPodAutoscalerListV2(Resource):
    """HorizontalPodAutoscalerList in autoscaling/v2: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerlist-v2-autoscaling"""

    GVK = GroupVersionKind(api_version="autoscaling/v2", kind="HorizontalPodAutoscalerList")
    _props = KubeHorizontalPodAutoscalerListV2Props
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeHorizontalPodAutoscalerV2Props | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeHorizontalPodAutoscalerV2Props | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeIngressListProps(Struct):
    """IngressList in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingresslist-v1-networking-k8s-io"""

    items: Value[Sequence[KubeIngressProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeIngressList(Resource):
    """IngressList in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ingresslist-v1-networking-k8s-io"""

    GVK = GroupVersionKind(api_version="networking.k8s.io/v1", kind="IngressList")
    _props = KubeIngressListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeIngressProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeIngressProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeMutatingAdmissionPolicyBindingListProps(Struct):
    """MutatingAdmissionPolicyBindingList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicybindinglist-v1-admissionregistration-k8s-io"""

    items: Value[Sequence[KubeMutatingAdmissionPolicyBindingProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeMutatingAdmissionPolicyBindingList(Resource):
    """MutatingAdmissionPolicyBindingList in admissionregistration.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#mutatingadmissionpolicybindinglist-v1-admissionregistration-k8s-io"""

    GVK = GroupVersionKind(api_version="admissionregistration.k8s.io/v1", kind="MutatingAdmissionPolicyBindingList")
    _props = KubeMutatingAdmissionPolicyBindingListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeMutatingAdmissionPolicyBindingProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeMutatingAdmissionPolicyBindingProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeNetworkPolicyListProps(Struct):
    """NetworkPolicyList in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicylist-v1-networking-k8s-io"""

    items: Value[Sequence[KubeNetworkPolicyProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeNetworkPolicyList(Resource):
    """NetworkPolicyList in networking.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkpolicylist-v1-networking-k8s-io"""

    GVK = GroupVersionKind(api_version="networking.k8s.io/v1", kind="NetworkPolicyList")
    _props = KubeNetworkPolicyListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeNetworkPolicyProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeNetworkPolicyProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePersistentVolumeListProps(Struct):
    """PersistentVolumeList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumelist-v1-core"""

    items: Value[Sequence[KubePersistentVolumeProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubePersistentVolumeList(Resource):
    """PersistentVolumeList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumelist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="PersistentVolumeList")
    _props = KubePersistentVolumeListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubePersistentVolumeProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubePersistentVolumeProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeResourceClaimProps(Struct):
    """ResourceClaim in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaim-v1-resource-k8s-io

    Since Kubernetes 1.34.
    """

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[ResourceClaimSpec | Fields] | None = wire("spec", default=None)


class KubeResourceClaim(Resource):
    """ResourceClaim in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaim-v1-resource-k8s-io

    Since Kubernetes 1.34.
    """

    GVK = GroupVersionKind(api_version="resource.k8s.io/v1", kind="ResourceClaim")
    _props = KubeResourceClaimProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ResourceClaimSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ResourceClaimSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeResourceClaimTemplateProps(Struct):
    """ResourceClaimTemplate in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimtemplate-v1-resource-k8s-io

    Since Kubernetes 1.34.
    """

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[ResourceClaimTemplateSpec | Fields] | None = wire("spec", default=None)


class KubeResourceClaimTemplate(Resource):
    """ResourceClaimTemplate in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimtemplate-v1-resource-k8s-io

    Since Kubernetes 1.34.
    """

    GVK = GroupVersionKind(api_version="resource.k8s.io/v1", kind="ResourceClaimTemplate")
    _props = KubeResourceClaimTemplateProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ResourceClaimTemplateSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ResourceClaimTemplateSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeResourceQuotaListProps(Struct):
    """ResourceQuotaList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcequotalist-v1-core"""

    items: Value[Sequence[KubeResourceQuotaProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeResourceQuotaList(Resource):
    """ResourceQuotaList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcequotalist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="ResourceQuotaList")
    _props = KubeResourceQuotaListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeResourceQuotaProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeResourceQuotaProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeResourceSliceListProps(Struct):
    """ResourceSliceList in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceslicelist-v1-resource-k8s-io"""

    items: Value[Sequence[KubeResourceSliceProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeResourceSliceList(Resource):
    """ResourceSliceList in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceslicelist-v1-resource-k8s-io"""

    GVK = GroupVersionKind(api_version="resource.k8s.io/v1", kind="ResourceSliceList")
    _props = KubeResourceSliceListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeResourceSliceProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeResourceSliceProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeVolumeAttachmentListProps(Struct):
    """VolumeAttachmentList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachmentlist-v1-storage-k8s-io"""

    items: Value[Sequence[KubeVolumeAttachmentProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeVolumeAttachmentList(Resource):
    """VolumeAttachmentList in storage.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachmentlist-v1-storage-k8s-io"""

    GVK = GroupVersionKind(api_version="storage.k8s.io/v1", kind="VolumeAttachmentList")
    _props = KubeVolumeAttachmentListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeVolumeAttachmentProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeVolumeAttachmentProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class PodSpec(Struct):
    """PodSpec in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podspec-v1-core"""

    containers: Value[Sequence[Container | Fields]] = wire("containers")
    active_deadline_seconds: Value[int] | None = wire("activeDeadlineSeconds", default=None)
    affinity: Value[Affinity | Fields] | None = wire("affinity", default=None)
    automount_service_account_token: Value[bool] | None = wire("automountServiceAccountToken", default=None)
    dns_config: Value[PodDnsConfig | Fields] | None = wire("dnsConfig", default=None)
    dns_policy: Value[Literal['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None']] | None = wire("dnsPolicy", default=None)
    """The server's default is `'ClusterFirst'`."""
    enable_service_links: Value[bool] | None = wire("enableServiceLinks", default=None)
    ephemeral_containers: Value[Sequence[EphemeralContainer | Fields]] | None = wire("ephemeralContainers", default=None)
    eviction_responders: Value[Sequence[EvictionResponder | Fields]] | None = wire("evictionResponders", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate EvictionRequestAPI is on."""
    host_aliases: Value[Sequence[HostAlias | Fields]] | None = wire("hostAliases", default=None)
    host_ipc: Value[bool] | None = wire("hostIPC", default=None)
    host_network: Value[bool] | None = wire("hostNetwork", default=None)
    host_pid: Value[bool] | None = wire("hostPID", default=None)
    host_users: Value[bool] | None = wire("hostUsers", default=None)
    """Up to 1.32, the server may drop it unless the feature gate UserNamespacesSupport is on."""
    hostname: Value[Text] | None = wire("hostname", default=None)
    hostname_override: Value[Text] | None = wire("hostnameOverride", default=None)
    """Since Kubernetes 1.34. Up to 1.34, the server may drop it unless the feature gate HostnameOverride is on."""
    image_pull_secrets: Value[Sequence[LocalObjectReference | Fields]] | None = wire("imagePullSecrets", default=None)
    init_containers: Value[Sequence[Container | Fields]] | None = wire("initContainers", default=None)
    node_name: Value[Text] | None = wire("nodeName", default=None)
    node_selector: Value[Mapping[str, Text]] | None = wire("nodeSelector", default=None)
    os: Value[PodOs | Fields] | None = wire("os", default=None)
    overhead: Value[Mapping[str, Amount]] | None = wire("overhead", default=None)
    preemption_policy: Value[Literal['Never', 'PreemptLowerPriority']] | None = wire("preemptionPolicy", default=None)
    priority: Value[int] | None = wire("priority", default=None)
    priority_class_name: Value[Text] | None = wire("priorityClassName", default=None)
    readiness_gates: Value[Sequence[PodReadinessGate | Fields]] | None = wire("readinessGates", default=None)
    resource_claims: Value[Sequence[PodResourceClaim | Fields]] | None = wire("resourceClaims", default=None)
    """Up to 1.33, the server may drop it unless the feature gate DynamicResourceAllocation is on."""
    resources: Value[ResourceRequirements | Fields] | None = wire("resources", default=None)
    """Since Kubernetes 1.32. Up to 1.33, the server may drop it unless the feature gate PodLevelResources is on."""
    restart_policy: Value[Literal['Always', 'Never', 'OnFailure']] | None = wire("restartPolicy", default=None)
    """The server's default is `'Always'`."""
    runtime_class_name: Value[Text] | None = wire("runtimeClassName", default=None)
    scheduler_name: Value[Text] | None = wire("schedulerName", default=None)
    """The server's default is `'default-scheduler'`."""
    scheduling_gates: Value[Sequence[PodSchedulingGate | Fields]] | None = wire("schedulingGates", default=None)
    scheduling_group: Value[PodSchedulingGroup | Fields] | None = wire("schedulingGroup", default=None)
    """Since Kubernetes 1.36. Up to 1.37, the server may drop it unless the feature gate GenericWorkload is on."""
    security_context: Value[PodSecurityContext | Fields] | None = wire("securityContext", default=None)
    service_account: Value[Text] | None = wire("serviceAccount", default=None)
    service_account_name: Value[Text] | None = wire("serviceAccountName", default=None)
    set_hostname_as_fqdn: Value[bool] | None = wire("setHostnameAsFQDN", default=None)
    share_process_namespace: Value[bool] | None = wire("shareProcessNamespace", default=None)
    subdomain: Value[Text] | None = wire("subdomain", default=None)
    termination_grace_period_seconds: Value[int] | None = wire("terminationGracePeriodSeconds", default=None)
    """The server's default is `30`."""
    tolerations: Value[Sequence[Toleration | Fields]] | None = wire("tolerations", default=None)
    topology_spread_constraints: Value[Sequence[TopologySpreadConstraint | Fields]] | None = wire("topologySpreadConstraints", default=None)
    volumes: Value[Sequence[Volume | Fields]] | None = wire("volumes", default=None)


class PodTemplateSpec(Struct):
    """PodTemplateSpec in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podtemplatespec-v1-core"""

    metadata: Value[ObjectMeta | Fields] | None = wire("metadata", default=None)
    spec: Value[PodSpec | Fields] | None = wire("spec", default=None)


class ReplicaSetSpec(Struct):
    """ReplicaSetSpec in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicasetspec-v1-apps"""

    selector: Value[LabelSelector | Fields] = wire("selector")
    min_ready_seconds: Value[int] | None = wire("minReadySeconds", default=None)
    replicas: Value[int] | None = wire("replicas", default=None)
    """The server's default is `1`."""
    template: Value[PodTemplateSpec | Fields] | None = wire("template", default=None)


class ReplicationControllerSpec(Struct):
    """ReplicationControllerSpec in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicationcontrollerspec-v1-core"""

    min_ready_seconds: Value[int] | None = wire("minReadySeconds", default=None)
    replicas: Value[int] | None = wire("replicas", default=None)
    """The server's default is `1`."""
    selector: Value[Mapping[str, Text]] | None = wire("selector", default=None)
    template: Value[PodTemplateSpec | Fields] | None = wire("template", default=None)


class StatefulSetSpec(Struct):
    """StatefulSetSpec in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetspec-v1-apps"""

    selector: Value[LabelSelector | Fields] = wire("selector")
    template: Value[PodTemplateSpec | Fields] = wire("template")
    min_ready_seconds: Value[int] | None = wire("minReadySeconds", default=None)
    ordinals: Value[StatefulSetOrdinals | Fields] | None = wire("ordinals", default=None)
    persistent_volume_claim_retention_policy: Value[StatefulSetPersistentVolumeClaimRetentionPolicy | Fields] | None = wire("persistentVolumeClaimRetentionPolicy", default=None)
    pod_management_policy: Value[Literal['OrderedReady', 'Parallel']] | None = wire("podManagementPolicy", default=None)
    """The server's default is `'OrderedReady'`."""
    replicas: Value[int] | None = wire("replicas", default=None)
    """The server's default is `1`."""
    revision_history_limit: Value[int] | None = wire("revisionHistoryLimit", default=None)
    """The server's default is `10`."""
    service_name: Value[Text] | None = wire("serviceName", default=None)
    update_strategy: Value[StatefulSetUpdateStrategy | Fields] | None = wire("updateStrategy", default=None)
    volume_claim_templates: Value[Sequence[KubePersistentVolumeClaimProps | Fields]] | None = wire("volumeClaimTemplates", default=None)


class DaemonSetSpec(Struct):
    """DaemonSetSpec in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonsetspec-v1-apps"""

    selector: Value[LabelSelector | Fields] = wire("selector")
    template: Value[PodTemplateSpec | Fields] = wire("template")
    min_ready_seconds: Value[int] | None = wire("minReadySeconds", default=None)
    revision_history_limit: Value[int] | None = wire("revisionHistoryLimit", default=None)
    """The server's default is `10`."""
    update_strategy: Value[DaemonSetUpdateStrategy | Fields] | None = wire("updateStrategy", default=None)


class DeploymentSpec(Struct):
    """DeploymentSpec in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentspec-v1-apps"""

    selector: Value[LabelSelector | Fields] = wire("selector")
    template: Value[PodTemplateSpec | Fields] = wire("template")
    min_ready_seconds: Value[int] | None = wire("minReadySeconds", default=None)
    paused: Value[bool] | None = wire("paused", default=None)
    progress_deadline_seconds: Value[int] | None = wire("progressDeadlineSeconds", default=None)
    """The server's default is `600`."""
    replicas: Value[int] | None = wire("replicas", default=None)
    """The server's default is `1`."""
    revision_history_limit: Value[int] | None = wire("revisionHistoryLimit", default=None)
    """The server's default is `10`."""
    strategy: Value[DeploymentStrategy | Fields] | None = wire("strategy", default=None)


class JobSpec(Struct):
    """JobSpec in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jobspec-v1-batch"""

    template: Value[PodTemplateSpec | Fields] = wire("template")
    active_deadline_seconds: Value[int] | None = wire("activeDeadlineSeconds", default=None)
    backoff_limit: Value[int] | None = wire("backoffLimit", default=None)
    backoff_limit_per_index: Value[int] | None = wire("backoffLimitPerIndex", default=None)
    completion_mode: Value[Literal['Indexed', 'NonIndexed']] | None = wire("completionMode", default=None)
    completions: Value[int] | None = wire("completions", default=None)
    managed_by: Value[Text] | None = wire("managedBy", default=None)
    """Up to 1.31, the server may drop it unless the feature gate JobManagedBy is on."""
    manual_selector: Value[bool] | None = wire("manualSelector", default=None)
    max_failed_indexes: Value[int] | None = wire("maxFailedIndexes", default=None)
    parallelism: Value[int] | None = wire("parallelism", default=None)
    pod_failure_policy: Value[PodFailurePolicy | Fields] | None = wire("podFailurePolicy", default=None)
    pod_replacement_policy: Value[Literal['Failed', 'TerminatingOrFailed']] | None = wire("podReplacementPolicy", default=None)
    scheduling: Value[JobSchedulingConfiguration | Fields] | None = wire("scheduling", default=None)
    """Since Kubernetes 1.37. Up to 1.37, the server may drop it unless the feature gate WorkloadWithJob is on."""
    selector: Value[LabelSelector | Fields] | None = wire("selector", default=None)
    success_policy: Value[SuccessPolicy | Fields] | None = wire("successPolicy", default=None)
    """Up to 1.30, the server may drop it unless the feature gate JobSuccessPolicy is on."""
    suspend: Value[bool] | None = wire("suspend", default=None)
    ttl_seconds_after_finished: Value[int] | None = wire("ttlSecondsAfterFinished", default=None)


class JobTemplateSpec(Struct):
    """JobTemplateSpec in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jobtemplatespec-v1-batch"""

    metadata: Value[ObjectMeta | Fields] | None = wire("metadata", default=None)
    spec: Value[JobSpec | Fields] | None = wire("spec", default=None)


class KubeCustomResourceDefinitionListProps(Struct):
    """CustomResourceDefinitionList in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinitionlist-v1-apiextensions-k8s-io"""

    items: Value[Sequence[KubeCustomResourceDefinitionProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeCustomResourceDefinitionList(Resource):
    """CustomResourceDefinitionList in apiextensions.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinitionlist-v1-apiextensions-k8s-io"""

    GVK = GroupVersionKind(api_version="apiextensions.k8s.io/v1", kind="CustomResourceDefinitionList")
    _props = KubeCustomResourceDefinitionListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeCustomResourceDefinitionProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeCustomResourceDefinitionProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeDaemonSetProps(Struct):
    """DaemonSet in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonset-v1-apps"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[DaemonSetSpec | Fields] | None = wire("spec", default=None)


class KubeDaemonSet(Resource):
    """DaemonSet in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonset-v1-apps"""

    GVK = GroupVersionKind(api_version="apps/v1", kind="DaemonSet")
    _props = KubeDaemonSetProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[DaemonSetSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[DaemonSetSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeDeploymentProps(Struct):
    """Deployment in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deployment-v1-apps"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[DeploymentSpec | Fields] | None = wire("spec", default=None)


class KubeDeployment(Resource):
    """Deployment in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deployment-v1-apps"""

    GVK = GroupVersionKind(api_version="apps/v1", kind="Deployment")
    _props = KubeDeploymentProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[DeploymentSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[DeploymentSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeJobProps(Struct):
    """Job in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#job-v1-batch"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[JobSpec | Fields] | None = wire("spec", default=None)


class KubeJob(Resource):
    """Job in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#job-v1-batch"""

    GVK = GroupVersionKind(api_version="batch/v1", kind="Job")
    _props = KubeJobProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[JobSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[JobSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePodProps(Struct):
    """Pod in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#pod-v1-core"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[PodSpec | Fields] | None = wire("spec", default=None)


class KubePod(Resource):
    """Pod in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#pod-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="Pod")
    _props = KubePodProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[PodSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[PodSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePodTemplateProps(Struct):
    """PodTemplate in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podtemplate-v1-core"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    template: Value[PodTemplateSpec | Fields] | None = wire("template", default=None)


class KubePodTemplate(Resource):
    """PodTemplate in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podtemplate-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="PodTemplate")
    _props = KubePodTemplateProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            template: Value[PodTemplateSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            template: Value[PodTemplateSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeReplicaSetProps(Struct):
    """ReplicaSet in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicaset-v1-apps"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[ReplicaSetSpec | Fields] | None = wire("spec", default=None)


class KubeReplicaSet(Resource):
    """ReplicaSet in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicaset-v1-apps"""

    GVK = GroupVersionKind(api_version="apps/v1", kind="ReplicaSet")
    _props = KubeReplicaSetProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ReplicaSetSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ReplicaSetSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeReplicationControllerProps(Struct):
    """ReplicationController in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicationcontroller-v1-core"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[ReplicationControllerSpec | Fields] | None = wire("spec", default=None)


class KubeReplicationController(Resource):
    """ReplicationController in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicationcontroller-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="ReplicationController")
    _props = KubeReplicationControllerProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ReplicationControllerSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[ReplicationControllerSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeResourceClaimListProps(Struct):
    """ResourceClaimList in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimlist-v1-resource-k8s-io"""

    items: Value[Sequence[KubeResourceClaimProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeResourceClaimList(Resource):
    """ResourceClaimList in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimlist-v1-resource-k8s-io"""

    GVK = GroupVersionKind(api_version="resource.k8s.io/v1", kind="ResourceClaimList")
    _props = KubeResourceClaimListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeResourceClaimProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeResourceClaimProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeResourceClaimTemplateListProps(Struct):
    """ResourceClaimTemplateList in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimtemplatelist-v1-resource-k8s-io"""

    items: Value[Sequence[KubeResourceClaimTemplateProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeResourceClaimTemplateList(Resource):
    """ResourceClaimTemplateList in resource.k8s.io/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimtemplatelist-v1-resource-k8s-io"""

    GVK = GroupVersionKind(api_version="resource.k8s.io/v1", kind="ResourceClaimTemplateList")
    _props = KubeResourceClaimTemplateListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeResourceClaimTemplateProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeResourceClaimTemplateProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeStatefulSetProps(Struct):
    """StatefulSet in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulset-v1-apps"""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[StatefulSetSpec | Fields] | None = wire("spec", default=None)


class KubeStatefulSet(Resource):
    """StatefulSet in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulset-v1-apps"""

    GVK = GroupVersionKind(api_version="apps/v1", kind="StatefulSet")
    _props = KubeStatefulSetProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[StatefulSetSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[StatefulSetSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class CronJobSpec(Struct):
    """CronJobSpec in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cronjobspec-v1-batch"""

    job_template: Value[JobTemplateSpec | Fields] = wire("jobTemplate")
    schedule: Value[Text] = wire("schedule")
    concurrency_policy: Value[Literal['Allow', 'Forbid', 'Replace']] | None = wire("concurrencyPolicy", default=None)
    """The server's default is `'Allow'`."""
    failed_jobs_history_limit: Value[int] | None = wire("failedJobsHistoryLimit", default=None)
    """The server's default is `1`."""
    starting_deadline_seconds: Value[int] | None = wire("startingDeadlineSeconds", default=None)
    successful_jobs_history_limit: Value[int] | None = wire("successfulJobsHistoryLimit", default=None)
    """The server's default is `3`."""
    suspend: Value[bool] | None = wire("suspend", default=None)
    """The server's default is `False`."""
    time_zone: Value[Text] | None = wire("timeZone", default=None)


class KubeCronJobProps(Struct):
    """CronJob in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cronjob-v1-batch"""

    spec: Value[CronJobSpec | Fields] = wire("spec")
    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)


class KubeCronJob(Resource):
    """CronJob in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cronjob-v1-batch"""

    GVK = GroupVersionKind(api_version="batch/v1", kind="CronJob")
    _props = KubeCronJobProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[CronJobSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            spec: Value[CronJobSpec | Fields],
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeDaemonSetListProps(Struct):
    """DaemonSetList in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonsetlist-v1-apps"""

    items: Value[Sequence[KubeDaemonSetProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeDaemonSetList(Resource):
    """DaemonSetList in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonsetlist-v1-apps"""

    GVK = GroupVersionKind(api_version="apps/v1", kind="DaemonSetList")
    _props = KubeDaemonSetListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeDaemonSetProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeDaemonSetProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeDeploymentListProps(Struct):
    """DeploymentList in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentlist-v1-apps"""

    items: Value[Sequence[KubeDeploymentProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeDeploymentList(Resource):
    """DeploymentList in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deploymentlist-v1-apps"""

    GVK = GroupVersionKind(api_version="apps/v1", kind="DeploymentList")
    _props = KubeDeploymentListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeDeploymentProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeDeploymentProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeJobListProps(Struct):
    """JobList in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#joblist-v1-batch"""

    items: Value[Sequence[KubeJobProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeJobList(Resource):
    """JobList in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#joblist-v1-batch"""

    GVK = GroupVersionKind(api_version="batch/v1", kind="JobList")
    _props = KubeJobListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeJobProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeJobProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePodListProps(Struct):
    """PodList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podlist-v1-core"""

    items: Value[Sequence[KubePodProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubePodList(Resource):
    """PodList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podlist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="PodList")
    _props = KubePodListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubePodProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubePodProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubePodTemplateListProps(Struct):
    """PodTemplateList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podtemplatelist-v1-core"""

    items: Value[Sequence[KubePodTemplateProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubePodTemplateList(Resource):
    """PodTemplateList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podtemplatelist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="PodTemplateList")
    _props = KubePodTemplateListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubePodTemplateProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubePodTemplateProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeReplicaSetListProps(Struct):
    """ReplicaSetList in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicasetlist-v1-apps"""

    items: Value[Sequence[KubeReplicaSetProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeReplicaSetList(Resource):
    """ReplicaSetList in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicasetlist-v1-apps"""

    GVK = GroupVersionKind(api_version="apps/v1", kind="ReplicaSetList")
    _props = KubeReplicaSetListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeReplicaSetProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeReplicaSetProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeReplicationControllerListProps(Struct):
    """ReplicationControllerList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicationcontrollerlist-v1-core"""

    items: Value[Sequence[KubeReplicationControllerProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeReplicationControllerList(Resource):
    """ReplicationControllerList in core/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicationcontrollerlist-v1-core"""

    GVK = GroupVersionKind(api_version="v1", kind="ReplicationControllerList")
    _props = KubeReplicationControllerListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeReplicationControllerProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeReplicationControllerProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeStatefulSetListProps(Struct):
    """StatefulSetList in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetlist-v1-apps"""

    items: Value[Sequence[KubeStatefulSetProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeStatefulSetList(Resource):
    """StatefulSetList in apps/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#statefulsetlist-v1-apps"""

    GVK = GroupVersionKind(api_version="apps/v1", kind="StatefulSetList")
    _props = KubeStatefulSetListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeStatefulSetProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeStatefulSetProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


class KubeCronJobListProps(Struct):
    """CronJobList in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cronjoblist-v1-batch"""

    items: Value[Sequence[KubeCronJobProps | Fields]] = wire("items")
    metadata: Value[ListMeta | Fields] | None = wire("metadata", default=None)


class KubeCronJobList(Resource):
    """CronJobList in batch/v1: https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cronjoblist-v1-batch"""

    GVK = GroupVersionKind(api_version="batch/v1", kind="CronJobList")
    _props = KubeCronJobListProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            items: Value[Sequence[KubeCronJobProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            items: Value[Sequence[KubeCronJobProps | Fields]],
            metadata: Value[ListMeta | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


__all__ = [
    "AdmissionregistrationJsonPatch",
    "AdmissionregistrationServiceReference",
    "AdmissionregistrationWebhookClientConfig",
    "Affinity",
    "AggregationRule",
    "ApiServiceSpec",
    "ApiextensionsServiceReference",
    "ApiextensionsWebhookClientConfig",
    "ApiregistrationServiceReference",
    "AppArmorProfile",
    "ApplyConfiguration",
    "AuditAnnotation",
    "AwsElasticBlockStoreVolumeSource",
    "AzureDiskVolumeSource",
    "AzureFilePersistentVolumeSource",
    "AzureFileVolumeSource",
    "BoundObjectReference",
    "Capabilities",
    "CapacityRequestPolicy",
    "CapacityRequestPolicyRange",
    "CapacityRequirements",
    "CelDeviceSelector",
    "CephFsPersistentVolumeSource",
    "CephFsVolumeSource",
    "CertificateSigningRequestSpec",
    "CinderPersistentVolumeSource",
    "CinderVolumeSource",
    "ClientIpConfig",
    "ClusterTrustBundleProjection",
    "ClusterTrustBundleSpec",
    "ComponentCondition",
    "ConfigMapEnvSource",
    "ConfigMapKeySelector",
    "ConfigMapNodeConfigSource",
    "ConfigMapProjection",
    "ConfigMapVolumeSource",
    "Container",
    "ContainerPort",
    "ContainerResizePolicy",
    "ContainerResourceMetricSourceV2",
    "ContainerRestartRule",
    "ContainerRestartRuleOnExitCodes",
    "CoreEndpointPort",
    "CoreEventSeries",
    "Counter",
    "CounterSet",
    "CronJobSpec",
    "CrossVersionObjectReference",
    "CrossVersionObjectReferenceV2",
    "CsiDriverSpec",
    "CsiNodeDriver",
    "CsiNodeSpec",
    "CsiPersistentVolumeSource",
    "CsiVolumeSource",
    "CustomResourceColumnDefinition",
    "CustomResourceConversion",
    "CustomResourceDefinitionNames",
    "CustomResourceDefinitionSpec",
    "CustomResourceDefinitionVersion",
    "CustomResourceSubresourceScale",
    "CustomResourceSubresources",
    "CustomResourceValidation",
    "DaemonSetSpec",
    "DaemonSetUpdateStrategy",
    "DeleteOptions",
    "DeploymentSpec",
    "DeploymentStrategy",
    "Device",
    "DeviceAttribute",
    "DeviceCapacity",
    "DeviceClaim",
    "DeviceClaimConfiguration",
    "DeviceClassConfiguration",
    "DeviceClassSpec",
    "DeviceConstraint",
    "DeviceCounterConsumption",
    "DeviceDerivedAttribute",
    "DeviceRequest",
    "DeviceSelector",
    "DeviceSubRequest",
    "DeviceTaint",
    "DeviceTaintRuleSpec",
    "DeviceTaintSelector",
    "DeviceToleration",
    "DiscoveryEndpointPort",
    "DownwardApiProjection",
    "DownwardApiVolumeFile",
    "DownwardApiVolumeSource",
    "EmptyDirVolumeSource",
    "Endpoint",
    "EndpointAddress",
    "EndpointConditions",
    "EndpointHints",
    "EndpointPort",
    "EndpointSubset",
    "EnvFromSource",
    "EnvVar",
    "EnvVarSource",
    "EphemeralContainer",
    "EphemeralVolumeSource",
    "EventSeries",
    "EventSource",
    "EventsEventSeries",
    "EvictionResponder",
    "ExactDeviceRequest",
    "ExecAction",
    "ExemptPriorityLevelConfiguration",
    "ExternalDocumentation",
    "ExternalMetricSourceV2",
    "FcVolumeSource",
    "FieldSelectorAttributes",
    "FieldSelectorRequirement",
    "FileKeySelector",
    "FlexPersistentVolumeSource",
    "FlexVolumeSource",
    "FlockerVolumeSource",
    "FlowDistinguisherMethod",
    "FlowSchemaSpec",
    "FlowcontrolSubject",
    "ForNode",
    "ForZone",
    "GcePersistentDiskVolumeSource",
    "GitRepoVolumeSource",
    "GlusterfsPersistentVolumeSource",
    "GlusterfsVolumeSource",
    "GroupResource",
    "GroupSubject",
    "GrpcAction",
    "HorizontalPodAutoscalerBehaviorV2",
    "HorizontalPodAutoscalerSpec",
    "HorizontalPodAutoscalerSpecV2",
    "HostAlias",
    "HostPathVolumeSource",
    "HpaScalingPolicyV2",
    "HpaScalingRulesV2",
    "HttpGetAction",
    "HttpHeader",
    "HttpIngressPath",
    "HttpIngressRuleValue",
    "ImageVolumeSource",
    "IngressBackend",
    "IngressClassParametersReference",
    "IngressClassSpec",
    "IngressRule",
    "IngressServiceBackend",
    "IngressSpec",
    "IngressTls",
    "IntOrString",
    "IoK8SApimachineryPkgApisMetaV1DeleteOptionsKind",
    "IpAddressSpec",
    "IpBlock",
    "IscsiPersistentVolumeSource",
    "IscsiVolumeSource",
    "JobSchedulingConfiguration",
    "JobSpec",
    "JobTemplateSpec",
    "JsonSchemaProps",
    "KeyToPath",
    "KubeApiService",
    "KubeApiServiceList",
    "KubeApiServiceListProps",
    "KubeApiServiceProps",
    "KubeBinding",
    "KubeBindingProps",
    "KubeCertificateSigningRequest",
    "KubeCertificateSigningRequestList",
    "KubeCertificateSigningRequestListProps",
    "KubeCertificateSigningRequestProps",
    "KubeClusterRole",
    "KubeClusterRoleBinding",
    "KubeClusterRoleBindingList",
    "KubeClusterRoleBindingListProps",
    "KubeClusterRoleBindingProps",
    "KubeClusterRoleList",
    "KubeClusterRoleListProps",
    "KubeClusterRoleProps",
    "KubeClusterTrustBundle",
    "KubeClusterTrustBundleList",
    "KubeClusterTrustBundleListProps",
    "KubeClusterTrustBundleProps",
    "KubeComponentStatus",
    "KubeComponentStatusList",
    "KubeComponentStatusListProps",
    "KubeComponentStatusProps",
    "KubeConfigMap",
    "KubeConfigMapList",
    "KubeConfigMapListProps",
    "KubeConfigMapProps",
    "KubeControllerRevision",
    "KubeControllerRevisionList",
    "KubeControllerRevisionListProps",
    "KubeControllerRevisionProps",
    "KubeCoreEvent",
    "KubeCoreEventList",
    "KubeCoreEventListProps",
    "KubeCoreEventProps",
    "KubeCronJob",
    "KubeCronJobList",
    "KubeCronJobListProps",
    "KubeCronJobProps",
    "KubeCsiDriver",
    "KubeCsiDriverList",
    "KubeCsiDriverListProps",
    "KubeCsiDriverProps",
    "KubeCsiNode",
    "KubeCsiNodeList",
    "KubeCsiNodeListProps",
    "KubeCsiNodeProps",
    "KubeCsiStorageCapacity",
    "KubeCsiStorageCapacityList",
    "KubeCsiStorageCapacityListProps",
    "KubeCsiStorageCapacityProps",
    "KubeCustomResourceDefinition",
    "KubeCustomResourceDefinitionList",
    "KubeCustomResourceDefinitionListProps",
    "KubeCustomResourceDefinitionProps",
    "KubeDaemonSet",
    "KubeDaemonSetList",
    "KubeDaemonSetListProps",
    "KubeDaemonSetProps",
    "KubeDeployment",
    "KubeDeploymentList",
    "KubeDeploymentListProps",
    "KubeDeploymentProps",
    "KubeDeviceClass",
    "KubeDeviceClassList",
    "KubeDeviceClassListProps",
    "KubeDeviceClassProps",
    "KubeDeviceTaintRule",
    "KubeDeviceTaintRuleList",
    "KubeDeviceTaintRuleListProps",
    "KubeDeviceTaintRuleProps",
    "KubeEndpointSlice",
    "KubeEndpointSliceList",
    "KubeEndpointSliceListProps",
    "KubeEndpointSliceProps",
    "KubeEndpoints",
    "KubeEndpointsList",
    "KubeEndpointsListProps",
    "KubeEndpointsProps",
    "KubeEvent",
    "KubeEventList",
    "KubeEventListProps",
    "KubeEventProps",
    "KubeEventsEvent",
    "KubeEventsEventList",
    "KubeEventsEventListProps",
    "KubeEventsEventProps",
    "KubeEviction",
    "KubeEvictionProps",
    "KubeFlowSchema",
    "KubeFlowSchemaList",
    "KubeFlowSchemaListProps",
    "KubeFlowSchemaProps",
    "KubeHorizontalPodAutoscaler",
    "KubeHorizontalPodAutoscalerList",
    "KubeHorizontalPodAutoscalerListProps",
    "KubeHorizontalPodAutoscalerListV2",
    "KubeHorizontalPodAutoscalerListV2Props",
    "KubeHorizontalPodAutoscalerProps",
    "KubeHorizontalPodAutoscalerV2",
    "KubeHorizontalPodAutoscalerV2Props",
    "KubeIngress",
    "KubeIngressClass",
    "KubeIngressClassList",
    "KubeIngressClassListProps",
    "KubeIngressClassProps",
    "KubeIngressList",
    "KubeIngressListProps",
    "KubeIngressProps",
    "KubeIpAddress",
    "KubeIpAddressList",
    "KubeIpAddressListProps",
    "KubeIpAddressProps",
    "KubeJob",
    "KubeJobList",
    "KubeJobListProps",
    "KubeJobProps",
    "KubeLease",
    "KubeLeaseList",
    "KubeLeaseListProps",
    "KubeLeaseProps",
    "KubeLimitRange",
    "KubeLimitRangeList",
    "KubeLimitRangeListProps",
    "KubeLimitRangeProps",
    "KubeLocalSubjectAccessReview",
    "KubeLocalSubjectAccessReviewProps",
    "KubeMutatingAdmissionPolicy",
    "KubeMutatingAdmissionPolicyBinding",
    "KubeMutatingAdmissionPolicyBindingList",
    "KubeMutatingAdmissionPolicyBindingListProps",
    "KubeMutatingAdmissionPolicyBindingProps",
    "KubeMutatingAdmissionPolicyList",
    "KubeMutatingAdmissionPolicyListProps",
    "KubeMutatingAdmissionPolicyProps",
    "KubeMutatingWebhookConfiguration",
    "KubeMutatingWebhookConfigurationList",
    "KubeMutatingWebhookConfigurationListProps",
    "KubeMutatingWebhookConfigurationProps",
    "KubeNamespace",
    "KubeNamespaceList",
    "KubeNamespaceListProps",
    "KubeNamespaceProps",
    "KubeNetworkPolicy",
    "KubeNetworkPolicyList",
    "KubeNetworkPolicyListProps",
    "KubeNetworkPolicyProps",
    "KubeNode",
    "KubeNodeList",
    "KubeNodeListProps",
    "KubeNodeProps",
    "KubePersistentVolume",
    "KubePersistentVolumeClaim",
    "KubePersistentVolumeClaimList",
    "KubePersistentVolumeClaimListProps",
    "KubePersistentVolumeClaimProps",
    "KubePersistentVolumeList",
    "KubePersistentVolumeListProps",
    "KubePersistentVolumeProps",
    "KubePod",
    "KubePodCertificateRequest",
    "KubePodCertificateRequestList",
    "KubePodCertificateRequestListProps",
    "KubePodCertificateRequestProps",
    "KubePodDisruptionBudget",
    "KubePodDisruptionBudgetList",
    "KubePodDisruptionBudgetListProps",
    "KubePodDisruptionBudgetProps",
    "KubePodList",
    "KubePodListProps",
    "KubePodProps",
    "KubePodTemplate",
    "KubePodTemplateList",
    "KubePodTemplateListProps",
    "KubePodTemplateProps",
    "KubePriorityClass",
    "KubePriorityClassList",
    "KubePriorityClassListProps",
    "KubePriorityClassProps",
    "KubePriorityLevelConfiguration",
    "KubePriorityLevelConfigurationList",
    "KubePriorityLevelConfigurationListProps",
    "KubePriorityLevelConfigurationProps",
    "KubeReplicaSet",
    "KubeReplicaSetList",
    "KubeReplicaSetListProps",
    "KubeReplicaSetProps",
    "KubeReplicationController",
    "KubeReplicationControllerList",
    "KubeReplicationControllerListProps",
    "KubeReplicationControllerProps",
    "KubeResourceClaim",
    "KubeResourceClaimList",
    "KubeResourceClaimListProps",
    "KubeResourceClaimProps",
    "KubeResourceClaimTemplate",
    "KubeResourceClaimTemplateList",
    "KubeResourceClaimTemplateListProps",
    "KubeResourceClaimTemplateProps",
    "KubeResourceQuota",
    "KubeResourceQuotaList",
    "KubeResourceQuotaListProps",
    "KubeResourceQuotaProps",
    "KubeResourceSlice",
    "KubeResourceSliceList",
    "KubeResourceSliceListProps",
    "KubeResourceSliceProps",
    "KubeRole",
    "KubeRoleBinding",
    "KubeRoleBindingList",
    "KubeRoleBindingListProps",
    "KubeRoleBindingProps",
    "KubeRoleList",
    "KubeRoleListProps",
    "KubeRoleProps",
    "KubeRuntimeClass",
    "KubeRuntimeClassList",
    "KubeRuntimeClassListProps",
    "KubeRuntimeClassProps",
    "KubeScale",
    "KubeScaleProps",
    "KubeSecret",
    "KubeSecretList",
    "KubeSecretListProps",
    "KubeSecretProps",
    "KubeSelfSubjectAccessReview",
    "KubeSelfSubjectAccessReviewProps",
    "KubeSelfSubjectReview",
    "KubeSelfSubjectReviewProps",
    "KubeSelfSubjectRulesReview",
    "KubeSelfSubjectRulesReviewProps",
    "KubeService",
    "KubeServiceAccount",
    "KubeServiceAccountList",
    "KubeServiceAccountListProps",
    "KubeServiceAccountProps",
    "KubeServiceCidr",
    "KubeServiceCidrList",
    "KubeServiceCidrListProps",
    "KubeServiceCidrProps",
    "KubeServiceList",
    "KubeServiceListProps",
    "KubeServiceProps",
    "KubeStatefulSet",
    "KubeStatefulSetList",
    "KubeStatefulSetListProps",
    "KubeStatefulSetProps",
    "KubeStatus",
    "KubeStatusProps",
    "KubeStorageClass",
    "KubeStorageClassList",
    "KubeStorageClassListProps",
    "KubeStorageClassProps",
    "KubeStorageVersionMigration",
    "KubeStorageVersionMigrationList",
    "KubeStorageVersionMigrationListProps",
    "KubeStorageVersionMigrationProps",
    "KubeSubjectAccessReview",
    "KubeSubjectAccessReviewProps",
    "KubeTokenRequest",
    "KubeTokenRequestProps",
    "KubeTokenReview",
    "KubeTokenReviewProps",
    "KubeValidatingAdmissionPolicy",
    "KubeValidatingAdmissionPolicyBinding",
    "KubeValidatingAdmissionPolicyBindingList",
    "KubeValidatingAdmissionPolicyBindingListProps",
    "KubeValidatingAdmissionPolicyBindingProps",
    "KubeValidatingAdmissionPolicyList",
    "KubeValidatingAdmissionPolicyListProps",
    "KubeValidatingAdmissionPolicyProps",
    "KubeValidatingWebhookConfiguration",
    "KubeValidatingWebhookConfigurationList",
    "KubeValidatingWebhookConfigurationListProps",
    "KubeValidatingWebhookConfigurationProps",
    "KubeVolumeAttachment",
    "KubeVolumeAttachmentList",
    "KubeVolumeAttachmentListProps",
    "KubeVolumeAttachmentProps",
    "KubeVolumeAttributesClass",
    "KubeVolumeAttributesClassList",
    "KubeVolumeAttributesClassListProps",
    "KubeVolumeAttributesClassProps",
    "LabelSelector",
    "LabelSelectorAttributes",
    "LabelSelectorRequirement",
    "LeaseSpec",
    "Lifecycle",
    "LifecycleHandler",
    "LimitRangeItem",
    "LimitRangeSpec",
    "LimitResponse",
    "LimitedPriorityLevelConfiguration",
    "ListMeta",
    "LocalObjectReference",
    "LocalVolumeSource",
    "ManagedFieldsEntry",
    "MatchCondition",
    "MatchResources",
    "MetricIdentifierV2",
    "MetricSpecV2",
    "MetricTargetV2",
    "MutatingAdmissionPolicyBindingSpec",
    "MutatingAdmissionPolicySpec",
    "MutatingWebhook",
    "Mutation",
    "NamedRuleWithOperations",
    "NamespaceSpec",
    "NetworkPolicyEgressRule",
    "NetworkPolicyIngressRule",
    "NetworkPolicyPeer",
    "NetworkPolicyPort",
    "NetworkPolicySpec",
    "NfsVolumeSource",
    "NodeAffinity",
    "NodeAllocatableMapping",
    "NodeAllocatableOverhead",
    "NodeAllocatableResource",
    "NodeConfigSource",
    "NodePodPreemptionPolicy",
    "NodeSelector",
    "NodeSelectorRequirement",
    "NodeSelectorTerm",
    "NodeSpec",
    "NonResourceAttributes",
    "NonResourcePolicyRule",
    "ObjectFieldSelector",
    "ObjectMeta",
    "ObjectMetricSourceV2",
    "ObjectReference",
    "OpaqueDeviceConfiguration",
    "Overhead",
    "OwnerReference",
    "ParamKind",
    "ParamRef",
    "ParentReference",
    "PersistentVolumeClaimSpec",
    "PersistentVolumeClaimTemplate",
    "PersistentVolumeClaimVolumeSource",
    "PersistentVolumeSpec",
    "PhotonPersistentDiskVolumeSource",
    "PodAffinity",
    "PodAffinityTerm",
    "PodAntiAffinity",
    "PodCertificateProjection",
    "PodCertificateRequestSpec",
    "PodDisruptionBudgetSpec",
    "PodDnsConfig",
    "PodDnsConfigOption",
    "PodFailurePolicy",
    "PodFailurePolicyOnExitCodesRequirement",
    "PodFailurePolicyOnPodConditionsPattern",
    "PodFailurePolicyRule",
    "PodOs",
    "PodReadinessGate",
    "PodResourceClaim",
    "PodSchedulingGate",
    "PodSchedulingGroup",
    "PodSecurityContext",
    "PodSpec",
    "PodTemplateSpec",
    "PodsMetricSourceV2",
    "PolicyRule",
    "PolicyRulesWithSubjects",
    "PortworxVolumeSource",
    "Preconditions",
    "PreferredSchedulingTerm",
    "PriorityLevelConfigurationReference",
    "PriorityLevelConfigurationSpec",
    "Probe",
    "ProjectedVolumeSource",
    "Quantity",
    "QueuingConfiguration",
    "QuobyteVolumeSource",
    "RbacSubject",
    "RbdPersistentVolumeSource",
    "RbdVolumeSource",
    "ReplicaSetSpec",
    "ReplicationControllerSpec",
    "ResourceAttributes",
    "ResourceClaim",
    "ResourceClaimSpec",
    "ResourceClaimTemplateSpec",
    "ResourceFieldSelector",
    "ResourceMetricSourceV2",
    "ResourcePolicyRule",
    "ResourcePool",
    "ResourceQuotaSpec",
    "ResourceRequirements",
    "ResourceSliceSpec",
    "RoleRef",
    "RollingUpdateDaemonSet",
    "RollingUpdateDeployment",
    "RollingUpdateStatefulSetStrategy",
    "RuleWithOperations",
    "ScaleIoPersistentVolumeSource",
    "ScaleIoVolumeSource",
    "ScaleSpec",
    "Scheduling",
    "ScopeSelector",
    "ScopedResourceSelectorRequirement",
    "SeLinuxOptions",
    "SeccompProfile",
    "SecretEnvSource",
    "SecretKeySelector",
    "SecretProjection",
    "SecretReference",
    "SecretVolumeSource",
    "SecurityContext",
    "SelectableField",
    "SelfSubjectAccessReviewSpec",
    "SelfSubjectRulesReviewSpec",
    "ServiceAccountSubject",
    "ServiceAccountTokenProjection",
    "ServiceBackendPort",
    "ServiceCidrSpec",
    "ServicePort",
    "ServiceReference",
    "ServiceSpec",
    "SessionAffinityConfig",
    "ShardInfo",
    "SleepAction",
    "StatefulSetOrdinals",
    "StatefulSetPersistentVolumeClaimRetentionPolicy",
    "StatefulSetSpec",
    "StatefulSetUpdateStrategy",
    "StatusCause",
    "StatusDetails",
    "StorageOsPersistentVolumeSource",
    "StorageOsVolumeSource",
    "StorageVersionMigrationSpec",
    "Subject",
    "SubjectAccessReviewSpec",
    "SuccessPolicy",
    "SuccessPolicyRule",
    "Sysctl",
    "Taint",
    "TcpSocketAction",
    "TokenRequest",
    "TokenRequestSpec",
    "TokenReviewSpec",
    "Toleration",
    "TopologyConstraintV1Alpha3",
    "TopologySelectorLabelRequirement",
    "TopologySelectorTerm",
    "TopologySpreadConstraint",
    "TypedLocalObjectReference",
    "TypedObjectReference",
    "UserSubject",
    "ValidatingAdmissionPolicyBindingSpec",
    "ValidatingAdmissionPolicySpec",
    "ValidatingWebhook",
    "Validation",
    "ValidationRule",
    "Variable",
    "Volume",
    "VolumeAttachmentSource",
    "VolumeAttachmentSpec",
    "VolumeDevice",
    "VolumeMount",
    "VolumeNodeAffinity",
    "VolumeNodeResources",
    "VolumeProjection",
    "VolumeResourceRequirements",
    "VsphereVirtualDiskVolumeSource",
    "WebhookClientConfig",
    "WebhookConversion",
    "WeightedPodAffinityTerm",
    "WindowsSecurityContextOptions",
    "WorkloadPodGroupDisruptionModeV1Alpha3",
    "WorkloadPodGroupGangSchedulingPolicyV1Alpha3",
    "WorkloadPodGroupResourceClaimV1Alpha3",
    "WorkloadPodGroupSchedulingConstraintsV1Alpha3",
    "WorkloadPodGroupSchedulingPolicyV1Alpha3",
]


KubeEventsEvent = KubeEvent
KubeEventsEventList = KubeEventList
