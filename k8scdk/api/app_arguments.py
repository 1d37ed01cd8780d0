"""Checking the arguments of `App`, and settling them against the command's flags and k8scdk.yaml."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any, TypeVar

from k8scdk.api.resolvers import IResolver
from k8scdk.base.data import type_name
from k8scdk.base.places import caller
from k8scdk.base.values.iterators import listed
from k8scdk.errors import K8sCdkError, warn
from k8scdk.project.folder import Project, open_project, project_folder, project_folder_of_test
from k8scdk.synth.request import Request

T = TypeVar("T")

HOW_TO_CHOOSE = 'run `k8scdk synth`, or write App(environment="NAME")'


def app_project(request: Request, app_file: str | None, environment: str | None, *, in_test: bool) -> Project:
    """Return an app's project. A script must run in one of its environments, while a test may do without."""
    project = open_project(request.project or (project_folder_of_test if in_test else project_folder)(app_file))
    if (name := request.environment or environment) is not None:
        return project.in_environment(name, caller())
    return project if in_test or not project.environment_names else project.in_only_environment(HOW_TO_CHOOSE, caller())


def app_folder(request: Request, project: Project, outdir: str | os.PathLike[str] | None) -> str:
    """Return the folder that an app writes to."""
    if request.outdir or outdir is None:
        return request.outdir or project.output
    if not (environment := project.environment):
        return os.fspath(outdir)
    folder = os.path.join(outdir, environment.name)
    if request.environment and environment.output and os.path.abspath(folder) != os.path.abspath(project.output):
        problem = f"outdir sends {environment.name!r} to {folder}, not to its own output, {environment.output}"
        warn(f"{problem}; remove outdir, and set 'output' in k8scdk.yaml", caller())
    return folder


def check_type(name: str, value: object, kind: Any, wanted: str) -> None:
    """Refuse an argument that is given and has another type."""
    if value is not None and not isinstance(value, kind):
        raise K8sCdkError(f"{name} takes {wanted}, not {type_name(value)}", caller())


def items_of(name: str, given: Iterable[T] | None) -> tuple[T, ...]:
    """Return the items of a list argument, reading an iterator once."""
    check_type(name, given, Iterable, "a list")
    return tuple(listed(given) or ())


def checked_resolvers(given: Iterable[IResolver] | None) -> tuple[IResolver, ...]:
    """Return the `resolvers` argument."""
    resolvers = items_of("resolvers", given)
    if not all(callable(getattr(resolver, "resolve", None)) for resolver in resolvers):
        raise K8sCdkError("each of an app's resolvers needs a resolve(context) method", caller())
    return resolvers
