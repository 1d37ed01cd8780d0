import copy
import sys

import pytest

from k8scdk import K8sCdkError, Schemas, as_stored, validate
from k8scdk.kube.checks.runner import validate_all
from k8scdk.kube.validation.cel import syntax
from k8scdk.kube.validation.formats import ENFORCED_FORMATS
from k8scdk.kube.validation.patterns import compile_pattern
from kube.validation.oracle import crd, errors, load, resource, schemas_of
from support import needs_validate_extra

PAIR = "type: object, properties: {a: {type: integer}, b: {type: integer, default: 2}}"
KEYED = f"{{type: array, x-list-type: map, x-list-map-keys: [b], items: {{{PAIR}}}}}"
EMBEDDED = "{type: object, x-embedded-resource: true, x-preserve-unknown-fields: true}"

# By name: a schema, a value that fits it, one that does not, and what is said of that.
CASES = {
    "minimum": ("{type: number, minimum: 1, exclusiveMinimum: true}", "1.5", "1", "spec: must be above 1"),
    "a fraction is cut off for an integer": ("{type: number, minimum: 1.5}", "1", "1.25", "spec: must be at least 1.5"),
    "maximum": ("{type: integer, maximum: 3}", "3", "4", "spec: must be at most 3"),
    "multiples of a fraction": (
        "{type: number, multipleOf: 0.01}",
        "0.07",
        "0.001",
        "spec: must be a multiple of 0.01",
    ),
    "length in code points": ("{type: string, maxLength: 1}", "😀", "ab", "spec: must have at most 1 character, not 2"),
    "items": (
        "{type: array, minItems: 2, items: {type: integer}}",
        "[1, 1]",
        "[1]",
        "spec: must have at least 2 items, not 1",
    ),
    "a default counts as a field": (
        f"{{{PAIR}, maxProperties: 1}}",
        "{}",
        "{a: 1}",
        "spec: must have at most 1 field, not 2",
    ),
    "$ is the very end": ("{type: string, pattern: '\\pL$'}", "1é", '"a\\n"', "spec: must match the pattern \\pL$"),
    "a set": (
        "{type: array, x-list-type: set, items: {type: integer}}",
        "[1, 2]",
        "[1, 1]",
        "spec[1]: repeats item 0; remove one of them",
    ),
    "a default counts as a key": (
        KEYED,
        "[{}, {b: 1}]",
        "[{}, {b: 2}]",
        "spec[1]: repeats the b of item 0; remove one of them",
    ),
    "a default picks a branch": (
        f"{{{PAIR}, oneOf: [{{required: [a]}}, {{required: [b]}}]}}",
        "{}",
        "{a: 1}",
        "spec: fits more than one alternative of oneOf: 'has a', 'has b'; keep one",
    ),
    "anyOf": (
        "{type: string, anyOf: [{format: ipv4}, {enum: [any]}]}",
        "any",
        "all",
        'spec: fits no alternative of anyOf; it is not in the format ipv4, or it must be one of "any"',
    ),
    "allOf": ("{type: integer, allOf: [{minimum: 1}]}", "1", "0", "spec: must be at least 1"),
    "not": (
        "{type: string, not: {enum: [latest]}}",
        "v1",
        "latest",
        "spec: may not fit 'is one of latest' (not); change it",
    ),
    "int or string": (
        "{x-int-or-string: true}",
        "50%",
        "0.5",
        "spec: must be an integer or a string, not a number; put it in quotes",
    ),
    "an embedded kind": (
        EMBEDDED,
        "{apiVersion: v1, kind: A}",
        "{apiVersion: v1}",
        "spec.kind: is required in an embedded object; add it, as a string",
    ),
    "an embedded name": (
        EMBEDDED,
        "{apiVersion: v1, kind: A, metadata: {name: 'A:b'}}",
        "{apiVersion: v1, kind: A, metadata: {name: a/b}}",
        "spec.metadata.name: may not hold '/' or '%'; try 'a-b'",
    ),
    "a rule sees defaults": (
        f"{{{PAIR}, x-validations: [{{rule: self.a < self.b}}]}}",
        "{a: 1}",
        "{a: 2}",
        "spec: must satisfy the rule `self.a < self.b`",
    ),
    "a rule that fails": (
        f"{{{PAIR}, x-validations: [{{rule: self.a > 0}}]}}",
        "{a: 1}",
        "{}",
        "spec: the rule `self.a > 0` cannot be evaluated: a is not set; set it, or guard it with has() in the rule",
    ),
    "messageExpression and fieldPath": (
        f"""{{{PAIR}, x-validations: [{{rule: self.b < 3, fieldPath: .b,
            messageExpression: '"%d is much".format([self.b])'}}]}}""",
        "{}",
        "{b: 7}",
        "spec.b: 7 is much",
    ),
    "a messageExpression that fails": (
        f"{{{PAIR}, x-validations: [{{rule: self.b < 3, message: too much, messageExpression: string(self.a)}}]}}",
        "{}",
        "{b: 7}",
        "spec: too much",
    ),
    "oldSelf": (
        "{type: integer, x-validations: [{rule: self > oldSelf},"
        " {rule: oldSelf.hasValue() || self == 0, optionalOldSelf: true, message: start at 0}]}",
        "0",
        "1",
        "spec: start at 0",
    ),
}


