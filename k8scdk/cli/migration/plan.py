"""Everything that a migration would change, worked out without changing anything."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import attrs

from k8scdk.base.system.fetch import DownloadError, read_bytes
from k8scdk.cli.migration.bindings import Bindings, is_generated
from k8scdk.cli.migration.notes import (
    doubts_about,
    file_notes,
    ignored_metadata,
    package_changes,
    package_doubts,
    script_notes,
)
from k8scdk.cli.migration.python import Script
from k8scdk.cli.migration.settings import OLD_NAME, ConvertedConfig, convert_config
from k8scdk.errors import K8sCdkError, some_of
from k8scdk.project import config

Generate: TypeAlias = Callable[[Sequence[str]], Mapping[str, bytes]]
"""Returns the files of an imports folder for some sources."""

_NOT_THE_PROJECT = {"node_modules", "site-packages", "__pycache__", "__pypackages__"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_HIDDEN_BUT_READ = (".github", ".circleci")


@attrs.define
class MigrationPlan:
    """The files that a migration would write and remove, by their paths relative to the project's folder.

    Nothing may be written while there are `obstacles`, the errors that the user must fix first.
    """

    edited: dict[str, bytes] = attrs.Factory(dict)
    generated: dict[str, bytes] = attrs.Factory(dict)
    removed: list[str] = attrs.Factory(list)
    modules: list[str] = attrs.Factory(list)
    """The folders of the regenerated modules."""
    output: str = "dist"
    obstacles: list[K8sCdkError] = attrs.Factory(list)
    has_app: bool = False
    app_flags: list[str] = attrs.Factory(list)
    """What a command needs to run the app, if the settings do not name it."""
    changes: list[str] = attrs.Factory(list)
    """What will be different after the move. The user must accept these."""
    likely_changes: list[str] = attrs.Factory(list)
    """The same, unless the app turns out to give the manifests that cdk8s wrote."""
    doubts: list[str] = attrs.Factory(list)
    """What might be different, which is worth saying only if the manifests cannot be compared."""
    notes: list[str] = attrs.Factory(list)
    """What is left to the user."""


def make_plan(folder: Path, generate: Generate) -> MigrationPlan:
    """Work out the conversion of the project in a folder."""
    settings = convert_config(folder)
    plan = MigrationPlan(output=settings.output, obstacles=settings.obstacles, notes=settings.notes)
    names = list(_project_files(folder, plan.notes))
    scripts, old = _read_scripts(folder, names, settings.imports_folder, plan)
    is_configured = (folder / OLD_NAME).exists()
    if not (is_configured or old or any(script.uses_cdk8s() for script in scripts.values())):
        return plan
    # An app.py that has nothing to do with cdk8s may be anything, such as a server, and must not be run.
    plan.has_app = settings.names_app or ("app.py" in scripts and scripts["app.py"].uses_cdk8s())
    plan.changes = settings.changes
    if not plan.has_app:
        _find_app(scripts, plan)
    bindings = _regenerate(settings, list(scripts.values()), old, generate, plan)
    own_modules = {part.removesuffix(".py") for name in names if name.endswith(".py") for part in name.split("/")}
    for name, script in scripts.items():
        if not bindings.replaces(name) and not script.belongs_to_another_cdk():
            plan.obstacles += [*script.obstacles(own_modules), *bindings.obstacles(script)]
            _convert(folder, name, script, bindings, plan)
    own_scripts = [script for name, script in scripts.items() if not bindings.replaces(name)]
    plan.likely_changes += package_changes(own_scripts)
    plan.doubts += package_doubts(own_scripts)
    plan.modules = sorted(bindings.modules)
    plan.generated = {
        name: data for name, data in bindings.new.items() if bindings.replaces(name) or not (folder / name).exists()
    }
    plan.removed = [name for name in names if bindings.replaces(name) and name not in plan.generated]
    plan.removed += [OLD_NAME] * is_configured
    if settings.data or is_configured:
        plan.edited[config.FILE_NAME] = settings.data
    unused = sorted(bindings.without_source)
    plan.notes += [
        f"{folder / name}: cdk8s generated this and no source is listed for it; delete it" for name in unused
    ]
    plan.notes += [note for name in names if name != OLD_NAME for note in file_notes(folder, name)]
    return plan


def _find_app(scripts: dict[str, Script], plan: MigrationPlan) -> None:
    """Take the one script at the top that calls `synth()` for the app, where no setting names it."""
    names = [
        name for name, script in scripts.items() if "/" not in name and script.uses_cdk8s() and script.synthesizes()
    ]
    if len(names) == 1:
        plan.has_app, plan.app_flags = True, ["--app", f"python {shlex.quote(names[0])}"]
    elif names:
        plan.changes.append(
            f"none of {some_of(names)} is run to compare its manifests; name one under `app` in {OLD_NAME}"
        )


def _project_files(folder: Path, notes: list[str]) -> Iterator[str]:
    """Yield the project's own files: not those of environments, hidden folders or projects inside it."""
    for parent, folders, files in os.walk(folder):
        here = Path(parent)
        if here != folder and any(mark in (*files, *folders) for mark in (*_ENVIRONMENT_MARKS, OLD_NAME)):
            if OLD_NAME in files:
                notes.append(f"{here}: this is a project of its own; run `k8scdk migrate` there")
            folders.clear()
            continue
        visible = (name for name in folders if name[0] != "." or name in _HIDDEN_BUT_READ)
        folders[:] = sorted(set(visible) - _NOT_THE_PROJECT)
        yield from ((here / name).relative_to(folder).as_posix() for name in sorted(files) if (here / name).is_file())


