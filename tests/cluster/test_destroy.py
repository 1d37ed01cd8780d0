import pytest

from cluster.objects import config, deployment, eventually, outline, thing, write_app
from k8scdk.cluster.plan.claims import is_claim_of

PREVIEW = """
    from k8scdk import App, Chart, Include, k8s

    app = App()
    name = "previews-" + app.node.get_context("environment")
    chart = Chart(app, "shop", namespace=name)
    k8s.KubeNamespace(chart, "namespace", metadata={"name": name})
    for included in Include(chart, "all", url="objects.yaml").api_objects:
        included.add_merge_patch({"metadata": {"namespace": name}})
    app.synth()
"""
CLAIM = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}


def database(name="db", namespace=None):
    spec = deployment(name, label=name, envFrom=[{"secretRef": {"name": name}}])["spec"]
    spec["volumeClaimTemplates"] = [{"metadata": {"name": "data"}, "spec": CLAIM}]
    secret = thing("Secret", name, namespace=namespace, stringData={"password": "plum-quince"})
    return [thing("StatefulSet", name, "apps/v1", namespace, spec=spec), secret]


@pytest.mark.parametrize(
    ("name", "label", "expected"),
    [("data-db-0", "db", True), ("data-db-12", "db", True), ("data-db-1-0", "db", False), ("data-db-0", "x", False)],
)
def test_a_claim_goes_by_its_name_and_labels(name, label, expected):
    claim = thing("PersistentVolumeClaim", name)
    claim["metadata"]["labels"] = {"a": label}
    assert is_claim_of(database()[0], claim) is expected


def test_one_of_two_previews_is_destroyed(live):
    def cli(*arguments, **options):
        return live.project.cli(*arguments, env=live.env, **options)

    def objects(environment):
        return live.names("statefulsets,deployments,secrets,configmaps,pvc", f"previews-{environment}")

    write_app(live.project, [*database(), deployment("web"), config("settings")])
    live.project.write("app.py", PREVIEW)
    live.project.write("k8scdk.yaml", f"name: {live.name}\nenvironments: {{'pr-*': {{}}}}")
    assert len(cli("apply", "-y", "-e", "pr-1").stdout.splitlines()) == 5
    cli("apply", "-y", "-e", "pr-2")
    whole = objects("pr-2")
    (live.project.path / "app.py").unlink()

    assert "add --yes" in cli("destroy", "-e", "pr-1", status=1).stderr
    assert "add --delete-data" in cli("destroy", "-y", "-e", "pr-1", status=1).stderr
    assert objects("pr-1") == ["statefulset.apps/db", "secret/db", "persistentvolumeclaim/data-db-0"]

    done = cli("destroy", "-y", "-e", "pr-1", "--delete-data")
    assert "- removed PersistentVolumeClaim previews-pr-1/data-db-0 (v1)" in outline(done)
    assert "left behind" not in done.stdout
    assert "namespace/previews-pr-1" not in live.kubectl("get namespaces -o name").split()
    records = live.get(f"configmaps,secrets -A -l k8scdk/project={live.name}")["items"]
    assert [one["metadata"]["labels"]["k8scdk/environment"] for one in records] == ["pr-2", "pr-2"]
    assert objects("pr-2") == whole
    assert "has nothing on" in cli("destroy", "-y", "-e", "pr-1").stderr


def test_what_is_kept_stays_with_what_it_needs_and_a_strangers_object_holds_its_namespace(live):
    ns, other = live.name, f"{live.name}-2"
    kept, secret = database(namespace=ns)
    kept["metadata"]["annotations"] = {"k8scdk/keep": "true"}
    live.apply([thing("Namespace", ns), thing("Namespace", other), kept, secret, config("a", ns)])
    live.kubectl("create", config("strangers", other))

    done = live.project.cli("destroy", "-y", "--delete-data", env=live.env, status=1)
    assert f"{live.name} still has Namespace {other};" in done.stderr
    assert live.names("configmaps", other) == ["configmap/strangers"]
    live.kubectl(f"label namespace {other} k8scdk/keep=true")
    live.project.cli("destroy", "-y", "--delete-data", env=live.env)
    staying = ["statefulset.apps/db", "secret/db", "persistentvolumeclaim/data-db-0"]
    assert live.names("statefulsets,secrets,configmaps,pvc", ns) == staying
    assert live.get(f"configmaps,secrets -A -l k8scdk/project={live.name}")["items"] == []


def test_what_is_kept_is_still_known_to_a_second_destroy(live):
    ns = live.name
    kept = config("kept", ns)
    kept["metadata"]["annotations"] = {"helm.sh/resource-policy": "keep"}
    live.apply([thing("Namespace", ns), kept, *database(namespace=ns)], "--no-wait")
    assert "ConfigMap" not in live.project.cli("destroy", "-y", env=live.env, status=1).stderr.splitlines()[-1]
    live.project.cli("destroy", "-y", "--delete-data", env=live.env)
    assert (live.names("statefulsets,secrets,configmaps,pvc", ns), live.inventories()) == (["configmap/kept"], [])


def test_without_waiting_a_namespace_that_is_going_is_no_failure(live):
    live.apply([thing("Namespace", live.name), config("a", live.name)])
    done = live.project.cli("destroy", "-y", "--delete-data", "--no-wait", env=live.env)
    assert done.stderr.endswith("deleted 2 of 2\n")


def test_a_destroy_that_stops_before_the_claims_finishes_later(live):
    ns = live.use_namespace()
    live.apply(database())
    live.patch(f"pvc data-db-0 -n {ns}", {"metadata": {"finalizers": ["kubernetes.io/pvc-protection", "a.example/b"]}})
    done = live.project.cli("destroy", "-y", "--delete-data", "--timeout", "1s", env=live.env, status=1)
    assert "a.example/b" in done.stderr
    assert "data-db-0" in [entry.name for entry in live.entries()]
    eventually(lambda: not live.names("pods", ns))
    live.patch(f"pvc data-db-0 -n {ns}", {"metadata": {"finalizers": None}})
    live.project.cli("destroy", "-y", "--delete-data", env=live.env)
    assert (live.names("statefulsets,secrets,pvc", ns), live.inventories()) == ([], [])


def test_a_pruned_namespace_takes_its_stateful_sets_claims(live):
    ns = live.name
    live.apply([thing("Namespace", ns), *database(namespace=ns)])
    live.kubectl("create", thing("Lease", "leader", "coordination.k8s.io/v1", ns))
    live.apply([], "--prune", "--allow-empty", "--delete-data")
    assert f"namespace/{ns}" not in live.kubectl("get namespaces -o name").split()
