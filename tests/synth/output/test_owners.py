"""Several apps in one output folder, as users run them."""

import json
import shlex
import sys

import pytest

from support import need_tool, run_faults

PYTHON = shlex.quote(sys.executable)
STAGES = """
import os, sys
from k8scdk import App, Chart, k8s

def build(stage):
    app = App()
    for name in stage.split("+"):
        k8s.KubeConfigMap(Chart(app, name.strip("!")), "m", data={"a": 1 if "!" in name else "x"})
    app.synth()

def main():
    for stage in sys.argv[1:] or os.environ["STAGES"].split():
        build(stage)
"""
RUNNERS = {
    "command": ["-m", "k8scdk", "synth"],
    "--app": ["-m", "k8scdk", "synth", "--app", f"{PYTHON} app.py"],
    "python": ["app.py"],
    "library": ["main.py"],
}


@pytest.fixture
def run(project):
    """Make an app of each stage. `a+b` is one app with two charts, and `a!` fails. Return the charts on disk."""
    project.write("app.py", STAGES + "if __name__ == '__main__': main()\n")
    project.write("main.py", "import app, k8scdk\ntry: app.main()\nexcept k8scdk.K8sCdkError: raise SystemExit(1)")

    def run(runner, stages):
        project.python(*RUNNERS[runner], env={"STAGES": stages}, status=int("!" in stages))
        return charts(project)

    return run


def charts(project):
    return " ".join(name.removesuffix(".k8s.yaml") for name in project.files("dist") if not name.startswith("."))


@pytest.mark.parametrize("runner", RUNNERS)
def test_each_app_removes_its_own_stale_files(run, runner):
    assert run(runner, "a+b") == "a b"
    assert run(runner, "a") == "a"
    assert run(runner, "renamed") == "renamed"
    assert run(runner, "renamed+x prod+y") == "prod renamed x y"
    assert run(runner, "prod renamed") == "prod renamed"


@pytest.mark.parametrize("runner", RUNNERS)
@pytest.mark.parametrize("stages", ["dev prod!", "dev! prod", "new dev prod!", "prod dev!"])
def test_a_failure_removes_nothing_of_another_app(run, runner, stages):
    run(runner, "dev prod")
    assert {"dev", "prod"} <= set(run(runner, stages).split())


@pytest.mark.parametrize("runner", ["command", "--app", "python"])
def test_a_new_first_app_is_not_taken_for_the_old_one(run, runner):
    run(runner, "prod")
    assert run(runner, "dev prod!") == "dev prod"
    assert run(runner, "dev prod") == "dev prod"


@pytest.mark.parametrize("runner", RUNNERS)
def test_apps_may_write_one_file_alike(run, runner):
    for _ in range(2):
        assert run(runner, "common+dev common+prod") == "common dev prod"


@pytest.mark.parametrize("runner", ["command", "--app"])
def test_only_the_command_clears_an_app_that_has_gone_and_only_on_success(project, run, runner):
    run(runner, "dev old prod")
    assert run("python", "dev prod") == run(runner, "dev prod!") == "dev old prod"
    assert "stale: dist/old" in project.cli("synth", "--check", env={"STAGES": "dev prod"}, status=1).stderr
    assert run(runner, "dev prod") == "dev prod"


def test_an_app_whose_failure_was_caught_has_not_gone(project, run):
    run("command", "dev prod")
    project.write("app.py", STAGES + "try: main()\nexcept Exception: pass\n")
    for runner in ("command", "--app", "python"):
        project.python(*RUNNERS[runner], env={"STAGES": "dev prod!"})
        assert charts(project) == "dev prod"


def test_scripts_leave_each_other_alone(project):
    for name in ("web", "db"):
        project.write(f"{name}.py", STAGES + f"build({name!r})")
    project.python("web.py")
    project.cli("synth", "db.py")
    project.cli("synth", "--app", f"{PYTHON} web.py && {PYTHON} db.py")
    project.cli("synth", "db.py", "--check")
    project.cli("diff", "--app", f"{PYTHON} db.py")
    assert charts(project) == "db web"
    (project.path / "web.py").unlink()
    project.cli("synth", "db.py")
    assert charts(project) == "db"


def test_one_script_may_run_twice_in_a_command(project, run):
    for _ in range(2):
        project.cli("synth", "--app", f"{PYTHON} app.py common+dev && {PYTHON} app.py common+prod")
        assert charts(project) == "common dev prod"


