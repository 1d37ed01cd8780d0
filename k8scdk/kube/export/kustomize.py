"""The file for kustomize's `openapi:` field.

kustomize reads only patch strategies from it, and drops its own schema for it. So it holds every built-in kind too,
cut down to the paths that lead to a list that merges.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from k8scdk.base.data import Manifest
from k8scdk.errors import K8sCdkError
from k8scdk.kube.export.definitions import Section, gvk_of, kinds_of
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.kinds import Kind, KindFacts
from k8scdk.kube.schema.merging.hints import ANY_KEY, is_for
from k8scdk.kube.schema.merging.keys import BY_NAME, LIST_MAP_KEYS, PATCH_MERGE_KEY, PATCH_STRATEGY, ListKey
from k8scdk.kube.schema.merging.rules import MergeRules
from k8scdk.kube.schema.model import REF_PREFIX
from k8scdk.kube.schema.read.openapi import GVK

_QUALIFIERS = frozenset({"namespace", "sectionName", "mountPath", "key"})
"""Fields that tell apart two references to one name."""


def for_kustomize(schemas: Schemas) -> Manifest:
    """Return the document, with the merge keys that k8scdk itself would use."""
    section = Section()
    kinds: list[tuple[KindFacts, Kind | None]] = [(kind.facts, kind) for kind in kinds_of(schemas)]
    kinds += [(facts, None) for facts in _only_hinted(schemas)]
    for facts, kind in kinds:
        rules = schemas.merge_rules(facts.api_version, facts.kind, kind)
        section.refer(facts, facts.definition, partial(_kind, facts, rules, section))
    # kustomize takes a kind to be namespaced unless it has a URL without a namespace.
    paths = {_url(facts): {"get": {GVK: gvk_of(facts)}} for facts, _ in kinds if facts.namespaced is False}
    return {"definitions": _pruned(section.finished()), "paths": paths}


def _only_hinted(schemas: Schemas) -> list[KindFacts]:
    found = {}
    for hint in schemas.hints:
        if any(is_for(hint, facts.api_version, facts.kind) for facts in schemas):
            continue
        if hint.api_version is None:
            problem = f"the merge hint for {hint.kind} cannot be exported, since that kind has no schema"
            raise K8sCdkError(f"{problem}; give the hint an apiVersion", hint.place)
        name = f"{hint.api_version}.{hint.kind}"
        found[name] = KindFacts(api_version=hint.api_version, kind=hint.kind, definition=name)
    return list(found.values())


def _url(facts: KindFacts) -> str:
    return f"/{'apis' if facts.group else 'api'}/{facts.api_version}/{facts.plural or facts.kind.lower()}/{{name}}"


def _kind(facts: KindFacts, rules: MergeRules, section: Section) -> Manifest:
    return _inline(rules, section) | {GVK: [gvk_of(facts)]}


def _node(rules: MergeRules, section: Section) -> Manifest:
    schema = rules.declared or rules.core
    if schema is None or schema.name is None:
        return _inline(rules, section)
    core = rules.core.name if rules.core else None
    key = (schema.definitions, schema.name, core, rules.hints, rules.hinted, _list_key(rules))
    return section.refer(key, schema.name, partial(_inline, rules, section))


def _inline(rules: MergeRules, section: Section) -> Manifest:
    node: Manifest = {"type": "object"}
    if key := _list_key(rules):
        items = _node(rules.step(0), section) if key.fields else {}
        node = {"type": "array", "items": items, PATCH_STRATEGY: "merge", **_key_markers(key)}
    if rules.type == "array":
        return node
    schemas = [schema for schema in (rules.declared, rules.core) if schema]
    names = {name for schema in schemas for name in schema.properties} | {steps[0] for steps, _ in rules.hints if steps}
    node["properties"] = {name: _node(rules.step(name), section) for name in sorted(names - {ANY_KEY})}
    if ANY_KEY in names or any(schema.additional for schema in schemas):
        node["additionalProperties"] = _node(rules.step(ANY_KEY), section)
    return node


def _list_key(rules: MergeRules) -> ListKey | None:
    """Return the key that k8scdk would use, if the schema makes it safe for kustomize, which never looks at the data.

    kustomize drops an item that lacks the key, and all but one of those that share it. References often share a name.
    """
    items = rules.declared.items if rules.declared else None
    if rules.list_key or items is None or not items.properties:
        return rules.list_key
    key = next(iter(rules.presumed_keys), None)
    if key is BY_NAME and ("name" not in items.required or not _QUALIFIERS.isdisjoint(items.properties)):
        return None
    return key


def _key_markers(key: ListKey) -> Manifest:
    markers: Manifest = {PATCH_MERGE_KEY: key.lead or key.fields[0]} if key.fields else {}
    return markers | ({LIST_MAP_KEYS: list(key.fields)} if len(key.fields) > 1 else {})


def _nodes(node: Manifest) -> Iterator[Manifest]:
    yield node
    for child in (*node.get("properties", {}).values(), node.get("items"), node.get("additionalProperties")):
        if child:
            yield from _nodes(child)


def _pruned(definitions: dict[str, Manifest]) -> dict[str, Manifest]:
    """Keep the kinds, and what leads to a patch strategy."""
    users: dict[str, list[str]] = {}
    waiting = []
    for name, definition in definitions.items():
        for node in _nodes(definition):
            if "$ref" in node:
                users.setdefault(node["$ref"], []).append(REF_PREFIX + name)
            elif PATCH_STRATEGY in node:
                waiting.append(REF_PREFIX + name)
    useful = set()
    while waiting:
        useful.add(ref := waiting.pop())
        waiting += users.pop(ref, ())
    cut = {name: _cut(definition, useful) for name, definition in definitions.items()}
    return {name: definition for name, definition in cut.items() if definition}


def _cut(node: Manifest, useful: set[str]) -> Manifest:
    """Return only the parts of a schema that lead to a patch strategy, or an empty map if none does."""
    if "$ref" in node:
        return node if node["$ref"] in useful else {}
    fields = {name: _cut(child, useful) for name, child in node.get("properties", {}).items()}
    parts = {
        "properties": {name: child for name, child in fields.items() if child},
        "additionalProperties": _cut(node["additionalProperties"], useful) if "additionalProperties" in node else {},
    }
    kept = {key: value for key, value in (node | parts).items() if value or key not in parts}
    if kept.get("items"):
        kept["items"] = _cut(kept["items"], useful) or {"type": "object"}
    return kept if len(kept) > 1 else {}
