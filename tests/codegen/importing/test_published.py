import pytest

from k8scdk.base.system.fetch import DownloadError
from k8scdk_codegen.importing import published

WIDGET = "from imports.com.example import Widget\n"
INSTEAD = "\n  read the repository itself, with git:https://github.com/owner/repo//FOLDER@v1.2.3"


@pytest.fixture(autouse=True)
def serve(website, monkeypatch):
    """Put a file on a loopback server that stands in for both default hosts."""
    for variable in (published.K8S_URL, published.GITHUB_URL):
        monkeypatch.delenv(variable, raising=False)
        monkeypatch.setitem(published._BASE_URLS, variable, website.url)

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


TAGS = {
    "no tag": ("", {"": "Widget"}),
    "a minor version": ("@0.14", {"@v0.14.0": "Widget"}),
    "a tag as written": ("@v2.0.0-rc.1", {"@v2.0.0-rc.1": "Widget"}),
    "both spellings": ("@1.2.3", {"@v1.2.3": "Widget", "@1.2.3": "Other"}),
    "a tag without a v": ("@1.2.3", {"@v1.2.3": "", "@1.2.3": "Widget"}),
    "a tag without a v, on a mirror": ("@1.2", {"@1.2": "Widget"}),
}


@pytest.mark.parametrize("case", TAGS)
def test_github_tags(run, crd, serve, case):
    tag, answers = TAGS[case]
    for path, kind in answers.items():
        serve(f"owner/repo{path}", kind and crd(kind))
    assert run(f"github:owner/repo{tag}").out == WIDGET


def test_github_warns_unless_the_rules_are_there(run, crd, serve):
    serve("owner/repo@v1.2.3", crd())
    assert run("github:owner/repo@1.2.3").warnings == [
        "github:owner/repo@1.2.3: doc.crds.dev drops CEL rules, so `k8scdk validate` cannot check them,"
        f" and it leaves out the CRDs that it cannot validate{INSTEAD}"
    ]
    serve("owner/repo@v1.2.3", crd(size={"type": "integer", "x-kubernetes-validations": [{"rule": "self > 0"}]}))
    assert run().warnings == []


def test_the_warning_names_the_tag_that_was_found(run, crd, serve):
    serve("owner/repo@1.2", crd())
    assert run("github:owner/repo@1.2").warnings[0].endswith("//FOLDER@1.2")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (
            "",
            "the host has no CRDs for the tag v1.2.3: it does not exist, has not been indexed,"
            " or has no CRD that the host can validate",
        ),
        ("Unable to render raw CRDs.", "the host failed to look up the CRDs; try again later, or"),
    ],
)
def test_failures_that_come_with_status_200(project, run, serve, website, answer, message):
    serve("owner/repo@v1.2.3", answer)
    expected = f"error: {website.url}/owner/repo@v1.2.3: {message}{INSTEAD}\n"
    assert run("github:owner/repo@v1.2.3", status=1).err == expected
    assert project.files() == {}
