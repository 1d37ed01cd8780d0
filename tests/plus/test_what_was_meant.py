"""Calls that would otherwise be lost, or open more than they say."""

import pytest

from k8scdk import Chart, K8sCdkError, Lazy, Overlay, Testing, plus


def web(scope, id="web", **options):
    return plus.Deployment(scope, id, containers=[{"image": "i", "args": ["a"]}], **options)


EDITS = {
    "Container.args": lambda chart: web(chart).containers[0].args.append("b"),
    "AbstractPod.containers": lambda chart: web(chart).containers.clear(),
    "Env.variables": lambda chart: web(chart).containers[0].env.variables.update(A="b"),
    "ConfigMap.data": lambda chart: plus.ConfigMap(chart, "m").data.update(a="b"),
}


@pytest.mark.parametrize("getter", EDITS)
def test_an_edit_of_a_getters_copy_fails_the_synth(chart, getter):
    EDITS[getter](chart)
    with pytest.raises(K8sCdkError, match=rf"meant.py:\d+: {getter} is a copy"):
        Testing.synth(chart)


def test_a_copy_is_a_plain_list_to_read_or_copy_again(chart):
    args = web(chart).containers[0].args
    list(args).append("b")
    assert (type(args), len(Testing.synth(chart))) == (list, 1)


def test_an_attribute_that_nothing_reads_is_refused(chart):
    class Own(plus.Deployment):
        def __init__(self, scope, id):
            super().__init__(scope, id)
            self.isolate = self.team = "own"

    Own(chart, "own").team = "other"
    for part, name in ((web(chart), "namespace"), (Own(chart, "other"), "node_selector")):
        with pytest.raises(K8sCdkError, match=f"'{name}' cannot be set"):
            setattr(part, name, "x")


def test_a_part_in_text_is_refused_and_a_choice_gives_its_text(chart):
    deployment = web(chart)
    assert f"{plus.ImagePullPolicy.NEVER} {plus.Cpu.millis(5)}" == "Never 5m"
    plus.ConfigMap(chart, "m", data={"a": f"{deployment.containers[0]}", "b": f"{deployment.metadata}"})
    with pytest.raises(K8sCdkError, match=r"(?s)data.a: holds the Python repr.*data.b: holds the Python repr"):
        Testing.synth(chart)


def test_a_used_up_generator_opens_no_port(chart):
    ports = (plus.NetworkPolicyPort.tcp(number) for number in (80,))
    web(chart, "a").connections.allow_to(web(chart, "b"), ports=ports)
    with pytest.raises(K8sCdkError, match="this generator has already been used up"):
        web(chart, "c").connections.allow_to(web(chart, "d"), ports=ports)


def test_none_does_not_select_everything(chart):
    for select, name in ((plus.Pods.select, "labels"), (plus.Namespaces.select, "names")):
        with pytest.raises(K8sCdkError, match=f"{name} is None, so the selector would match everything"):
            select(chart, "none", **{name: None})
    plus.NetworkPolicy(chart, "p", selector=plus.Pods.select(chart, "lazy", labels={"app": Lazy(lambda: None)}))
    with pytest.raises(K8sCdkError, match=r"podSelector.matchLabels.app: is None"):
        Testing.synth(chart)


def test_restricted_is_checked_on_a_pod_that_mounts_a_claim_template(chart):
    database = plus.StatefulSet(chart, "db", restricted=True, containers=[{"image": "db", "port_number": 5432}])
    database.add_volume_claim_template(name="data", storage="1Gi", access_modes=["ReadWriteOnce"])
    database.containers[0].mount("/data", plus.Volume.from_name(chart, "data", "data"))
    assert Testing.synth(chart)
    database.api_object.add_merge_patch({"spec": {"template": {"spec": {"hostNetwork": True}}}})
    with pytest.raises(K8sCdkError, match="hostNetwork"):
        Testing.synth(chart)


