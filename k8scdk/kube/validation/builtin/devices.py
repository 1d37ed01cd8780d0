"""Dynamic resource allocation."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Manifest
from k8scdk.base.issues import Issue
from k8scdk.errors import did_you_mean
from k8scdk.kube.validation.builtin.expressions import cel_expression
from k8scdk.kube.validation.builtin.rules import (
    NOT_NEGATIVE,
    POSITIVE,
    Choice,
    Findings,
    all_of,
    at_most,
    between,
    depending_on,
    each,
    entries,
    even_empty,
    fields,
    one_of,
    present,
    required,
    some,
    unique,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import DNS_LABEL, DNS_SUBDOMAIN, DRIVER_NAME, matching
from k8scdk.kube.validation.builtin.selectors import CLAIM_METADATA, NODE_SELECTOR

_SELECTORS = each(
    fields(cel=required(fields(expression=required(all_of(cel_expression, at_most(10240, "characters")))))), at_most(32)
)
_CONFIG = fields(opaque=required(fields(driver=required(DRIVER_NAME), parameters=present())))
_MODES = {"ExactCount": fields(count=NOT_NEGATIVE), "All": fields(count=between(0, 0))}
_DEVICES = fields(
    depending_on("allocationMode", "ExactCount", **_MODES),
    deviceClassName=required(DNS_SUBDOMAIN),
    allocationMode=Choice(*_MODES),
    selectors=_SELECTORS,
)
_REQUEST = fields(
    one_of("exactly", "firstAvailable", by_value=True),
    name=required(DNS_LABEL),
    exactly=_DEVICES,
    firstAvailable=each(fields(_DEVICES, name=required(DNS_LABEL)), unique("name"), at_most(8)),
)
# The server does not look into a name with several slashes.
_ATTRIBUTE = matching(
    r"[-a-zA-Z0-9.]{1,63}/[A-Za-z_]\w{0,31}|.*/.*/.*", "an attribute with its domain", "example.com/model"
)


def _requests_exist(devices: Manifest) -> Findings:
    known = []
    for request in devices.get("requests", ()):
        name = request.get("name", "")
        known += [name, *(f"{name}/{option.get('name')}" for option in request.get("firstAvailable", ()))]
    for field in ("constraints", "config"):
        for index, item in enumerate(devices.get(field, ())):
            for position, name in enumerate(item.get("requests", ())):
                if name not in known:
                    hint = did_you_mean(name, known, "add it to requests")
                    yield wrong((field, index, "requests", position), f"{name!r} is not a request of this claim", hint)


_CONSTRAINT = fields(
    some("matchAttribute", "distinctAttribute"), requests=unique(), matchAttribute=even_empty(_ATTRIBUTE)
)
_CLAIM_SPEC = fields(
    devices=fields(
        _requests_exist,
        requests=each(_REQUEST, unique("name"), at_most(32)),
        constraints=each(_CONSTRAINT, at_most(32)),
        config=each(fields(_CONFIG, requests=unique()), at_most(32)),
    )
)

DEVICE_CLASS = fields(spec=fields(selectors=_SELECTORS, config=each(_CONFIG, at_most(32))))
RESOURCE_CLAIM = fields(spec=_CLAIM_SPEC)
RESOURCE_CLAIM_TEMPLATE = fields(spec=fields(metadata=CLAIM_METADATA, spec=_CLAIM_SPEC))


def _pool_name(name: str) -> Iterable[Issue]:
    return [issue for part in name.split("/") for issue in DNS_SUBDOMAIN(part)]


_POOL = fields(name=required(_pool_name), generation=NOT_NEGATIVE, resourceSliceCount=required(POSITIVE))
_ATTRIBUTE_NAME = matching(r"(.*/)?[A-Za-z_]\w{0,31}", "the name of an attribute", "model")
_ATTRIBUTE_VALUE = fields(one_of("bool", "int", "string", "version"), string=at_most(64, "characters"))
_DEVICE = fields(name=required(DNS_LABEL), attributes=entries(_ATTRIBUTE_NAME, _ATTRIBUTE_VALUE))
RESOURCE_SLICE = fields(
    spec=required(
        fields(
            some("nodeName", "nodeSelector", "allNodes", "perDeviceNodeSelection"),
            one_of("nodeName", "nodeSelector", "allNodes", optional=True),
            driver=required(DRIVER_NAME),
            pool=required(_POOL),
            nodeName=even_empty(DNS_SUBDOMAIN),
            nodeSelector=fields(NODE_SELECTOR, nodeSelectorTerms=at_most(1)),
            devices=each(_DEVICE, unique("name"), at_most(128)),
        )
    )
)
