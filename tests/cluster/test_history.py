import base64
import json
import random
import signal
import subprocess

import pytest

from cluster.objects import config, deployment, job, outline, role, thing
from k8scdk.cli.blame_cluster import rows_of
from k8scdk.cluster.client.api import connected
from k8scdk.cluster.client.connection import find_cluster
from k8scdk.cluster.ownership.history import History, add_revision, read_history
from k8scdk.cluster.ownership.inventory import read_inventory
from k8scdk.cluster.ownership.owner import Owner
from k8scdk.cluster.ownership.revisions import Contents, Outcome, Revision
from k8scdk.cluster.plan.items import Written
from k8scdk.cluster.plan.recording import contents_of, masked_context, objects_of
from k8scdk.cluster.plan.rollback import chosen_revision
from k8scdk.errors import K8sCdkError
from support import DATA

OUTCOMES = {"s": Outcome.SUCCEEDED, "f": Outcome.FAILED, "i": Outcome.INTERRUPTED}
PASSWORD = "plum-quince-4471"


def history(text):
    """Each word is a revision: its outcome's initial, and then the number that it restores, if any."""
    words = enumerate(text.split(), 1)
    return History(
        [Revision(number=n, outcome=OUTCOMES[word[0]], restores=int(word[1:] or 0) or None) for n, word in words]
    )


def revisions(live):
    return json.loads(live.project.cli("history", "--format", "json", env=live.env).stdout)["revisions"]


def outcomes(live):
    return [(revision["revision"], revision["outcome"]) for revision in revisions(live)]


@pytest.mark.parametrize(
    ("text", "expected"), [("s s", 1), ("s s f", 2), ("s f i f", 1), ("s s s1", 2), ("s s i1", 1), ("s s f1 f1", 1)]
)
def test_the_default_revision(text, expected):
    assert chosen_revision(history(text), None).number == expected


@pytest.mark.parametrize(
    ("text", "number", "message"),
    [("s", None, "no revision succeeded before"), ("f s", None, "no revision succeeded"), ("s s", 0, "it has 1, 2")],
)
def test_no_revision_to_go_back_to(text, number, message):
    with pytest.raises(K8sCdkError, match=message):
        chosen_revision(history(text), number)


@pytest.mark.parametrize(
    ("text", "expected"), [("s " * 10, [*range(2, 11)]), ("s " + "f " * 9, [1, *range(3, 11)]), ("f s", [1, 2])]
)
def test_failures_never_push_the_last_success_out(text, expected):
    assert sorted(revision.number for revision in history(text).survivors()) == expected


@pytest.mark.parametrize(
    ("key", "value", "is_hidden"),
    [
        ("tag", "1.4", False),
        ("replicas", "7", False),
        ("host", "db", False),
        ("empty", "", False),
        ("db", PASSWORD, True),
        ("db", f'{{"a": "{PASSWORD}"}}', True),
        ("db", "in-a-url", True),
        ("pin", "1234", True),
        ("adminPassword", "hashed by the app", True),
        ("admin", '{"token": "t"}', True),
        ("broker", "amqp://me:word@host", True),
    ],
)
def test_which_context_values_are_hidden(key, value, is_hidden):
    data = {"url": base64.b64encode(b"postgres://me:in-a-url@db").decode()}
    secret = thing("Secret", "db", stringData={"a": PASSWORD, "pin": "1234"}, data=data)
    assert masked_context({key: value}, [secret, config("a")]) == {key: "(hidden)" if is_hidden else value}


def test_a_revision_notes_only_the_secret_texts_that_it_holds():
    objects = [Written(config("a", url=f"x/{PASSWORD}"), None, "shop/a", ("shop/b",), 1)]
    contents = contents_of(objects, [PASSWORD, "in no object", "x"])
    assert contents.hidden == [PASSWORD]
    assert objects_of(Revision(packed=contents.packed())) == objects


