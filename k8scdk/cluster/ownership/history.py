"""The Secrets that hold a project's last revisions, beside its inventory. docs/history.md has their format.

They have ten fixed names, so that reading them needs no right to list Secrets. The inventory is their owner, so the
cluster deletes them with it.
"""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import reference, uid
from k8scdk.cluster.client.session import in_parallel
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.inventory import Inventory, pieces_of
from k8scdk.cluster.ownership.owner import Owner
from k8scdk.cluster.ownership.revisions import FORMAT, Outcome, Revision, revision_in
from k8scdk.errors import HIDDEN_TEXTS, warn

MOST_REVISIONS = 10

_FACTS, _OBJECTS = "revision.json", "objects.gz"


@attrs.frozen
class History:
    """The revisions that a cluster held when it was read, the oldest first."""

    revisions: Sequence[Revision] = ()
    secrets: Mapping[int, Manifest] = attrs.field(factory=dict, repr=False)
    """By the revision's number."""
    problem: str = ""
    """Why it cannot be read."""

    @property
    def latest(self) -> Revision | None:
        return self.revisions[-1] if self.revisions else None

    @property
    def last_success(self) -> Revision | None:
        return next((one for one in reversed(self.revisions) if one.outcome is Outcome.SUCCEEDED), None)

    def hide_secrets(self) -> None:
        """Keep what was secret in any revision out of all that this process prints, although it decrypts nothing."""
        HIDDEN_TEXTS.update(text for revision in self.revisions for text in revision.contents().hidden)

    def survivors(self) -> list[Revision]:
        """Return those that stay when another is added. A run of failures never pushes the last success out."""
        ranked = sorted(self.revisions, key=lambda revision: revision is self.last_success)
        return ranked[1 - MOST_REVISIONS :]


def read_history(client: Client, inventory: Inventory) -> History:
    """Read the revisions beside each copy of the inventory that this run answers for."""
    wanted = [_secret(home, name) for home in inventory.homes() for name in _names(inventory.owner)]
    revisions, secrets = {}, {}
    for secret in _read(client, wanted):
        if isinstance(secret, Refusal):
            return History(problem=secret.reason)
        name = f"Secret {object_id(secret).full_name}"
        try:
            facts = _facts(secret)
            if facts["format"] != FORMAT:
                return History(problem=f"{name} is not in format {FORMAT}; upgrade k8scdk")
            pieces = [secret, *_read(client, _parts_of(secret))]
            revision = revision_in(facts, b"".join(_value(piece, _OBJECTS) for piece in pieces))
        except (ValueError, KeyError, TypeError):
            warn(f"{name} is damaged, so the history leaves it out; delete it")
            continue
        revisions[revision.number], secrets[revision.number] = revision, secret
    return History([revisions[number] for number in sorted(revisions)], secrets)


def add_revision(
    client: Client, owner: Owner, config_map: Manifest, history: History, revision: Revision
) -> Manifest | Refusal:
    """Store a revision beside the inventory's ConfigMap, in place of the oldest. Return its Secret.

    If the inventory is moving, the earlier revisions come along.
    """
    home = object_id(config_map).namespace
    here = {number: secret for number, secret in history.secrets.items() if object_id(secret).namespace == home}
    survivors = history.survivors()
    taken = {object_id(here[one.number]).name for one in survivors if one.number in here}
    free = (name for name in _names(owner) if name not in taken)
    moving = [one for one in survivors if one.number not in here]
    secrets = [secret for one in (*moving, revision) for secret in _secrets_of(one, owner, config_map, next(free))]
    for secret in secrets:
        if isinstance(answer := client.apply(secret, owner.manager, force=True), Refusal):
            return answer
    written = set(map(object_id, secrets))
    spent = (part for secret in here.values() if object_id(secret) in written for part in _parts_of(secret))
    _delete(client, _read(client, [part for part in spent if object_id(part) not in written]))
    return secrets[-1]


def set_outcome(client: Client, owner: Owner, secret: Manifest, outcome: Outcome) -> Refusal | None:
    """Say in a revision's Secret how its deploy has ended."""
    patch = {"data": _data(_FACTS, json.dumps(_facts(secret) | {"outcome": outcome}))}
    answer = client.patch(secret, patch, owner.manager)
    return answer if isinstance(answer, Refusal) else None


def forget_history(client: Client, owner: Owner, namespace: str) -> None:
    """Delete the revisions at once. Their parts, and all that the user may not delete, go soon after the inventory."""
    found = _read(client, [_secret(namespace, name) for name in _names(owner)])
    _delete(client, found)


def _secrets_of(revision: Revision, owner: Owner, config_map: Manifest, name: str) -> Iterator[Manifest]:
    """Yield the Secrets that hold a revision: first the parts of a large one, and last the one of that name."""
    owned_by = {"apiVersion": "v1", "kind": "ConfigMap", "name": owner.inventory_name, "uid": uid(config_map)}

    def holding(name: str, data: dict[str, str]) -> Manifest:
        empty = _secret(object_id(config_map).namespace, name)
        labels = owner.labels | {"k8scdk/revision": str(revision.number)}
        metadata = empty["metadata"] | {"labels": labels, "ownerReferences": [owned_by]}
        return empty | {"metadata": metadata, "type": "k8scdk/revision", "data": data}

    first, *rest = pieces_of(revision.packed)
    # A part is named for its content, so the revision that is replaced stays whole until the last write.
    parts = [f"{name}-{hashlib.sha256(piece).hexdigest()[:12]}" for piece in rest]
    for part, piece in zip(parts, rest, strict=True):
        yield holding(part, _data(_OBJECTS, piece))
    facts = {"format": FORMAT, **revision.facts(), "parts": parts}
    yield holding(name, _data(_FACTS, json.dumps(facts)) | _data(_OBJECTS, first))


def _names(owner: Owner) -> list[str]:
    return [f"{owner.inventory_name}-history-{slot}" for slot in range(MOST_REVISIONS)]


def _secret(namespace: str, name: str) -> Manifest:
    return reference("v1", "Secret", namespace, name)


def _parts_of(secret: Manifest) -> list[Manifest]:
    return [_secret(object_id(secret).namespace, name) for name in _facts(secret)["parts"]]


def _facts(secret: Manifest) -> Manifest:
    return dict(json.loads(_value(secret, _FACTS)))


def _value(secret: Manifest | Refusal, key: str) -> bytes:
    return base64.b64decode(dig(secret, "data", key) or "")


def _data(key: str, value: str | bytes) -> dict[str, str]:
    return {key: base64.b64encode(value.encode() if isinstance(value, str) else value).decode()}


def _read(client: Client, secrets: Sequence[Manifest]) -> list[Manifest | Refusal]:
    """Return those that exist. `Client.get` would have every later message searched for their megabytes of data."""
    paths = ["/api/v1/namespaces/{}/secrets/{}".format(*object_id(secret)[2:]) for secret in secrets]
    answers = in_parallel(lambda path: client.session.request("GET", path), paths)
    return [answer for answer in answers if not (isinstance(answer, Refusal) and answer.is_absent)]


def _delete(client: Client, found: Sequence[Manifest | Refusal]) -> None:
    in_parallel(client.delete, [secret for secret in found if isinstance(secret, dict)])
