"""The output folder, which several apps may share. Each replaces and removes only files that it wrote itself.

An app has no name, so the record knows it by its script and by its files: it is the app of that script that wrote
some of the same files last time. A script can make several apps, so that match may be wrong. Removal therefore waits
for the script's successful end, by which time every file that is still wanted has been written again.
"""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from k8scdk.base.system.files import PathLike, holds_text, locked, write_files
from k8scdk.errors import K8sCdkError, Place, short_path, some_of
from k8scdk.synth.output.record import PENDING, RECORD, Claim, files_of, is_mentioned, read_claims, record_text


class Writer(NamedTuple):
    """What is known of the app that writes."""

    script: str
    own: frozenset[str] = frozenset()
    """What this very app has already written to the folder, if it synthesizes twice."""
    neighbours: frozenset[str] = frozenset()
    """What the other apps of this process have written there."""
    removal: Literal["now", "now if alone", "later"] = "now"
    """When the app's stale files are removed. Unless that is now, they go at the script's end.

    "now if alone" is for a script that may use the folder right after `synth()`: if its last run had only one app, the
    stale files are taken to be this app's, and go at once.
    """
    in_worker: bool = False
    """Whether other processes of the same script may be writing too."""
    place: Place | None = None
    """Where the app was made."""


def write_output(
    folder: PathLike, files: Mapping[str, str | bytes], writer: Writer, private: Collection[str] = ()
) -> None:
    """Write one app's files, unless that would replace what someone else wrote. `private` ones hold secrets."""
    script, names = script_key(folder, writer.script), frozenset(files)
    with locked(folder):
        claims = read_claims(folder)
        earlier = _earlier_claims(folder, claims, names, writer)
        others = [claim for claim in claims if claim not in earlier]
        _refuse_to_replace(folder, files, claims, others, writer)
        is_alone = len(earlier) == 1 and earlier[0].script == script and not earlier[0].files.isdisjoint(names)
        is_alone = is_alone and all(claim.script != script or claim.superseded for claim in others)
        after = [*others, *(Claim(script, claim.files, superseded=True) for claim in earlier)]
        old = files_of(claim for claim in after if claim.superseded and claim.script in (script, "")) - names
        if writer.removal == "now":
            stale = old
        elif writer.removal == "now if alone" and is_alone:
            stale = files_of(earlier) - names
        else:
            stale = (old & writer.own) | _in_the_way(old, names)
        _commit(folder, files, stale, claims, [*_without(after, names | stale), Claim(script, names)], private)


def _refuse_to_replace(
    folder: PathLike, files: Mapping[str, str | bytes], claims: list[Claim], others: list[Claim], writer: Writer
) -> None:
    def replaced(names: Iterable[str]) -> list[str]:
        paths = {name: os.path.join(folder, name) for name in sorted(names)}
        return [name for name, path in paths.items() if os.path.isfile(path) and not holds_text(path, files[name])]

    for claim in others:
        if claim.script and not claim.superseded and (taken := replaced(claim.files & files.keys())):
            script = short_path(os.path.normpath(os.path.join(os.path.realpath(folder), claim.script)))
            advice = "give each app its own outdir or chart ids; if that app is done with the file, delete it"
            raise K8sCdkError(
                f"this app would replace {some_of(taken)}, which another app of {script} wrote; {advice}", writer.place
            )
    # Where the file system ignores case, a renamed chart meets its own old file.
    recorded = {name.casefold() for name in files_of(claims)}
    unknown = replaced(name for name in files if name.casefold() not in recorded)
    if foreign := [name for name in unknown if not is_mentioned(folder, name)]:
        problem = f"synth would overwrite {some_of(foreign)}, which it has no record of writing"
        advice = f"delete or move {'them' if foreign[1:] else 'it'}, or choose another output folder"
        raise K8sCdkError(f"{problem}; {advice}", Place(os.fspath(folder)))


def _earlier_claims(folder: PathLike, claims: Sequence[Claim], names: frozenset[str], writer: Writer) -> list[Claim]:
    """Return the claims that this app probably made in an earlier run."""
    script = script_key(folder, writer.script)
    if writer.own:
        return [claim for claim in claims if claim.script == script and claim.files <= writer.own]
    # A script that is not there may have been renamed.
    possible = [
        claim
        for claim in claims
        if not claim.superseded and (claim.script == script or not os.path.isfile(os.path.join(folder, claim.script)))
    ]
    if writer.removal == "now" and (same := [claim for claim in possible if names and names <= claim.files]):
        return same  # A program that keeps running has made its app anew.
    possible = [claim for claim in possible if claim.files.isdisjoint(writer.neighbours)]
    if sharing := [claim for claim in possible if not claim.files.isdisjoint(names)]:
        return sharing if len(sharing) == 1 or writer.removal != "now" else []
    # The only app of a script is still the same app after all its files have been renamed.
    of_script = [claim for claim in possible if claim.script == script]
    return of_script if len(of_script) == 1 and not writer.neighbours and not writer.in_worker else []


