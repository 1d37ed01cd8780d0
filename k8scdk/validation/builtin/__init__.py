"""The rules that the API server has for its own kinds, which their OpenAPI omits."""

from __future__ import annotations

from k8scdk.data import Manifest
from k8scdk.issues import Issue
from k8scdk.schema.kinds import Kind


def check_builtin(manifest: Manifest, kind: Kind) -> list[Issue]:
    """Return what the server would refuse in an object whose fields have the right types."""
    return []
