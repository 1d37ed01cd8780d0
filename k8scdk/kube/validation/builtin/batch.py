"""Jobs and CronJobs."""

from __future__ import annotations

import re
from itertools import pairwise

from k8scdk.base.data import Manifest, dig
from k8scdk.base.issues import Code, prefixed
from k8scdk.base.name_rules import dns_label_problem, too_long
from k8scdk.errors import did_you_mean
from k8scdk.kube.validation.builtin.pods import TEMPLATE
from k8scdk.kube.validation.builtin.rules import (
    NOT_BLANK,
    NOT_NEGATIVE,
    Choice,
    Findings,
    all_of,
    at_most,
    between,
    depending_on,
    each,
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
from k8scdk.kube.validation.builtin.scalars import DOMAIN_PATH, QUALIFIED_NAME
from k8scdk.kube.validation.builtin.schedules import cron_schedule, time_zone
from k8scdk.kube.validation.builtin.security import containers_of
from k8scdk.kube.validation.builtin.selectors import LABEL_SELECTOR, unmatched_label
from k8scdk.kube.validation.builtin.workloads import selects_template

_MOST_INDEXES = 100_000


def _pods_can_finish(spec: Manifest) -> Findings:
    path = "template.spec.restartPolicy"
    policy = dig(spec, *path.split(".")) or "Always"
    if policy == "Always" and "template" in spec:
        yield wrong(path, "may not be Always, the default, in a Job", "use 'Never' or 'OnFailure'")
    elif policy == "OnFailure" and "podFailurePolicy" in spec:
        yield wrong(path, "must be Never beside podFailurePolicy", "use 'Never'")


def _exit_codes_are_sorted(requirement: Manifest) -> Findings:
    codes = requirement.get("values", [])
    if any(first >= second for first, second in pairwise(codes)):
        yield wrong("values", "are out of order or repeated", "list each once, from low to high")
    if requirement.get("operator") == "In" and 0 in codes:
        yield wrong("values", "hold 0, which is no failure", "remove it")


_FAILURE_RULE = fields(
    one_of("onExitCodes", "onPodConditions", by_value=True),
    onExitCodes=fields(_exit_codes_are_sorted, values=required(at_most(255))),
    onPodConditions=each(fields(type=required(QUALIFIED_NAME), status=Choice("True", "False", "Unknown")), at_most(20)),
)


def _failure_policy_fits(spec: Manifest) -> Findings:
    if "podFailurePolicy" not in spec:
        return
    if spec.get("podReplacementPolicy") == "TerminatingOrFailed":
        yield wrong("podReplacementPolicy", "must be Failed beside podFailurePolicy", "use 'Failed'")
    known = [one.get("name", "") for _, one in containers_of(dig(spec, "template", "spec", default={}))]
    for index, rule in enumerate(spec["podFailurePolicy"].get("rules", ())):
        path = ("podFailurePolicy", "rules", index)
        if rule.get("action") == "FailIndex" and "backoffLimitPerIndex" not in spec:
            yield wrong((*path, "action"), "FailIndex needs backoffLimitPerIndex", "set that, or use 'FailJob'")
        name = dig(rule, "onExitCodes", "containerName")
        if name is not None and name not in known:
            hint = did_you_mean(name, known, "remove it to match every container")
            yield wrong((*path, "onExitCodes", "containerName"), f"{name!r} is not a container of the pod", hint)


def _count_indexes(text: str, completions: int) -> int | None:
    """Return how many indexes a list such as "0,2-4" holds, if they are in ascending order and in range."""
    count, last = 0, -1
    for span in text.split(",") if text else ():
        if not re.fullmatch(r"\+?[0-9]{1,18}(-\+?[0-9]{1,18})?", span):
            return None
        ends = [int(end) for end in span.split("-")]
        if not all(first < second for first, second in pairwise([last, *ends, completions])):
            return None
        count, last = count + ends[-1] - ends[0] + 1, ends[-1]
    return count


def _success_is_reachable(spec: Manifest) -> Findings:
    completions = spec.get("completions", 1)
    for index, rule in enumerate(dig(spec, "successPolicy", "rules", default=())):
        path = ("successPolicy", "rules", index)
        listed = _count_indexes(rule["succeededIndexes"], completions) if "succeededIndexes" in rule else completions
        if not rule.keys() & {"succeededIndexes", "succeededCount"}:
            yield missing((*path, "succeededCount"), "unless succeededIndexes is set")
        elif listed is None:
            hint = f"list rising indexes below {completions}, as in '0,2-4'"
            yield wrong((*path, "succeededIndexes"), "is not a list of this Job's indexes", hint)
        else:
            yield from prefixed(path, fields(succeededCount=between(0, listed))(rule))


def _indexes_are_counted(spec: Manifest) -> Findings:
    if "completions" not in spec:
        yield missing("completions", "when completionMode is Indexed", "give the number of indexes")
    elif spec.get("maxFailedIndexes", 0) > spec["completions"] >= 0:
        yield wrong("maxFailedIndexes", "is above completions", "lower it")
    if "maxFailedIndexes" in spec and "backoffLimitPerIndex" not in spec:
        yield missing("backoffLimitPerIndex", "beside maxFailedIndexes")
    if "backoffLimitPerIndex" in spec and spec.get("completions", 0) > _MOST_INDEXES:
        few = between(0, _MOST_INDEXES // 10)
        yield from fields(maxFailedIndexes=present(few), parallelism=few)(spec)


_JOB_SPEC = fields(
    _pods_can_finish,
    _failure_policy_fits,
    depending_on(
        "completionMode",
        "NonIndexed",
        Indexed=fields(_indexes_are_counted, _success_is_reachable, parallelism=between(0, _MOST_INDEXES)),
        NonIndexed=without(
            "backoffLimitPerIndex", "maxFailedIndexes", "successPolicy", when="unless completionMode is Indexed"
        ),
    ),
    template=required(TEMPLATE),
    parallelism=NOT_NEGATIVE,
    completions=NOT_NEGATIVE,
    activeDeadlineSeconds=NOT_NEGATIVE,
    backoffLimit=NOT_NEGATIVE,
    backoffLimitPerIndex=NOT_NEGATIVE,
    maxFailedIndexes=NOT_NEGATIVE,
    ttlSecondsAfterFinished=NOT_NEGATIVE,
    completionMode=NOT_BLANK,
    podReplacementPolicy=NOT_BLANK,
    podFailurePolicy=fields(rules=each(_FAILURE_RULE, at_most(20))),
    successPolicy=fields(rules=required(at_most(20))),
    managedBy=even_empty(all_of(DOMAIN_PATH, at_most(63, "characters"))),
)


def _own_selector(spec: Manifest, name: str | None) -> Findings:
    """Without manualSelector, the server labels the pods, and a selector may ask only for those labels."""
    if spec.get("manualSelector"):
        yield from fields(selector=present())(spec)
        yield from selects_template(spec.get("selector", {}), spec)
        return
    labels = dig(spec, "template", "metadata", "labels", default={})
    prefixes = ("", "batch.kubernetes.io/")
    generated = {
        prefix + key: value for prefix in prefixes for key, value in (("job-name", name or ""), ("controller-uid", "?"))
    }
    for key, value in generated.items():
        if value and labels.get(key, value) != value:
            yield forbidden(("template", "metadata", "labels", key), "unless manualSelector is true")
    if name and unmatched_label(spec.get("selector", {}), generated) is not None:
        yield forbidden("selector", "unless manualSelector is true")


def job_rules(job: Manifest) -> Findings:
    spec, name = job.get("spec"), dig(job, "metadata", "name")
    if not spec:
        yield missing("spec")
        return
    # A Job, unlike a CronJob's template, runs once if it sets neither count.
    counted = spec if "parallelism" in spec else {"completions": 1} | spec
    yield from prefixed(
        ("spec",), [*_JOB_SPEC(counted), *fields(selector=LABEL_SELECTOR)(spec), *_own_selector(spec, name)]
    )
    if name and not spec.get("manualSelector") and (problem := too_long(name, 63)):
        yield wrong("metadata.name", problem, "shorten it, as it becomes a label of the Job's pods", Code.METADATA)
    last = counted.get("completions", 0) - 1
    if name and spec.get("completionMode") == "Indexed" and last >= 0 and dns_label_problem(f"{name}-{last}"):
        yield wrong("metadata.name", "cannot start the host names of indexed pods", "shorten it and leave out dots")


def _no_selector(spec: Manifest) -> Findings:
    if "selector" in spec:
        yield forbidden("selector", "in a CronJob")
    if spec.get("manualSelector"):
        yield forbidden("manualSelector", "in a CronJob")


CRON_JOB = fields(
    spec=required(
        fields(
            schedule=required(cron_schedule),
            timeZone=even_empty(time_zone),
            startingDeadlineSeconds=NOT_NEGATIVE,
            successfulJobsHistoryLimit=NOT_NEGATIVE,
            failedJobsHistoryLimit=NOT_NEGATIVE,
            jobTemplate=required(fields(spec=required(all_of(_JOB_SPEC, _no_selector)))),
        )
    )
)
