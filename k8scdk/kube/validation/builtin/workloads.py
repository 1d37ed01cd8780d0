"""The kinds that keep pods running, and their disruption budgets."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Manifest, dig
from k8scdk.base.issues import Issue
from k8scdk.kube.schema.defaults import CONSTANTS
from k8scdk.kube.validation.builtin.claims import CLAIM_SPEC
from k8scdk.kube.validation.builtin.gates import needs_gate
from k8scdk.kube.validation.builtin.pods import TEMPLATE
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    NOT_NEGATIVE,
    Choice,
    Findings,
    Rule,
    all_of,
    anything,
    depending_on,
    each,
    enforced_from,
    even_empty,
    fields,
    forbidden,
    missing,
    one_of,
    present,
    required,
    without,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import DNS_LABEL, count_of, count_or_percent, share_of_pods
from k8scdk.kube.validation.builtin.selectors import LABEL_SELECTOR, unmatched_label

_DEFAULT_PROGRESS_SECONDS: int = CONSTANTS["apps.DeploymentSpec"]["progressDeadlineSeconds"]


def selects_template(selector: Manifest, spec: Manifest) -> Findings:
    """A workload must select the pods that it makes."""
    key = unmatched_label(selector, dig(spec, "template", "metadata", "labels", default={}))
    if key is not None and "template" in spec:
        hint = f"make the two agree on the label {key!r}"
        yield wrong("template.metadata.labels", "do not match the selector", hint)


def _selects_own_pods(spec: Manifest) -> Iterable[Issue]:
    selector = spec.get("selector")
    if selector and not any(selector.values()):
        return [wrong("selector", "would select every pod", "list the template's labels under matchLabels")]
    return selects_template(selector or {}, spec)


def _long_running_template(template: Manifest) -> Findings:
    yield from TEMPLATE(template)
    spec = template.get("spec", {})
    if spec.get("restartPolicy") in ("OnFailure", "Never"):
        yield wrong("spec.restartPolicy", "must be Always in this kind", "remove it, or use a Job")
    if "activeDeadlineSeconds" in spec:
        yield forbidden("spec.activeDeadlineSeconds", "for pods that run forever")


_WORKLOAD_SPEC = fields(
    _selects_own_pods,
    selector=required(LABEL_SELECTOR),
    template=required(_long_running_template),
    replicas=NOT_NEGATIVE,
    minReadySeconds=NOT_NEGATIVE,
)


def _strategy(other: str, rolling: Rule, *, exclusive: bool = True) -> Rule:
    unused = without("rollingUpdate", when=f"when type is {other}") if exclusive else anything
    cases = {"RollingUpdate": fields(rollingUpdate=rolling), other: unused}
    return depending_on("type", "RollingUpdate", **cases)


def _rollout_can_start(rolling: Manifest) -> Findings:
    if count_of(rolling.get("maxUnavailable", 1)) == 0 == count_of(rolling.get("maxSurge", 1)):
        yield wrong("maxUnavailable", "may not be 0 when maxSurge is 0", "raise one of the two")


def _deadline_is_reachable(spec: Manifest) -> Findings:
    deadline = spec.get("progressDeadlineSeconds", _DEFAULT_PROGRESS_SECONDS)
    if deadline <= max(spec.get("minReadySeconds", 0), 0):
        yield wrong("progressDeadlineSeconds", f"{deadline} is not above minReadySeconds", "raise it")


DEPLOYMENT = fields(
    spec=required(
        fields(
            _WORKLOAD_SPEC,
            _deadline_is_reachable,
            revisionHistoryLimit=NOT_NEGATIVE,
            strategy=_strategy(
                "Recreate",
                fields(
                    _rollout_can_start, maxUnavailable=even_empty(share_of_pods), maxSurge=even_empty(count_or_percent)
                ),
            ),
        )
    )
)

REPLICA_SET = fields(spec=required(_WORKLOAD_SPEC))


def _either_surge_or_unavailable(rolling: Manifest) -> Findings:
    stops, surges = count_of(rolling.get("maxUnavailable", 1)), count_of(rolling.get("maxSurge", 0))
    if stops and surges:
        yield wrong("maxSurge", "needs maxUnavailable to be 0", "set maxUnavailable, which is 1 by default, to 0")
    elif stops == 0 == surges:
        yield wrong("maxUnavailable", "may not be 0 when maxSurge is 0", "raise one of the two")


_DAEMON_ROLLOUT = fields(
    _either_surge_or_unavailable, maxUnavailable=even_empty(share_of_pods), maxSurge=even_empty(share_of_pods)
)
DAEMON_SET = fields(
    spec=required(
        fields(
            _WORKLOAD_SPEC,
            revisionHistoryLimit=NOT_NEGATIVE,
            updateStrategy=_strategy("OnDelete", _DAEMON_ROLLOUT, exclusive=False),
        )
    )
)


def _stops_some_pods(share: int | str) -> Findings:
    if count_of(share) == 0:
        yield wrong((), "may not be 0", "use 1 or more, or a percentage")


def _recreate_is_gated(strategy: Manifest) -> Findings:
    if strategy.get("type") == "Recreate":
        yield needs_gate("StatefulSetRecreateStrategy", "type", "Recreate", "use 'RollingUpdate' or 'OnDelete'")


_STATEFUL_ROLLOUT = fields(partition=NOT_NEGATIVE, maxUnavailable=even_empty(all_of(share_of_pods, _stops_some_pods)))
_STATEFUL_STRATEGY = all_of(_strategy("OnDelete", _STATEFUL_ROLLOUT), _recreate_is_gated)


def _spec_with_claimed_volumes(spec: Manifest) -> Iterable[Issue]:
    """Each claim template gives the pods a volume of its name, and the controller sets their host names."""
    pod = dig(spec, "template", "spec")
    if not pod:
        return _WORKLOAD_SPEC(spec)
    names = [dig(claim, "metadata", "name", default="") for claim in spec.get("volumeClaimTemplates", ())]
    names = [name for name in names if not DNS_LABEL(name)]
    claimed = {name: {"name": name, "persistentVolumeClaim": {"claimName": name}} for name in names}
    # A claim replaces the pod's volume of that name. A placeholder keeps the other volumes' indices right.
    own = enumerate(pod.get("volumes", ()))
    volumes = [{"name": f"replaced-{index}"} if one.get("name") in claimed else one for index, one in own]
    volumes += claimed.values()
    pod = pod | {"volumes": volumes, "hostname": "", "subdomain": ""}
    return _WORKLOAD_SPEC(spec | {"template": spec["template"] | {"spec": pod}})


_CLAIM_TEMPLATE = fields(metadata=required(fields(name=required(DNS_LABEL))), spec=required(CLAIM_SPEC))
_RETENTION = Choice("Retain", "Delete")
STATEFUL_SET = fields(
    spec=required(
        fields(
            _spec_with_claimed_volumes,
            serviceName=enforced_from(33, DNS_LABEL),
            updateStrategy=_STATEFUL_STRATEGY,
            ordinals=fields(start=NOT_NEGATIVE),
            persistentVolumeClaimRetentionPolicy=fields(whenDeleted=_RETENTION, whenScaled=_RETENTION),
            volumeClaimTemplates=each(_CLAIM_TEMPLATE),
        )
    )
)


def _controller_selects_own_pods(spec: Manifest) -> Iterable[Issue]:
    if not spec.get("selector") and not dig(spec, "template", "metadata", "labels"):
        return [missing("selector", "when the template has no labels", "label the template")]
    return selects_template({"matchLabels": spec.get("selector", {})}, spec)


REPLICATION_CONTROLLER = fields(
    spec=required(
        fields(
            _controller_selects_own_pods,
            template=required(_long_running_template),
            replicas=NOT_NEGATIVE,
            minReadySeconds=NOT_NEGATIVE,
        )
    )
)

CONTROLLER_REVISION = fields(data=present(), revision=NOT_NEGATIVE)

DISRUPTION_BUDGET = fields(
    spec=fields(
        one_of("minAvailable", "maxUnavailable", optional=True),
        minAvailable=even_empty(share_of_pods),
        maxUnavailable=even_empty(share_of_pods),
        selector=LABEL_SELECTOR,
        unhealthyPodEvictionPolicy=NOT_BLANK,
    )
)
