"""Running other programs, such as helm, kustomize and sops."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import IO, NamedTuple

from k8scdk.base.data import type_name
from k8scdk.base.limits import MAX_FILE_BYTES
from k8scdk.base.system.fetch import check_size, without_credentials
from k8scdk.errors import K8sCdkError, scrubbed

KUBECTL_HINT = "install it (https://kubernetes.io/docs/tasks/tools/) and put it on PATH"

_MESSAGE_LENGTH = 2**16
_LINGERING_SECONDS = 2


class ProgramNotFoundError(K8sCdkError):
    """A program that is not installed."""


def as_word(argument: str, value: object) -> str:
    """Return a user's argument as one word of a command line."""
    if not isinstance(value, str | os.PathLike):
        raise K8sCdkError(f"{argument} must be a string, not {type_name(value)}")
    return os.fsdecode(value)


def as_words(argument: str, flags: object, example: str) -> list[str]:
    """Return a user's list of flags as words of a command line."""
    if flags is None:
        return []
    # A dict would lose its values, and a set would part each value from its flag.
    is_unordered = isinstance(flags, set | frozenset) and not all(str(flag).startswith("-") for flag in flags)
    loses_something = is_unordered or (isinstance(flags, Mapping) and flags)
    if isinstance(flags, str) or not isinstance(flags, Iterable) or loses_something:
        raise K8sCdkError(f"{argument} must be a list with one word in each item, such as {example}")
    return [as_word(f"each item of {argument}", flag) for flag in flags]


class Finished(NamedTuple):
    """What a program left, whether or not it succeeded."""

    name: str
    status: int
    stdout: bytes
    stderr: str
    """All of it, as the program wrote it. Print `message` instead."""

    @property
    def message(self) -> str:
        """The start of stderr, without decrypted values or the credentials in URLs."""
        return without_credentials(scrubbed(self.stderr)[:_MESSAGE_LENGTH])

    def failure(self) -> K8sCdkError:
        """Return an error that shows what the program said."""
        details = "".join(f"\n  {line}".rstrip(" ") for line in self.message.splitlines())
        return K8sCdkError(f"{self.name} failed with exit status {self.status}{':' if self.stderr else ''}{details}")


def run_program(
    arguments: Sequence[str], *, stdin: bytes | None = None, install_hint: str, quiet: bool = False
) -> bytes:
    """Run a program without a shell and return its output. It may print warnings unless `quiet`; a failure raises."""
    done = capture_program(arguments, stdin=stdin, install_hint=install_hint)
    if done.status:
        raise done.failure()
    if done.stderr and not quiet:
        print(done.message, file=sys.stderr)
    return done.stdout


def capture_program(arguments: Sequence[str], *, stdin: bytes | None = None, install_hint: str) -> Finished:
    """Run a program without a shell, and return its status and output."""
    name = os.path.basename(arguments[0])
    if any(scrubbed(word) != word for word in arguments):
        problem = f"a decrypted value would be on the command line of {name}, where other users can read it"
        raise K8sCdkError(f"{problem}; for helm, pass it in values=")
    try:
        process = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    except FileNotFoundError:
        raise ProgramNotFoundError(f"the program {arguments[0]!r} was not found; {install_hint}") from None
    except (OSError, ValueError) as error:
        raise K8sCdkError(f"cannot run {arguments[0]!r}: {getattr(error, 'strerror', error)}") from None
    assert process.stdin and process.stdout and process.stderr
    # The input and the messages may hold secrets, so they go through no file. `communicate` has no limit on size.
    messages = bytearray()
    threading.Thread(target=_feed, args=(process.stdin, stdin or b""), daemon=True).start()
    (listener := threading.Thread(target=_listen, args=(process.stderr, messages), daemon=True)).start()
    try:
        with process.stdout:
            output = process.stdout.read(MAX_FILE_BYTES + 1)
        check_size(len(output), f"the output of {name}")
        process.wait()
    except BaseException:
        process.kill()
        process.wait()
        raise
    # An agent that the program started, such as gpg's, may hold its stderr open for good.
    listener.join(_LINGERING_SECONDS)
    return Finished(name, process.returncode, output, messages.decode(errors="replace").strip())


def _feed(pipe: IO[bytes], data: bytes) -> None:
    with suppress(OSError), pipe:  # A program that fails may not read its input.
        pipe.write(data)


def _listen(pipe: IO[bytes], messages: bytearray) -> None:
    with pipe:
        while part := os.read(pipe.fileno(), _MESSAGE_LENGTH):
            messages += part if len(messages) < MAX_FILE_BYTES else b""
