import functools
import http.server
import os
import threading
import types

import pytest
from hypothesis import HealthCheck, settings

import apiserver as servers
from cluster.live import live, real_cluster  # noqa: F401
from support import Project, need_shared, need_validate_extra

# Hundreds of tests start Python, which takes twice as long if it has to compile k8scdk each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _cache_apart_from_the_users(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def shared():
    return need_shared()


@pytest.fixture(scope="session")
def validate_extra():
    need_validate_extra()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="session")
def apiserver(tmp_path_factory):
    with servers.running(tmp_path_factory.mktemp("apiserver")) as server:
        yield server


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def website(tmp_path_factory, monkeypatch):
    """A folder (`root`) that is served on loopback (`url`)."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    root = tmp_path_factory.mktemp("website")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield types.SimpleNamespace(root=root, url=f"http://127.0.0.1:{server.server_port}")
        server.shutdown()
