"""The source `github:OWNER/REPO@TAG`: every CRD of a repository, wherever it keeps them.

A whole repository also has templates, patches, fixtures and copies that only look like its CRDs.
"""

from __future__ import annotations

import json
import posixpath
import re
from collections import defaultdict

from k8scdk.base.data import Json, Manifest, dig, same
from k8scdk.base.system.fetch import shown
from k8scdk.base.yaml.manifests import manifest_documents
from k8scdk.base.yaml.reader import read_documents
from k8scdk.errors import K8sCdkError, Place, some_of, warn
from k8scdk.kube.schema.read.crd import defined_kind, is_crd
from k8scdk_codegen.importing.git import GitSource, fetched

_SOURCE = re.compile(r"github:(\w[\w.-]*/\w[\w.-]*)(?:@(\w[\w.+-]*))?", re.ASCII)
_BARE_TAG = re.compile(r"(\d+\.\d+)(\.\d+)?")
_NOT_THE_PROJECTS_OWN = re.compile(r"(^|/)(vendor|third[_-]party|node_modules|tests?|testdata|fixtures|e2e)/")
_GENERATED = "config/crd/bases/"
"""Where Kubebuilder writes the CRDs from which all other copies are made."""
_TEMPLATED_NAME = re.compile(rb"^  name: *[\"']?([a-z0-9]+(?:\.[a-z0-9-]+){2,})[\"']?\r?$", re.MULTILINE)


def repository_crds(location: str) -> list[tuple[str, bytes]]:
    """Return a name and the text for each CRD of a repository."""
    parts = _SOURCE.fullmatch(location)
    if not parts:
        raise K8sCdkError(f"{shown(location)}: write this source as github:OWNER/REPO or github:OWNER/REPO@TAG")
    repository, tag = parts.groups("")
    # As in cdk8s, 1.2 means the tag v1.2.0. A repository that has no such tag gets the one that was written.
    tags = [f"v{bare[1]}{bare[2] or '.0'}", tag] if (bare := _BARE_TAG.fullmatch(tag)) else [tag]
    with fetched([GitSource(f"https://github.com/{repository}", False, "", ref) for ref in tags]) as commit:
        files, source = commit.files(skip_broken_links=True), commit.source
    own = {path: data for path, data in files.items() if not _NOT_THE_PROJECTS_OWN.search(path)} or files
    copies: dict[tuple[str, ...], dict[str, Manifest]] = defaultdict(dict)
    templates: dict[str, str] = {}
    for path, data in own.items():
        try:
            documents = manifest_documents(read_documents(data, path, quiet=True))
        except K8sCdkError:
            templates |= dict.fromkeys((name.decode() for name in _TEMPLATED_NAME.findall(data)), path)
            continue
        for crd in filter(_is_whole_crd, (document.value for document in documents)):
            copies[*defined_kind(crd), *sorted(_schemas(crd))][path] = crd
    chosen = [_best_copy(by_path, source) for by_path in copies.values()]
    if not chosen:
        raise K8sCdkError(
            "this repository has no CRD as plain YAML; import the file that it publishes", Place(location)
        )
    if unread := templates.keys() - {dig(crd, "metadata", "name") for _, crd in chosen}:
        advice = f"render {templates[min(unread)]} and import that, or name a folder: {source.name('FOLDER')}"
        warn(
            f"{some_of(sorted(unread))} may be defined only in a template, which is not read; {advice}", Place(location)
        )
    return [(source.name(path), json.dumps(crd).encode()) for path, crd in chosen]


def _is_whole_crd(document: Manifest) -> bool:
    """Tell a CRD from a kustomize patch for one, which has its kind too."""
    return is_crd(document) and all(dig(document, "spec", *path) for path in (["group"], ["names", "kind"], ["scope"]))


def _best_copy(by_path: dict[str, Manifest], source: GitSource) -> tuple[str, Manifest]:
    """Return the copy with the most descriptions. Raise if the copies differ in more than that."""
    copies = [copy for copy in by_path.items() if _GENERATED in copy[0]] or list(by_path.items())
    path, crd = max(copies, key=lambda copy: len(json.dumps(copy[1]["spec"])))
    if other := next((other for other, copy in copies if not same(_schemas(copy), _schemas(crd))), None):
        choices = " or ".join(source.name(choice) for choice in _folders_or_files(path, other))
        raise K8sCdkError(f"the repository has differing CRDs for {defined_kind(crd)[1]}; choose one with {choices}")
    return path, crd


def _folders_or_files(*paths: str) -> list[str]:
    folders = [posixpath.dirname(path) for path in paths]
    return sorted(folders if len(set(folders)) > 1 and all(folders) else paths)


def _schemas(crd: Manifest) -> dict[str, Json]:
    """Return the schema of each version, without descriptions."""
    spec = crd["spec"]
    versions = spec["versions"] if isinstance(spec.get("versions"), list) else [{"name": spec.get("version")}]
    return {str(dig(one, "name")): _undescribed(dig(one, "schema") or spec.get("validation")) for one in versions}


def _undescribed(value: Json) -> Json:
    if isinstance(value, dict):
        return {
            key: _undescribed(item) for key, item in value.items() if key != "description" or isinstance(item, dict)
        }
    return [*map(_undescribed, value)] if isinstance(value, list) else value
