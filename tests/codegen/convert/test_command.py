import json

import pytest
from yaml import safe_load, safe_load_all

from k8scdk.kube.schema import stored
from k8scdk_codegen.convert.cleaning import cleaned

MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n"


def test_an_existing_file_needs_force(project):
    project.write("app.py", "mine")
    message = "error: app.py: this file exists; pass --force to overwrite it, or name another with -o\n"
    assert project.cli("convert", "-", stdin=MAP, status=1).stderr == message
    printed = project.cli("convert", "-", "-o", "-", stdin=MAP).stdout
    assert project.read("app.py") == "mine"
    assert project.cli("convert", "-", "--force", stdin=MAP).stderr == "wrote 1 object to app.py\n"
    assert project.read("app.py") == printed


def test_a_repeated_object_starts_another_chart(project):
    project.write("in/a.yaml", MAP)
    project.write("in/b.yaml", f"{MAP}data: {{a: b}}\n---\n{MAP}data: {{a: c}}\n")
    project.cli("convert", "in")
    written = safe_load_all(project.cli("synth", "--stdout").stdout)
    assert [manifest.get("data") for manifest in written] == [None, {"a": "b"}, {"a": "c"}]


def test_the_output_must_be_a_file(project):
    message = "error: .: this is a folder; name a file, such as ./app.py\n"
    assert project.cli("convert", "-", "-o", ".", stdin=MAP, status=1).stderr == message
    assert "would hide a package" in project.cli("convert", "-", "-o", "k8scdk.py", stdin=MAP, status=1).stderr
    assert "give -o a file" in project.cli("convert", "-", "-o", "", stdin=MAP, status=2).stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "there is no Kubernetes object in in.yaml"),
        (f"{MAP}---\nreplicas: 1", "in.yaml:5: document 2: 'kind' is missing"),
        ("kind: A\napiVersion: a/b/c", "in.yaml:2: document 1: 'apiVersion' must be a group and a version"),
        ("[" * 100_000, "limit"),
    ],
    ids=["empty", "no kind", "bad apiVersion", "too deep"],
)
def test_bad_input_writes_nothing(project, text, message):
    project.write("in.yaml", text)
    assert message in project.cli("convert", "in.yaml", status=1).stderr
    assert list(project.files()) == ["in.yaml"]


def test_a_kustomization_is_to_be_built_first(project):
    project.write("base/kustomization.yaml", "resources: [map.yaml]\n")
    project.write("base/map.yaml", MAP)
    message = project.cli("convert", "base", status=1).stderr
    assert message.startswith("error: base/kustomization.yaml:1: this is a kustomization")
    assert "`kubectl kustomize base`" in message
    assert not (project.path / "app.py").exists()


def test_the_project_names_the_folder_of_imports(project):
    gvk = [{"group": "example.com", "version": "v1", "kind": "Widget"}]
    project.write("k8scdk.yaml", "importDirectory: lib/generated\n")
    project.cli("import", "-", stdin=json.dumps({"definitions": {"A": {"x-kubernetes-group-version-kind": gvk}}}))
    text = "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: a\n"
    project.cli("convert", "-", stdin=text)
    assert "from lib.generated.com import example\n" in project.read("app.py")
    assert project.cli("synth", "--stdout").stdout == text


def test_each_folder_is_a_chart_and_the_order_is_kept(project):
    names = ["z/one.yaml", "z/two.yaml", "a/3d.yaml", "z/three.yaml"]
    for name in names:
        project.write(name, f"{MAP.replace('settings', name[2:-5])}data: {{größe: {name}}}\n")
    environment = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    project.cli("convert", *names, env=environment)
    assert project.read("app.py").endswith(
        '    ZChart(app, "z")\n    The3dChart(app, "3d")\n    ThreeChart(app, "three")\n    app.synth()\n'
    )
    assert [one["data"]["größe"] for one in safe_load_all(project.cli("synth", "--stdout").stdout)] == names


