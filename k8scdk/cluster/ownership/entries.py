"""What an inventory says of each object, and how that is written. docs/apply.md has the format."""

from __future__ import annotations

import hashlib
import json
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import ObjectId, split_api_version
from k8scdk.cluster.client.live import reference

GZIP = 16 + zlib.MAX_WBITS


class Entry(NamedTuple):
    """One object that was applied, or was about to be."""

    api_version: str
    kind: str
    namespace: str
    name: str
    by_context: bool = False
    """True if its namespace came from kubectl's context. A run with another default namespace leaves it alone."""
    path: str = ""
    """Its construct's path. Format 1 has none."""
    needs: tuple[str, ...] = ()
    """The paths of the constructs that it depends on. It depends on every object under those."""
    succeeded: str = ""
    """For a Job that was seen to have succeeded, the digest of its spec at that time. For a hook, of its manifest."""
    claim_uid: str = ""
    """For a claim that a StatefulSet made, and that is being deleted with it, its uid. Nobody applied that claim."""
    started: str = ""
    """For a Job that was sent and not seen to end, the digest of its spec and its uid, with a space between."""
    due: tuple[str, ...] = ()
    """For a hook, the events at which it has yet to succeed."""
    installed_from: str = ""
    """If its chart asks whether it is being upgraded, and was told no: the digest of the chart and its values."""

    @property
    def manifest(self) -> Manifest:
        return reference(self.api_version, self.kind, self.namespace, self.name)

    @property
    def key(self) -> ObjectId:
        return ObjectId(split_api_version(self.api_version)[0], self.kind, self.namespace, self.name)

    @property
    def scopes(self) -> Sequence[str]:
        """Its path and those of the constructs above it: what another object's `needs` may name it by."""
        return scopes_of(self.path)

    def as_dropped(self) -> Entry:
        """Return it as that of an object which the app no longer has: it owes no run, and tells of no install."""
        return self._replace(due=(), installed_from="")


def scopes_of(path: str) -> Sequence[str]:
    """Return a construct path and all those above it."""
    steps = path.split("/")
    return ["/".join(steps[:count]) for count in range(1, len(steps) + 1)] if path else []


def digest(value: Json) -> str:
    """Return a short text that changes whenever a value does."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def packed(entries: Iterable[Entry]) -> bytes:
    """Return the entries in format 2."""
    return zlib.compress("".join(f"{_line(entry)}\n" for entry in entries).encode(), wbits=GZIP)


def unpacked(data: bytes) -> list[Entry]:
    """Read format 2. Raises `ValueError`, which says what is damaged."""
    try:
        return entries_in(zlib.decompress(data, wbits=GZIP).decode())
    except zlib.error:
        raise ValueError("its compressed objects") from None


def entries_in(text: str) -> list[Entry]:
    """Read the lines of either format. Raises `ValueError`, which says what is damaged."""
    entries = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            entries.append(_entry_in(line))
        except (ValueError, TypeError):
            raise ValueError(f"line {number} of its objects") from None
    return entries


def _line(entry: Entry) -> str:
    details = {"byContext": entry.by_context, "path": entry.path, "needs": entry.needs, "succeeded": entry.succeeded}
    details |= {"claimUid": entry.claim_uid, "started": entry.started, "due": entry.due}
    details["installedFrom"] = entry.installed_from
    return json.dumps([*entry[:4], {key: value for key, value in details.items() if value}])


def _entry_in(line: str) -> Entry:
    match json.loads(line):
        case [str(api_version), str(kind), str(namespace), str(name), *details] if api_version and kind and name:

            def text(key: str) -> str:
                return str(dig(details, 0, key) or "")

            needs, due = (tuple(map(str, dig(details, 0, key) or ())) for key in ("needs", "due"))
            entry = Entry(api_version, kind, namespace, name, dig(details, 0, "byContext") is True, text("path"), needs)
            entry = entry._replace(succeeded=text("succeeded"), claim_uid=text("claimUid"), started=text("started"))
            return entry._replace(due=due, installed_from=text("installedFrom"))
    raise ValueError(line)
