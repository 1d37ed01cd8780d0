"""What may change in Services, Nodes, CRDs and other kinds that shape the cluster."""

from __future__ import annotations

from collections.abc import Iterator

from k8scdk.base.data import Json, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.validation.updates.change import Change, immutable, refused, uncertain


def service(change: Change) -> Iterator[Issue]:
    old, new = change.at("spec")
    if "ExternalName" in (old["type"], new["type"]):
        return
    # What the server assigned stays when a manifest omits it, even if an earlier manifest named it.
    address, wanted = (spec.get("clusterIP") or dig(spec, "clusterIPs", 0) for spec in (old, new))
    if wanted and wanted != address:
        if address or wanted == "None":
            yield refused(("spec", "clusterIP"), "cannot be changed, nor can a Service become or stop being headless")
        else:
            yield uncertain(("spec", "clusterIP"), "must be the address that the cluster has assigned")
    elif address == "None" and new["type"] != "ClusterIP":
        yield refused(("spec", "type"), f"cannot become {new['type']}, since the Service is headless")
    elif address == "None" and not wanted:
        advice = "write clusterIP: None, or delete the Service first"
        yield Issue(
            ("spec", "clusterIP"), Code.UPDATE, "is left out, but the Service stays headless", advice, "warning"
        )
    # Charts write out IPv4, which a Service has by default in all but an IPv6 cluster.
    known = {"ipFamilies": ["IPv4"]} | old
    if any(new.get(name) not in (None, known.get(name), "SingleStack") for name in ("ipFamilies", "ipFamilyPolicy")):
        yield uncertain(("spec",), "its IP families can change only within the cluster's, and the first must stay")
    if old["type"] == new["type"] == "LoadBalancer":
        yield from _load_balancer(change)


def _load_balancer(change: Change) -> Iterator[Issue]:
    yield from immutable("spec.loadBalancerClass")(change)
    path = ("spec", "healthCheckNodePort")
    old, new = change.at(*path)
    if change.at("spec", "externalTrafficPolicy") == ("Local", "Local") and new and old != new:
        yield refused(path) if old else uncertain(path, "must be the port that the cluster has assigned")


def service_cidr(change: Change) -> Iterator[Issue]:
    old, new = (cidrs or [] for cidrs in change.at("spec", "cidrs"))
    if new[: len(old)] != old:
        yield refused(("spec", "cidrs"), "can only be given a second range, at its end")


def node(change: Change) -> Iterator[Issue]:
    yield from immutable("spec.externalID")(change)
    for path in (("spec", "podCIDRs"), ("spec", "providerID")):
        if change.differs(*path):
            unless = "can be set only if the cluster has not already set it to something else"
            yield (
                refused(path, "cannot be changed once it is set") if dig(change.old, *path) else uncertain(path, unless)
            )


def quota(change: Change) -> Iterator[Issue]:
    old, new = (set(scopes or ()) for scopes in change.at("spec", "scopes"))
    if old != new:
        yield refused(("spec", "scopes"))


def signing_request(change: Change) -> Iterator[Issue]:
    if change.differs("spec"):
        message = "the server accepts a change to it, and keeps the old one"
        yield Issue(("spec",), Code.DROPPED, message, "make a new request", "defect")


def definition(change: Change) -> Iterator[Issue]:
    for issue in immutable("spec.scope", "spec.names.kind")(change):
        yield refused(issue.steps, hint="keep the old value, since deleting a CRD deletes all its objects")
    old, new = (_by_name(versions) for versions in change.at("spec", "versions"))
    known = dig(change.previous, "status", "storedVersions")
    stored = known or [name for name, version in old.items() if version.get("storage")]
    path = ("spec", "versions")
    for name in sorted(old.keys() - new.keys()):
        if name in stored:
            hint = "keep it with served: false until its objects are migrated and it has left status.storedVersions"
            yield refused(path, f"cannot lose {name}, in which objects are stored", hint)
        elif not known:
            yield uncertain(path, f"can lose {name} only if that was never the storage version")


def _by_name(versions: Json) -> dict[str, Json]:
    return {version["name"]: version for version in versions or ()}
