"""Values that could be written as given, though the user probably meant something else."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from k8scdk.base.data import Manifest, leaves
from k8scdk.base.issues import Code, Issue
from k8scdk.base.values import reprs
from k8scdk.kube.schema.kinds import Kind


def slips(resolved: dict[str, Any], manifest: Manifest) -> list[Issue]:
    """Return the errors in one object's text, given its fields before coercion and its final manifest."""
    found = list(_taken_reprs(manifest)) if reprs.taken else []
    if manifest.get("kind") in ("ConfigMap", "Secret"):
        found += _paths_of_files(resolved)
    return found


def unserved_version(manifest: Manifest, kind: Kind | None) -> list[Issue]:
    """Return a warning if the imported CRD does not serve the object's version. The cluster's CRD may differ."""
    if not kind or kind.facts.served or manifest.get("apiVersion") != kind.facts.api_version:
        return []
    message = f"{kind.facts.version} is not served by the CRD, so the server would refuse this object"
    advice = "use a version that has served: true, or import a CRD that serves this one"
    return [Issue(("apiVersion",), Code.API_VERSION, message, advice, "warning")]


def default_reprs(manifest: Manifest, *, verbatim: bool) -> Iterator[Issue]:
    """Yield an error for each repr that Python made up. A whole manifest, or a text of many lines, may quote one."""
    for path, value in leaves(manifest):
        if text := reprs.default_repr_in(str(value), may_be_quoted=verbatim or "\n" in str(value)):
            advice = "call it, or write the attribute that you mean"
            yield Issue(path, Code.TYPE, f"holds the Python repr {text}", advice)


def _taken_reprs(manifest: Manifest) -> Iterator[Issue]:
    for path, value in leaves(manifest):
        for text, place, advice in reprs.reprs_in(str(value)):
            yield Issue(path, Code.TYPE, f"holds the Python repr {text}, taken at {place}", advice)


def _paths_of_files(resolved: dict[str, Any]) -> Iterator[Issue]:
    for field, reader in (("data", "read_text"), ("stringData", "read_text"), ("binaryData", "read_bytes")):
        values = resolved.get(field)
        for key, value in values.items() if isinstance(values, dict) else ():
            if type(value) is not str and _may_be_local_file(value):
                method = "read_bytes" if (resolved.get("kind"), field) == ("Secret", "data") else reader
                advice = f"pass path.{method}() for its content, or str(path) for its name"
                yield Issue((field, key), Code.TYPE, "is a Path, of which only the name would be written", advice)


def _may_be_local_file(value: Any) -> bool:
    """A relative name counts even if there is no such file, since the app may have been run from another folder."""
    return hasattr(value, "read_text") and (os.path.isfile(value) or bool(value.suffix and not value.is_absolute()))
