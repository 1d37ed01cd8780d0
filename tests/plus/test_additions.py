"""What the library has beyond cdk8s-plus."""

import pytest
import yaml

from k8scdk import Chart, Cron, Duration, K8sCdkError, Lazy, Size, Testing, plus

HTTP = [{"image": "i", "ports": [{"number": 8080, "name": "http"}]}]


def spec(construct):
    return construct.api_object.to_json()["spec"]


def web(chart, **options):
    return plus.Deployment(chart, "web", **{"containers": HTTP, **options})


def test_a_disruption_budget_follows_its_pods(chart):
    workload = web(chart, metadata={"namespace": "front"})
    budget = workload.limit_disruption()
    assert spec(budget) == {"maxUnavailable": 1, "selector": spec(workload)["selector"]}
    assert budget.metadata.namespace == "front"
    half = plus.PodDisruptionBudget(chart, "half", selector=workload, min_available=plus.PercentOrAbsolute.percent(50))
    assert spec(half) == {"minAvailable": "50%", "selector": spec(workload)["selector"]}


def test_placement(chart):
    secrets = [plus.Secret.from_secret_name(chart, name, name) for name in "abc"]
    workload = web(
        chart,
        node_selector={"pool": "web"},
        priority_class_name="high",
        docker_registry_auth=secrets[0],
        image_pull_secrets=secrets[1:],
    )
    workload.scheduling.spread_evenly()
    workload.scheduling.spread_evenly(topology=plus.Topology.HOSTNAME, max_skew=2, required=True)
    pod, own = spec(workload)["template"]["spec"], {"labelSelector": spec(workload)["selector"]}
    assert (pod["nodeSelector"], pod["priorityClassName"]) == ({"pool": "web"}, "high")
    assert pod["imagePullSecrets"] == [{"name": name} for name in "abc"]
    assert pod["topologySpreadConstraints"] == [
        {**own, "maxSkew": 1, "topologyKey": "topology.kubernetes.io/zone", "whenUnsatisfiable": "ScheduleAnyway"},
        {**own, "maxSkew": 2, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule"},
    ]


def test_extended_resources(chart):
    pod = plus.Pod(chart, "pod")
    pod.add_container(image="i", resources={"extended": {"nvidia.com/gpu": 2, "hugepages-2Mi": Size.gibibytes(1)}})
    assert spec(pod)["containers"][0]["resources"] == {"limits": {"nvidia.com/gpu": "2", "hugepages-2Mi": "1Gi"}}


def test_named_ports(chart):
    probes = {"readiness": plus.Probe.from_http_get("/", port="http"), "liveness": plus.Probe.from_grpc(port="http")}
    workload = web(chart, containers=[HTTP[0] | probes])
    service = workload.expose_via_service(ports=[plus.ServicePort(port=80, target_port="http", name="web")])
    ingress = service.expose_via_ingress("/", port="web", host="shop.example.com", class_name="edge")
    (container,) = spec(workload)["template"]["spec"]["containers"]
    assert (container["readinessProbe"]["httpGet"]["port"], container["livenessProbe"]["grpc"]) == (
        "http",
        {"port": 8080},
    )
    assert spec(service)["ports"] == [{"name": "web", "port": 80, "targetPort": "http"}]
    path = {"path": "/", "pathType": "Prefix", "backend": {"service": {"name": service.name, "port": {"name": "web"}}}}
    assert spec(ingress) == {
        "ingressClassName": "edge",
        "rules": [{"host": "shop.example.com", "http": {"paths": [path]}}],
    }


def projected(chart):
    sources = [
        plus.Projection.from_config_map(plus.ConfigMap(chart, "settings"), items={"a": {"path": "a.ini"}}),
        plus.Projection.from_secret(plus.Secret(chart, "keys"), optional=True),
        plus.Projection.from_service_account_token("token", audience="vault", expiration=Duration.minutes(10)),
        plus.Projection.from_pod_fields({"labels": "metadata.labels"}),
    ]
    return plus.Volume.from_projected(chart, "all", sources, name="all", default_mode=0o400)


def test_a_projected_volume(chart):
    (volume,) = spec(plus.Pod(chart, "pod", containers=HTTP, volumes=[projected(chart)]))["volumes"]
    assert volume["projected"] == {
        "defaultMode": 0o400,
        "sources": [
            {"configMap": {"name": "q-settings", "items": [{"key": "a", "path": "a.ini"}]}},
            {"secret": {"name": "q-keys", "optional": True}},
            {"serviceAccountToken": {"path": "token", "audience": "vault", "expirationSeconds": 600}},
            {"downwardAPI": {"items": [{"path": "labels", "fieldRef": {"fieldPath": "metadata.labels"}}]}},
        ],
    }


def test_parallel_jobs(chart):
    options = {"containers": HTTP, "parallelism": 2, "completions": 6, "completion_mode": plus.CompletionMode.INDEXED}
    cron = plus.CronJob(chart, "cron", schedule=Cron.daily(), **options)
    for job in (spec(plus.Job(chart, "job", **options)), spec(cron)["jobTemplate"]["spec"]):
        assert (job["parallelism"], job["completions"], job["completionMode"]) == (2, 6, "Indexed")


def test_files_of_any_content(chart, tmp_path):
    files = {"a.txt": "é\r\n".encode(), "b.bin": b"\xff\x00", "c.bak": b"", ".hidden.bak": b"h"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "folder").mkdir()
    settings, keys = plus.ConfigMap(chart, "settings", binary_data={"raw": b"\x01"}), plus.Secret(chart, "keys")
    for holder in (settings, keys):
        holder.add_directory(tmp_path, exclude=["*.{bak,tmp}"], key_prefix="x")
    config_map, secret = Testing.synth(chart)
    assert config_map["data"] == secret["stringData"] == {"xa.txt": "é\r\n", "x.hidden.bak": "h"}
    assert (config_map["binaryData"], secret["data"]) == ({"raw": "AQ==", "xb.bin": "/wA="}, {"xb.bin": "/wA="})


def test_an_existing_service_as_a_backend(chart):
    unknown = plus.Service.from_service_name(chart, "unknown", "legacy")
    known = plus.Service.from_service_name(chart, "known", "legacy", ports=[{"port": 80}])
    ingress = plus.Ingress(chart, "ingress")
    for path, service, port in (("/a", unknown, 8080), ("/b", unknown, "http"), ("/c", known, None)):
        ingress.add_rule(path, plus.IngressBackend.from_service(service, port=port))
    ports = [path["backend"]["service"]["port"] for path in spec(ingress)["rules"][0]["http"]["paths"]]
    assert ports == [{"number": 8080}, {"name": "http"}, {"number": 80}]


@pytest.mark.parametrize("kind", [plus.Role, plus.ClusterRole])
def test_resource_names(chart, kind):
    role = kind(chart, "role")
    role.allow_get(plus.ApiResource.SECRETS, resource_names=["a", "b"])
    rule = {"apiGroups": [""], "resources": ["secrets"], "resourceNames": ["a", "b"], "verbs": ["get"]}
    assert role.api_object.to_json()["rules"] == [rule]


def routed(chart):
    gateway = plus.Gateway(name="edge", namespace="infra", listener="https")
    route = web(chart).expose_via_service().expose_via_http_route("/", gateway=gateway, hostnames=["shop.example.com"])
    other = plus.Service(chart, "api", metadata={"namespace": "back"}, ports=[{"port": 81, "name": "api"}])
    route.add_rule("/api", other, path_type=plus.HttpRoutePathType.EXACT, port="api")
    return route


def test_an_http_route(chart):
    assert spec(routed(chart)) == {
        "parentRefs": [{"name": "edge", "namespace": "infra", "sectionName": "https"}],
        "hostnames": ["shop.example.com"],
        "rules": [
            {
                "matches": [{"path": {"type": "PathPrefix", "value": "/"}}],
                "backendRefs": [{"name": "q-web-service", "port": 8080}],
            },
            {
                "matches": [{"path": {"type": "Exact", "value": "/api"}}],
                "backendRefs": [{"name": "q-api", "namespace": "back", "port": 81}],
            },
        ],
    }


def test_a_route_names_a_gateway_beside_it_by_a_string(chart):
    route = web(chart).expose_via_service().expose_via_http_route("/", gateway="edge")
    assert spec(route)["parentRefs"] == [{"name": "edge"}]


def test_lazy_values(chart):
    name = Lazy(lambda: "late")
    settings = plus.ConfigMap(chart, "settings", metadata={"name": name})
    workload = web(chart, replicas=Lazy(lambda: 3), containers=[{"image": name, "port_number": 80}])
    workload.containers[0].mount("/etc", plus.Volume.from_config_map(chart, "volume", settings))
    pod = spec(workload)["template"]["spec"]
    assert (spec(workload)["replicas"], pod["containers"][0]["image"]) == (3, "late")
    assert pod["volumes"] == [{"name": "q-volume-" + chart.node.addr[:8], "configMap": {"name": "late"}}]
    assert spec(workload.expose_via_ingress("/", name=name, host=name))["rules"][0]["host"] == "late"


def test_a_restricted_pod(chart):
    workload = web(chart, restricted=True)
    capabilities = plus.ContainerCapabilities(add=[plus.Capability.NET_BIND_SERVICE])
    workload.add_init_container(image="i", security_context={"capabilities": capabilities})
    pod = spec(workload)["template"]["spec"]
    assert pod["securityContext"]["seccompProfile"] == {"type": "RuntimeDefault"}
    assert pod["containers"][0]["securityContext"]["capabilities"] == {"drop": ["ALL"]}
    assert pod["initContainers"][0]["securityContext"]["capabilities"] == {"add": ["NET_BIND_SERVICE"], "drop": ["ALL"]}


FORBIDDEN = {
    "hostPath": lambda pods: pods.add_volume(plus.Volume.from_host_path(pods, "host", "host", path="/")),
    "privileged": lambda pods: pods.add_container(image="i", security_context={"privileged": True}),
    "runAsUser": lambda pods: pods.add_container(image="i", security_context={"user": 0}),
    "hostPort": lambda pods: pods.containers[0].add_port(number=1, host_port=1),
    "hostPID": lambda pods: setattr(pods.extra_pod_fields(), "host_pid", True),
}


@pytest.mark.parametrize("field", FORBIDDEN)
def test_a_restricted_pod_refuses_what_the_level_forbids(chart, field):
    workload = web(chart, restricted=True)
    FORBIDDEN[field](workload)
    with pytest.raises(K8sCdkError, match=rf"(?s)test_additions.py:\d+: .*remove restricted=True.*{field}"):
        spec(workload)


MISTAKES = {
    "max_unavailable or min_available": lambda chart: web(chart).limit_disruption(max_unavailable=1, min_available=1),
    "max_skew is at least 1": lambda chart: web(chart).scheduling.spread_evenly(max_skew=0),
    "set target_port to one of 8080, http": lambda chart: web(chart).expose_via_service(
        ports=[{"port": 1, "target_port": "x"}]
    ),
    "give one of its ports that name": lambda chart: spec(
        web(chart, containers=[{"image": "i", "startup": plus.Probe.from_tcp_socket(port="x")}])
    ),
    "or pass port=": lambda chart: plus.IngressBackend.from_service(plus.Service.from_service_name(chart, "a", "a")),
    "class_name is for a new Ingress": lambda chart: web(chart).expose_via_ingress(
        "/", ingress=plus.Ingress(chart, "shared"), class_name="edge"
    ),
    "means every object": lambda chart: plus.Role(chart, "role").allow_get(plus.ApiResource.PODS, resource_names=[]),
    "resource_names limits types": lambda chart: plus.Role(chart, "role").allow_get(web(chart), resource_names=["a"]),
    "the route leads nowhere": lambda chart: spec(plus.HttpRoute(chart, "route", gateways=["edge"])),
    "without a Gateway": lambda chart: plus.HttpRoute(chart, "route", gateways=[]),
    "needs the number of the port": lambda chart: plus.HttpRoute(chart, "route", gateways=["edge"]).add_rule(
        "/", plus.Service.from_service_name(chart, "a", "a"), port="http"
    ),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_mistakes(chart, message):
    with pytest.raises(K8sCdkError, match=message) as raised:
        MISTAKES[message](chart)
    assert raised.value.place.file == __file__


def test_the_api_server_accepts_them_in_a_restricted_namespace(apiserver):
    namespace = "plus-additions"
    apiserver.kubectl("create", "namespace", namespace)
    apiserver.kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/enforce=restricted")
    chart = Chart(Testing.app(), "q", namespace=namespace)
    gpu = {**HTTP[0], "resources": {"extended": {"nvidia.com/gpu": 1}}}
    plus.Pod(
        chart,
        "pod",
        containers=[gpu],
        init_containers=[{"image": "i"}],
        volumes=[projected(chart)],
        restricted=True,
        service_account=plus.ServiceAccount(chart, "account"),
    )
    plus.Job(chart, "job", containers=HTTP, restricted=True, completions=2, completion_mode=plus.CompletionMode.INDEXED)
    workload = web(chart, restricted=True, node_selector={"pool": "web"})
    workload.scheduling.spread_evenly()
    workload.limit_disruption()
    workload.expose_via_ingress("/", port="http", class_name="edge")
    plus.Role(chart, "role").allow_get(plus.ApiResource.SECRETS, resource_names=["a"])
    manifests = Testing.synth(chart)
    done = apiserver.kubectl("create", "--dry-run=server", "-o", "name", "-f", "-", stdin=yaml.safe_dump_all(manifests))
    assert (len(done.stdout.split()), done.stderr) == (len(manifests), "")


def test_each_grant_writes_its_own_verb(chart):
    role, verbs = plus.Role(chart, "role"), ["list", "update", "patch", "delete"]
    for verb in verbs:
        getattr(role, f"allow_{verb}")(plus.ApiResource.PODS)
    assert [rule["verbs"] for rule in role.api_object.to_json()["rules"]] == [[verb] for verb in verbs]


def test_an_account_takes_a_secret_and_a_role_that_exists(chart):
    account = plus.ServiceAccount(chart, "account")
    account.add_secret(plus.Secret.from_secret_name(chart, "secret", "token"))
    assert account.api_object.to_json()["secrets"] == [{"name": "token"}]
    for role in (plus.Role.from_role_name(chart, "a", "x"), plus.ClusterRole.from_cluster_role_name(chart, "b", "x")):
        reference = plus.RoleBinding(chart, f"to-{role.kind}".lower(), role=role).api_object.to_json()["roleRef"]
        assert (reference["kind"], reference["name"]) == (role.kind, "x")


def test_queries_on_the_labels_of_nodes(chart):
    pod, query = plus.Pod(chart, "pod", containers=[{"image": "i"}]), plus.NodeLabelQuery
    pod.scheduling.attract(plus.Node.labeled(query.not_in("a", ["b"]), query.does_not_exist("c"), query.lt("d", ["4"])))
    affinity = pod.api_object.to_json()["spec"]["affinity"]["nodeAffinity"]
    [term] = affinity["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"]
    assert [one["operator"] for one in term["matchExpressions"]] == ["NotIn", "DoesNotExist", "Lt"]


def test_a_route_needs_a_leading_slash(chart):
    service = web(chart).expose_via_service()
    with pytest.raises(K8sCdkError, match="a path begins with '/', unlike 'api'"):
        plus.HttpRoute(chart, "route", gateways=["edge"]).add_rule("api", service)
