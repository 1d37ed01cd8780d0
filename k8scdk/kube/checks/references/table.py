"""Which fields of which kinds refer to other objects. A pod's own are in `kube/schema/pod_references.py`.

A kind is written with its group, as in `apps/Deployment`. Paths are those of `PathTable`.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from k8scdk.base.path_table import PathTable


@cache
def path_table(paths: str) -> PathTable[None]:
    """Return a table that finds the values at some paths, which have spaces between them."""
    return PathTable((path, None) for path in paths.split())


class Link(NamedTuple):
    """A map that names an object."""

    kind: str
    """The target's kind, unless the map says another. Only a map whose `name` field is the name can say that."""
    name: str = "name"
    """The field that holds the name, or several with `|` between them."""
    parts: str = ""
    """The paths, with spaces between them, of the fields that pick a Service's port or a Gateway's listener."""


class Selection(NamedTuple):
    """A selector of pods, or of Services."""

    selector: str
    kind: str = "Pod"
    is_plain: bool = False
    """True for a map of labels, and false for `matchLabels` and `matchExpressions`."""
    ports: str = ""
    """The path of the fields that name a port of what is selected."""


_RBAC = "rbac.authorization.k8s.io"
_GATEWAY = "gateway.networking.k8s.io"
_ADMISSION = "admissionregistration.k8s.io"

_SERVICE = Link("Service", parts="port")
_INGRESS_BACKEND = Link("Service", parts="port.name|number")
_WORKLOAD = Link("apps/Deployment")
_BINDING = {"roleRef": Link(f"{_RBAC}/Role"), "subjects.*": Link("ServiceAccount")}
_WEBHOOKS = {"webhooks.*.clientConfig.service": _SERVICE}
_ROUTE = {
    "spec.parentRefs.*": Link(f"{_GATEWAY}/Gateway", parts="sectionName|port"),
    "spec.rules.*.backendRefs.*": _SERVICE,
    "spec.rules.*.filters.*.requestMirror.backendRef": _SERVICE,
    "spec.rules.*.backendRefs.*.filters.*.requestMirror.backendRef": _SERVICE,
}
_STORAGE_CLASS = Link("storage.k8s.io/StorageClass", "storageClassName")

LINKS: dict[str, dict[str, Link]] = {
    "PersistentVolumeClaim": {"spec": _STORAGE_CLASS, "spec.dataSource|dataSourceRef": Link("PersistentVolumeClaim")},
    "ServiceAccount": {"imagePullSecrets.*": Link("Secret")},
    f"{_ADMISSION}/MutatingWebhookConfiguration": _WEBHOOKS,
    f"{_ADMISSION}/ValidatingWebhookConfiguration": _WEBHOOKS,
    f"{_ADMISSION}/ValidatingAdmissionPolicyBinding": {
        "spec": Link(f"{_ADMISSION}/ValidatingAdmissionPolicy", "policyName")
    },
    "apiextensions.k8s.io/CustomResourceDefinition": {"spec.conversion.webhook.clientConfig.service": _SERVICE},
    "apiregistration.k8s.io/APIService": {"spec.service": _SERVICE},
    "apps/StatefulSet": {"spec": Link("Service", "serviceName"), "spec.volumeClaimTemplates.*.spec": _STORAGE_CLASS},
    "autoscaling/HorizontalPodAutoscaler": {"spec.scaleTargetRef": _WORKLOAD},
    "networking.k8s.io/Ingress": {
        "spec": Link("networking.k8s.io/IngressClass", "ingressClassName"),
        "spec.defaultBackend.service": _INGRESS_BACKEND,
        "spec.rules.*.http.paths.*.backend.service": _INGRESS_BACKEND,
        "spec.tls.*": Link("Secret", "secretName"),
    },
    f"{_RBAC}/ClusterRoleBinding": _BINDING,
    f"{_RBAC}/RoleBinding": _BINDING,
    f"{_GATEWAY}/Gateway": {
        "spec": Link(f"{_GATEWAY}/GatewayClass", "gatewayClassName"),
        "spec.listeners.*.tls.certificateRefs.*": Link("Secret"),
    },
    **{f"{_GATEWAY}/{protocol}Route": _ROUTE for protocol in ("GRPC", "HTTP", "TCP", "TLS", "UDP")},
    "argoproj.io/Rollout": {
        "spec.workloadRef": _WORKLOAD,
        "spec.strategy.blueGreen": Link("Service", "activeService|previewService"),
        "spec.strategy.canary": Link("Service", "stableService|canaryService"),
    },
    "autoscaling.k8s.io/VerticalPodAutoscaler": {"spec.targetRef": _WORKLOAD},
    "cert-manager.io/Certificate": {"spec.issuerRef": Link("cert-manager.io/Issuer")},
    "keda.sh/ScaledObject": {"spec.scaleTargetRef": _WORKLOAD},
}
"""By kind, and then by the path of the map."""

