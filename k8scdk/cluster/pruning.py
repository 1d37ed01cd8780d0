"""Which of the objects that the app no longer has may be deleted. Any doubt keeps an object."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import ObjectId, object_id, title
from k8scdk.cluster.inventory import Entry, Owner
from k8scdk.cluster.kubectl import Kubectl, Refusal
from k8scdk.cluster.managers import existed_before, managers_of, other_deployers
from k8scdk.cluster.reading import is_established, is_namespace, is_terminating, uid
from k8scdk.errors import K8sCdkError, some_of
from k8scdk.kube.schema.read.crd import defined_kind, is_crd

_IN_EVERY_NAMESPACE = (("ServiceAccount", "default"), ("ConfigMap", "kube-root-ca.crt"))
_EVENTS = (("", "Event"), ("events.k8s.io", "Event"))


@attrs.define
class Leftovers:
    """The recorded objects that the app no longer has, but for those that are gone already."""

    deletable: list[Manifest] = attrs.Factory(list)
    """Live objects, the last applied first."""
    given_up: list[tuple[Manifest, str]] = attrs.Factory(list)
    """Those that are not this project's alone, each with the reason. Pruning drops them from the inventory."""
    blocked: list[tuple[Manifest, str]] = attrs.Factory(list)
    """Those that cannot be deleted yet, each with the reason. They stay in the inventory."""


def sort_out(
    kubectl: Kubectl,
    owner: Owner,
    entries: Iterable[Entry],
    live: Mapping[ObjectId, Manifest | Refusal],
    wanted: Sequence[Manifest],
) -> Leftovers:
    """Decide on each entry. `live` has the entries' objects, and `wanted` those of the app, live where they exist."""
    result = Leftovers()
    # Two groups can serve one object, as with Events.
    wanted_uids = set(map(uid, wanted))
    dependents: dict[str | None, list[Manifest]] = {}
    for manifest in wanted:
        for owner_uid in _owners(manifest):
            dependents.setdefault(owner_uid, []).append(manifest)
    for entry in reversed(list(entries)):
        found = live.get(entry.key)
        if isinstance(found, Refusal):
            result.blocked.append((entry.manifest, found.reason))
        elif found and not is_terminating(found) and uid(found) not in wanted_uids:
            if reason := _why_not_ours(found, owner):
                result.given_up.append((found, reason))
            elif reason := _also_deletes(dependents.get(uid(found), ())):
                # The garbage collector deletes whatever a deleted object owned.
                result.blocked.append((found, reason))
            else:
                result.deletable.append(found)
    going = {object_id(one): one for one in result.deletable}
    reasons = [_what_would_go_with(kubectl, one, going, wanted, owner) for one in result.deletable]
    result.blocked += [(one, reason) for one, reason in zip(result.deletable, reasons, strict=True) if reason]
    result.deletable = [one for one, reason in zip(result.deletable, reasons, strict=True) if not reason]
    return result


def _why_not_ours(live: Manifest, owner: Owner) -> str | None:
    managers = managers_of(live)
    ours = next((one for one in managers if one.name == owner.manager and one.is_server_side), None)
    if others := other_deployers(live, owner.manager):
        return f"{some_of(others)} also manages it" if ours else f"{some_of(others)} has taken it over"
    if ours is None:
        return "someone else has made or replaced it"
    if existed_before(live):
        return "it was there before this project applied it"
    if dig(live, "metadata", "annotations", "helm.sh/resource-policy") == "keep":
        return "its annotation helm.sh/resource-policy says to keep it"
    for reference in dig(live, "metadata", "ownerReferences") or ():
        if reference.get("controller") and not dig(ours.fields, "f:metadata", "f:ownerReferences"):
            return f"{reference['kind']} {reference['name']} has taken it over"
    if not ours.holds_content and (writers := [one.name for one in managers if one.holds_content]):
        return f"all that it holds is from {some_of(writers)}"
    return None


def _what_would_go_with(
    kubectl: Kubectl, live: Manifest, going: Mapping[ObjectId, Manifest], wanted: Sequence[Manifest], owner: Owner
) -> str | None:
    """Deleting a Namespace or a CRD deletes more. Name whatever of that is not to be pruned itself."""
    if not (is_namespace(live) or is_crd(live)):
        return None
    name, inside = object_id(live).name, _contents(kubectl, live)
    if isinstance(inside, Refusal):
        return f"what would be deleted with it cannot be listed: {inside.reason}"
    if is_crd(live):
        others = inside + [one for one in wanted if object_id(one)[:2] == defined_kind(live)]
    else:
        others = _not_incidental(inside, going, owner) + [one for one in wanted if object_id(one).namespace == name]
    return _also_deletes(one for one in others if object_id(one) not in going and not is_terminating(one))


def _also_deletes(others: Iterable[Manifest]) -> str | None:
    titles = dict.fromkeys(map(title, others))
    return f"deleting it would also delete {some_of(titles, 3)}" if titles else None


def _contents(kubectl: Kubectl, live: Manifest) -> list[Manifest] | Refusal:
    """Return all that is in a Namespace, or all objects of a CRD's kind."""
    name = object_id(live).name
    try:
        if is_crd(live):
            return kubectl.list_objects(name, "--all-namespaces") if is_established(live) else []
        kinds = kubectl.words("api-resources", "--namespaced", "--verbs=list,delete", "--output=name")
        return kubectl.list_objects(",".join(kinds), f"--namespace={name}")
    except K8sCdkError as error:
        return Refusal(" ".join(error.message.split())[:300])


def _not_incidental(inside: Sequence[Manifest], going: Mapping[ObjectId, Manifest], owner: Owner) -> list[Manifest]:
    """Leave out what is in a namespace only because of the namespace, or of an owner that is judged itself."""
    standard = (*_IN_EVERY_NAMESPACE, ("ConfigMap", owner.inventory_name))
    judged = {*map(uid, inside), *map(uid, going.values())}

    def is_incidental(live: Manifest) -> bool:
        key, owners = object_id(live), _owners(live)
        if key[:2] == ("", "Endpoints"):
            return key._replace(kind="Service") in going
        is_standard = not key.group and (key.kind, key.name) in standard
        return is_standard or key[:2] in _EVENTS or bool(owners and owners <= judged)

    return [one for one in inside if not is_incidental(one)]


def _owners(live: Manifest) -> set[str]:
    return {dig(one, "uid") for one in dig(live, "metadata", "ownerReferences") or ()}
