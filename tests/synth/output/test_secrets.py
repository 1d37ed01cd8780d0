import subprocess
import warnings

import pytest

from k8scdk import ApiObject, App, Chart, YamlOutputType
from support import need_tool

PASSWORD = {"stringData": {"password": "hunter2"}}


@pytest.fixture
def repository(project, monkeypatch):
    monkeypatch.chdir(project.path)
    subprocess.run([need_tool("git"), "init", "-q"], check=True)
    return project


def warnings_of(fields=PASSWORD, api_version="v1", **arguments):
    app = App(**arguments)
    for id in ("a", "b"):
        ApiObject(Chart(app, id), "settings", api_version="v1", kind="ConfigMap", data={"a": "---\nkind: Secret\n"})
    metadata = {"name": "login", "namespace": "shop"}
    ApiObject(app.node.find_child("b"), "login", api_version=api_version, kind="Secret", metadata=metadata, **fields)
    with warnings.catch_warnings(record=True, action="always") as caught:
        app.synth()
    return [str(one.message).partition(": ")[2] for one in caught]


def test_the_warning_names_the_secret_and_the_file_but_no_value(repository):
    assert warnings_of() == [
        "the values of the Secret shop/login are readable in dist/b.k8s.yaml, which git would track;"
        " use an ExternalSecret or a SealedSecret, have git ignore the output, or accept this with"
        " `allowTrackedSecrets: true` in k8scdk.yaml"
    ]


VALUES = {
    "base64": ({"data": {"a": "", "b": "YQ=="}}, True),
    "a block of text": ({"stringData": {"a": 'b: ""\nc: ""\n'}}, True),
    "no data": ({"type": "kubernetes.io/service-account-token"}, False),
    "empty values": ({"data": {}, "stringData": {"a": ""}, "type": "Opaque"}, False),
    "encrypted by SOPS": ({"stringData": {"a": "ENC[...]"}, "sops": {"version": "3.9.0"}}, False),
}


@pytest.mark.parametrize("case", VALUES)
def test_only_readable_values_count(repository, case):
    fields, warns = VALUES[case]
    assert any("git would track" in text for text in warnings_of(fields)) == warns


def test_another_group_may_have_a_kind_of_that_name(repository):
    assert warnings_of(api_version="example.com/v1") == []


def test_an_ignored_file_is_safe_unless_it_is_already_tracked(repository):
    repository.write(".gitignore", "Secret.*\n")
    layout = YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE
    assert warnings_of(yaml_output_type=layout) == []
    subprocess.run(["git", "add", "--force", "dist"], check=True)
    assert "dist/b/Secret.login.k8s.yaml" in warnings_of(yaml_output_type=layout)[0]


def test_an_ignored_folder_is_safe_in_a_git_hook_too(repository, monkeypatch):
    repository.write(".gitignore", "dist/\n")
    monkeypatch.setenv("GIT_DIR", str(repository.path / ".git"))
    assert warnings_of() == []


def test_the_setting_accepts_it_for_the_project_or_one_environment(repository):
    repository.write("k8scdk.yaml", "allowTrackedSecrets: true")
    assert warnings_of() == []
    repository.write("k8scdk.yaml", "environments: {dev: {allowTrackedSecrets: true}, prod: {}}")
    assert (len(warnings_of(environment="dev")), len(warnings_of(environment="prod"))) == (0, 1)


def test_nothing_is_said_without_git_or_a_repository(repository, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        assert warnings_of() == []
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(repository.path))
    assert warnings_of() == []
