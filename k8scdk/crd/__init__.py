"""CustomResourceDefinitions from annotated attrs classes. docs/crds.md is the guide."""

from k8scdk.crd.definition import Definition
from k8scdk.crd.markers import Atomic, Bounds, Format, Keywords, Length, ListKeys, Pattern, Rule, Unique, written_as
from k8scdk.crd.resource import CustomResource
from k8scdk.crd.version import Column, Scale

__all__ = [
    "Atomic",
    "Bounds",
    "Column",
    "CustomResource",
    "Definition",
    "Format",
    "Keywords",
    "Length",
    "ListKeys",
    "Pattern",
    "Rule",
    "Scale",
    "Unique",
    "written_as",
]
