"""Where pods run: affinity, tolerations, spreading, nodes, and priority and runtime classes."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Manifest, dig
from k8scdk.base.issues import Issue
from k8scdk.kube.schema.by_version import gate_off
from k8scdk.kube.validation.builtin.gates import needs_gate
from k8scdk.kube.validation.builtin.resources import AMOUNTS
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    POSITIVE,
    REQUIRED,
    Findings,
    between,
    depending_on,
    each,
    fields,
    forbidden,
    missing,
    only_in,
    required,
    unique_by,
    without,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import CIDR, DNS_LABEL, LABEL_VALUE, QUALIFIED_NAME, one_of_each_family
from k8scdk.kube.validation.builtin.selectors import LABEL_SELECTOR, LABELS, NODE_PREFERENCE, NODE_SELECTOR, affinity

_WEIGHT = required(between(1, 100))
_HIGHEST_USER_PRIORITY = 1_000_000_000
_SYSTEM_PRIORITIES = {"system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000}


def _label_keys_refine_selector(term: Manifest) -> Findings:
    for field in ("matchLabelKeys", "mismatchLabelKeys"):
        if term.get(field) and "labelSelector" not in term:
            yield missing("labelSelector", f"beside {field}")
    for index, key in enumerate(term.get("matchLabelKeys", ())):
        if key in term.get("mismatchLabelKeys", ()):
            yield wrong(("matchLabelKeys", index), f"{key!r} is in mismatchLabelKeys too", "keep one of the two")


_POD_TERM = fields(
    _label_keys_refine_selector,
    labelSelector=LABEL_SELECTOR,
    namespaceSelector=LABEL_SELECTOR,
    namespaces=each(DNS_LABEL),
    topologyKey=required(QUALIFIED_NAME),
    matchLabelKeys=each(QUALIFIED_NAME),
    mismatchLabelKeys=each(QUALIFIED_NAME),
)


_POD_AFFINITY = affinity(each(_POD_TERM), fields(weight=_WEIGHT, podAffinityTerm=required(_POD_TERM)))
AFFINITY = fields(
    nodeAffinity=affinity(NODE_SELECTOR, fields(weight=_WEIGHT, preference=NODE_PREFERENCE)),
    podAffinity=_POD_AFFINITY,
    podAntiAffinity=_POD_AFFINITY,
)


def _toleration_is_coherent(toleration: Manifest) -> Findings:
    if not toleration.get("key") and toleration.get("operator") != "Exists":
        yield wrong("operator", "must be Exists when there is no key", "set a key, or use 'Exists' for every taint")
    if "tolerationSeconds" in toleration and toleration.get("effect") != "NoExecute":
        yield forbidden("tolerationSeconds", "unless effect is NoExecute")


def _toleration_operator(operator: str) -> Findings:
    if operator in ("Gt", "Lt"):
        yield needs_gate("TaintTolerationComparisonOperators", (), operator, "use 'Equal' or 'Exists'")


TOLERATION = fields(
    _toleration_is_coherent,
    depending_on(
        "operator", "Equal", Equal=fields(value=LABEL_VALUE), Exists=without("value", when="when operator is Exists")
    ),
    key=QUALIFIED_NAME,
    operator=_toleration_operator,
)


def _label_keys_are_new(constraint: Manifest) -> Findings:
    selector = constraint.get("labelSelector", {})
    used = {*selector.get("matchLabels", ()), *(one.get("key") for one in selector.get("matchExpressions", ()))}
    for index, key in enumerate(constraint.get("matchLabelKeys", ())):
        if key in used:
            yield wrong(("matchLabelKeys", index), f"{key!r} is in labelSelector too", "keep one of the two")


_SPREAD = fields(
    only_in(gate_off("MatchLabelKeysInPodTopologySpreadSelectorMerge"), _label_keys_are_new),
    _label_keys_refine_selector,
    depending_on("whenUnsatisfiable", ScheduleAnyway=without("minDomains", when="with ScheduleAnyway")),
    maxSkew=required(POSITIVE),
    topologyKey=REQUIRED,
    minDomains=POSITIVE,
    nodeAffinityPolicy=NOT_BLANK,
    nodeTaintsPolicy=NOT_BLANK,
    labelSelector=LABEL_SELECTOR,
    matchLabelKeys=each(QUALIFIED_NAME),
)
SPREAD_CONSTRAINTS = each(_SPREAD, unique_by("topologyKey", "whenUnsatisfiable"))


def _priority_is_allowed(manifest: Manifest) -> Findings:
    name, value = dig(manifest, "metadata", "name", default=""), manifest.get("value", 0)
    if name.startswith("system-"):
        if _SYSTEM_PRIORITIES.get(name) != value:
            yield wrong("metadata.name", "starts with 'system-', which is reserved", "choose another name")
    elif value > _HIGHEST_USER_PRIORITY:
        yield wrong("value", f"{value} is reserved for the system", f"use at most {_HIGHEST_USER_PRIORITY}")


PRIORITY_CLASS = fields(_priority_is_allowed, preemptionPolicy=NOT_BLANK)

RUNTIME_CLASS = fields(
    handler=required(DNS_LABEL),
    overhead=fields(podFixed=AMOUNTS),
    scheduling=fields(
        nodeSelector=LABELS, tolerations=each(TOLERATION, unique_by("key", "operator", "value", "effect"))
    ),
)

_TAINT = fields(key=required(QUALIFIED_NAME), value=LABEL_VALUE)


def _pod_ranges(spec: Manifest) -> Iterable[Issue]:
    """Where `podCIDR` disagrees with `podCIDRs`, the server reads only `podCIDR`."""
    first = spec.get("podCIDR")
    if first and spec.get("podCIDRs", [])[:1] != [first]:
        return fields(podCIDR=CIDR)(spec)
    return fields(podCIDRs=each(CIDR, one_of_each_family))(spec)


NODE = fields(spec=fields(_pod_ranges, taints=each(_TAINT, unique_by("key", "effect"))))
