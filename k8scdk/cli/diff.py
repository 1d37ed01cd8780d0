"""`k8scdk diff`. As diff(1) does, it exits 0 if nothing differs, 1 if something does and 2 on trouble."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Collection, Iterable, Sequence

from k8scdk.base.ciphertext import mac_of
from k8scdk.base.data import Manifest, same
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.base.system.fetch import read_bytes
from k8scdk.base.yaml.manifests import manifest_files
from k8scdk.base.yaml.reader import decode
from k8scdk.cli import reporter
from k8scdk.cli.answers import Report
from k8scdk.cli.planning import QUESTIONS, add_plan_arguments, print_changes, proposal_of, target_of
from k8scdk.cli.runner import add_app_arguments, each_environment, not_empty, run_app
from k8scdk.cluster.client.api import connected
from k8scdk.cluster.ownership.releases import Target
from k8scdk.cluster.plan.changes import compare_with_cluster
from k8scdk.cluster.plan.refusals import with_refusals
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.diff.changes import NoteKind, ObjectChange
from k8scdk.kube.diff.documents import as_json, as_markdown
from k8scdk.kube.diff.folder import objects_in
from k8scdk.kube.diff.objects import explain, pair_up
from k8scdk.kube.diff.report import summary
from k8scdk.sops.program import decrypt
from k8scdk.synth.helm.template import HELPERS_FILE
from k8scdk.synth.request import Request

FAILURE = 2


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
        "--format",
        choices=["text", "json", "markdown"],
        default="text",
        help="markdown is for a pull request's comment",
    )
    parser.add_argument(
        "--summary", action="store_true", help="show an added or removed object as a line, and a repeated change once"
    )
    add_plan_arguments(parser)
    add_app_arguments(parser)


def run(options: argparse.Namespace) -> int:
    for flag, value in (("--kube-context", options.kube_context), ("--deployed", options.deployed)):
        if value and not options.cluster:
            options.usage_error(f"{flag} goes with --cluster")
    if options.summary and options.format == "json":
        options.usage_error("--summary goes with text or markdown")
    given = options.deployed or options.folder
    if given is not None and not os.path.isdir(given):
        raise K8sCdkError("this is not a folder; name one that holds manifests", Place(given))
    # The app may change the working directory.
    folder = given and os.path.abspath(given)
    by_environment: dict[str | None, Sequence[ObjectChange] | None] = {}

    def compare(options: argparse.Namespace) -> int:
        by_environment[options.environment] = None
        target = target_of(options) if options.cluster else None
        request = Request(write=False, only_reads=True, decrypts=options.cluster, target=target, questions=QUESTIONS)
        report = run_app(options, request)
        if report.missing_keys:  # Stand-ins would show as changes.
            raise report.missing_keys[0]
        changes = _with_cluster(options, report, folder, target) if target else _with_folder(options, report, folder)
        by_environment[options.environment] = changes
        if changes and options.format == "text":
            print_changes(changes, options.color, brief=options.summary)
            reporter.say(summary(changes))
        is_refused = options.cluster and any(change.has(NoteKind.REFUSED) for change in changes)
        return FAILURE if is_refused else int(bool(changes))

    status = compare(options) if folder or options.cluster else each_environment(options, compare)
    if options.format == "json":
        sys.stdout.write(as_json(by_environment))
    elif options.format == "markdown":
        sys.stdout.write(as_markdown(by_environment, brief=options.summary))
    return status


def _with_cluster(
    options: argparse.Namespace, report: Report, folder: str | None, target: Target
) -> list[ObjectChange]:
    written = objects_in(_files(report, [folder]) if folder else _files(report, report.files, only_recorded=True))
    with connected(target.connection) as client:
        return compare_with_cluster(client, proposal_of(options, report), written)


def _with_folder(options: argparse.Namespace, report: Report, folder: str | None) -> list[ObjectChange]:
    proposal = proposal_of(options, report)
    plain = {object_id(written.manifest) for written in proposal.objects if not mac_of(written.manifest)}
    files = _files(report, [folder] if folder else report.files)
    old = [manifest for file in files for manifest in _comparable(file, plain)]
    pairs = pair_up(old, ((written.manifest, written.place) for written in proposal.objects))
    pairs = with_refusals(pairs, lambda pair: not same(pair.old, pair.new), proposal.schemas, proposal.kube_version)
    return explain(pairs, proposal.schemas)


def _comparable(file: str, plain: Collection[ObjectId]) -> list[Manifest]:
    """Return a file's objects, decrypted if the app has one of them in plain text."""
    manifests = objects_in([file])
    if any(mac_of(manifest) and object_id(manifest) in plain for manifest in manifests):
        return decrypt(decode(read_bytes(file), file), file)
    return manifests


def _files(report: Report, folders: Iterable[str], *, only_recorded: bool = False) -> list[str]:
    """Return the manifest files in some folders, less those of other scripts in the app's own output folder."""
    found: set[str] = set()
    for folder in filter(os.path.isdir, folders):
        if os.path.exists(os.path.join(folder, HELPERS_FILE)):
            if only_recorded:
                continue
            advice = "write the old version with `k8scdk synth --format plain -o DIR`, and compare with that"
            raise K8sCdkError(f"the templates of a chart with values are no manifests; {advice}", Place(folder))
        # What synth wrote may have any extension.
        own, others = ({os.path.join(folder, name) for name in names} for names in report.recorded_files(folder))
        files = own if only_recorded else own.union(others, manifest_files(folder))
        skipped = others if folder in report.files else set()
        found |= {*map(os.path.normpath, files)} - {*map(os.path.normpath, skipped)}
    return sorted(found)
