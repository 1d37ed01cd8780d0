"""How each version of Kubernetes differs from the bundled schemas, read from the table `k8s/_versions.json`.

`python -m k8scdk_codegen.bundle` writes the table. Its versions are lists of minor numbers. Its sections:

    kinds    {API version: {kind: versions that serve it}}, unless all do
    fields   {definition: {field: versions that have it}}, unless all that have the definition do
    values   {definition: {field: {enum value: versions that have it}}}, likewise
    former   {definition: keywords}: the fields and definitions that the bundle no longer has
    gates    {feature gate: versions in which it is on by default}
    dropped  {definition: {field: [feature gate, versions that accept the field and then discard it]}}
"""

from __future__ import annotations

import json
from collections import ChainMap
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import attrs

from k8scdk.base.data import Json, Manifest
from k8scdk.base.identity import split_api_version
from k8scdk.kube.schema.kinds import KindFacts, KindSet
from k8scdk.kube.schema.stored import BUNDLE_PATH, bundled
from k8scdk.kube.schema.versions import KNOWN_VERSIONS, KubeVersion, Versions, read_version

TABLE_FILE = "_versions.json"


@cache
def _table() -> Manifest:
    table: Manifest = json.loads(Path(BUNDLE_PATH).with_name(TABLE_FILE).read_bytes())
    return table


def _versions(minors: Iterable[int]) -> Versions:
    return frozenset(KubeVersion(1, minor) for minor in minors)


def served_apis(kube_version: str | KubeVersion | None = None) -> list[tuple[str, str]]:
    """Return the API version and name of each kind that a server has with its default settings, sorted."""
    return sorted(builtin_kinds(min(read_version(kube_version), KNOWN_VERSIONS[-1])).facts)


@cache
def gate_on(gate: str) -> Versions:
    """Return the versions in which a feature gate is on by default."""
    return _versions(_table()["gates"][gate])


def gate_off(gate: str) -> Versions:
    """Return the versions in which a feature gate is off by default, or does not exist yet."""
    return frozenset(KNOWN_VERSIONS) - gate_on(gate)


def dropped_fields(definition: str, version: KubeVersion) -> dict[str, str]:
    """Return the fields of a definition that a version discards, each with the feature gate that would keep it."""
    rows = _table()["dropped"].get(definition, {})
    return {field: gate for field, (gate, minors) in rows.items() if version.minor in minors}


@cache
def builtin_kinds(version: KubeVersion) -> KindSet:
    """Return the built-in kinds as one version has them."""
    table = _table()
    names = {*table["fields"], *table["values"], *table["former"]}
    differing = {name: _definition(name, version) for name in names}
    return KindSet(_served(version), ChainMap(differing, bundled().definitions.raw))  # type: ignore[arg-type]


def _served(version: KubeVersion) -> Iterator[KindFacts]:
    listed, stable = _table()["kinds"], bundled().facts
    yield from (facts for facts in stable.values() if facts.kind not in listed.get(facts.api_version, ()))
    for api_version, kinds in listed.items():
        # The only beta APIs that a known version serves have the schema of their v1.
        group = split_api_version(api_version)[0]
        for kind in (kind for kind, minors in kinds.items() if version.minor in minors):
            facts = stable.get((api_version, kind)) or stable[f"{group}/v1", kind]
            yield attrs.evolve(facts, api_version=api_version)


def _definition(name: str, version: KubeVersion) -> Json:
    table = _table()
    former, newest = table["former"].get(name, {}), bundled().definitions.raw.get(name, {})
    fields = {**former.get("properties", {}), **newest.get("properties", {})}
    for field, values in table["values"].get(name, {}).items():
        holder = fields[field].get("items", fields[field])
        holder["enum"] = [one for one in holder["enum"] if one not in values or version.minor in values[one]]
    lacking = {field for field, minors in table["fields"].get(name, {}).items() if version.minor not in minors}
    return {**former, **newest, "properties": {field: one for field, one in fields.items() if field not in lacking}}
