"""What the constructs give back to the code that made them."""

from k8scdk import Cron, Size, plus

WEB = [{"image": "web:1", "port_number": 8080}]


def test_access(chart):
    secret = plus.Secret(chart, "token", string_data={"a": "b"})
    account = plus.ServiceAccount(chart, "robot", metadata={"namespace": "shop"}, secrets=[secret])
    role, cluster_role = plus.Role(chart, "role"), plus.ClusterRole(chart, "cluster-role")
    for one in (role, cluster_role):
        one.allow_get(plus.ApiResource.PODS)
        assert [list(rule.verbs) for rule in one.rules] == [["get"]]
    binding = role.bind(account)
    assert (binding.role, binding.subjects, account.secrets) == (role, [account], [secret])
    assert (secret.get_string_data("a"), secret.get_string_data("c")) == ("b", None)


def test_a_pod(chart):
    settings = plus.ConfigMap(chart, "settings", binary_data={"a": "Yg=="})
    source = plus.Env.from_config_map(settings)
    dns = {"nameservers": ["192.0.2.1"], "searches": ["example.com"], "options": [{"name": "ndots", "value": "2"}]}
    pod = plus.Pod(chart, "pod", dns=dns, host_aliases=[{"ip": "192.0.2.2", "hostnames": ["db"]}])
    container = pod.add_container(**WEB[0], env_from=[source], security_context={"user": 7})
    assert (container.port, container.security_context.user, container.env.sources) == (8080, 7, [source])
    assert (pod.dns.nameservers, pod.dns.searches) == (["192.0.2.1"], ["example.com"])
    assert [option.name for option in pod.dns.options] == ["ndots"]
    assert [alias.ip for alias in pod.host_aliases] == ["192.0.2.2"]
    assert settings.binary_data == {"a": "Yg=="}


def test_workloads(chart):
    web = plus.Deployment(chart, "web", containers=WEB)
    web.select(plus.LabelSelector.of(labels={"tier": "front"}, expressions=[plus.LabelExpression.exists("team")]))
    assert (web.match_labels["tier"], [one.key for one in web.match_expressions]) == ("front", ["team"])
    assert web.expose_via_service().port == 8080
    scaler = plus.HorizontalPodAutoscaler(chart, "scaler", target=web, max_replicas=3)
    windows = (rules.stabilization_window.to_seconds() for rules in (scaler.scale_up, scaler.scale_down))
    assert (*windows, plus.Metric.resource_cpu(plus.MetricTarget.average_utilization(50)).type) == (0, 300, "Resource")
    assert plus.CronJob(chart, "nightly", schedule=Cron.daily(), containers=WEB).concurrency_policy == "Forbid"


def test_storage(chart):
    templates = [{"name": "data", "storage": Size.gibibytes(1)}]
    database = plus.StatefulSet(chart, "db", containers=WEB, volume_claim_templates=templates)
    assert [template.name for template in database.volume_claim_templates] == ["data"]
    disk = plus.PersistentVolume.from_persistent_volume_name(chart, "disk", "disk")
    assert plus.PersistentVolumeClaim(chart, "claim", volume=disk).volume is disk


def test_namespaces_as_peers(chart):
    assert plus.Namespace(chart, "shop", metadata={"name": "shop"}).to_namespace_selector_config().names == ["shop"]
    assert plus.Namespaces.all(chart, "all").to_pod_selector().to_pod_selector_config().label_selector.is_empty()


def test_a_registrys_login_keeps_its_lists(chart):
    secret = plus.DockerConfigSecret(chart, "login", data={"ports": [5000.0], "unset": None})
    assert secret.get_string_data(".dockerconfigjson") == '{"ports":[5000]}'


def test_a_negated_pattern_excludes_all_else(chart, tmp_path):
    for name in ("a.conf", "b.txt"):
        (tmp_path / name).write_text(name)
    settings = plus.ConfigMap(chart, "settings")
    settings.add_directory(str(tmp_path), exclude=["!*.conf"])
    assert settings.data == {"a.conf": "a.conf"}
