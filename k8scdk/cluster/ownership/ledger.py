"""Writing the inventory, under its lock."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Collection

import attrs

from k8scdk.base.data import Manifest
from k8scdk.base.identity import object_id
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.live import version
from k8scdk.cluster.client.status import Refusal, UnreachableError
from k8scdk.cluster.ownership.entries import Entry
from k8scdk.cluster.ownership.history import forget_history
from k8scdk.cluster.ownership.inventory import Inventory, config_map, contents, parts_of, read_inventory
from k8scdk.cluster.ownership.lock import LEASE_SECONDS, LOCK, check_unlocked, lease, lease_on, this_holder
from k8scdk.errors import K8sCdkError

_RENEWAL_SECONDS = LEASE_SECONDS / 4
_MOST_TRIES = 3


def refusal_to_write(client: Client, inventory: Inventory, namespace: str) -> Refusal | None:
    """Say why the inventory could not be kept in a namespace, by a dry run."""
    empty, manager = config_map(inventory.owner, namespace), inventory.owner.manager
    if namespace in inventory.copies:
        answer = client.patch(empty, {}, manager, dry_run=True)
    else:
        answer = client.apply(empty, manager, force=True, dry_run=True)
    return answer if isinstance(answer, Refusal) else None


class Ledger:
    """One run's hold on the inventory, from `lock` to `unlock`."""

    def __init__(self, client: Client, inventory: Inventory, home: str, origin: str) -> None:
        self._client, self._inventory, self._home, self._origin = client, inventory, home, origin
        self._owner, self._holder = inventory.owner, this_holder()
        self._stored = {namespace: copy.config_map for namespace, copy in inventory.copies.items()}
        self._locked: set[str] = set()
        self._is_empty = False
        self._writing, self._finished = threading.RLock(), threading.Event()

    def lock(self) -> None:
        """Take the lock. This fails if another run has taken it since the inventory was read, even if it is over."""
        # The copies that are moving come first, since a run that found only those would lock only those.
        for namespace in (*self._inventory.superseded(self._home), self._home):
            self._locked.add(namespace)
            if namespace in self._stored:
                answer = self._patch(namespace, {}, self._lease())
            else:
                empty, _ = contents(self._owner, namespace, self._origin, ())
                new = config_map(self._owner, namespace) | empty
                new["metadata"]["annotations"] = {LOCK: self._lease()}
                new["data"] = {key: text for key, text in new["data"].items() if text is not None}
                answer, self._is_empty = self._client.create(new, self._owner.manager), True
            if isinstance(answer, Refusal) and (answer.is_conflict or answer.is_absent):
                check_unlocked(read_inventory(self._client, self._owner, [namespace]), self._client.session.now())
                raise K8sCdkError(f"another apply of {self._owner} has run since the plan was made")
            self._stored[namespace] = _written(answer)
        if not self._inventory.copies:
            # Another first apply may have chosen another namespace. Of two such runs, at least one sees the other.
            found = read_inventory(self._client, self._owner, [])
            others = {namespace: copy for namespace, copy in found.copies.items() if namespace != self._home}
            check_unlocked(attrs.evolve(found, copies=others), self._client.session.now())
        threading.Thread(target=self._keep_renewing, daemon=True).start()

    @property
    def config_map(self) -> Manifest:
        """The inventory as it is stored, once the lock is taken."""
        return self._stored[self._home]

    def check(self) -> None:
        """Stop if the lock may have passed to someone else, as after a laptop's sleep."""
        if self._locked and lease_on(self._stored[self._home])[1] < self._client.session.now() + _RENEWAL_SECONDS:
            self._update({}, self._lease())

    def record(self, entries: Collection[Entry]) -> None:
        """Store this run's entries, and delete the copies and parts that they replace."""
        kept = self._inventory.with_other_runs(self._home, entries)
        patch, parts = contents(self._owner, self._home, self._origin, kept)
        for part in parts:
            _written(self._client.apply(part, self._owner.manager, force=True))
        names = set(map(object_id, parts))
        spent = [part for part in parts_of(self._stored[self._home]) if object_id(part) not in names]
        self._update(patch, self._lease())
        self._is_empty = not kept
        for namespace in self._locked - {self._home}:
            spent += [self._stored[namespace], *parts_of(self._stored[namespace])]
        for live in self._client.read(spent).values():
            if isinstance(answer := live if isinstance(live, Refusal) else self._client.delete(live), Refusal):
                raise K8sCdkError(f"an outdated copy of the inventory cannot be deleted: {answer.reason}")
        self._locked = {self._home}

    def unlock(self) -> None:
        """Give the lock up, and delete an empty inventory and its history. If that fails, the lock expires."""
        self._finished.set()
        with self._writing, contextlib.suppress(K8sCdkError):
            try:
                self._release()
            except UnreachableError:
                self._client.session.open()
                self._release()
        self._locked = set()

    def _release(self) -> None:
        for namespace in self._locked:
            if self._is_still_ours(namespace):
                is_spent = self._is_empty and namespace == self._home
                if is_spent:
                    forget_history(self._client, self._owner, namespace)
                if not is_spent or isinstance(self._client.delete(self._stored[namespace]), Refusal):
                    self._patch(namespace, {}, None)

    def _keep_renewing(self) -> None:
        while not self._finished.wait(_RENEWAL_SECONDS):
            # If renewals keep failing, `check` ends the run.
            with self._writing, contextlib.suppress(K8sCdkError):
                if not self._finished.is_set():
                    self._update({}, self._lease())

    def _update(self, patch: Manifest, lock: str) -> None:
        with self._writing:
            for _ in range(_MOST_TRIES):
                answer = self._patch(self._home, patch, lock)
                if not (isinstance(answer, Refusal) and (answer.is_conflict or answer.is_absent)):
                    break
                if not self._is_still_ours(self._home):
                    raise K8sCdkError(f"this run has lost its lock on {self._owner}, so another apply may be under way")
            self._stored[self._home] = _written(answer)

    def _is_still_ours(self, namespace: str) -> bool:
        """Read a copy afresh, and tell whether this run holds its lock."""
        found = self._client.get(config_map(self._owner, namespace))
        if not isinstance(found, dict) or lease_on(found)[0] != self._holder:
            return False
        self._stored[namespace] = found
        return True

    def _patch(self, namespace: str, patch: Manifest, lock: str | None) -> Manifest | Refusal:
        stored = self._stored[namespace]
        metadata = {"resourceVersion": version(stored), "annotations": {LOCK: lock}}
        return self._client.patch(stored, patch | {"metadata": metadata}, self._owner.manager)

    def _lease(self) -> str:
        return lease(self._holder, self._client.session.now())


def _written(answer: Manifest | Refusal) -> Manifest:
    if isinstance(answer, Refusal):
        raise K8sCdkError(f"the inventory cannot be written: {answer.reason}")
    return answer
