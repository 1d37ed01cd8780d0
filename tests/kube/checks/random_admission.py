"""Random pods, Namespaces and policies, to compare with a real server."""

import copy

from kube.validation.oracle import crd

PREFIX = "pod-security.kubernetes.io/"
ADMISSION = "admissionregistration.k8s.io/v1"

_PROFILES = [{"type": "RuntimeDefault"}, {"type": "Unconfined"}, {"type": "Localhost", "localhostProfile": "p"}]
_OF_EITHER = {
    "runAsNonRoot": [True, False, None],
    "runAsUser": [0, 1000],
    "runAsGroup": [0],
    "seccompProfile": [*_PROFILES, None],
    "appArmorProfile": _PROFILES,
    "seLinuxOptions": [{"type": name} for name in ("container_t", "spc_t", "container_engine_t", "")]
    + [{"user": "u"}, {"role": "r"}, {"level": "s0"}],
    "windowsOptions": [{"hostProcess": False}],
}
_SYSCTLS = ["kernel.msgmax", "net.ipv4.tcp_rmem", "net.ipv4.tcp_fin_timeout", "net.ipv4.ip_local_reserved_ports"]
_VOLUMES = [{}, {"hostPath": {"path": "/"}}, {"nfs": {"server": "a", "path": "/"}}, {"csi": {"driver": "a.io"}}]
_CAPABILITIES = [["NET_RAW"], ["CHOWN"], ["NET_BIND_SERVICE"], []]
_EDITS = {
    "pod": {
        **{name: [True, False] for name in ("hostNetwork", "hostPID", "hostIPC", "hostUsers")},
        "os": [{"name": "linux"}],
        "volumes": [[{"name": "v", **source}] for source in _VOLUMES],
    },
    "pod context": _OF_EITHER | {"sysctls": [[{"name": name, "value": "1"}] for name in _SYSCTLS]},
    "container": {
        "ports": [[{"containerPort": 80, "hostPort": port}] for port in (0, 80)],
        "startupProbe": [{kind: {"port": 80, "host": host}} for kind in ("httpGet", "tcpSocket") for host in ("", "a")],
        "lifecycle": [{"preStop": {"httpGet": {"port": 80, "host": "a"}}}],
    },
    "container context": _OF_EITHER
    | {
        "privileged": [True, False],
        "allowPrivilegeEscalation": [True, None],
        "procMount": ["Default", "Unmasked"],
        "capabilities": [None, *({"add": add, "drop": drop} for add in _CAPABILITIES for drop in (["ALL"], ["KILL"]))],
    },
    "annotations": {
        "container.apparmor.security.beta.kubernetes.io/a": ["unconfined", "runtime/default", "localhost/p"],
        "seccomp.security.alpha.kubernetes.io/pod": ["unconfined", "docker/default"],
        "container.seccomp.security.alpha.kubernetes.io/a": ["unconfined"],
        "container.seccomp.security.alpha.kubernetes.io/absent": ["unconfined"],
    },
}


def secured_namespace(seeded, name):
    labels = {}
    for mode, chance in (("enforce", 0.85), ("warn", 0.35), ("audit", 0.1)):
        if seeded.random() < chance:
            labels[PREFIX + mode] = seeded.choice(["privileged", *["baseline", "restricted"] * 3])
        if seeded.random() < 0.4:
            labels[f"{PREFIX}{mode}-version"] = seeded.choice(["latest", f"v1.{seeded.randrange(5, 38)}"])
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}