@pytest.mark.parametrize("case", CASES)
@needs_validate_extra
def test_schema_keywords(case):
    schema, good, bad, expected = CASES[case]
    schemas = schemas_of(crd(load(schema)))
    assert validate(resource(spec=load(good)), schemas) == []
    assert errors(resource(spec=load(bad)), schemas) == [expected]


FORMATS = {
    "byte": (["YWJj"], ["", "aGk", "aGk=\n"]),
    "cidr": (["10.0.0.1/8"], ["10.0.0.0", "10.0.0.0/33"]),
    "creditcard": ([], ["4111 1111 1111 1112"]),
    "date": (["2024-02-29"], ["2025-02-29", "20250131"]),
    "date-time": (["2025-01-31t10:00:00.5z"], ["2025-01-31T10:00:00", "2025-01-31T24:00:00Z"]),
    "duration": (["3 days", "-1.5h", "0"], ["10", "soon"]),
    "email": (["Ann <a@b>"], ["a.example.com", "a..b@c"]),
    "hostname": (["a-b", "bücher.de"], ["a_b.com", "a.com.", "ab-c"]),
    "ipv4": (["010.0.0.1", "::ffff:1.2.3.4"], ["1.2.3", "::1"]),
    "ipv6": (["::"], ["1.2.3.4", "fe80::1%eth0"]),
    "isbn10": ([], ["0321751044"]),
    "mac": (["0000.5e00.5301"], ["00:11:22", "00:11-22:33:44:55"]),
    "uri": (["/only/path", "http://[::1]:80"], ["example.com", "http://a b", "http://[a]", "/%zz"]),
    "uuid4": ([], ["123e4567-e89b-12d3-a456-426614174000"]),
    "url": (["not enforced"], []),
}
FORMAT_CASES = [
    *((name, text, index == 0) for name, both in FORMATS.items() for index, texts in enumerate(both) for text in texts),
    *((name, known.example, True) for name, known in ENFORCED_FORMATS.items()),
]


@pytest.mark.parametrize(("name", "text", "accepted"), FORMAT_CASES)
def test_formats(name, text, accepted):
    found = validate(resource(spec=text), schemas_of(crd({"type": "string", "format": name})))
    assert [issue.code for issue in found] == ([] if accepted else ["format"])


def test_the_server_agrees_with_these_tables(oracle):
    rows = [(load(schema), load(one), one is good) for schema, good, bad, _ in CASES.values() for one in (good, bad)]
    rows += [({"type": "string", "format": name}, text, accepted) for name, text, accepted in FORMAT_CASES]
    definition = crd(
        {"type": "object", "properties": {f"f{index}": row[0] for index, row in enumerate(rows)}}, name="Table"
    )
    oracle.install(definition)
    facts = schemas_of(definition).kind_of(resource("Table")).facts
    answers = [oracle.create(resource("Table", spec={f"f{index}": row[1]}), facts)[0] for index, row in enumerate(rows)]
    assert [row for row, status in zip(rows, answers, strict=True) if (status == 201) != row[2]] == []


