import json
import sys

import pytest

from k8scdk_codegen.importing import cache, scanning, workers

MODULE = "imports/com/example/a/__init__.py"


@pytest.fixture
def crds(project, crd):
    """Two files, of which one has a part of each group."""
    project.write("crds/1.json", crd("Bucket", "a.example.com", versions=("v1alpha1", "v1")))
    project.write("crds/2.json", crd("Queue", "a.example.com") + crd("Bucket", "b.example.com"))


@pytest.fixture
def generated(run, monkeypatch):
    """Import, and return the packages that were generated."""
    monkeypatch.setattr("k8scdk.cli.reporter.step", lambda step: print(step, file=sys.stderr))

    def generated(*arguments, **options):
        return [
            line.split()[1] for line in run(*arguments, **options).err.splitlines() if line.startswith("generating")
        ]

    return generated


def test_an_unchanged_import_parses_nothing_and_says_the_same(project, run, crds, monkeypatch):
    first, before = run("crds", "k8s"), project.files()
    monkeypatch.setattr(scanning, "schema_documents", None)
    assert (run(), project.files()) == (first, before)
    assert len(first.warnings) == 1


def test_only_a_changed_group_is_generated(project, run, crds, crd, generated):
    assert generated("crds") == ["com.example.a", "com.example.b"]
    project.write("crds/2.json", crd("Queue", "a.example.com") + crd("Bucket", "b.example.com", versions=("v2",)))
    assert generated("--check", status=1) == generated() == ["com.example.b"]
    project.write("crds/1.json", crd("Bucket", "a.example.com", versions=("v1",)))
    assert generated() == ["com.example.a"]
    run("-o", "fresh")
    assert project.files("imports") == project.files("fresh")


@pytest.mark.parametrize("name", [MODULE, "imports/com/example/a/_k8scdk_schemas.py", "imports/com/__init__.py"])
def test_a_deleted_file_comes_back(project, run, crds, name):
    run("crds")
    before = project.files()
    (project.path / name).unlink()
    assert f"stale: {name}" in run("--check", status=1).err
    run()
    assert project.files() == before


def test_another_generator_or_a_damaged_cache_starts_afresh(project, crds, generated, monkeypatch):
    everything = generated("crds")
    project.write(f"imports/{cache._FILE}", project.read(f"imports/{cache._FILE}").replace("Queue", "Other"))
    assert (generated(), generated()) == (everything, [])
    monkeypatch.setattr(cache, "_generator_digest", lambda: "newer")
    assert generated() == everything


def test_workers_give_the_same_files_warnings_and_errors(project, run, crds, crd, monkeypatch):
    gvk = [{"group": "storage.k8s.io", "version": "v1alpha1", "kind": "Disk"}]
    disk = {"io.k8s.api.storage.v1alpha1.Disk": {"x-kubernetes-group-version-kind": gvk}}
    project.write("crds/3.json", json.dumps({"definitions": disk}))
    alone, files = run("crds", "--jobs", "1", "-o", "alone/imports"), project.files("alone/imports")
    monkeypatch.setattr(workers, "_WORTHWHILE_BYTES", 0)
    spread = run("--jobs", "2")
    assert (spread.out, spread.warnings) == (alone.out.replace("alone.", ""), alone.warnings)
    assert project.files("imports") == files
    for name in ("1", "2"):
        project.write(f"crds/{name}.json", crd(size={"type": "integr"}))
    assert run("--jobs", "2", status=1).err.startswith("error: crds/1.json:1: CustomResourceDefinition widgets")


@pytest.mark.parametrize(
    ("patterns", "lines"),
    [
        (["b.example.com"], ["b import Bucket"]),
        (["Bucket"], ["a import Bucket", "b import Bucket"]),
        (["Queue.a.example.com", "b.*"], ["a import Queue", "b import Bucket"]),
    ],
)
def test_picking_groups_and_kinds(project, run, crds, crd, patterns, lines):
    project.write("crds/broken.json", crd("Broken", "c.example.com", size={"type": "integr"}))
    expected = "".join(f"from imports.com.example.{line}\n" for line in lines)
    assert run("crds", *(f"--only={pattern}" for pattern in patterns)).out == expected
    assert project.read("k8scdk.yaml") == f"imports:\n  - crds#only={','.join(patterns)}\n"
    assert run().out == expected


def test_picking_from_an_openapi_document_leaves_out_builtin_kinds(run):
    kinds = {"io.k8s.api.core.v1.Pod": ("", "Pod"), "A": ("example.com", "Widget"), "B": ("example.com", "Gadget")}
    definitions = {
        name: {"x-kubernetes-group-version-kind": [{"group": group, "version": "v1", "kind": kind}]}
        for name, (group, kind) in kinds.items()
    }
    text = json.dumps({"definitions": definitions})
    assert run("-", "--only", "Widget", stdin=text).out == "from imports.com.example import Widget\n"
    assert run("-", "--only", "Pod", stdin=text, status=1).err.endswith("its groups are example.com\n")
