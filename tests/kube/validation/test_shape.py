import subprocess
import sys

import pytest

from k8scdk import Schemas
from k8scdk.kube.schema.required import required_fields
from k8scdk.kube.validation.shape import check_shape, check_value
from kube.validation.oracle import crd, load, resource, schemas_of

POD = Schemas().find("v1", "Pod")
CONTAINERS = {
    "valid": ("{name: a, ports: [{containerPort: 80}], resources: {limits: {cpu: 0.5}}}", []),
    "a typo": ("{name: a, imagee: x}", ["imagee: unknown field; did you mean 'image'?"]),
    "a null is unset": ("{name: a, image: null, args: [null]}", []),
    "a null that is required": ("{name: null}", ["name: is required; add it, as a string"]),
    "a null item is an empty one": ("{name: a, env: [null]}", ["env[0].name: is required; add it, as a string"]),
    "a number for a string": ("{name: 7}", ["name: must be a string, not an integer; put it in quotes"]),
    "a string for a list": ("{name: a, args: x}", ["args: must be an array, not a string; put it in a list"]),
    "a boolean for an integer": (
        "{name: a, ports: [{containerPort: true}]}",
        ["ports[0].containerPort: must be an integer, not a boolean"],
    ),
    "outside an enum": (
        "{name: a, imagePullPolicy: always}",
        ["""imagePullPolicy: must be one of "Always", "IfNotPresent", "Never"; did you mean 'Always'?"""],
    ),
    "an empty string gets the enum's default": ("{name: a, imagePullPolicy: ''}", []),
    "a bad quantity is left to validate": ("{name: a, resources: {limits: {cpu: lots}}}", []),
}


@pytest.mark.parametrize("case", CONTAINERS)
def test_built_in_shape(case):
    text, expected = CONTAINERS[case]
    expected = [f"spec.containers[0].{line}" for line in expected]
    assert list(map(str, check_shape({"spec": {"containers": [load(text)]}}, POD))) == expected
    schema = POD.schema.step("spec").step("containers").items
    assert list(map(str, check_value(load(text), schema, ("spec", "containers", 0), builtin=True))) == expected


CUSTOM = {
    "a default satisfies required": (
        "{type: object, required: [a], properties: {a: {type: string, default: x}}}",
        "{}",
        [],
    ),
    "a null is dropped": ("{type: object, required: [a], properties: {a: {type: string}}}", "{a: null}", ["required"]),
    "a nullable null stays": (
        "{type: object, required: [a], properties: {a: {type: string, nullable: true}}}",
        "{a: null}",
        [],
    ),
    "a nullable null fails an enum": ("{type: string, nullable: true, enum: [a]}", "null", ["enum"]),
    "a null item": ("{type: array, items: {type: string}}", "[null]", ["type"]),
    "a null item with a default": ("{type: array, items: {type: string, default: a}}", "[null]", []),
    "an unknown null": ("{type: object}", "{a: null}", ["unknown-field"]),
    "a whole float": ("{type: integer}", "3.0", []),
    "true is not 1": ("{x-preserve-unknown-fields: true, enum: [1]}", "true", ["enum"]),
    "an open list's items are open": (
        "{type: array, x-preserve-unknown-fields: true, items: {type: object}}",
        "[{a: 1}]",
        [],
    ),
    "openness stops at a property": (
        "{type: object, x-preserve-unknown-fields: true, properties: {a: {type: object}}}",
        "{a: {b: 1}, c: {d: 1}}",
        ["unknown-field"],
    ),
}


@pytest.mark.parametrize("case", CUSTOM)
def test_custom_shape(case):
    schema, value, codes = CUSTOM[case]
    manifest = resource(spec=load(value))
    assert [issue.code for issue in check_shape(manifest, schemas_of(crd(load(schema))).kind_of(manifest))] == codes


def test_overstated_fields_are_not_required():
    assert required_fields(Schemas().find("rbac.authorization.k8s.io/v1", "RoleBinding").schema.step("roleRef")) == (
        "kind",
        "name",
    )


def test_the_shape_check_and_built_in_kinds_import_nothing_heavy():
    code = (
        "import sys; from k8scdk import validate\n"
        "validate({'apiVersion': 'v1', 'kind': 'ConfigMap', 'metadata': {'name': 'a'}})\n"
        "print([name for name in sys.modules if name.startswith(('re2', 'cel_expr', 'k8scdk.kube.validation.cel'))])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