def pod_template(seeded):
    """Return a pod that meets the restricted level, but for a few random edits."""
    context = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
    containers = [{"name": name, "image": "a:1", "securityContext": dict(context)} for name in "abc"]
    spec = {"containers": containers[:2], "initContainers": containers[2:]}
    spec["securityContext"] = {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
    metadata = {"labels": {"app": "a"}, "annotations": {}}
    if seeded.random() < 0.1:
        spec |= {"os": {"name": "windows"}, "securityContext": {"runAsNonRoot": True}}
        for container in containers:
            container["securityContext"] = {}
    for _ in range(seeded.randrange(1, 4)):
        where, container = seeded.choice([*_EDITS, "container context"]), seeded.choice(containers)
        holders = (spec, spec["securityContext"], container, container["securityContext"], metadata["annotations"])
        field = seeded.choice(list(_EDITS[where]))
        holders[list(_EDITS).index(where)][field] = copy.deepcopy(seeded.choice(_EDITS[where][field]))
    return {"metadata": metadata, "spec": spec}


def workload(kind, template, **metadata):
    """Return a Pod, a Deployment, a Job or a CronJob."""
    metadata = {"name": "web", **metadata}
    if kind == "Pod":
        return {"apiVersion": "v1", "kind": kind, "metadata": template["metadata"] | metadata, "spec": template["spec"]}
    if kind == "Deployment":
        spec = {"selector": {"matchLabels": template["metadata"]["labels"]}, "template": template}
        return {"apiVersion": "apps/v1", "kind": kind, "metadata": metadata, "spec": spec}
    job = {"spec": {"template": template | {"spec": template["spec"] | {"restartPolicy": "Never"}}}}
    if kind == "Job":
        return {"apiVersion": "batch/v1", "kind": kind, "metadata": metadata, **job}
    return {
        "apiVersion": "batch/v1",
        "kind": kind,
        "metadata": metadata,
        "spec": {"schedule": "@daily", "jobTemplate": job},
    }


_POD = "(object.kind == 'Pod' ? object.spec : object.spec.template.spec)"
_TESTS = [
    *("true", "false", "oldObject == null", "request.operation == 'CREATE'", "request.name == object.metadata.name"),
    *("request.namespace.endsWith('a')", "request.kind.kind == 'Pod'", "request.resource.resource.size() > 8"),
    *("request.subResource == ''", "has(request.namespace)", "request.requestKind.version == request.kind.version"),
    *("object.spec.replicas >= 2", "object.spec.replicas < 1.5", "has(object.spec.strategy.rollingUpdate)"),
    *("object.metadata.generation == 1", "has(object.metadata.uid)", "has(object.status)", "has(object.spec)"),
    *("object.metadata.?annotations.orValue({}).size() == 0", "'team' in object.metadata.labels"),
    *("object.metadata.labels['team'].matches('^[a-z]+$')", "object.metadata.namespace == request.namespace"),
    *("namespaceObject.metadata.labels.env == 'prod'", "namespaceObject == null", "has(namespaceObject.metadata)"),
    *("namespaceObject.status.phase == 'Active'", "has(namespaceObject.metadata.annotations)"),
    *("object.spec.type in ['ClusterIP', 'NodePort']", "object.spec.ports.exists(p, has(p.nodePort))"),
    *(
        "object.spec.ports[dyn(0u)].targetPort == 80",
        "has(object.spec.clusterIP)",
        "object.spec.?paused.orValue(true) == true",
    ),
    *("object.data.all(k, k.size() < 4)", "object.data.all(k, v, v != '')", "type(object.spec.replicas) == int"),
    *("params.data.max == '2'", "params == null", "has(params.metadata.labels)", "object.spec.size() > 5"),
    *("variables.name.startsWith('w')", "variables.images.exists(i, i.contains(':'))", "variables.broken == 1"),
    *("object.spec.paused", "object.metadata.name + 1 == 2", "request.user == ''", "[object.kind, 'a'].size() == 2"),
    *("object.rules.all(r, !('*' in r.verbs))", "has(object.spec.template.metadata.creationTimestamp)"),
    *("isIP(object.metadata.name)", "format.dns1123Label().validate(object.metadata.name).hasValue()"),
    *("isSemver('1.0.0')", "object.data.token == 'YQ=='", "has(object.stringData)", "object.spec.backoffLimit == 6"),
    *("oldObject.metadata.labels == object.metadata.labels", "oldObject.spec == object.spec", "request.dryRun != null"),
    *("object.spec.size == 'small'", "object.spec.ratio > 1", "object.spec.count == 2", "has(object.spec.note)"),
    *("object.spec.metrics.size() == 1", "has(object.spec.targetCPUUtilizationPercentage)", "has(object.apiVersion)"),
    f"{_POD}.containers.all(c, !has(c.securityContext.procMount))",
    f"{_POD}.containers.all(c, c.imagePullPolicy == 'IfNotPresent')",
    f"{_POD}.containers.all(c, c.securityContext.?privileged.orValue(false) == false)",
    f"{_POD}.containers.exists_one(c, has(c.ports))",
    f"{_POD}.containers.all(c, quantity(c.resources.limits.cpu).isLessThan(quantity('1')))",
    f"{_POD}.containers[0].resources.requests.memory == '1Gi'",
    f"has({_POD}.hostNetwork)",
    f"{_POD}.?tolerations.orValue([]).size() == 2",
    f"{_POD}.?volumes.orValue([]).all(v, has(v.emptyDir))",
]
_VARIABLES = [
    {"name": "name", "expression": "string(object.metadata.name)"},
    {"name": "broken", "expression": "object.no.such.field"},
    {"name": "images", "expression": f"{_POD}.containers.map(c, c.image)"},
]
_RESOURCES = [["*"], ["*/*"], ["pods", "deployments"], ["services/*", "configmaps"], ["clusterroles", "namespaces"]]
_RESOURCES += [["gadgets", "secrets", "horizontalpodautoscalers", "jobs"]]
_BY_NAMESPACE = [
    {"matchLabels": {"env": "prod"}},
    {"matchExpressions": [{"key": "env", "operator": "DoesNotExist"}]},
    {"matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["policy-a"]}]},
]
_PARAM_REFS = [{"name": "limits"}, {"name": "limits", "namespace": "policy-a"}, {"name": "no"}, {"selector": {}}]

_GADGET = {
    "size": {"type": "string", "default": "small"},
    "count": {"type": "integer"},
    "ratio": {"type": "number"},
    "note": {"type": "string"},
}
GADGETS = crd({"type": "object", "properties": _GADGET}, name="Gadget")
GIVEN = [
    {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "policy-a", "labels": {"env": "prod"}}},
    {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "policy-b"}},
    *(
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name, "namespace": "policy-a"}, "data": data}
        for name, data in (("limits", {"max": "2"}), ("more", {"max": "3"}))
    ),
]


