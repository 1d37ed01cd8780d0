"""Dynamic resource allocation. The CEL of a selector is checked for presence only."""

from __future__ import annotations

from k8scdk.data import Manifest
from k8scdk.errors import did_you_mean
from k8scdk.validation.builtin.rules import (
    NOT_NEGATIVE,
    POSITIVE,
    REQUIRED,
    Choice,
    Findings,
    anything,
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
    unique,
    wrong,
)
from k8scdk.validation.builtin.scalars import DNS_LABEL, DNS_SUBDOMAIN, DRIVER_NAME, matching
from k8scdk.validation.builtin.selectors import NODE_SELECTOR, TEMPLATE_METADATA

_SELECTORS = each(fields(cel=required(fields(expression=required(at_most(10240, "characters"))))), at_most(32))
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
_ATTRIBUTE = matching(r"[-a-zA-Z0-9.]{1,63}/[A-Za-z_]\w{0,31}", "an attribute with its domain", "example.com/model")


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
    one_of("matchAttribute", "distinctAttribute"), requests=unique(), matchAttribute=even_empty(_ATTRIBUTE)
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
RESOURCE_CLAIM_TEMPLATE = fields(spec=fields(metadata=TEMPLATE_METADATA, spec=_CLAIM_SPEC))

_POOL = fields(name=REQUIRED, generation=NOT_NEGATIVE, resourceSliceCount=required(POSITIVE))
_DEVICE = fields(name=required(DNS_LABEL), attributes=entries(anything, one_of("bool", "int", "string", "version")))
RESOURCE_SLICE = fields(
    spec=required(
        fields(
            one_of("nodeName", "nodeSelector", "allNodes", "perDeviceNodeSelection", by_value=True),
            driver=required(DRIVER_NAME),
            pool=required(_POOL),
            nodeName=even_empty(DNS_SUBDOMAIN),
            nodeSelector=fields(NODE_SELECTOR, nodeSelectorTerms=at_most(1)),
            devices=each(_DEVICE, unique("name"), at_most(128)),
        )
    )
)
