"""What `diff` and `apply` share: asking the app for its objects, finding the cluster, and printing changes."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from functools import reduce
from pathlib import Path

from k8scdk.cli.answers import Report
from k8scdk.cli.runner import not_empty
from k8scdk.cluster.connection import find_cluster
from k8scdk.cluster.inventory import Owner
from k8scdk.cluster.kubectl import Kubectl
from k8scdk.cluster.survey import Proposal
from k8scdk.kube.diff.changes import ObjectChange
from k8scdk.kube.diff.report import format_changes
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.project.folder import Project
from k8scdk.synth.questions import AppSchemas, Depths, Objects

QUESTIONS = (Objects(), Depths(), AppSchemas())
"""What `proposal_of` needs the app to have answered."""


def add_plan_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options of both commands."""
    default = "the environment's kubeContext, else the current one"
    parser.add_argument(
        "--kube-context", metavar="NAME", type=not_empty, help=f"kubectl's context (default: {default})"
    )
    parser.add_argument("--color", choices=["auto", "always", "never"], default="auto", help="auto: on a terminal")


def connect(options: argparse.Namespace, project: Project) -> Kubectl:
    """Return the cluster that the options or the environment name."""
    configured = project.environment.kube_context if project.environment else None
    return Kubectl(find_cluster(options.kube_context or configured))


def proposal_of(options: argparse.Namespace, report: Report) -> Proposal:
    """Return the app that a run has answered for."""
    project, owner = report.project, None
    if project.config and project.config.name:
        environment = project.environment.name if project.environment else ""
        owner = Owner(project.config.name, environment, _other_script(options.app, project.config.app, report))
    rows = zip(report.rows(Objects()), report.rows(Depths()), strict=True)
    return Proposal(
        objects=[(one.manifest, one.place, depth) for one, depth in rows],
        schemas=reduce(Schemas.over, report.replies(AppSchemas())),
        kube_version=project.kube_version,
        owner=owner,
    )


def _other_script(command: str | None, usual_command: str | None, report: Report) -> str:
    """Name what `--app` ran, unless that is the project's own app."""
    if command in (None, usual_command):
        return ""
    scripts = [Path(os.path.relpath(one, report.project.folder)).as_posix() for one in report.scripts if one]
    is_usual = scripts and set(scripts) <= set((usual_command or "app.py").split())
    return "" if is_usual else " ".join(scripts) or str(command)


def print_changes(changes: Sequence[ObjectChange], colour: str) -> None:
    """Write changes to stdout. `colour` is the value of `--color`."""
    is_terminal = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    sys.stdout.write(format_changes(changes, colour=is_terminal if colour == "auto" else colour == "always"))
