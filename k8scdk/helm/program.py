"""The helm commands that k8scdk runs. None of them needs a cluster."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from k8scdk.base.system.programs import capture_program, run_program
from k8scdk.errors import K8sCdkError
from k8scdk.helm.flags import Flag

_INSTALL_HINT = "install it (https://helm.sh/docs/intro/install/) and put it on PATH"
_FIRST_MARKER = re.compile(rb"^---|\Z", re.MULTILINE)
_OBJECT_START = re.compile(rb"^(?:# Source: |\{|apiVersion:|kind:|metadata:)", re.MULTILINE)


class HelmProgram(NamedTuple):
    """A helm executable."""

    executable: str = "helm"

    def template(self, release: str, chart: str, flags: Sequence[Flag], values: bytes | None, *, quiet: bool) -> bytes:
        """Return a chart's manifests. The values go through standard input, to keep secrets off the command line."""
        words = [*(["--values=-"] if values else []), *map(str, flags), "--", release, chart]
        return _without_notices(self._run("template", *words, stdin=values, quiet=quiet))

    def pull(self, chart: str, flags: Sequence[Flag], folder: str) -> str:
        """Download a chart into an empty folder, and return the path of its archive."""
        self._run("pull", f"--destination={folder}", *map(str, flags), "--", chart)
        archive = min(Path(folder).iterdir(), default=None)
        if archive is None:
            raise K8sCdkError("`helm pull` saved no chart")
        return str(archive)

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

    def _run(self, *words: str, stdin: bytes | None = None, quiet: bool = False) -> bytes:
        return run_program([self.executable, *words], stdin=stdin, install_hint=_INSTALL_HINT, quiet=quiet)


def _without_notices(output: bytes) -> bytes:
    """Drop what helm prints ahead of the manifests, such as its reports of downloads since 4.2.1."""
    marker = _FIRST_MARKER.search(output)
    assert marker
    # helm starts each manifest with `---`, but a post-renderer need not.
    return output[(_OBJECT_START.search(output, 0, marker.start()) or marker).start() :]
