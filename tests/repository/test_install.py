"""The package works away from the checkout. Its dependencies come from the tests' own environment."""

import shutil

import pytest

from support import ROOT, absent, need_tool


def wheel(project):
    project.python("-m", "build", "--no-isolation", "--outdir", "built", ROOT)
    return next(project.path.glob("built/*.whl"))


def git_url(project):
    need_tool("git")
    # As the README has it. pip 23 refuses this form if the URL has no host.
    url = ROOT.as_uri().replace("file://", "file://localhost")
    return f"k8scdk[validate] @ git+{url}" if (ROOT / ".git").exists() else absent("this is no git checkout")


@pytest.mark.parametrize("source", [wheel, git_url])
def test_init_import_and_synth(project, source):
    project.python("-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", "site", source(project))
    env = {"PYTHONPATH": str(project.path / "site")}
    program = (
        "import k8scdk as a, k8scdk_codegen as b, k8scdk_templates as c; print(a.__file__, b.__file__, c.__file__)"
    )
    assert project.python("-c", program, env=env).stdout.count(env["PYTHONPATH"]) == 3
    assert (project.path / "site/k8scdk/py.typed").exists()
    for name in ("app.py", "crd.yaml"):
        shutil.copy(ROOT / "examples/shop" / name, project.path)
    project.cli("init", "new", env=env)
    project.cli("import", "crd.yaml", env=env)
    project.cli("synth", env=env)
    assert "kind: Cache" in project.read("dist/0001-shop.k8s.yaml")
