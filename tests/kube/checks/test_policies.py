import json

import pytest

from k8scdk import validate
from kube.checks.sets import found, make, put, said
from kube.validation.oracle import crd, resource
from support import needs_validate_extra

pytestmark = needs_validate_extra

EVERYTHING = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["*"], "resources": ["*"]}
WEB = make(
    "Deployment shop/web",
    """
    metadata: {labels: {team: retail}}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {hostPID: false, containers: [{name: web, image: web, resources: {limits: {cpu: 0.5}}}]}
    """,
)
SHOP = make("Namespace shop", "metadata: {labels: {env: prod}}")
LIMITS = make("ConfigMap shop/limits", "data: {most: '0'}")


def policy(expression="false", rule=None, binding=None, validation=None, **spec):
    spec = {
        "matchConstraints": {"resourceRules": [EVERYTHING | (rule or {})]},
        "validations": [{"expression": expression, **(validation or {})}],
        **spec,
    }
    binding = {"policyName": "p", "validationActions": ["Deny"], **(binding or {})}
    return [
        make("ValidatingAdmissionPolicy p", {"spec": spec}),
        make("ValidatingAdmissionPolicyBinding p", {"spec": binding}),
    ]


def verdict(cluster, manifest=WEB):
    issues = found([manifest], "policy", "unchecked", previous=cluster)
    return " ".join("unchecked" if issue.code == "unchecked" else issue.severity for _, issue in issues) or "fine"


def test_a_policy_in_the_app_judges_the_app_and_is_sound_itself():
    objects = [WEB, *policy("object.spec.replicas > 1", validation={"message": "run two"})]
    assert said(objects, "policy", "unchecked", "cel") == ["Deployment: error: the policy 'p' denies it: run two"]


@pytest.mark.parametrize(
    "expression",
    [
        "object.spec.replicas == 1 && object.spec.strategy.rollingUpdate.maxSurge == '25%'",
        "object.spec.template.spec.containers.all(c, c.imagePullPolicy == 'Always')",
        "object.spec.template.spec.containers[0].resources.limits.cpu == '500m'",
        "!has(object.spec.template.spec.hostPID)",
        "oldObject == null && request.operation == 'CREATE' && request.resource.resource == 'deployments'",
        "namespaceObject.metadata.labels.env == 'prod' && request.namespace == 'shop'",
    ],
)
def test_what_rules_see(expression):
    assert [verdict([SHOP, *policy(one)]) for one in (expression, f"!({expression})")] == ["fine", "error"]


def test_rules_see_a_custom_resources_defaults():
    widgets = crd({"type": "object", "properties": {"size": {"type": "integer", "default": 3}}})
    assert verdict([widgets, *policy("object.spec.size != 3")], resource(spec={})) == "error"


def test_an_update_has_an_old_object():
    rule = "object.spec.replicas >= oldObject.spec.replicas || object.metadata.generation == 1"
    cluster = policy(rule, rule={"operations": ["UPDATE"]})
    assert [verdict(cluster + old) for old in ([], [WEB], [put(WEB, "spec.replicas", 3)])] == ["fine", "fine", "error"]


@pytest.mark.parametrize("spec", [None, "text", {"template": []}])
def test_the_cluster_may_hold_malformed_objects(spec):
    job = make("Job shop/a", {"spec": {"template": put(WEB["spec"]["template"], "spec.restartPolicy", "Never")}})
    assert verdict([SHOP | {"spec": spec}, job | {"spec": spec}, *policy("true")], job) == "fine"


def matching(**match):
    return {"binding": {"matchResources": match}}


def conditions(*expressions):
    return {"matchConditions": [{"name": f"c{index}", "expression": one} for index, one in enumerate(expressions)]}


def with_params(expression="object.spec.replicas <= int(params.data.most)", missing="Deny", actions=("Deny",), **ref):
    binding = {"paramRef": {"parameterNotFoundAction": missing, **ref}, "validationActions": list(actions)}
    return {"expression": expression, "paramKind": {"apiVersion": "v1", "kind": "ConfigMap"}, "binding": binding}


