import email.utils
import gzip
import http.server
import sys
import threading
import time
import types

import pytest

from k8scdk.base.system import fetch, programs
from k8scdk.base.system import http as transport
from k8scdk.base.system.fetch import DownloadError, download, read_bytes
from k8scdk.base.system.programs import run_program
from k8scdk.errors import K8sCdkError


@pytest.fixture
def server(monkeypatch):
    """Gives each request the next of `answers`, byte for byte, and keeps it in `requests`."""
    state = types.SimpleNamespace(answers=[], requests=[], done=threading.Event())

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            state.requests.append((self.path, self.headers["Authorization"]))
            answer = state.answers.pop(0)
            state.done.wait() if answer is None else self.wfile.write(f"HTTP/1.0 {answer}".encode("latin-1"))

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(transport, "_RETRIES", transport._RETRIES.new(backoff_factor=0))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        state.host = f"127.0.0.1:{running.server_port}"
        yield state
        state.done.set()
        running.shutdown()


OK = "200 OK\r\n\r\nbody"
CUT_SHORT = "200 OK\r\nContent-Length: 9\r\n\r\nbody"


def test_failures_that_may_pass_are_retried(server):
    server.answers += ["503 Busy\r\n\r\n", "502 Bad Gateway\r\n\r\n", OK]
    assert read_bytes(f"http://{server.host}/é a.yaml") == b"body"
    assert server.requests == [("/%C3%A9%20a.yaml", None)] * 3


@pytest.mark.parametrize(("header", "pause"), [("7", 7), (30, 30), ("3600", 60)])
def test_a_retry_waits_as_long_as_the_server_asks(server, monkeypatch, header, pause):
    pauses = []
    monkeypatch.setattr("urllib3.util.retry.time", types.SimpleNamespace(**vars(time) | {"sleep": pauses.append}))
    header = header if isinstance(header, str) else email.utils.formatdate(time.time() + header, usegmt=True)
    server.answers += [f"429 Slow Down\r\nRetry-After: {header}\r\n\r\n", OK]
    assert download(f"http://{server.host}/a") == b"body"
    assert pauses == [pytest.approx(pause, rel=0.2)]


def zipped(data):
    return "200 OK\r\nContent-Encoding: gzip\r\n\r\n" + gzip.compress(data, mtime=0).decode("latin-1")


def test_a_gzip_body_is_unpacked_within_the_limit(server, monkeypatch):
    monkeypatch.setattr(fetch, "MAX_FILE_BYTES", 100)
    server.answers += [zipped(b"body"), zipped(b" " * 101)]
    assert download(f"http://{server.host}/a") == b"body"
    with pytest.raises(K8sCdkError, match="which is the limit"):
        download(f"http://{server.host}/a")


def test_a_failure_carries_its_status(server):
    server.answers.append("404 Not Found\r\n\r\n")
    with pytest.raises(DownloadError) as caught:
        download(f"http://{server.host}/a")
    assert caught.value.status == 404


