"""A Helm chart's objects, rendered by the `helm` program."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from k8scdk.api.chart import Chart
from k8scdk.api.include import Include
from k8scdk.api.input_paths import find_path
from k8scdk.base.data import Json, type_name
from k8scdk.base.places import user_frame
from k8scdk.base.system.programs import as_word, as_words
from k8scdk.base.values.lazy import Lazy
from k8scdk.base.values.struct import Struct, wire
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of, warn
from k8scdk.helm.flags import Flag, capability_flags, last_value, parse_flags
from k8scdk.helm.pitfalls import IGNORABLE, release_warnings
from k8scdk.helm.program import HelmProgram
from k8scdk.helm.release import Release, rendered
from k8scdk.synth.app_project import project_of
from k8scdk.synth.app_state import app_state_of
from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.constructs.names import Names
from k8scdk.synth.records import enclosing_chart
from k8scdk.synth.render.pipeline import plain_json

_LONGEST_RELEASE_NAME = 53
_CRD_FLAGS = ("--include-crds", "--skip-crds")


class HelmProps(Struct):
    """The keyword arguments of `Helm`, as a struct. They mean the same and have the same defaults."""

    chart: str | os.PathLike[str] = wire("chart")
    fill_namespace: bool | None = wire("fillNamespace", default=None)
    helm_executable: str | os.PathLike[str] | None = wire("helmExecutable", default=None)
    helm_flags: Sequence[str] | None = wire("helmFlags", default=None)
    ignore: Sequence[str] | None = wire("ignore", default=None)
    include_crds: bool | None = wire("includeCrds", default=None)
    install_hooks_only: bool | None = wire("installHooksOnly", default=None)
    namespace: str | None = wire("namespace", default=None)
    release_name: str | None = wire("releaseName", default=None)
    repo: str | None = wire("repo", default=None)
    values: Mapping[str, Any] | Struct | None = wire("values", default=None)
    version: str | None = wire("version", default=None)


class Helm(Include):
    """The objects that `helm template` gives for a chart. helm runs at once, and needs no cluster.

    `.Capabilities` follows the project's `kubeVersion`, if it sets one.

    Args:
        scope: A chart, or a construct inside one.
        id: A name for this construct that is unique in `scope`.
        chart: A folder, an archive or its URL, a name in `repo`, or an `oci://` reference. A relative path is looked
            for in the working directory, then in the project's folder, then beside the file that names it.
        fill_namespace: Put the release where `helm install -n` would: in `namespace`, or else in that of the `Chart`.
            By default, objects whose templates name no namespace get the `Chart`'s, with a warning if that splits the
            release. False keeps this without the warning.
        helm_executable: The program. By default, `helm`.
        helm_flags: More arguments for `helm template`, one word an item, such as `["-f", "prod.yaml"]`. Values given
            here win over `values`. By default, none.
        ignore: Warnings to leave out: `"changes"` for output that changes on every run, `"repeats"` for differing
            copies of one object, `"values"` for keys that look misspelt. By default, none.
        include_crds: Add the crds/ folders of the chart and its subcharts. By default they are left out, with a
            warning. False leaves them out without it.
        install_hooks_only: Leave out test, delete and rollback hooks, which no install or upgrade creates. By default
            they are ordinary objects, with a warning. False keeps them without it.
        namespace: `.Release.Namespace`. By default `default`, whatever the kube context says.
        release_name: `.Release.Name`. By default, one made from the construct's path.
        repo: The URL of the repository that has `chart`. By default, none.
        values: A dict or a struct. `None` in it keeps the chart's default, `NULL` removes the default, and a `Lazy`
            is produced now. By default, the chart's own.
        version: The version to download, or a range. By default, the newest.
    """

    def __init__(
        self,
        scope: Construct,
        id: str,
        *,
        chart: str | os.PathLike[str],
        fill_namespace: bool | None = None,
        helm_executable: str | os.PathLike[str] | None = None,
        helm_flags: Sequence[str] | None = None,
        ignore: Sequence[str] | None = None,
        include_crds: bool | None = None,
        install_hooks_only: bool | None = None,
        namespace: str | None = None,
        release_name: str | None = None,
        repo: str | None = None,
        values: Mapping[str, Any] | Struct | None = None,
        version: str | None = None,
    ) -> None:
        Construct.__init__(self, scope, id)
        here = self.__users_line()
        with self._loading(here):
            self._release_name = release_name or Names.to_dns_label(scope, max_len=_LONGEST_RELEASE_NAME, extra=[id])
            helm = HelmProgram(as_word("helm_executable", helm_executable or "helm"))
            own = _flags_for(repo=repo, version=version, namespace=namespace)
            own += [Flag("--include-crds")] if _choice("include_crds", include_crds) else []
            passed = self.__passed_flags(helm_flags)
            flags = [*own, *self.__capabilities(passed), *passed]
            release = Release(
                helm=helm,
                name=as_word("release_name", self._release_name),
                chart=self.__chart_path(as_word("chart", chart), flags, helm),
                flags=flags,
                values=_values(values),
                crds_decided=include_crds is not None or any(flag.name in _CRD_FLAGS for flag in passed),
                install_hooks_only=_choice("install_hooks_only", install_hooks_only),
                fill_namespace=_choice("fill_namespace", fill_namespace),
                ignore=_ignored(ignore),
                outer_namespace=self.__outer_namespace(is_needed=bool(fill_namespace and not namespace)),
                schemas=app_state_of(self.node).schemas,
                cluster_scoped=app_state_of(self.node).cluster_scoped,
            )
            with rendered(release) as run:
                self._add(run.documents(), here)
                warnings = [*_overridden(own, passed, include_crds), *release_warnings(run)]
        for message in warnings:
            warn(f"{self.node.path}: {message}", here)

    @property
    def release_name(self) -> str:
        """The name that was given, or else one made from the construct's path."""
        return self._release_name

    def __users_line(self) -> Place:
        """Return the line that made this construct, passing over the class that `k8scdk import` wrote for a chart."""
        frame = user_frame()
        imports = os.path.join(project_of(self.node).imports_folder, "")
        if os.path.abspath(frame.f_code.co_filename).startswith(imports) and frame.f_back:
            frame = frame.f_back
        return Place(frame.f_code.co_filename, frame.f_lineno)

    def __passed_flags(self, words: object) -> list[Flag]:
        flags = list(parse_flags(as_words("helm_flags", words, "['--set', 'a=1']")))
        if last_value(flags, "--output-dir"):
            raise K8sCdkError("with --output-dir, helm gives k8scdk no objects; remove it from helm_flags")
        for index, (name, files) in enumerate(flags):
            if name == "--values" and files:
                flags[index] = Flag(name, ",".join(find_path(file, self.node) for file in files.split(",")))
        return flags

    def __capabilities(self, passed: Sequence[Flag]) -> list[Flag]:
        version = project_of(self.node).kube_version
        return capability_flags(version) if version and not last_value(passed, "--kube-version") else []

    def __chart_path(self, chart: str, flags: Sequence[Flag], helm: HelmProgram) -> str:
        """Find a local chart. `name/chart` may instead mean a chart in a repository that helm knows by that name."""
        found = chart if last_value(flags, "--repo") else find_path(chart, self.node)
        return chart if found != chart and "/" in chart and helm.has_repository(chart.partition("/")[0]) else found

    def __outer_namespace(self, *, is_needed: bool) -> str | None:
        namespace: object = Chart.of(self).namespace if enclosing_chart(self) else None
        if not (is_needed or isinstance(namespace, str | None)):
            return "(lazy)"  # It may not be known until synth, and only a warning would show it.
        return as_word("the Chart's namespace", found) if (found := plain_json(namespace, keep_none=False)) else None


