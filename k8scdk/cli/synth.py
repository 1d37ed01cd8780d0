"""`k8scdk synth`."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from functools import partial

from k8scdk.cli import reporter
from k8scdk.cli.answers import Report
from k8scdk.cli.checking import Outcome, add_check_arguments, check_options, refuse_check_arguments
from k8scdk.cli.runner import add_app_arguments, chosen_project, each_environment, not_empty, run_app
from k8scdk.errors import Place, short_path, warn
from k8scdk.project.folder import open_project, project_folder
from k8scdk.synth.output.folder import stale_files
from k8scdk.synth.output.helm_chart import HelmChart, configured_chart
from k8scdk.synth.output.record import RECORD
from k8scdk.synth.questions import Stream
from k8scdk.synth.request import Request


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", nargs="?", metavar="app.py", help="the app's file")
    add_app_arguments(parser)
    parser.add_argument("-o", "--output", metavar="DIR", type=not_empty, help="the output folder (default: dist)")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--stdout", action="store_true", help="print the manifests, and write nothing")
    instead.add_argument("--check", action="store_true", help="exit 1 if the output is stale, and write nothing")
    parser.add_argument("--strict", action="store_true", help="refuse patches that depart from the schema")
    parser.add_argument("--validate", action="store_true", help="write nothing unless the server would accept it all")
    add_check_arguments(parser)
    parser.add_argument(
        "--format", choices=["plain", "helm"], help="helm writes a Helm chart (default: as synthConfig says, or plain)"
    )
    parser.add_argument("--chart-version", metavar="X", help="the Helm chart's version, such as 1.0.0")
    parser.add_argument("--chart-name", metavar="NAME", help="the Helm chart's name (default: the project folder's)")
    parser.add_argument(
        "--accept-crd-changes", action="store_true", help="write the chart although helm would not upgrade its crds/"
    )


def _helm_chart(options: argparse.Namespace) -> HelmChart | None:
    """Return the chart that the flags ask for, or else the one that k8scdk.yaml does."""
    project = open_project(project_folder(options.script))
    if options.format != "helm" and (options.format or options.stdout or not configured_chart(project)):
        if options.chart_version or options.chart_name or options.accept_crd_changes:
            options.usage_error("--chart-version, --chart-name and --accept-crd-changes go with --format helm")
        return None
    if options.stdout:
        options.usage_error("a Helm chart is a folder, so --format helm cannot go with --stdout")
    name, version, _ = HelmChart.of(project)
    chart = HelmChart(options.chart_name or name, options.chart_version or version, options.accept_crd_changes)
    if problem := chart.problem():
        options.usage_error(problem)
    return chart


def run(options: argparse.Namespace) -> int:
    if options.script and options.app:
        options.usage_error("give the app's file or --app, not both")
    if not options.validate:
        refuse_check_arguments(options)
    # The app may change the working directory.
    options.output, options.helm = options.output and os.path.abspath(options.output), _helm_chart(options)
    reports: list[Report] = []
    synth = partial(_synth, reports, Outcome(check_options(options)) if options.validate else None)
    # Several environments in one stream would be applied on top of each other, and one cluster holds only one.
    if options.stdout or options.environment or options.against:
        return synth(options)
    status = each_environment(options, synth)
    abandoned = _abandoned_folders(reports, options.output)
    for folder in abandoned:
        message = "no environment writes here now, and files of an earlier synth are left"
        warn(f"{message}; once nothing deploys them, delete them and {RECORD}", Place(folder))
    return max(status, int(options.check and bool(abandoned)))


def _abandoned_folders(reports: Sequence[Report], output: str | None) -> list[str]:
    """Return the folders of environments that were removed or moved, and the one from before there were any.

    They are not emptied: an agent that still follows such a folder would delete everything that it had deployed.
    A folder that a pattern such as `pr-*` could have written is still in use.
    """
    if not reports or len(reports) != len(reports[0].project.environments):
        return []
    bases = {output or os.path.abspath(reports[0].project.base_output)}
    for report in reports:
        if (environment := report.project.environment) and not environment.output:
            bases.update(map(os.path.dirname, report.files))  # An app may have its own `outdir`.
    folders = bases.union(*({entry.path for entry in os.scandir(base)} for base in filter(os.path.isdir, bases)))
    current = {os.path.realpath(folder) for report in reports for folder in report.files}
    folders = {
        folder for folder in folders if folder in bases or not reports[0].project.pattern_for(os.path.basename(folder))
    }
    return sorted(one for one in folders if os.path.realpath(one) not in current and reports[0].has_files_in(one))


def _synth(reports: list[Report], outcome: Outcome | None, options: argparse.Namespace) -> int:
    """Synthesize one environment, or a project that has none, and add its report to the others."""
    folder = options.output
    request = Request(
        outdir=os.path.join(folder, options.environment) if folder and options.in_turn else folder,
        strict=options.strict,
        write=not (options.stdout or options.check),
        helm=options.helm,
        checks=outcome.checks_in(chosen_project(options)) if outcome else None,
        questions=(Stream(),) if options.stdout else (),
    )
    reports.append(report := run_app(options, request))
    if outcome and not outcome.passes(report):
        return 1
    if not options.stdout:
        report.refuse_contested_files()
    if options.check:
        return _check(report)
    if options.stdout:
        sys.stdout.write("---\n".join(filter(None, report.replies(Stream()))))
    else:
        report.remove_leftovers()
        folders = ", ".join(map(short_path, report.files))
        reporter.say(f"wrote {report.count} object{'s' * (report.count != 1)} to {folders}")
    return 0


def _check(report: Report) -> int:
    stale = [
        os.path.join(folder, name)
        for folder, files in report.files.items()
        for name in stale_files(folder, files, report.recorded_files(folder)[0])
    ]
    for path in stale:
        reporter.say(f"stale: {short_path(path)}")
    advice = "run `k8scdk synth` to update the output, or `k8scdk diff` to see the changes"
    reporter.say(advice if stale else "the output is up to date")
    return 1 if stale else 0