def test_blame_follows_a_list_item_by_its_name():
    def web(value, *first):
        return deployment("web", env=[*first, {"name": "LEVEL", "value": value}])

    added = {"name": "FIRST", "value": "x"}
    versions = list(zip(history("s s f s").revisions, [web("a"), web("a", added), web("b"), web("b")], strict=True))
    field = ("spec", "template", "spec", "containers", 0, "env", 0, "value")
    env = {"f:env": {'k:{"name":"LEVEL"}': {"f:value": {}}}}
    held = {"f:spec": {"f:template": {"f:spec": {"f:containers": {'k:{"name":"web"}': env}}}}}
    live = web("c", added)
    live["metadata"]["managedFields"] = [{"manager": "kubectl-edit", "fieldsV1": held}, {"manager": "other"}]
    assert [(row[0], row[2], row[4]) for row in rows_of(web("b"), field, versions, live, "ours")] == [
        ("revision 1", "", '"a"'),
        ("revision 3 (failed)", "", '"b"'),
        ("revision 4", "", '"b"'),
        ("changed", "kubectl-edit", ""),
        ("now", "", '"c"'),
    ]


def test_a_bad_release_is_rolled_back_without_its_job(live):
    ns = live.use_namespace()

    def release(number, tag):
        pod = {"restartPolicy": "Never", "containers": [{"name": "main", "image": "migrate:1"}]}
        job = thing("Job", f"migrate-{number}", "batch/v1", spec={"template": {"spec": pod}})
        return [job, deployment("web", image=f"web:{tag}"), config(f"settings-{number}")]

    def image():
        return live.get(f"deployment web -n {ns}")["spec"]["template"]["spec"]["containers"][0]["image"]

    live.apply(release(1, "1"))
    live.apply(release(2, "2"), "--prune")
    done = live.apply(release(2, "missing"), "--rollback-on-failure", "--timeout", "4s", status=1)
    assert done.stderr.endswith("the deploy failed, and was rolled back to revision 2\n")
    assert image() == "web:2"

    live.project.write("app.py", "raise SystemExit('broken')")
    live.patch(
        f"deployment web -n {ns}",
        [{"op": "add", "path": "/spec/template/spec/containers/0/image", "value": "web:9"}],
        "--type=json",
    )
    assert "--force-conflicts" in live.project.cli("rollback", "1", "--yes", env=live.env, status=1).stderr
    done = live.project.cli("rollback", "1", "--yes", "--prune", "--force-conflicts", env=live.env)
    assert f"- removed ConfigMap {ns}/settings-2 (v1)" in outline(done)
    assert (image(), live.get(f"deployment web -n {ns}")["status"]["updatedReplicas"]) == ("web:1", 1)
    assert "job.batch/migrate-1" not in live.names("jobs", ns)
    assert [(one["outcome"], one["restores"]) for one in revisions(live)] == [
        *[("succeeded", None), ("succeeded", None), ("failed", None)],
        *[("succeeded", 2), ("succeeded", 1)],
    ]


APP = """
    from k8scdk import App, Chart, k8s

    app = App()
    chart, login = Chart(app, "shop"), app.node.get_context("login")
    k8s.KubeSecret(chart, "db", metadata={"name": "db"}, string_data={"login": login})
    data = {"level": app.node.get_context("level"), "url": f"db/{login}"}
    k8s.KubeConfigMap(chart, "settings", metadata={"name": "settings"}, data=data)
    app.synth()
"""


def test_a_user_limited_to_one_namespace_has_history_and_blame_and_sees_no_secret(live):
    ns, printed = live.name, []
    rights = dict.fromkeys(("configmaps", "secrets"), "get create patch delete")
    live.kubectl("create", thing("Namespace", ns), *role("deployer", ns, "dana", **rights))
    live.configure(user="dana", namespace=ns)
    live.project.write("app.py", APP)
    live.project.write("k8scdk.yaml", f"name: {ns}")
    git = (
        "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a && git rev-parse HEAD"
    )
    commit = subprocess.check_output(git, shell=True, cwd=live.project.path, text=True).strip()

    def cli(*arguments):
        done = live.project.cli(*arguments, env=live.env)
        printed.append(done.stdout + done.stderr)
        return done.stdout

    context = ["-c", f"login={PASSWORD}-2", "-c", "level=debug"]
    live.project.cli("apply", "-y", "-c", f"login={PASSWORD}-1", "-c", "level=info", env=live.env)
    for _ in range(2):
        live.project.cli("apply", "-y", *context, env=live.env)
    first, second = json.loads(cli("history", "--format", "json"))["revisions"]
    assert (first["user"], first["commit"], first["dirty"]) == ("dana", commit, False)
    assert second["context"] == {"login": "(hidden)", "level": "debug"}
    assert cli("history").splitlines()[2].endswith(f"dana  {commit[:10]}  apply -c 'login=(hidden)' -c level=debug")

    live.patch(f"configmap settings -n {ns}", {"data": {"level": "trace"}})
    rows = [line.split() for line in cli("blame", "shop/settings", "data.level", "--cluster", *context).splitlines()]
    assert [[word for word in row if not word.endswith("Z")] for row in rows[-4:]] == [
        ["revision", "1", "dana", commit[:10], '"info"'],
        ["revision", "2", "dana", commit[:10], '"debug"'],
        ["changed", "kubectl-patch"],
        ["now", '"trace"'],
    ]
    assert cli("blame", "shop/db", "stringData.login", "--cluster", *context).count("dana") == 2
    assert cli("blame", "shop/settings", "data.url", "--cluster", *context).count('"(hidden)"') == 6
    assert "    data.url\n-     (hidden)\n+     (hidden)\n" in cli("rollback", "-y", "--force-conflicts")
    assert base64.b64decode(live.get(f"secret db -n {ns}")["data"]["login"]).decode() == f"{PASSWORD}-1"
    assert PASSWORD not in "".join(printed)
    cli("destroy", "-y")
    assert live.kubectl(f"get configmaps,secrets -n {ns} -o name").split() == ["configmap/kube-root-ca.crt"]


