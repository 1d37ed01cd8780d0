import pytest

from k8scdk import K8sCdkError
from k8scdk.kube.schema.versions import KubeVersion, given_version


@pytest.mark.parametrize("text", ["1.30", "v1.30", "1.30.3", " v1.30.3-gke.100 ", "v1.30.3+k3s1", "1.30+"])
def test_a_version_is_read_as_clusters_print_it(text):
    assert given_version(text) == KubeVersion(1, 30)


def test_the_default_version():
    assert str(given_version(None)) == "1.34"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (1.30, "write it in quotes"),
        ("latest", "'latest' is not a Kubernetes version"),
        ("1.29", "knows Kubernetes 1.30 to 1.36, not 1.29; use 1.30"),
        ("1.40.1", "not 1.40; use 1.36"),
    ],
)
def test_a_bad_version_is_explained(given, message):
    with pytest.raises(K8sCdkError, match=message):
        given_version(given)
