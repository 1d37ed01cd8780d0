"""The logic of a rollout, with no server: health, causes, the schedule, and which hooks are due."""

from types import SimpleNamespace

import attrs
import pytest

from cluster.objects import config, deployment, service, thing
from k8scdk.cluster.ownership.inventory import Copy, Inventory
from k8scdk.cluster.ownership.owner import Owner
from k8scdk.cluster.plan.health import health
from k8scdk.cluster.plan.hooks import due_hooks, hook_entry, hook_runs
from k8scdk.cluster.plan.items import Item, Proposal, Written
from k8scdk.cluster.plan.made_up import fits
from k8scdk.cluster.plan.refusals import with_refusals
from k8scdk.cluster.plan.schedule import Schedule
from k8scdk.cluster.plan.steps import HookRun, Rollout
from k8scdk.cluster.plan.survey import Survey
from k8scdk.cluster.plan.webhooks import backends
from k8scdk.cluster.run.causes import Inspection, container_problem
from k8scdk.kube.diff.changes import ObjectChange
from k8scdk.kube.schema.catalog import Schemas

VERSIONS = {"Job": "batch/v1", "Pod": "v1", "PersistentVolumeClaim": "v1", "Service": "v1", "Widget": "x.io/v1"}
SEEN = {"observedGeneration": 2}
ALL_UP = SEEN | dict.fromkeys(("replicas", "updatedReplicas", "readyReplicas", "availableReplicas"), 2)
TWO = {"replicas": 2}


def says(name, status="True", **more):
    return {"conditions": [{"type": name, "status": status, **more}]}


HEALTH = {
    "new": ("Deployment", TWO, {}, "waiting: its controller has not seen the change yet"),
    "stale": ("Deployment", TWO, ALL_UP | {"observedGeneration": 1}, "waiting: its controller has not seen"),
    "rolled out": ("Deployment", TWO, ALL_UP, "ready"),
    "surging": ("Deployment", TWO, ALL_UP | {"replicas": 3}, "waiting: old pods are still running: 1"),
    "unready": ("Deployment", TWO, ALL_UP | {"readyReplicas": 1}, "waiting: 1 of 2 pods are ready"),
    "scaled to zero": ("Deployment", {"replicas": 0}, SEEN, "ready"),
    "paused": ("Deployment", {"paused": True}, SEEN, "ready: it is paused"),
    "too slow": ("Deployment", TWO, SEEN | says("Progressing", "False", reason="ProgressDeadlineExceeded"), "failed"),
    "half updated": ("StatefulSet", TWO, ALL_UP | {"updatedReplicas": 1}, "waiting: 1 of 2 pods are updated"),
    "partitioned": (
        *("StatefulSet", TWO | {"updateStrategy": {"rollingUpdate": {"partition": 1}}}),
        *(ALL_UP | {"updatedReplicas": 1}, "ready"),
    ),
    "on delete": (
        "StatefulSet",
        TWO | {"updateStrategy": {"type": "OnDelete"}},
        ALL_UP | {"updatedReplicas": 0},
        "ready",
    ),
    "no nodes": ("DaemonSet", {}, SEEN, "ready"),
    "a node behind": ("DaemonSet", {}, SEEN | {"desiredNumberScheduled": 1}, "waiting: 0 of 1 pods are updated"),
    "started": ("Job", {}, {"active": 1}, "waiting"),
    "complete": ("Job", {}, says("Complete"), "ready"),
    "suspended": ("Job", {"suspend": True}, {}, "ready: it is suspended"),
    "given up": ("Job", {}, says("Failed", reason="DeadlineExceeded"), "failed: DeadlineExceeded"),
    "a failed pod": ("Pod", {}, {"phase": "Failed"}, "failed"),
    "a finished pod": ("Pod", {}, {"phase": "Succeeded"} | says("Ready", "False"), "ready"),
    "unbound": ("PersistentVolumeClaim", {}, {"phase": "Pending"}, "waiting"),
    "no address": ("Service", {"type": "LoadBalancer"}, {}, "ready"),
    "no conditions": ("Widget", {}, "a text", "ready"),
    "not ready": ("Widget", {}, says("Ready", "False", message="no disk"), "waiting: no disk"),
    "ready before": ("Widget", {}, says("Ready", observedGeneration=1), "waiting"),
    "stalled": ("Widget", {}, says("Stalled", reason="Bad"), "failed: Bad"),
}


