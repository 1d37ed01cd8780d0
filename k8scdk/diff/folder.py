"""The objects that a folder holds."""

from __future__ import annotations

import os
from collections.abc import Iterable

from k8scdk.data import Manifest, dig
from k8scdk.yaml.manifests import load_documents, manifest_documents


def objects_in(files: Iterable[str]) -> list[Manifest]:
    """Return the objects in some files, passing over what else is kept beside manifests, such as a kustomization."""
    documents = (document for file in files if os.path.isfile(file) for document in load_documents(file))
    return [document.value for document in manifest_documents(one for one in documents if _is_object(one.value))]


def _is_object(value: object) -> bool:
    return bool(dig(value, "kind")) and not str(dig(value, "apiVersion")).startswith("kustomize.config.k8s.io/")
