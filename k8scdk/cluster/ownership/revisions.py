"""What the history says of one deploy, and how that is written. docs/history.md has the format."""

from __future__ import annotations

import enum
import json
import zlib
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import attrs

from k8scdk.base.data import Json, Manifest
from k8scdk.cluster.ownership.entries import GZIP

FORMAT = 1


class Outcome(enum.StrEnum):
    """How a deploy ended."""

    SUCCEEDED = "succeeded"
    FAILED = "failed"
    INTERRUPTED = "interrupted"
    """Every revision starts as this, so a run that is killed need write nothing."""


class Contents(NamedTuple):
    """What a revision deployed."""

    objects: Sequence[Manifest]
    """Each has a `manifest`, beside the place and the position that a plan needs."""
    hidden: Collection[str] = ()
    """The secret texts in those objects that no plan or message may show, even outside a Secret."""

    def packed(self) -> bytes:
        document = {"objects": self.objects, "hidden": sorted(self.hidden)}
        return zlib.compress(json.dumps(document).encode(), wbits=GZIP)


@attrs.frozen(kw_only=True)
class Revision:
    """One run of `apply` or `rollback`."""

    number: int = 0
    outcome: Outcome = Outcome.INTERRUPTED
    time: str = ""
    """When it began, on the server's clock."""
    user: str = ""
    """As the cluster knows them."""
    machine: str = ""
    """The login and the host from which it ran."""
    commit: str | None = None
    is_dirty: bool = False
    """True if the project had changes that were not committed."""
    context: Mapping[str, str] = attrs.Factory(dict)
    """The `-c` values, with a mask for each that may be secret."""
    only: Sequence[str] = attrs.Factory(list)
    no_wait: bool = False
    """True if it did not wait, so that its success does not say that the app was ever ready."""
    restores: int | None = None
    """For a rollback, the revision that it went back to."""
    default_namespace: str | None = None
    """The namespace of kubectl's context, if some object took that."""
    packed: bytes = attrs.field(default=b"", repr=False)

    def facts(self) -> Manifest:
        """Return all but the contents, as it is stored and as `history` prints it."""
        return {key: getattr(self, name) for name, key in _KEYS.items()}

    def contents(self) -> Contents:
        document = json.loads(zlib.decompress(self.packed, wbits=GZIP))
        return Contents(document["objects"], document["hidden"])


_KEYS = {
    "number": "revision",
    "outcome": "outcome",
    "time": "time",
    "user": "user",
    "machine": "machine",
    "commit": "commit",
    "is_dirty": "dirty",
    "context": "context",
    "only": "only",
    "no_wait": "noWait",
    "restores": "restores",
    "default_namespace": "defaultNamespace",
}
"""By attribute, its key in JSON."""


def revision_in(facts: Json, packed: bytes) -> Revision:
    """Read a stored revision. Raises `ValueError` if it is damaged."""
    try:
        zlib.decompress(packed, wbits=GZIP)
        fields = {name: facts[key] for name, key in _KEYS.items()}
        fields.update(number=int(facts["revision"]), outcome=Outcome(facts["outcome"]))
        return Revision(**fields, packed=packed)
    except (KeyError, TypeError, zlib.error) as error:
        raise ValueError(error) from None
