import pytest

from k8scdk import K8sCdkError, K8sCdkWarning, validate
from k8scdk.kube.schema.versions import KubeVersion, given_version


@pytest.mark.parametrize("text", ["1.30", "v1.30", "1.30.3", " v1.30.3-gke.100 ", "v1.30.3+k3s1", "1.30+"])
def test_a_version_is_read_as_clusters_print_it(text):
    assert given_version(text) == KubeVersion(1, 30)


def test_the_default_version():
    assert str(given_version(None)) == "1.34"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (1.30, "write it in quotes"),
        ("latest", "'latest' is not a Kubernetes version"),
        ("1.29", "knows Kubernetes 1.30 to 1.37, not 1.29; use 1.30"),
    ],
)
def test_a_bad_version_is_explained(given, message):
    with pytest.raises(K8sCdkError, match=message):
        given_version(given)


def test_a_newer_version_is_judged_as_the_newest_with_one_warning():
    rule = {"apiVersion": "resource.k8s.io/v1", "kind": "DeviceTaintRule", "metadata": {"name": "a"}}
    rule["spec"] = {"taint": {"key": "a", "effect": "NoSchedule"}}
    with pytest.warns(K8sCdkWarning, match="1.97 is newer .* checked as for 1.37") as caught:
        assert validate(rule, kube_version="1.97") == validate(rule, kube_version="v1.97.2") == []
    assert len(caught) == 1


@pytest.mark.parametrize("command", [("validate",), ("synth", "--validate")])
def test_a_command_says_so_once_for_all_environments(project, command):
    project.write("k8scdk.yaml", 'kubeVersion: "1.98"\nenvironments: {dev: {}, prod: {}}\n')
    project.write(
        "app.py",
        """
        from k8scdk import App, Chart, k8s
        app = App()
        k8s.KubeDeviceTaintRule(Chart(app, "a"), "b", spec={"taint": {"key": "a", "effect": "NoSchedule"}})
        app.synth()
        """,
    )
    assert project.cli(*command).stderr.count("1.98 is newer") == 1
