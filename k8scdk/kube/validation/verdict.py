"""`validate`: runs the checks of one object, in the API server's order."""

from __future__ import annotations

from collections.abc import Iterator

from k8scdk.base.data import Json, Manifest, dig, type_name
from k8scdk.base.identity import split_api_version
from k8scdk.base.issues import Code, Issue
from k8scdk.errors import K8sCdkError, did_you_mean, some_of
from k8scdk.kube.schema.catalog import Schemas, given_schemas
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.stored import bundled
from k8scdk.kube.schema.versions import KubeVersion, given_version
from k8scdk.kube.validation.builtin.availability import kind_in, unserved_api
from k8scdk.kube.validation.builtin.judging import check_builtin
from k8scdk.kube.validation.metadata import check_metadata
from k8scdk.kube.validation.patterns import unchecked
from k8scdk.kube.validation.shape import check_decoding
from k8scdk.kube.validation.storing import TOO_DEEP


def validate(
    manifest: Manifest, schemas: Schemas | None = None, *, kube_version: str | KubeVersion | None = None
) -> list[Issue]:
    """Return what the API server would say to the creation of an object, with strict field validation.

    The server would refuse it if any issue's severity is "error". `Issue` explains the others.

    Args:
        manifest: One object, as plain data.
        schemas: The kinds to know. By default, the built-in ones.
        kube_version: The server's version, from "1.30" on. One after 1.37 is checked as 1.37. By default, 1.34, with
            any built-in schemas that `schemas` holds in place of that version's own.
    """
    schemas = given_schemas(schemas)
    version = given_version(kube_version)
    kind = kind_to_check(manifest, schemas, kube_version)
    if kind is None:
        return list(_unknown_kind(manifest, schemas, version))
    if not kind.facts.served:
        return [_wrong_version(manifest, schemas)]
    try:
        if kind.facts.builtin:
            found = check_builtin(manifest, kind, version)
        else:
            found = _custom_issues(manifest, kind, schemas, version)
    except RecursionError:
        raise K8sCdkError(TOO_DEEP) from None
    return list(dict.fromkeys(found)) if found else found


def kind_to_check(manifest: Manifest, schemas: Schemas, kube_version: str | KubeVersion | None) -> Kind | None:
    """Return a manifest's kind as the server has it. Imported built-in schemas yield only to a named version."""
    kind = schemas.kind_of(manifest)
    if kind is None:
        api_version, name = dig(manifest, "apiVersion"), dig(manifest, "kind")
        if not (isinstance(api_version, str) and isinstance(name, str)):
            return None
    else:
        api_version, name = kind.facts.api_version, kind.facts.kind
        if not kind.facts.builtin or (kube_version is None and kind is not bundled().find(api_version, name)):
            return kind
    return kind_in(given_version(kube_version), api_version, name, kind)


def _custom_issues(manifest: Manifest, kind: Kind, schemas: Schemas, version: KubeVersion) -> list[Issue]:
    # Imported late: it takes milliseconds to load, and built-in kinds do not need it.
    from k8scdk.kube.validation.custom import check_crd_version, check_custom

    found = [*check_decoding(manifest, kind), *check_metadata(manifest, kind.facts, version)]
    return [*found, *check_custom(manifest, kind, found), *check_crd_version(manifest, kind, schemas)]


def _unknown_kind(manifest: Json, schemas: Schemas, version: KubeVersion) -> Iterator[Issue]:
    if not isinstance(manifest, dict):
        yield Issue((), Code.TYPE, f"a manifest must be an object, and this is of type {type_name(manifest)}")
        return
    missing = [name for name in ("apiVersion", "kind") if not (isinstance(manifest.get(name), str) and manifest[name])]
    for name in missing:
        yield Issue((name,), Code.REQUIRED, "is required", "add it, as a string")
    if not missing:
        yield unserved_api(manifest["apiVersion"], manifest["kind"], version) or _not_known(manifest, schemas)


def _not_known(manifest: Manifest, schemas: Schemas) -> Issue:
    api_version, kind = manifest["apiVersion"], manifest["kind"]
    if any(not facts.builtin for facts in schemas.versions(api_version, kind)):
        return _wrong_version(manifest, schemas)
    beside = [facts for facts in schemas if facts.api_version == api_version]
    elsewhere = [facts.api_version for facts in schemas if facts.kind == kind and facts.served]
    group = split_api_version(api_version)[0]
    # A CRD's group must have a dot.
    is_builtin = "." not in group or any(facts.builtin and facts.group == group for facts in schemas)
    if elsewhere and is_builtin:
        return Issue(("apiVersion",), Code.API_VERSION, f"{api_version} has no {kind}", f"use {some_of(elsewhere)}")
    hint = did_you_mean(kind, [facts.kind for facts in beside]) or did_you_mean(api_version, elsewhere)
    if is_builtin:
        # With nothing close, the kind may be one that a newer Kubernetes has, so `ignore` must be able to accept it.
        advice = hint or "if your cluster has it, run `k8scdk import cluster`"
        return Issue(("kind",), Code.API_VERSION, f"{api_version} has no {kind}", advice, "error" if hint else "defect")
    # A cluster may well serve a custom kind that we have not heard of.
    message = f"not checked, since no schema is known for {api_version} {kind}"
    return unchecked((), message, hint or "import its CRD, or pass it with --crd")


def _wrong_version(manifest: Manifest, schemas: Schemas) -> Issue:
    api_version, kind = dig(manifest, "apiVersion"), dig(manifest, "kind")
    served = [facts.api_version for facts in schemas.versions(api_version, kind) if facts.served]
    hint = f"use {some_of(served)}" if served else "set served: true on a version"
    return Issue(("apiVersion",), Code.API_VERSION, f"the CRD of {kind} does not serve {api_version}", hint)
