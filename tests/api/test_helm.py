import hashlib
import http.server
import inspect
import json
import runpy
import ssl
import subprocess
import threading
import types

import pytest

from k8scdk import NULL, App, Chart, Helm, K8sCdkError, K8sCdkWarning, Lazy, Size, Testing, k8s
from k8scdk_codegen.importing.charts import read_chart
from support import need_tool, put_helm_on_path

TEMPLATE = """
{{- if .Values.broken }}{{ fail "the cache is broken" }}{{ end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
data:
  values: {{ toJson .Values | quote }}
"""
CRD = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: caches.example.com}}"
DEFAULTS = {"mode": "lru", "port": 6379}


@pytest.fixture(params=[3, 4], ids="helm{}".format)
def chart(request, project, monkeypatch, tmp_path_factory):
    put_helm_on_path(request.param, tmp_path_factory.mktemp("helm"), monkeypatch)
    monkeypatch.chdir(project.path)
    project.write("cache/Chart.yaml", "{apiVersion: v2, name: cache, version: 1.0.0}")
    project.write("cache/values.yaml", json.dumps(DEFAULTS))
    project.write("cache/templates/settings.yaml", TEMPLATE)
    return Chart(App(), "shop")


def helm(*arguments):
    subprocess.run(["helm", *map(str, arguments)], check=True, capture_output=True)


def rendered(release):
    [manifest] = [obj.to_json() for obj in release.api_objects]
    return manifest["metadata"]["name"], manifest["metadata"]["namespace"], json.loads(manifest["data"]["values"])


def test_defaults(chart):
    release = Helm(chart, "Cache", chart="./cache")
    assert rendered(release) == (release.release_name, "default", DEFAULTS)
    assert release.release_name == "shop-cache-c8ba814a"
    assert release.find("ConfigMap", release.release_name) is release.api_objects[0]


def test_values_namespace_and_flags(chart, project):
    values = {
        "mode": NULL,
        "port": None,
        "text": ["no", "1e3", "{{ .Release.Name }}", "é\n"],
        "resources": k8s.ResourceRequirements(limits={"memory": Lazy(lambda: Size.gibibytes(1))}),
    }
    options = {"release_name": "carts", "namespace": "retail", "helm_flags": iter(["--set", "extra=1"])}
    release = Helm(chart, "cache", chart=project.path / "cache", values=values, **options)
    expected = {"port": 6379, "text": values["text"], "resources": {"limits": {"memory": "1Gi"}}, "extra": 1}
    assert rendered(release) == ("carts", "retail", expected)


def test_crds_are_included_unless_declined(chart, project):
    project.write("cache/crds/cache.yaml", CRD)

    def kinds(id, **options):
        return [obj.kind for obj in Helm(chart, id, chart="cache", **options).api_objects]

    assert kinds("a", include_crds=True) == ["CustomResourceDefinition", "ConfigMap"]
    assert kinds("b", helm_flags=["--include-crds"]) == ["CustomResourceDefinition", "ConfigMap"]
    assert kinds("c", include_crds=False) == ["ConfigMap"]
    assert kinds("d") == ["CustomResourceDefinition", "ConfigMap"]
    assert kinds("e", helm_flags=["--skip-crds"]) == kinds("f", helm_flags=["--include-crds=false"]) == ["ConfigMap"]


def test_a_chart_in_a_repository_or_at_a_url(chart, project, website):
    helm("package", "cache", "--destination", website.root)
    project.write("cache/values.yaml", "newer: true")
    helm("package", "cache", "--version", "2.0.0", "--destination", website.root)
    helm("repo", "index", website.root, "--url", website.url)
    # The folder of the same name, which helm 3 would take, is not what the user named.
    assert rendered(Helm(chart, "a", chart="cache", repo=website.url))[2] == {"newer": True}
    assert rendered(Helm(chart, "b", chart="cache", repo=website.url, version="1.0.0"))[2] == DEFAULTS
    with pytest.raises(K8sCdkError, match=r"(?s)values has keys that the chart does not.*mdoe: did you mean 'mode'"):
        Helm(chart, "c", chart=f"{website.url}/cache-1.0.0.tgz", values={"mdoe": 1})


