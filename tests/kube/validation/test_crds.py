import pytest

from k8scdk import validate
from k8scdk.base.data import dig
from k8scdk.kube.validation.crd.structural import check_structural
from kube.validation.oracle import crd, load
from support import needs_validate_extra

INTS = "type: array, items: {type: integer}"
KEYED = "type: array, x-list-type: map, x-list-map-keys: [a]"

# The schema of `spec`, and the keywords to blame.
SCHEMAS = {
    "{x-int-or-string: true, anyOf: [{type: integer}, {type: string}]}": [],
    "{x-int-or-string: true, anyOf: [{type: string}, {type: integer}]}": ["anyOf[0].type", "anyOf[1].type"],
    "{x-int-or-string: true, x-preserve-unknown-fields: true}": ["x-kubernetes-preserve-unknown-fields"],
    "{x-int-or-string: true, default: true}": [],
    "{type: object, not: {additionalProperties: false}}": [],
    "{description: a}": ["type"],
    "{type: int}": ["type"],
    "{type: [string]}": ["type"],
    "{type: array}": ["items"],
    "{type: array, items: [{type: string}]}": ["items"],
    "{type: array, items: {type: string, const: a}}": [],
    "{type: array, items: {type: string, maxLength: a}}": ["items.maxLength"],
    "{type: string, const: a}": ["const"],
    "{$ref: '#/a'}": ["$ref"],
    f"{{{INTS}, uniqueItems: true}}": ["uniqueItems"],
    "{type: string, allOf: [{default: a, nullable: false}]}": ["allOf[0].default"],
    "{type: object, properties: {a: {type: string}}, additionalProperties: false}": ["additionalProperties"],
    "{type: object, x-embedded-resource: true}": ["properties"],
    "{type: object, x-embedded-resource: true, properties: {kind: {type: integer}}}": ["properties.kind.type"],
    "{type: array, x-list-type: set, items: {type: object}}": ["items.x-kubernetes-map-type"],
    f"{{{KEYED}, items: {{type: object}}}}": ["x-kubernetes-list-map-keys[0]"],
    f"{{{KEYED}, items: {{type: object, properties: {{a: {{type: string}}}}}}}}": ["items.properties.a"],
    f"{{{KEYED}, items: {{type: string}}}}": ["items.type"],
    f"{{{KEYED}, items: {{type: object, properties: {{a: {{type: object}}}}}}}}": ["items.properties.a.type"],
    "{type: array, x-list-type: map, items: {type: object}}": ["x-kubernetes-list-map-keys"],
    "{type: string, pattern: '(?=a)'}": ["pattern"],
    "{type: integer, minimum: 1, default: 0}": ["default"],
    "{type: object, default: {a: 1}}": ["default.a"],
    "{type: object, required: [a], properties: {a: {type: string, default: a}}, default: {}}": ["default.a"],
    "{type: integer, default: 0, x-validations: [{rule: self > 0}]}": ["default"],
    "{type: integer, x-validations: [{rule: 'true', fieldPath: .a}]}": ["x-kubernetes-validations[0].fieldPath"],
    '{type: integer, x-validations: [{rule: "true &&\\n true"}]}': ["x-kubernetes-validations[0].message"],
    "{type: integer, x-validations: [{rule: 'true', optionalOldSelf: true}]}": [
        "x-kubernetes-validations[0].optionalOldSelf"
    ],
    "{type: array, items: {type: integer, x-validations: [{rule: self == oldSelf}]}}": [
        "items.x-kubernetes-validations[0].rule"
    ],
    # The estimate crosses the limit between these two.
    f"{{{INTS}, maxItems: 1290, x-validations: [{{rule: 'self.all(a, self.all(b, a >= b))'}}]}}": [],
    f"{{{INTS}, maxItems: 1291, x-validations: [{{rule: 'self.all(a, self.all(b, a >= b))'}}]}}": [
        "x-kubernetes-validations[0].rule"
    ],
}

