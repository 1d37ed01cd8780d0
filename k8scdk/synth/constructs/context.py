"""Context: values that a construct sets for everything below it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any


class Context:
    """The values that were set on one node."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}

    def read(self, key: str | None) -> Mapping[str, Any]:
        """Return the values that are set. `key` is the one that the caller wants, or `None` if it wants all."""
        return {name: value for name, value in self.values.items() if value is not None}

    def advice(self, key: str) -> str:
        """Say how to set a key that is missing."""
        return f"run `k8scdk synth -c {key}=VALUE`, or call node.set_context"
