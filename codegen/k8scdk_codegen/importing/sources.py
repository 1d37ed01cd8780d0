"""The sources that `k8scdk import` takes, and what each holds."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import attrs

from k8scdk.base.system.fetch import shown, without_credentials
from k8scdk.base.yaml.manifests import load_files
from k8scdk.base.yaml.reader import Document, read_documents
from k8scdk.errors import K8sCdkError, Place, did_you_mean
from k8scdk_codegen.importing.charts import ChartSource, read_chart
from k8scdk_codegen.importing.cluster import cluster_files
from k8scdk_codegen.importing.git import GitSource, git_files
from k8scdk_codegen.importing.github import repository_crds
from k8scdk_codegen.importing.published import kubernetes_schema
from k8scdk_codegen.importing.selection import ONLY, KindFilter
from k8scdk_codegen.naming import module_path

BUNDLED = "k8s"
CLUSTER = "cluster"
STDIN = "-"

_PREFIXED = re.compile(r"([^/:]*):=(.*)", re.DOTALL)
_PREFIX = re.compile(r"\w[\w-]*(\.\w[\w-]*)*")
_VERSIONED = re.compile(r"k8s(@|$)|github:|helm:(?![./])")
_WITHOUT_CUSTOM_KINDS = re.compile(r"k8s(@|$)|helm:")
# A registry's chart may also have its version as a tag, after a colon.
_VERSION = re.compile(r"[@:][^/]*$")
_SSH_USER = re.compile(r"(?<=ssh://)[^/:@]+@")
_MISTAKEN = {
    r"oci://.*|.*\.tgz": "for a Helm chart, write helm:{}",
    r"(?:https?://)?github\.com/[^/]+/[^/]+(?:/|/tree/.*)?|.*\.git|[\w.-]+@[\w.-]+:.*": (
        "for a repository's CRDs, write git:https://HOST/OWNER/REPO//FOLDER@TAG"
    ),
    r"https?://.*/blob/.*": "cannot read this as YAML; for a file's web page, use the address behind its Raw button",
    r"k8s[-:=]?v?\d[\d.]*": "write a Kubernetes version as in k8s@1.36.0",
}
"""By the form of a source that could not be read: what was probably meant."""


@attrs.frozen
class Source:
    """One argument of the command, or one entry of `imports` in k8scdk.yaml."""

    text: str
    prefix: tuple[str, ...]
    """The package that `name:=` puts its modules under."""
    location: str
    selection: KindFilter

    @classmethod
    def parse(cls, text: str) -> Source:
        prefixed = _PREFIXED.fullmatch(text)
        name, rest = prefixed.groups() if prefixed else ("", text)
        location, has_selection, patterns = rest.partition(ONLY)
        if prefixed and not _PREFIX.fullmatch(name):
            raise K8sCdkError(f"{shown(text)}: the name before ':=' must be a module name, as in mine:=crd.yaml")
        if not location:
            raise K8sCdkError(f"the source {text!r} is empty; name a file, a folder or a URL")
        if has_selection and _WITHOUT_CUSTOM_KINDS.match(location):
            raise K8sCdkError(f"{shown(location)} has no custom kinds to pick from; import it whole")
        selection = KindFilter.parse(patterns) if has_selection else KindFilter()
        return cls(text, module_path(name)[::-1] if name else (), location, selection)

    def picking(self, selection: KindFilter) -> Source:
        """Return this source with another selection."""
        return Source.parse(f"{self.text.partition(ONLY)[0]}{selection}")

    @property
    def has_credentials(self) -> bool:
        """A query counts too, since that is where signed URLs carry their token. The user of an SSH URL does not."""
        text = _SSH_USER.sub("", self.text)
        return without_credentials(text) != text

    @property
    def identity(self) -> tuple[str, ...]:
        """A key that is equal for all versions and selections of one source, and for all spellings of one path."""
        location = self.location
        if location.startswith("git:"):
            git = GitSource.parse(location)
            location = f"git:{git.repository.rstrip('/').removesuffix('.git')}//{git.folder}"
        elif _VERSIONED.match(location):
            location = _VERSION.sub("", location)
        elif location not in (CLUSTER, STDIN) and "://" not in location and not location.startswith("helm:"):
            location = os.path.join(".", os.path.normpath(location))
        return (*self.prefix, location)


@attrs.frozen(eq=False)
class SourceFile:
    """One file of a source, not yet parsed. `name` is for messages, and `base` is where relative paths start."""

    name: str
    data: bytes = attrs.field(repr=False)
    source: Source
    base: Path

    def documents(self) -> list[Document]:
        with _explaining_mistakes(self.source.location, self.base):
            # A vendor's CRD must give the schema that the server reads from it.
            return read_documents(self.data, self.name, quiet=True)


@attrs.frozen
class Contents:
    """What a source holds: files or a chart. The source `k8s` has neither."""

    source: Source
    files: tuple[SourceFile, ...] = ()
    chart: ChartSource | None = None


def read_source(source: Source, base: Path, context: str | None = None) -> Contents:
    """Read or download a source. A relative path starts at `base`, and `context` is kubectl's."""
    if source.location == BUNDLED:
        return Contents(source)
    if source.location.startswith("helm:"):
        return Contents(source, chart=read_chart(source.location.removeprefix("helm:"), base))
    files = _files(source.location, base, context)
    return Contents(source, tuple(SourceFile(name, data, source, base) for name, data in files))


def _files(location: str, base: Path, context: str | None) -> list[tuple[str, bytes]]:
    if location == CLUSTER:
        return cluster_files(context)
    if location.startswith(f"{BUNDLED}@"):
        return [kubernetes_schema(location)]
    if location.startswith("github:"):
        return repository_crds(location)
    if location.startswith("git:"):
        return git_files(GitSource.parse(location), base)
    with _explaining_mistakes(location, base):
        return list(load_files(location if location == STDIN or "://" in location else base / location))


@contextmanager
def _explaining_mistakes(location: str, base: Path) -> Iterator[None]:
    try:
        yield
    except K8sCdkError:
        if not location.startswith(("git:", "github:")) and (advice := _mistake(location, base)):
            raise K8sCdkError(advice, Place(shown(location))) from None
        raise


def _mistake(location: str, base: Path) -> str:
    """Return advice for an unreadable source, if it looks like one of another form."""
    path = base / location
    if os.path.isfile(path / "Chart.yaml"):
        crds = f", and for its CRDs, {path / 'crds'}" if os.path.isdir(path / "crds") else ""
        return f"this is a Helm chart; for its values, import helm:{os.path.join('.', path)}{crds}"
    for pattern, advice in _MISTAKEN.items():
        if re.fullmatch(pattern, location) and not os.path.isdir(path):
            return advice.format(shown(location))
    close = (
        location.isalnum()
        and location != CLUSTER
        and not os.path.lexists(path)
        and did_you_mean(location, (BUNDLED, CLUSTER))
    )
    return f"no such file; {close}" if close else ""
