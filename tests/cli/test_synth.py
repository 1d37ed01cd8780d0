import shlex
import subprocess
import sys

import pytest
import yaml

from support import ROOT, need_tool

HEAD = "from k8scdk import *\napp = App()\nchart = Chart(app, 'shop')\n"
PYTHON = shlex.quote(sys.executable)
RUNNERS = {"in this process": [], "by a command": ["--app", f"{PYTHON} app.py"]}
MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  a: {}\n"


def app(project, *lines, end="app.synth()", name="app.py"):
    project.write(name, HEAD + "\n".join([*lines, end]) + "\n")


def config_map(value="'b'"):
    return f"obj = k8s.KubeConfigMap(chart, 'a', metadata={{'name': 'a'}}, data={{'a': {value}}})"


@pytest.fixture(params=RUNNERS)
def synth(request, project):
    return lambda *arguments, **options: project.cli("synth", *RUNNERS[request.param], *arguments, **options)


def test_python_and_the_command_write_the_same_files(project):
    project.write("shared_part.py", "VALUE = 'b'")
    project.write("k8scdk.yaml", "output: out")
    app(project, "from shared_part import VALUE", config_map("VALUE"))
    assert project.cli("synth").stderr == "wrote 1 object to out\n"
    files = project.files("out")
    (project.path / "out").rename(project.path / "first")
    project.python("app.py")
    assert project.files("out") == files
    assert files["shop.k8s.yaml"].decode() == MAP.format("b")


def test_stdout_holds_only_manifests(project, synth):
    app(project, "import os; print('noise'); os.system('echo more')", config_map())
    done = synth("--stdout")
    assert (done.stdout, done.stderr.split().count("noise"), list(project.files())) == (MAP.format("b"), 1, ["app.py"])


def test_flags_win_over_the_code(project, synth):
    head = "from k8scdk import *\napp = App(outdir='own', strict=False)\napp.node.set_context('stage', 'dev')\n"
    body = [config_map("chart.node.get_context('stage')"), "obj.add_json_patch(JsonPatch.add('/dat', {}))"]
    project.write("app.py", head + "\n".join(["chart = Chart(app, 'shop')", *body, "app.synth()"]))
    assert "warning: app.py:6: shop/a (v1 ConfigMap)\n  dat: unknown" in synth("-o", "out", "-c", "stage=a=b").stderr
    assert yaml.safe_load(project.read("out/shop.k8s.yaml"))["data"] == {"a": "a=b"}
    assert "error: app.py:6: shop/a" in synth("--strict", status=1).stderr
    assert not (project.path / "own").exists()


def test_a_failure_leaves_the_old_output_and_a_success_removes_only_its_own(project, synth):
    app(project, config_map(), "Chart(app, 'old')")
    synth()
    project.write("dist/notes.yaml", "mine")
    before = project.files("dist")
    app(project, config_map("5"))
    synth(status=1)
    assert project.files("dist") == before
    app(project, config_map())
    synth()
    assert before.keys() - project.files("dist").keys() == {"old.k8s.yaml"}


def test_check_writes_nothing(project, synth):
    app(project, config_map())
    assert "stale: dist/shop.k8s.yaml" in synth("--check", status=1).stderr
    assert not (project.path / "dist").exists()
    synth()
    assert synth("--check").stderr == "the output is up to date\n"


def test_validate_names_the_line_that_set_the_field_and_writes_nothing(project, synth):
    project.write("pod.yaml", "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - nme: a\n")
    patch = "obj.add_json_patch(JsonPatch.replace('/metadata/name', 'Bad Name'))"
    app(project, config_map(), patch, "Include(chart, 'pod', url='pod.yaml')")
    errors = synth("--validate", status=1).stderr
    assert "app.py:5: shop/a (v1 ConfigMap)\n  error: metadata.name" in errors
    assert "pod.yaml:6: shop/pod/a-pod (v1 Pod)\n  error: spec.containers[0].nme" in errors
    assert not (project.path / "dist").exists()


def test_an_app_that_never_calls_synth_is_told(project, synth):
    app(project, config_map(), end="")
    assert "never called synth()" in synth(status=1).stderr
    assert "warning: app.py:2: this app never called synth()" in project.python("app.py").stderr


def test_context_that_is_never_read_is_pointed_out(project, synth):
    app(project, "chart.node.try_get_context('stage'), app.node.try_get_context('zone')")
    assert synth("-c", "stgae=prod", "-c", "zone=a", status=1).stderr.startswith(
        "error: -c stgae: the app never read the context key 'stgae'; did you mean 'stage'?\n"
    )
    assert synth("-c", "other=a").stderr.startswith("warning: the app never read the context key 'other' that -c set")


def test_misnamed_settings_are_not_ignored(project):
    app(project)
    project.write("k8scdk.yml", "strict: true")
    assert "k8scdk.yml: settings are read only from k8scdk.yaml" in project.cli("synth", status=1).stderr


def test_two_apps_may_share_a_folder(project):
    app(project, config_map(), "app.synth()", "app = App()", "Chart(app, 'other')")
    for run in (lambda: project.python("app.py"), lambda: project.cli("synth")):
        run()
        assert sorted(project.files("dist")) == [".k8scdk-output", "other.k8s.yaml", "shop.k8s.yaml"]


def test_the_projects_imports_serve_raw_objects(project):
    project.cli("import", ROOT / "examples/shop/crd.yaml", "-o", "team/imports")
    raw = "obj = ApiObject(chart, 'a', api_version='shop.example.com/v1', kind='Cache', spec={'memory': 1})"
    app(project, raw, "obj.add_json_patch(JsonPatch.add('/spec/shard', 1))", name="team/main.py")
    assert "did you mean 'shards'" in project.cli("synth", "team/main.py", "--strict", status=1).stderr


