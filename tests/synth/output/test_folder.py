import errno
import itertools
import json
import os
import subprocess
import sys

import pytest

from k8scdk.base.system.files import locked, write_file
from k8scdk.errors import K8sCdkError, K8sCdkWarning
from k8scdk.synth.output import folder
from k8scdk.synth.output.record import RECORD, files_of, read_claims
from support import need_tool

OLD = {"same.yaml": "same", "changed.yaml": "old", "gone/deep/a.yaml": "old", "swap": "a file"}
NEW = {"same.yaml": "same", "changed.yaml": "new é", "added/a.yaml": "new", "swap/a.yaml": "in a folder"}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes or resource limits")


def write_output(path, files):
    """Write as a library would, always for one script."""
    folder.write_output(path, files, folder.Writer(os.path.join(path, "../app.py")))


def recorded_files(path):
    return sorted(files_of(read_claims(path)))


def stale_files(path, files):
    return folder.stale_files(path, files, recorded_files(path))


@pytest.fixture
def dist(project):
    write_output(project.path / "dist", OLD)
    project.write("dist/mine.yaml", "mine")
    return project.path / "dist"


def contents(project):
    return {name: data.decode() for name, data in project.files("dist").items() if name != RECORD}


def test_only_recorded_files_are_removed(project, dist):
    inode = (dist / "same.yaml").stat().st_ino
    assert stale_files(dist, NEW) == ["added/a.yaml", "changed.yaml", "gone/deep/a.yaml", "swap", "swap/a.yaml"]
    write_output(dist, NEW)
    assert contents(project) == NEW | {"mine.yaml": "mine"}
    assert sorted(os.listdir(dist)) == [RECORD, "added", "changed.yaml", "mine.yaml", "same.yaml", "swap"]
    assert json.loads((dist / RECORD).read_text()) == {
        "format": 2,
        "apps": [{"script": "../app.py", "files": sorted(NEW)}],
    }
    assert (stale_files(dist, NEW), recorded_files(dist)) == ([], sorted(NEW))
    assert (dist / "same.yaml").stat().st_ino == inode


@posix_only
def test_an_edited_record_never_leads_outside(project, dist):
    precious = project.write("other/precious", "kept")
    (dist / "link").symlink_to(precious.parent)
    (dist / "file-link").symlink_to(precious)
    names = ["../other/precious", str(precious), "link/precious", "file-link", "gone", "", ".", "a\0", "\ud800/a"]
    (dist / RECORD).write_text(json.dumps({"format": 2, "apps": [{"script": "../app.py", "files": names}]}))
    write_output(dist, {})
    assert precious.read_text() == "kept"
    assert contents(project) == OLD | {"mine.yaml": "mine"}


