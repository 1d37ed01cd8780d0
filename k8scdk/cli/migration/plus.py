"""The packages of cdk8s-plus, all of which become `k8scdk.plus`, and what that changes in the manifests."""

from __future__ import annotations

import re
from collections.abc import Iterator

_PACKAGE = re.compile(r"cdk8s_plus_([0-9]{1,3})")
_FOLLOWED = 34
"""The package whose manifests `k8scdk.plus` writes."""
_OLDEST_COMPARED = 20

PLUS_DOUBT = (
    f"k8scdk.plus writes what cdk8s-plus-{_FOLLOWED} writes, except for the mistakes listed in"
    " docs/migrating-plus.md; a pod whose manifest changes will restart"
)

_CHANGES = (
    (
        range(29),
        "every pod gains `shareProcessNamespace: false`, so all pods will restart;"
        " a Job or Pod that exists cannot take this change, so delete it before you apply",
    ),
    (range(31, 32), "a StatefulSet without claim templates gains the volumes that it lost, and its pods will restart"),
    (range(27), "the `rules` given to Role(...) were ignored and are now written, which grants those permissions"),
    (range(27, 28), "the names of capabilities lose their `CAP_` prefix"),
    (
        range(22, 23),
        "containers no longer run as user 25000 and group 26000, so an image that runs as root will not start;"
        " to keep them, set user and group in each container's security_context",
    ),
    (range(23), "the `metadata` of a Secret of one of Kubernetes' own types was ignored, so its name may change"),
    (range(23), "a Role's rule for an existing object, such as from_config_map_name(...), now grants access to it"),
    (
        range(22),
        "containers may no longer run as root, gain privileges or write to their root file system, so some will not"
        " start; relax that in security_context",
    ),
    (range(22), "pods no longer get a token for the API server; pass automount_service_account_token=True for one"),
    (
        range(22),
        "a Deployment defaults to 2 replicas, not 1, and a container to a request of 1 CPU and 512Mi, with limits,"
        " and to a startup probe on its port",
    ),
    (range(22), "RoleBindings get other names, and Ingresses move to networking.k8s.io/v1"),
    (
        range(22),
        "some calls must be rewritten, which synth will point at: the from_... methods of volumes and existing objects"
        " take a scope and an id first, and Service has bind() and select() for serve() and add_deployment()",
    ),
    (
        range(21),
        "selectors change to the label `cdk8s.io/metadata.addr`; the server refuses that change to a Deployment,"
        " StatefulSet or DaemonSet, so delete it before you apply",
    ),
)
"""How the last release of each older package differs from the followed one, found by running both.

Fields that are only written out with the server's own default change nothing in a cluster, and are not listed.
"""


def plus_number(package: str) -> int | None:
    """Return the 28 of `cdk8s_plus_28`, or `None` for any other package."""
    match = _PACKAGE.fullmatch(package)
    return int(match[1]) if match else None


def plus_changes(number: int) -> Iterator[str]:
    """Say what changes in a cluster for an app that used this package."""
    yield from (f"unlike with cdk8s-plus-{number}, {change}" for numbers, change in _CHANGES if number in numbers)
    if number < _OLDEST_COMPARED:
        yield f"more may change, since no package before {_OLDEST_COMPARED} was compared; read all of `k8scdk diff`"
