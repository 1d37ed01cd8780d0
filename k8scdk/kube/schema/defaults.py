"""The defaults that depend on nothing else, and which empty values the server keeps. Each is by group and Go type."""

from __future__ import annotations

from k8scdk.base.data import Json


def _for_each(names: str, value: Json) -> dict[str, Json]:
    return dict.fromkeys(names.split(), value)


_WEBHOOK = {
    "failurePolicy": "Fail",
    "matchPolicy": "Equivalent",
    "timeoutSeconds": 10,
    "namespaceSelector": {},
    "objectSelector": {},
}

CONSTANTS: dict[str, dict[str, Json]] = {
    # An empty map stands for a struct that Go always writes, with the defaults of its own fields.
    **_for_each(
        "admissionregistration.ValidatingAdmissionPolicy admissionregistration.ValidatingAdmissionPolicyBinding"
        " apiregistration.APIService apps.DaemonSet apps.Deployment apps.ReplicaSet apps.StatefulSet"
        " autoscaling.HorizontalPodAutoscaler batch.CronJob batch.Job coordination.Lease core.LimitRange"
        " core.Namespace core.Node core.PersistentVolume core.PersistentVolumeClaim core.Pod"
        " core.ReplicationController core.ResourceQuota core.Service flowcontrol.FlowSchema"
        " flowcontrol.PriorityLevelConfiguration networking.IPAddress networking.Ingress networking.IngressClass"
        " networking.NetworkPolicy networking.ServiceCIDR policy.PodDisruptionBudget resource.DeviceClass"
        " resource.ResourceClaim resource.ResourceClaimTemplate storage.CSIDriver",
        {"spec": {}},
    ),
    **_for_each(
        "batch.JobTemplateSpec core.PersistentVolumeClaimTemplate core.PodTemplateSpec"
        " resource.ResourceClaimTemplateSpec",
        {"metadata": {}, "spec": {}},
    ),
    **_for_each(
        "admissionregistration.NamedRuleWithOperations admissionregistration.RuleWithOperations", {"scope": "*"}
    ),
    **_for_each(
        "admissionregistration.ServiceReference apiextensions.ServiceReference apiregistration.ServiceReference",
        {"port": 443},
    ),
    "admissionregistration.MatchResources": {
        "matchPolicy": "Equivalent",
        "namespaceSelector": {},
        "objectSelector": {},
    },
    "admissionregistration.MutatingWebhook": {**_WEBHOOK, "reinvocationPolicy": "Never"},
    "admissionregistration.ValidatingAdmissionPolicySpec": {"failurePolicy": "Fail"},
    "admissionregistration.ValidatingWebhook": _WEBHOOK,
    "apiextensions.CustomResourceDefinitionSpec": {"conversion": {"strategy": "None"}},
    "apps.DaemonSetSpec": {"updateStrategy": {}, "revisionHistoryLimit": 10},
    "apps.DaemonSetUpdateStrategy": {"type": "RollingUpdate"},
    "apps.DeploymentSpec": {"replicas": 1, "strategy": {}, "revisionHistoryLimit": 10, "progressDeadlineSeconds": 600},
    "apps.DeploymentStrategy": {"type": "RollingUpdate"},
    "apps.ReplicaSetSpec": {"replicas": 1, "template": {}},
    "apps.StatefulSetOrdinals": {"start": 0},
    "apps.StatefulSetPersistentVolumeClaimRetentionPolicy": {"whenDeleted": "Retain", "whenScaled": "Retain"},
    "apps.StatefulSetSpec": {
        "replicas": 1,
        "serviceName": "",
        "podManagementPolicy": "OrderedReady",
        "updateStrategy": {},
        "revisionHistoryLimit": 10,
        "persistentVolumeClaimRetentionPolicy": {},
    },
    "autoscaling.HorizontalPodAutoscalerSpec": {"minReplicas": 1},
    "batch.CronJobSpec": {
        "concurrencyPolicy": "Allow",
        "suspend": False,
        "successfulJobsHistoryLimit": 3,
        "failedJobsHistoryLimit": 1,
    },
    "batch.PodFailurePolicyOnPodConditionsPattern": {"status": "True"},
    **_for_each("core.ContainerPort core.EndpointPort networking.NetworkPolicyPort", {"protocol": "TCP"}),
    **_for_each(
        "core.Container core.EphemeralContainer",
        {"resources": {}, "terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File"},
    ),
    **_for_each(
        "core.ConfigMapVolumeSource core.DownwardAPIVolumeSource core.ProjectedVolumeSource core.SecretVolumeSource",
        {"defaultMode": 0o644},
    ),
    **_for_each("core.ISCSIPersistentVolumeSource core.ISCSIVolumeSource", {"iscsiInterface": "default"}),
    **_for_each(
        "core.RBDPersistentVolumeSource core.RBDVolumeSource",
        {"pool": "rbd", "user": "admin", "keyring": "/etc/ceph/keyring"},
    ),
    **_for_each(
        "core.ScaleIOPersistentVolumeSource core.ScaleIOVolumeSource",
        {"storageMode": "ThinProvisioned", "fsType": "xfs"},
    ),
    **_for_each("core.TypedLocalObjectReference core.TypedObjectReference", {"apiGroup": None}),
    "core.AzureDiskVolumeSource": {"cachingMode": "ReadWrite", "fsType": "ext4", "readOnly": False, "kind": "Shared"},
    "core.AzureFilePersistentVolumeSource": {"secretNamespace": None},
    "core.Event": {
        "involvedObject": {},
        "source": {},
        "reportingComponent": "",
        "reportingInstance": "",
        "eventTime": None,
        "firstTimestamp": None,
        "lastTimestamp": None,
    },
    "core.GRPCAction": {"service": ""},
    "core.HTTPGetAction": {"path": "/", "scheme": "HTTP"},
    "core.HostPathVolumeSource": {"type": ""},
    "core.ObjectFieldSelector": {"apiVersion": "v1"},
    "core.PersistentVolumeClaimSpec": {"resources": {}, "volumeMode": "Filesystem"},
    "core.PersistentVolumeSpec": {"persistentVolumeReclaimPolicy": "Retain", "volumeMode": "Filesystem"},
    "core.PodSpec": {
        "restartPolicy": "Always",
        "terminationGracePeriodSeconds": 30,
        "dnsPolicy": "ClusterFirst",
        "securityContext": {},
        "schedulerName": "default-scheduler",
    },
    "core.PodTemplate": {"template": {}},
    "core.Probe": {"timeoutSeconds": 1, "periodSeconds": 10, "successThreshold": 1, "failureThreshold": 3},
    "core.ReplicationControllerSpec": {"replicas": 1},
    "core.ResourceFieldSelector": {"divisor": "0"},
    "core.Secret": {"type": "Opaque"},
    "core.ServiceAccountTokenProjection": {"expirationSeconds": 3600},
    "core.ServicePort": {"protocol": "TCP"},
    "core.ServiceSpec": {"type": "ClusterIP", "sessionAffinity": "None"},
    "discovery.Endpoint": {"conditions": {}},
    "discovery.EndpointPort": {"name": "", "protocol": "TCP"},
    "discovery.EndpointSlice": {"endpoints": None, "ports": None},
    "events.Event": {
        "regarding": {},
        "deprecatedSource": {},
        "deprecatedFirstTimestamp": None,
        "deprecatedLastTimestamp": None,
    },
    "flowcontrol.ExemptPriorityLevelConfiguration": {"nominalConcurrencyShares": 0, "lendablePercent": 0},
    "flowcontrol.FlowSchemaSpec": {"matchingPrecedence": 1000},
    "flowcontrol.LimitedPriorityLevelConfiguration": {
        "nominalConcurrencyShares": 30,
        "lendablePercent": 0,
        "limitResponse": {},
    },
    "flowcontrol.QueuingConfiguration": {"queues": 64, "handSize": 8, "queueLengthLimit": 50},
    "networking.IngressClassParametersReference": {"scope": "Cluster"},
    "networking.IngressServiceBackend": {"port": {}},
    "networking.NetworkPolicySpec": {"podSelector": {}},
    "rbac.ClusterRole": {"rules": None},
    "rbac.Role": {"rules": None},
    "rbac.RoleRef": {"apiGroup": "rbac.authorization.k8s.io"},
    **_for_each("resource.DeviceSubRequest resource.ExactDeviceRequest", {"allocationMode": "ExactCount"}),
    "resource.DeviceClaim": {"requests": None},
    "resource.DeviceToleration": {"operator": "Equal"},
    "resource.ResourceClaimSpec": {"devices": {}},
    "resource.ResourceSliceSpec": {"devices": None},
    "scheduling.PriorityClass": {"preemptionPolicy": "PreemptLowerPriority"},
    "storage.CSIDriverSpec": {
        "attachRequired": True,
        "podInfoOnMount": False,
        "storageCapacity": False,
        "requiresRepublish": False,
        "volumeLifecycleModes": ["Persistent"],
        "fsGroupPolicy": "ReadWriteOnceWithFSType",
        "seLinuxMount": False,
    },
    "storage.CSINodeDriver": {"topologyKeys": None},
    "storage.CSINodeSpec": {"drivers": None},
    "storage.StorageClass": {"reclaimPolicy": "Delete", "volumeBindingMode": "Immediate"},
}

