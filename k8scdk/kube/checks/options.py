"""What the user can ask of the checks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from k8scdk.base.data import Manifest
from k8scdk.base.issues import Severity

if TYPE_CHECKING:
    from k8scdk.kube.checks.ignores import Ignore


class CheckOptions(NamedTuple):
    """The options of `validate` and `synth --validate`. They reach the app as they are, so paths are absolute."""

    crds: tuple[str, ...] = ()
    """Further files and folders of schemas."""
    previous: Sequence[Manifest] = ()
    """What the cluster holds."""
    kube_version: str | None = None
    """`None` leaves it to k8scdk.yaml."""
    fail_on: Severity = "defect"
    """The mildest severity that fails."""
    ignores: Sequence[Ignore] = ()
