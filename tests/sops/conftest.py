import os
import subprocess

import pytest

from k8scdk import errors
from k8scdk.base import decrypted
from support import Project, need_tool


class SopsProject(Project):
    """A project with a .sops.yaml, whose key is in the environment."""

    def sops(self, *arguments, stdin=None):
        done = subprocess.run(["sops", *arguments], cwd=self.path, input=stdin, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    def encrypt(self, name, text, *flags):
        return self.write(name, self.sops("encrypt", f"--filename-override={name}", *flags, stdin=text))

    def rules(self, more=""):
        self.write(".sops.yaml", f"creation_rules: [{{age: {self.recipient}, {more}}}]")

    def lose_key(self):
        self.monkeypatch.setenv("SOPS_AGE_KEY_FILE", os.devnull)


@pytest.fixture(scope="session")
def new_key(tmp_path_factory):
    def new_key():
        file = tmp_path_factory.mktemp("key") / "key.txt"
        subprocess.run([need_tool("age-keygen"), "-o", file], check=True, capture_output=True)
        return file, file.read_text().split("public key: ")[1].split()[0]

    return new_key


@pytest.fixture
def project(tmp_path, new_key, monkeypatch):
    need_tool("sops")
    made = SopsProject(tmp_path)
    key, made.recipient = new_key()
    made.monkeypatch = monkeypatch
    made.rules()
    monkeypatch.setenv("SOPS_AGE_KEY_FILE", str(key))
    monkeypatch.chdir(tmp_path)
    yield made
    for remembered in (decrypted.SPELLINGS, decrypted.SHORT_VALUES, decrypted.MISSING_KEYS, errors.HIDDEN_TEXTS):
        remembered.clear()
