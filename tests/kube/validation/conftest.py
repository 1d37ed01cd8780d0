import pytest

from kube.validation.oracle import Oracle


@pytest.fixture
def oracle(apiserver):
    made = Oracle(apiserver.kubeconfig)
    yield made
    made.connection.close()
