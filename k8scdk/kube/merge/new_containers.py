"""The error that a patch adds a container where it probably meant to change one."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.errors import did_you_mean, some_of
from k8scdk.kube.merge.context import MergeContext
from k8scdk.kube.merge.directives import PATCH
from k8scdk.kube.schema.merging.pod_data import CONTAINER_LISTS


def check_new_container(item: Manifest, others: Iterable[Manifest], context: MergeContext) -> None:
    """Refuse a container with no image that resembles one of `others`, or one in the pod's other list."""
    name = item.get("name")
    if not name or "image" in item or PATCH in item or not context.rules.is_container:
        return
    others = list(others)
    names = [str(other.get("name") or "") for other in others]
    if field := _list_that_has(name, context):
        advice = f"did you mean the one in {field}?"
    elif "" in names:
        advice = "did you mean the one without a name? Then leave the name out."
    else:
        advice = did_you_mean(str(name), names)
    problem = f"no container here is named {name!r}, so the patch would add one that has no image"
    if_new = "it is new, give it an image or '$patch': 'replace'"
    if advice:
        raise context.error(problem, f"{advice} If {if_new}")
    # An operator may fill in a custom resource's images, and so may whatever fills in those of the other containers.
    if context.rules.in_builtin and others and all(other.get("image") for other in others):
        context.log.imageless = context.error(problem, f"the containers are {some_of(names)}; if {if_new}")


def _list_that_has(name: Json, context: MergeContext) -> str | None:
    """Return the pod's other list, such as `initContainers`, that has a container of this name."""
    pod = dig(context.log.manifest, *context.target[:-2]) if context.target else None
    for field in CONTAINER_LISTS:
        items = dig(pod, field)
        if field != context.rules.field and isinstance(items, list) and any(dig(one, "name") == name for one in items):
            return field
    return None
