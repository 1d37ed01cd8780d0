"""`k8scdk apply`: validate, show the plan, ask, apply, and say what was done."""

from __future__ import annotations

import argparse

from k8scdk.base.issues import SEVERITIES, Code
from k8scdk.cli import reporter
from k8scdk.cli.answers import Report
from k8scdk.cli.deploying import APPLYING, add_consent_arguments, add_update_arguments, deploy, options_of
from k8scdk.cli.planning import QUESTIONS, add_plan_arguments, project_name, proposal_of, target_of
from k8scdk.cli.rollback import undo
from k8scdk.cli.runner import add_app_arguments, chosen_project, not_empty, run_app
from k8scdk.cluster.client.api import connected
from k8scdk.cluster.ownership.owner import commit_of, origin_of
from k8scdk.cluster.ownership.releases import Target
from k8scdk.cluster.ownership.revisions import Revision
from k8scdk.cluster.plan.only import is_chosen
from k8scdk.cluster.plan.planner import plan_apply
from k8scdk.cluster.plan.recording import with_revision
from k8scdk.cluster.plan.steps import Plan
from k8scdk.errors import K8sCdkError
from k8scdk.kube.checks.applying import is_about_kubectl
from k8scdk.kube.checks.options import CheckOptions
from k8scdk.kube.checks.report import Finding, fails, format_findings
from k8scdk.synth.request import Request


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_consent_arguments(parser)
    add_update_arguments(parser)
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="PATH",
        type=lambda text: not_empty(text.strip("/")),
        help="apply and prune only what is under this construct path; may be repeated",
    )
    parser.add_argument(
        "--rollback-on-failure", action="store_true", help="if the deploy fails, go back to the last that succeeded"
    )
    parser.add_argument(
        "--fail-on", choices=SEVERITIES, default="defect", help="the least that fails (default: defect)"
    )
    add_plan_arguments(parser)
    add_app_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if options.rollback_on_failure and options.no_wait:
        options.usage_error("--rollback-on-failure must wait to see a failure; leave out --no-wait")
    project = chosen_project(options)
    project_name(options)
    target = target_of(options)
    proposal, origin = proposal_of(options, _validated_app(options, target)), origin_of(project.folder)
    commit, is_dirty = commit_of(project.folder)
    source, allowed = Revision(commit=commit, is_dirty=is_dirty, context=dict(options.context)), options_of(options)
    with connected(target.connection) as client:

        def make_plan() -> Plan:
            return with_revision(client, plan_apply(client, proposal, origin, allowed), source)

        status, plan = deploy(client, make_plan, options, APPLYING)
        if status == 1 and options.rollback_on_failure:
            undo(client, plan, options)
    return status


def _validated_app(options: argparse.Namespace, target: Target) -> Report:
    checks = CheckOptions(fail_on=options.fail_on)
    report = run_app(options, Request(write=False, decrypts=True, target=target, checks=checks, questions=QUESTIONS))
    findings = [one for one in report.findings if not (one.ignored_by or _is_settled_by_apply(one))]
    findings = [one for one in findings if not _is_elsewhere(one, options.only)]
    reporter.show(format_findings(findings))
    if fails(findings, checks):
        raise K8sCdkError("the app is not valid, so nothing was applied")
    if options.prune and not report.is_complete:
        raise K8sCdkError("one of the script's apps was not synthesized, and --prune would delete its objects")
    return report


def _is_elsewhere(finding: Finding, only: list[str]) -> bool:
    """Tell whether a finding is about an object that `--only` leaves alone. Its title starts with the object's path."""
    path = finding.title.rpartition(" (")[0]
    return bool(path) and not is_chosen(path, only)


def _is_settled_by_apply(finding: Finding) -> bool:
    """Apply has an order of its own, works server-side at any size, and has the server check what we cannot."""
    return finding.severity == "warning" and (is_about_kubectl(finding.issue) or finding.code is Code.UNCHECKED)
