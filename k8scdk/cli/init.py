"""`k8scdk init`: start a project."""

from __future__ import annotations

import argparse
import os
import shlex
from importlib import resources

from k8scdk.base.system.files import locked, write_files
from k8scdk.cli import reporter
from k8scdk.errors import K8sCdkError
from k8scdk.project import config

_PROJECT_FILES = ("app.py", config.FILE_NAME, "test_app.py")
_GITIGNORE = ".gitignore"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="where to start it (default: here)")


def run(options: argparse.Namespace) -> int:
    folder = options.folder
    with locked(folder):
        present = set(os.listdir(folder))
        if "cdk8s.yaml" in present:
            raise K8sCdkError(f"{folder} is a cdk8s project; run `k8scdk migrate` in it")
        if taken := [name for name in _PROJECT_FILES if os.path.lexists(os.path.join(folder, name))]:
            raise K8sCdkError(f"{folder} already has {', '.join(taken)}, so nothing was written; choose another folder")
        names = _PROJECT_FILES if _GITIGNORE in present else (*_PROJECT_FILES, _GITIGNORE)
        write_files(folder, {name: _template(name) for name in names})
    reporter.say(f"wrote {', '.join(names)}")
    if _GITIGNORE in present:
        reporter.say(f"kept your {_GITIGNORE}; add dist/ to it unless you commit the manifests")
    change_folder = "" if os.path.samefile(folder, ".") else f"cd {shlex.quote(folder)} && "
    reporter.say(f"next: {change_folder}k8scdk synth")
    return 0


def _template(name: str) -> bytes:
    return resources.files("k8scdk_templates").joinpath("project", f"{name.lstrip('.')}.template").read_bytes()
