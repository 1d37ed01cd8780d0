import ast
import inspect

import pytest
import yaml

from k8scdk import NULL, App, Chart, IntOrString, k8s
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import KindFacts, KindSet
from k8scdk.kube.schema.read.openapi import read_openapi
from k8scdk_codegen.generate import render_module
from k8scdk_codegen.plan import ClassCall, ModulePlan
from support import DATA

META = {"$ref": "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}


def with_definitions(fields, **definitions):
    """Return the kind Thing as an OpenAPI document gives it. `ref(name)` points to the other definitions."""
    named = {f"com.example.v1.{name}": one for name, one in definitions.items()}
    named["com.example.v1.Thing"] = {"type": "object", "properties": fields}
    facts = KindFacts(api_version="example.com/v1", kind="Thing", definition="com.example.v1.Thing")
    return KindSet([facts], named, stored.bundled().definitions)


def ref(name):
    return {"$ref": f"#/definitions/com.example.v1.{name}"}


def test_a_whole_module(workshop):
    fields = """
        spec:
          type: object
          description: What to make.
          required: [size, count]
          properties:
            size: {type: string, enum: [Small, Large], description: How big.}
            count: {type: integer, default: 1}
            hostIPs: {type: array, items: {type: string}}
            port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
        status: {type: object, properties: {ready: {type: boolean}}}
    """
    text = render_module(workshop.kinds(fields, kind="Widget", required=["spec"]))
    assert text == (DATA / "codegen" / "widget.py.txt").read_text("utf-8")


TYPES = {
    "{type: string, format: byte}": "Binary",
    "{type: string, format: date-time}": "Timestamp",
    "{type: number}": "float",
    "{type: boolean, nullable: true}": "bool",
    "{type: integer, allOf: [{minimum: 1}]}": "int",
    "{x-kubernetes-int-or-string: true}": "IntOrText",
    "{type: object}": "AnyObject",
    "{type: array, items: {x-kubernetes-preserve-unknown-fields: true}}": "Sequence[Any]",
    "{type: object, additionalProperties: {type: array, items: {type: integer}}}": "Mapping[str, Sequence[int]]",
    "{type: boolean, enum: [true]}": "Literal[True]",
    "{type: integer, enum: [1]}": "ThingSpecIt | Literal[1]",
    "{type: string, nullable: true, enum: [a, '', null]}": "ThingSpecIt | Literal['a', '']",
    "{type: number, enum: [0.5, 1]}": "ThingSpecIt | Literal[1] | float",
    "{type: object, enum: [{a: 1}]}": "AnyObject",
    "{type: object, properties: {}}": "ThingSpecIt | Fields",
    "{type: object, properties: {a: {type: string}}, oneOf: [{required: [a]}]}": "ThingSpecIt | Fields",
    "{allOf: [{properties: {a: {type: string}}}, {properties: {b: {type: string}}}]}": "ThingSpecIt | Fields",
    "{oneOf: [{type: string}, {type: array, items: {type: string}}]}": "Text | Sequence[Text]",
    "{anyOf: [{type: integer}, {type: boolean}]}": "int | bool | IntOrString",
    "{anyOf: [{type: string}, {properties: {a: {type: string}}}]}": "Text | ThingSpecIt | Fields",
}


@pytest.mark.parametrize("schema", TYPES)
def test_annotations(workshop, schema):
    kinds = with_definitions({"spec": {"properties": {"it": yaml.safe_load(schema)}, "required": ["it"]}})
    assert workshop.bind(kinds).ThingSpec.__annotations__ == {"it": f"Value[{TYPES[schema]}]"}


def test_equal_shapes_are_one_class_and_equal_names_are_two(workshop):
    module = workshop.crd("""
        primary: &server {type: object, properties: {host: {type: string}}}
        replicas: {type: array, items: *server}
        tlsConfig: {type: object, properties: {secret: {type: string}}}
        tls: {type: object, properties: {config: {type: object, properties: {depth: {type: integer}}}}}
    """)
    assert module.ThingReplicas is module.ThingPrimary
    shown = [str(inspect.signature(cls)) for cls in (module.ThingTlsConfig, module.ThingTlsConfig2)]
    assert shown == ["(*, secret=None)", "(*, depth=None)"]


def test_each_version_has_a_suffixed_name_and_the_first_has_the_plain_one(workshop):
    module = workshop.crd("spec: {type: object, properties: {a: {type: string}}}", versions=["v2beta1", "v1"])
    assert module.Thing is module.ThingV2Beta1
    assert [module.Thing.GVK.api_version, module.ThingV1.GVK.api_version] == ["example.com/v2beta1", "example.com/v1"]
    assert module.ThingV2Beta1Spec is module.ThingV1Spec is module.ThingSpec


def test_the_order_of_kinds_makes_no_difference(workshop):
    spec = "spec: {type: object, properties: {a: {type: string}}}"
    sources = [workshop.kinds(spec, kind=kind) for kind in ("Pool", "PoolSpec", "Pond")]
    assert render_module(workshop.joined(sources)) == render_module(workshop.joined(sources[::-1]))
    module = workshop.bind(workshop.joined(sources))
    assert (module.PoolSpec.GVK.kind, module.PoolSpec2) == ("PoolSpec", module.PondSpec)


def test_enum_members_wrappers_and_nulls_are_written_as_plain_values(workshop):
    module = workshop.crd("""
        modes: {type: array, items: {type: string, enum: [read-only, "", Fast]}}
        port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
        until: {type: string, nullable: true}
    """)
    assert module.ThingPort is IntOrString
    modes = [module.ThingModes.READ_HYPHEN_ONLY, "", "Fast"]
    manifest = module.Thing.manifest(modes=modes, port=module.ThingPort.from_string("80"), until=NULL)
    assert manifest == thing(modes=["read-only", "", "Fast"], port="80", until=None)


def thing(**fields):
    return {"apiVersion": "example.com/v1", "kind": "Thing", **fields}


def test_open_objects_and_embedded_resources(workshop):
    module = workshop.crd("""
        settings:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties: {logLevel: {type: string}, additionalValues: {type: integer}}
        template: {type: object, x-kubernetes-embedded-resource: true, properties: {data: {type: string}}}
    """)
    manifest = module.Thing.manifest(
        settings=module.ThingSettings(log_level="info", additional_values=1, additional_values_2={"my_key": {}}),
        template=module.ThingTemplate(api_version="v1", kind="Box", metadata=k8s.ObjectMeta(name="a"), data="d"),
    )
    assert manifest == thing(
        settings={"logLevel": "info", "additionalValues": 1, "my_key": {}},
        template={"apiVersion": "v1", "kind": "Box", "metadata": {"name": "a"}, "data": "d"},
    )


def test_a_kind_without_a_schema_takes_a_spec_and_anything_else(workshop):
    module = workshop.crd({}, **{"x-kubernetes-preserve-unknown-fields": True})
    manifest = module.Thing.manifest(spec={"a_b": 1}, additional_values={"data": 2})
    assert manifest == thing(spec={"a_b": 1}, data=2)


def test_top_level_fields_may_be_named_like_a_constructs_own(workshop):
    fields = {name: name.upper() for name in ("scope", "id", "self", "cls", "name", "node", "chart", "manifest")}
    module = workshop.crd({name: {"type": "string"} for name in fields})
    made = module.Thing(Chart(App(), "shop"), "one", metadata={"name": "n"}, **fields)
    assert (made.node.path, made.name) == ("shop/one", "n")
    assert made.to_json() == thing(metadata={"name": "n"}, **fields)
    assert module.Thing.manifest(**fields) == thing(**fields)


@pytest.mark.parametrize("kind", ["Sequence", "Struct", "Resource", "Enum", "ObjectMeta", "IntOrString", "None"])
def test_kinds_and_fields_may_be_named_like_imports(workshop, kind):
    fields = """
        undeclared: {type: array, items: {type: string, enum: [a]}}
        wire: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
        zone: {type: string}
    """
    kinds = workshop.kinds(fields, kind=kind, **{"x-kubernetes-preserve-unknown-fields": True})
    module = workshop.bind(workshop.joined([kinds, workshop.kinds(fields, kind="Zebra")]))
    wrapped = module.ZebraWire.from_number(1)
    manifest = getattr(module, f"{kind}V1").manifest(undeclared=[module.ZebraUndeclared.A], wire=wrapped, zone="z")
    assert manifest == thing(kind=kind, undeclared=["a"], wire=1, zone="z")


TEXTS = [
    'Opens with """ and holds \'\'\' and """" too.',
    r"C:\Users\new \N{nothing} \u12",
    "Ends with a backslash \\",
    'Ends with three quotes """',
    "{{ 7 * 7 }} {% raw %} \0 \r \x0c \u2028 \u202e naïve 🙂",
    'Lines\n"""\nclass Evil: pass\n"""\n\n    indented',
]


@pytest.mark.parametrize("text", TEXTS, ids=ascii)
def test_schema_text_stays_text(workshop, text):
    field = {"type": "string", "enum": [text], "description": text, "customTypePath": "os.system"}
    kinds = with_definitions({"spec": {"description": text, "properties": {text: field}}})
    module = workshop.bind(kinds)
    [keyword] = inspect.signature(module.ThingSpec).parameters
    assert module.Thing.manifest(spec=module.ThingSpec(**{keyword: text})) == thing(spec={text: text})
    tree = ast.parse(render_module(kinds))
    [spec] = [node for node in tree.body if getattr(node, "name", "") == "ThingSpec"]
    assert inspect.getdoc(module.ThingSpec) == inspect.cleandoc(spec.body[2].value.value) == text
    assert {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}.isdisjoint({"Evil", "system"})


def test_a_lone_surrogate_in_a_description_is_shown_as_an_escape(workshop):
    kinds = with_definitions({"spec": {"description": "\ud800", "properties": {}}})
    assert workshop.bind(kinds).ThingSpec.__doc__ == r"\ud800"


def test_recursive_and_builtin_references(workshop):
    gvk = [{"group": "example.com", "version": "v1", "kind": "Thing"}]
    fields = {
        "metadata": META,
        "root": ref("Tree"),
        "pod": {"$ref": "#/definitions/io.k8s.api.core.v1.PodSpec"},
        "condition": {"$ref": "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.Condition"},
    }
    definitions = {
        "com.example.v1.Thing": {"properties": fields, "x-kubernetes-group-version-kind": gvk},
        "com.example.v1.Tree": {"properties": {"subTrees": {"type": "array", "items": ref("Tree")}, "v": ref("Deep")}},
        "com.example.v1.Deep": {"type": "array", "items": ref("Deep")},
    }
    module = workshop.bind(read_openapi({"definitions": definitions}, stored.bundled().definitions))
    manifest = module.Thing.manifest(
        root=module.Tree(sub_trees=[module.Tree(v=[[]])]),
        pod=k8s.PodSpec(containers=[]),
    )
    assert manifest == thing(root={"subTrees": [{"v": [[]]}]}, pod={"containers": []})
    assert module.ThingProps.__annotations__["pod"] == "Value[PodSpec | Fields] | None"
    assert module.PodSpec is k8s.PodSpec
    assert module.Condition(observed_generation=1).observed_generation == 1


def test_long_chains_and_ever_wider_unions_end(workshop):
    chain = {f"Link{n}": {"properties": {"next": ref(f"Link{n + 1}")}} for n in range(400)}
    wide = {"anyOf": [{"type": "array", "items": ref("Wide")}, {"additionalProperties": ref("Wide")}] * 20}
    kinds = with_definitions({"a": ref("Link0"), "b": ref("Wide")}, **chain, Link400={"type": "string"}, Wide=wide)
    assert workshop.bind(kinds).Link399.__annotations__ == {"next": "Value[Text] | None"}


def test_lists_of_objects_may_lead_back_to_themselves_or_on_and_on(workshop):
    def rows(name):
        return {"type": "array", "items": {"properties": {"more": ref(name)}}}

    chain = {f"Rows{n}": rows(f"Rows{n + 1}") for n in range(400)}
    kinds = with_definitions({"a": ref("Loop"), "b": ref("Rows0")}, **chain, Rows400={}, Loop=rows("Loop"))
    module = workshop.bind(kinds)
    assert module.Thing.manifest(a=[module.Loop(more=[module.Loop()])]) == thing(a=[{"more": [{}]}])
    assert module.Rows0.__annotations__ == {"more": "Value[Sequence[Rows1 | Fields]] | None"}


def test_a_plan_tells_how_to_call_its_classes(workshop):
    kinds = workshop.kinds("""
        a: &open {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {hostIPs: {type: string}}}
        longer: {type: array, items: *open}
    """)
    plan, fields = ModulePlan(kinds), kinds.find("example.com/v1", "Thing").schema.properties
    keywords = {name: name for name in ("a", "longer", "metadata")}
    assert plan.kind_call("example.com/v1", "Thing") == ClassCall("Thing", keywords, None)
    assert plan.struct_call(fields["longer"].items) == ClassCall(
        "ThingLonger", {"hostIPs": "host_ips"}, "additional_values"
    )
    assert plan.struct_call(fields["longer"]) is None
    metadata = plan.struct_call(fields["metadata"])
    assert (metadata.name, metadata.in_bundle) == ("ObjectMeta", True)
