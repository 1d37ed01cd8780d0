import os

import pytest

from k8scdk.errors import K8sCdkError
from k8scdk.project.folder import open_project, project_folder_of_test

SETTINGS = """
output: out
kubeVersion: "1.34"
importDirectory: lib/gen
allowTrackedSecrets: true
environments:
  dev:
  prod:
    context: {replicas: 5, zones: [a, b], unset: null}
    output: eu
    kubeContext: prod-eu
    kubeVersion: "1.33"
    allowTrackedSecrets: false
"""


def test_an_environment_overrides_the_project(project, monkeypatch):
    monkeypatch.chdir(project.path)
    project.write("k8scdk.yaml", SETTINGS)
    whole = open_project(".")
    dev, prod = map(whole.in_environment, whole.environments)
    assert [
        (
            one.output,
            one.kube_version,
            bool(one.allowed_tracked_secrets),
            {key: value.plain(()) for key, value in one.context.items()},
        )
        for one in (whole, dev, prod)
    ] == [
        ("out", "1.34", True, {}),
        (os.path.join("out", "dev"), "1.34", True, {"environment": "dev"}),
        ("eu", "1.33", False, {"environment": "prod", "replicas": 5, "zones": ["a", "b"]}),
    ]
    assert (prod.environment.kube_context, whole.imports_folder) == ("prod-eu", str(project.path / "lib" / "gen"))
    with pytest.raises(K8sCdkError, match="no environment 'prd'; did you mean 'prod'"):
        whole.in_environment("prd")


OVERLAPS = {
    "{a: {output: x}, b: {output: ./x/}}": "the output of 'b' (x) is the same as that of 'a' (x)",
    "{a: {output: dist}, a-b: {output: dist-b}, b: {}}": "the output of 'b' (dist/b) is inside that of 'a' (dist)",
    "{EU: {}, eu: {}}": "the output of 'eu' (dist/eu) is the same as that of 'EU' (dist/EU)",
}


@pytest.mark.parametrize("environments", OVERLAPS)
def test_environments_may_not_share_a_folder(project, monkeypatch, environments):
    monkeypatch.chdir(project.path)
    project.write("k8scdk.yaml", f"environments: {environments}")
    with pytest.raises(K8sCdkError) as caught:
        open_project(".")
    assert str(caught.value) == f"k8scdk.yaml:1: {OVERLAPS[environments]}; give each environment a folder of its own"


@pytest.mark.parametrize(
    ("working", "found"),
    [
        (".", "repo/shop"),
        ("repo", "repo/shop"),
        ("repo/shop", "repo/shop"),
        ("repo/shop/tests", "repo/shop"),
        ("repo/shop/fixture", "repo/shop/fixture"),
        ("elsewhere", "elsewhere"),
    ],
)
def test_a_test_finds_its_project(project, monkeypatch, working, found):
    for name in ("repo/k8scdk.yaml", "repo/shop/k8scdk.yaml", "repo/shop/fixture/k8scdk.yaml", "elsewhere/a"):
        project.write(name, "")
    file = project.write("repo/shop/tests/unit/test_app.py", "")
    monkeypatch.chdir(project.path / working)
    assert project_folder_of_test(str(file)) == str(project.path / found)
