"""`apply` beside other field managers: deployers, controllers and people."""

import pytest

from cluster.objects import config, deployment, eventually, outline, thing


def test_a_conflict_is_shown_and_forced_only_on_request(live):
    web = deployment(live.name)
    web["spec"]["replicas"] = 2
    live.apply([web])
    live.kubectl(f"scale deployment {live.name} --replicas=5")
    done = live.apply([web], status=1)
    assert outline(done)[1] == "!   conflict: objects.yaml:1: kubectl has set spec.replicas to something else"
    assert live.get(f"deployment {live.name}")["spec"]["replicas"] == 5
    live.apply([web], "--force-conflicts")
    assert live.get(f"deployment {live.name}")["spec"]["replicas"] == 2


def test_adopting_what_kubectl_or_helm_made(live):
    ns = live.name
    live.kubectl("create", thing("Namespace", ns))
    live.kubectl("apply", config("applied", ns, a="1", b="2"))
    live.kubectl("create --field-manager=helm", config("helm", ns, a="0", b="2"))
    objects = [config("applied", ns), config("helm", ns)]
    # The second key would go without a word from kubectl.
    done = live.apply(objects, "--adopt", "hlem", status=1)
    assert "did you mean 'helm'?" in done.stderr
    assert [line.partition("objects.yaml:")[2] for line in outline(done) if "conflict" in line] == [
        "1: kubectl-client-side-apply has set fields that the app does not, which would go",
        "3: helm has set data.a to something else",
    ]
    done = live.apply(objects, "--adopt", "helm", "--adopt", "kubectl-client-side-apply")
    assert "  in each of these 2:\n    data.b\n" in done.stdout
    assert [one["data"] for one in live.get(f"configmaps applied helm -n {ns}")["items"]] == [{"a": "1"}] * 2
    live.apply([], "--prune", "--allow-empty")
    assert (live.names("configmaps", ns), live.inventories()) == ([], [])


def container(live):
    return live.get(f"deployment web -n {live.name}")["spec"]["template"]["spec"]["containers"][0]


def test_what_kubectl_applied_is_taken_over_cleanly(live):
    ns = live.use_namespace()
    live.kubectl("apply", deployment("web", ns, env=[{"name": "A"}], ports=[{"containerPort": 80}]))
    live.apply([deployment("web", ns, env=[{"name": "A"}], ports=[{"containerPort": 80}])])
    stored = live.get(f"deployment web -n {ns}")["metadata"]
    assert {entry["manager"] for entry in stored["managedFields"]} <= {f"k8scdk/{ns}", "kube-controller-manager"}
    assert not any("last-applied" in key for key in stored["annotations"])
    assert len(live.names("replicasets", ns)) == 1
    live.apply([deployment("web", ns)])
    assert container(live).keys().isdisjoint(["env", "ports"])


def test_adopting_swaps_a_probes_handler(live):
    ns = live.use_namespace()
    live.kubectl("create --field-manager=helm", deployment("web", ns, livenessProbe={"httpGet": {"port": 80}}))
    live.apply([deployment("web", ns, livenessProbe={"tcpSocket": {"port": 80}})], "--adopt", "helm")
    assert container(live)["livenessProbe"].keys() & {"httpGet", "tcpSocket"} == {"tcpSocket"}


def test_a_field_added_by_hand_is_named_and_undone_on_request(live):
    ns = live.use_namespace()
    app = [deployment("web"), config("settings"), thing("Secret", "keys", type="Opaque")]
    live.apply(app)
    for command in (
        "set env deployment web DEBUG=1",
        "rollout restart deployment web",
        "scale deploy web --replicas=2",
    ):
        live.kubectl(f"{command} -n {ns}")
    live.patch(f"configmap settings -n {ns}", {"data": {"b": "2"}})
    live.patch(f"secret keys -n {ns}", {"stringData": {"b": "2"}})
    advice = "by hand, which stays; put it in the app, or remove it with"
    assert [line for line in outline(live.apply(app)) if line.startswith("!")] == [
        "!   warning: kubectl-set has added spec.template.spec.containers[name=web].env[name=DEBUG]"
        f" {advice} --force-conflicts",
        f"!   warning: kubectl-patch has added data.b {advice} --adopt kubectl-patch",
    ]
    live.apply(app, "--force-conflicts")
    web, settings = live.get(f"deployment/web configmap/settings -n {ns}")["items"]
    assert ("env" in container(live), web["spec"]["replicas"], settings["data"]["b"]) == (False, 2, "2")
    assert "kubectl.kubernetes.io/restartedAt" in web["spec"]["template"]["metadata"]["annotations"]
    assert "Deployment" not in live.apply(app).stdout


