"""A Secret's values stay out of what git would commit, and away from other users."""

import os
import subprocess
import sys

import pytest

from k8scdk import ApiObject, App, Chart, K8sCdkError, YamlOutputType
from support import need_tool

PASSWORD = {"stringData": {"password": "hunter2"}}


@pytest.fixture
def repository(project, monkeypatch):
    monkeypatch.chdir(project.path)
    subprocess.run([need_tool("git"), "init", "-q"], check=True)
    return project


def refusal(fields=PASSWORD, api_version="v1", **arguments):
    app = App(**arguments)
    for id in ("a", "b"):
        ApiObject(Chart(app, id), "settings", api_version="v1", kind="ConfigMap", data={"a": "---\nkind: Secret\n"})
    metadata = {"name": "login", "namespace": "shop"}
    ApiObject(app.node.find_child("b"), "login", api_version=api_version, kind="Secret", metadata=metadata, **fields)
    try:
        app.synth()
    except K8sCdkError as error:
        return error.message
    return ""


def test_the_error_names_the_secret_and_the_file_and_nothing_is_written(repository):
    assert refusal() == (
        "the values of the Secret shop/login would be readable in dist/b.k8s.yaml, which git would track;"
        " set `encryptSecrets: true`, have git ignore the output, or list what guards nothing under"
        " `allowTrackedSecrets` in k8scdk.yaml"
    )
    assert not (repository.path / "dist").exists()


VALUES = {
    "base64": ({"data": {"a": "", "b": "YQ=="}}, True),
    "a block of text": ({"stringData": {"a": 'b: ""\nc: ""\n'}}, True),
    "no data": ({"type": "kubernetes.io/service-account-token"}, False),
    "empty values": ({"data": {}, "stringData": {"a": ""}, "type": "Opaque"}, False),
    "a claim to be encrypted": ({"stringData": {"a": "ENC[...]"}, "sops": {"version": "3.9.0"}}, True),
    "another group's kind": (PASSWORD | {"api_version": "example.com/v1"}, False),
}


@pytest.mark.parametrize("case", VALUES)
def test_only_readable_values_count(repository, case):
    fields, is_refused = dict(VALUES[case][0]), VALUES[case][1]
    assert bool(refusal(fields, fields.pop("api_version", "v1"))) == is_refused


def test_an_ignored_file_is_safe_unless_it_is_already_tracked(repository):
    repository.write(".gitignore", "Secret.*\n")
    layout = YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE
    assert refusal(yaml_output_type=layout) == ""
    subprocess.run(["git", "add", "--force", "dist"], check=True)
    assert "dist/b/Secret.login.k8s.yaml" in refusal(yaml_output_type=layout)


def test_an_ignored_folder_is_safe_in_a_git_hook_too(repository, monkeypatch):
    repository.write(".gitignore", "dist/\n")
    monkeypatch.setenv("GIT_DIR", "elsewhere")
    assert refusal() == ""


@pytest.mark.parametrize(
    ("allowed", "is_refused"),
    [("true", False), ("[login]", False), ("[shop/log*]", False), ("[other, prod/login]", True), ("false", True)],
)
def test_the_setting_accepts_the_secrets_that_it_names(repository, allowed, is_refused):
    repository.write("k8scdk.yaml", f"allowTrackedSecrets: {allowed}")
    assert bool(refusal()) == is_refused


def test_the_setting_may_be_one_environments(repository):
    repository.write("k8scdk.yaml", "environments: {dev: {allowTrackedSecrets: true}, prod: {}}")
    assert (bool(refusal(environment="dev")), bool(refusal(environment="prod"))) == (False, True)


def test_in_a_repository_git_must_answer(repository, monkeypatch, tmp_path_factory):
    repository.write(".gitignore", "dist/\n")
    repository.write(".git/config", "[damaged")
    assert "git cannot say whether it would track that (bad config" in refusal()
    monkeypatch.setenv("PATH", "")
    assert "(git is not installed)" in refusal()
    assert refusal(outdir=str(tmp_path_factory.mktemp("elsewhere"))) == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
def test_only_its_owner_can_read_a_file_with_a_value(repository):
    def shared():
        return [name for name in ("a", "b") if os.stat(f"dist/{name}.k8s.yaml").st_mode & 0o077]

    repository.write(".gitignore", "dist/\n")
    refusal()
    assert "b" not in shared()
    for name in ("a", "b"):
        os.chmod(f"dist/{name}.k8s.yaml", 0o644)
    refusal()
    assert shared() == ["a"]


def test_convert_is_held_to_the_same(repository):
    repository.write("in.yaml", "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {a: hunter2}}")
    message = "error: in.yaml:1: the values of the Secret login would be readable in app.py, which git would track"
    assert repository.cli("convert", "in.yaml", status=1).stderr.startswith(message)
    assert not (repository.path / "app.py").exists()
    repository.write("k8scdk.yaml", "allowTrackedSecrets: [login]")
    repository.cli("convert", "in.yaml")
    assert sys.platform == "win32" or not os.stat("app.py").st_mode & 0o077
