"""`k8scdk diff`. As diff(1) does, it exits 0 if nothing differs, 1 if something does and 2 on trouble."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Sequence

from k8scdk.base.data import same
from k8scdk.base.yaml.manifests import manifest_files
from k8scdk.cli import reporter
from k8scdk.cli.answers import Report
from k8scdk.cli.planning import QUESTIONS, add_plan_arguments, connect, print_changes, proposal_of
from k8scdk.cli.runner import add_app_arguments, ask_app, each_environment, not_empty
from k8scdk.cluster.plan import compare_with_cluster
from k8scdk.cluster.refusals import with_refusals
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.diff.changes import NoteKind, ObjectChange
from k8scdk.kube.diff.documents import as_json, as_markdown
from k8scdk.kube.diff.folder import objects_in
from k8scdk.kube.diff.objects import explain, pair_up
from k8scdk.kube.diff.report import summary

FAILURE = 2

_DOCUMENTS = {"json": as_json, "markdown": as_markdown}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    against = parser.add_mutually_exclusive_group()
    against.add_argument("folder", nargs="?", metavar="DIR", help="the folder to compare with (default: the output)")
    against.add_argument("--cluster", action="store_true", help="compare with the cluster, by a server-side dry run")
    parser.add_argument(
        "--deployed",
        metavar="DIR",
        type=not_empty,
        help="with --cluster: the manifests last deployed, to find removals",
    )
    parser.add_argument(
        "--format", choices=["text", *_DOCUMENTS], default="text", help="markdown is for a pull request's comment"
    )
    add_plan_arguments(parser)
    add_app_arguments(parser)


def run(options: argparse.Namespace) -> int:
    for flag, value in (("--kube-context", options.kube_context), ("--deployed", options.deployed)):
        if value and not options.cluster:
            options.usage_error(f"{flag} goes with --cluster")
    given = options.deployed or options.folder
    if given is not None and not os.path.isdir(given):
        raise K8sCdkError("this is not a folder; name one that holds manifests", Place(given))
    # The app may change the working directory.
    folder = given and os.path.abspath(given)
    by_environment: dict[str | None, Sequence[ObjectChange] | None] = {}

    def compare(options: argparse.Namespace) -> int:
        by_environment[options.environment] = None
        report = ask_app(options, *QUESTIONS)
        changes = (_with_cluster if options.cluster else _with_folder)(options, report, folder)
        by_environment[options.environment] = changes
        if changes and options.format == "text":
            print_changes(changes, options.color)
            reporter.say(summary(changes))
        is_refused = options.cluster and any(change.has(NoteKind.REFUSED) for change in changes)
        return FAILURE if is_refused else int(bool(changes))

    status = compare(options) if folder or options.cluster else each_environment(options, compare)
    if options.format != "text":
        sys.stdout.write(_DOCUMENTS[options.format](by_environment))
    return status


def _with_cluster(options: argparse.Namespace, report: Report, folder: str | None) -> list[ObjectChange]:
    written = objects_in(_files(report, [folder]) if folder else _files(report, report.files, only_recorded=True))
    return compare_with_cluster(connect(options, report.project), proposal_of(options, report), written)


def _with_folder(options: argparse.Namespace, report: Report, folder: str | None) -> list[ObjectChange]:
    proposal = proposal_of(options, report)
    old = objects_in(_files(report, [folder] if folder else report.files))
    pairs = pair_up(old, ((manifest, place) for manifest, place, _ in proposal.objects))
    pairs = with_refusals(pairs, lambda pair: not same(pair.old, pair.new), proposal.schemas, proposal.kube_version)
    return explain(pairs, proposal.schemas)


def _files(report: Report, folders: Iterable[str], *, only_recorded: bool = False) -> list[str]:
    """Return the manifest files in some folders, less those of other scripts in the app's own output folder."""
    found: set[str] = set()
    for folder in filter(os.path.isdir, folders):
        # What synth wrote may have any extension.
        own, others = ({os.path.join(folder, name) for name in names} for names in report.recorded_files(folder))
        files = own if only_recorded else own.union(others, manifest_files(folder))
        skipped = others if folder in report.files else set()
        found |= {*map(os.path.normpath, files)} - {*map(os.path.normpath, skipped)}
    return sorted(found)
