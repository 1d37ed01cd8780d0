"""The lists and dicts that getters have given to users' code. They are copies, so an edit of one reaches no manifest.

They are plain lists and dicts, which any library can write out, so an edit is found only at the next synth.
"""

from __future__ import annotations

import copy
from typing import Any, NamedTuple, TypeVar

from k8scdk.base.places import Site, call_site, place_of
from k8scdk.errors import K8sCdkError

T = TypeVar("T")


class _Loan(NamedTuple):
    copy: Any
    original: Any
    getter: str
    advice: str
    site: Site


_loans: list[_Loan] = []


def lent(value: T, getter: str, advice: str) -> T:
    """Remember a copy that the user's code is about to get, and return it."""
    _loans.append(_Loan(value, copy.copy(value), getter, advice, call_site()))
    return value


def check_copies() -> None:
    """Raise if a copy that was lent since the last check has been edited."""
    loans, _loans[:] = _loans[:], ()
    for loan in loans:
        if loan.copy != loan.original:
            own = f"edit {type(loan.copy).__name__}(...) of it if it is only for your own use"
            message = f"{loan.getter} is a copy, so the edit of it would be lost; {loan.advice}, or {own}"
            raise K8sCdkError(message, place_of(loan.site))
