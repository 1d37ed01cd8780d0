"""The request to create or update one object, as a policy's expressions see it."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from k8scdk.base.data import Json, Manifest, dig, same
from k8scdk.kube.checks.objects import Member, ObjectSet, map_at
from k8scdk.kube.schema.kinds import KindFacts
from k8scdk.kube.schema.versions import KubeVersion
from k8scdk.kube.validation.builtin.gates import as_kept
from k8scdk.kube.validation.cel.values import UnknownValueError
from k8scdk.kube.validation.defaults import as_created, with_defaults
from k8scdk.kube.validation.defaults.creation import UID
from k8scdk.kube.validation.storing import as_checked
from k8scdk.kube.validation.updates.applying import is_live

NAME_LABEL = "kubernetes.io/metadata.name"
"""The label that the server gives every Namespace."""

_KEPT_BY_AN_UPDATE = ("uid", "creationTimestamp", "resourceVersion", "generation")
_OF_ONE_VERSION = ("metrics", "behavior", "targetCPUUtilizationPercentage")


def stored_form(member: Member, version: KubeVersion) -> Manifest:
    """Return an object as the server holds it, with stand-ins for what only the server can choose."""
    if member.kind is None or is_live(member.manifest):
        return with_defaults(member.manifest)
    if member.kind.facts.builtin:
        stored = as_created(as_kept(member.manifest, member.kind, version))
    else:
        stored = as_checked(member.manifest, member.kind)
    metadata = stored["metadata"] = map_at(stored, "metadata")
    metadata.update(uid=UID, creationTimestamp="2025-01-01T00:00:00Z")
    if not member.kind.facts.builtin:
        metadata["generation"] = 1
    elif "status" in member.kind.schema.properties:
        stored["status"] = {}
    metadata.setdefault("name", f"{metadata.get('generateName', '')}xxxxx")
    if member.kind.facts.namespaced is False:
        metadata.pop("namespace", None)
    else:
        metadata["namespace"] = member.cluster_id.namespace
    return stored


class AdmissionRequest:
    """One object on its way into the cluster. It is an update if the cluster holds the object."""

    def __init__(self, member: Member, facts: KindFacts, objects: ObjectSet) -> None:
        self.member, self.facts, self._objects = member, facts, objects
        self.held = objects.held.get(member.cluster_id)
        self.operation = "UPDATE" if self.held else "CREATE"
        self.namespace = "" if facts.namespaced is False else member.cluster_id.namespace
        self.request_namespace = member.id.name if member.group_kind == "Namespace" else self.namespace
        """The server takes a Namespace's own name for the namespace of its request, and looks for params there."""

    @cached_property
    def old_object(self) -> Manifest | None:
        return stored_form(self.held, self._objects.version) if self.held else None

    @cached_property
    def object(self) -> Manifest:
        new = stored_form(self.member, self._objects.version)
        if (old := self.old_object) is not None:
            kept = map_at(old, "metadata")
            new["metadata"] |= {key: kept[key] for key in _KEPT_BY_AN_UPDATE if key in kept}
            if "status" in old:
                new["status"] = old["status"]
            if self.facts.builtin:
                _keep_choices(new, self.member.manifest, old)
            if isinstance(kept.get("generation"), int) and not same(new.get("spec"), old.get("spec")):
                new["metadata"]["generation"] += 1
        return new

    @cached_property
    def namespace_object(self) -> Member | None:
        """The object's Namespace, if that is at hand."""
        return self._objects.find("Namespace", self.namespace) if self.namespace else None

    def variables(self, version: str) -> dict[str, Any]:
        """Return the variables of a policy that matches the object's kind in one version."""
        group, kind, plural = self.facts.group, self.facts.kind, self.facts.plural
        options = {"apiVersion": "meta.k8s.io/v1", "kind": f"{self.operation.title()}Options"}
        request = {
            "kind": {"group": group, "version": version, "kind": kind},
            "resource": {"group": group, "version": version, "resource": plural},
            "requestKind": {"group": group, "version": self.facts.version, "kind": kind},
            "requestResource": {"group": group, "version": self.facts.version, "resource": plural},
            "name": self.object["metadata"].get("name"),
            **({"namespace": self.request_namespace} if self.request_namespace else {}),
            "operation": self.operation,
            "userInfo": UnknownValueError("the user who applies it"),
            "dryRun": False,
            "options": options,
        }
        return {
            "object": self._converted(self.object, version),
            "oldObject": self.old_object and self._converted(self.old_object, version),
            "request": request,
            "namespaceObject": self._namespace_variable(),
            "authorizer": UnknownValueError("the authorizer"),
        }

    def _namespace_variable(self) -> Json:
        if self.namespace_object:
            return stored_form(self.namespace_object, self._objects.version) | {"status": {"phase": "Active"}}
        unknown = UnknownValueError(f"the Namespace {self.namespace!r}, which is not at hand")
        metadata = {"name": self.namespace, "labels": unknown, "annotations": unknown}
        return {"metadata": metadata, "spec": unknown, "status": unknown} if self.namespace else None

    def _converted(self, manifest: Manifest, version: str) -> Manifest:
        """Return an object in another version of its kind. What only the server can convert is unknown."""
        api_version = f"{self.facts.group}/{version}".removeprefix("/")
        if manifest.get("apiVersion") == api_version:
            return manifest
        converted = manifest | {"apiVersion": api_version}
        unknown = UnknownValueError(f"the object as {api_version}")
        crd = self._objects.find(
            "apiextensions.k8s.io/CustomResourceDefinition", f"{self.facts.plural}.{self.facts.group}"
        )
        if self.member.group_kind == "autoscaling/HorizontalPodAutoscaler":
            shared = {key: value for key, value in map_at(manifest, "spec").items() if key not in _OF_ONE_VERSION}
            converted["spec"] = shared | {"targetCPUUtilizationPercentage" if version == "v1" else "metrics": unknown}
        elif crd is None or dig(crd.manifest, "spec", "conversion", "strategy") == "Webhook":
            converted["spec"] = unknown
        return converted


def _keep_choices(new: Manifest, written: Manifest, old: Manifest) -> None:
    """Replace the stand-ins in an updated object by what the server chose when it was created."""
    if new["kind"] == "Service":
        for key in ("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "healthCheckNodePort"):
            if key in new["spec"] and not dig(written, "spec", key):
                new["spec"][key] = dig(old, "spec", key) or new["spec"][key]
        for index, port in enumerate(new["spec"].get("ports", ())):
            if "nodePort" in port and not dig(written, "spec", "ports", index, "nodePort"):
                port["nodePort"] = dig(old, "spec", "ports", index, "nodePort") or port["nodePort"]
    elif new["kind"] == "Job" and not new["spec"]["manualSelector"]:
        uid = dig(old, "metadata", "uid")
        for path in (
            ("metadata", "labels"),
            ("spec", "template", "metadata", "labels"),
            ("spec", "selector", "matchLabels"),
        ):
            labels = map_at(new, *path)
            labels.update({key: uid for key, value in labels.items() if value == UID})
