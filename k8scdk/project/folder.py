"""The project around an app: its folder, its k8scdk.yaml, its chosen environment and its imports."""

from __future__ import annotations

import os
from collections.abc import Mapping
from fnmatch import fnmatchcase
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from k8scdk.errors import K8sCdkError, Place, did_you_mean, short_path, some_of
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.project.context import ContextValue

if TYPE_CHECKING:
    from k8scdk.kube.checks.ignores import Ignore
    from k8scdk.kube.checks.options import CheckOptions
    from k8scdk.project.config import Config, Environment

IMPORTS = "imports"
_CONFIG = "k8scdk.yaml"


class Project(NamedTuple):
    """A project, as one of its environments sees it."""

    folder: str
    """An absolute path."""
    config: Config | None = None
    """`None` if there is no k8scdk.yaml."""
    environment: Environment | None = None
    """`None` if none was chosen."""

    @property
    def environments(self) -> Mapping[str, Environment]:
        """Those that have a name of their own, which a command goes through in turn."""
        return self.config.environments if self.config else {}

    @property
    def patterns(self) -> Mapping[str, Environment]:
        """Those that stand for any name that matches, such as `pr-*`."""
        return self.config.patterns if self.config else {}

    @property
    def environment_names(self) -> list[str]:
        """All that there are to choose from, patterns included."""
        return [*self.environments, *self.patterns]

    def pattern_for(self, name: str) -> Environment | None:
        """Return the first pattern that a name matches."""
        return next((entry for pattern, entry in self.patterns.items() if fnmatchcase(name, pattern)), None)

    def _setting(self, name: str) -> Any:
        """Return the environment's value for a key, or else the project's."""
        values = (getattr(holder, name, None) for holder in (self.environment, self.config))
        return next((value for value in values if value is not None), None)

    @property
    def kube_version(self) -> str | None:
        """`kubeVersion`, as it is written."""
        version: str | None = self._setting("kube_version")
        return version

    @property
    def allowed_tracked_secrets(self) -> list[str]:
        """`allowTrackedSecrets`, as patterns for names."""
        allowed = self._setting("allow_tracked_secrets")
        return ["*"] if allowed is True else [*(allowed or ())]

    @property
    def encrypts_secrets(self) -> bool:
        return bool(self._setting("encrypt_secrets"))

    @property
    def context(self) -> dict[str, ContextValue]:
        """The context values that k8scdk.yaml gives the app."""
        values = self.config.context if self.config else {}
        if environment := self.environment:
            values = {"environment": ContextValue(environment.name, environment.place), **environment.context}
        return {key: value for key, value in values.items() if value.value is not None}

    @property
    def imports_folder(self) -> str:
        """Where the generated bindings are, as an absolute path."""
        return os.path.normpath(os.path.join(self.folder, (self.config and self.config.import_directory) or IMPORTS))

    @property
    def base_output(self) -> str:
        """The output folder of a project without environments, which otherwise holds a folder for each."""
        if self.config and self.config.output:
            return short_path(self.config.folder / self.config.output)
        # Environments may name outputs of their own, and all must start from the same folder.
        default = short_path(os.path.join(self.folder, "dist")) if self.environment_names else "dist"
        return os.environ.get("CDK8S_OUTDIR") or default

    @property
    def output(self) -> str:
        """The folder to write to, unless the command or the app names another."""
        if self.config and self.environment and self.environment.output:
            return short_path(self.config.folder / self.environment.output)
        return os.path.join(self.base_output, self.environment.name) if self.environment else self.base_output

    @property
    def ignores(self) -> list[Ignore]:
        """The entries of `ignore`."""
        from k8scdk.kube.checks.ignores import read_ignores  # A plain synth does not need it.

        return read_ignores(self.config.ignore if self.config else ())

    def check_options(self, given: CheckOptions) -> CheckOptions:
        """Return a command's options for the checks, completed from k8scdk.yaml."""
        return given._replace(kube_version=given.kube_version or self.kube_version, ignores=self.ignores)

    def in_environment(self, name: str, place: Place | None = None) -> Project:
        """Return the project as the named environment sees it. `place` is where the name was given."""
        if name in self.environments:
            return self._replace(environment=self.environments[name])
        if pattern := self.pattern_for(name):
            project = self._replace(environment=pattern.named(name, place))
            _check_outputs_are_apart(project)
            return project
        names = self.environment_names
        others = f"choose one of {some_of(names)}" if names else f"define some under 'environments' in {_CONFIG}"
        if not self.config:
            others = f"there is no {_CONFIG} here, so run this in the project's folder or {others}"
        raise K8sCdkError(
            f"the project has no environment {name!r}; {did_you_mean(name, self.environments, others)}", place
        )

    def in_only_environment(self, how: str, place: Place | None = None) -> Project:
        """Choose the environment if there is just one. If there are several, raise, and say `how` to choose."""
        if self.environment or not self.environment_names:
            return self
        if len(self.environments) > 1 or self.patterns:
            raise K8sCdkError(f"this needs one of the environments {some_of(self.environment_names)}; {how}", place)
        return self.in_environment(next(iter(self.environments)))


