"""Keeping the live values of what a Helm chart makes up on every run, such as a password or a certificate."""

from __future__ import annotations

import base64
import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

import attrs

from k8scdk.base.data import FieldPath, Json, Manifest, dig, format_path
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.managers import managers_of
from k8scdk.cluster.plan.items import Item, by_release
from k8scdk.helm.hooks import hook_events
from k8scdk.kube.diff.secret_data import without_string_data

_PEM = re.compile(r"-----BEGIN [^-]+-----[^-]*-----END [^-]+-----")
_SEPARATORS = re.compile(r"""[\s:@"',;=]+""")
_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----([^-]*)-")
_HOST_NAME = re.compile(rb"[a-z][a-z0-9.-]{4,}[a-z]")
_SHORTEST_TELLING_WORD = 3
_UP_TO_A_WHOLE_WORD = re.compile(rf".*\w{{{_SHORTEST_TELLING_WORD}}}(?=\W)", re.DOTALL)
CONFIGS = (("", "Secret"), ("", "ConfigMap"))
_ADVICE = "give the chart the value, or the name of an existing Secret"


class _Field(NamedTuple):
    """A field whose value the chart has made up."""

    item: Item
    path: FieldPath
    """In a Secret it is under `data`, wherever the chart wrote it."""
    value: Json
    other_value: Json
    live_value: Json

    @property
    def is_secret(self) -> bool:
        return self.item.key[:2] == ("", "Secret") and self.path[0] == "data"

    @property
    def is_settled(self) -> bool:
        """True for a checksum of a Secret that the chart has looked up."""
        return bool(self.value == self.other_value)

    def text(self, value: Json) -> str:
        if self.is_secret or self.path[-1] == "caBundle":
            return base64.b64decode(str(value) + "==").decode(errors="replace")
        return str(value)


def with_live_values(items: Sequence[Item]) -> list[Item]:
    """Return the items with live values for made-up ones, or with a refusal where that would lose something."""
    changed: dict[Item, Item] = {}
    for release in by_release(items).values():
        fields = [field for item in release for field in _fields(item)]
        # What is made up beside a Secret, such as its checksum or its CA, belongs to it and must stay with it.
        if any((field.is_secret or field.is_settled) and field.live_value is not None for field in fields):
            changed |= _kept(release, fields)
    return [changed.get(item, item) for item in items]


def _fields(item: Item) -> Iterator[_Field]:
    manifest = without_string_data(item.manifest)
    for path, other in item.made_up.items():
        if manifest is not item.manifest and path[0] == "stringData":
            encoded = base64.b64encode(other.encode()).decode() if isinstance(other, str) else other
            path, other = ("data", *path[1:]), encoded
        yield _Field(item, path, dig(manifest, *path), other, _live_value(item.live, manifest, path))


def _live_value(live: Json, wanted: Json, path: FieldPath) -> Json:
    """Follow a path, finding a list's items by name where they have one, since an upgrade may move them."""
    for step in path:
        wanted = dig(wanted, step)
        name = dig(wanted, "name") if isinstance(live, list) else None
        live = next((one for one in live if dig(one, "name") == name), None) if name else dig(live, step)
    return live


def _kept(release: Sequence[Item], fields: Sequence[_Field]) -> Mapping[Item, Item]:
    changed = {field.item: _unshared(field.item) for field in fields}
    marks = [field for field in fields if "annotations" in field.path]
    values = [field for field in fields if "annotations" not in field.path]
    kept = [field for field in values if field.live_value is not None]
    for field in values:
        if problem := _problem(field, kept):
            refusal = Refusal(f"the chart makes up {format_path(field.path)}, and {problem}; {_ADVICE}")
            changed[field.item] = attrs.evolve(changed[field.item], refusal=refusal)
        elif field.live_value is not None:
            dig(changed[field.item].manifest, *field.path[:-1])[field.path[-1]] = field.live_value
    # A checksum is there to restart pods, so it does change when some setting does.
    configs = [changed.get(item, item) for item in release if item.live and item.key[:2] in CONFIGS]
    if all(map(_has_live_data, configs)):
        # A run that stopped between a setting and its pods still owes them the restart.
        newest = max((_deployed_at(item) for item in configs if not hook_events(item.manifest)), default="")
        for field in marks:
            if field.live_value is not None and ("template" not in field.path or _deployed_at(field.item) >= newest):
                dig(changed[field.item].manifest, *field.path[:-1])[field.path[-1]] = field.live_value
    return {
        item: attrs.evolve(new, written=item.written._replace(manifest=new.manifest)) for item, new in changed.items()
    }


def _unshared(item: Item) -> Item:
    return attrs.evolve(item, manifest=copy.deepcopy(without_string_data(item.manifest)))


def _has_live_data(item: Item) -> bool:
    wanted: Manifest = without_string_data(item.manifest).get("data") or {}
    held = (manager.fields.get("f:data", {}) for manager in managers_of(item.live) if manager.is_deployer)
    keys = {*wanted, *(step.removeprefix("f:") for steps in held for step in steps if step != ".")}
    return all(dig(item.live, "data", key) == wanted.get(key) for key in keys)


def _deployed_at(item: Item) -> str:
    """Return when a deployer last changed an object, as a text that sorts by time."""
    return max((manager.entry.get("time", "") for manager in managers_of(item.live) if manager.is_deployer), default="")


def _problem(field: _Field, kept: Sequence[_Field]) -> str | None:
    """Say why a field can have neither its live value nor the new one."""
    if not isinstance(field.value, str | int):
        return "its live value cannot be told" if field.is_secret and field.live_value is not None else None
    text = field.text(field.value)
    if field.live_value is None:
        replaced = [one.text(one.value) for one in kept if one.is_secret and isinstance(one.value, str)]
        is_tied = any(old in text or (_PEM.search(old) and _PEM.search(text)) for old in replaced if old)
        return "this new field would not match the values in use" if is_tied else None
    if not fits(text, field.text(field.other_value), field.text(field.live_value)):
        return "other parts of that value have changed, so it can be neither kept nor replaced"
    return None


def fits(first: str, second: str, live: str) -> bool:
    """Tell whether a text differs from two renderings only where those differ from each other."""
    if not _names_in_certificates(first) & _names_in_certificates(second) <= _names_in_certificates(live):
        return False
    first, second, live = (_PEM.sub("", text).strip() for text in (first, second, live))
    if not (_starts_alike(first, second, live) and _starts_alike(first[::-1], second[::-1], live[::-1])):
        return False
    ours, others, held = map(_SEPARATORS.split, (first, second, live))
    steady = [word for word in ours if word in others]
    # Random text may hold separators, and then shares a few short words by chance.
    if not any(len(word) >= _SHORTEST_TELLING_WORD for word in steady):
        return True
    rest = iter(held)
    return all(word in rest for word in steady) and (len(held) == len(ours) or len(ours) != len(others))


def _starts_alike(first: str, second: str, live: str) -> bool:
    """Compare what comes before the first random word, such as a URL's host, which no separator may set apart."""
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))
    steady = _UP_TO_A_WHOLE_WORD.match("".join(letter for letter, _ in shared))
    return not steady or live.startswith(steady[0])


def _names_in_certificates(text: str) -> set[bytes]:
    """Return what looks like a host name in any certificate. Names are stored as plain text among the binary fields."""
    with suppress(ValueError):
        return {name for body in _CERTIFICATE.findall(text) for name in _HOST_NAME.findall(base64.b64decode(body))}
    return set()
