import re

import pytest

from k8scdk import Schemas, read_manifests, validate_all
from kube.checks.sets import found, make, put, said

TEMPLATE = """
    metadata: {labels: {app: checkout, tier: web}}
    spec:
      serviceAccountName: checkout
      containers:
      - name: web
        image: web:1
        ports: [{name: http, containerPort: 8080}]
        livenessProbe: {tcpSocket: {port: http}}
        env:
        - {name: A, valueFrom: {configMapKeyRef: {name: options, key: level}}}
        - {name: B, valueFrom: {secretKeyRef: {name: database-login, key: password}}}
      volumes:
      - {name: a, persistentVolumeClaim: {claimName: receipts}}
      - {name: b, projected: {sources: [{configMap: {name: options, items: [{key: logo, path: logo}]}}]}}
"""
POD = {key: value for key, value in make("Pod a", TEMPLATE).items() if key in ("metadata", "spec")}
SELECTOR = "{matchLabels: {app: checkout}}"
APP = {
    one["kind"]: one
    for one in (
        make("Namespace shop"),
        make("ServiceAccount shop/checkout"),
        make("ConfigMap shop/options", "{data: {level: info}, binaryData: {logo: YQ==}}"),
        make("Secret shop/database-login", "stringData: {password: hunter2}"),
        make(
            "PersistentVolumeClaim shop/receipts",
            "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}",
        ),
        put(make("Deployment shop/checkout", f"spec: {{selector: {SELECTOR}}}"), "spec.template", POD),
        make(
            "Service shop/checkout",
            """
            metadata: {labels: {scrape: always}}
            spec: {selector: {app: checkout}, ports: [{name: web, port: 80, targetPort: http}]}
            """,
        ),
        make("Role shop/reader"),
        make(
            "RoleBinding shop/reads",
            "{roleRef: {apiGroup: '', kind: Role, name: reader}, subjects: [{kind: ServiceAccount, name: checkout}]}",
        ),
        make(
            "HorizontalPodAutoscaler shop/scaler",
            "spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}}",
        ),
        make("PodDisruptionBudget shop/budget", f"spec: {{maxUnavailable: 1, selector: {SELECTOR}}}"),
        make("NetworkPolicy shop/fence", f"spec: {{podSelector: {SELECTOR}, ingress: [{{ports: [{{port: http}}]}}]}}"),
        make("Ingress shop/door", "spec: {defaultBackend: {service: {name: checkout, port: {name: web}}}}"),
        make("Gateway shop/public", "spec: {gatewayClassName: any, listeners: [{name: https, port: 443}]}"),
        make(
            "HTTPRoute shop/route",
            """
            spec:
              parentRefs: [{name: public, sectionName: https}]
              rules: [{backendRefs: [{name: checkout, port: 80}]}]
            """,
        ),
        make("ServiceMonitor shop/a", "spec: {selector: {matchLabels: {scrape: always}}, endpoints: [{port: web}]}"),
        make("PodMonitor shop/a", f"spec: {{selector: {SELECTOR}, podMetricsEndpoints: [{{port: http}}]}}"),
    )
}
SPEC = "spec.template.spec"
CONFIG, SECRET = (
    f"{SPEC}.containers.0.env.{end}" for end in ("0.valueFrom.configMapKeyRef", "1.valueFrom.secretKeyRef")
)
CLAIM = f"{SPEC}.volumes.0.persistentVolumeClaim.claimName"


def edited(kind, path, value):
    return list((APP | {kind: put(APP[kind], path, value)}).values())


def test_the_app_is_sound():
    assert {issue.code for issues in validate_all(APP.values()) for issue in issues} == {"unchecked"}


