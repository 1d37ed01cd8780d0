"""A Helm chart's objects, rendered by the `helm` program."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from k8scdk.api.chart import Chart
from k8scdk.api.include import Include
from k8scdk.api.input_paths import find_path
from k8scdk.base.data import Json, type_name
from k8scdk.base.places import user_frame
from k8scdk.base.system.programs import as_word, as_words
from k8scdk.base.values.struct import Struct, wire
from k8scdk.base.values.switches import check_switches
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of, warn
from k8scdk.helm.capabilities import asks_for_apis, crd_apis, version_flags
from k8scdk.helm.changes import provenance_of
from k8scdk.helm.flags import Flag, last_value, parse_flags
from k8scdk.helm.pitfalls import IGNORABLE, later_crd_errors, release_errors, release_warnings
from k8scdk.helm.program import HelmProgram
from k8scdk.helm.release import Cluster, Release, RenderedRelease, rendered
from k8scdk.synth.app_project import project_of
from k8scdk.synth.app_state import app_state_of
from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.constructs.names import Names
from k8scdk.synth.host import current_host
from k8scdk.synth.records import ObjectRecord, RandomSecret, crds_under, enclosing_chart, record_of
from k8scdk.synth.render.pipeline import plain_json

_LONGEST_RELEASE_NAME = 53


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
    """The objects that `helm install` would create for a chart. helm runs at once, and needs no cluster.

    Under `apply`, `status` and `diff --cluster`, the chart's `lookup` sees that cluster.

    `.Capabilities` has the project's `kubeVersion`, the chart's crds/ and the CRDs that the app has made so far.

    Args:
        scope: A chart, or a construct inside one.
        id: A name for this construct that is unique in `scope`.
        chart: A folder, an archive or its URL, a name in `repo`, or an `oci://` reference. A relative path is looked
            for in the working directory, then in the project's folder, then beside the file that names it.
        fill_namespace: Put the release where `helm install -n` would: in `namespace`, or else in that of the `Chart`.
            On by default. With False, objects whose templates name no namespace get only the `Chart`'s.
        helm_executable: The program. By default, `helm`.
        helm_flags: More arguments for `helm template`, one word an item, such as `["-f", "prod.yaml"]`. Values given
            here win over `values`. By default, none.
        ignore: What to accept: `"changes"` for output that changes on every run, `"later-crds"` for a chart that asks
            for a CRD which the app makes later, `"repeats"` for differing copies of one object, `"values"` for keys
            that look misspelt. By default, none.
        include_crds: Add the crds/ folders of the chart and its subcharts. On by default.
        install_hooks_only: Keep test, delete and rollback hooks out of the output, since no install or upgrade creates
            them. They stay in `api_objects`. On by default.
        namespace: `.Release.Namespace`. By default the `Chart`'s, or else `default`, whatever the kube context says.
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
            check_switches(
                fill_namespace=fill_namespace, include_crds=include_crds, install_hooks_only=install_hooks_only
            )
            self._release_name = release_name or Names.to_dns_label(scope, max_len=_LONGEST_RELEASE_NAME, extra=[id])
            helm = HelmProgram(as_word("helm_executable", helm_executable or "helm"))
            own = _flags_for(repo=repo, version=version, namespace=namespace)
            passed = self.__passed_flags(helm_flags)
            _refuse_contradictions(own, passed)
            own += _crd_flags(None if include_crds is None else bool(include_crds), passed)
            flags = [*own, *version_flags(project_of(self.node).kube_version, passed), *passed]
            fills = fill_namespace is None or bool(fill_namespace)
            target = current_host().request.target
            is_upgrade = target and partial(target.is_upgrade, self.node.path, self._release_name)
            release = Release(
                helm=helm,
                name=as_word("release_name", self._release_name),
                chart=self.__chart_path(as_word("chart", chart), flags, helm),
                flags=flags,
                values=_values(values),
                install_hooks_only=install_hooks_only is None or bool(install_hooks_only),
                fill_namespace=fills,
                ignore=_ignored(ignore),
                outer_namespace=self.__outer_namespace(is_needed=fills and not last_value(flags, "--namespace")),
                schemas=app_state_of(self.node).schemas,
                cluster_scoped=app_state_of(self.node).cluster_scoped,
                app_apis=crd_apis(crds_under(self.node.root)),
                cluster=Cluster(target.connection.context, is_upgrade) if target and is_upgrade else None,
            )
            with rendered(release) as run:
                if errors := list(release_errors(run)):
                    raise K8sCdkError("\n  ".join(errors))
                self.__add_release(run, here)
                warnings = list(release_warnings(run))
        for message in warnings:
            warn(f"{self.node.path}: {message}", here)

    @property
    def release_name(self) -> str:
        """The name that was given, or else one made from the construct's path."""
        return self._release_name

    def __add_release(self, run: RenderedRelease, here: Place) -> None:
        self._add(run.documents(), here)
        changes = [*run.checksums, *run.changes]
        for record, manifest in zip(map(record_of, self.api_objects), run.manifests, strict=True):
            assert isinstance(record, ObjectRecord)
            record.is_left_out = run.release.leaves_out
            if run.release.cluster:
                record.provenance = partial(provenance_of, changes, run.installed_from, manifest)
        if (chart := enclosing_chart(self)) and not run.release.cluster:
            secrets = (change for change in run.changes if change.is_secret)
            chart.random_secrets += [RandomSecret(self, change.description, change.is_in) for change in secrets]
        if asks_for_apis(run.chart_files) and "later-crds" not in run.release.ignore:
            self.node.add_validation(_LaterCrds(self, run))

    def __users_line(self) -> Place:
        """Return the line that made this construct, passing over the class that `k8scdk import` wrote for a chart."""
        frame = user_frame()
        imports = os.path.join(project_of(self.node).imports_folder, "")
        if os.path.abspath(frame.f_code.co_filename).startswith(imports) and frame.f_back:
            frame = frame.f_back
        return Place.of_frame(frame)

    def __passed_flags(self, words: object) -> list[Flag]:
        flags = list(parse_flags(as_words("helm_flags", words, "['--set', 'a=1']")))
        if last_value(flags, "--output-dir"):
            raise K8sCdkError("with --output-dir, helm gives k8scdk no objects; remove it from helm_flags")
        for index, (name, files) in enumerate(flags):
            if name == "--values" and files:
                flags[index] = Flag(name, ",".join(find_path(file, self.node) for file in files.split(",")))
        return flags

    def __chart_path(self, chart: str, flags: Sequence[Flag], helm: HelmProgram) -> str:
        """Find a local chart. `name/chart` may instead mean a chart in a repository that helm knows by that name."""
        found = chart if last_value(flags, "--repo") else find_path(chart, self.node)
        return chart if found != chart and "/" in chart and helm.has_repository(chart.partition("/")[0]) else found

    def __outer_namespace(self, *, is_needed: bool) -> str | None:
        namespace: object = Chart.of(self).namespace if enclosing_chart(self) else None
        if not (is_needed or isinstance(namespace, str | None)):
            return None  # It may not be known until synth.
        return as_word("the Chart's namespace", found) if (found := plain_json(namespace, keep_none=False)) else None


