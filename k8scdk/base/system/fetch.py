"""The bytes of a file or a URL, within the size limit."""

from __future__ import annotations

import os
import re

from k8scdk.base.limits import MAX_FILE_BYTES
from k8scdk.errors import K8sCdkError, Place, did_you_mean


class DownloadError(K8sCdkError):
    """A URL whose content could not be had. `status` is the HTTP status, if the server answered with an error."""

    def __init__(self, message: str, place: Place | None = None, status: int | None = None) -> None:
        super().__init__(message, place)
        self.status = status


def is_url(text: str) -> bool:
    """Tell whether a source is an HTTP or HTTPS address rather than a path."""
    return text.lower().startswith(("http://", "https://"))


def without_credentials(text: str) -> str:
    """Return a text with the user, password and query of each URL in it left out."""
    # The second alternative matches a password that holds a slash, but not `host:port/`.
    text = re.sub(r"(?<=://)(?:[^/\s]*|[^/\s:\[]*:(?!\d*/)\S*)@", "", text)
    return re.sub(r"""(://[^\s?"']*+\?)[^\s"']+""", r"\1...", text)


def shown(source: str) -> str:
    """Return a file or URL as messages name it."""
    return without_credentials(source) if "://" in source else source


def check_size(size: int, name: str) -> None:
    """Refuse input that is past the size limit."""
    if size > MAX_FILE_BYTES:
        raise K8sCdkError(f"larger than {MAX_FILE_BYTES >> 20} MiB, which is the limit; split it", Place(name))


def read_bytes(source: str | os.PathLike[str]) -> bytes:
    """Return the content of a file or a URL."""
    name = os.fspath(source)
    if is_url(name):
        return download(name)
    try:
        with open(name, "rb") as file:
            # Asking for the limit at once would allocate it for every small file.
            data = file.read(2**20)
            data += file.read(MAX_FILE_BYTES) if len(data) == 2**20 else b""
    except FileNotFoundError:
        raise K8sCdkError(f"no such file{_missing_hint(name)}", Place(shown(name))) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise K8sCdkError(f"cannot read this file: {reason}", Place(shown(name))) from None
    check_size(len(data), name)
    return data


def _missing_hint(name: str) -> str:
    if "://" in name:
        return "; a URL must start with http:// or https://"
    folder, base = os.path.split(name)
    try:
        hint = did_you_mean(base, set(os.listdir(folder or ".")) - {base})
    except OSError:
        hint = ""
    return f"; {hint}" if hint else ""


def download(url: str) -> bytes:
    """Return the body of an HTTP or HTTPS URL. Uses the proxy variables, and retries transient failures."""
    # Imported late: the HTTP modules are slow to load, and a plain synth downloads nothing.
    from k8scdk.base.system import http

    name, body = shown(url), bytearray()
    try:
        for chunk in http.chunks_of(url):
            body += chunk
            check_size(len(body), name)
    except http.Failure as failure:
        message = f"cannot download: {without_credentials(failure.reason)}"
        raise DownloadError(message, Place(name), failure.status) from None
    return bytes(body)
