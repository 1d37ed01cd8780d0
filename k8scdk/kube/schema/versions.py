"""The versions of Kubernetes that objects can be checked for."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple, TypeAlias

from k8scdk.base.places import caller
from k8scdk.errors import K8sCdkError, warn


class KubeVersion(NamedTuple):
    """A release of Kubernetes, without its patch number, which changes no API."""

    major: int
    minor: int

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}"


Versions: TypeAlias = frozenset[KubeVersion]

KNOWN_VERSIONS = tuple(KubeVersion(1, minor) for minor in range(30, 38))
DEFAULT_VERSION = KubeVersion(1, 34)
"""The newest version whose rules were confirmed on a real server."""


def given_version(given: str | KubeVersion | None) -> KubeVersion:
    """Return the known version to check for. The newest stands in for a later one, with one warning per process."""
    version = read_version(given)
    if version > KNOWN_VERSIONS[-1]:
        _warn_of_newer(version)
    return min(version, KNOWN_VERSIONS[-1])


@cache
def _warn_of_newer(version: KubeVersion) -> None:
    newest = KNOWN_VERSIONS[-1]
    warn(f"Kubernetes {version} is newer than this k8scdk knows, so objects are checked as for {newest}")


def read_version(given: str | KubeVersion | None) -> KubeVersion:
    """Return the version that a user named, as in "1.33" or "v1.33.4-gke.100", or the default for `None`."""
    if given is None:
        return DEFAULT_VERSION
    if not isinstance(given, str | KubeVersion):
        # As a number, 1.30 has already become 1.3.
        raise K8sCdkError(
            f'a Kubernetes version must be a string; write it in quotes, as "{DEFAULT_VERSION}"', caller()
        )
    match = re.fullmatch(r"v?([0-9]{1,3})\.([0-9]{1,3})(\.[0-9]+)?([-+].*)?", str(given).strip())
    if not match:
        raise K8sCdkError(f"{given!r} is not a Kubernetes version; write it as in {DEFAULT_VERSION}", caller())
    version = KubeVersion(int(match[1]), int(match[2]))
    oldest, newest = KNOWN_VERSIONS[0], KNOWN_VERSIONS[-1]
    if version < oldest:
        raise K8sCdkError(f"k8scdk knows Kubernetes {oldest} to {newest}, not {version}; use {oldest}", caller())
    return version


@cache
def since(minor: int) -> Versions:
    """Return the known versions from 1.`minor` on."""
    return frozenset(version for version in KNOWN_VERSIONS if version.minor >= minor)


@cache
def before(minor: int) -> Versions:
    """Return the known versions that are older than 1.`minor`."""
    return frozenset(KNOWN_VERSIONS) - since(minor)
