"""Containers that the server accepts, and that no kubelet would start."""

from __future__ import annotations

from collections.abc import Iterator

from k8scdk.base.data import Json, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.checks.objects import Member, ObjectSet, defect
from k8scdk.kube.schema.pods import Container, Pod


def check_containers(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Report an image with an empty tag or digest, and a root user where root is forbidden."""
    for member in objects.judged:
        for pod in filter(member.is_whole, member.pods):
            for container in pod.containers():
                yield from ((member, issue) for issue in _issues(pod, container))


def _issues(pod: Pod, container: Container) -> Iterator[Issue]:
    def setting(name: str) -> Json:
        own = dig(container.fields, "securityContext", name)
        return dig(pod.spec, "securityContext", name) if own is None else own

    if str(container.fields.get("image")).endswith((":", "@")):
        problem = "has an empty tag or digest, so it cannot be pulled"
        yield defect((*container.path, "image"), Code.FORMAT, problem, "see that the version is set")
    if setting("runAsUser") == 0 and setting("runAsNonRoot") is True and dig(pod.spec, "os", "name") != "windows":
        problem = "has runAsUser 0 and runAsNonRoot, so the kubelet does not start it"
        advice = "choose another user, or turn runAsNonRoot off, which in plus is ensure_non_root=False"
        yield defect(container.path, Code.RULE, problem, advice)
