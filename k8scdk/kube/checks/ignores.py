"""`ignore` in k8scdk.yaml: the warnings and defects that a project has chosen not to see."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from k8scdk.base.identity import ObjectId
from k8scdk.base.issues import Code, Issue
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of

_CONDITIONS = ("code", "object", "field")
_KEYS = (*_CONDITIONS, "reason")


class Ignore(NamedTuple):
    """One entry. A condition that it leaves out holds for every finding."""

    code: str | None
    object: re.Pattern[str]
    field: re.Pattern[str]
    place: Place

    def silences(self, issue: Issue, identity: ObjectId, construct_path: str) -> bool:
        if issue.severity == "error" or self.code not in (None, issue.code) or not self.field.match(issue.path):
            return False
        names = (identity.name, identity.full_name)
        with_kind = (f"{identity.kind}{between}{name}" for name in names for between in " /")
        return any(self.object.fullmatch(name) for name in (construct_path, *names, *with_kind))


def read_ignores(entries: Iterable[tuple[dict[str, Any], Place]]) -> list[Ignore]:
    """Read the entries, each given with its place. Raises at the first that is malformed."""
    return [_ignore(entry, place) for entry, place in entries]


def silencers(ignores: Sequence[Ignore], issue: Issue, identity: ObjectId, construct_path: str) -> tuple[int, ...]:
    """Return the index of each entry that silences an issue."""
    return tuple(index for index, one in enumerate(ignores) if one.silences(issue, identity, construct_path))


def _ignore(entry: dict[str, Any], place: Place) -> Ignore:
    for key, value in entry.items():
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS, f"the keys are {some_of(_KEYS)}")
            raise K8sCdkError(f"an entry of 'ignore' has the unknown key {key!r}; {hint}", place)
        if not (isinstance(value, str) and value):
            raise K8sCdkError(f"{key!r} in an entry of 'ignore' must be one text; write an entry for each", place)
    if entry.keys().isdisjoint(_CONDITIONS):
        raise K8sCdkError("this entry of 'ignore' would silence every warning; give it a code, object or field", place)
    code, codes = entry.get("code"), [one.value for one in Code]
    if code and code not in codes:
        hint = did_you_mean(code, codes, "`k8scdk validate --format json` shows each finding's code")
        raise K8sCdkError(f"no finding has the code {code!r}; {hint}", place)
    # A field stands for all that is inside it too.
    field = re.compile(_wildcards(entry.get("field", "*")) + r"(?:$|[.\[])")
    return Ignore(code, re.compile(_wildcards(entry.get("object", "*"))), field, place)


def _wildcards(text: str) -> str:
    """Return a regular expression in which only `*` is special. `fnmatch` would misread the brackets of `ports[0]`."""
    return ".*".join(map(re.escape, re.split(r"\*+", text)))
