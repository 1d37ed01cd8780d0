"""The annotations of a pod that the server reads."""

from __future__ import annotations

import re

from k8scdk.base.annotations import APP_ARMOR
from k8scdk.base.data import Manifest, dig
from k8scdk.base.issues import prefixed
from k8scdk.errors import did_you_mean
from k8scdk.kube.validation.builtin.rules import Findings, wrong
from k8scdk.kube.validation.builtin.scalars import matching
from k8scdk.kube.validation.builtin.security import containers_of

CONTAINER_SECCOMP = "container.seccomp.security.alpha.kubernetes.io"
POD_SECCOMP = "seccomp.security.alpha.kubernetes.io/pod"
_DELETION_COST = "controller.kubernetes.io/pod-deletion-cost"
_PROFILES = {
    "appArmorProfile": matching("|runtime/default|unconfined|localhost/.*", "an AppArmor profile", "runtime/default"),
    "seccompProfile": matching("(runtime|docker)/default|unconfined|localhost/.*", "a seccomp profile", "unconfined"),
}
_SPELLINGS = {"RuntimeDefault": ("runtime/default", "docker/default"), "Unconfined": ("unconfined",)}


def means_profile(text: str, profile: Manifest) -> bool:
    """Tell whether an annotation's value says the same as an `appArmorProfile` or a `seccompProfile`."""
    return text in _SPELLINGS.get(profile.get("type", ""), [f"localhost/{profile.get('localhostProfile')}"])


def _profile(text: str, field: str, *holders: Manifest) -> Findings:
    """An older annotation must agree with the field that replaces it, in the first holder that has that field."""
    yield from _PROFILES[field](text)
    profile = next(filter(None, (dig(holder, "securityContext", field) for holder in holders)), None)
    if profile and not means_profile(text, profile):
        yield wrong((), f"differs from securityContext.{field}", "remove the annotation")


def _annotation(key: str, text: str, spec: Manifest, in_pod: bool) -> Findings:
    domain, _, name = key.partition("/")
    if key == POD_SECCOMP:
        yield from _profile(text, "seccompProfile", spec)
    elif key == _DELETION_COST:
        if not (re.fullmatch("0|-[0-9]{1,20}|[1-9][0-9]{0,9}", text) and -(2**31) <= int(text) < 2**31):
            yield wrong((), "is not a 32-bit integer", "write it like '100'")
    elif domain in (APP_ARMOR, CONTAINER_SECCOMP):
        known = {one.get("name", ""): one for _, one in containers_of(spec)}
        if domain == CONTAINER_SECCOMP:
            yield from _profile(text, "seccompProfile", known.get(name, {}))
            return
        # In a Pod, but not in a template, the server first copies the annotation into the container's own field.
        yield from _profile(text, "appArmorProfile", known.get(name, {}), {} if in_pod else spec)
        if name not in known:
            yield wrong((), f"{name!r} is not among the pod's containers", did_you_mean(name, known, "remove it"))


def known_annotations(pod: Manifest, *, in_pod: bool = False) -> Findings:
    for key, text in pod.get("metadata", {}).get("annotations", {}).items():
        yield from prefixed(("metadata", "annotations", key), _annotation(key, text, pod.get("spec", {}), in_pod))
