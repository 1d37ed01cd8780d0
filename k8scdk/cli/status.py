"""`k8scdk status`. It exits 0 if all of the app is in the cluster and ready."""

from __future__ import annotations

import argparse
import json

from k8scdk.base.terminal import one_line
from k8scdk.cli import reporter
from k8scdk.cli.planning import QUESTIONS, add_cluster_argument, proposal_of, target_of
from k8scdk.cli.runner import add_app_arguments, run_app
from k8scdk.cluster.client.api import connected
from k8scdk.cluster.plan.health import Health, State
from k8scdk.cluster.plan.items import Item
from k8scdk.cluster.run.status import status_of
from k8scdk.synth.request import Request


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json"], default="text", help="json is for scripts")
    add_cluster_argument(parser)
    add_app_arguments(parser)


def run(options: argparse.Namespace) -> int:
    target = target_of(options)
    report = run_app(options, Request(write=False, only_reads=True, target=target, questions=QUESTIONS))
    with connected(target.connection) as client:
        rows = status_of(client, proposal_of(options, report))
    ready = sum(health.state is State.READY for _, health in rows)
    if options.format == "json":
        document = {"format": 1, "ready": ready == len(rows), "objects": [_fields(*row) for row in rows]}
        print(json.dumps(document, indent=2))
    else:
        for item, health in sorted(rows, key=lambda row: row[1].state is not State.READY):
            place = item.written.place if health.state is not State.READY else None
            parts = filter(None, (place, f"{item.key.kind} {item.key.full_name}", health.detail))
            print(one_line(f"{health.state:8} {': '.join(map(str, parts))}"))
            print("".join(f"  | {line}\n" for line in health.log), end="")
        reporter.say(f"{ready} of {len(rows)} ready on {target.connection}")
    return int(ready < len(rows))


def _fields(item: Item, health: Health) -> dict[str, object]:
    _, kind, namespace, name = item.key
    place = item.written.place
    identity = {"apiVersion": item.manifest["apiVersion"], "kind": kind, "namespace": namespace or None, "name": name}
    source = {"path": item.written.path, "place": place and str(place)}
    return identity | source | {"state": health.state, "detail": health.detail, "log": health.log}
