"""A way to the test cluster on which a test sees each request, and can act before it or answer in its place."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import urlsplit

PREFIX = "/k8s/clusters/c-1"
"""The relay's URL has a path, as a cluster's does behind Rancher."""


class Request(NamedTuple):
    method: str
    url: str
    body: bytes

    @property
    def name(self):
        return urlsplit(self.url).path.rpartition("/")[2]

    @property
    def is_dry(self):
        return "dryRun=All" in self.url or b'"dryRun": ["All"]' in self.body

    @property
    def is_write(self):
        return self.method != "GET" and not self.is_dry


def status(code, message, headers=()):
    return code, json.dumps({"kind": "Status", "code": code, "message": message}).encode(), dict(headers)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        assert self.path.startswith(PREFIX)
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        request = Request(self.command, self.path.removeprefix(PREFIX), body)
        self.server.requests.append(request)
        if not (answer := self.server.hook(request)):
            headers = {key: self.headers[key] for key in ("Accept", "Content-Type") if key in self.headers}
            real = self.server.cluster.send(request.method, request.url, body, headers)
            answer = real.status, real.data, {"Warning": real.headers.get("Warning", "")}
        code, data, headers = answer
        with contextlib.suppress(OSError):
            self.send_response(code)
            for key, value in (headers | {"Content-Length": len(data)}).items():
                self.send_header(key, value)
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_DELETE = relay

    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def relaying(cluster):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as relay:
        relay.cluster, relay.requests, relay.hook = cluster, [], lambda request: None
        relay.url = f"http://127.0.0.1:{relay.server_port}{PREFIX}"
        relay.handle_error = lambda *arguments: None
        threading.Thread(target=relay.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield relay
        relay.shutdown()
