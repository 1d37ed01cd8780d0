"""One release of a chart: what to render, and the objects that helm gives for it."""

from __future__ import annotations

import hashlib
import os
import re
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import attrs

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.base.system.fetch import is_url, shown
from k8scdk.base.yaml.manifests import manifest_documents
from k8scdk.base.yaml.reader import Document, read_documents
from k8scdk.base.yaml.writer import dump_document
from k8scdk.errors import K8sCdkError
from k8scdk.helm.capabilities import api_flags, asks_for_apis, crd_apis, mentions
from k8scdk.helm.changes import Change, clock_pattern, differences, settled_checksums
from k8scdk.helm.chart_files import ChartFiles, read_chart_files
from k8scdk.helm.flags import DOWNLOAD_FLAGS, Flag, last_value, without
from k8scdk.helm.hooks import is_other_hook
from k8scdk.helm.installation import crd_files, with_crds_in_order, without_repeats
from k8scdk.helm.large_integers import integer_flags
from k8scdk.helm.program import HelmProgram
from k8scdk.helm.renders import Renders
from k8scdk.helm.unserved import corrected_copy, has_unserved, told_apis
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.read.crd import defined_kind, is_crd

_EXACT_VERSION = re.compile(r"v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?")
_UNKNOWN_KIND = "no matches for kind"
_TAKE_OWNERSHIP = Flag("--take-ownership")


class Cluster(NamedTuple):
    """The cluster that a release is rendered for. What is rendered for one holds only there, and only now."""

    context: str | None
    is_upgrade: Callable[[str | None, str], bool]
    """Takes the release's namespace and the digest of its inputs."""


@attrs.frozen(kw_only=True)
class Release:
    """What to render."""

    helm: HelmProgram
    name: str
    chart: str
    flags: Sequence[Flag]
    values: Mapping[str, Json] = attrs.field(repr=False)
    install_hooks_only: bool
    fill_namespace: bool
    ignore: Collection[str]
    outer_namespace: str | None
    """The namespace that k8scdk's `Chart` gives to objects that name none."""
    schemas: Schemas
    cluster_scoped: Collection[tuple[str, str]]
    """The group and kind of each cluster-scoped CRD that the app has so far."""
    app_apis: Collection[str]
    """The APIs of the CRDs that the app has so far."""
    cluster: Cluster | None = None

    @property
    def namespace(self) -> str | None:
        """The release's namespace, if the user chose one for it or for its `Chart`."""
        return last_value(self.flags, "--namespace") or (self.outer_namespace if self.fill_namespace else None)

    @property
    def is_local(self) -> bool:
        """Whether `chart` names something on the disk."""
        return not last_value(self.flags, "--repo") and os.path.exists(self.chart)

    @property
    def is_floating(self) -> bool:
        """Whether the repository chooses the version."""
        is_exact = _EXACT_VERSION.fullmatch(last_value(self.flags, "--version") or "") or "@sha256:" in self.chart
        return not (is_exact or self.is_local or is_url(self.chart))

    def leaves_out(self, manifest: Manifest) -> bool:
        """Tell whether an object of the release stays out of the output."""
        return self.install_hooks_only and is_other_hook(manifest)


@contextmanager
def rendered(release: Release) -> Iterator[RenderedRelease]:
    """Run helm. A remote chart stays on the disk within the block, so that one download serves every run and check."""
    with tempfile.TemporaryDirectory(prefix="k8scdk.") as folder:
        chart, flags = release.chart, release.flags
        if not release.is_local:
            try:
                chart = release.helm.pull(chart, [flag for flag in flags if flag.name in DOWNLOAD_FLAGS], folder)
                flags = without(flags, DOWNLOAD_FLAGS)
            except K8sCdkError:
                # A helm that runs in a container cannot pull into our folder, and any real problem recurs in
                # `helm template`. But helm 3 would take a local chart of that name in place of the repository's.
                if os.path.exists(chart):
                    raise
        yield RenderedRelease(release, chart, flags, folder)


