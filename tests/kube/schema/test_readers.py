import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from yaml import safe_load

from k8scdk import K8sCdkError, Schemas, as_stored
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.read.crd import read_crd
from k8scdk.kube.schema.read.openapi import GVK, read_openapi

OPEN = "x-kubernetes-preserve-unknown-fields"
CRD = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          size: {type: integer}
"""
SIZE = "spec.versions[0].schema.openAPIV3Schema.properties.size"


def kind(name="Widget", group="example.com", version="v1", **keywords):
    return {GVK: [{"group": group, "version": version, "kind": name}], **keywords}


def read(definitions, **rest):
    return read_openapi({"definitions": definitions, **rest}, stored.bundled().definitions)


MALFORMED = {
    "no group": ("  group: example.com", "  grup: a.b", 4, "spec.group: is missing; is 'grup' meant for it?"),
    "a path as group": ("group: example.com", "group: ../../x", 5, "spec.group: the group '../../x' "),
    "code as kind": ("kind: Widget", "kind: 'A(x)'", 6, "spec.names.kind: the kind 'A(x)' must be at most 63 letters"),
    "a kind with a line break": ("kind: Widget", 'kind: "A\\n"', 6, "spec.names.kind: the kind 'A\\n' must be"),
    "a path as version": ("name: v1", "name: v1/..", 9, "spec.versions[0].name: the version 'v1/..' "),
    "a number as version": ("name: v1", "name: 1", 9, "spec.versions[0].name: must be a string, not integer; put it"),
    "a version twice": ("  - name: v1", "  - name: v1\n  - name: v1", 10, "spec.versions[1].name: the version 'v1' is"),
    "scope": ("Namespaced", "namespaced", 7, "spec.scope: 'namespaced' is not a scope; did you mean 'Namespaced'?"),
    "served": ("served: true", "served: 'yes'", 10, "spec.versions[0].served: must be true or false, not string"),
    "root": ("type: object", "type: string", 14, "spec.versions[0].schema.openAPIV3Schema.type: must be 'object'"),
    "type": ("integer}", "integr}", 16, f"{SIZE}.type: 'integr' is not a type; did you mean 'integer'?"),
    "schema": ("{type: integer}", "integer", 16, f"{SIZE}: must be a map, not string"),
    "required": ("type: integer", "required: true", 16, f"{SIZE}.required: must be a list, not boolean"),
    "bound": ("type: integer", "maximum: '3'", 16, f"{SIZE}.maximum: must be a number, not string"),
    "file": ("type: integer", "$ref: other.json#/a", 16, f"{SIZE}.$ref: a $ref cannot lead to another file or a URL"),
    "nowhere": ("type: integer", "$ref: '#/definitions/Q'", 16, f"{SIZE}.$ref: 'Q' is not defined here and is no"),
}


@pytest.mark.parametrize("case", MALFORMED)
def test_a_malformed_crd_is_named_with_its_line(project, case):
    old, new, line, message = MALFORMED[case]
    file = project.write("crd.yaml", CRD.replace(old, new))
    with pytest.raises(K8sCdkError) as raised:
        Schemas.load(file)
    assert str(raised.value).startswith(f"{file}:{line}: CustomResourceDefinition widgets.example.com\n  {message}")


def test_an_old_crd_shares_one_schema_and_keeps_unknown_fields():
    crd = safe_load("""
        apiVersion: apiextensions.k8s.io/v1beta1
        spec:
          group: example.com
          names: {kind: Widget}
          scope: Cluster
          version: v2
          versions: [{name: v2, storage: true}, {name: v1, served: false}]
          subresources: {status: {}}
          validation: {openAPIV3Schema: {properties: {spec: {properties: {size: {type: integer}}}}}}
    """)
    kinds = read_crd(crd)
    facts = [(one.version, one.served, one.storage, one.namespaced, one.subresources) for one in kinds.facts.values()]
    assert facts == [("v2", True, True, False, {"status": {}}), ("v1", False, False, False, {"status": {}})]
    widget = {"apiVersion": "example.com/v2", "kind": "Widget", "spec": {"size": 1, "other": {"a": 2}}}
    assert as_stored(widget, Schemas([kinds])) == widget
    del crd["spec"]["versions"], crd["spec"]["validation"]
    assert read_crd(crd).definitions.raw == {"com.example.v2.Widget": {"type": "object", OPEN: True}}


def test_a_crd_may_refer_to_its_own_parts():
    crd = safe_load(CRD.replace("{type: integer}", "{$ref: '#/definitions/Tree'}"))
    tree = {"type": "object", "properties": {"left": {"$ref": "#/definitions/Tree"}, "root": {"$ref": "#"}}}
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["definitions"] = {"Tree": tree}
    size = read_crd(crd).find("example.com/v1", "Widget").schema.properties["size"]
    assert list(size.properties["left"].properties["root"].properties) == ["size"]


NORMAL_FORMS = {
    "a wrapped reference": (
        "{allOf: [{$ref: '#/components/schemas/B'}], description: b}",
        "{$ref: '#/definitions/B', description: b}",
    ),
    "an escaped name": ("{$ref: '#/definitions/a~1b'}", "{$ref: '#/definitions/a/b'}"),
    "an unescaped name": ("{$ref: '#/definitions/a/b'}", "{$ref: '#/definitions/a/b'}"),
    "int or string": ("{type: string, format: int-or-string}", "{x-kubernetes-int-or-string: true}"),
    "a list of types": ("{type: [string, 'null']}", "{type: string, nullable: true}"),
    "a constant": ("{const: 3}", "{enum: [3]}"),
    "a numeric exclusive bound": (
        "{type: number, exclusiveMinimum: 3}",
        "{type: number, minimum: 3, exclusiveMinimum: true}",
    ),
    "null and foreign keywords": ("{type: string, enum: null, customTypePath: os.system}", "{type: string}"),
    "a bare object": ("{type: object}", f"{{type: object, {OPEN}: true}}"),
    "an implied type": ("{items: {type: string}}", "{type: array, items: {type: string}}"),
    "a tuple": ("{type: array, items: [{type: string}]}", f"{{type: array, items: {{{OPEN}: true}}}}"),
    "a branch gains nothing": ("{type: string, anyOf: [{pattern: a}]}", "{type: string, anyOf: [{pattern: a}]}"),
    "a default of zero": ("{type: integer, default: 0}", "{type: integer, default: 0}"),
}


@pytest.mark.parametrize("case", NORMAL_FORMS)
def test_openapi_is_normalised(case):
    written, expected = map(safe_load, NORMAL_FORMS[case])
    assert read({"A": written, "B": {}, "a/b": {}}).definitions.raw["A"] == expected


def test_only_go_types_lose_their_zero_defaults():
    fields = {"port": {"type": "integer", "default": 0}, "protocol": {"type": "string", "default": "TCP"}}
    names = ["io.k8s.api.core.v1.Port", "io.crossplane.pkg.v1.Port"]
    document = {"components": {"schemas": {name: {"properties": fields} for name in names}}}
    definitions = read_openapi(document, None).definitions
    defaults = [[one.default for one in definitions[name].properties.values()] for name in names]
    assert defaults == [[None, "TCP"], [0, "TCP"]]


def test_kinds_are_found_by_their_group_version_and_kind():
    template = {"$ref": "#/definitions/io.k8s.api.core.v1.PodTemplateSpec"}
    post = {"post": {GVK: {"group": "gateway.networking.k8s.io", "version": "v1", "kind": "GatewayClass"}}}
    kinds = read(
        {
            "old": kind(version="v1alpha1"),
            "new": kind(properties={"template": template}),
            "list": kind("WidgetList", properties={"items": {"type": "array"}}),
            "io.k8s.networking.gateway.v1.GatewayClass": kind("GatewayClass", "gateway.networking.k8s.io"),
            "node": kind("Node", ""),
            "job": kind("Job", "batch"),
        },
        paths={"/apis/gateway.networking.k8s.io/v1/gatewayclasses": post},
    )
    assert [(*key, one.builtin, one.namespaced) for key, one in kinds.facts.items()] == [
        ("v1", "Node", True, False),
        ("batch/v1", "Job", True, True),
        ("example.com/v1", "Widget", False, None),
        ("gateway.networking.k8s.io/v1", "GatewayClass", False, False),
        ("example.com/v1alpha1", "Widget", False, None),
    ]
    assert "containers" in kinds.find("example.com/v1", "Widget").schema.step("template").step("spec").properties


def test_scopes_without_paths_are_those_that_a_server_shows(shared):
    document = json.loads((shared / "openapi/kubernetes-1.34.json").read_bytes())
    routed, bare = read_openapi(document, None), read(document["definitions"])
    assert [one.namespaced for one in bare.facts.values()] == [one.namespaced for one in routed.facts.values()]


def ref(name):
    return {"$ref": f"#/definitions/{name}"}


ENDLESS = {
    "an alias of itself": ({"A": ref("B"), "B": ref("A")}, "defined by itself (A -> B -> A)"),
    "a part of itself": ({"A": {"anyOf": [{"type": "string"}, ref("A")]}}, "defined by itself (A -> A)"),
    "a long chain": ({f"D{n}": ref(f"D{n + 1}") for n in range(5000)} | {"D5000": {}}, "which is the limit"),
    "a long chain, last first": ({"D0": {}} | {f"D{n + 1}": ref(f"D{n}") for n in range(5000)}, "which is the limit"),
    "a bomb": ({f"D{n}": {"allOf": [ref(f"D{n + 1}")] * 9} for n in range(12)} | {"D12": {}}, "which is the limit"),
}


@pytest.mark.parametrize("case", ENDLESS)
def test_references_that_never_end_are_refused(case):
    definitions, message = ENDLESS[case]
    with pytest.raises(K8sCdkError) as raised:
        read(definitions)
    assert message in str(raised.value)


def test_a_schema_beside_a_built_in_reference_sees_the_documents_definitions():
    field = ref("io.k8s.api.core.v1.Toleration") | {"allOf": [ref("Strict")]}
    kinds = read({"Widget": kind(properties={"spec": field}), "Strict": {"required": ["key"]}})
    spec = kinds.find("example.com/v1", "Widget").schema.properties["spec"]
    assert (spec.properties["key"].type, spec.all_of[0].required) == ("string", ("key",))


def test_loading_files_folders_and_lists(project):
    item = {key: value for key, value in safe_load(CRD).items() if key not in ("apiVersion", "kind")}
    listed = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinitionList", "items": [item]}
    project.write("all/deep/list.json", json.dumps(listed))
    project.write("all/other.yaml", "kind: ConfigMap\napiVersion: v1\n---\n- a list\n")
    project.write(f"all/pkg/{stored.FILE_NAME}", stored.dumps(read({"A": kind("Gadget")})))
    later = project.write("later.txt", CRD.replace("Namespaced", "Cluster"))

    def scopes(*paths):
        return {one.kind: one.namespaced for one in Schemas.load(*paths) if not one.builtin}

    assert scopes(project.path / "all") == {"Widget": True, "Gadget": None}
    assert scopes(project.path / "all", later) == {"Widget": False, "Gadget": None}
    for path, message in [
        (project.path / "all/other.yaml", "no kind is defined here; it holds objects such as 'ConfigMap'"),
        (project.write("bare.json", '{"definitions": {"A": {}}}'), f"mark the definition of each kind with {GVK}"),
        (project.path / "later.text", "no such file; did you mean 'later.txt'"),
        ([later], "expected a path, not list"),
    ]:
        with pytest.raises(K8sCdkError, match=message):
            Schemas.load(path)


def paths_in(value, path=()):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key)
        yield from paths_in(item, (*path, key))


RICH = safe_load("""
    type: object
    required: [a]
    x-kubernetes-validations: [{rule: 'true', message: m}]
    properties:
      a: {type: array, items: {$ref: '#/definitions/B'}, x-kubernetes-list-map-keys: [k], maxItems: 3}
      b: {additionalProperties: {enum: [x]}, oneOf: [{not: {pattern: p}}], default: {}}
    definitions: {B: {type: string, format: date}}
""")
RICH_CRD = safe_load(CRD)
RICH_CRD["spec"]["versions"][0] |= {"schema": {"openAPIV3Schema": RICH}, "subresources": {"scale": {"a": "b"}}}
RICH_API = {"definitions": {"A": kind(**RICH), "B": {}}, "paths": {"/a": {"post": {GVK: kind()[GVK][0]}}}}
PLACES = [(document, path) for document in (RICH_CRD, RICH_API) for path in paths_in(document)]


@settings(max_examples=600)
@given(st.sampled_from(PLACES), st.sampled_from([None, True, 1, 1.5, "", "#", "x", [], [1], [[]], [{}], {}, {"a": 1}]))
def test_any_value_in_any_place_is_read_or_refused(place, junk):
    document = parent = copy.deepcopy(place[0])
    for step in place[1][:-1]:
        parent = parent[step]
    parent[place[1][-1]] = junk
    try:
        kinds = read_crd(document) if place[0] is RICH_CRD else read_openapi(document, stored.bundled().definitions)
    except K8sCdkError as error:
        assert error.steps
    else:
        assert all("metadata" in kinds.find(*key).schema.properties for key in kinds.facts)
