import itertools
import json
import os
import shutil
import subprocess
import sys

import pytest

from k8scdk import Schemas
from k8scdk.base.system.files import locked

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
MODULE = "imports/com/example/__init__.py"


def definitions(kind, size_type, version="v1"):
    gvk = [{"group": "example.com", "version": version, "kind": kind}]
    root = {"x-kubernetes-group-version-kind": gvk, "properties": {"spec": {"$ref": "#/definitions/Spec"}}}
    return json.dumps({"definitions": {"Root": root, "Spec": {"properties": {"size": {"type": size_type}}}}})


def test_imports_accumulate_in_any_order(project, run, crd, kinds):
    texts = [crd("Widget"), definitions("Apple", "string"), definitions("Pear", "boolean")]
    results = []
    for order in itertools.permutations(texts):
        shutil.rmtree(project.path / "imports", ignore_errors=True)
        for text in order:
            run("-", stdin=text)
        results.append(project.files("imports"))
    assert results == results[:1] * 6
    schemas = Schemas.load(project.path / "imports")
    sizes = [schemas.find(*one.split()).schema.step("spec").step("size").type for one in kinds()]
    assert sizes == ["string", "boolean", "integer"]
    assert "A Widget." in project.read(MODULE)
    for text in texts:
        run("-", "--check", stdin=text)


def test_a_crd_replaces_all_versions_of_its_kind(run, crd, kinds):
    run("-", stdin=crd(versions=("v2", "v1")) + crd("Gadget"))
    run("-", stdin=crd(versions=("v3",)))
    assert kinds() == ["example.com/v1 Gadget", "example.com/v3 Widget"]
    run("-", stdin=crd(versions=("v5",)) + crd(versions=("v4",)))
    run("-", stdin=definitions("Widget", "string", "v6"))
    assert kinds()[1:] == ["example.com/v5 Widget", "example.com/v4 Widget", "example.com/v6 Widget"]


def test_check(project, run, crd):
    project.write("crd.json", crd())
    run("crd.json", "--check", status=1)
    assert list(project.files()) == ["crd.json"]
    run("crd.json")
    assert vars(run("--check")) == {"out": "", "err": "", "warnings": []}
    project.write("crd.json", crd(size={"type": "string"}))
    before = project.files()
    assert run("--check", status=1).err == (
        f"stale: {MODULE}\nstale: imports/com/example/_k8scdk_schemas.py\n"
        "run `k8scdk import` without --check to update the bindings\n"
    )
    assert project.files() == before


