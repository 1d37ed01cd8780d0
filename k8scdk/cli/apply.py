"""`k8scdk apply`: validate, show the plan, ask, apply, and say what was done."""

from __future__ import annotations

import argparse
import contextlib
import signal
import warnings
from collections.abc import Iterator, Sequence

from k8scdk.base.data import Manifest
from k8scdk.base.identity import object_id, title
from k8scdk.base.issues import Code
from k8scdk.base.system import console
from k8scdk.base.terminal import one_line
from k8scdk.cli import reporter
from k8scdk.cli.answers import Report
from k8scdk.cli.planning import QUESTIONS, add_plan_arguments, connect, print_changes, proposal_of
from k8scdk.cli.runner import add_app_arguments, chosen_project, not_empty, run_app
from k8scdk.cluster.apply import Progress, carry_out
from k8scdk.cluster.kubectl import Ledger, WriteError
from k8scdk.cluster.plan import ApplyPlan, plan_apply
from k8scdk.cluster.reading import uid
from k8scdk.errors import K8sCdkError, some_of
from k8scdk.kube.checks.applying import is_about_kubectl
from k8scdk.kube.checks.options import CheckOptions
from k8scdk.kube.checks.report import Finding, fails, format_findings
from k8scdk.kube.diff.changes import NoteKind
from k8scdk.kube.diff.report import summary
from k8scdk.synth.request import Request

