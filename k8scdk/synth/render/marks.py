"""The rules that tell a deployer how to treat an object. They write our annotations, and other deployers'."""

from __future__ import annotations

import re
from collections.abc import Mapping

import attrs

from k8scdk.base.annotations import KEEP, REPLACE_ON_CHANGE, RESOURCE_POLICY, SKIP_WAIT
from k8scdk.base.data import dig
from k8scdk.errors import PatchError
from k8scdk.synth.render.patched import PatchedObject
from k8scdk.synth.render.patches import Action

_SYNC_OPTIONS = "argocd.argoproj.io/sync-options"
_SYNC_WAVE = "argocd.argoproj.io/sync-wave"


@attrs.frozen(eq=False)
class Mark(Action):
    """Sets some annotations."""

    rule: str
    annotations: Mapping[str, str]

    def __str__(self) -> str:
        return self.rule

    def apply(self, obj: PatchedObject) -> bool:
        for key, text in self.annotations.items():
            path = ("metadata", "annotations", key)
            obj.put(path, _with_options(str(dig(obj.manifest, *path) or ""), text) if key == _SYNC_OPTIONS else text)
        return True


def _with_options(present: str, added: str) -> str:
    """Join two of Argo CD's lists of options. An added option replaces one of the same name."""
    options = (option.strip() for option in f"{present},{added}".split(","))
    return ",".join({option.partition("=")[0]: option for option in options if option}.values())


class AddSyncWave(Action):
    """Gives an object its depth among the app's dependencies as Argo CD's sync wave."""

    def __str__(self) -> str:
        return "add_sync_waves"

    def apply(self, obj: PatchedObject) -> bool:
        depth, has_dependents = obj.find_level()
        # As with `apply`, these go first whatever depends on what, since other objects cannot be made without them.
        wave = 0 if obj.manifest.get("kind") in ("Namespace", "CustomResourceDefinition") else depth
        own = dig(obj.manifest, "metadata", "annotations", _SYNC_WAVE)
        # Argo CD takes a Helm hook's weight as its wave, unless the hook has one.
        if dig(obj.manifest, "metadata", "annotations", "helm.sh/hook"):
            return True
        if own is None:
            obj.put(("metadata", "annotations", _SYNC_WAVE), str(wave))
            return True
        # Argo CD reads any other text as 0.
        given = int(own) if re.fullmatch(r"[+-]?[0-9]{1,18}", str(own)) else 0
        if (wave and given < wave) or (has_dependents and given > wave):
            raise PatchError(
                f"its own sync wave is {given}, and the app's dependencies need {wave}; remove the annotation, or keep"
                f" it by giving the overlay annotation_selector='!{_SYNC_WAVE}'"
            )
        return True


KEEPING = Mark(
    "keep",
    {
        KEEP: "true",
        RESOURCE_POLICY: "keep",
        _SYNC_OPTIONS: "Prune=false,Delete=false",
        "kustomize.toolkit.fluxcd.io/prune": "disabled",
    },
)
SKIPPING_WAIT = Mark("skip_wait", {SKIP_WAIT: "true"})
REPLACING = Mark("replace_on_change", {REPLACE_ON_CHANGE: "true", "kustomize.toolkit.fluxcd.io/force": "enabled"})
