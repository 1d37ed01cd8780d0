"""What the server notes on an object that it holds."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Json, Manifest, dig

_BOOKKEEPING = ("creationTimestamp", "generation", "managedFields", "resourceVersion", "selfLink", "uid")


def reference(api_version: str, kind: str, namespace: str, name: str) -> Manifest:
    """Return just enough of an object to find it."""
    metadata = {"name": name, "namespace": namespace} if namespace else {"name": name}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata}


def is_namespace(manifest: Manifest) -> bool:
    """Tell whether an object is a Namespace."""
    return (manifest.get("apiVersion"), manifest.get("kind")) == ("v1", "Namespace")


def is_job(manifest: Manifest) -> bool:
    """Tell whether an object is a Job."""
    return (manifest.get("apiVersion"), manifest.get("kind")) == ("batch/v1", "Job")


def is_marked(manifest: Manifest, annotation: str) -> bool:
    """Tell whether one of k8scdk's own annotations is switched on."""
    return bool(dig(manifest, "metadata", "annotations", annotation) == "true")


def condition(live: Manifest | None, name: str) -> Json:
    """Return one of an object's conditions, if it has it."""
    return next((one for one in dig(live, "status", "conditions") or () if dig(one, "type") == name), None)


def is_established(crd: Manifest | None) -> bool:
    """Tell whether a CRD's kind is served. Once it is, it stays so."""
    return bool(dig(condition(crd, "Established"), "status") == "True")


def uid(live: Manifest | None) -> str | None:
    """Return what tells an object from a later one of the same name."""
    found: str | None = dig(live, "metadata", "uid")
    return found


def version(live: Manifest | None) -> str | None:
    """Return what changes whenever an object is written."""
    return dig(live, "metadata", "resourceVersion") or None


def is_terminating(live: Manifest) -> bool:
    """Tell whether an object has been deleted, and only waits for its finalizers."""
    return bool(dig(live, "metadata", "deletionTimestamp"))


def without_bookkeeping(manifest: Manifest, annotations: Iterable[str] = ()) -> Manifest:
    """Return an object without its status, the metadata that the server sets, and some annotations."""
    metadata = {key: value for key, value in manifest["metadata"].items() if key not in _BOOKKEEPING}
    if isinstance(given := metadata.pop("annotations", None), dict):
        unwanted = set(annotations)
        if kept := {key: value for key, value in given.items() if key not in unwanted}:
            metadata["annotations"] = kept
    return {key: value for key, value in manifest.items() if key != "status"} | {"metadata": metadata}
