"""Applying A and then B gives what applying B alone gives, over random pairs, on the real API server.

K8SCDK_SEED and K8SCDK_PAIRS choose other pairs, and how many of each kind.
"""

import json
import os
import random
import re

import pytest

from cluster.objects import crd, thing
from k8scdk.base.identity import object_id
from k8scdk.cluster.client.api import connected
from k8scdk.cluster.client.connection import find_cluster
from k8scdk.cluster.ownership.owner import Owner
from k8scdk.cluster.plan.items import Proposal, Written, shown
from k8scdk.cluster.plan.planner import plan_apply
from k8scdk.cluster.plan.steps import Options
from k8scdk.cluster.plan.survey import without_nulls
from k8scdk.cluster.run.runner import carry_out
from k8scdk.kube.diff.changes import NoteKind
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.versions import DEFAULT_VERSION
from kube.validation.builtin.mutants import Mutator
from kube.validation.builtin.version_cases import valid_in

SEED, PAIRS = int(os.environ.get("K8SCDK_SEED", 1)), int(os.environ.get("K8SCDK_PAIRS", 15))
ABSENT = object()


class OneOf:
    def __init__(self, *choices):
        self.choices = choices


def maybe(*choices):
    return OneOf(ABSENT, *choices)


def drawn(shape, chance):
    if isinstance(shape, OneOf):
        return drawn(chance.choice(shape.choices), chance)
    if isinstance(shape, dict):
        return {key: value for key, item in shape.items() if (value := drawn(item, chance)) is not ABSENT}
    if isinstance(shape, list):
        return [value for item in shape if (value := drawn(item, chance)) is not ABSENT]
    return shape


