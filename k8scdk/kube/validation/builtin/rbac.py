"""Roles and their bindings."""

from __future__ import annotations

from k8scdk.base.data import Manifest
from k8scdk.kube.validation.builtin.rules import (
    REQUIRED,
    Choice,
    Field,
    Findings,
    Rule,
    all_of,
    anything,
    depending_on,
    each,
    fields,
    missing,
    required,
    without,
)
from k8scdk.kube.validation.builtin.scalars import DNS_SUBDOMAIN, PATH_SEGMENT
from k8scdk.kube.validation.builtin.selectors import LABEL_SELECTOR

_GROUP = Choice("rbac.authorization.k8s.io")
_ONLY_URLS = without("apiGroups", "resources", "resourceNames", when="beside nonResourceURLs")


def _resources_or_urls(rule: Manifest) -> Findings:
    if rule.get("nonResourceURLs"):
        yield from _ONLY_URLS(rule)
        return
    if not rule.get("apiGroups"):
        yield missing("apiGroups", hint="list the resources' groups; the core group is ''")
    if not rule.get("resources"):
        yield missing("resources", hint="list them in the plural, as in 'pods'")


_RULE = fields(_resources_or_urls, verbs=REQUIRED)

ROLE = fields(rules=each(all_of(_RULE, without("nonResourceURLs", when="except in a ClusterRole"))))
CLUSTER_ROLE = fields(rules=each(_RULE), aggregationRule=fields(clusterRoleSelectors=required(each(LABEL_SELECTOR))))


def _binding(*role_kinds: str, account_namespace: Rule | Field) -> Rule:
    kinds = {
        "ServiceAccount": fields(
            without("apiGroup", when="for a ServiceAccount"), name=DNS_SUBDOMAIN, namespace=account_namespace
        ),
        "User": fields(apiGroup=_GROUP),
        "Group": fields(apiGroup=_GROUP),
    }
    return fields(
        roleRef=required(fields(apiGroup=_GROUP, kind=required(Choice(*role_kinds)), name=required(PATH_SEGMENT))),
        subjects=each(fields(depending_on("kind", **kinds), kind=required(Choice(*kinds)), name=REQUIRED)),
    )


ROLE_BINDING = _binding("Role", "ClusterRole", account_namespace=anything)
CLUSTER_ROLE_BINDING = _binding("ClusterRole", account_namespace=REQUIRED)
