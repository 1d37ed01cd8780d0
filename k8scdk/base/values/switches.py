"""Arguments that turn something on or off."""

from __future__ import annotations

from k8scdk.errors import K8sCdkError

_READ_RIGHTLY = ("", "1", "on", "true", "y", "yes")
"""The texts that mean to a person what they mean to Python."""


def check_switches(**given: object) -> None:
    """Refuse text such as "false", as `-c` or the process's environment gives it, which Python would count as true."""
    for name, value in given.items():
        if isinstance(value, str) and value.lower() not in _READ_RIGHTLY:
            raise K8sCdkError.at_caller(f"{name}={value!r} is a string, which would count as true; pass True or False")
