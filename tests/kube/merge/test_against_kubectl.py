"""Random patches, against `kubectl patch --local`.

The cases keep clear of two departures: no port number has two protocols, and none is a quirk. For the third, kubectl's
lists are put in base order before comparing, unless the patch itself sets the order.
"""

import json
import random
import subprocess

import pytest

from k8scdk.errors import PatchError
from k8scdk.kube.merge import strategic_merge
from support import need_tool

KEYS = {"containers": "name", "env": "name", "ports": "containerPort", "volumeMounts": "mountPath"}


class Cases:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def chance(self, share):
        return self.random.random() < share

    def some(self, pool):
        return self.random.sample(pool, self.random.randint(0, len(pool)))

    def item(self, field, key):
        word = f"v{self.random.randrange(100)}"
        return {"env": {"value": word}, "ports": {"name": word}, "volumeMounts": {"name": word}}[field] | {
            KEYS[field]: key
        }

    def container(self, name):
        container = {"name": name, "image": "base", "args": self.some("abc"), "resources": {"limits": {"cpu": "1"}}}
        for field in self.some(list(KEYS)[1:]):
            container[field] = [self.item(field, key) for key in self.some(range(1, 7))]
        return container

    def container_patch(self, base):
        patch = {"name": base["name"]} | self.random.choice(
            [
                {"image": None},
                {"image": "patch", "args": self.some("cde")},
                {"$deleteFromPrimitiveList/args": self.some("abz")},
                {"resources": {"limits": {"cpu": None, "memory": "1Gi"}}},
                {"resources": {"$patch": "replace", "requests": {"cpu": "2"}}},
                {"resources": {"$retainKeys": ["requests"], "requests": {"cpu": "2"}}},
                {"securityContext": {"runAsUser": 0, "runAsGroup": None}},
            ]
        )
        for field in self.some(list(KEYS)[1:]):
            patch |= self.list_patch(field, field in base)
        return patch

    def list_patch(self, field, in_base):
        if self.chance(0.1):
            return {field: None}
        keys = self.random.sample(range(1, 9), 8)
        stated = [self.item(field, key) for key in keys[: self.random.randint(1, 4)]]
        if self.chance(0.1):
            return {field: [*stated, {"$patch": "replace"}]}
        deleted = [{KEYS[field]: key, "$patch": "delete"} for key in keys[6:] if self.chance(0.4)]
        if not (in_base and self.chance(0.4)):
            return {field: stated + deleted}
        order = keys[: len(stated)]
        for key in self.some(keys[len(stated) : 6]):
            order.insert(self.random.randint(0, len(order)), key)
        return {field: stated + deleted, f"$setElementOrder/{field}": [{KEYS[field]: key} for key in order]}

    def pod(self, containers):
        """Many containers make one run of kubectl hold many cases."""
        bases = [self.container(f"c{number}") for number in range(containers)]
        patches = [self.container_patch(base) for base in self.random.sample(bases, containers * 9 // 10)]
        patches.insert(self.random.randrange(len(patches)), {"name": "new", "image": "new"})
        metadata = {"name": "p", "labels": {"a": "x", "b": "x"}, "finalizers": self.some("abcd")}
        changes = {"labels": {"a": None, "c": "z"}, "finalizers": [*self.some("cde"), "f"]}
        base = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": bases}}
        return base, {"metadata": changes, "spec": {"containers": patches}}


def base_first(result, base, patch):
    for field, value in result.items():
        was, change = base.get(field), patch.get(field)
        if not (was and change):
            continue
        if isinstance(value, dict):
            base_first(value, was, change)
        elif field == "finalizers":
            value.sort(key=(was + change).index)
        elif field in KEYS and f"$setElementOrder/{field}" not in patch and {"$patch": "replace"} not in change:
            before, stated = ({item[KEYS[field]]: item for item in items} for items in (was, change))
            order = list(before | stated)
            value.sort(key=lambda item, field=field, order=order: order.index(item[KEYS[field]]))
            for item in value:
                base_first(item, before.get(item[KEYS[field]], {}), stated.get(item[KEYS[field]], {}))
    return result


def kubectl_patch(base, patch, folder):
    (folder / "patch.json").write_text(json.dumps(patch))
    command = [need_tool("kubectl"), "patch", "--local", "-f-", "-ojson", f"--patch-file={folder}/patch.json"]
    done = subprocess.run(command, input=json.dumps(base), capture_output=True, text=True)
    return json.loads(done.stdout) if done.returncode == 0 else None


@pytest.mark.parametrize("seed", range(20))
def test_same_result(seed, tmp_path):
    base, patch = Cases(seed).pod(containers=100)
    assert strategic_merge(base, patch) == base_first(kubectl_patch(base, patch, tmp_path), base, patch)


@pytest.mark.parametrize(
    "fields",
    [
        {"env": [{"value": "x"}]},
        {"env": [{"$patch": "delete"}]},
        {"env": [{"$patch": "merge"}]},
        {"env": ["A"]},
        {"$retainKeys": ["name"], "image": "x"},
        {"$setElementOrder/env": [{"name": "A"}], "env": [{"name": "B"}]},
    ],
)
def test_same_refusals(fields, tmp_path):
    base, patch = (
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p"}, "spec": {"containers": [{"name": "c"} | given]}}
        for given in ({"env": [{"name": "A"}]}, fields)
    )
    assert kubectl_patch(base, patch, tmp_path) is None
    with pytest.raises(PatchError):
        strategic_merge(base, patch)
