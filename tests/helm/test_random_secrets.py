"""A Secret's value that a chart makes up on every run."""

import pytest

from k8scdk import App, Chart, Helm, K8sCdkError, K8sCdkWarning, Overlay, Testing
from support import need_tool, run_faults

SECRET = """
apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {user: admin, password: "{{ randAlphaNum 20 }}"}
"""
APP = """
from k8scdk import App, Chart, Helm

app = App()
Helm(Chart(app, "shop"), "store", chart="./store")
app.synth()
"""
MESSAGE = "shop/store: the chart makes up stringData.password of Secret login on every run"


@pytest.fixture(autouse=True)
def store(project, monkeypatch):
    need_tool("helm")
    monkeypatch.chdir(project.path)
    project.write("store/Chart.yaml", "{apiVersion: v2, name: store, version: 1.0.0}")
    project.write("store/templates/login.yaml", SECRET)


def release_in(app, **options):
    return Helm(Chart(app, "shop"), "store", chart="./store", **options)


def test_it_is_neither_written_nor_printed(project):
    project.write("app.py", APP)
    for flags in ([], ["--stdout"]):
        done = project.cli("synth", *flags, status=1)
        assert (done.stdout, done.stderr.partition(", so")[0]) == ("", f"error: app.py:4: {MESSAGE}")
    assert not (project.path / "dist").exists()
    with pytest.raises(K8sCdkError, match=MESSAGE):
        release_in(App()).node.root.synth_yaml()


def test_what_only_reads_the_app_goes_on(project):
    project.write("app.py", APP)
    for command in ("validate", "ls"):
        assert f"warning: app.py:4: {MESSAGE}" in project.cli(command).stderr
    app = Testing.app()
    assert len(Testing.synth(release_in(app).node.scope)) == 1
    for synth in (app.synth, app.synth_yaml):
        with pytest.warns(K8sCdkWarning, match=MESSAGE):
            synth()


def test_it_may_be_replaced_removed_or_accepted():
    replaced, removed, accepted = App(), App(), App()
    release_in(replaced).find("Secret", "login").add_merge_patch({"stringData": {"password": "fixed"}})
    Overlay(release_in(removed), kind="Secret").remove()
    release_in(accepted, ignore=["changes"])
    assert "password: fixed" in replaced.synth_yaml()
    assert removed.synth_yaml() == ""
    assert "password: " in accepted.synth_yaml()


def test_the_recorded_faults_of_helm():
    run_faults("helm/")
