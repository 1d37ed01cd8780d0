"""What a change of a CRD does to the objects that are already stored under it."""

from __future__ import annotations

from collections.abc import Iterator

from k8scdk.base.data import Json, Manifest, dig, identity
from k8scdk.errors import K8sCdkError, some_of
from k8scdk.kube.diff.changes import Note, NoteKind
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.merging.keys import declared_key
from k8scdk.kube.schema.model import Schema, keyword
from k8scdk.kube.schema.read.crd import read_crd
from k8scdk.kube.schema.read.keywords import VALIDATIONS

_UPPER_BOUNDS = ("maximum", "maxLength", "maxItems", "maxProperties")
_LOWER_BOUNDS = ("minimum", "minLength", "minItems", "minProperties")
_OTHER_LIMITS = ("pattern", "format", "multipleOf", "exclusiveMinimum", "exclusiveMaximum", "allOf", "anyOf", "oneOf")


def crd_effects(old: Manifest, new: Manifest) -> Iterator[Note]:
    """Yield a note for each field that the new CRD prunes, and each in which it may reject a stored value."""
    try:
        before, after = _served_versions(old), _served_versions(new)
    except K8sCdkError:
        return  # Validation says what is wrong with it.
    for name, kind in before.items():
        if name in after:
            yield from _labelled(name, _differences(kind.schema, after[name].schema, ""))
        else:
            yield Note(NoteKind.INVALIDATES, f"{name} is no longer served, so manifests and clients that use it fail")
    was, now = (next((name for name, one in kinds.items() if one.facts.storage), "") for kinds in (before, after))
    if was and now and was != now and dig(new, "spec", "conversion", "strategy") != "Webhook":
        # Nothing converts the objects, so each is cut to the new version's schema when it is next written.
        yield from _labelled(f"{was} stored as {now}", _differences(before[was].schema, after[now].schema, ""))


def _served_versions(crd: Manifest) -> dict[str, Kind]:
    kinds = read_crd(crd)
    found = (kinds.find(*key) for key, facts in kinds.facts.items() if facts.served or facts.storage)
    return {kind.facts.version: kind for kind in found if kind}


def _labelled(version: str, notes: Iterator[Note]) -> Iterator[Note]:
    return (Note(kind, f"{version}: {message}") for kind, message in notes)


def _differences(old: Schema, new: Schema, path: str) -> Iterator[Note]:
    if old.name and old.name == new.name and path:
        return  # One built-in type, such as ObjectMeta.
    for problem in _tightened(old, new):
        yield Note(NoteKind.INVALIDATES, f"{path or 'the object'} {problem}, which stored objects may not meet")
    prefix = f"{path}." if path else ""
    for name in new.required:
        if name not in old.required and getattr(new.properties.get(name), "default", None) is None:
            yield Note(NoteKind.INVALIDATES, f"{prefix}{name} is now required, and stored objects may lack it")
    for name, field in old.properties.items():
        if successor := new.step(name):
            yield from _differences(field, successor, prefix + name)
        elif not new.open:
            yield Note(NoteKind.DATA, f"{prefix}{name} is no longer declared, so it is pruned from stored objects")
    if (old.open or old.additional) and not (new.open or new.additional):
        yield Note(NoteKind.DATA, f"{path or 'the object'} no longer keeps undeclared fields, so they are pruned")
    if old.additional and new.additional:
        yield from _differences(old.additional, new.additional, f"{prefix}*")
    if old.items and new.items:
        yield from _differences(old.items, new.items, f"{path}[*]")


def _tightened(old: Schema, new: Schema) -> Iterator[str]:
    """Say in which ways one value's new schema takes less than its old one."""
    accepted = {*new.types, *(["integer"] if "number" in new.types else [])}
    if new.types and not (old.types and accepted.issuperset(old.types)):
        yield f"must now be of type {' or '.join(new.types)}"
    if old.nullable and not new.nullable:
        yield "may no longer be null"
    if new.enum and (not old.enum or {*map(identity, old.enum)} - {*map(identity, new.enum)}):
        yield f"must now be one of {some_of(new.enum)}"
    for name in (*_UPPER_BOUNDS, *_LOWER_BOUNDS):
        was, now = keyword(old.raw, name, int, float), keyword(new.raw, name, int, float)
        if now is not None and (was is None or (now < was if name in _UPPER_BOUNDS else now > was)):
            yield f"now has {name} {now}"
    for name in (*_OTHER_LIMITS, "not"):
        if new.raw.get(name) and new.raw[name] != old.raw.get(name):
            yield f"has a new {name}"
    if (key := declared_key(new)) and key != declared_key(old):
        yield f"must now have {'a unique ' + ', '.join(key.fields) + ' in each item' if key.fields else 'unique items'}"
    known = _rules(old)
    # A rule on oldSelf judges a change, not what is stored.
    yield from (f"has the new rule `{rule}`" for rule in _rules(new) if rule not in known and "oldSelf" not in rule)


def _rules(schema: Schema) -> list[Json]:
    return [str(dig(one, "rule")).strip() for one in keyword(schema.raw, VALIDATIONS, list) or ()]
