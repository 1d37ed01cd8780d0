"""The exported file, as real kustomize reads it."""

import json
import subprocess

import pytest
import yaml

from k8scdk.errors import K8sCdkError
from k8scdk.kube.export.kustomize import for_kustomize
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.merging.hints import MergeHint
from support import DATA, need_tool

POD = "template: {spec: {containers: [{name: web, image: web, env: [%s]}]}}"


def build(folder, schemas, specs):
    """Overlay the item B on the item A in each kind's spec, and return the objects by kind."""

    def stream(item):
        heads = ({"apiVersion": version, "kind": kind, "metadata": {"name": "x"}} for version, kind in specs)
        bodies = ({"spec": yaml.safe_load(spec % f"{{name: {item}}}")} for spec in specs.values())
        return yaml.safe_dump_all(head | body for head, body in zip(heads, bodies, strict=True))

    settings = {"resources": ["base.yaml"], "patches": [{"path": "patch.yaml"}], "openapi": {"path": "schema.json"}}
    (folder / "kustomization.yaml").write_text(json.dumps(settings | {"namespace": "prod"}))
    (folder / "schema.json").write_text(json.dumps(for_kustomize(schemas)))
    (folder / "base.yaml").write_text(stream("A"))
    (folder / "patch.yaml").write_text(stream("B"))
    done = subprocess.run([need_tool("kustomize"), "build", folder], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return {manifest["kind"]: manifest for manifest in yaml.safe_load_all(done.stdout)}


def check_merged(built, specs):
    # kustomize puts a patch's items first.
    expected = {kind: yaml.safe_load(spec % "{name: B}, {name: A}") for (_, kind), spec in specs.items()}
    assert {kind: manifest["spec"] for kind, manifest in built.items()} == expected


def test_a_rollout_and_a_deployment_in_one_build(shared, tmp_path):
    specs = {("argoproj.io/v1alpha1", "Rollout"): POD, ("apps/v1", "Deployment"): POD}
    check_merged(build(tmp_path, Schemas.load(shared / "crds/argo-rollouts/rollout-crd.yaml"), specs), specs)


@pytest.mark.parametrize(
    "worker", [POD, "template: {spec: {volumes: [%s]}}", "extraEnv: [%s]", "sites: {a: {headers: [%s]}}"]
)
def test_every_source_of_merge_keys(worker, tmp_path):
    hints = [
        MergeHint(kind="Worker", path="spec.sites.*.headers", key="name"),
        MergeHint(kind="Bare", api_version="example.com/v1", path="spec.template", type="PodTemplateSpec"),
    ]
    specs = {("example.com/v1", "Worker"): worker, ("batch/v1", "Job"): POD}
    specs |= {("example.com/v1", kind): POD for kind in ("Referrer", "Bare")}
    built = build(tmp_path, Schemas.load(DATA / "merge").with_hints(hints), specs)
    check_merged(built, specs)
    assert [kind for kind, manifest in built.items() if "namespace" not in manifest["metadata"]] == ["Worker"]


def test_it_is_small_and_every_ref_resolves():
    document = for_kustomize(Schemas.load(DATA / "merge"))
    text = json.dumps(document)
    assert len(text) < 100_000
    assert {part.partition('"')[0] for part in text.split('"#/definitions/')[1:]} <= document["definitions"].keys()


def test_a_hint_that_cannot_be_written_is_an_error():
    with pytest.raises(K8sCdkError, match="give the hint an apiVersion"):
        for_kustomize(Schemas().with_hints([MergeHint(kind="Bare", path="spec.a", key="name")]))


def test_named_lists_merge_and_references_stay_whole(tmp_path):
    def named(*fields):
        items = {"type": "object", "required": ["name"], "properties": {one: {"type": "string"} for one in fields}}
        return {"type": "array", "x-kubernetes-list-type": "atomic", "items": items}

    spec = {"type": "object", "properties": {"groups": named("name"), "refs": named("name", "namespace")}}
    version = {"name": "v1", "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}}
    crd = {"group": "example.com", "scope": "Namespaced", "names": {"kind": "Finder"}, "versions": [version]}
    head = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    (tmp_path / "crd.json").write_text(json.dumps(head | {"spec": crd}))
    specs = {("example.com/v1", "Finder"): "{groups: [%s], refs: [{name: r, namespace: a}, {name: r, namespace: b}]}"}
    check_merged(build(tmp_path, Schemas.load(tmp_path / "crd.json"), specs), specs)
