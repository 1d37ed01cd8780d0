"""Runs the examples in the README and docs/. CONTRIBUTING.md says how blocks are read."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT, need_tool, need_validate_extra

PAGES = sorted([ROOT / "README.md", ROOT / "CONTRIBUTING.md", *ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def blocks(page):
    found = BLOCK.findall(page.read_text("utf-8"))
    return [(kind, text) for kind, text in found if kind in ("python", "console") or text.startswith("# file: ")]


def run_commands(project, text, kubeconfig):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        for tool in {"helm", "kustomize", "kubectl"} & {command.split()[0]}:
            need_tool(tool)
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=project.path,
            env=os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1", "KUBECONFIG": str(kubeconfig)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in expected.splitlines())
        if not re.fullmatch(pattern, done.stdout):
            assert done.stdout == expected, command
        assert expected or not done.returncode, command


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples(project, page, request):
    has_new_app = False
    for kind, text in blocks(page):
        for construct in re.findall(r"\b(Helm|Kustomize)\(", text):
            need_tool(construct.lower())
        if re.search(r"x-kubernetes-validations|ValidatingAdmissionPolicy|crd\.(Rule|Pattern)", text):
            need_validate_extra()
        if named := re.match(r"# file: (\S+)(.*)", text):
            project.write(named[1], text)
            if named[1] == "app.py":
                has_new_app = "mistake" not in named[2]
        elif kind == "console":
            needs_cluster = re.search(r"^\$ k8scdk (apply|status|history|rollback|destroy|.* --cluster)", text, re.M)
            run_commands(
                project, text, request.getfixturevalue("real_cluster").kubeconfig if needs_cluster else os.devnull
            )
            if has_new_app:
                project.cli("validate")
            has_new_app = False
        else:
            project.python("-c", text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    text = BLOCK.sub("", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text("utf-8")))
    assert listed == {page.name for page in ROOT.glob("docs/*.md")} - {"index.md"}