ROOT = ("spec", "versions", 0, "schema", "openAPIV3Schema")
VERSION = ROOT[:3]
WEBHOOK = "{strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: %s}}"
# A field of a valid CRD, its new value, and the field to blame below it.
EDITS = [
    (("metadata", "name"), "widget.example.com", ""),
    (("spec", "scope"), "namespaced", ""),
    (("spec", "preserveUnknownFields"), "true", ""),
    (("spec", "names", "listKind"), "Widget", ""),
    (("spec", "names", "shortNames"), "[w, W]", "[1]"),
    (("spec", "versions"), "[]", ""),
    (("spec", "conversion"), "{strategy: None, webhook: {conversionReviewVersions: [v1]}}", ".webhook"),
    (("spec", "conversion"), WEBHOOK % "{url: 'http://localhost'}", ".webhook.clientConfig.url"),
    (("spec", "conversion"), WEBHOOK % "{}", ".webhook.clientConfig"),
    (
        ("spec", "conversion"),
        WEBHOOK % "{service: {name: a, namespace: a, port: 0}}",
        ".webhook.clientConfig.service.port",
    ),
    ((*VERSION, "name"), "v1.0", ""),
    ((*VERSION, "schema"), "null", ".openAPIV3Schema"),
    ((*VERSION, "deprecationWarning"), "old", ""),
    (
        (*VERSION, "subresources"),
        "{scale: {specReplicasPath: .a, statusReplicasPath: .status.a}}",
        ".scale.specReplicasPath",
    ),
    ((*VERSION, "additionalPrinterColumns"), "[{name: A, type: int, jsonPath: .a}]", "[0].type"),
    ((*VERSION, "selectableFields"), "[{jsonPath: .spec}, {jsonPath: .other}]", "[1].jsonPath"),
    ((*ROOT, "nullable"), "true", ""),
    ((*ROOT, "oneOf"), "[{required: [spec]}]", ""),
    ((*ROOT, "properties", "metadata"), "{type: object, description: a}", ".description"),
]


def blamed(definition, start):
    return [issue.path.removeprefix(start) for issue in validate(definition) if issue.severity == "error"]


def edited(path, text):
    definition = crd({"type": "string"}, subresources={"status": {}})
    dig(definition, *path[:-1])[path[-1]] = load(text)
    return definition


@pytest.mark.parametrize("schema", SCHEMAS)
@needs_validate_extra
def test_schemas(schema):
    assert blamed(crd(load(schema)), "spec.versions[0].schema.openAPIV3Schema.properties.spec.") == SCHEMAS[schema]


@pytest.mark.parametrize(("path", "text", "below"), EDITS)
def test_other_fields(path, text, below):
    assert blamed(edited(path, text), ".".join(map(str, path)).replace(".0", "[0]")) == [below]


def test_a_group_of_kubernetes_needs_its_approval():
    definition = edited(("spec", "group"), "toys.k8s.io")
    definition["metadata"]["name"] = "widgets.toys.k8s.io"
    assert blamed(definition, "metadata.annotations") == ['["api-approved.kubernetes.io"]']
    definition["metadata"]["annotations"] = {"api-approved.kubernetes.io": "unapproved, a test"}
    assert blamed(definition, "") == []


def test_the_server_agrees_with_these_tables(oracle):
    assert {one: oracle.try_crd(crd(load(one)))[0] != 201 for one in SCHEMAS} == {
        one: bool(SCHEMAS[one]) for one in SCHEMAS
    }
    assert [oracle.try_crd(edited(path, text))[0] for path, text, _ in EDITS] == [422] * len(EDITS)


PRUNED = {
    "{type: object}": ["every field in spec would be pruned"],
    "{type: object, x-preserve-unknown-fields: true}": [],
    "{type: array, items: {type: object, required: [b], properties: {a: {type: string}}}}": [
        "spec[*].b is required but not declared, so it would be pruned"
    ],
    "{type: object, properties: {a: {type: string}}, anyOf: [{properties: {a: {}, b: {}}}]}": [
        "spec.b is declared only inside allOf, anyOf, oneOf or not, so it would be pruned"
    ],
    "{type: object, additionalProperties: true}": ["the fields of any object in spec would be pruned"],
}


@pytest.mark.parametrize("schema", PRUNED)
def test_fields_that_would_be_pruned_are_named(schema):
    found = validate(crd(load(schema)))
    assert [(issue.severity, issue.code, issue.message) for issue in found] == [
        ("warning", "pruned", one) for one in PRUNED[schema]
    ]
    assert check_structural(crd(load(schema))) == found
