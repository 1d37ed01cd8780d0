"""Names made from a construct's path. They are cdk8s's to the letter: a changed name recreates a live object."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Sequence
from itertools import groupby

from k8scdk.base.places import caller
from k8scdk.base.values.struct import Struct, wire
from k8scdk.base.values.switches import check_switches
from k8scdk.errors import K8sCdkError
from k8scdk.synth.constructs.construct import Construct

_MAX_LENGTH = 63
_HASH_LENGTH = 8
_FOREIGN = re.compile(r"[^0-9a-zA-Z_./-]")
_DNS_WORD = re.compile(r"[0-9a-z-]+")
_LABEL_VALUE = re.compile(r"(([0-9a-zA-Z][0-9a-zA-Z_.-]*)?[0-9a-zA-Z])?")


class NameOptions(Struct):
    """The keyword arguments of `Names`' methods, as a struct. They mean the same and have the same defaults."""

    delimiter: str | None = wire("delimiter", default=None)
    extra: Sequence[str] | None = wire("extra", default=None)
    include_hash: bool | None = wire("includeHash", default=None)
    max_len: int | None = wire("maxLen", default=None)


class Names:
    """Stable, readable names for constructs."""

    @classmethod
    def to_dns_label(
        cls,
        scope: Construct,
        *,
        delimiter: str | None = None,
        extra: Sequence[str] | None = None,
        include_hash: bool | None = None,
        max_len: int | None = None,
    ) -> str:
        """Return the path in lower case, shortened from the left, with a hash. `_` and `.` survive, as in cdk8s.

        Args:
            scope: The construct whose path gives the name.
            delimiter: What joins the words. By default, `-`.
            extra: Words to add after the path. By default, none.
            include_hash: End with eight characters of a hash of the path. On by default.
            max_len: The most characters. By default, 63.
        """
        path, length = _path(scope, extra), _length(max_len, include_hash)
        if len(path) <= length and _DNS_WORD.fullmatch(path):
            return path
        return _shorten(scope, path.lower(), delimiter, include_hash, length)

    @classmethod
    def to_label_value(
        cls,
        scope: Construct,
        *,
        delimiter: str | None = None,
        extra: Sequence[str] | None = None,
        include_hash: bool | None = None,
        max_len: int | None = None,
    ) -> str:
        """Return the path as a label's value, shortened from the left, with a hash.

        Args:
            scope: The construct whose path gives the name.
            delimiter: What joins the words. By default, `-`.
            extra: Words to add after the path. By default, none.
            include_hash: End with eight characters of a hash of the path. On by default.
            max_len: The most characters. By default, 63.
        """
        path, length = _path(scope, extra), _length(max_len, include_hash)
        if delimiter and (_FOREIGN.search(delimiter) or "/" in delimiter):
            raise K8sCdkError(f"a label value cannot hold the delimiter {delimiter!r}; use '-', '_' or '.'", caller())
        if len(path) <= length and _LABEL_VALUE.fullmatch(path):
            return path
        return _shorten(scope, path, delimiter, include_hash, length).lstrip("_.-")


def _path(scope: Construct, extra: Sequence[str] | None) -> str:
    return "/".join([scope.node.path, *(word.replace("/", "") for word in extra)]) if extra else scope.node.path


def _length(max_len: int | None, include_hash: bool | None) -> int:
    if not isinstance(include_hash, bool | None):
        check_switches(include_hash=include_hash)
    if max_len is None:
        return _MAX_LENGTH
    if max_len < _HASH_LENGTH and include_hash is not False:
        raise K8sCdkError(f"max_len={max_len} leaves no room for the hash; use {_HASH_LENGTH} or more", caller())
    return int(max_len)


def _hash(scope: Construct) -> str:
    # Apps from cdk8s's first releases set this to keep their objects' names.
    if os.environ.get("CDK8S_LEGACY_HASH"):
        return hashlib.sha256(scope.node.path.encode(errors="replace")).hexdigest()[:_HASH_LENGTH]
    return scope.node.addr[:_HASH_LENGTH]


def _shorten(scope: Construct, path: str, delimiter: str | None, include_hash: bool | None, length: int) -> str:
    """Spend the length on the hash first, then on the words from the innermost outwards."""
    delimiter = "-" if delimiter is None else delimiter
    words = _FOREIGN.sub("", path).split("/")
    if len(path) > length:
        words = [word[:length] for word in words]
    if include_hash is not False:
        words.append(_hash(scope))
    inner_first = "/".join([word for word, _ in groupby(reversed(words))])
    text = delimiter.join(reversed(inner_first[:length].split("/")))
    parts = text.split(delimiter) if delimiter else text
    return delimiter.join([part for part in parts if part.lower() not in ("", "resource", "default")])
