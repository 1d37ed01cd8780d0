import json
import runpy

import pytest

from k8scdk import App, Chart, Include, JsonPatch, K8sCdkError, K8sCdkWarning

MANIFESTS = """
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: ServiceAccount, metadata: {name: worker, namespace: a}}
  - {apiVersion: v1, kind: ServiceAccount, metadata: {name: worker, namespace: b}}
---
apiVersion: v1
kind: Service
metadata: {name: web, labels: &labels {app: web}, creationTimestamp: null}
spec: {selector: *labels, sessionAffinityConfig: {}, future: on}
---
{apiVersion: serving.example.com/v1, kind: Service, metadata: {name: web}}
---
{apiVersion: v1, kind: ServiceAccount}
"""


@pytest.fixture
def chart(project, monkeypatch):
    monkeypatch.chdir(project.path)
    project.write("base.yaml", MANIFESTS)
    return Chart(App(), "shop")


def test_ids_are_those_of_cdk8s_and_never_clash(chart):
    objects = Include(chart, "legacy", url="base.yaml").api_objects
    assert [(obj.node.id, obj.name) for obj in objects] == [
        ("worker-serviceaccount-a", "worker"),
        ("worker-serviceaccount-b", "worker"),
        ("web-service", "web"),
        ("web-service-serving.example.com", "web"),
        ("object0-serviceaccount", "shop-legacy-object0-serviceaccount-c822a0ad"),
    ]


def test_objects_keep_what_they_hold_and_take_patches(chart):
    service = Include(chart, "legacy", url="base.yaml").find("Service", "web", api_version="v1")
    service.add_json_patch(JsonPatch.add("/metadata/labels/tier", "front"))
    assert service.to_json() == {
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": {"name": "web", "labels": {"app": "web", "tier": "front"}, "creationTimestamp": None},
        "spec": {"selector": {"app": "web"}, "sessionAffinityConfig": {}, "future": True},
    }


def test_a_file_a_folder_and_a_url_give_the_same(chart, project, website):
    (website.root / "base.yaml").write_bytes(MANIFESTS.replace("\n", "\r\n").encode("utf-16"))
    for index, text in enumerate(MANIFESTS.split("---\n")):
        project.write(f"parts/{index}.yaml", text)
    charts = [Chart(App(), "shop") for _ in range(3)]
    for each, url in zip(charts, ["base.yaml", project.path / "parts", f"{website.url}/base.yaml"], strict=True):
        Include(each, "legacy", url=url)
    assert len(charts[0].to_json()) == 5
    assert charts[0].to_json() == charts[1].to_json() == charts[2].to_json()


def test_find_by_namespace(chart):
    legacy = Include(chart, "legacy", url="base.yaml")
    assert legacy.find("ServiceAccount", "worker", namespace="b") is legacy.api_objects[1]


@pytest.mark.parametrize(
    ("kind", "name", "message"),
    [
        ("Servce", "web", "no Servce named 'web'; did you mean 'Service'?"),
        ("Service", "api", "no Service named 'api'; the names are web"),
        (
            "ServiceAccount",
            "worker",
            "more than one ServiceAccount named 'worker'; choose with namespace= or api_version="
            " among v1 in a, v1 in b",
        ),
    ],
)
def test_find_says_what_is_there(chart, kind, name, message):
    with pytest.raises(K8sCdkError) as caught:
        Include(chart, "legacy", url="base.yaml").find(kind, name)
    assert (caught.value.message, caught.value.place.file) == (f"shop/legacy has {message}", __file__)


def pod(metadata):
    return json.dumps({"apiVersion": "v1", "kind": "Pod", "metadata": metadata})


