"""`validate_update`: the verdict on a creation, corrected for what the server already holds."""

from __future__ import annotations

from functools import partial

from k8scdk.base.data import Manifest
from k8scdk.base.issues import Issue
from k8scdk.errors import K8sCdkError
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.versions import KubeVersion, given_version
from k8scdk.kube.validation.storing import TOO_DEEP
from k8scdk.kube.validation.updates.builtin import check_builtin_update
from k8scdk.kube.validation.updates.custom import check_custom_update
from k8scdk.kube.validation.verdict import kind_to_check, validate


def validate_update(
    manifest: Manifest, previous: Manifest, schemas: Schemas, *, kube_version: str | KubeVersion | None = None
) -> list[Issue]:
    """Return what the server would say if `manifest` were applied over `previous`, a manifest or a live object."""
    judge = partial(validate, schemas=schemas, kube_version=kube_version)
    found, kind = judge(manifest), kind_to_check(manifest, schemas, kube_version)
    if kind is None or not kind.facts.served:
        return found
    try:
        if not kind.facts.builtin:
            return list(dict.fromkeys(check_custom_update(manifest, previous, kind, found)))
        # Each version of a built-in kind has its own fields, and only the server can convert between them.
        if previous.get("apiVersion") == manifest["apiVersion"]:
            return check_builtin_update(manifest, previous, kind, given_version(kube_version), found, judge)
    except RecursionError:
        raise K8sCdkError(TOO_DEEP) from None
    return found
