"""How errors and warnings look on stderr, under the command and under `python app.py` alike."""

from __future__ import annotations

import os
import sys
import warnings
from functools import cache
from types import TracebackType
from typing import Any

from k8scdk.base.places import called_from, failure_places
from k8scdk.base.terminal import one_line
from k8scdk.errors import HIDDEN_TEXTS, K8sCdkError, K8sCdkWarning, scrubbed


def report(error: K8sCdkError) -> None:
    """Print an error: its text alone, unless K8SCDK_TRACEBACK is set."""
    if os.environ.get("K8SCDK_TRACEBACK"):
        _print_traceback(error)
    else:
        # A mistake inside a helper function is of little use without the call that led there.
        places = failure_places(error)
        callers = (
            [one for one in places[1:] if f"from {one}" not in error.message] if [error.place] == places[:1] else []
        )
        print(_harmless(f"error: {error}{called_from(callers)}"), file=sys.stderr)


def _print_traceback(error: BaseException) -> None:
    import traceback  # Slow to import, and rarely needed.

    print(scrubbed("".join(traceback.format_exception(error))), end="", file=sys.stderr)


def _harmless(text: str) -> str:
    """A message may quote a name or another program's output, and neither may steer the terminal."""
    return "\n".join(map(one_line, text.split("\n")))


@cache
def install() -> None:
    """Shorten k8scdk's own uncaught errors and its warnings. This is process-wide, so it is for scripts only."""
    other_hook, other_format = sys.excepthook, warnings.formatwarning

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, K8sCdkError):
            report(error)
        elif HIDDEN_TEXTS:  # Python's own messages quote values, as that of `int` does.
            _print_traceback(error)
        else:
            other_hook(kind, error, trace)

    def format_warning(message: Warning | str, category: type[Warning], *rest: Any, **more: Any) -> str:
        if issubclass(category, K8sCdkWarning):
            return _harmless(f"warning: {message}\n")
        return other_format(message, category, *rest, **more)

    sys.excepthook = hook
    warnings.formatwarning = format_warning
