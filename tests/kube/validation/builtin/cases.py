"""Edits of the objects in valid.yaml, each with the field that we blame, or `None` if the result is valid."""

from k8scdk.base.yaml.reader import read_documents
from kube.validation.builtin.mutants import REMOVE, edited
from support import DATA

_FILE = DATA / "builtin" / "valid.yaml"
VALID = {one["metadata"]["name"]: one for one in read_documents(_FILE.read_bytes(), str(_FILE))[0].value}

SAME = "the edited field"
WEB = "spec.containers.0"
POD = "template.spec"
CLAIM, CLAIM_NAME = VALID["claim"]["spec"], "spec.volumeClaimTemplates.1.metadata.name"
SECCOMP = "seccomp.security.alpha.kubernetes.io/pod"

SCHEDULES = {
    **dict.fromkeys(["@daily", "@every 1h30m", "0 0 ? * SUN", " 5/15  * * * * ", "1,,2 * * * *", "+1 * * * *"]),
    **dict.fromkeys(["@reboot", "@every day", "* * * *", "60 * * * *", "0 0 0 * *", "0 0 * * 7", "0 0 L * *"], SAME),
    **dict.fromkeys(["*/0 * * * *", "0 0 * * FRI-MON", "1-2-3 * * * *", "1/2/3 * * * *", "TZ=UTC 0 3 * * *"], SAME),
}
ZONES = {"UTC": None, "America/Argentina/Salta": None, "Europe/Atlantis": SAME, "Local": SAME, "../etc": SAME}
URLS = {"https://a:8443": None, "http://a": SAME, "https://me:word@a": SAME, "https://a?b=c": SAME, "https:///a": SAME}

