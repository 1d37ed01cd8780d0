"""Downloads with urllib3, which retries, decodes gzip and checks certificates against the system's roots."""

from __future__ import annotations

import time
from collections.abc import Iterator
from urllib.parse import unquote, urljoin
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3 import exceptions
from urllib3.util import Url, make_headers, parse_url

_SILENCE_SECONDS = 30
_DOWNLOAD_SECONDS = 300
_MOST_REDIRECTS = 10
_RETRIES = urllib3.Retry(
    2, status_forcelist=(408, 429, 500, 502, 503, 504), backoff_factor=0.5, retry_after_max=60, raise_on_status=False
)
_REASONS: dict[type[Exception], str] = {
    exceptions.LocationValueError: "this is not a valid URL",
    exceptions.DecodeError: "the server sent damaged gzip data",
    exceptions.ProtocolError: "the connection closed before the end of the file",
    exceptions.ReadTimeoutError: "timed out",
}


class Failure(Exception):
    """Why a download failed. `status` is the HTTP status, if the server answered with an error."""

    def __init__(self, reason: str, status: int | None = None) -> None:
        self.reason, self.status = reason, status


def chunks_of(url: str) -> Iterator[bytes]:
    """Yield the body of a URL piece by piece, so that the caller can stop at a limit."""
    deadline = time.monotonic() + _DOWNLOAD_SECONDS
    try:
        with _response(url) as response:
            if response.status >= 300:
                raise Failure(f"the server answered {response.status} {response.reason}".rstrip(), response.status)
            while chunk := response.read1(2**16):
                yield chunk
                if time.monotonic() > deadline:
                    raise Failure(f"not finished after {_DOWNLOAD_SECONDS} seconds")
    except exceptions.HTTPError as error:
        raise Failure(_reason(error)) from None


def _response(url: str) -> urllib3.BaseHTTPResponse:
    """Follow redirects one at a time, since each address has its own proxy and only the first host gets the login."""
    first = address = parse_url(url)
    for _ in range(_MOST_REDIRECTS):
        if address.scheme not in ("http", "https"):
            raise Failure(f"unknown url type: {address.scheme}")
        login = _login(first) if (address.scheme, address.netloc) == (first.scheme, first.netloc) else None
        response = _route(address).request(
            "GET",
            address._replace(auth=None).url,
            headers=make_headers(user_agent="k8scdk", accept_encoding="gzip", basic_auth=login),
            retries=_RETRIES,
            timeout=_SILENCE_SECONDS,
            redirect=False,
            preload_content=False,
        )
        if not (location := response.get_redirect_location()):
            return response
        response.close()
        address = parse_url(urljoin(address.url, parse_url(location).url))
    raise Failure(f"the server redirected more than {_MOST_REDIRECTS} times")


def _route(address: Url) -> urllib3.PoolManager:
    proxy = getproxies().get(address.scheme or "")
    if not proxy or proxy_bypass(address.netloc or ""):
        return urllib3.PoolManager()
    through = parse_url(proxy if "://" in proxy else f"http://{proxy}")
    return urllib3.ProxyManager(through.url, proxy_headers=make_headers(proxy_basic_auth=_login(through)))


def _login(address: Url) -> str | None:
    """Return `user:password` with one character for each byte, which is how urllib3 encodes it."""
    return address.auth and unquote(address.auth if ":" in address.auth else f"{address.auth}:", "latin-1")


def _reason(error: BaseException) -> str:
    """Return the innermost cause, since the text of the outer ones repeats the URL with its query."""
    known = next((reason for kind, reason in _REASONS.items() if isinstance(error, kind)), None)
    return known or (_reason(error.__cause__) if error.__cause__ else getattr(error, "strerror", None) or str(error))