@pytest.fixture
def tls(project, monkeypatch):
    """A server's settings, with a certificate for loopback that helm trusts."""
    key, certificate = project.path / "key.pem", project.path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=registry -addext subjectAltName=IP:127.0.0.1"
    command = [need_tool("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


@pytest.fixture
def registry(chart, project, tls):
    """The address of an OCI registry that serves the chart as `cache:1.0.0` (`url`), and the chart's `digest`."""
    helm("package", "cache")
    served = {}

    def stored(media_type, data):
        digest = f"sha256:{hashlib.sha256(data).hexdigest()}"
        served[digest] = (media_type, digest, data)
        return {"mediaType": media_type, "digest": digest, "size": len(data)}

    archive = (project.path / "cache-1.0.0.tgz").read_bytes()
    manifest = {
        "schemaVersion": 2,
        "config": stored("application/vnd.cncf.helm.config.v1+json", b'{"name": "cache", "version": "1.0.0"}'),
        "layers": [stored("application/vnd.cncf.helm.chart.content.v1.tar+gzip", archive)],
    }
    chart_digest = stored("application/vnd.oci.image.manifest.v1+json", json.dumps(manifest).encode())["digest"]
    served["1.0.0"] = served[chart_digest]
    served["list"] = ("application/json", "", b'{"tags": ["1.0.0"]}')

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            media_type, digest, data = served.get(self.path.partition("?")[0].rpartition("/")[2], ("", "", b""))
            self.send_response_only(200 if data else 404)
            self.send_header("Content-Type", media_type)
            self.send_header("Content-Length", len(data))
            self.send_header("Docker-Content-Digest", digest)
            self.end_headers()
            self.wfile.write(data if self.command == "GET" else b"")

        do_HEAD = do_GET

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield types.SimpleNamespace(url=f"oci://127.0.0.1:{server.server_port}", digest=chart_digest)
        server.shutdown()


def test_a_chart_in_a_registry(chart, registry):
    release = Helm(chart, "a", chart=f"{registry.url}/cache", version="1.0.0")
    assert rendered(release)[2] == DEFAULTS
    assert release.api_objects[0].to_json().keys() == {"apiVersion", "kind", "metadata", "data"}


IMPORTED = """
from imports.cache import Cache
from k8scdk import Testing

print(Cache(Testing.chart(), "a").api_objects[0].to_json()["data"]["values"])
"""


@pytest.mark.parametrize("version", ["@1.0.0", ":1.0.0", "", "@DIGEST", ":1.0.0@DIGEST"])
def test_importing_from_a_registry(chart, project, registry, version):
    found = read_chart(f"{registry.url}/cache{version.replace('DIGEST', registry.digest)}", project.path)
    pinned = (found.chart.endswith(registry.digest), found.version)
    assert pinned == ((True, None) if "DIGEST" in version else (False, "1.0.0"))
    assert rendered(Helm(chart, "a", chart=found.chart, version=found.version))[2] == DEFAULTS


def test_an_imported_local_chart_works_from_a_parent_folder(chart, project, monkeypatch):
    project.write("prod.yaml", "mode: fifo")
    project.cli("import", "helm:./cache")
    monkeypatch.setenv("HELM_NAMESPACE", "mine")
    script = project.write(
        "tests/test_cache.py", "release = Cache(Testing.chart(), 'a', helm_flags=['-f', 'prod.yaml'])"
    )
    monkeypatch.chdir(project.path.parent)
    names = {"Cache": runpy.run_path(str(project.path / "imports/cache/__init__.py"))["Cache"], "Testing": Testing}
    with pytest.warns(K8sCdkWarning, match=r"tests/test_cache\.py:1: test/a/Helm: the chart writes the"):
        assert rendered(runpy.run_path(str(script), names)["release"])[2] == DEFAULTS | {"mode": "fifo"}
    assert set(inspect.signature(Helm).parameters) - set(inspect.signature(names["Cache"]).parameters) == {
        "chart",
        "repo",
        "version",
    }


def test_a_named_repository_wins_over_a_folder_that_is_not_in_the_working_directory(chart, project, website):
    helm("package", "cache", "--destination", website.root)
    helm("repo", "index", website.root, "--url", website.url)
    project.write("cache/values.yaml", "local: true")
    script = project.write("deploy/app.py", "release = Helm(Testing.chart(), 'a', chart='shop/cache')")
    (project.path / "deploy/shop").mkdir()
    (project.path / "cache").rename("deploy/shop/cache")

    def values():
        return rendered(runpy.run_path(str(script), {"Helm": Helm, "Testing": Testing})["release"])[2]

    assert values() == {"local": True}
    helm("repo", "add", "shop", website.url)
    assert values() == DEFAULTS


def test_importing_another_version_from_a_named_repository(chart, project, website):
    helm("package", "cache", "--destination", website.root)
    project.write("cache/values.yaml", "newer: true")
    helm("package", "cache", "--version", "2.0.0", "--destination", website.root)
    helm("repo", "index", website.root, "--url", website.url)
    assert "repo shop not found" in project.cli("import", "helm:shop/cache", status=1).stderr
    helm("repo", "add", "shop", website.url)
    project.cli("import", "helm:shop/cache@1.0.0")
    assert json.loads(project.python("-B", "-c", IMPORTED).stdout) == DEFAULTS
    replaced = "k8scdk.yaml now lists helm:shop/cache@2.0.0 in place of helm:shop/cache@1.0.0\n"
    assert project.cli("import", "helm:shop/cache@2.0.0").stderr == replaced
    assert json.loads(project.python("-B", "-c", IMPORTED).stdout) == {"newer": True}
    assert project.read("k8scdk.yaml") == "imports:\n  - helm:shop/cache@2.0.0\n"


REFUSED = {
    "a version without effect": ({"version": "2.0.0"}, "version='2.0.0' chooses nothing, since ./cache is one chart"),
    "two namespaces": (
        {"namespace": "a", "helm_flags": ["-n", "b"]},
        "--namespace in helm_flags contradicts namespace=",
    ),
    "CRDs or not": (
        {"include_crds": True, "helm_flags": ["--skip-crds"]},
        "--skip-crds in helm_flags contradicts include_crds=",
    ),
    "flags in a dict": ({"helm_flags": {"--set": "a=1"}}, "helm_flags must be a list"),
    "output elsewhere": ({"helm_flags": ["--output-dir", "out"]}, "with --output-dir, helm gives k8scdk no objects"),
    "text for a choice": ({"include_crds": "false"}, "include_crds='false' is a string"),
    "an unknown warning": ({"ignore": ["change"]}, "ignore has no 'change'; did you mean 'changes'"),
    "helm's own error": (
        {"values": {"broken": True}},
        r"helm failed with exit status 1:\n  Error: .*the cache is broken",
    ),
    "no helm": ({"helm_executable": "no-helm"}, r"the program 'no-helm' was not found; install it \(https://helm\.sh"),
    "a name like a flag": ({"release_name": "--help"}, r"helm failed .*\n.*release name .*--help"),
    "a chart like a flag": ({"chart": "--help"}, r"helm failed .*\n.*--help"),
    "flags in a string": ({"helm_flags": "--set a=1"}, "helm_flags must be a list"),
    "a number for flags": ({"helm_flags": 1}, "helm_flags must be a list"),
    "a number for a version": ({"version": 1.1}, "version must be a string, not number"),
    "a file for values": ({"values": "values.yaml"}, "values must be a dict, not string"),
    "a set in values": ({"values": {"a": {1}}}, "a: cannot write a value of type set"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refuses(chart, case):
    options, message = REFUSED[case]
    with pytest.raises(K8sCdkError, match=rf"test_helm\.py:\d+: shop/cache: {message}"):
        Helm(chart, "cache", **{"chart": "./cache", **options})
    assert chart.node.children == []