OMITS_ZERO: dict[str, tuple[str, ...]] = {
    **_for_each("apps.DaemonSetSpec apps.ReplicaSetSpec apps.StatefulSetSpec", ("minReadySeconds",)),
    **_for_each(
        "core.AzureFilePersistentVolumeSource core.AzureFileVolumeSource core.CSIPersistentVolumeSource"
        " core.CephFSPersistentVolumeSource core.CephFSVolumeSource core.CinderPersistentVolumeSource"
        " core.CinderVolumeSource core.FCVolumeSource core.FlexPersistentVolumeSource core.FlexVolumeSource"
        " core.GlusterfsPersistentVolumeSource core.GlusterfsVolumeSource core.NFSVolumeSource"
        " core.PersistentVolumeClaimVolumeSource core.PortworxVolumeSource core.QuobyteVolumeSource"
        " core.RBDPersistentVolumeSource core.RBDVolumeSource core.StorageOSPersistentVolumeSource"
        " core.StorageOSVolumeSource core.VolumeMount",
        ("readOnly",),
    ),
    **_for_each("core.AWSElasticBlockStoreVolumeSource core.GCEPersistentDiskVolumeSource", ("partition", "readOnly")),
    **_for_each("core.Container core.EphemeralContainer", ("stdin", "stdinOnce", "tty")),
    **_for_each(
        "core.ISCSIPersistentVolumeSource core.ISCSIVolumeSource", ("chapAuthDiscovery", "chapAuthSession", "readOnly")
    ),
    **_for_each("core.ScaleIOPersistentVolumeSource core.ScaleIOVolumeSource", ("readOnly", "sslEnabled")),
    **_for_each(
        "core.Event core.EventSeries resource.DeviceSubRequest resource.ExactDeviceRequest",
        ("count",),
    ),
    "apiextensions.CustomResourceColumnDefinition": ("priority",),
    "apiextensions.CustomResourceDefinitionSpec": ("preserveUnknownFields",),
    "apiextensions.CustomResourceDefinitionVersion": ("deprecated",),
    "apiextensions.JSONSchemaProps": (
        *("exclusiveMaximum", "exclusiveMinimum", "nullable", "uniqueItems"),
        *("x-kubernetes-embedded-resource", "x-kubernetes-int-or-string"),
    ),
    "apiregistration.APIServiceSpec": ("insecureSkipTLSVerify",),
    "apps.DeploymentSpec": ("minReadySeconds", "paused"),
    "core.ContainerPort": ("hostPort",),
    "core.NodeSpec": ("unschedulable",),
    "core.PodSpec": ("hostIPC", "hostNetwork", "hostPID"),
    "core.Probe": ("initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"),
    "core.ReplicationControllerSpec": ("minReadySeconds",),
    "core.ServicePort": ("nodePort",),
    "core.ServiceSpec": ("healthCheckNodePort", "publishNotReadyAddresses"),
    "events.Event": ("deprecatedCount",),
    "flowcontrol.FlowSchemaSpec": ("matchingPrecedence",),
    "flowcontrol.QueuingConfiguration": ("queues", "handSize", "queueLengthLimit"),
    "flowcontrol.ResourcePolicyRule": ("clusterScope",),
    "meta.ObjectMeta": ("generation",),
    "networking.ServiceBackendPort": ("number",),
    "scheduling.PriorityClass": ("globalDefault",),
}
"""The booleans and numbers that are no pointers in Go, so that `false` or 0 is the same as leaving them out."""

KEEPS_EMPTY_TEXT: dict[str, tuple[str, ...]] = {
    **_for_each("core.EndpointPort core.ServicePort discovery.EndpointPort", ("appProtocol",)),
    **_for_each("core.TypedLocalObjectReference networking.IngressClassParametersReference", ("apiGroup",)),
    "admissionregistration.ServiceReference": ("path",),
    "apiextensions.ServiceReference": ("path",),
    "batch.PodFailurePolicyOnExitCodesRequirement": ("containerName",),
    "coordination.LeaseSpec": ("holderIdentity",),
    "core.AzureDiskVolumeSource": ("fsType",),
    "core.CSIVolumeSource": ("fsType",),
    "core.EndpointAddress": ("nodeName",),
    "core.LocalVolumeSource": ("fsType",),
    "core.PersistentVolumeClaimSpec": ("storageClassName", "volumeAttributesClassName"),
    "core.PodDNSConfigOption": ("value",),
    "core.PodSpec": ("runtimeClassName",),
    "core.TypedObjectReference": ("apiGroup", "namespace"),
    "discovery.Endpoint": ("zone",),
    "resource.DeviceAttribute": ("string",),
}
"""The strings that are pointers in Go, and may be empty. Any other empty string is the same as none."""
