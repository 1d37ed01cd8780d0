"""Running a converted app, and comparing its manifests with those that cdk8s last wrote."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import chdir
from functools import partial
from pathlib import Path

import attrs

from k8scdk.base.data import Manifest, same
from k8scdk.base.yaml.manifests import manifest_documents
from k8scdk.base.yaml.reader import read_documents
from k8scdk.cli.runner import add_app_arguments, run_app
from k8scdk.errors import K8sCdkError
from k8scdk.kube.diff.folder import objects_in
from k8scdk.kube.diff.objects import pair_up
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.project.folder import project_schemas
from k8scdk.synth.output.folder import script_key
from k8scdk.synth.output.record import RECORD, Claim, record_text
from k8scdk.synth.request import Request
from k8scdk.synth.synthesis import INDEX_FILE

_EXTENSION = ".k8s.yaml"
_CHART_FILES = ("Chart.yaml", "README.md")


@attrs.frozen
class Trial:
    """What a converted app would write. It is empty for a project that has no app, or whose app failed."""

    project: Path
    files: Mapping[str, Mapping[str, str]]
    """By output folder: the text of each file."""
    scripts: Collection[str] = ()
    schemas: Schemas = attrs.Factory(Schemas)
    failure: str | None = None
    app_flags: Sequence[str] = ()

    def old_files(self, folder: str) -> list[str]:
        """Return the files that cdk8s wrote in an output folder."""
        new = self.files[folder]
        if self.project.resolve().is_relative_to(Path(folder).resolve()):  # The user's own YAML is there too.
            return [name for name in new if Path(folder, name).is_file()]
        extensions = (_EXTENSION, *(Path(name).suffix for name in _manifests(new) if not name.endswith(_EXTENSION)))
        paths = {path.relative_to(folder).as_posix(): path for path in Path(folder).rglob("*") if path.is_file()}
        is_chart = _CHART_FILES[0] in paths and any(name.startswith("templates/") for name in paths)
        return sorted(
            name
            for name, path in paths.items()
            if name in (*new, INDEX_FILE, *_CHART_FILES * is_chart)
            or name.endswith(_EXTENSION)
            or ((name.endswith(extensions) or (is_chart and name.startswith("crds/"))) and objects_in([str(path)]))
        )

    @property
    def is_comparable(self) -> bool:
        """Whether the app ran, and cdk8s has left manifests in each of its output folders."""
        return bool(self.scripts) and all(map(self.old_files, self.files))

    def differences(self) -> str:
        """Return how the manifests differ from those of cdk8s, as `k8scdk diff` shows it, or nothing."""
        if all(self._is_unchanged(folder) for folder in self.files if self.scripts and self.old_files(folder)):
            return ""
        command = [sys.executable, "-P", "-m", "k8scdk", "diff", *self.app_flags]
        done = subprocess.run(command, cwd=self.project, capture_output=True, check=False)
        return (done.stdout or done.stderr).decode(errors="replace").strip() if done.returncode else ""

    def records(self) -> dict[str, str]:
        """Return a record for each folder with files of cdk8s, so that synth may replace and remove them."""
        records = {}
        for folder in self.files:
            script = script_key(folder, min(self.scripts)) if len(self.scripts) == 1 else ""
            if (names := self.old_files(folder)) and not Path(folder, RECORD).exists():
                records[folder] = record_text([Claim(script, frozenset(names))])
        return records

    def _is_unchanged(self, folder: str) -> bool:
        old = objects_in(os.path.join(folder, name) for name in _manifests(self.old_files(folder)))
        texts = (self.files[folder][name].encode() for name in _manifests(self.files[folder]))
        new = (document.value for text in texts for document in manifest_documents(read_documents(text, folder)))
        stored = partial(_as_stored, schemas=self.schemas)
        pairs = pair_up(map(stored, old), ((stored(manifest), None) for manifest in new))
        return all(same(pair.old, pair.new) for pair in pairs)


def try_app(project: Path, output: str, app_flags: Sequence[str], *, has_app: bool) -> Trial:
    """Run a project's app in a process of its own, writing nothing. `output` is the folder that its settings name."""
    nothing = Trial(project, {os.path.abspath(project / output): {}})
    if not has_app:
        return nothing
    parser = argparse.ArgumentParser()
    add_app_arguments(parser)
    parser.set_defaults(in_turn=True)
    # The conversion may be undone, and must then leave nothing behind.
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    try:
        with chdir(project):
            report = run_app(parser.parse_args(app_flags), Request(write=False))
            schemas = project_schemas(report.project.folder, report.project.config)
    except K8sCdkError as error:
        return attrs.evolve(nothing, failure=str(error))
    return Trial(project, report.files, report.scripts, schemas, app_flags=app_flags)


def _manifests(names: Iterable[str]) -> list[str]:
    return [name for name in names if name not in (INDEX_FILE, *_CHART_FILES)]


def _as_stored(manifest: Manifest, schemas: Schemas) -> Manifest:
    """Drop the namespace that cdk8s writes on a cluster-scoped object, which the server ignores."""
    kind, metadata = schemas.kind_of(manifest), manifest.get("metadata")
    if not (kind and kind.facts.namespaced is False and isinstance(metadata, dict)):
        return manifest
    return manifest | {"metadata": {key: value for key, value in metadata.items() if key != "namespace"}}
