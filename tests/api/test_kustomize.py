import os
import subprocess

import pytest
import yaml

from k8scdk import App, Chart, K8sCdkError, K8sCdkWarning, Kustomize, Overlay
from support import need_tool

WEB = """
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      containers: [{name: web, image: shop/web, envFrom: [{configMapRef: {name: settings}}]}]
"""
BASE = "{resources: [web.yaml], configMapGenerator: [{name: settings, literals: [DEBUG=no, PORTS=22:22]}]}"
PROD = "{resources: [../base], namespace: prod, namePrefix: eu-, images: [{name: shop/web, newTag: '1.4'}]}"


@pytest.fixture
def chart(project, monkeypatch):
    need_tool("kustomize")
    monkeypatch.chdir(project.path)
    project.write("base/web.yaml", WEB)
    project.write("base/kustomization.yaml", BASE)
    project.write("prod/kustomization.yaml", PROD)
    return Chart(App(), "shop")


@pytest.mark.parametrize("program", ["kustomize", "kubectl"])
def test_gives_what_kustomize_builds_with_whichever_program_is_on_path(chart, project, monkeypatch, program):
    built = subprocess.run(["kustomize", "build", "prod"], capture_output=True, check=True).stdout
    (project.path / "bin").mkdir()
    os.symlink(need_tool(program), project.path / "bin" / program)
    monkeypatch.setenv("PATH", str(project.path / "bin"))
    Kustomize(chart, "app", path="prod")
    assert chart.to_json() == list(yaml.safe_load_all(built))
    assert chart.to_json()[0]["data"] == {"DEBUG": "no", "PORTS": "22:22"}


def test_objects_get_the_charts_defaults_and_take_patches(chart, project):
    chart = Chart(App(), "shop", namespace="retail", labels={"team": "a"})
    base = Kustomize(chart, "app", path=project.path / "base" / "kustomization.yaml")
    Overlay(chart, kind="Deployment").add_merge_patch({"spec": {"replicas": 3}})
    web = base.find("Deployment", "web").to_json()
    assert web["metadata"] == {"name": "web", "namespace": "retail", "labels": {"team": "a"}}
    assert web["spec"]["replicas"] == 3


def test_flags_may_be_a_generator(chart, project):
    project.write("outside/kustomization.yaml", "resources: [../base/web.yaml]")
    flags = (word for word in ["--load-restrictor", "LoadRestrictionsNone"])
    built = Kustomize(chart, "app", path="outside", kustomize_flags=flags, kustomize_executable=need_tool("kubectl"))
    assert [obj.name for obj in built.api_objects] == ["web"]


def test_a_git_repository(chart, project):
    git = [need_tool("git"), "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in ("init", "add .", "commit -m first", "tag v1"):
        subprocess.run([*git, *command.split()], check=True, capture_output=True)
    built = Kustomize(chart, "app", path=f"{project.path.as_uri()}//prod?ref=v1")
    assert built.find("Deployment", "eu-web").metadata.namespace == "prod"


def test_an_empty_build_gets_a_warning(chart, project):
    project.write("none/kustomization.yaml", "resources: []")
    with pytest.warns(K8sCdkWarning, match="shop/app: none builds no objects"):
        Kustomize(chart, "app", path="none")


QUOTED = {
    "secretGenerator: [{name: s, literals: [A=hunter1, hunter2]}]": "literals is not written as KEY=VALUE",
    "secretGenerator: [{name: s, envs: [latin.env]}]": r"\[latin\.env\]: a line is not valid UTF-8",
    "patches: [{patch: '{stringData: {a: hunter1}'}]": "PatchTransformer: unable to parse .* the text of a `patch:`",
}


@pytest.mark.parametrize("kustomization", QUOTED)
def test_errors_do_not_quote_secrets(chart, project, kustomization):
    project.write("kustomization.yaml", kustomization)
    (project.path / "latin.env").write_bytes("A=hunter1é\n".encode("latin-1"))
    with pytest.raises(K8sCdkError, match=QUOTED[kustomization]) as caught:
        Kustomize(chart, "app", path=".")
    assert "hunter" not in str(caught.value)


REFUSED = {
    "no folder": ({"path": "stage"}, "stage: no such folder"),
    "plain manifests": ({"path": "base/web.yaml"}, "base/web.yaml: there is no kustomization here; .* Include"),
    "kustomize's own error": ({"path": "broken"}, r"kustomize failed with exit status 1:\n  Error: .*absent\.yaml"),
    "no program": ({"kustomize_executable": "none"}, "the program 'none' was not found; install kustomize"),
    "flags in a string": ({"kustomize_flags": "--enable-helm"}, "kustomize_flags must be a list"),
    "flags in a dict": ({"kustomize_flags": {"--enable-helm": False}}, "kustomize_flags must be a list"),
    "output elsewhere": ({"kustomize_flags": ["-o", "out"]}, "with --output, kustomize gives k8scdk no objects"),
    "a list of paths": ({"path": ["prod"]}, "path must be a string, not array"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refuses(chart, project, case):
    options, message = REFUSED[case]
    project.write("broken/kustomization.yaml", "resources: [absent.yaml]")
    with pytest.raises(K8sCdkError, match=rf"test_kustomize\.py:\d+: shop/app: {message}"):
        Kustomize(chart, "app", **{"path": "prod", **options})
    assert chart.node.children == []


def test_a_component_needs_a_base(chart, project):
    project.write("tag/kustomization.yaml", "{kind: Component, resources: [../base], namePrefix: eu-}")
    with pytest.raises(K8sCdkError, match=r"tag is a component with no base, .* its namePrefix; .* `components`"):
        Kustomize(chart, "alone", path="tag")
    project.write("eu/kustomization.yaml", "components: [../tag]")
    assert all(one.name.startswith("eu-") for one in Kustomize(chart, "eu", path="eu").api_objects)
