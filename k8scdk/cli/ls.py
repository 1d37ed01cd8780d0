"""`k8scdk ls`."""

from __future__ import annotations

import argparse

from k8scdk.cli.runner import add_app_arguments, run_app


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_app_arguments(parser)


def run(options: argparse.Namespace) -> int:
    rows = []
    for construct in run_app(options, None, "tree").tree:
        *scopes, id = construct["path"].split("/")
        what = f"{construct['kind']} {construct['name']}" if construct["kind"] else f"({construct['type']})"
        rows.append(("  " * len(scopes) + id, what))
    width = max((len(id) for id, _ in rows), default=0)
    for id, what in rows:
        print(f"{id:{width}}  {what}")
    return 0
