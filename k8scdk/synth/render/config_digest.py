"""The annotation that makes pods restart when a ConfigMap or a Secret of theirs changes."""

from __future__ import annotations

import base64
import hashlib
import hmac
import json
from collections.abc import Iterator, Sequence

from k8scdk.base.data import Json, Manifest
from k8scdk.base.identity import ObjectId, has_secret_values, object_id
from k8scdk.errors import K8sCdkError
from k8scdk.kube.schema.pod_references import pod_references
from k8scdk.kube.schema.pods import Pod, find_pods
from k8scdk.synth.render.patched import PatchedObject
from k8scdk.synth.render.patches import Action

ANNOTATION = "k8scdk/config-digest"
"""It is in users' manifests, so a change to its name or to how it is computed restarts their pods."""

_CONFIG_KINDS = ("ConfigMap", "Secret")
_GUESSABLE = "guessable:"
"""Marks the digest of a Secret's values, against which a reader could test guesses."""


def is_config(manifest: Manifest) -> bool:
    """Tell whether an object is a ConfigMap or a Secret."""
    return manifest.get("apiVersion") == "v1" and manifest.get("kind") in _CONFIG_KINDS


def config_id(manifest: Manifest) -> ObjectId:
    """Return an object's identity, with `default` for no namespace."""
    found = object_id(manifest)
    return found._replace(namespace=found.namespace or "default")


def data_digest(config: Manifest) -> str:
    """Hash a ConfigMap's or a Secret's data as the server stores it, where `stringData` has become `data`."""
    data, binary, text = (
        value if isinstance(value := config.get(field), dict) else {} for field in ("data", "binaryData", "stringData")
    )
    encoded = {key: base64.b64encode(str(value).encode(errors="replace")).decode() for key, value in text.items()}
    return _GUESSABLE * has_secret_values(config) + _sha256([data | encoded, binary])


def _sha256(value: Json) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


class AnnotateWithDigest(Action):
    """Gives each pod template a digest of the app's ConfigMaps and Secrets that it uses."""

    def __init__(self, *, key: str | None, secrets: bool) -> None:
        self._key, self._kinds = key, _CONFIG_KINDS if secrets else ("ConfigMap",)

    def __str__(self) -> str:
        return "restart_on_config_change"

    def apply(self, obj: PatchedObject) -> bool:
        templates = [pod for pod in find_pods(obj.manifest, obj.kind, obj.schemas) if pod.is_template]
        for pod in templates:
            if digests := sorted(set(self._digests(pod, obj))):
                obj.put((*(pod.metadata_path or ()), "annotations", ANNOTATION), _sha256(digests))
        return bool(templates)

    def lack(self, objects: Sequence[PatchedObject]) -> str:
        return "no pod template"

    def configs_of(self, pod: Pod, namespace: str) -> Iterator[ObjectId]:
        """Yield each ConfigMap and Secret that counts for a pod's digest."""
        for reference in pod_references(pod.spec):
            # The kubelet reads a pull secret anew for each pull.
            if reference.kind in self._kinds and reference.path[0] != "imagePullSecrets":
                yield ObjectId("", reference.kind, namespace, reference.name)

    def _digests(self, pod: Pod, obj: PatchedObject) -> Iterator[tuple[str, str, str]]:
        for config in self.configs_of(pod, config_id(obj.manifest).namespace):
            for digest in obj.find_config(config):
                yield config.kind, config.name, self._unguessable(digest, config.name)

    def _unguessable(self, digest: str, name: str) -> str:
        if not digest.startswith(_GUESSABLE):
            return digest
        if self._key is None:
            raise K8sCdkError(
                f"a digest of the Secret {name!r} would let whoever reads this object test guesses at its values;"
                " pass key= with a long random text that you keep secret, or secrets=False"
            )
        return hmac.new(self._key.encode(), digest.encode(), "sha256").hexdigest()