def open_project(folder: str | os.PathLike[str]) -> Project:
    """Return the project in a folder, with no environment chosen. Without a k8scdk.yaml, its reader stays unloaded."""
    folder = os.path.abspath(folder)
    if not os.path.lexists(os.path.join(folder, _CONFIG)):
        if os.path.exists(misnamed := os.path.join(folder, "k8scdk.yml")):
            raise K8sCdkError(f"settings are read only from {_CONFIG}; rename this file", Place(misnamed))
        return Project(folder)
    from k8scdk.project.config import load_config

    project = Project(folder, load_config(folder))
    _check_outputs_are_apart(project)
    return project


def _check_outputs_are_apart(project: Project) -> None:
    """Refuse environments that would overwrite each other's files, or be applied along with each other."""
    environments = {
        **project.environments,
        **({project.environment.name: project.environment} if project.environment else {}),
    }
    outputs = {name: project._replace(environment=entry).output for name, entry in environments.items()}
    # Some file systems ignore case. In this order, a folder comes just before those inside it.
    ordered = sorted((os.path.join(os.path.abspath(path), "").casefold(), name) for name, path in outputs.items())
    for (outer, first), (inner, second) in pairwise(ordered):
        if inner.startswith(outer):
            message = (
                f"the output of {second!r} ({outputs[second]}) is {'the same as' if inner == outer else 'inside'}"
                f" that of {first!r} ({outputs[first]}); give each environment a folder of its own"
            )
            raise K8sCdkError(message, environments[second].place)


def project_folder(script: str | os.PathLike[str] | None) -> str:
    """Return the script's folder if it looks like a project, or else the working directory."""
    folder = os.path.dirname(os.path.abspath(script)) if script is not None else None
    return folder if folder and _looks_like_project(folder) else os.getcwd()


def project_folder_of_test(file: str | None) -> str:
    """Return the project that a test's file is in, when the tests are run from above that project or inside it.

    A test that has moved to an unrelated folder, such as a temporary one, wants to work there.
    """
    from k8scdk.project.config import enclosing_project

    usual, here = project_folder(file), os.path.realpath(os.getcwd())
    if file is None or usual != os.getcwd() or not (project := enclosing_project(file)):
        return usual
    is_inside = os.path.commonpath([project, here]) == str(project) and not _looks_like_project(here)
    return str(project) if project.is_relative_to(here) or is_inside else usual


def _looks_like_project(folder: str) -> bool:
    return any(os.path.exists(os.path.join(folder, name)) for name in (_CONFIG, IMPORTS))


def project_schemas(folder: str | os.PathLike[str], config: Config | None = None) -> Schemas:
    """Return the kinds in a project's imports over the built-in ones, with the merge hints in its k8scdk.yaml."""
    project = Project(os.path.abspath(folder), config) if config else open_project(folder)
    schemas = Schemas(map(stored.load, stored.files_under(project.imports_folder)))
    if not project.config or not project.config.merge_hints:
        return schemas
    from k8scdk.kube.schema.merging.hints import hints_from_config

    return schemas.with_hints(hints_from_config(project.config.merge_hints))
