"""Who has written to a live object, as its `managedFields` tell.

A *deployer* is a field manager that holds a whole manifest, such as Flux, Helm, `kubectl apply` or another project.
The other managers only change some fields: an *editor* is a person's tool, such as `kubectl edit`, and the rest are
*controllers*.
"""

from __future__ import annotations

from typing import NamedTuple

from k8scdk.base.annotations import LAST_APPLIED
from k8scdk.base.data import Json, Manifest, dig
from k8scdk.cluster.ownership.field_sets import FieldSet, shared

PROJECT_PREFIX = "k8scdk/"
"""What the field manager of every project and environment starts with."""

MARK = "k8scdk/applied"
"""An annotation on whatever `apply` sends. The server keeps no record of a manager that holds no field, as with a bare
Namespace. Its value is the same for all projects, so that two can share an object."""

EXISTED = "k8scdk/existed"
"""An annotation on an object that was there before any project applied it, and so is never pruned. On the object, it
holds for every project, and outlasts the inventory."""

_HELM_RELEASE = "meta.helm.sh/release-name"
_CREATORS = ("helm", "helm-controller", "argocd-controller", "kubectl-create", "kubectl-replace")
_APPLIERS = (
    *(PROJECT_PREFIX, "kubectl", "helm", "kustomize-controller", "argocd", "kapp", "kpt", "configsync", "fleet"),
    *("terraform", "pulumi", "tanka", "kluctl", "timoni", "werf"),
)
"""How the names of the tools that deploy by server-side apply begin."""
_EDITORS = ("kubectl", "k9s", "dashboard", "headlamp", "lens", "node-fetch", "mozilla")
"""How the names of people's tools begin. Lens goes by `node-fetch`, and a web console by its browser's name."""
_TRACKING_PREFIXES = (
    *("kustomize.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/name", "meta.helm.sh/release-"),
    *("argocd.argoproj.io/tracking-id", "argocd.argoproj.io/insta", "applyset.kubernetes.io/part-of", MARK, EXISTED),
)


class Manager(NamedTuple):
    """One entry of `managedFields`."""

    name: str
    is_server_side: bool
    """True if it applies server-side. Any other entry also holds the defaults that the server added."""
    fields: FieldSet
    entry: Json
    """The entry as the server wrote it."""

    def holds_annotation(self, key: str) -> bool:
        return dig(self.fields, "f:metadata", "f:annotations", f"f:{key}") is not None

    @property
    def is_client_side(self) -> bool:
        """True if it applies client-side, as plain `kubectl apply` does."""
        return not self.is_server_side and self.holds_annotation(LAST_APPLIED)

    @property
    def is_deployer(self) -> bool:
        """True if it is known as one. `other_deployers` also finds those that only their fields give away."""
        if self.is_server_side:
            return self.name.lower().startswith(_APPLIERS)
        return self.is_client_side or self.name.lower() in _CREATORS or self.holds_annotation(_HELM_RELEASE)

    @property
    def is_editor(self) -> bool:
        return self.name.lower().startswith(_EDITORS) and not self.is_deployer

    @property
    def holds_content(self) -> bool:
        """True if it holds anything besides metadata, a status and the empty shell of a Secret or ConfigMap."""
        steps = self.fields.keys() - {"f:metadata", "f:status", "f:type", "f:immutable"}
        return any(self.fields[step] or step not in ("f:data", "f:binaryData") for step in steps)


def entries_of(live: Manifest | None) -> list[Json]:
    """Return an object's `managedFields`."""
    return dig(live, "metadata", "managedFields") or []


def managers_of(live: Manifest | None) -> list[Manager]:
    """Return an object's managers, less those that write only its status."""
    return [
        Manager(entry.get("manager", ""), entry.get("operation") == "Apply", entry.get("fieldsV1") or {}, entry)
        for entry in entries_of(live)
        if entry.get("subresource") != "status"
    ]


def fields_of(live: Manifest | None, manager: str) -> FieldSet:
    """Return the fields that a manager has applied server-side."""
    return next((one.fields for one in managers_of(live) if one.name == manager and one.is_server_side), {})


def other_deployers(live: Manifest | None, manager: str) -> list[str]:
    """Return the names of an object's deployers but one. A controller, unlike those, repeats none of its fields."""
    ours = fields_of(live, manager)
    found = (one for one in managers_of(live) if one.is_deployer or (one.is_server_side and shared(one.fields, ours)))
    return sorted({one.name for one in found} - {manager})


def existed_before(live: Manifest) -> bool:
    """Tell whether something else than `k8scdk apply` made an object."""
    is_marked = dig(live, "metadata", "annotations", EXISTED)
    return bool(is_marked) or not any(one.name.startswith(PROJECT_PREFIX) for one in managers_of(live))


def with_metadata(manifest: Manifest, field: str, entries: dict[str, str]) -> Manifest:
    """Return an object with more labels or annotations. Malformed ones are left for the server to refuse."""
    given = manifest["metadata"].get(field) or {}
    if not (entries and isinstance(given, dict)):
        return manifest
    return manifest | {"metadata": manifest["metadata"] | {field: given | entries}}


def with_tracking(manifest: Manifest, live: Manifest) -> Manifest:
    """Return an object with the labels and annotations that its deployer adds to whatever it applies."""
    names = [one.name for one in managers_of(live)]
    # Apps set these two labels too, so they count only under the tool that overwrites them.
    own = {
        "app.kubernetes.io/instance": any(name.startswith("argocd") for name in names),
        "app.kubernetes.io/managed-by": "helm" in names or dig(live, "metadata", "annotations", _HELM_RELEASE),
    }
    for field in ("labels", "annotations"):
        held = dig(live, "metadata", field) or {}
        tracking = {key: value for key, value in held.items() if key.startswith(_TRACKING_PREFIXES) or own.get(key)}
        manifest = with_metadata(manifest, field, tracking)
    return manifest


def entries_patch(live: Manifest, entries: list[Json]) -> Manifest:
    """Return a merge patch that changes who holds which field, and no field, unless the object has changed."""
    return {"metadata": {"resourceVersion": live["metadata"]["resourceVersion"], "managedFields": entries}}
