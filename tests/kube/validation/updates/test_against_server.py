"""Our verdicts on updates beside those of the kube-apiserver on PATH, which may be of any known version.

UPDATES and SEED in the environment give another sample.
"""

import os
import random
import re

import pytest

import apiserver as servers
from k8scdk import Schemas, validate, validate_all
from k8scdk.kube.schema.by_version import builtin_kinds
from k8scdk.kube.schema.versions import given_version
from kube.validation.builtin.mutants import Mutator
from kube.validation.builtin.version_cases import valid_in
from kube.validation.oracle import Oracle

SCHEMAS = Schemas()
# These would make the server call out, or judge the other objects.
NEVER_CREATED = re.compile("APIService|Webhook|AdmissionPolicy|FlowSchema|PriorityLevel|CustomResourceDefinition")
OF_THE_CLUSTER = re.compile("not configured|allocate|valid range|admin access")


@pytest.fixture(scope="module")
def send(tmp_path_factory):
    """Apply or delete an object, on a server of this module's own, since the objects are really stored."""

    def send(manifest, method="PATCH", query=""):
        facts, name = SCHEMAS.kind_of(manifest).facts, manifest["metadata"]["name"]
        namespace = f"/namespaces/{manifest['metadata'].get('namespace', 'default')}" if facts.namespaced else ""
        url = f"/{'apis' if facts.group else 'api'}/{facts.api_version}{namespace}/{facts.plural}/{name}"
        oracle.headers["Content-Type"] = "application/apply-patch+yaml"
        return oracle.send(method, f"{url}?fieldManager=test{query}", manifest if method == "PATCH" else None)

    with servers.running(tmp_path_factory.mktemp("apiserver")) as server:
        oracle = Oracle(server.kubeconfig)
        send.version = given_version(oracle.version())
        yield send
        oracle.connection.close()


def is_valid(manifest, version):
    return all(issue.severity != "error" for issue in validate(manifest, kube_version=version))


def pairs(source, version):
    """Yield valid objects that differ in a field or two, under new names."""
    seeds = [one for one in valid_in(version) if not NEVER_CREATED.search(one["kind"])]
    mutator = Mutator(seeds, Schemas([builtin_kinds(version)]))
    for number in range(10**6):
        seed = source.choice(seeds)
        edited = [one for one in (mutator.sample(seed, source) for _ in range(8)) if is_valid(one, version)]
        name = {"name": f"10.200.{number // 250}.{number % 250 + 1}" if seed["kind"] == "IPAddress" else f"u{number}"}
        old, *rest = (one | {"metadata": (one.get("metadata") or {}) | name} for one in (seed, *edited))
        if number % 2 and rest:
            old, rest[0] = rest[0], old
        yield old, rest


def test_server_agrees_on_random_updates(send):
    accepted, refused, only_warned = [], [], 0
    for old, edits in pairs(random.Random(int(os.environ.get("SEED", "1"))), send.version):
        if len(accepted) + len(refused) >= int(os.environ.get("UPDATES", "400")):
            break
        creatable = [new for new in edits if send(new, query="&dryRun=All")[0] == 201]
        if send(old)[0] == 201:
            for new in creatable:
                status, reply = send(new, query="&dryRun=All")
                (ours,) = validate_all([new], previous=[old], kube_version=send.version)
                if status == 200:
                    accepted.append([f"{new['kind']} {issue}" for issue in ours if issue.severity == "error"])
                elif reply and not OF_THE_CLUSTER.search(reply["message"]):  # A server that panics gives no reply.
                    # A warning is the right answer where the verdict depends on the cluster.
                    said = {issue.severity for issue in ours if issue.severity == "error" or issue.code == "update"}
                    refused.append(None if said else reply["message"][:400])
                    only_warned += said == {"warning"}
            send(old, "DELETE")
    alarms, missed = list(filter(None, accepted)), list(filter(None, refused))
    print(f"{send.version}: {len(accepted)} accepted, {len(alarms)} false alarms;", end=" ")
    print(f"{len(refused)} refused, {only_warned} only warned of, {len(missed)} missed")
    print(*alarms, *missed, sep="\n")
    assert alarms == []
    assert len(missed) <= len(refused) * 0.03
