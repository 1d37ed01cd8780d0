"""The refusal to put a Secret's value where git would commit it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from k8scdk.base.identity import ObjectId
from k8scdk.base.system.git import would_track
from k8scdk.errors import K8sCdkError, Place, short_path, some_of


class Exposure(NamedTuple):
    """A Secret whose values are about to be written in a file."""

    secret: ObjectId
    place: Place
    file: str


def refuse_tracked(folder: str, exposures: Iterable[Exposure], allowed: Sequence[str], remedy: str) -> None:
    """Raise if git would track one of the files, or cannot say. `allowed` are the patterns of `allowTrackedSecrets`."""
    found = [exposure for exposure in exposures if not _is_allowed(exposure.secret, allowed)]
    if not found:
        return
    try:
        tracked, verdict = set(would_track(folder, {exposure.file for exposure in found})), "which git would track"
        found = [exposure for exposure in found if exposure.file in tracked]
    except K8sCdkError as error:
        verdict = f"and git cannot say whether it would track that ({error.message})"
    if found:
        names = [*dict.fromkeys(exposure.secret.full_name for exposure in found)]
        paths = some_of(dict.fromkeys(short_path(os.path.join(folder, exposure.file)) for exposure in found), most=3)
        raise K8sCdkError(
            f"the values of the Secret{'s' * (len(names) > 1)} {some_of(names)} would be readable in {paths},"
            f" {verdict}; {remedy}, or list what guards nothing under `allowTrackedSecrets` in k8scdk.yaml",
            found[0].place,
        )


def _is_allowed(secret: ObjectId, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns for name in (secret.name, secret.full_name))
