"""Checks on the structure of a CRD or an OpenAPI document. Errors carry a field path, to look up the line by."""

from __future__ import annotations

import re
from collections.abc import Mapping

from k8scdk.base.data import FieldPath, Json, format_path, type_name
from k8scdk.base.name_rules import dns_label_problem, dns_subdomain_problem
from k8scdk.errors import K8sCdkError, did_you_mean

_WANTED = {
    "object": "a map",
    "array": "a list",
    "string": "a string",
    "boolean": "true or false",
    "integer": "an integer",
    "number": "a number",
}
_KIND = re.compile(r"[A-Za-z]([-A-Za-z0-9]{0,61}[A-Za-z0-9])?")


class MalformedError(K8sCdkError):
    """A CRD or schema that cannot be read."""

    def __init__(self, steps: FieldPath, problem: str) -> None:
        shown = format_path(steps) if len(steps) <= 8 else f"...{format_path(steps[-6:])}"
        super().__init__(f"{shown}: {problem}" if steps else problem)
        self.args = (steps, problem)
        self.steps = steps
        self.problem = problem


def expect(value: Json, wanted: str, steps: FieldPath) -> Json:
    """Return a value if it has the JSON type `wanted`."""
    got = type_name(value)
    if got == wanted or (got, wanted) == ("integer", "number"):
        return value
    if (got, wanted) == ("number", "integer") and value.is_integer():
        return int(value)
    hint = "; put it in quotes" if wanted == "string" and got in ("boolean", "integer", "number") else ""
    raise MalformedError(steps, f"must be {_WANTED[wanted]}, not {got}{hint}")


def optional(parent: Mapping[str, Json], key: str, wanted: str, steps: FieldPath, default: Json = None) -> Json:
    """Return a field of the map at `steps`, or `default` if it is absent or null."""
    return default if parent.get(key) is None else expect(parent[key], wanted, (*steps, key))


def required(parent: Mapping[str, Json], key: str, wanted: str, steps: FieldPath) -> Json:
    """Return a field of the map at `steps`."""
    if parent.get(key) in (None, "", []):
        misspelt = next((name for name in parent if name != key and did_you_mean(name, [key])), None)
        hint = f"is {misspelt!r} meant for it?" if misspelt else f"add it as {_WANTED[wanted]}"
        raise MalformedError((*steps, key), f"is missing; {hint}")
    return expect(parent[key], wanted, (*steps, key))


def _kind_problem(text: str) -> str | None:
    return None if _KIND.fullmatch(text) else "must be at most 63 letters, digits and '-', and start with a letter"


_NAME_RULES = {"group": dns_subdomain_problem, "version": dns_label_problem, "kind": _kind_problem}


def api_name(parent: Mapping[str, Json], key: str, steps: FieldPath, what: str = "") -> str:
    """Return a group, version or kind, as `what` or else `key` says. These become folder and class names."""
    text: str = required(parent, key, "string", steps)
    if problem := _NAME_RULES[what or key](text):
        raise MalformedError((*steps, key), f"the {what or key} {text[:80]!r} {problem}")
    return text
