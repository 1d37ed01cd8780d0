"""Kinds, their versions and their instances."""

import json
import types
from typing import Annotated

import attrs
import pytest

from k8scdk import JsonPatch, K8sCdkError, K8sCdkWarning, Lazy, Testing, crd, k8s, validate
from k8scdk.base.data import dig
from kube.validation.oracle import Oracle
from support import needs_validate_extra


@attrs.define
class PoolSpec:
    replicas: int = 1
    template: k8s.PodTemplateSpec | None = None


@attrs.define
class PoolStatus:
    replicas: int | None = None
    selector: str | None = None


class Pool(
    crd.CustomResource[PoolSpec],
    group="pools.example.com",
    version="v2",
    namespaced=False,
    short_names=["pl"],
    categories=["all"],
    status=PoolStatus,
    scale=crd.Scale(label_selector=".status.selector"),
    columns=[crd.Column("Size", ".spec.replicas"), crd.Column("Age", ".metadata.creationTimestamp", wide=True)],
):
    """Some pods."""


class OldPool(
    crd.CustomResource[dict],
    group="pools.example.com",
    version="v1",
    kind="Pool",
    namespaced=False,
    deprecated="use v2",
):
    pass


def both_versions():
    return crd.Definition(
        Testing.chart(), "crd", Pool, OldPool, storage=Pool, metadata={"labels": {"a": "b"}}
    ).to_json()


@needs_validate_extra
def test_definition():
    manifest = both_versions()
    assert validate(manifest) == []
    roots = [version.pop("schema")["openAPIV3Schema"] for version in manifest["spec"]["versions"]]
    assert (roots[0]["description"], roots[0]["properties"]["spec"]["default"]) == ("Some pods.", {})
    assert manifest["metadata"] == {"name": "pools.pools.example.com", "labels": {"a": "b"}}
    scale = {
        "specReplicasPath": ".spec.replicas",
        "statusReplicasPath": ".status.replicas",
        "labelSelectorPath": ".status.selector",
    }
    columns = [
        {"name": "Size", "jsonPath": ".spec.replicas", "type": "integer"},
        {"name": "Age", "jsonPath": ".metadata.creationTimestamp", "type": "date", "priority": 1},
    ]
    names = {"kind": "Pool", "listKind": "PoolList", "plural": "pools", "singular": "pool"}
    assert manifest["spec"] == {
        "group": "pools.example.com",
        "scope": "Cluster",
        "names": names | {"shortNames": ["pl"], "categories": ["all"]},
        "versions": [
            {
                "name": "v2",
                "served": True,
                "storage": True,
                "subresources": {"status": {}, "scale": scale},
                "additionalPrinterColumns": columns,
            },
            {"name": "v1", "served": True, "storage": False, "deprecated": True, "deprecationWarning": "use v2"},
        ],
    }


def test_server_takes_several_versions_and_a_pod_template(apiserver):
    status, reply = Oracle(apiserver.kubeconfig).try_crd(both_versions())
    assert status == 201, reply


def test_instance_goes_through_the_pipeline():
    class WebPool(Pool):
        def __init__(self, scope, id):
            pod = k8s.PodSpec(containers=[k8s.Container(name="web", image="web:1")])
            spec = PoolSpec(replicas=Lazy(lambda: 3), template=k8s.PodTemplateSpec(spec=pod))
            super().__init__(scope, id, metadata={"name": "web"}, spec=spec)

    pool = WebPool(Testing.chart(), "web")
    pool.add_merge_patch({"spec": {"template": {"spec": {"containers": [{"name": "web", "args": ["-v"]}]}}}})
    assert pool.to_json() == {
        "apiVersion": "pools.example.com/v2",
        "kind": "Pool",
        "metadata": {"name": "web"},
        "spec": {
            "replicas": 3,
            "template": {"spec": {"containers": [{"name": "web", "image": "web:1", "args": ["-v"]}]}},
        },
    }
    pool.add_json_patch(JsonPatch.add("/spec/replica", 1))
    with pytest.warns(K8sCdkWarning, match="did you mean 'replicas'"):
        pool.to_json()


def test_instance_with_a_wrong_type():
    with pytest.raises(K8sCdkError, match=r"spec\.replicas"):
        Pool(Testing.chart(), "web", spec=PoolSpec(replicas="many")).to_json()


@crd.Rule("self.driver != 'none' || !has(self.parameters)")
@attrs.frozen(kw_only=True)
class TierFields:
    driver: str
    """Who stores the data."""
    keep_days: Annotated[int, crd.Bounds(1)] = 30
    parameters: dict[str, str] | None = None
    id: str | None = None


@crd.Rule("self.metadata.name != self.driver")
class Tier(
    crd.CustomResource[None],
    group="tiers.example.com",
    version="v1",
    fields=TierFields,
    columns=[crd.Column("Days", ".keepDays")],
):
    """A class of storage."""


@needs_validate_extra
def test_top_level_fields_are_in_the_definition():
    manifest = crd.Definition(Testing.chart(), "crd", Tier).to_json()
    [version] = manifest["spec"]["versions"]
    assert version["schema"]["openAPIV3Schema"] == {
        "type": "object",
        "description": "A class of storage.",
        "required": ["driver"],
        "properties": {
            "apiVersion": {"type": "string"},
            "kind": {"type": "string"},
            "metadata": {"type": "object"},
            "driver": {"type": "string", "description": "Who stores the data."},
            "keepDays": {"type": "integer", "format": "int64", "minimum": 1, "default": 30},
            "parameters": {"type": "object", "additionalProperties": {"type": "string"}},
            "id": {"type": "string"},
        },
        "x-kubernetes-validations": [
            {"rule": "self.driver != 'none' || !has(self.parameters)"},
            {"rule": "self.metadata.name != self.driver"},
        ],
    }
    assert version["additionalPrinterColumns"] == [{"name": "Days", "jsonPath": ".keepDays", "type": "integer"}]
    assert validate(manifest) == []