def test_credentials_follow_a_redirect_only_to_the_same_host(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    other = server.host.replace("127.0.0.1", "localhost")
    server.answers += ["302 Found\r\nLocation: /b\r\n\r\n", f"302 Found\r\nLocation: http://{other}/c\r\n\r\n", OK]
    assert download(f"http://me:p%40ss@{server.host}/a") == b"body"
    assert server.requests == [("/a", "Basic bWU6cEBzcw=="), ("/b", "Basic bWU6cEBzcw=="), ("/c", None)]


def test_the_proxy_variables_are_used(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.delenv("NO_PROXY", raising=False)
    monkeypatch.setenv("http_proxy", f"http://{server.host}")
    server.answers.append(OK)
    assert download(f"http://{server.host}/a") == b"body"
    assert server.requests == [(f"http://{server.host}/a", None)]


def test_each_address_of_a_redirect_takes_its_own_way(server, monkeypatch):
    monkeypatch.delenv("NO_PROXY", raising=False)
    monkeypatch.setenv("http_proxy", server.host)
    other = server.host.replace("127.0.0.1", "localhost")
    server.answers += [f"302 Found\r\nLocation: http://{other}/b\r\n\r\n", OK]
    assert download(f"http://{server.host}/a") == b"body"
    assert server.requests == [("/a", None), (f"http://{other}/b", None)]


def test_a_plain_synth_loads_no_http_library(project):
    app = "from k8scdk import App, Helm, Include; App().synth()"
    program = f"import sys; {app}; print('urllib3' in sys.modules)"
    assert project.python("-c", program).stdout == "False\n"


FAILURES = {
    "not found": (["404 Not Found\r\n\r\n"], "cannot download: the server answered 404 Not Found"),
    "always busy": (["503 Busy\r\n\r\n"] * 3, "cannot download: the server answered 503 Busy"),
    "a loop": (["302 Found\r\nLocation: /a\r\n\r\n"] * 10, "cannot download: the server redirected more than 10 times"),
    "damaged gzip": ([zipped(b"body")[:-9] + "damaged!!"], "cannot download: the server sent damaged gzip data"),
    "cut short": ([CUT_SHORT], "cannot download: the connection closed before the end of the file"),
    "FTP": (["302 Found\r\nLocation: ftp://{host}/a\r\n\r\n"], "cannot download: unknown url type: ftp"),
}


@pytest.mark.parametrize("case", FAILURES)
def test_failures_name_the_url_without_its_secrets(server, case):
    answers, message = FAILURES[case]
    server.answers += [answer.format(host=server.host) for answer in answers]
    with pytest.raises(K8sCdkError) as caught:
        download(f"http://me:secret@{server.host}/a?token=secret")
    assert (str(caught.value), server.answers) == (f"http://{server.host}/a?...: {message}", [])


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr(transport, "_SILENCE_SECONDS", 0.05)
    server.answers += [None] * 3
    with pytest.raises(K8sCdkError, match="cannot download: timed out"):
        download(f"http://{server.host}/a")


def test_sizes_are_limited_when_none_is_announced(server, project, monkeypatch):
    monkeypatch.setattr(fetch, "MAX_FILE_BYTES", 3)
    server.answers.append(OK)
    for source in (f"http://{server.host}/a", project.write("a", "body")):
        with pytest.raises(K8sCdkError, match="which is the limit"):
            read_bytes(source)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("bsae.yaml", "bsae.yaml: no such file; did you mean 'base.yaml'?"),
        ("file:///base.yaml", "file:///base.yaml: no such file; a URL must start with http:// or https://"),
        ("http://[", "http://[: cannot download: this is not a valid URL"),
        ("http://me:a/b@127.0.0.1/a", "http://127.0.0.1/a: cannot download: this is not a valid URL"),
        (".", ".: cannot read this file: Is a directory"),
    ],
)
def test_bad_sources(project, monkeypatch, source, message):
    monkeypatch.chdir(project.write("base.yaml", "").parent)
    with pytest.raises(K8sCdkError) as caught:
        read_bytes(source)
    assert str(caught.value) == message


def python(code, **options):
    return run_program([sys.executable, "-c", f"import sys; {code}"], install_hint="", **options)


def test_a_program_gets_input_and_its_warnings_are_passed_on(capsys):
    assert python("print(input().upper(), end=''); print('careful', file=sys.stderr)", stdin=b"a") == b"A"
    assert capsys.readouterr().err == "careful\n"


def test_a_program_that_fails():
    with pytest.raises(K8sCdkError, match=r"failed with exit status 1:\n  cannot get oci://host/a\n  at all$"):
        python(r"sys.exit('cannot get oci://me:secret@host/a\nat all')")


def test_a_program_that_is_missing():
    with pytest.raises(K8sCdkError, match="the program 'no-such-program' was not found; install it"):
        run_program(["no-such-program"], install_hint=programs.KUBECTL_HINT)


def test_a_program_that_never_stops_writing():
    with pytest.raises(K8sCdkError, match=r"the output of .*: larger than 64 MiB"):
        python("[print('x' * 99999) for _ in iter(int, 1)]")
