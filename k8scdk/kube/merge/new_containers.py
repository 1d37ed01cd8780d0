"""The warning that a patch adds a container where it probably meant to change one."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.errors import did_you_mean
from k8scdk.kube.merge.context import MergeContext
from k8scdk.kube.merge.directives import PATCH
from k8scdk.kube.schema.merging.pod_data import CONTAINER_LISTS


def warn_of_misnamed_container(item: Manifest, others: Iterable[Manifest], context: MergeContext) -> None:
    """Warn if a list's new item is a container with no image that resembles one of `others`, or one in another list."""
    name = item.get("name")
    if not name or "image" in item or PATCH in item or not context.rules.is_container:
        return
    names = [str(other.get("name") or "") for other in others]
    if field := _list_that_has(name, context):
        advice = f"did you mean the one in {field}?"
    elif "" in names:
        advice = "did you mean the one without a name? Then leave the name out."
    else:
        advice = did_you_mean(str(name), names)
    if advice:
        context.warn(
            f"no container here is named {name!r}, so the patch adds one that has no image",
            f"{advice} If it is new, give it an image or '$patch': 'replace'",
        )


def _list_that_has(name: Json, context: MergeContext) -> str | None:
    """Return the pod's other list, such as `initContainers`, that has a container of this name."""
    pod = dig(context.log.manifest, *context.target[:-2]) if context.target else None
    for field in CONTAINER_LISTS:
        items = dig(pod, field)
        if field != context.rules.field and isinstance(items, list) and any(dig(one, "name") == name for one in items):
            return field
    return None
