"""An object on its way into a chart, with the parts of it that depend on values."""

from __future__ import annotations

import attrs

from k8scdk.base.data import FieldPath, Manifest, format_path
from k8scdk.base.identity import object_id
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.schema.kinds import Kind
from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.constructs.protocols import IConstruct
from k8scdk.synth.helm.template import Slot
from k8scdk.synth.helm.values import Value
from k8scdk.synth.records import title_of


def overlap(one: FieldPath, other: FieldPath) -> bool:
    """Tell whether two fields are the same, or one is inside the other."""
    return one[: len(other)] == other[: len(one)]


@attrs.define(eq=False)
class ChartObject:
    """One object of the chart."""

    manifest: Manifest
    construct: Construct
    kind: Kind | None
    is_in_crds: bool
    """True for a CRD in crds/, where helm reads no template."""
    fields: dict[FieldPath, Value] = attrs.Factory(dict)
    """The fields that `add_field` has named."""
    slots: dict[FieldPath, Slot] = attrs.Factory(dict)
    switches: list[str] = attrs.Factory(list)
    """The names of the values that must all be true for it to be installed."""
    _taken: dict[FieldPath, Place] = attrs.Factory(dict)

    @property
    def label(self) -> str:
        """How values.yaml names it, for a reader who knows nothing of constructs."""
        found = object_id(self.manifest)
        return f"the {found.kind} {found.name}"

    def is_under(self, scope: IConstruct) -> bool:
        return any(outer is scope for outer in self.construct.node.scopes)

    def error(self, text: str, place: Place) -> K8sCdkError:
        return K8sCdkError(f"{title_of(self.construct)}\n  {text}", place)

    def need_template(self, place: Place) -> None:
        """Raise if nothing in this object can depend on a value."""
        if self.is_in_crds:
            problem = "the app has objects of this CRD's kind, so it goes in crds/, where helm takes no values"
            raise self.error(f"{problem}; ship it in a chart of its own, or leave it as it is", place)

    def take(self, path: FieldPath, place: Place) -> None:
        """Reserve a field for the value that is declared at a place."""
        self.need_template(place)
        for other, declared_at in self._taken.items():
            if overlap(path, other):
                problem = f"{format_path(path)}: the value at {declared_at} already sets {format_path(other)}"
                raise self.error(f"{problem}; keep one of the two", place)
        self._taken[path] = place
