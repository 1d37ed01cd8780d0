"""The source `git:REPOSITORY//FOLDER@REF`: CRDs from one commit of a repository.

Files are read from git's object store and never checked out, so no symbolic link can lead to the user's own files.
"""

from __future__ import annotations

import io
import os
import posixpath
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import attrs

from k8scdk.base.limits import MAX_FILE_BYTES
from k8scdk.base.system.fetch import check_size, shown
from k8scdk.base.system.programs import run_program
from k8scdk.base.yaml.manifests import SUFFIXES
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of, warn

_GIT_HINT = "install it (https://git-scm.com/downloads) and put it on PATH"
_EXAMPLE = "git:https://github.com/OWNER/REPO//config/crd/bases@v1.2.3"
_SOURCE = re.compile(
    r"""
    (?P<repository>
        (?P<host> [a-z][\w+.-]*://[^/]* | (?:[^/@:]+@)?[^/@:]{2,}: )?  # a URL's, or as in git@host:path
        [^@]*?
    )
    (?://(?P<folder>[^@\n]*))?
    (?:@(?P<ref>\w[\w./+@-]*))?
    """,
    re.VERBOSE,
)
_OTHER_FORMS = re.compile(r"[?&]ref=|@[^:/]+//|//github\.com/[^/]+/[^/]+/(tree|blob)/|/-/(tree|blob)/")
"""Kustomize's way to name a tag, a tag ahead of the folder, and the pages of a folder on GitHub and GitLab."""
_LINK, _SUBMODULE = "120000", "160000"
"""Modes in a git tree."""
_LFS_POINTER = b"version https://git-lfs."
_SILENCE_SECONDS = 30
_BATCH_BYTES = MAX_FILE_BYTES // 2


@attrs.frozen
class GitSource:
    """`folder` is empty for the whole repository, and `ref` for its default branch."""

    repository: str
    is_local: bool
    folder: str
    ref: str

    @classmethod
    def parse(cls, location: str) -> GitSource:
        parts = _SOURCE.fullmatch(location if location.startswith("git://") else location.removeprefix("git:"))
        if not parts or not parts["repository"] or parts["repository"].startswith("-") or _OTHER_FORMS.search(location):
            raise K8sCdkError(f"{shown(location)}: write this source as in {_EXAMPLE}")
        folder = posixpath.normpath(f"/{parts['folder'] or ''}").strip("/")
        return cls(parts["repository"], not parts["host"], folder, parts["ref"] or "")

    def name(self, path: str) -> str:
        """Return the source for a path in the same commit, as messages show it."""
        return f"git:{shown(self.repository)}{path and f'//{path}'}{self.ref and f'@{self.ref}'}"


def git_files(source: GitSource, base: Path) -> list[tuple[str, bytes]]:
    """Return the name and the content of each file in the folder that may hold CRDs, or of the one file named."""
    if source.is_local and not os.path.exists(base / source.repository):
        raise K8sCdkError(f"no such repository; name its folder, or a URL as in {_EXAMPLE}", Place(source.name("")))
    with fetched([source], base) as commit:
        return [(source.name(path), data) for path, data in commit.files().items()]


@contextmanager
def fetched(sources: Sequence[GitSource], base: Path = Path()) -> Iterator[Commit]:
    """Give the commit of the first source that can be fetched. If none can, the first one's error stands."""
    errors = []
    for source in sources:
        with tempfile.TemporaryDirectory() as folder:
            commit = Commit(source, folder)
            try:
                commit.fetch(os.path.abspath(base / source.repository) if source.is_local else source.repository)
            except K8sCdkError as error:
                errors.append(error)
            else:
                yield commit
                return
    raise errors[0]


@attrs.frozen
class _Entry:
    """A file (`blob`) or a folder (`tree`) in git's object store."""

    id: str
    type: str
    size: int


