"""What `helm install` does with the manifests that `helm template` prints: hooks, crds/ and repeated objects."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from k8scdk.base.data import Manifest, dig, same
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.base.yaml.reader import Document
from k8scdk.helm.chart_files import ChartFiles

_NEVER_AT_INSTALL = {"test", "test-success", "pre-delete", "post-delete", "pre-rollback", "post-rollback"}
_FILE_START = re.compile(rb"^(?=---\n# Source: )", re.MULTILINE)
_CRD_FILE = re.compile(rb"---\n# Source: [^/\n]+((?:/charts/[^/\n]+)*)/crds/")


def hook_events(manifest: Manifest) -> list[str]:
    """Return the events at which helm creates an object. An ordinary object has none."""
    events = dig(manifest, "metadata", "annotations", "helm.sh/hook")
    return [event.strip().lower() for event in events.split(",")] if isinstance(events, str) else []


def is_other_hook(manifest: Manifest) -> bool:
    """Tell whether an object is only for `helm test`, `uninstall` or `rollback`: no install or upgrade creates it."""
    events = hook_events(manifest)
    return bool(events) and _NEVER_AT_INSTALL.issuperset(events)


def without_repeats(documents: Sequence[Document], namespace: str) -> tuple[list[Document], list[Manifest]]:
    """Keep, of each repeated object, the last copy in install order. Also return those whose copies differed.

    `namespace` stands for that of objects which name none.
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
        elif not same(survivor, document.value):
            differing[id(survivor)] = survivor
    return kept, list(differing.values())


def _install_order(manifest: Manifest) -> tuple[int, int]:
    """Hooks that an install does not run come first, so that any other copy replaces them."""
    events = hook_events(manifest)
    if not events:
        return 3, 0
    stage = 4 if "post-install" in events else 2 if "pre-install" in events else 0 if is_other_hook(manifest) else 1
    weight = str(dig(manifest, "metadata", "annotations", "helm.sh/hook-weight"))
    return stage, int(weight) if re.fullmatch(r"[-+]?[0-9]{1,18}", weight) else 0


def with_crds_in_order(output: bytes, chart: Callable[[], ChartFiles | None]) -> bytes:
    """Fix the order of the files from crds/. helm shuffles the subcharts that Chart.yaml does not list."""
    files = _FILE_START.split(output)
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