BROKEN = [
    ("Deployment", f"{CONFIG}.key", "levl", "ConfigMap shop/options has no key 'levl'; did you mean 'level'?"),
    ("Deployment", f"{CONFIG}.key", "logo", "it is in binaryData, which only a volume can read"),
    ("Deployment", f"{CONFIG}.name", "optoins", "did you mean 'options'?"),
    ("Deployment", f"{SECRET}.key", "user", "Secret shop/database-login has no key 'user'; it has password"),
    ("Deployment", f"{SECRET}.name", "database_login", "did you mean 'database-login'?"),
    ("Deployment", f"{SECRET}.name", "datbse-login", "did you mean 'database-login', to which nothing refers?"),
    ("Deployment", CONFIG, {"name": "database-login", "key": "password"}, "the Secret of that name (v1)?"),
    ("Deployment", CLAIM, "receipts-pvc", "did you mean 'receipts', to which nothing refers?"),
    ("Deployment", f"{SPEC}.volumes.1.projected.sources.0.configMap.items.0.key", "x", "it has level, logo"),
    ("Deployment", f"{SPEC}.serviceAccountName", "chekout", "did you mean 'checkout'?"),
    ("Deployment", f"{SPEC}.containers.0.livenessProbe.tcpSocket.port", "web", "named 'web'; the names are http"),
    ("Role", "metadata.namespace", "shpo", "no Namespace 'shpo' is at hand; did you mean 'shop'?"),
    ("Service", "spec.selector.app", "chekout", "those of Deployment shop/checkout, with app=checkout?"),
    ("Service", "spec.selector.track", "stable", "without the label 'track' but with app=checkout, tier=web?"),
    ("Service", "spec.ports.0.targetPort", "web", "has a port named 'web'; the names are http"),
    ("Service", "spec.ports.0.protocol", "UDP", "has a UDP port 'http'; make the protocols agree"),
    ("RoleBinding", "roleRef.kind", "ClusterRole", "the Role of that name (rbac.authorization.k8s.io/v1)?"),
    ("RoleBinding", "subjects.0.namespace", "other", "there is one in 'shop', so correct the namespace of either"),
    ("HorizontalPodAutoscaler", "spec.scaleTargetRef.kind", "StatefulSet", "the Deployment of that name (apps/v1)?"),
    ("HorizontalPodAutoscaler", "spec.scaleTargetRef.apiVersion", "v1", "the Deployment of that name (apps/v1)?"),
    ("HorizontalPodAutoscaler", "spec.scaleTargetRef.name", "checkout-deployment", "to which nothing refers?"),
    ("PodDisruptionBudget", "metadata.namespace", "other", "so correct the namespace of either"),
    ("NetworkPolicy", "spec.ingress.0.ports.0.port", "web", "the names are http"),
    ("NetworkPolicy", "spec.ingress.0.from", [{"podSelector": {"matchLabels": {"teir": "web"}}}], "tier=web?"),
    ("Ingress", "spec.defaultBackend.service.port", {"number": 8080}, "shop/checkout has no port 8080; it has 80"),
    ("HTTPRoute", "spec.parentRefs.0.sectionName", "http", "has no listener 'http'; did you mean 'https'?"),
    ("HTTPRoute", "spec.rules.0.backendRefs.0.name", "check-out", "did you mean 'checkout'?"),
    ("ServiceMonitor", "spec.endpoints.0.port", "http", "has a port named 'http'; the names are web"),
    ("ServiceMonitor", "spec.selector.matchLabels", {"app": "checkout"}, "in its selector, not in its metadata"),
    ("PodMonitor", "spec.podMetricsEndpoints.0.port", "metrics", "the names are http"),
]


@pytest.mark.parametrize(("kind", "path", "value", "ending"), BROKEN)
def test_a_broken_reference_is_one_finding(kind, path, value, ending):
    [issue] = [issue for owner, issue in found(edited(kind, path, value), "reference") if owner == kind]
    # Only a part that a target at hand lacks is certain.
    assert issue.severity == ("defect" if re.search("has no (key|port|listener)", issue.message) else "warning")
    assert str(issue).endswith(ending)