@pytest.mark.parametrize("case", HEALTH)
def test_health(case):
    kind, spec, status, expected = HEALTH[case]
    live = thing(kind, "a", VERSIONS.get(kind, "apps/v1"), spec=spec, status=status)
    live["metadata"]["generation"] = 2
    assert "{}: {}".format(*health(live)).startswith(expected)
    live["metadata"]["annotations"] = {"k8scdk/skip-wait": "true"}
    assert health(live).state == "ready"


@pytest.mark.parametrize(
    ("state", "problem"),
    [
        ({"waiting": {"reason": "ContainerCreating"}}, None),
        ({"running": {}}, None),
        ({"terminated": {"exitCode": 0}}, None),
        ({"terminated": {"exitCode": 2, "reason": "Error"}}, "it exited with status 2"),
        ({"waiting": {"reason": "CrashLoopBackOff"}}, "CrashLoopBackOff: it exited with status 137 (OOMKilled)"),
    ],
)
def test_a_containers_problem(state, problem):
    last = {"terminated": {"exitCode": 137, "reason": "OOMKilled"}}
    assert container_problem({"state": state, "lastState": last}) == problem


def item(manifest, *needs, under="app", depth=None, **fields):
    written = Written(manifest, None, f"{under}/{manifest['metadata']['name']}", needs, depth or len(needs))
    return Item(written, manifest, **fields)


def hook(name, events, *needs, **fields):
    manifest = config(name)
    manifest["metadata"]["annotations"] = {"helm.sh/hook": events}
    return item(manifest, *needs, under="release", **fields)


def turns(items, unchanged="", never_ready=""):
    """Play a rollout in which each object is ready once it is sent."""
    pending = [one for one in items if one.key.name not in unchanged.split()]
    schedule = Schedule(Rollout(items, pending, list(hook_runs(pending)), backends(items)))
    schedule.ready.update(one for one in items if one not in pending)
    played = []
    while turn := schedule.take(is_idle=not never_ready):
        if isinstance(turn, HookRun):
            schedule.finish(turn)
            played.append(turn.event)
        else:
            schedule.ready.update(one for one in turn if one.key.name != never_ready)
            played.append(" ".join(one.key.name for one in turn))
    return played


def test_kinds_go_in_order():
    items = map(item, [deployment("web"), config("settings"), thing("ServiceAccount", "account")])
    assert turns(list(items)) == ["account", "settings", "web"]


def test_only_what_depends_on_an_unready_object_waits_and_at_any_depth():
    chain = [item(config("a")), item(config("b"), "app/a"), item(config("c"), "app/b", depth=2)]
    beside = [item(config("x")), item(config("y"), "app/x"), item(config("z"), "app/y", depth=2)]
    assert turns([*chain, *beside], unchanged="b", never_ready="a") == ["a x", "y", "z"]


def test_a_custom_resource_waits_for_its_webhooks_backend():
    def webhooks(group):
        rule = {"rules": [{"apiGroups": [group]}], "clientConfig": {"service": {"namespace": "ns", "name": "front"}}}
        return thing("ValidatingWebhookConfiguration", "rules", "admissionregistration.k8s.io/v1", webhooks=[rule])

    backend = [deployment("backend", "ns"), service("front", "ns")]
    resources = [thing("Widget", "widget", "x.io/v1"), thing("Certificate", "tls", "cert-manager.io/v1")]
    for group in ("x.io", "*"):
        items = list(map(item, [*resources, webhooks(group), *backend]))
        assert turns(items) == ["tls backend front", "rules", "widget"]
        assert turns(items, never_ready="backend") == ["tls backend front", "rules"]


def test_hooks_surround_their_release_unless_a_dependency_says_otherwise():
    before, after = (hook(event, event, due=(event,)) for event in ("pre-install", "post-install"))
    member, later = item(config("member"), under="release"), item(config("later"), "release")
    items = [item(config("own")), before, after, member, later]
    assert turns(items) == ["own", "pre-install", "member", "post-install", "later"]
    assert turns(items, never_ready="member") == ["own", "pre-install", "member"]
    assert turns([member, hook("a", "pre-install", "release/member", due=("pre-install",))]) == [
        "member",
        "pre-install",
    ]


