"""HorizontalPodAutoscalers."""

from __future__ import annotations

from k8scdk.base.data import Manifest
from k8scdk.kube.schema.by_version import gate_on
from k8scdk.kube.validation.builtin.gates import needs_gate
from k8scdk.kube.validation.builtin.resources import CONTAINER_RESOURCE
from k8scdk.kube.validation.builtin.rules import (
    NOT_NEGATIVE,
    POSITIVE,
    REQUIRED,
    Choice,
    Field,
    Findings,
    Rule,
    all_of,
    between,
    dated,
    each,
    enforced_from,
    even_empty,
    fields,
    not_empty,
    one_of,
    present,
    required,
    some,
    tagged,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import (
    DNS_LABEL,
    PATH_SEGMENT,
    amount_not_negative,
    amount_positive,
    matching,
)

_OBJECT = fields(
    kind=required(PATH_SEGMENT),
    name=required(PATH_SEGMENT),
    apiVersion=enforced_from(34, matching("[^/]*(/[^/]*)?", "an API version", "apps/v1")),
)


def _target_has_group(target: Manifest) -> Findings:
    group, _, _ = target.get("apiVersion", "").rpartition("/")
    if not group and target.get("kind") != "ReplicationController":
        yield wrong("apiVersion", "must name the target's group", "write it like 'apps/v1'")


def _min_is_within_max(spec: Manifest) -> Findings:
    if 0 < spec.get("maxReplicas", 0) < spec.get("minReplicas", 1):
        yield wrong("maxReplicas", f"{spec['maxReplicas']} is below minReplicas, {spec['minReplicas']}", "raise it")


def _can_scale_to_zero(spec: Manifest) -> Findings:
    if spec.get("minReplicas") == 0:
        yield needs_gate("HPAScaleToZero", "minReplicas", "0", "use 1 or more")
        if not any(metric.get("type") in ("Object", "External") for metric in spec.get("metrics", ())):
            message = "0 needs an Object or External metric, since no pod is left to measure"
            yield dated(gate_on("HPAScaleToZero"), wrong("minReplicas", message, "add one in autoscaling/v2, or use 1"))


_SCALES = fields(
    _min_is_within_max,
    _can_scale_to_zero,
    scaleTargetRef=required(all_of(_OBJECT, enforced_from(34, _target_has_group))),
    minReplicas=NOT_NEGATIVE,
    maxReplicas=required(POSITIVE),
)

AUTOSCALER_V1 = fields(spec=required(fields(_SCALES, targetCPUUtilizationPercentage=POSITIVE)))


def _target(amounts: Rule) -> Field:
    return required(
        fields(
            amounts,
            type=required(Choice("Utilization", "Value", "AverageValue")),
            value=amount_positive,
            averageValue=amount_positive,
            averageUtilization=POSITIVE,
        )
    )


_METRIC_NAME = required(fields(name=required(PATH_SEGMENT)))
_USAGE = _target(one_of("averageUtilization", "averageValue"))
_METRIC = fields(
    tagged(
        "type",
        Resource="resource",
        ContainerResource="containerResource",
        Pods="pods",
        Object="object",
        External="external",
    ),
    resource=fields(name=REQUIRED, target=_USAGE),
    containerResource=fields(name=required(CONTAINER_RESOURCE), container=required(DNS_LABEL), target=_USAGE),
    pods=fields(metric=_METRIC_NAME, target=_target(fields(averageValue=present()))),
    object=fields(
        describedObject=required(_OBJECT), metric=_METRIC_NAME, target=_target(some("value", "averageValue"))
    ),
    external=fields(metric=_METRIC_NAME, target=_target(one_of("value", "averageValue"))),
)
_POLICY = fields(
    type=required(Choice("Pods", "Percent")), value=required(POSITIVE), periodSeconds=required(between(1, 1800))
)
_DIRECTION = fields(
    stabilizationWindowSeconds=between(0, 3600),
    selectPolicy=even_empty(Choice("Max", "Min", "Disabled")),
    policies=each(_POLICY, not_empty),
    tolerance=amount_not_negative,
)

AUTOSCALER_V2 = fields(
    spec=required(fields(_SCALES, metrics=each(_METRIC), behavior=fields(scaleUp=_DIRECTION, scaleDown=_DIRECTION)))
)
