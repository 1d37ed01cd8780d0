"""The bytes of a file or a URL, within the size limit."""

from __future__ import annotations

import base64
import os
import re
import string
import time
from typing import TYPE_CHECKING

from k8scdk.base.limits import MAX_FILE_BYTES
from k8scdk.errors import K8sCdkError, Place, did_you_mean

if TYPE_CHECKING:
    from http.client import HTTPResponse
    from urllib.request import OpenerDirector, Request

_SILENCE_SECONDS = 30
_DOWNLOAD_SECONDS = 300
_RETRY_PAUSES = (0.3, 1.0)
_LONGEST_PAUSE_SECONDS = 60
_TRANSIENT_STATUSES = (408, 429, 500, 502, 503, 504)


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
        raise K8sCdkError(f"cannot read this file: {_reason(error)}", Place(shown(name))) from None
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
    from http.client import HTTPException, IncompleteRead, InvalidURL
    from urllib.error import HTTPError, URLError

    name = shown(url)
    if not is_url(url):
        raise K8sCdkError("a URL must start with http:// or https://", Place(name))
    pauses = list(_RETRY_PAUSES)
    while True:
        status, asked_pause = None, 0.0
        try:
            with _opener().open(_request(url), timeout=_SILENCE_SECONDS) as response:
                return _body(response, name)
        except HTTPError as error:
            error.close()
            status, is_transient = error.code, error.code in _TRANSIENT_STATUSES
            reason = f"the server answered {status}"
            reason += f" {error.reason}".rstrip() if status >= 400 else ", a redirect that cannot be followed"
            asked_pause = _seconds_to_wait(error.headers.get("Retry-After", ""))
        except (ValueError, InvalidURL):
            reason, is_transient = "this is not a valid URL", False
        except (OSError, HTTPException) as error:
            cause = error.reason if isinstance(error, URLError) else error
            reason, is_transient = _reason(cause), isinstance(cause, ConnectionError | TimeoutError | IncompleteRead)
        if not (is_transient and pauses) or asked_pause > _LONGEST_PAUSE_SECONDS:
            reason += f", and asks to try again in {asked_pause:,.0f} seconds" if asked_pause else ""
            raise DownloadError(f"cannot download: {without_credentials(reason)}", Place(name), status)
        time.sleep(max(pauses.pop(0), asked_pause))


def _seconds_to_wait(retry_after: str) -> float:
    """Read a Retry-After header, which holds seconds or a date. Anything else asks for no wait."""
    # Imported late, as in `download`.
    from email.utils import mktime_tz, parsedate_tz

    if retry_after.strip().isdecimal():
        return float(retry_after)
    try:
        date = parsedate_tz(retry_after)
        return max(mktime_tz(date) - time.time(), 0) if date else 0
    except (ValueError, OverflowError):
        return 0


def _reason(error: object) -> str:
    return getattr(error, "strerror", None) or str(error)


def _opener() -> OpenerDirector:
    """Return an opener for HTTP alone: urllib's default one follows a redirect to FTP."""
    # Imported late, as in `download`.
    from urllib import request

    opener = request.OpenerDirector()
    for handler in (
        request.ProxyHandler,
        request.UnknownHandler,
        request.HTTPHandler,
        request.HTTPSHandler,
        request.HTTPDefaultErrorHandler,
        request.HTTPRedirectHandler,
        request.HTTPErrorProcessor,
    ):
        opener.add_handler(handler())
    return opener


def _request(url: str) -> Request:
    # Imported late, as in `download`.
    from urllib.parse import quote, unquote_to_bytes, urlsplit
    from urllib.request import Request

    parts = urlsplit(url)
    credentials, _, host = parts.netloc.rpartition("@")
    path, query = (quote(part, safe=string.punctuation) for part in (parts.path, parts.query))
    headers = {"User-Agent": "k8scdk", "Accept-Encoding": "gzip"}
    request = Request(parts._replace(netloc=host, path=path, query=query).geturl(), headers=headers)
    if credentials:
        token = base64.b64encode(unquote_to_bytes(credentials if ":" in credentials else f"{credentials}:"))
        # A redirect may lead to another host, which must not see these.
        request.add_unredirected_header("Authorization", f"Basic {token.decode()}")
    return request


def _body(response: HTTPResponse, name: str) -> bytes:
    check_size(response.length or 0, name)
    deadline = time.monotonic() + _DOWNLOAD_SECONDS
    body = bytearray()
    while chunk := response.read1(2**16):
        body += chunk
        check_size(len(body), name)
        if time.monotonic() > deadline:
            raise DownloadError(f"cannot download: not finished after {_DOWNLOAD_SECONDS} seconds", Place(name))
    if response.length:
        raise ConnectionError("the connection closed before the end of the file")
    is_gzip = response.headers.get("Content-Encoding", "").strip().lower() in ("gzip", "x-gzip")
    return _unzipped(bytes(body), name) if is_gzip else bytes(body)


def _unzipped(body: bytes, name: str) -> bytes:
    # Imported late, as in `download`.
    import gzip
    import io
    import zlib

    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise DownloadError("cannot download: the server sent damaged gzip data", Place(name)) from None
    check_size(len(data), name)
    return data
