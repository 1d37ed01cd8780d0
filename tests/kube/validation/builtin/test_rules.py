import random

import pytest

from k8scdk import Schemas, validate
from k8scdk.base.issues import Code
from kube.validation.builtin.cases import CASES, SAME, VALID, changed, steps
from kube.validation.builtin.mutants import Mutator
from support import needs_validate_extra


def errors(manifest):
    return [issue for issue in validate(manifest) if issue.severity == "error"]


@pytest.mark.parametrize("name", VALID)
def test_valid_object_has_no_error(name):
    assert errors(VALID[name]) == []


@pytest.mark.parametrize(("name", "path", "value", "blamed"), CASES, ids=[f"{case[0]}:{case[1]}" for case in CASES])
@needs_validate_extra
def test_edit_is_blamed_on_its_field(name, path, value, blamed):
    expected = set() if blamed is None else {steps(path if blamed is SAME else blamed)}
    assert {issue.steps for issue in errors(changed(name, path, value))} == expected


MESSAGES = [
    (
        ("containers", "spec.containers.0.volumeMounts.0.name", "temp"),
        "spec.containers[0].volumeMounts[0].name: 'temp' is not among the pod's volumes; did you mean 'tmp'?",
    ),
    (
        ("containers", "spec.containers.0.resources.requests.memory", "3Gi"),
        "spec.containers[0].resources.requests.memory: 3Gi is above the limit, 2Gi; lower it or raise the limit",
    ),
    (
        ("plain", "spec.ports.0.name", "HTTP_Port"),
        "spec.ports[0].name: 'HTTP_Port' may hold only lowercase letters, digits and '-', and must start and end with"
        " a letter or digit; try 'http-port'",
    ),
    (
        ("deployment", "spec.template.metadata.labels.app", "api"),
        "spec.template.metadata.labels: do not match the selector; make the two agree on the label 'app'",
    ),
    (
        ("deployment", "apiVersion", "extensions/v1beta1"),
        "apiVersion: Kubernetes 1.16 removed extensions/v1beta1 Deployment; use apps/v1",
    ),
    (
        ("cron", "apiVersion", "batch/v1beta1"),
        "apiVersion: Kubernetes 1.25 removed batch/v1beta1 CronJob; use batch/v1",
    ),
]


@pytest.mark.parametrize(("edit", "message"), MESSAGES)
def test_message(edit, message):
    assert [str(issue) for issue in errors(changed(*edit))] == [message]


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (("deployment", "spec.template.spec.containers.0.restartPolicy", "Never"), Code.DROPPED),
        (("device-class", "spec.selectors.0.cel.expression", "device.driver"), Code.UNCHECKED),
    ],
)
def test_what_is_dropped_or_unchecked_is_no_error(edit, code):
    found = [(issue.steps, issue.code, issue.severity) for issue in validate(changed(*edit))]
    assert found == [(steps(edit[1]), code, "defect" if code is Code.DROPPED else "warning")]


@pytest.mark.parametrize(
    "edit",
    [
        ("docker", "stringData", {".dockerconfigjson": "hunter2"}),
        ("login", "stringData", {"a b": "hunter2"}),
        ("containers", "spec.containers.0.env.1.value", "hunter2"),
        ("containers", "spec.containers.0.env.0.name", "PASSWORD=hunter2"),
        ("validating", "webhooks.0.clientConfig.url", "https://me:hunter2@example.com"),
    ],
)
def test_finding_holds_no_secret(edit):
    text = "".join(map(str, errors(changed(*edit))))
    assert text
    assert "hunter2" not in text


def test_every_rule_finding_has_a_path_and_a_suggestion():
    mutator, source = Mutator(VALID.values(), Schemas()), random.Random(1)
    found = [issue for one in VALID.values() for _ in range(10) for issue in errors(mutator.sample(one, source, 4))]
    ours = [issue for issue in found if issue.code not in (Code.ENUM, Code.METADATA)]
    assert len(ours) > 300
    assert [issue for issue in ours if not (issue.steps and issue.hint)] == []
