"""The plan's logic, with no server."""

import pytest

from cluster.objects import config, crd, deployment, thing
from k8scdk.base.identity import object_id
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.entries import Entry
from k8scdk.cluster.ownership.inventory import Copy, Inventory
from k8scdk.cluster.ownership.owner import Owner
from k8scdk.cluster.plan.consent import namesakes
from k8scdk.cluster.plan.items import Item, Proposal, Written
from k8scdk.cluster.plan.planner import plan_from
from k8scdk.cluster.plan.pruning import sort_out, why_not_ours
from k8scdk.cluster.plan.steps import Options
from k8scdk.cluster.plan.survey import Survey
from k8scdk.kube.schema.catalog import Schemas

OWNER = Owner("shop")
MARKED = {"f:metadata": {"f:annotations": {"f:k8scdk/applied": {}}}}


def manager(name, fields, operation="Apply"):
    return {"manager": name, "operation": operation, "fieldsV1": fields}


def stored(manifest, *others, ours=None, **metadata):
    managers = [manager(OWNER.manager, MARKED | (ours or {"f:data": {"f:a": {}}})), *others]
    more = {"uid": manifest["metadata"]["name"], "managedFields": managers}
    return manifest | {"metadata": manifest["metadata"] | more | metadata}


def entry(manifest, needs=()):
    key = object_id(manifest)
    return Entry(manifest["apiVersion"], *key[1:], path=f"app/{key.name}", needs=needs)


def dropped(manifest, *needs):
    return entry(manifest, needs), stored(manifest)


def item(manifest):
    return Item(Written(manifest), manifest, result=manifest)


def plan(items=(), stale=(), **options):
    proposal = Proposal(objects=[], schemas=Schemas(), owner=OWNER)
    found = Survey(proposal=proposal, items=items, inventory=Inventory(OWNER, "default", {}), stale=stale)
    leftovers = sort_out(stale, [one.manifest for one in items], OWNER.manager, lambda live, going: None)
    return plan_from(found, leftovers, {}, "home", "here", Options(**options))


def steps(made):
    def names(step):
        items, leftovers = getattr(step, "items", ()), getattr(step, "leftovers", ())
        return sorted([*(one.key.name for one in items), *(one.entry.name for one in leftovers)])

    return [" ".join([type(step).__name__, *names(step)]) for step in made.steps]


def test_the_order_of_writes():
    items = map(item, [deployment("web"), crd("x.io"), thing("Namespace", "home")])
    assert steps(plan(list(items))) == [
        *("Apply home", "Lock", "Record", "Apply widgets.x.io", "AwaitCrds", "Rollout home web widgets.x.io")
    ]


DELETIONS = {
    "reverse dependency": (
        [dropped(config("a")), dropped(config("b"), "app/a"), dropped(config("c"), "app/b")],
        ["c", "b", "a"],
    ),
    "a custom resource before any workload that it does not serve": (
        [
            *(dropped(crd("x.io")), dropped(thing("ServiceAccount", "account")), dropped(deployment("operator"))),
            *(dropped(thing("Widget", "db", "x.io/v1")), dropped(deployment("web"), "app/db")),
        ],
        ["web", "db", "operator", "account", "widgets.x.io"],
    ),
    "a circle": ([dropped(config("a"), "app/b"), dropped(config("b"), "app/a")], ["a b"]),
    "what an unreadable object needs stays": (
        [dropped(config("a")), dropped(config("b")), (entry(config("c"), ("app/a",)), Refusal("down"))],
        ["b"],
    ),
}


@pytest.mark.parametrize("case", DELETIONS)
def test_the_order_of_deletions(case):
    stale, expected = DELETIONS[case]
    made = steps(plan((), stale, prune=True, delete_data=True, allow_empty=True))
    assert [step.removeprefix("Delete ") for step in made if step.startswith("Delete")] == expected


@pytest.mark.parametrize(
    ("app", "gone", "flag"),
    [
        ([], config("a"), "allow_empty"),
        ([thing("Namespace", "shop")], config("a"), "allow_empty"),
        ([config("b")], thing("PersistentVolumeClaim", "a"), "delete_data"),
    ],
)
def test_consent(app, gone, flag):
    arguments = [*map(item, app)], [dropped(gone)]
    refused = plan(*arguments, prune=True)
    assert (refused.steps, f"--{flag.replace('_', '-')}" in refused.objections[0]) == ((), True)
    assert "Delete a" in steps(plan(*arguments, prune=True, **{flag: True}))
    assert "Delete a" not in steps(plan(*arguments))


@pytest.mark.parametrize(
    ("field", "key", "value", "is_kept"),
    [
        ("annotations", "helm.sh/resource-policy", "Keep", True),
        ("annotations", "argocd.argoproj.io/sync-options", "Replace=true, Prune=false", True),
        ("annotations", "argocd.argoproj.io/sync-options", "Replace=true", False),
        ("labels", "kustomize.toolkit.fluxcd.io/prune", "disabled", True),
        ("annotations", "kustomize.toolkit.fluxcd.io/prune", "enabled", False),
        ("annotations", "kapp.k14s.io/delete-strategy", "orphan", True),
        ("annotations", "cli-utils.sigs.k8s.io/on-remove", "keep", True),
        ("annotations", "client.lifecycle.config.k8s.io/deletion", "detach", True),
    ],
)
def test_keep_marks(field, key, value, is_kept):
    assert bool(why_not_ours(stored(config("a"), **{field: {key: value}}), OWNER.manager)) == is_kept


def hooks(field):
    return {"f:webhooks": {'k:{"name":"a"}': {".": {}, "f:name": {}, f"f:{field}": {}}}}


OTHERS = {
    "a controller in our list item": (hooks("rules"), manager("injector", hooks("clientConfig")), None),
    "an unknown deployer": (hooks("rules"), manager("ci", hooks("rules")), "ci also manages it"),
    "a known deployer": (hooks("rules"), manager("Terraform", {"f:data": {}}), "Terraform also manages it"),
    "a filled shell": (
        {"f:type": {}, "f:data": {}},
        manager("kubectl-patch", {"f:data": {"f:key": {}}}, "Update"),
        "all that it holds is from kubectl-patch",
    ),
    "a token": ({"f:type": {}}, manager("kube-controller-manager", {"f:data": {"f:token": {}}}, "Update"), None),
}


@pytest.mark.parametrize("case", OTHERS)
def test_other_managers(case):
    ours, other, reason = OTHERS[case]
    assert why_not_ours(stored(thing("Secret", "a"), other, ours=ours), OWNER.manager) == reason


@pytest.mark.parametrize(
    ("origin", "names", "stops"),
    [
        *[("there", "x", True), ("there", "ax", True), ("there", "abx", False), ("here", "x", False)],
        *[("", "x", True), ("", "ax", False)],
    ],
)
def test_a_namesake(origin, names, stops):
    namespace = thing("Namespace", "shop")
    copy = Copy({"data": {"origin": origin}}, [*map(entry, [namespace, *map(config, "abc")])])
    items = [*map(item, [namespace, *map(config, names)])]
    assert any(namesakes(Inventory(OWNER, "default", {"shop": copy}), "here", items)) == stops
