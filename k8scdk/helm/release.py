"""One release of a chart: what to render, and the objects that helm gives for it."""

from __future__ import annotations

import os
import tempfile
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property

import attrs

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.base.system.fetch import shown
from k8scdk.base.yaml.manifests import manifest_documents
from k8scdk.base.yaml.reader import Document, read_documents
from k8scdk.base.yaml.writer import dump_document
from k8scdk.errors import K8sCdkError
from k8scdk.helm.chart_files import ABOUT, ChartFiles, read_chart_files
from k8scdk.helm.flags import DOWNLOAD_FLAGS, Flag, last_value, without
from k8scdk.helm.installation import is_other_hook, with_crds_in_order, without_repeats
from k8scdk.helm.program import HelmProgram
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.read.crd import defined_kind, is_crd


@attrs.frozen(kw_only=True)
class Release:
    """What to render. Each choice that is `None` keeps what helm printed, and warns where that matters."""

    helm: HelmProgram
    name: str
    chart: str
    flags: Sequence[Flag]
    values: Mapping[str, Json] = attrs.field(repr=False)
    crds_decided: bool
    """Whether the user chose to have crds/ or not. The flags hold the choice."""
    install_hooks_only: bool | None
    fill_namespace: bool | None
    ignore: Collection[str]
    outer_namespace: str | None
    """The namespace that k8scdk's `Chart` gives to objects that name none."""
    schemas: Schemas
    cluster_scoped: Collection[tuple[str, str]]
    """The group and kind of each cluster-scoped CRD that the app has so far."""

    @property
    def given_namespace(self) -> str | None:
        """The namespace that the user gave to helm, as an argument or a flag."""
        return last_value(self.flags, "--namespace")

    @property
    def namespace(self) -> str:
        """`.Release.Namespace`. It is always passed, since helm would otherwise read it from the kube context."""
        return self.given_namespace or (self.fill_namespace and self.outer_namespace) or "default"

    @property
    def is_local(self) -> bool:
        """Whether `chart` names something on the disk. With a repository, only a chart's folder counts."""
        has_repo = last_value(self.flags, "--repo")
        return os.path.exists(os.path.join(self.chart, ABOUT) if has_repo else self.chart)


@contextmanager
def rendered(release: Release) -> Iterator[RenderedRelease]:
    """Run helm. A remote chart stays on the disk within the block, so that one download serves every run and check."""
    with tempfile.TemporaryDirectory(prefix="k8scdk.") as folder:
        chart, flags = release.chart, release.flags
        if not release.is_local:
            # A helm that runs in a container cannot pull into our folder. Any real problem recurs in `helm template`.
            with suppress(K8sCdkError):
                chart = release.helm.pull(chart, [flag for flag in flags if flag.name in DOWNLOAD_FLAGS], folder)
                flags = without(flags, DOWNLOAD_FLAGS)
        yield RenderedRelease(release, chart, flags)


class RenderedRelease:
    """The result of `helm template`, which can be run again to compare."""

    def __init__(self, release: Release, chart: str, flags: Sequence[Flag]) -> None:
        self.release, self._chart = release, chart
        self._flags = [*without(flags, ["--namespace"]), Flag("--namespace", release.namespace)]
        self._values = dump_document(dict(release.values)).encode() if release.values else None
        self.started = time.time()
        self.output = self._template(self._flags, quiet=False)
        self.ended = time.time()
        self._documents, self.differing_repeats = self._objects(self.output, quiet=False)
        self.manifests: list[Manifest] = [document.value for document in self._documents]
        """The objects, before `fill_namespace`."""

    def documents(self) -> list[Document]:
        """Return the objects for the app."""
        if not self.release.fill_namespace:
            return self._documents
        documents = []
        for document in self._documents:
            manifest = document.value
            if self.lacks_namespace(manifest) and isinstance(metadata := manifest.get("metadata") or {}, dict):
                manifest = manifest | {"metadata": metadata | {"namespace": self.release.namespace}}
            documents.append(document.part((), manifest))
        return documents

    def run_again(self, *more: Flag) -> bytes:
        """Return helm's output with more flags. Its warnings have been shown, and the dependencies updated."""
        return self._template([*without(self._flags, ["--dependency-update"]), *more], quiet=True)

    def manifests_in(self, output: bytes) -> list[Manifest]:
        """Return the objects in the output of another run."""
        return self.manifests if output == self.output else [one.value for one in self._objects(output, quiet=True)[0]]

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

    def _template(self, flags: Sequence[Flag], *, quiet: bool) -> bytes:
        output = self.release.helm.template(self.release.name, self._chart, flags, self._values, quiet=quiet)
        with suppress(K8sCdkError):
            return with_crds_in_order(output, lambda: self.chart_files)
        return output

    def _objects(self, output: bytes, *, quiet: bool) -> tuple[list[Document], list[Manifest]]:
        release = self.release
        documents = manifest_documents(read_documents(output, f"<helm template {release.name}>", quiet=quiet))
        if release.install_hooks_only:
            documents = [document for document in documents if not is_other_hook(document.value)]
        return without_repeats(documents, release.namespace if release.fill_namespace else "")
