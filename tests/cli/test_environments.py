import argparse
import shutil
import sys

import pytest

from k8scdk import read_manifests
from k8scdk.cli.planning import QUESTIONS, proposal_of
from k8scdk.cli.runner import add_app_arguments, ask_app

SETTINGS = """
environments:
  dev: {context: {replicas: 1}}
  prod: {context: {replicas: 5}, output: dist/eu}
"""
# The app is made in an imported module, and leaves a trace in a module that is not its own.
STACK = """
import json, os
from k8scdk import ApiObject, App, Chart

json.runs = getattr(json, "runs", 0) + 1
app = App(outdir=os.environ.get("OUTDIR"))
app.node.set_context("replicas", 0)
get = app.node.get_context
if get("environment") == os.environ.get("BROKEN"):
    1 / 0
seen = {"environment": get("environment"), "replicas": get("replicas"), "runs": json.runs}
ApiObject(Chart(app, os.environ.get("CHART", "shop")), "seen", api_version="example.com/v1", kind="Seen", spec=seen)
"""


@pytest.fixture
def shop(project):
    project.write("k8scdk.yaml", SETTINGS)
    project.write("stack.py", STACK)
    project.write("app.py", "from stack import app\napp.synth()\n")
    return project


def seen(project, folder):
    return tuple(value for _, value in sorted(read_manifests(project.path / folder)[0]["spec"].items()))


def manifests(project, folder="."):
    return [name for name in project.files(folder) if name.endswith(".k8s.yaml")]


@pytest.mark.parametrize("how", [(), ("--app", f"{sys.executable} -B app.py")])
def test_each_environment_gets_a_fresh_run(shop, how):
    assert shop.cli("synth", *how).stderr == (
        "environment dev\nwrote 1 object to dist/dev\nenvironment prod\nwrote 1 object to dist/eu\n"
    )
    assert (seen(shop, "dist/dev"), seen(shop, "dist/eu")) == (("dev", 1, 1), ("prod", 5, 1))


def test_one_environment_is_chosen_and_yields_to_flags(shop):
    assert shop.cli("synth", "-e", "prod", "-c", "replicas=7", "-o", "out").stderr == "wrote 1 object to out\n"
    assert (manifests(shop), seen(shop, "out")) == (["out/shop.k8s.yaml"], ("prod", 7, 1))
    assert "replicas: 5" in shop.cli("synth", "-e", "prod", "--stdout").stdout


def test_a_second_environment_does_not_replace_the_first(shop):
    assert "may be given only once" in shop.cli("synth", "-e", "dev", "-e", "prod", status=2).stderr


def test_a_broken_environment_leaves_its_files_and_stops_no_other(shop):
    shop.cli("synth")
    before = shop.files("dist/dev")
    lines = shop.cli("synth", status=1, env={"BROKEN": "dev", "CHART": "new"}).stderr.splitlines()
    assert lines[1].startswith("error: stack.py:9: ZeroDivisionError")
    assert lines[-3:] == ["environment prod", "wrote 1 object to dist/eu", "error: 1 of 2 environments failed: dev"]
    assert (shop.files("dist/dev"), manifests(shop, "dist/eu")) == (before, ["new.k8s.yaml"])


def test_an_app_that_is_only_read_keeps_no_old_files(shop):
    shop.write("k8scdk.yaml", "environments: {dev: {}}")
    shop.write("app.py", "import k8scdk, stack\nk8scdk.App().synth_yaml()\nstack.app.synth()\n")
    shop.cli("synth")
    shop.cli("synth", env={"CHART": "new"})
    assert manifests(shop) == ["dist/dev/new.k8s.yaml"]


def test_another_output_folder_holds_one_for_each(shop):
    shop.cli("synth", "-o", "out", "--format", "helm", "--chart-version", "1.0.0")
    assert manifests(shop) == ["out/dev/templates/shop.k8s.yaml", "out/prod/templates/shop.k8s.yaml"]
    assert (
        "warning: stack.py:5: outdir sends 'prod' to own/prod, not to its own output, dist/eu;"
        in shop.cli("synth", env={"OUTDIR": "own"}).stderr
    )
    assert manifests(shop, "own") == ["dev/shop.k8s.yaml", "prod/shop.k8s.yaml"]


def test_check_finds_the_stale_environment(shop):
    shop.cli("synth")
    shop.write("k8scdk.yaml", SETTINGS.replace("1", "2"))
    assert shop.cli("synth", "--check", status=1).stderr.splitlines() == [
        "environment dev",
        "stale: dist/dev/shop.k8s.yaml",
        "run `k8scdk synth` to update the output, or `k8scdk diff` to see the changes",
        "environment prod",
        "the output is up to date",
    ]


