"""`k8scdk completion`, and the answers that a shell then asks for."""

from __future__ import annotations

import argparse
import os
import sys
from typing import Any

import argcomplete
from argcomplete.completers import FilesCompleter

from k8scdk.errors import K8sCdkError
from k8scdk.project.folder import Project, open_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish"], help="the shell that is to read the output")


def run(options: argparse.Namespace) -> int:
    sys.stdout.write(argcomplete.shellcode(["k8scdk"], shell=options.shell))
    return 0


def complete(parser: argparse.ArgumentParser) -> None:
    """Answer the shell, and exit. The app is not run."""
    argcomplete.autocomplete(parser, default_completer=_values)  # type: ignore[arg-type]


def _values(*, action: argparse.Action, prefix: str, **others: Any) -> list[str]:
    if action.dest not in ("environment", "context"):
        return list(FilesCompleter()(prefix=prefix, action=action, **others))
    try:
        project = open_project(os.getcwd())
    except K8sCdkError:
        return []  # The command itself will say what is wrong.
    return _environments(project) if action.dest == "environment" else _context_keys(project)


def _environments(project: Project) -> list[str]:
    """A pattern gives the previews that have an output folder."""
    folders = os.listdir(project.base_output) if os.path.isdir(project.base_output) else []
    return [*project.environments, *sorted(filter(project.pattern_for, folders))]


def _context_keys(project: Project) -> list[str]:
    contexts = [project.context, *(one.context for one in (*project.environments.values(), *project.patterns.values()))]
    return sorted({f"{key}=" for context in contexts for key in context})
