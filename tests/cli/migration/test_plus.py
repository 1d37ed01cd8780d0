"""Projects on cdk8s-plus, from `migrate` to their manifests."""

import shutil

import pytest

from k8scdk import read_manifests

MAIN = """
    import jsii
    import {package} as kplus
    from {package} import Deployment, k8s
    from cdk8s import App, Chart
    from constructs import Construct


    @jsii.implements(kplus.IPodSelector)
    class Cache(Construct):
        def to_pod_selector_config(self):
            return kplus.PodSelectorConfig(label_selector=kplus.LabelSelector.of(labels={{"app": "cache"}}))


    app = App()
    chart = Chart(app, "shop")
    web = Deployment(chart, "web", containers=[kplus.ContainerProps(image="web:4", port=8080)])
    web.scheduling.colocate(Cache(chart, "cache"))
    web.expose_via_service()
    k8s.KubeServiceAccount(chart, "account")
    app.synth()
"""
UP_TO_28 = ["all pods will restart"]
UP_TO_23 = [*UP_TO_28, "Role(...)"]
UP_TO_21 = [*UP_TO_23, "a Secret", "existing object", "as root", "token", "2 replicas", "RoleBindings", "rewritten"]
NOTES = {
    34: [],
    30: [],
    31: ["a StatefulSet without claim templates"],
    28: UP_TO_28,
    27: [*UP_TO_28, "CAP_"],
    23: UP_TO_23,
    22: [*UP_TO_23, "user 25000", "a Secret", "existing object"],
    17: [*UP_TO_21, "selectors change", "no package before 20"],
}


@pytest.mark.parametrize("number", NOTES)
def test_a_project_is_converted_once_its_changes_are_accepted(project, number):
    project.write("cdk8s.yaml", "language: python\napp: python main.py\n")
    project.write("main.py", MAIN.format(package=f"cdk8s_plus_{number}"))
    if NOTES[number]:
        before = project.files()
        changes = project.cli("migrate", status=1).stderr.splitlines()[1:]
        assert all(words in line and "main.py:2" in line for words, line in zip(NOTES[number], changes, strict=True))
        assert project.files() == before
    project.cli("migrate", *["--accept-changes"] * bool(NOTES[number]))
    project.cli("synth", "--validate")
    names = [one["metadata"]["name"] for one in read_manifests(project.path / "dist")]
    assert names == ["shop-web-c81100ac", "shop-web-service-c8566fa4", "shop-account-c889c593"]


@pytest.mark.parametrize("case", ["own-protocols", "escape-hatches", "dict-structs"])
def test_a_converted_app_differs_in_nothing_from_what_cdk8s_plus_wrote(project, shared, case):
    source = shared / "cases/plus" / case
    shutil.copyfile(source / "app.py", project.path / "app.py")
    project.cli("migrate")
    project.cli("diff", source / "expected")
