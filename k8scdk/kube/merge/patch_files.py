"""Reading patches as kustomize's users write them."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import attrs

from k8scdk.base.data import FieldPath, Json, Manifest, dig, type_name
from k8scdk.base.identity import object_id, split_api_version
from k8scdk.base.system.fetch import read_bytes
from k8scdk.base.yaml.reader import Document, read_documents
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of
from k8scdk.kube.merge.directives import DELETE, PATCH, REPLACE
from k8scdk.kube.merge.targets import Target

_LISTS = ("patchesStrategicMerge", "patches", "patchesJson6902")
"""In the order in which kustomize applies them."""

_TARGET_KEYS = {name: name for name in ("group", "version", "kind", "name", "namespace")} | {
    "labelSelector": "label_selector",
    "annotationSelector": "annotation_selector",
}
_MERGE = {PATCH: "merge"}


@attrs.frozen
class FilePatch:
    """A merge patch (a map) or JSON Patch operations (a list), and the objects that it is for."""

    target: Target
    body: Document

    @property
    def deletes_object(self) -> bool:
        return bool(dig(self.body.value, PATCH) == DELETE)


def read_patches(path: str | os.PathLike[str], target: Target | None = None) -> list[FilePatch]:
    """Return a file's patches in order. `target` is the default for patches that have none in the file."""
    name = os.fspath(path)
    patches: list[FilePatch] = []
    for document in read_documents(read_bytes(name), name):
        if _is_kustomization(document.value):
            patches += _listed(document, os.path.dirname(name), target)
        else:
            patches += _patches(document, target)
    if not patches:
        raise K8sCdkError("this file holds no patch", Place(name))
    return patches


def _is_kustomization(value: Json) -> bool:
    is_named = str(dig(value, "apiVersion")).startswith("kustomize.config.k8s.io/")
    return is_named or (isinstance(value, dict) and "kind" not in value and any(key in value for key in _LISTS))


def _check_keys(document: Document, path: FieldPath, known: Iterable[str], otherwise: str = "") -> Manifest:
    value, names = dig(document.value, *path), list(known)
    if not isinstance(value, dict):
        raise document.error(f"expected a map with the keys {some_of(names)}, not {type_name(value)}", path)
    for key in value:
        if key not in names:
            advice = did_you_mean(key, names, otherwise or f"the keys are {some_of(names)}")
            raise document.error(f"an overlay cannot use {key!r}; {advice}", (*path, key))
    return value


def _listed(document: Document, folder: str, target: Target | None) -> Iterator[FilePatch]:
    advice = "it reads only patches, so do that in the app, or build the whole kustomization with Kustomize(...)"
    _check_keys(document, (), ("apiVersion", "kind", "metadata", *_LISTS), advice)
    for key in _LISTS:
        entries = document.value.get(key) or []
        if not isinstance(entries, list):
            raise document.error(f"{key!r} must be a list, not {type_name(entries)}", (key,))
        for index, entry in enumerate(entries):
            if key == "patchesStrategicMerge" and isinstance(entry, str):
                entry = {"patch" if "\n" in entry else "path": entry}
            yield from _entry(document.part((key, index), entry), folder, target)


def _entry(entry: Document, folder: str, target: Target | None) -> Iterator[FilePatch]:
    fields = _check_keys(entry, (), ("path", "patch", "target", "options"))
    if fields.get("target") is not None:
        given = _check_keys(entry, ("target",), _TARGET_KEYS)
        try:
            target = Target(**{_TARGET_KEYS[key]: value for key, value in given.items() if value != ""})
        except K8sCdkError as error:
            raise entry.error(error.message, ("target",)) from None
    options = _check_keys(entry, ("options",), ("allowNameChange", "allowKindChange")) if fields.get("options") else {}
    for body in _bodies(entry, folder):
        yield from _patches(body, target, allowed=[option for option, is_on in options.items() if is_on])


def _bodies(entry: Document, folder: str) -> list[Document]:
    path, text = entry.value.get("path"), entry.value.get("patch")
    if (path is None) == (text is None) or not isinstance(path or text, str):
        raise entry.error("give either 'path', a file's name, or 'patch', the patch as text (patch: |-)")
    if path:
        file = os.path.join(folder, path)
        if not os.path.isfile(file):
            raise entry.error(f"there is no file {path!r}; a path starts from the folder of this file", ("path",))
        bodies = read_documents(read_bytes(file), file)
    else:
        # Blank lines in front give the patch the line numbers that it has in the file.
        place = entry.place_of(("patch",))
        bodies = read_documents(b"\n" * (place.line or 0) + text.encode(), place.file)
    if not bodies:
        raise entry.error("this patch is empty; remove the entry")
    return bodies


def _patches(body: Document, target: Target | None, allowed: Collection[str] = ()) -> Iterator[FilePatch]:
    """Yield the patch in a document, or each one in a `List`. `allowed` holds the `options` that are on."""
    value = body.value
    if not isinstance(value, dict | list):
        raise body.error(f"expected a merge patch or a list of JSON Patch operations, not {type_name(value)}")
    if dig(value, "kind") == "List" and isinstance(items := dig(value, "items"), list):
        for index, item in enumerate(items):
            yield from _patches(body.part(("items", index), item), target, allowed)
        return
    target = attrs.evolve(target or _own_target(body), from_file=True)
    yield FilePatch(target, body if isinstance(value, list) else body.part((), _merge_patch(body, allowed)))


def _merge_patch(body: Document, allowed: Collection[str]) -> Manifest:
    """Return a merge patch without the fields that only identify its object."""
    patch: Manifest = _with_our_directives(body.value)
    if patch.get(PATCH) == REPLACE:
        advice = "put it in the map to replace, such as spec"
        raise body.error(f"`{PATCH}: {REPLACE}` cannot replace a whole object; {advice}", (PATCH,))
    patch.pop("apiVersion", None)
    if "allowKindChange" not in allowed:
        patch.pop("kind", None)
    if isinstance(metadata := patch.get("metadata"), dict):
        metadata.pop("namespace", None)
        if "allowNameChange" not in allowed:
            metadata.pop("name", None)
    return patch


def _with_our_directives(value: Json) -> Json:
    """Return a copy without the two directives that only kustomize has: `merge`, and `delete` alone in a list."""
    if isinstance(value, dict):
        return {key: _with_our_directives(item) for key, item in value.items() if {key: item} != _MERGE}
    if isinstance(value, list):
        return None if value == [{PATCH: DELETE}] else [_with_our_directives(one) for one in value if one != _MERGE]
    return value


def _own_target(body: Document) -> Target:
    if isinstance(body.value, list):
        raise body.error("JSON Patch operations need a target; give the overlay a kind, a name or a label selector")
    if not (body.value.get("kind") and dig(body.value, "metadata", "name")):
        raise body.error("this patch does not say what it is for; give it 'kind' and 'metadata.name', or a target")
    group, kind, namespace, name = object_id(body.value)
    given = {"kind": kind, "name": name}
    # A patch that leaves out its namespace or its API version matches any.
    if dig(body.value, "metadata", "namespace") is not None:
        given["namespace"] = namespace
    if api_version := body.value.get("apiVersion"):
        given |= {"group": group, "version": split_api_version(str(api_version))[1]}
    patterns: dict[str, Any] = {field: _exact_pattern(text) for field, text in given.items()}
    return Target(**patterns, is_for_one_object=True)


def _exact_pattern(text: str) -> str:
    return re.escape(text).replace(r"\-", "-")