def test_a_port_that_was_changed_by_hand_is_a_conflict(live):
    ns = live.use_namespace()
    app = [thing("Service", "web", spec={"ports": [{"name": "http", "port": 80}]})]
    live.apply(app)
    address = live.get(f"service web -n {ns}")["spec"]["clusterIP"]
    live.patch(f"service web -n {ns}", [{"op": "replace", "path": "/spec/ports/0/port", "value": 90}], "--type=json")
    assert "kubectl-patch has added spec.ports[port=90, protocol=TCP] by hand" in live.apply(app, status=1).stdout
    live.apply(app, "--force-conflicts")
    spec = live.get(f"service web -n {ns}")["spec"]
    assert ([port["port"] for port in spec["ports"]], spec["clusterIP"]) == ([80], address)


def test_a_service_does_not_stay_headless_or_dual_stack_unsaid(live):
    ns = live.use_namespace()

    def service(**fields):
        return [thing("Service", "web", spec={"ports": [{"port": 80}], "selector": {"app": "web"}, **fields})]

    for dual_stack in ({"selector": {}}, {"ipFamilyPolicy": "PreferDualStack"}):
        live.apply(service(clusterIP="None", **dual_stack))
        live.apply(service(clusterIP="None"))
        assert live.get(f"service web -n {ns}")["spec"]["ipFamilyPolicy"] == "SingleStack"
    assert "spec.clusterIP cannot change; add --replace" in live.apply(service(), status=1).stdout
    live.apply(service(), "--replace")
    assert live.get(f"service web -n {ns}")["spec"]["clusterIP"].startswith("10.")


def test_a_service_that_another_manager_made_headless_stays_so(live):
    ns = live.use_namespace()
    live.kubectl("apply --server-side", thing("Service", "web", namespace=ns, spec={"clusterIP": "None"}))
    live.apply([thing("Service", "web", spec={"ports": [{"port": 80}]})])
    assert live.get(f"service web -n {ns}")["spec"]["clusterIP"] == "None"


@pytest.mark.parametrize("autoscaler", ["own", "foreign", "none"])
def test_dropping_replicas(autoscaler, live):
    ns, web = live.use_namespace(), deployment("web")
    live.apply([web | {"spec": web["spec"] | {"replicas": 3}}])
    spec = {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}, "maxReplicas": 5}
    scaler = thing("HorizontalPodAutoscaler", "web", "autoscaling/v2", ns, spec=spec)
    if autoscaler == "foreign":
        live.kubectl("create", scaler)
    for image in ("web:1", "web:2") if autoscaler == "own" else ["web:2"]:
        live.apply([deployment("web", image=image), *([scaler] if autoscaler == "own" else [])])
    assert live.get(f"deployment web -n {ns}")["spec"]["replicas"] == (1 if autoscaler == "none" else 3)


def test_a_blank_that_a_controller_fills_is_the_controllers(live):
    ns, rbac = live.use_namespace(), "rbac.authorization.k8s.io/v1"
    selectors = [{"matchLabels": {"rbac.authorization.k8s.io/aggregate-to-view": "true"}}]
    role = thing("ClusterRole", ns, rbac, rules=[], aggregationRule={"clusterRoleSelectors": selectors})
    live.apply([role, config("bundle", ca="", a="1")])
    eventually(lambda: live.get(f"clusterrole {ns}").get("rules"))
    live.kubectl("apply --server-side --force-conflicts --field-manager=injector", config("bundle", ns, ca="pem"))
    live.apply([role, config("bundle", ca="", a="2")])
    assert live.get(f"configmap bundle -n {ns}")["data"] == {"ca": "pem", "a": "2"}
    # Neither controller is a rival.
    assert live.apply([config("b")], "--prune").stderr.endswith("deleted 2 of 2\n")
