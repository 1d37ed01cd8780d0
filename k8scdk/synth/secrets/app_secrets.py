"""The Secrets and the encrypted objects of one synthesis, and what becomes of them in its files."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from k8scdk.base.ciphertext import mac_of
from k8scdk.base.data import FieldPath, Manifest, format_path
from k8scdk.base.identity import has_secret_values
from k8scdk.errors import K8sCdkError, Place
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.output.layout import DumpedObject
from k8scdk.synth.records import ChartRecord, title_of
from k8scdk.synth.secrets.leaks import decrypted_outside_secrets, listed_secrets, stray_ciphertext
from k8scdk.synth.secrets.tracking import Exposure

if TYPE_CHECKING:
    from k8scdk.synth.secrets.passing import EncryptedFile

_SEPARATOR = re.compile(r"^---\n", re.MULTILINE)


class AppSecrets:
    """Takes in each object that has to do with secrets, as it is rendered."""

    def __init__(self) -> None:
        self.readable: list[DumpedObject] = []
        """The Secrets whose text holds values."""
        self.ciphertexts: dict[str, str] = {}
        """By the text of a Secret, what `encrypt` has made of it."""
        self._files: dict[tuple[ChartRecord, str], EncryptedFile] = {}

    def take(
        self, manifest: Manifest, document: DumpedObject, chart: ChartRecord, origin: Callable[[FieldPath], Place]
    ) -> tuple[DumpedObject, list[K8sCdkError]]:
        """Return an object with the text to write, and an error for each field that leaks or would not decrypt."""
        faults = [*decrypted_outside_secrets(manifest, document.construct.node.path), *stray_ciphertext(manifest)]
        faults += listed_secrets(manifest)
        if (mac := mac_of(manifest)) in chart.encrypted_files:
            from k8scdk.synth.secrets.passing import EncryptedFile  # Few apps need it, and it loads the YAML reader.

            file = self._files.setdefault((chart, mac), EncryptedFile(chart.encrypted_files[mac]))
            faults += file.faults(manifest)
            document = file.add(manifest, document)
        elif mac:
            faults.append((("sops",), "only the text that SOPS wrote can be decrypted; read the file with Include"))
        if has_secret_values(manifest):
            self.readable.append(document)
        title = title_of(document.construct)
        return document, [K8sCdkError(f"{title}\n  {format_path(path)}: {text}", origin(path)) for path, text in faults]

    def incomplete_files(self) -> Iterator[K8sCdkError]:
        """Yield an error for each encrypted file of which some objects have been removed."""
        return filter(None, (file.incompleteness() for file in self._files.values()))

    def decrypted(self) -> dict[Construct, Manifest]:
        """Return what each encrypted object holds."""
        return {construct: manifest for file in self._files.values() for construct, manifest in file.decrypted()}

    def groups(self, *, encrypts: bool) -> list[list[DumpedObject]]:
        """Return the documents that need a file of their own, those of each file together."""
        included = [file.documents for file in self._files.values()]
        return included + [[secret] for secret in self.readable if encrypts and not self._is_included(secret)]

    def _is_included(self, secret: DumpedObject) -> bool:
        return any(secret in file.documents for file in self._files.values())

    def encrypt(self, files: Mapping[str, str], folder: str, project: str, *, must_compare: bool) -> dict[str, str]:
        """Return the files with those of the Secrets encrypted. `must_compare` is as for `encrypted`."""
        # Imported late: both are slow to load.
        from concurrent.futures import ThreadPoolExecutor

        from k8scdk.synth.secrets.encrypting import encrypted, rules_file

        texts = {secret.text for secret in self.readable if not self._is_included(secret)}
        names = [name for name, text in files.items() if text in texts]
        rules = rules_file(project) if names else ""

        def text_for(name: str) -> str:
            return encrypted(files[name], os.path.join(folder, name), rules, must_compare=must_compare)

        with ThreadPoolExecutor(4) as pool:
            result = dict(zip(names, pool.map(text_for, names), strict=True))
        self.ciphertexts = {files[name]: text for name, text in result.items()}
        return {**files, **result}

    def exposures(self, files: Mapping[str, str]) -> list[Exposure]:
        """Return each place in some files at which a Secret's values can be read."""
        by_text = {secret.text: secret for secret in self.readable}
        return [
            Exposure(by_text[text].identity, made_at(by_text[text].construct), name)
            for name, content in (files.items() if by_text else ())
            for text in _SEPARATOR.split(content)
            if text in by_text
        ]
