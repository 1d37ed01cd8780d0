"""Which kinds a cluster serves. An API that is down gives a refusal, and so never passes for one that is absent."""

from __future__ import annotations

import threading
from typing import NamedTuple
from urllib.parse import quote

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import split_api_version
from k8scdk.cluster.client.session import Session, in_parallel
from k8scdk.cluster.client.status import Refusal


class Resource(NamedTuple):
    """A kind, in one version that the cluster serves."""

    api_version: str
    kind: str
    plural: str
    namespaced: bool
    verbs: tuple[str, ...]

    def path(self, namespace: str = "", name: str = "") -> str:
        """Return the URL path of one object, of those in a namespace, or of all."""
        steps = ["namespaces", namespace] if namespace and self.namespaced else []
        steps += [self.plural, name] if name else [self.plural]
        return "/".join([_root(self.api_version), *(quote(step, safe="") for step in steps)])


def _root(api_version: str) -> str:
    return f"/{'apis' if '/' in api_version else 'api'}/{quote(api_version)}"


class Discovery:
    """Asks about each API once, until `forget`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._documents: dict[str, Manifest | Refusal] = {}
        self._locks: dict[str, threading.Lock] = {}

    def forget(self) -> None:
        """Ask afresh from now on, as is needed after a CRD has changed."""
        self._documents = {}

    def _document(self, path: str) -> Manifest | Refusal:
        documents = self._documents
        with self._locks.setdefault(path, threading.Lock()):
            if path not in documents:
                found = self._session.request("GET", path)
                if isinstance(found, Refusal):
                    reason = f"the API at {path} is not available: {found.reason}"
                    found = {} if found.is_absent else found._replace(reason=reason)
                documents[path] = found
        return documents[path]

    def _resources(self, api_version: str) -> list[Resource] | Refusal:
        if isinstance(document := self._document(_root(api_version)), Refusal):
            return document
        return [
            Resource(api_version, one["kind"], one["name"], one["namespaced"], tuple(one.get("verbs") or ()))
            for one in document.get("resources") or ()
            if "/" not in one["name"]
        ]

    def exact(self, api_version: str, kind: str) -> Resource | Refusal | None:
        """Return a kind in one version, if that is served."""
        if isinstance(resources := self._resources(api_version), Refusal):
            return resources
        return next((resource for resource in resources if resource.kind == kind), None)

    def any_version(self, api_version: str, kind: str) -> Resource | Refusal | None:
        """Return a kind in this version, or else in another. An object exists in all its kind's versions."""
        group = split_api_version(api_version)[0]
        if (found := self.exact(api_version, kind)) or not group:
            return found
        if isinstance(document := self._document(f"/apis/{quote(group)}"), Refusal):
            return document
        others = (self.exact(version["groupVersion"], kind) for version in document.get("versions") or ())
        return next(filter(None, others), None)

    def namespaced(self) -> list[Resource] | Refusal:
        """Return each kind that a namespace can hold, in one version."""
        if isinstance(document := self._document("/apis"), Refusal):
            return document
        versions = [one["groupVersion"] for group in document.get("groups") or () for one in dig(group, "versions")]
        by_kind: dict[tuple[str, str], Resource] = {}
        for resources in in_parallel(self._resources, ["v1", *versions]):
            if isinstance(resources, Refusal):
                return resources
            for resource in resources:
                if resource.namespaced and {"list", "delete"} <= {*resource.verbs}:
                    by_kind.setdefault((split_api_version(resource.api_version)[0], resource.kind), resource)
        return list(by_kind.values())
