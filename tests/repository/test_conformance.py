"""Holds the product to the results that were recorded from cdk8s, kubectl and real API servers."""

import re

import pytest

from support import need_tool

SUITES = [
    "json-patch names yaml merge",
    "compat",
    "plus plus-quirks",
    "incidents",
    "import",
    "convert",
    "accepts rejects rejects-builtin rejects-crds pruning reports",
    "updates-accepts updates-rejects pod-security policies versions references",
]
TOOLS = {"compat": ["helm"], "incidents": ["helm", "kustomize"]}
# The case `raises` wants a plain string refused as a variable's value, as cdk8s-plus does.
OPTIONS = {"plus plus-quirks": ["--skip", "raises"]}


@pytest.mark.parametrize("suites", SUITES)
def test_the_recorded_results(project, shared, suites):
    for tool in TOOLS.get(suites, ()):
        need_tool(tool)
    scores = project.python(
        shared / "tools/conformance", *suites.split(), *OPTIONS.get(suites, ())
    ).stdout.splitlines()[-1]
    assert [score.split()[0] for score in scores.split("; ")] == suites.split()


def test_every_suite_is_run(project, shared):
    listing = project.python(shared / "tools/conformance", "--help", env={"COLUMNS": "1000"}).stdout
    assert sorted(re.search(r"^  SUITE +(.*)", listing, re.M)[1].split()) == sorted(" ".join(SUITES).split())
