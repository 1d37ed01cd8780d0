"""`k8scdk history`."""

from __future__ import annotations

import argparse
import json
import shlex
from collections.abc import Sequence

from k8scdk.base.terminal import one_line
from k8scdk.cli import reporter
from k8scdk.cli.planning import add_cluster_argument
from k8scdk.cli.recorded import add_record_arguments, chosen_records, found_history, found_inventory
from k8scdk.cluster.client.api import connected
from k8scdk.cluster.ownership.lock import lease_on
from k8scdk.cluster.ownership.revisions import Outcome, Revision

FORMAT = 1
"""The version of the JSON document."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json"], default="text", help="json is for programs")
    add_cluster_argument(parser)
    add_record_arguments(parser)


def run(options: argparse.Namespace) -> int:
    owner, connection = chosen_records(options)
    with connected(connection) as client:
        inventory = found_inventory(client, owner, options)
        revisions, now = found_history(client, inventory).revisions, client.session.now()
    if options.format == "json":
        print(json.dumps({"format": FORMAT, "revisions": [revision.facts() for revision in revisions]}, indent=2))
    elif revisions:
        headings = ("REVISION", "OUTCOME", "TIME", "USER", "COMMIT", "COMMAND")
        print_table(
            [headings, *((str(one.number), one.outcome, *who_and_when(one), _command(one)) for one in revisions)]
        )
    if not revisions:
        reporter.say(f"{owner} has no history on {connection}")
    elif revisions[-1].outcome is Outcome.INTERRUPTED:
        for holder, expires in (lease_on(copy.config_map) for copy in inventory.copies.values()):
            if expires > now:
                reporter.say(f"revision {revisions[-1].number} may still be under way: {holder} holds the lock")
    return 0


def who_and_when(revision: Revision) -> tuple[str, str, str]:
    """Return a revision's time, user and commit, as people read them."""
    commit = f"{revision.commit[:10]}{'-dirty' * revision.is_dirty}" if revision.commit else "-"
    return revision.time, revision.user, commit


def print_table(rows: Sequence[Sequence[str]], margin: str = "") -> None:
    """Print rows in columns."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(margin + "  ".join(map(str.ljust, row, widths)).rstrip())


def _command(revision: Revision) -> str:
    flags = [
        *(("--only", path) for path in revision.only),
        *(("-c", "=".join(pair)) for pair in revision.context.items()),
    ]
    applying = ["apply", *(word for flag in flags for word in flag)]
    words = ["rollback", str(revision.restores)] if revision.restores else applying
    return shlex.join([*words, *["--no-wait"] * revision.no_wait])
