"""Slips in text that the server takes as it comes: a mounted key, a variable, a host name and a role's resource."""

import pytest

from k8scdk import validate_all
from kube.checks.sets import make, put, said
from support import need_tool, run_faults

OPTIONS = make("ConfigMap shop/options", "data: {server.conf: a, LEVEL: b}")
CART = make("Service shop/cart-service", "spec: {ports: [{port: 7070}]}")
PEERS = make("Service shop/peers", "spec: {clusterIP: None, ports: [{port: 7070}]}")
ELSEWHERE = make("Service data/postgres", "spec: {ports: [{port: 5432}]}")
VOLUMES = """[
  {name: whole, configMap: {name: options}},
  {name: some, configMap: {name: options, items: [{key: LEVEL, path: etc/level}]}},
  {name: both, projected: {sources: [{configMap: {name: options}}, {secret: {name: kept-elsewhere}}]}},
  {name: scratch, emptyDir: {}}]"""


def mount(volume, sub_path, field="subPath"):
    return f"volumeMounts: [{{name: {volume}, mountPath: /a, {field}: '{sub_path}'}}]"


def variable(value, name="A"):
    return f"env: [{{name: {name}, value: '{value}'}}]"


CONTAINERS = {
    mount("whole", "server.conf"): "",
    mount("whole", "sever.conf"): "defect: so an empty folder is mounted; did you mean 'server.conf'?",
    mount("whole", "extra.ini"): "warning: it has server.conf, LEVEL",
    mount("some", "etc/level"): "",
    mount("some", "LEVEL"): "warning: it has etc",
    mount("both", "any"): "",
    mount("scratch", "any"): "",
    mount("scratch", "$(POD)", "subPathExpr"): "defect: $(POD) is not defined here",
    "args: [--port=$(PORT)]": "warning: $(PORT) is not defined here, so it is not expanded; add it to env",
    "args: [$(PORT)], env: [{name: PORT, value: '1'}]": "",
    "args: [$(PROT)], env: [{name: PORT}], envFrom: [{secretRef: {name: a}}]": "warning: did you mean 'PORT'?",
    "args: [$(ANY)], envFrom: [{secretRef: {name: kept-elsewhere}}]": "",
    "args: [$(X_LEVEL)], envFrom: [{prefix: X_, configMapRef: {name: options}}]": "",
    "args: [$(OTHER)], envFrom: [{configMapRef: {name: options}}]": "warning: $(OTHER) is not defined",
    "args: ['$(hostname) $$(PORT) $(KUBERNETES_SERVICE_HOST) $(date +%s)']": "",
    "env: [{name: A, value: $(B)}, {name: B, value: b}]": "warning: define it above this entry",
    "env: [{name: PATH, value: '$(PATH):/a'}]": "warning: cannot extend its own value",
    variable("cart-service:7070"): "",
    variable("cartservice:7070"): "warning: 'cartservice' is at hand for this host; did you mean 'cart-service'?",
    variable("redis://me:hunter2@cart-servce/0"): "warning: did you mean 'cart-service'?",
    variable("cart-servce.shop.svc.cluster.local"): "warning: did you mean 'cart-service'?",
    variable("cart-servce", "CART_HOST"): "warning: did you mean 'cart-service'?",
    variable("cart-servce", "TITLE"): "",
    variable("https://cart-servce.com"): "",
    variable("http://cart-service:8080/api"): "warning: Service shop/cart-service has no port 8080; it has 7070",
    variable("peers:8080"): "",
    variable("postgres:5432"): "warning: there is one in 'data'",
    variable("jdbc:postgresql://postgres.data:5432/shop"): "",
    variable("payments:443"): "",
}


def assert_says(lines, expected):
    severity, _, text = expected.partition(": ")
    found = [(line.split(": ")[1], text in line, "hunter2" in line) for line in lines]
    assert found == ([(severity, True, False)] if expected else []), lines


@pytest.mark.parametrize("fields", CONTAINERS)
def test_a_containers_text(fields):
    pod = make("Pod shop/web", f"spec: {{volumes: {VOLUMES}, containers: [{{name: a, image: a, {fields}}}]}}")
    assert_says(said([OPTIONS, CART, PEERS, ELSEWHERE, pod], "reference"), CONTAINERS[fields])


UNSTARTABLE = {
    "containers: [{name: a, image: 'web:'}]": "defect: has an empty tag or digest",
    "containers: [{name: a, image: a, securityContext: {runAsUser: 0}}]": "defect: has runAsUser 0 and runAsNonRoot",
    "containers: [{name: a, image: a, securityContext: {runAsUser: 0, runAsNonRoot: false}}]": "",
}


@pytest.mark.parametrize("containers", UNSTARTABLE)
def test_a_container_that_no_kubelet_starts(containers):
    web = make("Pod shop/web", f"spec: {{securityContext: {{runAsNonRoot: true}}, {containers}}}")
    assert_says([*said([web], "format"), *said([web], "rule")], UNSTARTABLE[containers])


