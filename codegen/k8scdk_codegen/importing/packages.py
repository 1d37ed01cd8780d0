"""What each package under imports/ holds once some sources are added to it."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import TypeAlias

import attrs

from k8scdk.errors import K8sCdkError, Place, warn
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import KindSet
from k8scdk_codegen.headers import CHART_TITLE, imported_header
from k8scdk_codegen.importing.accumulation import KindVersion, joined, with_builtins, with_versions
from k8scdk_codegen.importing.charts import ChartSource
from k8scdk_codegen.importing.scanning import Addition, PackagePath, Scan
from k8scdk_codegen.importing.sources import BUNDLED
from k8scdk_codegen.naming import helm_class_name, kind_class_names, module_path

MODULE = "__init__.py"

_BUNDLE_ALIAS = f"""{imported_header("The built-in kinds that ship with k8scdk")}

from k8scdk.k8s import *  # noqa: F403
"""


@attrs.define
class CustomKinds:
    """The package of one API group."""

    versions: list[KindVersion]
    added: set[tuple[str, str]] = attrs.field(factory=set)
    """The groups and kinds that this import brought."""

    def files(self) -> dict[str, str]:
        return _kind_files(joined(self.versions))

    def names(self) -> list[str]:
        """Return the classes to show in the import line."""
        classes = kind_class_names(KindSet([version.facts for version in self.versions], {}))
        first = {one.group_kind: classes[one.facts.api_version, one.facts.kind] for one in reversed(self.versions)}
        return sorted(first[group_kind] for group_kind in self.added)


@attrs.frozen
class BuiltinKinds:
    """The package `k8s`. Without kinds of its own, it is an alias of the bundled classes."""

    kinds: KindSet | None

    def files(self) -> dict[str, str]:
        return _kind_files(self.kinds) if self.kinds else {MODULE: _BUNDLE_ALIAS}

    def names(self) -> list[str]:
        return []


@attrs.frozen
class ChartPackage:
    """The package of one Helm chart."""

    chart: ChartSource

    def files(self) -> dict[str, str]:
        # Imported late, as in `_kind_files`.
        from k8scdk_codegen.generate import render_helm_module

        return {MODULE: render_helm_module(**attrs.asdict(self.chart, recurse=False))}

    def names(self) -> list[str]:
        return [helm_class_name(self.chart.name)]


Package: TypeAlias = CustomKinds | BuiltinKinds | ChartPackage


def _kind_files(kinds: KindSet) -> dict[str, str]:
    # Imported late: datamodel-code-generator is slow to load, and `import k8s` and `--help` do not need it.
    from k8scdk_codegen.generate import render_module

    return {stored.FILE_NAME: stored.dumps(kinds), MODULE: render_module(kinds)}


class Packages:
    """The packages that an import touches, but for those that are `skipped`. Each starts from what the folder has."""

    def __init__(self, folder: Path, scan: Scan, skipped: Collection[PackagePath]) -> None:
        self._folder = folder
        self.by_path: dict[PackagePath, Package] = {}
        for contents, additions in scan.additions(skipped):
            prefix = contents.source.prefix
            if contents.chart:
                self._add_chart((*prefix, *module_path(contents.chart.name)), contents.chart)
            elif contents.source.location == BUNDLED and (*prefix, BUNDLED) not in skipped:
                self.by_path[*prefix, BUNDLED] = BuiltinKinds(None)
            self._add_kinds(additions)

    def _add_kinds(self, additions: list[Addition]) -> None:
        """Add the kinds of one source. As in cdk8s, it may give a kind's versions in several CRDs."""
        defined: set[tuple[str, str]] = set()
        for addition in additions:
            if isinstance(addition.kinds, KindSet):
                self._add_builtins(addition.package, addition.kinds)
                continue
            group_kind = addition.kinds[0].group_kind
            whole_kinds = addition.is_crd and group_kind not in defined
            self._add_versions(addition.package, addition.kinds, whole_kinds=whole_kinds)
            if addition.is_crd:
                defined.add(group_kind)

    def _add_chart(self, path: PackagePath, chart: ChartSource) -> None:
        has_kinds = not isinstance(self.by_path.get(path), ChartPackage | None) or self._schema_file(path)
        if has_kinds or path[-1] == BUNDLED:
            raise self._taken(path)
        self.by_path[path] = ChartPackage(chart)

    def _add_builtins(self, path: PackagePath, kinds: KindSet) -> None:
        package = self.by_path.get(path) or BuiltinKinds(self._stored(path))
        if not isinstance(package, BuiltinKinds):
            raise self._taken(path)
        self.by_path[path] = BuiltinKinds(with_builtins(package.kinds or stored.bundled(), kinds))

    def _add_versions(self, path: PackagePath, added: list[KindVersion], *, whole_kinds: bool) -> None:
        package = self.by_path.get(path)
        if package is None:
            if self._holds_chart(path):
                raise self._taken(path)
            known = self._stored(path) or KindSet((), {})
            package = CustomKinds([KindVersion.of(facts, known) for facts in known.facts.values()])
        if not isinstance(package, CustomKinds) or any(version.facts.builtin for version in package.versions):
            raise self._taken(path)
        package.versions = with_versions(package.versions, added, whole_kinds=whole_kinds)
        package.added |= {version.group_kind for version in added}
        self.by_path[path] = package

    def _holds_chart(self, path: PackagePath) -> bool:
        module = self._folder.joinpath(*path, MODULE)
        return module.is_file() and module.read_bytes().startswith(f'"""{CHART_TITLE}'.encode())

    def _schema_file(self, path: PackagePath) -> str | None:
        return stored.file_in(self._folder.joinpath(*path))

    def _stored(self, path: PackagePath) -> KindSet | None:
        """Return what earlier imports left in a package."""
        file = self._schema_file(path)
        if file is None:
            return None
        try:
            return stored.load_whole(file)
        except K8sCdkError:
            problem = "this file cannot be read, so its package starts afresh; import the package's other sources again"
            warn(problem, Place(file))
            return None

    def _taken(self, path: PackagePath) -> K8sCdkError:
        message = "two sources of different sorts need this package; give one a package of its own with NAME:=SOURCE"
        return K8sCdkError(message, Place(str(self._folder.joinpath(*path))))
