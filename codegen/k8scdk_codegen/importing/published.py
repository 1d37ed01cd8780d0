"""The sources that a web host serves: `k8s@VERSION` and `github:OWNER/REPO@TAG`. Each has a variable for a mirror."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from k8scdk.base.system.fetch import DownloadError, download, is_url, shown
from k8scdk.errors import K8sCdkError, Place, warn
from k8scdk.kube.schema.read.keywords import VALIDATIONS

K8S_URL = "K8SCDK_K8S_URL"
GITHUB_URL = "K8SCDK_GITHUB_URL"

_BASE_URLS = {
    K8S_URL: "https://raw.githubusercontent.com/cdk8s-team/cdk8s/master/kubernetes-schemas",
    GITHUB_URL: "https://doc.crds.dev/raw/github.com",
}
# The host has no index to ask, and adds each new minor version.
_KNOWN_VERSIONS = "1.14 to at least 1.37"
# A cluster reports its version with a vendor's suffix, as in v1.34.3-eks-1 or v1.34.3+k3s1.
_KUBERNETES = re.compile(r"k8s@v?(\d+\.\d+)(?:(\.\d+)(?:[-+][\w.+-]+)?)?", re.ASCII)
_GITHUB = re.compile(r"github:(\w[\w.-]*/\w[\w.-]*)(?:@(\w[\w.+-]*))?", re.ASCII)
_BARE_TAG = re.compile(r"(\d+\.\d+)(\.\d+)?")
# A storage bucket answers 403 for a missing file, unless anyone may list it.
_MISSING_STATUSES = (403, 404, 410)
_CRDS_DEV_FAILURE = b"Unable to render raw CRDs."


def kubernetes_schema(location: str) -> tuple[str, bytes]:
    """Return the name and the content of a version's schema. All patch versions of a minor one have the same API."""
    version = _KUBERNETES.fullmatch(location)
    if not version:
        raise K8sCdkError(f"{location}: write a Kubernetes version as in k8s@1.36.0")
    minor, patch = version.groups(".0")
    # The default host has only the .0 releases, but a mirror may have others.
    releases = [minor + patch, f"{minor}.0"] if os.environ.get(K8S_URL) else [f"{minor}.0"]
    try:
        return _first_found(K8S_URL, (f"v{release}/_definitions.json" for release in releases))
    except DownloadError as error:
        if error.status not in _MISSING_STATUSES:
            raise _with_advice(error, f"try again, or set {K8S_URL} to a mirror") from None
        host = f"without {K8S_URL}, the versions are" if os.environ.get(K8S_URL) else "the versions are"
        advice = f"there is no schema of Kubernetes {minor} here\n  {host} {_KNOWN_VERSIONS}"
        raise _with_advice(error, f"{advice}; `k8scdk import cluster` reads any version from a cluster") from None


def repository_crds(location: str) -> tuple[str, bytes]:
    """Return the name and the content of doc.crds.dev's copy of a repository's CRDs."""
    parts = _GITHUB.fullmatch(location)
    if not parts:
        raise K8sCdkError(f"{shown(location)}: write this source as github:OWNER/REPO or github:OWNER/REPO@TAG")
    repository, tag = parts.groups("")
    # As in cdk8s, 1.2 means the tag v1.2.0. A repository that has no such tag gets the one that was written.
    tags = [f"v{bare[1]}{bare[2] or '.0'}", tag] if (bare := _BARE_TAG.fullmatch(tag)) else [tag]
    instead = _through_git(repository, tags[0])
    try:
        name, data = _first_found(GITHUB_URL, (f"{repository}@{one}" if one else repository for one in tags))
    except DownloadError as error:
        raise _with_advice(error, f"check the tag, or {instead}") from None
    if not data.strip():
        what = f"the tag {' or '.join(tags)}" if tag else "this repository"
        reason = "it does not exist, has not been indexed, or has no CRD that the host can validate"
        raise DownloadError(f"the host has no CRDs for {what}: {reason}\n  {instead}", Place(name))
    if data.strip() == _CRDS_DEV_FAILURE:
        raise DownloadError(f"the host failed to look up the CRDs; try again later, or\n  {instead}", Place(name))
    if VALIDATIONS.encode() not in data:
        instead = _through_git(repository, name.rpartition("@")[2] if tag else "")
        warn(
            f"{location}: doc.crds.dev drops CEL rules, so `k8scdk validate` cannot check them,"
            f" and it leaves out the CRDs that it cannot validate\n  {instead}"
        )
    return name, data


def _through_git(repository: str, tag: str) -> str:
    return f"read the repository itself, with git:https://github.com/{repository}//FOLDER@{tag or 'TAG'}"


def _first_found(variable: str, paths: Iterable[str]) -> tuple[str, bytes]:
    """Download the first path that is neither missing nor empty. The answer for the last one stands as it is."""
    base_url = os.environ.get(variable) or _BASE_URLS[variable]
    if not is_url(base_url):
        raise K8sCdkError(f"{variable} must be a URL that starts with http:// or https://")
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
