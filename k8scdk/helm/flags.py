"""The flags for helm, and reading those that a user passes on."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

_SHORT = {"-f": "--values", "-n": "--namespace"}
_DOWNLOAD_OPTIONS = {
    *("--repo", "--version", "--username", "--password", "--ca-file", "--cert-file", "--key-file", "--keyring"),
    *("--registry-config", "--repository-cache", "--repository-config", "--content-cache"),
}
_DOWNLOAD_SWITCHES = {"--devel", "--insecure-skip-tls-verify", "--pass-credentials", "--plain-http", "--verify"}
DOWNLOAD_FLAGS = _DOWNLOAD_OPTIONS | _DOWNLOAD_SWITCHES
"""The flags that say which chart to download and how. `helm pull` takes them too."""
VALUE_FLAGS = {"--values", "--set", "--set-file", "--set-json", "--set-literal", "--set-string"}
_TAKE_A_VALUE = {
    *_DOWNLOAD_OPTIONS,
    *VALUE_FLAGS,
    "--namespace",
    "--kube-version",
    "--api-versions",
    "--post-renderer-args",
    "--description",
}


class Flag(NamedTuple):
    """One flag, under its long name. Any other word is kept as a name without a value."""

    name: str
    value: str | None = None

    def __str__(self) -> str:
        # With `=`, a value that starts with a dash is not read as a flag.
        return self.name if self.value is None else f"{self.name}={self.value}"


def parse_flags(words: Sequence[str]) -> Iterator[Flag]:
    """Yield the flags in some words, joining to its value each flag that k8scdk needs to understand."""
    rest = iter(words)
    for word in rest:
        if word[:2] in _SHORT:
            yield Flag(_SHORT[word[:2]], word[2:].removeprefix("=") if word[2:] else next(rest, ""))
        elif word in _TAKE_A_VALUE:
            yield Flag(word, next(rest, ""))
        elif word.startswith("--") and "=" in word:
            yield Flag(*word.split("=", 1))
        else:
            yield Flag(word)


def last_value(flags: Sequence[Flag], name: str) -> str | None:
    """Return the value that helm uses for a flag, which is its last, or `None`. That of a switch is "true"."""
    values = ["true" if flag.value is None else flag.value for flag in flags if flag.name == name]
    return values[-1] if values else None


def without(flags: Sequence[Flag], names: Collection[str]) -> list[Flag]:
    """Return all flags but these."""
    return [flag for flag in flags if flag.name not in names]
