"""Seeded comparisons with the real server, and with nonsense."""

import random

from k8scdk import as_stored
from k8scdk.kube.checks.runner import validate_all
from k8scdk.kube.validation.crd.structural import check_structural
from kube.validation import random_data, random_rules
from kube.validation.oracle import crd, errors, resource, schemas_of
from support import needs_validate_extra


def disagreements(answers, schemas=None):
    """Return the manifests that we judge otherwise. Both verdicts must be common for that to mean anything."""
    assert 0.1 < sum(status == 201 for _, status in answers) / len(answers) < 0.9
    return [one for one, status in answers if status != 500 and (status == 201) == bool(errors(one, schemas))]


@needs_validate_extra
def test_random_crds(oracle):
    seeded = random.Random(1)
    roots = ({"type": "object", "properties": {"spec": random_data.schema(seeded, 1)}} for _ in range(300))
    definitions = [crd(root=random_data.with_keyword(seeded, root)) for root in roots]
    assert disagreements([(one, oracle.try_crd(one)[0]) for one in definitions]) == []


@needs_validate_extra
def test_random_rules(oracle):
    seeded = random.Random(1)
    rules = ([{"rule": random_rules.expression(seeded)}] for _ in range(300))
    definitions = [crd(random_rules.SCHEMA | {"default": random_rules.VALUE, random_data.RULES: one}) for one in rules]
    assert disagreements([(one, oracle.try_crd(one)[0]) for one in definitions]) == []


@needs_validate_extra
def test_random_resources(oracle):
    seeded = random.Random(1)
    candidates = [random_data.schema(seeded) for _ in range(60)]
    fields = {f"f{index}": one for index, one in enumerate(candidates) if not errors(crd(one))}
    definition = crd({"type": "object", "properties": fields}, name="Random")
    oracle.install(definition)
    schemas = schemas_of(definition)
    facts = schemas.kind_of(resource("Random")).facts
    manifests = [
        resource("Random", spec={name: random_data.value(seeded, fields[name], 0.1)}) for name in [*fields] * 8
    ]
    assert disagreements([(one, oracle.create(one, facts)[0]) for one in manifests], schemas) == []
    replies = [(one, *oracle.create(one, facts, strict=False)) for one in manifests]
    assert [
        one for one, status, reply in replies if status == 201 and as_stored(one, schemas)["spec"] != reply["spec"]
    ] == []


def test_malformed_input_gives_findings_and_nothing_else():
    seeded = random.Random(1)
    for _ in range(1000):
        schema = random_data.schema(seeded)
        manifests = [
            crd(random_data.with_keyword(seeded, schema)),
            resource(spec=random_data.value(seeded, schema, 0.2)),
        ]
        manifests = random_data.edited(seeded, random_data.edited(seeded, manifests))
        structural = [issue for one in manifests for issue in check_structural(one)]
        assert all(issue.message for issues in (structural, *validate_all(manifests)) for issue in issues)
