"""Compute resources: requests, limits, quotas and limit ranges."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import combinations

from k8scdk.base.data import Manifest
from k8scdk.base.issues import Code, Issue, prefixed
from k8scdk.errors import did_you_mean
from k8scdk.kube.validation.builtin.rules import (
    REQUIRED,
    Choice,
    Findings,
    Rule,
    all_of,
    depending_on,
    each,
    entries,
    fields,
    forbidden,
    missing,
    not_empty,
    required,
    unique,
    without,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import DNS_LABEL, QUALIFIED_NAME, amount, amount_not_negative, thousandths
from k8scdk.kube.validation.builtin.selectors import OPERATOR_AND_VALUES

_COMPUTE = ("cpu", "memory", "ephemeral-storage")
_BOUNDED = tuple(f"{bound}.{name}" for bound in ("requests", "limits") for name in _COMPUTE)
_COUNTED = (
    *("pods", "services", "services.nodeports", "services.loadbalancers", "replicationcontrollers"),
    *("resourcequotas", "secrets", "configmaps", "persistentvolumeclaims"),
)
_QUOTA = (*_COMPUTE, *_BOUNDED, *_COUNTED, "requests.storage")
_HUGE_PAGES = "hugepages-"


def _is_extended(name: str) -> bool:
    return "/" in name and "kubernetes.io/" not in name


def _forbids_overcommit(name: str) -> bool:
    return _is_extended(name) or name.startswith(_HUGE_PAGES)


def _resource_name(*standard: str, prefixes: tuple[str, ...] = (_HUGE_PAGES,)) -> Rule:
    def check(name: str) -> Iterable[Issue]:
        if name in standard:
            return ()
        if "/" in name or name.startswith(prefixes):
            return QUALIFIED_NAME(name)
        hint = did_you_mean(name, standard, "a vendor's resource needs its domain, as in 'example.com/gpu'")
        return [wrong((), f"{name!r} is not a standard resource here", hint)]

    return check


def _whole_numbers(amounts: Manifest) -> Findings:
    for name, quantity in amounts.items():
        counted = name in _COUNTED or (_is_extended(name) and not name.startswith("requests."))
        if counted and thousandths(quantity) % 1000:
            yield wrong((name,), f"{quantity} is not a whole number", "this resource has no fractions; round it")


def _extended_and_huge_pages(amounts: Manifest) -> Findings:
    for name, quantity in amounts.items():
        if _is_extended(name) and name.startswith("requests."):
            yield wrong((name,), "is the name of a quota", "leave out 'requests.'")
        elif name.startswith(_HUGE_PAGES):
            page = amount(name.removeprefix(_HUGE_PAGES))
            if page <= 0 or page.denominator > 1 or math.ceil(amount(quantity)) % page:
                yield wrong((name,), f"{quantity} is not a whole number of pages", "use a multiple of the page size")


CONTAINER_RESOURCE = _resource_name(*_COMPUTE)
_ANY_RESOURCE = _resource_name(*_QUOTA, "storage", prefixes=(_HUGE_PAGES, "requests." + _HUGE_PAGES))
AMOUNTS = all_of(entries(CONTAINER_RESOURCE, amount_not_negative), _whole_numbers, _extended_and_huge_pages)


def _requests_within_limits(resources: Manifest) -> Findings:
    limits = resources.get("limits", {})
    for name, request in resources.get("requests", {}).items():
        if name not in limits:
            if _forbids_overcommit(name):
                yield missing(("limits", name), "for a resource that cannot be overcommitted", "set it to the request")
        elif request != (limit := limits[name]):
            excess = thousandths(request) - thousandths(limit)
            if excess and _forbids_overcommit(name):
                yield wrong(("requests", name), f"{request} differs from the limit, {limit}", "make them equal")
            elif excess > 0:
                yield wrong(("requests", name), f"{request} is above the limit, {limit}", "lower it or raise the limit")


def _huge_pages_need_cpu_or_memory(resources: Manifest) -> Findings:
    names = [*resources.get("limits", ()), *resources.get("requests", ())]
    if "cpu" not in names and "memory" not in names and any(name.startswith(_HUGE_PAGES) for name in names):
        yield wrong((), "asks for huge pages alone", "add a request or limit for cpu or memory")


CONTAINER_RESOURCES = fields(
    _requests_within_limits,
    _huge_pages_need_cpu_or_memory,
    limits=AMOUNTS,
    requests=AMOUNTS,
    claims=each(fields(name=REQUIRED, request=DNS_LABEL)),
)


def _pod_resource(name: str) -> Iterable[Issue]:
    return () if name.startswith(_HUGE_PAGES) else Choice("cpu", "memory")(name)


_POD_AMOUNTS = all_of(entries(_pod_resource, amount_not_negative), _extended_and_huge_pages)
POD_RESOURCES = fields(
    _requests_within_limits, without("claims", when="for a whole pod"), limits=_POD_AMOUNTS, requests=_POD_AMOUNTS
)


def containers_within_pod_resources(spec: Manifest) -> Findings:
    if "resources" not in spec:
        return
    own = [container.get("resources", {}) for container in spec.get("containers", ())]
    for name, request in spec["resources"].get("requests", {}).items():
        if sum(thousandths(one.get("requests", {}).get(name, 0)) for one in own) > thousandths(request):
            yield wrong(("resources", "requests", name), "is less than its containers request together", "raise it")
    for name, limit in spec["resources"].get("limits", {}).items():
        for index, one in enumerate(own):
            if thousandths(one.get("limits", {}).get(name, 0)) > max(thousandths(limit), 0):
                path = ("containers", index, "resources", "limits", name)
                yield wrong(path, f"is above the pod's limit, {limit}", "lower it or raise the pod's")


_POD_QUOTA = ("pods", "cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory")
_SCOPES = {
    "Terminating": _POD_QUOTA,
    "NotTerminating": _POD_QUOTA,
    "BestEffort": ("pods",),
    "NotBestEffort": _POD_QUOTA,
    "PriorityClass": _POD_QUOTA,
    "CrossNamespacePodAffinity": _POD_QUOTA,
    "VolumeAttributesClass": ("persistentvolumeclaims", "requests.storage"),
}


def _scopes_fit(spec: Manifest) -> Findings:
    selected = [one.get("scopeName") for one in spec.get("scopeSelector", {}).get("matchExpressions", ())]
    standard = [name for name in spec.get("hard", ()) if name in _QUOTA or _HUGE_PAGES in name.partition("/")[0]]
    for field, scopes in (("scopes", spec.get("scopes", ())), ("scopeSelector", selected)):
        for scope in scopes:
            if f"Not{scope}" in scopes:
                yield wrong(field, f"has both {scope} and Not{scope}", "keep one of the two")
            for name in standard:
                if name not in _SCOPES.get(scope, standard) and "/" not in name:
                    yield wrong(("hard", name), f"does not apply to the scope {scope}", "move it to another quota")


_ONLY_EXISTS = fields(operator=Choice("Exists"))
_SCOPE_REQUIREMENT = fields(
    OPERATOR_AND_VALUES,
    depending_on("scopeName", **{scope: _ONLY_EXISTS for scope in _SCOPES if not scope.endswith("Class")}),
)
_QUOTA_RESOURCE = _resource_name(*_QUOTA, prefixes=(_HUGE_PAGES, "requests." + _HUGE_PAGES))

RESOURCE_QUOTA = fields(
    spec=fields(
        _scopes_fit,
        hard=all_of(entries(_QUOTA_RESOURCE, amount_not_negative), _whole_numbers),
        scopes=each(not_empty),
        scopeSelector=fields(matchExpressions=each(_SCOPE_REQUIREMENT)),
    )
)

_LOW_TO_HIGH = ("min", "defaultRequest", "default", "max")


def _limit_names(item: Manifest) -> Findings:
    rule = entries(CONTAINER_RESOURCE if item.get("type") in ("Pod", "Container") else _ANY_RESOURCE)
    for field in (*_LOW_TO_HIGH, "maxLimitRequestRatio"):
        yield from prefixed((field,), rule(item.get(field, {})))


def _limits_are_in_order(item: Manifest) -> Findings:
    for lower, upper in combinations(_LOW_TO_HIGH, 2):
        for name, quantity in item.get(lower, {}).items():
            bound = item.get(upper, {}).get(name)
            if bound is not None and thousandths(quantity) > thousandths(bound):
                yield wrong((lower, name), f"{quantity} is above {upper}, {bound}", f"lower it or raise {upper}")
    defaults = (item.get("max", {}) if item.get("type") == "Container" else {}) | item.get("default", {})
    for name, request in item.get("defaultRequest", {}).items():
        if _forbids_overcommit(name) and thousandths(request) != thousandths(defaults.get(name, request)):
            yield wrong(("defaultRequest", name), "differs from the default limit", "make them equal")


def _ratios_are_possible(item: Manifest) -> Findings:
    for name, ratio in item.get("maxLimitRequestRatio", {}).items():
        least, most = (amount(item.get(bound, {}).get(name, 0)) for bound in ("min", "max"))
        if thousandths(ratio) < 1000:
            yield wrong(("maxLimitRequestRatio", name), f"{ratio} is too small", "use 1 or more", Code.BOUNDS)
        elif least > 0 and most > 0 and amount(ratio) > most / least:
            yield wrong(("maxLimitRequestRatio", name), f"{ratio} is above max divided by min", "lower it")


def _limit_type(name: str) -> Iterable[Issue]:
    return QUALIFIED_NAME(name) if "/" in name else Choice("Container", "Pod", "PersistentVolumeClaim")(name)


def _no_pod_defaults(item: Manifest) -> Iterable[Issue]:
    return [forbidden(name, "when type is Pod") for name in ("default", "defaultRequest") if item.get(name)]


def _bounds_storage(item: Manifest) -> Findings:
    if "storage" not in item.get("min", {}) | item.get("max", {}):
        yield missing("max.storage", "when type is PersistentVolumeClaim", "set it or min.storage")


_LIMIT = fields(
    _limit_names,
    _limits_are_in_order,
    _ratios_are_possible,
    depending_on("type", Pod=_no_pod_defaults, PersistentVolumeClaim=_bounds_storage),
    type=required(_limit_type),
)

LIMIT_RANGE = fields(spec=fields(limits=each(_LIMIT, unique("type"))))