def test_the_bytes_do_not_depend_on_the_process(project, crd):
    project.write("crd.json", crd(size={"type": "string", "enum": ["é", "b", "c"], "description": "Größe"}))
    for seed, locale in (("1", "C.UTF-8"), ("2", "C")):
        environment = {"PYTHONHASHSEED": seed, "LC_ALL": locale, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        project.cli("import", "crd.json", "-o", f"out{seed}", env=environment)
    assert project.files("out1") == project.files("out2")


IN_THE_WAY = {
    "a user's module": (MODULE, "x = 1\n", "k8scdk did not generate this file"),
    "cdk8s's module": (MODULE, "import jsii\n", "cdk8s generated this file; run `k8scdk migrate`"),
    "a module that would be hidden": ("imports/com.py", "", "a generated package of the same name would hide"),
    "a file for a folder": ("imports/com", "", "cannot write"),
}


@pytest.mark.parametrize("case", IN_THE_WAY)
def test_other_files_are_never_overwritten(project, run, crd, case):
    name, text, message = IN_THE_WAY[case]
    project.write(name, text)
    before = project.files()
    assert message in run("k8s", "-", stdin=crd(), status=1).err
    assert project.files() == before


def test_a_parent_package_keeps_its_code(project, run, crd):
    project.write("imports/com/__init__.py", "x = 1\n")
    run("-", stdin=crd())
    assert project.read("imports/com/__init__.py") == "x = 1\n"


@pytest.mark.parametrize("order", [1, -1])
def test_a_chart_and_a_group_cannot_share_a_package(project, run, crd, order):
    project.write("chart/Chart.yaml", "name: example.com\nversion: 1.0.0\n")
    first, second = [project.write("crd.json", crd()), "helm:./chart"][::order]
    run(first)
    before = project.files()
    assert "give one a package of its own with NAME:=SOURCE" in run(second, status=1).err
    assert project.files() == before


@posix_only
def test_a_link_does_not_lead_out_of_the_folder(project, run, crd):
    (project.path / "outside").mkdir()
    (project.path / "imports").mkdir()
    (project.path / "imports/com").symlink_to("../outside")
    assert "is not a file inside this folder" in run("-", stdin=crd(), status=1).err
    assert project.files("outside") == {}


@pytest.mark.parametrize("damage", ["<<<<<<< HEAD", '["com.example.v1.Gadget", 5]', '["com.example.v1.Gad'])
def test_a_damaged_schema_file_is_rebuilt(project, run, crd, damage):
    project.write("crd.json", crd() + crd("Gadget"))
    run("crd.json")
    before, name = project.files(), "imports/com/example/_k8scdk_schemas.py"
    project.write(name, project.read(name).replace("\n'''", f"\n{damage}\n'''"))
    assert "this file cannot be read, so its package starts afresh" in run().warnings[0]
    assert project.files() == before


def test_a_chain_of_definitions_longer_than_the_stack_is_imported(run):
    def link(number):
        return {"items": {"properties": {"next": {"$ref": f"#/definitions/D{number}"}}}}

    document = json.loads(definitions("Widget", "string"))
    document["definitions"] |= {"Spec": link(0), "D299": {}} | {f"D{at}": link(at + 1) for at in range(299)}
    assert run("-", stdin=json.dumps(document)).out == "from imports.com.example import Widget\n"


def test_progress_shows_on_a_terminal(run, crd, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run("-", stdin=crd()).err == "reading - (1 of 1)\ngenerating com.example (1 of 1)\n"


def sabotaged(project, sabotage, status):
    script = f"import os, sys\nfrom k8scdk.cli.main import main\n{sabotage}\nsys.exit(main(['import', 'new.json']))"
    return project.python("-B", "-c", script, status=status)


@pytest.fixture
def half_imported(project, run, crd):
    run("-", stdin=crd("Old"))
    project.write("new.json", crd("New"))


@posix_only
def test_a_full_disk_changes_nothing(project, half_imported):
    before = project.files()
    done = sabotaged(project, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))", 1)
    assert done.stderr == f"error: {MODULE}: cannot write: File too large; nothing was changed\n"
    assert project.files() == before


@pytest.mark.parametrize("step", range(2))
def test_the_next_run_repairs_a_killed_one(project, run, crd, half_imported, step):
    run("-", "-o", "whole", stdin=crd("Old") + crd("New"))
    before, whole = project.files("imports"), project.files("whole")
    dying = f"os.replace = lambda *paths, calls=iter(range(9)), real=os.replace: os._exit(9) if next(calls) == {step}"
    sabotaged(project, f"{dying} else real(*paths)", 9)
    assert all(project.files("imports")[name] in (before[name], whole[name]) for name in whole)
    run("new.json")
    assert project.files("imports") == whole


def test_imports_at_once_keep_each_others_kinds(project, crd, kinds):
    with locked(project.path / "imports"):
        command = [sys.executable, "-m", "k8scdk", "import"]
        files = [project.write(f"{kind}.json", crd(kind)).name for kind in ("A", "B")]
        runs = [subprocess.Popen([*command, file], cwd=project.path, stdout=subprocess.DEVNULL) for file in files]
    assert [run.wait() for run in runs] == [0, 0]
    assert kinds() == ["example.com/v1 A", "example.com/v1 B"]
    assert sorted(project.read("k8scdk.yaml").split()) == ["-", "-", "A.json", "B.json", "imports:"]
