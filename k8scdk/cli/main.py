"""The command's entry point. Each subcommand is a module with `add_arguments(parser)` and `run(options)`."""

from __future__ import annotations

import argparse
import importlib
import io
import os
import re
import signal
import sys
from collections.abc import Sequence

from k8scdk.base.system import console
from k8scdk.cli import reporter
from k8scdk.errors import K8sCdkError, Place, did_you_mean

COMMANDS = {
    "init": ("init", "start a project"),
    "synth": ("synth", "run the app and write its manifests"),
    "import": ("import_", "generate typed classes from CRDs, OpenAPI documents or Helm charts"),
    "validate": ("validate", "give the API server's verdict, offline"),
    "diff": ("diff", "compare the app with a folder or the cluster"),
    "apply": ("apply", "show the plan, then apply the app to a cluster"),
    "status": ("status", "show whether the app is ready in a cluster, and why not"),
    "history": ("history", "list the deploys that a cluster has recorded"),
    "rollback": ("rollback", "go back to an earlier deploy"),
    "destroy": ("destroy", "delete what the project has applied to a cluster"),
    "ls": ("ls", "print the construct tree"),
    "graph": ("graph", "draw objects and their dependencies"),
    "blame": ("blame", "show what set a field"),
    "convert": ("convert", "turn manifests into an app"),
    "migrate": ("migrate", "convert a cdk8s Python project in place"),
    "schema": ("schema", "export schemas for other tools"),
    "completion": ("completion", "print the script that completes commands in a shell"),
}
"""By name: the module in this package, and the summary."""


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    """Build the parser, importing only the subcommand that was named."""
    parser = argparse.ArgumentParser(prog="k8scdk", description="Kubernetes manifests as Python code.")
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    named = [name for name in arguments[:1] if name in COMMANDS]
    for name in named or COMMANDS:
        module_name, summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if named:
            module = importlib.import_module(f"k8scdk.cli.{module_name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run, parser=command, usage_error=command.error)
            command.set_defaults(failure=getattr(module, "FAILURE", 1))
    return parser


def _parse(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> argparse.Namespace:
    """Parse as argparse does, with a suggestion for a misspelt command or option."""
    if arguments and arguments[0] not in COMMANDS and not arguments[0].startswith("-"):
        hint = did_you_mean(arguments[0], COMMANDS, "`k8scdk --help` lists them")
        parser.error(f"there is no command {arguments[0]!r}; {hint}")
    options, unknown = parser.parse_known_args(arguments)
    if unknown:
        command = getattr(options, "parser", parser)
        hint = did_you_mean(unknown[0], re.findall(r"--[\w-]+", command.format_help()), "see --help")
        command.error(f"unexpected argument {unknown[0]!r}; {hint}")
    return options


def _prepare_stdout() -> None:
    """Have stdout write UTF-8, and raise rather than lose text."""
    if sys.stdout is None:  # It was closed before we started.
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.FileIO):
            # Under PYTHONUNBUFFERED, Python ignores a write that a full disk cuts short. Line buffering does not.
            sys.stdout = open(sys.stdout.fileno(), "w", buffering=1, closefd=False)  # noqa: SIM115
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Python flushes stdout again as it exits, and a failure then would replace our message and status."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if "_ARGCOMPLETE" in os.environ:  # A shell asks what could come next.
        from k8scdk.cli.completion import complete

        complete(_parser(os.environ.get("COMP_LINE", "").split()[1:]))
    arguments = sys.argv[1:] if arguments is None else arguments
    _prepare_stdout()
    console.install()
    parser = _parser(arguments)
    options = _parse(parser, arguments)
    if options.version:
        from importlib.metadata import version  # Slow to import.

        print(f"k8scdk {version('k8scdk')}")
        return 0
    if not options.command:
        reporter.show(parser.format_help())
        return 2
    # CI cancels a job with SIGTERM, which would leave temporary files behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        _drop_unwritable_output()
        return 141
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        console.report(K8sCdkError("out of memory; split the input, or allow the process more"))
        status = options.failure
    except OSError as error:
        _drop_unwritable_output()
        place = Place(str(error.filename)) if error.filename else None
        console.report(K8sCdkError(error.strerror or str(error), place))
        status = options.failure
    except K8sCdkError as error:
        console.report(error)
        status = options.failure
    return int(status)
