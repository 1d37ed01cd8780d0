import json

import pytest

from k8scdk import read_manifests
from support import need_tool, run_faults

CRD = """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {baseURL: {type: string}}}
"""
MAIN = """
import jsii
from cdk8s import App, Chart, Include, IResolver
from imports import k8s
from imports.com.example import Widget, WidgetSpec

@jsii.implements(IResolver)
class Host:
    def resolve(self, context):
        if context.value == "$host":
            context.replace_value("example.com")

app = App(resolvers=[Host()])
chart = Chart(app, "shop")
k8s.KubeConfigMap(chart, "settings", data={"host": "$host"})
Widget(chart, "widget", spec=WidgetSpec(base_url="$host"))
Include(chart, "legacy", url="legacy.yaml")
app.synth()
"""
GENERATED = "import jsii\nimport publication\nfrom ._jsii import *\nimport cdk8s as _cdk8s\n"


@pytest.fixture
def old(project):
    project.write("cdk8s.yaml", "# Ours.\nlanguage: python\napp: python main.py\nimports:\n  - k8s\n  - crd.yaml\n")
    project.write("crd.yaml", CRD)
    project.write("main.py", MAIN)
    project.write("legacy.yaml", "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a\n  labels: null\n")
    project.write("requirements.txt", "# cdk8s\npytest\ncdk8s~=2.70\n")
    project.write("Makefile", "all:\n\tcdk8s synth\n")
    for module in ("k8s", "com/example"):
        for name in ("__init__.py", "py.typed", "_jsii/__init__.py", "_jsii/module@0.0.0.jsii.tgz"):
            project.write(f"imports/{module}/{name}", GENERATED)
    return project


def test_a_project_is_converted_and_runs(old):
    untouched = {
        "env/pyvenv.cfg": "",
        "env/lib/a.py": "import cdk8s_plus_34",
        ".hidden/a.py": "import cdk8s",
        "aws/stack.py": "import aws_cdk, constructs",
        "imports/__init__.py": "# mine",
        "other/cdk8s.yaml": "",
        "other/main.py": "import cdk8s",
        "template.py": "{{ cdk8s }} imports",
    }
    for name, text in untouched.items():
        old.write(name, text)
    (old.path / "main.py").chmod(0o755)
    mode = (old.path / "main.py").stat().st_mode

    assert old.cli("migrate").stderr.splitlines() == [
        "wrote main.py",
        "wrote k8scdk.yaml",
        "wrote imports/com/example/",
        "wrote imports/k8s/",
        "removed cdk8s.yaml",
        "note: other: this is a project of its own; run `k8scdk migrate` there",
        "note: Makefile:2: run k8scdk here in place of the cdk8s command",
        "note: requirements.txt:3: depend on k8scdk in place of cdk8s, cdk8s-plus, constructs and jsii",
        "note: legacy.yaml:5: metadata.labels is null, which cdk8s dropped and k8scdk keeps;"
        " `kubectl apply` reads a null as a deletion",
        "note: the app runs, but there is no output of cdk8s to compare with",
    ]
    expected = MAIN.replace("\nimport jsii\nfrom cdk8s", "from k8scdk").replace("@jsii.implements(IResolver)\n", "")
    assert (old.read("main.py"), (old.path / "main.py").stat().st_mode) == (expected, mode)
    assert old.read("k8scdk.yaml") == "# Ours.\napp: python main.py\nimports:\n  - k8s\n  - crd.yaml\n"
    assert {name: old.read(name) for name in untouched} == untouched
    assert [name for name, data in old.files().items() if b"publication" in data or name == "cdk8s.yaml"] == []

    old.cli("synth")
    settings, widget, _ = read_manifests(old.path / "dist")
    assert (settings["data"], widget["spec"]) == ({"host": "example.com"}, {"baseURL": "example.com"})

    before = old.files()
    assert old.cli("migrate").stderr == "this project is already converted\n"
    assert old.files() == before


def test_a_dry_run_prints_the_diff(old):
    old.write("cdk8s.yaml", "language: python\nimports: [k8s]\n")
    old.write("main.py", "import cdk8s\n")
    before = old.files()
    done = old.cli("migrate", "--dry-run")
    assert done.stdout == (
        "--- a/main.py\n+++ b/main.py\n@@ -1 +1 @@\n-import cdk8s\n+import k8scdk as cdk8s\n"
        "--- a/cdk8s.yaml\n+++ b/k8scdk.yaml\n@@ -1,2 +1 @@\n-language: python\n imports: [k8s]\n"
    )
    assert "would write imports/k8s/\n" in done.stderr
    assert "imports/com/example: cdk8s generated this and no source is listed for it" in done.stderr
    assert old.files() == before