def test_top_level_fields_are_written_beside_the_spec():
    both, head = declare(fields=TierFields), {"apiVersion": "example.com/v1", "kind": "Thing"}
    fields = TierFields(driver=Lazy(lambda: "s3"), id="x")
    expected = head | {"spec": {"replicas": 1}, "driver": "s3", "keepDays": 30, "id": "x"}
    assert both.manifest(spec=PoolSpec(), fields=fields) == expected
    made = both(Testing.chart(), "a", metadata={"name": "a"}, spec=PoolSpec(), fields=fields)
    assert made.to_json() == expected | {"metadata": {"name": "a"}}
    root = dig(crd.Definition(Testing.chart(), "crd", both).to_json(), "spec", "versions", 0, "schema")
    assert root["openAPIV3Schema"]["properties"].keys() >= {"spec", "driver"}


@pytest.mark.parametrize(
    ("kind", "arguments", "message"),
    [
        (Tier, {"spec": {}}, "Tier has no field 'spec'; its fields are metadata, fields"),
        (Tier, {"driver": "s3"}, "Tier has no field 'driver'; its fields are metadata, fields"),
        (Tier, {"fields": {"drivr": "s3"}}, "drivr: .*did you mean 'driver'"),
        (Tier, {"fields": TierFields(driver="s3", keep_days="long")}, "keepDays: "),
        (Tier, {"fields": PoolSpec()}, "replicas: "),
        (Pool, {"fields": TierFields(driver="s3")}, "Pool has no field 'fields'"),
    ],
)
def test_wrong_top_level_fields(kind, arguments, message):
    with pytest.raises(K8sCdkError, match=message):
        kind(Testing.chart(), "a", **arguments).to_json()


def test_server_keeps_top_level_fields(apiserver):
    apiserver.install_crds(json.dumps(crd.Definition(Testing.chart(), "crd", Tier).to_json()))
    tier = Tier(Testing.chart(), "a", fields={"driver": "s3", "parameters": {"a": "b"}}).to_json()
    done = apiserver.kubectl("create", "--dry-run=server", "-o", "json", "-f", "-", stdin=json.dumps(tier))
    stored = json.loads(done.stdout)
    assert (stored["driver"], stored["parameters"], stored["keepDays"]) == ("s3", {"a": "b"}, 30)


def declare(name="Thing", base=crd.CustomResource[PoolSpec], **keywords):
    return types.new_class(name, (base,), {"group": "example.com", "version": "v1"} | keywords)


def test_plurals():
    plurals = {"Policy": "policies", "Gateway": "gateways", "Class": "classes", "Patch": "patches"}
    written = {name: crd.Definition(Testing.chart(), "crd", declare(name)).to_json() for name in plurals}
    assert {name: dig(one, "spec", "names", "plural") for name, one in written.items()} == plurals


MISTAKES = {
    "Thing needs a spec, a group and a version": lambda: [declare(base=crd.CustomResource)],
    "the group 'example' needs a dot": lambda: [declare(group="example")],
    "version: '1' must start with a letter": lambda: [declare(version="1")],
    "no keyword 'shortnames'; did you mean 'short_names'": lambda: [declare(shortnames=["a"])],
    "short_names must be a list of str": lambda: [declare(short_names="th")],
    "status must be the class of the status": lambda: [declare(status=True)],
    "no field 'replica'; did you mean 'replicas'": lambda: [declare(columns=[crd.Column("A", ".spec.replica")])],
    "Scale reads .status.replicas, but there is no field 'status'": lambda: [declare(scale=crd.Scale())],
    "fields must be an attrs class": lambda: [declare(fields={"driver": str})],
    "for a kind without a spec, write": lambda: [declare(base=crd.CustomResource, fields=TierFields)],
    "Odd cannot declare 'status'; pass its class as a keyword": lambda: [
        declare(fields=attrs.make_class("Odd", {"status": attrs.field(type=str)}))
    ],
    "Definition got PoolSpec": lambda: [PoolSpec],
    "Definition needs a class": list,
    "Pool and Thing are not versions of one kind": lambda: [Pool, declare()],
    "the version 'v2' twice": lambda: [Pool, Pool],
    "as in storage=OldPool": lambda: [Pool, OldPool],
}


@pytest.mark.parametrize("message", MISTAKES)
def test_mistake(message):
    with pytest.raises(K8sCdkError, match=message):
        crd.Definition(Testing.chart(), "crd", *MISTAKES[message]())


APP = """
from __future__ import annotations
from typing import Annotated
import attrs
from k8scdk import App, Chart, crd

@attrs.define
class Tree:
    name: str
    {field}

class Forest(crd.CustomResource[Tree], group="example.com", version="v1"): ...

app = App()
crd.Definition(Chart(app, "crds"), "forest", Forest)
app.synth()
"""


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("children: list[Tree]", "Tree.children: Tree contains itself"),
        ("age: Annotated[int, crd.Keywords({'$ref': 'a'})]", "$ref"),
        ("age: Annotated[int, crd.Rule('self.years > 1')]", "x-kubernetes-validations[0].rule"),
        ("age: Annotated[int, crd.Bounds(1)] = 0", "age.default"),
    ],
)
@needs_validate_extra
def test_error_names_the_line_of_the_field(project, field, message):
    project.write("app.py", APP.format(field=field))
    done = project.cli("synth", "--validate", status=1)
    assert "app.py:9" in done.stderr + done.stdout
    assert message in done.stderr + done.stdout
