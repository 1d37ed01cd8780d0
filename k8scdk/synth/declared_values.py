"""What `HelmValues` records. It is judged only when a chart is written, against the finished manifests."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from k8scdk.base.data import FieldPath
from k8scdk.errors import Place
from k8scdk.synth.constructs.protocols import IConstruct


class Declaration(NamedTuple):
    """One call of a method of `HelmValues`."""

    name: str
    """The value's name, with a dot between its keys."""
    description: str | None
    place: Place


@attrs.define
class Declarations:
    """All that one app has declared."""

    fields: list[tuple[Declaration, IConstruct, FieldPath]] = attrs.Factory(list)
    images: list[tuple[Declaration, IConstruct, str]] = attrs.Factory(list)
    """Each with the construct under which to look, and the image to look for."""
    switches: list[tuple[Declaration, IConstruct, bool]] = attrs.Factory(list)
    """Each with its construct, and whether references may dangle."""
    namespace: tuple[str, Place] | None = None
