"""Which objects an overlay is for."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import ObjectId, object_id, split_api_version, title
from k8scdk.base.selectors import Requirement, parse_selector
from k8scdk.errors import K8sCdkError, some_of

_PATTERNS = ("group", "version", "kind", "name", "namespace")
_LITERAL = re.compile(r"(?:[\w:/-]|\\\W)+")
_LITERAL_START = re.compile(r"([\w:/-]+)\.[^|]*")


@attrs.frozen(kw_only=True)
class Target:
    """Conditions that must all hold. As in kustomize, the first five are regular expressions for the whole text."""

    group: str | None = None
    version: str | None = None
    kind: str | None = None
    name: str | None = None
    namespace: str | None = None
    label_selector: str | Mapping[str, str] | None = None
    annotation_selector: str | Mapping[str, str] | None = None
    from_file: bool = False
    """Match as kustomize does: by an earlier name or namespace too, and with `default` for no namespace."""
    is_for_one_object: bool = False
    """Whether the conditions are the kind and name that a merge patch states in its own body."""

    def __attrs_post_init__(self) -> None:
        # A malformed condition is reported where it was written, not at synth.
        _ = self._patterns, self._selectors

    @cached_property
    def _patterns(self) -> dict[str, re.Pattern[str]]:
        return {name: _pattern(name, text) for name, text in self._given().items() if name in _PATTERNS}

    @cached_property
    def _selectors(self) -> dict[str, tuple[Requirement, ...]]:
        given = {"labels": self.label_selector, "annotations": self.annotation_selector}
        return {field: parse_selector(selector) for field, selector in given.items() if selector is not None}

    def _given(self) -> dict[str, object]:
        names = (*_PATTERNS, "label_selector", "annotation_selector")
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}

    def __str__(self) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in self._given().items()) or "any object"

    @property
    def has_conditions(self) -> bool:
        return bool(self._given())

    def exact(self, field: str) -> list[str]:
        """Return the texts that the condition on a field matches, if it is as simple as `web` or `web|api`."""
        choices = (getattr(self, field) or "").split("|")
        return [re.sub(r"\\(.)", r"\1", one) for one in choices] if all(map(_LITERAL.fullmatch, choices)) else []

    def name_prefix(self) -> str | None:
        """Return the text that every matching name starts with, for a pattern such as `web-.*` or `web.conf`."""
        found = _LITERAL_START.fullmatch(self.name or "")
        return found[1] if found else None

    def exact_label(self) -> tuple[str, str] | None:
        """Return a label, with its value, that every match has, if there is one."""
        terms = (one for one in self._selectors.get("labels", ()) if not one.negated)
        return next(((one.key, min(one.values)) for one in terms if one.values and len(one.values) == 1), None)

    def matches(self, manifest: Manifest, identities: Collection[ObjectId], *, namespaced: bool) -> bool:
        """Tell whether an object meets every condition. `identities` are those that it has had so far."""
        unmet = self._unmet(manifest)
        if not (self.from_file and unmet):
            return not unmet
        had = {
            "name": [one.name for one in identities if not one.name.endswith("*")],
            "namespace": [one.namespace or "default" for one in identities if namespaced],
        }
        if self.is_for_one_object:
            had["kind"] = [one.kind for one in identities]
            if not namespaced:
                unmet.pop("namespace", None)
        return all(field in had and any(map(self._patterns[field].fullmatch, had[field])) for field in unmet)

    def _unmet(self, manifest: Manifest) -> dict[str, object]:
        """Return what the object has, for each condition that it fails."""
        fields = _matched_fields(manifest) if self._patterns else {}
        unmet: dict[str, object] = {
            name: fields[name] for name, pattern in self._patterns.items() if not pattern.fullmatch(fields[name])
        }
        for field, requirements in self._selectors.items():
            held = dig(manifest, "metadata", field)
            if failed := [one.key for one in requirements if not one.holds(held)]:
                # An annotation's value is not shown, since it may be a copy of a Secret.
                unmet[field] = {key: dig(held, key) for key in failed} if field == "labels" else "other values"
        return unmet

    def near_misses(self, manifests: Iterable[Manifest]) -> str:
        """Name the objects that come closest to matching, and how they differ."""
        import difflib  # Slow to import, and only a mistake needs it.

        def distance(manifest: Manifest) -> tuple[int, float]:
            unmet = self._unmet(manifest)
            pairs = ((one.pattern, str(unmet[name])) for name, one in self._patterns.items() if name in unmet)
            return len(unmet), -sum(difflib.SequenceMatcher(None, a.lower(), b.lower()).ratio() for a, b in pairs)

        ranked = sorted(((distance(one), index, one) for index, one in enumerate(manifests)), key=lambda row: row[:2])
        if not ranked:
            return "there is no object in its scope"
        nearest = [one for (count, _), _, one in ranked[:3] if count == ranked[0][0][0]]
        return f"the nearest: {some_of(map(self._describe_miss, nearest))}"

    def _describe_miss(self, manifest: Manifest) -> str:
        unmet = {name: held for name, held in self._unmet(manifest).items() if name not in ("kind", "name")}
        details = ", ".join(f"{name}={held!r}" for name, held in unmet.items())
        return title(manifest) + (f" with {details}" if details else "")


def _pattern(name: str, text: object) -> re.Pattern[str]:
    if not isinstance(text, str):
        raise K8sCdkError(f"a target's {name} must be text, not {type(text).__name__}; write several as 'a|b'")
    try:
        return re.compile(text)
    except (re.error, RecursionError, OverflowError) as error:
        raise K8sCdkError(
            f"a target's {name} is a regular expression, such as 'web-.*', and {text!r} is not: {error}"
        ) from None


def _matched_fields(manifest: Manifest) -> dict[str, str]:
    """Return the text that each of a target's regular expressions is matched against."""
    group, kind, namespace, name = object_id(manifest)
    version = split_api_version(str(manifest.get("apiVersion")))[1]
    # A `generateName` is only a prefix, so a condition on the name must not match it.
    name = name if dig(manifest, "metadata", "name") else ""
    return {"group": group, "version": version, "kind": kind, "name": name, "namespace": namespace}
