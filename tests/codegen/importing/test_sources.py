import json
import subprocess

import pytest
from yaml import safe_load

from k8scdk_codegen.importing.sources import Source
from support import need_tool

GVK = "x-kubernetes-group-version-kind"
META = {"$ref": "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}
WIDGET = "from imports.com.example import Widget\n"


def definition(group, version, kind, **fields):
    return {GVK: [{"group": group, "version": version, "kind": kind}], "properties": {"metadata": META, **fields}}


def synthesized(project, lines, statement):
    app = f"from k8scdk import *\n{lines}\nchart = Testing.chart()\nimport json\n{statement}\n"
    return json.loads(project.python("-c", f"{app}print(json.dumps(Testing.synth(chart)))").stdout)


def listed(project):
    return safe_load(project.read("k8scdk.yaml"))["imports"]


def test_a_file_a_folder_a_url_and_stdin_give_the_same_bytes(project, run, crd, website):
    bundle = f"kind: Secret\napiVersion: v1\n---\nkind: List\napiVersion: v1\nitems: [{crd()}]\n"
    project.write("crds/deep/bundle.yaml", bundle)
    (website.root / "crd.json").write_text(crd())
    sources = ["crds/deep/bundle.yaml", "crds", f"{website.url}/crd.json", "-"]
    for number, source in enumerate(sources):
        assert run(source, "-o", f"out{number}", stdin=crd()).out == WIDGET.replace("imports", f"out{number}")
        assert project.files(f"out{number}") == project.files("out0")
    assert list(project.files("out0")) == ["__init__.py", "com/__init__.py"] + [
        f"com/example/{name}" for name in ("__init__.py", "_k8scdk_schemas.py")
    ]
    assert listed(project) == sources[:3]


@pytest.mark.parametrize("order", [1, -1])
def test_one_package_may_hold_another(project, run, crd, order):
    for group in ["example.com", "k8s.example.com", "in.3d-x.example.com"][::order]:
        run("-", stdin=crd(group=group))
    lines = "from imports.com import example\nfrom imports.com.example import k8s, _3d_x\n"
    lines += "from imports.com.example._3d_x import in_"
    made = synthesized(project, lines, "for one in example, k8s, in_: one.Widget(chart, one.__name__.replace('_', ''))")
    assert [one["apiVersion"] for one in made] == ["example.com/v1", "k8s.example.com/v1", "in.3d-x.example.com/v1"]


def test_a_name_puts_modules_under_a_package(run, crd):
    assert run("my-team.old:=-", stdin=crd()).out == "from imports.my_team.old.com.example import Widget\n"


def test_with_no_argument_the_listed_sources_are_imported(project, run, crd):
    project.write("crd.json", crd())
    project.write("k8scdk.yaml", "# Ours.\nimports:\n  - k8s\n")
    run("crd.json", "k8s")
    assert project.read("k8scdk.yaml") == "# Ours.\nimports:\n  - k8s\n  - crd.json\n"
    run("other:=crd.json", "--no-save", "-o", "elsewhere")
    assert run().out == f"{WIDGET}from imports import k8s\n"
    check = "import k8scdk.k8s, imports.k8s; assert imports.k8s.KubePod is k8scdk.k8s.KubePod"
    project.python("-c", check)


@pytest.mark.parametrize("form", ["http://me:hunter2@{host}/crd.json", "http://{host}/crd.json?token=hunter2"])
def test_credentials_are_neither_saved_nor_shown(project, run, crd, website, form):
    (website.root / "crd.json").write_text(crd())
    done = run(form.format(host=website.url.removeprefix("http://")))
    assert done.warnings[0].endswith("was not added to k8scdk.yaml, since it may hold credentials")
    assert "hunter2" not in f"{done}{project.files()}"


def test_another_kubernetes_version_replaces_the_last(project, run, kinds, website, monkeypatch):
    monkeypatch.setenv("K8SCDK_K8S_URL", f"{website.url}/")
    common = {
        "io.k8s.api.core.v1.Pod": definition("", "v1", "Pod", newer={"type": "string"}),
        "io.k8s.api.apps.v1.Deployment": definition("apps", "v1", "Deployment"),
    }
    alpha = {"io.k8s.api.storage.v1alpha1.Disk": definition("storage.k8s.io", "v1alpha1", "Disk")}
    for version, definitions in (("v1.40.0", common | alpha), ("v1.41.0", common)):
        (website.root / version).mkdir()
        (website.root / version / "_definitions.json").write_text(json.dumps({"definitions": definitions}))
    assert run("k8s@1.40.0").out == "from imports import k8s\n"
    made = synthesized(project, "from imports import k8s", "k8s.KubeDiskV1Alpha1(chart, 'a')")
    assert made[0]["apiVersion"] == "storage.k8s.io/v1alpha1"
    run("k8s@1.41", "--no-save")
    assert kinds("k8s") == ["apps/v1 Deployment", "v1 Pod"]
    assert run("k8s").err == "k8scdk.yaml now lists k8s in place of k8s@1.40.0\n"
    assert project.read("k8scdk.yaml") == "imports:\n  - k8s\n"
    assert list(project.files("imports/k8s")) == ["__init__.py"]


def test_the_document_of_one_builtin_group_adds_to_the_others(run, kinds):
    schemas = {"io.k8s.api.storage.v1alpha1.Disk": definition("storage.k8s.io", "v1alpha1", "Disk")}
    run("-", stdin=json.dumps({"openapi": "3.0.0", "components": {"schemas": schemas}}))
    assert {"storage.k8s.io/v1alpha1 Disk", "v1 Pod"} <= set(kinds("k8s"))


def test_bare_definitions_may_name_builtin_types(project, run):
    template = {"$ref": "#/definitions/io.k8s.api.core.v1.PodTemplateSpec"}
    run("-", stdin=json.dumps({"definitions": {"v1.Widget": definition("example.com", "v1", "Widget", pod=template)}}))
    statement = "Widget(chart, 'a', pod=k8s.PodTemplateSpec(spec={'host_pid': True, 'containers': []}))"
    assert synthesized(project, WIDGET, statement)[0]["pod"] == {"spec": {"hostPID": True, "containers": []}}


def test_the_cluster(project, run, crd, kinds, apiserver, monkeypatch):
    apiserver.install_crds(crd("Probe", "importing.example.com", size={"type": "integer", "nullable": True}))
    monkeypatch.setenv("KUBECONFIG", str(apiserver.kubeconfig))
    done = run("cluster", "--context", "local")
    assert {"from imports.com.example.importing import Probe", "from imports import k8s"} <= set(done.out.split("\n"))
    assert "apps/v1 Deployment" in kinds("k8s")
    run("-", "-o", "direct", stdin=apiserver.kubectl("get", "crd", "probes.importing.example.com", "-o", "json").stdout)
    module = "com/example/importing/__init__.py"
    assert project.read(f"imports/{module}") == project.read(f"direct/{module}")
    made = synthesized(project, done.out, "Probe(chart, 'a', spec={'size': NULL}); k8s.KubeConfigMap(chart, 'b')")
    apiserver.kubectl("apply", "--dry-run=server", "-f", "-", stdin="".join(map(json.dumps, made)))
    assert "has no context 'absent'" in run("cluster", "--context", "absent", status=1).err


def test_a_cluster_that_hides_its_crds(project, run, crd, kinds, apiserver, monkeypatch):
    apiserver.install_crds(crd("Hidden", "hidden.example.com"))
    # The server publishes a new CRD's schema a moment after it serves the kind.
    assert any("hidden.example.com" in apiserver.kubectl("get", "--raw", "/openapi/v2").stdout for _ in range(100))
    settings = json.loads(apiserver.kubeconfig.read_text())
    settings["users"][0]["user"]["as"] = "visitor"
    monkeypatch.setenv("KUBECONFIG", str(project.write("kubeconfig", json.dumps(settings))))
    assert run("cluster").warnings[0].startswith("this account may not list the cluster's CRDs")
    assert kinds("com/example/hidden") == ["hidden.example.com/v1 Hidden"]


@pytest.fixture
def chart(project, monkeypatch, tmp_path_factory):
    need_tool("helm")
    for name in ("CACHE", "CONFIG", "DATA"):
        monkeypatch.setenv(f"HELM_{name}_HOME", str(tmp_path_factory.mktemp("helm")))
    project.write("web/Chart.yaml", "apiVersion: v2\nname: my-web\nversion: 1.2.3\n")
    project.write("web/values.schema.json", '{"properties": {"replicaCount": {"type": "integer"}}}')
    text = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {count: '{{ .Values.replicaCount }}'}\n"
    return project.write("web/templates/map.yaml", text).parent.parent


@pytest.mark.parametrize("source", ["./web", "{root}/my-web-1.2.3.tgz", "{url}/my-web@1.2.3", "{url}/my-web"])
def test_a_helm_chart(project, run, chart, website, source):
    for command in (["package", chart], ["repo", "index", ".", "--url", website.url]):
        subprocess.run(["helm", *command], cwd=website.root, check=True, capture_output=True)
    assert run(f"helm:{source.format(**vars(website))}").out == "from imports.my_web import Myweb\n"
    statement = "Myweb(chart, 'a', values=MywebValues(replica_count=3))"
    assert synthesized(project, "from imports.my_web import *", statement)[0]["data"] == {"count": "3"}
    assert ("1.2.3" in project.read("imports/my_web/__init__.py")) == (source != "./web")


def test_a_chart_without_its_prefix(project, run, chart, crd):
    project.write("web/crds/widget.json", crd())
    project.write("web/templates/_more.yaml", "{{- if .Values.more }}\na: b\n")
    advice = "for its values, import helm:./web, and for its CRDs, web/crds"
    assert run("web", status=1).err == f"error: web: this is a Helm chart; {advice}\n"


def test_a_web_page_in_place_of_the_file(run, website):
    (website.root / "blob").mkdir()
    (website.root / "blob/crd.yaml").write_text("<html>\n<style>a: b</style>\n")
    assert run(f"{website.url}/blob/crd.yaml", status=1).err.endswith("use the address behind its Raw button\n")


def test_a_cdk8s_project_gets_no_second_settings_file(project, run):
    project.write("cdk8s.yaml", "imports: [k8s]")
    for sources in ([], ["k8s"]):
        assert run(*sources, status=1).err.startswith("error: this is a cdk8s project; run `k8scdk migrate` first")
    run("k8s", "--no-save")
    assert not (project.path / "k8scdk.yaml").exists()


def test_the_project_names_the_folder(project, run, crd):
    project.write("k8scdk.yaml", "importDirectory: lib/generated\n")
    assert run("-", stdin=crd()).out == "from lib.generated.com.example import Widget\n"
    assert not (project.path / "imports").exists()


def test_a_folder_may_hold_a_kustomization(project, run, crd):
    project.write("crds/kustomization.yaml", "resources: [crd.json]\n")
    project.write("crds/crd.json", crd())
    assert run("crds").out == WIDGET


def test_a_subfolder_of_a_project_gets_a_warning(project, run, monkeypatch):
    project.write("k8scdk.yaml", "")
    monkeypatch.chdir(project.write("crds/a.txt", "").parent)
    assert run("k8s").warnings == [
        f"this starts a new imports/ here; to import for the project in {project.path.resolve()}, run the command there"
    ]
    assert run("k8s").warnings == []


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("k8s", "k8s@1.36.0", True),
        ("k8s", "old:=k8s@1.25.0", False),
        ("k8s", "./k8s", False),
        ("github:a/b", "github:a/b@1.2", True),
        ("github:a/b@1.2", "github:a/c@1.2", False),
        ("helm:https://host:8/web@1", "helm:https://host:8/web", True),
        ("helm:https://host:8/web@1", "helm:https://host:9/web@1", False),
        ("helm:oci://host/web:1", "helm:oci://host/web@2", True),
        ("helm:shop/web@1", "helm:shop/web@2", True),
        ("helm:shop/web", "helm:shop/cache", False),
        ("helm:./web@1", "helm:./web@2", False),
        ("git:https://host/a.git//crds@v1", "git:https://host/a//crds/@release/2", True),
        ("git:git@host:a//crds", "git:git@host:a//other", False),
        ("crds#only=A", "crds#only=B", True),
        ("crds/", "./crds", True),
        ("crd@1.yaml", "crd@2.yaml", False),
    ],
)
def test_which_sources_are_one(one, other, is_same):
    assert (Source.parse(one).identity == Source.parse(other).identity) == is_same


