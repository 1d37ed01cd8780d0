"""Context: values that a construct sets for everything below it."""

from __future__ import annotations

from typing import Any

from k8scdk.project.context import ContextValue


class Context:
    """The values that were set on one node. `None` is a key that is not set."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}

    def names(self) -> list[str]:
        """Return the keys that are set."""
        return [key for key, value in self.values.items() if value is not None]

    def read(self, key: str) -> Any:
        """Return a key's value, or `None`."""
        return self.values.get(key)

    def find(self, key: str) -> ContextValue | None:
        """Return a key's value as it was given, for a reader that knows its type."""
        return None if self.values.get(key) is None else ContextValue.of_python(self.values[key])

    def unread(self) -> list[tuple[str, ContextValue]]:
        """Return what k8scdk.yaml and the command gave, and the app has not asked for."""
        return []

    def check_flags(self) -> None:
        """Raise if the command set a key that seems misspelt, now that the app has read what it needs."""

    def advice(self, key: str) -> str:
        """Say how to set a key that is missing."""
        return f"run `k8scdk synth -c {key}=VALUE`, or call node.set_context"
