"""Asking git about a project's folder."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Collection
from pathlib import Path

from k8scdk.errors import K8sCdkError

_SET_FOR_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
"""Their paths are wrong from another folder."""


def _run(folder: str | Path, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    env = {key: value for key, value in os.environ.items() if key not in _SET_FOR_A_HOOK}
    return subprocess.run(["git", *arguments], cwd=folder, env=env, input=stdin, capture_output=True, check=False)


def ask_git(folder: str, *arguments: str) -> str:
    """Return what git prints, or nothing if there is no git or no repository."""
    try:
        done = _run(folder, *arguments)
    except OSError:
        return ""
    return "" if done.returncode else done.stdout.decode(errors="replace").strip()


def would_track(folder: str | os.PathLike[str], names: Collection[str]) -> list[str]:
    """Return those of some files, which need not exist yet, that git tracks or that `git add` would pick up.

    Raises if the folder is in a repository and git does not answer.
    """
    path = Path(os.path.realpath(folder))
    root = next((parent for parent in (path, *path.parents) if (parent / ".git").exists()), None)
    if root is None:
        return []
    # With `./`, a name that starts with a colon is no special pathspec.
    by_path = {os.fsencode(f"./{(path / name).relative_to(root).as_posix()}"): name for name in names}
    try:
        done = _run(root, "check-ignore", "-z", "--stdin", stdin=b"\0".join(by_path))
    except OSError:
        raise K8sCdkError("git is not installed") from None
    if done.returncode not in (0, 1):  # 1 says that none is ignored.
        raise K8sCdkError(os.fsdecode(done.stderr).partition("\n")[0].removeprefix("fatal: "))
    ignored = set(done.stdout.split(b"\0"))
    return [name for full, name in by_path.items() if full not in ignored]