REFUSED = {
    "": "the source '' is empty; name a file, a folder or a URL",
    "a b:=crd.json": "a b:=crd.json: the name before ':=' must be a module name, as in mine:=crd.yaml",
    "..:=crd.json": "..:=crd.json: the name before ':=' must be a module name, as in mine:=crd.yaml",
    "k8s@../1": "k8s@../1: write a Kubernetes version as in k8s@1.36.0",
    "github:a/../b": "github:a/../b: write this source as github:OWNER/REPO or github:OWNER/REPO@TAG",
    "crd.jsn": "crd.jsn: no such file; did you mean 'crd.json'?",
    "-": "<stdin>: no kind is defined here; expected CustomResourceDefinitions or an OpenAPI document",
    "helm:./absent": "absent: no such chart; name its folder or its .tgz file",
    "helm:.": ".: this is not a Helm chart, since it has no Chart.yaml",
    "helm:./crd.json": "crd.json: this is not a chart archive; name the chart's folder or its .tgz file",
    "clustr": "clustr: no such file; did you mean 'cluster'?",
    "k8s-1.36": "k8s-1.36: write a Kubernetes version as in k8s@1.36.0",
    "github.com/a/b": "github.com/a/b: for a repository's CRDs, write git:https://HOST/OWNER/REPO//FOLDER@TAG",
    "git:": "git:: write this source as in git:https://github.com/OWNER/REPO//config/crd/bases@v1.2.3",
    "k8s#only=Pod": "k8s has no custom kinds to pick from; import it whole",
    "crd.json#only=": "cannot pick ''; name a group, a kind, or both as in Bucket.example.com",
    "crd.json#only=Wigdet": "crd.json: 'Wigdet' is none of the custom kinds and groups here; did you mean 'Widget'?",
    "oci://example.com/a": "oci://example.com/a: for a Helm chart, write helm:oci://example.com/a",
}


