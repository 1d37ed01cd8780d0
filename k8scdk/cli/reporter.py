"""All that a command tells its user beside its result. It goes to stderr, so that stdout can be piped."""

from __future__ import annotations

import sys

from k8scdk.base.terminal import one_line


def say(*lines: str) -> None:
    """Print each line, after whatever is waiting on stdout. A name in a line cannot steer the terminal."""
    print(end="", flush=True)  # Unlike sys.stdout.flush(), this also works when stdout is closed.
    for line in lines:
        print(one_line(line), file=sys.stderr, flush=True)


def show(text: str) -> None:
    """Print text that is already laid out and safe, such as formatted findings."""
    print(text, end="", file=sys.stderr, flush=True)


def step(line: str) -> None:
    """Name the work that starts now, on a terminal only: a CI log stays quiet."""
    if sys.stderr.isatty():
        say(line)


def progress(line: str) -> None:
    """Show a line that the next one overwrites, on a terminal only."""
    if sys.stderr.isatty():
        show(f"{one_line(line)}\r")


def clear(line: str) -> None:
    """Blank out a line that `progress` showed, so that a shorter one can follow."""
    progress(" " * len(line))


def can_ask() -> bool:
    """Tell whether someone is there to answer a question."""
    return bool(sys.stdin and sys.stdin.isatty())


def confirm(question: str) -> bool:
    """Ask a question. Anything but yes is a no."""
    show(f"{one_line(question)} [y/N] ")
    return sys.stdin.readline().strip().lower() in ("y", "yes")