METADATA = {
    "valid": ("{generateName: a-, annotations: {Example.com/a: b c}, labels: {a: null}}", []),
    "no name": ("{}", ["metadata.name"]),
    "names": (
        "{name: My_App, generateName: A_b, namespace: a.b}",
        ["metadata.name", "metadata.generateName", "metadata.namespace"],
    ),
    "labels": ("{name: a, labels: {a/b/c: d, e: f g}}", ['metadata.labels["a/b/c"]', "metadata.labels.e"]),
    "annotations": (
        f"{{name: a, annotations: {{a b: {'x' * 2**18}}}}}",
        ['metadata.annotations["a b"]', "metadata.annotations"],
    ),
    "a bare finalizer": ("{name: a, finalizers: [kubernetes, cleanup]}", ["metadata.finalizers[1]"]),
    "contrary finalizers": ("{name: a, finalizers: [orphan, foregroundDeletion]}", ["metadata.finalizers"]),
    "two controllers": (
        "{name: a, ownerReferences: [&one {apiVersion: v1, kind: Pod, name: a, uid: b, controller: true}, *one]}",
        ["metadata.ownerReferences[1].controller"],
    ),
    "a bad time": ("{name: a, creationTimestamp: today}", ["metadata.creationTimestamp"]),
}


@pytest.mark.parametrize("case", METADATA)
def test_metadata(case):
    text, paths = METADATA[case]
    found = validate({"apiVersion": "v1", "kind": "ConfigMap", "metadata": load(text)})
    assert [(issue.path, issue.severity) for issue in found] == [(path, "error") for path in paths]


def test_a_bare_finalizer_is_only_a_warning_on_a_custom_resource():
    found = validate(resource(metadata={"name": "a", "finalizers": ["cleanup"]}), schemas_of(crd({"type": "string"})))
    assert [(issue.path, issue.severity) for issue in found] == [("metadata.finalizers[0]", "warning")]


def test_a_secret_is_never_quoted():
    secret = {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": "a"},
        "data": {"a": "hunter2!"},
        "stringData": {"b": 90210},
    }
    assert errors(secret) == [
        "data.a: is not base64; encode it, with padding; a Secret takes plain text in stringData",
        "stringData.b: must be a string, not an integer; put it in quotes",
    ]


def test_a_list_that_the_server_takes_for_a_string_is_a_warning():
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "data": {"a": [104, 105]}}
    found = validate_all([secret, crd({"type": "string", "format": "date"}), resource(spec=[])])
    assert [[(issue.severity, issue.code) for issue in one] for one in found] == [
        [("warning", "type")],
        [],
        [("warning", "type")],
    ]


def test_status_and_scale():
    root = load(
        "{type: object, properties: {spec: {x-int-or-string: true},"
        " status: {type: object, properties: {a: {type: integer}}}}}"
    )
    plain = schemas_of(crd(root=root))
    with_status = schemas_of(crd(root=root, subresources={"status": {}}))
    assert len(errors(resource(status={"a": "x"}), plain)) == 1
    assert errors(resource(status={"a": "x"}), with_status) == []
    assert errors(resource(status={"a": {"b": 1}}), with_status) == ["status.a: must be an integer, not an object"]
    assert errors(resource(status={"b": 1}), with_status) == ["status.b: unknown field; the fields here are a"]
    scale = {"scale": {"specReplicasPath": ".spec.a", "statusReplicasPath": ".status.a"}}
    assert errors(resource(spec={"a": -1}), schemas_of(crd(load(f"{{{PAIR}}}"), subresources=scale))) == [
        "spec.a: must be an integer from 0 to 2147483647, since it counts replicas"
    ]


def test_a_crd_may_restrict_the_name():
    root = load(
        "{type: object, properties: {metadata: {type: object, properties: {name: {type: string, maxLength: 6}}}}}"
    )
    assert errors(resource(metadata={"generateName": "ab"}), schemas_of(crd(root=root))) == [
        "metadata.name: must have at most 6 characters, not 7"
    ]


