"""`apply --prune`, on the real cluster."""

import json
import sys

from cluster.objects import config, crd, deployment, eventually, outline, service, thing
from cluster.relay import status

PRUNE_ALL = "--prune", "--delete-data"


def test_prune_beside_foreign_objects_and_another_projects(live):
    ns = live.name
    live.kubectl("create", thing("Namespace", ns), config("foreign", ns), thing("ServiceAccount", "older", "v1", ns))
    live.apply([config("theirs", ns), config("shared", ns)], name="neighbour")
    kept = config("kept", ns)
    kept["metadata"]["annotations"] = {"helm.sh/resource-policy": "keep"}
    names = ("ours", "edited", "shared", "flux", "kubectl", "remade", "owner", "owned")
    live.apply([*(config(name, ns) for name in names), kept, thing("ServiceAccount", "older", "v1", ns)])
    live.kubectl(f"label configmap edited -n {ns} seen=yes")
    live.kubectl("apply --server-side --field-manager=kustomize-controller", config("flux", ns))
    live.kubectl("apply", config("kubectl", ns))
    live.kubectl("replace --force", config("remade", ns))
    reference = {"apiVersion": "v1", "kind": "ConfigMap", "name": "owner"}
    reference["uid"] = live.get(f"configmap owner -n {ns}")["metadata"]["uid"]
    patch = json.dumps({"metadata": {"ownerReferences": [reference]}}, separators=(",", ":"))
    live.kubectl(f"patch configmap owned -n {ns} -p {patch}")

    done = live.apply([config("owned", ns)], "--prune")
    assert outline(done) == [f"- removed ConfigMap {ns}/{name} (v1)" for name in ("edited", "ours")]
    assert done.stderr.replace(f"{ns}/", "").splitlines()[:-2] == [
        "not deleting ServiceAccount older (v1): it was there before this project applied it",
        "not deleting ConfigMap kept (v1): its annotation helm.sh/resource-policy says to keep it",
        "not deleting ConfigMap remade (v1): kubectl-replace has taken it over",
        "not deleting ConfigMap kubectl (v1): kubectl-client-side-apply also manages it",
        "not deleting ConfigMap flux (v1): kustomize-controller also manages it",
        "not deleting ConfigMap shared (v1): k8scdk/neighbour also manages it",
        "not deleting ConfigMap owner (v1): deleting it would also delete ConfigMap owned (v1)",
    ]
    # The last project to drop a shared object deletes it.
    live.apply([config("theirs", ns)], "--prune", name="neighbour")
    left = ("flux", "foreign", "kept", "kubectl", "owned", "owner", "remade", "theirs")
    assert live.names("configmaps,sa", ns) == [*(f"configmap/{name}" for name in left), "serviceaccount/older"]


def test_an_object_taken_over_after_the_plan_is_spared(live):
    ns = live.name
    live.apply([thing("Namespace", ns), config("a", ns)])
    live.before(
        lambda request: request.method == "DELETE" and request.is_write,
        lambda: live.kubectl("apply --server-side", config("a", ns)),
    )
    done = live.apply([thing("Namespace", ns), config("b", ns)], "--prune")
    assert done.stderr.splitlines()[-2:] == [
        f"not deleting ConfigMap {ns}/a (v1) after all: kubectl also manages it",
        "applied 1 of 1, deleted 0 of 1",
    ]
    assert live.names("configmaps", ns) == ["configmap/a", "configmap/b"]


def test_a_namespace_or_crd_goes_only_when_nothing_foreign_goes_with_it(live):
    ns, group, new = live.name, "prune.example.com", f"{live.name}-2"
    widget = thing("Widget", "ours", f"{group}/v1", ns)
    live.apply(
        [thing("Namespace", ns), crd(group), widget, thing("Namespace", new), deployment("web", ns), service("web", ns)]
    )
    # An owner outside the namespace does not make an object ours to delete.
    owner = {
        "apiVersion": "v1",
        "kind": "Namespace",
        "name": "default",
        "uid": live.get("ns default")["metadata"]["uid"],
    }
    foreign = widget | {"metadata": {"name": "foreign", "namespace": ns, "ownerReferences": [owner]}}
    live.kubectl("create", foreign)
    moved = [thing("Namespace", new), config("a", new)]
    done = live.apply(moved, *PRUNE_ALL)
    assert done.stderr.count(f"deleting it would also delete Widget {ns}/foreign") == 2
    assert live.names(f"widgets.{group}", ns) == [f"widget.{group}/foreign"]

    live.kubectl("delete", foreign)
    done = live.apply(moved, *PRUNE_ALL)
    assert [line.split()[1] for line in outline(done)] == ["removed", "data:", "removed", "data:"]
    assert "deleted 2 of 2" in done.stderr
    assert "still there until their finalizers have run" in done.stderr
    assert [one["metadata"]["namespace"] for one in live.inventories()] == [new]


