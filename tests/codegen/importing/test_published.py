import pytest

from k8scdk.base.system.fetch import DownloadError
from k8scdk_codegen.importing import published


@pytest.fixture(autouse=True)
def serve(website, monkeypatch):
    """Put a file on a loopback server that stands in for the default host."""
    monkeypatch.delenv(published.K8S_URL, raising=False)
    monkeypatch.setattr(published, "_DEFAULT_URL", website.url)

    def serve(path, text):
        (website.root / path).parent.mkdir(exist_ok=True)
        (website.root / path).write_text(text)

    return serve


@pytest.mark.parametrize("version", ["1.34", "1.34.0", "1.34.3", "v1.34.3-eks-1", "1.34.3+k3s1"])
def test_a_patch_version_gets_the_schema_of_its_minor_version(serve, version):
    serve("v1.34.0/_definitions.json", "minor")
    assert published.kubernetes_schema(f"k8s@{version}")[1] == b"minor"


def test_a_mirror_may_have_patch_versions(serve, website, monkeypatch):
    monkeypatch.setenv("K8SCDK_K8S_URL", website.url)
    serve("v1.34.0/_definitions.json", "minor")
    serve("v1.34.3/_definitions.json", "patch")
    assert [published.kubernetes_schema(f"k8s@1.34.{patch}")[1] for patch in (3, 4)] == [b"patch", b"minor"]


def test_a_missing_version_is_answered_with_those_that_exist(run, website):
    assert run("k8s@1.9.2", status=1).err == (
        f"error: {website.url}/v1.9.0/_definitions.json: cannot download: the server answered 404 File not found;"
        " there is no schema of Kubernetes 1.9 here\n"
        "  the versions are 1.14 to at least 1.37; `k8scdk import cluster` reads any version from a cluster\n"
    )
    with pytest.raises(DownloadError):
        published.kubernetes_schema("k8s@1.9")
