"""Finding kinds in files, folders and URLs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from k8scdk.base.data import dig
from k8scdk.base.places import caller
from k8scdk.base.system.fetch import shown
from k8scdk.base.yaml.manifests import load_documents
from k8scdk.base.yaml.reader import Document
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import KindSet
from k8scdk.kube.schema.read.crd import is_crd, read_crd
from k8scdk.kube.schema.read.malformed import MalformedError
from k8scdk.kube.schema.read.openapi import GVK, is_openapi, read_openapi


def read_kinds(path: str | os.PathLike[str]) -> list[KindSet]:
    """Return the kinds in a file or URL, or in every file under a folder, generated bindings included.

    A folder may hold none, as a new project's imports/ does. A file that holds none is a mistake.
    """
    if not isinstance(path, str | os.PathLike):
        raise K8sCdkError(f"expected a path, not {type(path).__name__}; pass each as its own argument", caller())
    name = os.fspath(path)
    if os.path.basename(name) in stored.FILE_NAMES.values():
        return [stored.load(name)]
    documents = load_documents(name)
    found = [kinds_in(document) for document in schema_documents(documents)]
    if os.path.isdir(name):
        return [*map(stored.load, stored.files_under(name)), *found]
    if not any(kinds.facts for kinds in found):
        raise nothing_found(name, documents)
    return found


def schema_documents(documents: Iterable[Document]) -> Iterator[Document]:
    """Yield the CRDs and OpenAPI documents among others, looking inside Lists."""
    for document in documents:
        value = document.value
        kind, items = dig(value, "kind"), dig(value, "items")
        if kind == "CustomResourceDefinition" and not isinstance(value.get("apiVersion"), str):
            raise document.error("a CustomResourceDefinition needs `apiVersion: apiextensions.k8s.io/v1`")
        if is_crd(value) or is_openapi(value):
            yield document
        elif isinstance(kind, str) and kind.endswith("List") and isinstance(items, list):
            # The API server names the items' kind only in the list's own.
            implied = {"apiVersion": value.get("apiVersion"), "kind": kind.removesuffix("List")}
            objects = ((index, item) for index, item in enumerate(items) if isinstance(item, dict))
            yield from schema_documents(document.part(("items", index), implied | item) for index, item in objects)


def kinds_in(document: Document) -> KindSet:
    """Return the kinds of a CRD or an OpenAPI document. An error names the file and the line."""
    value = document.value
    try:
        return read_crd(value) if is_crd(value) else read_openapi(value, stored.bundled().definitions)
    except MalformedError as error:
        raise K8sCdkError(f"{title_of(document)}\n  {error.message}", document.place_of(error.steps)) from None


def title_of(document: Document) -> str:
    """Name a CRD or an OpenAPI document for a message."""
    name = dig(document.value, "metadata", "name")
    if not is_crd(document.value):
        return "OpenAPI document"
    return f"CustomResourceDefinition {name[:253]}" if isinstance(name, str) and name.isprintable() else "CRD"


def nothing_found(source: str, documents: list[Document]) -> K8sCdkError:
    """Return the error for a source that defines no kind."""
    kinds = [dig(document.value, "kind") for document in documents]
    if any(is_openapi(document.value) for document in documents):
        hint = f"mark the definition of each kind with {GVK}"
    elif kind := next((kind for kind in kinds if isinstance(kind, str)), None):
        hint = f"it holds objects such as {kind[:63]!r}, and what is needed is the CRD or OpenAPI document for them"
    else:
        hint = "expected CustomResourceDefinitions or an OpenAPI document"
    return K8sCdkError(f"no kind is defined here; {hint}", Place("<stdin>" if source == "-" else shown(source)))
