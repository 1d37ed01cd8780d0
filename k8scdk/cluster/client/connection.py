"""Which cluster kubectl is to talk to. With none configured it would try localhost:8080, so we look first."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import NamedTuple

from k8scdk.base.data import Json, dig
from k8scdk.base.system.fetch import without_credentials
from k8scdk.base.system.programs import KUBECTL_HINT, run_program
from k8scdk.errors import K8sCdkError, did_you_mean, some_of

SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
"""Where a pod has its token and its namespace."""


class Connection(NamedTuple):
    """A cluster, and how kubectl reaches it."""

    context: str | None
    """`None` inside a pod, whose service account is used."""
    server: str
    namespace: str
    """Where an object that names no namespace goes."""

    def __str__(self) -> str:
        return f"context {self.context} ({self.server})" if self.context else f"this pod's cluster ({self.server})"


def find_cluster(context: str | None = None, required_server: str | None = None) -> Connection:
    """Return the named context, else kubectl's current one, else the pod's own cluster. No server is contacted."""
    # `--minify` would fail where there is no current context, as in a pod.
    output = run_program(["kubectl", "config", "view", "--output=json"], install_hint=KUBECTL_HINT)
    try:
        config = json.loads(output)
    except ValueError:
        raise K8sCdkError("`kubectl config view` did not print JSON; check that kubectl works") from None
    found = _chosen(config, context)
    if required_server and _address(found.server) != _address(required_server):
        servers = {name: _server(config, name) for name in _by_name(config, "context")}
        fitting = [name for name, server in servers.items() if _address(server) == _address(required_server)]
        advice = f"add --kube-context {fitting[0]}" if fitting else "log in to that cluster"
        problem = f"this environment's kubeServer is {without_credentials(required_server)}, and kubectl would use"
        raise K8sCdkError(f"{problem} {found}; {advice}")
    return found


def _chosen(config: Json, context: str | None) -> Connection:
    contexts, pod = _by_name(config, "context"), _pod_connection()
    name = context or dig(config, "current-context")
    if not name and pod:
        return pod
    known = f"the contexts are {some_of(contexts)}" if contexts else "set KUBECONFIG, or log in to a cluster"
    if not name:
        advice = f"name one on the command line; {known}" if contexts else known
        raise K8sCdkError(f"kubectl has no current context, and this is not a pod with a service account; {advice}")
    if name not in contexts:
        raise K8sCdkError(f"kubectl has no context {name!r}; {did_you_mean(name, contexts, known)}")
    if not (server := _server(config, name)):
        raise K8sCdkError(f"kubectl's context {name!r} names no cluster with a server; see `kubectl config view`")
    namespace = dig(contexts[name], "namespace") or (pod.namespace if pod else "default")
    return Connection(name, server, namespace)


def _server(config: Json, context: str) -> str:
    cluster = str(dig(_by_name(config, "context"), context, "cluster"))
    return without_credentials(dig(_by_name(config, "cluster"), cluster, "server") or "")


def _address(server: str) -> str:
    """Return what is equal for all spellings of a server's URL."""
    return re.sub(r":443(?=/|$)", "", without_credentials(server).lower()).rstrip("/")


def _by_name(config: Json, what: str) -> dict[str, Json]:
    return {entry["name"]: entry.get(what) for entry in dig(config, f"{what}s") or ()}


def _pod_connection() -> Connection | None:
    """Look for a service account just as kubectl does."""
    host, port = (os.environ.get(f"KUBERNETES_SERVICE_{part}") for part in ("HOST", "PORT"))
    if not (host and port and os.path.isfile(SERVICE_ACCOUNT / "token")):
        return None
    file = SERVICE_ACCOUNT / "namespace"
    namespace = os.environ.get("POD_NAMESPACE") or (file.read_text("utf-8").strip() if file.is_file() else "")
    return Connection(None, f"https://{host}:{port}", namespace or "default")
