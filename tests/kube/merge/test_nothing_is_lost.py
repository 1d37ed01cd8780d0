"""A merge keeps every leaf of the base that the patch did not address, or raises.

The lists that kubectl replaces in a pod are excused, except under an overlay.
Each leaf has a value of its own, so it was kept if the result holds that anywhere.
K8SCDK_MERGE_SEEDS sets the size of the sample.
"""

import itertools
import json
import os
import random
import re

import pytest

from k8scdk import MergeHint, Schemas, read_manifests
from k8scdk.base.data import copied, format_path
from k8scdk.errors import PatchError
from k8scdk.kube.merge import merge_into

SEEDS = int(os.environ.get("K8SCDK_MERGE_SEEDS", "150"))
REPLACED_IN_A_POD = {
    *("dnsConfig.options", "envFrom", "httpHeaders", "items", "matchExpressions", "matchFields", "nodeSelectorTerms"),
    *("preferredDuringSchedulingIgnoredDuringExecution", "requiredDuringSchedulingIgnoredDuringExecution"),
    *("readinessGates", "resizePolicy", "restartPolicyRules", "sources", "sysctls", "tolerations", "resources.claims"),
}
OPEN = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
TEXT = {"type": "string"}
KEYS = ("name", "mountPath", "devicePath", "containerPort", "ip", "topologyKey")


def fields(**properties):
    return {"type": "object", "properties": properties}


def array(items):
    return {"type": "array", "items": items}


def random_container(rng):
    container = fields(
        name=TEXT,
        image=TEXT,
        command=array(TEXT),
        args=array(TEXT),
        env=random_markers(rng, array(fields(name=TEXT, value=TEXT))),
        envFrom=array(fields(prefix=TEXT, configMapRef=fields(name=TEXT), secretRef=fields(name=TEXT))),
    )
    return container | rng.choice([{}, {"required": ["name"]}])


def random_pod(rng):
    toleration = fields(key=TEXT, operator=TEXT, value=TEXT, effect=TEXT)
    return fields(
        containers=random_markers(rng, array(random_container(rng))),
        volumes=array(fields(name=TEXT, secret=fields(secretName=TEXT))),
        tolerations=random_markers(rng, array(toleration)),
        nodeSelector=random_markers(rng, {"type": "object", "additionalProperties": TEXT}),
        hostname=TEXT,
    )


def random_markers(rng, schema):
    if schema["type"] == "object":
        return schema | rng.choice([{}, {"x-kubernetes-map-type": "atomic"}, {"x-kubernetes-map-type": "granular"}])
    markers = [{}, {"x-kubernetes-list-type": "atomic"}, {"x-kubernetes-list-type": "set"}]
    if "name" in schema["items"].get("properties", ()):
        markers[2] = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]}
    return schema | rng.choice(markers)


def random_object(rng, depth):
    names = rng.sample(["name", "id", "spec", "routes", "steps", "template", "size", "zone"], rng.randint(1, 4))
    return fields(**{name: TEXT if name == "name" else random_schema(rng, depth - 1) for name in names})


def random_schema(rng, depth):
    makers = [
        lambda: random_object(rng, depth),
        lambda: array(random_object(rng, depth)),
        lambda: array(random_schema(rng, depth - 1)),
        lambda: {"type": "object", "additionalProperties": random_schema(rng, depth - 1)},
        lambda: random_pod(rng),
        lambda: array(random_container(rng)),
        # The description says what the data will be. The merge never reads descriptions.
        lambda: OPEN | {"description": json.dumps(random_object(rng, depth))},
        lambda: OPEN | {"description": json.dumps(fields(spec=random_pod(rng)))},
    ]
    return TEXT if depth <= 0 or rng.random() < 0.25 else random_markers(rng, rng.choice(makers)())


