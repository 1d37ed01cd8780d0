"""HTTP requests to one cluster. Whatever the server says is passed on with the values of Secrets masked."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import urlencode

import urllib3

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.masking import masked, scrubber
from k8scdk.base.system.fetch import without_credentials
from k8scdk.base.terminal import one_line
from k8scdk.cluster.client.connection import Connection
from k8scdk.cluster.client.proxy import MOST_REQUESTS, Proxy
from k8scdk.cluster.client.status import Refusal, UnreachableError, refusal_in
from k8scdk.errors import K8sCdkError, scrubbed, warn

T = TypeVar("T")
R = TypeVar("R")

_ANSWER_SECONDS = 120
_LOGIN_SECONDS = 900
"""The first request waits while a login plugin talks to the user."""

# The server has not acted on a request that it throttled, so even a write can be sent again.
_RETRIES = urllib3.Retry(
    total=None,
    connect=False,
    read=False,
    other=0,
    status=10,
    allowed_methods=None,
    status_forcelist=[HTTPStatus.TOO_MANY_REQUESTS],
    backoff_factor=0.25,
    backoff_max=8,
    retry_after_max=60,
    raise_on_status=False,
)
_WARNING = re.compile(r'299 \S+ "((?:[^"\\]|\\.)*)"')


def in_parallel(call: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Call a function on each item, several at once, and return the results in order."""
    pool = ThreadPoolExecutor(MOST_REQUESTS)
    try:
        return list(pool.map(call, items))
    except RuntimeError as error:
        # If Ctrl-C comes just as a wait lets go of its lock, Python releases that lock twice.
        raise error.__context__ if isinstance(error.__context__, KeyboardInterrupt) else error from None
    finally:
        # Ctrl-C must not wait for a server that hangs.
        pool.shutdown(wait=False, cancel_futures=True)


class Session:
    """A way to one cluster, from `open` to `close`. Several threads may use it at once."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._proxy: Proxy | None = None
        self._secrets: list[Manifest] = []
        self._warnings: set[str] = set()
        self._clock_offset = 0.0

    def open(self) -> None:
        """Start the proxy and log in. Ctrl-C on a terminal ends the proxy too, after which this starts another."""
        self.close()
        self._proxy = Proxy(self.connection)
        answer = self._exchange("GET", "/version", None, {}, _LOGIN_SECONDS)
        self._checked(answer)
        if date := answer.headers.get("Date"):
            self._clock_offset = parsedate_to_datetime(date).timestamp() - time.time()

    def close(self) -> None:
        proxy, self._proxy = self._proxy, None
        if proxy:
            proxy.close()

    def now(self) -> float:
        """Return the time on the server's clock, which is the same for all who use the cluster."""
        return time.time() + self._clock_offset

    def hide(self, manifests: Iterable[Manifest]) -> None:
        """Have the values of any Secrets among some objects masked in all later messages."""
        self._secrets += [manifest for manifest in manifests if masked(manifest) != manifest]

    def download(self, path: str) -> bytes | Refusal:
        """Return the answer at a path, unparsed."""
        return self._checked(self._exchange("GET", path, None, {}, _ANSWER_SECONDS))

    def request(
        self,
        method: str,
        path: str,
        query: Mapping[str, str] | None = None,
        body: Json = None,
        content_type: str = "application/json",
    ) -> Manifest | Refusal:
        """Return the server's answer, and issue its warnings."""
        data = None if body is None else json.dumps(body, ensure_ascii=False).encode(errors="replace")
        url = f"{path}?{urlencode(query)}" if query else path
        answer = self._exchange(method, url, data, {"Content-Type": content_type} if data else {}, _ANSWER_SECONDS)
        # Reading a deprecated kind draws a warning that is no concern of the app's.
        for text in _WARNING.findall(answer.headers.get("Warning", "")) if method != "GET" else ():
            if text not in self._warnings:
                self._warnings.add(text)
                warn("the server says: " + self.printable(re.sub(r"\\(.)", r"\1", text)))
        if isinstance(content := self._checked(answer), Refusal):
            return content
        if (document := _document(content)) is None:
            raise K8sCdkError(f"{self.connection} did not answer with JSON; check that it is a Kubernetes API server")
        return document

    def _exchange(
        self, method: str, url: str, body: bytes | None, headers: Mapping[str, str], seconds: float
    ) -> urllib3.BaseHTTPResponse:
        if not (proxy := self._proxy):
            raise UnreachableError(f"the connection to {self.connection} is closed")
        headers = {"Accept": "application/json", "Accept-Encoding": "gzip", "User-Agent": "k8scdk", **headers}
        try:
            return proxy.pool.urlopen(
                method, proxy.prefix + url, body, headers, _RETRIES, redirect=False, timeout=seconds
            )
        except urllib3.exceptions.ReadTimeoutError:
            raise UnreachableError(f"{self.connection} did not answer within {seconds} s") from None
        except urllib3.exceptions.HTTPError:
            raise UnreachableError(f"the connection to {self.connection} was lost") from None

    def _checked(self, answer: urllib3.BaseHTTPResponse) -> bytes | Refusal:
        """Return the body of a success, or the refusal. Raise if the trouble is not about this one request."""
        if answer.status < HTTPStatus.MULTIPLE_CHOICES:
            return answer.data
        status = _document(answer.data)
        is_from_server = dig(status, "kind") == "Status"
        text = {"message": answer.data.decode(errors="replace")}
        refusal = refusal_in(answer.status, status if is_from_server else text, self.printable)
        if answer.status == HTTPStatus.UNAUTHORIZED:
            raise UnreachableError(f"{self.connection} does not accept the login: {refusal.reason}; log in again")
        if answer.status == HTTPStatus.GATEWAY_TIMEOUT or (answer.status in (500, 502) and not is_from_server):
            raise UnreachableError(f"cannot reach {self.connection}: {refusal.reason}")
        return refusal

    def printable(self, text: str) -> str:
        """Return the cluster's words as one line, with the values of Secrets masked."""
        text = scrubbed(text)
        return one_line(" ".join(without_credentials(scrubber(text, self._secrets)(text)).split()))


def _document(content: bytes) -> Manifest | None:
    try:
        document = json.loads(content)
    except ValueError:
        return None
    return document if isinstance(document, dict) else None
