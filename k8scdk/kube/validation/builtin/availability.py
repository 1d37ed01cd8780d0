"""Kinds, fields and values that another version of Kubernetes has, and this one lacks."""

from __future__ import annotations

import re

import attrs

from k8scdk.base.data import FieldPath, Manifest, dig
from k8scdk.base.identity import split_api_version
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.by_version import builtin_kinds, dropped_fields
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.stored import bundled
from k8scdk.kube.schema.versions import KNOWN_VERSIONS, KubeVersion
from k8scdk.kube.validation.builtin.removed import removed_api


def kind_in(version: KubeVersion, api_version: str, name: str, known: Kind | None) -> Kind | None:
    """Return a built-in kind as a version serves it.

    `known` is the bundled or imported one. It stands for an alpha or beta API that the user's cluster switches on.
    """
    if found := builtin_kinds(version).find(api_version, name):
        return found
    is_stable = (api_version, name) in bundled().facts
    return None if is_stable or removed_api(api_version, name, version) else known


def unserved_api(api_version: str, kind: str, version: KubeVersion) -> Issue | None:
    """Report a built-in kind that a version does not serve by default."""
    # Imported late: only an object of an unknown kind gets here.
    from k8scdk.kube.schema.read.openapi import BUILTIN_GROUPS

    if removed := removed_api(api_version, kind, version):
        return removed
    group, name = split_api_version(api_version)
    if serving := [one for one in KNOWN_VERSIONS if (api_version, kind) in builtin_kinds(one).facts]:
        message, hint = f"Kubernetes {version} has no {api_version} {kind}", f"it needs {serving[0]}"
    elif group in BUILTIN_GROUPS and re.fullmatch(r"v\d+(alpha|beta)\d+", name):
        message = f"Kubernetes {version} does not serve {api_version} {kind} by default"
        hint = "if your cluster does, run `k8scdk import cluster`"
        if (f"{group}/v1", kind) in builtin_kinds(version).facts:
            hint = f"use {group}/v1"
    else:
        return None
    return Issue(("apiVersion",), Code.API_VERSION, message, hint)


def with_version_hint(issue: Issue, manifest: Manifest, version: KubeVersion) -> Issue:
    """Say which version has a field or an enum's value that this one does not know, if any has."""
    if issue.code not in (Code.UNKNOWN_FIELD, Code.ENUM):
        return issue
    having = [one for one in KNOWN_VERSIONS if _has(manifest, issue.steps, one)]
    if not having or version in having:
        return issue
    if having[-1] < version:
        hint = f"the last version that has it is {having[-1]}"
    else:
        gates = {one: _gate_of(manifest, issue.steps, one) for one in having}
        by_default = [str(one) for one in having if not gates[one]][:1]
        by_gate = [f"{having[0]} with the feature gate {gates[having[0]]}"] if gates[having[0]] else []
        hint = "it needs " + ", or ".join(by_default + by_gate)
    what = "field" if issue.code is Code.UNKNOWN_FIELD else "value"
    return attrs.evolve(issue, message=f"Kubernetes {version} has no such {what}", hint=hint)


def _schema_at(manifest: Manifest, path: FieldPath, version: KubeVersion) -> Schema | None:
    kind = builtin_kinds(version).find(manifest["apiVersion"], manifest["kind"])
    schema = kind.schema if kind else None
    for step in path:
        schema = schema and schema.step(step)
    return schema


def _has(manifest: Manifest, path: FieldPath, version: KubeVersion) -> bool:
    schema = _schema_at(manifest, path, version)
    return schema is not None and (schema.enum is None or dig(manifest, *path) in schema.enum)


def _gate_of(manifest: Manifest, path: FieldPath, version: KubeVersion) -> str | None:
    parent = _schema_at(manifest, path[:-1], version)
    return dropped_fields(parent.name or "", version).get(str(path[-1])) if parent else None