def _flags_for(**arguments: object) -> list[Flag]:
    return [Flag(f"--{name}", as_word(name, value)) for name, value in arguments.items() if value]


def _overridden(own: Iterable[Flag], passed: Sequence[Flag], include_crds: bool | None) -> Iterator[str]:
    """Yield a warning for each argument that a flag in `helm_flags` contradicts."""
    given = {flag.name: flag.value or "true" for flag in own}
    if include_crds is False:
        given["--include-crds"] = "false"
    for name, value in given.items():
        if last_value(passed, name) not in (None, value):
            yield f"{name} in helm_flags overrides {name[2:].replace('-', '_')}=; remove one of them"


def _choice(argument: str, value: object) -> bool | None:
    # A context value from `-c` is text, and Python takes the text "false" for true.
    if isinstance(value, Lazy) or (isinstance(value, str) and value.lower() in ("false", "no", "off", "0")):
        raise K8sCdkError(f"{argument} must be True or False, not {type_name(value)}")
    return None if value is None else bool(value)


def _ignored(given: object) -> list[str]:
    names = as_words("ignore", list(given) if isinstance(given, set | frozenset) else given, "['changes']")
    for name in names:
        if name not in IGNORABLE:
            hint = did_you_mean(name, IGNORABLE, f"it takes {some_of(IGNORABLE)}")
            raise K8sCdkError(f"ignore has no {name!r}; {hint}")
    return names


def _values(values: object) -> dict[str, Json]:
    data = plain_json(values, keep_none=False)
    if not isinstance(data, dict | None):
        raise K8sCdkError(f"values must be a dict, not {type_name(data)}; for a file, use helm_flags=['-f', FILE]")
    return data or {}
