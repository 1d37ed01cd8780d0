"""What a run reports as it goes."""

from __future__ import annotations

import enum
from typing import NamedTuple

from k8scdk.base.data import Manifest
from k8scdk.errors import K8sCdkError, Place


class Happened(enum.Enum):
    """What has happened to an object."""

    SENT = enum.auto()
    """A write is on its way. If no other event follows, it may or may not have been done."""
    APPLIED = enum.auto()
    DELETED = enum.auto()
    REFUSED = enum.auto()
    SPARED = enum.auto()
    """It is not deleted after all, for a reason that came up after the plan was made."""
    AWAITED = enum.auto()
    """The run waits for it."""
    TROUBLED = enum.auto()
    """The run waits for it, and something is wrong that may yet pass."""
    READY = enum.auto()
    FAILED = enum.auto()
    """It cannot become ready, or the time is up."""
    UNRECORDED = enum.auto()
    """The run's revision cannot be written."""
    LINGERS = enum.auto()
    """It is deleted, and was still there at the end of the run, since its finalizers have yet to run."""


class Event(NamedTuple):
    """One thing that has happened to one object."""

    happened: Happened
    manifest: Manifest
    reason: str = ""
    place: Place | None = None
    log: tuple[str, ...] = ()
    """The last lines of a container that crashed."""


class RefusedError(K8sCdkError):
    """A step has failed, and its `REFUSED` or `FAILED` events have said why."""

    def __init__(self) -> None:
        super().__init__("some objects were refused or have failed")
