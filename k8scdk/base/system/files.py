"""Writing files so that none is ever half written, and a failure changes nothing."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import TypeAlias

from k8scdk.errors import K8sCdkError, Place

PathLike: TypeAlias = str | os.PathLike[str]

# Neither this nor the numbers inside it end in .yaml or .json, so kubectl skips what a killed run leaves.
_STAGING = ".k8scdk-staging-"


def encoded(content: str | bytes) -> bytes:
    """Return text as UTF-8, with its line ends as they are."""
    return content.encode() if isinstance(content, str) else content


def holds(path: PathLike, content: str | bytes) -> bool:
    """Tell whether a regular file has exactly this content."""
    data = encoded(content)
    try:
        status = os.lstat(path)
        if not stat.S_ISREG(status.st_mode) or status.st_size != len(data):
            return False
        with open(path, "rb") as file:
            return file.read() == data
    except (OSError, ValueError):
        return False


def holds_text(path: PathLike, content: str | bytes) -> bool:
    """Tell whether a file has this content, or what a checkout with CRLF line ends makes of it."""
    return holds(path, content) or holds(path, encoded(content).replace(b"\n", b"\r\n"))


def names_inside(folder: PathLike, names: Iterable[str]) -> list[str]:
    """Return the `/`-separated names that stay in a folder, through symbolic links too."""
    root = os.path.join(os.path.realpath(folder), "")
    parents = {"": True}

    def is_inside(name: str) -> bool:
        if "\0" in name or not {"", ".", ".."}.isdisjoint(name.split("/")):
            return False
        if sys.platform == "win32" and ("\\" in name or ":" in name):
            return False
        parent = name.rpartition("/")[0]
        if parent not in parents:
            with suppress(UnicodeError):
                parents[parent] = os.path.join(os.path.realpath(root + parent), "").startswith(root)
        return parents.get(parent, False)

    return [name for name in names if is_inside(name)]


def write_file(path: PathLike, content: str | bytes, *, private: bool = False) -> None:
    """Replace one file in a single step, creating its folder. A symbolic link is followed."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe, such as /dev/stdout, must not be replaced.
        with _reported(path), open(path, "wb") as file:
            file.write(encoded(content))
        return
    folder, name = os.path.split(os.path.realpath(path))
    write_files(folder, {name: content}, private=[name] * private)


def write_files(
    folder: PathLike, files: Mapping[str, str | bytes], remove: Iterable[str] = (), private: Collection[str] = ()
) -> None:
    """Write and remove files under a folder: all of them or, on a failure, none.

    A file that already has its content is left alone, and folders that a removal empties are removed too. Only their
    owner may read the files that `private` names.
    """
    folder = os.fspath(folder)
    names = {*files, *remove}
    if outside := names.difference(names_inside(folder, names)):
        raise K8sCdkError(f"{min(outside)!r} is not a file inside this folder; nothing was changed", Place(folder))
    removed = sorted(name for name in names - files.keys() if _is_file(os.path.join(folder, name)))
    # Where the file system ignores case, removing Web.yaml also removes web.yaml.
    renamed = {name.casefold() for name in removed}
    changed = {
        name: content
        for name, content in files.items()
        if name.casefold() in renamed
        or not holds(path := os.path.join(folder, name), content)
        or (name in private and _is_shared(path))
    }
    if changed or removed:
        _Transaction(folder, private).run(changed, removed)


def _is_shared(path: str) -> bool:
    return sys.platform != "win32" and bool(os.stat(path).st_mode & 0o077)


def _is_file(path: str) -> bool:
    return os.path.islink(path) or os.path.isfile(path)


