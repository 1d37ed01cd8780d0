"""One `kubectl proxy` that only this user can reach. kubectl does the login, so every kubeconfig works."""

from __future__ import annotations

import contextlib
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from urllib3 import HTTPConnectionPool
from urllib3.connection import HTTPConnection

from k8scdk.cluster.client.connection import Connection
from k8scdk.errors import K8sCdkError

HAS_UNIX_SOCKETS = os.name != "nt"
MOST_REQUESTS = 8
"""How many requests run at once."""

_LONGEST_TEMPORARY_FOLDER = 70
"""A socket's whole path may have about a hundred bytes."""

_FLAGS = (
    # The default filter refuses ordinary names, such as a ConfigMap `exec-x` in a namespace `pods`.
    "--reject-paths=^$",
    # A server's URL may have a path, as behind Rancher.
    "--append-server-path=true",
    # These repeat a default, which a kuberc file can change.
    *("--accept-paths=^.*", "--reject-methods=^$", r"--accept-hosts=^127\.0\.0\.1$", "--address=127.0.0.1"),
)


class Proxy:
    """A running proxy. A request goes to `pool`, with `prefix` before its path."""

    def __init__(self, connection: Connection) -> None:
        is_roomy = not HAS_UNIX_SOCKETS or len(os.fsencode(tempfile.gettempdir())) <= _LONGEST_TEMPORARY_FOLDER
        folder = Path(tempfile.mkdtemp(prefix="k8scdk-", dir=None if is_roomy else "/tmp"))
        # Any user can reach a port, so there the path is the password.
        self.prefix = "" if HAS_UNIX_SOCKETS else f"/{secrets.token_hex(16)}"
        place = f"--unix-socket={folder / 'socket'}" if HAS_UNIX_SOCKETS else "--port=0"
        # With the context named, `use-context` in another terminal cannot redirect us.
        context = [f"--context={connection.context}"] if connection.context else []
        command = ["kubectl", "proxy", *context, place, f"--api-prefix={self.prefix}/", *_FLAGS]
        guard = [sys.executable, "-IS", str(Path(__file__).with_name("guard.py")), str(folder)]
        watched, self._lifeline = os.pipe()
        self._guard = subprocess.Popen([*guard, *command], stdout=watched)
        os.close(watched)
        try:
            address = self._address(folder / "stdout")
        except BaseException:
            self.close()
            raise
        port = 80 if HAS_UNIX_SOCKETS else int(address.rpartition(":")[2])
        self.pool = HTTPConnectionPool("127.0.0.1", port, maxsize=MOST_REQUESTS)
        if HAS_UNIX_SOCKETS:
            self.pool.ConnectionCls = _connection_to(folder / "socket")

    def _address(self, stdout: Path) -> str:
        """Wait until kubectl says where it serves."""
        while self._guard.poll() is None:
            with contextlib.suppress(FileNotFoundError):
                if address := stdout.read_text("utf-8", "replace").partition("Starting to serve on ")[2].strip():
                    return address
            time.sleep(0.005)
        raise K8sCdkError("`kubectl proxy` did not start; check that kubectl works with this context")

    def close(self) -> None:
        """End the proxy, and with it every request that is under way."""
        os.close(self._lifeline)
        self._guard.wait()


def _connection_to(path: Path) -> type[HTTPConnection]:
    class UnixConnection(HTTPConnection):
        def connect(self) -> None:
            self.sock = socket.socket(socket.AF_UNIX)
            self.sock.connect(str(path))

    return UnixConnection
