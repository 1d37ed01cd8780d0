"""The objects that a folder holds."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from k8scdk.base.annotations import RESOURCE_POLICY
from k8scdk.base.data import Manifest, dig
from k8scdk.base.system.fetch import read_bytes
from k8scdk.base.yaml.manifests import is_kustomization, manifest_documents
from k8scdk.base.yaml.reader import Document, read_documents

_HELM_BRACES = b'{{"{{"}}'
"""The one template action in a chart without values that synth wrote."""


def objects_in(files: Iterable[str]) -> list[Manifest]:
    """Return the objects in some files, passing over what else is kept beside manifests, such as a kustomization."""
    documents = (document for file in files if os.path.isfile(file) for document in _documents(file))
    return [document.value for document in manifest_documents(one for one in documents if _is_object(one))]


def _documents(file: str) -> list[Document]:
    data = read_bytes(file)
    if _HELM_BRACES in data and any(map(_holds_templates, Path(file).absolute().parents)):
        data = data.replace(_HELM_BRACES, b"{{")
    documents = read_documents(data, file)
    folder = Path(file).absolute().parent
    for document in documents if folder.name == "crds" and _holds_templates(folder.parent) else ():
        # Synth added this mark, so it is no part of what the app wrote.
        if (annotations := dig(document.value, "metadata", "annotations")) and RESOURCE_POLICY in annotations:
            del annotations[RESOURCE_POLICY]
            if not annotations:
                del document.value["metadata"]["annotations"]
    return documents


def _holds_templates(folder: Path) -> bool:
    return folder.name == "templates" and folder.with_name("Chart.yaml").is_file()


def _is_object(document: Document) -> bool:
    return bool(dig(document.value, "kind")) and not is_kustomization(document)
