"""Waiting, failures, Jobs, `--replace`, `--only` and `status`, on the real cluster."""

import json
import os
import signal

from cluster.objects import config, deployment, eventually, job, service, thing, write_app
from support import run_faults

CLAIM = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
RELEASE = """
from k8scdk import ApiObject, App, Chart

app = App()
chart = Chart(app, "shop")
option = app.node.try_get_context
pod = {"restartPolicy": "Never", "containers": [{"name": "main", "image": f"schema:{option('schema') or 1}"}]}
spec = {"backoffLimit": 0, "ttlSecondsAfterFinished": int(option("ttl") or 600), "template": {"spec": pod}}
job = ApiObject(chart, "migrate", api_version="batch/v1", kind="Job", metadata={"name": "migrate"}, spec=spec)
web = ApiObject(chart, "web", api_version="v1", kind="ConfigMap", metadata={"name": "web"}, data={"a": option("web")})
web.add_dependency(job)
if option("extra"):
    ApiObject(Chart(app, "other"), "extra", api_version="v1", kind="ConfigMap", metadata={"name": option("extra")})
app.synth()
"""


def stateful_set(size, class_name, image="db:1"):
    claim = CLAIM | {"storageClassName": class_name, "resources": {"requests": {"storage": size}}}
    spec = deployment("db", image=image)["spec"] | {
        "volumeClaimTemplates": [{"metadata": {"name": "a"}, "spec": claim}]
    }
    return thing("StatefulSet", "db", "apps/v1", spec=spec)


def storage_class(name, **fields):
    return thing("StorageClass", name, "storage.k8s.io/v1", provisioner="example.com/none", **fields)


def errors(done, namespace):
    return [line.replace(f"{namespace}/", "") for line in done.stderr.splitlines() if line.startswith("error: ")]


def test_the_recorded_faults():
    run_faults("rollout/", "hooks/")


def test_each_failure_has_its_line_and_its_cause(live):
    ns = live.use_namespace()
    live.kubectl(f"create secret generic outside -n {ns} --from-literal=key=hunter22")
    missing_key = [{"name": "A", "valueFrom": {"secretKeyRef": {"name": "outside", "key": "absent"}}}]
    objects = [
        deployment("pull", label="pull", image="web:missing"),
        deployment("key", label="key", env=missing_key),
        deployment("probe", label="probe", image="web:unready"),
        deployment("crash", label="crash", image="web:crash", envFrom=[{"secretRef": {"name": "outside"}}]),
        config("fine"),
    ]
    live.intercept(lambda request: request.name == "log" and (200, b"starting\n\x1bbad login hunter22\n", {}))
    done = live.apply(objects, "--timeout=6s", status=1)
    causes = [
        'objects.yaml:1: Deployment pull: container web: ImagePullBackOff: Back-off pulling image "web:missing"',
        "objects.yaml:3: Deployment key: container web: CreateContainerConfigError: couldn't find key absent in Secret outside",  # noqa: E501
        "objects.yaml:5: Deployment probe: Unhealthy: Readiness probe failed: HTTP probe failed with statuscode: 503",
        "objects.yaml:7: Deployment crash: container web: CrashLoopBackOff: it exited with status 1",
    ]
    assert errors(done, ns) == [f"error: {cause} (not ready after 6 s)" for cause in causes]
    assert causes[0] in done.stderr.replace(f"{ns}/", "").splitlines()
    assert "  | starting\n  | \\x1bbad login (hidden)\n" in done.stderr

    shown = live.run([*objects, config("new")], "status", status=1).stdout.replace(f"{ns}/", "").splitlines()
    assert [line for line in shown if not line.startswith("  |")] == [
        "ready    ConfigMap fine",
        *(f"waiting  {cause}" for cause in causes),
        "waiting  objects.yaml:11: ConfigMap new: it is not in the cluster",
    ]
    document = json.loads(live.run([config("fine")], "status", "--format=json").stdout)
    assert (document["ready"], [one["state"] for one in document["objects"]]) == (True, ["ready"])
    live.apply(objects, "--no-wait")


