"""`apply` on the real cluster: consent, order, and what it says after a failure."""

import json
import os
import pty
import re
import signal
import threading

import pytest

from cluster.objects import config, crd, deployment, role, thing, write_app
from cluster.relay import status
from support import run_faults

PRUNE_ALL = "--prune", "--delete-data"


def test_the_recorded_faults():
    run_faults("apply/", "prune/")


def test_a_first_deploy_and_a_second_that_changes_nothing(live):
    ns = live.name
    widget = thing("Widget", "web", "first.example.com/v1", ns)
    secret = thing("Secret", "db", namespace=ns, stringData={"key": "hunter1"})
    objects = [widget, deployment("web", ns), secret, crd("first.example.com"), thing("Namespace", ns)]
    done = live.apply(objects)
    assert done.stderr.splitlines()[-1] == "applied 5 of 5"
    assert "hunter1" not in done.stdout
    kinds = "widgets.first.example.com,deployments,secrets"
    assert [name.split("/")[1] for name in live.names(kinds, ns)] == ["web", "web", "db"]
    live.intercept()

    done = live.apply(objects, "--prune")
    assert (done.stdout, done.stderr.endswith(": no changes\n")) == ("", True)
    assert [request for request in live.relay.requests if request.is_write] == []


def test_without_a_terminal_it_needs_yes(live):
    ns = live.use_namespace()
    done = live.run([config("a")], "apply", status=1)
    assert done.stdout.startswith(f"+ added ConfigMap {ns}/a (v1)\n")
    assert done.stderr.endswith(
        ": 1 added\nerror: nothing was applied, since there is no terminal to ask on; add --yes\n"
    )
    assert (live.names("configmaps", ns), live.inventories()) == ([], [])


