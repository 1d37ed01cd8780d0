"""Adding newly read kinds to those that a package already has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import attrs

from k8scdk.base.data import copied, same
from k8scdk.kube.schema.kinds import KindFacts, KindSet
from k8scdk.kube.schema.merging.core_types import is_builtin
from k8scdk.kube.schema.model import REF_PREFIX, Keywords
from k8scdk.kube.schema.read.openapi import MACHINERY
from k8scdk.kube.schema.read.references import reached, within
from k8scdk.kube.schema.spellings import numbered
from k8scdk.kube.schema.stored import bundled


@attrs.frozen
class KindVersion:
    """One version of a custom kind, with every definition that it needs. `None` stands for the bundle's."""

    facts: KindFacts
    definitions: Mapping[str, Keywords | None]

    @classmethod
    def of(cls, facts: KindFacts, kinds: KindSet) -> KindVersion:
        needed = reached([facts.definition], kinds.definitions.raw)
        # A cluster's document repeats ObjectMeta and its parts, which should stay the classes in `k8s`.
        own = {name: one for name, one in needed.items() if one is not None and not _is_bundled_machinery(name)}
        return cls(facts, reached([facts.definition], own))

    @property
    def group_kind(self) -> tuple[str, str]:
        return self.facts.group, self.facts.kind


def _is_bundled_machinery(name: str) -> bool:
    return name.startswith(MACHINERY) and name in bundled().definitions


def with_versions(
    known: Iterable[KindVersion], added: Iterable[KindVersion], *, whole_kinds: bool
) -> list[KindVersion]:
    """Return known and new versions. With `whole_kinds`, as for a CRD, new versions replace all of their kind."""
    added = list(added)
    replaced = {version.group_kind for version in added} if whole_kinds else set()
    kept = [version for version in known if version.group_kind not in replaced]
    return list({(one.facts.api_version, one.facts.kind): one for one in (*kept, *added)}.values())


def joined(versions: Iterable[KindVersion]) -> KindSet:
    """Return custom kinds as one set, in an order that does not depend on which was imported first."""
    ordered = sorted(versions, key=lambda version: version.group_kind)
    placed: dict[str, Keywords | None] = {
        name: None for version in ordered for name, keywords in version.definitions.items() if keywords is None
    }
    facts = []
    for version in ordered:
        if any(name in placed and not same(placed[name], one) for name, one in version.definitions.items()):
            version = _set_apart(version, placed)
        placed |= version.definitions
        facts.append(version.facts)
    definitions = {name: keywords for name, keywords in placed.items() if keywords is not None}
    return KindSet(facts, definitions, bundled().definitions)


def _set_apart(version: KindVersion, placed: Mapping[str, object]) -> KindVersion:
    """Rename a version's definitions, where another source gave other meanings to the same names."""
    shared = [name for name, keywords in version.definitions.items() if keywords is not None and name in placed]
    taken = placed.keys() | version.definitions.keys()
    start = next(
        start for start in numbered(version.facts.kind, "") if not any(f"{start}.{name}" in taken for name in shared)
    )
    new_names = {name: f"{start}.{name}" for name in shared}
    definitions = {new_names.get(name, name): copied(keywords) for name, keywords in version.definitions.items()}
    for schema in (schema for keywords in definitions.values() for schema in within(keywords or {})):
        if (target := schema.get("$ref", "").removeprefix(REF_PREFIX)) in new_names and "$ref" in schema:
            schema["$ref"] = REF_PREFIX + new_names[target]
    root = version.facts.definition
    return KindVersion(attrs.evolve(version.facts, definition=new_names.get(root, root)), definitions)


def with_builtins(known: KindSet, added: KindSet) -> KindSet:
    """Return the built-in kinds after an import.

    A whole API replaces the known one, so that the kinds which it removed go. One group's document is laid over it.
    """
    facts = [one for one in added.facts.values() if one.builtin]
    roots = [name for name in added.definitions.raw if is_builtin(added.definitions[name])]
    needed = reached([*roots, *(one.definition for one in facts)], added.definitions.raw)
    definitions = {name: keywords for name, keywords in needed.items() if keywords is not None}
    if not {"", "apps"} <= {one.group for one in facts}:
        facts, definitions = [*known.facts.values(), *facts], {**known.definitions.raw, **definitions}
    facts.sort(key=lambda one: (one.api_version, one.kind))
    return KindSet(facts, dict(sorted(definitions.items())), bundled().definitions)
