"""`k8scdk destroy`: delete what a project has applied, going by the cluster's inventory."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from functools import partial

from k8scdk.base.identity import title
from k8scdk.cli import reporter
from k8scdk.cli.deploying import DESTROYING, add_consent_arguments, deploy, options_of
from k8scdk.cli.planning import add_plan_arguments
from k8scdk.cli.recorded import add_record_arguments, checked_origin, chosen_records, found_inventory
from k8scdk.cluster.client.api import Client, connected
from k8scdk.cluster.client.live import is_terminating
from k8scdk.cluster.ownership.inventory import Inventory, read_inventory
from k8scdk.cluster.plan.consent import short_titles
from k8scdk.cluster.plan.pruning import Leftover
from k8scdk.cluster.plan.steps import Delete, Plan
from k8scdk.cluster.plan.teardown import plan_destroy
from k8scdk.errors import K8sCdkError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_consent_arguments(parser)
    add_plan_arguments(parser)
    add_record_arguments(parser)


def run(options: argparse.Namespace) -> int:
    owner, connection = chosen_records(options)
    with connected(connection) as client:
        inventory = found_inventory(client, owner, options)
        if not inventory.copies:
            reporter.say(f"{owner} has nothing on {connection}")
            return 0
        make_plan = partial(plan_destroy, client, owner, checked_origin(inventory, options), options_of(options))
        status, plan = deploy(client, make_plan, options, DESTROYING)
        if not (status or _is_home_going(client, plan)):
            _check_nothing_stays(read_inventory(client, owner, list(inventory.copies)), plan.leftovers.given_up)
    return status


def _is_home_going(client: Client, plan: Plan) -> bool:
    """Tell whether the run got to its last deletion, which under `--no-wait` has yet to take the inventory."""
    last = [one for step in plan.steps if isinstance(step, Delete) and step.takes_inventory for one in step.leftovers]
    return any(isinstance(live, dict) and is_terminating(live) for live in (client.get(one.manifest) for one in last))


def _check_nothing_stays(inventory: Inventory, given_up: Sequence[Leftover]) -> None:
    """Any entry is a failure. What is kept or is someone else's stays listed only beside such an entry."""
    kept = {one.entry for one in given_up}
    if own := [entry for entry in inventory.entries().values() if entry not in kept]:
        titles = short_titles(entry.manifest for entry in own)
        raise K8sCdkError(f"{inventory.owner} still has {titles}; see to the reasons above, and destroy again")
    for copy in inventory.copies.values():
        if not copy.entries:
            raise K8sCdkError(f"the empty inventory, {title(copy.config_map)}, could not be deleted")
        titles, namespace = short_titles(entry.manifest for entry in copy.entries), copy.entries[0].namespace
        problem = f"{inventory.owner} also has {titles}, from a context with another namespace"
        raise K8sCdkError(f"{problem}; add --namespace {namespace}")
