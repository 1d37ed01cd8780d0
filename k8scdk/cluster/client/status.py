"""The server's reasons for saying no."""

from __future__ import annotations

import re
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

from k8scdk.base.data import Json, dig
from k8scdk.errors import K8sCdkError

_QUOTED_PATCH = re.compile(r'(?<=patch: )Invalid value: ".*": ')


class Refusal(NamedTuple):
    """Why an object is not taken, or not shown."""

    reason: str
    """One line that is safe to print."""
    code: int = 0
    """The HTTP status, or 0 if k8scdk itself refuses."""
    fields: tuple[str, ...] = ()
    """The paths of the fields that the server blames."""
    exceeds_quota: bool = False

    @property
    def is_forbidden(self) -> bool:
        """True if RBAC or admission says no."""
        return self.code == HTTPStatus.FORBIDDEN

    @property
    def is_absent(self) -> bool:
        return self.code == HTTPStatus.NOT_FOUND

    @property
    def is_conflict(self) -> bool:
        """True if a precondition failed, or another manager holds a field."""
        return self.code == HTTPStatus.CONFLICT

    @property
    def is_invalid(self) -> bool:
        return self.code == HTTPStatus.UNPROCESSABLE_ENTITY or self.needs_rewrite

    @property
    def needs_rewrite(self) -> bool:
        """True if a stored object no longer fits its CRD's types, so nothing can be merged into it. No code says so."""
        return "failed to create typed live object" in self.reason


class UnreachableError(K8sCdkError):
    """No answer came, so a write may or may not have happened."""


def refusal_in(code: int, status: Json, printable: Callable[[str], str]) -> Refusal:
    """Read a `Status`. `printable` masks the Secrets in a text."""
    message = str(dig(status, "message") or f"the server answered {code}")
    causes = dig(status, "details", "causes") or ()
    fields = tuple(str(cause["field"]) for cause in causes if dig(cause, "field"))
    # A quota's refusal has no reason or cause of its own.
    exceeds_quota = code == HTTPStatus.FORBIDDEN and "exceeded quota: " in message
    return Refusal(printable(_QUOTED_PATCH.sub("", message)), code, fields, exceeds_quota)
