"""A finding about one field of one object."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

from k8scdk.base.data import FieldPath, format_path
from k8scdk.errors import did_you_mean, some_of

Severity: TypeAlias = Literal["error", "defect", "warning"]
SEVERITIES: tuple[Severity, ...] = ("error", "defect", "warning")
"""From the gravest to the mildest."""


class Code(enum.StrEnum):
    """The kind of a finding, for programs."""

    UNKNOWN_FIELD = "unknown-field"
    TYPE = "type"
    ENUM = "enum"
    REQUIRED = "required"
    FORMAT = "format"
    PATTERN = "pattern"
    BOUNDS = "bounds"
    DUPLICATE = "duplicate"
    ALTERNATIVES = "alternatives"
    METADATA = "metadata"
    CEL = "cel"
    RULE = "rule"
    API_VERSION = "api-version"
    STRUCTURAL = "structural"
    PRUNED = "pruned"
    UNCHECKED = "unchecked"
    UNREADABLE = "unreadable"
    UPDATE = "update"
    REFERENCE = "reference"
    POD_SECURITY = "pod-security"
    POLICY = "policy"
    DROPPED = "dropped"
    DEPRECATED = "deprecated"
    REPEATED = "repeated"
    ORDER = "order"


@attrs.frozen
class Issue:
    """What is wrong with a field, and what to try.

    Args:
        steps: The field's path, as keys and list indices.
        code: The kind of finding, for programs.
        message: What is wrong.
        hint: What to try. By default, nothing.
        severity: `error` if the server would refuse the object, which is the default; `defect` if it accepts an object
            that cannot work or loses what was written, or if a check could not run; `warning` if it may be wrong.
        too_large: Whether a value is over a size limit of its schema. By default it is not.
    """

    steps: FieldPath
    code: Code
    message: str
    hint: str = ""
    severity: Severity = "error"
    too_large: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)
    """True if the value exceeds its schema's `maxLength`, `maxItems` or `maxProperties`."""

    @property
    def path(self) -> str:
        """The field, as in `spec.ports[0].port`. Empty for the object as a whole."""
        return format_path(self.steps)

    def __str__(self) -> str:
        text = f"{self.message}; {self.hint}" if self.hint else self.message
        return f"{self.path}: {text}" if self.steps else text


def prefixed(path: FieldPath, issues: Iterable[Issue]) -> list[Issue]:
    """Return the issues with `path` in front of each one's own path."""
    return [attrs.evolve(issue, steps=(*path, *issue.steps)) for issue in issues]


def as_defect(issue: Issue) -> Issue:
    """Return the same issue with the severity `defect`."""
    return attrs.evolve(issue, severity="defect")


def unknown_field(path: FieldPath, known: Iterable[str]) -> Issue:
    """Report that the last step of `path` is none of the fields known there."""
    names = list(known)
    otherwise = f"the fields here are {some_of(names)}" if names else "this object declares no fields"
    return Issue(path, Code.UNKNOWN_FIELD, "unknown field", did_you_mean(str(path[-1]), names, otherwise))
