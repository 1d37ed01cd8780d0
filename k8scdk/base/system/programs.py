"""Running helm, kustomize and kubectl."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from k8scdk.base.data import type_name
from k8scdk.base.limits import MAX_FILE_BYTES
from k8scdk.base.system.fetch import check_size, without_credentials
from k8scdk.errors import K8sCdkError

KUBECTL_HINT = "install it (https://kubernetes.io/docs/tasks/tools/) and put it on PATH"

_MESSAGE_LENGTH = 2**16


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
        """The start of stderr, without the credentials in URLs."""
        return without_credentials(self.stderr[:_MESSAGE_LENGTH])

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


def capture_program(
    arguments: Sequence[str],
    *,
    stdin: bytes | None = None,
    install_hint: str,
    on_line: Callable[[bytes], None] | None = None,
) -> Finished:
    """Run a program without a shell, and return its status and output. `on_line` gets each line as it comes."""
    name = os.path.basename(arguments[0])
    # With stdin and stderr in files, stdout is the only pipe, so reading it up to the limit cannot deadlock.
    with tempfile.TemporaryFile() as stdin_file, tempfile.TemporaryFile() as stderr_file:
        stdin_file.write(stdin or b"")
        stdin_file.seek(0)
        try:
            process = subprocess.Popen(arguments, stdin=stdin_file, stdout=subprocess.PIPE, stderr=stderr_file)
        except FileNotFoundError:
            raise K8sCdkError(f"the program {arguments[0]!r} was not found; {install_hint}") from None
        except (OSError, ValueError) as error:
            raise K8sCdkError(f"cannot run {arguments[0]!r}: {getattr(error, 'strerror', error)}") from None
        with process:
            assert process.stdout
            output, read = bytearray(), process.stdout.readline if on_line else process.stdout.read
            try:
                while part := read(MAX_FILE_BYTES + 1):
                    output += part
                    check_size(len(output), f"the output of {name}")
                    if on_line:
                        on_line(part)
            except BaseException:
                process.kill()
                raise
        stderr_file.seek(0)
        stderr = stderr_file.read(MAX_FILE_BYTES).decode(errors="replace").strip()
    return Finished(name, process.returncode, bytes(output), stderr)
