"""Errors and warnings. Their text says where, what is wrong and what to try, and never holds a Secret's value."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterable
from functools import cache
from types import FrameType
from typing import NamedTuple, Self

import attr

__all__ = [
    "K8sCdkError",
    "K8sCdkWarning",
    "OffSchemaPatchError",
    "PatchError",
    "UnknownFieldError",
    "did_you_mean",
    "some_of",
]

OWN_FILES = (os.path.dirname(__file__) + os.sep, os.path.dirname(attr.__file__) + os.sep, "<attrs generated")
"""How the file names of code that is not the user's begin. attrs calls back into k8scdk, as from `evolve`."""

_PYTHONS_FILES = (os.path.dirname(os.__file__) + os.sep, os.path.dirname(sys.executable or os.__file__) + os.sep)
"""The standard library, and the scripts that start installed programs."""


HIDDEN_TEXTS: set[str] = set()
"""Decrypted values in each spelling, which no message may hold."""

MASK = "(hidden)"


def scrubbed(text: str) -> str:
    """Return a message with each decrypted value masked."""
    for hidden in sorted(HIDDEN_TEXTS, key=len, reverse=True):
        text = text.replace(hidden, MASK)
    return text


def user_frame() -> FrameType:
    """Return the innermost frame that is not k8scdk's own."""
    frame = sys._getframe(1)
    while frame.f_code.co_filename.startswith(OWN_FILES) and frame.f_back:
        frame = frame.f_back
    return frame


def short_path(path: str | os.PathLike[str]) -> str:
    """Return a path relative to the working directory, if it lies below it."""
    text, here = os.fspath(path), os.getcwd()
    return "." if text == here else text.removeprefix(os.path.join(here, ""))


@cache
def library_folder(file: str) -> str | None:
    """Return the folder into which a file was installed, such as site-packages. `None` for any other file."""
    for entry in sorted(filter(os.path.isabs, map(str, sys.path)), key=len, reverse=True):
        if file.startswith(folder := os.path.join(entry, "")):
            return folder if _holds_libraries(entry) else None
    return None


@cache
def _holds_libraries(folder: str) -> bool:
    if os.path.basename(folder) in ("site-packages", "dist-packages") or folder.endswith(".whl"):
        return True
    # `pip install --target` fills any folder. If that is the script's own, the user's files are there too.
    is_target = folder not in (sys.path[0], os.getcwd()) and os.path.isdir(folder) and os.access(folder, os.R_OK)
    return is_target and any(name.endswith(".dist-info") for name in os.listdir(folder))


def is_apps_file(file: str) -> bool:
    """Tell whether code is the user's to change, and not that of k8scdk, of a library or of Python."""
    return not (library_folder(file) or file.startswith(("<", *OWN_FILES, *_PYTHONS_FILES)))


def app_frame(frame: FrameType) -> FrameType | None:
    """For a frame in an installed library, return the app's call that led there. `None` for any other frame."""
    outer: FrameType | None = frame if library_folder(frame.f_code.co_filename) else None
    while outer and not is_apps_file(outer.f_code.co_filename):
        # What a module does as it is imported, or as an installed app, is no call of the user's.
        outer = None if outer.f_code.co_name == "<module>" else outer.f_back
    return outer


class Place(NamedTuple):
    """A file or URL, and a line in it if one is known. Prints as `app.py:14`, or `app.py:14 (via shop/web.py:7)`."""

    file: str
    line: int | None = None
    library: Place | None = None
    """If this line calls an installed library, the line there that did the work."""

    @classmethod
    def of_frame(cls, frame: FrameType) -> Place:
        """Return a frame's line. For a frame in a library, that is the app's call, with the library's line."""
        place, outer = cls(frame.f_code.co_filename, frame.f_lineno), app_frame(frame)
        return cls(outer.f_code.co_filename, outer.f_lineno, place) if outer else place

    def reached_from(self, call: Place) -> Place:
        """If this place is in a library, return the app's `call` with this place after it. Otherwise return itself."""
        place = self._replace(file=os.path.abspath(self.file))
        return call._replace(library=place) if library_folder(place.file) and not library_folder(call.file) else self

    def __str__(self) -> str:
        name = short_path(self.file)
        text = name if self.line is None else f"{name}:{self.line}"
        if self.library is None:
            return text
        file = self.library.file
        return f"{text} (via {self.library._replace(file=file.removeprefix(library_folder(file) or ''))})"


class K8sCdkError(Exception):
    """The base of every error that bad input causes.

    Args:
        message: What is wrong, and what to try.
        place: The file and line to show before the message. By default, none.
    """

    def __init__(self, message: str, place: Place | None = None) -> None:
        self.message = scrubbed(message)
        super().__init__(self.message, place)
        self.place = place

    @classmethod
    def at_caller(cls, message: str) -> Self:
        """Make an error that points at the innermost line, of the calls now running, that is not k8scdk's own.

        Args:
            message: What is wrong, and what to try.
        """
        return cls(message, Place.of_frame(user_frame()))

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class UnknownFieldError(K8sCdkError, TypeError, AttributeError):
    """A keyword or attribute that a class does not take. Code that expects Python's own error catches it too."""


class PatchError(K8sCdkError):
    """A patch that cannot be applied exactly."""


class OffSchemaPatchError(PatchError):
    """In strict mode: patches that leave an object outside its schema."""


class K8sCdkWarning(UserWarning):
    """Something that was written as asked, but is probably a mistake."""


def warn(message: str, place: Place | None = None) -> None:
    """Issue a `K8sCdkWarning`."""
    message = scrubbed(message)
    # With the user's file as its location, Python would echo the source line, which may hold a secret.
    warnings.warn_explicit(f"{place}: {message}" if place else message, K8sCdkWarning, "k8scdk", 0, module="k8scdk")


def did_you_mean(name: str, known: Iterable[str], otherwise: str = "", *, cutoff: float = 0.65) -> str:
    """Return "did you mean 'x'?" for the closest known name, to end a message with.

    Args:
        name: What the user wrote.
        known: The names that would have been right.
        otherwise: What to return if none is close. By default, empty text.
        cutoff: How alike two names must be, from 0 to 1. By default, 0.65.
    """
    import difflib  # Slow to import, and only a mistake needs it.

    by_fold = {candidate.casefold(): candidate for candidate in known}
    close = difflib.get_close_matches(name.casefold(), by_fold, n=1, cutoff=cutoff)
    return f"did you mean {by_fold[close[0]]!r}?" if close else otherwise


def some_of(names: Iterable[object], most: int = 8) -> str:
    """List the first few names for a message, and say how many more there are.

    Args:
        names: The names, or any values that print as names.
        most: How many to show. By default, 8.
    """
    shown = [str(name) for name in names]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if len(shown) > most else "")
