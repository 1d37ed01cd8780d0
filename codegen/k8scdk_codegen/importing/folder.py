"""Bringing the imports/ folder up to date, or telling whether it is."""

from __future__ import annotations

import keyword
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import methodcaller
from pathlib import Path

import attrs

from k8scdk.base.system.files import holds_text, locked, write_files
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.schema import stored
from k8scdk_codegen.headers import MARK
from k8scdk_codegen.importing.cache import Cache, digest
from k8scdk_codegen.importing.packages import MODULE, Packages
from k8scdk_codegen.importing.scanning import CheckCrd, PackagePath, Scan
from k8scdk_codegen.importing.sources import Contents
from k8scdk_codegen.importing.workers import Workers


@attrs.frozen
class _Update:
    """The files to write, by name, and those to remove; and for each package, the classes that the import brought."""

    files: dict[str, str]
    removed: list[str]
    classes: dict[PackagePath, list[str]]


@attrs.frozen
class ImportsFolder:
    """`progress` is told of each step that takes a while, and `jobs` is the most processes to use."""

    path: Path
    check: CheckCrd
    progress: Callable[[str], None]
    jobs: int

    def update(self, sources: Sequence[Contents], project: Path, *, keep_cache: bool = True) -> list[str]:
        """Write the bindings, all or none. Return the lines that import them from the folder `project`.

        Without `keep_cache`, nothing is left in __pycache__ to speed up the next import.
        """
        is_new, cache = not self.path.exists(), Cache(self.path)
        try:
            with Workers(self.jobs) as workers:
                scan = Scan(sources, self.check, cache, workers)
                # The lock covers reading the folder too: two imports of one group must each see the other's kinds.
                with locked(self.path):
                    update = self._plan(scan, cache, workers, project)
                    write_files(self.path, update.files, update.removed)
                    if keep_cache:
                        for path, inputs in scan.digests().items():
                            cache.put(".".join(path), self._state(path, inputs), update.classes[path])
                        cache.save()
        except BaseException:
            if is_new:
                with suppress(OSError):
                    self.path.rmdir()
            raise
        root = package_of(self.path, project)
        return [_import_line((*root, *path), names) for path, names in sorted(update.classes.items())]

    def stale_files(self, sources: Sequence[Contents], project: Path) -> list[Path]:
        """Return the files that `update` would add, change or remove."""
        cache = Cache(self.path)
        with Workers(self.jobs) as workers:
            update = self._plan(Scan(sources, self.check, cache, workers), cache, workers, project)
        changed = [name for name, text in update.files.items() if not holds_text(self.path / name, text)]
        return [self.path / name for name in sorted([*changed, *update.removed])]

    def _plan(self, scan: Scan, cache: Cache, workers: Workers, project: Path) -> _Update:
        cached = {path: cache.get(".".join(path), self._state(path, inputs)) for path, inputs in scan.digests().items()}
        unchanged = {path: classes for path, classes in cached.items() if classes is not None}
        packages = dict(sorted(Packages(self.path, scan, unchanged).by_path.items()))
        classes = unchanged | {path: package.names() for path, package in packages.items()}
        for path in classes:
            self._check_is_ours(path)
        shortest = 0 if package_of(self.path, project) else 1
        parents = {path[:length] for path in classes for length in range(shortest, len(path))}
        files = {name: "" for path in sorted(parents) if not os.path.lexists(self.path / (name := _name(path, MODULE)))}
        generated = workers.map(methodcaller("files"), list(packages.values()), size=scan.parsed_bytes)
        for number, path in enumerate(packages, 1):
            self.progress(f"generating {'.'.join(path)} ({number} of {len(packages)})")
            files |= {_name(path, name): text for name, text in next(generated).items()}
        unwanted = {_name(path, name) for path in packages for name in stored.FILE_NAMES.values()} - files.keys()
        return _Update(files, [name for name in unwanted if (self.path / name).exists()], classes)

    def _state(self, path: PackagePath, inputs: str) -> str:
        """Return a digest of what the sources add to a package and of its files, so that an edit to either shows."""
        files = (self.path.joinpath(*path, name) for name in (MODULE, *stored.FILE_NAMES.values()))
        return digest([inputs.encode(), *(file.read_bytes() if file.is_file() else b"absent" for file in files)])

    def _check_is_ours(self, path: PackagePath) -> None:
        for length in range(1, len(path) + 1):
            hidden = self.path.joinpath(*path[: length - 1], f"{path[length - 1]}.py")
            if hidden.exists():
                raise _in_the_way(hidden, "a generated package of the same name would hide this module")
        module = self.path.joinpath(*path, MODULE)
        text = module.read_bytes() if module.is_file() else b""
        if not text.strip() or MARK.encode() in text:
            return
        if b"import jsii" in text:
            message = "cdk8s generated this file; run `k8scdk migrate` to convert the project, or delete the folder"
            raise K8sCdkError(message, Place(str(module)))
        raise _in_the_way(module, "k8scdk did not generate this file, and will not overwrite it")


def package_of(folder: Path, project: Path) -> PackagePath:
    """Return a folder's package name in a project. It is empty if the folder itself has to be on Python's path."""
    folder, start = Path(os.path.abspath(folder)), os.path.abspath(project)
    parts = folder.relative_to(start).parts if folder.is_relative_to(start) else folder.parts[-1:]
    if parts[:1] == ("src",) and _has_src_layout(project):
        parts = parts[1:]
    unusable = [index for index, part in enumerate(parts) if not part.isidentifier() or keyword.iskeyword(part)]
    return parts[max(unusable, default=-1) + 1 :]


def _has_src_layout(project: Path) -> bool:
    """Tell whether src/ is on Python's path. An app beside it, in a project that is not installed, imports `src`."""
    is_installed = any((project / name).exists() for name in ("pyproject.toml", "setup.cfg", "setup.py"))
    return not (project / "src" / MODULE).exists() and (is_installed or not (project / "app.py").exists())


def _name(package: PackagePath, file: str) -> str:
    return "/".join((*package, file))


def _in_the_way(file: Path, problem: str) -> K8sCdkError:
    return K8sCdkError(f"{problem}; move it, or import under another name with NAME:=SOURCE", Place(str(file)))


def _import_line(package: PackagePath, names: list[str]) -> str:
    if names:
        return f"from {'.'.join(package)} import {', '.join(names)}"
    return f"from {'.'.join(package[:-1])} import {package[-1]}" if package[:-1] else f"import {package[-1]}"
