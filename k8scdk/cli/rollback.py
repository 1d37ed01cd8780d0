"""`k8scdk rollback`, and the rollback that `apply --rollback-on-failure` starts by itself."""

from __future__ import annotations

import argparse
from functools import partial

import attrs

from k8scdk.cli import reporter
from k8scdk.cli.deploying import ROLLING_BACK, add_consent_arguments, add_update_arguments, deploy, options_of
from k8scdk.cli.history import who_and_when
from k8scdk.cli.planning import add_plan_arguments
from k8scdk.cli.recorded import add_record_arguments, checked_origin, chosen_records, found_history, found_inventory
from k8scdk.cluster.client.api import Client, connected
from k8scdk.cluster.ownership.history import read_history
from k8scdk.cluster.ownership.inventory import read_inventory
from k8scdk.cluster.ownership.revisions import Revision
from k8scdk.cluster.plan.rollback import chosen_revision, plan_rollback
from k8scdk.cluster.plan.steps import Plan
from k8scdk.errors import K8sCdkError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    default = "the last that succeeded before the latest"
    parser.add_argument("revision", nargs="?", type=int, metavar="REVISION", help=f"its number (default: {default})")
    add_consent_arguments(parser)
    add_update_arguments(parser)
    add_plan_arguments(parser)
    add_record_arguments(parser)


def run(options: argparse.Namespace) -> int:
    owner, connection = chosen_records(options)
    with connected(connection) as client:
        inventory = found_inventory(client, owner, options)
        history = found_history(client, inventory)
        if not history.revisions:
            raise K8sCdkError(f"{owner} has no history on {connection}; check out an earlier commit, and apply that")
        origin, target = checked_origin(inventory, options), chosen_revision(history, options.revision)
        _announce(target)
        make_plan = partial(plan_rollback, client, inventory, target, origin, options_of(options))
        status, _ = deploy(client, make_plan, options, ROLLING_BACK)
    return status


def undo(client: Client, failed: Plan, options: argparse.Namespace) -> None:
    """Go back to the last success after a plan has failed, without asking."""
    inventory = read_inventory(client, failed.inventory.owner, [failed.home])
    history = read_history(client, inventory)
    # The plan may have failed at the lock, and another run's revision is not ours to undo.
    latest, own = history.latest, failed.revision
    if not (latest and own and attrs.evolve(latest, outcome=own.outcome) == own):
        raise K8sCdkError(f"cannot roll back, since {history.problem or 'this deploy has added no revision'}")
    if not (target := history.last_success):
        raise K8sCdkError("cannot roll back, since no revision has succeeded; `k8scdk destroy` removes this one")
    _announce(target)
    # The consent to delete data was for the plan that failed.
    allowed = attrs.evolve(failed.options, delete_data=False, adopt=())

    def make_plan() -> Plan:
        plan = plan_rollback(client, inventory, target, failed.origin, allowed)
        if plan.objections and allowed.prune:
            return plan_rollback(client, inventory, target, failed.origin, attrs.evolve(allowed, prune=False))
        return plan

    status, _ = deploy(client, make_plan, argparse.Namespace(yes=True, color=options.color), ROLLING_BACK)
    ending = "so did the rollback" if status else "was rolled back"
    reporter.say(f"the deploy failed, and {ending} to revision {target.number}")


def _announce(target: Revision) -> None:
    time, user, commit = who_and_when(target)
    source = f" from commit {commit}" if target.commit else ""
    reporter.say(f"going back to revision {target.number}, which {user} deployed at {time}{source}")