def test_an_app_may_not_replace_the_file_of_another(project):
    project.write("one.py", STAGES + "build('web')")
    project.write("two.py", STAGES.replace('"x"', '"y"') + "build('web')")
    project.python("one.py")
    before = project.files("dist")
    message = "two.py:5: this app would replace web.k8s.yaml, which another app of one.py wrote"
    assert message in project.python("two.py", status=1).stderr
    assert project.files("dist") == before
    (project.path / "dist/web.k8s.yaml").unlink()
    project.python("two.py")


REGIONS = """
import sys
from k8scdk import App, Chart, k8s

for region in sys.argv[1:] or ["east", "west"]:
    app = App()
    k8s.KubeConfigMap(Chart(app, "shop"), region)
    app.synth()
"""


@pytest.mark.parametrize("flags", [[], ["--check"], ["--app", f"{PYTHON} app.py east && {PYTHON} app.py west"]])
def test_two_apps_of_one_run_may_not_differ_over_a_file(project, flags):
    project.write("app.py", REGIONS)
    assert "shop.k8s.yaml" in project.cli("synth", *flags, status=1).stderr


def test_two_apps_may_print_charts_of_one_name(project):
    project.write("app.py", REGIONS)
    assert project.cli("synth", "--stdout").stdout.count("kind: ConfigMap") == 2


@pytest.mark.parametrize("stages", ["base+two", "base+one+more", "other", "base"])
def test_of_two_synths_that_overlap_the_last_to_end_wins(project, stages):
    other_run = (
        f"subprocess.run([sys.executable, '-m', 'k8scdk', 'synth', 'app.py'], env=os.environ | {{'S': {stages!r}}})"
    )
    source = (
        STAGES.replace('"x"', "stage") + f"build(os.environ.get('S', 'base+one'))\n'S' in os.environ or {other_run}"
    )
    project.write("app.py", f"import subprocess\n{source}")
    project.cli("synth")
    assert charts(project) == "base one"
    assert "a: base+one\n" in project.read("dist/base.k8s.yaml")


def test_two_copies_that_a_release_stored_open_until_one_changes(project):
    copies = "for id in 'ab': k8s.KubeConfigMap(chart, id, metadata={'name': 'same'}, data={id: os.environ['VALUE']})"
    project.write(
        "app.py", f"import os\nfrom k8scdk import *\nchart = Chart(app := App(), 'shop')\n{copies}\napp.synth()"
    )
    project.cli("synth", env={"VALUE": "old"}, status=1)
    stored = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: same\ndata:\n  %s: old\n"
    project.write("dist/shop.k8s.yaml", "---\n".join(stored % id for id in "ab"))
    project.write("dist/.k8scdk-output", json.dumps({"format": 1, "files": ["shop.k8s.yaml"]}))
    assert "warning: " in project.cli("synth", env={"VALUE": "old"}).stderr
    assert "one would replace the other" in project.cli("synth", env={"VALUE": "new"}, status=1).stderr


def test_what_a_script_does_to_its_output_stays(project, run):
    run("command", "a old")
    project.write("app.py", STAGES + "build('a')\nopen('dist/a.k8s.yaml', 'w').write('edited')")
    project.cli("synth")
    assert (charts(project), project.read("dist/a.k8s.yaml")) == ("a", "edited")


def test_the_recorded_faults():
    for tool in ("git", "helm", "kustomize", "kubectl"):
        need_tool(tool)
    run_faults("files/")


@pytest.mark.parametrize("runner", ["command", "python"])
def test_a_format_1_record_is_shared_out_among_the_apps(project, run, runner):
    run(runner, "dev+old prod")
    names = ["dev.k8s.yaml", "old.k8s.yaml", "prod.k8s.yaml"]
    project.write("dist/.k8scdk-output", json.dumps({"format": 1, "files": names}))
    assert run(runner, "dev prod!") == "dev old prod"
    assert run(runner, "dev prod") == "dev prod"


def test_a_script_with_one_app_sees_the_final_folder_right_after_synth(project, run):
    run("python", "a+b")
    project.write("app.py", STAGES + "build('a')\nassert not os.path.exists('dist/b.k8s.yaml')")
    project.cli("synth")


@pytest.mark.parametrize("layout", ["FILE_PER_CHART", "FOLDER_PER_CHART_FILE_PER_RESOURCE"])
def test_a_name_that_windows_reserves_gets_a_warning(project, layout):
    head = f"from k8scdk import *\napp = App(yaml_output_type=YamlOutputType.{layout})\n"
    project.write("app.py", head + "Chart(app, 'aux')\nChart(app, 'auxiliary')\napp.synth()")
    (warning,) = project.python("app.py").stderr.splitlines()
    assert warning.startswith("warning: app.py:3: aux: Windows reserves the file name 'aux'")