RULES = {
    "{apiGroups: [''], resources: [configmap]}": "warning: no resource 'configmap' is in this rule's apiGroups",
    "{apiGroups: [networking.k8s.io], resources: [NetworkPolicy]}": "warning: did you mean 'networkpolicies'?",
    "{apiGroups: [apps], resources: [deploymnets/scale]}": "warning: did you mean 'deployments'?",
    "{apiGroups: [''], resources: [deployments]}": "warning: it is in the group 'apps'",
    "{apiGroups: ['', apps, extensions], resources: [pods/log, deployments, '*', users]}": "",
    "{apiGroups: [''], resources: [jobs]}, {apiGroups: [batch], resources: [jobs]}": "",
    "{apiGroups: ['', example.com], resources: [configmap]}": "",
    "{apiGroups: [extensions], resources: [ingresses]}": "",
    "{apiGroups: [v1], resources: [pods]}": "warning: 'v1' is no API group, so it grants nothing; write ''",
    "{apiGroups: [apps/v1], resources: [deployments]}": "warning: write 'apps'",
    "{apiGroups: [core, ''], resources: [pods]}": "",
}


@pytest.mark.parametrize("rules", RULES)
def test_a_roles_resources(rules):
    assert_says(said([make("ClusterRole reader", f"rules: [{rules}]")], "reference"), RULES[rules])


def pod(name, tier, spec="containers: [{name: a, image: a}]"):
    return make(f"Pod shop/{name}", f"{{metadata: {{labels: {{tier: {tier}}}}}, spec: {{{spec}}}}}")


@pytest.mark.parametrize(
    ("operator", "values", "expected"),
    [
        ("In", "frontend, bakend", "warning: values[1]: no Pod at hand has tier=bakend; did you mean 'backend'?"),
        ("NotIn", "bakend", "warning: did you mean 'backend'?"),
        ("In", "frontend, batch", ""),
        ("NotIn", "backend, bakend", ""),
    ],
)
def test_each_value_of_an_expression(operator, values, expected):
    selector = f"{{matchExpressions: [{{key: tier, operator: {operator}, values: [{values}]}}]}}"
    policy = make("NetworkPolicy shop/fence", f"spec: {{podSelector: {selector}}}")
    assert_says(said([pod("a", "frontend"), pod("b", "backend"), policy], "reference"), expected)


@pytest.mark.parametrize(("tier", "expected"), [("db", ""), ("web", "warning: does not select these pods")])
def test_a_stateful_sets_governing_service(tier, expected):
    template = {key: pod("a", "db")[key] for key in ("metadata", "spec")}
    database = put(make("StatefulSet shop/db", "spec: {serviceName: db}"), "spec.template", template)
    service = make("Service shop/db", f"spec: {{clusterIP: None, selector: {{tier: {tier}}}}}")
    assert_says(said([pod("web", "web"), database, service], "reference"), expected)


@pytest.mark.parametrize(("policy", "expected"), [("Always", ""), ("null", "warning: has a port named 'secure'")])
def test_only_a_sidecar_serves_an_init_containers_port(policy, expected):
    proxy = f"{{name: p, image: a, restartPolicy: {policy}, ports: [{{name: secure, containerPort: 1}}]}}"
    web = pod("web", "web", f"initContainers: [{proxy}], containers: [{{name: a, image: a}}]")
    service = make("Service shop/web", "spec: {selector: {tier: web}, ports: [{port: 1, targetPort: secure}]}")
    assert_says(said([web, service], "reference"), expected)


@pytest.mark.parametrize(("version", "expected"), [("1.35", ""), ("1.34", "warning: selects no Pod")])
def test_pods_get_their_nodes_zone(version, expected):
    service = make("Service shop/web", "spec: {selector: {tier: web, topology.kubernetes.io/zone: a}}")
    assert_says(said([pod("web", "web"), service], "reference", kube_version=version), expected)


def test_a_name_that_lacks_kustomizes_hash():
    web = pod("web", "web", "containers: [{name: a, image: a, envFrom: [{configMapRef: {name: options}}]}]")
    assert_says(said([web, make("ConfigMap shop/options-8g2tk7c94m")], "reference"), "warning: kustomize adds that")


def test_an_action_of_a_load_balancer_is_no_service():
    door = make("Ingress shop/door", "spec: {defaultBackend: {service: {name: cart, port: {name: use-annotation}}}}")
    assert said([CART, door], "reference") == []


@pytest.mark.parametrize(
    ("api_version", "kind", "severity"),
    [
        ("apps/v1", "Deploymnet", "error"),
        ("apps/v2", "Deployment", "error"),
        ("app/v1", "Deployment", "error"),
        ("networking.k8s.io/v1", "Zebra", "defect"),
        ("example.com/v1", "Deployment", "warning"),
    ],
)
def test_an_unknown_kind_fails_where_no_crd_can_supply_it(api_version, kind, severity):
    [[issue]] = validate_all([{"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}}])
    assert issue.severity == severity


def test_writing_out_the_default_ip_family_is_no_change():
    assert said([put(CART, "spec.ipFamilies", ["IPv4"])], "update", previous=[CART]) == []
    assert len(said([put(CART, "spec.ipFamilies", ["IPv6"])], "update", previous=[CART])) == 1


@pytest.mark.parametrize("served", [True, False])
def test_a_stub_schema_counts_only_in_a_served_version(served):
    whole = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    versions = [
        {"name": "v1", "served": True, "storage": True, "schema": whole},
        {"name": "v1beta1", "served": served, "storage": False, "schema": {"openAPIV3Schema": {"type": "object"}}},
    ]
    spec = {"group": "a.io", "scope": "Cluster", "names": {"kind": "Urn", "plural": "urns"}, "versions": versions}
    crd = make("CustomResourceDefinition urns.a.io", {"apiVersion": "apiextensions.k8s.io/v1", "spec": spec})
    assert len(said([crd], "pruned")) == served


def test_the_recorded_faults(validate_extra):
    need_tool("kustomize")
    run_faults("checks/")
