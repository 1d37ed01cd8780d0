"""Jobs and CronJobs."""

from __future__ import annotations

from typing import Any, ClassVar, Literal, TypeAlias

from k8scdk import Construct, Cron, Duration, Lazy, k8s
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.labels import LabelSelector
from k8scdk.plus.core.members import Setting
from k8scdk.plus.core.props import Choice, keywords, written
from k8scdk.plus.core.resource import OBJECT_ID, ExtraFields, error_in, metadata_of
from k8scdk.plus.core.units import DurationLike, seconds
from k8scdk.plus.pods.pod import RestartPolicy
from k8scdk.plus.workloads.workload import Workload, WorkloadProps

_SHORTEST_STARTING_DEADLINE = Duration.seconds(10)
"""The CronJob controller looks this often, so it could miss a shorter deadline."""

_NO_SELECTOR = "Kubernetes makes a job's selector itself"


class CompletionMode(Choice):
    """Whether a Job's pods are alike, or each has a number in `JOB_COMPLETION_INDEX`."""

    NON_INDEXED = "NonIndexed"
    INDEXED = "Indexed"


CompletionModeLike: TypeAlias = CompletionMode | Literal["NonIndexed", "Indexed"]


class JobProps(WorkloadProps):
    """The keywords of `Job`.

    Args:
        active_deadline: How long the job may run before it fails. By default, there is no limit.
        backoff_limit: How many times a failed pod is retried. By default, the server's 6.
        completion_mode: Whether the pods are numbered. By default, they are not.
        completions: How many pods must succeed. By default, one.
        parallelism: How many pods may run at once. By default, the server's 1.
        ttl_after_finished: How long a finished job is kept. By default, until someone deletes it.
    """

    active_deadline: DurationLike | None = None
    backoff_limit: int | None = None
    completion_mode: CompletionModeLike | None = None
    completions: int | None = None
    parallelism: int | None = None
    ttl_after_finished: DurationLike | None = None


@checked
class BatchWorkload(Workload):
    """A workload whose pods run to an end."""

    active_deadline: Setting[Duration | None] = Setting(None)
    backoff_limit: Setting[int | None] = Setting(None)
    completions: Setting[int | None] = Setting(None)
    parallelism: Setting[int | None] = Setting(None)
    ttl_after_finished: Setting[Duration | None] = Setting(None)

    @construct_takes(JobProps)
    def __init__(self, scope: Construct, id: str, props: JobProps) -> None:
        defaults: dict[str, Any] = {"restart_policy": RestartPolicy.NEVER, "select": False}
        super().__init__(scope, id, **(defaults | keywords(props, WorkloadProps)))
        self.__props: JobProps = props
        if props.select:
            raise error_in(self, f"{_NO_SELECTOR}; remove select=True")

    def select(self, *selectors: LabelSelector) -> None:
        """Raise, since Kubernetes makes a job's selector itself.

        Args:
            *selectors: Conditions, which a job cannot take.
        """
        raise error_in(self, f"{_NO_SELECTOR}; to label its pods, call pod_metadata.add_label()")

    def to_job_spec(self) -> k8s.JobSpec:
        """Return the low-level spec of the job as it is now, without extra fields."""
        props = self.__props
        return k8s.JobSpec(
            active_deadline_seconds=seconds(props.active_deadline),
            backoff_limit=props.backoff_limit,
            completion_mode=written(props.completion_mode),
            completions=props.completions,
            parallelism=props.parallelism,
            ttl_seconds_after_finished=seconds(props.ttl_after_finished),
            template=self.to_pod_template(),
        )


@checked
class Job(BatchWorkload):
    """Runs pods until enough of them have succeeded."""

    resource_type = "jobs"
    extra_fields = ExtraFields(k8s.JobSpec, "spec")

    @construct_takes(JobProps)
    def __init__(self, scope: Construct, id: str, props: JobProps) -> None:
        super().__init__(scope, id, **keywords(props))
        k8s.KubeJob(self, OBJECT_ID, metadata=metadata_of(props), spec=Lazy(self.to_job_spec))
        self.apply_pod_policies()


