"""Who applies, and where the project comes from."""

from __future__ import annotations

import hashlib
import os
import re
from typing import NamedTuple
from urllib.parse import quote

from k8scdk.base.system.git import ask_git
from k8scdk.cluster.ownership.managers import PROJECT_PREFIX

_MANAGER_LENGTH = 128
_REMOTE = re.compile(r"(?:[\w+]+://)?(?:[^/]*@)?(?P<host>[^/:]*)(?::\d+(?=/))?[:/]*(?P<path>[^?]*)")


class Owner(NamedTuple):
    """Who applies: a project, in one environment."""

    project: str
    environment: str = ""
    script: str = ""
    """Set if `--app` chose another script than the project's own. One script must not prune another's objects."""

    def __str__(self) -> str:
        name = f"{self.project}/{self.environment}" if self.environment else self.project
        return f"{name}:{quote(self.script)}" if self.script else name

    @property
    def _digest(self) -> str:
        return hashlib.sha256(str(self).encode()).hexdigest()[:8]

    @property
    def manager(self) -> str:
        """The field manager: `k8scdk/shop/prod`."""
        name = f"{PROJECT_PREFIX}{self}"
        return name if len(name) <= _MANAGER_LENGTH else name[: _MANAGER_LENGTH - 8] + self._digest

    @property
    def inventory_name(self) -> str:
        """The digest tells `a-b` from `a/b`, and `Shop` from `shop`."""
        return f"k8scdk-{re.sub('[^a-z0-9]+', '-', str(self).lower())[:200]}-{self._digest}"

    @property
    def labels(self) -> dict[str, str]:
        """The inventory's labels, by which a person can find it."""
        return {"k8scdk/project": self.project, "k8scdk/environment": self.environment}


def origin_of(folder: str) -> str:
    """Return what tells a project from another of the same name: its git remote and its folder there, or its path."""
    remotes = ask_git(folder, "remote").split()
    url = remotes and ask_git(folder, "remote", "get-url", "--", "origin" if "origin" in remotes else remotes[0])
    if not (url and (remote := _REMOTE.match(url))):
        return os.path.realpath(folder)
    # Without the scheme, the login and the port, it is the same over SSH and HTTPS, and holds no token.
    repository = f"{remote['host'].lower()}/{remote['path'].rstrip('/').removesuffix('.git')}"
    return f"{repository}//{ask_git(folder, 'rev-parse', '--show-prefix')}".rstrip("/")


def commit_of(folder: str) -> tuple[str | None, bool]:
    """Return the commit that a project is checked out at, if any, and whether its files differ from that."""
    commit = ask_git(folder, "rev-parse", "--verify", "HEAD")
    return commit or None, bool(commit and ask_git(folder, "--no-optional-locks", "status", "--porcelain", "--", "."))
