"""Finding the cluster. These tests only ever run a stand-in for kubectl, which talks to nobody."""

import json

import pytest

from cluster.objects import config, write_app
from k8scdk.cluster.client import connection
from k8scdk.cluster.client.api import connected
from k8scdk.errors import K8sCdkError

CONTEXTS = {
    "current-context": "dev",
    "contexts": [{"name": name, "context": {"cluster": name}} for name in ("dev", "prod")],
    "clusters": [{"name": name, "cluster": {"server": f"https://{name}.invalid"}} for name in ("dev", "prod")],
}


@pytest.fixture
def configure(project, monkeypatch):
    """Give the stand-in its settings. It notes its calls in the file `calls`, and starts no proxy."""
    monkeypatch.setenv("PATH", str(project.path / "bin"))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "")

    def write(settings):
        script = f"#!/bin/sh\necho \"$*\" >> '{project.path}/calls'\necho '{json.dumps(settings)}'\n"
        project.write("bin/kubectl", script).chmod(0o755)

    return write


@pytest.mark.parametrize(("command", "status"), [("apply --yes", 1), ("diff --cluster", 2), ("import cluster", 1)])
def test_without_a_cluster_kubectl_is_only_asked_for_its_settings(command, status, configure, project):
    configure({"contexts": None, "clusters": None})
    write_app(project, [config("a")])
    assert project.cli(*command.split(), status=status).stderr == (
        "error: kubectl has no current context, and this is not a pod with a service account;"
        " set KUBECONFIG, or log in to a cluster\n"
    )
    assert project.read("calls") == "config view --output=json\n"


@pytest.mark.parametrize(
    ("settings", "asked", "message"),
    [
        ({"current-context": ""}, None, "name one on the command line; the contexts are dev, prod"),
        ({}, "prd", "has no context 'prd'; did you mean 'prod'"),
        ({"current-context": "gone"}, None, "has no context 'gone'"),
        ({"clusters": []}, None, "context 'dev' names no cluster with a server"),
    ],
)
def test_a_context_that_leads_nowhere(settings, asked, message, configure):
    configure(CONTEXTS | settings)
    with pytest.raises(K8sCdkError, match=message):
        connection.find_cluster(asked)


def test_an_environment_refuses_any_server_but_its_own(configure, project):
    configure(CONTEXTS)
    assert connection.find_cluster("prod", "https://PROD.invalid:443/").context == "prod"
    with pytest.raises(K8sCdkError, match="log in to that cluster"):
        connection.find_cluster("prod", "https://prod.invalid:6443")
    write_app(project, [config("a")])
    project.write(
        "k8scdk.yaml", "name: shop\nenvironments: {eu: {kubeContext: prod, kubeServer: 'https://prod.invalid'}}"
    )
    assert project.cli("apply", "--kube-context", "dev", status=1).stderr == (
        "error: this environment's kubeServer is https://prod.invalid, and kubectl would use"
        " context dev (https://dev.invalid); add --kube-context prod\n"
    )
    assert "proxy" not in project.read("calls")
    assert "`kubectl proxy` did not start" in project.cli("apply", status=1).stderr
    assert "proxy --context=prod " in project.read("calls")


def test_inside_a_pod_no_flag_turns_its_account_off(configure, project, monkeypatch):
    configure({})
    project.write("account/token", "t")
    monkeypatch.setattr(connection, "SERVICE_ACCOUNT", project.write("account/namespace", "ci").parent)
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "api.invalid")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", "443")
    found = connection.find_cluster()
    assert found == (None, "https://api.invalid:443", "ci")
    with pytest.raises(K8sCdkError, match="did not start"), connected(found):
        pass
    assert {"--request-timeout", "--context"}.isdisjoint(word.split("=")[0] for word in project.read("calls").split())
