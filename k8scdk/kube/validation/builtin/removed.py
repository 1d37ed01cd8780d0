"""API versions that Kubernetes no longer serves."""

from __future__ import annotations

from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.versions import DEFAULT_VERSION, KubeVersion

_RBAC = "ClusterRole ClusterRoleBinding Role RoleBinding"
_FLOW = "FlowSchema PriorityLevelConfiguration"
_REVIEWS = "LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview"
_WEBHOOKS = "MutatingWebhookConfiguration ValidatingWebhookConfiguration"
_POLICIES = "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding"
_POD_SECURITY = "Pod Security Admission (the label pod-security.kubernetes.io/enforce on the namespace)"

# The version, its kinds, the first release without it, and the replacement if that is not the same group's v1.
_REMOVED = (
    ("extensions/v1beta1", "DaemonSet Deployment ReplicaSet", "1.16", "apps/v1"),
    ("extensions/v1beta1", "NetworkPolicy", "1.16", "networking.k8s.io/v1"),
    ("extensions/v1beta1", "Ingress", "1.22", "networking.k8s.io/v1"),
    ("extensions/v1beta1", "PodSecurityPolicy", "1.16", _POD_SECURITY),
    ("apps/v1beta1", "ControllerRevision Deployment StatefulSet", "1.16", None),
    ("apps/v1beta2", "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet", "1.16", None),
    ("admissionregistration.k8s.io/v1beta1", _WEBHOOKS, "1.22", None),
    ("admissionregistration.k8s.io/v1alpha1", _POLICIES, "1.32", None),
    ("admissionregistration.k8s.io/v1beta1", _POLICIES, "1.34", None),
    ("apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", "1.22", None),
    ("apiregistration.k8s.io/v1beta1", "APIService", "1.22", None),
    ("authentication.k8s.io/v1beta1", "TokenReview", "1.22", None),
    ("authorization.k8s.io/v1beta1", _REVIEWS, "1.22", None),
    ("autoscaling/v2beta1", "HorizontalPodAutoscaler", "1.25", "autoscaling/v2"),
    ("autoscaling/v2beta2", "HorizontalPodAutoscaler", "1.26", "autoscaling/v2"),
    ("batch/v2alpha1", "CronJob", "1.21", None),
    ("batch/v1beta1", "CronJob", "1.25", None),
    ("certificates.k8s.io/v1beta1", "CertificateSigningRequest", "1.22", None),
    ("certificates.k8s.io/v1alpha1", "ClusterTrustBundle", "1.37", None),
    ("coordination.k8s.io/v1beta1", "Lease", "1.22", None),
    ("discovery.k8s.io/v1beta1", "EndpointSlice", "1.25", None),
    ("events.k8s.io/v1beta1", "Event", "1.25", None),
    ("flowcontrol.apiserver.k8s.io/v1beta1", _FLOW, "1.26", None),
    ("flowcontrol.apiserver.k8s.io/v1beta2", _FLOW, "1.29", None),
    ("flowcontrol.apiserver.k8s.io/v1beta3", _FLOW, "1.32", None),
    ("networking.k8s.io/v1beta1", "Ingress IngressClass", "1.22", None),
    ("networking.k8s.io/v1beta1", "IPAddress ServiceCIDR", "1.37", None),
    ("node.k8s.io/v1beta1", "RuntimeClass", "1.25", None),
    ("policy/v1beta1", "PodDisruptionBudget", "1.25", None),
    ("policy/v1beta1", "PodSecurityPolicy", "1.25", _POD_SECURITY),
    ("rbac.authorization.k8s.io/v1alpha1", _RBAC, "1.23", None),
    ("rbac.authorization.k8s.io/v1beta1", _RBAC, "1.22", None),
    ("scheduling.k8s.io/v1alpha1", "PriorityClass", "1.23", None),
    ("scheduling.k8s.io/v1beta1", "PriorityClass", "1.22", None),
    ("storage.k8s.io/v1beta1", "CSIDriver CSINode StorageClass VolumeAttachment", "1.22", None),
    ("storage.k8s.io/v1beta1", "CSIStorageCapacity", "1.27", None),
    ("storage.k8s.io/v1beta1", "VolumeAttributesClass", "1.37", None),
)


def removed_api(api_version: str, kind: str, by: KubeVersion = DEFAULT_VERSION) -> Issue | None:
    """Report a version of a kind that is gone by some release of Kubernetes, naming its replacement."""
    for version, kinds, release, replacement in _REMOVED:
        if version == api_version and kind in kinds.split() and tuple(map(int, release.split("."))) <= by:
            hint = f"use {replacement or version.partition('/')[0] + '/v1'}"
            return Issue(("apiVersion",), Code.API_VERSION, f"Kubernetes {release} removed {version} {kind}", hint)
    return None
