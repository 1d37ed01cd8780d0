"""Fuzz the YAML reader, the schema readers or merge. Not run in CI; it needs `pip install atheris`.

    python tools/fuzz.py reader -max_total_time=300 CORPUS_FOLDER

Arguments after the target go to libFuzzer, so the name of a saved crash file runs that input again.
Only a K8sCdkError may refuse an input. Keep each finding as a test beside the code that it is about.
"""

from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import atheris  # type: ignore

with atheris.instrument_imports(include=["k8scdk"]):
    from k8scdk.base.data import Json, copied, same
    from k8scdk.base.yaml.embedded import embedded_document
    from k8scdk.base.yaml.manifests import manifest_documents
    from k8scdk.base.yaml.reader import read_documents
    from k8scdk.base.yaml.writer import dump_document
    from k8scdk.errors import K8sCdkError, K8sCdkWarning
    from k8scdk.kube.export.json_schema import for_json_schema
    from k8scdk.kube.export.kustomize import for_kustomize
    from k8scdk.kube.export.openapi_v2 import for_openapi_v2
    from k8scdk.kube.merge import strategic_merge
    from k8scdk.kube.schema import stored
    from k8scdk.kube.schema.catalog import Schemas
    from k8scdk.kube.schema.kinds import KindFacts, KindSet
    from k8scdk.kube.schema.read.crd import read_crd
    from k8scdk.kube.schema.read.openapi import GVK, read_openapi

SCALARS = (None, True, False, 0, 1, -1, 1.5, 1e30, "", "a", "b", "TCP", "UDP", "delete", "replace")
FIELDS = ("a", "b", "name", "spec", "metadata", "kind", "items", "true", "containers", "ports", "port", "protocol")
DIRECTIVES = ("$patch", "$retainKeys", "$setElementOrder/a", "$deleteFromPrimitiveList/a", "$setElementOrder")
POD_FIELDS = (
    *("metadata", "spec", "containers", "name", "ports", "containerPort", "protocol", "finalizers", "volumes", "a"),
    *("$setElementOrder/containers", "$setElementOrder/ports", "$deleteFromPrimitiveList/finalizers"),
)
POINTERS = ("", "/definitions/A", "/definitions/B", "/properties", "/properties/a", "/definitions/A/properties/a")
THING = {"apiVersion": "example.com/v1", "kind": "Thing"}
CONTAINERS = [{"name": "a", "ports": [{"containerPort": 1}, {"containerPort": 1, "protocol": "UDP"}]}, {"name": "b"}]
POD = {"metadata": {"finalizers": ["a", "b"]}, "spec": {"containers": CONTAINERS, "volumes": [{"name": "a"}]}}
LISTS = {"a": [{"a": 1, "port": 1}, {"a": "b", "port": 0}], "b": {"a": ["a", "b"]}}
USUAL_VALUES: dict[str, Sequence[Json]] = {
    "type": ("object", "array", "string", "integer", "null", ["string", "null"], ["integer", "string"]),
    "$ref": [f"#{pointer}" for pointer in (*POINTERS, "/definitions/io.k8s.api.core.v1.Toleration")],
    "format": ("int-or-string", "date"),
    "x-kubernetes-list-type": ("map", "set", "atomic"),
    "x-kubernetes-map-type": ("atomic",),
    "x-kubernetes-patch-strategy": ("merge", "replace", "merge,retainKeys"),
    "x-kubernetes-patch-merge-key": FIELDS,
    "x-kubernetes-validations": ([{"rule": "self.on"}],),
    GVK: ([{"group": "example.com", "version": "v1", "kind": "Thing"}],),
    **dict.fromkeys(("required", "enum", "x-kubernetes-list-map-keys"), (["a"], ["port", "protocol"], [])),
    **dict.fromkeys(("default", "const", "minimum", "exclusiveMinimum", "minProperties"), SCALARS),
    **dict.fromkeys(("x-kubernetes-preserve-unknown-fields", "x-kubernetes-embedded-resource"), (True,)),
    **dict.fromkeys(("x-kubernetes-int-or-string", "nullable", "patternProperties"), (True,)),
}
NESTING = ("properties", "properties", "items", "additionalProperties", "not", "allOf", "anyOf", "oneOf")