def _in_the_way(old: frozenset[str], names: frozenset[str]) -> frozenset[str]:
    """Return the old files that cannot stay beside the new: a file where a folder goes, or a name in another case."""

    def folders(name: str) -> list[str]:
        return [name[:end].casefold() for end, char in enumerate(name) if char == "/"]

    files = {name.casefold() for name in names} if old else set()
    taken = files.union(*map(folders, files))
    return frozenset(name for name in old if name.casefold() in taken or not files.isdisjoint(folders(name)))


def _commit(
    folder: PathLike,
    files: Mapping[str, str | bytes],
    remove: Iterable[str],
    before: list[Claim],
    after: list[Claim],
    private: Collection[str] = (),
) -> None:
    """Change the files and the record together. New names are noted first, so that a kill leaves none unrecorded."""
    pending = os.path.join(folder, PENDING)
    was_pending = os.path.lexists(pending)
    if not files.keys() <= files_of(before):
        write_files(folder, {PENDING: record_text([*before, after[-1]])})
    try:
        write_files(folder, {**files, RECORD: record_text(after)}, remove, private)
    except K8sCdkError:
        if not was_pending:
            _forget(pending)
        raise
    _forget(pending)


def _forget(pending: str) -> None:
    with suppress(OSError):
        os.remove(pending)


def script_key(folder: PathLike, script: str) -> str:
    """Return a script as the record names it, which is the same in every clone of a repository."""
    try:
        return os.path.relpath(os.path.realpath(script), os.path.realpath(folder)).replace(os.sep, "/")
    except ValueError:  # On Windows, they are on different drives.
        return os.path.basename(script)


def files_by_owner(folder: PathLike, scripts: Collection[str], project: str) -> tuple[frozenset[str], frozenset[str]]:
    """Split the recorded files into those that a command answers for, and those of other scripts.

    It answers for the scripts that it ran, for those that were deleted from its project, and for a format 1 record.
    """
    keys = {"", *(script_key(folder, script) for script in scripts)}

    def is_ours(claim: Claim) -> bool:
        path = os.path.normpath(os.path.join(os.path.realpath(folder), claim.script))
        is_deleted = path.startswith(os.path.join(os.path.realpath(project), "")) and not os.path.exists(path)
        return claim.script in keys or is_deleted

    claims = read_claims(folder)
    return files_of(filter(is_ours, claims)), files_of(claim for claim in claims if not is_ours(claim))


def remove_superseded(folder: PathLike, script: str) -> None:
    """Remove the files that a script's apps have stopped writing."""
    keys = (script_key(folder, script), "")

    def superseded(claims: list[Claim]) -> frozenset[str]:
        return files_of(claim for claim in claims if claim.superseded and claim.script in keys)

    if superseded(read_claims(folder)):
        with locked(folder):
            claims = read_claims(folder)
            names = superseded(claims)
            _commit(folder, {}, names, claims, _without(claims, names))


def finish_run(
    folder: PathLike, files: Mapping[str, str], private: Collection[str], scripts: Sequence[str], project: str
) -> None:
    """Leave exactly a run's files, of those that it answers for. So of two runs that overlap, the last to end wins."""
    if not os.path.isdir(folder):  # The script has moved its output away.
        return
    with locked(folder):
        claims, names = read_claims(folder), frozenset(files)
        leftovers = files_by_owner(folder, scripts, project)[0] - names
        # A run's own claims hold none but its files. Their content proves nothing, since a script may edit its output.
        if claims and files_of(claim for claim in claims if not claim.superseded and claim.files <= names) != names:
            whole = Claim(script_key(folder, scripts[0]), names)
            _commit(folder, files, leftovers, claims, [*_without(claims, leftovers | names), whole], private)
        elif leftovers:
            _commit(folder, {}, leftovers, claims, _without(claims, leftovers))


def _without(claims: Iterable[Claim], names: frozenset[str]) -> list[Claim]:
    return [claim._replace(files=claim.files - names) for claim in claims]


def stale_files(folder: PathLike, files: Mapping[str, str | bytes], earlier: Iterable[str]) -> list[str]:
    """Return the names that a synth would add, change or remove. `earlier` are the files that it answers for."""
    changed = [name for name, content in files.items() if not holds_text(os.path.join(folder, name), content)]
    return sorted(
        changed + [name for name in earlier if name not in files and os.path.isfile(os.path.join(folder, name))]
    )