class _LaterCrds:
    """The validation that a release has not missed a CRD which the app made after it."""

    def __init__(self, release: Helm, run: RenderedRelease) -> None:
        self._release = release
        self._errors = cache(lambda apis: list(later_crd_errors(run, apis)))

    def validate(self) -> list[str]:
        return self._errors(frozenset(crd_apis(crds_under(self._release.node.root, but=self._release))))


def _flags_for(**arguments: object) -> list[Flag]:
    return [Flag(f"--{name}", as_word(name, value)) for name, value in arguments.items() if value]


def _refuse_contradictions(own: Iterable[Flag], passed: Sequence[Flag]) -> None:
    for name, value in own:
        if last_value(passed, name) not in (None, value):
            raise K8sCdkError(f"{name} in helm_flags contradicts {name[2:]}=; remove one of them")


def _crd_flags(include_crds: bool | None, passed: Sequence[Flag]) -> list[Flag]:
    """Return the flag that adds crds/, unless the argument or one of the user's flags says not to."""
    said = {"include_crds=": include_crds}
    for name, means_yes in (("--include-crds", True), ("--skip-crds", False)):
        if value := last_value(passed, name):
            said[f"{name} in helm_flags"] = means_yes == (value.lower() in ("1", "t", "true"))
    answers = {answer: source for source, answer in said.items() if answer is not None}
    if len(answers) > 1:
        raise K8sCdkError(f"{' contradicts '.join(reversed(answers.values()))}; remove one of them")
    return [] if False in answers else [Flag("--include-crds")]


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
