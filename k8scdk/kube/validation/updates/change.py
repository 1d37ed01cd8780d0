"""A change to a built-in object, and the parts from which its rules are built. No message shows a value."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from k8scdk.base.data import FieldPath, Json, Manifest, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.versions import KubeVersion
from k8scdk.kube.validation.syntax import parse_quantity

_RECREATE = "keep the old value, give the object a new name, or delete it first"
ANY_INDEX = -1
"""In the path of a field that may change, this stands for every item of a list."""


class Change(NamedTuple):
    """An object as the server holds it and as it would hold it, both through `comparable`."""

    old: Manifest
    new: Manifest
    written: Manifest
    """The new manifest, as the user wrote it."""
    previous: Manifest
    """The old one, as it was given."""
    version: KubeVersion

    def at(self, *path: str | int) -> tuple[Json, Json]:
        """Return the old and the new value of a field."""
        return dig(self.old, *path), dig(self.new, *path)

    def differs(self, *path: str | int) -> bool:
        old, new = self.at(*path)
        return bool(old != new)


UpdateRule: TypeAlias = Callable[[Change], Iterable[Issue]]


def comparable(value: Json, schema: Schema | None) -> Json:
    """Return a defaulted value in a form that is equal wherever the server sees no change: 1Gi is 1073741824."""
    if schema and schema.quantity:
        return parse_quantity(value) if isinstance(value, str) else value
    if isinstance(value, dict):
        return {key: comparable(item, schema and schema.step(key)) for key, item in value.items()}
    return [comparable(item, schema and schema.items) for item in value] if isinstance(value, list) else value


def refused(path: FieldPath, message: str = "cannot be changed", hint: str = _RECREATE) -> Issue:
    """Report a change that the server would refuse."""
    return Issue(path, Code.UPDATE, message, hint)


def uncertain(path: FieldPath, message: str) -> Issue:
    """Report a change whose fate cannot be known offline."""
    return Issue(path, Code.UPDATE, message, "`k8scdk diff --cluster` asks the server", "warning")


def _differences(old: Json, new: Json, path: FieldPath) -> Iterator[FieldPath]:
    """Yield the innermost fields in which two values differ."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new | old:
            yield from _differences(old.get(key), new.get(key), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(*pair, (*path, index))
    else:
        yield path


def frozen_except(change: Change, path: FieldPath, mutable: Collection[FieldPath], why: str) -> Iterator[Issue]:
    """Refuse each difference under a field, except under the `mutable` paths, which start at that field."""
    for found in _differences(*change.at(*path), path):
        inner = tuple(ANY_INDEX if isinstance(step, int) else step for step in found[len(path) :])
        if not any(inner[: len(one)] == one for one in mutable):
            yield refused(found, f"cannot be changed, since {why}")


def immutable(*fields: str) -> UpdateRule:
    """Return the rule that some fields, written as in `spec.selector`, never change."""

    def rule(change: Change) -> Iterator[Issue]:
        for path in (tuple(field.split(".")) for field in fields):
            if change.differs(*path):
                yield refused(path)

    return rule
