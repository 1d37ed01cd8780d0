import pytest

from k8scdk import Schemas, validate
from k8scdk.base.data import copied
from k8scdk.kube.schema.by_version import served_apis
from k8scdk.kube.schema.kinds import KindFacts, KindSet
from k8scdk.kube.schema.stored import bundled
from k8scdk.kube.schema.versions import KNOWN_VERSIONS
from kube.validation.builtin.version_cases import VERSION_CASES, answer, build
from support import needs_validate_extra


@pytest.mark.parametrize("name", VERSION_CASES)
@needs_validate_extra
def test_each_version_gives_its_answer(name):
    manifest, answers = VERSION_CASES[name]
    before = copied(manifest)
    assert "".join(answer(validate(manifest, kube_version=version)) for version in KNOWN_VERSIONS) == answers
    assert manifest == before


def pod(**spec):
    return build("Pod", {"spec": spec})


def named(api_version, kind):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": "one"}}


IMAGE = pod(volumes=[{"name": "a", "image": {"reference": "data"}}])
FROM_FILE = {"name": "A", "valueFrom": {"fileKeyRef": {"volumeName": "a", "path": "a.env", "key": "A"}}}
ENV_FILES = "it needs the feature gate EnvFiles, which is on by default from 1.35"

MESSAGES = {
    "a newer field": (
        pod(resources={"limits": {"cpu": 1}}),
        "1.31",
        [
            "error: spec.resources: Kubernetes 1.31 has no such field;"
            " it needs 1.34, or 1.32 with the feature gate PodLevelResources"
        ],
    ),
    "a field of the bundle that the default version lacks": (
        build("Pod", {"spec": {"schedulingGroup": {"podGroupName": "a"}}}),
        None,
        [
            "error: spec.schedulingGroup: Kubernetes 1.34 has no such field;"
            " it needs 1.36 with the feature gate GenericWorkload"
        ],
    ),
    "a removed field": (
        pod(resourceClaims=[{"name": "a", "source": {"resourceClaimName": "a"}, "resourceClaimName": "a"}]),
        None,
        [
            "error: spec.resourceClaims[0].source: Kubernetes 1.34 has no such field;"
            " the last version that has it is 1.30"
        ],
    ),
    "a typo": (pod(hostUser=True), "1.33", ["error: spec.hostUser: unknown field; did you mean 'hostUsers'?"]),
    "a newer value": (
        build("ResourceQuota", {"spec": {"scopes": ["VolumeAttributesClass"]}}),
        "1.32",
        ["error: spec.scopes[0]: Kubernetes 1.32 has no such value; it needs 1.33"],
    ),
    "a gated value": (
        pod(securityContext={"seLinuxChangePolicy": "MountOption"}),
        None,
        [
            "error: spec.securityContext.seLinuxChangePolicy: MountOption needs the feature gate SELinuxMount,"
            " which is on by default from 1.37; use 'Recursive', or remove it"
        ],
    ),
    "a dropped field": (
        IMAGE,
        None,
        [
            "defect: spec.volumes[0].image: Kubernetes 1.34 accepts this field and then drops the volume and its"
            " mounts; it needs the feature gate ImageVolume, which is on by default from 1.35"
        ],
    ),
    "what is left is invalid": (
        pod(volumes=[{"name": "a"}], containers=[{"env": [FROM_FILE]}]),
        None,
        [
            "error: spec.containers[0].env[0].valueFrom: sets none of its alternatives once fileKeyRef is dropped;"
            f" {ENV_FILES}",
            "defect: spec.containers[0].env[0].valueFrom.fileKeyRef: Kubernetes 1.34 accepts this field and then"
            f" drops it; {ENV_FILES}",
        ],
    ),
    "a rule of a newer version": (
        build("HorizontalPodAutoscaler", {"spec": {"scaleTargetRef": {"apiVersion": "v1"}}}),
        "1.33",
        [
            "warning: spec.scaleTargetRef.apiVersion: must name the target's group (refused from Kubernetes 1.34);"
            " write it like 'apps/v1'"
        ],
    ),
    "an old StatefulSet whose pods would be refused": (
        build("StatefulSet", {"spec": {"template": {"spec": {"containers": [{"image": ""}]}}}}),
        "1.33",
        [
            "defect: spec.template.spec.containers[0].image: is required (the server accepts this, and then refuses"
            " what it makes from it); give it a value that is not empty or zero"
        ],
    ),
    "a newer kind": (
        named("admissionregistration.k8s.io/v1", "MutatingAdmissionPolicy"),
        None,
        [
            "error: apiVersion: Kubernetes 1.34 has no admissionregistration.k8s.io/v1 MutatingAdmissionPolicy;"
            " it needs 1.36"
        ],
    ),
    "a beta API that is off": (
        named("networking.k8s.io/v1beta1", "ServiceCIDR"),
        "1.32",
        [
            "error: apiVersion: Kubernetes 1.32 does not serve networking.k8s.io/v1beta1 ServiceCIDR by default;"
            " if your cluster does, run `k8scdk import cluster`"
        ],
    ),
    "a beta API that has a v1": (
        named("admissionregistration.k8s.io/v1beta1", "ValidatingAdmissionPolicy"),
        "1.32",
        [
            "error: apiVersion: Kubernetes 1.32 does not serve admissionregistration.k8s.io/v1beta1"
            " ValidatingAdmissionPolicy by default; use admissionregistration.k8s.io/v1"
        ],
    ),
    "a beta API that is on": (
        named("flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema")
        | {"spec": {"priorityLevelConfiguration": {"name": "a"}}},
        "1.31",
        ["warning: apiVersion: is deprecated, and gone from 1.32; use flowcontrol.apiserver.k8s.io/v1"],
    ),
    "newer CEL": (
        build("rule", "isSemver(self.name)"),
        "1.33",
        [
            "error: spec.versions[0].schema.openAPIV3Schema.properties.spec.x-kubernetes-validations[0].rule:"
            " does not compile in Kubernetes 1.33: the function isSemver needs Kubernetes 1.34"
        ],
    ),
}


