import pytest

from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.merging.core_types import builtin, core_list, embedded_types
from k8scdk.kube.schema.merging.keys import declared_key
from k8scdk.kube.schema.model import Definitions, Schema

CORE = "io.k8s.api.core.v1."


def copy_of(schema, depth=4):
    """Write a built-in type out as a CRD would."""
    keywords = {"type": schema.type} if schema.type else {"x-kubernetes-int-or-string": True}
    if schema.items:
        keywords["items"] = copy_of(schema.items, depth)
    if depth and schema.properties:
        keywords["properties"] = {name: copy_of(field, depth - 1) for name, field in schema.properties.items()}
    return keywords


def strings(*names):
    return {"type": "object", "properties": {name: {"type": "string"} for name in names}}


def short_names(keywords, field):
    return [name.rpartition(".")[2] for name in embedded_types(Schema(keywords, Definitions({})), field)]


@pytest.mark.parametrize(
    "name",
    [
        "PodTemplateSpec",
        "PodSpec",
        "Container",
        "EphemeralContainer",
        "Volume",
        "VolumeMount",
        "EnvVar",
        "ResourceRequirements",
        "Probe",
        "Affinity",
        "Toleration",
        "SecurityContext",
        "ServiceSpec",
        "PersistentVolumeClaimTemplate",
    ],
)
def test_a_copy_is_recognised_under_any_name(name):
    assert short_names(copy_of(builtin(CORE + name)), "thing") == [name]


@pytest.mark.parametrize(
    ("keywords", "field", "expected"),
    [
        (strings("name", "value"), "extraEnv", ["EnvVar"]),
        (strings("name", "value"), "params", []),
        (strings("name"), "imagePullSecrets", ["LocalObjectReference"]),
        (strings("name"), "owner", []),
        (strings("name", "namespace"), "podMetadata", ["ObjectMeta"]),
        ({"type": "object", "properties": {"metadata": {"type": "object"}, "spec": strings("size")}}, "template", []),
        (copy_of(builtin(CORE + "SecretKeySelector")), "password", ["ConfigMapKeySelector", "SecretKeySelector"]),
        (copy_of(builtin("io.k8s.apimachinery.pkg.apis.meta.v1.LabelSelector")), "pods", ["LabelSelector"]),
    ],
)
def test_small_types(keywords, field, expected):
    assert short_names(keywords, field) == expected


def test_an_old_container_with_a_field_added_is_a_container():
    items = copy_of(builtin(CORE + "Container"))
    fields = items["properties"]
    items["properties"] = {name: fields[name] for name in ["name", *list(fields)[:14]]} | {"ours": {"type": "string"}}
    found = core_list(Schema({"type": "array", "items": items}, Definitions({})), "sidecars")
    assert found.items.name == CORE + "Container"


def test_list_identity_has_defaults_and_json_equality():
    key = declared_key(builtin(CORE + "ServiceSpec").properties["ports"])
    assert key.of({"port": 1}) == key.of({"port": 1, "protocol": "TCP", "name": "a"})
    assert key.of({"port": 1}) not in (key.of({"port": 1, "protocol": "UDP"}), key.of({"port": True}))
    assert (key.describe({"port": 1}), key.missing({})) == ("port=1, protocol=TCP", ["port"])


def test_on_real_crds_recognition_agrees_with_every_declared_key(shared):
    schemas = Schemas.load(
        *(shared / "crds").glob("*/*[_/]prometheuses.yaml"), shared / "crds/argo-rollouts/rollout-crd.yaml"
    )
    waiting = [("", schemas.find(one.api_version, one.kind).schema) for one in schemas if not one.builtin]
    agreed = []
    while waiting:
        field, schema = waiting.pop()
        waiting += (schema.items or schema).properties.items()
        if (core := core_list(schema, field)) and (key := declared_key(schema)):
            agreed.append(core.raw["x-kubernetes-patch-merge-key"] in key.fields)
    assert len(agreed) > 20
    assert all(agreed)