CASES = [
    ("containers", f"{WEB}.image", REMOVE, SAME),
    ("containers", f"{WEB}.image", "web ", SAME),
    ("deployment", "spec.template.spec.containers.0.image", "web ", None),
    ("containers", f"{WEB}.name", "Web", SAME),
    ("containers", "spec.initContainers.0.name", "web", SAME),
    ("containers", "spec.initContainers.0.readinessProbe", {"exec": {"command": ["a"]}}, SAME),
    ("containers", f"{WEB}.ports.0.containerPort", 65536, SAME),
    ("containers", f"{WEB}.ports.1.name", "http", SAME),
    ("containers", f"{WEB}.ports.1", {"containerPort": 81, "hostPort": 80}, f"{WEB}.ports.1.hostPort"),
    ("containers", f"{WEB}.ports.1", {"containerPort": 80}, None),
    ("containers", f"{WEB}.env.1", {"name": "A", "value": None}, None),
    ("containers", f"{WEB}.env.1.value", "a", SAME),
    ("containers", f"{WEB}.env.1.valueFrom.fieldRef.fieldPath", "metadata.labels", SAME),
    ("containers", f"{WEB}.env.2.valueFrom.resourceFieldRef.divisor", "1Mi", SAME),
    ("containers", f"{WEB}.envFrom.1", None, SAME),
    ("containers", f"{WEB}.resources.requests.cpu", "1001m", SAME),
    ("containers", f"{WEB}.resources.requests.cpu", 1.0, None),
    ("containers", f"{WEB}.resources.requests.cpu", None, None),
    ("containers", f"{WEB}.resources.requests.gpu", 1, SAME),
    ("containers", f"{WEB}.resources.limits.hugepages-2Mi", "3Mi", SAME),
    ("containers", f"{WEB}.resources.claims.0.name", "tpu", SAME),
    ("containers", f"{WEB}.volumeMounts.0.name", "cache", SAME),
    ("containers", f"{WEB}.volumeMounts.1.mountPath", "/tmp", SAME),
    ("containers", f"{WEB}.volumeMounts.1.mountPropagation", "Bidirectional", SAME),
    ("containers", f"{WEB}.volumeMounts.0.readOnly", False, f"{WEB}.volumeMounts.0.recursiveReadOnly"),
    ("containers", f"{WEB}.livenessProbe.successThreshold", 2, SAME),
    ("containers", f"{WEB}.livenessProbe.httpGet.port", "80", SAME),
    ("containers", f"{WEB}.readinessProbe.tcpSocket", REMOVE, f"{WEB}.readinessProbe"),
    ("containers", f"{WEB}.lifecycle.preStop.sleep.seconds", 21, SAME),
    ("containers", "spec.restartPolicy", "Never", f"{WEB}.resizePolicy.0.restartPolicy"),
    ("security", "spec.hostUsers", True, f"{WEB}.securityContext.procMount"),
    ("security", "spec.dnsConfig", REMOVE, SAME),
    ("security", "spec.resources.requests.cpu", "400m", SAME),
    ("security", "spec.securityContext.seccompProfile.localhostProfile", REMOVE, SAME),
    ("security", f"{WEB}.securityContext.privileged", True, f"{WEB}.securityContext.allowPrivilegeEscalation"),
    ("security", "metadata.annotations", {SECCOMP: "unconfined"}, ("metadata", "annotations", SECCOMP)),
    ("security", "metadata.annotations", {SECCOMP: "localhost/a.json"}, None),
    ("stateful", "spec.template.spec.volumes", [{"name": "data"}, {"name": "data", "secret": {}}], None),
    ("windows", "spec.hostNetwork", False, SAME),
    ("windows", "spec.securityContext.runAsUser", 0, SAME),
    ("windows", f"{WEB}.ports.0.hostPort", 82, SAME),
    ("scheduling", f"{POD}.tolerations.1.value", "a", SAME),
    ("scheduling", f"{POD}.tolerations.0.effect", "NoSchedule", f"{POD}.tolerations.0.tolerationSeconds"),
    ("scheduling", f"{POD}.topologySpreadConstraints.0.maxSkew", 0, SAME),
    ("scheduling", f"{POD}.preemptionPolicy", "", SAME),
    ("scheduling", "template.metadata.labels.app", "a b", SAME),
    ("volumes", f"{POD}.volumes.0.emptyDir", {}, SAME),
    ("volumes", f"{POD}.volumes.0.hostPath", None, None),
    ("volumes", f"{POD}.volumes.1.secret.defaultMode", 644, SAME),
    ("volumes", f"{POD}.volumes.4.projected.sources.1.configMap.items.0.path", "a", SAME),
    ("deployment", "spec.template.metadata.labels", {"app": "web", "tier": "db"}, SAME),
    ("deployment", "spec.selector", {"matchLabels": {}}, SAME),
    ("deployment", "spec.template.spec.restartPolicy", "Never", SAME),
    ("deployment", "spec.strategy.type", "Recreate", "spec.strategy.rollingUpdate"),
    ("deployment", "spec.strategy.rollingUpdate.maxSurge", "0%", "spec.strategy.rollingUpdate.maxUnavailable"),
    ("deployment", "spec.minReadySeconds", 60, "spec.progressDeadlineSeconds"),
    ("daemons", "spec.updateStrategy.rollingUpdate", {"maxSurge": 1}, "spec.updateStrategy.rollingUpdate.maxSurge"),
    ("stateful", "spec.volumeClaimTemplates", [], "spec.template.spec.containers.0.volumeMounts.0.name"),
    ("stateful", "spec.volumeClaimTemplates.1", {"spec": CLAIM}, "spec.volumeClaimTemplates.1.metadata"),
    ("stateful", "spec.volumeClaimTemplates.1", {"spec": CLAIM, "metadata": {"name": "a.b"}}, CLAIM_NAME),
    ("controller", "spec.selector", REMOVE, None),
    ("indexed", "spec.template.spec.restartPolicy", "OnFailure", SAME),
    ("indexed", "spec.successPolicy.rules.0.succeededIndexes", "0,3-5", SAME),
    ("indexed", "spec.podFailurePolicy.rules.0.onExitCodes.values", [2, 1], SAME),
    ("indexed", "metadata.name", "a.b", SAME),
    ("indexed", "spec.selector", {"matchLabels": {"job-name": "indexed"}}, None),
    ("manual", "spec.manualSelector", False, "spec.selector"),
    ("manual", "metadata.name", "a" * 64, None),
    ("cron", "metadata.name", "a" * 53, SAME),
    *(("cron", "spec.schedule", text, blamed) for text, blamed in SCHEDULES.items()),
    *(("cron", "spec.timeZone", text, blamed) for text, blamed in ZONES.items()),
    ("plain", "metadata.name", "1web", SAME),
    ("plain", "spec.ports", [], SAME),
    ("plain", "spec.ports.0.nodePort", 30080, SAME),
    ("plain", "spec.ports.0.targetPort", "", None),
    ("plain", "spec.externalTrafficPolicy", "Local", SAME),
    ("balancer", "spec.ports.1.name", REMOVE, SAME),
    ("balancer", "spec.ports.1", {"name": "b", "port": 80}, "spec.ports.1.port"),
    ("balancer", "spec.externalIPs.0", "169.254.0.1", SAME),
    ("balancer", "spec.clusterIP", "None", SAME),
    ("alias", "spec.externalName", "https://db", SAME),
    ("slice", "endpoints.0.addresses.0", "fd00::1", SAME),
    ("ingress", "spec.rules.0.host", "10.0.0.1", SAME),
    ("ingress", "spec.rules.0.http.paths.0.path", "/a/..", SAME),
    ("ingress", "spec.rules.0.http.paths.1.path", "/a/..", None),
    ("ingress", "spec.rules.0.http.paths.0.backend.service.port.name", "http", SAME),
    ("network", "spec.ingress.0.from.0.ipBlock.except.0", "10.0.0.0/8", SAME),
    ("network", "spec.ingress.0.ports.0.endPort", 79, SAME),
    ("range", "spec.cidrs.0", "10.200.0.1/24", SAME),
    ("settings", "data.a b", "c", SAME),
    ("settings", "data.big", "a" * 2**20, "data"),
    ("docker", "stringData", {}, ("data", ".dockerconfigjson")),
    ("claim", "spec.resources.requests.storage", "0", SAME),
    ("claim", "spec.accessModes.1", "ReadWriteOncePod", "spec.accessModes"),
    ("local", "spec.nodeAffinity", REMOVE, SAME),
    ("storage-class", "reclaimPolicy", "Recycle", SAME),
    ("autoscaler", "spec.minReplicas", 6, "spec.maxReplicas"),
    ("autoscaler", "spec.metrics.0.resource", REMOVE, SAME),
    ("budget", "spec.maxUnavailable", 0, SAME),
    ("quota", "spec.hard.secrets", "1500m", SAME),
    ("limits", "spec.limits.0.default.cpu", 2, SAME),
    ("role", "metadata.name", "System:Reader", None),
    ("role", "rules.0.apiGroups", REMOVE, SAME),
    ("cluster-binding", "subjects.0.namespace", "", SAME),
    ("priority", "value", 10**9 + 1, SAME),
    ("mutating", "webhooks.0.rules.0.resources", ["*", "pods"], "webhooks.0.rules.0.resources.1"),
    *(("validating", "webhooks.0.clientConfig.url", text, blamed) for text, blamed in URLS.items()),
    ("policy", "spec.validations.0.expression", "1 +", SAME),
    ("policy-binding", "spec.validationActions.1", "Warn", "spec.validationActions"),
    ("level", "spec.limited.limitResponse.queuing.handSize", 17, SAME),
    ("device-claim", "spec.spec.devices.constraints.0.requests.0", "z", SAME),
]


def steps(path):
    return tuple(int(step) if step.isdigit() else step for step in path.split(".")) if isinstance(path, str) else path


def changed(name, path, value):
    return edited(VALID[name], steps(path), value)
