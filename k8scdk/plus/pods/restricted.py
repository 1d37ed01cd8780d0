"""Holding a pod to the `restricted` Pod Security level."""

from __future__ import annotations

from functools import reduce
from typing import Any

from k8scdk import validate_all
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.resource import Resource

_NAMESPACE = {
    "apiVersion": "v1",
    "kind": "Namespace",
    "metadata": {"name": "restricted", "labels": {"pod-security.kubernetes.io/enforce": "restricted"}},
}


def require_restricted(pod: Resource, pod_path: tuple[str, ...]) -> None:
    """Fail at synth if a namespace of that level would refuse the pod, as the user's settings and patches leave it."""

    def restricted(manifest: dict[str, Any]) -> None:
        template = reduce(lambda parent, key: parent.get(key) or {}, pod_path, manifest)
        metadata = {**(template.get("metadata") or {}), "name": "pod", "namespace": "restricted"}
        alone = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": template.get("spec")}
        _, issues = validate_all([_NAMESPACE, alone])
        if found := [f"{issue.path}: {issue.hint}" for issue in issues if issue.code == "pod-security"]:
            raise K8sCdkError(
                "\n".join(["the level forbids these fields of the pod; change them, or remove restricted=True", *found])
            )

    pod.api_object.add_final_check(restricted)