@pytest.mark.parametrize("source", REFUSED)
def test_a_bad_source_changes_nothing(project, run, crd, website, monkeypatch, source):
    monkeypatch.setenv("K8SCDK_K8S_URL", website.url)
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    project.write("crd.json", crd())
    assert run("crd.json", source, status=1).err == f"error: {REFUSED[source]}\n"
    assert [path.name for path in project.path.iterdir()] == ["crd.json"]


def test_a_first_version_that_is_not_stored_gets_a_warning(project, run, crd):
    project.write("crd.json", crd(versions=("v1alpha1", "v1")))
    assert run("crd.json").warnings == [
        "crd.json:1: Widget means example.com/v1alpha1, which the CRD lists first;"
        " for the storage version, v1, use WidgetV1"
    ]


def test_an_older_storage_version_gets_no_warning(run, crd):
    assert run("-", stdin=crd(versions=("v1", "v1alpha1"))).warnings == []


@pytest.mark.parametrize("size", [{"description": "No type."}, {"type": ["integer", "null"]}, {"type": "null"}])
def test_a_crd_that_is_not_structural_is_still_imported(run, crd, size):
    done = run("-", stdin=crd(size=size))
    assert done.out == WIDGET
    assert done.warnings[0].startswith(
        "<stdin>:1: CustomResourceDefinition widgets.example.com is not structural, so an API server would refuse it\n"
        "  spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.size.type: "
    )
