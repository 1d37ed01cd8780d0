"""JSON Patch operations in patch files, which take what kustomize takes beyond RFC 6902."""

from __future__ import annotations

import re

from k8scdk.base.data import Json, Manifest, dig, pointer_keys
from k8scdk.errors import K8sCdkError, some_of
from k8scdk.synth.render.json_patch import JsonPatch, describe
from k8scdk.synth.render.patched import PatchedObject
from k8scdk.synth.render.patches import Action

_MEMBERS = {
    "add": ("path", "value"),
    "remove": ("path",),
    "replace": ("path", "value"),
    "copy": ("from", "path"),
    "move": ("from", "path"),
    "test": ("path", "value"),
}
_INDEX = re.compile(r"-?[0-9]{1,18}")
_ANNOTATIONS = "/metadata/annotations"


class FileOperation(Action):
    """One operation, as it was read from a file."""

    def __init__(self, operation: Json) -> None:
        name = dig(operation, "op")
        if not isinstance(name, str) or name not in _MEMBERS:
            raise K8sCdkError(f"a JSON Patch operation needs 'op', one of {some_of(_MEMBERS)}")
        if lacking := [member for member in _MEMBERS[name] if member not in operation]:
            raise K8sCdkError(f"the operation {name} needs {lacking[0]!r}")
        self._operation: Manifest = {member: operation[member] for member in ("op", *_MEMBERS[name])}
        self._name = describe(JsonPatch(self._operation))

    def __str__(self) -> str:
        return self._name

    def apply(self, obj: PatchedObject) -> bool:
        # kustomize keeps notes of its own in the annotations, so to a patch every object has some.
        metadata = obj.manifest.get("metadata")
        lends_annotations = (
            f"{self._operation['path']}/".startswith(f"{_ANNOTATIONS}/")
            and isinstance(metadata, dict)
            and metadata.get("annotations") is None
            and (self._operation["path"] != _ANNOTATIONS or self._operation["op"] == "remove")
        )
        if lends_annotations:
            obj.put(("metadata", "annotations"), {})
        if operation := self._in_rfc_terms(obj.manifest):
            obj.operate(JsonPatch(operation))
        if lends_annotations and dig(obj.manifest, "metadata", "annotations") == {}:
            obj.operate(JsonPatch.remove(_ANNOTATIONS))
        return True

    def _in_rfc_terms(self, manifest: Manifest) -> Manifest | None:
        """Count negative indices from the end, and let `replace` and `test` take a missing field for a null."""
        operation, name = dict(self._operation), self._operation["op"]
        source = None
        if "from" in operation:
            operation["from"], source = _from_the_start(operation["from"], manifest)
        path, parent = _from_the_start(operation["path"], manifest)
        # An insertion counts from one past the end, unless a move has just shortened that list.
        if name in ("add", "copy") or (name == "move" and source is not parent):
            path, parent = _from_the_start(operation["path"], manifest, inserts=True)
        if isinstance(parent, dict) and pointer_keys(path)[-1] not in parent:
            if name == "test" and operation["value"] is None:
                return None
            operation["op"] = "add" if name == "replace" else name
        return operation | {"path": path}


def _from_the_start(pointer: str, document: Json, *, inserts: bool = False) -> tuple[str, Json]:
    """Return a pointer without the negative indices that are in range, and the value that holds its last key."""
    parts, parent, value = pointer.split("/"), None, document
    for depth, key in enumerate(pointer_keys(pointer), 1):
        parent = value
        if isinstance(parent, list) and _INDEX.fullmatch(key):
            index = int(key)
            if index < 0 <= (counted := index + len(parent) + (inserts and depth == len(parts) - 1)):
                index, parts[depth] = counted, str(counted)
            value = dig(parent, index)
        else:
            value = dig(parent, key)
    return "/".join(parts), parent
