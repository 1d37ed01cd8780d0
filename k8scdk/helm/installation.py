"""What `helm install` does with the manifests that `helm template` prints: hooks, crds/ and repeated objects."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from k8scdk.base.data import Manifest, dig, same
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.base.yaml.reader import Document
from k8scdk.helm.chart_files import ChartFiles
from k8scdk.helm.hooks import hook_events, hook_weight, is_other_hook

_FILE_START = re.compile(rb"\n---\n# Source: ")
_SECRET = re.compile(rb"""kind["']?:\s*["']?Secret\b""")
_CRD_FILE = re.compile(rb"---\n# Source: [^/\n]+((?:/charts/[^/\n]+)*)/crds/")


def without_repeats(
    documents: Sequence[Document], namespace: str, is_left_out: Callable[[Manifest], bool]
) -> tuple[list[Document], list[Manifest]]:
    """Keep, of each repeated object, the last copy in install order. Also return those of which something was lost.

    `namespace` stands for that of objects which name none. A copy that is left out in any case loses nothing.
    """

    def identity(manifest: Manifest) -> ObjectId | int:
        found = object_id(manifest)
        has_name = dig(manifest, "metadata", "name")
        return found._replace(namespace=found.namespace or namespace) if has_name else id(manifest)

    in_order = sorted(documents, key=lambda document: _install_order(document.value))
    last = {identity(document.value): document.value for document in in_order}
    kept, differing = [], {}
    for document in documents:
        survivor = last[identity(document.value)]
        if survivor is document.value:
            kept.append(document)
        elif not (is_left_out(document.value) or same(_content(survivor), _content(document.value))):
            differing[id(survivor)] = survivor
    return kept, list(differing.values())


def _content(manifest: Manifest) -> Manifest:
    """Return a named object without what says where and when helm creates it."""
    metadata = manifest["metadata"]
    given = metadata["annotations"] if isinstance(metadata.get("annotations"), dict) else {}
    annotations = {key: value for key, value in given.items() if not key.startswith("helm.sh/hook")}
    return manifest | {"metadata": metadata | {"namespace": None, "annotations": annotations}}


def _install_order(manifest: Manifest) -> tuple[int, int]:
    """Hooks that an install does not run come first, so that any other copy replaces them."""
    events = hook_events(manifest)
    if not events:
        return 3, 0
    stage = 4 if "post-install" in events else 2 if "pre-install" in events else 0 if is_other_hook(manifest) else 1
    return stage, hook_weight(manifest)


def has_secret(output: bytes) -> bool:
    """Tell whether helm's output may hold a Secret."""
    return _SECRET.search(output) is not None


def _files(output: bytes) -> list[bytes]:
    starts = [found.start() + 1 for found in _FILE_START.finditer(output)]
    return [output[start:end] for start, end in pairwise([0, *starts, len(output)])]


def crd_files(output: bytes) -> Iterator[bytes]:
    """Yield the parts of helm's output that come from crds/ folders."""
    return filter(_CRD_FILE.match, _files(output))


def with_crds_in_order(output: bytes, chart: Callable[[], ChartFiles | None]) -> bytes:
    """Fix the order of the files from crds/. helm shuffles the subcharts that Chart.yaml does not list."""
    files = _files(output)
    owners = {index: found[1].decode() for index, file in enumerate(files) if (found := _CRD_FILE.match(file))}
    if len(set(owners.values()) - {""}) < 2:
        return output

    def position(index: int) -> list[tuple[int, str]]:
        """As in helm: a chart's own files, its unlisted subcharts, and then the listed ones in their order."""
        parent, steps = chart(), []
        for name in owners[index].split("/")[2::2]:
            listed = list(parent.dependencies) if parent else []
            steps.append((listed.index(name) if name in listed else -1, name))
            parent = parent.subcharts.get(name) if parent else None
        return steps

    moved = dict(zip(owners, sorted(owners, key=position), strict=True))
    return b"".join(files[moved.get(index, index)] for index in range(len(files)))