@attrs.frozen
class Commit:
    """One commit, in a scratch repository of its own."""

    source: GitSource
    _git_dir: str

    def _git(self, *arguments: str, stdin: str = "") -> bytes:
        # With both folders named, the variables that git sets for a hook cannot point this at the user's repository.
        options = [f"--git-dir={self._git_dir}/.git", f"--work-tree={self._git_dir}"]
        options += ["-c", "http.lowSpeedLimit=1", "-c", f"http.lowSpeedTime={_SILENCE_SECONDS}"]
        return run_program(["git", *options, *arguments], stdin=os.fsencode(stdin), install_hint=_GIT_HINT)

    def fetch(self, address: str) -> None:
        self._git("init", "--quiet", "--template=")
        options = ("--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--no-auto-gc")
        try:
            self._git("fetch", *options, "--", address, self.source.ref or "HEAD")
        except K8sCdkError as error:
            raise K8sCdkError(self._unknown_ref(address) or error.message, Place(self.source.name(""))) from None

    def _unknown_ref(self, address: str) -> str:
        """Return what to say if the repository answers, and the ref is none of its tags and branches."""
        try:
            listing = self._git("ls-remote", "--tags", "--heads", "--refs", "--sort=-v:refname", "--", address)
        except K8sCdkError:
            return ""
        ref, names = self.source.ref, [line.split("/", 2)[2] for line in os.fsdecode(listing).splitlines()]
        if not ref or not names or ref in names:
            return ""
        if re.fullmatch("[0-9a-f]{7,39}", ref):
            return f"the repository has no tag or branch {ref!r}; for a commit, write its whole hash"
        hint = did_you_mean(ref, {f"v{ref}", ref.removeprefix("v")} & set(names), f"it has {some_of(names)}")
        return f"the repository has no tag, branch or commit {ref!r}; {hint}"

    def files(self, *, skip_broken_links: bool = False) -> dict[str, bytes]:
        """Return, by path, the files in the source's folder that may hold CRDs, or the one file that it names."""
        folder, name = self.source.folder, self.source.name
        submodules = [path for mode, path in self._listing("FETCH_HEAD") if mode == _SUBMODULE]
        if outer := next((path for path in submodules if f"{folder}/".startswith(f"{path}/")), None):
            raise K8sCdkError(f"{outer} is a submodule; import from its own repository", Place(name(folder)))
        top = self._entries([folder]).get(folder)
        if not top:
            raise K8sCdkError(f"no such folder; {self._folder_hint()}", Place(name(folder)))
        paths = [folder] if top.type == "blob" else self._manifest_paths(folder, {top.id})
        entries = self._entries(paths)
        if not skip_broken_links and (lost := next((path for path in paths if path not in entries), None)):
            problem = "this symbolic link leads to no file in the repository; name a folder without it"
            raise K8sCdkError(problem, Place(name(lost)))
        files = dict(self._contents({path: entry for path, entry in entries.items() if entry.type == "blob"}))
        in_lfs = [path for path, data in files.items() if data.startswith(_LFS_POINTER)]
        if in_lfs and (folder or len(in_lfs) == len(files)):
            raise K8sCdkError(
                "this file is in Git LFS; clone the repository, and import from there", Place(name(in_lfs[0]))
            )
        if unread := in_lfs + [path for path in submodules if path.startswith(folder and f"{folder}/")]:
            advice = "if CRDs are there, import from a clone; if not, name a folder or file that leaves it out"
            warn(f"submodules and Git LFS files are not read: {some_of(unread)}; {advice}", Place(name(folder)))
        # A repository has many other YAML files, and some of those, such as Helm's templates, cannot be parsed.
        return {path: data for path, data in files.items() if path == folder or b"CustomResourceDefinition" in data}

    def _listing(self, tree: str) -> list[tuple[str, str]]:
        """Return the mode and the path of all that is under a folder, but for hidden names."""
        rows = os.fsdecode(self._git("ls-tree", "-r", "-z", "--full-tree", tree)).split("\0")[:-1]
        listed = ((row.partition(" ")[0], row.partition("\t")[2]) for row in rows)
        return [(mode, path) for mode, path in listed if not re.search(r"(^|/)\.|\n", path)]

    def _manifest_paths(self, folder: str, seen: set[str]) -> list[str]:
        """Return the files under a folder that would be read on disk, in the same order. `seen` are trees' ids."""
        tree = self._entries([folder])[folder].id
        listing = [(mode, posixpath.join(folder, path)) for mode, path in self._listing(tree)]
        paths = [path for mode, path in listing if path.lower().endswith(SUFFIXES) and mode != _SUBMODULE]
        # The whole repository has every link's target already.
        for link, target in self._entries([path for mode, path in listing if mode == _LINK and folder]).items():
            if target.type == "tree" and target.id not in seen:
                seen.add(target.id)
                paths += self._manifest_paths(link, seen)
        return sorted(paths, key=lambda path: path.split("/"))

    def _folder_hint(self) -> str:
        folders = dict.fromkeys(filter(None, map(posixpath.dirname, self._manifest_paths("", set()))))
        likely = [folder for folder in folders if "crd" in folder.lower()] or folders
        return did_you_mean(self.source.folder, folders, f"there is YAML in {some_of(likely) or 'no folder'}")

    def _entries(self, paths: list[str]) -> dict[str, _Entry]:
        """Look up paths, following symbolic links within the commit. Those that lead nowhere are left out."""
        request = "".join(f"FETCH_HEAD:{path}\n" for path in paths)
        answers = io.BytesIO(self._git("cat-file", "--batch-check", "--follow-symlinks", stdin=request))
        entries = {}
        for path in paths:
            answer = os.fsdecode(answers.readline())
            if found := re.fullmatch(r"([0-9a-f]+) (blob|tree) (\d+)\n", answer):
                entries[path] = _Entry(found[1], found[2], int(found[3]))
            elif broken_link := re.fullmatch(r"[a-z]+ (\d+)\n", answer):
                answers.read(int(broken_link[1]) + 1)  # The link's target follows.
        return entries

    def _contents(self, files: Mapping[str, _Entry]) -> Iterator[tuple[str, bytes]]:
        """Read files in batches, since the limit on a program's output is that of one file."""
        batches: list[dict[str, _Entry]] = []
        room = -1
        for path, entry in files.items():
            check_size(entry.size, self.source.name(path))
            if entry.size > room:
                batches.append({})
                room = _BATCH_BYTES
            batches[-1][path] = entry
            room -= entry.size
        for batch in batches:
            request = "".join(f"{entry.id}\n" for entry in batch.values())
            output = io.BytesIO(self._git("cat-file", "--batch", stdin=request))
            for path, entry in batch.items():
                output.readline()  # The header, with the size that is known already.
                yield path, output.read(entry.size + 1)[:-1]
