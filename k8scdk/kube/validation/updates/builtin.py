"""The verdict on a change to a built-in object."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

import attrs

from k8scdk.base.data import Manifest
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.by_version import builtin_kinds
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.merging.keys import patch_strategies
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.versions import DEFAULT_VERSION, KubeVersion, before
from k8scdk.kube.validation.builtin.gates import as_kept
from k8scdk.kube.validation.builtin.judging import check_builtin, without_unknown
from k8scdk.kube.validation.builtin.rules import as_warning
from k8scdk.kube.validation.defaults import as_created, with_defaults
from k8scdk.kube.validation.updates import cluster, storage, workloads
from k8scdk.kube.validation.updates.applying import applied, is_live, written_part
from k8scdk.kube.validation.updates.change import Change, UpdateRule, comparable, immutable

_EVENT_FIELDS = (
    *("regarding", "related", "reason", "note", "type", "eventTime", "action", "reportingController"),
    "reportingInstance",
    *("deprecatedSource", "deprecatedCount", "deprecatedFirstTimestamp", "deprecatedLastTimestamp"),
)

UPDATE_RULES: dict[str, dict[str, UpdateRule]] = {
    "": {
        "ConfigMap": storage.config,
        "Node": cluster.node,
        "PersistentVolume": storage.volume,
        "PersistentVolumeClaim": storage.claim,
        "Pod": workloads.pod,
        "ResourceQuota": cluster.quota,
        "Secret": storage.config,
        "Service": cluster.service,
    },
    "apiextensions.k8s.io": {"CustomResourceDefinition": cluster.definition},
    "apps": {
        **dict.fromkeys(("DaemonSet", "Deployment", "ReplicaSet"), immutable("spec.selector")),
        "ControllerRevision": immutable("data"),
        "StatefulSet": workloads.stateful_set,
    },
    "batch": {"Job": workloads.job},
    "certificates.k8s.io": {
        "CertificateSigningRequest": cluster.signing_request,
        "ClusterTrustBundle": immutable("spec.signerName"),
    },
    "discovery.k8s.io": {"EndpointSlice": immutable("addressType")},
    "events.k8s.io": {"Event": immutable(*_EVENT_FIELDS)},
    "networking.k8s.io": {
        "IPAddress": immutable("spec.parentRef"),
        "IngressClass": immutable("spec.controller"),
        "ServiceCIDR": cluster.service_cidr,
    },
    "node.k8s.io": {"RuntimeClass": immutable("handler")},
    "rbac.authorization.k8s.io": dict.fromkeys(("ClusterRoleBinding", "RoleBinding"), immutable("roleRef")),
    "resource.k8s.io": {
        **dict.fromkeys(("ResourceClaim", "ResourceClaimTemplate"), immutable("spec")),
        "ResourceSlice": immutable("spec.driver", "spec.nodeName", "spec.pool.name"),
    },
    "scheduling.k8s.io": {"PriorityClass": immutable("value", "preemptionPolicy")},
    "storage.k8s.io": {
        "CSIDriver": immutable("spec.attachRequired", "spec.volumeLifecycleModes"),
        "CSINode": storage.csi_node,
        "CSIStorageCapacity": immutable("nodeTopology", "storageClassName"),
        "StorageClass": storage.storage_class,
        "VolumeAttachment": immutable("spec"),
        "VolumeAttributesClass": immutable("driverName", "parameters"),
    },
}
"""By group and kind. Everything may change in a kind that is not here."""

_ADDED_AT_CREATION = ("Job", "PersistentVolumeClaim", "Pod")
"""The kinds to which the server adds, at creation, something that then cannot change."""
_ADDED_AT_UPDATE = ("PersistentVolumeClaim", "Pod")
"""Those of them to which it adds the same again at each update."""
_NOT_JUDGED_AS_STORED = ("CustomResourceDefinition", "Job", "Service")
"""The stored form of these is no valid creation: a Job has its generated selector, for one, and the server clears
what a Service's new type has no use for."""


