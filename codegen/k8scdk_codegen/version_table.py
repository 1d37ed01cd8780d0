"""Working out how the versions of Kubernetes differ. `k8scdk.kube.schema.by_version` describes and reads the result."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.kube.schema.kinds import KindSet
from k8scdk.kube.schema.model import Keywords

_GATED_FIELDS = {
    "AtomicWriteVolumeUserFields": """
        core.v1.ClusterTrustBundleProjection.user core.v1.ConfigMapVolumeSource.defaultUser
        core.v1.DownwardAPIVolumeFile.user core.v1.DownwardAPIVolumeSource.defaultUser core.v1.KeyToPath.user
        core.v1.PodCertificateProjection.user core.v1.ProjectedVolumeSource.defaultUser
        core.v1.SecretVolumeSource.defaultUser core.v1.ServiceAccountTokenProjection.user""",
    "ClusterTrustBundleProjection": "core.v1.VolumeProjection.clusterTrustBundle",
    "ContainerRestartRules": "core.v1.Container.restartPolicy core.v1.Container.restartPolicyRules",
    "ContainerStopSignals": "core.v1.Lifecycle.stopSignal",
    "CoordinatedLeaderElection": "coordination.v1.LeaseSpec.strategy coordination.v1.LeaseSpec.preferredHolder",
    "CrossNamespaceVolumeDataSource": "core.v1.PersistentVolumeClaimSpec.dataSourceRef",
    "CSIServiceAccountTokenSecrets": "storage.v1.CSIDriverSpec.serviceAccountTokenInSecrets",
    "CustomResourceFieldSelectors": "apiextensions.v1.CustomResourceDefinitionVersion.selectableFields",
    "DRAConsumableCapacity": """
        resource.v1.Device.allowMultipleAllocations resource.v1.DeviceCapacity.requestPolicy
        resource.v1.DeviceConstraint.distinctAttribute resource.v1.DeviceSubRequest.capacity
        resource.v1.ExactDeviceRequest.capacity""",
    "DRADerivedAttributes": """
        resource.v1.DeviceSubRequest.derivedAttributes resource.v1.ExactDeviceRequest.derivedAttributes""",
    "DRADeviceBindingConditions": """
        resource.v1.Device.bindsToNode resource.v1.Device.bindingConditions
        resource.v1.Device.bindingFailureConditions""",
    "DRADeviceCompatibilityGroups": "resource.v1.DeviceCounterConsumption.compatibilityGroups",
    "DRADeviceTaints": "resource.v1.Device.taints",
    "DRAExtendedResource": "resource.v1.DeviceClassSpec.extendedResourceName",
    "DRAListTypeAttributes": """
        resource.v1.DeviceAttribute.bools resource.v1.DeviceAttribute.ints resource.v1.DeviceAttribute.strings
        resource.v1.DeviceAttribute.versions""",
    "DRANodeAllocatableResources": """
        resource.v1.Device.nodeAllocatableResourceMappings resource.v1.Device.nodeAllocatableResources""",
    "DRAOptionalNodeOperations": "resource.v1.ResourceSliceSpec.skipNodeOperations",
    "DRAPartitionableDevices": """
        resource.v1.ResourceSliceSpec.sharedCounters resource.v1.ResourceSliceSpec.perDeviceNodeSelection
        resource.v1.Device.consumesCounters resource.v1.Device.nodeName resource.v1.Device.nodeSelector
        resource.v1.Device.allNodes""",
    "DRAPartitionableDevicesType": "resource.v1.ResourceSliceSpec.partitionTypeAttribute",
    "DynamicResourceAllocation": "core.v1.PodSpec.resourceClaims core.v1.ResourceRequirements.claims",
    "EmptyDirVolumeMode": "core.v1.EmptyDirVolumeSource.mode",
    "EnvFiles": "core.v1.EnvVarSource.fileKeyRef",
    "EvictionRequestAPI": "core.v1.PodSpec.evictionResponders",
    "GenericWorkload": "core.v1.PodSpec.workloadRef core.v1.PodSpec.schedulingGroup",
    "GRPCContainerProbeTLS": "core.v1.GRPCAction.mode",
    "H2CContainerProbe": "core.v1.HTTPGetAction.protocol",
    "HostnameOverride": "core.v1.PodSpec.hostnameOverride",
    "HPAConfigurableTolerance": "autoscaling.v2.HPAScalingRules.tolerance",
    "ImageVolume": "core.v1.Volume.image",
    "InPlacePodVerticalScaling": "core.v1.Container.resizePolicy",
    "InPlacePodVerticalScalingSchedulerPreemption": "core.v1.NodeSpec.podPreemptionPolicy",
    "JobManagedBy": "batch.v1.JobSpec.managedBy",
    "JobSuccessPolicy": "batch.v1.JobSpec.successPolicy",
    "MatchLabelKeysInPodAffinity": "core.v1.PodAffinityTerm.matchLabelKeys core.v1.PodAffinityTerm.mismatchLabelKeys",
    "MaxUnavailableStatefulSet": "apps.v1.RollingUpdateStatefulSetStrategy.maxUnavailable",
    "MutableCSINodeAllocatableCount": "storage.v1.CSIDriverSpec.nodeAllocatableUpdatePeriodSeconds",
    "PodCertificateRequest": "core.v1.VolumeProjection.podCertificate",
    "PodLevelResources": "core.v1.PodSpec.resources",
    "PreferSameTrafficDistribution": "discovery.v1.EndpointHints.forNodes",
    "ProcMountType": "core.v1.SecurityContext.procMount",
    "RecursiveReadOnlyMounts": "core.v1.VolumeMount.recursiveReadOnly",
    "SELinuxChangePolicy": "core.v1.PodSecurityContext.seLinuxChangePolicy",
    "ServiceTrafficDistribution": "core.v1.ServiceSpec.trafficDistribution",
    "SupplementalGroupsPolicy": "core.v1.PodSecurityContext.supplementalGroupsPolicy",
    "UserNamespacesSupport": "core.v1.PodSpec.hostUsers",
    "VolumeAttributesClass": """
        core.v1.PersistentVolumeClaimSpec.volumeAttributesClassName
        core.v1.PersistentVolumeSpec.volumeAttributesClassName""",
    "VolumeBindMountOptions": "core.v1.VolumeMount.bindMountOptions",
    "VolumeLimitScaling": "storage.v1.CSIDriverSpec.preventPodSchedulingIfMissing",
    "WorkloadWithJob": "batch.v1.JobSpec.scheduling",
}
"""The fields that the server discards while a feature gate is off. No document lists them."""

_KEPT_DESPITE_GATE = {"core.v1.PersistentVolumeSpec.volumeAttributesClassName": 30}
"""Gated fields that one minor version keeps although their gate is off, as its server showed."""

_GATES_OF_RULES = (
    "HPAScaleToZero",
    "MatchLabelKeysInPodTopologySpreadSelectorMerge",
    "MutablePodResourcesForSuspendedJobs",
    "MutableSchedulingDirectivesForSuspendedJobs",
    "PodLifecycleSleepActionAllowZero",
    "RelaxedDNSSearchValidation",
    "RelaxedEnvironmentVariableValidation",
    "RelaxedServiceNameValidation",
    "RestartAllContainersOnContainerExits",
    "SELinuxMount",
    "StatefulSetRecreateStrategy",
    "StrictIPCIDRValidation",
    "TaintTolerationComparisonOperators",
    "UserNamespacesHostNetworkSupport",
)
"""The other gates that the rules in `k8scdk.kube.validation` ask about."""

_ON_FROM_1_37 = """
    ClusterTrustBundleProjection HPAScaleToZero MaxUnavailableStatefulSet PodCertificateRequest SELinuxMount
    VolumeLimitScaling"""
_ALPHA_IN_1_37 = """
    AtomicWriteVolumeUserFields DRADerivedAttributes DRADeviceCompatibilityGroups DRAOptionalNodeOperations
    DRAPartitionableDevicesType EmptyDirVolumeMode EvictionRequestAPI GRPCContainerProbeTLS H2CContainerProbe
    InPlacePodVerticalScalingSchedulerPreemption StatefulSetRecreateStrategy VolumeBindMountOptions"""
_UNLISTED_CHANGES = {
    "ServiceTrafficDistribution": {"1.30": {"on": False}, "1.31": {"on": True}},
    **{gate: {"1.37": {"on": True}} for gate in _ON_FROM_1_37.split()},
    **{gate: {"1.37": {"on": False}} for gate in _ALPHA_IN_1_37.split()},
}
"""What the file of gates lacks: a gate that Kubernetes had removed by then, and the changes that came after it."""


def version_table(by_minor: Mapping[int, KindSet], gates: Manifest) -> Manifest:
    """Return the table, given the kinds that each version serves and each gate's changes by version."""
    bundle = by_minor[max(by_minor)]
    table: Manifest = {section: {} for section in ("kinds", "fields", "values", "former", "gates", "dropped")}
    for api_version, kind in {key for kinds in by_minor.values() for key in kinds.facts}:
        serving = [minor for minor, kinds in by_minor.items() if (api_version, kind) in kinds.facts]
        if len(serving) < len(by_minor):
            table["kinds"].setdefault(api_version, {})[kind] = serving
    definitions = {minor: dict(kinds.definitions.raw) for minor, kinds in by_minor.items()}
    for name in {name for named in definitions.values() for name in named}:
        forms = {minor: named[name] for minor, named in definitions.items() if name in named}
        _add_definition(table, name, forms, bundle.definitions.raw.get(name))
    changes = {name: gates.get(name, {}) | _UNLISTED_CHANGES.get(name, {}) for name in (*gates, *_UNLISTED_CHANGES)}
    states = {name: _states(changes[name], by_minor) for name in (*_GATED_FIELDS, *_GATES_OF_RULES)}
    table["gates"] = {name: [minor for minor, on in state.items() if on] for name, state in states.items()}
    full_names = {".".join(name.split(".")[-3:]): name for name in bundle.definitions.raw}
    for gate, path in _gated_fields():
        short, _, field = path.rpartition(".")
        name = full_names[short]
        off = [minor for minor, on in states[gate].items() if not on and minor != _KEPT_DESPITE_GATE.get(path)]
        if dropping := [minor for minor in off if dig(definitions[minor], name, "properties", field)]:
            table["dropped"].setdefault(name, {})[field] = [gate, dropping]
    return table