def test_ctrl_c_during_a_wait_and_what_blocks_nothing(live):
    ns = live.use_namespace()
    process = live.start([deployment("web", image="web:missing")], "--yes")
    assert any("ImagePullBackOff" in line for line in process.stderr)
    os.killpg(process.pid, signal.SIGINT)
    assert f"  not ready: Deployment {ns}/web\n" in process.stderr.read()
    assert process.wait() == 130

    paused = deployment("paused", label="paused")
    paused["spec"]["paused"] = True
    claim = thing("PersistentVolumeClaim", "late", spec=CLAIM | {"storageClassName": ns})
    idle = [paused, job("later", suspend=True), storage_class(ns, volumeBindingMode="WaitForFirstConsumer"), claim]
    live.apply([deployment("web"), *idle], "--timeout=60s")
    assert live.get(f"deployment web -n {ns}")["status"]["availableReplicas"] == 1


def test_a_job_runs_until_it_has_succeeded_and_only_one_part_can_be_applied(live, project):
    ns = live.use_namespace()
    write_app(project, [], live.name)
    project.write("app.py", RELEASE)

    def apply(context, *flags, status=0):
        pairs = [word for pair in context.split() for word in ("-c", pair)]
        return project.cli("apply", "--yes", *pairs, *flags, status=status, env=live.env)

    assert "add --only shop/migrate" in apply("web=1", "--only=shop/web", status=1).stdout
    assert errors(apply("web=1 schema=crash", status=1), ns) == [
        "error: app.py:8: Job migrate: container main: it exited with status 1 (BackoffLimitExceeded)"
    ]
    assert live.names("configmaps", ns) == []
    assert "it has failed, so it is deleted and runs again" in apply("web=1 extra=a").stdout
    refused = apply("web=2 schema=2", status=1).stdout
    assert "spec.template cannot change; add --replace" in refused

    # Neither that refusal nor an invalid object elsewhere stops a hotfix, and nothing elsewhere is pruned.
    assert apply("web=2 schema=2 extra=Invalid", "--only=shop/web", "--prune").stderr.endswith("applied 1 of 1\n")
    assert "did you mean 'other'?" in apply("web=2", "--only=othre", status=1).stderr
    assert apply("web=3", "--only=other", "--prune").stderr.endswith("\ndeleted 1 of 1\n")

    assert len(errors(apply("web=2 schema=crash ttl=0", "--replace", status=1), ns)) == 1
    assert apply("web=2 schema=2 ttl=0").stderr.endswith("applied 1 of 1\n")
    eventually(lambda: not live.names("jobs", ns))
    assert apply("web=2 schema=2 ttl=0").stderr.endswith(": no changes\n")


def test_a_job_that_ended_unseen(live):
    ns = live.use_namespace()
    seed = [job("seed", ttlSecondsAfterFinished=0)]
    live.apply(seed, "--no-wait")
    eventually(lambda: not live.names("jobs", ns))
    live.diff(seed)
    live.kubectl(f"delete events --all -n {ns}")
    assert "removed before any apply saw how it ended" in live.apply(seed, status=1).stdout


def test_replacing_needs_consent_for_data(live):
    ns = live.use_namespace()
    frozen, claim = config("frozen") | {"immutable": True}, thing("PersistentVolumeClaim", "data", spec=CLAIM)
    frozen["metadata"]["annotations"] = {"k8scdk/replace-on-change": "true"}
    live.apply([frozen, claim])
    objects = [frozen | {"data": {"a": "2"}}, claim | {"spec": CLAIM | {"accessModes": ["ReadWriteMany"]}}]
    done = live.apply(objects, "--replace", status=1)
    assert ("replaces: data cannot change" in done.stdout, "add --delete-data" in done.stderr) == (True, True)
    live.apply([objects[0], claim])
    assert live.get(f"configmap frozen -n {ns}")["data"] == {"a": "2"}


