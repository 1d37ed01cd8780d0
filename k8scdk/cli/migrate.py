"""`k8scdk migrate`: convert a cdk8s Python project in place."""

from __future__ import annotations

import argparse
import difflib
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from k8scdk.base.system.files import holds, locked, write_files
from k8scdk.cli import reporter
from k8scdk.cli.migration.plan import MigrationPlan, make_plan
from k8scdk.cli.migration.settings import OLD_NAME
from k8scdk.cli.migration.trial import Trial, try_app
from k8scdk.errors import K8sCdkError, Place
from k8scdk.project import config
from k8scdk.synth.output.record import RECORD

_ACCEPT = "--accept-changes"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="the project (default: here)")
    parser.add_argument("--dry-run", action="store_true", help="print the changes as a diff, and make none")
    parser.add_argument(_ACCEPT, action="store_true", help="convert even if the manifests change or the app fails")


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
        notes = [
            *plan.changes,
            *plan.likely_changes,
            *plan.doubts,
            "a dry run does not run the app, so more may change",
        ]
        _summarise(plan, edited, notes, dry_run=True)
        return 0
    with locked(folder):
        with _undone_on_failure(folder, plan.generated | edited):
            trial = try_app(folder, plan.output, plan.app_flags, has_app=plan.has_app)
            changes, records = _changes(plan, trial), trial.records()
            if changes and not options.accept_changes:
                listed = "\n".join(changes).replace("\n", "\n  ")
                advice = f"edit the app, or run `k8scdk migrate {_ACCEPT}` to convert it as it is"
                raise K8sCdkError(
                    f"the move would not keep the manifests, so nothing was changed; {advice}\n  {listed}"
                )
        write_files(folder, {}, plan.removed)
    for output, record in records.items():
        write_files(output, {RECORD: record})
    _summarise(plan, edited, changes or _what_was_checked(plan, trial), dry_run=False)
    if trial.failure:
        raise K8sCdkError("the project is converted, but its app fails until you correct what is shown above")
    return 0


@contextmanager
def _undone_on_failure(folder: Path, files: dict[str, bytes]) -> Iterator[None]:
    """Write files for a trial. It takes place in the project itself, since an app may import or read anything."""
    before = {name: (folder / name).read_bytes() for name in files if (folder / name).is_file()}
    write_files(folder, files)
    try:
        yield
    except BaseException:
        write_files(folder, before, files.keys() - before.keys())
        raise


def _changes(plan: MigrationPlan, trial: Trial) -> list[str]:
    """List what the user must accept. What is only likely does not count once a comparison has found nothing."""
    if trial.failure:
        return [*plan.changes, *plan.likely_changes, f"the converted app fails: {trial.failure}"]
    if differences := trial.differences():
        return [*plan.changes, *plan.likely_changes, f"these differ from what cdk8s last wrote:\n{differences}"]
    return plan.changes + ([] if trial.is_comparable else plan.likely_changes)


def _what_was_checked(plan: MigrationPlan, trial: Trial) -> list[str]:
    if trial.is_comparable:
        return ["the app gives the manifests that cdk8s last wrote"]
    lack = "the app runs, but there is no output of cdk8s to compare with" if plan.has_app else "there is no app to run"
    return [*plan.doubts, lack]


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


def _summarise(plan: MigrationPlan, edited: dict[str, bytes], findings: list[str], *, dry_run: bool) -> None:
    wrote, removed = ("would write", "would remove") if dry_run else ("wrote", "removed")
    lines = [f"{wrote} {name}" for name in (*edited, *(f"{module}/" for module in plan.modules))]
    lines += [f"{removed} {OLD_NAME}"] if OLD_NAME in plan.removed else []
    lines += [f"note: {note}" for note in dict.fromkeys([*plan.notes, *findings])]
    reporter.say(*"\n".join(lines).split("\n"))