SELECTIONS: dict[str, tuple[Selection, ...]] = {
    "Service": (Selection("spec.selector", is_plain=True, ports="spec.ports.*.targetPort"),),
    "networking.k8s.io/NetworkPolicy": (
        Selection("spec.podSelector", ports="spec.ingress.*.ports.*.port"),
        Selection("spec.ingress|egress.*.from|to.*.podSelector"),
    ),
    "policy/PodDisruptionBudget": (Selection("spec.selector"),),
    "monitoring.coreos.com/PodMonitor": (Selection("spec.selector", ports="spec.podMetricsEndpoints.*.port"),),
    "monitoring.coreos.com/ServiceMonitor": (Selection("spec.selector", "Service", ports="spec.endpoints.*.port"),),
}

MAKES: dict[str, tuple[str, str]] = {
    "bitnami.com/SealedSecret": ("Secret", "metadata.name"),
    "cert-manager.io/Certificate": ("Secret", "spec.secretName"),
    "external-secrets.io/ExternalSecret": ("Secret", "metadata.name spec.target.name"),
    "secrets-store.csi.x-k8s.io/SecretProviderClass": ("Secret", "spec.secretObjects.*.secretName"),
    "trust.cert-manager.io/Bundle": ("ConfigMap", "metadata.name"),
}
"""The kinds whose operator makes another object: that object's kind, and the paths that may give its name."""

ALIKE: tuple[tuple[str, ...], ...] = (
    ("ConfigMap", "Secret"),
    (f"{_RBAC}/Role", f"{_RBAC}/ClusterRole"),
    ("apps/Deployment", "apps/StatefulSet", "apps/DaemonSet", "apps/ReplicaSet", "argoproj.io/Rollout"),
    ("cert-manager.io/Issuer", "cert-manager.io/ClusterIssuer"),
)
"""The kinds that get mistaken for each other."""

SUFFIXES: dict[str, tuple[str, ...]] = {
    "ConfigMap": ("-cm", "-config", "-configmap"),
    "PersistentVolumeClaim": ("-claim", "-pvc"),
    "Secret": ("-secret", "-secrets"),
    "Service": ("-service", "-svc"),
    "ServiceAccount": ("-account", "-sa", "-serviceaccount"),
    "apps/Deployment": ("-deploy", "-deployment"),
    "apps/StatefulSet": ("-statefulset", "-sts"),
    f"{_GATEWAY}/Gateway": ("-gateway", "-gw"),
    f"{_RBAC}/ClusterRole": ("-clusterrole", "-role"),
    f"{_RBAC}/Role": ("-role",),
}
"""By kind, the ends of a name that only repeat the kind, and so get added or forgotten."""

IN_EVERY_CLUSTER: dict[str, str] = {
    "ConfigMap": "kube-root-ca.crt",
    "Namespace": "default|kube-node-lease|kube-public|kube-system",
    "Service": "kubernetes",
    "ServiceAccount": "default",
    f"{_RBAC}/ClusterRole": "admin|cluster-admin|edit|view|system:.*",
    f"{_RBAC}/Role": "extension-apiserver-authentication-reader|system:.*",
    "scheduling.k8s.io/PriorityClass": "system-.*",
}
"""By kind, a pattern for the names that Kubernetes makes by itself."""

LABELS_OF_CONTROLLERS = frozenset(
    (
        *("pod-template-hash", "rollouts-pod-template-hash", "controller-revision-hash", "pod-template-generation"),
        *("statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index"),
        *("job-name", "controller-uid", "batch.kubernetes.io/job-name", "batch.kubernetes.io/controller-uid"),
        "batch.kubernetes.io/job-completion-index",
    )
)
"""The labels that pods get although their template lacks them."""

LABELS_OF_NODES = frozenset(("topology.kubernetes.io/zone", "topology.kubernetes.io/region"))
"""The labels that pods get from their node, from Kubernetes 1.35 on."""

PORTS_OF_SIDECARS = frozenset(("http-envoy-prom", "linkerd-admin", "linkerd-proxy"))
"""The named ports that Istio and Linkerd add to pods."""
