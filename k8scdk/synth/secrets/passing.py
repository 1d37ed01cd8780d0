"""Encrypted manifests on their way through an app. Their MAC covers each value of their file, in its order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from k8scdk.base.ciphertext import is_ciphertext
from k8scdk.base.data import FieldPath, Json, Manifest, dig, format_path, leaves, same
from k8scdk.base.decrypted import Decrypted, remember
from k8scdk.base.yaml.reader import Document
from k8scdk.base.yaml.writer import KeptOrder, dump_document
from k8scdk.errors import K8sCdkError, Place, short_path
from k8scdk.sops.program import decrypt
from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.output.layout import DumpedObject, joined


class EncryptedFile:
    """An included file that SOPS encrypted. Its objects share one MAC, so they stay together and in their order."""

    def __init__(self, originals: Sequence[Document]) -> None:
        self._originals, self._name = originals, originals[0].place.file
        self._written: dict[int, DumpedObject] = {}
        """By the position of the original."""

    @property
    def documents(self) -> list[DumpedObject]:
        return [self._written[position] for position in sorted(self._written)]

    def faults(self, manifest: Manifest) -> Iterator[tuple[FieldPath, str]]:
        """Yield the field, if there is one, that would keep one of its objects from being decrypted."""
        if path := _changed_field(manifest, self._originals[self._position_of(manifest)].value):
            advice = "make the change with `sops edit`, or keep the object out of the chart, overlay or kustomization"
            advice += " that makes it" + ", or encrypt it with mac_only_encrypted" * (path[0] == "metadata")
            yield path, f"was changed after SOPS encrypted this object, so it would not decrypt; {advice}"

    def add(self, manifest: Manifest, document: DumpedObject) -> DumpedObject:
        """Take in one of its objects. Return that with the text to write: the original's, if nothing has changed."""
        original = self._originals[position := self._position_of(manifest)]
        is_unchanged = same(manifest, original.value)
        text = original.text if is_unchanged else dump_document(_in_order_of(original.value, manifest))
        self._written[position] = document._replace(text=text.removesuffix("\n") + "\n")
        return self._written[position]

    def incompleteness(self) -> K8sCdkError | None:
        if len(self._written) == len(self._originals):
            return None
        problem = f"of the {len(self._originals)} objects that SOPS encrypted together, only {len(self._written)} stay"
        return K8sCdkError(f"{problem}, so none would decrypt; encrypt each in a file of its own", Place(self._name))

    def decrypted(self) -> Iterator[tuple[Construct, Manifest]]:
        """Yield what each object holds. From then on, plans and messages hide those values."""
        manifests = decrypt(joined(self.documents), self._name)
        for original, document, manifest in zip(self._originals, self.documents, manifests, strict=True):
            for path, value in leaves(original.value):
                if is_ciphertext(value) and path[0] != "sops":
                    origin = Decrypted(short_path(self._name), format_path(path), is_confined=False)
                    remember(str(dig(manifest, *path)), origin)
            yield document.construct, manifest

    def _position_of(self, manifest: Manifest) -> int:
        """Each encrypted value is unique, so a manifest's original is the one that it is most like."""
        values = set(leaves(manifest))
        shared = [len(values.intersection(leaves(original.value))) for original in self._originals]
        return shared.index(max(shared))


def _changed_field(new: Manifest, old: Manifest) -> FieldPath | None:
    before, after = dict(leaves(old)), dict(leaves(new))
    changed = (path for path in after | before if not same(before.get(path), after.get(path)))
    # Under this setting the MAC leaves plain values out, but one that is added beside the encrypted ones is an error.
    is_lenient = dig(old, "sops", "mac_only_encrypted") is True
    covered = (path for path in changed if not is_lenient or path[0] != "metadata" or is_ciphertext(before.get(path)))
    return next(covered, None)


def _in_order_of(old: Json, new: Json) -> Json:
    if isinstance(old, dict) and isinstance(new, dict):
        return KeptOrder((key, _in_order_of(old.get(key), new[key])) for key in old | new if key in new)
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [*map(_in_order_of, old, new)]
    return new
