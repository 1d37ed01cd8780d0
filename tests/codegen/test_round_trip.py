"""Whatever a CRD is called and however it is shaped, its classes give back the JSON that went in."""

import ast
import enum

from hypothesis import given, settings
from hypothesis import strategies as st

from k8scdk import NULL, App, Chart, read_manifests
from k8scdk.kube.schema.read.files import read_kinds
from k8scdk_codegen.naming import kind_class_names
from k8scdk_codegen.plan import ModulePlan

AWKWARD = [
    *("from", "from_", "None", "self", "cls", "scope", "id", "str", "int", "wire", "undeclared", "mro", "__init__"),
    *("maxRate", "max_rate", "max-rate", "MaxRate", "clusterIPs", "cluster_i_ps", "additionalValues", "_site"),
    *("$ref", "properties", "404", "*", "", "a.b/c", "ﬁle", "file", "größe", 'q"\\\n', "tls", "tlsConfig", "config"),
]
texts = st.sampled_from(AWKWARD) | st.text(max_size=3)


def typed(name, values):
    return values.map(lambda value: ({"type": name}, value))


@st.composite
def enums(draw):
    values = draw(st.lists(texts, min_size=1, max_size=4, unique=True))
    return {"type": "string", "enum": values}, draw(st.sampled_from(values))


@st.composite
def structs(draw, children):
    fields = draw(st.dictionaries(texts, children, min_size=1, max_size=5))
    value = {name: child for name, (_, child) in fields.items() if draw(st.integers(0, 4)) < 4}
    schema = {"type": "object", "properties": {name: child for name, (child, _) in fields.items()}}
    schema |= {"required": [name for name in value if draw(st.booleans())], "description": draw(texts)}
    if draw(st.booleans()):
        schema["x-kubernetes-preserve-unknown-fields"] = True
        value["not_declared"] = {"keptAs_given": [1]}
    return schema, value


def containers(children):
    lists = children.map(lambda one: ({"type": "array", "items": one[0]}, [one[1], one[1]]))
    maps = st.builds(
        lambda key, one: ({"type": "object", "additionalProperties": one[0]}, {key: one[1]}), texts, children
    )
    return structs(children) | lists | maps


INT_OR_STRING = {"x-kubernetes-int-or-string": True, "anyOf": [{"type": "integer"}, {"type": "string"}]}
leaves = st.one_of(
    typed("string", texts),
    typed("integer", st.integers(-9, 9)),
    typed("boolean", st.booleans()),
    enums(),
    st.sampled_from([(INT_OR_STRING, 80), (INT_OR_STRING, "80"), ({"type": "string", "nullable": True}, None)]),
)


def annotated_class(module, struct, keyword):
    """Return the first class of the module's own that a keyword's annotation names, as an editor would find it."""
    names = (node.id for node in ast.walk(ast.parse(struct.__annotations__[keyword])) if isinstance(node, ast.Name))
    found = (vars(module).get(name) for name in names)
    return next((cls for cls in found if isinstance(cls, type) and cls.__module__ == module.__name__), None)


def arguments(value, schema, struct, call, module, plan):
    result = {}
    for name, item in value.items():
        if keyword := call.keywords.get(name):
            cls = annotated_class(module, struct, keyword)
            result[keyword] = build(item, schema.properties[name], cls, module, plan)
        else:
            result.setdefault(call.open_keyword, {})[name] = item
    return result


def build(value, schema, cls, module, plan):
    if schema is None:
        return value
    if call := plan.struct_call(schema):
        if call.in_bundle:
            return value
        assert getattr(module, call.name) is cls
        return cls(**arguments(value, schema, cls, call, module, plan))
    if isinstance(value, list):
        return [build(item, schema.items, cls, module, plan) for item in value]
    if isinstance(value, dict):
        return {key: build(item, schema.additional, cls, module, plan) for key, item in value.items()}
    if cls and issubclass(cls, enum.Enum):
        return next((member for member in cls if member.value == value), value)
    return NULL if value is None else value


def rebuilt(workshop, kinds, manifest):
    module, plan = workshop.bind(kinds), ModulePlan(kinds)
    key = manifest["apiVersion"], manifest["kind"]
    construct = getattr(module, kind_class_names(kinds)[key])
    given = {name: value for name, value in manifest.items() if name not in ("apiVersion", "kind")}
    fields = arguments(given, kinds.find(*key).schema, construct._props, plan.kind_call(*key), module, plan)
    return construct(Chart(App(), "chart"), "one", **fields).to_json()


@settings(max_examples=60)
@given(
    st.sampled_from(["Thing", "HTTPRule", "Mapping", "Value", "True", "Any"]),
    structs(st.recursive(leaves, containers, max_leaves=6)),
)
def test_round_trip(workshop, kind, case):
    keywords, value = case
    kinds = workshop.kinds(**{key: one for key, one in keywords.items() if key != "type"}, kind=kind)
    manifest = {"apiVersion": "example.com/v1", "kind": kind, "metadata": {"name": "one"}, **value}
    assert rebuilt(workshop, kinds, manifest) == manifest


def test_field_reports_round_trip(workshop, shared):
    folders = sorted(shared.glob("cases/field-reports/crd-*"))
    assert folders
    for folder in folders:
        [manifest] = read_manifests(folder / "instance.yaml")
        assert rebuilt(workshop, workshop.joined(read_kinds(folder / "crd.yaml")), manifest) == manifest
