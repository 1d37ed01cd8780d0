"""What the API server says to a change of an object that it already holds."""

from k8scdk.kube.validation.updates.verdict import validate_update

__all__ = ["validate_update"]
