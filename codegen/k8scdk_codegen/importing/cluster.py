"""The schemas that a cluster serves, through kubectl."""

from __future__ import annotations

import json

from k8scdk.base.data import dig
from k8scdk.base.system.programs import KUBECTL_HINT, run_program
from k8scdk.errors import K8sCdkError, warn

_OPENAPI = "/openapi/v2"
_CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
_ACCESS_REVIEWS = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews"
_LISTING_CRDS = {"verb": "list", "group": "apiextensions.k8s.io", "resource": "customresourcedefinitions"}


def cluster_files(context: str | None) -> list[tuple[str, bytes]]:
    """Return the cluster's OpenAPI document, and then its CRDs, which say more about their kinds."""
    files = [(f"<cluster>{_OPENAPI}", _kubectl(context, "get", "--raw", _OPENAPI))]
    try:
        return [*files, (f"<cluster>{_CRDS}", _kubectl(context, "get", "--raw", _CRDS))]
    except K8sCdkError:
        if not _hides_crds(context):
            raise
    warn(
        "this account may not list the cluster's CRDs, so their kinds come from its OpenAPI document,"
        " which leaves out defaults and the types of nullable fields; import the CRDs' files to get those"
    )
    return files


def _hides_crds(context: str | None) -> bool:
    """Tell whether the server says that this account may not list CRDs. The review changes nothing in the cluster."""
    review = json.dumps({"spec": {"resourceAttributes": _LISTING_CRDS}}).encode()
    try:
        answer = json.loads(_kubectl(context, "create", "--raw", _ACCESS_REVIEWS, "-f", "-", stdin=review))
    except (K8sCdkError, ValueError):
        return False
    return dig(answer, "status", "allowed") is False


def _kubectl(context: str | None, *arguments: str, stdin: bytes | None = None) -> bytes:
    options = [f"--context={context}"] if context else []
    command = ["kubectl", *options, "--request-timeout=120s", *arguments]
    return run_program(command, stdin=stdin, install_hint=KUBECTL_HINT)
