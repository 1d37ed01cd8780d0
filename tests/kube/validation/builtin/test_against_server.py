"""Our verdicts beside those of the kube-apiserver on PATH, which may be of any known version.

MUTANTS and SEED in the environment give a larger or another sample.
"""

import os
import random
import re
from collections import Counter
from typing import NamedTuple

import pytest

from k8scdk import Schemas, validate
from k8scdk.base.data import dig
from k8scdk.kube.schema.by_version import builtin_kinds
from k8scdk.kube.schema.versions import DEFAULT_VERSION, KNOWN_VERSIONS, given_version
from kube.validation.builtin.cases import CASES, changed
from kube.validation.builtin.mutants import Mutator
from kube.validation.builtin.version_cases import VERSION_CASES, answer, valid_in
from kube.validation.oracle import Oracle

# These refusals depend on the cluster's address ranges, admission plugins or other objects.
OF_THE_CLUSTER = re.compile("not configured|failed to allocate|valid range|serviceAccountName is not set|admin access")
# The server moves or rewrites these, and loses nothing.
REWRITTEN = ("metadata", "status", "stringData", "serviceAccount")


def lost_fields(sent, kept, path=()):
    """Yield the path of each value that the server's reply lacks. A procMount is reset, not removed."""
    if kept is None or (isinstance(sent, list) and len(kept) < len(sent)) or sent == "Unmasked" != kept:
        yield path
    elif isinstance(sent, dict | list):
        for step, value in sent.items() if isinstance(sent, dict) else enumerate(sent):
            if (value or (step, value) == ("hostUsers", False)) and step not in REWRITTEN:
                yield from lost_fields(value, dig(kept, step), (*path, step))


class Answers(NamedTuple):
    """The server's letter and ours, as in versions.yaml, with what each said."""

    theirs: str
    ours: str
    said: tuple = ()


class Comparison:
    def __init__(self, apiserver):
        self.oracle = Oracle(apiserver.kubeconfig)
        self.version = given_version(self.oracle.version())
        self.kinds = builtin_kinds(self.version)

    def __call__(self, manifest):
        """Return both answers, or `None` if the two cannot be compared."""
        issues = validate(manifest, kube_version=self.version)
        kind = self.kinds.find(manifest["apiVersion"], manifest["kind"])
        status, reply = self.oracle.create(manifest, kind.facts) if kind else (400, {})
        if status not in (201, 400, 422) or (status != 201 and OF_THE_CLUSTER.search(reply.get("message", ""))):
            return None
        said = (
            {"x": reply.get("message", "no such kind")} if status != 201 else {"d": list(lost_fields(manifest, reply))}
        )
        said["w"] = self.oracle.warnings
        theirs = next((letter for letter, words in said.items() if words), ".")
        return Answers(theirs, answer(issues), (manifest["kind"], said.get(theirs), list(map(str, issues))))


@pytest.fixture
def compare(apiserver):
    return Comparison(apiserver)


def test_server_accepts_the_valid_objects(compare):
    assert [one for one in map(compare, valid_in(compare.version)) if "x" in one[:2]] == []


def test_server_agrees_with_the_table(compare):
    if compare.version != DEFAULT_VERSION:
        pytest.skip(f"the table is that of Kubernetes {DEFAULT_VERSION}")
    refused = [(name, path, compare(changed(name, path, value)).theirs == "x") for name, path, value, _ in CASES]
    assert refused == [(name, path, blamed is not None) for name, path, _, blamed in CASES]


def test_server_agrees_with_its_column_of_the_versions(compare):
    column = KNOWN_VERSIONS.index(compare.version)
    theirs = {name: compare(manifest).theirs for name, (manifest, _) in VERSION_CASES.items()}
    assert theirs == {name: answers[column] for name, (_, answers) in VERSION_CASES.items()}


def test_server_agrees_on_mutants(compare):
    source, seeds = random.Random(int(os.environ.get("SEED", "1"))), valid_in(compare.version)
    mutator = Mutator(seeds, Schemas([compare.kinds]))
    mutants = (mutator.sample(source.choice(seeds), source) for _ in range(int(os.environ.get("MUTANTS", "1500"))))
    results = list(filter(None, map(compare, mutants)))
    total = Counter(one.theirs for one in results)
    wrong = [one for one in results if one.theirs != one.ours]
    print(
        compare.version,
        {letter: f"{count - sum(one.theirs == letter for one in wrong)} of {count}" for letter, count in total.items()},
    )
    print(*wrong, sep="\n")
    assert [one for one in wrong if one.ours == "x"] == []
    assert len([one for one in wrong if one.theirs == "x"]) < total["x"] * 0.02
    assert len([one for one in wrong if one.theirs != "x"]) < (len(results) - total["x"]) * 0.01
