"""`k8scdk migrate`: convert a cdk8s Python project in place."""

from __future__ import annotations

import argparse
import difflib
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from k8scdk.base.system.files import holds, locked, write_files
from k8scdk.cli import reporter
from k8scdk.cli.migration.plan import MigrationPlan, make_plan
from k8scdk.cli.migration.settings import OLD_NAME
from k8scdk.errors import K8sCdkError, Place
from k8scdk.project import config


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="the project (default: here)")
    parser.add_argument("--dry-run", action="store_true", help="print the changes as a diff, and make none")


def run(options: argparse.Namespace) -> int:
    folder = Path(options.folder)
    if not folder.is_dir():
        raise K8sCdkError("no such folder", Place(options.folder))
    plan = make_plan(folder, partial(_generate, folder))
    if plan.obstacles:
        ordered = sorted(plan.obstacles, key=lambda error: (error.place[0], error.place[1] or 0) if error.place else ())
        reasons = "".join(f"\n  {reason}" for reason in dict.fromkeys(map(str, ordered)))
        raise K8sCdkError(f"this project cannot be converted yet, and nothing was changed:{reasons}")
    edited = {name: data for name, data in plan.edited.items() if not holds(folder / name, data)}
    if not (edited or plan.removed):
        return _nothing_to_do(folder, plan)
    if options.dry_run:
        _print_diff(folder, edited)
    else:
        with locked(folder):
            write_files(folder, plan.generated | edited, plan.removed)
    _summarise(plan, edited, dry_run=options.dry_run)
    return 0


def _generate(folder: Path, sources: Sequence[str]) -> dict[str, bytes]:
    """Import into a scratch folder, so that the project changes in one step or not at all."""
    # Imported late: the generator is slow to load, and a project without sources does not need it.
    from k8scdk.cli.import_ import import_sources

    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "imports")
        import_sources(list(sources), output, base=folder)
        return {file.relative_to(output).as_posix(): file.read_bytes() for file in output.rglob("*") if file.is_file()}


def _nothing_to_do(folder: Path, plan: MigrationPlan) -> int:
    if not (folder / config.FILE_NAME).exists():
        notes = "".join(f"\n  {note}" for note in plan.notes)
        raise K8sCdkError(f"found no {OLD_NAME} and no Python file that imports cdk8s in {folder.resolve()}{notes}")
    reporter.say("this project is already converted")
    return 0


def _print_diff(folder: Path, edited: dict[str, bytes]) -> None:
    for name, data in edited.items():
        old_name = OLD_NAME if name == config.FILE_NAME and (folder / OLD_NAME).exists() else name
        old = (folder / old_name).read_bytes() if (folder / old_name).exists() else b""
        before, after = (content.decode(errors="replace").splitlines() for content in (old, data))
        for line in difflib.unified_diff(before, after, f"a/{old_name}", f"b/{name}", lineterm=""):
            print(line)


def _summarise(plan: MigrationPlan, edited: dict[str, bytes], *, dry_run: bool) -> None:
    wrote, removed = ("would write", "would remove") if dry_run else ("wrote", "removed")
    lines = [f"{wrote} {name}" for name in (*edited, *(f"{module}/" for module in plan.modules))]
    lines += [f"{removed} {OLD_NAME}"] if OLD_NAME in plan.removed else []
    lines += [f"note: {note}" for note in dict.fromkeys(plan.notes)]
    if not dry_run:
        lines.append(f"next: `k8scdk diff {plan.output}` compares the app with the manifests that cdk8s last wrote")
    reporter.say(*"\n".join(lines).split("\n"))
