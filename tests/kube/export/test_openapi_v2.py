"""Whatever a v3 schema accepts, its v2 form accepts. The jsonschema package judges both."""

import json
import random

import jsonschema
import pytest

from k8scdk.kube.export.openapi_v2 import for_openapi_v2
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.read.crd import read_crd

NAMES = ["a", "b", "c"]
SCALARS = {"string": ["", "x", "xyz"], "integer": [0, 1, 7], "number": [0.5, 3], "boolean": [True, False]}
CHECKS = {
    "string": [{"maxLength": 1}, {"pattern": "^x"}, {"enum": ["x", "xyz"]}],
    "integer": [{"minimum": 0, "exclusiveMinimum": True}, {"maximum": 1}, {"enum": [0, 7]}],
    "number": [{"multipleOf": 0.5}],
    "boolean": [{"enum": [True]}],
    "array": [{"minItems": 1}, {"maxItems": 1}],
    "object": [{"required": ["a"]}, {"required": ["b"]}, {"maxProperties": 2}],
}


def random_schema(rng, depth=3):
    kind = rng.choice([*SCALARS, "either", *(["object"] * 5 + ["array", "map"] * 2 if depth else [])])
    if kind == "either":
        return {"x-kubernetes-int-or-string": True, "anyOf": [{"type": "integer"}, {"type": "string"}]}
    schema = {"type": "object" if kind == "map" else kind}
    if kind == "object":
        schema["properties"] = {name: random_schema(rng, depth - 1) for name in NAMES[: rng.randint(2, 3)]}
        schema |= {"x-kubernetes-preserve-unknown-fields": True} if rng.random() < 0.2 else {}
    elif kind not in SCALARS:
        schema["items" if kind == "array" else "additionalProperties"] = random_schema(rng, depth - 1)
    checks = CHECKS[schema["type"]]
    branches = {rng.choice(["anyOf", "oneOf", "allOf"]): rng.choices(checks, k=2)}
    for extra in (rng.choice(checks), {"nullable": True}, branches, {"not": rng.choice(checks)}):
        schema |= extra if rng.random() < 0.2 else {}
    return schema


def random_value(rng, schema):
    if schema.get("nullable") and rng.random() < 0.4:
        return None
    if "items" in schema:
        return [random_value(rng, schema["items"]) for _ in range(rng.randint(0, 2))]
    if schema.get("type") != "object":
        return rng.choice(SCALARS.get(schema.get("type"), [1, "x"]))
    fields = schema.get("properties") or dict.fromkeys(NAMES, schema["additionalProperties"])
    extra = {"other": [None]} if schema.get("x-kubernetes-preserve-unknown-fields") else {}
    return {name: random_value(rng, field) for name, field in fields.items() if rng.random() < 0.7} | extra


def rewritten(schema, rewrite):
    schema = dict(schema)
    if "properties" in schema:
        schema["properties"] = {name: rewritten(field, rewrite) for name, field in schema["properties"].items()}
    schema |= {key: rewritten(schema[key], rewrite) for key in ("items", "additionalProperties") if key in schema}
    return rewrite(schema)


def as_v3_means(schema):
    return {"anyOf": [{"type": "null"}, schema]} if schema.get("nullable") else schema


def as_kubectl_reads(schema):
    assert not schema.keys() & {"anyOf", "oneOf", "allOf", "not", "nullable"}
    assert schema.get("type") != "array" or "items" in schema
    return {"additionalProperties": False} | schema if "properties" in schema else schema


def exported(fields):
    root = {"type": "object", "properties": fields}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": root}}
    spec = {"group": "example.com", "scope": "Namespaced", "names": {"kind": "Thing", "plural": "things"}}
    crd = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    kinds = read_crd(crd | {"spec": spec | {"versions": [version]}})
    return for_openapi_v2(Schemas([kinds]))["definitions"]["com.example.v1.Thing"]["properties"]


@pytest.mark.parametrize("seed", range(4))
def test_v2_accepts_whatever_v3_does(seed):
    rng = random.Random(seed)
    fields = {f"f{number}": random_schema(rng) for number in range(150)}
    weakened = exported(fields)
    accepted = refused_by_v2 = 0
    for name, schema in fields.items():
        v3 = jsonschema.Draft4Validator(rewritten(schema, as_v3_means))
        v2 = jsonschema.Draft4Validator(rewritten(weakened[name], as_kubectl_reads))
        for value in (random_value(rng, schema) for _ in range(12)):
            assert v2.is_valid(value) or not v3.is_valid(value), (schema, value)
            accepted += v3.is_valid(value)
            refused_by_v2 += not v2.is_valid(value)
    assert accepted > 500
    assert refused_by_v2 > 50


TEXT = {"type": "string"}
WEAKENED = {
    "checks stay": ({"type": "string", "enum": ["a"], "description": "A."},) * 2,
    "a nullable field is not required": (
        {"type": "object", "required": ["a", "b"], "properties": {"a": TEXT | {"nullable": True}, "b": TEXT}},
        {"type": "object", "required": ["b"], "properties": {"a": {}, "b": TEXT}},
    ),
    "a field with a default is not required": (
        {"type": "object", "required": ["a"], "minProperties": 1, "properties": {"a": TEXT | {"default": "x"}}},
        {"type": "object", "properties": {"a": TEXT | {"default": "x"}}},
    ),
    "a field that only a branch declares": (
        {"type": "object", "properties": {"a": TEXT}, "anyOf": [{"properties": {"b": TEXT}}]},
        {"type": "object"},
    ),
}


def test_what_is_dropped():
    found = exported({name: v3 for name, (v3, _) in WEAKENED.items()})
    whole_object = {"apiVersion": TEXT, "kind": TEXT, "metadata": {"type": "object"}}
    assert found == whole_object | {name: v2 for name, (_, v2) in WEAKENED.items()}


def test_every_ref_resolves():
    document = for_openapi_v2(Schemas())
    refs = {part.partition('"')[0] for part in json.dumps(document).split('"#/definitions/')[1:]}
    assert "io.k8s.api.core.v1.PodSpec" in refs
    assert refs <= document["definitions"].keys()
