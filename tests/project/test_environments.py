"""What an environment inherits, and what a pattern gives."""

import pytest

from k8scdk.errors import K8sCdkError
from k8scdk.project.folder import open_project

SETTINGS = """
name: shop
context: {region: eu}
environments:
  dev:
    output: out/dev
    kubeContext: lab
    kubeVersion: "1.33"
    context: {environment: development}
  pr-main: {extends: dev, kubeContext: null}
  pr-[0-9]*: {extends: dev}
  "*-demo": {output: out}
"""


@pytest.fixture
def shop(project, monkeypatch):
    monkeypatch.chdir(project.path)
    project.write("k8scdk.yaml", SETTINGS)
    return open_project(".")


@pytest.mark.parametrize(
    ("name", "output", "kube_context", "version"),
    [
        ("pr-12", "dist/pr-12", "lab", "1.33"),
        ("pr-main", "dist/pr-main", None, "1.33"),
        ("pr-1-demo", "dist/pr-1-demo", "lab", "1.33"),
        ("a-demo", "out/a-demo", None, None),
    ],
)
def test_all_is_inherited_but_the_folder_and_the_name(shop, name, output, kube_context, version):
    chosen = shop.in_environment(name)
    assert (chosen.output, chosen.environment.kube_context, chosen.kube_version) == (output, kube_context, version)
    assert {key: value.value for key, value in chosen.context.items()} == {"environment": name, "region": "eu"}
    assert chosen.environment.name == name


@pytest.mark.parametrize(
    ("name", "message"),
    [("pr-x", r"choose one of dev, pr-main, pr-\[0-9\]"), ("pr-1/..", "name must be"), ("*-demo", "name must be")],
)
def test_a_name_must_match_and_be_valid(shop, name, message):
    with pytest.raises(K8sCdkError, match=message):
        shop.in_environment(name)


def test_a_preview_cannot_take_another_environments_folder(project):
    project.write("k8scdk.yaml", "environments: {prod: {output: dist/live}, '*': {}}")
    shop = open_project(project.path)
    with pytest.raises(K8sCdkError, match="is the same as"):
        shop.in_environment("live")
    with pytest.raises(K8sCdkError, match=r"needs one of the environments prod, \*"):
        shop.in_only_environment("choose")
