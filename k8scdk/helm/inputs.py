"""All that one run of `helm template` depends on, where that is only files and flags."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from k8scdk.base.ciphertext import CIPHERTEXT_START
from k8scdk.base.limits import MAX_FILE_BYTES
from k8scdk.errors import K8sCdkError
from k8scdk.helm.chart_files import archived_files
from k8scdk.helm.flags import VALUE_FLAGS, Flag

_SELF_CONTAINED_FLAGS = {
    *VALUE_FLAGS,
    *("--api-versions", "--kube-version", "--namespace", "--version", "--is-upgrade", "--create-namespace"),
    *("--include-crds", "--skip-crds", "--no-hooks", "--skip-tests", "--skip-schema-validation"),
}
"""Any other flag, such as a post-renderer, may bring in what no file shows."""
_LEAST_FILE_BYTES = 4096
_GZIP = b"\x1f\x8b"
_ACTION = re.compile(rb'\{\{(?:/\*.*?\*/|"(?:\\.|[^"\\\n])*+"|`[^`]*+`|[^}])*+', re.DOTALL)
_COMMENT_OR_TEXT = re.compile(rb'/\*.*?\*/|"(?:\\.|[^"\\\n])*+"|`[^`]*+`', re.DOTALL)
# The functions that format a date take the present one if they are given none.
_CLOCK = re.compile(rb"(?<![\w.$])(?:now|ago|date|dateInZone|date_in_zone|htmlDate|htmlDateInZone|durationRound)\b")


def input_files(chart: str, flags: Sequence[Flag]) -> dict[str, bytes] | None:
    """Return the content of each file that helm may read, or `None` if its output may depend on more than these."""
    if any(flag.name not in _SELF_CONTAINED_FLAGS for flag in flags):
        return None
    files, room = {}, MAX_FILE_BYTES
    try:
        for name, path in _paths(chart, flags):
            room -= max(os.path.getsize(path), _LEAST_FILE_BYTES)
            # A pipe would give its content only once.
            if room < 0 or not os.path.isfile(path):
                return None
            files[name] = Path(path).read_bytes()
    except (OSError, ValueError):
        return None
    # A plug-in or a wrapper of helm would decrypt such a file.
    return None if any(CIPHERTEXT_START.encode() in data for data in files.values()) else files


def _paths(chart: str, flags: Sequence[Flag]) -> Iterator[tuple[str, str]]:
    """Yield a name and a path for each file. A chart's names are the same wherever it lies, as after a download."""
    if not os.path.isdir(chart):
        yield "archive", chart
    for folder, folders, names in os.walk(chart, followlinks=True):
        folders.sort()
        for path in (os.path.join(folder, name) for name in sorted(names)):
            yield f"chart/{os.path.relpath(path, chart)}", path
    for flag in flags:
        for item in str(flag.value).split(",") if flag.name in ("--values", "--set-file") else ():
            path = item.partition("=")[2] if flag.name == "--set-file" else item
            yield f"flag/{path}", path


def reads_clock(data: bytes) -> bool:
    """Tell whether a template in a file or an archive may use the time. Two runs at once would not show that."""
    if not data.startswith(_GZIP):
        return any(_CLOCK.search(_COMMENT_OR_TEXT.sub(_if_template, action)) for action in _ACTION.findall(data))
    try:
        return any(reads_clock(content) for _, content in archived_files(data, "a chart"))
    except (K8sCdkError, RecursionError):
        return True


def _if_template(literal: re.Match[bytes]) -> bytes:
    """Keep the actions in a string, since `tpl` may run them."""
    return b" ".join(re.findall(rb"\{\{[^}]*", literal[0])) if literal[0][:1] != b"/" else b""
