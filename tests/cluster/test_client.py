"""The proxy and the requests through it."""

import json
import signal
import socket
import stat
import sys
import threading
import time

import pytest

from cluster.objects import config, thing
from cluster.relay import status
from k8scdk.cluster.client import api, proxy
from k8scdk.cluster.client.connection import find_cluster
from k8scdk.cluster.client.status import UnreachableError
from k8scdk.errors import K8sCdkWarning


@pytest.fixture
def connect(live, monkeypatch):
    def connected():
        for name, value in live.env.items():
            monkeypatch.setenv(name, value)
        return api.connected(find_cluster())

    return connected


@pytest.mark.parametrize("has_sockets", [True, False])
def test_names_that_the_default_filter_refuses(has_sockets, live, connect, monkeypatch):
    monkeypatch.setattr(proxy, "HAS_UNIX_SOCKETS", has_sockets)
    with connect() as client:
        client.apply(thing("Namespace", "pods"), "test", force=True)
        client.apply(config("exec-x", "pods"), "test", force=True)
        assert client.get(config("exec-x", "pods"))["data"] == {"a": "1"}
        role = thing("Role", "a:b c?", "rbac.authorization.k8s.io/v1", "pods")
        assert client.apply(role, "test", force=True)["metadata"]["name"] == "a:b c?"
        # On a port, nothing is served without the secret prefix.
        assert client.session._proxy.pool.request("GET", "/version").status == (200 if has_sockets else 404)


def test_a_refusal_is_the_servers_status_and_a_warning_is_passed_on(live, connect):
    ns = live.use_namespace()
    with connect() as client:
        refusal = client.apply(thing("Service", "a", namespace=ns, spec={"ports": [{"port": 0}]}), "test", force=True)
        assert (refusal.is_invalid, refusal.fields[0]) == (True, "spec.ports[0].port")
        first = client.apply(config("a", ns), "one", force=False)
        conflict = client.apply(config("a", ns, a="2"), "another", force=False)
        assert (conflict.is_conflict, conflict.fields) == (True, (".data.a",))
        with pytest.warns(K8sCdkWarning, match="the server says: v1 Endpoints is deprecated"):
            client.apply(thing("Endpoints", "a", namespace=ns), "test", force=True)
        live.kubectl("replace --force", config("a", ns))
        assert client.delete(first).is_conflict
        assert client.delete(client.get(first)) is client.get(first) is None


def test_throttling_and_pages(live, connect, monkeypatch):
    ns = live.use_namespace()
    wanted = [config(f"c{number:02}", ns) for number in range(25)]
    live.kubectl("create", *wanted)
    monkeypatch.setattr(api, "_PAGE_SIZE", 10)
    answers = [status(429, "slow down", {"Retry-After": "1"})]
    live.intercept(lambda request: request.name == "configmaps" and answers and answers.pop())
    with connect() as client:
        start = time.monotonic()
        assert [key.name for key in client.read(wanted)] == [f"c{number:02}" for number in range(25)]
        assert time.monotonic() - start >= 1
    assert [request.name for request in live.relay.requests].count("configmaps") == 4


@pytest.mark.parametrize(("token", "message"), [("wrong", "does not accept the login"), (None, "cannot reach")])
def test_no_login_and_no_server(token, message, live, connect):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        if token:
            live.settings["users"][0]["user"]["token"] = token
        else:
            live.settings["clusters"][0]["cluster"]["server"] = f"https://127.0.0.1:{unused.getsockname()[1]}"
        live.configure()
        with pytest.raises(UnreachableError, match=message), connect():
            pass


def test_a_login_plugin_reaches_the_user_and_kuberc_changes_nothing(live):
    ns = live.use_namespace()
    api_version = "client.authentication.k8s.io/v1"
    credential = {"apiVersion": api_version, "kind": "ExecCredential", "status": live.settings["users"][0]["user"]}
    script = f"import sys; print('enter QX7', file=sys.stderr); print({json.dumps(credential)!r})"
    plugin = {"apiVersion": api_version, "interactiveMode": "Never", "command": sys.executable, "args": ["-c", script]}
    live.settings["users"][0]["user"] = {"exec": plugin}
    live.configure()
    options = {"apply": ("dry-run", "server"), "proxy": ("reject-methods", "PATCH"), "config view": ("output", "yaml")}
    defaults = [{"command": key, "options": [{"name": name, "default": to}]} for key, (name, to) in options.items()]
    preferences = {"apiVersion": "kubectl.config.k8s.io/v1beta1", "kind": "Preference", "defaults": defaults}
    live.env["KUBERC"] = str(live.project.write("kuberc", json.dumps(preferences)))
    assert live.apply([config("a")]).stderr.count("enter QX7") == 1
    assert live.names("configmaps", ns) == ["configmap/a"]


def test_the_proxy_is_private_and_ends_with_a_killed_run(live, tmp_path_factory):
    scratch, arrived, finished = tmp_path_factory.mktemp("t"), threading.Event(), threading.Event()
    live.intercept(lambda request: arrived.set() or (finished.wait(30) and None))
    live.env["TMPDIR"] = str(scratch)
    process = live.start([config("a")], "--yes")
    assert arrived.wait(60)
    [folder] = scratch.iterdir()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    process.send_signal(signal.SIGKILL)
    # The proxy shares stderr, which therefore ends only when the proxy and its guard have.
    process.communicate(timeout=30)
    finished.set()
    assert list(scratch.iterdir()) == []
