"""Everything that generated code imports. Users keep that code, so a name here stays as long as its format is read."""

from __future__ import annotations

import os
from functools import cached_property

from k8scdk.api.api_object import GroupVersionKind
from k8scdk.api.metadata import ApiObjectMetadata
from k8scdk.api.resource import Resource
from k8scdk.base.values.aliases import (
    Amount,
    AnyObject,
    Binary,
    Fields,
    IntOrText,
    Mapping,
    OneOf,
    Sequence,
    Text,
    Timestamp,
)
from k8scdk.base.values.lazy import Value
from k8scdk.base.values.scalars import IntOrString, Quantity
from k8scdk.base.values.struct import Struct, undeclared, wire
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import Kind, KindSet
from k8scdk.synth.constructs.construct import Construct

__all__ = [
    "Amount",
    "AnyObject",
    "ApiObjectMetadata",
    "Binary",
    "Construct",
    "Fields",
    "GroupVersionKind",
    "IntOrString",
    "IntOrText",
    "Mapping",
    "OneOf",
    "Quantity",
    "Resource",
    "Sequence",
    "Struct",
    "Text",
    "Timestamp",
    "Value",
    "schema_file",
    "undeclared",
    "wire",
]


class _SchemaFile:
    def __init__(self, path: str) -> None:
        self._path = path

    @cached_property
    def _kinds(self) -> KindSet:
        return stored.load(self._path)

    def find(self, api_version: str, kind: str) -> Kind | None:
        return self._kinds.find(api_version, kind)


def schema_file(module: str, *, format: int) -> _SchemaFile:
    """Return the schemas that lie beside a generated module. They are read when its first object is made.

    Args:
        module: The module's `__file__`.
        format: The version of the format in which it was written. One that this k8scdk cannot read is an error.
    """
    stored.check_format(format, module)
    return _SchemaFile(os.path.join(os.path.dirname(module), stored.FILE_NAMES[format]))
