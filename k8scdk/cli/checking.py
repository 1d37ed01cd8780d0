"""What `validate` and `synth --validate` share: their options, their files, and the outcome of a run."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from k8scdk.base.issues import SEVERITIES
from k8scdk.cli import reporter
from k8scdk.cli.runner import not_empty
from k8scdk.errors import K8sCdkError, warn
from k8scdk.kube.checks.options import CheckOptions

if TYPE_CHECKING:
    from k8scdk.base.data import Manifest
    from k8scdk.base.yaml.reader import Document
    from k8scdk.cli.answers import Report
    from k8scdk.kube.checks.report import Finding
    from k8scdk.project.folder import Project

# The other imports are late, since every synth loads this module for its options.

_FLAGS = ("crd", "against", "kube_version", "fail_on")


def add_check_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options that say what to check against, and what fails."""
    for flag, what in (("--crd", "a file or folder of CRDs"), ("--against", "manifests that the cluster holds")):
        parser.add_argument(
            flag, action="append", default=[], metavar="PATH", type=not_empty, help=f"{what}; may be repeated"
        )
    parser.add_argument(
        "--kube-version", metavar="1.N", type=not_empty, help="the cluster's version (default: k8scdk.yaml's, or 1.34)"
    )
    parser.add_argument("--fail-on", choices=SEVERITIES, help="the least that fails (default: defect)")


def refuse_check_arguments(options: argparse.Namespace) -> None:
    """Stop a command that was given one of those options, but runs no checks."""
    for name in _FLAGS:
        if getattr(options, name):
            options.usage_error(f"--{name.replace('_', '-')} goes with --validate")


def check_options(options: argparse.Namespace) -> CheckOptions:
    """Return what those options ask for. The files of `--against` are read now, before synth can replace them."""
    from k8scdk.kube.schema.versions import read_version

    try:
        read_version(options.kube_version)
    except K8sCdkError as error:
        options.usage_error(f"--kube-version: {error.message}")
    return CheckOptions(
        crds=tuple(map(os.path.abspath, options.crd)),
        previous=[manifest for path in options.against for manifest in _manifests_under(path)],
        kube_version=options.kube_version,
        fail_on=options.fail_on or "defect",
    )


def _manifests_under(path: str) -> list[Manifest]:
    from k8scdk.base.yaml.manifests import is_kustomization, manifest_documents

    documents = (one for file in files_of(path) for one in documents_of(file) if not is_kustomization(one))
    return [one.value for one in manifest_documents(documents)]


def files_of(path: str) -> list[str]:
    """Return the manifest files under a folder, or else the path itself."""
    from k8scdk.base.yaml.manifests import manifest_files

    return manifest_files(path) if path != "-" and os.path.isdir(path) else [path]


def documents_of(file: str) -> Iterator[Document]:
    """Yield a file's documents, unless it is the index of constructs that synth can write beside the manifests."""
    from k8scdk.base.yaml.manifests import load_documents
    from k8scdk.synth.synthesis import INDEX_FILE

    for document in load_documents(file):
        if not (
            os.path.basename(file) == INDEX_FILE and isinstance(document.value, dict) and "kind" not in document.value
        ):
            yield document


class Outcome:
    """The findings of one command, over every environment that it checks."""

    def __init__(self, checks: CheckOptions) -> None:
        self.checks = checks
        self._used_ignores: set[int] = set()
        self._checked: set[str] = set()

    def checks_in(self, project: Project) -> CheckOptions:
        """Return the options for one environment. Their version is a known one, so that no app warns of it again."""
        from k8scdk.kube.schema.versions import given_version

        named = self.checks.kube_version or project.kube_version
        return self.checks._replace(kube_version=named and str(given_version(named)))

    def add(self, findings: Sequence[Finding], project: Project) -> list[Finding]:
        """Take in one run's findings, and return those to show."""
        self._used_ignores.update(index for finding in findings for index in finding.ignored_by)
        self._checked.add(project.environment.name if project.environment else "")
        return [finding for finding in findings if not finding.ignored_by]

    def passes(self, report: Report) -> bool:
        """Print the findings of one synth to stderr, and tell whether its output may be used."""
        from k8scdk.kube.checks.report import fails, format_findings, summary

        if findings := self.add(report.findings, report.project):
            reporter.show(format_findings(findings))
            reporter.say(summary(findings, report.count))
        self.warn_of_unused_ignores(report.project)
        return not fails(findings, self.checks)

    def warn_of_unused_ignores(self, project: Project) -> None:
        """Report each entry of `ignore` that silenced nothing, once every environment has been checked."""
        if self._checked and self._checked >= set(project.environment_names):
            sys.stdout.flush()
            for index, ignore in enumerate(project.ignores):
                # Only a run with --against can have warnings about updates.
                if index not in self._used_ignores and (self.checks.previous or ignore.code != "update"):
                    warn("this entry of 'ignore' silences nothing; correct or remove it", ignore.place)
