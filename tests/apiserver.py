"""A throwaway etcd and kube-apiserver on loopback."""

import contextlib
import json
import secrets
import socket
import subprocess
import time
from functools import cached_property

import urllib3

from support import need_tool


class ApiServer:
    def __init__(self, kubeconfig):
        self.kubeconfig = kubeconfig
        self.env = {"KUBECONFIG": str(kubeconfig)}

    def kubectl(self, *arguments, stdin="", check=True):
        cache = self.kubeconfig.with_name("cache")
        command = ["kubectl", f"--kubeconfig={self.kubeconfig}", f"--cache-dir={cache}", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")
        assert not (check and done.returncode), done.stderr
        return done

    @cached_property
    def _connection(self):
        settings = json.loads(self.kubeconfig.read_text())
        cluster, token = settings["clusters"][0]["cluster"], settings["users"][0]["user"]["token"]
        return urllib3.connection_from_url(
            cluster["server"], ca_certs=cluster["certificate-authority"], maxsize=8
        ), token

    def send(self, method, path, body=None, headers=None):
        """Make one request as the administrator."""
        pool, token = self._connection
        return pool.urlopen(method, path, body, {"Authorization": f"Bearer {token}"} | (headers or {}), retries=False)

    def install_crds(self, text):
        """Create the CRDs in a YAML or JSON text, and wait until they are served."""
        names = self.kubectl("apply", "--server-side", "--force-conflicts", "-o", "name", "-f", "-", stdin=text)
        deadline = time.monotonic() + 60
        # `kubectl wait` fails at once on a CRD that has no conditions yet.
        while self.kubectl("wait", "--for=condition=Established", *names.stdout.split(), check=False).returncode:
            assert time.monotonic() < deadline, "the CRDs were not established"
            time.sleep(0.2)


def _free_ports(count):
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in held]


def _commands(folder, client, peer, secure, accounts):
    yield [
        "etcd",
        f"--data-dir={folder}/etcd",
        "--unsafe-no-fsync",
        f"--listen-client-urls=http://127.0.0.1:{client}",
        f"--advertise-client-urls=http://127.0.0.1:{client}",
        f"--listen-peer-urls=http://127.0.0.1:{peer}",
        f"--initial-advertise-peer-urls=http://127.0.0.1:{peer}",
        f"--initial-cluster=default=http://127.0.0.1:{peer}",
    ]
    yield [
        "kube-apiserver",
        f"--etcd-servers=http://127.0.0.1:{client}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        f"--secure-port={secure}",
        "--endpoint-reconciler-type=none",
        f"--cert-dir={folder}/certs",
        f"--token-auth-file={folder}/tokens.csv",
        "--authorization-mode=RBAC",
        "--allow-privileged",
        f"--service-account-key-file={folder}/sa.key",
        f"--service-account-signing-key-file={folder}/sa.key",
        "--service-account-issuer=https://localhost",
        "--service-cluster-ip-range=10.96.0.0/16",
        # Without webhooks, no manifest under test can make the server call out.
        "--disable-admission-plugins=MutatingAdmissionWebhook,ValidatingAdmissionWebhook"
        + ("" if accounts else ",ServiceAccount"),
    ]


def _write_kubeconfig(folder, port, token):
    cluster = {"server": f"https://127.0.0.1:{port}", "certificate-authority": f"{folder}/certs/apiserver.crt"}
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "local",
        "clusters": [{"name": "local", "cluster": cluster}],
        "users": [{"name": "admin", "user": {"token": token}}],
        "contexts": [{"name": "local", "context": {"cluster": "local", "user": "admin"}}],
    }
    (folder / "kubeconfig").write_text(json.dumps(config))
    return folder / "kubeconfig"


@contextlib.contextmanager
def running(folder, *, accounts=False):
    """With `accounts`, a Pod needs its ServiceAccount, which takes controllers."""
    for tool in ("etcd", "kube-apiserver", "kubectl", "openssl"):
        need_tool(tool)
    client, peer, secure = _free_ports(3)
    token = secrets.token_hex(16)
    (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    subprocess.run(["openssl", "genrsa", "-out", folder / "sa.key", "2048"], check=True, capture_output=True)
    server = ApiServer(_write_kubeconfig(folder, secure, token))
    with contextlib.ExitStack() as stack:
        log = stack.enter_context((folder / "servers.log").open("w"))
        for command in _commands(folder, client, peer, secure, accounts):
            process = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
            stack.callback(process.kill)
        deadline = time.monotonic() + 120
        for probe in (["--raw", "/readyz"], ["namespace", "default"]):
            while server.kubectl("get", *probe, check=False).returncode:
                assert time.monotonic() < deadline, (folder / "servers.log").read_text()[-2000:]
                time.sleep(0.5)
        yield server
