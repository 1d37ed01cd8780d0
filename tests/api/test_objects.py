import attrs
import pytest

from k8scdk import (
    ApiObject,
    ApiObjectMetadata,
    App,
    Chart,
    Construct,
    K8sCdkError,
    Lazy,
    Schemas,
    Testing,
    k8s,
)
from support import ROOT

CRD = ROOT / "examples/shop/crd.yaml"


@pytest.fixture
def chart():
    return Chart(App(), "shop", namespace="retail", labels={"team": "a"})


def test_metadata_joins_the_charts_defaults_and_later_edits(chart):
    obj = k8s.KubeConfigMap(chart, "web", metadata=k8s.ObjectMeta(labels={"tier": "b"}, annotations={}))
    obj.metadata.add_label("team", "c")
    obj.metadata.add_finalizers("a.b/c")
    obj.metadata.add_owner_reference(api_version="v1", kind="Pod", name="p", uid="1", controller=False)
    obj.metadata.add("generateName", "x-")
    expected = {
        "name": "shop-web-c80b2a96",
        "generateName": "x-",
        "namespace": "retail",
        "labels": {"team": "c", "tier": "b"},
        "finalizers": ["a.b/c"],
        "ownerReferences": [{"apiVersion": "v1", "kind": "Pod", "name": "p", "uid": "1", "controller": False}],
    }
    assert obj.to_json()["metadata"] == obj.metadata.to_json() == expected
    assert (obj.name, obj.api_group, obj.chart, obj.metadata.get_label("tier")) == (
        expected["name"],
        "core",
        chart,
        "b",
    )


def test_the_namespace_skips_cluster_scoped_kinds(chart):
    k8s.KubeClusterRole(chart, "typed")
    ApiObject(chart, "raw", api_version="v1", kind="Namespace")
    ApiObject(chart, "unknown", api_version="example.com/v1", kind="Thing")
    k8s.KubeNamespace(chart, "explicit", metadata={"namespace": "kept"})
    assert [one["metadata"].get("namespace") for one in chart.to_json()] == [None, None, "retail", "kept"]


def test_generate_name_stops_a_name(chart):
    obj = ApiObject(chart, "x", api_version="v1", kind="Pod", metadata=ApiObjectMetadata(generate_name="job-"))
    assert (obj.name, obj.to_json()["metadata"].keys()) == ("", {"generateName", "namespace", "labels"})


def test_any_part_of_metadata_may_be_lazy(chart):
    parts = k8s.KubeConfigMap(chart, "a", metadata={"name": Lazy(lambda: "late"), "labels": Lazy(lambda: {"x": "1"})})
    whole = k8s.KubeConfigMap(chart, "b", metadata=Lazy(lambda: k8s.ObjectMeta(name="later", labels={"x": "1"})))
    user = k8s.KubeConfigMap(chart, "c", data={"a": parts.name, "b": whole.name})
    for obj, name in ((parts, "late"), (whole, "later")):
        obj.metadata.add_label("y", "2")
        labels = {"team": "a", "x": "1", "y": "2"}
        assert obj.to_json()["metadata"] == {"name": name, "namespace": "retail", "labels": labels}
    assert user.to_json()["data"] == {"a": "late", "b": "later"}


@pytest.mark.parametrize(
    ("make", "id", "start"),
    [
        (k8s.KubeConfigMap, "my_map", "shop-my-map-"),
        (k8s.KubeService, "web.v2", "shop-web-v2-"),
        (k8s.KubeConfigMap, "web.v2", "shop-web.v2-"),
        (k8s.KubeRole, "my_role", "shop-my_role-"),
    ],
)
def test_a_generated_name_changes_only_where_the_server_would_refuse_it(chart, make, id, start):
    assert make(chart, id).name.startswith(start)


def test_a_generated_name_that_cannot_be_repaired_is_refused_unless_a_patch_replaces_it():
    service = k8s.KubeService(Chart(Testing.app(), "1st"), "web")
    with pytest.raises(K8sCdkError, match=r"(?s)test_objects.py:\d+: 1st/web .*refuse the generated name"):
        service.to_json()
    service.add_merge_patch({"metadata": {"name": "web"}})
    assert service.to_json()["metadata"]["name"] == "web"


def test_a_cron_jobs_name_leaves_room_for_its_jobs(chart):
    assert len(k8s.KubeCronJob(chart, "x" * 80).name) == 52


def test_arguments_are_copied_when_the_object_is_made(chart):
    data = {"a": "1"}
    first = k8s.KubeConfigMap(chart, "first", data=data)
    data["b"] = "2"
    assert first.to_json()["data"] == {"a": "1"}


def test_a_struct_cannot_change_unseen(chart):
    container = k8s.Container(name="web")
    container.image = "web:1"
    pod = k8s.KubePod(chart, "pod", spec=k8s.PodSpec(containers=[container]))
    with pytest.raises(K8sCdkError, match="already part of an object"):
        container.image = "web:2"
    assert attrs.evolve(container, image="web:2").image == "web:2"
    assert pod.to_json()["spec"] == {"containers": [{"name": "web", "image": "web:1"}]}


def test_raw_objects_are_not_filtered(chart):
    spec = {"replica": None, "min_ready_seconds": "5", "strategy": {}}
    raw = ApiObject(chart, "raw", api_version="apps/v1", kind="Deployment", spec=spec, other_field=[None])
    assert {key: raw.to_json()[key] for key in ("spec", "other_field")} == {"spec": spec, "other_field": [None]}


def test_raw_objects_use_a_known_schema_for_keywords_and_bytes(chart):
    raw = ApiObject(chart, "raw", api_version="v1", kind="Secret", data={"a": b"hi"}, string_data={"b": "c"})
    assert (raw.to_json()["data"], raw.to_json()["stringData"]) == ({"a": "aGk="}, {"b": "c"})


