"""The cache gives back what was stored or nothing, and only to its user."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from k8scdk import K8sCdkError, validate
from k8scdk.base import decrypted
from k8scdk.base.system import cache
from k8scdk.base.yaml import builder
from k8scdk.base.yaml.reader import read_documents
from k8scdk.base.yaml.writer import dump_document
from k8scdk.kube.validation.crd import definition


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "k8scdk"


def test_only_the_same_inputs_find_an_entry(folder, monkeypatch):
    cache.Entry("ab", "c").write([1, True])
    assert repr(cache.Entry("ab", b"c").read()) == "[1, True]"
    assert cache.Entry("a", "bc").read() is None
    monkeypatch.setattr(cache, "_own_code", lambda: b"another k8scdk")
    assert cache.Entry("ab", "c").read() is None


@pytest.mark.parametrize("is_secret", [False, True])
def test_a_damaged_entry_is_a_miss(folder, is_secret):
    entry = cache.Entry("a")
    entry.write("the value", is_secret=is_secret)
    [file] = folder.iterdir()
    whole = file.read_bytes()
    assert entry.read() == "the value" and (b"the value" in whole) != is_secret
    cut = [whole[:end] for end in range(len(whole))]
    flipped = [whole[:at] + bytes([whole[at] ^ 0x15]) + whole[at + 1 :] for at in range(len(whole))]
    for damaged in (*cut, *flipped):
        file.write_bytes(damaged)
        assert entry.read() is None


def test_it_is_private(folder):
    cache.Entry("a").write(1)
    assert [path.stat().st_mode & 0o777 for path in (folder, *folder.iterdir())] == [0o700, 0o600]
    folder.chmod(0o777)
    assert cache.Entry("a").read() is None


def test_a_folder_that_cannot_be_made_is_no_error(folder):
    folder.write_text("a file")
    cache.Entry("a").write(1)
    assert cache.Entry("a").read() is None


def test_the_variable_turns_it_off(folder, monkeypatch):
    monkeypatch.setenv(cache.OFF, "1")
    cache.Entry("a").write(1)
    assert not folder.exists()


def test_what_was_used_longest_ago_goes_first(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 350_000)
    for name in "abc":
        cache.Entry(name).write(bytes(100_000))
    for file in folder.iterdir():
        os.utime(file, (0, 0))
    assert cache.Entry("a").read() and cache.Entry("c").read()
    cache._trim_once.cache_clear()
    cache.Entry("d").write(bytes(100_000))
    assert [name for name in "abcd" if cache.Entry(name).read()] == ["a", "c", "d"]


def test_runs_at_once_see_whole_entries(folder):
    def write_and_read(number):
        cache.Entry("a").write(bytes([number]) * 200_000)
        return cache.Entry("a").read()

    with ThreadPoolExecutor(4) as pool:
        assert all(found == found[:1] * 200_000 for found in pool.map(write_and_read, range(40)))
    assert len(list(folder.iterdir())) == 1


def test_a_decrypted_value_is_not_stored(folder, monkeypatch):
    monkeypatch.setitem(decrypted.SPELLINGS, "correct horse", decrypted.Decrypted("a.yaml", "key", True))
    cache.Entry("a").write({"text": "the correct horse"})
    assert not list(folder.iterdir())


def large_crd(**schema):
    root = {"type": "object", "description": "A kite. " * 2000, "properties": {"spec": schema}}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": root}}
    names = {"plural": "kites", "kind": "Kite"}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "kites.example.com"},
        "spec": {"group": "example.com", "scope": "Namespaced", "names": names, "versions": [version]},
    }


def test_a_crd_is_parsed_once_and_keeps_its_lines(folder, monkeypatch):
    crd = large_crd(type="string")
    text = dump_document(crd).encode()
    read_documents(text, "a.yaml")[0].value.clear()
    with monkeypatch.context() as patch:
        patch.setattr(builder.Builder, "build", None)
        [document] = read_documents(b"---\n---\n" + text, "b.yaml")
    assert document.value == crd
    assert str(document.place_of(("metadata", "name"))) == "b.yaml:6"


def test_a_cached_crd_is_judged_as_a_parsed_one(folder, monkeypatch):
    text = dump_document(large_crd(type="string")).encode()
    read_documents(b"spec: lost\n" + text, "a.yaml", quiet=True)
    with pytest.raises(K8sCdkError, match="'spec' is repeated"):
        read_documents(b"spec: lost\n" + text, "a.yaml")
    read_documents(text, "a.yaml")
    monkeypatch.setattr(builder, "MAX_FILE_VALUES", 30)
    with pytest.raises(K8sCdkError, match=r"document 2: .*limit"):
        read_documents(text + b"---\n" + text, "a.yaml")


def test_a_verdict_holds_for_one_crd_and_one_version(folder, monkeypatch):
    wrong = large_crd(type="string", format="colour", default=1)
    first = validate(wrong)
    assert {issue.steps[-1] for issue in first} == {"default", "format"}
    assert [issue.steps[-1] for issue in validate(wrong, kube_version="1.33")] == ["default"]
    assert validate(large_crd(type="integer", default=1)) == []
    assert validate(large_crd(type="integer", default=True)) != []
    monkeypatch.setattr(definition, "_issues", None)
    assert validate(wrong) == first
