"""Which rule checks which kind."""

from __future__ import annotations

from k8scdk.kube.validation.builtin import (
    admission,
    autoscaling,
    batch,
    claims,
    cluster,
    config,
    devices,
    flow_control,
    networking,
    pods,
    rbac,
    resources,
    scheduling,
    services,
    storage,
    workloads,
)
from k8scdk.kube.validation.builtin.rules import Rule

RULES: dict[str, dict[str, Rule]] = {
    "v1": {
        "ConfigMap": config.CONFIG_MAP,
        "Endpoints": services.ENDPOINTS,
        "LimitRange": resources.LIMIT_RANGE,
        "Namespace": cluster.NAMESPACE,
        "Node": scheduling.NODE,
        "PersistentVolume": storage.PERSISTENT_VOLUME,
        "PersistentVolumeClaim": claims.CLAIM,
        "Pod": pods.POD,
        "PodTemplate": pods.POD_TEMPLATE,
        "ReplicationController": workloads.REPLICATION_CONTROLLER,
        "ResourceQuota": resources.RESOURCE_QUOTA,
        "Secret": config.SECRET,
        "Service": services.SERVICE,
    },
    "admissionregistration.k8s.io/v1": {
        "MutatingAdmissionPolicy": admission.MUTATING_POLICY,
        "MutatingAdmissionPolicyBinding": admission.MUTATING_POLICY_BINDING,
        "MutatingWebhookConfiguration": admission.WEBHOOKS,
        "ValidatingAdmissionPolicy": admission.POLICY,
        "ValidatingAdmissionPolicyBinding": admission.POLICY_BINDING,
        "ValidatingWebhookConfiguration": admission.WEBHOOKS,
    },
    "apiregistration.k8s.io/v1": {"APIService": cluster.API_SERVICE},
    "apps/v1": {
        "ControllerRevision": workloads.CONTROLLER_REVISION,
        "DaemonSet": workloads.DAEMON_SET,
        "Deployment": workloads.DEPLOYMENT,
        "ReplicaSet": workloads.REPLICA_SET,
        "StatefulSet": workloads.STATEFUL_SET,
    },
    "autoscaling/v1": {"HorizontalPodAutoscaler": autoscaling.AUTOSCALER_V1},
    "autoscaling/v2": {"HorizontalPodAutoscaler": autoscaling.AUTOSCALER_V2},
    "batch/v1": {"CronJob": batch.CRON_JOB, "Job": batch.job_rules},
    "certificates.k8s.io/v1": {
        "CertificateSigningRequest": cluster.SIGNING_REQUEST,
        "ClusterTrustBundle": cluster.TRUST_BUNDLE,
    },
    "coordination.k8s.io/v1": {"Lease": cluster.LEASE},
    "discovery.k8s.io/v1": {"EndpointSlice": services.ENDPOINT_SLICE},
    "flowcontrol.apiserver.k8s.io/v1": {
        "FlowSchema": flow_control.FLOW_SCHEMA,
        "PriorityLevelConfiguration": flow_control.PRIORITY_LEVEL,
    },
    "networking.k8s.io/v1": {
        "IPAddress": networking.IP_ADDRESS,
        "Ingress": networking.INGRESS,
        "IngressClass": networking.INGRESS_CLASS,
        "NetworkPolicy": networking.NETWORK_POLICY,
        "ServiceCIDR": networking.SERVICE_CIDR,
    },
    "node.k8s.io/v1": {"RuntimeClass": scheduling.RUNTIME_CLASS},
    "policy/v1": {"PodDisruptionBudget": workloads.DISRUPTION_BUDGET},
    "rbac.authorization.k8s.io/v1": {
        "ClusterRole": rbac.CLUSTER_ROLE,
        "ClusterRoleBinding": rbac.CLUSTER_ROLE_BINDING,
        "Role": rbac.ROLE,
        "RoleBinding": rbac.ROLE_BINDING,
    },
    "resource.k8s.io/v1": {
        "DeviceClass": devices.DEVICE_CLASS,
        "ResourceClaim": devices.RESOURCE_CLAIM,
        "ResourceClaimTemplate": devices.RESOURCE_CLAIM_TEMPLATE,
        "ResourceSlice": devices.RESOURCE_SLICE,
    },
    "scheduling.k8s.io/v1": {"PriorityClass": scheduling.PRIORITY_CLASS},
    "storage.k8s.io/v1": {
        "CSIDriver": storage.CSI_DRIVER,
        "CSINode": storage.CSI_NODE,
        "CSIStorageCapacity": storage.CSI_STORAGE_CAPACITY,
        "StorageClass": storage.STORAGE_CLASS,
        "VolumeAttachment": storage.VOLUME_ATTACHMENT,
        "VolumeAttributesClass": storage.VOLUME_ATTRIBUTES_CLASS,
    },
}
RULES["flowcontrol.apiserver.k8s.io/v1beta3"] = RULES["flowcontrol.apiserver.k8s.io/v1"]