class RenderedRelease:
    """The result of `helm template`, which can be run again to compare."""

    def __init__(self, release: Release, chart: str, flags: Sequence[Flag], folder: str) -> None:
        self.release, self._chart = release, chart
        self._values = dump_document(dict(release.values)).encode() if release.values else None
        self._renders = Renders(release.helm, release.name, self._values, may_cache=not release.is_floating)
        # The namespace is always passed, since helm would otherwise read it from the kube context.
        namespace = Flag("--namespace", release.namespace or "default")
        integers = integer_flags(release.values, flags, self._helm)
        self._flags = [*integers, *without(flags, ["--namespace"]), namespace]
        self.installed_from = ""
        """As in `Provenance`."""
        self.is_blind = False
        """True if the chart's `lookup` should have seen the cluster, and helm could not render it there."""
        self._cluster_flags = self._flags_for(release.cluster) if release.cluster else []
        self.apis = set(release.app_apis)
        """The custom APIs that the templates are told of."""
        started = time.time()
        try:
            self.output = self._output_with_own_apis()
        except K8sCdkError as error:
            # A chart that insists on a float is written for what helm gives it.
            if not (integers and "float64" in error.message):
                raise
            del self._flags[: len(integers)]
            self.output = self._output_with_own_apis()
        self._documents, self.differing_repeats = self._objects(self.output)
        self._correct_unserved_apis(folder)
        clock = clock_pattern(started, time.time())
        self.manifests: list[Manifest] = [document.value for document in self._documents]
        """The objects, before `fill_namespace`."""
        self.installed = [manifest for manifest in self.manifests if not release.leaves_out(manifest)]
        self.changes = [] if "changes" in release.ignore and not release.cluster else self._changes(clock)
        """The fields of the installed objects that are different on every run."""
        self.checksums = settled_checksums(self.installed, self._blind_objects) if self._cluster_flags else []

    def documents(self) -> list[Document]:
        """Return the objects for the app."""
        namespace = self.release.namespace
        if not (self.release.fill_namespace and namespace):
            return self._documents
        documents = []
        for document in self._documents:
            manifest = document.value
            # An object's id holds the namespace in its manifest, so the Chart's own is left for the Chart to give.
            gets_it = namespace == self.release.outer_namespace and dig(manifest, "metadata", "namespace") is None
            if self.lacks_namespace(manifest) and isinstance(metadata := manifest.get("metadata") or {}, dict):
                manifest = manifest if gets_it else manifest | {"metadata": metadata | {"namespace": namespace}}
            documents.append(document.part((), manifest))
        return documents

    def run_again(self, *more: Flag) -> bytes:
        """Return helm's output with more flags. Its warnings have been shown, and the dependencies updated."""
        return self._template([*without(self._flags, ["--dependency-update"]), *more], quiet=True)

    def lacks_namespace(self, manifest: Manifest) -> bool:
        """Tell whether an object names no namespace, though its kind has one or is unknown."""
        identity, kind = object_id(manifest), self.release.schemas.kind_of(manifest)
        is_cluster_scoped = kind.facts.namespaced is False if kind else identity[:2] in self._cluster_scoped
        return not (is_cluster_scoped or identity.namespace)

    @cached_property
    def chart_files(self) -> ChartFiles | None:
        """The chart's files, unless they are beyond what k8scdk reads. helm has the last word on a chart."""
        with suppress(K8sCdkError):
            return read_chart_files(self._chart, shown(self.release.chart))
        return None

    @cached_property
    def _cluster_scoped(self) -> set[tuple[str, str]]:
        own = {defined_kind(one) for one in self.manifests if is_crd(one) and dig(one, "spec", "scope") == "Cluster"}
        return own.union(self.release.cluster_scoped)

    def _flags_for(self, cluster: Cluster) -> list[Flag]:
        """Settle whether this is an upgrade, and return the flags that let `lookup` see the cluster."""
        if mentions(self.chart_files, b"IsUpgrade", b"IsInstall"):
            inputs = self._inputs()
            if cluster.is_upgrade(self.release.namespace, inputs):
                self._flags.append(Flag("--is-upgrade"))
            else:
                self.installed_from = inputs
        if not mentions(self.chart_files, b"lookup"):
            return []
        context = [Flag("--kube-context", cluster.context)] if cluster.context else []
        # Without the second flag, helm 4 refuses to render objects that exist and are not its own.
        return [Flag("--dry-run", "server"), _TAKE_OWNERSHIP, *context]

    def _inputs(self) -> str:
        """Return a digest of the chart and its values. It is slow to compute, since the values may hold a password."""
        names = [name for flag in self._flags if flag.name == "--values" for name in str(flag.value).split(",")]
        files = [Path(name).read_bytes() for name in names if os.path.isfile(name)]
        chart = sorted(self.chart_files.files.items()) if self.chart_files else self.release.chart
        settings = [flag for flag in self._flags if flag.name.startswith("--set")]
        text = repr((chart, self._values, files, settings)).encode()
        return hashlib.scrypt(text, salt=self.release.name.encode(), n=2**14, r=8, p=1, dklen=8).hex()

    def _output_with_own_apis(self) -> bytes:
        """Render as `helm install` does, which creates crds/ before it asks the cluster for its APIs."""
        try:
            output = self._template(self._flags, quiet=False)
        except K8sCdkError:
            # The chart may insist on an API from its own crds/. Only a render shows which subcharts are enabled.
            if not self._add_apis(self._all_crds()):
                raise
            output, self.apis = self._template(self._flags, quiet=False), set(self.release.app_apis)
            self._add_apis(b"".join(crd_files(output)))
            return self.run_again()
        return self.run_again() if self._add_apis(b"".join(crd_files(output))) else output

    def _correct_unserved_apis(self, folder: str) -> None:
        """Render again if helm's wrong answer about a built-in API may have led the chart to use it."""
        served = told_apis(self._flags) | self.apis
        if has_unserved((one.value for one in self._documents), served) and self.chart_files:
            self._chart, self._flags = corrected_copy(self._chart, folder, served), without(self._flags, DOWNLOAD_FLAGS)
            self.output = self.run_again()
            self._documents, self.differing_repeats = self._objects(self.output)

    def _all_crds(self) -> bytes:
        if last_value(self._flags, "--include-crds") == "true":
            with suppress(K8sCdkError):
                return self.release.helm.crds(self._chart, [one for one in self._flags if one.name in DOWNLOAD_FLAGS])
        return b""

    def _add_apis(self, crds: bytes) -> bool:
        """Tell later runs of the APIs of some CRDs. Return whether that may change the output."""
        if not (crds and asks_for_apis(self.chart_files)):
            return False
        documents = read_documents(crds, f"<crds/ of {self.release.name}>", quiet=True)
        new = crd_apis(document.value for document in documents if is_crd(document.value)) - self.apis
        self.apis |= new
        return bool(new)

    def _changes(self, clock: re.Pattern[str]) -> list[Change]:
        if self._renders.is_steady:
            return []
        output = self.run_again()
        if output == self.output and not clock.search(output.decode(errors="replace")):
            return []
        again = [document.value for document in self._objects(output)[0]]
        return list(differences(self.installed, [one for one in again if not self.release.leaves_out(one)], clock))

    def _blind_objects(self) -> list[Manifest]:
        """Return what a first install would make, or nothing if the chart insists on what it looks up."""
        flags = [*without(self._flags, ["--dependency-update", "--is-upgrade"]), *api_flags(self.apis)]
        with suppress(K8sCdkError):
            return [document.value for document in self._objects(self._helm(self._chart, flags))[0]]
        return []

    def _template(self, flags: Sequence[Flag], *, quiet: bool) -> bytes:
        output = self._in_cluster([*flags, *api_flags(self.apis)], quiet=quiet)
        with suppress(K8sCdkError):
            return with_crds_in_order(output, lambda: self.chart_files)
        return output

    def _helm(self, chart: str, flags: Sequence[Flag], *, quiet: bool = True) -> bytes:
        return self._renders.template(chart, flags, quiet=quiet)

    def _in_cluster(self, flags: Sequence[Flag], *, quiet: bool) -> bytes:
        """Render with `lookup` seeing the cluster, if there is one and helm can."""
        try:
            return self._helm(self._chart, [*flags, *self._cluster_flags], quiet=quiet)
        except K8sCdkError as error:
            if _TAKE_OWNERSHIP in self._cluster_flags and f"unknown flag: {_TAKE_OWNERSHIP}" in error.message:
                self._cluster_flags.remove(_TAKE_OWNERSHIP)  # Before 3.17 helm neither has nor needs it.
            elif self._cluster_flags and _UNKNOWN_KIND in error.message:
                self._cluster_flags, self.is_blind = [], True
            else:
                raise
        return self._in_cluster(flags, quiet=quiet)

    def _objects(self, output: bytes) -> tuple[list[Document], list[Manifest]]:
        release = self.release
        # Of a repeated key the last value counts, as in `helm install`, and the user could not mend the chart.
        documents = manifest_documents(read_documents(output, f"<helm template {release.name}>", quiet=True))
        return without_repeats(documents, (release.fill_namespace and release.namespace) or "", release.leaves_out)
