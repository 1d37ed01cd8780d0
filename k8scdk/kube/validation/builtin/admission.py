"""Admission webhooks and policies."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Manifest
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.validation.builtin.expressions import policy_expressions
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    REQUIRED,
    Choice,
    Findings,
    all_of,
    at_most,
    between,
    each,
    even_empty,
    fields,
    not_empty,
    one_of,
    required,
    some,
    tagged,
    unique,
    wildcard_is_alone,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import (
    DNS_SUBDOMAIN,
    PATH_SEGMENT,
    PORT,
    QUALIFIED_NAME,
    SERVICE_NAME,
    THREE_PART_DOMAIN,
    matching,
    text,
)
from k8scdk.kube.validation.builtin.selectors import LABEL_SELECTOR
from k8scdk.kube.validation.patterns import TRY_DRY_RUN, unchecked
from k8scdk.kube.validation.webhooks import service_path_problem, url_problem


def _resources_do_not_overlap(resources: list[str]) -> Findings:
    for index, name in enumerate(resources):
        resource, slash, subresource = name.partition("/")
        wider = {f"{resource}/*", f"*/{subresource}"} if slash else set()
        # The server notices a wider subresource only if it comes first, and "*" only if a plain name comes last.
        covering = wider.intersection(resources[:index]) | ({"*/*"} & {*resources} - {name})
        plain = [one for one in resources if "/" not in one]
        if "*" in plain and name == plain[-1] != "*":
            covering.add("*")
        if covering:
            yield wrong((index,), f"{name!r} is already covered by {min(covering)!r}", "remove it")


_OPERATIONS = fields(
    operations=required(each(not_empty, wildcard_is_alone)),
    apiGroups=required(wildcard_is_alone),
    apiVersions=required(each(not_empty, wildcard_is_alone)),
    resources=required(each(not_empty, _resources_do_not_overlap)),
    scope=even_empty(Choice("Cluster", "Namespaced", "*")),
)
_CONDITIONS = each(fields(name=required(QUALIFIED_NAME), expression=REQUIRED), unique("name"), at_most(64))


def _webhook_url(url: str) -> Findings:
    if problem := url_problem(url):
        yield wrong((), problem, "write it like 'https://hooks.example.com/check'", Code.FORMAT)


def _has_known_review_version(versions: list[str]) -> Findings:
    if "v1" not in versions and "v1beta1" not in versions:
        yield wrong((), "has no version that the server speaks", "add 'v1'")


_WEBHOOK = fields(
    policy_expressions,
    name=required(THREE_PART_DOMAIN),
    clientConfig=required(
        fields(
            one_of("url", "service"),
            url=even_empty(_webhook_url),
            service=fields(name=REQUIRED, namespace=REQUIRED, port=PORT, path=text(service_path_problem, "/check")),
        )
    ),
    admissionReviewVersions=required(each(SERVICE_NAME, unique(), _has_known_review_version)),
    sideEffects=required(Choice("None", "NoneOnDryRun")),
    rules=each(_OPERATIONS),
    failurePolicy=NOT_BLANK,
    matchPolicy=NOT_BLANK,
    reinvocationPolicy=even_empty(Choice("Never", "IfNeeded")),
    timeoutSeconds=between(1, 30),
    namespaceSelector=LABEL_SELECTOR,
    objectSelector=LABEL_SELECTOR,
    matchConditions=_CONDITIONS,
)

WEBHOOKS = fields(webhooks=each(_WEBHOOK, unique("name")))

_NAMED_OPERATIONS = each(fields(_OPERATIONS, resourceNames=each(PATH_SEGMENT, unique())))
_MATCH = fields(
    matchPolicy=NOT_BLANK,
    namespaceSelector=LABEL_SELECTOR,
    objectSelector=LABEL_SELECTOR,
    resourceRules=_NAMED_OPERATIONS,
    excludeResourceRules=_NAMED_OPERATIONS,
)
_VALIDATION = fields(
    expression=REQUIRED,
    message=matching(r"\s*\S[^\n]*\s*", "one line of text", "too many replicas"),
    reason=even_empty(Choice("Forbidden", "Invalid", "RequestEntityTooLarge")),
)
_VARIABLE = fields(name=required(matching(r"[A-Za-z_]\w*", "a CEL identifier", "replicas")), expression=REQUIRED)
_PARAMETER_KIND = fields(
    apiVersion=required(matching(r"([-a-z0-9.]*/)?[a-z]([-a-z0-9]*[a-z0-9])?", "an API version", "example.com/v1")),
    kind=required(matching("[A-Za-z]([-A-Za-z0-9]{0,61}[A-Za-z0-9])?", "a kind", "ConfigMap")),
)
_AUDIT_KEY = all_of(QUALIFIED_NAME, matching("[^/]*", "a key without a prefix", "replicas"))

POLICY = fields(
    spec=required(
        fields(
            some("validations", "auditAnnotations"),
            policy_expressions,
            failurePolicy=NOT_BLANK,
            paramKind=_PARAMETER_KIND,
            matchConstraints=required(fields(_MATCH, resourceRules=REQUIRED)),
            matchConditions=_CONDITIONS,
            variables=each(_VARIABLE),
            validations=each(_VALIDATION),
            auditAnnotations=each(fields(key=required(_AUDIT_KEY), valueExpression=REQUIRED), unique("key")),
        )
    )
)


def _denies_or_warns(actions: list[str]) -> Findings:
    if "Deny" in actions and "Warn" in actions:
        yield wrong((), "has both Deny and Warn", "keep one of the two")


def _name_or_selector(reference: Manifest) -> Iterable[Issue]:
    return one_of("name", "selector")({key: value for key, value in reference.items() if value != ""})


_BINDING_SPEC = fields(
    policyName=required(DNS_SUBDOMAIN),
    matchResources=_MATCH,
    paramRef=fields(
        _name_or_selector,
        name=PATH_SEGMENT,
        selector=LABEL_SELECTOR,
        parameterNotFoundAction=required(Choice("Allow", "Deny")),
    ),
)
POLICY_BINDING = fields(
    spec=required(fields(_BINDING_SPEC, validationActions=required(each(not_empty, unique(), _denies_or_warns))))
)
MUTATING_POLICY_BINDING = fields(spec=required(_BINDING_SPEC))

# A mutation builds objects, as in Object{...}, which our CEL parser does not read.
_CHANGE = fields(expression=required(lambda expression: [unchecked((), "was not checked", TRY_DRY_RUN)]))
_MUTATION = fields(
    tagged("patchType", ApplyConfiguration="applyConfiguration", JSONPatch="jsonPatch"),
    applyConfiguration=_CHANGE,
    jsonPatch=_CHANGE,
)
MUTATING_POLICY = fields(
    spec=required(
        fields(
            lambda spec: policy_expressions(spec | {"variables": []}),
            paramKind=_PARAMETER_KIND,
            matchConstraints=required(fields(_MATCH, resourceRules=REQUIRED)),
            matchConditions=_CONDITIONS,
            mutations=required(each(_MUTATION)),
            reinvocationPolicy=REQUIRED,
        )
    )
)
