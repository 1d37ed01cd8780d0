"""The lock that lets one run at a time change a project's objects. It is an annotation on the inventory."""

from __future__ import annotations

import contextlib
import getpass
import json
import os
import socket
from datetime import UTC, datetime

from k8scdk.base.data import Manifest, dig
from k8scdk.cluster.ownership.inventory import Inventory
from k8scdk.errors import K8sCdkError

LOCK = "k8scdk/lock"
LEASE_SECONDS = 45
"""How long a lock lasts unless its holder renews it."""


def this_machine() -> str:
    """Return the login and the host that this process runs under."""
    user = "someone"
    # A container may run under a user id that has no name.
    with contextlib.suppress(KeyError, OSError):
        user = getpass.getuser()
    return f"{user}@{socket.gethostname()}"


def this_holder() -> str:
    """Name this process for whoever finds the lock taken."""
    return f"{this_machine()} (process {os.getpid()})"


def lease(holder: str, now: float) -> str:
    """Return the annotation's value. `now` is on the server's clock."""
    expires = datetime.fromtimestamp(now + LEASE_SECONDS, UTC).isoformat(timespec="seconds")
    return json.dumps({"holder": holder, "expires": expires})


def lease_on(config_map: Manifest) -> tuple[str, float]:
    """Return who holds or last held an inventory's lock, and when that ends. Without one, no name and the past."""
    try:
        found = json.loads(dig(config_map, "metadata", "annotations", LOCK))
        return str(found["holder"]), datetime.fromisoformat(found["expires"]).timestamp()
    except (TypeError, ValueError, KeyError):
        return "", 0


def check_unlocked(inventory: Inventory, now: float) -> None:
    """Stop if another run is under way."""
    for copy in inventory.copies.values():
        holder, expires = lease_on(copy.config_map)
        if expires > now:
            problem = f"{inventory.owner} is locked by {holder}, who is applying it"
            raise K8sCdkError(f"{problem}; try again afterwards. If that run was killed, its lock ends within a minute")
