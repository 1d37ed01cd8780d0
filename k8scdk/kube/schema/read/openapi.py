"""Reading kinds from an OpenAPI v2 or v3 document, or from a bare `{"definitions": ...}` file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from k8scdk.base.data import FieldPath, Manifest, dig
from k8scdk.kube.schema.kinds import KindFacts, KindSet, version_priority
from k8scdk.kube.schema.model import INT_OR_STRING, QUANTITY, Definitions, Keywords
from k8scdk.kube.schema.read.keywords import INT_OR_STRING_KEYWORD, SchemaOrigin, SchemaReader
from k8scdk.kube.schema.read.malformed import MalformedError, api_name, expect, optional
from k8scdk.kube.schema.read.references import within

GVK = "x-kubernetes-group-version-kind"
MACHINERY = "io.k8s.apimachinery."

BUILTIN_GROUPS = {"", "apps", "autoscaling", "batch", "extensions", "policy"} | {
    f"{name}.k8s.io"
    for name in (
        *("admission", "admissionregistration", "apiextensions", "apiregistration", "auditregistration"),
        *("authentication", "authorization", "certificates", "coordination", "discovery", "events"),
        *("flowcontrol.apiserver", "imagepolicy", "internal.apiserver", "networking", "node", "rbac.authorization"),
        *("resource", "scheduling", "settings", "storage", "storagemigration"),
    )
}
"""The groups that the API server serves with its own code, now or in the past."""

_CLUSTER_SCOPED = {
    *("APIService", "AuditSink", "CSIDriver", "CSINode", "CertificateSigningRequest", "ClusterCIDR", "ClusterRole"),
    *("ClusterRoleBinding", "ClusterTrustBundle", "ComponentStatus", "CustomResourceDefinition", "DeviceClass"),
    *("DeviceTaintRule", "FlowSchema", "IPAddress", "IngressClass", "InitializerConfiguration", "Namespace", "Node"),
    *("MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding", "MutatingWebhookConfiguration", "PersistentVolume"),
    *("PodSecurityPolicy", "PriorityClass", "PriorityLevelConfiguration", "ResourceClass", "ResourcePoolStatusRequest"),
    *("ResourceSlice", "RuntimeClass", "SelfSubjectAccessReview", "SelfSubjectReview", "SelfSubjectRulesReview"),
    *("ServiceCIDR", "StorageClass", "StorageVersion", "StorageVersionMigration", "SubjectAccessReview", "TokenReview"),
    *("ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding", "ValidatingWebhookConfiguration"),
    *("VolumeAttachment", "VolumeAttributesClass"),
}
"""The built-in kinds without a namespace, for documents that have no `paths` to show it."""

_GO_PACKAGE = re.compile(r"^io\.k8s\.api\.|\.pkg\.apis\.")
_SECTIONS: tuple[FieldPath, ...] = (("definitions",), ("components", "schemas"))


def is_openapi(document: object) -> bool:
    """Tell whether a document holds OpenAPI definitions. A resource with a field of that name does not."""
    return dig(document, "kind") is None and any(dig(document, *section) is not None for section in _SECTIONS)


def read_openapi(document: Manifest, fallback: Definitions | None) -> KindSet:
    """Return the kinds that a document defines. Types that it only refers to come from `fallback`.

    Raises `MalformedError`.
    """
    reader = SchemaReader(document, SchemaOrigin.OPENAPI, fallback)
    paths: dict[str, FieldPath] = {}
    for section in _SECTIONS:
        if (named := dig(document, *section)) is not None:
            paths |= {name: (*section, name) for name in expect(named, "object", section)}
    for name, steps in paths.items():
        reader.define(name, steps)
    definitions = {name: _corrected(name, keywords) for name, keywords in reader.read().items()}
    routes = _routes(document)
    facts = []
    for name, steps in paths.items():
        if GVK in definitions[name]:
            gvks = list(_gvks(definitions[name][GVK], (*steps, GVK)))
            definitions[name] = {**definitions[name], GVK: gvks}
            if _is_resource(name, definitions[name], steps):
                facts += [_facts(name, gvk, routes) for gvk in gvks]
    facts.sort(key=lambda one: (0,) if one.builtin else (1, *version_priority(one.version)))
    return KindSet(facts, definitions, fallback)


def _corrected(name: str, keywords: Keywords) -> Keywords:
    """Correct the definitions that Kubernetes' Go-to-OpenAPI generator describes inaccurately."""
    if name == INT_OR_STRING:
        return {INT_OR_STRING_KEYWORD: True}
    if name == QUANTITY:
        return {"format": "quantity"}
    if _GO_PACKAGE.search(name):
        # OpenAPI v3 gives Go's zero value as a default, which would make required fields look optional.
        for schema in within(keywords):
            if schema.get("default") in ("", 0, {}, []):
                del schema["default"]
    return keywords


def _gvks(listed: Any, steps: FieldPath) -> Iterator[dict[str, str]]:
    for index, gvk in enumerate([listed] if isinstance(listed, dict) else expect(listed, "array", steps)):
        at = (*steps, index)
        group = api_name(gvk, "group", at) if optional(expect(gvk, "object", at), "group", "string", at) else ""
        yield {"group": group, "kind": api_name(gvk, "kind", at), "version": api_name(gvk, "version", at)}


def _is_resource(name: str, keywords: Keywords, steps: FieldPath) -> bool:
    """Tell a kind from the lists, options and statuses that carry a group, version and kind too."""
    if keywords.get("type", "object") != "object":
        raise MalformedError((*steps, "type"), "must be 'object', since this is the schema of a whole resource")
    if dig(keywords, "properties", "metadata", "$ref", default="").endswith(".ObjectMeta"):
        return True
    is_list = dig(keywords, "properties", "items") and all(gvk["kind"].endswith("List") for gvk in keywords[GVK])
    return not is_list and not name.startswith(MACHINERY)


def _facts(name: str, gvk: dict[str, str], routes: dict[tuple[str, str], str]) -> KindFacts:
    builtin = gvk["group"] in BUILTIN_GROUPS
    url = routes.get((gvk["group"], gvk["kind"]))
    unrouted = gvk["kind"] not in _CLUSTER_SCOPED if builtin else None
    return KindFacts(
        api_version=f"{gvk['group']}/{gvk['version']}".removeprefix("/"),
        kind=gvk["kind"],
        definition=name,
        builtin=builtin,
        namespaced="{namespace}" in url if url else unrouted,
        plural=url.rpartition("/")[2] if url else None,
    )


def _routes(document: Manifest) -> dict[tuple[str, str], str]:
    """Return the URL at which each group's kinds are created, which shows their scope and plural."""
    routes = {}
    for url, methods in optional(document, "paths", "object", (), {}).items():
        group, kind = dig(methods, "post", GVK, "group", default=""), dig(methods, "post", GVK, "kind")
        if isinstance(group, str) and isinstance(kind, str) and "{name}" not in url:
            routes[group, kind] = url
    return routes