OBSTACLES = {
    "a library on jsii": ("lib/db.py", "import cdk8s_redis", "lib/db.py:1: cdk8s_redis is built on jsii"),
    "a class": (
        "a.py",
        "import imports.k8s\nimports.k8s.KubeZzz",
        "a.py:2: the new imports/k8s/ would have no KubeZzz",
    ),
    "no source": ("cdk8s.yaml", "imports: [k8s]", "main.py:4: no source is listed for imports/com/example/"),
    "bindings elsewhere": (
        "cdk8s.yaml",
        "{importDirectory: gen, imports: [crd.yaml]}",
        "cdk8s generated imports/com/example/, which is outside gen/ and would not be regenerated;"
        " add `importDirectory: imports`",
    ),
    "a bad source": ("crd.yaml", "a: [", "cannot regenerate imports/: crd.yaml:1"),
    "bad Python": ("a.py", "import cdk8s\ndef", "a.py:2: this Python cannot read the file"),
    "plugins": ("cdk8s.yaml", "validations: [{package: a}]", "cdk8s.yaml:1: k8scdk has no validation plugins"),
    "TypeScript": ("cdk8s.yaml", "language: typescript", "only Python projects can be converted, not typescript"),
    "an unknown key": ("cdk8s.yaml", "ouput: a", "cdk8s.yaml: unknown key 'ouput'; did you mean 'output'?"),
    "two settings": ("k8scdk.yaml", "", "both cdk8s.yaml and k8scdk.yaml exist"),
}


@pytest.mark.parametrize("case", OBSTACLES)
def test_an_obstacle_is_named_and_nothing_changes(old, case):
    name, text, message = OBSTACLES[case]
    old.write(name, text)
    if case not in ("no source", "bindings elsewhere"):
        old.write("main.py", "import cdk8s")
        old.write("crd.yaml", text if name == "crd.yaml" else "")
        old.write("cdk8s.yaml", text if name == "cdk8s.yaml" else f"imports: [{name if name == 'crd.yaml' else 'k8s'}]")
    before = old.files()
    assert message in old.cli("migrate", status=1).stderr
    assert old.files() == before


def test_a_kubernetes_version_is_downloaded_again(project, website):
    env = {"K8SCDK_K8S_URL": website.url}
    project.write("cdk8s.yaml", "imports: [k8s@1.25.0]")
    project.write("main.py", "import cdk8s\nfrom imports.k8s import KubeCronJobV1Beta1\n")
    assert "the source `k8s`, without a version, needs no download" in project.cli("migrate", status=1, env=env).stderr
    kind = {"group": "batch", "version": "v1beta1", "kind": "CronJob"}
    schema = {
        "type": "object",
        "properties": {"metadata": {"type": "object"}},
        "x-kubernetes-group-version-kind": [kind],
    }
    (website.root / "v1.25.0").mkdir()
    definitions = {"definitions": {"io.k8s.api.batch.v1beta1.CronJob": schema}}
    (website.root / "v1.25.0" / "_definitions.json").write_text(json.dumps(definitions))
    project.cli("migrate", env=env)
    project.python("main.py")
    assert project.read("k8scdk.yaml") == "imports: [k8s@1.25.0]"


def test_other_settings_become_notes(project):
    project.write(
        "shop/cdk8s.yaml",
        """
        app: python main.py
        synthConfig:
          format: helm
          chartVersion: 1.2.0
        # The bindings.
        importDirectory: lib/gen
        """,
    )
    project.write("shop/main.py", "from lib.gen import k8s\nfrom cdk8s import *\nname = 'cdk8s.App'\nApp().synth()\n")
    template = project.write("shop/dist/templates/a.k8s.yaml", "name: '{{ .Values.name }}'")
    assert "shop/cdk8s.yaml:2: k8scdk keeps text such as" in project.cli("migrate", "shop", status=1).stderr
    template.unlink()
    stderr = project.cli("migrate", "shop").stderr
    assert [line for line in stderr.splitlines() if line.startswith("note")] == [
        "note: shop/main.py:3: this string names cdk8s.App; change it if it is imported by name",
        "note: the app runs, but there is no output of cdk8s to compare with",
    ]
    assert project.read("shop/k8scdk.yaml") == (
        "app: python main.py\nsynthConfig:\n  format: helm\n  chartVersion: 1.2.0\n"
        "# The bindings.\nimportDirectory: lib/gen\nimports:\n  - k8s\n"
    )
    assert "k8s/__init__.py" in project.files("shop/lib/gen")


