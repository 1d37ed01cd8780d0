"""API priority and fairness."""

from __future__ import annotations

import math

from k8scdk.base.data import Manifest, dig
from k8scdk.kube.schema.defaults import CONSTANTS
from k8scdk.kube.validation.builtin.rules import (
    NOT_NEGATIVE,
    REQUIRED,
    Choice,
    Findings,
    Rule,
    between,
    depending_on,
    each,
    fields,
    missing,
    present,
    required,
    some,
    tagged,
    unless_zero,
    wildcard_is_alone,
    without,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import DNS_LABEL, DNS_SUBDOMAIN, matching

_DEFAULTS = CONSTANTS["flowcontrol.QueuingConfiguration"]


def _or_wildcard(rule: Rule) -> Rule:
    return lambda value: () if value == "*" else rule(value)


def _has_scope(rule: Manifest) -> Findings:
    if not rule.get("namespaces") and not rule.get("clusterScope"):
        yield missing("namespaces", "unless clusterScope is true", "list them, or use '*'")


_VERB = Choice("get", "list", "watch", "create", "update", "patch", "delete", "deletecollection", "proxy", "*")
_VERBS = required(each(_VERB, wildcard_is_alone))
_URL = matching(r"\*|(?!.*//)(?=/)[^ *]*((?<=/)\*)?", "a path that may end with '/*'", "/healthz/*")
_SUBJECT = fields(
    tagged("kind", User="user", Group="group", ServiceAccount="serviceAccount"),
    user=fields(name=REQUIRED),
    group=fields(name=REQUIRED),
    serviceAccount=fields(name=required(_or_wildcard(DNS_SUBDOMAIN)), namespace=required(DNS_LABEL)),
)
_RESOURCE_RULE = fields(
    _has_scope,
    verbs=_VERBS,
    apiGroups=required(wildcard_is_alone),
    resources=required(wildcard_is_alone),
    namespaces=each(_or_wildcard(DNS_LABEL), wildcard_is_alone),
)
_RULE = fields(
    some("resourceRules", "nonResourceRules"),
    subjects=required(each(_SUBJECT)),
    resourceRules=each(_RESOURCE_RULE),
    nonResourceRules=each(fields(verbs=_VERBS, nonResourceURLs=required(each(_URL, wildcard_is_alone)))),
)


def _only_exempt_comes_first(manifest: Manifest) -> Findings:
    if dig(manifest, "spec", "matchingPrecedence") == 1 and dig(manifest, "metadata", "name") != "exempt":
        yield wrong("spec.matchingPrecedence", "1 is reserved for the schema named 'exempt'", "use 2 or more")


FLOW_SCHEMA = fields(
    _only_exempt_comes_first,
    spec=required(
        fields(
            priorityLevelConfiguration=required(fields(name=required(DNS_SUBDOMAIN))),
            matchingPrecedence=unless_zero(between(1, 10000)),
            distinguisherMethod=fields(type=required(Choice("ByUser", "ByNamespace"))),
            rules=each(_RULE),
        )
    ),
)


def _hand_size_fits_queues(queuing: Manifest) -> Findings:
    queues, hand = (queuing.get(name) or _DEFAULTS[name] for name in ("queues", "handSize"))
    # Shuffle sharding picks `handSize` of the queues from a hash, of which it may use only 60 bits.
    if queues > 0 and (hand > queues or math.log2(queues) * hand > 60):
        yield wrong("handSize", f"{hand} is too large for {queues} queues", "lower it")


_QUEUING = fields(
    _hand_size_fits_queues, queues=between(0, 10**7), handSize=NOT_NEGATIVE, queueLengthLimit=NOT_NEGATIVE
)
_RESPONSES = {"Queue": fields(queuing=present(_QUEUING)), "Reject": without("queuing", when="when type is Reject")}
_SHARES = fields(nominalConcurrencyShares=NOT_NEGATIVE, lendablePercent=between(0, 100))
_LIMITED = fields(
    _SHARES,
    borrowingLimitPercent=NOT_NEGATIVE,
    limitResponse=required(fields(depending_on("type", **_RESPONSES), type=required(Choice(*_RESPONSES)))),
)
_LEVELS = {
    "Limited": fields(without("exempt", when="when type is Limited"), limited=required(_LIMITED)),
    "Exempt": fields(without("limited", when="when type is Exempt"), exempt=_SHARES),
}


def _only_exempt_is_exempt(manifest: Manifest) -> Findings:
    if (dig(manifest, "spec", "type") == "Exempt") != (dig(manifest, "metadata", "name") == "exempt"):
        yield wrong("spec.type", "must be Exempt for the level named 'exempt', and for no other", "use 'Limited'")


PRIORITY_LEVEL = fields(
    _only_exempt_is_exempt, spec=required(fields(depending_on("type", **_LEVELS), type=required(Choice(*_LEVELS))))
)