class Trial:
    """A base and a patch for one schema. The patch restates the keys of some items, changes leaves and adds items."""

    def __init__(self, rng, schema):
        self.rng, self.numbers, self.addressed = rng, itertools.count(1000), set()
        self.base = self.value(schema)
        self.patch = self.patch_for(self.base, schema)

    def value(self, schema, depth=0):
        schema = self.shape(schema)
        if "items" in schema:
            return [self.value(schema["items"], depth + 1) for _ in range(self.rng.randint(1, 2))]
        if schema.get("type") != "object":
            return next(self.numbers) if schema.get("type") == "integer" else f"v{next(self.numbers)}"
        known = schema.get("properties") or dict.fromkeys("ab", schema.get("additionalProperties", TEXT))
        picked = self.rng.sample(sorted(known), min(len(known), 4 if depth < 3 else 2))
        needed = [name for name in (*KEYS, "image", *schema.get("required", ())) if name in known]
        return {name: self.value(known[name], depth + 1) for name in dict.fromkeys(needed + picked)}

    def shape(self, schema):
        return json.loads(schema["description"]) if schema.get("description", "").startswith('{"type"') else schema

    def patch_for(self, base, schema, keys=()):
        schema = self.shape(schema)
        if isinstance(base, dict):
            known = schema.get("properties") or dict.fromkeys(base, schema.get("additionalProperties", TEXT))
            others = [name for name in base if name not in keys]
            picked = self.rng.sample(others, min(len(others), self.rng.randint(1, 3)))
            restated = {name: base[name] for name in keys if name in base}
            return restated | {name: self.patch_for(base[name], known[name]) for name in picked}
        if isinstance(base, list) and isinstance(base[0], dict | list):
            keys = (*KEYS, *schema.get("x-kubernetes-list-map-keys", ()))
            picked = self.rng.sample(base, self.rng.randint(0, len(base)))
            items = [self.patch_for(item, schema["items"], keys) for item in picked]
            return items or [self.value(schema["items"], 3)]
        self.addressed.update(value for _, value in leaves(base))
        return self.value(schema)


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def without_indices(path):
    return re.sub(r"\[\d+\]", "", path)


def check(trial, head, schemas, is_overlay):
    merged = head | {"spec": copied(trial.base)}
    merge_into(merged, {"spec": trial.patch}, schemas.kind_of(head), schemas, is_unseen=is_overlay)
    kept = {value for _, value in leaves(merged)}
    assert {value for _, value in leaves(trial.patch)} <= kept
    for path, value in leaves(trial.base, ("spec",)):
        field = without_indices(format_path(path)) + "."
        is_excused = not is_overlay and any(f".{name}." in field for name in REPLACED_IN_A_POD)
        assert value in kept or value in trial.addressed or is_excused, (field, trial.base, trial.patch)


def check_with_hints(trial, head, schemas):
    """Check the property, taking the hint of each error until there is none. Tell if there were any."""
    is_overlay = trial.rng.random() < 0.5
    for attempt in range(30):
        try:
            check(trial, head, schemas, is_overlay)
        except PatchError as error:
            if not (hint := re.search(r"MergeHint\(.*?\)", str(error))):
                # A hint's key is guessed from one list, and the items of another list at that path may lack it.
                assert attempt or "has no image" in str(error)
                return True
            schemas = schemas.with_hints([eval(hint[0], {"MergeHint": MergeHint})])
        else:
            return attempt > 0
    raise AssertionError(f"the hints do not help: {hint[0]}")


def test_random_crds(tmp_path):
    raised = []
    for seed in range(SEEDS):
        rng = random.Random(seed)
        spec = random_markers(rng, random_object(rng, 4))
        version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": fields(spec=spec)}}
        names = {"kind": "Thing", "plural": "things"}
        crd = {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": "things.example.com"},
            "spec": {"group": "example.com", "scope": "Namespaced", "names": names, "versions": [version]},
        }
        (tmp_path / "crd.json").write_text(json.dumps(crd))
        schemas, head = Schemas.load(tmp_path / "crd.json"), {"apiVersion": "example.com/v1", "kind": "Thing"}
        raised += [check_with_hints(Trial(rng, spec), head, schemas) for _ in range(3)]
    assert 0.1 < sum(raised) / len(raised) < 0.9


@pytest.mark.parametrize("project", ["argo-rollouts", "cert-manager", "gateway-api", "prometheus-operator", "velero"])
def test_real_crds(shared, project):
    schemas, raised = Schemas.load(shared / "crds" / project), []
    for crd in read_manifests(shared / "crds" / project):
        version = crd["spec"]["versions"][0]
        head = {"apiVersion": f"{crd['spec']['group']}/{version['name']}", "kind": crd["spec"]["names"]["kind"]}
        spec = version["schema"]["openAPIV3Schema"]["properties"]["spec"]
        raised += [check_with_hints(Trial(random.Random(seed), spec), head, schemas) for seed in range(SEEDS // 5)]
    assert not all(raised)
