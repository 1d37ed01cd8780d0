"""The values that this process has decrypted.

They are plain strings, so only a search can tell where they went. `Sops` is in no app, so the list is process-wide.
"""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from k8scdk.errors import HIDDEN_TEXTS, K8sCdkError

SHORTEST_SECRET = 8
"""A shorter value cannot be told from ordinary text, so it is not searched for."""

_SHORTEST_FOLDED = 20
"""A value of this length is found whatever white space is in it. A shorter one may be two ordinary words."""


class Decrypted(NamedTuple):
    """Where a value came from."""

    file: str
    key: str
    """Its path in that file, as in `db.password`."""
    is_confined: bool
    """Whether it may stand only in a Secret."""


SPELLINGS: dict[str, Decrypted] = {}
"""By each text that would give a value away."""

SHORT_VALUES: set[str] = set()
"""The values that are too short to search the output for."""

MISSING_KEYS: list[K8sCdkError] = []
"""Why some files gave stand-ins. Nothing may be written or deployed after that."""


def remember(value: str, origin: Decrypted) -> None:
    """Have synth watch for a value, and keep it out of messages and plans."""
    if len(value.strip()) >= SHORTEST_SECRET:
        remember_spellings(dict.fromkeys(_spellings(value.strip()), origin))
    elif value.strip():
        SHORT_VALUES.add(value.strip())


def remember_spellings(spellings: Mapping[str, Decrypted]) -> None:
    """Take in what `remember` found, in this process or in the app's."""
    for text, origin in spellings.items():
        # Under two keys, a value is free if either allows that: the user could not allow it otherwise.
        if SPELLINGS.setdefault(text, origin).is_confined:
            SPELLINGS[text] = origin
    HIDDEN_TEXTS.update(spellings)


def found_in(text: str) -> list[Decrypted]:
    """Return the origin of each decrypted value that a text holds."""
    unspaced = "".join(text.split())
    return [
        origin
        for spelling, origin in SPELLINGS.items()
        if spelling in text or (len(spelling) >= _SHORTEST_FOLDED and spelling in unspaced)
    ]


def may_be_in(text: str) -> bool:
    """Tell whether a text holds a decrypted value, or what may be a short one."""
    return bool(SPELLINGS and found_in(text)) or any(value in text for value in SHORT_VALUES)


def json_spellings(text: str) -> set[str]:
    """Return a text as it stands in a JSON string: as most write it, and as Go does, and so helm and the server."""
    escaped = json.dumps(text, ensure_ascii=False)[1:-1]
    return {escaped, re.sub("[<>&]", lambda char: f"\\u{ord(char[0]):04x}", escaped)}


def _spellings(value: str) -> set[str]:
    import html  # These are slow to import, and most apps decrypt nothing.
    from urllib.parse import quote, quote_plus

    data = value.encode(errors="replace")
    forms = {value, quote(data), quote(data, safe=""), quote_plus(data), repr(value)[1:-1]}
    forms |= {json.dumps(value)[1:-1], *json_spellings(value), html.escape(value), html.escape(value, quote=False)}
    # A single quote, as YAML and SQL write it, and as a shell takes it.
    forms |= {value.replace("'", escaped) for escaped in ("''", "'\"'\"'", "'\\''")}
    forms |= {base64.b64encode(data).decode(), data.hex()}
    # Inside a longer text, base64 depends on the offset, and the characters at each end on the neighbours.
    for offset, skipped in enumerate((0, 2, 3)):
        forms.add(base64.b64encode(bytes(offset) + data).decode()[skipped : (offset + len(data)) * 4 // 3])
    # A long text may be folded or indented anew, inside a file of settings. So may one line of a key.
    forms |= {unspaced for form in forms if len(unspaced := "".join(form.split())) >= _SHORTEST_FOLDED}
    if "\n" in value:
        forms.update(line for line in map(str.strip, value.splitlines()) if len(line) >= 32 and " " not in line)
    return forms
