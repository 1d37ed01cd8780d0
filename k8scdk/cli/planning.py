"""What `diff` and the commands that deploy share: getting the app's objects, the cluster, and printing changes."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from functools import reduce
from pathlib import Path

from k8scdk.cli.answers import Report
from k8scdk.cli.runner import chosen_project, not_empty
from k8scdk.cluster.client.connection import Connection, find_cluster
from k8scdk.cluster.ownership.owner import Owner
from k8scdk.cluster.ownership.releases import Target
from k8scdk.cluster.plan.items import Proposal, Written
from k8scdk.errors import K8sCdkError
from k8scdk.kube.diff.changes import ObjectChange
from k8scdk.kube.diff.report import format_changes
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.project.folder import Project
from k8scdk.synth.questions import AppSchemas, Objects, Positions, Provenances

QUESTIONS = (Objects(), Positions(), Provenances(), AppSchemas())
"""What `proposal_of` needs the app to have answered."""


def add_plan_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options of every command that shows changes."""
    add_cluster_argument(parser)
    parser.add_argument("--color", choices=["auto", "always", "never"], default="auto", help="auto: on a terminal")


def add_cluster_argument(parser: argparse.ArgumentParser) -> None:
    """Add the option that `chosen_cluster` reads."""
    default = "the environment's kubeContext, else the current one"
    parser.add_argument(
        "--kube-context", metavar="NAME", type=not_empty, help=f"kubectl's context (default: {default})"
    )


def chosen_cluster(options: argparse.Namespace, project: Project) -> Connection:
    """Return the cluster that the options or the environment name."""
    if environment := project.environment:
        return find_cluster(options.kube_context or environment.kube_context, environment.kube_server)
    return find_cluster(options.kube_context)


def target_of(options: argparse.Namespace) -> Target:
    """Return the cluster to run the app for. Which owner another `--app` has is known only once it has run."""
    project, owner = chosen_project(options), None
    if project.config and project.config.name and options.app in (None, project.config.app):
        owner = Owner(project.config.name, project.environment.name if project.environment else "")
    return Target(chosen_cluster(options, project), owner)


def project_name(options: argparse.Namespace) -> str:
    """Return the name by which a cluster knows the project."""
    config = chosen_project(options).config
    if not (config and config.name):
        problem = f"{options.command} needs the project's name, by which the cluster knows its objects"
        advice = "add a line such as `name: shop` to k8scdk.yaml, with a name that no other project there has"
        raise K8sCdkError(f"{problem}; {advice}")
    return config.name


def proposal_of(options: argparse.Namespace, report: Report) -> Proposal:
    """Return the app that a run has answered for."""
    project, owner = report.project, None
    if project.config and project.config.name:
        environment = project.environment.name if project.environment else ""
        owner = Owner(project.config.name, environment, _other_script(options.app, project.config.app, report))
    rows = zip(report.rows(Objects()), report.rows(Positions()), strict=True)
    return Proposal(
        objects=[Written(one.manifest, one.place, *position) for one, position in rows],
        schemas=reduce(Schemas.over, report.replies(AppSchemas())),
        kube_version=project.kube_version,
        owner=owner,
        from_helm=dict(report.rows(Provenances())),
    )


def _other_script(command: str | None, usual_command: str | None, report: Report) -> str:
    """Name what `--app` ran, unless that is the project's own app."""
    if command in (None, usual_command):
        return ""
    scripts = [Path(os.path.relpath(one, report.project.folder)).as_posix() for one in report.scripts if one]
    is_usual = scripts and set(scripts) <= set((usual_command or "app.py").split())
    return "" if is_usual else " ".join(scripts) or str(command)


def print_changes(changes: Sequence[ObjectChange], colour: str, *, brief: bool = False) -> None:
    """Write changes to stdout. `colour` is the value of `--color`."""
    is_terminal = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    is_coloured = is_terminal if colour == "auto" else colour == "always"
    sys.stdout.write(format_changes(changes, colour=is_coloured, brief=brief))
