"""Finding an object's pods and containers."""

import pytest
import yaml

from k8scdk import MergeHint, Schemas
from k8scdk.base.data import format_path
from k8scdk.kube.schema.merging.core_types import POD_SPEC
from k8scdk.kube.schema.pods import find_containers, find_pods
from support import need_shared

POD = {"initContainers": [{"name": "i", "image": "i"}], "containers": [{"name": "c", "image": "c"}]}


def found(manifest, schemas):
    kind = schemas.kind_of(manifest)
    pods = find_pods(manifest, kind, schemas)
    return (
        {format_path(pod.spec_path): pod.metadata_path and format_path(pod.metadata_path) for pod in pods},
        [format_path(container.path) for container in find_containers(manifest, kind, schemas)],
    )


def pod_spec_paths(schema, path=()):
    if schema.name == POD_SPEC:
        yield path
    elif len(path) < 6:
        for name, child in schema.properties.items():
            yield from pod_spec_paths(child.items or child, (*path, name))


def test_every_pod_spec_of_a_built_in_kind():
    schemas, count = Schemas(), 0
    for facts in schemas:
        kind = schemas.find(facts.api_version, facts.kind)
        for path in pod_spec_paths(kind.schema):
            value = POD
            for name in reversed(path):
                value = {name: value}
            [pod] = find_pods({"apiVersion": facts.api_version, "kind": facts.kind, **value}, kind)
            assert pod == (path, (*path[:-1], "metadata"), POD)
            assert pod.is_template == (facts.kind != "Pod")
            assert [container.fields["name"] for container in pod.containers()] == ["i", "c"]
            count += 1
    assert count == 9


WITHOUT_A_SCHEMA = {
    "a template": (
        "{template: {spec: {containers: [{image: a}]}}}",
        {"spec.template.spec": "spec.template.metadata"},
        ["spec.template.spec.containers[0]"],
    ),
    "a template that only its name gives away": (
        "{sets: [{podTemplate: {spec: {volumes: [{name: v}]}}}]}",
        {"spec.sets[0].podTemplate.spec": "spec.sets[0].podTemplate.metadata"},
        [],
    ),
    "a bare pod spec": ("{pod: {containers: [{name: a, image: a}]}}", {"spec.pod": None}, ["spec.pod.containers[0]"]),
    "steps": ("{steps: [{name: a, image: a, script: b}]}", {}, ["spec.steps[0]"]),
    "one container": ("{templates: [{container: {image: a}}]}", {}, ["spec.templates[0].container"]),
    "other containers": ("{containers: [{name: logs}, {name: b, access: private}]}", {}, []),
    "a policy's pattern": ("{pattern: {spec: {containers: [{name: '*', image: '!*:latest'}]}}}", {}, []),
    "a chart's values": ("{values: {container: {image: a, tag: b}}}", {}, []),
}


@pytest.mark.parametrize("case", WITHOUT_A_SCHEMA)
def test_from_the_data(case):
    spec, pods, containers = WITHOUT_A_SCHEMA[case]
    manifest = {"apiVersion": "example.com/v1", "kind": "Thing", "spec": yaml.safe_load(spec), "status": POD}
    assert found(manifest, Schemas()) == (pods, containers)


def test_a_hint_names_the_type():
    manifest = {"apiVersion": "example.com/v1", "kind": "Thing", "spec": {"workers": [{"name": "a"}]}}
    schemas = Schemas().with_hints([MergeHint(kind="Thing", path="spec.workers", type="Container")])
    assert found(manifest, schemas) == ({}, ["spec.workers[0]"])


def test_real_custom_resources():
    crds = need_shared() / "crds"
    schemas = Schemas.load(
        crds / "argo-rollouts/rollout-crd.yaml", crds / "prometheus-operator/monitoring.coreos.com_thanosrulers.yaml"
    )
    rollout = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout", "spec": {"template": {"spec": POD}}}
    assert found(rollout, schemas)[0] == {"spec.template.spec": "spec.template.metadata"}
    ruler = {"apiVersion": "monitoring.coreos.com/v1", "kind": "ThanosRuler", "spec": {"containers": [{"name": "a"}]}}
    assert found(ruler, schemas) == ({}, ["spec.containers[0]"])
