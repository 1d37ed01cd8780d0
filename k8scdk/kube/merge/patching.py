"""Applying one merge patch to one object."""

from __future__ import annotations

from typing import Any

from k8scdk.base.data import FieldPath, Json, Manifest, copied, dig, type_name
from k8scdk.base.limits import MAX_DEPTH
from k8scdk.base.places import caller
from k8scdk.errors import PatchError
from k8scdk.kube.merge.context import MergeContext, MergeLog
from k8scdk.kube.merge.directives import DELETE, action_of
from k8scdk.kube.merge.walk import merge_maps
from k8scdk.kube.schema.catalog import Schemas, given_schemas
from k8scdk.kube.schema.kinds import Kind


def strategic_merge(base: Manifest, patch: Manifest, schemas: Schemas | None = None) -> Manifest:
    """Return `base` with a strategic merge patch applied. Neither is changed.

    Args:
        base: A manifest, as plain JSON data. Its `apiVersion` and `kind` decide how its lists merge.
        patch: The fields to change, with any directives.
        schemas: The kinds and the merge hints to use. By default, the built-in kinds.

    Raises:
        PatchError: If the patch cannot be applied exactly.
    """
    schemas = given_schemas(schemas)
    try:
        _check_plain(base, "base")
        _check_plain(patch, "patch")
        merged = copied(base)
        merge_into(merged, patch, schemas.kind_of(base), schemas)
    except PatchError as error:
        raise PatchError(error.message, caller()) from None
    return merged  # type: ignore[no-any-return]


def merge_into(
    manifest: Manifest,
    patch: Json,
    kind: Kind | None,
    schemas: Schemas,
    indexes: dict[int, Any] | None = None,
    container: FieldPath = (),
    *,
    is_unseen: bool = False,
) -> MergeLog:
    """Merge a patch into an object, in place. The object comes to share nothing with the patch.

    Args:
        manifest: The object.
        patch: The merge patch.
        kind: The object's kind, if it is known.
        schemas: Gives the merge hints.
        indexes: Keeps the indexes of keyed lists for the next call. Drop that of any list that is edited otherwise.
        container: The path of the container that the patch is for. By default it is for the whole object.
        is_unseen: Refuse to drop the items of any list of objects, even of one that kubectl replaces.
    """
    if not isinstance(patch, dict):
        raise PatchError(f"a merge patch must be a map, not {type_name(patch)}")
    log = MergeLog(manifest, {} if indexes is None else indexes, is_unseen)
    rules = schemas.merge_rules(str(manifest.get("apiVersion")), str(manifest.get("kind")), kind)
    if container:
        rules = rules.at(container, manifest).as_container()
    context = MergeContext(rules, log, container, container)
    if action_of(patch, context) == DELETE:
        if container:
            raise context.error("a container patch cannot delete its container", "use add_merge_patch")
        raise context.error("a merge patch cannot delete a whole object", "use Overlay(...).remove()")
    merge_maps(dig(manifest, *container), patch, context)
    return log


def _check_plain(document: object, role: str) -> None:
    if not isinstance(document, dict):
        raise PatchError(f"the {role} must be a map, not {type_name(document)}")
    # Breadth first, each container once per level: a value that contains itself twice would take exponential time.
    level: list[Json] = [document]
    for _ in range(MAX_DEPTH):
        if any(isinstance(value, dict) and not all(isinstance(key, str) for key in value) for value in level):
            raise PatchError(f"the {role} has a key that is not a string")
        held = [item for value in level for item in (value.values() if isinstance(value, dict) else value)]
        if odd := [item for item in held if not isinstance(item, dict | list | str | int | float | None)]:
            raise PatchError(
                f"the {role} holds a {type_name(odd[0])}; strategic_merge takes plain JSON data,"
                " and add_merge_patch takes structs and Lazy values too"
            )
        level = list({id(item): item for item in held if isinstance(item, dict | list)}.values())
        if not level:
            return
    raise PatchError(f"the {role} holds itself, or is nested deeper than the limit of {MAX_DEPTH} levels")