REFUSED = {
    "twice": (f"{pod({'name': 'a'})}\n" * 2, "bad.yaml:2: document 2: the Pod 'a' is also at bad.yaml:1; remove one"),
    "a number": (pod({"name": 1}), "bad.yaml:1: document 1: metadata.name must be a string, not integer; quote it"),
    "a list": (pod([]), "bad.yaml:1: document 1: metadata must be a map, not array"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_names_both_places_and_adds_nothing(chart, project, case):
    text, message = REFUSED[case]
    project.write("bad.yaml", text)
    with pytest.raises(K8sCdkError) as caught:
        Include(chart, "legacy", url="bad.yaml")
    assert (caught.value.message, caught.value.place.file) == (f"shop/legacy: {message}", __file__)
    assert chart.node.children == []


@pytest.mark.parametrize(
    ("url", "message"),
    [("bsae.yaml", "did you mean 'base.yaml'"), ("empty", "holds no .yaml"), (["base.yaml"], "not array")],
)
def test_a_bad_source(chart, project, url, message):
    (project.path / "empty").mkdir()
    with pytest.raises(K8sCdkError, match=message):
        Include(chart, "legacy", url=url)


def test_an_empty_file_gets_a_warning(chart, project):
    project.write("empty.yaml", "")
    with pytest.warns(K8sCdkWarning, match=r"shop/legacy: empty\.yaml is empty, so nothing is included"):
        assert Include(chart, "legacy", url="empty.yaml").api_objects == []


def test_objects_are_placed_in_their_file(chart, project):
    project.write("pod.yaml", "# A note.\n---\n" + pod({"name": "Not Valid"}))
    script = """
        from k8scdk import App, Chart, Include
        app = App()
        Include(Chart(app, "shop"), "legacy", url="pod.yaml")
        app.synth()
    """
    project.write("app.py", script)
    assert "pod.yaml:3" in project.cli("synth", "--validate", status=1).stderr


def test_find_follows_later_changes(chart):
    legacy = Include(chart, "legacy", url="base.yaml")
    first, second = legacy.api_objects[:2]
    first.metadata.add("name", "renamed")
    assert (legacy.find("ServiceAccount", "renamed"), legacy.find("ServiceAccount", "worker")) == (first, second)
    legacy.node.try_remove_child(second.node.id)
    with pytest.raises(K8sCdkError, match="no ServiceAccount named 'worker'"):
        legacy.find("ServiceAccount", "worker")


def test_setting_an_argument_afterwards_is_refused_but_a_subclass_may_keep_it(chart):
    class Legacy(Include):
        def __init__(self, scope, id):
            self.url = "base.yaml"
            super().__init__(scope, id, url=self.url)

    legacy = Legacy(chart, "legacy")
    with pytest.raises(K8sCdkError, match=r"shop/legacy: setting url would change nothing, .*; pass url= to Legacy"):
        legacy.url = "other.yaml"


@pytest.mark.parametrize(
    ("present", "expected"),
    [([".", "shop", "shop/lib"], "."), (["shop", "shop/lib"], "shop"), (["shop/lib"], "shop/lib")],
)
def test_a_path_is_looked_for_in_the_working_directory_the_project_and_beside_the_file(
    chart, project, present, expected
):
    project.write("shop/k8scdk.yaml", "")
    for folder in present:
        project.write(f"{folder}/old.yaml", pod({"name": folder}))
    module = project.write("shop/lib/parts.py", "old = Include(chart, 'old', url='old.yaml')")
    [found] = runpy.run_path(str(module), {"Include": Include, "chart": chart})["old"].api_objects
    assert found.name == expected


KUSTOMIZATIONS = {
    "kustomization.yaml": "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component}",
    "kustomization.yml": "resources: [pod.yaml]",
    "Kustomization": "{kind: Kustomization, resources: [pod.yaml]}",
}


@pytest.mark.parametrize("name", KUSTOMIZATIONS)
def test_a_kustomization_is_never_an_object(chart, project, name):
    project.write("deploy/base/0-patch.yaml", "[{op: remove, path: /spec}]")
    project.write(f"deploy/base/{name}", KUSTOMIZATIONS[name])
    message = rf"deploy/base/{name}:1: this is a kustomization, .* Kustomize\(scope, id, path='deploy/base'\)"
    with pytest.raises(K8sCdkError, match=message):
        Include(chart, "legacy", url="deploy")


def test_commands_say_how_to_build_a_kustomization(project):
    project.write("base/kustomization.yaml", "resources: [pod.yaml]")
    project.write("base/map.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}")
    assert "`kubectl kustomize base`" in project.cli("convert", "base", status=1).stderr
    assert "`kubectl kustomize base`" in project.cli("validate", "base").stdout


def test_fluxs_kustomization_is_an_object(chart, project):
    project.write("kustomization.yaml", "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization}")
    assert [obj.kind for obj in Include(chart, "flux", url="kustomization.yaml").api_objects] == ["Kustomization"]


def test_linked_folders_are_read_once(chart, project):
    for name in ("all/own/a", "common/b", "common/deep/c", "outside"):
        project.write(f"{name}.yaml", pod({"name": name.rpartition("/")[2]}))
    links = {
        "all/0-own-again": "own",
        "all/b.yaml": "../common/b.yaml",
        "all/deep": "../common/deep",
        "all/shared": "../common",
        "all/up": "..",
        "common/loop": "../common",
    }
    for link, target in links.items():
        (project.path / link).symlink_to(target)
    assert [obj.name for obj in Include(chart, "all", url="all").api_objects] == ["b", "c", "a"]
    (project.path / "all/gone").symlink_to("../moved")
    with pytest.warns(K8sCdkWarning, match="all/gone: this link leads nowhere"):
        Include(chart, "again", url="all")
