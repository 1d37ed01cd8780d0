"""The way in which an object is applied, and what is sent for it."""

from __future__ import annotations

import json
from collections.abc import Collection

from k8scdk.base.data import Manifest
from k8scdk.cluster.ownership.managers import (
    EXISTED,
    MARK,
    PROJECT_PREFIX,
    Manager,
    existed_before,
    fields_of,
    managers_of,
    with_metadata,
    with_tracking,
)
from k8scdk.cluster.ownership.updates import Method, without_filled_blanks
from k8scdk.cluster.plan.items import shown
from k8scdk.kube.diff.secret_data import without_string_data


def own_method(live: Manifest | None, manager: str, adopted: Collection[str] = (), *, force: bool = False) -> Method:
    """Return how `k8scdk apply` applies an object."""
    given_up = {one.name for one in managers_of(live) if one.is_client_side or one.name in adopted} - {manager}
    return Method(manager, is_own=True, succeeds=frozenset(given_up), adopted=tuple(adopted), undoes_edits=force)


def usual_method(live: Manifest | None, manager: str | None) -> Method:
    """Return how an object was applied before. Only that way does a field that the app dropped show as removed."""
    deployers = [one for one in managers_of(live) if one.is_deployer or one.is_server_side]
    if manager and any(one.name.startswith(PROJECT_PREFIX) for one in deployers):
        return own_method(live, manager)
    is_client_side = any(one.is_client_side for one in deployers) and not fields_of(live, "kubectl")
    applier = max((one for one in deployers if one.is_server_side), key=_size, default=None)
    # A controller may have applied just an annotation to what Helm 3 made.
    if applier and not is_client_side and (applier.holds_content or applier is max(deployers, key=_size)):
        return Method(applier.name)
    return Method("k8scdk", succeeds=frozenset(one.name for one in deployers if not one.is_server_side))


def _size(manager: Manager) -> int:
    return len(json.dumps(manager.fields))


def to_send(manifest: Manifest, live: Manifest | None, method: Method) -> Manifest:
    """Return what goes to the server. It would never remove a key that had been applied as `stringData`."""
    manifest = without_string_data(manifest)
    if not method.is_own:
        return with_tracking(manifest, live) if live else manifest
    # An exported object may still have the server's notes, and the server would refuse it or hold it to that old state.
    manifest = manifest | {"metadata": shown(manifest)["metadata"]}
    is_foreign = live and existed_before(live) and not method.succeeds
    manifest = with_metadata(manifest, "annotations", {MARK: "true"} | ({EXISTED: "true"} if is_foreign else {}))
    return without_filled_blanks(manifest, live, method) if live else manifest
