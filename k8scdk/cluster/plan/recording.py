"""Adding a revision to a plan, and turning a stored one back into an app's objects."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

import attrs

from k8scdk.base.data import Manifest, dig, leaves, same
from k8scdk.base.decrypted import SHORTEST_SECRET
from k8scdk.base.identity import object_id
from k8scdk.base.masking import shares_a_secret
from k8scdk.base.system.fetch import without_credentials
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.ownership.lock import this_machine
from k8scdk.cluster.ownership.revisions import Contents, Outcome, Revision
from k8scdk.cluster.plan.items import Written
from k8scdk.cluster.plan.only import is_chosen
from k8scdk.cluster.plan.steps import Lock, Plan, Remember, Rollout
from k8scdk.errors import HIDDEN_TEXTS, MASK, Place, scrubbed, short_path

_SECRET_NAME = re.compile(r"pass|pwd|secret|token|credential|key", re.IGNORECASE)


def with_revision(client: Client, plan: Plan, source: Revision) -> Plan:
    """Return a plan that also keeps history. `source` has the commit and the `-c` values that its objects come from."""
    if plan.objections or not plan.objects:
        return plan
    history, latest, objects = plan.history, plan.history.latest, _whole_app(client, plan)
    waits = not plan.options.no_wait and any(isinstance(step, Rollout) for step in plan.steps)
    if latest and latest.no_wait and waits and _is_recorded(objects, latest):
        # This run sees how a deploy that did not wait ends. A rollback must not go back to one that failed.
        return _remembering(plan, latest)
    if plan.is_bookkeeping and (history.problem or _is_recorded(objects, latest)):
        return plan
    context = masked_context(source.context, [written.manifest for written in plan.objects])
    secrets = [value for key, value in source.context.items() if context[key] != value]
    revision = attrs.evolve(
        source,
        number=latest.number + 1 if latest else 1,
        outcome=Outcome.INTERRUPTED,
        time=datetime.fromtimestamp(client.session.now(), UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        user=_user(client),
        machine=this_machine(),
        context=context,
        only=list(plan.options.only),
        no_wait=plan.options.no_wait,
        default_namespace=plan.inventory.default_namespace if plan.uses_default_namespace else None,
        packed=contents_of(objects, secrets).packed(),
    )
    return _remembering(plan, revision)


def _remembering(plan: Plan, revision: Revision) -> Plan:
    steps = list(plan.steps) if Lock() in plan.steps else [Lock(), *plan.steps]
    steps.insert(steps.index(Lock()) + 1, Remember(revision))
    return attrs.evolve(plan, steps=tuple(steps))


def _whole_app(client: Client, plan: Plan) -> Sequence[Written]:
    """Return what `--only` deploys, and the rest as it last succeeded, so that every revision can be gone back to.

    What a failed deploy has added since counts too, or going back with `--prune` would delete it.
    """
    if not (only := plan.options.only):
        return plan.objects
    base, entries = plan.history.last_success, plan.inventory.entries()
    earlier = objects_of(base) if base else []
    if failed := [one for one in reversed(plan.history.revisions) if not base or one.number > base.number]:
        live_paths = {entries[key].path for key in client.read(entry.manifest for entry in entries.values())}
        earlier += [one for revision in failed for one in objects_of(revision) if one.path in live_paths]
    chosen = [written for written in plan.objects if is_chosen(written.path, only)]
    rest, seen = [], {object_id(written.manifest) for written in chosen}
    for written in earlier:
        if not (is_chosen(written.path, only) or (key := object_id(written.manifest)) in seen):
            rest.append(written)
            seen.add(key)
    return [*rest, *chosen]


def _is_recorded(objects: Sequence[Written], latest: Revision | None) -> bool:
    if not (latest and latest.outcome is Outcome.SUCCEEDED):
        return False
    now, then = ({str(object_id(one.manifest)): one.manifest for one in side} for side in (objects, objects_of(latest)))
    return same(now, then)


def _user(client: Client) -> str:
    """Ask the cluster who this is. Every user may, from Kubernetes 1.28."""
    review = {"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"}
    answer = client.session.request("POST", "/apis/authentication.k8s.io/v1/selfsubjectreviews", body=review)
    return str(dig(answer, "status", "userInfo", "username") or this_machine())


def masked_context(context: Mapping[str, str], manifests: Sequence[Manifest]) -> dict[str, str]:
    """Mask each `-c` value that has to do with a Secret or a decrypted value, or that looks like a password."""

    def is_secret(key: str, value: str) -> bool:
        # A password that the app hashes is in no Secret, so its name counts too. A map has names of its own.
        is_named_so = _SECRET_NAME.search(key + value if value.lstrip().startswith(("{", "[")) else key)
        return bool(is_named_so) or without_credentials(scrubbed(value)) != value or shares_a_secret(value, manifests)

    return {key: MASK if is_secret(key, value) else value for key, value in context.items()}


def contents_of(objects: Sequence[Written], secrets: Iterable[str] = ()) -> Contents:
    """Return what a revision stores of an app, with those `secrets` and decrypted values that the app holds."""
    candidates = {text for text in (*HIDDEN_TEXTS, *secrets) if len(text) >= SHORTEST_SECRET}
    texts = "\0".join(str(value) for one in objects for _, value in leaves(one.manifest)) if candidates else ""
    return Contents([_row(written) for written in objects], [text for text in candidates if text in texts])


def _row(written: Written) -> Manifest:
    place = {"file": short_path(written.place.file), "line": written.place.line} if written.place else {}
    return {"manifest": written.manifest, "path": written.path, "needs": written.needs, "depth": written.depth} | place


def objects_of(revision: Revision) -> list[Written]:
    """Return the objects that a revision deployed."""
    return [
        Written(
            row["manifest"],
            Place(row["file"], row["line"]) if "file" in row else None,
            row["path"],
            tuple(row["needs"]),
            row["depth"],
        )
        for row in revision.contents().objects
    ]
