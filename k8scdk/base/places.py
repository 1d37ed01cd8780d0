"""Where in the user's files something was written."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from types import CodeType, FrameType
from typing import Any, TypeAlias

from k8scdk.errors import OWN_FILES, Place, app_frame, is_apps_file, library_folder
from k8scdk.errors import user_frame as user_frame

Site: TypeAlias = tuple[Any, ...]
"""A code object and an offset in it. Python finds a line by scanning, so that waits for a message.

A site in a library goes on with the app's call of that library.
"""


def is_ours(code: CodeType) -> bool:
    """Tell whether a code object belongs to k8scdk rather than to the user."""
    return code.co_filename.startswith(OWN_FILES)


def call_site() -> Site:
    """Return the point in the user's code that led to this call."""
    return site_at(user_frame())


def site_at(frame: FrameType) -> Site:
    """Return the point that a frame has reached."""
    outer = app_frame(frame)
    return (frame.f_code, frame.f_lasti, outer.f_code, outer.f_lasti) if outer else (frame.f_code, frame.f_lasti)


def place_of(site: Site | Place) -> Place:
    """Return the file and line of a site."""
    if isinstance(site, Place):
        return site
    if len(site) == 4:
        return place_of(site[2:])._replace(library=place_of(site[:2]))
    code, offset = site
    ranges = _line_ranges(code)
    return Place(code.co_filename, ranges[bisect_right(ranges, offset, key=itemgetter(0)) - 1][2])


@lru_cache(maxsize=64)
def _line_ranges(code: CodeType) -> list[tuple[int, int, int | None]]:
    return list(code.co_lines())


def caller() -> Place:
    """Return the user's file and line that led to this call."""
    return place_of(call_site())


def outer_sites(frame: FrameType, most: int = 3) -> tuple[CodeType | int, ...]:
    """Return the sites of a frame's nearest callers, end to end in one tuple, since every construct keeps one."""
    found: tuple[CodeType | int, ...] = ()
    outer = frame.f_back
    while outer and len(found) < 2 * most:
        found += (outer.f_code, outer.f_lasti)
        outer = outer.f_back
    return found


def user_places(sites: Sequence[Any]) -> list[Place]:
    """Return the lines of the user's own code among the result of `outer_sites`."""
    return _the_users(place_of(site) for site in zip(sites[::2], sites[1::2], strict=True))


def failure_places(error: BaseException) -> list[Place]:
    """Return the lines of the user's own code that an exception passed through, innermost first."""
    places, trace = [], error.__traceback__
    while trace:
        places.append(Place(trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    return _the_users(reversed(places))


def failure_place(error: BaseException) -> Place | None:
    """Return the innermost of those lines."""
    return next(iter(failure_places(error)), None)


def called_from(callers: Iterable[object]) -> str:
    """Return a line for each caller, to end a message with."""
    return "".join(f"\n  called from {place}" for place in callers)


def _the_users(places: Iterable[Place]) -> list[Place]:
    """Return the app's lines among some, innermost first. The first has the library's line that it led to, if any."""
    # A recursion would repeat its lines hundreds of times.
    distinct = [place for place in dict.fromkeys(places) if not place.file.startswith(OWN_FILES)]
    own = [place for place in distinct if is_apps_file(place.file)]
    inner = distinct[: distinct.index(own[0])] if own else []
    library = next((place for place in inner if library_folder(place.file)), None)
    return [library.reached_from(own[0]), *own[1:]] if library else own
