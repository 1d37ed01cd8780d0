"""Whether a Helm chart is to be rendered as an install or as an upgrade, for those that ask `.Release.IsUpgrade`."""

from __future__ import annotations

from typing import NamedTuple

from k8scdk.cluster.client.api import connected
from k8scdk.cluster.client.connection import Connection
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.inventory import read_inventory
from k8scdk.cluster.ownership.owner import Owner
from k8scdk.helm.hooks import INSTALL, shows_install


class Target(NamedTuple):
    """The cluster for which an app is run, and the owner that it has there if that is known."""

    connection: Connection
    owner: Owner | None

    def is_upgrade(self, path: str, name: str, namespace: str | None, inputs: str) -> bool:
        """Tell whether a release is installed, by helm or by this project from other inputs than it has now.

        With the same inputs it is rendered as it was, or an unchanged release would differ from the cluster.
        """
        namespace = namespace or self.connection.namespace
        with connected(self.connection) as client:
            recorded = read_inventory(client, self.owner, [namespace]).entries() if self.owner else {}
            if not (entries := [entry for entry in recorded.values() if path in entry.scopes]):
                records = client.list("v1", "Secret", namespace, labelSelector=f"owner=helm,name={name}")
                return bool(records) and not isinstance(records, Refusal)
            if any(entry.installed_from == inputs or not {*entry.due}.isdisjoint(INSTALL) for entry in entries):
                return False
            found = client.read(entry.manifest for entry in entries).values()
            return any(isinstance(live, dict) and shows_install(live) for live in found)
