"""What tests need from outside the repository, and a way to run the command."""

import functools
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
DATA = ROOT / "tests" / "data"


def absent(reason):
    """Skip the test. In CI, where everything is installed, fail it."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def need_tool(name):
    path = shutil.which(name) or absent(f"{name} is not on PATH")
    if name == "kubectl" and _kubectl_minor(path) < 34:
        absent("the kubectl on PATH is older than 1.34")
    return path


@functools.cache
def _kubectl_minor(path):
    version = subprocess.run([path, "version", "--client"], capture_output=True, text=True).stdout
    return int(found[1]) if (found := re.search(r"v1\.(\d+)", version)) else 0


def need_helm(major):
    """Return a helm of this major version: the one on PATH, or else one named as `helm3`, as .ci/run installs it."""
    found = filter(None, map(shutil.which, ("helm", f"helm{major}")))
    return next((path for path in found if _helm_major(path) == major), None) or absent(f"helm {major} is not on PATH")


@functools.cache
def _helm_major(path):
    version = subprocess.run([path, "version", "--short"], capture_output=True, text=True).stdout
    return int(found[1]) if (found := re.match(r"v(\d+)", version)) else 0


def put_helm_on_path(major, folder, monkeypatch):
    """Make `helm` mean this major version, with settings, caches and a kubeconfig of its own in a folder."""
    (folder / "helm").symlink_to(need_helm(major))
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    for name in ("CACHE", "CONFIG", "DATA"):
        monkeypatch.setenv(f"HELM_{name}_HOME", str(folder / "home"))
    for name in ("DOCKER_CONFIG", "KUBECONFIG"):
        monkeypatch.setenv(name, str(folder / "absent"))
    monkeypatch.delenv("HELM_NAMESPACE", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def need_validate_extra():
    if not all(map(importlib.util.find_spec, ("re2", "cel_expr_python"))):
        absent("the validate extra is not installed")


needs_validate_extra = pytest.mark.usefixtures("validate_extra")


def need_shared():
    return SHARED if SHARED.is_dir() else absent("../shared is absent")


def run_faults(*topics):
    """Run the recorded inputs on which a release was wrong. Each topic is a folder's name with a slash, as `helm/`."""
    command = [sys.executable, need_shared() / "tools/faults", *topics]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


class Project:
    """A scratch folder in which the command runs as a user would run it."""

    def __init__(self, path):
        self.path = path

    def write(self, name, text):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return file

    def read(self, name):
        return (self.path / name).read_text("utf-8")

    def files(self, folder="."):
        """Return the bytes of each file under a folder, by relative name."""
        root = self.path / folder
        found = (file for file in sorted(root.rglob("*")) if file.is_file() and "__pycache__" not in file.parts)
        return {file.relative_to(root).as_posix(): file.read_bytes() for file in found}

    def python(self, *arguments, status=0, stdin="", env=None):
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=self.path,
            env=os.environ | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def cli(self, *arguments, **options):
        return self.python("-m", "k8scdk", *arguments, **options)
