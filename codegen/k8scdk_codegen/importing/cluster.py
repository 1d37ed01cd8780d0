"""The schemas that a cluster serves."""

from __future__ import annotations

from k8scdk.errors import K8sCdkError, warn

_OPENAPI = "/openapi/v2"
_CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"


def cluster_files(context: str | None) -> list[tuple[str, bytes]]:
    """Return the cluster's OpenAPI document, and then its CRDs, which say more about their kinds."""
    # Imported late: no other source needs the client, and urllib3 is slow to load.
    from k8scdk.cluster.client.api import connected
    from k8scdk.cluster.client.connection import find_cluster

    files = []
    with connected(find_cluster(context)) as client:
        for path in (_OPENAPI, _CRDS):
            answer = client.session.download(path)
            if isinstance(answer, bytes):
                files.append((f"<cluster>{path}", answer))
            elif path == _CRDS and answer.is_forbidden:
                warn(
                    "this account may not list the cluster's CRDs, so their kinds come from its OpenAPI document,"
                    " which leaves out defaults and the types of nullable fields; import the CRDs' files to get those"
                )
            else:
                raise K8sCdkError(f"cannot read {path} from {client.connection}: {answer.reason}")
    return files