def test_a_manifest_is_kept_whole():
    manifest = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a", "labels": {}, "uid": None}, "spec": None}
    assert ApiObject.from_manifest(Testing.chart(), "pod", manifest).to_json() == manifest


def test_the_apps_schemas_serve_raw_objects(project):
    crd = project.write("crd.yaml", CRD.read_text().replace("Namespaced", "Cluster"))
    chart = Chart(App(schemas=Schemas.load(crd)), "shop", namespace="retail")
    assert ApiObject(chart, "a", api_version="shop.example.com/v1", kind="Cache").metadata.namespace is None


def test_subclasses_may_override_and_keep_their_own_private_names():
    class Stamped(k8s.KubeConfigMap):
        def __init__(self, scope, id):
            self._props = self._chart = "mine"
            super().__init__(scope, id)
            self._data = 1

        def to_json(self):
            return super().to_json() | {"extra": self._data}

    class Reversed(Chart):
        def generate_object_name(self, api_object):
            return api_object.node.id

        def to_json(self):
            return super().to_json()[::-1]

    app = App()
    chart = Reversed(app, "shop")
    Stamped(chart, "a")
    k8s.KubeSecret(scope=chart, id="b")
    assert app.synth_yaml() == (
        "apiVersion: v1\nkind: Secret\nmetadata:\n  name: b\n---\n"
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\nextra: 1\n"
    )


def test_of_follows_default_children(chart):
    outer = Construct(chart, "outer")
    obj = k8s.KubeSecret(Construct(outer, "Default"), "Resource")
    assert (ApiObject.of(outer), Chart.of(obj), chart.api_objects) == (obj, chart, [])


def test_to_json_has_its_keys_in_the_written_order():
    obj = k8s.KubeConfigMap(Testing.chart(), "a", immutable=True, data={"b": "", "a": ""}, metadata={"name": "a"})
    expected = "{'apiVersion': 'v1', 'kind': 'ConfigMap', 'metadata': {'name': 'a'}, 'data': {'a': '', 'b': ''}, 'imm"
    assert repr(obj.to_json()).startswith(expected)
    assert repr(obj.chart.to_json()).startswith(f"[{expected}")


def test_manifest_stands_outside_any_chart():
    manifest = k8s.KubeConfigMap.manifest(data={"a": Lazy(lambda: "1")})
    assert manifest == {"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": "1"}}


def test_validations_stop_synth_with_all_their_messages(chart):
    class Fails:
        def validate(self):
            return ["one", "two"]

    chart.node.add_validation(Fails())
    for synthesize in (chart.to_json, App.of(chart).synth_yaml):
        with pytest.raises(K8sCdkError, match=r"test_objects.py:\d+: \[shop\] one\n.* \[shop\] two"):
            synthesize()


MISTAKES = {
    "no chart": (lambda chart: k8s.KubePod(App.of(chart), "x"), "is in no chart"),
    "no id": (lambda chart: k8s.KubePod(chart, spec={}), "takes a scope, an id"),
    "unknown keyword": (lambda chart: k8s.KubePod(chart, "x", specs={}), "KubePod has no field 'specs'; did you mean"),
    "unknown struct keyword": (lambda chart: k8s.Container(imagee="x"), "did you mean 'image'"),
    "struct by position": (lambda chart: k8s.ServicePort(80), "ServicePort takes keywords only: port, "),
    "setting an argument": (lambda chart: setattr(k8s.KubePod(chart, "x"), "spec", {}), "not an attribute; read it"),
    "reading an argument": (lambda chart: k8s.KubePod(chart, "x").spec, "not an attribute; read it"),
    "two apiVersions": (lambda chart: ApiObject(chart, "x", api_version="v1", kind="A", apiVersion="v2"), "keep api_"),
    "bad apiVersion": (lambda chart: ApiObject(chart, "x", api_version="a/b/c", kind="A"), "such as 'Deployment'"),
    "bad metadata": (lambda chart: k8s.KubePod(chart, "x", metadata="web"), "pass a struct or a dict"),
    "no object": (lambda chart: ApiObject.of(chart), "holds no default one"),
    "Lazy of a value": (lambda chart: Lazy(3), r"Lazy\(lambda"),
    "Lazy in a string": (lambda chart: f"{Lazy(int)}", "make the whole string lazy"),
    "a dict as a hint": (lambda chart: App(merge_hints=[{"kind": "A"}]), "MergeHint"),
    "an app for a chart": (lambda chart: Testing.synth(App.of(chart)), "takes a chart"),
    "a path as schemas": (lambda chart: App(schemas="crds"), "Schemas.load"),
}


@pytest.mark.parametrize("case", MISTAKES)
def test_mistakes_name_the_users_line(chart, case):
    action, message = MISTAKES[case]
    with pytest.raises(K8sCdkError, match=rf"test_objects.py:\d+: .*{message}"):
        action(chart)


def test_a_crd_in_the_app_keeps_the_charts_namespace_off_its_cluster_scoped_objects():
    chart = Chart(App(), "shop", namespace="prod")
    early = ApiObject(chart, "early", api_version="a.io/v1", kind="Zone")
    other = ApiObject(chart, "other", api_version="b.io/v1", kind="Zone")
    spec = {"group": "a.io", "scope": "Cluster", "names": {"kind": "Zone", "plural": "zones"}, "versions": []}
    k8s.KubeCustomResourceDefinition(chart, "crd", spec=spec)
    given = ApiObject(chart, "given", api_version="a.io/v1", kind="Zone", metadata={"namespace": "own"})
    assert [one.to_json()["metadata"].get("namespace") for one in (early, other, given)] == [None, "prod", "own"]
