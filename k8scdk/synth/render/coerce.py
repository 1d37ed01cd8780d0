"""Stage 2: turn resolved values into a fresh JSON tree, guided by the schema."""

from __future__ import annotations

from typing import Any, TypeAlias

import attrs

from k8scdk.base.data import FieldPath, Json, type_name
from k8scdk.base.issues import Code, Issue, unknown_field
from k8scdk.base.places import Site, is_ours, place_of
from k8scdk.base.values.capture import StructValues
from k8scdk.base.values.lazy import NULL
from k8scdk.base.values.scalars import Scalar
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.validation.shape import wrong_type
from k8scdk.synth.render.advice import list_for_dict, other_version_with
from k8scdk.synth.render.coercion_rules import ANYTHING, CoercionRules, rules_for
from k8scdk.synth.render.conditions import CONDITION_KEYS, emptied_condition, is_in_rule
from k8scdk.synth.render.leaves import Unwritable, written
from k8scdk.synth.render.packing import json_of

_Trail: TypeAlias = "tuple[_Trail, str | int, Any] | None"
"""The way to a value: the trail to its container, its key there, and the container. Cheaper than a path."""


class Coercion:
    """One walk over one value.

    A `typed` value must fit its schema, and `None` in it means unset. Any other is written whatever it holds, with
    `None` as null. Only `in_struct` do the rules for typed values decide its keys and its `None`s.
    A `None` that would empty a condition is a fault where it is left out, and with `judges_nulls` also as a null.
    In a merge patch, for which there is `is_merged`, a null is judged only where it has nothing to delete.
    `above` is the path to a value that is less than a whole object.
    """

    __slots__ = ("_above", "_faults", "_is_merged", "_judges_nulls", "_typed", "incomplete")

    def __init__(
        self, *, typed: bool, judges_nulls: bool = False, is_merged: bool = False, above: FieldPath = ()
    ) -> None:
        self._typed, self._judges_nulls, self._is_merged, self._above = typed, judges_nulls, is_merged, above
        self._faults: list[tuple[Issue, Place | None]] = []
        self.incomplete = False
        """Whether a typed value lacks a required field, which a patch may yet supply."""

    def run(self, value: Any, schema: Schema | None, site: Site | Place | None = None) -> Json:
        """Return the JSON, or raise with every fault. Those from another line than `site` say which."""
        result = self._value(value, rules_for(schema), None, self._typed)
        if self._faults:
            place = site and place_of(site)
            lines = (f"{issue} (at {at})" if at and at != place else str(issue) for issue, at in self._faults)
            raise K8sCdkError("\n".join(lines))
        return result

    def _value(self, value: Any, rules: CoercionRules, trail: _Trail, in_struct: bool) -> Json:
        if isinstance(value, dict):
            if rules.takes_object or not self._typed:
                return self._object(value, rules, trail, in_struct or type(value) is StructValues)
        elif type(value) is list:
            if rules.takes_list or not self._typed:
                return self._list(value, rules.items, trail, in_struct)
        elif type(value) is tuple:
            return json_of(value)
        else:
            return self._leaf(value, rules, trail)
        issue = wrong_type(value, rules.types, rules.schema)
        return self._fault(attrs.evolve(issue, hint=list_for_dict(value, rules.schema) or issue.hint), trail)

    def _object(self, value: dict[str, Any], rules: CoercionRules, trail: _Trail, in_struct: bool) -> Json:
        result = {}
        fields, others = rules.fields, rules.others
        for key, item in value.items():
            child = fields.get(key) or others
            if child is None:
                key, child = self._respelled(key, rules, (trail, key, value), in_struct)
            if type(item) in child.plain:
                result[key] = item
            elif type(item) is StructValues and child.takes_object:
                result[key] = self._object(item, child, (trail, key, value), True)
            elif item is not None:
                result[key] = self._value(item, child, (trail, key, value), in_struct)
            else:
                if not in_struct:
                    result[key] = None
                may_matter = key in CONDITION_KEYS or (trail and trail[1] in CONDITION_KEYS)
                if may_matter and rules is not ANYTHING and (in_struct or self._judges_nulls):
                    self._judge_none((trail, key, value), may_delete=self._is_merged and not in_struct)
        if rules.required and not rules.required <= result.keys():
            self.incomplete = self._typed
        return result

    def _respelled(
        self, key: str, rules: CoercionRules, trail: tuple[_Trail, str, Any], in_struct: bool
    ) -> tuple[str, CoercionRules]:
        """Find the field for a key that is no wire name."""
        name = rules.spellings.get(key) if in_struct else None
        if name is None:
            if self._typed:
                known = rules.fields if "_" not in key else (one for one in rules.spellings if one.islower())
                self._fault(attrs.evolve(unknown_field((key,), known), steps=()), trail)
            return key, ANYTHING
        given = [other for other, item in trail[2].items() if rules.spellings.get(other) == name and item is not None]
        if len(given) > 1 and key in given:
            self._fault(Issue((), Code.DUPLICATE, f"is given as both {given[0]!r} and {given[1]!r}", "keep one"), trail)
        return name, rules.fields[name]

    def _list(self, value: list[Any], rules: CoercionRules, trail: _Trail, in_struct: bool) -> Json:
        result = []
        for index, item in enumerate(value):
            if type(item) in rules.plain:
                result.append(item)
            elif item is not None:
                result.append(self._value(item, rules, (trail, index, value), in_struct))
            elif not in_struct or not rules.types or rules.schema.nullable:
                # Where null is a legal item, leaving it out would move the others.
                result.append(None)
            else:
                self._judge_none((trail, index, value))
        return result

    def _judge_none(self, trail: _Trail, *, may_delete: bool = False) -> None:
        """Report a `None` whose absence would make a condition match everything."""
        way, rest = [], trail
        while rest is not None:
            rest, key, container = rest
            way.append((key, container))
        way += [(key, {}) for key in reversed(self._above)]
        if (not may_delete or is_in_rule(way)) and (found := emptied_condition(way)):
            self._fault(Issue((), Code.REQUIRED, *found), trail)

    def _leaf(self, value: Any, rules: CoercionRules, trail: _Trail) -> Json:
        if value is NULL or value is None:
            return None
        try:
            result = written(value, rules.schema)
        except Unwritable as error:
            return self._fault(Issue((), Code.TYPE, *error.args), trail)
        fits = type(result) in rules.plain or not rules.types or type_name(result) in rules.types
        if fits or not self._typed:
            return result
        issue = wrong_type(result, rules.types, rules.schema)
        if type(result) is not type(value) and "integer" in rules.types:
            how = "one of its to_...() methods" if isinstance(value, Scalar) else "a number"
            issue = attrs.evolve(issue, hint=f"a {type(value).__name__} is written as text, so use {how}")
        return self._fault(issue, trail)

    def _fault(self, issue: Issue, trail: _Trail) -> Json:
        steps: FieldPath = ()
        place = container = None
        while trail is not None:
            trail, key, container = trail
            steps = (key, *steps)
            site = container.site if isinstance(container, StructValues) else None
            if place is None and site and not is_ours(site[0]):
                place = place_of(site)
        if issue.code is Code.UNKNOWN_FIELD:
            issue = attrs.evolve(issue, hint=other_version_with(container, steps) or issue.hint)
        self._faults.append((attrs.evolve(issue, steps=steps), place))
        return None