@pytest.mark.parametrize("case", MESSAGES)
@needs_validate_extra
def test_message(case):
    manifest, version, expected = MESSAGES[case]
    assert [f"{issue.severity}: {issue}" for issue in validate(manifest, kube_version=version)] == expected


@pytest.mark.parametrize("value", [5, [None], {"requests": None}, {"limits": {"cpu": [1]}}])
def test_no_rule_reads_a_field_that_the_version_lacks(value):
    assert [issue.code for issue in validate(pod(resources=value), kube_version="1.31")] == ["unknown-field"]


def imported(api_version, kind):
    facts = KindFacts(api_version=api_version, kind=kind, definition="open", builtin=True)
    return Schemas([KindSet([facts], {"open": {"x-kubernetes-preserve-unknown-fields": True}}, bundled().definitions)])


@pytest.mark.parametrize(
    ("api_version", "kind", "version", "codes"),
    [
        ("v1", "ConfigMap", None, []),
        ("v1", "ConfigMap", "1.34", ["unknown-field"]),
        ("networking.k8s.io/v1beta1", "ServiceCIDR", "1.32", []),
        ("batch/v1beta1", "CronJob", None, []),
        ("batch/v1beta1", "CronJob", "1.32", ["api-version"]),
    ],
)
def test_imported_schemas_yield_only_to_a_named_version(api_version, kind, version, codes):
    manifest = named(api_version, kind) | {"extra": 1}
    assert [issue.code for issue in validate(manifest, imported(api_version, kind), kube_version=version)] == codes


def test_served_apis():
    old, new = set(served_apis("1.31")), set(served_apis("1.33"))
    assert {api_version for api_version, _ in old - new} == {"flowcontrol.apiserver.k8s.io/v1beta3"}
    assert new - old == {("networking.k8s.io/v1", "IPAddress"), ("networking.k8s.io/v1", "ServiceCIDR")}
