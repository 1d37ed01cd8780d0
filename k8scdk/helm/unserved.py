"""Answering no when a template asks for a built-in API that the cluster does not serve.

helm's own list has every API version that it knows, removed or new, and no flag takes one away. So the question is
changed, in a copy of the chart.
"""

from __future__ import annotations

import gzip
import io
import os
import re
import shutil
import tarfile
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from k8scdk.base.data import Manifest
from k8scdk.base.identity import split_api_version
from k8scdk.helm.chart_files import archived_files
from k8scdk.helm.flags import Flag
from k8scdk.kube.schema.read.openapi import BUILTIN_GROUPS

_QUESTION = re.compile(rb'((?i:APIVersions)\.Has\s+["`])([\w.]+/\w+)(?=["`])')


def told_apis(flags: Sequence[Flag]) -> set[str]:
    """Return the APIs that some flags give to helm."""
    return {name for flag in flags if flag.name == "--api-versions" for name in str(flag.value).split(",")}


def has_unserved(manifests: Iterable[Manifest], served: Collection[str]) -> bool:
    """Tell whether any object is of a built-in API that is not served."""
    return any(_is_unserved(str(manifest.get("apiVersion")), served) for manifest in manifests)


def corrected_copy(chart: str, folder: str, served: Collection[str]) -> str:
    """Copy a chart's folder or archive into a folder, with its questions changed. Return the copy's path."""

    def copy(source: str, target: str) -> None:
        if os.path.isfile(source):
            Path(target).write_bytes(_corrected(Path(target).relative_to(folder), Path(source).read_bytes(), served))

    if os.path.isdir(chart):
        return shutil.copytree(chart, os.path.join(folder, "corrected"), copy_function=copy)
    archive = Path(folder, "corrected.tgz")
    archive.write_bytes(_repacked(Path(chart).read_bytes(), served))
    return str(archive)


def _is_unserved(api_version: str, served: Collection[str]) -> bool:
    # For a version of Kubernetes that k8scdk does not know, there is no list to go by.
    return "v1" in served and api_version not in served and split_api_version(api_version)[0] in BUILTIN_GROUPS


def _corrected(name: Path, data: bytes, served: Collection[str]) -> bytes:
    if name.parent.name == "charts" and name.suffix == ".tgz":
        return _repacked(data, served)
    if "templates" not in name.parts:
        return data
    return _QUESTION.sub(lambda found: found[0] + b"/unserved" * _is_unserved(found[2].decode(), served), data)


def _repacked(archive: bytes, served: Collection[str]) -> bytes:
    """The result holds no time, so that the cache knows it again."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as members:
        for name, data in archived_files(archive, "a subchart"):
            member, content = tarfile.TarInfo(name), _corrected(Path(name), data, served)
            member.size = len(content)
            members.addfile(member, io.BytesIO(content))
    return gzip.compress(packed.getvalue(), compresslevel=1, mtime=0)
