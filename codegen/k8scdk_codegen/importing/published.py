"""The source `k8s@VERSION`, which a web host or its mirror serves."""

from __future__ import annotations

import os
import re

from k8scdk.base.system.fetch import DownloadError, download, is_url, shown
from k8scdk.errors import K8sCdkError

K8S_URL = "K8SCDK_K8S_URL"

_DEFAULT_URL = "https://raw.githubusercontent.com/cdk8s-team/cdk8s/master/kubernetes-schemas"
# The host has no index to ask, and adds each new minor version.
_KNOWN_VERSIONS = "1.14 to at least 1.37"
# A cluster reports its version with a vendor's suffix, as in v1.34.3-eks-1 or v1.34.3+k3s1.
_KUBERNETES = re.compile(r"k8s@v?(\d+\.\d+)(?:(\.\d+)(?:[-+][\w.+-]+)?)?", re.ASCII)
# A storage bucket answers 403 for a missing file, unless anyone may list it.
_MISSING_STATUSES = (403, 404, 410)


def kubernetes_schema(location: str) -> tuple[str, bytes]:
    """Return the name and the content of a version's schema. All patch versions of a minor one have the same API."""
    version = _KUBERNETES.fullmatch(location)
    if not version:
        raise K8sCdkError(f"{location}: write a Kubernetes version as in k8s@1.36.0")
    minor, patch = version.groups(".0")
    # The default host has only the .0 releases, but a mirror may have others.
    releases = [minor + patch, f"{minor}.0"] if os.environ.get(K8S_URL) else [f"{minor}.0"]
    try:
        return _first_found([f"v{release}/_definitions.json" for release in releases])
    except DownloadError as error:
        if error.status not in _MISSING_STATUSES:
            raise _with_advice(error, f"try again, or set {K8S_URL} to a mirror") from None
        host = f"without {K8S_URL}, the versions are" if os.environ.get(K8S_URL) else "the versions are"
        advice = f"there is no schema of Kubernetes {minor} here\n  {host} {_KNOWN_VERSIONS}"
        raise _with_advice(error, f"{advice}; `k8scdk import cluster` reads any version from a cluster") from None


def _first_found(paths: list[str]) -> tuple[str, bytes]:
    """Download the first path that is neither missing nor empty. The answer for the last one stands as it is."""
    base_url = os.environ.get(K8S_URL) or _DEFAULT_URL
    if not is_url(base_url):
        raise K8sCdkError(f"{K8S_URL} must be a URL that starts with http:// or https://")
    *earlier, last = (f"{base_url.rstrip('/')}/{path}" for path in dict.fromkeys(paths))
    for url in earlier:
        try:
            if (data := download(url)).strip():
                return shown(url), data
        except DownloadError as error:
            if error.status not in _MISSING_STATUSES:
                raise
    return shown(last), download(last)


def _with_advice(error: DownloadError, advice: str) -> DownloadError:
    return DownloadError(f"{error.message}; {advice}", error.place, error.status)
