import pytest

from k8scdk import validate
from kube.validation.oracle import crd, errors, resource, schemas_of
from kube.validation.random_rules import SCHEMA, VALUE
from support import DATA, needs_validate_extra

pytestmark = needs_validate_extra

HOLDS = (DATA / "validation" / "true.cel").read_text("utf-8").splitlines()
HOLDS += ["[1, 2][dyn(0u)] == 1 && [1, 2][dyn(1.0)] == 2 && self.ints.map(x, x)[dyn(0u)] == self.ints[0]"]

FAILS = [
    "self.unset == ''",
    "self.i / 0 == 1",
    "9223372036854775807 + self.i > 0",
    "self.ints[3] == 0",
    "[1][dyn(0.5)] == 1",
    "self.ints[dyn(0u)] == self.ints[0]",
    "self.either > 1",
    "self.free.min() == 0",
    "int(self.s) == 0",
    "self.pairs.all(p, p.n > 0)",
]

REFUSED = {
    "self.i +": "mismatched input '<EOF>' at 1:9",
    "self.i": "it must give a bool, and its type is int",
    "self.word == []": "the schema declares no field word of a known type; did you mean 'words'?",
    "len(self.s) > 0": "Kubernetes 1.34 has no function len; use size()",
    "has(self.`i`)": "Kubernetes takes no field name in backticks; write self['a-b'] for a key, or a__dash__b",
    "self.ints[0u] == 1": "[] cannot be applied to (list(int), uint)",
    "self.i == 1.0": "== cannot be applied to (int, double)",
    "[1, 'a'] == []": "a literal may not mix int and string",
    "self.i.all(x, true)": "a value of type int cannot be iterated",
    "self.s.matches('(')": "its pattern is not valid RE2 (missing ): ()",
    "duration('1d') > self.span": "duration() cannot take '1d': the value is not a duration",
    "'%d'.format([self.s]) == ''": "%d cannot format a value of type string",
}


def ruled(*rules):
    return SCHEMA | {"x-kubernetes-validations": [{"rule": rule} for rule in rules]}


@pytest.mark.parametrize("rule", HOLDS)
def test_rules_that_hold(rule):
    found = validate(resource(spec=VALUE), schemas_of(crd(ruled(rule, f"!({rule})"))))
    assert [issue.message for issue in found] == [f"must satisfy the rule `!({rule})`"]


@pytest.mark.parametrize("rule", FAILS)
def test_an_evaluation_error_is_a_rejection(rule):
    (found,) = errors(resource(spec=VALUE), schemas_of(crd(ruled(rule))))
    assert found.startswith(f"spec: the rule `{rule}` cannot be evaluated: ")


@pytest.mark.parametrize("rule", REFUSED)
def test_rules_that_do_not_compile(rule):
    assert [issue.message for issue in validate(crd(ruled(rule)))] == [f"does not compile: {REFUSED[rule]}"]


def test_the_server_agrees_with_these_tables(oracle):
    # The server runs the rules on a default, so a dry run of the CRD is enough.
    rules = [*HOLDS, *FAILS, *REFUSED]
    assert [rule for rule in rules if oracle.try_crd(crd(ruled(rule) | {"default": VALUE}))[0] == 201] == HOLDS


def test_a_rule_too_deep_to_parse_is_unchecked():
    found = validate(crd(ruled("(" * 10_000 + "true" + ")" * 10_000)))
    assert [(issue.severity, issue.code) for issue in found] == [("warning", "unchecked")]


TENFOLD = ".map(x, [x, x, x, x, x, x, x, x, x, x])" * 12
ENDLESS = {
    "loops": "".join(f"self.words.all(v{level}, " for level in range(5)) + "true" + ")" * 5,
    "text that doubles": "[self.s]" + ".map(x, x + x + x + x)" * 15 + " == []",
    "lists that double": "[self.ints]" + ".map(x, x + x + x + x)" * 15 + " == []",
    "replacement": "[self.s]" + ".map(x, x.replace('', x))" * 8 + " == []",
    "comparing shared parts": f"[1]{TENFOLD} == [1]{TENFOLD}",
    "writing shared parts": f"'%s'.format([1]{TENFOLD}) == ''",
}


@pytest.mark.parametrize("case", ENDLESS)
def test_work_is_bounded(case):
    manifest = resource(spec=VALUE | {"words": ["a"] * 100})
    schema = ruled(ENDLESS[case])
    schema["properties"] = schema["properties"] | {"words": {"type": "array", "items": {"type": "string"}}}
    assert errors(manifest, schemas_of(crd(schema))) == [
        "spec: CEL work passed the limit of 1,000,000 for a rule, so no more rules were run;"
        " simplify the rule, or give it less data"
    ]


def test_the_rules_of_one_object_share_a_budget():
    items = {"type": "string", "x-kubernetes-validations": [{"rule": "self.contains(self)"}]}
    (found,) = errors(resource(spec=["a" * 9000] * 20), schemas_of(crd({"type": "array", "items": items})))
    assert found.startswith("spec[12]: CEL work passed the limit of 10,000,000 for an object")