class _Transaction:
    """Writes everything to a staging folder, where a full disk shows, and only then renames it into place."""

    def __init__(self, folder: str, private: Collection[str]) -> None:
        self._folder = folder
        self._private = {os.path.join(folder, name) for name in private}
        self._staging = os.path.join(folder, _STAGING + os.urandom(6).hex())
        self._undo: list[Callable[[], object]] = []

    def run(self, files: Mapping[str, str | bytes], remove: list[str]) -> None:
        try:
            with _reported(self._folder):
                self._make_folder(self._folder)
                os.mkdir(self._staging)
            self._apply(files, remove)
        except BaseException:
            self._roll_back()
            raise
        finally:
            _discard(self._staging)

    def _roll_back(self) -> None:
        """Undo every step. Each undo is noted before its step, since Ctrl-C can come at any point, so it may fail."""
        while self._undo:
            with suppress(KeyboardInterrupt):  # A second Ctrl-C must not leave the old files in the staging folder.
                with suppress(OSError):
                    self._undo[-1]()
                self._undo.pop()

    def _apply(self, files: Mapping[str, str | bytes], remove: list[str]) -> None:
        staged = {os.path.join(self._folder, name): self._staged(f"new{index}") for index, name in enumerate(files)}
        for (path, new), content in zip(staged.items(), files.values(), strict=True):
            opener = partial(os.open, mode=0o600 if path in self._private else 0o666)
            with _reported(path), open(new, "xb", opener=opener) as file:
                file.write(encoded(content))
        for name in remove:
            with _reported(os.path.join(self._folder, name)):
                self._remove(name)
        for path, new in staged.items():
            with _reported(path):
                self._replace(path, new)

    def _staged(self, name: str) -> str:
        return os.path.join(self._staging, name)

    def _remove(self, name: str) -> None:
        path, old = os.path.join(self._folder, name), self._staged(f"old{len(self._undo)}")
        self._undo.append(partial(os.replace, old, path))
        os.replace(path, old)
        with suppress(OSError):
            while name := name.rpartition("/")[0]:
                self._undo.append(partial(os.mkdir, parent := os.path.join(self._folder, name)))
                os.rmdir(parent)

    def _replace(self, path: str, new: str) -> None:
        if not _is_file(path):
            self._make_folder(os.path.dirname(path))
            self._undo.append(partial(os.remove, path))
            os.replace(new, path)
            return
        old = self._staged(f"old{len(self._undo)}")
        if not (os.path.islink(path) or path in self._private):
            with suppress(OSError):
                os.chmod(new, stat.S_IMODE(os.stat(path).st_mode))
        self._undo.append(partial(os.replace, old, path))
        try:
            os.link(path, old, follow_symlinks=False)
        except (OSError, NotImplementedError):
            os.replace(path, old)
        os.replace(new, path)

    def _make_folder(self, folder: str) -> None:
        if folder and not os.path.isdir(folder):
            self._make_folder(os.path.dirname(folder))
            self._undo.append(partial(os.rmdir, folder))
            os.makedirs(folder, exist_ok=True)


def _discard(staging: str) -> None:
    with suppress(OSError):
        if not os.path.islink(staging):
            for name in os.listdir(staging):
                os.remove(os.path.join(staging, name))
            os.rmdir(staging)


@contextmanager
def _reported(path: PathLike) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, UnicodeError) as error:
        reason = "a file is in the way of a folder" if isinstance(error, FileExistsError) else None
        reason = reason or getattr(error, "strerror", None) or "the name or the text is not valid Unicode"
        raise K8sCdkError(f"cannot write: {reason}; nothing was changed", Place(os.fspath(path))) from None


@contextmanager
def locked(folder: PathLike) -> Iterator[None]:
    """Create a folder, wait until no other process holds it, and clear what a killed run left. Not reentrant."""
    with ExitStack() as stack:
        with _reported(folder):
            os.makedirs(folder, exist_ok=True)
            _lock(os.fspath(folder), stack)
            for name in os.listdir(folder):
                if name.startswith(_STAGING):
                    _discard(os.path.join(folder, name))
        yield


if sys.platform == "win32":

    def _lock(folder: str, stack: ExitStack) -> None:
        import errno
        import hashlib
        import msvcrt
        import tempfile

        # Windows cannot lock a folder, so a file named after it stands in.
        digest = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(folder)))).hexdigest()
        descriptor = os.open(os.path.join(tempfile.gettempdir(), f"k8scdk-{digest}.lock"), os.O_CREAT | os.O_RDWR)
        stack.callback(os.close, descriptor)
        while True:
            try:
                msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
                break
            except OSError as error:
                if error.errno != errno.EDEADLOCK:
                    raise
        stack.callback(msvcrt.locking, descriptor, msvcrt.LK_UNLCK, 1)

else:

    def _lock(folder: str, stack: ExitStack) -> None:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        # Some network file systems cannot lock a folder. Each file is still replaced whole there.
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