class Draw:
    """Turns the fuzzer's bytes into JSON made of the words that the code looks for."""

    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data)

    def below(self, count: int) -> int:
        return next(self._bytes, 0) % count

    def one(self, options: Sequence[Any]) -> Any:
        return copied(options[self.below(len(options))])

    def value(self, keys: Sequence[str], depth: int = 0) -> Json:
        shape = self.below(4) if depth < 8 else 0
        if shape == 0:
            return self.one((*SCALARS, *keys))
        if shape == 1:
            return [self.value(keys, depth + 1) for _ in range(self.below(4))]
        return {self.one(keys): self.value(keys, depth + 1) for _ in range(self.below(4))}

    def edited(self, start: Json, keys: Sequence[str]) -> Json:
        """Return a copy with a few keys set, each to a new value or to one from the same map."""
        result = copied(start)
        for _ in range(self.below(6)):
            maps = list(maps_in(result))
            holder = maps[self.below(len(maps))]
            holder[self.one(keys)] = self.one([None, *holder.values()]) if self.below(2) else self.value(keys, 5)
        return result

    def schema(self, depth: int = 0) -> Json:
        keys = [self.one((*NESTING, *USUAL_VALUES)) for _ in range(self.below(5) if depth < 6 else 0)]
        return {key: self._keyword(key, depth + 1) for key in keys}

    def _keyword(self, key: str, depth: int) -> Json:
        if self.below(16) == 15:
            return self.value((*NESTING, *USUAL_VALUES))
        if key == "properties":
            return {self.one(FIELDS): self.schema(depth) for _ in range(self.below(4))}
        if key.endswith("Of"):
            return [self.schema(depth) for _ in range(self.below(3))]
        return self.schema(depth) if key in NESTING else self.one(USUAL_VALUES[key])

    def kinds(self) -> KindSet:
        """Read a CRD or an OpenAPI document, which may have one part of the wrong type."""
        named = {"definitions": {"A": {GVK: self.one(USUAL_VALUES[GVK])} | self.schema(), "B": self.schema()}}
        if self.below(2):
            return read_openapi(self._damaged(named), stored.bundled().definitions)
        version = {"name": "v1", "subresources": {"scale": {}}, "schema": {"openAPIV3Schema": self.schema() | named}}
        spec = {"group": "example.com", "names": {"kind": "Thing"}, "scope": "Cluster", "versions": [version]}
        api_version = self.one(("apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1"))
        return read_crd(self._damaged({"apiVersion": api_version, "spec": spec}))

    def _damaged(self, document: Json) -> Json:
        if self.below(4) == 3:
            maps = list(maps_in(document))
            holder = maps[self.below(len(maps))]
            holder[self.one([*holder, "paths", "version", "validation"])] = self.value((*FIELDS, "post", GVK))
        return document


class OwnSchemas(Schemas):
    """Lists no built-in kind, which would take nearly all of an export's time."""

    def __iter__(self) -> Iterator[KindFacts]:
        return iter(self._sources[0].facts.values())


def maps_in(value: Json) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from maps_in(item)


def fuzz_reader(data: bytes) -> None:
    """Whatever is read, both writers write so that it is read back the same, without a warning."""
    try:
        documents = read_documents(data, "input")
    except K8sCdkError:
        return
    with suppress(K8sCdkError):
        manifest_documents(documents)
    for document in documents:
        document.place_of(("a", 0))
        for write in (dump_document, embedded_document):
            with warnings.catch_warnings(action="error"):
                [again] = read_documents(write(document.value).encode(), "output")
            assert same(again.value, document.value), (write.__name__, document.value, again.value)


def fuzz_schema(data: bytes) -> None:
    """Whatever the readers accept can be stored and exported."""
    try:
        kinds = Draw(data).kinds()
    except K8sCdkError:
        return
    stored.dumps(kinds)
    for export in (for_json_schema, for_kustomize, for_openapi_v2):
        json.dumps(export(OwnSchemas([kinds])))


def fuzz_merge(data: bytes) -> None:
    """A merge changes neither argument, shares nothing with them, and leaves no directive in its result."""
    draw = Draw(data)
    with suppress(K8sCdkError):
        is_pod = draw.below(2)
        schemas, fields = (Schemas(), POD_FIELDS) if is_pod else (Schemas([draw.kinds()]), FIELDS)
        head = {"apiVersion": "v1", "kind": "Pod"} if is_pod else THING
        base = draw.edited(POD if is_pod else LISTS, [field for field in fields if field[0] != "$"]) | head
        patch = draw.edited(POD if is_pod else LISTS, (*fields, *DIRECTIVES))
        before = copied([base, patch])
        merged = strategic_merge(base, patch, schemas)
        assert same([base, patch], before), before
        assert {*map(id, maps_in(merged))}.isdisjoint(map(id, maps_in([base, patch]))), before
        assert not any(key[0] == "$" for one in maps_in(merged) for key in one), before


TARGETS: dict[str, Callable[[bytes], None]] = {"reader": fuzz_reader, "schema": fuzz_schema, "merge": fuzz_merge}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"usage: {sys.argv[0]} {'|'.join(TARGETS)} [LIBFUZZER ARGUMENTS]")
    warnings.simplefilter("ignore", K8sCdkWarning)
    atheris.Setup([sys.argv[0], *sys.argv[2:]], TARGETS[sys.argv[1]])
    atheris.Fuzz()
