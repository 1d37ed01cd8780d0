"""A project that an earlier release stored must keep working."""

import shutil

import pytest

from support import DATA, ROOT


@pytest.mark.parametrize("stored", sorted(DATA.glob("formats/*")), ids=lambda folder: folder.name)
def test_a_stored_project_opens_whole(project, stored):
    shutil.copytree(stored, project.path, dirs_exist_ok=True)
    before = project.files("output")
    assert project.cli("synth").stderr == "wrote 1 object to output\n"
    after = project.files("output")
    assert (before.keys() - after.keys(), after["shop.k8s.yaml"]) == ({"gone.k8s.yaml"}, before["shop.k8s.yaml"])

    project.write("other.yaml", (ROOT / "examples/shop/crd.yaml").read_text().replace("ache", "ask"))
    project.cli("import", "other.yaml")
    project.python("-c", "from imports.com.example.shop import Cache, Cask")
    assert list(project.files("imports/com/example/shop")) == ["__init__.py", "_k8scdk_schemas.py"]


def test_bindings_of_a_later_format_are_refused(project):
    shutil.copytree(DATA / "formats/1", project.path, dirs_exist_ok=True)
    module = "imports/com/example/shop/__init__.py"
    project.write(module, project.read(module).replace("format=1", "format=99"))
    assert "have format 99" in project.cli("synth", status=1).stderr