FINE = {
    "a Secret kept elsewhere": ("Deployment", f"{SECRET}.name", "from-vault"),
    "a numbered sibling": ("Deployment", f"{SECRET}.name", "database-login-2"),
    "a sibling with another word": ("Deployment", f"{SECRET}.name", "database-admin"),
    "a Secret named as its ConfigMap": ("Deployment", f"{SECRET}.name", "options"),
    "a loose likeness to what is in use": ("Deployment", f"{CONFIG}.name", "options-config"),
    "an optional key": ("Deployment", CONFIG, {"name": "options", "key": "x", "optional": True}),
    "an empty Secret that is filled in later": ("Secret", "stringData", {}),
    "an object without a namespace": ("ConfigMap", "metadata.namespace", None),
    "a port number that is not declared": ("Service", "spec.ports.0.targetPort", 9000),
    "a label that a controller adds": ("Service", "spec.selector.pod-template-hash", "abc"),
    "pods of another app": ("Service", "spec.selector", {"app": "redis"}),
    "an external name": ("Service", "spec", {"type": "ExternalName", "externalName": "a.example.com"}),
    "a user named as an account": ("RoleBinding", "subjects.0", {"kind": "User", "name": "chekout"}),
    "a backend of another kind": ("HTTPRoute", "spec.rules.0.backendRefs.0", {"kind": "Pool", "name": "checkout"}),
    "a sidecar's port": ("PodMonitor", "spec.podMetricsEndpoints.0.port", "http-envoy-prom"),
}


@pytest.mark.parametrize("case", FINE)
def test_no_false_alarm(case):
    assert [one for one in said(edited(*FINE[case]), "reference") if not one.startswith("ServiceMonitor")] == []


@pytest.mark.parametrize("kind", APP)
def test_any_one_object_may_be_kept_elsewhere(kind):
    assert said([one for one in APP.values() if one is not APP[kind]], "reference") == []


@pytest.mark.parametrize(
    ("title", "path"),
    [
        ("Pod shop/a", "spec"),
        ("CronJob shop/a", "spec.jobTemplate.spec.template.spec"),
        ("Rollout shop/a", "spec.template.spec"),
    ],
)
def test_any_kind_that_holds_a_pod(title, path):
    holder = put(make(title), path, POD["spec"] | {"serviceAccountName": "checkuot"})
    [(_, issue)] = found([APP["ServiceAccount"], holder], "reference")
    assert issue.path == f"{path}.serviceAccountName"


def test_a_generated_name_is_explained():
    objects = [make("ConfigMap shop/shop-options-c8a1b2c3"), APP["Deployment"]]
    assert {issue.hint for _, issue in found(objects, "reference")} == {
        "did you mean 'shop-options-c8a1b2c3'? Its name is generated, so pass its construct's `name`"
    }


def test_a_secret_that_an_operator_makes_is_at_hand():
    certificate = make("Certificate shop/a", "spec: {secretName: database-login}")
    assert said([certificate, APP["Deployment"]], "reference") == []
    [line] = said([put(certificate, "spec.secretName", "database-logins"), APP["Deployment"]], "reference")
    assert line.endswith("did you mean 'database-logins'?")


def test_a_rollout_is_not_offered_as_its_own_workload():
    rollout = make("Rollout web", "spec: {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}}")
    assert said([rollout], "reference") == []


def test_what_the_cluster_holds_is_a_target_and_is_not_judged():
    broken = put(APP["Deployment"], f"{CONFIG}.key", "levl")
    assert len(found([broken], "reference", previous=[APP["ConfigMap"]])) == 1
    assert said([APP["ConfigMap"]], "reference", previous=[broken]) == []


def test_real_projects(shared):
    """Each of these was read, and is a true fault. The first is a variable that is left for kustomize to fill.

    Those of the Gateway API are its tests of broken routes, and the only defects.
    """
    schemas, names = Schemas.load(shared / "crds"), []
    for project in sorted((shared / "cases/manifests").iterdir()):
        manifests = read_manifests(project)
        for manifest, issues in zip(manifests, validate_all(manifests, schemas), strict=True):
            names += [manifest["metadata"]["name"] for issue in issues if issue.code == "reference"]
            defects = [issue for issue in issues if issue.severity == "defect" and issue.code != "repeated"]
            assert not defects or manifest["kind"].endswith("Route"), defects
    assert names == [
        "rollouts-demo",
        "bluegreen",
        *(f"rollout-canary-with-pause-{end}" for end in ("root", "canary", "stable")),
        "httproute-listener-not-matching-route-port",
        "route-via-gateway",
        "tlsroute-no-matching-section-name",
        "vllm-gemma-servicemonitor",
    ]