_CONFLICT_ADVICE = (
    "leave them out of the app, or add --force-conflicts to overwrite them, "
    "or --adopt MANAGER if this project replaces that manager, as after a rename"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask; needed without a terminal")
    parser.add_argument("--prune", action="store_true", help="delete what this project applied and no longer has")
    parser.add_argument(
        "--delete-data", action="store_true", help="allow deleting data: claims, StatefulSets, Namespaces, CRDs"
    )
    parser.add_argument("--allow-empty", action="store_true", help="let an app without objects prune everything")
    parser.add_argument("--force-conflicts", action="store_true", help="overwrite fields that another manager has set")
    parser.add_argument(
        "--adopt",
        action="append",
        default=[],
        metavar="MANAGER",
        type=not_empty,
        help="take over all fields of a field manager, such as helm or a project's old name; may be repeated",
    )
    add_plan_arguments(parser)
    add_app_arguments(parser)


def run(options: argparse.Namespace) -> int:
    project = chosen_project(options)
    if not (project.config and project.config.name):
        advice = "add a line such as `name: shop` to k8scdk.yaml, with a name that no other project there has"
        raise K8sCdkError(f"apply needs the project's name, by which the cluster knows its objects; {advice}")
    kubectl = connect(options, project)
    proposal = proposal_of(options, _validated_app(options))

    def make_plan() -> ApplyPlan:
        return plan_apply(kubectl, proposal, prune=options.prune, adopted=options.adopt)

    plan = make_plan()
    _show(plan, options)
    _check_consent(plan, options)
    if not plan.has_work:
        return 0
    if not options.yes:
        _ask(plan)
        # The answer may have taken a long time. The first plan has given the warnings.
        with warnings.catch_warnings(action="ignore"):
            shown, plan = plan, make_plan()
        if _effects(plan) != _effects(shown):
            raise K8sCdkError("the cluster has changed since the plan was made, so nothing was applied; apply again")
    return _carry_out(plan, options)


def _validated_app(options: argparse.Namespace) -> Report:
    report = run_app(options, Request(write=False, checks=CheckOptions(), questions=QUESTIONS))
    findings = [one for one in report.findings if not (one.ignored_by or _is_settled_by_apply(one))]
    reporter.show(format_findings(findings))
    if fails(findings, CheckOptions()):
        raise K8sCdkError("the app is not valid, so nothing was applied")
    if options.prune and not report.is_complete:
        raise K8sCdkError("one of the script's apps was not synthesized, and --prune would delete its objects")
    return report


def _is_settled_by_apply(finding: Finding) -> bool:
    """Apply has an order of its own, works server-side at any size, and has the server check what we cannot."""
    return finding.severity == "warning" and (is_about_kubectl(finding.issue) or finding.code is Code.UNCHECKED)


def _show(plan: ApplyPlan, options: argparse.Namespace) -> None:
    print_changes(plan.changes, options.color)
    leftovers = plan.leftovers
    if plan.prune:
        for manifest, reason in (*leftovers.given_up, *leftovers.blocked):
            reporter.say(f"not deleting {title(manifest)}: {reason}")
    elif leftovers.deletable:
        reporter.say(f"no longer in the app, and left in place without --prune: {_titles(leftovers.deletable)}")
    reporter.say(f"{plan.owner} on {plan.survey.kubectl.connection}: {summary(plan.changes)}")


def _check_consent(plan: ApplyPlan, options: argparse.Namespace) -> None:
    """Stop unless the flags allow all that the plan holds. `--yes` allows none of this."""
    stops = [
        (NoteKind.REFUSED, False, "the plan holds a refusal", "fix that first"),
        (NoteKind.CONFLICT, options.force_conflicts, "another field manager has set some fields", _CONFLICT_ADVICE),
        (NoteKind.DATA, options.delete_data, "the plan deletes data", "add --delete-data if that is meant"),
    ]
    for kind, is_allowed, problem, advice in stops:
        if not is_allowed and (found := [change.manifest for change in plan.changes if change.has(kind)]):
            raise K8sCdkError(one_line(f"nothing was applied, since {problem}: {_titles(found)}; {advice}"))
    if plan.prune and plan.leftovers.deletable and not (plan.survey.items or options.allow_empty):
        problem = "the app has no objects and --prune would delete all that it ever applied"
        raise K8sCdkError(f"nothing was deleted, since {problem}; add --allow-empty if that is meant")


def _ask(plan: ApplyPlan) -> None:
    if not reporter.can_ask():
        raise K8sCdkError("nothing was applied, since there is no terminal to ask on; add --yes")
    if not reporter.confirm(f"Apply to {plan.survey.kubectl.connection}?"):
        raise K8sCdkError("nothing was applied")


def _effects(plan: ApplyPlan) -> list[object]:
    """Return what the user agreed to. It leaves out the fields that others change and the plan does not touch."""
    changes = [(object_id(one.manifest), one.action, one.notes, one.fields) for one in plan.changes]
    return [*changes, *(uid(one) for one in plan.leftovers.deletable if plan.prune)]


def _carry_out(plan: ApplyPlan, options: argparse.Namespace) -> int:
    to_apply, to_delete = [item.manifest for item in plan.pending], plan.leftovers.deletable if plan.prune else []

    def counts() -> str:
        deleted = f", deleted {len(progress.deleted.done)} of {len(to_delete)}" if to_delete else ""
        return f"applied {len(progress.applied.done)} of {len(to_apply)}{deleted}"

    def redraw() -> None:
        reporter.progress(counts())

    progress, status = Progress(Ledger(redraw), Ledger(redraw)), 0
    try:
        with _interrupted_by_sigterm():
            carry_out(plan, progress, force_conflicts=options.force_conflicts)
    except KeyboardInterrupt:
        reporter.clear(counts())
        reporter.say("interrupted")
        status = 130
    except K8sCdkError as error:
        for one in _at_their_lines(error, plan):
            console.report(one)
        status = 1
    for manifest, reason in progress.spared:
        reporter.say(f"not deleting {title(manifest)} after all: {reason}")
    if progress.lingering:
        reporter.say(f"deleted, but still there until their finalizers have run: {_titles(progress.lingering)}")
    reporter.say(counts())
    if status:
        _say_what_was_done("applied", to_apply, progress.applied)
        _say_what_was_done("deleted", to_delete, progress.deleted)
        reporter.say(f"{'fix that, and ' if status == 1 else ''}run the same command again to finish")
    return status


def _say_what_was_done(verb: str, planned: Sequence[Manifest], ledger: Ledger) -> None:
    sent = set(map(object_id, (*ledger.done, *ledger.unsure)))
    left = [one for one in planned if object_id(one) not in sent]
    for label, manifests in {verb: ledger.done, f"perhaps {verb}": ledger.unsure, f"not {verb}": left}.items():
        if manifests:
            reporter.say(f"  {label}: {_titles(manifests)}")


def _at_their_lines(error: K8sCdkError, plan: ApplyPlan) -> list[K8sCdkError]:
    if not (isinstance(error, WriteError) and error.refusals):
        return [error]
    places = {object_id(item.manifest): item.place for item in plan.pending}
    refused = zip(error.failed, error.refusals, strict=True)
    return [K8sCdkError(f"{one_line(title(one))}: {why.reason}", places.get(object_id(one))) for one, why in refused]


def _titles(manifests: Sequence[Manifest]) -> str:
    return some_of(f"{key.kind} {key.full_name}" for key in map(object_id, manifests))


@contextlib.contextmanager
def _interrupted_by_sigterm() -> Iterator[None]:
    """CI cancels a job with SIGTERM, which would end the process without a word and leave kubectl running."""
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)
