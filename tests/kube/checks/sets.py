"""Small sets of objects, written as YAML, and what the checks say of them."""

import copy
import textwrap

import yaml

from k8scdk import validate_all
from k8scdk.base.data import dig

API_VERSIONS = {
    "apps/v1": "Deployment StatefulSet DaemonSet",
    "batch/v1": "Job CronJob",
    "autoscaling/v2": "HorizontalPodAutoscaler",
    "policy/v1": "PodDisruptionBudget",
    "networking.k8s.io/v1": "Ingress NetworkPolicy",
    "rbac.authorization.k8s.io/v1": "Role ClusterRole RoleBinding",
    "admissionregistration.k8s.io/v1": "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding",
    "gateway.networking.k8s.io/v1": "Gateway HTTPRoute",
    "monitoring.coreos.com/v1": "ServiceMonitor PodMonitor",
    "cert-manager.io/v1": "Certificate",
    "argoproj.io/v1alpha1": "Rollout",
}


def make(title, body="{}"):
    """Return the object for a title such as `Service prod/web`, with the fields of a YAML text or a dict."""
    kind, full_name = title.split()
    namespace, _, name = full_name.rpartition("/")
    api_version = next((version for version, kinds in API_VERSIONS.items() if kind in kinds.split()), "v1")
    fields = yaml.safe_load(textwrap.dedent(body)) if isinstance(body, str) else copy.deepcopy(body)
    metadata = {"name": name, **({"namespace": namespace} if namespace else {}), **fields.pop("metadata", {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def put(manifest, path, value):
    """Return a copy with one value set, at a path such as `spec.ports.0.port`."""
    *parents, last = (int(step) if step.isdigit() else step for step in path.split("."))
    changed = copy.deepcopy(manifest)
    for depth, step in enumerate(parents):
        if isinstance(step, str):
            dig(changed, *parents[:depth]).setdefault(step, {})
    dig(changed, *parents)[last] = value
    return changed


def found(manifests, *codes, **options):
    """Return the kind of each object that has an issue with one of some codes, along with that issue."""
    verdicts = zip(manifests, validate_all(manifests, **options), strict=True)
    return [(manifest["kind"], issue) for manifest, issues in verdicts for issue in issues if issue.code in codes]


def said(manifests, *codes, **options):
    return [f"{kind}: {issue.severity}: {issue}" for kind, issue in found(manifests, *codes, **options)]
