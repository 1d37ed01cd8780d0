"""The check that judges each object by itself, as the API server would."""

from __future__ import annotations

from collections.abc import Iterator

from k8scdk.base.issues import Code, Issue
from k8scdk.errors import K8sCdkError
from k8scdk.kube.checks.objects import Member, ObjectSet
from k8scdk.kube.validation.verdict import validate


def check_each_object(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """An object that is past a limit gets a finding, so that its file is named and the others are still checked."""
    for member in objects.judged:
        try:
            issues = _verdict(member, objects)
        except K8sCdkError as error:
            issues = [Issue((), Code.UNREADABLE, str(error))]
        for issue in issues:
            yield member, issue


def _verdict(member: Member, objects: ObjectSet) -> list[Issue]:
    old = objects.held.get(member.cluster_id)
    schemas = objects.own_schemas.get(member.position, objects.schemas)
    if old is None:
        return validate(member.manifest, schemas, kube_version=objects.named_version)
    # Imported late: most runs know nothing of the cluster.
    from k8scdk.kube.validation.updates import validate_update

    return validate_update(member.manifest, old.manifest, schemas, kube_version=objects.named_version)
