"""How the time of the admission policy checks grows: `validate_all` on ten times the tenants, as a ratio.

python benchmarks/policies.py [TENANTS]     about 10 means linear; needs the `validate` extra
"""

import sys
import time
from typing import Any

from k8scdk import validate_all

GROUP = "admissionregistration.k8s.io/v1"


def manifest(api_version: str, kind: str, metadata: dict[str, Any], **fields: Any) -> dict[str, Any]:
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def tenant(name: str) -> list[dict[str, Any]]:
    """A Namespace with its own policy, binding and param, and five objects for the policy to judge."""
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["configmaps"]}
    policy = {
        "paramKind": {"apiVersion": "v1", "kind": "ConfigMap"},
        "matchConstraints": {"resourceRules": [rule]},
        "validations": [{"expression": "object.data.owner == params.data.owner"}],
    }
    binding = {
        "policyName": name,
        "validationActions": ["Deny"],
        "paramRef": {"name": f"{name}-0", "namespace": name, "parameterNotFoundAction": "Deny"},
        "matchResources": {"namespaceSelector": {"matchLabels": {"tenant": name}}},
    }
    judged = ({"name": f"{name}-{number}", "namespace": name} for number in range(5))
    return [
        manifest("v1", "Namespace", {"name": name, "labels": {"tenant": name}}),
        manifest(GROUP, "ValidatingAdmissionPolicy", {"name": name}, spec=policy),
        manifest(GROUP, "ValidatingAdmissionPolicyBinding", {"name": name}, spec=binding),
        *(manifest("v1", "ConfigMap", metadata, data={"owner": name}) for metadata in judged),
    ]


def seconds(tenants: int) -> float:
    manifests = [one for number in range(tenants) for one in tenant(f"team-{number}")]
    start = time.process_time()
    if any(validate_all(manifests)):
        sys.exit("the objects should have no finding")
    return time.process_time() - start


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 50
    seconds(1)
    few, many = seconds(count), seconds(10 * count)
    print(f"{count} tenants {few:.2f} s, {10 * count} tenants {many:.2f} s: {many / few:.1f} times")
