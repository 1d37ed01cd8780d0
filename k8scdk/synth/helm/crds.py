"""A chart's CRDs. helm upgrades those in templates/. Those in crds/ it creates before all else, and never changes."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from k8scdk.base.annotations import RESOURCE_POLICY
from k8scdk.base.data import Manifest, dig, same
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.base.system.fetch import read_bytes
from k8scdk.base.yaml.reader import read_documents
from k8scdk.errors import K8sCdkError, short_path, warn
from k8scdk.kube.diff.folder import objects_in
from k8scdk.kube.schema.read.crd import is_crd
from k8scdk.synth.constructs.construct import made_at
from k8scdk.synth.output.helm_chart import CRDS, KEPT_CRDS, HelmChart, dump_for_helm
from k8scdk.synth.output.layout import RenderedObject


def crd_folders(manifests: Sequence[Manifest]) -> dict[ObjectId, str]:
    """Return the folder of each CRD, but for one that has a resource policy of its own and is not needed first."""
    kinds = {object_id(manifest)[:2] for manifest in manifests}
    folders = {}
    for crd in filter(is_crd, manifests):
        # helm refuses a release with an object whose kind the cluster does not serve yet.
        if (str(dig(crd, "spec", "group")), str(dig(crd, "spec", "names", "kind"))) in kinds:
            folders[object_id(crd)] = CRDS
        elif dig(crd, "metadata", "annotations", RESOURCE_POLICY) is None:
            folders[object_id(crd)] = KEPT_CRDS
    return folders


def kept(crd: Manifest) -> Manifest:
    """Return a CRD that `helm uninstall` leaves alone. To delete it would delete every object of its kind."""
    metadata = crd.get("metadata") or {}
    return crd | {
        "metadata": metadata | {"annotations": (metadata.get("annotations") or {}) | {RESOURCE_POLICY: "keep"}}
    }


def check_upgrade(output: str, chart: HelmChart, objects: Sequence[RenderedObject]) -> None:
    """Raise if `helm upgrade`, from the chart that a folder holds to this one, would pass over a CRD."""
    folder, folders = Path(output), crd_folders([manifest for manifest, _ in objects])
    if not (folder / "Chart.yaml").is_file():
        return
    about = read_documents(read_bytes(folder / "Chart.yaml"), str(folder / "Chart.yaml"))
    is_next_version = any(dig(document.value, "version") != chart.version for document in about)
    installed_once = {object_id(crd): crd for crd in objects_in(map(str, folder.glob(f"{CRDS}/*")))}
    templates = [read_bytes(file) for file in folder.glob(f"{KEPT_CRDS}/*.yaml")]
    for crd, construct in objects:
        identity = object_id(crd)
        old, subject = installed_once.get(identity), f"{construct.node.path}: the CRD {identity.name}"
        if folders.get(identity) != CRDS:
            if old:
                advice = "a release that has it needs `helm upgrade --take-ownership` once"
                warn(f"{subject} moves from crds/ to templates/, so {advice}", made_at(construct))
            continue
        was_template = any(f" name: {identity.name}\n".encode() in text for text in templates)
        if old or was_template:
            is_lost = not (same(old, crd) or any(dump_for_helm(kept(crd)).encode() in text for text in templates))
        else:
            is_lost = is_next_version
        if is_lost and not chart.accepts_crd_changes:
            raise K8sCdkError(
                f"{subject} {'has changed' if old or was_template else 'is new'}, and `helm upgrade` would not"
                " apply it: the app has objects of its kind, so it goes in crds/\n"
                "  either ship it in a chart of its own, where helm upgrades it,\n"
                "  or run `k8scdk synth --accept-crd-changes`, and have the chart's users run"
                f" `kubectl apply --server-side --force-conflicts -f {short_path(folder / CRDS)}` before they upgrade",
                made_at(construct),
            )