def test_pods_do_not_move_away_from_the_policy_that_isolates_them(chart):
    web(chart, isolate=True).metadata.add("namespace", "edge")
    with pytest.raises(K8sCdkError, match="moved to the namespace 'edge', where this policy does not isolate them"):
        Testing.synth(chart)


def test_restricted_is_checked_after_a_later_final_rule(chart):
    web(chart, restricted=True)
    Overlay(chart, final=True).add_container_patch({"securityContext": {"runAsNonRoot": False}})
    with pytest.raises(K8sCdkError, match="runAsNonRoot"):
        Testing.synth(chart)


@pytest.mark.parametrize("is_early", [True, False])
def test_a_connection_opens_only_the_ports_of_containers_and_sidecars(chart, is_early):
    client, server = web(chart, "client"), plus.Deployment(chart, "server")
    if is_early:
        client.connections.allow_to(server)
    server.add_container(image="i", port_number=80)
    server.add_init_container(image="i", port_number=81)
    server.add_init_container(image="i", port_number=82, restart_policy=plus.ContainerRestartPolicy.ALWAYS)
    if not is_early:
        client.connections.allow_to(server)
    specs = [one["spec"] for one in Testing.synth(chart) if one["kind"] == "NetworkPolicy"]
    rules = [rule for spec in specs for rule in spec.get("egress") or spec["ingress"]]
    assert [[port["port"] for port in rule["ports"]] for rule in rules] == [[80, 82], [80, 82]]


@pytest.mark.parametrize(
    ("of_chart", "given", "bound"),
    [("live", "ops", "ops"), ("default", None, "default"), ("live", None, None), (None, None, None)],
)
def test_an_existing_account_is_bound_only_in_a_known_namespace(of_chart, given, bound):
    chart = Chart(Testing.app(), "c", namespace=of_chart)
    account = plus.ServiceAccount.from_service_account_name(chart, "a", "porter", namespace_name=given)
    web(chart, service_account=account)
    assert len(Testing.synth(chart)) == 1
    binding = plus.Role(chart, "role").bind(account).api_object
    if bound:
        assert binding.to_json()["subjects"][0]["namespace"] == bound
    else:
        with pytest.raises(K8sCdkError, match="give from_service_account_name a namespace_name"):
            binding.to_json()


def test_an_account_without_a_namespace_is_not_bound_in_another(chart):
    plus.ClusterRole(chart, "role").bind_in_namespace("lab", plus.ServiceAccount(chart, "account"))
    with pytest.raises(K8sCdkError, match="q/account has no namespace"):
        Testing.synth(chart)


def test_volumes_of_one_source_are_numbered_only_where_they_meet(chart):
    keys = plus.Secret.from_secret_name(chart, "keys", "k" * 70)
    volumes = [plus.Volume.from_secret(chart, id, keys, items={id: {"path": id}}) for id in "ab"]
    for id, mounted in (("both", volumes), ("second", volumes[1:])):
        container = web(chart, id).containers[0]
        for volume in mounted:
            container.mount(f"/{volume.node.id}", volume)
    usual, numbered = "secret-" + "k" * 56, "secret-" + "k" * 54 + "-1"
    pods = [one["spec"]["template"]["spec"] for one in Testing.synth(chart)]
    expected = [{"a": usual, "b": numbered}, {"b": usual}]
    assert [{one["secret"]["items"][0]["key"]: one["name"] for one in pod["volumes"]} for pod in pods] == expected
    mounts = [pod["containers"][0]["volumeMounts"] for pod in pods]
    assert [{one["mountPath"][1:]: one["name"] for one in each} for each in mounts] == expected


def test_a_variable_of_the_process_must_be_set_unless_it_may_be_empty(monkeypatch):
    monkeypatch.setenv("EMPTY", "")
    assert plus.EnvValue.from_process("EMPTY").value == ""
    assert plus.EnvValue.from_process("NEVER_SET", required=False).value is None
    with pytest.raises(K8sCdkError, match="NEVER_SET is required and has no value; set it, or pass required=False"):
        plus.EnvValue.from_process("NEVER_SET")
