"""`k8scdk init`: start a project or a construct library."""

from __future__ import annotations

import argparse
import keyword
import os
import re
import shlex
import sys
from importlib import resources
from string import Template

from k8scdk.base.system.files import locked, write_files
from k8scdk.cli import reporter
from k8scdk.errors import K8sCdkError
from k8scdk.project import config

_PROJECT_FILES = ("app.py", config.FILE_NAME, "test_app.py")
_LIBRARY_FILES = (
    "pyproject.toml",
    "README.md",
    config.FILE_NAME,
    "src/$package/__init__.py",
    "src/$package/py.typed",
    "src/$package/web_service.py",
    "tests/test_web_service.py",
)
_GITIGNORE = ".gitignore"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="where to start it (default: here)")
    parser.add_argument("--library", action="store_true", help="start a construct library, named after its folder")


def run(options: argparse.Namespace) -> int:
    folder = options.folder
    files = _library(folder) if options.library else {name: _template("project", name) for name in _PROJECT_FILES}
    with locked(folder):
        present = set(os.listdir(folder))
        if "cdk8s.yaml" in present:
            raise K8sCdkError(f"{folder} is a cdk8s project; run `k8scdk migrate` in it")
        if taken := [name for name in files if os.path.lexists(os.path.join(folder, name))]:
            raise K8sCdkError(f"{folder} already has {', '.join(taken)}, so nothing was written; choose another folder")
        if _GITIGNORE not in present:
            files[_GITIGNORE] = _template("project", _GITIGNORE)
        write_files(folder, files)
    reporter.say(f"wrote {', '.join(files)}")
    if _GITIGNORE in present:
        exception = "" if options.library else " unless you commit the manifests"
        reporter.say(f"kept your {_GITIGNORE}; add dist/ to it{exception}")
    change_folder = "" if os.path.samefile(folder, ".") else f"cd {shlex.quote(folder)} && "
    reporter.say(f"next: {change_folder}{'pytest' if options.library else 'k8scdk synth'}")
    return 0


def _library(folder: str) -> dict[str, str]:
    """Return the text of each file of a new library."""
    given = os.path.basename(os.path.abspath(folder))
    package = re.sub(r"[\W_]+", "_", given.lower()).strip("_")
    is_taken = keyword.iskeyword(package) or package in {*sys.stdlib_module_names, "k8scdk", "src", "tests"}
    if is_taken or not (package.isascii() and package.isidentifier()):
        problem = f"a library is named after its folder, and no package of your own can be called {package or given!r}"
        raise K8sCdkError(f"{problem}; choose a folder such as acme-constructs")
    names = {"package": package, "name": package.replace("_", "-")}
    return {
        Template(path).substitute(names): Template(_template("library", os.path.basename(path))).substitute(names)
        for path in _LIBRARY_FILES
    }


def _template(kind: str, name: str) -> str:
    return resources.files("k8scdk_templates").joinpath(kind, f"{name.lstrip('.')}.template").read_text("utf-8")