def test_a_user_who_may_not_write_secrets_deploys_without_history(live):
    ns = live.name
    live.kubectl("create", thing("Namespace", ns), *role("deployer", ns, "eve", configmaps="get create patch delete"))
    live.configure(user="eve")
    assert "keeping no history" in live.apply([config("a", ns)]).stderr
    assert "keeping no" not in live.apply([config("a", ns)]).stderr
    assert "--namespace" in live.project.cli("destroy", "-y", env=live.env, status=1).stderr
    assert "cannot be read" in live.project.cli("rollback", "-y", "-n", ns, env=live.env, status=1).stderr
    live.project.cli("destroy", "-y", "-n", ns, env=live.env)
    assert (live.names("configmaps", ns), live.inventories()) == ([], [])


def test_an_interrupted_deploy_and_a_partial_one_are_recorded(live):
    ns = live.use_namespace()
    live.apply([config("a"), config("b")])
    live.before(
        lambda request: request.is_write and request.name == "b", lambda: live.process.send_signal(signal.SIGINT)
    )
    assert live.start([config("a"), config("b", a="bad")], "--yes").wait() == 130
    live.apply([config("a", a="hotfix"), config("b", a="worse")], "--only", "shop/all/a-configmap")
    assert outcomes(live) == [(1, "succeeded"), (2, "interrupted"), (3, "succeeded")]
    live.project.cli("rollback", "3", "-y", env=live.env)
    assert [live.get(f"configmap {name} -n {ns}")["data"] for name in "ab"] == [{"a": "hotfix"}, {"a": "1"}]


def test_ten_revisions_of_any_size_move_with_the_inventory(live, monkeypatch):
    ns, owner = live.use_namespace(), Owner(live.name)
    live.apply([config("a", ns)])
    for name, value in live.env.items():
        monkeypatch.setenv(name, value)
    noise = base64.b64encode(random.Random(0).randbytes(1_200_000)).decode()
    with connected(find_cluster()) as client:
        inventory = read_inventory(client, owner, [ns])
        for number in range(2, 14):
            packed = Contents([{"manifest": config("a", a=noise if number in (2, 13) else "")}]).packed()
            revision = Revision(
                number=number, outcome=Outcome.SUCCEEDED if number < 13 else Outcome.FAILED, packed=packed
            )
            add_revision(client, owner, inventory.copies[ns].config_map, read_history(client, inventory), revision)
        assert read_history(client, inventory).latest == revision
    assert len(live.kubectl(f"get secrets -n {ns} -o name").split()) == 11
    live.apply([thing("Namespace", f"{ns}-2"), config("a", f"{ns}-2")], "--prune")
    assert [number for number, _ in outcomes(live)] == list(range(5, 15))
    assert len(live.kubectl(f"get secrets -n {ns}-2 -o name").split()) == 11


