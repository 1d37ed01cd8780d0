"""A kustomization's objects, built by `kustomize` or `kubectl kustomize`."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress

from k8scdk.api.include import Include
from k8scdk.api.input_paths import find_path
from k8scdk.base.ciphertext import mac_of
from k8scdk.base.data import Json, dig
from k8scdk.base.places import caller
from k8scdk.base.system.fetch import read_bytes, shown
from k8scdk.base.system.programs import as_word, as_words, run_program
from k8scdk.base.yaml.manifests import KUSTOMIZATION_FILES, manifest_documents
from k8scdk.base.yaml.reader import Document, read_documents
from k8scdk.errors import K8sCdkError, Place, some_of, warn
from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.records import enclosing_chart

_INSTALL_HINT = "install kustomize (https://kustomize.io) or kubectl, and put it on PATH"
_KEYS_THAT_CHANGE_NOTHING = ("apiVersion", "kind", "metadata", "resources", "configMapGenerator", "secretGenerator")
_QUOTED_INPUT = {
    r"literal sources \[.*": "one of a generator's literals is not written as KEY=VALUE",
    r"line \[[\d ]*\] has invalid utf8 bytes.*": "a line is not valid UTF-8; save the file as UTF-8",
    r" with config: `.*`(?=: )": "",
    r"(?<=patch from )\[patch: .*": "the text of a `patch:`; check its YAML, and that it names its object or a target",
}
"""The parts of kustomize's errors that quote the input, which may be a Secret's, with the words that replace them."""


class Kustomize(Include):
    """The objects that kustomize builds from a kustomization. It runs at once, and needs no cluster.

    Args:
        scope: A chart, or a construct inside one.
        id: A name for this construct that is unique in `scope`.
        path: The kustomization's folder or file, or a git URL that kustomize takes. A relative path is looked for in
            the working directory, then in the project's folder, then beside the file that names it.
        kustomize_executable: The program: a kustomize, or a kubectl if its name starts with `kubectl` or is `oc`.
            By default `kustomize` if it is on PATH, and otherwise `kubectl`.
        kustomize_flags: More arguments for the build, one word an item, such as `["--enable-helm"]`. By default, none.
    """

    def __init__(
        self,
        scope: Construct,
        id: str,
        *,
        path: str | os.PathLike[str],
        kustomize_executable: str | os.PathLike[str] | None = None,
        kustomize_flags: Sequence[str] | None = None,
    ) -> None:
        Construct.__init__(self, scope, id)
        here = caller()
        with self._loading(here):
            target = _target(find_path(as_word("path", path), self.node))
            command = [*_build_command(kustomize_executable), *_flags(kustomize_flags), "--", target]
            if changes := _component_changes(target):
                problem = f"{target} is a component with no base, so no other object would get its {some_of(changes)}"
                advice = "build a kustomization that has the base under `resources` and this under `components`"
                raise K8sCdkError(f"{problem}; {advice}")
            output = _build(command)
            documents = manifest_documents(read_documents(output, f"<kustomize build {shown(target)}>"))
            self.__find_encrypted_files(documents, target)
            self._add(documents, here)
        if not self.api_objects:
            warn(f"{self.node.path}: {shown(target)} builds no objects; list some under `resources`", here)

    def __find_encrypted_files(self, built: list[Document], folder: str) -> None:
        """kustomize sorts keys, which breaks a MAC. So find the files from which the encrypted objects came."""
        wanted, chart = {mac_of(document.value) for document in built} - {""}, enclosing_chart(self)
        for file in _resource_files(folder) if wanted and chart else ():
            documents = read_documents(read_bytes(file), file, quiet=True)
            if chart and documents and (mac := mac_of(documents[0].value)) in wanted:
                chart.encrypted_files[mac] = documents
                wanted.remove(mac)
        if wanted and chart:
            problem = (
                "an object that SOPS encrypted comes from no local file under `resources`, so it would not decrypt"
            )
            raise K8sCdkError(f"{problem}; read its file with Include")


def _settings_in(folder: str) -> Json:
    """Return a folder's kustomization, if it can be read. Otherwise kustomize says what is wrong."""
    for file in filter(os.path.isfile, (os.path.join(folder, name) for name in KUSTOMIZATION_FILES)):
        with suppress(K8sCdkError, IndexError):
            return read_documents(read_bytes(file), file, quiet=True)[0].value
    return None


def _resource_files(folder: str) -> Iterator[str]:
    """Yield the local files of a kustomization that has been built, and so has no cycle."""
    settings = _settings_in(folder)
    for name in (name for key in ("resources", "bases", "components") for name in dig(settings, key) or ()):
        path = os.path.normpath(os.path.join(folder, name))
        yield from [path] if os.path.isfile(path) else _resource_files(path)


def _target(path: str) -> str:
    """Return the folder to build. A path that is not on the disk may be a git address, and is left to kustomize."""
    if os.path.isfile(path) and os.path.basename(path) in KUSTOMIZATION_FILES:
        return os.path.dirname(path) or "."
    if not os.path.exists(path):
        if ":" not in path and not path.startswith("github.com/"):
            raise K8sCdkError("no such folder", Place(path))
    elif not any(os.path.exists(os.path.join(path, name)) for name in KUSTOMIZATION_FILES):
        advice = "name a folder that has a kustomization.yaml, or read plain manifests with Include"
        raise K8sCdkError(f"there is no kustomization here; {advice}", Place(path))
    return path


def _component_changes(folder: str) -> list[str]:
    """Return the keys with which a component changes its base. Any other kustomization has none."""
    settings = _settings_in(folder)
    is_component = dig(settings, "kind") == "Component"
    return [key for key in settings if key not in _KEYS_THAT_CHANGE_NOTHING] if is_component else []


def _build(command: list[str]) -> bytes:
    try:
        return run_program(command, install_hint=_INSTALL_HINT)
    except K8sCdkError as error:
        message = error.message
        for pattern, words in _QUOTED_INPUT.items():
            message = re.sub(pattern, words, message, flags=re.DOTALL)
        raise K8sCdkError(message) from None


def _build_command(executable: object) -> list[str]:
    if executable is None:
        executable = next(filter(shutil.which, ("kustomize", "kubectl")), "kustomize")
    program = as_word("kustomize_executable", executable)
    name = os.path.basename(program).lower().removesuffix(".exe")
    return [program, "kustomize" if name.startswith("kubectl") or name == "oc" else "build"]


def _flags(given: object) -> list[str]:
    flags = as_words("kustomize_flags", given, "['--load-restrictor', 'LoadRestrictionsNone']")
    if any(flag.startswith(("-o", "--output")) for flag in flags):
        raise K8sCdkError("with --output, kustomize gives k8scdk no objects; remove it from kustomize_flags")
    return flags
