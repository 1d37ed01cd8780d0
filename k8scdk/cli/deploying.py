"""What `apply`, `rollback` and `destroy` share: their consents, and showing a plan, asking, and carrying it out."""

from __future__ import annotations

import argparse
import re
import warnings
from collections.abc import Callable
from typing import NamedTuple

import attrs

from k8scdk.base.identity import object_id, title
from k8scdk.base.system import console
from k8scdk.base.terminal import one_line
from k8scdk.cli import reporter
from k8scdk.cli.planning import print_changes
from k8scdk.cli.progress import Progress
from k8scdk.cli.runner import not_empty
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.connection import Connection
from k8scdk.cluster.client.live import uid
from k8scdk.cluster.plan.consent import short_titles
from k8scdk.cluster.plan.steps import Options, Plan
from k8scdk.cluster.run.events import RefusedError
from k8scdk.cluster.run.runner import carry_out
from k8scdk.errors import K8sCdkError
from k8scdk.kube.diff.report import summary


class Wording(NamedTuple):
    """How a command speaks of its work."""

    question: str
    """The cluster's name follows it."""
    done: str
    """As in `nothing was applied`."""


APPLYING = Wording("Apply to", "applied")
ROLLING_BACK = Wording("Roll back on", "rolled back")
DESTROYING = Wording("Delete these from", "deleted")


def add_consent_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options of all three commands."""
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask; needed without a terminal")
    parser.add_argument(
        "--delete-data", action="store_true", help="allow deleting data: claims, StatefulSets, Namespaces, CRDs"
    )
    parser.add_argument(
        "--same-project", action="store_true", help="go on although the name was last applied from another place"
    )
    parser.add_argument("--no-wait", action="store_true", help="wait only for Helm hooks, not for objects to be ready")
    parser.add_argument(
        "--timeout", type=duration, default=Options().timeout, help="how long to wait, as in 90s or 1h30m (default: 5m)"
    )


def add_update_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options of the commands that send objects."""
    parser.add_argument("--prune", action="store_true", help="delete what this project applied and no longer has")
    parser.add_argument("--replace", action="store_true", help="make an object anew if the server refuses its change")
    parser.add_argument("--allow-empty", action="store_true", help="let an app without objects prune everything")
    parser.add_argument(
        "--force-conflicts",
        action="store_true",
        help="overwrite fields that another manager has set, and undo edits by hand",
    )
    parser.add_argument(
        "--adopt",
        action="append",
        default=[],
        metavar="MANAGER",
        type=not_empty,
        help="take over all fields of a field manager, such as helm or a project's old name; may be repeated",
    )


def duration(text: str) -> float:
    """Return the seconds in a duration as kubectl and helm take it. A bare number is seconds."""
    found = re.fullmatch(r"(?:(\d+)h)?(?:(\d+)m)?(?:(\d+(?:\.\d+)?)s?)?", text)
    hours, minutes, seconds = map(float, found.groups("0")) if found else (0, 0, 0)
    if not (total := 3600 * hours + 60 * minutes + seconds):
        raise argparse.ArgumentTypeError("expected a time of more than zero, such as 90s, 5m or 1h30m")
    return total


def options_of(options: argparse.Namespace) -> Options:
    """Return what a command's flags ask for and allow."""
    return Options(**{name: getattr(options, name) for name in attrs.fields_dict(Options) if name in options})


def deploy(
    client: Client, make_plan: Callable[[], Plan], options: argparse.Namespace, wording: Wording
) -> tuple[int, Plan]:
    """Show a plan, ask, and carry it out. Return the exit status and the plan, or raise if nothing was begun."""
    plan, nothing = make_plan(), f"nothing was {wording.done}"
    _show(plan, client.connection, options.color)
    if plan.objections:
        raise K8sCdkError(one_line(f"{nothing}, since {plan.objections[0]}"))
    if not (plan.is_bookkeeping or options.yes):
        if not reporter.can_ask():
            raise K8sCdkError(f"{nothing}, since there is no terminal to ask on; add --yes")
        if not reporter.confirm(f"{wording.question} {client.connection}?"):
            raise K8sCdkError(nothing)
        # The answer may have taken a long time. The first plan has given the warnings.
        client.kinds.forget()
        with warnings.catch_warnings(action="ignore"):
            shown, plan = plan, make_plan()
        if _effects(plan) != _effects(shown):
            raise K8sCdkError(f"the cluster has changed since the plan was made, so {nothing}")
    return _carry_out(plan, client), plan


def _show(plan: Plan, connection: Connection, colour: str) -> None:
    print_changes(plan.changes, colour, brief=True)
    leftovers = plan.leftovers
    if plan.options.prune:
        for _, manifest, reason in (*leftovers.given_up, *leftovers.blocked):
            reporter.say(f"not deleting {title(manifest)}: {reason}")
    elif leftovers.deletable:
        titles = short_titles(leftover.manifest for leftover in leftovers.deletable)
        reporter.say(f"no longer in the app, and left in place without --prune: {titles}")
    reporter.say(f"{plan.inventory.owner} on {connection}: {summary(plan.changes)}")


def _effects(plan: Plan) -> list[object]:
    """Return what the user agreed to. It leaves out the fields that others change and the plan does not touch."""
    changes = [(object_id(change.manifest), change.action, change.notes, change.fields) for change in plan.changes]
    return [*changes, *(uid(leftover.manifest) for leftover in plan.to_delete)]


def _carry_out(plan: Plan, client: Client) -> int:
    progress, status = Progress(plan), 0
    try:
        carry_out(plan, client, progress.note)
    except KeyboardInterrupt:
        progress.clear()
        reporter.say("interrupted")
        status = 130
    except RefusedError:
        status = 1
    except K8sCdkError as error:
        console.report(error)
        status = 1
    progress.sum_up(is_complete=not status)
    if status:
        reporter.say(f"{'fix that, and ' if status == 1 else ''}run the same command again to finish")
    return status
