"""What the commands share that go by a cluster's records, and do not run the app: `history`, `rollback`, `destroy`."""

from __future__ import annotations

import argparse

from k8scdk.cli.planning import chosen_cluster, project_name
from k8scdk.cli.runner import add_environment_argument, chosen_project, not_empty
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.connection import Connection
from k8scdk.cluster.ownership.history import History, read_history
from k8scdk.cluster.ownership.inventory import Inventory, read_inventory
from k8scdk.cluster.ownership.owner import Owner, origin_of
from k8scdk.errors import K8sCdkError


def add_record_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options that say whose records are meant."""
    add_environment_argument(parser)
    parser.add_argument(
        "-n", "--namespace", metavar="NAME", type=not_empty, help="use in place of the namespace of kubectl's context"
    )
    parser.add_argument(
        "--script", metavar="FILE", type=not_empty, help="what --app ran, if that was not the project's own app"
    )


def chosen_records(options: argparse.Namespace) -> tuple[Owner, Connection]:
    """Return whose records the options mean, and in which cluster."""
    project = chosen_project(options)
    owner = Owner(project_name(options), project.environment.name if project.environment else "", options.script or "")
    connection = chosen_cluster(options, project)
    return owner, connection._replace(namespace=options.namespace or connection.namespace)


def found_inventory(client: Client, owner: Owner, options: argparse.Namespace) -> Inventory:
    """Read the inventory. It has no copies only if the user could see that there is none."""
    inventory = read_inventory(client, owner, ())
    if not inventory.copies and (options.namespace or "") in inventory.forbidden:
        problem = f"no record of {owner} can be read in the namespace {inventory.default_namespace}"
        raise K8sCdkError(f"{problem}, and you may not look in all others; name the app's with --namespace")
    return inventory


def checked_origin(inventory: Inventory, options: argparse.Namespace) -> str:
    """Return where the project comes from. With no app to compare, only that tells it from another of its name."""
    origin = origin_of(chosen_project(options).folder)
    for copy in inventory.copies.values():
        if copy.origin not in ("", origin) and not options.same_project:
            problem = f"{inventory.owner} was applied from {copy.origin}, not from {origin}"
            raise K8sCdkError(f"{problem}; if that is this project, add --same-project")
    return origin


def found_history(client: Client, inventory: Inventory) -> History:
    """Read the history, or say why that cannot be done."""
    history = read_history(client, inventory)
    if history.problem:
        raise K8sCdkError(f"the history of {inventory.owner} cannot be read: {history.problem}")
    return history
