"""The public `Yaml` class: loading and saving any data, manifests or not."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

from k8scdk.base.places import caller
from k8scdk.base.system.files import write_file
from k8scdk.base.yaml.embedded import embedded_document
from k8scdk.errors import K8sCdkError
from k8scdk.synth.render.pipeline import plain_json


class Yaml:
    """YAML for text inside manifests and for files beside them. The text is laid out as cdk8s lays it out."""

    @classmethod
    def load(cls, url_or_file: str | os.PathLike[str]) -> list[Any]:
        """Return the documents of a file or URL, read as kubectl reads them. Empty documents are left out.

        Args:
            url_or_file: A file, a folder of files, or an HTTP(S) URL.
        """
        # PyYAML takes milliseconds to import, and writing text does not need it.
        from k8scdk.base.yaml.manifests import load_documents

        return [document.value for document in load_documents(url_or_file) if document.value not in ({}, [])]

    @classmethod
    def stringify(cls, *docs: Any) -> str:
        """Return documents separated by `---`. A key whose value is `None` is left out; `NULL` is `null`.

        Args:
            *docs: The documents: any values that a manifest can hold.
        """
        try:
            return "---\n".join(embedded_document(plain_json(doc, keep_none=False)) for doc in docs)
        except K8sCdkError as error:
            raise K8sCdkError(error.message, error.place or caller()) from error.__cause__

    @classmethod
    def format_objects(cls, docs: Sequence[Any]) -> str:
        """Return what `stringify` does, for a list of documents.

        Args:
            docs: The documents: any values that a manifest can hold.
        """
        if isinstance(docs, str | dict):
            raise K8sCdkError("expected a list of documents; put a single one in brackets", caller())
        return cls.stringify(*docs)

    @classmethod
    def save(cls, file_path: str | os.PathLike[str], docs: Sequence[Any]) -> None:
        """Write documents to a file.

        Args:
            file_path: The file. Its folder is made if need be.
            docs: The documents: any values that a manifest can hold.
        """
        write_file(file_path, cls.format_objects(docs))

    @classmethod
    def tmp(cls, docs: Sequence[Any]) -> str:
        """Write documents to a new temporary file, and return its path.

        Args:
            docs: The documents: any values that a manifest can hold.
        """
        import tempfile  # Slow to import, and rarely needed.

        text = cls.format_objects(docs)
        path = os.path.join(tempfile.mkdtemp(prefix="k8scdk-"), "temp.yaml")
        write_file(path, text)
        return path
