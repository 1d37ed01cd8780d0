"""Findings as text for people, as JSON, and as GitHub Actions annotations."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from k8scdk.base.issues import SEVERITIES, Code, Issue
from k8scdk.base.terminal import one_line
from k8scdk.errors import Place, short_path
from k8scdk.kube.checks.options import CheckOptions

FORMAT = 1
"""The version of the JSON report."""


class Finding(NamedTuple):
    """An issue, with the object that has it and where that was written. It prints as one line."""

    issue: Issue
    title: str
    """Names the object, as in `shop/web (apps/v1 Deployment)`."""
    place: Place | None
    """The `file` and `line` that set the field."""
    ignored_by: tuple[int, ...] = ()
    """The index of each entry of `ignore` in k8scdk.yaml that silences it."""
    environment: str | None = None

    @property
    def severity(self) -> str:
        """`error` if the server would refuse the object, `defect` if it cannot work, or else `warning`."""
        return self.issue.severity

    @property
    def code(self) -> Code:
        """The kind of finding, such as `reference`."""
        return self.issue.code

    @property
    def path(self) -> str:
        """The field, as in `spec.ports[0].port`. Empty for the object as a whole."""
        return self.issue.path

    @property
    def message(self) -> str:
        """What is wrong."""
        return self.issue.message

    @property
    def hint(self) -> str:
        """What to try, if anything."""
        return self.issue.hint

    def __repr__(self) -> str:
        # pytest shows the repr of what a failed assertion compared.
        return ": ".join(str(part) for part in (self.place, self.title, self.severity, self.issue) if part)


def format_findings(findings: Sequence[Finding], style: str = "text") -> str:
    """Return the report in one of `STYLES`."""
    return STYLES[style](findings)


def fails(findings: Iterable[Finding], options: CheckOptions) -> bool:
    """Tell whether the findings fail the command."""
    failing = SEVERITIES[: SEVERITIES.index(options.fail_on) + 1]
    return any(finding.severity in failing and not finding.ignored_by for finding in findings)


def summary(findings: Sequence[Finding], objects: int) -> str:
    """Return the line that ends a report."""
    found = Counter(finding.severity for finding in findings)
    shown = [severity for severity in SEVERITIES if found[severity] or severity != "defect"]
    counts = [_count(objects, "object"), *(_count(found[severity], severity) for severity in shown)]
    partly = any(finding.code is Code.UNCHECKED for finding in findings)
    return ", ".join(counts) + ("; not everything could be checked" if partly else "")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _text(findings: Sequence[Finding]) -> str:
    lines = []
    for (place, title), group in groupby(findings, lambda finding: (finding.place, finding.title)):
        lines.append(": ".join(str(part) for part in (place, title) if part))
        lines += [f"  {finding.severity}: {finding.issue}" for finding in group]
    # A name or a rule's message must not be able to start a line of its own, or steer the terminal.
    return "".join(one_line(line) + "\n" for line in lines)


def _json(findings: Sequence[Finding]) -> str:
    rows = [
        {
            "file": place and short_path(place.file),
            "line": place and place.line,
            "object": title,
            "severity": issue.severity,
            "code": issue.code,
            "path": issue.path,
            "message": issue.message,
            "hint": issue.hint,
            **(
                {"library": {"file": short_path(place.library.file), "line": place.library.line}}
                if place and place.library
                else {}
            ),
            **({"environment": environment} if environment else {}),
        }
        for issue, title, place, _, environment in findings
    ]
    return json.dumps({"format": FORMAT, "findings": rows}, indent=2) + "\n"


def _github(findings: Sequence[Finding]) -> str:
    lines = []
    for issue, title, place, _, environment in findings:
        properties = {
            "file": place and _from_repository_root(place.file),
            "line": place and place.line,
            "title": f"{title} in {environment}" if environment else title,
        }
        written = (
            f"{name}={_escape(str(value)).replace(':', '%3A').replace(',', '%2C')}"
            for name, value in properties.items()
            if value
        )
        # GitHub shows ten annotations a step. Of the others, its log has only the message.
        message = ": ".join(str(part) for part in (place, properties["title"], issue) if part)
        level = "warning" if issue.severity == "warning" else "error"
        lines.append(f"::{level} {','.join(written)}::{_escape(message)}\n")
    return "".join(lines)


def _from_repository_root(file: str) -> str:
    """Return a path as GitHub needs it, whichever folder the step runs in."""
    path = Path(os.path.abspath(file))
    if path.is_file():
        for folder in path.parents:
            if (folder / ".git").exists() or str(folder) == os.environ.get("GITHUB_WORKSPACE"):
                return path.relative_to(folder).as_posix()
    return short_path(file)


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


STYLES = {"text": _text, "json": _json, "github": _github}