def _gated_fields() -> Iterator[tuple[str, str]]:
    return ((gate, path) for gate, paths in _GATED_FIELDS.items() for path in paths.split())


def _states(changes: Manifest, by_minor: Mapping[int, object]) -> dict[int, bool]:
    """Return whether a gate is on by default, in each version that has it."""
    history = sorted((int(version.partition(".")[2]), change["on"]) for version, change in changes.items())
    return {minor: on for minor in by_minor for start, on in history if start <= minor}


def _add_definition(table: Manifest, name: str, forms: Mapping[int, Keywords], bundled: Keywords | None) -> None:
    """Add what differs among the forms that one definition has, by version."""
    if bundled is None:
        table["former"][name] = forms[max(forms)]
        return
    fields = {field: one for form in forms.values() for field, one in form.get("properties", {}).items()}
    for field, keywords in fields.items():
        found = {minor: form["properties"][field] for minor, form in forms.items() if field in form["properties"]}
        if len(found) < len(forms):
            table["fields"].setdefault(name, {})[field] = list(found)
        if field not in bundled["properties"]:
            table["former"].setdefault(name, {"properties": {}})["properties"][field] = keywords
        for value in _enum(bundled["properties"].get(field, {})):
            having = [minor for minor, one in found.items() if value in (_enum(one) or [value])]
            if len(having) < len(found):
                table["values"].setdefault(name, {}).setdefault(field, {})[value] = having


def _enum(keywords: Keywords) -> list[Json]:
    return list(keywords.get("items", keywords).get("enum", ()))


def table_text(table: Manifest) -> str:
    """Return the table as JSON with one definition, API version or gate on a line, so that its changes read well."""

    def rows(section: Manifest) -> Iterator[str]:
        for key, row in sorted(section.items()):
            yield f"  {json.dumps(key)}: {json.dumps(row, sort_keys=True, separators=(',', ':'))}"

    sections = (f"{json.dumps(name)}: {{\n" + ",\n".join(rows(section)) + "\n}" for name, section in table.items())
    return "{\n" + ",\n".join(sections) + "\n}\n"