def test_notes_say_what_to_import_and_show_no_secret(project):
    crd = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: a.io, names: {kind: A}}}"
    kinds = ["a.io/v1, kind: A", "a.io/v1, kind: A", "b.io/v1, kind: B", "apps/v1, kind: Deploymnt"]
    kinds += ["extensions/v1beta1, kind: Ingress", "v1, kind: Secret, stringData: {pin: 987654}"]
    project.write("in.yaml", "\n---\n".join([crd, *(f"{{apiVersion: {kind}}}" for kind in kinds)]))
    untyped = "has no bindings, so it is written as an untyped ApiObject"
    lines = project.cli("convert", "in.yaml").stderr.splitlines()
    assert "networking.k8s.io/v1" in lines.pop(7)
    assert lines == [
        f"warning: in.yaml:3: a.io/v1 A {untyped}",
        "  for typed classes, run `k8scdk import in.yaml` and convert again",
        f"warning: in.yaml:7: b.io/v1 B {untyped}",
        "  for typed classes, run `k8scdk import` on its CRD, or `k8scdk import cluster`, and convert again",
        f"warning: in.yaml:9: apps/v1 Deploymnt {untyped}",
        "  check the spelling; for an alpha or beta API, run `k8scdk import k8s@VERSION` and convert again",
        f"warning: in.yaml:11: extensions/v1beta1 Ingress {untyped}",
        "warning: in.yaml:13: Secret * (v1): stringData.pin is written as a patch, since the schema has the type"
        " string, not integer",
        "wrote 7 objects to app.py",
    ]


def test_imported_classes_are_used_with_core_types(project):
    def gvk(group, kind):
        return {"x-kubernetes-group-version-kind": [{"group": group, "version": "v1", "kind": kind}]}

    selector = dict(stored.bundled().definitions.raw["io.k8s.apimachinery.pkg.apis.meta.v1.LabelSelector"])
    spec = {"properties": {"selector": selector}, "x-kubernetes-preserve-unknown-fields": True}
    definitions = {"A": {**gvk("app.io", "Widget"), "properties": {"spec": spec}}, "B": gvk("app.com", "Gadget")}
    project.cli("import", "-", stdin=json.dumps({"definitions": definitions}))
    text = "{apiVersion: app.io/v1, kind: Widget, metadata: {name: a}, spec: {selector: {matchLabels: {}}, a_b: 1}}"
    text += "\n---\n{apiVersion: app.com/v1, kind: Gadget, metadata: {name: b}, spec: [null], more: 1}"
    project.cli("convert", "-", stdin=text)
    app = project.read("app.py")
    assert "from imports.com import app as com_app\nfrom imports.io import app as io_app\n" in app
    assert 'selector=k8s.LabelSelector(match_labels={}),\n                additional_values={"a_b": 1},' in app
    assert list(safe_load_all(project.cli("synth", "--stdout", "--strict").stdout)) == list(safe_load_all(text))


def test_types_of_one_shape_are_told_apart(project):
    def selector(description):
        key = {"type": "string", "description": description}
        return {
            "required": ["key"],
            "properties": {"key": key, "name": {"type": "string"}, "optional": {"type": "boolean"}},
        }

    fields = {"configMap": selector("A key."), "query": selector("The key of the secret."), "other": selector("A key.")}
    gvk = [{"group": "app.io", "version": "v1", "kind": "Widget"}]
    project.cli(
        "import",
        "-",
        stdin=json.dumps({"definitions": {"A": {"x-kubernetes-group-version-kind": gvk, "properties": fields}}}),
    )
    widget = {"apiVersion": "app.io/v1", "kind": "Widget"} | {name: {"key": name} for name in fields}
    app = project.cli("convert", "-", "-o", "-", stdin=json.dumps(widget)).stdout
    assert 'config_map=k8s.ConfigMapKeySelector(key="configMap")' in app
    assert 'query=k8s.SecretKeySelector(key="query")' in app
    assert 'other=io_app.WidgetOther(key="other")' in app


