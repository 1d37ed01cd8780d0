"""Parsing the sources' files into kinds. An unchanged file is parsed only if a package that needs it has changed."""

from __future__ import annotations

import json
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

import attrs

from k8scdk.base.system.fetch import shown
from k8scdk.base.yaml.reader import Document
from k8scdk.errors import K8sCdkWarning, Place, warn
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import KindSet
from k8scdk.kube.schema.read.crd import defined_kind, is_crd
from k8scdk.kube.schema.read.files import kinds_in, nothing_found, schema_documents
from k8scdk_codegen.importing.accumulation import KindVersion
from k8scdk_codegen.importing.cache import Cache, digest
from k8scdk_codegen.importing.sources import BUNDLED, Contents, Source, SourceFile
from k8scdk_codegen.importing.workers import Workers
from k8scdk_codegen.naming import module_path

PackagePath: TypeAlias = tuple[str, ...]
CheckCrd: TypeAlias = Callable[[Document, KindSet, Source], None]
"""Warns of a CRD's faults. Other processes call it too, so it must be a module's own function."""


@attrs.frozen
class Addition:
    """What one CRD or OpenAPI document adds to one package: versions of custom kinds, or built-in kinds."""

    package: PackagePath
    kinds: list[KindVersion] | KindSet
    is_crd: bool = False

    def digest(self) -> str:
        if isinstance(self.kinds, KindSet):
            return digest([stored.dumps(self.kinds).encode()])
        rows = [(self.is_crd, attrs.asdict(version.facts), version.definitions) for version in self.kinds]
        return digest([json.dumps(rows).encode()])


@attrs.frozen
class _Summary:
    """What the cache keeps of a file."""

    digests: list[tuple[Sequence[str], str]]
    """For each addition, its package and its digest."""
    custom_kinds: list[tuple[str, str]]
    """Each group and kind, picked or not."""
    warnings: list[str]


def _scan(check: CheckCrd, file: SourceFile) -> tuple[_Summary, list[Addition]]:
    custom_kinds: list[tuple[str, str]] = []
    additions: list[Addition] = []
    with warnings.catch_warnings(record=True, action="always", category=K8sCdkWarning) as caught:
        for document in schema_documents(file.documents()):
            group, kind = defined_kind(document.value)
            if is_crd(document.value) and not file.source.selection.picks(group, kind):
                custom_kinds.append((group, kind))
                continue
            kinds = kinds_in(document)
            if is_crd(document.value):
                check(document, kinds, file.source)
            custom_kinds += [(facts.group, facts.kind) for facts in kinds.facts.values() if not facts.builtin]
            additions += _additions(kinds, file.source, from_crd=is_crd(document.value))
    messages = [str(one.message) for one in caught if one.category is K8sCdkWarning]
    return _Summary([(one.package, one.digest()) for one in additions], custom_kinds, messages), additions


def _additions(kinds: KindSet, source: Source, *, from_crd: bool) -> Iterator[Addition]:
    if any(facts.builtin for facts in kinds.facts.values()) and not source.selection.patterns:
        yield Addition((*source.prefix, BUNDLED), kinds)
    by_group: dict[str, list[KindVersion]] = {}
    for facts in kinds.facts.values():
        if not facts.builtin and source.selection.picks(facts.group, facts.kind):
            by_group.setdefault(facts.group, []).append(KindVersion.of(facts, kinds))
    for group, versions in by_group.items():
        yield Addition((*source.prefix, *module_path(group)), versions, from_crd)


class Scan:
    """The kinds in some sources. Making one reports the faults and the warnings of every file."""

    def __init__(self, sources: Sequence[Contents], check: CheckCrd, cache: Cache, workers: Workers) -> None:
        self.sources = sources
        self._check = check
        self._workers = workers
        self._summaries: dict[SourceFile, _Summary] = {}
        self._additions: dict[SourceFile, list[Addition]] = {}
        keys = {file: _cache_key(file) for contents in sources for file in contents.files}
        for file, key in keys.items():
            if known := cache.get(*key):
                self._summaries[file] = _Summary(**known)
        self._parse(file for file in keys if file not in self._summaries)
        for file, key in keys.items():
            cache.put(*key, attrs.asdict(self._summaries[file], recurse=False))
            for message in self._summaries[file].warnings:
                warn(message)
        for contents in sources:
            self._check_has_kinds(contents)

    @property
    def parsed_bytes(self) -> int:
        return sum(len(file.data) for file in self._additions)

    def digests(self) -> dict[PackagePath, str]:
        """Return, for each package of kinds, a digest of all that the sources add to it."""
        parts: dict[PackagePath, list[list[str]]] = {}
        for contents in self.sources:
            own = {(*contents.source.prefix, BUNDLED): [BUNDLED]} if contents.source.location == BUNDLED else {}
            for file in contents.files:
                for package, added in self._summaries[file].digests:
                    own.setdefault(tuple(package), []).append(added)
            for package, digests in own.items():
                parts.setdefault(package, []).append(digests)
        return {package: digest([json.dumps(digests).encode()]) for package, digests in parts.items()}

    def additions(self, skipped: Collection[PackagePath]) -> list[tuple[Contents, list[Addition]]]:
        """Return each source with what it adds to the packages that are not skipped."""
        self._parse(
            file
            for file, summary in self._summaries.items()
            if file not in self._additions and any(tuple(package) not in skipped for package, _ in summary.digests)
        )

        def of(contents: Contents) -> list[Addition]:
            every = (addition for file in contents.files for addition in self._additions.get(file, ()))
            return [addition for addition in every if addition.package not in skipped]

        return [(contents, of(contents)) for contents in self.sources]

    def _parse(self, files: Iterable[SourceFile]) -> None:
        files = list(files)
        results = self._workers.map(partial(_scan, self._check), files, size=sum(len(file.data) for file in files))
        for file, result in zip(files, results, strict=True):
            self._summaries[file], self._additions[file] = result

    def _check_has_kinds(self, contents: Contents) -> None:
        source, summaries = contents.source, [self._summaries[file] for file in contents.files]
        if contents.chart or source.location == BUNDLED:
            return
        kinds = {(group, kind) for summary in summaries for group, kind in summary.custom_kinds}
        source.selection.check_all_match(kinds, Place(shown(source.location)))
        if not any(summary.digests for summary in summaries):
            with warnings.catch_warnings(action="ignore"):
                documents = [document for file in contents.files for document in file.documents()]
            raise nothing_found(source.location, documents)


def _cache_key(file: SourceFile) -> tuple[str, str]:
    """Return a file's name in the cache, and the digest of all that its summary depends on."""
    name = json.dumps([file.name, file.source.prefix])
    return name, digest([file.data, str(file.source.selection).encode()])
