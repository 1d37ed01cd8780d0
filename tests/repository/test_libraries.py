"""A construct library, from `init --library` to an app that has installed it."""

import json
import shutil
import site
import subprocess
import sys
import venv
import zipfile

import pytest

from k8scdk.errors import library_folder
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import KindSet
from k8scdk_codegen.importing.folder import package_of
from support import DATA, ROOT, Project

CRD = (ROOT / "examples/shop/crd.yaml").read_text()
APP = """
    from acme_kit import WebService
    from acme_kit.imports.com.example.shop import Cache, CacheSpec
    from k8scdk import App, Chart

    app = App()
    chart = Chart(app, "shop")
    WebService(chart, "web", image="example.com/web:1", replicas=int(app.node.try_get_context("replicas") or 1))
    Cache(chart, "cache", spec=CacheSpec(memory="1Gi", shards=2))
    app.synth()
"""


def test_the_starter_is_built_installed_and_used(project):
    project.cli("init", "--library", "Acme kit")
    library, team = Project(project.path / "Acme kit"), Project(project.path / "team")
    library.write("crd.yaml", CRD)
    assert library.cli("import", "crd.yaml").stdout == "from acme_kit.imports.com.example.shop import Cache\n"
    library.python("-m", "build", "--no-isolation", "--wheel")
    wheel = next(library.path.glob("dist/*.whl"))

    # The new environment gets k8scdk and its dependencies from the tests' own, so nothing is downloaded.
    venv.create(project.path / "env", symlinks=True)
    python, packages = project.path / "env/bin/python", next(project.path.glob("env/lib/*/site-packages"))
    (packages / "tests.pth").write_text(f"import site; site.addsitedir({site.getsitepackages()[0]!r})\n")
    project.python("-m", "pip", "--python", python, "install", "--no-index", wheel)
    shutil.move(library.path / "tests", team.path)
    shutil.rmtree(library.path)
    team.write("app.py", APP)
    team.write("wrong.py", APP.replace("shards=2", "shards='2'").replace("image=", "picture="))

    def run(*arguments, status=0):
        done = subprocess.run([python, "-m", *arguments], cwd=team.path, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    run("k8scdk", "synth", "--validate")
    assert "kind: Cache" in team.read("dist/shop.k8s.yaml")
    finding = run("k8scdk", "validate", "-c", "replicas=-1", status=1)
    assert finding.startswith("app.py:7 (via acme_kit/web_service.py:18): ")
    mistakes = run("mypy", "--strict", "app.py", "wrong.py", "test_web_service.py", status=1).splitlines()
    assert {line.partition(": ")[0] for line in mistakes if ": error" in line} == {"wrong.py:7", "wrong.py:8"}


@pytest.mark.parametrize("name", ["2fast", "class", "json", "ünï", "---"])
def test_a_folder_that_cannot_name_a_package_is_refused(project, name):
    assert "choose a folder such as" in project.cli("init", "--library", f"./{name}", status=1).stderr
    assert not list(project.path.iterdir())


@pytest.mark.parametrize(
    ("files", "package"),
    [
        ([], "kit.imports"),
        (["app.py", "pyproject.toml"], "kit.imports"),
        (["app.py"], "src.kit.imports"),
        (["src/__init__.py"], "src.kit.imports"),
    ],
)
def test_src_is_in_the_import_line_only_where_it_is_a_package(project, files, package):
    for name in files:
        project.write(name, "")
    assert ".".join(package_of(project.path / "src/kit/imports", project.path)) == package


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff# A licence.\r\n" + text.replace("\n", "\r\n") + "\r\n"])
def test_a_schemas_text_stays_text_in_the_module(tmp_path, saved):
    definitions = {"A": {"description": "''' \\''' '''' \"\"\" \\ \n''' \u2028 é \0"}}
    text = stored.dumps(KindSet([], definitions))
    exec(text, names := {})
    assert json.loads(names["SCHEMAS"].splitlines()[-1]) == ["A", definitions["A"]]
    (tmp_path / stored.FILE_NAME).write_bytes(saved(text).encode())
    assert stored.load_whole(tmp_path / stored.FILE_NAME).definitions.raw == definitions


def test_bindings_of_several_releases_fit_each_other(project):
    newer = CRD.replace("shards:", "zone: {type: string}\n                shards:")
    project.write("crd.yaml", newer)
    project.cli("import", "crd.yaml")
    with zipfile.ZipFile(project.path / "old.whl", "w") as wheel:
        for file in DATA.glob("formats/3/imports/**/*.py"):
            wheel.write(file, "old" / file.relative_to(DATA / "formats/3/imports"))
    project.write(
        "app.py",
        """
        from imports.com.example import shop as new
        from old.com.example import shop as old
        from k8scdk import App, Chart

        chart = Chart(app := App(), "shop")
        new.Cache(chart, "a", spec=new.CacheSpec(memory="1Gi", zone="north"))
        new.Cache(chart, "b", spec=old.CacheSpec(memory="1Gi", eviction=old.CacheSpecEviction.RANDOM))
        old.Cache(chart, "c", spec=new.CacheSpec(memory="1Gi", eviction=new.CacheSpecEviction.RANDOM))
        old.Cache(chart, "d", spec=old.CacheSpec(memory="1Gi")).add_merge_patch(
            {"spec": {"zone": "south"}}, allow_off_schema=True
        )
        app.synth()
        """,
    )
    done = project.cli("validate", "--format", "json", env={"PYTHONPATH": str(project.path / "old.whl")}, status=1)
    findings = [(row["object"].split()[0], row["path"]) for row in json.loads(done.stdout)["findings"]]
    assert findings == [("shop/d", "spec.zone")]


LIBRARY = """
    from k8scdk import Construct, Include, JsonPatch, k8s

    def budget(chart, least):
        spec = k8s.PodDisruptionBudgetSpec(min_available=least, selector={})
        return k8s.KubePodDisruptionBudget(chart, "budget", spec=spec)

    def lower(obj):
        obj.add_json_patch(JsonPatch.replace("/spec/minAvailable", -2))

    def extras(chart):
        Include(chart, "extras", url="extras.yaml")

    def share(whole, parts):
        return whole / parts
"""
LINES = {
    "a struct": ("kit.budget(chart, -1)", "validate", "app.py:4 (via kit/__init__.py:4): shop/budget"),
    "a patch": ("it = kit.budget(chart, 1)\nkit.lower(it)", "validate", "app.py:5 (via kit/__init__.py:8): "),
    "a file": ("kit.extras(chart)", "validate", "app.py:4 (via kit/extras.yaml:3): "),
    "an error at synth": ("kit.budget(chart, [])", "synth", "error: app.py:4 (via kit/__init__.py:5): "),
    "an error at once": ("kit.budget(app, 1)", "synth", "error: app.py:4 (via kit/__init__.py:5): "),
    "an exception": ("kit.share(1, 0)", "synth", "error: app.py:4 (via kit/__init__.py:14): ZeroDivisionError"),
    "blame": ("kit.budget(chart, 1)", "blame shop/budget spec.minAvailable", "app.py:4 (via kit/__init__.py:4)"),
    "GitHub": ("kit.budget(chart, -1)", "validate --format github", "::error file=app.py,line=4,"),
    "JSON": ("kit.budget(chart, -1)", "validate --format json", '"file": "vendor/kit/__init__.py"'),
    "a diff": ("kit.budget(chart, 1)", "diff --format json", '"file": "app.py"'),
}


@pytest.mark.parametrize("case", LINES)
def test_the_apps_call_comes_before_the_librarys_line(project, case):
    call, command, expected = LINES[case]
    project.write("vendor/kit-1.0.dist-info/METADATA", "")
    project.write("vendor/kit/__init__.py", LIBRARY)
    project.write("vendor/kit/extras.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: A_}\n")
    project.write(
        "app.py", f"import kit\nfrom k8scdk import *\nchart = Chart(app := App(), 'shop')\n{call}\napp.synth()"
    )
    done = subprocess.run(
        [sys.executable, "-m", "k8scdk", *command.split()],
        cwd=project.path,
        env={"PYTHONPATH": str(project.path / "vendor")},
        capture_output=True,
        text=True,
    )
    assert expected in done.stdout + done.stderr


@pytest.mark.parametrize(("folder", "is_library"), [("site-packages", True), ("not-site-packages", False)])
def test_a_library_is_known_by_its_folders_whole_name(tmp_path, monkeypatch, folder, is_library):
    monkeypatch.syspath_prepend(tmp_path / folder)
    assert bool(library_folder(str(tmp_path / folder / "kit.py"))) == is_library
