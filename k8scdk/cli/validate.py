"""`k8scdk validate`."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from functools import partial

from k8scdk.base.issues import Code, Issue, as_defect
from k8scdk.base.yaml.manifests import is_kustomization, manifest_documents
from k8scdk.base.yaml.reader import Document
from k8scdk.cli import reporter
from k8scdk.cli.checking import Outcome, add_check_arguments, check_options, documents_of, files_of
from k8scdk.cli.runner import add_app_arguments, chosen_project, each_environment, run_app
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.checks.report import STYLES, Finding, fails, format_findings, summary
from k8scdk.kube.checks.runner import Origin, run_checks
from k8scdk.project.folder import Project, open_project, project_folder, project_schemas
from k8scdk.synth.output.helm_chart import configured_chart
from k8scdk.synth.request import Request


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a file, a folder, or - for stdin (default: the app)")
    add_check_arguments(parser)
    parser.add_argument("--format", choices=list(STYLES), default="text", help="json and github are for CI")
    add_app_arguments(parser)


def run(options: argparse.Namespace) -> int:
    options.script = options.paths.pop() if len(options.paths) == 1 and options.paths[0].endswith(".py") else None
    if options.paths and (options.app or options.context):
        options.usage_error("--app and --context are for validating the app, so they cannot go with a PATH")
    if "-" in options.paths and "-" in options.against:
        options.usage_error("stdin can be read only once, so give a file as the PATH or to --against")
    project, outcome = open_project(project_folder(options.script)), Outcome(check_options(options))
    shown: list[Finding] = []
    if options.paths:
        status = _of_files(options, project, outcome, shown)
    elif options.against:
        # One cluster holds one environment, so this asks which.
        status = _of_app(outcome, shown, options)
    else:
        status = each_environment(options, partial(_of_app, outcome, shown))
    if options.format == "json":
        sys.stdout.write(format_findings(shown, "json"))
    # A single file is rarely all that the project's entries are for.
    if not options.paths or any(map(os.path.isdir, options.paths)):
        outcome.warn_of_unused_ignores(project)
    return status


def _of_app(outcome: Outcome, shown: list[Finding], options: argparse.Namespace) -> int:
    project = chosen_project(options)
    chart, checks = configured_chart(project), outcome.checks_in(project)
    report = run_app(options, Request(write=False, only_reads=True, helm=chart, checks=checks))
    name = report.project.environment.name if report.project.environment else None
    findings = [finding._replace(environment=name) for finding in outcome.add(report.findings, report.project)]
    shown += findings
    return _print(findings, report.count, options, outcome)


def _of_files(options: argparse.Namespace, project: Project, outcome: Outcome, shown: list[Finding]) -> int:
    project = project.in_environment(options.environment) if options.environment else project
    read = [one for path in dict.fromkeys(options.paths) for one in _read(path)]
    documents = [one for one in read if isinstance(one, Document)]
    manifests, schemas = [one.value for one in documents], project_schemas(project.folder, project.config)
    checked = run_checks(
        manifests, lambda index: Origin(documents[index].place_of), schemas, project.check_options(outcome.checks)
    )
    in_turn = (checked.get(index, []) for index in range(len(documents)))
    findings = [finding for one in read for finding in (next(in_turn) if isinstance(one, Document) else [one])]
    if not documents:
        # The command before the pipe has probably failed, and CI must not pass.
        findings = [one._replace(issue=as_defect(one.issue)) if one.severity == "warning" else one for one in findings]
    shown += outcome.add(findings, project)
    return _print(shown, len(documents), options, outcome)


def _print(findings: Sequence[Finding], objects: int, options: argparse.Namespace, outcome: Outcome) -> int:
    """Print one run's findings, unless they wait to be one JSON document, and return its exit status."""
    if options.format != "json":
        sys.stdout.write(format_findings(findings, options.format))
    reporter.say(summary(findings, objects))
    return int(fails(findings, outcome.checks))


def _read(path: str) -> list[Document | Finding]:
    """Return the objects under a path. What cannot be read is a finding, so that the rest is still checked."""
    found: list[Document | Finding] = []
    for file in files_of(path):
        try:
            documents = list(documents_of(file))
        except K8sCdkError as error:
            found.append(_unreadable(error))
            continue
        for document in documents:
            try:
                found += manifest_documents([document])
            except K8sCdkError as error:
                found.append(
                    _unchecked(error.message, error.place) if is_kustomization(document) else _unreadable(error)
                )
    if found:
        return found
    nothing, place = "no manifests were found here", Place("<stdin>" if path == "-" else path)
    # An empty folder is more likely the wrong folder, which CI must not pass.
    return [
        Finding(Issue((), Code.UNCHECKED, nothing), "", place) if os.path.isdir(path) else _unchecked(nothing, place)
    ]


def _unchecked(message: str, place: Place | None) -> Finding:
    return Finding(Issue((), Code.UNCHECKED, message, severity="warning"), "", place)


def _unreadable(error: K8sCdkError) -> Finding:
    return Finding(Issue((), Code.UNREADABLE, error.message), "", error.place)
