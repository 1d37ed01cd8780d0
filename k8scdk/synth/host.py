"""The program that an app is made in: a command's run, a script, or anything else that uses k8scdk as a library."""

from __future__ import annotations

import atexit
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Literal

from k8scdk.base.system import console
from k8scdk.base.values.copies import check_copies
from k8scdk.errors import K8sCdkError, Place, warn
from k8scdk.synth.app_state import SynthStatus
from k8scdk.synth.output.folder import Writer, remove_superseded, write_output
from k8scdk.synth.request import Answer, Request

if TYPE_CHECKING:
    from k8scdk.synth.mailbox import Mailbox

VARIABLE = "K8SCDK_REQUEST"
"""Names the command's mailbox, for apps in other processes."""


class Host:
    """What the apps of one process share. Without a mailbox, no command is involved."""

    def __init__(self, request: Request, mailbox: Mailbox | None = None, *, is_the_command: bool = False) -> None:
        self.request = request
        self.answers: dict[str, Answer] = {}
        """By the id of the app, if this process is the command itself."""
        self.keys_read: set[str] = set()
        self._mailbox = mailbox
        self._command_pid = os.getpid() if is_the_command else None
        self._watched: dict[str, SynthStatus] = {}
        """By the id of the app."""
        self._written: dict[tuple[str, str], dict[str, frozenset[str]]] = {}
        """By output folder and script: the names that each app has written."""
        self._lock = threading.Lock()
        self._ends_at_exit = False

    @property
    def has_command(self) -> bool:
        return self._mailbox is not None

    def new_app_id(self) -> str:
        """Return an id that sorts after those of the apps made before, in any process."""
        return f"{time.monotonic_ns():020}-{len(self._watched):06}-{os.urandom(4).hex()}"

    def watch(self, app_id: str, status: SynthStatus, *, in_script: bool) -> None:
        """Take note of a new app. Only a script or a command's app may change anything process-wide."""
        if in_script or self._mailbox:
            self._watched[app_id] = status
            if self._mailbox:
                # A worker runs nothing at its exit, so the command is told at once.
                status.on_late_change = partial(self._mailbox.put_late_change, app_id)
            if self._mailbox and self._command_pid != os.getpid():
                self._mailbox.put_unfinished(app_id)
            if not self._ends_at_exit and self._command_pid is None:
                self._ends_at_exit = True
                console.install()
                atexit.register(self._at_exit)

    def write(self, app_id: str, answer: Answer, place: Place) -> None:
        """Write an app's files to its folder."""
        with self._lock:
            by_app = self._written.setdefault((answer.outdir, answer.script), {})
            own = by_app.get(app_id, frozenset())
            neighbours = frozenset(name for other, names in by_app.items() if other != app_id for name in names)
            writer = Writer(answer.script, own, neighbours, self._removal(), _in_worker(), place)
            write_output(answer.outdir, answer.files, writer, answer.private)
            # Names that another app has taken over are forgotten, so that a long-running program does not grow.
            for other in [other for other, names in by_app.items() if names <= answer.files.keys()]:
                del by_app[other]
            by_app[app_id] = frozenset(answer.files)

    def _removal(self) -> Literal["now", "now if alone", "later"]:
        if self._mailbox:
            return "now if alone" if self._command_pid == os.getpid() else "later"
        return "now if alone" if self._ends_at_exit and not _in_worker() else "now"

    def answer(self, app_id: str, answer: Answer, *, is_written: bool) -> None:
        """Hand an app's answer to the command, if there is one."""
        if self._command_pid == os.getpid():
            self.answers[app_id] = answer
        elif self._mailbox:
            self._mailbox.put_answer(app_id, answer, is_written=is_written)
            self._mailbox.put_keys_read(self.keys_read)

    @property
    def has_unfinished_app(self) -> bool:
        """Whether the old files of some app are still wanted."""
        return any(map(_is_unfinished, self._watched.values()))

    def end_script(self) -> None:
        """Report what the script, which has ended, left out of the output.

        A command fails for a change that came too late. Without one, Python is already exiting and can only warn.
        """
        for status in self._watched.values():
            status.warn_if_never_synthesized()
            try:
                check_copies()
            except K8sCdkError as error:
                status.set_late_change(error)
            if status.late_change and not self._mailbox:
                warn(status.late_change.message, status.late_change.place)

    def _at_exit(self) -> None:
        # Python sets `last_value` when an exception ends the program, which then has a better explanation.
        if hasattr(sys, "last_value"):
            return
        self.end_script()
        try:
            if self._mailbox:
                self._mailbox.put_keys_read(self.keys_read)
                for app_id, status in self._watched.items():
                    if not _is_unfinished(status):
                        self._mailbox.put_finished(app_id)
            elif not self.has_unfinished_app:
                for folder, script in self._written:
                    remove_superseded(folder, script)
        except K8sCdkError as error:
            console.report(error)


def _is_unfinished(status: SynthStatus) -> bool:
    """Tell whether an app failed, or has charts and was never synthesized."""
    return status.failed or (status.needs_synth and status.has_charts)


def _in_worker() -> bool:
    multiprocessing = sys.modules.get("multiprocessing")
    return multiprocessing is not None and multiprocessing.parent_process() is not None


def script_of(app_file: str | None) -> str:
    """Return the file that the program was started from. If that is a tool such as pytest, the app's own file."""
    return main_script() or os.path.abspath(app_file or "-")


def main_script() -> str | None:
    """Return the file that the program was started from, or `None` if that is an installed tool such as pytest."""
    main: str | None = getattr(sys.modules.get("__main__"), "__file__", None)
    return None if main is None or os.path.abspath(main).startswith(_TOOL_FOLDERS) else os.path.abspath(main)


_TOOL_FOLDERS = tuple(
    os.path.join(prefix, name, "")
    for prefix in (sys.prefix, sys.base_prefix)
    for name in ("bin", "Scripts", "lib", "Lib")
)
_hosts: list[Host] = []
"""The last is the current one. It is global, and no context variable, so that it reaches apps in threads."""
_hosts_lock = threading.Lock()


def current_host() -> Host:
    """Return the host for a new app."""
    with _hosts_lock:
        if not _hosts and os.environ.get(VARIABLE):
            from k8scdk.synth.mailbox import Mailbox  # This loads pickle, which a script by itself does not need.

            mailbox = Mailbox(os.environ[VARIABLE])
            console.install()
            _hosts.append(Host(mailbox.request(), mailbox))
        elif not _hosts:
            _hosts.append(Host(Request()))
        return _hosts[-1]


@contextmanager
def serving(request: Request, mailbox: Mailbox) -> Iterator[Host]:
    """Let a command's request reach every app that is made meanwhile, in this process and in those that it starts."""
    mailbox.put_request(request)
    outer, os.environ[VARIABLE] = os.environ.get(VARIABLE), mailbox.address
    _hosts.append(host := Host(request, mailbox, is_the_command=True))
    try:
        yield host
    finally:
        _hosts.remove(host)
        if outer is None:
            os.environ.pop(VARIABLE, None)
        else:
            os.environ[VARIABLE] = outer
