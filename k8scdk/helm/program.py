"""The helm commands that k8scdk runs. None of them writes to a cluster."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from k8scdk.base.system.programs import capture_program, run_program
from k8scdk.errors import K8sCdkError
from k8scdk.helm.flags import Flag

_INSTALL_HINT = "install it (https://helm.sh/docs/intro/install/) and put it on PATH"
_SMALLEST_HELM = 30 * 2**20
_FIRST_MARKER = re.compile(rb"^---|\Z", re.MULTILINE)
_OBJECT_START = re.compile(rb"^(?:# Source: |\{|apiVersion:|kind:|metadata:)", re.MULTILINE)


class Rendered(NamedTuple):
    """What `helm template` printed."""

    output: bytes
    warnings: str


class HelmProgram(NamedTuple):
    """A helm executable."""

    executable: str = "helm"

    def template(self, release: str, chart: str, flags: Sequence[Flag], values: bytes | None) -> Rendered:
        """Render a chart. The values go through standard input, to keep secrets off the command line."""
        words = [*(["--values=-"] if values else []), *map(str, flags), "--", release, chart]
        done = capture_program([self.executable, "template", *words], stdin=values, install_hint=_INSTALL_HINT)
        if done.status:
            raise done.failure()
        return Rendered(_without_notices(done.stdout), done.message)

    def identity(self) -> bytes:
        """Return what tells this helm from any other."""
        found = shutil.which(self.executable)
        if not found:
            return b""
        path, status = os.path.realpath(found), os.stat(found)
        file = repr((path, status.st_size, status.st_mtime_ns)).encode()
        # A wrapper, or a version manager's shim, is one file for all versions. Asking takes as long as a small render.
        is_helm_itself = os.path.basename(path).startswith("helm") and status.st_size > _SMALLEST_HELM
        return file if is_helm_itself else file + self._version(file, os.getcwd())

    @cache  # noqa: B019
    def _version(self, file: bytes, folder: str) -> bytes:
        return self._answer("version")

    def pull(self, chart: str, flags: Sequence[Flag], folder: str) -> str:
        """Download a chart into an empty folder, and return the path of its archive."""
        self._run("pull", f"--destination={folder}", *map(str, flags), "--", chart)
        archive = min(Path(folder).iterdir(), default=None)
        if archive is None:
            raise K8sCdkError("`helm pull` saved no chart")
        return str(archive)

    def crds(self, chart: str, flags: Sequence[Flag]) -> bytes:
        """Return the crds/ folders of a chart and of all its subcharts, enabled or not."""
        return _without_notices(self._run("show", "crds", *map(str, flags), "--", chart, quiet=True))

    def context_namespace(self) -> str | None:
        """Return the namespace that helm would take from the kube context or from HELM_NAMESPACE."""
        found = re.fullmatch(rb"([a-z0-9-]+)\s*", self._answer("env", "HELM_NAMESPACE"))
        return found[1].decode() if found else None

    def has_repository(self, name: str) -> bool:
        """Tell whether `helm repo add` has given a repository this name."""
        return any(line.split()[:1] == [name.encode()] for line in self._answer("repo", "list").splitlines()[1:])

    def _answer(self, *words: str) -> bytes:
        """Return what helm says of its own settings. It fails when it has none to list, which is no error."""
        return capture_program([self.executable, *words], install_hint=_INSTALL_HINT).stdout

    def _run(self, *words: str, quiet: bool = False) -> bytes:
        return run_program([self.executable, *words], install_hint=_INSTALL_HINT, quiet=quiet)


def _without_notices(output: bytes) -> bytes:
    """Drop what helm prints ahead of the manifests, such as its reports of downloads since 4.2.1."""
    marker = _FIRST_MARKER.search(output)
    assert marker
    # helm starts each manifest with `---`, but a post-renderer need not.
    return output[(_OBJECT_START.search(output, 0, marker.start()) or marker).start() :]