@posix_only
@pytest.mark.parametrize("name", ["../a.yaml", "a/../../a.yaml", "link/a.yaml", "{root}/a.yaml"])
def test_names_never_lead_outside(project, dist, name):
    (dist / "link").symlink_to(project.path)
    with pytest.raises(K8sCdkError, match="is not a file inside this folder"):
        write_output(dist, {name.format(root=project.path): "x"})
    assert (os.listdir(project.path), recorded_files(dist)) == (["dist"], sorted(OLD))


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", "[]", '{"format": 1, "files": [1]}', "[" * 9999], ids=range(4))
def test_a_damaged_record_removes_nothing(project, dist, text):
    (dist / RECORD).write_text(text)
    with pytest.warns(K8sCdkWarning, match="this record is damaged"):
        write_output(dist, {"a": "a"})
    assert (contents(project), recorded_files(dist)) == (OLD | {"mine.yaml": "mine", "a": "a"}, ["a"])


def test_a_file_that_synth_did_not_write_is_not_replaced(project, dist):
    before = project.files()
    with pytest.raises(K8sCdkError, match=r"dist: synth would overwrite mine\.yaml, which it has no record of writing"):
        write_output(dist, NEW | {"mine.yaml": "other"})
    assert project.files() == before
    write_output(dist, {"mine.yaml": "mine"})
    assert recorded_files(dist) == ["mine.yaml"]


def test_a_record_with_a_merge_conflict_still_tells_whose_files_are(project, dist):
    (dist / RECORD).write_text("<<<<<<< HEAD\n" + (dist / RECORD).read_text())
    with pytest.warns(K8sCdkWarning, match="this record is damaged"):
        write_output(dist, {"changed.yaml": "new"})
    assert contents(project)["changed.yaml"] == "new"


def test_a_checkout_with_crlf_is_not_stale(tmp_path):
    write_output(tmp_path, {"a.yaml": "a: 1\nb: 2\n"})
    for file in tmp_path.iterdir():
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert stale_files(tmp_path, {"a.yaml": "a: 1\nb: 2\n"}) == []
    assert stale_files(tmp_path, {"a.yaml": "a: 1\nb: 3\n"}) == ["a.yaml"]


def test_a_newer_record_is_refused(dist):
    (dist / RECORD).write_text('{"format": 3}')
    with pytest.raises(K8sCdkError, match="a newer k8scdk wrote this record"):
        write_output(dist, NEW)


@pytest.mark.parametrize("name", ["mine.yaml/a.yaml", "mine", "x" * 300], ids=["file", "folder", "long name"])
def test_something_in_the_way_changes_nothing(project, dist, name):
    project.write("dist/mine/a", "mine")
    before = project.files()
    with pytest.raises(K8sCdkError, match=r"cannot write: .*; nothing was changed"):
        write_output(dist, NEW | {name: "x"})
    assert project.files() == before


def test_a_failure_at_any_step_changes_nothing(project, dist, monkeypatch):
    before, replace = project.files(), os.replace

    def failing(source, target):
        if next(calls) == step:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", failing)
    for step in range(7):  # noqa: B007
        calls = itertools.count()
        with pytest.raises(K8sCdkError, match="No space left on device"):
            write_output(dist, NEW)
        assert project.files() == before


@pytest.mark.parametrize("presses", [1, 2])
@pytest.mark.parametrize("step", range(7))
def test_ctrl_c_right_after_any_step_leaves_the_old_output(project, dist, monkeypatch, step, presses):
    before, replace, calls = contents(project), os.replace, itertools.count()

    def interrupted(source, target):
        replace(source, target)
        if step <= next(calls) < step + presses:
            raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(os, "replace", interrupted)
        write_output(dist, NEW)
    assert {name: text for name, text in contents(project).items() if not name.startswith(".")} == before
    write_output(dist, OLD)
    assert contents(project) == before


@posix_only
def test_a_full_disk_changes_nothing(project, dist):
    before = project.files()
    script = f"""
import resource
from k8scdk.base.system import console
from k8scdk.synth.output.folder import Writer, write_output
console.install()
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
write_output("dist", {NEW!r} | {{"large.yaml": "x" * 2000}}, Writer("app.py"))
"""
    done = project.python("-B", "-c", script, status=1)
    assert done.stderr == "error: dist/large.yaml: cannot write: File too large; nothing was changed\n"
    assert project.files() == before


@pytest.mark.parametrize("step", range(7))
def test_the_next_run_repairs_a_killed_one(project, dist, step):
    script = f"""
import itertools, os
from k8scdk.synth.output.folder import Writer, write_output
calls, replace = itertools.count(), os.replace
os.replace = lambda *paths: os._exit(9) if next(calls) == {step} else replace(*paths)
write_output("dist", {NEW!r}, Writer("app.py"))
"""
    project.python("-c", script, status=9)
    visible = {name: text for name, text in contents(project).items() if not name.startswith(".")}
    assert all(text in (OLD.get(name), NEW.get(name), "mine") for name, text in visible.items())
    write_output(dist, {"third.yaml": "third"})
    assert contents(project) == {"mine.yaml": "mine", "third.yaml": "third"}


def test_runs_at_once_take_turns(project, dist):
    script = """
import sys
from k8scdk.synth.output.folder import Writer, write_output
print(flush=True)
for turn in range(20):
    write_output("dist", {f"{sys.argv[1]}/{turn}-{index}": "" for index in range(10)}, Writer("app.py"))
"""
    with locked(dist):
        command = [sys.executable, "-c", script]
        runs = [subprocess.Popen([*command, name], cwd=project.path, stdout=subprocess.PIPE) for name in "ab"]
        assert [run.stdout.readline().strip() for run in runs] == [b"", b""]
        assert recorded_files(dist) == sorted(OLD)
    assert [(run.communicate()[0], run.returncode) for run in runs] == [(b"", 0), (b"", 0)]
    assert sorted(contents(project)) == [*recorded_files(dist), "mine.yaml"]
    assert len(recorded_files(dist)) == 10


def test_kubectl_skips_the_record(tmp_path):
    write_output(tmp_path, {"a.yaml": "{apiVersion: v1, kind: Pod, metadata: {name: a}}"})
    command = [need_tool("kubectl"), "label", "--local", "--output=name", "--recursive", "-f", tmp_path, "a=b"]
    assert subprocess.run(command, capture_output=True, check=True).stdout == b"pod/a\n"


@posix_only
def test_write_file_keeps_links_and_modes(project):
    script = project.write("real.py", "old")
    script.chmod(0o750)
    (project.path / "link.py").symlink_to(script)
    write_file(project.path / "link.py", "new\r\n")
    assert (script.read_bytes(), script.stat().st_mode & 0o777) == (b"new\r\n", 0o750)
    assert (project.path / "link.py").is_symlink()


@posix_only
def test_write_file_writes_into_a_pipe(project):
    done = project.python("-c", "from k8scdk.base.system.files import write_file; write_file('/dev/stdout', 'text')")
    assert done.stdout == "text"