KINDS = {
    (
        "verdicts.example.com/v1",
        "Widget",
    ): "error: apiVersion: the CRD of Widget does not serve verdicts.example.com/v1; set served: true on a version",
    ("v1", "Deployment"): "error: apiVersion: v1 has no Deployment; use apps/v1",
    (
        "apps/v1",
        "Deploymnt",
    ): "error: kind: apps/v1 has no Deploymnt; did you mean 'Deployment'?",
    (
        "a.io/v1",
        "B",
    ): "warning: not checked, since no schema is known for a.io/v1 B; import its CRD, or pass it with --crd",
    ("v1", None): "error: kind: is required; add it, as a string",
}


@pytest.mark.parametrize(("api_version", "kind"), KINDS)
def test_kinds_without_a_schema(api_version, kind):
    found = validate({"apiVersion": api_version, "kind": kind}, schemas_of(crd({"type": "string"}, served=False)))
    assert [f"{issue.severity}: {issue}" for issue in found] == [KINDS[api_version, kind]]


RULED = "{type: string, maxLength: 2, pattern: ^a, x-validations: [{rule: 'false', message: never}]}"


@needs_validate_extra
def test_rules_wait_for_sizes_but_not_for_patterns():
    schemas = schemas_of(crd(load(RULED)))
    assert [issue.code for issue in validate(resource(spec="b"), schemas)] == ["pattern", "cel"]
    assert [issue.code for issue in validate(resource(spec="abc"), schemas)] == ["bounds", "unchecked"]


def test_without_the_extra_it_says_what_went_unchecked(monkeypatch):
    for name in ("re2", "cel_expr_python"):
        monkeypatch.setitem(sys.modules, name, None)
    compile_pattern.cache_clear()
    syntax._environment.cache_clear()
    syntax._packed.cache_clear()
    definition = crd(load(RULED) | {"not": {"pattern": "^z"}})
    expected = [
        f"defect: {what} were not checked; install k8scdk with its `validate` extra"
        for what in ("patterns", "CEL rules")
    ]
    for found in validate_all([definition, resource(spec="b")]):
        assert [f"{issue.severity}: {issue}" for issue in found] == expected


@needs_validate_extra
def test_a_function_that_we_lack_is_named():
    schemas = schemas_of(crd(load("{type: string, x-validations: [{rule: self.frobnicate()}]}")))
    assert [(issue.severity, issue.code, issue.message) for issue in validate(resource(spec=""), schemas)] == [
        ("warning", "unchecked", "a CEL rule was not checked: Kubernetes 1.34 has no function frobnicate")
    ]


STORED = {
    "prunes, then defaults": (f"{{{PAIR}}}", "{a: null, c: 1}", "{b: 2}"),
    "defaults cascade": (f"{{type: object, properties: {{c: {{{PAIR}, default: {{}}}}}}}}", "{}", "{c: {b: 2}}"),
    "a nullable null beats the default": ("{type: string, nullable: true, default: a}", "null", "null"),
    "a null item": ("{type: array, items: {type: string, default: a}}", "[null, b]", "[a, b]"),
    "additionalProperties empties objects": (
        "{type: object, additionalProperties: true}",
        "{a: {b: 1}, c: null}",
        "{a: {}, c: null}",
    ),
    "embedded metadata": (
        EMBEDDED,
        "{a: 1, metadata: {b: 1, labels: {c: null}, finalizers: []}}",
        "{a: 1, metadata: {labels: {c: ''}}}",
    ),
}


@pytest.mark.parametrize("case", STORED)
def test_as_stored(case):
    schema, given, expected = map(load, STORED[case])
    manifest = resource(spec=given, other=1)
    before = copy.deepcopy(manifest)
    assert as_stored(manifest, schemas_of(crd(schema))) == resource(spec=expected)
    assert manifest == before


@pytest.mark.parametrize(
    ("manifest", "text"), [(resource(), "no schema is known"), ({"apiVersion": "v1", "kind": "Pod"}, "is built in")]
)
def test_as_stored_needs_a_crd(manifest, text):
    with pytest.raises(K8sCdkError, match=text):
        as_stored(manifest, Schemas())


@pytest.mark.parametrize("function", [validate, as_stored])
def test_an_object_that_contains_itself_is_refused(function):
    spec = {}
    spec["again"] = spec
    with pytest.raises(K8sCdkError, match="contains itself"):
        function(resource(spec=spec), schemas_of(crd(load("{x-preserve-unknown-fields: true}"))))
