import os
import subprocess

import pytest

from k8scdk import K8sCdkError
from k8scdk_codegen.importing import git as git_source
from k8scdk_codegen.importing.git import GitSource
from k8scdk_codegen.importing.sources import Source
from support import Project, need_tool

WIDGET = "from imports.com.example import Widget\n"


class Repository(Project):
    def git(self, *arguments):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        return subprocess.check_output([need_tool("git"), *who, *arguments], cwd=self.path, text=True).strip()

    def commit(self, tag):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", tag)
        self.git("tag", "--annotate", "--message", tag, tag)


@pytest.fixture
def repository(tmp_path_factory, monkeypatch, crd):
    """The tag v1.0.0 has a Widget in config/crds, and the branch main a Gadget too."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    made = Repository(tmp_path_factory.mktemp("repository"))
    made.git("init", "--quiet", "--initial-branch=main")
    made.write(
        "config/crds/größe 1.yaml", crd(size={"type": "integer", "x-kubernetes-validations": [{"rule": "true"}]})
    )
    made.write("config/crds/.hidden/old.yaml", crd("Hidden"))
    made.write("chart/templates/web.yaml", "{{- if .Values.web }}\na: b\n")
    made.write(".gitattributes", "config export-ignore\n")
    made.commit("v1.0.0")
    made.write("config/crds/more/gadget.json", crd("Gadget"))
    made.commit("release/2")
    return made


def test_a_tag_and_a_folder_give_the_bytes_of_the_files(project, run, repository):
    source = f"git:{repository.path.as_uri()}//config/crds@v1.0.0"
    assert vars(run(source)) == {"out": WIDGET, "err": "", "warnings": []}
    run(repository.path / "config/crds/größe 1.yaml", "-o", "direct", "--no-save")
    assert project.files("imports") == project.files("direct")
    assert "x-kubernetes-validations" in project.read("imports/com/example/_k8scdk_schemas.py")
    newer = source.replace("v1.0.0", "release/2")
    assert run(newer).err == f"k8scdk.yaml now lists {newer} in place of {source}\n"
    assert run().out == "from imports.com.example import Gadget, Widget\n"


@pytest.mark.parametrize(
    ("rest", "classes"),
    [("", "Gadget, Widget"), ("@{first}", "Widget"), ("//config/crds/more/gadget.json@main", "Gadget")],
)
def test_other_refs_and_paths(project, run, repository, monkeypatch, rest, classes):
    monkeypatch.setattr(git_source, "_BATCH_BYTES", 10)
    rest = rest.format(first=repository.git("rev-parse", "HEAD~"))
    path = os.path.relpath(repository.path, project.path)
    assert run(f"git:{path}{rest}").out == f"from imports.com.example import {classes}\n"


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("@1.0.0", "@1.0.0: the repository has no tag, branch or commit '1.0.0'; did you mean 'v1.0.0'?"),
        ("@v9", "@v9: the repository has no tag, branch or commit 'v9'; it has v1.0.0, release/2, main"),
        ("//config/crd@v1.0.0", "//config/crd@v1.0.0: no such folder; did you mean 'config/crds'?"),
        ("//x@main", "//x@main: no such folder; there is YAML in config/crds, config/crds/more"),
        ("//chart", "//chart: no kind is defined here; expected CustomResourceDefinitions or an OpenAPI document"),
        ("/chart", "/chart: git failed with exit status 128:\n  fatal: "),
        ("/absent", "/absent: no such repository; name its folder, or a URL as in git:https://"),
        ("@0123abc", "@0123abc: the repository has no tag or branch '0123abc'; for a commit, write its whole hash"),
        ("@v1.0.0//config", "@v1.0.0//config: write this source as in git:https://"),
        ("//config?ref=v1.0.0", "//config?ref=v1.0.0: write this source as in git:https://"),
        ("@a:b", "@a:b: write this source as in git:https://"),
    ],
)
def test_mistakes(project, run, repository, rest, message):
    assert run(f"git:{repository.path}{rest}", status=1).err.startswith(f"error: git:{repository.path}{message}")
    assert project.files() == {}


def test_a_broken_crd_is_named_with_its_line(run, repository, crd):
    repository.write("bad.yaml", "# A comment.\n" + crd(size={"type": "integr"}))
    repository.commit("v3")
    assert run(f"git:{repository.path}@v3", status=1).err.startswith(f"error: git:{repository.path}//bad.yaml@v3:2: ")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
def test_links_are_followed_within_the_repository_only(project, run, repository, crd):
    (repository.path / "linked").symlink_to("config/crds/more")
    (repository.path / "chart/outside.yaml").symlink_to(project.write("private.yaml", crd("Private")))
    (repository.path / "config/crds/more/widget.yaml").symlink_to("../größe 1.yaml")
    repository.commit("v3")
    assert run(f"git:{repository.path}//linked").out == "from imports.com.example import Gadget, Widget\n"
    assert "//chart/outside.yaml: this symbolic link leads to no file" in run(f"git:{repository.path}", status=1).err


def test_the_variables_of_a_git_hook_do_not_reach_the_users_repository(project, run, repository, monkeypatch):
    mine = Repository(project.path)
    mine.git("init", "--quiet")
    before = mine.files(".git")
    for variable, path in (("GIT_DIR", ".git"), ("GIT_INDEX_FILE", ".git/index"), ("GIT_WORK_TREE", ".")):
        monkeypatch.setenv(variable, str(mine.path / path))
    assert run(f"git:{repository.path}@v1.0.0").out == WIDGET
    assert mine.files(".git") == before


@pytest.mark.parametrize("page", ["https://github.com/a/b/tree/v1/crds", "https://example.com/a/b/-/blob/v1/crd.yaml"])
def test_a_web_page_is_no_repository(page):
    with pytest.raises(K8sCdkError, match="write this source as in git:https://"):
        GitSource.parse(f"git:{page}")


@pytest.mark.parametrize(
    ("text", "parts", "has_credentials"),
    [
        ("git:https://host:8/a/b.git//c/d/@v1", ("https://host:8/a/b.git", False, "c/d", "v1"), False),
        ("git:https://me:token@host/a@v1", ("https://me:token@host/a", False, "", "v1"), True),
        ("git:ssh://git@host/a//c", ("ssh://git@host/a", False, "c", ""), False),
        ("git:git@host:a/b.git//c@release/1", ("git@host:a/b.git", False, "c", "release/1"), False),
        ("git://host/a//c", ("git://host/a", False, "c", ""), False),
        ("git:../a//./c@chart@1", ("../a", True, "c", "chart@1"), False),
    ],
)
def test_the_forms_of_an_address(text, parts, has_credentials):
    assert (GitSource.parse(text), Source.parse(text).has_credentials) == (GitSource(*parts), has_credentials)


def test_a_link_to_a_folder_is_followed_once(run, repository):
    (repository.path / "api").mkdir()
    (repository.path / "api/crds").symlink_to("../config/crds")
    (repository.path / "api/loop").symlink_to("../api")
    repository.commit("v3")
    assert run(f"git:{repository.path}//api").out == "from imports.com.example import Gadget, Widget\n"


def test_a_submodule_is_named(run, repository):
    commit = repository.git("rev-parse", "HEAD")
    repository.git("update-index", "--add", "--cacheinfo", f"160000,{commit},config/crds/borrowed")
    repository.git("commit", "--quiet", "--message", "Borrow")
    [warning] = run(f"git:{repository.path}//config/crds").warnings
    assert "are not read: config/crds/borrowed;" in warning
    assert run(f"git:{repository.path}//config/crds/more", "--no-save").warnings == []
    assert "is a submodule" in run(f"git:{repository.path}//config/crds/borrowed/v1", status=1).err


def test_a_file_in_git_lfs_is_named(run, repository):
    repository.write("config/crds/large.yaml", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n")
    repository.commit("v3")
    assert "crds/large.yaml: this file is in Git LFS" in run(f"git:{repository.path}//config/crds", status=1).err


@pytest.fixture
def github(repository, monkeypatch):
    """The repository, as github:owner/repo. git may not use the network."""
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{repository.path.as_uri()}.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", "https://github.com/owner/repo")
    return repository


@pytest.mark.parametrize("tag", ["v1.0.0", "1.0", "1.0.0", "0.9"])
def test_github_reads_a_tag_with_its_rules(project, run, github, tag):
    github.git("tag", "0.9", "v1.0.0")
    assert vars(run(f"github:owner/repo@{tag}")) == {"out": WIDGET, "err": "", "warnings": []}
    assert "x-kubernetes-validations" in project.read("imports/com/example/_k8scdk_schemas.py")


def test_github_passes_over_what_only_looks_like_a_crd(run, github, crd):
    head = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: {}.example.com\n"
    github.write("config/patch.yaml", head.format("gadgets") + "spec: {conversion: {strategy: None}}")
    github.write("chart/templates/gears.yaml", "{{- if .Values.crds }}\n" + head.format("gears"))
    github.write("vendor/other/crd.yaml", crd("Foreign"))
    github.write("bundle/gadget.yaml", crd("Gadget"))
    (github.path / "lost.yaml").symlink_to("nowhere")
    github.commit("v3")
    done = run("github:owner/repo")
    assert done.out == "from imports.com.example import Gadget, Widget\n"
    [warning] = done.warnings
    assert "gears.example.com may be defined only in a template" in warning


def test_github_does_not_guess_between_differing_copies(project, run, github, crd):
    github.write("experimental/widget.yaml", crd(size={"type": "string"}))
    github.commit("v3")
    source = "git:https://github.com/owner/repo"
    expected = f"differing CRDs for Widget; choose one with {source}//config/crds@v3 or {source}//experimental@v3\n"
    assert run("github:owner/repo@v3", status=1).err.endswith(expected)
    github.write("config/crd/bases/widget.yaml", crd(size={"type": "string", "enum": ["generated"]}))
    github.commit("v4")
    run("github:owner/repo@v4")
    assert "generated" in project.read("imports/com/example/__init__.py")
