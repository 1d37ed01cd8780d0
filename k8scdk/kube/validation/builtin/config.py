"""ConfigMaps and Secrets. No rule here quotes a value."""

from __future__ import annotations

import json

from k8scdk.base.data import Manifest, dig
from k8scdk.base.issues import Code
from k8scdk.kube.validation.builtin.rules import Findings, entries, fields, missing, wrong
from k8scdk.kube.validation.builtin.scalars import CONFIG_KEY, base64_bytes

_MOST_BYTES = 2**20
_KEYS = entries(CONFIG_KEY)


def _contents(texts: dict[str, str], encoded: dict[str, str]) -> dict[str, bytes]:
    """Return each key's bytes. A text replaces an encoded value of the same key, as in a Secret."""
    contents = {key: base64_bytes(value) for key, value in encoded.items()}
    return contents | {key: value.encode(errors="replace") for key, value in texts.items()}


def _fits(contents: dict[str, bytes]) -> Findings:
    size = sum(map(len, contents.values()))
    if size > _MOST_BYTES:
        yield wrong("data", f"holds {size} bytes, and the limit is 1 MiB", "split it, or use a volume", Code.BOUNDS)


def _config_map(manifest: Manifest) -> Findings:
    texts, encoded = manifest.get("data", {}), manifest.get("binaryData", {})
    yield from _fits(_contents(texts, encoded))
    for key in encoded:
        if key in texts:
            yield wrong(("binaryData", key), "is a key of data too", "keep one of the two", Code.DUPLICATE)


CONFIG_MAP = fields(_config_map, data=_KEYS, binaryData=_KEYS)


def _holds_json_object(content: bytes) -> bool:
    try:
        # `int` refuses NaN and Infinity, which Python would take and Go does not.
        return isinstance(json.loads(content.decode(errors="replace"), parse_constant=int), dict | None)
    except (ValueError, RecursionError):
        return False


_JSON_KEYS = {"kubernetes.io/dockercfg": ".dockercfg", "kubernetes.io/dockerconfigjson": ".dockerconfigjson"}
_ACCOUNT = ("metadata", "annotations", "kubernetes.io/service-account.name")


def _secret(manifest: Manifest) -> Findings:
    kind, texts = manifest.get("type", ""), manifest.get("stringData", {})
    contents = _contents(texts, manifest.get("data", {}))
    yield from _fits(contents)
    when, hint = f"when type is {kind}", "add the key to data or stringData"
    if key := _JSON_KEYS.get(kind):
        if key not in contents:
            yield missing(("data", key), when, hint)
        elif not _holds_json_object(contents[key]):
            path = ("stringData" if key in texts else "data", key)
            yield wrong(path, "is not a JSON object", "use the contents of Docker's config file", Code.FORMAT)
    elif kind == "kubernetes.io/tls":
        yield from (missing(("data", key), when, hint) for key in ("tls.crt", "tls.key") if key not in contents)
    elif kind == "kubernetes.io/basic-auth" and not contents.keys() & {"username", "password"}:
        yield missing(("data", "password"), f"{when} and there is no username", hint)
    elif kind == "kubernetes.io/ssh-auth" and not contents.get("ssh-privatekey"):
        yield missing(("data", "ssh-privatekey"), when, hint)
    elif kind == "kubernetes.io/service-account-token" and not dig(manifest, *_ACCOUNT):
        yield missing(_ACCOUNT, when, "name the service account")


SECRET = fields(_secret, data=_KEYS, stringData=_KEYS)
