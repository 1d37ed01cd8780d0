import shutil

import pytest
import yaml

from support import ROOT

# The platform has environments, and test_platform.py.
APPS = sorted(app for app in ROOT.glob("examples/*/app.py") if app.parent.name != "platform")


def synthesized(project, app):
    shutil.copytree(app.parent, project.path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("dist", "imports"))
    if (project.path / "crd.yaml").exists():
        project.cli("import")
    done = project.cli("synth", app.name, "--stdout", "--strict")
    assert done.stderr == ""
    return list(yaml.safe_load_all(done.stdout))


@pytest.mark.parametrize("app", APPS, ids=lambda app: app.parent.name)
def test_an_example_is_valid(project, app):
    count = len(synthesized(project, app))
    assert project.cli("synth", "--validate").stderr.endswith(f"wrote {count} objects to dist\n")


@pytest.mark.parametrize("app", [*APPS, ROOT / "benchmarks/fleet.py"], ids=lambda app: app.parent.name)
def test_the_api_server_accepts_an_example(project, apiserver, app):
    manifests = synthesized(project, app)
    if crds := [one for one in manifests if one["kind"] == "CustomResourceDefinition"]:
        apiserver.install_crds(yaml.safe_dump_all(crds))
    for namespace in {one["metadata"].get("namespace", "default") for one in manifests}:
        apiserver.kubectl("create", "namespace", namespace, check=False)
    project.cli("synth", app.name, "-o", "dist", "--format", "plain")
    options = ["--server-side", "--force-conflicts", "--dry-run=server", "--validate=strict", "-o", "name"]
    assert len(apiserver.kubectl("apply", *options, "-f", project.path / "dist").stdout.split()) == len(manifests)