class ConcurrencyPolicy(Choice):
    """What a CronJob does when a run is due and the last one has not ended."""

    ALLOW = "Allow"
    FORBID = "Forbid"
    REPLACE = "Replace"


ConcurrencyPolicyLike: TypeAlias = ConcurrencyPolicy | Literal["Allow", "Forbid", "Replace"]


class CronJobProps(JobProps):
    """The keywords of `CronJob`.

    Args:
        schedule: When to run, such as `Cron.daily()`.
        concurrency_policy: What to do if the last run has not ended. Defaults to `FORBID`, which skips the new one.
        failed_jobs_retained: How many failed jobs to keep. Defaults to 1.
        starting_deadline: How late a run may still start. It is at least 10 seconds, which is the default.
        successful_jobs_retained: How many successful jobs to keep. Defaults to 3.
        suspend: Start no runs for now. Defaults to False.
        time_zone: The schedule's time zone, such as `Europe/Lisbon`. By default, that of the control plane.
    """

    schedule: Cron
    concurrency_policy: ConcurrencyPolicyLike | None = None
    failed_jobs_retained: int | None = None
    starting_deadline: DurationLike | None = None
    successful_jobs_retained: int | None = None
    suspend: bool | None = None
    time_zone: str | None = None


@checked
class CronJob(BatchWorkload):
    """Starts a Job on a schedule. `extra_job_fields()` reaches the spec of those Jobs."""

    POD_PATH: ClassVar[tuple[str, ...]] = ("spec", "jobTemplate", "spec", "template")

    resource_type = "cronjobs"
    extra_fields = ExtraFields(k8s.CronJobSpec, "spec")
    extra_job_fields = ExtraFields(k8s.JobSpec, "spec", "jobTemplate", "spec")
    failed_jobs_retained = Setting(1)
    starting_deadline = Setting(_SHORTEST_STARTING_DEADLINE)
    successful_jobs_retained = Setting(3)
    suspend = Setting(False)
    time_zone: Setting[str | None] = Setting(None)

    @construct_takes(CronJobProps)
    def __init__(self, scope: Construct, id: str, props: CronJobProps) -> None:
        super().__init__(scope, id, **keywords(props, JobProps))
        self.__props: CronJobProps = props
        if self.starting_deadline.to_seconds() < _SHORTEST_STARTING_DEADLINE.to_seconds():
            raise error_in(self, "Kubernetes may miss a starting_deadline of under 10 seconds; give a longer one")
        retains = props.failed_jobs_retained is not None or props.successful_jobs_retained is not None
        if props.ttl_after_finished and retains:
            raise error_in(self, "ttl_after_finished would delete the jobs that it is to retain; give one or the other")
        k8s.KubeCronJob(self, OBJECT_ID, metadata=metadata_of(props), spec=Lazy(self.__spec))
        self.apply_pod_policies()

    @property
    def concurrency_policy(self) -> str:
        """`Allow`, `Forbid` or `Replace`."""
        return ConcurrencyPolicy(self.__props.concurrency_policy or ConcurrencyPolicy.FORBID).value

    @property
    def schedule(self) -> Cron:
        """When it runs."""
        return self.__props.schedule

    def __spec(self) -> k8s.CronJobSpec:
        return k8s.CronJobSpec(
            schedule=self.schedule,
            time_zone=self.time_zone,
            concurrency_policy=written(self.__props.concurrency_policy or ConcurrencyPolicy.FORBID),
            starting_deadline_seconds=seconds(self.starting_deadline),
            suspend=self.suspend,
            failed_jobs_history_limit=self.failed_jobs_retained,
            successful_jobs_history_limit=self.successful_jobs_retained,
            job_template=k8s.JobTemplateSpec(spec=self.to_job_spec()),
        )
