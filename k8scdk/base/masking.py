"""Keeping the values of Secrets out of everything that diff prints."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial

import attrs

from k8scdk.base.annotations import LAST_APPLIED
from k8scdk.base.data import Json, Manifest, dig, identity, leaves
from k8scdk.base.decrypted import json_spellings
from k8scdk.errors import HIDDEN_TEXTS, MASK, scrubbed

_PUBLIC = ("apiVersion", "kind", "metadata", "type", "immutable")
"""A Secret's other fields are all masked, so that a misspelt `stringdata` is too."""

_TYPES = ("Opaque", "kubernetes.io/", "bootstrap.kubernetes.io/")
_SAVED_COPY = re.compile(r"""\b(data|stringData)\\*["']?\s*:""")
_MIN_SUBSTRING_LENGTH = 6


@attrs.frozen
class Hidden:
    """Stands for a secret value. It compares as the value does, and has no way to print it."""

    _identity: Hashable = attrs.field(repr=False)


def masked(value: Json) -> Json:
    """Return a copy with a `Hidden` for each value of each Secret, also an embedded one, and each decrypted value."""
    if isinstance(value, list):
        return [masked(item) for item in value]
    if not isinstance(value, dict):
        return _hide(value) if HIDDEN_TEXTS and scrubbed(str(value)) != str(value) else value
    if _is_secret(value):
        return _masked_secret(value)
    return {key: _hide(item) if _is_secret_field(key, item) else masked(item) for key, item in value.items()}


def masked_alike(old: Json, new: Json) -> Json:
    """Return masked data with more hidden: all that stands where newer data has a `Hidden`, as an old password does."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: masked_alike(item, new.get(key)) for key, item in old.items()}
    if isinstance(old, list) and isinstance(new, list):
        by_name = {str(dig(item, "name")): item for item in new if dig(item, "name")}
        return [masked_alike(item, by_name.get(str(dig(item, "name")), dig(new, at))) for at, item in enumerate(old)]
    return _hide(old) if isinstance(new, Hidden) and isinstance(old, str | int | float) else old


def printable(value: Json) -> Json:
    """Return masked data as plain JSON."""
    if isinstance(value, dict):
        return {key: printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [printable(item) for item in value]
    return MASK if isinstance(value, Hidden) else value


def scrubber(text: str, manifests: Iterable[Manifest]) -> Callable[[str], str]:
    """Return a function that masks the Secrets among some manifests in any part of another program's message."""
    pattern = text and _quotations(text, [secret for manifest in manifests for secret in _secrets_in(manifest)])
    return partial(pattern.sub, MASK) if pattern else str


def shares_a_secret(text: str, manifests: Iterable[Manifest]) -> bool:
    """Tell whether a text holds a value of one of the Secrets among some manifests, or is part of such a value."""
    secrets = [secret for manifest in manifests for secret in _secrets_in(manifest)]
    pattern = re.compile(_mention(text))
    # Any long value has a few characters, such as a number of replicas, among its words.
    is_part = len(text) > 3 and any(pattern.search(form) for secret in secrets for form in _spellings(secret))
    return is_part or bool(_quotations(text, secrets))


def _quotations(text: str, secrets: Iterable[Manifest]) -> re.Pattern[str] | None:
    """Return a pattern for those of the Secrets' values that a text holds, if it holds any."""
    forms = {form for secret in secrets for form in _spellings(secret) if form in text}
    return re.compile("|".join(map(_mention, sorted(forms, key=len, reverse=True)))) if forms else None


def _mention(value: str) -> str:
    # Masking a short value inside other words would garble the message, and so give the value away.
    return re.escape(value) if len(value) >= _MIN_SUBSTRING_LENGTH else rf"(?<!\w){re.escape(value)}(?!\w)"


def _is_secret(value: Manifest) -> bool:
    """Tell whether a map looks like a Secret. A mistake in its `apiVersion` or `kind` must not reveal it."""
    if "kind" not in value:
        return False
    is_named_so = str(value["kind"]).strip().lower() in ("secret", "secrets")
    is_typed_so = isinstance(value.get("type"), str) and value["type"].startswith(_TYPES)
    # A mere reference to a Secret has its kind too.
    is_whole = "metadata" in value or any(str(key).lower().endswith("data") for key in value)
    return ((is_named_so or is_typed_so) and is_whole) or ("stringData" in value and isinstance(value["kind"], str))


def _is_secret_field(key: str, value: Json) -> bool:
    # Operators embed a Secret's `stringData` without its kind. In a CRD's schema, it has a `type` of `object`.
    return key == LAST_APPLIED or (key == "stringData" and dig(value, "type") != "object")


def _hide(value: Json) -> Json:
    return (
        {key: Hidden(identity(item)) for key, item in value.items()}
        if isinstance(value, dict)
        else Hidden(identity(value))
    )


def _masked_secret(secret: Manifest) -> Manifest:
    result = {key: masked(item) if key in _PUBLIC else _hide(item) for key, item in secret.items()}
    annotations = dig(result, "metadata", "annotations")
    if isinstance(annotations, dict):
        # Deployment tools save a copy of what they applied in an annotation, each under a name of its own.
        texts = {key: text for key, text in annotations.items() if isinstance(text, str)}
        quoted = _quotations("\n".join(texts.values()), [secret])
        for key, text in texts.items():
            if _SAVED_COPY.search(text) or (quoted and quoted.search(text)):
                annotations[key] = _hide(text)
    return result


def _secrets_in(value: Json) -> Iterator[Manifest]:
    if isinstance(value, dict) and _is_secret(value):
        yield value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from [{key: item}] if key == "stringData" and _is_secret_field(key, item) else _secrets_in(item)
    elif isinstance(value, list):
        for item in value:
            yield from _secrets_in(item)


def _texts(fields: Json) -> Iterator[str]:
    for _, value in leaves(fields):
        if value is not None:
            yield value if isinstance(value, str) else json.dumps(value)
        if type(value) in (int, float):
            from decimal import Decimal  # Slow to import, and rarely needed.

            # Go writes a number that it holds as a float with an exponent, as in 8.29e+07.
            yield re.sub(r"(?<=e[+-])(?=\d$)", "0", f"{Decimal(repr(value)).normalize():e}")


def _spellings(secret: Manifest) -> set[str]:
    """Return each way in which a message may quote a Secret's values: encoded or not, escaped, or line by line."""
    values = set(_texts([item for key, item in secret.items() if key not in _PUBLIC]))
    forms = values | {base64.b64encode(value.encode(errors="replace")).decode() for value in values}
    for value in values:
        with suppress(ValueError):
            forms.add(base64.b64decode(value, validate=True).decode())
    forms |= {line.strip() for form in forms for line in form.splitlines()}
    # A patch holds the object as JSON, and in its last-applied annotation as JSON within JSON.
    for _ in range(2):
        forms |= {escaped for form in forms for escaped in json_spellings(form)}
    return forms - {""}