def test_a_namespace_goes_together_with_running_pods(live):
    ns = live.name
    live.apply([thing("Namespace", ns), deployment("web", ns), service("web", ns)])
    eventually(lambda: live.names("pods", ns))
    assert "add --allow-empty" in live.apply([thing("Namespace", ns)], "--prune", status=1).stderr
    assert "deleted 3 of 3" in live.apply([], *PRUNE_ALL, "--allow-empty").stderr
    assert live.inventories() == []


def test_pruning_needs_its_flags_and_comes_after_all_else(live):
    ns = live.use_namespace()
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    live.apply([config("a"), thing("PersistentVolumeClaim", "data", spec=spec)])
    both = f"PersistentVolumeClaim {ns}/data, ConfigMap {ns}/a"
    assert f"left in place without --prune: {both}" in live.apply([]).stderr
    live.intercept(lambda request: (request.method, request.name) == ("DELETE", "a") and status(403, "no"))
    assert f"the plan holds a refusal: ConfigMap {ns}/a" in live.apply([config("b")], *PRUNE_ALL, status=1).stderr
    live.intercept(lambda request: request.is_write and request.name == "b" and status(403, "no"))
    assert f"  not deleted: {both}" in live.apply([config("b")], *PRUNE_ALL, status=1).stderr
    assert live.writes == ["PATCH b"]
    live.intercept()
    assert live.apply([config("b")], *PRUNE_ALL).stderr.endswith("applied 1 of 1, deleted 2 of 2\n")
    assert live.writes == ["PATCH b", "DELETE data", "DELETE a"]
    assert [entry.name for entry in live.entries()] == ["b"]


def test_an_operator_stays_until_its_finalizer_has_run_even_in_a_second_run(live):
    ns, group = live.use_namespace(), "operator.example.com"
    live.apply([crd(group), thing("Widget", "a", f"{group}/v1"), deployment("operator"), config("kept")])
    live.patch(f"widgets.{group} a -n {ns}", {"metadata": {"finalizers": ["example.com/cleanup"]}})
    for is_last in (False, True):
        process = live.start([config("kept")], "--yes", *PRUNE_ALL)
        assert any(line.startswith(f"waiting for Widget {ns}/a") for line in process.stderr)
        assert live.names("deployments", ns) == ["deployment.apps/operator"]
        if is_last:
            live.patch(f"widgets.{group} a -n {ns}", {"metadata": {"finalizers": None}})
        else:
            process.terminate()
        assert process.wait() == (0 if is_last else 130)
    assert (live.names("deployments", ns), [entry.name for entry in live.entries()]) == ([], ["kept"])


def test_an_api_that_is_down_is_no_deletion(live):
    ns = live.use_namespace()
    live.apply([config("a"), thing("PodDisruptionBudget", "web", "policy/v1", spec={"minAvailable": 1})])
    live.intercept(lambda request: request.url.startswith("/apis/policy/") and (503, b"service unavailable", {}))
    assert "the API at /apis/policy/v1 is not available" in live.apply([config("a")], "--prune").stderr
    live.intercept()
    live.apply([config("a")], "--prune")
    assert live.names("pdb", ns) == []


def test_a_successor_gets_the_node_port(live):
    ns = live.use_namespace()
    live.apply([service("old", node_port=30011), config("a")])
    assert "add --prune to delete that first" in live.apply([service("new", node_port=30011)], status=1).stdout
    assert "so that is deleted first" in live.apply([service("new", node_port=30011)], "--prune").stdout
    assert live.names("services,configmaps", ns) == ["service/new"]


def test_successors_get_the_quota(live):
    ns = live.use_namespace()
    live.kubectl(f"create quota few --hard=services=2 -n {ns}")
    eventually(lambda: live.get(f"quota few -n {ns}")["status"].get("used"))
    live.apply([service("a")])
    # Each of these would fit alone, so no dry run is refused.
    live.apply([service("b"), service("c")], "--prune")
    eventually(lambda: live.get(f"quota few -n {ns}")["status"]["used"] == {"services": "2"})
    assert "exceeded quota" in live.apply([service(name) for name in "bde"], "--prune", status=1).stdout
    live.apply([service("b"), service("d")], "--prune")
    assert live.names("services", ns) == ["service/b", "service/d"]


def test_another_environment_script_or_default_namespace_prunes_nothing(live, project):
    live.use_namespace()
    live.apply([config("a")])
    project.write("objects.yaml", json.dumps(config(f"{live.name}-b")))
    project.write("db.py", project.read("app.py"))

    def prune(*flags):
        return project.cli("apply", "--yes", "--prune", *flags, env=live.env).stderr.splitlines()[-2]

    live.intercept()
    assert prune("--app", f"{sys.executable} db.py").startswith(f"{live.name}:db.py on context local")
    live.configure(namespace="default")
    assert prune("--app", f"{sys.executable} app.py").startswith(f"{live.name} on context local")
    project.write("k8scdk.yaml", f"name: {live.name}\nenvironments: {{eu: {{}}}}")
    project.write("objects.yaml", json.dumps(config(f"{live.name}-c")))
    assert prune("-e", "eu").startswith(f"{live.name}/eu on context local")
    assert [write for write in live.writes if write.startswith("DELETE")] == []
