"""The combinators from which the rules of built-in kinds are built.

A rule takes a value without nulls and gives its findings, with paths that start at that value. `fields` and `each`
put their own step in front, so a valid object builds no path and no message. One set of rules serves every
version of Kubernetes: a finding that holds only in some says so, through `dated` or `only_in`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import attrs

from k8scdk.base.data import FieldPath, Json, identity
from k8scdk.base.issues import Code, Issue, prefixed
from k8scdk.errors import did_you_mean, some_of
from k8scdk.kube.schema.versions import KubeVersion, Versions, before, since

Rule: TypeAlias = Callable[[Any], Iterable[Issue]]
Findings: TypeAlias = Iterator[Issue]


def steps_of(path: str | FieldPath) -> FieldPath:
    """Read a path, which may be written as "template.spec"."""
    return tuple(path.split(".")) if isinstance(path, str) else path


def wrong(path: str | FieldPath, message: str, hint: str, code: Code = Code.RULE) -> Issue:
    """Report the value at a path."""
    return Issue(steps_of(path), code, message, hint)


def missing(path: str | FieldPath, when: str = "", hint: str = "") -> Issue:
    """Report a field that must be set."""
    return wrong(path, f"is required {when}".rstrip(), hint or "give it a value", Code.REQUIRED)


def forbidden(path: str | FieldPath, when: str) -> Issue:
    """Report a field that must not be set."""
    return wrong(path, f"may not be set {when}", "remove it")


@attrs.frozen
class _DatedIssue(Issue):
    versions: Versions = attrs.field(kw_only=True)


def dated(versions: Versions, issue: Issue) -> Issue:
    """Mark a finding as holding only in some versions of Kubernetes."""
    versions = versions & issue.versions if isinstance(issue, _DatedIssue) else versions
    return _DatedIssue(issue.steps, issue.code, issue.message, issue.hint, issue.severity, versions=versions)


def only_in(versions: Versions, rule: Rule) -> Rule:
    """Make a rule that only some versions of Kubernetes have."""
    return lambda value: [dated(versions, issue) for issue in rule(value)]


def as_warning(issue: Issue, remark: str) -> Issue:
    """Turn an error into a warning that says why it is none."""
    if issue.severity != "error":
        return issue
    return attrs.evolve(issue, message=f"{issue.message} ({remark})", severity="warning")


def enforced_from(minor: int, rule: Rule) -> Rule:
    """Make a rule that Kubernetes has from 1.`minor` on. For an older version its findings are warnings."""
    newer, older, remark = since(minor), before(minor), f"refused from Kubernetes 1.{minor}"
    return lambda value: [
        one for issue in rule(value) for one in (dated(newer, issue), dated(older, as_warning(issue, remark)))
    ]


def holding_in(version: KubeVersion, issues: Iterable[Issue]) -> list[Issue]:
    """Return the findings that hold in one version, as plain issues."""
    return [
        Issue(issue.steps, issue.code, issue.message, issue.hint, issue.severity)
        for issue in issues
        if not isinstance(issue, _DatedIssue) or version in issue.versions
    ]


def anything(value: Json) -> Iterable[Issue]:
    """Accept every value."""
    return ()


class Field(NamedTuple):
    """A field's rule, with whether the field is required and whether zero or an empty value counts as set."""

    rule: Rule
    needed: bool = False
    may_be_zero: bool = False


def required(rule: Rule = anything) -> Field:
    """Mark a field that must be set, and not to zero or an empty value."""
    return Field(rule, needed=True)


def present(rule: Rule = anything) -> Field:
    """Mark a field that must be set, though zero or an empty value will do."""
    return Field(rule, needed=True, may_be_zero=True)


def even_empty(rule: Rule) -> Field:
    """Mark an optional field for which the server takes `""` as a value, not as unset."""
    return Field(rule, may_be_zero=True)


REQUIRED = required()


def fields(*whole: Rule, **named: Rule | Field) -> Rule:
    """Check an object's fields by name, then run the rules that need the whole object."""
    table = {name: one if isinstance(one, Field) else Field(one) for name, one in named.items()}
    needed = [(name, field.may_be_zero) for name, field in table.items() if field.needed]
    table = {name: field for name, field in table.items() if field.rule is not anything}

    def check(value: dict[str, Json]) -> list[Issue]:
        found = []
        for name, may_be_zero in needed:
            if not (name in value if may_be_zero else value.get(name)):
                found.append(missing((name,), hint=_what_to_give(table.get(name), value.get(name))))
        for name, item in value.items():
            if name in table:
                rule, is_needed, may_be_zero = table[name]
                if item or may_be_zero or not (is_needed or item == ""):
                    for issue in rule(item):
                        found += prefixed((name,), [issue])
        for rule in whole:
            found += rule(value)
        return found

    return check


def _what_to_give(field: Field | None, given: Json) -> str:
    if field and isinstance(field.rule, Choice):
        return field.rule.hint
    return "give it a value" if given is None else "give it a value that is not empty or zero"


def each(rule: Rule = anything, *whole: Rule) -> Rule:
    """Check each item of a list, then run the rules that need the whole list."""

    def check(items: list[Json]) -> list[Issue]:
        found = []
        for index, item in enumerate(items):
            for issue in rule(item):
                found += prefixed((index,), [issue])
        for list_rule in whole:
            found += list_rule(items)
        return found

    return check