TEXTS = {"a": maybe("1", "2", None), "b": maybe("1")}
LABELS = {"app": "web"}
PROBE = OneOf({"httpGet": {"port": 80, "path": maybe("/up")}}, {"tcpSocket": {"port": 80}, "periodSeconds": maybe(3)})
VARIABLE = OneOf(
    {"name": "A", "value": maybe("1")}, {"name": "A", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}}
)
CONTAINER = {
    "name": "web",
    "image": OneOf("web:1", "web:latest", "web"),
    "imagePullPolicy": maybe(ABSENT, "Never"),
    "env": maybe([maybe(VARIABLE), maybe({"name": "B"})], [{"name": "B"}, VARIABLE]),
    "ports": maybe([maybe({"name": "http", "containerPort": OneOf(80, 81), "protocol": maybe("TCP", "UDP")})]),
    "resources": maybe({"limits": maybe({"cpu": maybe("1000m", 2, None)}), "requests": maybe({"memory": "1Gi"})}),
    "livenessProbe": maybe(PROBE),
    "securityContext": maybe({"runAsUser": maybe(1)}),
}
SOURCES = [{}, {"emptyDir": {"medium": maybe("Memory")}}, {"configMap": {"name": "a"}}, {"secret": {"secretName": "a"}}]
POD = {
    "containers": [CONTAINER, maybe({"name": "side", "image": OneOf("side", "side:1")})],
    "serviceAccountName": maybe("one", "two"),
    "imagePullSecrets": maybe([maybe({"name": "one"}), maybe({"name": "two"})]),
    "nodeSelector": maybe(TEXTS),
    "securityContext": maybe({"fsGroup": maybe(1)}),
    "volumes": maybe([OneOf(*({"name": "data"} | source for source in SOURCES))]),
}
WORKLOAD = {"selector": {"matchLabels": LABELS}, "template": {"metadata": {"labels": LABELS}, "spec": POD}}
JOB = {
    "template": {"spec": {"restartPolicy": "Never", "containers": [{"name": "a", "image": "a:1"}]}},
    "parallelism": maybe(1, 2),
    "suspend": maybe(True),
    "backoffLimit": maybe(2),
}
PORT = {"name": "http", "port": OneOf(80, 81), "targetPort": maybe(8080, "http")}
SERVICE = {
    "ports": [PORT, maybe({"name": "dns", "port": 53})],
    "selector": maybe(TEXTS),
    "sessionAffinity": maybe("ClientIP"),
    "ipFamilyPolicy": maybe(ABSENT, "PreferDualStack"),
    "ipFamilies": maybe(ABSENT, ["IPv4"]),
    "internalTrafficPolicy": maybe("Local"),
}
RULES = maybe([], [{"ports": [{"port": 80}]}])
KINDS = {
    "apps/v1 Deployment": WORKLOAD
    | {
        "replicas": maybe(0, 2),
        "strategy": maybe({}, {"type": "Recreate"}, {"rollingUpdate": {"maxSurge": maybe(2)}}),
    },
    "apps/v1 StatefulSet": WORKLOAD
    | {
        "updateStrategy": maybe({"type": OneOf("OnDelete", "RollingUpdate")}, {"rollingUpdate": {"partition": 1}}),
        "persistentVolumeClaimRetentionPolicy": maybe({"whenDeleted": maybe("Delete")}),
    },
    "apps/v1 DaemonSet": WORKLOAD | {"updateStrategy": maybe({"type": OneOf("OnDelete", "RollingUpdate")})},
    "batch/v1 Job": JOB,
    "batch/v1 CronJob": {"schedule": "@daily", "jobTemplate": {"spec": JOB}, "concurrencyPolicy": maybe("Forbid")},
    "v1 Service": OneOf(
        SERVICE,
        # A single-stack server of 1.34 panics when a headless Service without a selector becomes dual-stack.
        SERVICE | {"clusterIP": "None", "selector": LABELS},
        SERVICE | {"type": OneOf("NodePort", "LoadBalancer"), "externalTrafficPolicy": maybe("Local")},
        {"type": "ExternalName", "externalName": "example.com"},
    ),
    "networking.k8s.io/v1 NetworkPolicy": {
        "podSelector": {"matchLabels": maybe(TEXTS)},
        "ingress": RULES,
        "egress": RULES,
    },
    "autoscaling/v2 HorizontalPodAutoscaler": {
        "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "other"},
        "maxReplicas": 5,
        "minReplicas": maybe(2),
        "behavior": maybe({"scaleUp": maybe({"stabilizationWindowSeconds": maybe(5)})}),
    },
    "policy/v1 PodDisruptionBudget": OneOf(
        {"minAvailable": 1}, {"maxUnavailable": 1, "selector": maybe({}, {"matchLabels": LABELS})}
    ),
    "updates.example.com/v1 Widget": {
        "labels": maybe(TEXTS),
        "atomic": maybe(TEXTS),
        "open": maybe({"deep": maybe(TEXTS), "list": maybe([], [1])}),
        "nested": maybe({"size": maybe(1, 2), "inner": maybe({"on": maybe(True)})}),
        "items": maybe([maybe({"name": "a", "size": maybe(2)}), maybe({"name": "b"})]),
        "tags": maybe([maybe("a"), maybe("b")]),
        "nullable": maybe(None, "a"),
    },
}


def struct(**fields):
    return {"type": "object", "properties": fields}


TEXT, SIZE = {"type": "string"}, {"type": "integer", "default": 1}
MAP, ARRAY = {"type": "object", "additionalProperties": TEXT}, {"type": "array"}
KEYED = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]}
WIDGETS = crd(
    "updates.example.com",
    labels=MAP,
    atomic=MAP | {"x-kubernetes-map-type": "atomic"},
    open={"type": "object", "x-kubernetes-preserve-unknown-fields": True},
    nested=struct(size=SIZE, inner=struct(on={"type": "boolean"})),
    items=ARRAY | KEYED | {"items": struct(name=TEXT, size=SIZE) | {"required": ["name"]}},
    tags=ARRAY | {"x-kubernetes-list-type": "set", "items": TEXT},
    nullable=TEXT | {"nullable": True},
)
ALLOCATED = re.compile(
    r'(?<="clusterIP": )"[\d.]+"|(?<="clusterIPs": \[)"[\d.]+"|(?<=[nN]odePort": )\d+'
    r'|(?<=controller-uid": )"[^"]+"|(?<="namespace": )"[^"]+"'
)


@pytest.fixture(scope="module")
def client(apiserver):
    apiserver.install_crds(json.dumps(WIDGETS))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KUBECONFIG", str(apiserver.kubeconfig))
        with connected(find_cluster()) as made:
            yield made