@pytest.mark.parametrize("kind", ["deployment", "job"])
def test_a_deploy_that_did_not_wait_fails_once_it_is_seen_to(live, kind):
    ns = live.use_namespace()
    good = [deployment("web", ns)]
    bad = [deployment("web", ns, image="web:missing")] if kind == "deployment" else [*good, job("seed", "db:crash")]
    live.apply(good)
    live.apply(bad, "--no-wait")
    assert live.project.cli("history", env=live.env).stdout.endswith("apply --no-wait\n")
    if kind == "job":
        live.kubectl(f"wait job/seed -n {ns} --for=condition=Failed")
    done = live.apply(bad, "--timeout", "4s", "--rollback-on-failure", status=1)
    assert done.stderr.endswith("was rolled back to revision 1\n")
    assert outcomes(live) == [(1, "succeeded"), (2, "failed"), (3, "succeeded")]


def test_going_back_to_a_hotfix_keeps_what_a_failed_deploy_had_added(live):
    ns = live.use_namespace()

    def app(image):
        return [config("settings", ns), deployment("web", ns, image=image)]

    live.apply(app("web:missing"), "--timeout", "2s", status=1)
    (web,) = [entry.path for entry in live.entries() if entry.name == "web"]
    live.apply(app("web:1"), "--only", web)
    live.apply(app("web:missing"), "--timeout", "4s", "--prune", "--rollback-on-failure", status=1)
    assert (outcomes(live)[-1], live.names("configmaps", ns)) == ((4, "succeeded"), ["configmap/settings"])


def test_a_rollback_leaves_a_claim_its_larger_size(live):
    ns = live.use_namespace()
    growing = thing("StorageClass", ns, "storage.k8s.io/v1", provisioner="example.com/disk", allowVolumeExpansion=True)
    live.kubectl("create", growing)

    def app(size):
        spec = {"accessModes": ["ReadWriteOnce"], "storageClassName": ns, "resources": {"requests": {"storage": size}}}
        return [thing("PersistentVolumeClaim", "data", spec=spec), config("settings", size=size)]

    live.apply(app("1Gi"))
    live.apply(app("2Gi"))
    assert "keeps its larger size" in live.project.cli("rollback", "-y", env=live.env).stderr
    assert live.get(f"configmap settings -n {ns}")["data"] == {"size": "1Gi"}
    assert "annotations" not in live.apply(app("1Gi"), status=1).stdout


def test_a_plan_hides_what_was_secret_in_an_earlier_deploy(live):
    ns = live.use_namespace()
    live.apply([config("settings", ns, url=f"db/{PASSWORD}")], "-c", f"password={PASSWORD}")
    assert live.apply([config("settings", ns, url="db")]).stdout.endswith("-     (hidden)\n+     db\n")


def test_a_stored_history_of_format_1_opens_whole(live):
    live.kubectl("create", thing("Namespace", "stored-history"))
    live.kubectl("create", *json.loads((DATA / "history/1.json").read_text()))
    live.project.write("k8scdk.yaml", "name: stored-history")
    live.name = "stored-history"
    assert revisions(live)[0] == {
        "revision": 1,
        "outcome": "succeeded",
        "time": "2026-03-02T09:14:07Z",
        "user": "dana",
        "machine": "ci@runner",
        "commit": "3f2a9c1d07" * 4,
        "dirty": False,
        "context": {"tag": "1"},
        "only": [],
        "noWait": False,
        "restores": None,
        "defaultNamespace": None,
    }
    assert "--same-project" in live.project.cli("rollback", "1", "-y", env=live.env, status=1).stderr
    done = live.project.cli("rollback", "1", "-y", "--same-project", env=live.env)
    assert live.get("configmap settings -n stored-history")["data"] == {"url": f"db/{PASSWORD}"}
    assert outline(done) == ["+ added ConfigMap stored-history/settings (v1)"]


def test_a_damaged_revision_is_left_out_and_a_newer_format_is_left_alone(live):
    ns = live.use_namespace()
    for value in "12":
        live.apply([config("a", a=value)])
    first = f"secret {live.inventory_name}-history-0 -n {ns}"
    live.patch(first, {"stringData": {"objects.gz": "cut short"}})
    assert "-history-0 is damaged" in live.project.cli("history", env=live.env).stderr
    assert [revision["revision"] for revision in revisions(live)] == [2]
    live.patch(first, {"stringData": {"revision.json": '{"format": 2}'}})
    assert "upgrade k8scdk" in live.project.cli("history", env=live.env, status=1).stderr
    assert "keeping no history" in live.apply([config("a", a="3")]).stderr