BROKEN = "object.no.such == 1"
USER = "request.userInfo.username == 'a'"
CASES = {
    "Warn": ({"binding": {"validationActions": ["Warn"]}}, "warning"),
    "Audit": ({"binding": {"validationActions": ["Audit"]}}, "fine"),
    "a binding of another policy": ({"binding": {"policyName": "other"}}, "fine"),
    "another resource": ({"rule": {"resources": ["pods"]}}, "fine"),
    "every subresource": ({"rule": {"resources": ["deployments/*"]}}, "error"),
    "another scope": ({"rule": {"scope": "Cluster"}}, "fine"),
    "another name": ({"rule": {"resourceNames": ["db"]}}, "fine"),
    "excluded": (matching(excludeResourceRules=[EVERYTHING]), "fine"),
    "selected": (matching(objectSelector={"matchLabels": {"team": "retail"}}), "error"),
    "not selected": (matching(objectSelector={"matchLabels": {"team": "other"}}), "fine"),
    "a selected namespace": (matching(namespaceSelector={"matchLabels": {"env": "prod"}}), "error"),
    "another namespace": (matching(namespaceSelector={"matchLabels": {"env": "dev"}}), "fine"),
    "an error": ({"expression": BROKEN}, "error"),
    "an ignored error": ({"expression": BROKEN, "failurePolicy": "Ignore"}, "fine"),
    "Ignore and a false rule": ({"failurePolicy": "Ignore"}, "error"),
    "a false condition beats an error": (conditions(BROKEN, "false"), "fine"),
    "a condition's error": ({"expression": "true", **conditions(BROKEN)}, "error"),
    "an unused variable": ({"expression": "true", "variables": [{"name": "a", "expression": BROKEN}]}, "fine"),
    "a used variable": ({"expression": "variables.a", "variables": [{"name": "a", "expression": BROKEN}]}, "error"),
    "a param": (with_params(name="limits"), "error"),
    "params by label": (with_params("params.metadata.name == 'limits'", selector={}), "fine"),
    "a param that may be missing": (with_params(name="absent", missing="Allow"), "fine"),
    "a missing param denies under Warn": (with_params("true", name="absent", actions=["Warn"]), "error"),
    "the user": ({"expression": USER}, "unchecked"),
    "the authorizer": ({"expression": "authorizer.group('').resource('pods').check('get').allowed()"}, "unchecked"),
    "the user in a condition": (conditions(USER), "unchecked"),
    "the user does not matter": ({"expression": f"{USER} || true"}, "fine"),
    "the user cannot help": ({"expression": f"{USER} && false"}, "error"),
}


@pytest.mark.parametrize("case", CASES)
def test_verdicts(case):
    arguments, expected = CASES[case]
    cluster = policy(**arguments)
    assert [issue for one in cluster for issue in validate(one)] == []
    assert verdict([SHOP, LIMITS, *cluster]) == expected


def test_a_namespace_that_is_not_at_hand():
    by_label = matching(namespaceSelector={"matchLabels": {"env": "prod"}})
    by_name = matching(namespaceSelector={"matchLabels": {"kubernetes.io/metadata.name": "shop"}})
    cases = (policy(**by_label), policy("true", **by_label), policy(**by_name))
    assert list(map(verdict, cases)) == ["unchecked", "fine", "error"]


def test_a_namespace_finds_its_params_inside_itself():
    cluster = [LIMITS, *policy(**with_params("params.data.most == '0'", name="limits"))]
    assert [verdict(cluster, one) for one in (SHOP, make("Namespace other"))] == ["fine", "error"]


def test_a_new_object_is_its_own_param_only_if_it_comes_with_the_binding():
    pair = policy(**with_params("true", name="limits"))
    assert said([LIMITS, *pair], "policy") == []
    assert [verdict(pair + held, LIMITS) for held in ([], [LIMITS])] == ["error", "fine"]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("object.apiVersion == 'autoscaling/v1' && object.spec.maxReplicas == 2 && !has(object.spec.metrics)", "fine"),
        ("object.spec.targetCPUUtilizationPercentage > 50", "unchecked"),
    ],
)
def test_a_policy_for_another_version(expression, expected):
    spec = {"maxReplicas": 2, "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}}
    scaler = make("HorizontalPodAutoscaler shop/a", {"spec": spec})
    assert verdict(policy(expression, rule={"apiVersions": ["v1"]}), scaler) == expected


def test_a_computed_message_never_shows_a_secret():
    cluster = policy(validation={"messageExpression": "'it is ' + string(object.data.a)"})
    objects = [make("ConfigMap a", "data: {a: plain}"), make("Secret a", "data: {a: aHVudGVyMg==}")]
    assert said(objects, "policy", previous=cluster) == [
        "ConfigMap: error: the policy 'p' denies it: it is plain",
        "Secret: error: the policy 'p' denies it: `false` is false",
    ]


@pytest.mark.parametrize(
    ("expression", "version", "problem"),
    [
        ("object.spec.paused", "1.34", ": it must give a bool, and its type is dyn; compare it with true"),
        ("params == null", "1.34", ": params is not defined"),
        ("isSemver(request.namespace)", "1.33", " in Kubernetes 1.33: the function isSemver needs Kubernetes 1.34"),
    ],
)
def test_a_policy_that_does_not_compile_is_refused_and_judges_nothing(expression, version, problem):
    [(kind, issue)] = found([*policy(expression), WEB], "cel", "policy", "unchecked", kube_version=version)
    assert (kind, issue.path) == ("ValidatingAdmissionPolicy", "spec.validations[0].expression")
    assert issue.message == f"does not compile{problem}"


def test_a_policy_in_the_cluster_that_we_cannot_compile_is_unchecked():
    assert verdict(policy("[1].sort() == [1]")) == "unchecked"


def test_without_the_extra_policies_are_unchecked(project):
    project.write("cel_expr_python.py", "raise ImportError")
    project.write("policy.yaml", "\n---\n".join(map(json.dumps, policy())))
    done = project.cli("validate", "-", "--against", "policy.yaml", stdin=json.dumps(WEB), status=1)
    assert "admission policies" in done.stdout
    assert done.stderr == "1 object, 0 errors, 1 defect, 0 warnings; not everything could be checked\n"
