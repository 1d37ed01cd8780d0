"""Regular expressions as Go reads them. Python's `re` would misjudge half of real patterns, so these need RE2."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from k8scdk.base.data import FieldPath
from k8scdk.base.issues import Code, Issue

TRY_DRY_RUN = "try it with kubectl apply --dry-run=server"


def unchecked(path: FieldPath, message: str, hint: str = "") -> Issue:
    """Return a warning that something could not be checked."""
    return Issue(path, Code.UNCHECKED, message, hint, "warning")


def needs_extra(what: str) -> Issue:
    """Return the defect that checking `what` needs the `validate` extra. It has no path, so repeats collapse to one."""
    return Issue((), Code.UNCHECKED, f"{what} were not checked", "install k8scdk with its `validate` extra", "defect")


@lru_cache(maxsize=1024)
def compile_pattern(pattern: str) -> Any:
    """Return the compiled pattern. Raises ValueError if it is not one, and ImportError without RE2."""
    import re2  # Optional: part of the `validate` extra.

    options = re2.Options()
    options.log_errors = False
    # Go has no such bound, and real patterns repeat large Unicode classes.
    options.max_mem = 64 * 2**20
    # RE2 takes \C for any byte, and Go does not.
    if r"\C" in pattern.replace("\\\\", "") and r"\Q" not in pattern:
        raise ValueError(r"invalid escape sequence: \C")
    try:
        return re2.compile(_encodable(pattern), options)
    except re2.error as error:
        reason = error.args[0]
        raise ValueError(reason.decode(errors="replace") if isinstance(reason, bytes) else reason) from None


def _encodable(text: str) -> str:
    """Replace lone surrogates, as Go's JSON decoder does."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def matches(text: str, pattern: str) -> bool:
    """Tell whether the pattern is found anywhere in the text."""
    return compile_pattern(pattern).search(_encodable(text)) is not None


def find_all(text: str, pattern: str) -> list[str]:
    """Return every match. As in Go, an empty one right after another does not count."""
    found, last_end = [], -1
    for match in compile_pattern(pattern).finditer(_encodable(text)):
        if match.group() or match.start() != last_end:
            found.append(match.group())
        last_end = match.end()
    return found