def test_a_stateful_set_recovers_from_a_bad_image_and_grows_around_its_pods(live):
    ns = live.use_namespace()
    live.kubectl("create", storage_class(ns, allowVolumeExpansion=True))
    live.apply([stateful_set("1Gi", ns, "db:missing")], "--no-wait")
    eventually(lambda: "ImagePullBackOff" in live.kubectl(f"get pods -n {ns}"))
    assert "deleted the pod db-0" in live.apply([stateful_set("1Gi", ns)], "--timeout=60s").stderr
    pod = live.get(f"pod db-0 -n {ns}")["metadata"]["uid"]

    [refusal] = [
        line for line in live.apply([stateful_set("2Gi", ns)], status=1).stdout.splitlines() if "refused" in line
    ]
    assert ("to grow its claims" in refusal, len(refusal) < 250) == (True, True)
    assert "claims grow: a-db-0 to 2Gi" in live.apply([stateful_set("2Gi", ns)], "--replace", "--timeout=60s").stdout
    assert live.get(f"pvc a-db-0 -n {ns}")["spec"]["resources"]["requests"] == {"storage": "2Gi"}
    assert live.get(f"pod db-0 -n {ns}")["metadata"]["uid"] == pod


def test_a_rename_under_a_quota_and_what_a_pod_still_uses(live):
    ns = live.use_namespace()
    live.kubectl(f"create quota few --hard=pods=2 -n {ns}")
    eventually(lambda: live.get(f"quota few -n {ns}")["status"].get("used"))
    live.apply([deployment("old", envFrom=[{"configMapRef": {"name": "going"}}]), config("going"), config("used")])
    container = {"name": "a", "image": "a:1", "envFrom": [{"configMapRef": {"name": "used"}}]}
    live.kubectl("create", thing("Pod", "theirs", namespace=ns, spec={"containers": [container]}))
    done = live.apply([deployment("new", label="new")], "--prune", "--timeout=60s")
    assert "its pods cannot be made" in done.stderr
    assert "the pod theirs still uses it" in done.stderr
    assert live.names("deployments,configmaps", ns) == ["deployment.apps/new", "configmap/used"]
    assert sorted(entry.name for entry in live.entries()) == ["new", "used"]


def test_a_user_limited_to_one_namespace_waits_too(live):
    ns = live.use_namespace()
    live.kubectl(
        f"create role editor -n {ns} --verb=* --resource=deployments,replicasets,pods,events,configmaps,services"
    )
    live.kubectl(f"create rolebinding dana -n {ns} --role=editor --user=dana")
    live.configure(user="dana")
    bad = deployment("web", image="web:missing")
    bad["spec"]["progressDeadlineSeconds"] = 2
    assert "ImagePullBackOff" in errors(live.apply([bad, service("web")], status=1), ns)[0]
    live.apply([deployment("web"), service("web")], "--timeout=60s")
    live.run([deployment("web"), service("web")], "status")


def test_a_part_cannot_go_before_its_namespace(live):
    objects = [thing("Namespace", live.name), config("a", live.name)]
    done = live.apply(objects, f"--only=shop/all/a-configmap-{live.name}", status=1)
    assert f"Namespace {live.name} (v1) must come first, and is not in the cluster; add --only" in done.stdout


def test_an_earlier_failure_gets_time_to_be_cured(live):
    ns = live.use_namespace()
    web = deployment("web", envFrom=[{"configMapRef": {"name": "late"}}])
    web["spec"]["progressDeadlineSeconds"] = 1
    assert "ProgressDeadlineExceeded" in errors(live.apply([web], status=1), ns)[0]
    live.apply([web, config("late")], "--timeout=60s")
    assert live.get(f"deployment web -n {ns}")["status"]["availableReplicas"] == 1