def entries(key_rule: Rule, value_rule: Rule = anything) -> Rule:
    """Check each key and value of a map."""

    def check(mapping: dict[str, Json]) -> list[Issue]:
        found = []
        for key, value in mapping.items():
            for issue in (*key_rule(key), *value_rule(value)):
                found += prefixed((key,), [issue])
        return found

    return check


def all_of(*rules: Rule) -> Rule:
    """Run several rules on one value."""
    return lambda value: [issue for rule in rules for issue in rule(value)]


class Choice:
    """The rule of a string that must be one of a few."""

    def __init__(self, *allowed: str) -> None:
        self.allowed = allowed
        self.hint = "use " + ("one of " if len(allowed) > 1 else "") + some_of(map(repr, allowed), 12)

    def __call__(self, value: str) -> Iterable[Issue]:
        if value in self.allowed:
            return ()
        return [wrong((), f"{value!r} is not supported", did_you_mean(value, self.allowed, self.hint), Code.ENUM)]


def between(least: int, most: int | None = None) -> Rule:
    """Check an integer's range."""
    hint = f"use {least} or more" if most is None else f"use {least} to {most}"

    def check(value: int) -> Iterable[Issue]:
        if value >= least and (most is None or value <= most):
            return ()
        return [wrong((), f"{value} is out of range", hint, Code.BOUNDS)]

    return check


NOT_NEGATIVE = between(0)
POSITIVE = between(1)


def unless_zero(rule: Rule) -> Rule:
    """Skip zero, which the server reads as unset."""
    return lambda value: rule(value) if value else ()


def at_most(most: int, unit: str = "items") -> Rule:
    """Check the length of a list, map or string."""

    def check(value: Collection[Json]) -> Findings:
        if len(value) > most:
            yield wrong((), f"has {len(value)} {unit}", f"shorten it to {most}", Code.BOUNDS)

    return check


def not_empty(value: Json) -> Findings:
    """Refuse an empty item, or an empty value of an optional field."""
    if not value:
        yield wrong((), "may not be empty", "give it a value, or remove it", Code.REQUIRED)


NOT_BLANK = even_empty(not_empty)
"""For a field whose published enum is enough, except that `""` gets no default."""


def repeats(keys: Iterable[tuple[FieldPath, Hashable]], what: str) -> Findings:
    """Report each path whose key an earlier path has too. Empty keys are left to other rules."""
    seen = set()
    for path, key in keys:
        if key and key in seen:
            shown = f" {key!r}" if isinstance(key, str | int) else ""
            yield wrong(path, f"repeats the {what}{shown}", "change or remove one of the two", Code.DUPLICATE)
        seen.add(key)


def unique(field: str | None = None) -> Rule:
    """Check that a list's items differ, as a whole or in one field."""

    def check(items: list[Json]) -> Iterable[Issue]:
        if len(items) < 2:
            return ()
        if field is None:
            return repeats((((index,), item) for index, item in enumerate(items)), "value")
        return repeats((((index, field), item.get(field)) for index, item in enumerate(items)), field)

    return check


def unique_by(*names: str) -> Rule:
    """Check that a list's items differ in some of these fields. Here an empty value is a value like any other."""

    def check(items: list[Json]) -> Findings:
        keys = (((index,), identity([item.get(name, "") for name in names])) for index, item in enumerate(items))
        return repeats(keys, " and ".join(names) + " of an earlier item")

    return check


def wildcard_is_alone(items: list[str]) -> Findings:
    if "*" in items and len(items) > 1:
        yield wrong((), "has other items beside '*'", "keep either it or the others")


def one_of(*names: str, optional: bool = False, by_value: bool = False) -> Rule:
    """Check that an object sets exactly one of some fields, or at most one.

    With `by_value`, a field that holds zero or an empty value counts as unset.
    """
    known = frozenset(names)

    def check(value: dict[str, Json]) -> Iterable[Issue]:
        given = [name for name in value if name in known and (not by_value or value[name])]
        if len(given) > 1:
            return [wrong((given[1],), f"may not be set beside {given[0]}", "keep one of the two", Code.ALTERNATIVES)]
        if given or optional:
            return ()
        return [wrong((), "sets none of its alternatives", f"set one of {some_of(names)}", Code.ALTERNATIVES)]

    return check


def some(*names: str) -> Rule:
    """Check that at least one of some fields is set and not empty."""

    def check(value: dict[str, Json]) -> Findings:
        if not any(map(value.get, names)):
            yield wrong((), f"needs {' or '.join(names)}", "set at least one of them", Code.REQUIRED)

    return check


def without(*names: str, when: str) -> Rule:
    """Check that none of some fields is set."""
    return lambda value: [forbidden((name,), when) for name in names if value.get(name, "") not in ("", [])]


def depending_on(field: str, default: Json = "", /, **cases: Rule) -> Rule:
    """Run the rule that one field's value selects, if there is one, on the whole object."""
    return lambda value: cases.get(value.get(field) or default, anything)(value)


def tagged(field: str, **members: str) -> Rule:
    """Check a union: `field` names one of `members`, which must be set, and the others must not."""

    def check(value: dict[str, Json]) -> Findings:
        tag = value.get(field)
        if tag in members:
            if members[tag] not in value:
                yield missing((members[tag],), f"when {field} is {tag}")
            for name in members.values():
                if name != members[tag] and name in value:
                    yield forbidden((name,), f"when {field} is {tag}")

    return fields(check, **{field: required(Choice(*members))})
