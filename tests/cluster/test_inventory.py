"""The inventory: its formats, its size, its origin and its lock."""

import json
import random
import subprocess
import threading
import time

import pytest

from cluster.objects import config, deployment, eventually, thing
from k8scdk.cluster.client.api import connected
from k8scdk.cluster.client.connection import find_cluster
from k8scdk.cluster.ownership import ledger, lock
from k8scdk.cluster.ownership.entries import Entry
from k8scdk.cluster.ownership.inventory import read_inventory
from k8scdk.cluster.ownership.owner import Owner, origin_of
from k8scdk.errors import K8sCdkError


@pytest.fixture
def client(live, monkeypatch):
    live.use_namespace()
    monkeypatch.setenv("KUBECONFIG", live.env["KUBECONFIG"])
    with connected(find_cluster()) as made:
        yield made


def locked(client, name):
    made = ledger.Ledger(client, read_inventory(client, Owner(name), [name]), name, "here")
    made.lock()
    return made


def test_format_1_opens_whole(live):
    ns = live.use_namespace()
    objects = [config(name, ns) for name in ("kept", "dropped")]
    for manifest in objects:
        marked = manifest | {"metadata": manifest["metadata"] | {"annotations": {"k8scdk/applied": "true"}}}
        live.kubectl(f"apply --server-side --field-manager=k8scdk/{ns}", marked)
    rows = [[ns, "kept"], [ns, "dropped", {"byContext": True}], ["other", "far", {"byContext": True}]]
    stored = config(live.inventory_name, ns, format="1")
    stored["data"]["objects"] = "".join(json.dumps(["v1", "ConfigMap", *row]) + "\n" for row in rows)
    stored["metadata"]["labels"] = Owner(ns).labels
    live.kubectl(f"apply --server-side --field-manager=k8scdk/{ns}", stored)
    said = live.apply([config("namesakes", ns)], "--prune", status=1).stderr
    assert "from a place that was not recorded, and this app has 0 of its 2 objects" in said
    assert live.names("configmaps", ns) == ["configmap/dropped", "configmap/kept"]
    live.apply(objects[:1])
    assert live.inventories()[0]["data"] == {"format": "2", "origin": str(live.project.path)}
    assert [(entry.name, entry.by_context) for entry in live.entries()] == [
        ("kept", False),
        ("dropped", True),
        ("far", True),
    ]
    assert live.apply(objects[:1], "--prune").stderr.endswith("\ndeleted 1 of 1\n")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"format": "3"}, "is not in format 1 or 2; upgrade"),
        ({"format": "1", "objects": '["v1"]'}, "damaged in line 1"),
        ({"format": "2", "parts": "gone"}, "damaged in its part gone"),
        ({"format": "2"}, "damaged in its compressed objects"),
    ],
    ids=["later", "line", "part", "empty"],
)
def test_an_inventory_that_cannot_be_read(data, message, live, client):
    live.kubectl("create", config(live.inventory_name, live.name, **data))
    with pytest.raises(K8sCdkError, match=message):
        read_inventory(client, Owner(live.name), [])


def test_any_number_of_long_names_fits(live, client):
    chance, ns = random.Random(1), live.name
    entries = [Entry("v1", "ConfigMap", ns, chance.randbytes(126).hex(), path=f"a/{number}") for number in range(14000)]
    for count, config_maps in ((14000, 3), (10, 1), (0, 0)):
        held = locked(client, ns)
        held.record(entries[:count])
        held.unlock()
        assert list(read_inventory(client, Owner(ns), []).entries().values()) == entries[:count]
        assert len(live.inventories()) == config_maps


def test_a_job_that_has_succeeded_is_recorded(live):
    ns = live.use_namespace()
    pod = deployment("a")["spec"]["template"]["spec"] | {"restartPolicy": "Never"}
    job = thing("Job", "a", "batch/v1", spec={"template": {"spec": pod}})
    live.apply([job])
    eventually(lambda: live.get(f"job a -n {ns}")["status"].get("completionTime"))
    assert live.run([job], "apply").stderr.endswith(": no changes\n")
    assert live.entries()[0].succeeded


def test_a_second_apply_stops_and_names_the_holder(live):
    ns, arrived, tried = live.use_namespace(), threading.Event(), threading.Event()
    live.before(lambda request: request.is_write and request.name == "a", lambda: arrived.set() or tried.wait(60))
    first = live.start([config("a", release="1")], "--yes")
    assert arrived.wait(60)
    assert f"(process {first.pid}), who is applying it" in live.apply([config("a", release="2")], status=1).stderr
    tried.set()
    assert first.wait() == 0
    assert live.get(f"configmap a -n {ns}")["data"] == {"release": "1"}
    assert "annotations" not in live.inventories()[0]["metadata"]


def test_a_plan_is_void_once_another_apply_has_run(live, client):
    earlier = ledger.Ledger(client, read_inventory(client, Owner(live.name), []), live.name, "here")
    live.apply([config("a")])
    with pytest.raises(K8sCdkError, match="has run since the plan was made"):
        earlier.lock()
    earlier.unlock()
    assert [entry.name for entry in live.entries()] == ["a"]


def test_a_lock_is_renewed_and_expires_and_its_holder_then_stops(live, client, monkeypatch):
    assert lock.LEASE_SECONDS < 60
    monkeypatch.setattr(ledger, "_RENEWAL_SECONDS", 0.1)
    held = locked(client, live.name)
    first = live.inventories()[0]
    eventually(lambda: lock.lease_on(live.inventories()[0])[1] > lock.lease_on(first)[1])
    held._finished.set()
    expired = lock.lease("killed", time.time() - lock.LEASE_SECONDS - 2)
    live.patch(f"configmap {live.inventory_name} -n {live.name}", {"metadata": {"annotations": {lock.LOCK: expired}}})
    live.apply([config("a")])
    monkeypatch.setattr(client.session, "now", lambda: time.time() + 60)
    with pytest.raises(K8sCdkError, match="has lost its lock"):
        held.check()


def test_a_namesake_stops_unless_it_is_the_same_project(live):
    ns = live.use_namespace()
    live.apply([config("a"), config("b")])
    live.patch(f"configmap {live.inventory_name} -n {ns}", {"data": {"origin": "example.com/billing"}})
    said = live.apply([config("b"), config("c")], "--prune", status=1).stderr
    assert "was applied from example.com/billing" in said
    assert live.names("configmaps", ns) == ["configmap/a", "configmap/b"]
    live.apply([config("b"), config("c")], "--prune", "--same-project")
    assert live.inventories()[0]["data"]["origin"] == str(live.project.path)


@pytest.mark.parametrize(
    "url",
    [
        "git@Example.com:team/shop.git",
        "ssh://git@example.com:2222/team/shop",
        "https://ci:token@example.com/team/shop/",
    ],
)
def test_the_origin_is_the_same_for_each_way_to_clone(url, project):
    folder = str(project.write("deploy/app.py", "").parent)
    assert origin_of(folder) == folder
    for arguments in (["init", "-q"], ["remote", "add", "origin", url]):
        subprocess.run(["git", *arguments], cwd=project.path, check=True)
    assert (origin_of(folder), origin_of(str(project.path))) == (
        "example.com/team/shop//deploy",
        "example.com/team/shop",
    )
