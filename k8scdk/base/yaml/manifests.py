"""Kubernetes objects among the documents of files, folders and URLs."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from k8scdk.base.data import Manifest, dig, type_name
from k8scdk.base.limits import MAX_FILE_BYTES
from k8scdk.base.system.fetch import is_url, read_bytes, shown
from k8scdk.base.yaml.reader import Document, read_documents
from k8scdk.errors import K8sCdkError, Place, did_you_mean, short_path, warn

SUFFIXES = (".yaml", ".yml", ".json")
KUSTOMIZATION_FILES = ("kustomization.yaml", "kustomization.yml", "Kustomization")


def read_manifests(path: str | os.PathLike[str]) -> list[Manifest]:
    """Return the objects in a YAML or JSON file, folder or URL, as kubectl reads them. Lists are unpacked.

    Args:
        path: A file, a folder that is read with all below it, an HTTP(S) URL, or `-` for standard input.
    """
    return [document.value for document in _all_objects(load_documents(path))]


def load_documents(source: str | os.PathLike[str]) -> list[Document]:
    """Return the documents of a file, a URL, every manifest file under a folder, or standard input for `-`."""
    return [document for name, data in load_files(source) for document in read_documents(data, name)]


def load_files(source: str | os.PathLike[str]) -> Iterator[tuple[str, bytes]]:
    """Yield the name, as messages show it, and the content of each file that `load_documents` reads."""
    name = os.fspath(source)
    if source == "-":
        if sys.stdin is None:
            raise K8sCdkError("standard input is closed; pipe the manifests in, or name a file", Place("<stdin>"))
        yield "<stdin>", sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    elif is_url(name) or not os.path.isdir(name):
        yield shown(name), read_bytes(name)
    else:
        yield from ((file, read_bytes(file)) for file in manifest_files(name))


def manifest_files(folder: str | os.PathLike[str]) -> list[str]:
    """Return the YAML and JSON files under a folder, in order of their paths. Hidden names are skipped.

    Links to folders are followed after the folder's own files, and add only the files that have not been found yet.
    """
    files, links = _walk(os.fspath(folder))
    seen = {*map(os.path.realpath, files)} if links else set()
    # A link to the folder itself, or to one that holds it, is a loop.
    root = Path(os.path.realpath(folder))
    seen.update(map(str, (root, *root.parents)))

    def is_new(path: str) -> bool:
        real = os.path.realpath(path)
        found = real not in seen
        seen.add(real)
        return found

    for link in links:
        if is_new(link):
            more_files, more_links = _walk(link)
            files += filter(is_new, more_files)
            links += more_links
    return sorted(files, key=lambda file: file.split(os.sep))


def _walk(folder: str) -> tuple[list[str], list[str]]:
    """Return the manifest files under a folder, and the links to other folders."""

    def unreadable(error: OSError) -> None:
        raise K8sCdkError(f"cannot read this folder: {error.strerror}", Place(error.filename))

    files: list[str] = []
    links: list[str] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        links += filter(os.path.islink, (os.path.join(parent, name) for name in folders))
        for name in sorted(names):
            path = os.path.join(parent, name)
            if not name.startswith(".") and (name.lower().endswith(SUFFIXES) or name in KUSTOMIZATION_FILES):
                files.append(path)
            elif "." not in name and not os.path.exists(path):
                warn("this link leads nowhere, so nothing is read from it; repair or remove it", Place(path))
    return files, links


def is_kustomization(document: Document) -> bool:
    """Tell whether a document is kustomize's settings. Flux's kind of the same name is an object like any other."""
    api_version = dig(document.value, "apiVersion")
    if api_version:
        return str(api_version).startswith("kustomize.config.k8s.io/")
    # kustomize needs neither an apiVersion nor a kind.
    is_named_so = os.path.basename(document.place.file) in KUSTOMIZATION_FILES
    return is_named_so or dig(document.value, "kind") == "Kustomization"


def manifest_documents(documents: Iterable[Document]) -> list[Document]:
    """Return one document for each object: with Lists unpacked, and `apiVersion` and `kind` checked."""
    documents = list(documents)
    # This goes first, since the patch files beside a kustomization would be reported as broken objects.
    if kustomization := next(filter(is_kustomization, documents), None):
        raise K8sCdkError(_how_to_build(kustomization.place.file), kustomization.place)
    return _all_objects(documents)


def _how_to_build(file: str) -> str:
    is_local = os.path.basename(file) in KUSTOMIZATION_FILES and not is_url(file)
    folder = short_path(os.path.dirname(file) or ".") if is_local else "FOLDER"
    return (
        f"this is a kustomization, not an object; build it with Kustomize(scope, id, path={folder!r}) in an app,"
        f" or pipe `kubectl kustomize {shlex.quote(folder)}` into a command that is given the path -"
    )


def _all_objects(documents: Iterable[Document]) -> list[Document]:
    return [found for document in documents if document.value not in ({}, []) for found in _objects(document)]


def _objects(document: Document) -> Iterator[Document]:
    value = document.value
    if not isinstance(value, dict):
        hint = "; separate objects with '---' lines, or put them in a List" if isinstance(value, list) else ""
        raise document.error(f"expected a Kubernetes object, got {type_name(value)}{hint}")
    kind = _required_text(document, "kind")
    if not (isinstance(value.get("items"), list) or (kind.endswith("List") and value.get("items", ()) is None)):
        _required_text(document, "apiVersion")
        yield document
        return
    if not kind.endswith("List"):
        message = f"kubectl takes any object with 'items' for a list, so this {kind} would be lost"
        raise document.error(f"{message}; for a list, write `kind: List`", ("items",))
    for index, item in enumerate(value["items"] or ()):
        if isinstance(item, dict) and not item.get("kind") and not item.get("apiVersion"):
            item = item | {"apiVersion": value.get("apiVersion"), "kind": kind.removesuffix("List")}
        yield from _objects(document.part(("items", index), item))


def _required_text(document: Document, key: str) -> str:
    value = document.value.get(key)
    if value in (None, ""):
        is_misspelt = any(did_you_mean(name, [key]) for name in document.value if name != key)
        hint = "check the spelling of its keys" if is_misspelt else "every Kubernetes object has one"
        raise document.error(f"{key!r} is missing; {hint}")
    if not isinstance(value, str):
        raise document.error(f"{key!r} must be a string, not {type_name(value)}", (key,))
    return value