def test_what_a_pre_hook_needs_of_its_release_goes_first():
    migrate = thing("Pod", "migrate", spec={"serviceAccountName": "account"})
    rbac, role = "rbac.authorization.k8s.io/v1", {"kind": "Role", "name": "role"}
    binding = thing("RoleBinding", "binding", rbac, roleRef=role, subjects=[{"name": "account"}])
    members = [thing("ServiceAccount", "account"), thing("Role", "role", rbac), binding, config("other")]
    items = [item(migrate, under="release", due=("pre-install",)), *(item(one, under="release") for one in members)]
    assert turns(items) == ["account role", "binding", "pre-install", "other"]


def test_a_marked_object_is_replaced_in_an_offline_diff_too():
    old = config("a") | {"immutable": True}
    old["metadata"]["annotations"] = {"k8scdk/replace-on-change": "true"}
    [change] = with_refusals([ObjectChange(old, old | {"data": {"a": "2"}})], bool, Schemas(), None)
    assert [note.kind for note in change.notes] == ["replaces"]


def test_a_claim_that_waits_for_its_first_consumer_blocks_nothing():
    claim = thing("PersistentVolumeClaim", "a", spec={"storageClassName": "disks"}, status={"phase": "Pending"})
    for mode, state in (("WaitForFirstConsumer", "ready"), ("Immediate", "waiting")):
        answers = {"get": lambda _, mode=mode: {"volumeBindingMode": mode}, "list": lambda *_: []}
        client = SimpleNamespace(**answers, session=SimpleNamespace(printable=str))
        assert Inspection(client).explained(claim, health(claim)).state == state


EVERY_EVENT = "pre-install,post-install,pre-upgrade,post-upgrade"
DUE = {
    "a first apply": (None, None, "pre-install post-install"),
    "a first apply that sent nothing": (None, {}, "pre-install post-install"),
    "unchanged": ("1", {}, ""),
    "changed": ("0", {}, "pre-upgrade post-upgrade"),
    "only the hook changed": ("1", {"succeeded": "other"}, "pre-upgrade post-upgrade"),
    "adopted unchanged": ("1", None, ""),
    "adopted with a change": ("0", None, "pre-upgrade post-upgrade"),
    "an unfinished install that is changed": ("0", {"due": ("post-install",)}, "post-install"),
    "an unfinished upgrade": ("1", {"due": ("post-upgrade",)}, "post-upgrade"),
}


@pytest.mark.parametrize("case", DUE)
def test_which_hooks_are_due(case):
    live_value, recorded, expected = DUE[case]
    member = item(config("a"), under="release", live=live_value and config("a", a=live_value), result=config("a"))
    every = hook("every", EVERY_EVENT)
    entries = [] if recorded is None else [member.entry, hook_entry(every)._replace(**recorded)]
    inventory = Inventory(Owner("shop"), "default", {"default": Copy({}, entries)})
    found = Survey(proposal=Proposal(objects=[], schemas=Schemas()), items=[member], inventory=inventory)
    assert " ".join(due_hooks(found, [every], prune=False)[0].due) == expected
    if expected:
        assert "no hook" in due_hooks(found, [attrs.evolve(every, live=config("every"))], prune=False)[0].refusal.reason


@pytest.mark.parametrize(
    ("first", "second", "live", "expected"),
    [
        ("Xk29", "Qm71", "set by hand", True),
        ("db://app:Xk29@one/x", "db://app:Qm71@one/x", "db://app:Zz00@one/x", True),
        ("db://app:Xk29@two/x", "db://app:Qm71@two/x", "db://app:Zz00@one/x", False),
        ("key=Xk29", "key=Qm71", "key=Zz00\ndebug=true", False),
        (*(f"-----BEGIN KEY-----\nMIIB\n{end}\n-----END KEY-----\n" for end in ("a", "b", "c\nd")), True),
    ],
)
def test_a_live_value_is_kept_only_if_nothing_else_in_it_has_changed(first, second, live, expected):
    assert fits(first, second, live) == expected