def test_an_imported_kubernetes_version_gets_the_short_name(project):
    gvk = [{"group": group, "version": "v1", "kind": "Newer"} for group in ("", "apps")]
    project.cli("import", "-", stdin=json.dumps({"definitions": {"Newer": {"x-kubernetes-group-version-kind": gvk}}}))
    text = f"{MAP}---\napiVersion: v1\nkind: Newer\nmetadata: {{name: a}}\nspec: 1\n"
    project.cli("convert", "-", stdin=text)
    assert "from k8scdk import k8s as bundled_k8s\n\nfrom imports import k8s\n" in project.read("app.py")
    assert list(safe_load_all(project.cli("synth", "--stdout").stdout)) == list(safe_load_all(text))


CLEANED = {
    "any object": (
        "{kind: Deployment, apiVersion: apps/v1, status: {}, spec: {template: {metadata: {creationTimestamp: null}}},"
        " metadata: {name: a, uid: b, generation: 1, annotations: {deployment.kubernetes.io/revision: '1'}}}",
        "{kind: Deployment, apiVersion: apps/v1, spec: {template: {metadata: {}}}, metadata: {name: a}}",
    ),
    "a headless Service": (
        "{kind: Service, apiVersion: v1, metadata: {annotations: {}}, spec: {clusterIP: None}}",
        "{kind: Service, apiVersion: v1, metadata: {annotations: {}}, spec: {clusterIP: None}}",
    ),
    "a bound claim": (
        "{kind: PersistentVolumeClaim, apiVersion: v1, spec: {volumeName: pvc-1, volumeMode: Block}, metadata: {"
        "finalizers: [mine, kubernetes.io/pvc-protection],"
        " annotations: {pv.kubernetes.io/bound-by-controller: 'yes'}}}",
        "{kind: PersistentVolumeClaim, apiVersion: v1, spec: {volumeMode: Block}, metadata: {finalizers: [mine]}}",
    ),
    "a volume": (
        "{kind: PersistentVolume, apiVersion: v1, spec: {claimRef: {name: a, uid: b}}}",
        "{kind: PersistentVolume, apiVersion: v1, spec: {claimRef: {name: a}}}",
    ),
    "claim templates": (
        "{kind: StatefulSet, apiVersion: apps/v1, spec: {volumeClaimTemplates: [{kind: P, status: {}, spec: {}}, 1]}}",
        "{kind: StatefulSet, apiVersion: apps/v1, spec: {volumeClaimTemplates: [{spec: {}}, 1]}}",
    ),
}


@pytest.mark.parametrize("case", CLEANED)
def test_cleaning(case):
    live, expected = map(safe_load, CLEANED[case])
    assert cleaned(live) == expected
    assert live == safe_load(CLEANED[case][0])


def test_cleaned_objects_can_be_created_again(project, apiserver):
    apiserver.kubectl("create", "namespace", "converting")
    inside = ["--namespace", "converting"]
    apiserver.kubectl("create", *inside, "job", "once", "--image=busybox")
    apiserver.kubectl("create", *inside, "service", "clusterip", "web", "--tcp=80", "--save-config")
    live = apiserver.kubectl("get", *inside, "-o", "yaml", "--show-managed-fields", "job,service").stdout
    live += "---\n" + apiserver.kubectl("get", "-o", "yaml", "namespace", "converting").stdout
    project.cli("convert", "-", "--clean", stdin=live)
    assert "JsonPatch" not in project.read("app.py")
    job, service, namespace = safe_load_all(project.cli("synth", "--stdout").stdout)
    assert namespace == {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "converting"}}
    assert service["metadata"] == {"name": "web", "namespace": "converting", "labels": {"app": "web"}}
    for one in (job, service):
        one["metadata"]["name"] += "-again"
        apiserver.kubectl("create", "-f", "-", stdin=json.dumps(one))
