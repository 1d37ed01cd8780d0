"""Reading and writing a cluster's objects. What the server refuses is returned; a lost connection raises."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from http import HTTPStatus

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.cluster.client.connection import Connection
from k8scdk.cluster.client.discovery import Discovery, Resource
from k8scdk.cluster.client.live import uid, version
from k8scdk.cluster.client.session import Session, in_parallel
from k8scdk.cluster.client.status import Refusal

NOT_SERVED = Refusal("the cluster does not serve that kind and version", HTTPStatus.NOT_FOUND)

_PAGE_SIZE = 500
_WORTH_LISTING = 20
"""From this many objects of one kind in one namespace, a list is quicker than a request for each."""


@contextlib.contextmanager
def connected(connection: Connection) -> Iterator[Client]:
    """Yield a client for a cluster."""
    with contextlib.closing(Session(connection)) as session:
        session.open()
        yield Client(session)


class Client:
    """One cluster's objects. A manifest that only says which object is meant needs no more than its identity."""

    def __init__(self, session: Session) -> None:
        self.session, self.connection, self.kinds = session, session.connection, Discovery(session)

    def get(self, manifest: Manifest) -> Manifest | Refusal | None:
        """Return an object as the cluster holds it, or `None` if it certainly does not exist."""
        resource = self.kinds.any_version(manifest["apiVersion"], manifest["kind"])
        if not isinstance(resource, Resource):
            return resource
        found = self.session.request("GET", resource.path(*object_id(manifest)[2:]))
        if isinstance(found, Refusal):
            return None if found.is_absent else found
        self._hide_secrets(resource, [found])
        return found

    def read(self, manifests: Iterable[Manifest]) -> dict[ObjectId, Manifest | Refusal]:
        """Return what `get` gives for each object, leaving out those that do not exist."""
        wanted = {object_id(manifest): manifest for manifest in manifests if dig(manifest, "metadata", "name")}
        groups: dict[tuple[str, str, str], list[ObjectId]] = {}
        for key, manifest in wanted.items():
            groups.setdefault((manifest["apiVersion"], key.kind, key.namespace), []).append(key)
        large = [group for group, keys in groups.items() if len(keys) >= _WORTH_LISTING]
        found: dict[ObjectId, Manifest | Refusal] = {}
        for group, listed in zip(large, in_parallel(lambda group: self.list(*group), large), strict=True):
            # A user may have the right to get and not to list.
            if not isinstance(listed, Refusal):
                by_name = {object_id(live).name: live for live in listed}
                found |= {key: by_name[key.name] for key in groups.pop(group) if key.name in by_name}
        rest = [key for keys in groups.values() for key in keys]
        answers = in_parallel(self.get, [wanted[key] for key in rest])
        return found | {key: answer for key, answer in zip(rest, answers, strict=True) if answer}

    def list(self, api_version: str, kind: str, namespace: str = "", **selectors: str) -> Sequence[Manifest] | Refusal:
        """Return a kind's objects in one namespace or in all. `selectors` are `fieldSelector` and `labelSelector`."""
        resource = self.kinds.any_version(api_version, kind)
        if not isinstance(resource, Resource):
            return resource or []
        found, query = [], {"limit": str(_PAGE_SIZE), **selectors}
        while True:
            if isinstance(page := self.session.request("GET", resource.path(namespace), query), Refusal):
                # Its CRD may have gone since the kinds were listed.
                return [] if page.is_absent else page
            found += [{"apiVersion": resource.api_version, "kind": kind} | item for item in page.get("items") or ()]
            if not (token := dig(page, "metadata", "continue")):
                self._hide_secrets(resource, found)
                return found
            query["continue"] = token

    def create(self, manifest: Manifest, manager: str, *, dry_run: bool = False) -> Manifest | Refusal:
        """Make an object that does not exist."""
        return self._write("POST", manifest, _options(manager, dry_run), manifest)

    def apply(self, manifest: Manifest, manager: str, *, force: bool, dry_run: bool = False) -> Manifest | Refusal:
        """Apply an object server-side."""
        query = _options(manager, dry_run) | {"force": str(force).lower()}
        return self._write("PATCH", manifest, query, manifest, "application/apply-patch+yaml")

    def patch(self, manifest: Manifest, patch: Json, manager: str, *, dry_run: bool = False) -> Manifest | Refusal:
        """Change an object by a merge patch, or by a JSON patch if `patch` is a list."""
        content_type = f"application/{'merge' if isinstance(patch, dict) else 'json'}-patch+json"
        return self._write("PATCH", manifest, _options(manager, dry_run), patch, content_type)

    def delete(
        self, live: Manifest, *, dry_run: bool = False, propagation: str = "Background"
    ) -> Manifest | Refusal | None:
        """Delete an object, if it is still as it was read. Return it if it stays until its finalizers have run."""
        conditions = {"uid": uid(live)} | ({} if dry_run else {"resourceVersion": version(live)})
        options = {"propagationPolicy": propagation, "preconditions": conditions, "dryRun": ["All"] if dry_run else []}
        answer = self._write("DELETE", live, {}, options)
        if isinstance(answer, Refusal):
            return None if answer.is_absent else answer
        return answer if dig(answer, "metadata", "deletionTimestamp") else None

    def _write(
        self,
        method: str,
        target: Manifest,
        query: Mapping[str, str],
        body: Json,
        content_type: str = "application/json",
    ) -> Manifest | Refusal:
        resource = self.kinds.exact(target["apiVersion"], target["kind"])
        if not isinstance(resource, Resource):
            return resource or NOT_SERVED
        _, _, namespace, name = object_id(target)
        path = resource.path(namespace, "" if method == "POST" else name)
        return self.session.request(method, path, query, body, content_type)

    def _hide_secrets(self, resource: Resource, found: Sequence[Manifest]) -> None:
        if resource.kind == "Secret":
            self.session.hide(found)


def _options(manager: str, dry_run: bool) -> dict[str, str]:
    return {"fieldManager": manager, "fieldValidation": "Strict"} | ({"dryRun": "All"} if dry_run else {})