def test_an_app_with_its_own_interpreter_gets_a_note(project):
    project.write("cdk8s.yaml", "app: .venv/bin/python3 main.py")
    assert (
        "cdk8s.yaml:1: the app still runs under .venv/bin/python3, so install"
        in project.cli("migrate", "--dry-run").stderr
    )


def test_an_app_that_no_setting_names_is_tried_too(project):
    app = "from cdk8s import App, Chart\n\napp = App()\nChart(app, 'shop')\napp.synth()\n"
    project.write("main.py", app)
    project.write("dist/shop.k8s.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}")
    assert "removed Namespace shop" in project.cli("migrate", status=1).stderr
    project.write("other.py", app)
    assert "none of main.py, other.py is run" in project.cli("migrate", status=1).stderr
    assert project.read("main.py") == app


def test_a_library_needs_no_settings(project):
    project.write("lib.py", "import cdk8s\ncdk8s.Helm(a, 'b', chart='c').add(cdk8s.JsonPatch.remove('/a'))\n")
    stderr = project.cli("migrate").stderr
    assert "note: lib.py:2: these objects may hold nulls" in stderr
    assert "note: lib.py: patches now apply in full" in stderr
    assert list(project.files()) == ["lib.py"]


def test_metadata_that_cdk8s_ignored_stops_the_move(project):
    project.write("lib.py", "import cdk8s\nweb.metadata.add('name', 'a')\nweb.metadata.add('generation', 1)\n")
    assert project.cli("migrate", status=1).stderr.splitlines()[1:] == [
        "  lib.py:2: cdk8s ignored metadata.add('name', ...) and k8scdk obeys it; remove it to keep the manifest"
    ]


SHOP = """
from cdk8s import ApiObject, App, Chart, Helm, JsonPatch

app = App(outdir="out")
chart = Chart(app, "shop", namespace="shop")
space = ApiObject(chart, "space", api_version="v1", kind="Namespace", metadata={"name": "shop"})
%s
app.synth()
"""
SPACE = "{apiVersion: v1, kind: Namespace, metadata: {name: shop, namespace: shop}}"


def shop(project, line="", old=SPACE):
    project.write("cdk8s.yaml", "app: python main.py")
    project.write("main.py", SHOP % line)
    project.write("out/shop.k8s.yaml", old)
    return project.files()


def test_changed_manifests_must_be_accepted_and_the_old_files_are_adopted(project):
    project.write("out/kiosk.k8s.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: kiosk}}")
    project.write("out/kustomization.yaml", "resources: []")
    before = shop(project)
    stderr = project.cli("migrate", status=1).stderr
    assert "--accept-changes" in stderr
    assert "ConfigMap kiosk" in stderr
    assert project.files() == before
    project.cli("migrate", "--accept-changes")
    project.cli("synth")
    assert sorted(project.files("out")) == [".k8scdk-output", "kustomization.yaml", "shop.k8s.yaml"]


def test_an_app_that_would_fail_is_never_a_success(project):
    before = shop(project, "space.add_json_patch(JsonPatch.replace('/spec', {}))")
    assert "main.py:6" in project.cli("migrate", status=1).stderr
    assert project.files() == before
    assert "is converted, but its app fails" in project.cli("migrate", "--accept-changes", status=1).stderr
    assert "from k8scdk import" in project.read("main.py")


def test_a_helm_release_keeps_what_cdk8s_wrote(project):
    need_tool("helm")
    hook = "{apiVersion: v1, kind: ConfigMap, metadata: {name: wipe, annotations: {helm.sh/hook: test}%s}}"
    project.write("store/Chart.yaml", "{apiVersion: v2, name: store, version: 1.0.0}")
    project.write("store/templates/wipe.yaml", hook % "")
    project.write("store/crds/widget.yaml", CRD)
    shop(project, "Helm(chart, 'a', chart='./store', namespace='other')", f"{SPACE}\n---\n{hook % ', namespace: shop'}")
    assert "note: the app gives the manifests that cdk8s last wrote" in project.cli("migrate").stderr


def test_the_recorded_faults_of_migrating():
    run_faults("migrate/")


def test_a_folder_without_cdk8s(project):
    assert "found no cdk8s.yaml and no Python file that imports cdk8s" in project.cli("migrate", status=1).stderr
    assert project.cli("migrate", "absent", status=1).stderr == "error: absent: no such folder\n"
