"""An app's context. The command's `-c` wins over k8scdk.yaml, which wins over the app's own `set_context`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from k8scdk.errors import K8sCdkError, Place
from k8scdk.project.context import ContextValue, likely_slip, with_flag
from k8scdk.project.folder import Project
from k8scdk.synth.constructs.context import Context


class AppContext(Context):
    """The keys that the app asks for are added to `keys_read`, which all apps of a process share, to catch a typo."""

    def __init__(self, project: Project, flags: Mapping[str, str], keys_read: set[str]) -> None:
        super().__init__()
        self._project, self._configured, self._flags, self._keys_read = project, project.context, flags, keys_read
        self._is_found: dict[str, bool] = {}
        """For each key that this app has asked for."""

    def names(self) -> list[str]:
        own = [flag for flag in self._flags if not self._is_map(flag.partition(".")[0]) or "." not in flag]
        return list(dict.fromkeys([*super().names(), *self._configured, *own]))

    def read(self, key: str) -> Any:
        found = self.find(key)
        if found is None or not (key in self._configured or self._flags_for(key)):
            return super().read(key)
        return found.plain((key,))

    def find(self, key: str) -> ContextValue | None:
        found, flags = self._unflagged(key), self._flags_for(key)
        for flag in flags:
            found = with_flag(found, flag[len(key) + 1 :], self._flags[flag], _place_of(flag))
        self._keys_read.update([key, *flags])
        self._is_found[key] = found is not None
        return found

    def _unflagged(self, key: str) -> ContextValue | None:
        return self._configured.get(key) or super().find(key)

    def _is_map(self, key: str) -> bool:
        found = self._unflagged(key)
        return found is not None and isinstance(found.value, dict)

    def _flags_for(self, key: str) -> list[str]:
        """Return the flags that set a key or reach into it. `a.b` may also be a key of its own."""
        inner = [flag for flag in self._flags if flag.startswith(f"{key}.") and not self._unflagged(flag)]
        reaches_in = inner and (self._is_map(key) or not self._unflagged(key))
        return [key] * (key in self._flags) + (inner if reaches_in else [])

    def unread(self) -> list[tuple[str, ContextValue]]:
        flags = [(flag, ContextValue(text, _place_of(flag), text, is_flag=True)) for flag, text in self._flags.items()]
        return [(key, value) for key, value in (*self._configured.items(), *flags) if key not in self._keys_read]

    def check_flags(self) -> None:
        lacking = [key for key, is_found in self._is_found.items() if not is_found]
        for flag in sorted(self._flags.keys() - self._keys_read):
            key = flag.partition(".")[0]
            if key not in self._is_found and (
                hint := likely_slip(key, lacking, self._is_found.keys() - self._flags.keys())
            ):
                raise K8sCdkError(f"the app never read the context key {key!r}; {hint}", _place_of(flag))

    def advice(self, key: str) -> str:
        if environment := self._project.environment:
            return f"add it to the context of {environment.name!r} ({environment.place}), or call node.set_context"
        if self._project.environment_names:
            return 'this app is in no environment, so give it one with environment="NAME"'
        return super().advice(key)


def _place_of(flag: str) -> Place:
    return Place(f"-c {flag}")