def test_files_that_no_environment_writes_are_pointed_out_and_kept(shop):
    shop.write("k8scdk.yaml", "")
    shop.cli("synth", "-c", "environment=none")
    shop.cli("synth", "-c", "environment=old", "-o", "dist/old")
    shop.write("dist/by-hand/a.k8s.yaml", "")
    shop.write("k8scdk.yaml", "environments: {dev: {}}")
    warnings = [line for line in shop.cli("synth").stderr.splitlines() if line.startswith("warning")]
    assert [line.partition(": no environment writes here")[0] for line in warnings] == [
        "warning: dist",
        "warning: dist/old",
    ]
    assert len(manifests(shop)) == 4
    shop.cli("synth", "--check", status=1)
    shutil.rmtree(shop.path / "dist" / "old")
    (shop.path / "dist" / "shop.k8s.yaml").unlink()
    assert shop.cli("synth", "--check").stderr == "environment dev\nthe output is up to date\n"


@pytest.mark.parametrize("command", ["ls", "synth --stdout", "synth --validate --against live.yaml"])
def test_a_command_that_needs_one_asks_which(shop, command):
    shop.write("live.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}")
    assert shop.cli(*command.split(), status=1).stderr == (
        "error: this needs one of the environments dev, prod; choose with -e NAME\n"
    )


def test_a_project_without_environments_refuses_one(shop):
    shop.write("k8scdk.yaml", "")
    assert "no environment 'dev'; define some under 'environments'" in shop.cli("ls", "-e", "dev", status=1).stderr


def test_a_script_needs_one_environment(shop):
    shop.write("app.py", f"{STACK}app.synth()")
    assert "app.py:5: this needs one of the environments dev, prod; run" in shop.python("app.py", status=1).stderr
    shop.write("app.py", shop.read("app.py").replace("App(", 'App(environment="prod", '))
    shop.python("app.py")
    shop.cli("synth", "-e", "dev")
    assert (seen(shop, "dist/dev"), seen(shop, "dist/eu")) == (("dev", 1, 1), ("prod", 5, 1))


def test_a_misspelt_context_key_gets_a_warning(shop):
    shop.write("k8scdk.yaml", "environments:\n  dev: {context: {replica: 1, other: 2}}")
    assert shop.cli("ls").stderr == (
        "warning: k8scdk.yaml:2: the app never read the context key 'replica'; did you mean 'replicas'?\n"
    )


def test_a_preview_has_its_own_folder_and_is_passed_over_in_turn(shop):
    shop.write("k8scdk.yaml", SETTINGS + "  pr-*: {extends: prod}\n")
    for name in ("pr-1", "pr-2"):
        assert shop.cli("synth", "-e", name).stderr == f"wrote 1 object to dist/{name}\n"
    assert shop.cli("synth").stderr.splitlines()[::2] == ["environment dev", "environment prod"]
    shop.cli("synth", "--check")
    assert (seen(shop, "dist/pr-1"), seen(shop, "dist/pr-2")) == (("pr-1", 5, 1), ("pr-2", 5, 1))


def test_a_preview_has_its_own_inventory_and_field_manager(shop, monkeypatch):
    shop.write("k8scdk.yaml", f"name: shop{SETTINGS}  pr-*: {{extends: dev}}\n")
    shop.write("app.py", "import k8scdk\nk8scdk.App().synth()")
    monkeypatch.chdir(shop.path)
    add_app_arguments(parser := argparse.ArgumentParser())
    runs = [parser.parse_args(["-e", name]) for name in ("dev", "pr-1", "pr-2")]
    owners = [proposal_of(options, ask_app(options, *QUESTIONS)).owner for options in runs]
    assert [owner.manager for owner in owners] == ["k8scdk/shop/dev", "k8scdk/shop/pr-1", "k8scdk/shop/pr-2"]
    assert len({owner.inventory_name for owner in owners}) == 3


def test_pytest_finds_the_project_from_a_parent_folder(project):
    project.write("shop/k8scdk.yaml", SETTINGS)
    project.write(
        "shop/tests/test_shop.py",
        """
        import pytest
        from k8scdk import App, K8sCdkError, Testing

        def test_prod(tmp_path):
            app = App(environment="prod", outdir=tmp_path)
            assert (app.node.get_context("replicas"), app.outdir) == (5, str(tmp_path / "prod"))

        def test_none():
            assert Testing.app().node.get_all_context() == {}
            with pytest.raises(K8sCdkError, match="this app is in none"):
                App().synth()
        """,
    )
    done = project.python("-m", "pytest", "-q", env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})
    assert "2 passed" in done.stdout
