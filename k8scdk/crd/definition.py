"""The CustomResourceDefinition of a user's own kind."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from attrs import AttrsInstance

from k8scdk.api.api_object import ApiObject
from k8scdk.api.metadata import ApiObjectMetadata
from k8scdk.base.data import FieldPath, Manifest, dig
from k8scdk.base.places import caller
from k8scdk.base.values.capture import Capture
from k8scdk.crd.resource import CustomResource
from k8scdk.crd.version import Version, definition_of
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.validation.crd.structural import check_structural
from k8scdk.synth.constructs.construct import Construct


def _version_of(cls: object) -> Version:
    version = cls._k8scdk_version if isinstance(cls, type) and issubclass(cls, CustomResource) else None
    if version is None:
        name = getattr(cls, "__name__", f"a {type(cls).__name__}")
        raise K8sCdkError(f"Definition got {name}; pass classes that derive from crd.CustomResource", caller())
    return version


def _check_together(versions: Sequence[Version]) -> None:
    first = versions[0]
    for index, other in enumerate(versions[1:], 1):
        both = f"{first.cls.__name__} and {other.cls.__name__}"
        for keyword in ("group", "kind", "plural", "namespaced"):
            if getattr(first, keyword) != getattr(other, keyword):
                hint = f"give both {keyword}={getattr(first, keyword)!r}, or make a Definition for each"
                raise K8sCdkError(f"{both} are not versions of one kind; {hint}", caller())
        if any(earlier.name == other.name for earlier in versions[:index]):
            raise K8sCdkError(f"Definition got the version {other.name!r} twice; keep one", caller())


def _storage(versions: Sequence[Version], storage: object) -> Version:
    chosen = versions[0] if storage is None and len(versions) == 1 else storage and _version_of(storage)
    if not isinstance(chosen, Version) or chosen not in versions:
        example = f"storage={versions[-1].cls.__name__}"
        raise K8sCdkError(f"say which of the Definition's versions the server stores, as in {example}", caller())
    return chosen


def _locate(manifest: Manifest, versions: Sequence[Version], place: Place, path: FieldPath) -> Place:
    """Return the line of the field or class that a part of the CRD came from."""
    index = path[2] if path[:2] == ("spec", "versions") and len(path) > 2 else None
    if not isinstance(index, int) or index >= len(versions):
        return place
    parts = (dig(manifest, *path[:length]) for length in range(len(path), 0, -1))
    return next(filter(None, map(versions[index].builder.place_of, parts)), versions[index].origin.place)


class Definition(ApiObject):
    """The CustomResourceDefinition of one kind.

    Args:
        scope: A chart, or a construct inside one.
        id: Its name there, which must differ from its siblings'.
        *versions: The `CustomResource` class of each version.
        storage: The version that the server stores. By default the only one; with several it is required.
        metadata: Labels and annotations, as a struct or a dict. None by default. The name is always `PLURAL.GROUP`.
    """

    def __init__(
        self,
        scope: Construct,
        id: str,
        *versions: type[CustomResource[Any]],
        storage: type[CustomResource[Any]] | None = None,
        metadata: ApiObjectMetadata | Mapping[str, Any] | AttrsInstance | None = None,
    ) -> None:
        if not versions:
            raise K8sCdkError("Definition needs a class: Definition(chart, 'crd', Backup)", caller())
        declared = [_version_of(cls) for cls in versions]
        _check_together(declared)
        manifest = definition_of(declared, _storage(declared, storage))
        locate = partial(_locate, manifest, declared, caller())
        for issue in check_structural(manifest):
            if issue.severity == "error":
                raise K8sCdkError(f"the CRD of {declared[0].kind}\n  {issue}", locate(issue.steps))
        given, name = Capture().value(metadata or {}), manifest["metadata"]["name"]
        if not isinstance(given, dict) or given.get("name") not in (None, name):
            raise K8sCdkError(f"this CRD must be named {name!r}; pass metadata without a name", caller())
        capture = Capture()
        body = capture.value(manifest | {"metadata": given | {"name": name}})
        self._k8scdk_build(scope, id, body, capture, locate=locate)
