"""Running the project's app for a command."""

from __future__ import annotations

import argparse
import contextlib
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from typing import Any

from k8scdk.base.system import console
from k8scdk.cli import reporter
from k8scdk.cli.answers import Report
from k8scdk.cli.script import run_script
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of, warn
from k8scdk.project.folder import Project, open_project, project_folder
from k8scdk.synth.host import VARIABLE, serving
from k8scdk.synth.mailbox import Mailbox
from k8scdk.synth.request import Question, Request

_PLAIN_PYTHON = re.compile(r"python3? +([\w./-]+\.py)")


class _AppFailedError(K8sCdkError):
    """The app's own process failed, and has said why."""


def _context_pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key or not equals:
        raise argparse.ArgumentTypeError("expected KEY=VALUE")
    return key, value


def not_empty(text: str) -> str:
    """Refuse an empty option, which is what an unset shell variable gives."""
    if not text:
        raise argparse.ArgumentTypeError("may not be empty")
    return text


class _Once(argparse.Action):
    """Stores an option's value. argparse would let a second one replace the first without a word."""

    def __call__(
        self, parser: argparse.ArgumentParser, options: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        if getattr(options, self.dest) not in (None, value):
            raise argparse.ArgumentError(self, "may be given only once; run the command for each")
        setattr(options, self.dest, value)


class _NoCache(argparse.Action):
    """Turns the cache off for this process, and for those that it starts."""

    def __call__(self, *_: object) -> None:
        from k8scdk.base.system.cache import OFF  # Slow to import, and most apps have nothing to cache.

        os.environ[OFF] = "1"


def add_app_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options of every command that runs the app."""
    parser.add_argument(
        "--app", metavar="CMD", type=not_empty, help="the command that runs the app (default: k8scdk.yaml's, or app.py)"
    )
    parser.add_argument(
        "-c",
        "--context",
        metavar="KEY=VALUE",
        type=_context_pair,
        action="append",
        default=[],
        help="set a context value; a.b=1 reaches into a map",
    )
    add_environment_argument(parser)
    parser.add_argument("--no-cache", action=_NoCache, nargs=0, help="neither read nor write the cache")
    parser.set_defaults(in_turn=False)


def add_environment_argument(parser: argparse.ArgumentParser) -> None:
    """Add the option that `chosen_project` reads."""
    parser.add_argument(
        "-e", "--environment", metavar="NAME", type=not_empty, action=_Once, help="one of k8scdk.yaml's environments"
    )
    parser.set_defaults(project=None)


def _project(options: argparse.Namespace) -> Project:
    """Return the project, which is read only once, so that its warnings are not repeated."""
    project: Project = options.project or open_project(project_folder(getattr(options, "script", None)))
    options.project = project
    return project


def chosen_project(options: argparse.Namespace) -> Project:
    """Return the project in the environment that the options name. If it has several and they name none, ask."""
    project = _project(options)
    if options.environment:
        return project.in_environment(options.environment)
    return project.in_only_environment("choose with -e NAME")


def each_environment(options: argparse.Namespace, command: Callable[[argparse.Namespace], int]) -> int:
    """Call `command` for each environment in turn, and return its highest exit status.

    It gets a copy of the options, with `environment` and `in_turn` set. An error in one environment is printed, and
    the next one still runs. With `-e`, or in a project without environments, this is just `command(options)`.
    """
    names = [] if options.environment else list(_project(options).environments)
    if not names:
        return command(options)
    statuses, broken = [], []
    for name in names:
        reporter.say(f"environment {name}")
        try:
            statuses.append(command(argparse.Namespace(**vars(options) | {"environment": name, "in_turn": True})))
        except K8sCdkError as error:
            if not isinstance(error, _AppFailedError):
                console.report(error)
            statuses.append(options.failure)
            broken.append(name)
    if broken:
        console.report(K8sCdkError(f"{len(broken)} of {len(names)} environments failed: {some_of(broken)}"))
    return max(statuses)


def ask_app(options: argparse.Namespace, *questions: Question[Any]) -> Report:
    """Run the app only to have it answer questions."""
    return run_app(options, Request(write=False, only_reads=True, questions=questions))


def run_app(options: argparse.Namespace, request: Request) -> Report:
    """Run the app that the options name. Unless it is to write, what it prints goes to stderr."""
    script, command = getattr(options, "script", None), options.app
    project = chosen_project(options)
    environment = project.environment.name if project.environment else None
    request = request._replace(project=project.folder, environment=environment, context=dict(options.context))
    if not script and not command:
        command = (project.config and project.config.app) or "python app.py"
        if plain := _PLAIN_PYTHON.fullmatch(command.strip()):
            script, command = plain[1], None
    with (
        tempfile.TemporaryDirectory(prefix="k8scdk.") as scratch,
        serving(request, mailbox := Mailbox.new(scratch)) as host,
    ):
        with contextlib.nullcontext() if request.write else _stdout_to_stderr():
            if command:
                _run_command(command)
            else:
                (_run_script_apart if options.in_turn else run_script)(script or "", project.folder)
        if answers := host.answers | mailbox.answers():
            host.end_script()
        for error in mailbox.late_changes():
            raise error
        keys_read = host.keys_read | mailbox.keys_read()
        is_complete = not (host.has_unfinished_app or mailbox.has_unfinished_app())
    if not answers:
        message = "the app never called synth(), so there is no output; end it with app.synth()"
        if command:
            raise K8sCdkError(f"`{command}`: {message}, and see that the command passes on ${VARIABLE}")
        raise K8sCdkError(message, Place(script or ""))
    _warn_of_unread_context(request, project, keys_read)
    return Report([answers[app_id] for app_id in sorted(answers)], project, is_complete=is_complete)


def _warn_of_unread_context(request: Request, project: Project, keys_read: set[str]) -> None:
    for key in sorted(request.context.keys() - keys_read):
        hint = did_you_mean(key, keys_read, f"read it with node.get_context({key!r})")
        warn(f"the app never read the context key {key!r} that -c set; {hint}")
    # Another script, or another branch of this one, may read a key of k8scdk.yaml. So only a likely typo counts.
    context = project.context
    missed = keys_read - context.keys() - request.context.keys()
    for key in sorted(context.keys() - keys_read - {"environment"}):
        if hint := did_you_mean(key, missed):
            warn(f"the app never read the context key {key!r}; {hint}", context[key].place)


@contextlib.contextmanager
def _stdout_to_stderr() -> Iterator[None]:
    """Keep stdout for the command's own data, also against programs that the app starts."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)


def _run_script_apart(script: str, project: str) -> None:
    """Run a file in a new process, so that nothing that it imports or changes outlasts the run."""
    import subprocess  # Slow to import, and most apps run in this process.

    python = [sys.executable, "-P", *(f"-W{option}" for option in sys.warnoptions)]
    if status := subprocess.call([*python, "-m", "k8scdk.cli.script", script, project]):
        raise (_AppFailedError if status == 1 else K8sCdkError)(f"the app exited with status {status}")


def _run_command(command: str) -> None:
    import subprocess  # Slow to import, and most apps run in this process.

    if status := subprocess.call(command, shell=True):
        hint = f'; to run a file, write --app "python {command}"' if os.path.isfile(command) else ""
        raise K8sCdkError(f"`{command}` exited with status {status}{hint}")
