"""Random admission cases, put to the kube-apiserver on PATH, which may be of any known version.

K8SCDK_ADMISSION_SCALE multiplies them, and seeds them anew.
"""

import os
from collections import Counter

import pytest

from kube.checks import server_cases
from kube.validation.oracle import Oracle
from support import needs_validate_extra

SCALE = int(os.environ.get("K8SCDK_ADMISSION_SCALE", "1"))


@pytest.fixture
def oracle(apiserver):
    made = Oracle(apiserver.kubeconfig)
    yield made
    made.connection.close()


def assert_agreement(what, rows, verdicts):
    print(what, "as (server, k8scdk):", dict(Counter(row[:2] for row in rows)))
    assert [row for row in rows if row[1] not in (row[0], "unchecked")] == []
    assert sum(row[1] == "unchecked" for row in rows) < len(rows) / 20
    assert {row[0] for row in rows} == verdicts


def test_pod_security(oracle):
    rows = server_cases.pod_security(oracle, seed=SCALE, namespaces=15 * SCALE, each=10)
    assert_agreement("pods and workloads", rows, {"fine", "warned", "refused"})


@needs_validate_extra
def test_policies(oracle):
    of_policies, of_objects = server_cases.policies(oracle, seed=SCALE, count=40 * SCALE, each=5)
    assert_agreement("policies", of_policies, {"fine", "refused"})
    assert_agreement("objects under a policy", of_objects, {"fine", "warned", "refused"})