def _read_scripts(
    folder: Path, names: list[str], imports: str, plan: MigrationPlan
) -> tuple[dict[str, Script], list[str]]:
    """Return the user's Python files that may matter, and the names of those that cdk8s generated."""
    matters = re.compile(rb"cdk8s|constructs|jsii|\b%b\b" % re.escape(imports.rpartition("/")[2].encode()))
    scripts, old = {}, []
    for name in (name for name in names if name.endswith((".py", ".pyi"))):
        data = read_bytes(folder / name)
        if is_generated(data) or "/_jsii/" in name:
            old.append(name)
        elif matters.search(data):
            try:
                scripts[name] = Script(str(folder / name), data)
            except K8sCdkError as error:
                if re.search(rb"(?:from|import)\s+(?:cdk8s|constructs|jsii)", data):
                    plan.obstacles.append(error)
    return scripts, old


def _regenerate(
    settings: ConvertedConfig, scripts: list[Script], old: list[str], generate: Generate, plan: MigrationPlan
) -> Bindings:
    imports = settings.imports_folder
    before = Bindings(imports, old, {})
    uses_k8s = any(before.split(use.name, [f"{imports}/k8s"])[0] for script in scripts for use in script.uses)
    if uses_k8s and not any(source.partition("@")[0] == "k8s" for source in settings.sources):
        settings.add_source("k8s")
    try:
        files = generate(settings.sources) if settings.sources else {}
    except K8sCdkError as error:
        is_pinned = any(source.startswith("k8s@") for source in settings.sources)
        suggest_bundled = is_pinned and isinstance(error, DownloadError)
        hint = "; the source `k8s`, without a version, needs no download" if suggest_bundled else ""
        plan.obstacles.append(K8sCdkError(f"cannot regenerate {imports}/: {error}{hint}"))
        return Bindings(imports, [], {})
    return Bindings(imports, old, {f"{imports}/{name}": data for name, data in files.items()})


def _convert(folder: Path, name: str, script: Script, bindings: Bindings, plan: MigrationPlan) -> None:
    try:
        data = script.rewritten(bindings.is_helm_class)
    except K8sCdkError as error:
        plan.obstacles.append(error)
        return
    plan.notes += script_notes(script)
    plan.likely_changes += ignored_metadata(script)
    plan.doubts += doubts_about(folder, script)
    if data == script.data:
        return
    if not (folder / name).is_symlink():
        plan.edited[name] = data
    elif not (folder / name).resolve().is_relative_to(folder.resolve()):
        plan.notes.append(f"{script.name}: this links to a file outside the project; run `k8scdk migrate` there")