@pytest.mark.parametrize("case", ["no", "yes", "changed"])
def test_on_a_terminal_it_asks(case, live):
    ns = live.use_namespace()
    outcome = {"no": "error: nothing was applied\r\n", "yes": "applied 1 of 1\r\n", "changed": "has changed since"}[
        case
    ]
    ours, theirs = pty.openpty()
    process = live.start([config("a")], stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    screen = b""
    while not screen.endswith(b"? [y/N] "):
        screen += os.read(ours, 4096)
    if case == "changed":
        live.kubectl("create", config("a", ns, b="2"))
    os.write(ours, b"\n" if case == "no" else b"y\n")
    while outcome.encode() not in screen:
        screen += os.read(ours, 4096)
    assert (process.wait(), bool(live.inventories())) == (case != "yes", case == "yes")
    os.close(ours)


@pytest.mark.parametrize("name", ["", "shop"])
def test_it_needs_a_name_and_a_valid_app(name, live):
    message = "is not valid, so nothing was applied" if name else "apply needs the project's name"
    assert message in live.apply([config("Not A Name")], name=name, status=1).stderr


def test_what_cannot_be_applied(live):
    ns = live.use_namespace()
    orphan = config("d")
    orphan["metadata"]["ownerReferences"] = [{"apiVersion": "v1", "kind": "Namespace", "name": ns, "uid": "earlier"}]
    refused = [
        (config("a"), "the app has this object more than once"),
        (config("a", ns), "the app has this object more than once"),
        (config("b", "absent"), "the namespace does not exist"),
        (thing("Widget", "a", "example.com/v1"), "the cluster does not serve that kind and version"),
        (config("c") | {"metadata": {"generateName": "c-"}}, "apply needs metadata.name"),
        (orphan, "the cluster has no owner with the uid in metadata.ownerReferences"),
        (deployment("e", "coming", env=[{"name": "A"}] * 2), "spec.template.spec.containers[0].env[1] repeats name=A"),
    ]
    live.intercept()
    done = live.apply(
        [*(manifest for manifest, _ in refused), thing("Namespace", "coming")], "--fail-on=error", status=1
    )
    assert re.findall(r"refused: objects.yaml:\d+: ([^,;]+)", done.stdout) == [reason for _, reason in refused]
    assert live.writes == []


def test_one_refusal_stops_all_and_shows_no_secret(live):
    ns = live.use_namespace()
    secret = thing("Secret", "b", stringData={"role": "server", "key": "two  words\x1b"})
    live.intercept(lambda one: one.is_dry and one.name in "bc" and status(403, f"{one.name}: two  words\x1b \x07"))
    done = live.apply([config("a"), secret, config("c")], status=1)
    assert [line for line in done.stdout.splitlines() if line.startswith("!")] == [
        "!   refused: objects.yaml:3: b: (hidden) \\x07",
        "!   refused: objects.yaml:5: c: (hidden) \\x07",
    ]
    assert f"nothing was applied, since the plan holds a refusal: Secret {ns}/b, ConfigMap {ns}/c" in done.stderr
    assert live.writes == []


def test_an_object_that_cannot_be_read_is_not_taken_for_absent(live):
    live.intercept(lambda request: (request.method, request.name) == ("GET", "a") and status(500, "etcd is down"))
    assert "refused: objects.yaml:1: etcd is down" in live.apply([config("a")], status=1).stdout


ORDERED = """
from k8scdk import App, Chart, k8s

app = App()
late, early = Chart(app, "late", namespace="new"), Chart(app, "early", namespace="new")
late.add_dependency(early)
k8s.KubeConfigMap(late, "c", metadata={"name": "c"})
b = k8s.KubeConfigMap(early, "b", metadata={"name": "b"})
b.add_dependency(k8s.KubeConfigMap(early, "a", metadata={"name": "a"}))
k8s.KubeSecret(early, "free", metadata={"name": "free"})
k8s.KubeNamespace(Chart(app, "last"), "new", metadata={"name": "new"})
app.synth()
"""


def test_order_and_a_failure_that_a_second_run_makes_good(live, project):
    write_app(project, [], live.name)
    project.write("app.py", ORDERED)
    live.kubectl("create namespace new")
    live.intercept(lambda request: request.is_write and request.name == "b" and status(403, "no"))
    assert project.cli("apply", "--yes", status=1, env=live.env).stderr.splitlines()[-5:] == [
        "error: app.py:7: ConfigMap new/b (v1): no",
        "applied 3 of 5",
        "  applied: Namespace new, ConfigMap new/a, Secret new/free",
        "  not applied: ConfigMap new/b, ConfigMap new/c",
        "fix that, and run the same command again to finish",
    ]
    live.intercept()
    assert project.cli("apply", "--yes", env=live.env).stderr.endswith(": 2 added\napplied 2 of 2\n")
    assert live.writes == ["PATCH b", "PATCH c"]
    needs = {entry.path: entry.needs for entry in live.entries() if entry.needs}
    assert needs == {"early/b": ("early/a",), "late/c": ("early",)}


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupted_apply_is_finished_or_undone_by_the_next(name, live):
    ns, ended = live.name, threading.Event()

    def interrupt(request):
        if request.is_write and request.name == "third":
            # As from a terminal, the signal reaches the proxy too.
            os.killpg(live.process.pid, getattr(signal, name))
            return ended.wait(60) and status(500, "too late")
        return None

    live.intercept(interrupt)
    objects = [thing("Namespace", ns), thing("ServiceAccount", "first", namespace=ns), config("third", ns)]
    process = live.start(objects, "--yes")
    said = process.communicate()[1].replace(f"{ns}/", "")
    ended.set()
    assert (process.returncode, *said.splitlines()[-5:]) == (
        130,
        "interrupted",
        "applied 2 of 3",
        f"  applied: Namespace {ns}, ServiceAccount first",
        "  perhaps applied: ConfigMap third",
        "run the same command again to finish",
    )
    live.intercept()
    del objects[1]
    assert live.apply(objects, "--prune").stderr.endswith("applied 1 of 1, deleted 1 of 1\n")
    assert live.names("configmaps,sa", ns) == ["configmap/third"]


def test_a_new_namespace_with_a_quota_and_a_bare_pod(live):
    ns = live.name
    pod = thing("Pod", "a", namespace=ns, spec={"containers": [{"name": "a", "image": "a:1"}]})
    quota = thing("ResourceQuota", "few", namespace=ns, spec={"hard": {"pods": "1"}})
    assert live.apply([pod, quota, thing("Namespace", ns)]).stderr.endswith("applied 3 of 3\n")


def test_a_null_is_kept_only_where_the_schema_gives_it_a_meaning(live):
    ns, group = live.use_namespace(), "nulls.example.com"
    definition = crd(group, plain={"type": "string"}, nullable={"type": "string", "nullable": True})
    live.server.install_crds(json.dumps(definition))
    widget = thing("Widget", "a", f"{group}/v1", spec={"plain": None, "nullable": None})
    live.apply([widget, deployment("web", resources={"limits": {"cpu": None, "memory": "1Gi"}})])
    widget, web = live.get(f"widgets.{group}/a deployment/web -n {ns}")["items"]
    assert widget["spec"] == {"nullable": None}
    assert web["spec"]["template"]["spec"]["containers"][0]["resources"] == {"limits": {"memory": "1Gi"}}


def test_a_user_limited_to_one_namespace(live):
    ns = live.name
    rights = dict.fromkeys(("configmaps", "secrets", "roles", "rolebindings"), "get create patch delete")
    live.kubectl("create", thing("Namespace", ns), *role("deployer", ns, "dana", **rights))
    live.configure(user="dana", namespace=ns)
    # The server's refusals hold the namespace's name, which is also a Secret's value here.
    objects = [thing("Secret", "db", stringData={"database": ns}), *role("reader", None, "eve", configmaps="get")]
    live.apply([*objects, config("a")])
    done = live.apply([*objects, config("b", "default"), config("c")], "--prune", status=1)
    assert 'refused: objects.yaml:7: configmaps "b" is forbidden: User "dana" cannot get' in done.stdout
    live.apply(objects, "--prune")
    assert live.names("configmaps,secrets,roles", ns)[:2] == ["secret/db", "role.rbac.authorization.k8s.io/deployer"]


def test_a_crd_changes_together_with_its_objects(live):
    group, text = "change.example.com", {"type": "string"}
    widget = thing("Widget", "a", f"{group}/v1", spec={"old": "1"}, status="one")
    live.apply([widget, crd(group, old=text)])
    changed = [widget | {"spec": {"new": "2"}}, crd(group, new=text)]
    assert "data: v1: spec.old is no longer declared" in live.apply(changed, status=1).stdout
    live.apply(changed, "--delete-data")
    # Without a status subresource, the status is the app's to set.
    live.apply([changed[0] | {"status": "two"}, changed[1]])
    stored = live.get(f"widgets.{group} a")
    assert (stored["spec"], stored["status"]) == ({"new": "2"}, "two")


def test_a_crd_that_is_never_established_fails_each_time_and_can_be_pruned(live):
    first = crd("clash.example.com")
    live.server.install_crds(json.dumps(first))
    second = json.loads(json.dumps(first).replace("widgets", "gadgets"))
    for _ in range(2):
        assert "gadgets.clash.example.com clashes with another" in live.apply([second], status=1).stderr
    assert live.apply([], *PRUNE_ALL, "--allow-empty").stderr.endswith("deleted 1 of 1\n")


def test_a_fields_type_changes_in_the_crd_and_its_resource_at_once(live):
    ns = live.use_namespace()

    def app(kind, port):
        group = f"{ns}.example.com"
        return [crd(group, port={"type": kind}), thing("Widget", "a", f"{group}/v1", spec={"port": port})]

    live.apply(app("string", "80"))
    live.apply(app("integer", 80))
    assert live.get(f"widgets.{ns}.example.com a -n {ns}")["spec"] == {"port": 80}
    live.apply(app("integer", 81))
    assert live.get(f"widgets.{ns}.example.com a -n {ns}")["spec"] == {"port": 81}