MISTAKES = {
    "syntax": ("def", "app.py:4: SyntaxError: invalid syntax"),
    "exception": ("{}['a']", "app.py:4: KeyError: 'a'; set K8SCDK_TRACEBACK=1 for the traceback"),
    "class": ("k8s.KubeDeploymnt", "has no attribute 'KubeDeploymnt'; did you mean 'KubeDeployment'?"),
    "export": ("from k8scdk import Chrt", "did you mean 'Chart'?"),
    "no bindings": ("import imports.io", "run `k8scdk import` to generate it"),
    "cdk8s": ("import cdk8s", "run `k8scdk migrate`"),
    "kind": ("from k8scdk import KubePod", "from 'k8scdk'; import k8s, and write k8s.KubePod"),
    "chart": ("chart.synth()", "call app.synth()"),
    "library": ("import absent_library", "run the app with another Python by --app"),
    "exit": ("raise SystemExit(3)", "app.py:4: the app exited with status 3"),
}


@pytest.mark.parametrize("case", MISTAKES)
def test_a_mistake_in_the_app_takes_one_line(project, case):
    line, message = MISTAKES[case]
    app(project, line)
    (error,) = project.cli("synth", status=1).stderr.splitlines()
    assert message in error


def test_python_shows_no_traceback_either(project):
    app(project, config_map("5"))
    assert project.python("app.py", status=1).stderr == (
        "error: app.py:4: shop/a (v1 ConfigMap)\n  data.a: must be a string, not an integer; put it in quotes\n"
    )


@pytest.mark.parametrize(
    "arguments",
    [[], ["synth", "-c", "a"], ["synth", "--format", "helm"], ["synth", "a.py", "--app", "b"], ["blame", "a", "/b"]],
)
def test_wrong_usage(project, arguments):
    assert "usage: k8scdk" in project.cli(*arguments, status=2).stderr


MISSES = {
    "synht": (2, "did you mean 'synth'?"),
    "synth --stict": (2, "k8scdk synth: error: unexpected argument '--stict'; did you mean '--strict'?"),
    "synth --output=": (2, "may not be empty"),
    "synth ap.py": (1, "ap.py: no such file; did you mean 'app.py'?"),
    "synth .": (1, "this is a folder"),
    "synth --app app.py": (1, 'write --app "python app.py"'),
}


@pytest.mark.parametrize("command", MISSES)
def test_a_near_miss_gets_a_suggestion(project, command):
    app(project)
    status, message = MISSES[command]
    assert message in project.cli(*command.split(), status=status).stderr


def test_non_ascii_text_in_the_c_locale(project):
    app(project, config_map("'größe ✓'"))
    env = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    project.cli("synth", env=env)
    expected = MAP.format("größe ✓")
    assert project.cli("synth", "--stdout", env=env).stdout == project.read("dist/shop.k8s.yaml") == expected


def test_a_closed_pipe_ends_quietly(project):
    app(project, config_map("'x' * 1_000_000"))
    command = f"{PYTHON} -m k8scdk synth --stdout | head -c 10"
    done = subprocess.run(command, shell=True, cwd=project.path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("apiVersion", "")


@pytest.mark.parametrize("arguments", [["--help"], ["synth", "--strict"]])
def test_nothing_heavy_is_imported(project, arguments):
    app(project, config_map(), "obj.add_json_patch(JsonPatch.add('/immutable', True))")
    log = project.python("-X", "importtime", "-m", "k8scdk", *arguments).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "k8scdk" in imported
    assert not imported & {"k8scdk_codegen", "datamodel_code_generator", "jinja2", "cel_expr_python", "re2", "ssl"}


def test_a_helm_chart_renders_to_the_apps_manifests(project):
    helm = need_tool("helm")
    texts = ["{{ .Values.a }} }}", "{{{", "a <no value> b\n{{/* c */}}\n", "ends with spaces  \n\n"]
    maps = [f"k8s.KubeConfigMap(chart, 'm{n}', data={{'a': {text!r}}})" for n, text in enumerate(texts)]
    crd = project.write("crd.yaml", (ROOT / "examples/shop/crd.yaml").read_text().replace("An in-memory", "A {{ b }}"))
    app(project, *maps, f"Include(Chart(app, '_crds'), 'crds', url={str(crd)!r})", "Chart(app, 'x')")
    project.cli("synth", "--format", "helm", "--chart-version", "1.2.3", "--chart-name", "shop")
    assert yaml.safe_load(project.read("dist/Chart.yaml")).items() >= {"name": "shop", "version": "1.2.3"}.items()
    assert list(project.files("dist/templates/crds")) == ["CustomResourceDefinition.caches.shop.example.com.k8s.yaml"]

    def run(*arguments):
        return subprocess.run([helm, *arguments], cwd=project.path, capture_output=True, text=True, check=True).stdout

    def by_name(text):
        return {one["metadata"]["name"]: one for one in yaml.safe_load_all(text) if one}

    run("lint", "--strict", "dist")
    rendered = by_name(run("template", "dist"))
    assert rendered["caches.shop.example.com"]["metadata"].pop("annotations") == {"helm.sh/resource-policy": "keep"}
    assert rendered == by_name(project.cli("synth", "--stdout").stdout)
    assert project.cli("diff").stdout == ""


def test_a_chart_version_that_helm_refuses_is_wrong_usage(project):
    assert "--chart-version" in project.cli("synth", "--format", "helm", "--chart-version", "1.0.0-01", status=2).stderr
    assert project.files() == {}
