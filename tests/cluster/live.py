"""A project beside a cluster with real controllers. The root conftest.py offers these fixtures to every test."""

import base64
import contextlib
import json
import os
import subprocess
import sys

import pytest

import apiserver as servers
from cluster.node import controlling
from cluster.objects import stream, write_app
from cluster.relay import relaying
from k8scdk.cluster.ownership.entries import unpacked
from k8scdk.cluster.ownership.owner import Owner


@pytest.fixture(scope="session")
def real_cluster(tmp_path_factory):
    with servers.running(tmp_path_factory.mktemp("cluster"), accounts=True) as server, controlling(server):
        yield server


class OnCluster:
    """A project beside the real cluster. `name` is its own, and is free to be a namespace's too."""

    def __init__(self, project, server, name, cleanup):
        self.project, self.server, self.name, self._cleanup = project, server, name, cleanup
        self.env, self.relay = dict(server.env), None
        self.settings = json.loads(server.kubeconfig.read_text())
        self.inventory_name = Owner(name).inventory_name

    def run(self, objects, *arguments, status=0, name=None):
        write_app(self.project, objects, self.name if name is None else name)
        return self.project.cli(*arguments, status=status, env=self.env)

    def apply(self, objects, *flags, **options):
        return self.run(objects, "apply", "--yes", *flags, **options)

    def diff(self, objects, *flags, **options):
        return self.run(objects, "diff", "--cluster", *flags, **options)

    def start(self, objects, *flags, **options):
        """Start an apply in a process group of its own, and return the process."""
        write_app(self.project, objects, self.name)
        command = [sys.executable, "-m", "k8scdk", "apply", *flags]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        self.process = subprocess.Popen(
            command, cwd=self.project.path, env=os.environ | self.env, process_group=0, **options
        )
        self._cleanup.enter_context(self.process)
        self._cleanup.callback(self.process.kill)
        return self.process

    def kubectl(self, command, *objects):
        files = ["-f", "-"] if objects else []
        return self.server.kubectl(*command.split(), *files, stdin=stream(objects)).stdout

    def patch(self, what, patch, flags="--type=merge"):
        self.server.kubectl("patch", *what.split(), *flags.split(), "-p", json.dumps(patch))

    def get(self, what):
        return json.loads(self.kubectl(f"get {what} --show-managed-fields -o json"))

    def names(self, kinds, namespace):
        """List a namespace's objects, but for inventories and what the control plane puts in each."""
        found = self.kubectl(f"get {kinds} -n {namespace} -l !k8scdk/project -o name").split()
        return [name for name in found if name not in ("configmap/kube-root-ca.crt", "serviceaccount/default")]

    def inventories(self):
        return self.get(f"configmaps -A -l k8scdk/project={self.name}")["items"]

    def entries(self):
        [stored] = self.inventories()
        return unpacked(base64.b64decode(stored["binaryData"]["objects.gz"]))

    def use_namespace(self):
        """Make a namespace, which is the context's from now on."""
        self.kubectl(f"create namespace {self.name}")
        self.configure(namespace=self.name)
        return self.name

    def configure(self, *, user=None, namespace=None):
        if user:
            self.settings["users"][0]["user"]["as"] = user
        if namespace:
            self.settings["contexts"][0]["context"]["namespace"] = namespace
        self.env["KUBECONFIG"] = str(self.project.write("kubeconfig", json.dumps(self.settings)))

    def intercept(self, hook=lambda request: None):
        """Show each later request to `hook` first. If that returns an answer, the cluster does not get the request."""
        if not self.relay:
            self.relay = self._cleanup.enter_context(relaying(self.server))
            self.settings["clusters"][0]["cluster"] = {"server": self.relay.url}
            self.env["no_proxy"] = "127.0.0.1"
            self.configure()
        self.relay.hook, self.relay.requests = hook, []

    def before(self, matches, action):
        """Act once, before the first request that matches."""
        waiting = [action]

        def hook(request):
            if matches(request) and waiting:
                waiting.pop()()

        self.intercept(hook)

    @property
    def writes(self):
        """The method and name of each intercepted write, but for those to the inventory and the history."""
        real = (request for request in self.relay.requests if request.is_write and request.method != "POST")
        return [
            f"{request.method} {request.name}" for request in real if not request.name.startswith(self.inventory_name)
        ]


@pytest.fixture
def live(project, real_cluster, request):
    name = request.node.name.removeprefix("test_").translate(str.maketrans("_[", "--", "]"))
    with contextlib.ExitStack() as cleanup:
        yield OnCluster(project, real_cluster, name.lower()[-40:].strip("-"), cleanup)
