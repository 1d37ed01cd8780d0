import json

import pytest

from k8scdk import App, Chart, Lazy
from k8scdk_codegen.generate import render_helm_module
from support import need_tool


def bind(workshop, schema, chart="demo", **options):
    text = render_helm_module(name="demo", chart=chart, repo=None, version=None, values_schema=schema, **options)
    return workshop.load(workshop.write(text))


DEFINITIONS = {
    "image": {"type": "object", "properties": {"tag": {"type": "string"}}},
    "alias": {"$ref": "#/$defs/image"},
    "loop": {"$ref": "#/$defs/loop"},
    "mixed": {"allOf": [{"$ref": "#/$defs/mixed"}]},
}
TYPES = [
    ({"type": ["string", "null"]}, "Value[Text] | None"),
    ({"type": ["array", "boolean"], "items": {"type": "integer"}}, "Value[Sequence[int] | bool] | None"),
    ({"const": "only"}, "Value[DemoIt | Literal['only']] | None"),
    ({"anyOf": [{"$ref": "#/$defs/image"}, {"type": "null"}]}, "Value[Image | Fields] | None"),
    ({"$ref": "#/$defs/alias"}, "Value[Image | Fields] | None"),
    ({"$ref": "#/$defs/image/properties/tag"}, "Value[Text] | None"),
    ({"$ref": "#/$defs/loop"}, "Any"),
    ({"$ref": "#/$defs/mixed"}, "Any"),
    ({"$ref": "#/$defs/absent"}, "Any"),
    ({"$ref": "other.json#/$defs/image"}, "Any"),
    ({"type": 5, "properties": [], "enum": "x", "anyOf": {}}, "Any"),
    (True, "Any"),
]


@pytest.mark.parametrize(("schema", "annotation"), TYPES, ids=str)
def test_annotations(workshop, schema, annotation):
    module = bind(workshop, {"properties": {"it": schema}, "required": ["it"], "$defs": DEFINITIONS})
    assert module.DemoValues.__annotations__["it"] == annotation


@pytest.fixture
def chart(project):
    need_tool("helm")
    project.write("demo/Chart.yaml", "{apiVersion: v2, name: demo, version: 1.0.0}")
    project.write(
        "demo/templates/values.yaml",
        """
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: {{ .Release.Name }}}
        data: {values: {{ toJson .Values | quote }}}
        """,
    )
    return str(project.path / "demo")


def given_values(release):
    [config_map] = release.api_objects
    return json.loads(config_map.to_json()["data"]["values"])


def test_typed_values_reach_helm(workshop, chart):
    schema = {"properties": {"image": {"type": "object", "properties": {"pullPolicy": {"enum": ["Always"]}}}}}
    module = bind(workshop, schema, chart, dependencies=["sub-chart"])
    image = module.DemoImage(pull_policy=module.DemoImagePullPolicy.ALWAYS, additional_values={"my_key": 1})
    values = module.DemoValues(image=image, global_={"zone": Lazy(lambda: "a")}, sub_chart={"on": True})
    release = module.Demo(Chart(App(), "shop"), "cache", values=values)
    expected = {"image": {"pullPolicy": "Always", "my_key": 1}, "global": {"zone": "a"}, "sub-chart": {"on": True}}
    assert given_values(release) == expected
    assert release.helm.node.path == "shop/cache/Helm"


def test_a_chart_without_a_schema_takes_a_dict(workshop, chart):
    release = bind(workshop, None, chart).Demo(Chart(App(), "shop"), "cache", values={"a_b": 1}, release_name="r")
    assert (given_values(release), release.release_name) == ({"a_b": 1}, "r")
