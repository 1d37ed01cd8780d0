import json

import pytest

from k8scdk import K8sCdkError, validate_all
from kube.checks.sets import found, make, put, said
from kube.validation.oracle import crd, resource

NAMESPACE, SETTINGS = make("Namespace shop"), make("ConfigMap shop/settings")
WIDGETS = crd({"type": "integer"})


def test_one_object_twice():
    assert said([SETTINGS, SETTINGS, put(SETTINGS, "data.a", "b")], "repeated") == [
        f"ConfigMap: {severity}: metadata.name: ConfigMap shop/settings is also written at manifests[0],"
        f" and this one {end}; rename or remove one"
        for severity, end in (("warning", "is the same"), ("defect", "replaces it in the cluster"))
    ]


GENERATED = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"generateName": "a-"}}
SCALER = make("HorizontalPodAutoscaler a")
PAIRS = {
    "two namespaces": ([SETTINGS, make("ConfigMap other/settings")], 0),
    "two kinds": ([SETTINGS, make("Secret shop/settings")], 0),
    "generated names": ([GENERATED, GENERATED], 0),
    "no namespace and the default one": ([make("ConfigMap a"), make("ConfigMap default/a")], 1),
    "a kind without namespaces": ([make("ClusterRole a/reader"), make("ClusterRole b/reader")], 1),
    "two versions": ([SCALER, SCALER | {"apiVersion": "autoscaling/v1"}], 1),
    "the scope of a CRD at hand": (
        [put(WIDGETS, "spec.scope", "Cluster"), *(put(resource(), "metadata.namespace", one) for one in "ab")],
        1,
    ),
}


@pytest.mark.parametrize("case", PAIRS)
def test_what_makes_two_objects_one(case):
    manifests, count = PAIRS[case]
    assert len(found(manifests, "repeated")) == count


@pytest.mark.parametrize(
    ("needed", "needing", "path"), [(NAMESPACE, SETTINGS, "metadata.namespace"), (WIDGETS, resource(), "kind")]
)
def test_order(needed, needing, path):
    [(_, issue)] = found([needing, needed], "order")
    assert (issue.severity, issue.path) == ("warning", path)
    assert "which is at manifests[1], so a first kubectl apply fails" in issue.message
    assert said([needed, needing], "order") == said([needing], "order") == []
    assert said([needing, needed], "order", previous=[needed]) == []


def test_a_crd_at_hand_gives_its_schema():
    expected = ["Widget: error: spec: must be an integer, not a string; write the number without quotes"]
    assert (
        said([WIDGETS, resource(spec="1")], "type")
        == said([resource(spec="1")], "type", previous=[WIDGETS])
        == expected
    )


def sized(count, **annotations):
    return make("ConfigMap big", {"metadata": {"annotations": annotations}, "data": {"a": "<é" * 1000 + "x" * count}})


MOST = 253_976


def test_too_large_for_client_side_apply():
    assert said([sized(MOST)], "bounds") == []
    [(_, issue)] = found([sized(MOST + 1)], "bounds")
    assert issue.severity == "warning"
    assert issue.message.endswith("would need 262,145 bytes of annotations where 262,144 are allowed")
    assert said([sized(MOST + 1, **{"argocd.argoproj.io/sync-options": "ServerSideApply=true"})], "bounds") == []


def test_an_object_of_an_unknown_kind_that_holds_itself():
    manifest = resource()
    manifest["spec"] = manifest
    assert [issue.severity for _, issue in found([manifest], "unreadable")] == ["error"]


def test_kubectl_has_the_same_limit_to_the_byte(apiserver):
    runs = (
        apiserver.kubectl("apply", "--dry-run=server", "-f", "-", stdin=json.dumps(sized(count)), check=False)
        for count in (MOST, MOST + 1)
    )
    assert [done.returncode for done in runs] == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"manifests": SETTINGS}, "manifests must be a list of manifests, not a dict; put it in a list"),
        ({"manifests": "dist"}, "not a str; read_manifests"),
        ({"manifests": [], "previous": ["dist"]}, "previous must hold manifests"),
        ({"manifests": [], "kube_version": 1.33}, "must be a string"),
        ({"manifests": [], "schemas": "crds"}, "schemas must be a Schemas"),
    ],
)
def test_wrong_arguments(arguments, message):
    with pytest.raises(K8sCdkError, match=message):
        validate_all(**arguments)


def test_there_is_a_list_for_each_manifest_whatever_it_is():
    verdicts = validate_all(iter([SETTINGS, None, {}, NAMESPACE]), previous=iter([NAMESPACE]))
    assert [[issue.code for issue in issues] for issues in verdicts] == [[], ["type"], ["required", "required"], []]