def _expression(seeded):
    one, other = seeded.sample(_TESTS, 2)
    return seeded.choice([one, f"!({one})", f"{one} || {other}", f"{one} && {other}", f"({one}) == true || {other}"])


def _rule(seeded, resources):
    return {
        "apiGroups": seeded.choice([["*"], ["*"], ["", "apps"]]),
        "apiVersions": seeded.choice([["*"], ["v1"]]),
        "operations": seeded.choice([["*"], ["CREATE"], ["CREATE", "UPDATE"], ["*"], ["UPDATE"]]),
        "resources": resources,
        "scope": seeded.choice(["*", "*", "*", "Namespaced"]),
    }


def policy_and_binding(seeded, name):
    """Return a policy that is bound only to the objects with the label `case: NAME`."""
    constraints = {"resourceRules": [_rule(seeded, seeded.choice([*_RESOURCES, ["*"], ["*"]]))]}
    validations = [{"expression": _expression(seeded)} for _ in range(seeded.choice([1, 1, 2]))]
    policy = {"matchConstraints": constraints, "variables": _VARIABLES, "validations": validations}
    policy["failurePolicy"] = seeded.choice(["Fail", "Fail", "Ignore"])
    match = {"objectSelector": {"matchLabels": {"case": name}}}
    actions = seeded.choice([["Deny"], ["Deny", "Audit"], ["Warn"], ["Deny"], ["Audit"]])
    binding = {"policyName": name, "validationActions": actions, "matchResources": match}
    if seeded.random() < 0.2:
        seeded.choice([match, constraints])["namespaceSelector"] = seeded.choice(_BY_NAMESPACE)
    if seeded.random() < 0.15:
        seeded.choice([match, constraints])["excludeResourceRules"] = [_rule(seeded, seeded.choice(_RESOURCES[2:]))]
    if seeded.random() < 0.25:
        policy["matchConditions"] = [{"name": key, "expression": _expression(seeded)} for key in "ab"]
    if seeded.random() < 0.1:
        policy["auditAnnotations"] = [{"key": "a", "valueExpression": "string(object.spec.replicas)"}]
    if seeded.random() < 0.3:
        policy["paramKind"] = {"apiVersion": "v1", "kind": "ConfigMap"}
        if seeded.random() < 0.8:
            action = {"parameterNotFoundAction": seeded.choice(["Allow", "Deny"])}
            binding["paramRef"] = seeded.choice(_PARAM_REFS) | action
    return [
        {"apiVersion": ADMISSION, "kind": f"ValidatingAdmissionPolicy{end}", "metadata": {"name": name}, "spec": spec}
        for end, spec in (("", policy), ("Binding", binding))
    ]