def plan(client, namespace, manifests):
    placed = (manifest | {"metadata": manifest["metadata"] | {"namespace": namespace}} for manifest in manifests)
    proposal = Proposal(objects=[*map(Written, placed)], schemas=Schemas(), owner=Owner(namespace))
    return plan_apply(client, proposal, "here", Options(delete_data=True, no_wait=True))


def apply(client, namespace, manifests):
    made = plan(client, namespace, manifests)
    assert not made.objections, [change.notes for change in made.changes]
    carry_out(made, client, lambda event: None)


def held(client, namespace, api_version, kind):
    listed = client.list(api_version, kind, namespace, labelSelector="!k8scdk/project")
    texts = {object_id(live).name: json.dumps(shown(live)) for live in listed}
    found = {name: json.loads(ALLOCATED.sub("0", text)) for name, text in texts.items()}
    for live in found.values():
        # A Job that is made without labels gets those that the server generates for its pods.
        labels = live["metadata"].get("labels", {})
        live["metadata"]["labels"] = {key: labels[key] for key in labels if not key.endswith(("-uid", "job-name"))}
    return found


def compare_updates(client, name, first, second):
    """Check each pair of objects of one kind, and return the names of those whose update was refused."""
    api_version, kind = first[0]["apiVersion"], first[0]["kind"]
    updated, fresh = f"{name}-updated", f"{name}-fresh"
    for namespace in (updated, fresh):
        client.create(thing("Namespace", namespace), "test")
    apply(client, updated, first)
    before = held(client, updated, api_version, kind)
    refused = {
        object_id(one.manifest).name for one in plan(client, updated, second).changes if one.has(NoteKind.REFUSED)
    }
    accepted = [manifest for manifest in second if object_id(manifest).name not in refused]
    apply(client, updated, accepted)
    apply(client, fresh, accepted)
    expected = held(client, fresh, api_version, kind) | {key: before[key] for key in refused}
    for key, live in held(client, updated, api_version, kind).items():
        assert live == expected[key], json.dumps([first[int(key[1:])], second[int(key[1:])]])
    assert plan(client, updated, accepted).steps == ()
    return refused


@pytest.mark.filterwarnings("ignore:the server says")
@pytest.mark.parametrize("name", KINDS)
def test_an_update_ends_as_a_first_apply_would(name, client):
    (api_version, kind), chance = name.split(), random.Random(f"{SEED}{name}")

    def draw():
        shapes = (thing(kind, f"o{number}", api_version, spec=KINDS[name]) for number in range(PAIRS))
        return [drawn(shape | {"metadata": shape["metadata"] | {"labels": maybe(TEXTS)}}, chance) for shape in shapes]

    refused = compare_updates(client, kind.lower(), draw(), draw())
    # Only these have a field here that cannot change.
    assert not refused or (kind in ("Job", "Service") and len(refused) < PAIRS)


# The others take ports or addresses, or change what the server admits beside them.
FULL = {
    one["metadata"]["name"]: one
    for one in valid_in(DEFAULT_VERSION)
    if Schemas().kind_of(one).facts.namespaced and one["kind"] not in ("Service", "ResourceQuota", "LimitRange")
}


@pytest.mark.filterwarnings("ignore:the server says")
@pytest.mark.parametrize("name", FULL)
def test_so_does_an_update_of_an_object_with_most_of_its_fields(name, client):
    chance, mutator = random.Random(f"{SEED}{name}"), Mutator(FULL.values(), Schemas())

    def numbered(manifest, number, **labels):
        return manifest | {"metadata": manifest["metadata"] | {"name": f"o{number}", "labels": labels}}

    def draw(number):
        while True:
            manifest = numbered(mutator.sample(FULL[name], chance), number, drawn=str(chance.randrange(99)))
            placed = manifest | {"metadata": manifest["metadata"] | {"namespace": "default"}}
            if isinstance(client.apply(without_nulls(placed, None), "test", force=True, dry_run=True), dict):
                return without_nulls(manifest, None)

    first, second = (
        [numbered(FULL[name], 0, release=release), *map(draw, range(1, PAIRS // 3))] for release in ("a", "b")
    )
    assert "o0" not in compare_updates(client, f"full-{name}", first, second)
