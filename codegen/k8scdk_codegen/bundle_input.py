"""Reading each known version's OpenAPI document, for `bundle`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from pathlib import Path

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.errors import K8sCdkError
from k8scdk.kube.schema.kinds import KindSet
from k8scdk.kube.schema.model import REF_PREFIX
from k8scdk.kube.schema.read.openapi import read_openapi
from k8scdk.kube.schema.read.references import within
from k8scdk.kube.schema.versions import KNOWN_VERSIONS

_LAST_WITH_BETA_APIS = 31
"""Later versions serve no alpha or beta API by default, though their documents may list some."""

_PRERELEASE = re.compile(r"\.v\d+(alpha|beta)\d+\.")

_NEW_ENUM_VALUES = {
    "io.k8s.api.apps.v1.StatefulSetUpdateStrategy": {"type": ["Recreate"]},
    "io.k8s.api.core.v1.GRPCAction": {"mode": ["Plaintext", "TLS"]},
    "io.k8s.api.core.v1.HTTPGetAction": {"protocol": ["HTTP1", "HTTP2"]},
    "io.k8s.api.resource.v1.ResourceSliceSpec": {
        "skipNodeOperations": ["*", "NodePrepareResources", "NodeUnprepareResources"]
    },
}
"""What kubernetes/api has added to enums, outside `status`, since the last version that has a whole document."""


def read_documents(paths: Iterable[Path]) -> dict[int, KindSet]:
    """Return the facts of each known version by its minor number, oldest first. A file's name gives its version."""
    named = {path.stem.removeprefix("kubernetes-"): path for path in paths}
    files = {name.removesuffix("-definitions"): path for name, path in named.items()} | named
    if missing := [f"kubernetes-{version}.json" for version in KNOWN_VERSIONS if str(version) not in files]:
        raise K8sCdkError(f"each of KNOWN_VERSIONS needs its OpenAPI document; add {', '.join(missing)}")
    by_minor: dict[int, KindSet] = {}
    previous: Manifest = {}
    for version in KNOWN_VERSIONS:
        document = json.loads(files[str(version)].read_bytes())
        previous = as_openapi(document["$defs"], previous) if "$defs" in document else document
        by_minor[version.minor] = read_facts(previous, version.minor)
    return by_minor


def read_facts(document: Manifest, minor: int) -> KindSet:
    """Return the kinds that a version serves by default and their definitions, without Kubernetes' texts."""
    kinds = read_openapi(document, None)
    every = kinds.definitions.raw
    # A stable kind may have an alpha field, whose type is then that of an alpha API.
    kept = [name for name in every if not _PRERELEASE.search(name)]
    for name in kept:
        used = {schema["$ref"].removeprefix(REF_PREFIX) for schema in within(every[name]) if "$ref" in schema}
        kept += sorted(used.difference(kept))
    definitions = {name: _without_descriptions(every[name]) for name in kept}
    served = [one for one in kinds.facts.values() if one.definition in definitions or minor <= _LAST_WITH_BETA_APIS]
    return KindSet([one for one in served if one.builtin], definitions)


def as_openapi(json_schemas: Manifest, previous: Manifest) -> Manifest:
    """Turn a version's definitions in JSON Schema into an OpenAPI document.

    They lack paths and enums, which come from the document of the version before. So does whether an older field is
    required, since the classes and the defaults serve both versions.
    """
    definitions: Manifest = json.loads(json.dumps(json_schemas).replace('"#/$defs/', f'"{REF_PREFIX}'))
    for name, keywords in definitions.items():
        for schema in within(keywords):
            if isinstance(schema.get("type"), list):
                [schema["type"]] = set(schema["type"]) - {"null"}
            schema.pop("enum", None)  # Only apiVersion and kind have one, which OpenAPI does not give them.
        older = dig(previous, "definitions", name, default={})
        for field, schema in keywords.get("properties", {}).items():
            was = dig(older, "properties", field, default={})
            if values := [*was.get("items", was).get("enum", ()), *dig(_NEW_ENUM_VALUES, name, field, default=())]:
                schema.get("items", schema)["enum"] = list(dict.fromkeys(values))
        new = [field for field in keywords.pop("required", ()) if field not in older.get("properties", ())]
        if required := [*(field for field in older.get("required", ()) if field in keywords["properties"]), *new]:
            keywords["required"] = required
    # Kubernetes sorts its keywords, and so the bundle changes only where the versions differ.
    return {"definitions": json.loads(json.dumps(definitions, sort_keys=True)), "paths": previous.get("paths", {})}


def _without_descriptions(value: Json) -> Json:
    if isinstance(value, list):
        return [_without_descriptions(item) for item in value]
    if not isinstance(value, dict):
        return value
    # A field that is called description has a schema, not a text, under that key.
    kept = {key: item for key, item in value.items() if not (key == "description" and isinstance(item, str))}
    return {key: _without_descriptions(item) for key, item in kept.items()}
