"""What a custom resource's schema asks beyond shape: bounds, patterns, formats, alternatives and unique items."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from typing import TypeAlias

from k8scdk.base.data import FieldPath, Json, format_path
from k8scdk.base.issues import Code, Issue, prefixed
from k8scdk.errors import some_of
from k8scdk.kube.schema.merging.keys import LIST_TYPE, declared_key
from k8scdk.kube.schema.model import Schema, keyword
from k8scdk.kube.schema.read.references import JUNCTORS
from k8scdk.kube.validation.formats import find_format
from k8scdk.kube.validation.metadata import check_embedded
from k8scdk.kube.validation.patterns import matches, needs_extra, unchecked
from k8scdk.kube.validation.shape import CheckMode, checker_for

_SIZES: dict[type, tuple[str, str]] = {
    str: ("Length", "characters"),
    list: ("Items", "items"),
    dict: ("Properties", "fields"),
}
_KEYWORDS = frozenset(
    {f"{end}{suffix}" for end in ("min", "max") for suffix in ("Length", "Items", "Properties", "imum")}
    | {"multipleOf", "format", "pattern", "allOf", "anyOf", "oneOf", "not", LIST_TYPE, "x-kubernetes-embedded-resource"}
)

ValueWithSchema: TypeAlias = tuple[Json, Schema, FieldPath]
_BranchCache: TypeAlias = dict[Hashable, list[Issue]]
"""Cached results of allOf, anyOf, oneOf and not, by path and schema. Without it, recursion takes exponential time."""


def nodes(value: Json, schema: Schema, keywords: frozenset[str], path: FieldPath = ()) -> list[ValueWithSchema]:
    """Return each value other than null whose schema has one of the keywords, parents first."""
    found: list[ValueWithSchema] = []

    def visit(value: Json, schema: Schema, path: FieldPath) -> None:
        if not keywords.isdisjoint(schema.raw):
            found.append((value, schema, path))
        if isinstance(value, dict):
            fields = schema.written_properties
            for key, item in value.items():
                if item is not None and (child := fields.get(key) or schema.additional):
                    visit(item, child, (*path, key))
        elif isinstance(value, list) and (items := schema.items):
            for index, item in enumerate(value):
                if item is not None:
                    visit(item, items, (*path, index))

    if value is not None:
        visit(value, schema, path)
    return found


def _constraints(value: Json, schema: Schema, path: FieldPath, cache: _BranchCache) -> Iterator[Issue]:
    """Check a value that has been pruned and given its defaults."""
    if not path and isinstance(value, dict):
        yield from _declared_metadata(value, schema, path)
    for one, its_schema, its_path in nodes(value, schema, _KEYWORDS, path):
        if type(one) in _SIZES:
            yield from _size(one, its_schema, its_path)
        if isinstance(one, str):
            yield from _text(one, its_schema, its_path)
        elif type(one) in (int, float):
            yield from _number(one, its_schema, its_path)
        elif isinstance(one, list):
            yield from _duplicates(one, its_schema, its_path)
        elif isinstance(one, dict) and its_schema.is_resource and its_path:
            yield from check_embedded(one, its_path)
            yield from _declared_metadata(one, its_schema, its_path)
        if its_schema.all_of or its_schema.any_of or its_schema.one_of or its_schema.not_:
            key = (its_path, *(id(its_schema.raw.get(name)) for name in JUNCTORS))
            if key not in cache:
                cache[key] = list(dict.fromkeys(_alternatives(one, its_schema, its_path, cache)))
            yield from cache[key]


def check_exactly(value: Json, schema: Schema, path: FieldPath, cache: _BranchCache | None = None) -> list[Issue]:
    """Check a value by every OpenAPI keyword, without first dropping nulls or applying defaults."""
    shape = [issue for issue in _exact_shape(value, schema, path) if issue.severity == "error"]
    return [*shape, *_constraints(value, schema, path, {} if cache is None else cache)]


def _exact_shape(value: Json, schema: Schema, path: FieldPath) -> list[Issue]:
    return prefixed(path, checker_for(schema, CheckMode.EXACT).check(value) or ())


def _declared_metadata(value: dict[str, Json], schema: Schema, path: FieldPath) -> Iterator[Issue]:
    if schema.declared_metadata and isinstance(value.get("metadata"), dict):
        yield from _exact_shape(value["metadata"], schema.declared_metadata, (*path, "metadata"))


def _size(value: Json, schema: Schema, path: FieldPath) -> Iterator[Issue]:
    suffix, noun = _SIZES[type(value)]
    least, most = keyword(schema.raw, f"min{suffix}", int), keyword(schema.raw, f"max{suffix}", int)
    if most is not None and len(value) > most:
        yield Issue(path, Code.BOUNDS, f"must have at most {_count(most, noun)}, not {len(value)}", too_large=True)
    if least is not None and len(value) < least:
        yield Issue(path, Code.BOUNDS, f"must have at least {_count(least, noun)}, not {len(value)}")


def _count(number: int, plural: str) -> str:
    return f"{number} {plural[:-1] if number == 1 else plural}"


def _text(value: str, schema: Schema, path: FieldPath) -> Iterator[Issue]:
    if schema.format and (known := find_format(schema.format)) and not known.accepts(value):
        yield Issue(path, Code.FORMAT, f"is not in the format {schema.format}", f"write it as in {known.example}")
    if pattern := keyword(schema.raw, "pattern", str):
        try:
            if not matches(value, pattern):
                yield Issue(path, Code.PATTERN, f"must match the pattern {pattern}")
        except ImportError:
            yield needs_extra("patterns")
        except ValueError as error:
            yield unchecked(path, f"was not checked, since its pattern is invalid ({error})", "validate the CRD")


def _number(value: float, schema: Schema, path: FieldPath) -> Iterator[Issue]:
    for name in ("minimum", "maximum", "multipleOf"):
        bound = keyword(schema.raw, name, int, float)
        if bound is None or not abs(bound) < 2**1023:
            continue
        if name == "maximum" and isinstance(value, int) and float(bound) >= 2**63:
            message = "a server on x86 refuses every integer here, since the maximum overflows"
            yield Issue(path, Code.BOUNDS, message, "remove the maximum from the CRD", "warning")
        elif problem := _bound_problem(value, name, bound, schema.raw.get(f"exclusive{name.title()}") is True):
            cut = isinstance(value, int) and bound != int(bound)
            hint = f"for an integer the server reads that as {int(bound)}" if cut else ""
            yield Issue(path, Code.BOUNDS, f"must be {problem} {bound}", hint)


def _bound_problem(value: float, name: str, bound: float, exclusive: bool) -> str | None:
    whole = isinstance(value, int) and abs(value) < 2**63
    # The server holds a bound as a float, and cuts its fraction off to compare an integer with it.
    bound = int(float(bound)) if whole else bound
    if name == "multipleOf":
        return None if bound > 0 and (value % bound == 0 if whole else _divides(bound, value)) else "a multiple of"
    if (value > bound if name == "minimum" else value < bound) or (value == bound and not exclusive):
        return None
    if name == "minimum":
        return "above" if exclusive else "at least"
    return "below" if exclusive else "at most"


def _divides(factor: float, value: float) -> bool:
    if not abs(value) < 2**1023:
        return False
    times = 1 / factor * value if factor < 1 else value / factor
    return abs(times) < 2**53 and math.isclose(times, int(times), rel_tol=2e-9)


def _duplicates(items: list[Json], schema: Schema, path: FieldPath) -> Iterator[Issue]:
    key = declared_key(schema)
    if key is None:
        return
    first: dict[Hashable, int] = {}
    for index, item in enumerate(items):
        if (isinstance(item, dict) or not key.fields) and first.setdefault(key.of(item), index) != index:
            what = f"the {' and '.join(key.fields)} of item" if key.fields else "item"
            yield Issue((*path, index), Code.DUPLICATE, f"repeats {what} {first[key.of(item)]}", "remove one of them")


def _alternatives(value: Json, schema: Schema, path: FieldPath, cache: _BranchCache) -> Iterator[Issue]:
    for branch in schema.all_of:
        yield from check_exactly(value, branch, path, cache)
    groups = {"anyOf": schema.any_of, "oneOf": schema.one_of, "not": (schema.not_,) if schema.not_ else ()}
    for name, branches in groups.items():
        if not branches:
            continue
        results = [check_exactly(value, branch, path, cache) for branch in branches]
        # A branch that could not be checked may hold or not, so the group has no verdict.
        if not_checked := [issue for result in results for issue in result if issue.code is Code.UNCHECKED]:
            yield from not_checked
        elif issue := _group_issue(name, branches, results, path):
            yield issue


def _group_issue(name: str, branches: tuple[Schema, ...], results: list[list[Issue]], path: FieldPath) -> Issue | None:
    held = [_describe(branch, index) for index, branch in enumerate(branches) if not results[index]]
    if name == "not":
        return Issue(path, Code.ALTERNATIVES, f"may not fit {held[0]} (not)", "change it") if held else None
    if name == "oneOf" and len(held) > 1:
        return Issue(path, Code.ALTERNATIVES, f"fits more than one alternative of oneOf: {some_of(held)}", "keep one")
    reasons = (f"{format_path(one[0].steps[len(path) :]) or 'it'} {one[0].message}" for one in results[:8])
    return None if held else Issue(path, Code.ALTERNATIVES, f"fits no alternative of {name}", ", or ".join(reasons))


def _describe(branch: Schema, index: int) -> str:
    if branch.required:
        return f"'has {' and '.join(branch.required)}'"
    return f"'is one of {some_of(branch.enum)}'" if branch.enum else f"alternative {index + 1}"