KINDS = ["Pod", "Deployment", "Deployment", "Service", "ConfigMap", "ClusterRole", "Namespace", "Secret", "Job"]
KINDS += ["Gadget", "HorizontalPodAutoscaler"]


def subject(seeded, case, kind):
    """Return an object for the policy of that name."""
    labels = {"case": case, **seeded.choice([{}, {"team": "web"}, {"team": "W", "env": "prod"}])}
    metadata = {"name": seeded.choice(["web", "db"]), "labels": labels}
    if kind == "Namespace":
        return {"apiVersion": "v1", "kind": kind, "metadata": metadata}
    if kind == "ClusterRole":
        rules = [{"apiGroups": [""], "resources": ["pods"], "verbs": [seeded.choice(["get", "*"])]}]
        return {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": kind, "metadata": metadata, "rules": rules}
    metadata["namespace"] = seeded.choice(["policy-a", "policy-b"])
    if kind == "ConfigMap":
        return {"apiVersion": "v1", "kind": kind, "metadata": metadata, "data": seeded.choice([{}, {"max": ""}])}
    if kind == "Secret":
        return {"apiVersion": "v1", "kind": kind, "metadata": metadata, "stringData": {"token": seeded.choice("ab")}}
    if kind == "Gadget":
        spec = seeded.choice([{}, {"size": "big", "count": 2}, {"ratio": 1.5, "note": None}, {"ratio": 2, "note": ""}])
        return {"apiVersion": "verdicts.example.com/v1", "kind": kind, "metadata": metadata, "spec": spec}
    if kind == "HorizontalPodAutoscaler":
        spec = {"maxReplicas": 2, "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}}
        return {"apiVersion": f"autoscaling/v{seeded.choice('12')}", "kind": kind, "metadata": metadata, "spec": spec}
    if kind == "Service":
        spec = {"type": seeded.choice(["", "NodePort", "LoadBalancer"]), "ports": [{"port": seeded.choice([80, 81])}]}
        return {"apiVersion": "v1", "kind": kind, "metadata": metadata, "spec": spec}
    template = pod_template(seeded)
    template["spec"].pop("os", None)
    template["spec"]["securityContext"].pop("appArmorProfile", None)
    for container in template["spec"]["containers"]:
        container["image"] = seeded.choice(["a", "a:1", "a:1"])
        container["resources"] = {"limits": {"cpu": seeded.choice([0.5, 2]), "memory": "1024Mi"}}
    made = workload(kind, template, **metadata)
    if kind == "Deployment":
        made["spec"] |= seeded.choice([{}, {"replicas": 3}, {"paused": False, "strategy": {"type": "Recreate"}}])
    return made
