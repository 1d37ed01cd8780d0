import jsonschema
import pytest
from yaml import safe_load

from k8scdk.kube.export.json_schema import for_json_schema
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.read.crd import read_crd

CRD = """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Thing, plural: things}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [mode]
              anyOf: [{required: [mode]}]
              properties:
                mode: {type: string, enum: [a, b], default: a}
                size: {type: integer, minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false}
                every: {type: string, format: duration}
                notes: {type: array, items: {type: string, nullable: true}}
                free: {type: object, properties: {a: {type: string}}, x-kubernetes-preserve-unknown-fields: true}
                source:
                  type: object
                  properties: {git: {type: string}, url: {type: string}}
                  oneOf: [{required: [git], properties: {git: {minLength: 1}}}, {required: [url]}]
"""
THING, POD = ("example.com/thing_v1.json", "example.com/v1", "Thing"), ("v1/pod_v1.json", "v1", "Pod")


@pytest.fixture(scope="module")
def files():
    return for_json_schema(Schemas([read_crd(safe_load(CRD))]))


@pytest.mark.parametrize(
    ("kind", "body", "valid"),
    [
        (THING, "spec: {size: 9, every: 5m, notes: [null], free: {b: 1}, source: {git: x}}", True),
        (THING, "spec: {mode: null, source: null}", True),
        (THING, "spec: {size: 0}", False),
        (THING, "spec: {mode: c}", False),
        (THING, "spec: {sise: 1}", False),
        (THING, "spec: {source: {git: x, url: x}}", False),
        (THING, "kind: Other", False),
        (POD, "metadata: {creationTimestamp: null}", True),
        (POD, "spec: {containers: [{name: a, resources: {limits: {cpu: 0.5, memory: 1Gi}}}]}", True),
        (POD, "spec: {containers: [{name: a, livenessProbe: {tcpSocket: {port: 80}}}]}", True),
        (POD, "spec: {containers: [{name: a, livenessProbe: {tcpSocket: {port: true}}}]}", False),
        (POD, "spec: {containers: [{image: a}]}", False),
    ],
)
def test_verdict(kind, body, valid, files):
    name, api_version, kind = kind
    manifest = {"apiVersion": api_version, "kind": kind} | safe_load(body)
    assert jsonschema.Draft7Validator(files[name]).is_valid(manifest) == valid


@pytest.mark.parametrize(
    "name", [THING[0], "apps/deployment_v1.json", "apiextensions.k8s.io/customresourcedefinition_v1.json"]
)
def test_it_is_draft_7(name, files):
    assert list(jsonschema.Draft7Validator(jsonschema.Draft7Validator.META_SCHEMA).iter_errors(files[name])) == []