def check_builtin_update(
    manifest: Manifest,
    previous: Manifest,
    kind: Kind,
    version: KubeVersion,
    found: list[Issue],
    judge: Callable[[Manifest], list[Issue]],
) -> list[Issue]:
    """Return all the issues of a change. `judge` validates one object, and gave `found` for the new one."""
    earlier = found if manifest == previous else judge(previous)
    if any(issue.code is Code.TYPE for issue in (*found, *earlier)):
        return found
    issues = list(found)
    if _has_error(earlier) and _is_valid_in_older(previous, kind, version):
        remark = "refused in a new object; one that an older Kubernetes stored may keep it"
        spared = {issue for issue in earlier if issue.code is not Code.UNKNOWN_FIELD}
        issues = [as_warning(issue, remark) if issue in spared else issue for issue in found]
    elif not is_live(previous) and _has_error(issue for issue in earlier if issue.code is Code.REQUIRED):
        return found  # No server took the old manifest, so this one is a creation.
    if manifest == previous:
        return issues
    name, manifest, previous = kind.facts.kind, without_unknown(manifest, found), without_unknown(previous, earlier)
    stored, result = stored_states(previous, manifest, kind, version)
    if rule := UPDATE_RULES.get(kind.facts.group, {}).get(name):
        old, new = comparable(stored, kind.schema), comparable(result, kind.schema)
        issues += rule(Change(old, new, manifest, previous, version))
    if name not in _NOT_JUDGED_AS_STORED and not _has_error(issues):
        issues += _clashes_with_old_defaults(judge(result), [*earlier, *found], kind.schema)
    return issues


def _is_valid_in_older(previous: Manifest, kind: Kind, version: KubeVersion) -> bool:
    """Tell whether an older version would have stored an object whole. A rule that came later then spares it."""
    for older in before(version.minor):
        if its_kind := builtin_kinds(older).find(kind.facts.api_version, kind.facts.kind):
            issues = check_builtin(previous, its_kind, older)
            if not any(issue.severity == "error" or issue.code is Code.DROPPED for issue in issues):
                return True
    return False


def stored_states(
    old: Manifest, new: Manifest, kind: Kind, version: KubeVersion = DEFAULT_VERSION
) -> tuple[Manifest, Manifest]:
    """Return a built-in object as the server holds it after `old` was applied, and after `new` is applied too."""
    name, held = kind.facts.kind, old if is_live(old) else None
    old, new = held or as_kept(old, kind, version), as_kept(new, kind, version, held)
    stored = as_created(old) if name in _ADDED_AT_CREATION and not held else with_defaults(old)
    merged = applied(stored, written_part(old), new, kind.schema)
    return stored, as_created(merged) if name in _ADDED_AT_UPDATE else with_defaults(merged)


def _has_error(issues: Iterable[Issue]) -> bool:
    return any(issue.severity == "error" for issue in issues)


def _clashes_with_old_defaults(issues: list[Issue], earlier: list[Issue], schema: Schema) -> Iterator[Issue]:
    """Report what is wrong only because the defaults of the old manifest are still in the stored object."""
    for issue in issues:
        if issue.severity == "error" and issue not in earlier:
            message = f"{issue.message}, and the stored object keeps what the server filled in for the old manifest"
            hint = "first apply the old manifest with that default written out, then this one"
            clash = attrs.evolve(issue, code=Code.UPDATE, message=message, hint=hint)
            if _is_cleared_by_kubectl(issue, schema):
                message += "; server-side apply is refused, and client-side apply is not"
                clash = attrs.evolve(clash, message=message, severity="warning")
            yield clash


def _is_cleared_by_kubectl(issue: Issue, root: Schema) -> bool:
    """Client-side apply removes the keys that a manifest omits from a field that is marked `retainKeys`."""
    schema: Schema | None = root
    for step in issue.steps:
        schema = schema and schema.step(step)
        if schema and "retainKeys" in patch_strategies(schema):
            return True
    return False
