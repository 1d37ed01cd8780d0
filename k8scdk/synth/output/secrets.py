"""The warning that a Secret's values are in a file that git would track."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterable, Mapping

from k8scdk.errors import short_path, some_of, warn
from k8scdk.synth.constructs.construct import made_at
from k8scdk.synth.output.layout import DumpedObject

# Synth keeps only the text of a manifest, in which the top-level keys alone are not indented.
_VALUES = re.compile(r"^(?:data|stringData):\n(?:  .*: (?:\"\"|null)\n)*+ ", re.MULTILINE)
_ENCRYPTED = re.compile(r"^sops:\n", re.MULTILINE)
_SEPARATOR = re.compile(r"^---\n", re.MULTILINE)


def warn_of_tracked_secrets(folder: str, files: Mapping[str, str], secrets: Iterable[DumpedObject]) -> None:
    """Warn if any of the files, which have been written to the folder, would put a Secret's values in a commit."""
    by_text = {one.text: one for one in secrets if _VALUES.search(one.text) and not _ENCRYPTED.search(one.text)}
    tracked = _tracked_files(folder) if by_text else set()
    found = [
        (by_text[text], short_path(os.path.join(folder, name)))
        for name in files
        if name in tracked
        for text in _SEPARATOR.split(files[name])
        if text in by_text
    ]
    if found:
        names = some_of((secret.identity.full_name or secret.construct.node.path for secret, _ in found), most=3)
        paths = some_of(dict.fromkeys(path for _, path in found), most=3)
        warn(
            f"the values of the Secret{'s' * (len(found) > 1)} {names} are readable in {paths}, which git would track;"
            " use an ExternalSecret or a SealedSecret, have git ignore the output, or accept this with"
            " `allowTrackedSecrets: true` in k8scdk.yaml",
            made_at(found[0][0].construct),
        )


def _tracked_files(folder: str) -> set[str]:
    """Return the files in a folder that git tracks or that `git add` would pick up. Outside a repository, none."""
    # A git hook gets these, with paths that are wrong from another folder.
    env = {key: value for key, value in os.environ.items() if key not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")}
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    try:
        listed = subprocess.run(command, cwd=folder, env=env, capture_output=True, check=False)
    except OSError:  # git is not installed.
        return set()
    return set(os.fsdecode(listed.stdout).split("\0"))
